//! Draws the states that are inside the page and the transitions between them, and adds transitions.

use std::collections::BTreeSet;

use egui::{
    Align2, Color32, CursorIcon, PointerButton, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetType,
    vec2,
};
use wirework_graph::{
    Name, NodeId, Place, Target,
    document::{Input, Node, State},
    edit::Edit,
    geometry::{GRID, Transition},
};

use super::{
    Canvas, Pass,
    drag::Drag,
    menu::Menu,
    offers,
    pen::{Ink, Pen},
    place::Item,
    view::View,
};
use crate::{command::Command, sheet::Sheet, theme, widgets};

/// Of a state's corners.
pub const RADIUS: u8 = 18;

impl Canvas {
    pub(super) fn machine(&mut self, pass: &mut Pass<'_>, ui: &Ui) {
        for transition in &self.view.machine.transitions {
            show_transition(pass, ui, &self.view, transition);
        }
        for state in 0..self.view.machine.states.len() {
            if pass.visible.expand(4.0 * GRID).intersects(self.view.state_bounds(state)) {
                self.state(pass, ui, state);
            }
        }
    }

    /// A new transition starts as a condition to fill in, on the page of the state that it leaves.
    pub(super) fn drag_transition(&self, pass: &mut Pass<'_>, from: usize, pointer: Pos2, is_released: bool) {
        let states = &self.view.machine.states;
        let start = self.view.state_bounds(from);
        paint_arrow(pass.pen, &[edge_towards(start, start.center(), pointer), pointer], theme::selected());
        let to = (0..states.len()).rfind(|state| *state != from && self.view.state_bounds(*state).contains(pointer));
        let Some(to) = to.filter(|_| is_released) else { return };

        let sheet = &Sheet { page: Some(&states[from].name), ..*pass.sheet };
        let ((event, when), (step, go)) =
            (offers::new_node(sheet, "event.when_true"), offers::new_node(sheet, "state.go"));
        let then = [("out".into(), vec![Target { node: step.clone(), input: None }])].into_iter().collect();
        let with = [("state".into(), Input::Name(states[to].name.clone()))].into_iter().collect();
        pass.edit([
            Edit::AddNode { id: event.clone(), node: Node { then, ..when }, at: None },
            Edit::AddNode { id: step, node: Node { with, ..go }, at: None },
        ]);
        reveal(pass, &event);
    }

    /// The edits that make a state the one that is entered first, in place of any of its siblings.
    pub(super) fn make_initial(&self, sheet: &Sheet<'_>, chosen: usize) -> Vec<Edit> {
        let set = |(index, shown): (usize, &wirework_graph::geometry::StateBox)| {
            let state = State { initial: index == chosen, ..sheet.graph.states.get(&shown.name)?.clone() };
            Some(Edit::SetState { name: shown.name.clone(), state: Some(state) })
        };
        self.view.machine.states.iter().enumerate().filter_map(set).collect()
    }

    fn state(&mut self, pass: &mut Pass<'_>, ui: &Ui, index: usize) {
        let (pen, bounds, state) = (pass.pen, self.view.state_bounds(index), self.view.machine.states[index].clone());
        let response = ui.interact(bounds, pass.id(("state", &state.name)), Sense::CLICK | Sense::DRAG);
        let response = widgets::named(response, WidgetType::Other, || format!("State {}", state.name));
        if response.drag_started_by(PointerButton::Primary) {
            self.start_moving(pass, Item::State(index), vec![Item::State(index)]);
        } else if response.double_clicked() {
            pass.commands.push(Command::ShowPage(Some(state.name.clone())));
        }
        self.pan_with(&response);
        self.offer_menu(&response, Menu::State(index));

        let fill = theme::category(pass.sheet.catalog.get("state.go"));
        let edge = Stroke::new(1.5, if response.hovered() { theme::text() } else { theme::edge() });
        pen.painter.rect(bounds, RADIUS, fill, edge, StrokeKind::Outside);
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let children = (state.children > 0).then(|| format!(", {}", count(state.children, "state")));
        let summary = count(state.nodes, "node") + &children.unwrap_or_default();
        let (centre, room) = (bounds.center(), bounds.width() - 24.0);
        pen.text(centre - vec2(0.0, 8.0), Align2::CENTER_CENTER, &state.name, Ink::plain(16.0, Color32::WHITE), room);
        let faint = Ink::plain(11.0, Color32::from_white_alpha(190));
        pen.text(centre + vec2(0.0, 13.0), Align2::CENTER_CENTER, &summary, faint, room);
        if state.is_initial {
            let dot = bounds.left_center() - vec2(2.5 * GRID, 0.0);
            pen.painter.circle_filled(dot, 6.0, theme::flow());
            paint_arrow(pen, &[dot, bounds.left_center()], theme::flow());
        }
        response.on_hover_ui_at_pointer(|ui| {
            let note = pass.sheet.graph.states.get(&state.name).map_or("", |state| &state.note);
            ui.label(widgets::prose(if note.is_empty() { "Double-click to go inside." } else { note }, theme::text()));
        });

        let socket = bounds.right_bottom() - Vec2::splat(5.0);
        let handle = ui.interact(
            Rect::from_center_size(socket, Vec2::splat(20.0)),
            pass.id(("transition", &state.name)),
            Sense::DRAG,
        );
        pen.painter.circle(
            socket,
            if handle.hovered() { 7.0 } else { 5.0 },
            theme::field(),
            Stroke::new(1.6, theme::flow()),
        );
        let handle = widgets::named(handle, WidgetType::Other, || format!("New transition from {}", state.name));
        let handle =
            handle.on_hover_cursor(CursorIcon::Crosshair).on_hover_text("Drag to another state to add a transition.");
        if handle.drag_started_by(PointerButton::Primary) {
            self.drag = Some(Drag::Transition(index));
        }
    }
}

/// The edits that remove a state, the states inside it, and the nodes of them all.
pub fn remove(sheet: &Sheet<'_>, name: &Name) -> Vec<Edit> {
    let (graph, mut gone, mut stack) = (sheet.graph, BTreeSet::new(), vec![name]);
    while let Some(name) = stack.pop() {
        if gone.insert(name) {
            let children = graph.states.iter().filter(|(_, state)| state.parent.as_ref() == Some(name));
            stack.extend(children.map(|(child, _)| child));
        }
    }
    let nodes = graph.nodes.iter().filter(|(_, node)| node.page.as_ref().is_some_and(|page| gone.contains(page)));
    let comments = graph.comments.iter().filter(|(_, it)| it.page.as_ref().is_some_and(|page| gone.contains(page)));
    let mut edits = vec![Edit::RemoveNodes(nodes.map(|(id, _)| id.clone()).collect())];
    edits.extend(comments.map(|(id, _)| Edit::SetComment { id: id.clone(), comment: None }));
    edits.extend(gone.into_iter().map(|name| Edit::SetState { name: name.clone(), state: None }));
    edits
}

fn show_transition(pass: &mut Pass<'_>, ui: &Ui, view: &View, transition: &Transition) {
    const LABEL: Vec2 = vec2(170.0, 19.0);
    const STUB: f32 = 2.0 * GRID;
    // `outward` is the side of the arrow that its labels are on.
    let (points, label_at, outward) =
        match [transition.from, transition.to].map(|end| end.map(|end| view.state_bounds(end))) {
            [Some(from), Some(to)] if transition.from != transition.to => {
                // Each keeps to its own side, so that the way back does not lie on the way there.
                let aside = (to.center() - from.center()).normalized().rot90();
                let (start, end) = (from.center() + 10.0 * aside, to.center() + 10.0 * aside);
                let (start, end) = (edge_towards(from, start, end), edge_towards(to, end, start));
                (vec![start, end], start.lerp(end, 0.5), aside)
            }
            [Some(own), Some(_)] => {
                let [left, right] = [1.5, 3.5].map(|squares| own.center_top() + vec2(squares * GRID, 0.0));
                let rise = vec2(0.0, -GRID);
                (vec![left, left + rise, right + rise, right], right + rise * 0.75, Vec2::RIGHT)
            }
            [None, Some(to)] => {
                let end = to.center_top() - vec2(2.0 * GRID, 0.0);
                (vec![end - vec2(0.0, STUB), end], end - vec2(0.0, STUB), Vec2::UP)
            }
            [Some(from), None] => {
                let start = from.center_bottom() - vec2(3.0 * GRID, 0.0);
                (vec![start, start + vec2(0.0, STUB)], start + vec2(0.0, STUB), Vec2::DOWN)
            }
            [None, None] => return,
        };
    paint_arrow(pass.pen, &points, theme::flow());
    if !pass.pen.shows_detail() || !pass.visible.expand(LABEL.x).contains(label_at) {
        return;
    }
    let half_height = LABEL.y * transition.causes.len() as f32 / 2.0;
    let (anchor, offset) = match outward {
        Vec2 { x, .. } if x > 0.7 => (Align2::LEFT_CENTER, vec2(10.0, 0.0)),
        Vec2 { x, .. } if x < -0.7 => (Align2::RIGHT_CENTER, vec2(-10.0, 0.0)),
        Vec2 { y, .. } => (Align2::CENTER_CENTER, vec2(0.0, y.signum() * (half_height + 4.0))),
    };
    for (line, (node, cause)) in transition.causes.iter().enumerate() {
        let at = label_at + offset + vec2(0.0, LABEL.y * (line as f32 + 0.5) - half_height);
        let plate = pass.pen.tag(at, anchor, cause, Ink::plain(12.0, theme::text()), LABEL.x, theme::raised());
        let response =
            ui.interact(plate, pass.id(("cause", node)), Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand);
        if widgets::named(response, WidgetType::Button, || format!("Transition {node}: {cause}")).clicked() {
            reveal(pass, node);
        }
    }
}

fn reveal(pass: &mut Pass<'_>, node: &NodeId) {
    pass.commands.push(Command::Reveal(Place::file(pass.sheet.file.clone()).at("nodes").at(node)));
}

/// Where the line from a point inside a box towards another leaves the box.
fn edge_towards(bounds: Rect, inside: Pos2, other: Pos2) -> Pos2 {
    let (way, bounds) = (other - inside, bounds.expand(3.0));
    let share = |axis: usize| {
        let room = if way[axis] > 0.0 { bounds.max[axis] - inside[axis] } else { inside[axis] - bounds.min[axis] };
        room / way[axis].abs().max(f32::EPSILON)
    };
    inside + way * share(0).min(share(1)).min(1.0)
}

fn paint_arrow(pen: &Pen, points: &[Pos2], colour: Color32) {
    let [.., before, tip] = *points else { return };
    let way = (tip - before).normalized();
    let base = tip - 11.0 * way;
    let shaft = points[..points.len() - 1].iter().copied().chain([base]).collect();
    pen.painter.line(shaft, Stroke::new(pen.width(2.0), colour));
    pen.painter.add(Shape::convex_polygon(
        vec![tip, base - 5.5 * way.rot90(), base + 5.5 * way.rot90()],
        colour,
        Stroke::NONE,
    ));
}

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
    geometry::{Align, Course, GRID, Transition},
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
        let start = self.view.machine.edge_towards(from, self.view.state_bounds(from).center().into(), pointer.into());
        paint_arrow(pass.pen, &[start.into(), pointer], theme::selected());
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
        let (centre, room) = (bounds.center(), bounds.width() - 24.0);
        pen.text(centre - vec2(0.0, 8.0), Align2::CENTER_CENTER, &state.name, Ink::plain(16.0, Color32::WHITE), room);
        let faint = Ink::plain(11.0, Color32::from_white_alpha(190));
        pen.text(centre + vec2(0.0, 13.0), Align2::CENTER_CENTER, &state.summary(), faint, room);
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
    let Some(Course { points, labels, align }) = view.machine.course(transition) else { return };
    paint_arrow(pass.pen, &Vec::from_iter(points.into_iter().map(Pos2::from)), theme::flow());
    let (room, ink) = (Course::LABEL[0], Ink::plain(12.0, theme::text()));
    let anchor = match align {
        Align::Left => Align2::LEFT_CENTER,
        Align::Middle => Align2::CENTER_CENTER,
        Align::Right => Align2::RIGHT_CENTER,
    };
    for ((node, cause), at) in transition.causes.iter().zip(labels.into_iter().map(Pos2::from)) {
        if !pass.pen.shows_detail() || !pass.visible.expand(room).contains(at) {
            continue;
        }
        let plate = pass.pen.tag(at, anchor, cause, ink.clone(), room, theme::raised());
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

//! The node canvas: one page of a graph, drawn straight from the document and culled to the view.
//!
//! It owns no copy of the graph. What it keeps is the camera, the selection, the gesture in progress, and a [`View`]
//! that follows the project.

mod action;
mod adding;
mod backdrop;
mod camera;
mod complete;
mod connect;
mod declared;
mod drag;
mod field;
mod interact;
mod menu;
mod minimap;
mod navigate;
mod node;
mod offers;
mod overlay;
mod palette;
mod pass;
mod pen;
mod perform;
mod place;
mod rework;
mod rows;
mod selection;
mod splice;
mod states;
mod typing;
mod view;
mod wires;

use std::collections::{BTreeSet, VecDeque};

use egui::{
    Align2, DragPanButtons, FontId, Id, Mesh, Painter, Pos2, Rect, Scene, Sense, Ui, Vec2, WidgetType, accesskit,
    emath::TSTransform, vec2,
};
use wirework_graph::{
    Name, NodeId,
    geometry::{GRID, PinIndex, WireLine},
};

pub use self::{
    action::{Action, Side},
    declared::Declared,
    overlay::{NodeMarks, Overlay},
    pass::Extras,
};
use self::{
    camera::Camera,
    drag::Drag,
    menu::Menu,
    minimap::Minimap,
    palette::Palette,
    pass::Pass,
    pen::{Ink, Pen},
    perform::Stage,
    typing::{Draft, Subject},
    view::{Remembered, View},
};
use crate::{command::Commands, sheet::Sheet, theme, widgets};

/// The state of one page's canvas.
#[derive(Default)]
pub struct Canvas {
    pub selection: BTreeSet<NodeId>,
    /// The selected comment frames.
    comments: BTreeSet<Name>,
    /// The nodes whose spare pins show.
    expanded: BTreeSet<NodeId>,
    view: View,
    /// The project's revision that the view shows, and the one that it was made in.
    revision: Option<(u64, u64)>,
    remembered: Remembered,
    /// Absent until the page is first shown.
    camera: Option<Camera>,
    /// The size of view that the page opened in, and its camera then. Absent once it has been worked on.
    opening: Option<(Vec2, Camera)>,
    /// How far the camera must move before the next frame.
    pan: Vec2,
    aim: Option<Aim>,
    /// Absent until it is first needed for this view.
    minimap: Option<Minimap>,
    hides_minimap: bool,
    /// What is still to be done. One is done in each frame, since it must see what the one before has changed.
    actions: VecDeque<Action>,
    /// What has come from the clipboard.
    pasted: Option<String>,
    /// Whether a key has been pressed since the pointer last moved.
    is_keying: bool,
    drag: Option<Drag>,
    /// The pin that the pointer was on in the last frame, whose wires stand out.
    hovered_pin: Option<PinIndex>,
    draft: Option<Draft>,
    /// The field that gets the keyboard in the next frame.
    focus: Option<Id>,
    /// Whether the selected comment's title is to be typed.
    wants_title: bool,
    palette: Option<Palette>,
    /// The open menu, and where it is on the screen.
    menu: Option<(Menu, Pos2)>,
    /// Why the last action did nothing. It shows until the next key or click.
    notice: Option<String>,
}

/// Names a canvas: a graph's file, and its function or state.
pub type PageKey = (Name, Option<Name>);

impl Canvas {
    /// Selects a node and brings it into view.
    pub fn reveal(&mut self, node: NodeId) {
        self.select([node.clone()]);
        self.aim = Some(Aim::Centre(node));
    }

    /// Carries out an action when the canvas is next shown, if it [applies](Self::can) then.
    pub fn run(&mut self, action: Action) {
        self.actions.push_back(action);
    }

    pub fn show(&mut self, ui: &mut Ui, sheet: &Sheet<'_>, extras: Extras<'_>, commands: &mut Commands) {
        self.refresh(sheet);
        let (frame, ctx) = (ui.available_rect_before_wrap(), &ui.ctx().clone());
        if frame.size().min_elem() < 1.0 {
            return;
        }
        ui.painter().rect_filled(frame, 0.0, theme::canvas());
        let mut camera = self.aim(ui, frame);
        let is_pressed = |event: &egui::Event| matches!(event, egui::Event::Key { pressed: true, .. });
        let (is_keyed, is_clicked) =
            ui.input(|input| (input.events.iter().any(is_pressed), input.pointer.any_pressed()));
        let is_moved = ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::PointerMoved(_))));
        self.is_keying = is_keyed || self.is_keying && !is_moved;
        if is_keyed || is_clicked {
            self.notice = None;
        }
        if !self.selection.is_empty() || is_clicked && ctx.pointer_latest_pos().is_some_and(|at| frame.contains(at)) {
            self.opening = None;
        }

        let (mut visible, sent) = (camera.visible(frame.size()), commands.0.len());
        let scene =
            Scene::new().zoom_range(camera::ZOOM).sense(Sense::hover()).drag_pan_buttons(DragPanButtons::empty());
        let beneath = ui.painter().clone();
        let contents = |ui: &mut Ui| self.contents(ui, &beneath, sheet, extras, commands);
        let moved = scene.show(ui, &mut visible, contents).response.changed();
        if moved && visible.is_positive() {
            (camera.centre, camera.zoom) = (visible.center(), camera::ZOOM.clamp(frame.width() / visible.width()));
        }
        self.camera = Some(camera);
        if self.view.diagram.nodes.is_empty() && self.view.machine.states.is_empty() && self.view.comments.is_empty() {
            let hint = "Right-click, or press Space, to add a node.";
            ui.painter().text(frame.center(), Align2::CENTER_CENTER, hint, FontId::proportional(16.0), theme::weak());
        }

        let to_screen = camera.to_screen(frame);
        let at = ctx.pointer_hover_pos().filter(|at| frame.contains(*at)).unwrap_or(frame.lerp_inside([0.35, 0.25]));
        let stage = &mut Stage { ctx, sheet, commands, to_screen, at: to_screen.inverse() * at };
        self.keys(stage);
        self.show_draft(stage);
        self.show_menu(ctx, ui.layer_id(), sheet, stage.commands);
        self.show_palette(stage);
        self.take_drop(ui, stage, frame);
        // An edit that is on its way would make the view's indices stale.
        if stage.commands.0.len() == sent {
            if let Some(text) = self.pasted.take() {
                self.paste(stage, &text);
                ctx.request_repaint();
            } else if let Some(action) = self.actions.pop_front() {
                self.perform(stage, action);
                ctx.request_repaint();
            }
        }
        if self.revision.is_none() || self.pan != Vec2::ZERO {
            ctx.request_repaint();
        }
    }

    fn refresh(&mut self, sheet: &Sheet<'_>) {
        match self.revision.replace((sheet.revision, sheet.checked_in)) {
            Some((revision, _)) if revision == sheet.revision => return,
            Some((_, checked_in)) if checked_in == sheet.checked_in => {
                self.view.follow_moves(sheet, &mut self.remembered)
            }
            _ => {
                // A page that was empty opens again on what other panels have put there.
                let is_untouched = self.opening.is_some() && self.selection.is_empty() && self.comments.is_empty();
                self.camera.take_if(|_| is_untouched && !self.view.everything().is_positive());
                self.view = View::new(sheet, &mut self.remembered, &self.expanded);
                self.selection.retain(|id| self.view.diagram.find(id).is_some());
            }
        }
        self.comments.retain(|id| sheet.graph.comments.contains_key(id));
        self.wants_title &= !self.comments.is_empty();
        (self.drag, self.menu, self.minimap) = (None, None, None);
    }

    /// The camera for this frame.
    fn aim(&mut self, ui: &Ui, frame: Rect) -> Camera {
        let (view, size) = (&self.view, frame.size());
        // A window often reaches its size a few frames after it opens.
        let is_unmoved =
            |camera: &Camera| self.opening.is_some_and(|(was, opening)| was != size && opening.shows_as(camera));
        let mut camera = self.camera.filter(|camera| !is_unmoved(camera)).unwrap_or_else(|| {
            let camera = Camera::opening(view.everything(), size);
            self.opening = Some((size, camera));
            camera
        });
        let bounds = |id: &NodeId| view.diagram.find(id).map(|node| view.bounds(node));
        match self.aim.take() {
            Some(Aim::Fit) => {
                let selected = Some(self.selected_bounds()).filter(Rect::is_positive);
                camera = Camera::fitting(selected.unwrap_or_else(|| view.everything()), size);
            }
            Some(Aim::Centre(id)) => {
                // Stepping through a graph that is all in sight must not throw it about.
                let in_sight = Rect::from_center_size(camera.centre, size / camera.zoom);
                let has_minimap = !self.hides_minimap && !in_sight.contains_rect(view.everything());
                let is_covered = |node: &Rect| has_minimap && minimap::place(in_sight, camera.zoom).intersects(*node);
                let is_lost = |node: &Rect| camera.zoom < 0.6 || !in_sight.contains_rect(*node) || is_covered(node);
                if let Some(node) = bounds(&id).filter(is_lost) {
                    (camera.centre, camera.zoom) = (node.center(), camera.zoom.max(0.8));
                }
            }
            Some(Aim::Include(id)) => bounds(&id).into_iter().for_each(|node| camera.include(node, size)),
            Some(Aim::Show(part)) => camera.include(part, size),
            None => {}
        }
        camera.centre += std::mem::take(&mut self.pan);
        let is_over = |at: &Pos2| {
            frame.contains(*at) && ui.ctx().layer_id_at(*at).is_none_or(|layer| layer.order == ui.layer_id().order)
        };
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(is_over) {
            camera.follow_wheel(ui, frame, pointer);
        }
        camera
    }

    /// What is inside the scene, in the canvas's coordinates.
    fn contents(&mut self, ui: &Ui, beneath: &Painter, sheet: &Sheet<'_>, extras: Extras<'_>, commands: &mut Commands) {
        let to_screen = ui.ctx().layer_transform_to_global(ui.layer_id()).unwrap_or_default();
        tell_screen_readers(ui, to_screen);
        let on_canvas = |at: Option<Pos2>| at.map(|at| to_screen.inverse() * at);
        let (pointer, press_origin) = ui.input(|input| (input.pointer.latest_pos(), input.pointer.press_origin()));
        let (pointer, press_origin) = (on_canvas(pointer), on_canvas(press_origin));
        let (pen, visible) = (Pen::new(beneath, ui.clip_rect(), to_screen), ui.clip_rect());
        let is_pointing = !self.is_keying;
        let pass =
            &mut Pass { sheet, extras, pen: &pen, commands, visible, to_screen, pointer, is_pointing, press_origin };

        match pointer {
            Some(pointer) => self.follow_drag(pointer),
            None if ui.input(|input| input.pointer.primary_down()) => {}
            None => self.cancel_drag(),
        }
        if let Some(id) = self.focus.take() {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        self.draft.iter_mut().for_each(|draft| draft.is_shown = false);
        self.backdrop(pass, ui);
        self.nodes(pass, ui);
        self.draft.take_if(|draft| !draft.is_shown);

        if let Some(Palette { at, wire: Some(wire), is_insertion: false, .. }) = &self.palette
            && let Some(pin) = self.view.diagram.find_pin(&wire.node, &wire.key)
        {
            wires::paint_loose(&pen, &self.view, pin, *at);
        }
        if let Some(pointer) = pointer {
            self.follow_drag(pointer);
            self.finish_drag(pass, ui, pointer);
        }
        if !self.hides_minimap
            && let Some(wanted) = self.minimap.get_or_insert_with(|| Minimap::new(&self.view)).show(pass, ui)
        {
            self.pan = wanted - visible.center();
        }
        if let Some(notice) = &self.notice {
            let (at, ink) =
                (visible.center_top() + vec2(0.0, 14.0 / pen.zoom), Ink::plain(13.0 / pen.zoom, theme::warning()));
            let plate = pen.tag(
                at,
                Align2::CENTER_TOP,
                &notice.replace('`', "'"),
                ink,
                visible.width() * 0.95,
                theme::raised(),
            );
            widgets::named(ui.interact(plate, pass.id("notice"), Sense::hover()), WidgetType::Label, || notice.clone());
        }
    }

    fn backdrop(&mut self, pass: &mut Pass<'_>, ui: &Ui) {
        let background = ui.interact(pass.visible, pass.id("canvas"), Sense::CLICK | Sense::DRAG);
        let background = widgets::named(background, WidgetType::Other, || "Canvas".into());
        camera::paint_grid(pass.pen, pass.visible);
        (0..self.view.comments.len()).for_each(|comment| self.comment_frame(pass, ui, comment));

        let free = pass.pointer.filter(|_| background.hovered() && self.drag.is_none());
        let hovered = free.and_then(|at| wires::find(pass.pen, &self.view, at, wires::REACH / pass.pen.zoom, |_| true));
        let spliced = pass.pointer.and_then(|at| self.splice(pass, at)).map(|(wire, _)| wire);
        let (bold, pin) = (spliced.or(hovered.map(|on| on.wire)), self.hovered_pin.take());
        let reaches = |wire: &WireLine| pin.is_some_and(|pin| wire.holder == pin || wire.other == Some(pin));
        let numbered =
            wires::paint(pass, &self.view, |wire| bold == Some(wire) || reaches(&self.view.diagram.wires[wire]));
        pass.extras.overlay.into_iter().for_each(|overlay| overlay.paint_below(pass, &self.view));
        self.background(pass, &background, hovered);
        numbered.into_iter().for_each(|(wire, at)| self.wire_number(pass, ui, wire, at));
        self.reroute_points(pass, ui);
        self.machine(pass, ui);
    }

    fn nodes(&mut self, pass: &mut Pass<'_>, ui: &Ui) {
        /// With more than this in view, only those near the pointer are widgets.
        const MOST_WIDGETS: usize = 300;
        // Notes, messages and pins stick out of their nodes.
        let margin = pass.visible.expand(2.0 * GRID);
        let mut shown: Vec<_> =
            (0..self.view.diagram.nodes.len()).filter(|node| margin.intersects(self.view.bounds(*node))).collect();
        let is_crowded = shown.len() > MOST_WIDGETS && !pass.pen.shows_detail();
        if !is_crowded {
            shown.sort_by_cached_key(|node| self.height(*node));
        }
        let mut specks = Mesh::default();
        for &node in &shown {
            let reach = self.view.bounds(node).expand(24.0 / pass.pen.zoom);
            if !is_crowded || pass.pointer.into_iter().chain(pass.press_origin).any(|at| reach.contains(at)) {
                self.node(pass, ui, node);
            } else {
                specks.add_colored_rect(self.view.bounds(node), self.speck_colour(pass, node));
            }
        }
        pass.pen.painter.add(specks);
        pass.extras.overlay.into_iter().for_each(|overlay| overlay.paint_above(pass, ui, &self.view, &shown));
    }

    /// Nodes are drawn in this order. An expanded one may reach over its neighbours.
    fn height(&self, node: usize) -> impl Ord + use<> {
        let shown = &self.view.diagram.nodes[node];
        let is_box = shown.row.is_none();
        (
            is_box && shown.is_expanded,
            is_box && self.selection.contains(&shown.id),
            self.view.diagram.leader(node),
            shown.row,
        )
    }

    fn show_draft(&mut self, stage: &mut Stage<'_>) {
        let Some(mut draft) = self.draft.take() else { return };
        match (draft.show(stage.ctx, stage.sheet, &self.view, stage.to_screen, stage.commands), &draft.subject) {
            (typing::Outcome::Typing, _) => self.draft = Some(draft),
            (typing::Outcome::Step(by), Subject::Input { node, key, .. }) => {
                let node = self.view.diagram.find(node);
                node.into_iter().for_each(|node| self.focus_field(stage.ctx, stage.sheet, node, Some(key), by));
            }
            _ => {}
        }
    }
}

/// Where the camera must look in the next frame.
enum Aim {
    /// At the selection, or else at everything.
    Fit,
    Centre(NodeId),
    /// Where it looks now, as nearly as shows this node.
    Include(NodeId),
    /// The same for a part of the canvas.
    Show(Rect),
}

/// egui reports the bounds of a scene's widgets without the scene's transform.
fn tell_screen_readers(ui: &Ui, TSTransform { scaling, translation }: TSTransform) {
    let matrix = [scaling, 0.0, 0.0, scaling, translation.x, translation.y].map(f64::from);
    ui.ctx().accesskit_node_builder(ui.unique_id(), |node| node.set_transform(accesskit::Affine::new(matrix)));
}

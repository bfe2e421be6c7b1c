//! The node canvas: one page of a graph, drawn straight from the document and culled to the view.
//!
//! It owns no copy of the graph. What it keeps is the camera, the selection, the gesture in progress, and a [`View`]
//! that is rebuilt whenever the project changes.

mod camera;
mod connect;
mod drag;
mod field;
mod interact;
mod node;
mod offers;
mod palette;
mod pen;
mod view;
mod wires;

use std::collections::{BTreeSet, HashMap};

use egui::{
    Align2, DragPanButtons, FontId, Id, Key, Modifiers, Pos2, Rect, Scene, Sense, Ui, Vec2, WidgetType, accesskit,
    emath::TSTransform, vec2,
};
use wirework_graph::{
    Name, NodeId,
    edit::Edit,
    geometry::{GRID, HEADER},
};

use self::{
    camera::Camera,
    drag::Drag,
    field::Draft,
    palette::{Outcome, Palette},
    pen::Pen,
    view::View,
};
use crate::{command::Commands, sheet::Sheet, theme, widgets};

/// The state of one page's canvas.
#[derive(Default)]
pub struct Canvas {
    pub selection: BTreeSet<NodeId>,
    view: View,
    /// The project's revision that the view shows.
    revision: Option<u64>,
    /// Where automatic layout has put the nodes that have no position in the document.
    remembered: HashMap<NodeId, [f32; 2]>,
    /// Absent until the page is first shown, and whenever it should fit the nodes again.
    camera: Option<Camera>,
    /// How far the camera must move before the next frame.
    pan: Vec2,
    /// A node to bring to the middle.
    reveal: Option<NodeId>,
    drag: Option<Drag>,
    draft: Option<Draft>,
    palette: Option<Palette>,
    wants_palette: bool,
    /// The edit that would remove the wire whose menu is open.
    clicked_wire: Option<Edit>,
}

/// Names a canvas: a graph's file, and its function or state.
pub type PageKey = (Name, Option<Name>);

impl Canvas {
    /// Selects a node and brings it into view.
    pub fn reveal(&mut self, node: NodeId) {
        self.selection = [node.clone()].into();
        self.reveal = Some(node);
    }

    /// Shows the selection, or else every node, as large as fits.
    pub fn fit(&mut self) {
        self.camera = None;
    }

    /// Opens the palette in the next frame.
    pub fn ask_for_node(&mut self) {
        self.wants_palette = true;
    }

    pub fn show(&mut self, ui: &mut Ui, sheet: &Sheet<'_>, commands: &mut Commands) {
        self.refresh(sheet);
        let frame = ui.available_rect_before_wrap();
        if frame.size().min_elem() < 1.0 {
            return;
        }
        ui.painter().rect_filled(frame, 0.0, theme::canvas());
        let mut camera = self.aim(ui, frame);
        self.keys(ui, sheet, frame, camera.to_screen(frame), commands);
        if std::mem::take(&mut self.wants_palette) {
            let at = frame.lerp_inside([0.35, 0.25]);
            self.palette = Some(Palette::new(sheet, camera.to_screen(frame).inverse() * at, at, None));
        }

        let mut visible = camera.visible(frame.size());
        let scene =
            Scene::new().zoom_range(camera::ZOOM).sense(Sense::hover()).drag_pan_buttons(DragPanButtons::empty());
        let moved = scene.show(ui, &mut visible, |ui| self.contents(ui, sheet, commands)).response.changed();
        if moved && visible.is_positive() {
            (camera.centre, camera.zoom) = (visible.center(), camera::ZOOM.clamp(frame.width() / visible.width()));
        }
        if self.camera.is_some() {
            self.camera = Some(camera);
        }

        if self.view.diagram.nodes.is_empty() {
            let hint = "Right-click, or press Space, to add a node.";
            ui.painter().text(frame.center(), Align2::CENTER_CENTER, hint, FontId::proportional(16.0), theme::weak());
        }
        self.show_palette(ui, sheet, commands);
    }

    fn refresh(&mut self, sheet: &Sheet<'_>) {
        if self.revision.replace(sheet.revision) != Some(sheet.revision) {
            self.view = View::new(sheet, &mut self.remembered);
            self.selection.retain(|id| self.view.diagram.find(id).is_some());
            (self.drag, self.clicked_wire) = (None, None);
        }
    }

    /// The camera for this frame.
    fn aim(&mut self, ui: &Ui, frame: Rect) -> Camera {
        let view = &self.view;
        let camera = self.camera.get_or_insert_with(|| {
            let is_wanted =
                |node: &usize| self.selection.is_empty() || self.selection.contains(&view.diagram.nodes[*node].id);
            let wanted = (0..view.diagram.nodes.len()).filter(is_wanted);
            Camera::fitting(wanted.fold(Rect::NOTHING, |all, node| all.union(view.bounds(node))), frame.size())
        });
        if let Some(node) = self.reveal.take().and_then(|id| view.diagram.find(&id)) {
            (camera.centre, camera.zoom) = (view.bounds(node).center(), camera.zoom.max(0.8));
        }
        camera.centre += std::mem::take(&mut self.pan);
        let is_over = |at: &Pos2| {
            frame.contains(*at) && ui.ctx().layer_id_at(*at).is_none_or(|layer| layer.order == ui.layer_id().order)
        };
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(is_over) {
            camera.follow_wheel(ui, frame, pointer);
        }
        *camera
    }

    fn keys(&mut self, ui: &Ui, sheet: &Sheet<'_>, frame: Rect, to_screen: TSTransform, commands: &mut Commands) {
        let is_elsewhere = ui.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some());
        if is_elsewhere || self.palette.is_some() || self.draft.is_some() || egui::Popup::is_any_open(ui.ctx()) {
            return;
        }
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if pressed(Modifiers::NONE, Key::Escape) {
            self.cancel_drag();
        } else if pressed(Modifiers::NONE, Key::Delete) || pressed(Modifiers::NONE, Key::Backspace) {
            commands.edit(Edit::RemoveNodes(self.selection.clone()));
        } else if pressed(Modifiers::COMMAND, Key::A) {
            self.selection = self.view.diagram.nodes.iter().map(|node| node.id.clone()).collect();
        } else if pressed(Modifiers::NONE, Key::F) {
            self.fit();
            ui.ctx().request_repaint();
        } else if pressed(Modifiers::NONE, Key::Space) {
            let at = ui.ctx().pointer_hover_pos().filter(|at| frame.contains(*at)).unwrap_or(frame.center());
            self.palette = Some(Palette::new(sheet, to_screen.inverse() * at, at, None));
        }
    }

    /// What is inside the scene, in the canvas's coordinates.
    fn contents(&mut self, ui: &mut Ui, sheet: &Sheet<'_>, commands: &mut Commands) {
        let to_screen = ui.ctx().layer_transform_to_global(ui.layer_id()).unwrap_or_default();
        tell_screen_readers(ui, to_screen);
        let on_canvas = |at: Option<Pos2>| at.map(|at| to_screen.inverse() * at);
        let (pointer, press_origin) = ui.input(|input| (input.pointer.latest_pos(), input.pointer.press_origin()));
        let (pointer, press_origin) = (on_canvas(pointer), on_canvas(press_origin));
        let (pen, visible) = (Pen { painter: ui.painter().clone(), zoom: to_screen.scaling }, ui.clip_rect());
        let mut pass = Pass { sheet, pen: &pen, commands, visible, to_screen, press_origin };

        match pointer {
            Some(pointer) => self.follow_drag(pointer),
            None if ui.input(|input| input.pointer.primary_down()) => {}
            None => self.cancel_drag(),
        }
        let background = ui.interact(visible, Id::new("canvas"), Sense::CLICK | Sense::DRAG);
        let background = widgets::named(background, WidgetType::Other, || "Canvas".into());
        camera::paint_grid(&pen, visible);
        let wire = wires::paint(
            &pen,
            sheet,
            &self.view,
            visible,
            pointer.filter(|_| background.hovered() && self.drag.is_none()),
        );
        self.background(&mut pass, &background, wire);

        if let Some(draft) = &mut self.draft {
            draft.is_shown = false;
        }
        // Notes, messages and pins stick out of their nodes.
        let margin = visible.expand(2.0 * GRID);
        for index in 0..self.view.diagram.nodes.len() {
            if margin.intersects(self.view.bounds(index)) {
                self.node(&mut pass, ui, index);
            }
        }
        self.draft.take_if(|draft| !draft.is_shown);

        if let Some(pointer) = pointer {
            self.paint_palette_wire(&pen);
            self.follow_drag(pointer);
            self.finish_drag(&mut pass, ui, pointer);
        }
        if self.pan != Vec2::ZERO {
            ui.ctx().request_repaint();
        }
    }

    fn paint_palette_wire(&self, pen: &Pen) {
        if let Some(Palette { at, wire: Some(wire), .. }) = &self.palette
            && let Some(pin) = self.view.diagram.find_pin(&wire.node, &wire.key)
        {
            wires::paint_loose(pen, &self.view, pin, *at);
        }
    }

    fn show_palette(&mut self, ui: &Ui, sheet: &Sheet<'_>, commands: &mut Commands) {
        let Some(mut palette) = self.palette.take() else { return };
        let (at, wire) = (palette.at, palette.wire.clone());
        match palette.show(ui.ctx(), sheet) {
            Outcome::Open => self.palette = Some(palette),
            Outcome::Dismissed => ui.ctx().request_repaint(),
            Outcome::Chosen(offer) => {
                // The new node's side meets the wire's end. Its width is not known until it has been checked.
                let leftwards = if wire.as_ref().is_some_and(|wire| !wire.key.is_output()) { 11.0 * GRID } else { 0.0 };
                let corner = drag::snap(at - vec2(leftwards, HEADER / 2.0));
                let (id, edits) = offer.edits(sheet, (corner.x as i32, corner.y as i32), wire.as_ref());
                drag::fix_positions(sheet, &self.view).chain(edits).for_each(|edit| commands.edit(edit));
                self.selection = [id].into();
            }
        }
    }
}

/// What every part of the canvas needs during one frame. Positions are the canvas's.
struct Pass<'a> {
    sheet: &'a Sheet<'a>,
    pen: &'a Pen,
    commands: &'a mut Commands,
    visible: Rect,
    to_screen: TSTransform,
    /// Where the button that is down was pressed.
    press_origin: Option<Pos2>,
}

/// egui reports the bounds of a scene's widgets without the scene's transform.
fn tell_screen_readers(ui: &Ui, TSTransform { scaling, translation }: TSTransform) {
    let matrix = [scaling, 0.0, 0.0, scaling, translation.x, translation.y].map(f64::from);
    ui.ctx().accesskit_node_builder(ui.unique_id(), |node| node.set_transform(accesskit::Affine::new(matrix)));
}

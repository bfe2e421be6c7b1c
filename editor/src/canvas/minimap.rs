//! The small picture of the whole page, in a corner, while some of the page is out of view.

use egui::{Mesh, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetType, emath::RectTransform, vec2};

use super::{Pass, view::View};
use crate::{theme, widgets};

/// Made once for each view. It has at most one mark for each few points of the picture, however large the page is.
pub struct Minimap {
    /// The part of the canvas that it pictures.
    world: Rect,
    contents: Rect,
    marks: Vec<Rect>,
}

impl Minimap {
    pub fn new(view: &View) -> Self {
        let contents = view.everything();
        let scale = (contents.size() / SIZE).max_elem() * 1.1;
        let world = Rect::from_center_size(contents.center(), SIZE * scale);
        let nodes = (0..view.diagram.nodes.len()).map(|node| view.outline(node));
        let marks = nodes.chain((0..view.machine.states.len()).map(|state| view.state_bounds(state)));
        let mut taken = [[false; SIZE.y as usize / 2]; SIZE.x as usize / 2];
        let is_first = |mark: &Rect| {
            let [x, y] = [0, 1].map(|axis| ((mark.min[axis] - world.min[axis]) / scale / 2.0) as usize);
            taken.get_mut(x).and_then(|column| column.get_mut(y)).is_some_and(|cell| !std::mem::replace(cell, true))
        };
        let visible = |mark: Rect| Rect::from_min_size(mark.min, mark.size().max(Vec2::splat(1.5 * scale)));
        Self { world, contents, marks: marks.filter(is_first).map(visible).collect() }
    }

    /// Gives the point of the canvas that is being pressed on it.
    pub fn show(&self, pass: &Pass<'_>, ui: &Ui) -> Option<Pos2> {
        let (pen, visible, id) = (pass.pen, pass.visible, pass.id("minimap"));
        let is_needed = !visible.contains_rect(self.contents) || ui.ctx().is_being_dragged(id);
        if self.marks.is_empty() || !is_needed || (visible.size() * pen.zoom - 2.5 * SIZE).min_elem() < 0.0 {
            return None;
        }
        let frame = place(visible, pen.zoom);
        let response =
            widgets::named(ui.interact(frame, id, Sense::CLICK | Sense::DRAG), WidgetType::Other, || "Minimap".into());
        let (shrink, line) = (RectTransform::from_to(self.world, frame), 1.0 / pen.zoom);
        let (fill, edge) = (theme::panel().gamma_multiply(0.92), Stroke::new(line, theme::hovered()));
        pen.painter.rect(frame, 0.0, fill, edge, StrokeKind::Inside);
        let (mut mesh, colour) = (Mesh::default(), theme::weak());
        self.marks.iter().for_each(|mark| mesh.add_colored_rect(shrink.transform_rect(*mark), colour));
        pen.painter.add(mesh);
        let window = shrink.transform_rect(visible).intersect(frame);
        if window.is_positive() {
            let edge = Stroke::new(line, theme::selected());
            pen.painter.rect(window, 0.0, edge.color.gamma_multiply(0.1), edge, StrokeKind::Inside);
        }
        response.interact_pointer_pos().map(|at| shrink.inverse() * frame.clamp(at))
    }
}

/// The part of the canvas that it covers.
pub fn place(visible: Rect, zoom: f32) -> Rect {
    let corner = visible.max - Vec2::splat(10.0 / zoom);
    Rect::from_min_max(corner - SIZE / zoom, corner)
}

/// On the screen.
const SIZE: Vec2 = vec2(160.0, 96.0);

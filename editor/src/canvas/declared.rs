//! Dragging a variable, port, function or state from its panel onto the canvas.

use egui::{DragAndDrop, Rect, Response, Ui};
use wirework_graph::{Name, Place, signature::Domain};

use super::{Canvas, drag, palette::Palette, perform::Stage};
use crate::theme;

/// What is being dragged.
pub struct Declared {
    file: Name,
    domain: Domain,
    name: Name,
}

impl Declared {
    /// Lets a widget drag what is declared at a place, if nodes can be about that.
    pub fn offer(response: &Response, place: &Place) {
        let domain = match &Vec::from_iter(place.keys.iter().filter(|_| response.drag_started()).map(Name::as_str))[..]
        {
            ["variables", _] | ["functions", _, "locals", _] => Domain::Variable,
            ["inputs", _] => Domain::Input,
            ["outputs", _] => Domain::Output,
            ["functions", _] => Domain::Function,
            ["states", _] => Domain::State,
            _ => return,
        };
        let name = place.keys.last().cloned().unwrap_or_default();
        response.dnd_set_drag_payload(Self { file: place.file.clone(), domain, name });
    }
}

impl Canvas {
    /// Adds the one node that can be about what is dropped in `frame`, or else asks which.
    pub(super) fn take_drop(&mut self, ui: &Ui, stage: &mut Stage<'_>, frame: Rect) {
        let dragged = DragAndDrop::payload::<Declared>(stage.ctx).filter(|dragged| dragged.file == *stage.sheet.file);
        let Some((dragged, at)) = dragged.zip(stage.ctx.pointer_latest_pos().filter(|at| frame.contains(*at))) else {
            return;
        };
        if !ui.input(|input| input.pointer.any_released()) {
            return drag::hint(ui, &format!("Let go to add a node for `{}`.", dragged.name), theme::text());
        }
        let palette = Palette::new(stage.sheet, stage.to_screen.inverse() * at, at, None);
        let palette = palette.about(stage.sheet, &dragged.domain, &dragged.name);
        match palette.only_offer() {
            Some(offer) => self.add(stage, &palette, offer),
            None => self.palette = Some(palette),
        }
    }
}

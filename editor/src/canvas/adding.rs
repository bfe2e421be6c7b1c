//! Asks which node to add, and finds it a place.

use egui::{Rect, vec2};
use wirework_graph::geometry::{COLUMN_GAP, GRID, HEADER, PinIndex};

use super::{
    Aim, Canvas,
    offers::{LooseWire, Offer},
    palette::{Outcome, Palette},
    perform::Stage,
    place::{self, USUAL_SIZE},
    rows, view,
};

impl Canvas {
    pub(super) fn show_palette(&mut self, stage: &mut Stage<'_>) {
        let Some(mut palette) = self.palette.take() else { return };
        match palette.show(stage.ctx, stage.sheet) {
            Outcome::Open => self.palette = Some(palette),
            Outcome::Dismissed => stage.ctx.request_repaint(),
            Outcome::Chosen(offer) => self.add(stage, &palette, &offer),
        }
    }

    /// The selected node's first flow output that has no wire, or else its first.
    pub(super) fn last_output(&self) -> Option<PinIndex> {
        rows::flow_outputs(&self.view, self.only()?).min_by_key(|pin| {
            let spot = &self.view.diagram[*pin];
            spot.is_wired || !spot.is_shown
        })
    }

    pub(super) fn ask_for_next(&mut self, stage: &Stage<'_>) {
        let Some(output) = self.last_output() else { return };
        let (bounds, wire) = (self.view.bounds(output.node), LooseWire::new(&self.view.diagram, output));
        let is_row = self.view.diagram.nodes[output.node].row.is_some();
        let mut room = Rect::from_min_size(bounds.right_top() + vec2(COLUMN_GAP, 0.0), USUAL_SIZE);
        // A step that goes into a wire has room made for it instead.
        if !is_row && !self.view.diagram[output].is_wired {
            room = self.view.free_below(room);
        }
        let at = room.min + vec2(0.0, HEADER / 2.0);
        let on_screen = stage.to_screen * if is_row { bounds.left_bottom() } else { at };
        self.palette = Some(Palette::new(stage.sheet, at, on_screen, Some(wire)).inserting());
    }

    /// Adds the node that was chosen.
    pub(super) fn add(&mut self, stage: &mut Stage<'_>, palette: &Palette, offer: &Offer) {
        let (sheet, wire) = (stage.sheet, palette.wire.as_ref());
        let leftwards = if wire.is_some_and(|wire| !wire.key.is_output()) { 11.0 * GRID } else { 0.0 };
        let corner = place::snap(palette.at - vec2(leftwards, HEADER / 2.0));
        let (id, mut edits) = offer.edits(sheet, view::whole(corner), wire);
        let after = wire.filter(|_| palette.is_insertion && !offer.is_for_port);
        let after = after.and_then(|wire| self.view.diagram.find_pin(&wire.node, &wire.key));
        if let Some((after, signature)) = after.zip(sheet.catalog.get(&offer.is)) {
            edits.extend(rows::insert(sheet, &self.view, after, &id, signature));
            if self.view.diagram[after].is_wired && self.view.diagram.nodes[after.node].row.is_none() {
                let left = self.view.bounds(after.node).left();
                self.view.make_room(&[after.node], Rect::from_min_size(corner, USUAL_SIZE).with_min_x(left));
            }
        }
        if palette.is_insertion {
            self.aim = Some(Aim::Include(id.clone()));
        }
        stage.edit(self.view.write_down(sheet).into_iter().chain(edits));
        self.select([id]);
    }
}

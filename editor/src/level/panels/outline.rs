//! The list of a level's placements.

use egui::{Atom, AtomExt, Button, Rect, Response, RichText, ScrollArea, Ui, WidgetType, vec2};
use wirework_graph::document::Shape;

use super::{ROW, remark};
use crate::{
    level::{Action, LevelView, Stage, action::Tool, figure::Figure, icons},
    theme,
    thumbnails::Thumbnails,
    widgets,
};

impl LevelView {
    pub(super) fn objects(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, thumbnails: &mut Thumbnails) {
        let wanted = super::filter(ui, "Filter the objects", &mut self.fields.object_filter);
        let is_wanted = |figure: &Figure| {
            wanted.is_empty()
                || figure.prefab.iter().chain([&figure.name]).any(|name| name.to_lowercase().contains(&wanted))
        };
        let rows = Vec::from_iter((0..self.figures.len()).filter(|index| is_wanted(&self.figures[*index])));
        if self.figures.is_empty() {
            remark(ui, "Nothing is placed yet. Drag a prefab from Files onto the level, or press O.");
        } else if rows.is_empty() {
            remark(ui, "No object or prefab has that in its name.");
        }
        let row_of = |view: &Self, id: &_| rows.iter().position(|index| view.figures[*index].id == *id);
        let is_followed = self.fields.anchor.as_ref().is_some_and(|anchor| self.selection.contains(anchor));
        let newly_selected = self.selection.first().filter(|_| !is_followed).and_then(|id| row_of(self, id));
        if let Some(row) = newly_selected {
            self.fields.anchor = Some(self.figures[rows[row]].id.clone());
            ui.ctx().request_repaint();
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show_rows(
            ui,
            ROW,
            rows.len(),
            |ui, range| {
                if let Some(row) = newly_selected {
                    let top = ui.max_rect().min + vec2(0.0, (row as f32 - range.start as f32) * ROW);
                    ui.scroll_to_rect_animation(
                        Rect::from_min_size(top, vec2(1.0, ROW)),
                        None,
                        egui::style::ScrollAnimation::none(),
                    );
                }
                for row in range {
                    let (figure, modifiers) = (&self.figures[rows[row]], ui.input(|input| input.modifiers));
                    let (id, is_selected) = (figure.id.clone(), self.selection.contains(&figure.id));
                    let response = ui.push_id(&id, |ui| entry(ui, stage, figure, is_selected, thumbnails)).inner;
                    if response.clicked() || response.secondary_clicked() && !is_selected {
                        let anchor =
                            self.fields.anchor.as_ref().and_then(|id| row_of(self, id)).filter(|_| modifiers.shift);
                        let range = anchor.map_or(row..=row, |anchor| anchor.min(row)..=anchor.max(row));
                        let picked = rows[range].iter().map(|index| &self.figures[*index].id);
                        let kept = self.selection.iter().filter(|_| modifiers.command);
                        let is_dropped = |own: &&_| modifiers.command && is_selected && **own == id;
                        self.select(Vec::from_iter(picked.chain(kept).filter(|own| !is_dropped(own)).cloned()));
                        self.fields.anchor = if anchor.is_some() { self.fields.anchor.take() } else { Some(id) };
                        self.asked.extend([Action::Use(Tool::Select), Action::ShowSelection]);
                        ui.ctx().request_repaint();
                    }
                    response.context_menu(|ui| self.menu(ui, stage));
                }
            },
        );
    }
}

fn entry(ui: &mut Ui, stage: &Stage<'_>, figure: &Figure, is_selected: bool, thumbnails: &mut Thumbnails) -> Response {
    let (noun, tool) = match (&figure.prefab, &figure.shape) {
        (Some(prefab), _) => (prefab.as_str(), Tool::Place),
        (_, Some(Shape::Region(..))) => ("region", Tool::Region),
        (_, Some(_)) => ("path", Tool::Path),
        _ if stage.level.entry.as_ref() == Some(&figure.name) => ("entry", Tool::Marker),
        _ => ("spawn point", Tool::Marker),
    };
    let noun = Some(noun).filter(|noun| !figure.name.starts_with(noun)).unwrap_or_default();
    let noun = if figure.is_tiled { format!("{noun} (Tiled)") } else { noun.into() };
    let name =
        RichText::new(figure.name.as_str()).color(if figure.flaw.is_some() { theme::error() } else { theme::text() });
    let icon = ui.id().with("icon");
    let atoms = (
        Atom::custom(icon, vec2(18.0, 16.0)),
        name.atom_shrink(true),
        Atom::grow(),
        RichText::new(noun).small().weak(),
    );
    let button =
        Button::selectable(is_selected, atoms).truncate().min_size(vec2(ui.available_width(), ROW)).atom_ui(ui);
    if let Some(room) = button.rect(icon).map(|rect| Rect::from_center_size(rect.center(), vec2(20.0, 20.0))) {
        match figure.prefab_file(stage.project).and_then(|file| thumbnails.of(ui.ctx(), stage.project, &file)) {
            Some(picture) => picture.paint(ui.painter(), room),
            None => icons::paint(ui.painter(), icons::of(Action::Use(tool)), room, theme::weak()),
        }
    }
    widgets::named(button.response, WidgetType::Button, || format!("Outline: {}", figure.name))
}

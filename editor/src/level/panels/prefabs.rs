//! The prefabs that can be placed.

use egui::{FontId, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, text::LayoutJob, text::TextWrapping, vec2};
use wirework_graph::Name;

use super::remark;
use crate::{
    command::Command,
    level::{Action, DraggedFile, LevelView, Stage, action::Tool, icons},
    project::Kind,
    theme,
    thumbnails::Thumbnails,
    widgets,
};

impl LevelView {
    pub(super) fn prefabs(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, thumbnails: &mut Thumbnails) {
        const CARD: egui::Vec2 = vec2(64.0, 68.0);
        if widgets::heading(ui, "Prefabs", |ui| widgets::icon_button(ui, "+", "New prefab")).clicked() {
            stage.commands.push(Command::Act(crate::action::Action::New(Kind::Prefab)));
        }
        let (wanted, all) =
            (super::filter(ui, "Filter the prefabs", &mut self.fields.prefab_filter), &stage.project.schema().prefabs);
        let shown = Vec::from_iter(all.ids().filter(|id| all.name(*id).to_lowercase().contains(&wanted)));
        if shown.is_empty() {
            remark(
                ui,
                if all.is_empty() {
                    "The project has no prefabs yet. Make one with +."
                } else {
                    "No prefab has that in its path."
                },
            );
        }
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        let across = ((ui.available_width() / CARD.x) as usize).max(1);
        let size = vec2(ui.available_width().max(0.0) / across as f32, CARD.y);
        let scroll = ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false);
        scroll.show_rows(ui, CARD.y, shown.len().div_ceil(across), |ui, rows| {
            for row in shown.chunks(across).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for id in row {
                        let (name, file) =
                            (all.short_name(*id), Name::from(format!("{}{}", all.name(*id), Kind::Prefab.suffix())));
                        let (rect, card) = ui.allocate_exact_size(size, Sense::click_and_drag());
                        let is_chosen = self.prefab.as_deref() == Some(name);
                        card.widget_info(|| {
                            WidgetInfo::selected(WidgetType::Button, true, is_chosen, format!("Prefab {name}"))
                        });
                        if is_chosen || card.hovered() || card.has_focus() {
                            ui.painter().rect_filled(
                                rect.shrink(1.0),
                                4.0,
                                if is_chosen { theme::accent() } else { theme::raised() },
                            );
                        }
                        let room = Rect::from_center_size(rect.center() - vec2(0.0, 7.0), vec2(48.0, 48.0));
                        match thumbnails.of(ui.ctx(), stage.project, &file) {
                            Some(picture) => picture.paint(ui.painter(), room),
                            None => {
                                icons::paint(ui.painter(), icons::of(Action::Use(Tool::Place)), room, theme::weak())
                            }
                        }
                        let mut job =
                            LayoutJob::simple_singleline(name.into(), FontId::proportional(11.0), theme::text());
                        job.wrap = TextWrapping::truncate_at_width(size.x - 4.0);
                        let galley = ui.painter().layout_job(job);
                        ui.painter().galley(
                            rect.center_bottom() - vec2(galley.size().x / 2.0, 16.0),
                            galley,
                            theme::text(),
                        );
                        if card.clicked() {
                            (self.prefab, self.refusal) = (Some(name.into()), None);
                            ui.ctx().request_repaint();
                        }
                        if card.double_clicked() {
                            stage.commands.push(Command::ShowFile(file.clone()));
                        }
                        card.on_hover_text(format!("{}. Double-click to edit it.", all.name(*id)))
                            .dnd_set_drag_payload(DraggedFile(file));
                    }
                });
            }
        });
    }
}

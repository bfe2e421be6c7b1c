//! Expressions whose values show as the game runs.

use egui::{Label, RichText, Sides, TextEdit, TextStyle, Ui, WidgetType, vec2};
use wirework_graph::text::harmless;
use wirework_vm::Glimpse;

use super::{Debugging, brief};
use crate::{play::Play, theme, widgets};

impl Debugging {
    pub(super) fn list_watches(&mut self, ui: &mut Ui, play: &mut Play) {
        let (object, debugger) = (play.object, &mut play.session.debugger);
        ui.add_space(2.0);
        self.kept.watches.retain(|expression| {
            let (text, colour) = match debugger.watch(expression, object) {
                Ok(value) => (brief(&debugger.game().vm, &Glimpse::of(&value)), theme::expression()),
                Err(problem) => (problem, theme::weak()),
            };
            let value = |ui: &mut Ui| {
                let stays = !widgets::icon_button(ui, "×", &format!("Stop watching {expression}")).clicked();
                let value = Label::new(RichText::new(harmless(&text)).monospace().color(colour)).truncate();
                let room = vec2(0.6 * ui.available_width(), 19.0);
                let value = ui.allocate_ui(room, |ui| ui.add(value)).inner;
                widgets::named(value, WidgetType::Label, || format!("{expression} is {text}"));
                stays
            };
            Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(harmless(expression)), value).1
        });
        let field = TextEdit::singleline(&mut self.typed).id_salt("new watch").font(TextStyle::Monospace);
        let field = ui.add(field.hint_text("watch an expression").desired_width(f32::INFINITY));
        if widgets::is_entered(ui, &widgets::named(field, WidgetType::TextEdit, || "New watch".into())) {
            let typed = std::mem::take(&mut self.typed).trim().to_owned();
            self.kept.watches.extend((!typed.is_empty() && !self.kept.watches.contains(&typed)).then_some(typed));
        }
    }
}

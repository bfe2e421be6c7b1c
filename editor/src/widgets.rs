//! Small widgets that several panels share.

use egui::{
    Align, Button, Color32, FontId, Id, Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Sense,
    TextEdit, TextFormat, Ui, WidgetInfo, WidgetType, text::LayoutJob, vec2,
};
use wirework_graph::{Diagnostic, Name};

use crate::theme;

/// Gives a widget the name that screen readers and tests know it by.
pub fn named(response: Response, kind: WidgetType, label: impl Fn() -> String) -> Response {
    response.widget_info(|| WidgetInfo::labeled(kind, response.enabled(), label()));
    response
}

/// A button that shows one symbol, and `label` as its tooltip.
pub fn icon_button(ui: &mut Ui, symbol: &str, label: &str) -> Response {
    let button = Button::new(RichText::new(symbol).size(15.0)).frame_when_inactive(false).small();
    named(ui.add(button), WidgetType::Button, || label.into()).on_hover_text(label)
}

/// A section's title, with room for buttons on the right.
pub fn heading<R>(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    let title = RichText::new(title.to_uppercase()).small().extra_letter_spacing(1.0).color(theme::weak());
    egui::Sides::new().shrink_right().show(ui, |ui| ui.label(title), buttons).1
}

pub fn dot(ui: &mut Ui, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().circle_filled(rect.center(), 4.0, colour);
}

/// A `+` button that asks for a name. `objection` says what is wrong with one, if anything is.
pub fn add_named(ui: &mut Ui, label: &str, objection: impl Fn(&str) -> Option<String>) -> Option<Name> {
    ask_name(&icon_button(ui, "+", label), label, objection)
}

/// A field that opens below `button`, and gives a name that has no objection when Enter is pressed.
pub fn ask_name(button: &Response, label: &str, objection: impl Fn(&str) -> Option<String>) -> Option<Name> {
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let ask = |ui: &mut Ui| {
        ui.label(label);
        let (typed, entered) = prompt(ui, button.id.with("name"), "Name", button.clicked());
        let typed = typed.trim();
        match objection(typed) {
            _ if typed.is_empty() => drop(ui.weak("Type a name, and press Enter.")),
            Some(objection) => drop(ui.label(prose(&objection, theme::error()))),
            None if entered => {
                ui.close();
                return Some(typed.into());
            }
            None => drop(ui.weak("Press Enter to use it.")),
        }
        None
    };
    popup.width(220.0).show(ask)?.inner
}

/// A list that opens below `button`. What is typed narrows it, and Enter takes the first match or else the text itself.
pub fn picker(button: &Response, choices: impl FnOnce() -> Vec<Name>) -> Option<Name> {
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let pick = |ui: &mut Ui| {
        let (typed, entered) = prompt(ui, button.id.with("filter"), "Filter", button.clicked());
        let (typed, mut choices) = (typed.trim(), choices());
        choices.retain(|choice| choice.to_lowercase().contains(&typed.to_lowercase()));
        choices.sort_by_key(|choice| *choice != *typed);
        let mut picked = (entered && !typed.is_empty()).then(|| choices.first().cloned().unwrap_or(typed.into()));
        if choices.is_empty() {
            ui.weak(if typed.is_empty() { "There is nothing to choose yet." } else { "Press Enter to use this text." });
        }
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().max_height(240.0).show_rows(ui, height, choices.len(), |ui, rows| {
            for choice in &choices[rows] {
                if ui.add(Button::new(choice.as_str()).truncate()).clicked() {
                    picked = Some(choice.clone());
                }
            }
        });
        picked.inspect(|_| ui.close())
    };
    popup.width(200.0).show(pick)?.inner
}

/// Help or a message, with what it has in backticks set as code.
pub fn prose(text: &str, colour: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    let fonts = [FontId::proportional(13.0), FontId::monospace(12.0)];
    for (part, font) in text[..text.floor_char_boundary(2000)].split('`').zip(fonts.iter().cycle()) {
        job.append(part, 0.0, TextFormat { valign: Align::Center, ..TextFormat::simple(font.clone(), colour) });
    }
    job
}

/// `1 error`, or `2 errors`.
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A diagnostic's message and advice, for a tooltip.
pub fn problem(ui: &mut Ui, diagnostic: &Diagnostic) {
    ui.label(prose(&diagnostic.message, theme::of_severity(diagnostic.code.severity())));
    if let Some(help) = &diagnostic.help {
        ui.label(prose(help, theme::weak()));
    }
}

/// A field that keeps the keyboard while it shows. Gives its text, and whether Enter was pressed.
fn prompt(ui: &mut Ui, id: Id, hint: &'static str, clear: bool) -> (String, bool) {
    let mut typed: String = ui.data(|data| data.get_temp(id)).filter(|_| !clear).unwrap_or_default();
    let entered = !clear && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
    let field = ui.add(TextEdit::singleline(&mut typed).id(id).hint_text(hint).desired_width(200.0));
    if !field.has_focus() {
        field.request_focus();
    }
    ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    (typed, entered)
}

//! Small widgets that several panels share.

use egui::{
    Align, Button, Color32, FontId, Id, Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Sense,
    TextEdit, TextFormat, Ui, WidgetInfo, WidgetType, text::LayoutJob, vec2,
};
use wirework_graph::{Diagnostic, Name};

use crate::{theme, thumbnails::Picture};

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

/// A shortcut in words, but with a punctuation key as its sign.
pub fn shortcut(ctx: &egui::Context, keys: &egui::KeyboardShortcut) -> String {
    let (words, key) = (ctx.format_shortcut(keys), keys.logical_key);
    if key.symbol_or_name().is_ascii() { words.replace(key.name(), key.symbol_or_name()) } else { words }
}

/// Whether a field has just been left with Enter.
pub fn is_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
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
    picker_with_pictures(button, choices, |_| None)
}

/// Has the list of the button with this id open when that next has the keyboard, if it has a list.
pub fn open_picker(ctx: &egui::Context, button: egui::Id) {
    ctx.data_mut(|data| data.insert_temp(button.with("open"), true));
}

/// The same, with a picture beside each choice that has one. The arrow keys choose another match than the first.
pub fn picker_with_pictures(
    button: &Response,
    choices: impl FnOnce() -> Vec<Name>,
    picture: impl Fn(&Name) -> Option<Picture>,
) -> Option<Name> {
    let take_request = || button.ctx.data_mut(|data| data.remove_temp::<bool>(button.id.with("open"))).is_some();
    let is_asked = button.has_focus() && take_request() && !button.clicked();
    if is_asked {
        Popup::open_id(&button.ctx, Popup::default_response_id(button));
    }
    let is_new = is_asked || button.clicked();
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let pick = |ui: &mut Ui| {
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(egui::Modifiers::NONE, key));
        let (down, up) = (pressed(Key::ArrowDown), pressed(Key::ArrowUp));
        let (typed, entered) = prompt(ui, button.id.with("filter"), "Filter", is_new);
        let (typed, mut choices) = (typed.trim(), choices());
        choices.retain(|choice| choice.to_lowercase().contains(&typed.to_lowercase()));
        choices.sort_by_key(|choice| *choice != *typed);
        // The match that Enter takes is remembered with the text that it was chosen for.
        let (id, first) = (button.id.with("current"), (!typed.is_empty() || choices.len() == 1).then_some(0));
        let kept = ui.data(|data| data.get_temp::<(String, Option<usize>)>(id)).filter(|_| !is_new);
        let current = match kept.filter(|(of, _)| of == typed).map_or(first, |(_, current)| current) {
            None => down.checked_sub(1),
            Some(current) => Some((current + down).saturating_sub(up)),
        };
        let current = current.map(|current| current.min(choices.len().saturating_sub(1)));
        ui.data_mut(|data| data.insert_temp(id, (typed.to_owned(), current)));
        let mut picked = current.and_then(|current| choices.get(current).cloned()).or(first.map(|_| typed.into()));
        picked.take_if(|_| !entered);
        if choices.is_empty() {
            ui.weak(if typed.is_empty() { "There is nothing to choose yet." } else { "Press Enter to use this text." });
        }
        let has_pictures = choices.iter().take(12).any(|choice| picture(choice).is_some());
        let (side, height) = if has_pictures { (32.0, 34.0) } else { (0.0, ui.spacing().interact_size.y) };
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut scroll = ScrollArea::vertical().max_height(280.0).min_scrolled_height(280.0);
        if let Some(current) = current.filter(|_| down + up > 0) {
            scroll = scroll.vertical_scroll_offset((current as f32 * (height + 1.0) - 120.0).max(0.0));
        }
        scroll.show_rows(ui, height, choices.len(), |ui, rows| {
            for (row, choice) in rows.clone().zip(&choices[rows]) {
                let label = (egui::Atom::custom(id, vec2(side, 0.0)), choice.as_str());
                let item = Button::selectable(current == Some(row), label).truncate().min_size(vec2(0.0, height));
                let item = named(ui.add(item), WidgetType::Button, || choice.to_string());
                if let Some(picture) = picture(choice).filter(|_| has_pictures) {
                    picture.paint(ui.painter(), item.rect.shrink(1.0).with_max_x(item.rect.left() + 3.0 + side));
                }
                if item.clicked() {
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
pub fn prompt(ui: &mut Ui, id: Id, hint: &'static str, clear: bool) -> (String, bool) {
    let mut typed: String = ui.data(|data| data.get_temp(id)).filter(|_| !clear).unwrap_or_default();
    let entered = !clear && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
    let field = ui.add(TextEdit::singleline(&mut typed).id(id).hint_text(hint).desired_width(200.0));
    if !field.has_focus() {
        field.request_focus();
    }
    ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    (typed, entered)
}

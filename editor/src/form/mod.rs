//! The fields that forms are made of. Each changes its value in place, and is known to screen readers by `label`.

mod order;
mod value;

use std::{fmt::Display, str::FromStr};

use egui::{
    Align, Button, Frame, Label, Layout, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit, Ui,
    WidgetType, vec2,
};
pub use order::{ordered, turn_to};
use serde::Serialize;
use wirework_graph::{
    Diagnostic, Name, Place, Type,
    document::{Input, Sorted},
    model::Schema,
    signature::Domain,
    text,
};

use crate::{
    command::{Command, Commands},
    literal, theme, widgets,
};

/// What the parts of a form need besides their values.
pub struct Form<'a> {
    pub schema: &'a Schema,
    /// Those of the whole project.
    pub problems: &'a [Diagnostic],
    pub commands: &'a mut Commands,
}

impl Form<'_> {
    pub fn choices(&self, domain: &Domain) -> Vec<Name> {
        self.schema.choices(domain, None, wirework_graph::model::Page::Main)
    }

    /// The name of what is declared at `place`, which opens a menu that ends with `more`.
    pub fn name(&mut self, ui: &mut Ui, place: &Place, more: impl FnOnce(&mut Ui)) {
        let name = place.keys.last().map_or("", Name::as_str);
        let button = Button::new(name).frame_when_inactive(false).small().truncate();
        let button = ui.add(button.sense(egui::Sense::click_and_drag()));
        crate::canvas::Declared::offer(&button, place);
        let is_toggled = button.clicked() || button.secondary_clicked();
        let popup = Popup::menu(&button).open_memory(is_toggled.then_some(egui::SetOpenCommand::Toggle));
        popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            self.name_menu(ui, place);
            more(ui);
        });
    }

    pub fn name_menu(&mut self, ui: &mut Ui, place: &Place) {
        for (label, command) in
            [("Rename…", Command::AskToRename as fn(_) -> _), ("Find references", Command::FindUses)]
        {
            if ui.button(label).clicked() {
                self.commands.push(command(place.clone()));
                ui.close();
            }
        }
    }

    /// What is wrong at or within a place.
    pub fn problems(&self, ui: &mut Ui, place: &Place) {
        let is_within =
            |found: &&Diagnostic| found.place.file == place.file && found.place.keys.starts_with(&place.keys);
        self.problems.iter().filter(is_within).take(3).for_each(|problem| widgets::problem(ui, problem));
    }
}

/// Whether a form has changed a value. A number that is not equal to itself is no change.
pub fn differs<T: PartialEq + Serialize>(old: &T, new: &T) -> bool {
    old != new && text::write_value(old) != text::write_value(new)
}

/// A form's column, which scrolls and is no wider than reads well.
pub fn page(ui: &mut Ui, salt: impl std::hash::Hash + std::fmt::Debug, add: impl FnOnce(&mut Ui)) {
    column(ui, salt, 620.0, add);
}

/// The same, for long lines.
pub fn wide_page(ui: &mut Ui, salt: impl std::hash::Hash + std::fmt::Debug, add: impl FnOnce(&mut Ui)) {
    column(ui, salt, 900.0, add);
}

fn column(ui: &mut Ui, salt: impl std::hash::Hash + std::fmt::Debug, widest: f32, add: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(salt).auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(14).show(ui, |ui| {
            ui.set_width(ui.available_width().clamp(0.0, widest));
            add(ui);
        });
    });
}

/// A box around one entry.
pub fn card<R>(ui: &mut Ui, salt: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().stroke((1.0, theme::raised())).corner_radius(6).inner_margin(10);
    let fill = |ui: &mut Ui| {
        ui.set_width(ui.available_width().max(0.0));
        add(ui)
    };
    let card = ui.push_id(salt, |ui| frame.show(ui, fill).inner);
    if ui.data_mut(|data| data.remove_temp::<bool>(sought(salt))).is_some() {
        card.response.scroll_to_me(None);
    }
    card.inner
}

/// Brings a card into view when it is next shown.
pub fn seek_card(ui: &Ui, salt: &str) {
    ui.data_mut(|data| data.insert_temp(sought(salt), true));
}

fn sought(salt: &str) -> egui::Id {
    egui::Id::new(("sought card", salt))
}

/// A title, with a field to the right of it.
pub fn row<R>(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2((ui.available_width() * 0.35).clamp(0.0, 130.0), ui.spacing().interact_size.y);
    let row = |ui: &mut Ui| {
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(RichText::new(title).weak()).truncate());
        });
        add(ui)
    };
    ui.push_id(title, |ui| ui.horizontal(row).inner).inner
}

/// Gives the value when it changes. Text that does not parse stays in the field, in red, until the field is left.
pub fn typed<T>(ui: &mut Ui, label: &str, shown: String, hint: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
    let id = ui.id().with(label);
    let draft = ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut typed: String = draft.unwrap_or(shown);
    let colour = if parse(&typed).is_some() { theme::text() } else { theme::error() };
    let field = TextEdit::singleline(&mut typed).id(id).text_color(colour).hint_text(hint);
    let response = widgets::named(ui.add(field.desired_width(f32::INFINITY)), WidgetType::TextEdit, || label.into());
    let value = response.changed().then(|| parse(&typed)).flatten();
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    value
}

pub fn text<T: Display + From<String>>(ui: &mut Ui, label: &str, value: &mut T, hint: &str) {
    if let Some(text) = typed(ui, label, value.to_string(), hint, |typed| Some(typed.to_owned())) {
        *value = text.into();
    }
}

pub fn note(ui: &mut Ui, label: &str, value: &mut String) {
    let field = TextEdit::multiline(value).id_salt(label).hint_text("Add a note").desired_rows(1);
    widgets::named(ui.add(field.desired_width(f32::INFINITY)), WidgetType::TextEdit, || label.into());
}

/// A number that is 0 while its field is empty.
pub fn number<T: FromStr + Display + Default + PartialEq>(ui: &mut Ui, label: &str, value: &mut T) {
    number_or(ui, label, value, T::default());
}

/// A number that is `usual` while its field is empty.
pub fn number_or<T: FromStr + Display + Default + PartialEq>(ui: &mut Ui, label: &str, value: &mut T, usual: T) {
    let mut some = Some(std::mem::take(value)).filter(|value| *value != usual);
    optional(ui, label, &mut some, &usual.to_string());
    *value = some.unwrap_or(usual);
}

/// Two numbers that are `usual` while their field is empty.
pub fn pair_or<T: FromStr + Display + PartialEq + Copy>(ui: &mut Ui, label: &str, value: &mut (T, T), usual: (T, T)) {
    let mut some = Some(*value).filter(|value| *value != usual);
    pair(ui, label, &mut some, &format!("{}, {}", usual.0, usual.1));
    *value = some.unwrap_or(usual);
}

/// A number, or none for what `hint` says.
pub fn optional<T: FromStr + Display>(ui: &mut Ui, label: &str, value: &mut Option<T>, hint: &str) {
    let mut list = Vec::from_iter(value.take());
    numbers(ui, label, &mut list, hint, |count| count <= 1);
    *value = list.pop();
}

/// Two numbers, such as a size, or none for what `hint` says.
pub fn pair<T: FromStr + Display>(ui: &mut Ui, label: &str, value: &mut Option<(T, T)>, hint: &str) {
    let mut list = value.take().map_or(Vec::new(), |(x, y)| vec![x, y]);
    numbers(ui, label, &mut list, hint, |count| matches!(count, 0 | 2));
    *value = list.pop().zip(list.pop()).map(|(y, x)| (x, y));
}

/// Numbers between commas, as many as `fits` allows.
pub fn numbers<T: FromStr + Display>(ui: &mut Ui, label: &str, list: &mut Vec<T>, hint: &str, fits: fn(usize) -> bool) {
    let number = |word: &str| word.parse().ok().filter(|_| word.parse().is_ok_and(f64::is_finite));
    let parse = |typed: &str| {
        let words = typed.split(',').map(str::trim).filter(|word| !word.is_empty());
        words.map(number).collect::<Option<Vec<T>>>().filter(|list| fits(list.len()))
    };
    let shown = Vec::from_iter(list.iter().map(T::to_string)).join(", ");
    if let Some(parsed) = typed(ui, label, shown, hint, parse) {
        *list = parsed;
    }
}

pub fn tick(ui: &mut Ui, label: &str, value: &mut bool, text: &str) {
    widgets::named(ui.checkbox(value, text), WidgetType::Checkbox, || label.into());
}

/// A button that shows a name, and opens a list of others.
pub fn pick(ui: &mut Ui, label: &str, shown: &str, is_dim: bool, choices: impl FnOnce() -> Vec<Name>) -> Option<Name> {
    let text = RichText::new(shown).color(if is_dim { theme::weak() } else { theme::text() });
    let button = ui.add(Button::new(text).right_text(RichText::new("⏷").small().weak()).truncate());
    widgets::picker(&widgets::named(button, WidgetType::ComboBox, || label.into()), choices)
}

/// One of some names. It asks for a choice while it is empty.
pub fn one_of(ui: &mut Ui, label: &str, value: &mut Name, choices: impl FnOnce() -> Vec<Name>) {
    let shown = if value.is_empty() { "choose" } else { value.as_str() };
    if let Some(picked) = pick(ui, label, shown, value.is_empty(), choices) {
        *value = picked;
    }
}

/// One of some names, or none.
pub fn choice(ui: &mut Ui, label: &str, value: &mut Option<Name>, choices: impl FnOnce() -> Vec<Name>) {
    if let Some(picked) = pick(ui, label, value.as_deref().unwrap_or("none"), value.is_none(), choices) {
        *value = Some(picked);
    }
    if value.is_some() && widgets::icon_button(ui, "×", &format!("Clear {label}")).clicked() {
        *value = None;
    }
}

/// A list of names that wraps. A click removes one, and `label` is the button that adds one.
pub fn names(ui: &mut Ui, label: &str, names: &mut Vec<Name>, choices: impl FnOnce() -> Vec<Name>) {
    ui.horizontal_wrapped(|ui| {
        names.retain(|name| {
            let chip =
                Button::new(name.as_str()).right_text(RichText::new("×").weak()).wrap_mode(egui::TextWrapMode::Extend);
            !widgets::named(ui.add(chip), WidgetType::Button, || format!("Remove {name}")).clicked()
        });
        let unused = || choices().into_iter().filter(|choice| !names.contains(choice)).collect();
        let picked = widgets::picker(&widgets::icon_button(ui, "+", label), unused);
        names.extend(picked.filter(|name| !names.contains(name)));
    });
}

/// A whole number for each of some names. `label` is the button that adds one.
pub fn amounts(
    ui: &mut Ui,
    title: &str,
    label: &str,
    amounts: &mut Sorted<Name, i64>,
    choices: impl FnOnce() -> Vec<Name>,
) {
    if let Some(name) = row(ui, title, |ui| widgets::picker(&widgets::icon_button(ui, "+", label), choices)) {
        amounts.entry(name).or_insert(1);
    }
    amounts.retain(|name, amount| {
        !row(ui, &format!("    {name}"), |ui| {
            removable(ui, name, |ui| number(ui, &format!("Amount of {name}"), amount))
        })
    });
}

/// A line with a button at its right that removes `name`. Says whether that was clicked.
pub fn removable(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui)) -> bool {
    let remove = |ui: &mut Ui| widgets::icon_button(ui, "×", &format!("Remove {name}")).clicked();
    egui::Sides::new().shrink_left().show(ui, add, remove).1
}

/// A quiet button below a list, which adds to it.
pub fn add_button(ui: &mut Ui, text: &str, label: &str) -> Response {
    let button = Button::new(RichText::new(format!("+  {text}")).weak()).frame_when_inactive(false);
    widgets::named(ui.add(button), WidgetType::Button, || label.into())
}

/// A colour, as a swatch and as text. It is `usual` while that is empty.
pub fn colour(ui: &mut Ui, label: &str, value: &mut [u8; 4], usual: [u8; 4]) {
    let text = |[red, green, blue, alpha]: [u8; 4]| Input::Color(red, green, blue, alpha).shown(&Type::Color);
    let parse = |typed: &str| match literal::parse(typed, &Type::Color) {
        Some(Input::Color(red, green, blue, alpha)) => Some([red, green, blue, alpha]),
        _ => typed.is_empty().then_some(usual),
    };
    let (picked, shown) = (swatch(ui, label, *value), if *value == usual { String::new() } else { text(*value) });
    *value = typed(ui, label, shown, &text(usual), parse).or(picked).unwrap_or(*value);
}

/// Gives the colour if another is picked. The picker rounds one that it only shows.
fn swatch(ui: &mut Ui, label: &str, mut colour: [u8; 4]) -> Option<[u8; 4]> {
    let button = ui.color_edit_button_srgba_unmultiplied(&mut colour);
    widgets::named(button, WidgetType::ColorButton, || format!("Pick {label}")).changed().then_some(colour)
}

/// Something that a document may or may not have, under a title with a button that adds or removes it.
pub fn part<T>(
    ui: &mut Ui,
    title: &str,
    part: &mut Option<T>,
    new: impl FnOnce() -> T,
    body: impl FnOnce(&mut Ui, &mut T),
) {
    let article = if title.starts_with(['A', 'E', 'I', 'O']) { "Add an" } else { "Add a" };
    let (symbol, verb) = if part.is_some() { ("×", "Remove the") } else { ("+", article) };
    let button = |ui: &mut Ui| widgets::icon_button(ui, symbol, &format!("{verb} {}", title.to_lowercase()));
    ui.separator();
    if widgets::heading(ui, title, button).clicked() {
        *part = part.is_none().then(new);
    }
    if let Some(part) = part {
        ui.push_id(title, |ui| body(ui, part));
    }
}

/// Names that each lead to another. `label` is the button that asks for one, and `target` edits where it leads.
pub fn pairs<K: Ord + Clone + std::ops::Deref<Target = str> + for<'a> From<&'a str>, V: Default>(
    ui: &mut Ui,
    (title, label): (&str, &str),
    pairs: &mut Sorted<K, V>,
    mut target: impl FnMut(&mut Ui, &str, &mut V),
) {
    let objection = |name: &str| pairs.contains_key(&name.into()).then(|| "That name is listed already.".into());
    if let Some(name) = widgets::heading(ui, title, |ui| widgets::add_named(ui, label, objection)) {
        pairs.insert(name.as_str().into(), V::default());
    }
    ui.push_id(title, |ui| {
        pairs.retain(|name, to| !row(ui, name, |ui| removable(ui, name, |ui| target(ui, name, to))));
    });
}

/// Old names and their new ones, for older saves.
pub fn renames(ui: &mut Ui, renamed: &mut Sorted<Name, Name>) {
    pairs(ui, ("Old names", "Add an old name"), renamed, |ui, old, new| {
        text(ui, &format!("New name of {old}"), new, "its new name");
    });
}

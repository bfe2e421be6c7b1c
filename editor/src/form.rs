//! The fields that forms are made of. Each changes its value in place, and is known to screen readers by `label`.

use std::{fmt::Display, str::FromStr};

use egui::{
    Align, Button, Frame, Label, Layout, Popup, PopupCloseBehavior, RichText, ScrollArea, TextEdit, Ui, WidgetType,
    vec2,
};
use serde::Serialize;
use wirework_graph::{Diagnostic, Name, Place, Type, document::Input, model::Schema, signature::Domain, text};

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

    /// A literal of a type, or none for what `hint` says.
    pub fn value(&self, ui: &mut Ui, label: &str, ty: &Type, value: &mut Option<Input>, default: Option<&Input>) {
        let default = default.cloned().or_else(|| literal::default(ty));
        let show = |value: Option<&Input>| value.map(|value| literal::show(value, ty)).unwrap_or_default();
        match (ty, &*value) {
            (Type::Bool, None | Some(Input::Bool(_))) => {
                let mut is_on = value.as_ref().or(default.as_ref()) == Some(&Input::Bool(true));
                let text = is_on.to_string();
                let tick = widgets::named(ui.checkbox(&mut is_on, text), WidgetType::Checkbox, || label.into());
                if tick.changed() {
                    *value = Some(Input::Bool(is_on)).filter(|value| Some(value) != default.as_ref());
                }
            }
            (Type::Enum(of), None | Some(Input::Name(_))) => {
                let variants = self.schema.project.enums.get(of).cloned().unwrap_or_default();
                let usual = default.or_else(|| variants.first().cloned().map(Input::Name));
                let shown = show(value.as_ref().or(usual.as_ref()));
                if let Some(variant) = pick(ui, label, &shown, value.is_none(), || variants) {
                    *value = Some(Input::Name(variant));
                }
            }
            _ => {
                let parse =
                    |typed: &str| if typed.is_empty() { Some(None) } else { literal::parse(typed, ty).map(Some) };
                if let Some(parsed) = typed(ui, label, show(value.as_ref()), &show(default.as_ref()), parse) {
                    *value = parsed;
                }
            }
        }
    }
}

/// Whether a form has changed a value. A number that is not equal to itself is no change.
pub fn differs<T: PartialEq + Serialize>(old: &T, new: &T) -> bool {
    old != new && text::write_value(old) != text::write_value(new)
}

/// A form's column, which scrolls and is no wider than reads well.
pub fn page(ui: &mut Ui, salt: impl std::hash::Hash + std::fmt::Debug, add: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(salt).auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(14).show(ui, |ui| {
            ui.set_width(ui.available_width().clamp(0.0, 620.0));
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
    ui.push_id(salt, |ui| frame.show(ui, fill).inner).inner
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

pub fn text(ui: &mut Ui, label: &str, value: &mut String, hint: &str) {
    if let Some(text) = typed(ui, label, value.clone(), hint, |typed| Some(typed.to_owned())) {
        *value = text;
    }
}

pub fn note(ui: &mut Ui, label: &str, value: &mut String) {
    let field = TextEdit::multiline(value).id_salt(label).hint_text("Add a note").desired_rows(1);
    widgets::named(ui.add(field.desired_width(f32::INFINITY)), WidgetType::TextEdit, || label.into());
}

/// A number that is 0 while its field is empty.
pub fn number<T: FromStr + Display + Default + PartialEq>(ui: &mut Ui, label: &str, value: &mut T) {
    let mut some = Some(std::mem::take(value)).filter(|value| *value != T::default());
    optional(ui, label, &mut some, "0");
    *value = some.unwrap_or_default();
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
    amounts: &mut wirework_graph::document::Sorted<Name, i64>,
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

//! Rows for things that have a name and a type: variables and parameters.

use egui::{Button, Label, Popup, RichText, Sides, TextEdit, Ui, WidgetType};
use wirework_graph::{
    Name, Type,
    document::{Fields, Variable},
    expr,
};

use crate::{literal, sheet::Sheet, theme, widgets};

/// What was done to an entry in one frame.
pub enum Change<T> {
    Set(T),
    Removed,
}

impl<T> Change<T> {
    pub fn into_option(self) -> Option<T> {
        match self {
            Self::Set(value) => Some(value),
            Self::Removed => None,
        }
    }
}

pub fn new_variable() -> Variable {
    Variable { ty: Type::Int, value: None, exposed: false, note: String::new() }
}

/// A `+` button that asks for a name that expressions can use.
pub fn add(ui: &mut Ui, label: &str, is_taken: impl Fn(&str) -> bool) -> Option<Name> {
    widgets::add_named(ui, label, |name| match name {
        _ if !expr::is_name(name) => Some("Use letters, digits and _, and no word such as `if`.".into()),
        _ if is_taken(name) => Some("That name is in use.".into()),
        _ => None,
    })
}

/// A variable's name and type, and below them its starting value. Only a graph's own can be exposed.
pub fn variable(
    ui: &mut Ui,
    sheet: &Sheet<'_>,
    name: &Name,
    old: &Variable,
    can_expose: bool,
) -> Option<Change<Variable>> {
    let mut new = old.clone();
    match row(ui, sheet, name, &old.ty) {
        Some(Change::Removed) => return Some(Change::Removed),
        Some(Change::Set(ty)) => new.ty = ty,
        None => {}
    }
    let exposed = |ui: &mut Ui| {
        if can_expose {
            let tick = ui.checkbox(&mut new.exposed, RichText::new("exposed").small().weak());
            tick.on_hover_text("Prefabs, placements and other objects can see it");
        }
    };
    let (typed, ()) = Sides::new().shrink_left().show(ui, |ui| starting_value(ui, name, old), exposed);
    let is_changed = typed.is_some() || new.ty != old.ty || new.exposed != old.exposed;
    is_changed.then(|| Change::Set(Variable { value: typed.unwrap_or(new.value), ..new }))
}

/// A row for each parameter. Gives them all if any changed.
pub fn fields(ui: &mut Ui, sheet: &Sheet<'_>, fields: &Fields) -> Option<Fields> {
    let mut changed = None;
    for (name, ty) in fields.iter() {
        match ui.push_id(name, |ui| row(ui, sheet, name, ty)).inner {
            Some(Change::Set(ty)) => changed.get_or_insert_with(|| fields.clone()).insert(name.clone(), ty),
            Some(Change::Removed) => changed.get_or_insert_with(|| fields.clone()).shift_remove(name),
            None => None,
        };
    }
    changed
}

/// A `+` button for a parameter. Gives them all if one was added.
pub fn add_field(ui: &mut Ui, label: &str, fields: &Fields) -> Option<Fields> {
    let name = add(ui, label, |name| fields.contains_key(name))?;
    let mut fields = fields.clone();
    fields.insert(name, Type::Int);
    Some(fields)
}

fn row(ui: &mut Ui, sheet: &Sheet<'_>, name: &Name, ty: &Type) -> Option<Change<Type>> {
    let label = |ui: &mut Ui| {
        widgets::dot(ui, theme::of_type(ty));
        ui.add(Label::new(name.as_str()).truncate());
    };
    let buttons = |ui: &mut Ui| {
        let is_removed = widgets::icon_button(ui, "×", &format!("Remove {name}")).clicked();
        let shown: String = ty.to_string().chars().take(16).collect();
        let button = ui.add(Button::new(RichText::new(shown).color(theme::of_type(ty))).small());
        let button = widgets::named(button, WidgetType::ComboBox, || format!("Type of {name}"));
        let picked = Popup::menu(&button).show(|ui| type_menu(ui, sheet, 0)).and_then(|menu| menu.inner);
        if is_removed { Some(Change::Removed) } else { picked.map(Change::Set) }
    };
    Sides::new().shrink_left().show(ui, label, buttons).1
}

fn type_menu(ui: &mut Ui, sheet: &Sheet<'_>, depth: usize) -> Option<Type> {
    const DEEPEST: usize = 3;
    let simple = [Type::Bool, Type::Int, Type::Float, Type::Text, Type::Vec2, Type::Color, Type::Object];
    let enums = sheet.schema.enums.names().map(|name| Type::Enum(name.into()));
    let structs = sheet.schema.structs.names().map(|name| Type::Struct(name.into()));
    let mut picked = None;
    egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        for ty in simple.into_iter().chain(enums).chain(structs) {
            if ui.button(RichText::new(ty.to_string()).color(theme::of_type(&ty))).clicked() {
                picked = Some(ty);
            }
        }
    });
    if depth < DEEPEST {
        let mut inner = |label| ui.menu_button(label, |ui| type_menu(ui, sheet, depth + 1)).inner.flatten();
        picked = picked.or(inner("List of").map(Type::list));
        for (label, key) in
            [("Map from Text to", Type::Text), ("Map from Int to", Type::Int), ("Map from Object to", Type::Object)]
        {
            picked = picked.or(inner(label).map(|value| Type::map(key, value)));
        }
    }
    picked
}

/// Gives the value if it was changed. Text that is no literal stays in the field, in red, until the field is left.
fn starting_value(ui: &mut Ui, name: &Name, variable: &Variable) -> Option<Option<wirework_graph::document::Input>> {
    let (id, ty) = (ui.id().with(name), &variable.ty);
    let draft = ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let show = |value: Option<&_>| value.map(|value| literal::show(value, ty)).unwrap_or_default();
    let mut typed: String = draft.unwrap_or_else(|| show(variable.value.as_ref()));
    let parse = |typed: &str| if typed.is_empty() { Some(None) } else { literal::parse(typed, ty).map(Some) };

    ui.add_space(16.0);
    let colour = if parse(&typed).is_some() { theme::text() } else { theme::error() };
    let field =
        TextEdit::singleline(&mut typed).id(id).text_color(colour).hint_text(show(literal::default(ty).as_ref()));
    let response = ui.add(field.desired_width(f32::INFINITY));
    let response = widgets::named(response, WidgetType::TextEdit, || format!("Starting value of {name}"));
    let value = parse(&typed).filter(|_| response.changed());
    ui.data_mut(|data| data.insert_temp(id, typed));
    value
}

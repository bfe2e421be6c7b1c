//! Rows for things that have a name and a type: variables, parameters and fields.

use egui::{Button, Popup, RichText, Sides, Ui, WidgetType};
use wirework_graph::{
    Name, Place, Type,
    document::{Fields, Variable},
    expr,
    model::Schema,
};

use crate::{
    form::{self, Form},
    theme, widgets,
};

pub fn new_variable() -> Variable {
    Variable { ty: Type::Int, value: None, exposed: false, note: String::new() }
}

/// A `+` button that asks for a name that expressions can use.
pub fn add(ui: &mut Ui, label: &str, is_taken: impl Fn(&str) -> bool) -> Option<Name> {
    widgets::add_named(ui, label, |name| objection(name, is_taken(name)))
}

/// What is wrong with a name for something that expressions use.
pub fn objection(name: &str, is_taken: bool) -> Option<String> {
    if expr::is_name(name) {
        is_taken.then(|| "That name is in use.".into())
    } else {
        Some("Use letters, digits and _, and no word such as `if`.".into())
    }
}

/// A variable's name and type, and below them its starting value. Says whether it stays.
///
/// Only a graph's own can be exposed.
pub fn variable(ui: &mut Ui, form: &mut Form<'_>, place: &Place, variable: &mut Variable, can_expose: bool) -> bool {
    let Variable { ty, value, exposed, note } = variable;
    let name = place.keys.last().cloned().unwrap_or_default();
    let rows = |ui: &mut Ui| {
        let stays = row(ui, form, place, ty, |ui| {
            ui.set_width(220.0);
            form::note(ui, &format!("Note of {name}"), note);
        });
        let value = |ui: &mut Ui| {
            ui.add_space(22.0);
            form.value(ui, &format!("Starting value of {name}"), ty, value, None);
        };
        Sides::new().shrink_left().show(ui, value, |ui| {
            if can_expose {
                let tick = ui.checkbox(exposed, RichText::new("exposed").small().weak());
                tick.on_hover_text("Prefabs, placements and other objects can see it");
            }
        });
        stays
    };
    ui.push_id(&name, rows).inner
}

/// A row for each parameter or field.
pub fn fields(ui: &mut Ui, form: &mut Form<'_>, place: &Place, fields: &mut Fields) {
    let (mut raised, mut removed) = (None, None);
    for (index, (name, ty)) in fields.iter_mut().enumerate() {
        let more = |ui: &mut Ui| raised = raised.or(move_up(ui, index));
        if !ui.push_id(name, |ui| row(ui, form, &place.at(name), ty, more)).inner {
            removed = Some(index);
        }
    }
    if let Some(index) = removed {
        fields.shift_remove_index(index);
    } else if let Some(index) = raised {
        fields.swap_indices(index - 1, index);
    }
}

/// A `+` button for a parameter or field.
pub fn add_field(ui: &mut Ui, label: &str, fields: &mut Fields) {
    if let Some(name) = add(ui, label, |name| fields.contains_key(name)) {
        fields.insert(name, Type::Int);
    }
}

/// A menu's item for any entry but the first. Gives the index if it was clicked.
pub fn move_up(ui: &mut Ui, index: usize) -> Option<usize> {
    (index > 0 && ui.button("Move up").clicked()).then_some(index).inspect(|_| ui.close())
}

/// Says whether it stays.
fn row(ui: &mut Ui, form: &mut Form<'_>, place: &Place, ty: &mut Type, more: impl FnOnce(&mut Ui)) -> bool {
    let (name, colour, schema) = (place.keys.last().map_or("", Name::as_str), theme::of_type(ty), form.schema);
    let label = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        widgets::dot(ui, colour);
        form.name(ui, place, more);
    };
    let buttons = |ui: &mut Ui| {
        let is_removed = widgets::icon_button(ui, "×", &format!("Remove {name}")).clicked();
        let shown: String = ty.to_string().chars().take(16).collect();
        let button = ui.add(Button::new(RichText::new(shown).color(colour)).small());
        let button = widgets::named(button, WidgetType::ComboBox, || format!("Type of {name}"));
        if let Some(picked) = Popup::menu(&button).show(|ui| type_menu(ui, schema, 0)).and_then(|menu| menu.inner) {
            *ty = picked;
        }
        !is_removed
    };
    Sides::new().shrink_left().show(ui, label, buttons).1
}

fn type_menu(ui: &mut Ui, schema: &Schema, depth: usize) -> Option<Type> {
    const DEEPEST: usize = 3;
    let simple = [Type::Bool, Type::Int, Type::Float, Type::Text, Type::Vec2, Type::Color, Type::Object];
    let enums = schema.enums.names().map(|name| Type::Enum(name.into()));
    let structs = schema.structs.names().map(|name| Type::Struct(name.into()));
    let all = Vec::from_iter(simple.into_iter().chain(enums).chain(structs));
    let mut picked = None;
    egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        for ty in &all {
            if ui.button(RichText::new(ty.to_string()).color(theme::of_type(ty))).clicked() {
                picked = Some(ty.clone());
            }
        }
    });
    if depth < DEEPEST {
        let inner = |ui: &mut Ui, label| ui.menu_button(label, |ui| type_menu(ui, schema, depth + 1)).inner.flatten();
        picked = picked.or(inner(ui, "List of".to_owned()).map(Type::list));
        ui.menu_button("Map from", |ui| {
            for key in all.into_iter().filter(Type::is_key) {
                picked = inner(ui, format!("{key} to")).map(|value| Type::map(key, value)).or(picked.take());
            }
        });
    }
    picked
}

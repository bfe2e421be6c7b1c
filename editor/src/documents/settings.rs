//! The form for `project.ron`, with a page for each kind of declaration.

use egui::{Button, Frame, Sides, Ui, WidgetType};
use wirework_graph::{
    Code, Name, Place,
    document::{Document, Fields, Limits, Project, Rows, Sorted, Table, Variable},
    signature::Domain,
};

use super::{look, rules};
use crate::{
    command::Command,
    form::{self, Form},
    project::{self, Kind},
    theme, typed, widgets,
};

/// Each page's key in the file, its title, and what it is for.
const PAGES: [(&str, &str, &str); 13] = [
    ("", "General", "How the game starts, and the graphs that run for all of it."),
    ("enums", "Enums", "Types with a few named values, such as a weather or a mood. The first is the default."),
    ("structs", "Structs", "Types that group named fields. Each row of a table is a struct."),
    ("events", "Events", "Any graph can send and hear these."),
    ("globals", "Globals", "Every graph reads and writes these as `global.name`, and saves keep them."),
    ("constants", "Constants", "Every graph reads these as `const.name`."),
    ("tables", "Tables", "Rows of data in files of their own. Every graph reads them as `table.name`."),
    ("actions", "Actions", "What the player can do, and the keys, mouse buttons and gamepad buttons that do it."),
    ("items", "Items", "The kinds of thing that objects can carry."),
    ("stats", "Stats", "Numbers that objects have, such as health. Every project also has `level` and `xp`."),
    ("ui", "Look", "How text, dialogue and menus look and sound, and the languages that they are in."),
    ("limits", "Limits", "What a running game may use. Going past a limit is a fault, which names the node."),
    ("renamed", "Saves", "What the names in older saves now mean. Renaming something adds it here."),
];

/// `page` is the key of a field of the file. Any that has no page of its own is on the first.
pub fn settings(ui: &mut Ui, project: &project::Project, page: Option<&Name>, form: &mut Form<'_>) {
    let (key, _, purpose) =
        PAGES.into_iter().find(|(key, ..)| page.is_some_and(|page| page == *key)).unwrap_or(PAGES[0]);
    Frame::new().inner_margin(6).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (other, title, _) in PAGES {
                let tab = ui.add(Button::selectable(other == key, title).wrap_mode(egui::TextWrapMode::Extend));
                if widgets::named(tab, WidgetType::Button, || format!("{title} page")).clicked() {
                    form.commands.push(Command::ShowPage(Some(other.into())));
                }
            }
        });
    });
    let old = &project.documents().project;
    let (new, place) = (&mut old.clone(), &Place::file(Project::SUFFIX).at(key));
    form::page(ui, key, |ui| {
        ui.label(widgets::prose(purpose, theme::weak()));
        ui.add_space(6.0);
        match key {
            "enums" => cards(ui, form, place, "enum", &mut new.enums, variants),
            "structs" => cards(ui, form, place, "struct", &mut new.structs, |ui, form, place, fields| {
                members(ui, form, place, "field", fields);
            }),
            "events" => cards(ui, form, place, "event", &mut new.events, |ui, form, place, params| {
                members(ui, form, place, "parameter", params);
            }),
            "globals" => variables(ui, form, place, "global", &mut new.globals),
            "constants" => variables(ui, form, place, "constant", &mut new.constants),
            "tables" => tables(ui, form, place, project, new),
            "actions" => rules::actions(ui, form, place, new),
            "items" => cards(ui, form, place, "item", &mut new.items, rules::item),
            "stats" => rules::stats(ui, form, place, new),
            "ui" => look::look(ui, form, place, &mut new.ui),
            "limits" => limits(ui, form, place, &mut new.limits),
            "renamed" => {
                form.problems(ui, place);
                form::renames(ui, &mut new.renamed);
            }
            _ => general(ui, form, new),
        }
    });
    if form::differs(old, new) {
        form.commands.push(Command::Put(Project::SUFFIX.into(), std::mem::take(new).into()));
    }
}

/// A button that adds an entry, and a card for each with its name, its `body` and its problems.
pub(super) fn cards<T: Default>(
    ui: &mut Ui,
    form: &mut Form<'_>,
    place: &Place,
    noun: &str,
    entries: &mut Sorted<Name, T>,
    mut body: impl FnMut(&mut Ui, &mut Form<'_>, &Place, &mut T),
) {
    if let Some(name) = add(ui, noun, entries) {
        entries.insert(name, T::default());
    }
    entries.retain(|name, entry| {
        let place = place.at(name);
        form::card(ui, name, |ui| {
            let is_removed = form::removable(ui, name, |ui| {
                ui.style_mut().override_font_id = Some(egui::FontId::proportional(15.0));
                form.name(ui, &place, |_| ());
            });
            body(ui, form, &place, entry);
            form.problems(ui, &place);
            !is_removed
        })
    });
}

pub(super) fn add<T>(ui: &mut Ui, noun: &str, entries: &Sorted<Name, T>) -> Option<Name> {
    let label = format!("New {noun}");
    let button = widgets::named(ui.button(format!("+  {label}")), WidgetType::Button, || label.clone());
    widgets::ask_name(&button, &label, |name| typed::objection(name, entries.contains_key(name)))
        .inspect(|name| form::seek_card(ui, name))
}

fn general(ui: &mut Ui, form: &mut Form<'_>, project: &mut Project) {
    let Project { name, start, player, graphs, tick_rate, screen, allow, .. } = project;
    form::row(ui, "Title", |ui| form::text(ui, "Title of the game", name, "the folder's name"));
    form::row(ui, "First level", |ui| form::choice(ui, "the first level", start, || form.choices(&Domain::Level)));
    form::row(ui, "Player", |ui| form::choice(ui, "the player", player, || form.choices(&Domain::Prefab)));
    form::row(ui, "Graphs", |ui| form::names(ui, "Add a graph to the game", graphs, || form.choices(&Domain::Graph)));
    form::row(ui, "Ticks a second", |ui| form::optional(ui, "Tick rate", tick_rate, "60"));
    form::row(ui, "Screen in pixels", |ui| form::pair(ui, "Screen size", screen, "320, 180"));
    let warnings = || Code::ALLOWABLE.map(|code| code.as_str().into()).into();
    form::row(ui, "Allowed warnings", |ui| form::names(ui, "Allow a warning", allow, warnings));
    for key in ["start", "player", "graphs", "tick_rate", "screen", "allow"] {
        form.problems(ui, &Place::file(Project::SUFFIX).at(key));
    }
}

fn limits(ui: &mut Ui, form: &Form<'_>, place: &Place, limits: &mut Limits) {
    let (Limits { steps, sends, events, call_depth, flows, objects, value_size, queue }, usual) =
        (limits, Limits::default());
    for (key, value, usual, about) in [
        ("steps", steps, usual.steps, "Loop passes, calls and branches of one event's flow in one tick"),
        ("sends", sends, usual.sends, "Events that one object sends in one tick"),
        ("events", events, usual.events, "Events that wait for delivery, with delayed ones"),
        ("call_depth", call_depth, usual.call_depth, "Function calls inside one another"),
        ("flows", flows, usual.flows, "Flows that are waiting"),
        ("objects", objects, usual.objects, "Objects alive at once"),
        ("value_size", value_size, usual.value_size, "Items in one list or map, or bytes in one text"),
        ("queue", queue, usual.queue, "Events that one busy handler holds back"),
    ] {
        form::row(ui, key, |ui| {
            ui.allocate_ui(egui::vec2(100.0, ui.available_height()), |ui| {
                form::number_or(ui, &format!("Limit of {key}"), value, usual);
            });
            ui.add(egui::Label::new(egui::RichText::new(about).weak()).truncate());
        });
    }
    form.problems(ui, place);
}

fn variants(ui: &mut Ui, form: &mut Form<'_>, place: &Place, variants: &mut Vec<Name>) {
    let (mut raised, mut removed) = (None, None);
    for (index, name) in variants.iter().enumerate() {
        let label = |ui: &mut Ui| {
            ui.add_space(10.0);
            form.name(ui, &place.at(name), |ui| raised = typed::move_up(ui, index));
        };
        if ui.push_id(index, |ui| form::removable(ui, name, label)).inner {
            removed = Some(index);
        }
    }
    if let Some(index) = removed {
        variants.remove(index);
    } else if let Some(index) = raised {
        variants.swap(index - 1, index);
    }
    let added = add_member(ui, place, "variant", |name| variants.iter().any(|variant| variant == name));
    variants.extend(added);
}

fn members(ui: &mut Ui, form: &mut Form<'_>, place: &Place, noun: &str, fields: &mut Fields) {
    typed::fields(ui, form, place, fields);
    if let Some(name) = add_member(ui, place, noun, |name| fields.contains_key(name)) {
        fields.insert(name, wirework_graph::Type::Int);
    }
}

fn add_member(ui: &mut Ui, place: &Place, noun: &str, is_taken: impl Fn(&str) -> bool) -> Option<Name> {
    let label = format!("New {noun} of {}", place.keys.last()?);
    let button = form::add_button(ui, &format!("New {noun}"), &label);
    widgets::ask_name(&button, &label, |name| typed::objection(name, is_taken(name)))
}

fn variables(ui: &mut Ui, form: &mut Form<'_>, place: &Place, noun: &str, variables: &mut Sorted<Name, Variable>) {
    if let Some(name) = add(ui, noun, variables) {
        variables.insert(name, typed::new_variable());
    }
    variables.retain(|name, variable| {
        form::card(ui, name, |ui| {
            let stays = typed::variable(ui, form, &place.at(name), variable, false);
            if !variable.note.is_empty() {
                ui.label(widgets::prose(&variable.note, theme::weak()));
            }
            form.problems(ui, &place.at(name));
            stays
        })
    });
}

fn tables(ui: &mut Ui, form: &mut Form<'_>, place: &Place, project: &project::Project, new: &mut Project) {
    let structs = Vec::from_iter(new.structs.keys().cloned());
    cards(ui, form, place, "table", &mut new.tables, |ui, form, place, Table { row, file }| {
        let name = place.keys.last().cloned().unwrap_or_default();
        if file.is_empty() && !project.documents().project.tables.contains_key(&name) {
            *file = format!("tables/{name}{}", Rows::SUFFIX).into();
            *row = structs.first().cloned().unwrap_or_default();
            if !project.has(file) {
                form.commands.push(Command::Put(file.clone(), Kind::Table.empty()));
            }
        }
        form::row(ui, "Each row is", |ui| form::one_of(ui, &format!("Struct of {name}"), row, || structs.clone()));
        form::row(ui, "File", |ui| {
            let files = || project.documents().tables.keys().chain(project.documents().csv.keys()).cloned().collect();
            let open =
                |ui: &mut Ui| widgets::named(ui.button("Edit rows"), WidgetType::Button, || format!("Edit {name}"));
            let pick = |ui: &mut Ui| form::pick(ui, &format!("File of {name}"), file, false, files);
            match Sides::new().shrink_left().show(ui, pick, open) {
                (Some(picked), _) => *file = picked,
                (_, open) if open.clicked() => form.commands.push(Command::ShowFile(file.clone())),
                _ => {}
            }
        });
    });
}

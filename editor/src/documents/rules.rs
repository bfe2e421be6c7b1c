//! The pages of `project.ron` for input actions, items and stats.

use egui::{RichText, Sides, Ui};
use wirework_graph::{
    Name, Place,
    document::{Document, Item, Project, Stat},
    signature::Domain,
};

use super::settings::{add, cards};
use crate::{
    form::{self, Form},
    widgets,
};

/// The standard actions are listed too, and become the project's own when they are changed.
pub(super) fn actions(ui: &mut Ui, form: &mut Form<'_>, place: &Place, project: &mut Project) {
    let (all, standard) = (project.all_actions(), Project::default().all_actions());
    if let Some(name) = add(ui, "action", &all) {
        project.actions.insert(name, Vec::new());
    }
    for (name, old) in all.iter() {
        let (mut keys, place, is_standard) = (old.clone(), place.at(name), standard.contains_key(name));
        let title =
            |ui: &mut Ui| if is_standard { drop(ui.label(name.as_str())) } else { form.name(ui, &place, |_| ()) };
        let remove = |ui: &mut Ui| match (is_standard, project.actions.contains_key(name)) {
            (true, true) => widgets::icon_button(ui, "⟲", &format!("Give {name} its standard keys")).clicked(),
            (true, false) => {
                ui.label(RichText::new("standard").small().weak());
                false
            }
            (false, _) => widgets::icon_button(ui, "×", &format!("Remove {name}")).clicked(),
        };
        let is_removed = form::card(ui, name, |ui| {
            let (_, is_removed) = Sides::new().shrink_left().show(ui, title, remove);
            form::names(ui, &format!("Add a key to {name}"), &mut keys, || {
                wirework_game::key_names().into_iter().map(Name::from).collect()
            });
            is_removed
        });
        form.problems(ui, &place);
        if is_removed {
            project.actions.remove(name);
        } else if keys != *old {
            project.actions.insert(name.clone(), keys);
        }
    }
}

pub(super) fn item(ui: &mut Ui, form: &mut Form<'_>, place: &Place, item: &mut Item) {
    let Item { name, description, icon, price, stack, hidden, tags, properties } = item;
    let id = place.keys.last().map_or("", Name::as_str);
    let of = |what: &str| format!("{what} of {id}");
    form::row(ui, "Name", |ui| form::text(ui, &of("Name"), name, id));
    form::row(ui, "Description", |ui| form::text(ui, &of("Description"), description, ""));
    ui.columns_const(|[left, middle, right]| {
        form::row(left, "Price", |ui| form::number(ui, &of("Price"), price));
        form::row(middle, "Icon", |ui| form::optional(ui, &of("Icon"), icon, "none"));
        form::row(right, "Stack", |ui| form::optional(ui, &of("Stack"), stack, "no limit"));
    });
    form::row(ui, "Hidden", |ui| form::tick(ui, &format!("Hide {id}"), hidden, "Lists leave it out, as for money"));
    form::row(ui, "Tags", |ui| form::names(ui, &of("New tag"), tags, || form.choices(&Domain::ItemTag)));
    form::amounts(ui, "Properties", &of("New property"), properties, || form.choices(&Domain::ItemProperty));
}

pub(super) fn stats(ui: &mut Ui, form: &mut Form<'_>, place: &Place, project: &mut Project) {
    form::row(ui, "Experience a level", |ui| {
        let mut needed = project.experience.clone().unwrap_or_default();
        form::numbers(ui, "Experience for each level", &mut needed, "10, 20, 30 and so on, to level 99", |_| true);
        if needed != project.experience.clone().unwrap_or_default() {
            project.experience = Some(needed).filter(|needed| !needed.is_empty());
        }
    });
    form.problems(ui, &Place::file(Project::SUFFIX).at("experience"));
    cards(ui, form, place, "stat", &mut project.stats, |ui, form, place, Stat { default, min, max, cap, growth }| {
        let of = |what: &str| format!("{what} of {}", place.keys.last().map_or("", Name::as_str));
        ui.columns_const(|[left, right]| {
            form::row(left, "At level 1", |ui| form::optional(ui, &of("Default"), default, "its cap, or 0"));
            form::row(right, "Each level", |ui| form::number(ui, &of("Growth"), growth));
            form::row(left, "Least", |ui| form::number(ui, &of("Least"), min));
            form::row(right, "Most", |ui| form::optional(ui, &of("Most"), max, "no limit"));
            form::row(left, "Capped by", |ui| form::choice(ui, &of("Cap"), cap, || form.choices(&Domain::Stat)));
        });
    });
}

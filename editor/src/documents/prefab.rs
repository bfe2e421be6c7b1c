//! The form for a prefab.

use egui::{RichText, Sides, Ui, WidgetType};
use wirework_graph::{
    Name, Place,
    document::{Behaviour, Collider, Leaving, Light, Prefab, Sprite, Walker},
    signature::Domain,
};

use crate::{
    action::Action,
    command::Command,
    form::{self, Form},
    project::Project,
    thumbnails::Thumbnails,
    typed, widgets,
};

pub fn prefab(ui: &mut Ui, project: &Project, file: &Name, thumbnails: &mut Thumbnails, form: &mut Form<'_>) {
    let Some(old) = project.documents().prefabs.get(file) else { return };
    let (mut new, place) = (old.clone(), Place::file(file.clone()));
    form::page(ui, file, |ui| {
        let Prefab { tags, sprite, light, collider, walker, stats, items, leaving, behaviours, .. } = &mut new;
        let picture = |ui: &mut Ui| thumbnails.of(ui.ctx(), project, file).map(|picture| picture.show(ui, 64.0));
        Sides::new().shrink_left().show(ui, |ui| ui.heading(crate::paths::stem(file)), picture);
        form.problems(ui, &place);
        self::behaviours(ui, project, form, behaviours);

        widgets::heading(ui, "Object", |_| ());
        let known = || project.documents().prefabs.values().flat_map(|prefab| &prefab.tags).cloned();
        form::row(ui, "Tags", |ui| {
            form::names(ui, "New tag", tags, || Vec::from_iter(std::collections::BTreeSet::from_iter(known())))
        });
        let mut resets = *leaving == Leaving::Reset;
        form::row(ui, "Resets", |ui| {
            form::tick(ui, "Reset on leaving", &mut resets, "when the player leaves its level")
        });
        *leaving = if resets { Leaving::Reset } else { Leaving::Keep };
        form::amounts(ui, "Stats", "Add a stat", stats, || form.choices(&Domain::Stat));
        form::amounts(ui, "Items", "Add an item", items, || form.choices(&Domain::Item));

        let first_image =
            || Sprite { image: form.choices(&Domain::Png).into_iter().next().unwrap_or_default(), ..Sprite::default() };
        part(ui, "Sprite", sprite, first_image, |ui, sprite| self::sprite(ui, form, sprite));
        part(ui, "Collider", collider, || Collider { size: (16.0, 16.0), ..Collider::default() }, self::collider);
        part(ui, "Walker", walker, Walker::default, self::walker);
        part(ui, "Light", light, Light::default, self::light);
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            ui.weak("Animation, particles and collision layers are set in the file's text.");
            if ui.button("Edit as text").clicked() {
                form.commands.push(Command::Act(Action::ToggleText));
            }
        });
    });
    if form::differs(old, &new) {
        form.commands.push(Command::Put(file.clone(), new.into()));
    }
}

fn behaviours(ui: &mut Ui, project: &Project, form: &mut Form<'_>, behaviours: &mut Vec<Behaviour>) {
    let add = |ui: &mut Ui| {
        widgets::picker(&widgets::icon_button(ui, "+", "Add a behaviour"), || form.choices(&Domain::Graph))
    };
    let added = widgets::heading(ui, "Behaviours", add);
    if behaviours.is_empty() {
        ui.weak("It does nothing yet. Add a graph with +.");
    }
    let (mut raised, mut removed) = (None, None);
    for (index, Behaviour { graph, with }) in behaviours.iter_mut().enumerate() {
        let file = form.schema.graphs.get(graph).map(|interface| &interface.file);
        form::card(ui, &index.to_string(), |ui| {
            let title = |ui: &mut Ui| {
                let link = widgets::named(ui.link(RichText::new(graph.as_str()).size(15.0)), WidgetType::Link, || {
                    format!("Open {graph}")
                });
                link.context_menu(|ui| raised = typed::move_up(ui, index));
                if let Some(file) = file.filter(|_| link.clicked()) {
                    form.commands.push(Command::ShowFile(file.clone()));
                }
            };
            if form::removable(ui, graph, title) {
                removed = Some(index);
            }
            let variables = file.and_then(|file| project.documents().graphs.get(file)).map(|graph| &graph.variables);
            let exposed = |name: &Name| variables?.get(name).filter(|variable| variable.exposed);
            for (name, variable) in variables.iter().flat_map(|all| all.iter()).filter(|(_, variable)| variable.exposed)
            {
                let mut value = with.remove(name);
                form::row(ui, name, |ui| {
                    form.value(ui, &format!("{graph}.{name} value"), &variable.ty, &mut value, variable.value.as_ref());
                });
                with.extend(value.map(|value| (name.clone(), value)));
            }
            with.retain(|name, _| {
                exposed(name).is_some()
                    || !form::row(ui, name, |ui| form::removable(ui, name, |ui| drop(ui.weak("not exposed"))))
            });
        });
    }
    if let Some(index) = removed {
        behaviours.remove(index);
    } else if let Some(index) = raised {
        behaviours.swap(index - 1, index);
    }
    behaviours.extend(added.map(|graph| Behaviour { graph, ..Behaviour::default() }));
}

/// Something that a prefab may or may not have.
fn part<T>(
    ui: &mut Ui,
    title: &str,
    part: &mut Option<T>,
    new: impl FnOnce() -> T,
    body: impl FnOnce(&mut Ui, &mut T),
) {
    let (symbol, verb) = if part.is_some() { ("×", "Remove the") } else { ("+", "Add a") };
    let button = |ui: &mut Ui| widgets::icon_button(ui, symbol, &format!("{verb} {}", title.to_lowercase()));
    ui.separator();
    if widgets::heading(ui, title, button).clicked() {
        *part = part.is_none().then(new);
    }
    if let Some(part) = part {
        ui.push_id(title, |ui| body(ui, part));
    }
}

fn sprite(ui: &mut Ui, form: &Form<'_>, Sprite { image, size, frame, offset, layer, shadow, .. }: &mut Sprite) {
    let picked =
        form::row(ui, "Image", |ui| form::pick(ui, "Sprite's image", image, false, || form.choices(&Domain::Png)));
    picked.into_iter().for_each(|picked| *image = picked);
    form::row(ui, "Frame size", |ui| form::pair(ui, "Sprite's size", size, "the whole image"));
    form::row(ui, "First frame", |ui| form::number(ui, "Sprite's frame", frame));
    form::row(ui, "Offset", |ui| point(ui, "Sprite's offset", offset));
    form::row(ui, "Layer", |ui| form::number(ui, "Sprite's layer", layer));
    form::row(ui, "Shadow width", |ui| form::number(ui, "Sprite's shadow", shadow));
}

fn collider(ui: &mut Ui, Collider { size, offset, trigger, .. }: &mut Collider) {
    form::row(ui, "Size", |ui| point(ui, "Collider's size", size));
    form::row(ui, "Offset", |ui| point(ui, "Collider's offset", offset));
    form::row(ui, "Trigger", |ui| {
        form::tick(ui, "Is a trigger", trigger, "It blocks nothing, and reports what enters")
    });
}

fn walker(ui: &mut Ui, Walker { speed, grid, four_way, reach, .. }: &mut Walker) {
    form::row(ui, "Pixels a second", |ui| form::number(ui, "Walker's speed", speed));
    form::row(ui, "Reach in pixels", |ui| form::number(ui, "Walker's reach", reach));
    form::row(ui, "Moves", |ui| {
        ui.checkbox(grid, "from cell to cell");
        ui.checkbox(four_way, "only across or down");
    });
}

fn light(ui: &mut Ui, Light { radius, color, offset, flicker }: &mut Light) {
    form::row(ui, "Radius", |ui| form::number(ui, "Light's radius", radius));
    form::row(ui, "Colour", |ui| {
        // The picker rounds a colour that it only shows.
        let mut picked = *color;
        if ui.color_edit_button_srgba_unmultiplied(&mut picked).changed() {
            *color = picked;
        }
    });
    form::row(ui, "Offset", |ui| point(ui, "Light's offset", offset));
    form::row(ui, "Flicker", |ui| form::number(ui, "Light's flicker", flicker));
}

/// Two numbers that are 0 while their field is empty.
fn point<T: std::str::FromStr + std::fmt::Display + Default + PartialEq>(ui: &mut Ui, label: &str, value: &mut (T, T)) {
    let mut pair = Some(std::mem::take(value)).filter(|value| *value != Default::default());
    form::pair(ui, label, &mut pair, "0, 0");
    *value = pair.unwrap_or_default();
}

//! The form for a prefab.

mod parts;
mod picture;

use egui::{Frame, Panel, RichText, Ui, WidgetType};
use wirework_graph::{
    Name, Place,
    document::{Behaviour, Leaving, Prefab},
    signature::Domain,
};

use crate::{
    command::Command,
    form::{self, Form},
    project::Project,
    thumbnails::Thumbnails,
    typed, widgets,
};

pub fn prefab(ui: &mut Ui, project: &Project, file: &Name, thumbnails: &mut Thumbnails, form: &mut Form<'_>) {
    let Some(old) = project.documents().prefabs.get(file) else { return };
    let (mut new, place) = (old.clone(), Place::file(file.clone()));
    let sheet = old.sprite.as_ref().and_then(|sprite| thumbnails.of(ui.ctx(), project, &sprite.image));
    // The picture stays in sight beside the form, where there is room for that.
    let is_beside = ui.available_width() > 560.0;
    if is_beside {
        let panel = Panel::right(ui.id().with((file, "picture"))).frame(Frame::new().inner_margin(14)).resizable(false);
        let width = (ui.available_width() - 650.0).clamp(210.0, 380.0);
        panel
            .exact_size(width)
            .show(ui, |ui| egui::ScrollArea::vertical().show(ui, |ui| picture::show(ui, sheet, &mut new)));
    }
    form::page(ui, file, |ui| {
        ui.heading(crate::paths::stem(file));
        if !is_beside {
            ui.allocate_ui(egui::vec2(ui.available_width().clamp(0.0, 200.0), 0.0), |ui| {
                picture::show(ui, sheet, &mut new)
            });
        }
        let Prefab { tags, stats, items, leaving, behaviours, .. } = &mut new;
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
        parts::parts(ui, form, &mut new);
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

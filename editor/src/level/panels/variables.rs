//! The exposed variables of the selected placements, and which of them differ from their prefabs'.

use std::collections::BTreeMap;

use egui::{Label, RichText, Sides, Stroke, Ui, WidgetType};
use wirework_graph::{
    Name,
    document::{Input, Placement, Sorted},
    model::{GraphId, Schema},
};

use super::properties::Chosen;
use crate::{
    command::Command,
    form::{self, Form},
    level::figure,
    project::Project,
    theme, widgets,
};

/// An exposed variable: its graph, and its name there.
type Exposed = (GraphId, Name);

/// Gives the change to a prefab, if a value is to become that prefab's own.
pub fn show(ui: &mut Ui, project: &Project, form: &mut Form<'_>, chosen: &mut Chosen) -> Option<Command> {
    let schema = project.schema();
    let mut owners = BTreeMap::<Exposed, Vec<Name>>::new();
    for (id, placement) in chosen.iter() {
        exposed(schema, placement).for_each(|variable| owners.entry(variable).or_default().push(id.clone()));
    }
    let (mut applied, mut last_graph, count) = (None, None, chosen.len());
    for (variable @ (graph, name), ids) in &owners {
        let document = project.documents().graphs.get(&schema.graphs[*graph].file);
        let Some(declared) = document.and_then(|graph| graph.variables.get(name)) else { continue };
        let graph_name = schema.graphs.short_name(*graph);
        if last_graph.replace(graph) != Some(graph) {
            widgets::heading(ui, graph_name, |ui| {
                (ids.len() < count).then(|| ui.weak(format!("{} of {count}", ids.len())))
            });
        }
        let own = |id: &Name| value(schema, &chosen[id].with, variable);
        let usual = |id: &Name| of_prefab(schema, &chosen[id], variable).or(declared.value.as_ref());
        let first = ids.iter().find(|id| own(id).is_some()).unwrap_or(&ids[0]);
        let is_mixed = ids.iter().any(|id| own(id).or(usual(id)) != own(first).or(usual(first)) && id != first);
        let (old, default) = (own(first).cloned(), usual(first).cloned());
        let has_one_default = ids.iter().all(|id| usual(id) == usual(first));
        let (label, mut new) = (format!("{graph_name}.{name}"), old.clone());

        let field = ui.push_id(&label, |ui| {
            let title = |ui: &mut Ui| {
                let text =
                    RichText::new(name.as_str()).color(if old.is_some() { theme::selected() } else { theme::weak() });
                let title = ui.add(Label::new(text).truncate());
                (!declared.note.is_empty()).then(|| title.on_hover_text(&declared.note));
                is_mixed
                    .then(|| widgets::named(ui.small("they differ"), WidgetType::Label, || format!("{label} differs")));
            };
            let buttons = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let mut button = |symbol, label: String| widgets::icon_button(ui, symbol, &label).clicked();
                let reverts = old.is_some() && button("⟲", format!("Revert {name} to the prefab's"));
                (reverts, old.is_some() && count == 1 && button("⏶", format!("Make this {name} the prefab's")))
            };
            ui.spacing_mut().item_spacing.y = 1.0;
            let ((), asked) = Sides::new().shrink_left().show(ui, title, buttons);
            ui.horizontal(|ui| form.field(ui, &format!("{label} value"), &declared.ty, &mut new, default.as_ref()));
            asked
        });
        if old.is_some() {
            let rect = field.response.rect;
            ui.painter().vline(rect.left() - 2.0, rect.y_range(), Stroke::new(2.0, theme::selected()));
        }
        let (reverts, applies) = field.inner;
        if applies {
            applied = apply(project, &chosen[first], variable, old.clone());
        }
        if reverts || applies || form::differs(&old, &new) {
            // What is the first one's default is not everyone's.
            let new = new.or(default.filter(|_| !has_one_default)).filter(|_| !reverts && !applies);
            for (_, placement) in chosen.iter_mut().filter(|(id, _)| ids.binary_search(id).is_ok()) {
                let all = Vec::from_iter(exposed(schema, placement));
                set(schema, &mut placement.with, &all, variable, new.clone());
            }
        }
    }
    if let Some(placement) = chosen.values_mut().next().filter(|_| count == 1) {
        strays(ui, schema, placement);
    }
    applied
}

/// Values for variables that the prefab does not expose, which stay until they are removed.
fn strays(ui: &mut Ui, schema: &Schema, placement: &mut Placement) {
    let all = Vec::from_iter(exposed(schema, placement));
    placement.with.retain(|key, _| {
        all.iter().any(|variable| means(schema, key, variable))
            || !form::row(ui, key, |ui| form::removable(ui, key, |ui| _ = ui.weak("not exposed")))
    });
}

fn exposed<'a>(schema: &'a Schema, placement: &Placement) -> impl Iterator<Item = Exposed> + use<'a> {
    let prefab = placement.prefab.as_ref().and_then(|name| schema.prefabs.get(name));
    prefab.into_iter().flat_map(|prefab| &prefab.behaviours).flat_map(|behaviour| {
        let variables = schema.graphs[behaviour.graph].variables.iter();
        variables.filter(|(.., variable)| variable.exposed).map(|(_, name, _)| (behaviour.graph, name.clone()))
    })
}

/// Whether a key of a `with` sets a variable. One with no graph sets each variable of its name.
fn means(schema: &Schema, key: &str, (graph, name): &Exposed) -> bool {
    schema
        .variable(Some(*graph), key)
        .is_some_and(|(of, index)| of == *graph && schema.graphs[of].variables.name(index) == name)
}

/// Of several keys that set a variable, the last wins.
fn value<'a>(schema: &Schema, with: &'a Sorted<Name, Input>, variable: &Exposed) -> Option<&'a Input> {
    with.iter().rev().find(|(key, _)| means(schema, key, variable)).map(|(_, value)| value)
}

fn of_prefab<'a>(schema: &'a Schema, placement: &Placement, variable: &Exposed) -> Option<&'a Input> {
    let behaviours = &schema.prefabs.get(placement.prefab.as_ref()?)?.document.behaviours;
    let behaviour = behaviours.iter().find(|behaviour| schema.graphs.find(&behaviour.graph) == Some(variable.0))?;
    value(schema, &behaviour.with, variable)
}

/// Sets one of `all`, and leaves the others as they are even if they share its name.
fn set(schema: &Schema, with: &mut Sorted<Name, Input>, all: &[Exposed], variable: &Exposed, new: Option<Input>) {
    let namesakes = Vec::from_iter(all.iter().filter(|other| other.1 == variable.1));
    let values = Vec::from_iter(
        namesakes.iter().map(|own| if *own == variable { new.clone() } else { value(schema, with, own).cloned() }),
    );
    let written = with.keys().rev().find(|key| means(schema, key, variable)).cloned();
    with.retain(|key, _| !namesakes.iter().any(|own| means(schema, key, own)));
    for ((graph, name), value) in namesakes.iter().zip(values) {
        let key = match namesakes.len() {
            1 => written.clone().unwrap_or(name.clone()),
            _ => format!("{}.{name}", schema.graphs.short_name(*graph)).into(),
        };
        with.extend(value.map(|value| (key, value)));
    }
}

fn apply(project: &Project, placement: &Placement, variable: &Exposed, new: Option<Input>) -> Option<Command> {
    let (schema, file) = (project.schema(), figure::prefab_file(project, placement.prefab.as_ref()?)?);
    let mut prefab = project.documents().prefabs.get(&file)?.clone();
    let behaviour =
        prefab.behaviours.iter_mut().find(|behaviour| schema.graphs.find(&behaviour.graph) == Some(variable.0))?;
    set(schema, &mut behaviour.with, std::slice::from_ref(variable), variable, new);
    Some(Command::Put(file, prefab.into()))
}

//! The fields of the selected placements, and of a link.

use std::collections::BTreeSet;

use egui::{Button, Label, Sides, Ui, WidgetType};
use wirework_graph::{
    Name, Place,
    document::{Facing, Level, Placement, Shape, Sorted},
    signature::Domain,
};

use super::{remark, variables};
use crate::{
    command::{Command, Commands},
    form::{self, Form},
    level::{Action, LevelView, Link, Stage, figure},
    theme,
    thumbnails::Thumbnails,
    widgets,
};

/// Placements by their ids. A field shows the first one's value, and changes all.
pub type Chosen = Sorted<Name, Placement>;

impl LevelView {
    pub(super) fn properties(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, thumbnails: &mut Thumbnails) {
        let (project, level) = (stage.project, self.draft.as_ref().unwrap_or(stage.level));
        let of = |is_tiled: bool| {
            let placed = level
                .placed()
                .filter(|placed| self.selection.contains(placed.id) && placed.source.is_some() == is_tiled);
            Chosen::from_iter(placed.map(|placed| (placed.id.clone(), placed.placement.clone())))
        };
        let (own, tiled) = (of(false), of(true));
        let old = if own.is_empty() { &tiled } else { &own };
        let (mut chosen, mut roles) = (old.clone(), [level.entry.clone(), level.camera.clone()]);
        let only = self.only().map(|index| self.figures[index].clone());
        let place = only.as_ref().map(|figure| Place::file(stage.file.clone()).at("objects").at(&figure.name));
        let is_own = |problem: &&wirework_graph::Diagnostic| {
            place
                .as_ref()
                .is_some_and(|place| problem.place.file == place.file && problem.place.keys.starts_with(&place.keys))
        };
        let (problems, mut commands) =
            (Vec::from_iter(project.problems().filter(is_own).cloned()), Commands::default());
        let form = &mut Form { schema: project.schema(), problems: &problems, commands: &mut commands };

        let prefab = shared(&chosen, |placement| &placement.prefab).flatten();
        let file = prefab.and_then(|name| figure::prefab_file(project, &name));
        let title = |ui: &mut Ui| match &place {
            Some(place) => {
                ui.style_mut().override_text_style = Some(egui::TextStyle::Heading);
                form.name(ui, place, |_| ());
            }
            None => _ = ui.heading(widgets::count(own.len() + tiled.len(), "object")),
        };
        let picture =
            |ui: &mut Ui| thumbnails.of(ui.ctx(), project, file.as_ref()?).map(|picture| picture.show(ui, 28.0));
        Sides::new().height(28.0).shrink_left().show(ui, title, picture);
        place.iter().for_each(|place| form.problems(ui, place));
        if let Some(flaw) = only.as_ref().and_then(|figure| figure.flaw.as_ref()).filter(|_| problems.is_empty()) {
            ui.label(widgets::prose(flaw, theme::error()));
        }
        if !tiled.is_empty() {
            remark(ui, "Objects of the Tiled map are changed in Tiled. They can be linked here.");
        }

        let mut applied = None;
        ui.push_id(chosen.keys().next().cloned(), |ui| {
            ui.add_enabled_ui(!own.is_empty(), |ui| {
                fields(ui, form, &mut chosen, self.cell_size());
                applied = variables::show(ui, project, form, &mut chosen);
            });
        });
        if let Some(figure) = &only {
            widgets::heading(ui, "In this level", |_| ());
            for (role, words) in roles.iter_mut().zip(["The player starts here", "The camera follows it"]) {
                let mut has_it = role.as_ref().is_some_and(|id| *id == figure.name || *id == figure.id);
                if ui.checkbox(&mut has_it, words).changed() {
                    *role = has_it.then(|| if figure.is_tiled { figure.id.clone() } else { figure.name.clone() });
                }
            }
            if roles[0].as_ref() == Some(&figure.name) && project.schema().player.is_none() {
                remark(ui, "Nobody starts here until the project's settings name a player.");
            }
            self.links_of(ui, &figure.id);
        }
        if let Some(file) = file {
            ui.add_space(4.0);
            if ui.button("Edit the prefab").clicked() {
                commands.push(Command::ShowFile(file));
            }
        }

        let has_other_roles = roles != [stage.level.entry.clone(), stage.level.camera.clone()];
        if has_other_roles || form::differs(old, &chosen) {
            stage.change(|Level { objects, entry, camera, .. }| {
                objects.extend(chosen.0.into_iter().filter(|(id, _)| own.contains_key(id)));
                [*entry, *camera] = roles;
            });
        }
        stage.commands.0.extend(applied.into_iter().chain(commands.0));
    }

    pub(super) fn link(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, link: &Link) {
        ui.heading("Link");
        for ((title, port), end) in [("When", &link.output), ("Then", &link.input)].into_iter().zip(link.ends) {
            let name = self.figures.get(end).map_or("", |figure| &figure.name);
            form::row(ui, title, |ui| {
                ui.add(Label::new(widgets::prose(&format!("{name} `{port}`"), theme::text())).truncate())
            });
        }
        let how = if link.wire.is_some() { "It is a wire" } else { "It goes through other nodes" };
        remark(ui, &format!("{how} in {}.", link.graph));
        ui.horizontal_wrapped(|ui| {
            if ui.button("Show its wire").clicked() {
                stage.commands.push(Command::Reveal(link.place()));
            }
            if ui.add_enabled(link.wire.is_some(), Button::new("Remove the link")).clicked() {
                self.perform(&ui.ctx().clone(), stage, Action::Delete);
            }
        });
    }

    fn links_of(&mut self, ui: &mut Ui, id: &Name) {
        let Some(index) = self.index_of(id) else { return };
        let own = Vec::from_iter(self.links.iter().filter(|link| link.ends.contains(&index)).cloned());
        if !own.is_empty() {
            widgets::heading(ui, "Links", |_| ());
        }
        for link in own {
            let end =
                |end: usize, port: &Name| match self.figures.get(link.ends[end]).filter(|_| link.ends[end] != index) {
                    Some(other) => format!("{}.{port}", other.name),
                    None => port.to_string(),
                };
            let text = format!("{} ⏵ {}", end(0, &link.output), end(1, &link.input));
            if ui.add(Button::new(text).frame_when_inactive(false).truncate()).clicked() {
                self.select([]);
                self.chosen_link = Some(link);
            }
        }
    }
}

/// What they all have, unless they differ.
fn shared<T: Clone + PartialEq>(chosen: &Chosen, of: impl Fn(&Placement) -> &T) -> Option<T> {
    let first = of(chosen.values().next()?);
    chosen.values().skip(1).all(|other| of(other) == first).then(|| first.clone())
}

fn fields(ui: &mut Ui, form: &Form<'_>, chosen: &mut Chosen, cell: egui::Vec2) {
    const MIXED: &str = "(they differ)";
    const NONE: &str = "(none)";
    let prefab = shared(chosen, |placement| &placement.prefab);
    let shown = prefab.as_ref().map_or(MIXED, |prefab| prefab.as_deref().unwrap_or(NONE));
    let choices = || [NONE.into()].into_iter().chain(form.choices(&Domain::Prefab)).collect();
    if let Some(picked) =
        form::row(ui, "Prefab", |ui| form::pick(ui, "Object's prefab", shown, shown.starts_with('('), choices))
    {
        chosen.values_mut().for_each(|placement| placement.prefab = Some(picked.clone()).filter(|name| *name != *NONE));
    }
    let is_one = chosen.len() == 1;
    if let Some(placement) = chosen.values_mut().next().filter(|_| is_one) {
        let mut at = Some(placement.at);
        form::row(ui, "Feet at", |ui| form::pair(ui, "Object's position", &mut at, "0, 0"));
        placement.at = at.unwrap_or_default();
        shape(ui, &mut placement.shape, (cell.x.into(), cell.y.into()));
    }
    let facing = shared(chosen, |placement| &placement.facing).flatten();
    form::row(ui, "Facing", |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (way, symbol) in [(Facing::Left, "⏴"), (Facing::Up, "⏶"), (Facing::Down, "⏷"), (Facing::Right, "⏵")]
        {
            let button = ui.add(Button::selectable(facing == Some(way), symbol));
            if widgets::named(button, WidgetType::Button, || format!("Face {way:?}")).clicked() {
                // A second click takes it back, so that what arrives here keeps its own.
                chosen.values_mut().for_each(|placement| placement.facing = Some(way).filter(|_| facing != Some(way)));
            }
        }
    });

    let has = |tag: &&Name| chosen.values().all(|placement| placement.tags.contains(tag));
    let before = Vec::from_iter(chosen.values().take(1).flat_map(|first| &first.tags).filter(has).cloned());
    let known = || {
        Vec::from_iter(BTreeSet::from_iter(form.schema.placements.values().flat_map(|placed| &placed.tags).cloned()))
    };
    let mut tags = before.clone();
    form::row(ui, "Tags", |ui| form::names(ui, "New tag", &mut tags, known));
    for placement in chosen.values_mut().filter(|_| tags != before) {
        placement.tags.retain(|tag| tags.contains(tag) || !before.contains(tag));
        placement.tags.extend(Vec::from_iter(tags.iter().filter(|tag| !placement.tags.contains(tag)).cloned()));
    }

    let present = shared(chosen, |placement| &placement.present);
    let (hint, text) = (if present.is_some() { "always" } else { MIXED }, present.flatten().unwrap_or_default());
    let condition = |typed: &str| Some(Some(typed.to_owned()).filter(|typed| !typed.trim().is_empty()));
    if let Some(typed) = form::row(ui, "Present if", |ui| form::typed(ui, "Object's condition", text, hint, condition))
    {
        chosen.values_mut().for_each(|placement| placement.present.clone_from(&typed));
    }
}

fn shape(ui: &mut Ui, shape: &mut Option<Shape>, cell: (f64, f64)) {
    let points = match &*shape {
        Some(Shape::Path(points) | Shape::Loop(points)) => points.clone(),
        _ => vec![(0.0, 0.0), (3.0 * cell.0, 0.0)],
    };
    let kinds = [
        ("none", None),
        ("region", Some(Shape::Region(2.0 * cell.0, 2.0 * cell.1))),
        ("path", Some(Shape::Path(points.clone()))),
        ("loop", Some(Shape::Loop(points))),
    ];
    let kind = |shape: &Option<Shape>| shape.as_ref().map(std::mem::discriminant);
    let shown = kinds.iter().find(|(_, own)| kind(own) == kind(shape)).map_or("", |(name, _)| name);
    let names = || kinds.iter().map(|(name, _)| Name::from(*name)).collect();
    let picked = form::row(ui, "Shape", |ui| form::pick(ui, "Object's shape", shown, shape.is_none(), names));
    if let Some((_, new)) = kinds.iter().find(|(name, _)| picked.as_deref() == Some(name) && *name != shown) {
        shape.clone_from(new);
    }
    match shape {
        Some(Shape::Region(width, height)) => {
            let mut size = Some((*width, *height));
            form::row(ui, "Size", |ui| form::pair(ui, "Region's size", &mut size, ""));
            (*width, *height) = size.unwrap_or(cell);
        }
        Some(_) => remark(ui, "Drag a hollow dot to add a point, and double-click a point to remove it."),
        None => {}
    }
}

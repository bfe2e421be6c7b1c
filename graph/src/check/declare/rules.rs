//! Checks the project's items and stats, and those that prefabs start with.

use super::valid_name;
use crate::{
    Code, Name, Place,
    check::{Documents, Found, Report, ensure, problem, unknown},
    document::{Document, LEVEL, Prefab, Project, Stat, XP},
};

pub(super) fn check(documents: &Documents, report: &mut Report) {
    let (project, file) = (&documents.project, Place::file(Project::SUFFIX));
    for (name, item) in project.items.iter() {
        let place = file.at("items").at(name);
        report.ok(valid_name(name), || place.clone());
        report.ok(ensure(item.stack != Some(0), "a stack holds at least 1"), || place.at("stack"));
    }
    for (name, declared) in project.stats.iter() {
        stat(project, name, declared, &file.at("stats").at(name), report);
    }
    for (index, needed) in project.experience.iter().flatten().enumerate() {
        let found = ensure(*needed > 0, "a level takes at least 1 experience");
        report.ok(found, || file.at("experience").at(index));
    }
    for (file, document) in &documents.prefabs {
        prefab(project, document, &Place::file(file.clone()), report);
    }
}

fn stat(project: &Project, name: &Name, stat: &Stat, place: &Place, report: &mut Report) {
    report.ok(valid_name(name), || place.clone());
    if [LEVEL, XP].contains(&name.as_str()) {
        let error = problem(Code::BadName, format!("every project has the stat `{name}` already"));
        report.add(place.clone(), error.with_help("`experience` says what each level takes"));
    }
    report.ok(ensure(stat.growth.is_finite(), "this must be a finite number"), || place.at("growth"));
    let is_ordered = stat.max.is_none_or(|max| stat.min <= max);
    report.ok(ensure(is_ordered, format_args!("`max` is below `min`, which is {}", stat.min)), || place.at("max"));
    if let Some(default) = stat.default.filter(|_| is_ordered) {
        report.ok(within(name, stat, default), || place.at("default"));
    }
    let Some(cap) = &stat.cap else { return };
    let found = match project.stats.get(cap) {
        None => Err(unknown("stat", cap, project.stats.keys().map(Name::as_str))),
        Some(other) => ensure(other.cap.is_none(), format_args!("`{cap}` has a cap, so it cannot be one")),
    };
    report.ok(found, || place.at("cap"));
    let found = ensure(stat.growth == 0.0, format_args!("`{name}` grows as `{cap}` does, so give that the `growth`"));
    report.ok(found, || place.at("growth"));
}

fn prefab(project: &Project, prefab: &Prefab, file: &Place, report: &mut Report) {
    for (name, value) in prefab.stats.iter() {
        let stat = project.stat(name).ok_or_else(|| unknown("stat", name, project.stat_names()));
        report.ok(stat.and_then(|stat| within(name, &stat, *value)), || file.at("stats").at(name));
    }
    for (name, count) in prefab.items.iter() {
        let found = match project.items.get(name) {
            None => Err(unknown("item", name, project.items.keys().map(Name::as_str))),
            Some(_) if *count < 0 => Err(problem(Code::BadValue, "a count cannot be below 0")),
            Some(item) => ensure(*count <= item.most(), format_args!("a stack of `{name}` holds {}", item.most())),
        };
        report.ok(found, || file.at("items").at(name));
    }
}

fn within(name: &str, stat: &Stat, value: i64) -> Found<()> {
    ensure(value >= stat.min, format_args!("`{name}` is at least {}", stat.min))?;
    stat.max.map_or(Ok(()), |max| ensure(value <= max, format_args!("`{name}` is at most {max}")))
}

//! Declares prefabs, levels and their placements.

use std::sync::Arc;

use super::{Documents, Found, Report, declare::name_of, literal, problem, unknown};
use crate::{
    Code, Name, Place,
    document::{self, Document, Input},
    model::{Attached, Expr, GraphId, Level, LevelId, Placement, PlacementId, Prefab, Schema},
};

pub(super) fn name_placements(schema: &mut Schema, documents: &Documents) {
    for (file, document) in &documents.levels {
        let name = name_of::<document::Level>(file);
        let first = schema.placements.len();
        let placements = first..first + document.objects.len();
        let level =
            schema.levels.add(name.clone(), Level { map: document.map.clone(), placements, ..Level::default() });
        for (id, placed) in document.objects.iter() {
            let (at, tags) = (placed.at, placed.tags.clone());
            let placement =
                Placement { level, id: id.clone(), prefab: None, at, present: None, tags, behaviours: Vec::new() };
            // A slash is refused later; until then it must not make two placements one.
            schema.placements.add(format!("{name}/{}", id.replace('/', "\0")).into(), placement);
        }
    }
}

pub(super) fn declare(schema: &mut Schema, documents: &Documents, report: &mut Report) {
    for (file, document) in &documents.prefabs {
        let prefab = prefab(schema, document, &Place::file(file.clone()), report);
        schema.prefabs.add(name_of::<document::Prefab>(file), prefab);
    }
    for (index, (file, document)) in documents.levels.iter().enumerate() {
        level(schema, LevelId::new(index), document, &Place::file(file.clone()), report);
    }
    let (project, file) = (&documents.project, Place::file(document::Project::SUFFIX));
    schema.start = project.start.as_ref().and_then(|name| {
        report.ok(schema.levels.find(name).ok_or_else(|| unknown("level", name, schema.levels.names())), || {
            file.at("start")
        })
    });
    for (index, name) in project.graphs.iter().enumerate() {
        let place = || file.at("graphs").at(index);
        match report.ok(graph(schema, name), place) {
            Some(graph) if schema.game_graphs.contains(&graph) => report.add(place(), listed_twice(name)),
            graph => schema.game_graphs.extend(graph),
        }
    }
}

fn listed_twice(name: &str) -> crate::Diagnostic {
    problem(Code::BadName, format!("the graph `{name}` is listed twice"))
}

fn graph(schema: &Schema, name: &str) -> Found<GraphId> {
    schema.graphs.find(name).ok_or_else(|| unknown("graph", name, schema.graphs.names()))
}

fn finite(numbers: &[(f64, f64)]) -> Found<()> {
    let fine = numbers.iter().all(|(x, y)| x.is_finite() && y.is_finite());
    if fine { Ok(()) } else { Err(problem(Code::BadValue, "these must be finite numbers")) }
}

fn prefab(schema: &Schema, document: &document::Prefab, file: &Place, report: &mut Report) -> Prefab {
    let mut behaviours = Vec::<Attached>::new();
    for (index, behaviour) in document.behaviours.iter().enumerate() {
        let place = file.at("behaviours").at(index);
        let Some(graph) = report.ok(graph(schema, &behaviour.graph), || place.at("graph")) else { continue };
        if behaviours.iter().any(|other| other.graph == graph) {
            report.add(place.at("graph"), listed_twice(&behaviour.graph));
            continue;
        }
        let mut attached = [Attached { graph, variables: Vec::new() }];
        for (name, value) in behaviour.with.iter() {
            report.ok(set_exposed(schema, &mut attached, name, value), || place.at("with").at(name));
        }
        behaviours.extend(attached);
    }
    if let Some(collider) = &document.collider {
        let (width, height) = collider.size;
        let positive = (width > 0.0 && height > 0.0).then_some(());
        let sized = positive.ok_or_else(|| problem(Code::BadValue, "a collider's width and height must be above 0"));
        report.ok(finite(&[collider.size, collider.offset]).and(sized), || file.at("collider"));
    }
    Prefab { document: document.clone(), behaviours }
}

fn level(schema: &mut Schema, id: LevelId, document: &document::Level, file: &Place, report: &mut Report) {
    let placements = schema.levels[id].placements.clone().map(PlacementId::new);
    schema.levels[id].graph =
        document.graph.as_ref().and_then(|name| report.ok(graph(schema, name), || file.at("graph")));
    schema.levels[id].camera = document.camera.as_ref().and_then(|name| {
        let found = placements.clone().find(|placement| schema.placements[*placement].id == *name);
        let known = document.objects.keys().map(Name::as_str);
        report.ok(found.ok_or_else(|| unknown("placed object", name, known)), || file.at("camera"))
    });
    for (placement, (name, placed)) in placements.zip(document.objects.iter()) {
        let place = file.at("objects").at(name);
        if name.is_empty() || name.contains('/') {
            report.add(place.clone(), problem(Code::BadName, "a placement's id cannot be empty or have a slash"));
        }
        report.ok(finite(&[placed.at]), || place.at("at"));
        let found = schema
            .prefabs
            .find(&placed.prefab)
            .ok_or_else(|| unknown("prefab", &placed.prefab, schema.prefabs.names()));
        let Some(prefab) = report.ok(found, || place.at("prefab")) else { continue };
        let mut behaviours = schema.prefabs[prefab].behaviours.clone();
        for (name, value) in placed.with.iter() {
            report.ok(set_exposed(schema, &mut behaviours, name, value), || place.at("with").at(name));
        }
        let placement = &mut schema.placements[placement];
        placement.tags.extend(schema.prefabs[prefab].document.tags.iter().cloned());
        (placement.prefab, placement.behaviours) = (Some(prefab), behaviours);
    }
}

fn set_exposed(schema: &Schema, behaviours: &mut [Attached], name: &str, value: &Input) -> Found<()> {
    let mut found = false;
    for behaviour in behaviours.iter_mut() {
        let variables = &schema.graphs[behaviour.graph].variables;
        let Some((_, variable)) = schema.variable(Some(behaviour.graph), name).filter(|(of, _)| *of == behaviour.graph)
        else {
            continue;
        };
        if variables[variable].exposed {
            let value: Arc<Expr> = literal(schema, value, variables[variable].ty())?;
            behaviour.variables.push((variable, value));
            found = true;
        }
    }
    let variables = || behaviours.iter().flat_map(|behaviour| schema.graphs[behaviour.graph].variables.names());
    if found {
        Ok(())
    } else if variables().any(|variable| name.rsplit('.').next() == Some(variable)) {
        Err(problem(Code::UnknownName, format!("the variable `{name}` is not exposed"))
            .with_help("give it `exposed: true` in its graph"))
    } else {
        Err(unknown("exposed variable", name, variables()))
    }
}

//! Declares prefabs, levels and their placements.

mod bodies;
mod imported;

use std::sync::Arc;

pub(crate) use self::imported::fit as fit_imported;
use super::{Documents, Found, Report, declare::name_of, literal, not_exposed, problem, unknown};
use crate::{
    Code, Name, Place,
    document::{self, Document, Input, Placed},
    model::{Attached, Expr, GraphId, Level, LevelId, Placement, PlacementId, Prefab, PrefabId, Schema},
};

pub(super) fn name_placements(schema: &mut Schema, documents: &Documents) {
    for (file, document) in &documents.levels {
        let (name, first) = (name_of::<document::Level>(file), schema.placements.len());
        let level = schema.levels.add(name.clone(), Level::default());
        let usable = imported::usable_names(document);
        for placed in document.placed() {
            let document::Placement { at, facing, shape, tags, .. } = placed.placement.clone();
            let alias = placed.source.map(|(_, object)| &object.name).filter(|name| usable.contains(name));
            let (id, behaviours) = (alias.unwrap_or(placed.id).clone(), Vec::new());
            let placement = Placement { level, id, prefab: None, at, facing, shape, present: None, tags, behaviours };
            // A slash is refused later; until then it must not make two placements one.
            let id = schema.placements.add(format!("{name}/{}", placed.id.replace('/', "\0")).into(), placement);
            schema.levels[level].named.extend(alias.map(|alias| (alias.clone(), id)));
        }
        schema.levels[level].placements = first..schema.placements.len();
    }
}

pub(super) fn declare(schema: &mut Schema, documents: &Documents, report: &mut Report) {
    bodies::name_layers(schema, documents, report);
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
    schema.player = project.player.as_ref().and_then(|name| report.ok(find_prefab(schema, name), || file.at("player")));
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

fn find_prefab(schema: &Schema, name: &str) -> Found<PrefabId> {
    schema.prefabs.find(name).ok_or_else(|| unknown("prefab", name, schema.prefabs.names()))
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
            report.ok(set_exposed(schema, &mut attached, name, value, false), || place.at("with").at(name));
        }
        behaviours.extend(attached);
    }
    bodies::check(schema, document, file, report);
    Prefab { document: document.clone(), behaviours }
}

fn level(schema: &mut Schema, id: LevelId, document: &document::Level, file: &Place, report: &mut Report) {
    let placements = schema.levels[id].placements.clone().map(PlacementId::new);
    schema.levels[id].graph =
        document.graph.as_ref().and_then(|name| report.ok(graph(schema, name), || file.at("graph")));
    let mut placement = |key: &str, name: &Option<Name>| {
        let name = name.as_ref()?;
        let found = schema.placed_in(id, name);
        // It may well be in the map, whose own fault is reported.
        if found.is_none() && !document.lacks_its_map() {
            let known = placements.clone().map(|placement| schema.placements[placement].id.as_str());
            report.add(file.at(key), unknown("placed object", name, known));
        }
        found
    };
    let (entry, camera) = (placement("entry", &document.entry), placement("camera", &document.camera));
    (schema.levels[id].entry, schema.levels[id].camera) = (entry, camera);
    if document.map.is_some() && document.tiles.is_some() {
        report.add(file.at("tiles"), problem(Code::BadValue, "a level has either a `map` or `tiles`, and not both"));
    }
    for object in document.imported.iter().flatten().filter(|object| document.objects.contains_key(&object.id)) {
        let message = format!("an object of the level's map has the id {} too", object.id);
        report.add(file.at("objects").at(&object.id), problem(Code::BadName, message));
    }
    for (id, placed) in placements.zip(document.placed()) {
        place(schema, id, placed, file, report);
    }
}

fn place(schema: &mut Schema, id: PlacementId, placed: Placed<'_>, file: &Place, report: &mut Report) {
    let mut check = |keys: &[&str], found: Found<()>| report.0.extend(found.err().map(|e| placed.blame(file, keys, e)));
    let document = placed.placement;
    if placed.id.is_empty() || placed.id.contains('/') {
        check(&[], Err(problem(Code::BadName, "a placement's id cannot be empty or have a slash")));
    }
    for flaw in placed.source.iter().flat_map(|(_, object)| &object.flaws) {
        check(&[], Err(problem(Code::BadValue, flaw)));
    }
    check(&["at"], bodies::finite(&[document.at]));
    check(&["shape"], document.shape.as_ref().map_or(Ok(()), bodies::shape));
    let prefab = match document.prefab.as_ref().map(|name| find_prefab(schema, name)) {
        Some(Ok(prefab)) => prefab,
        Some(Err(missing)) => return check(&["prefab"], Err(missing)),
        None if document.with.is_empty() => return,
        None => return check(&["with"], Err(problem(Code::BadValue, "without a prefab it has no variables to set"))),
    };
    let mut behaviours = schema.prefabs[prefab].behaviours.clone();
    // The prefab reports a graph that is missing, and any other variable may well be in that.
    let lacks_graph =
        schema.prefabs[prefab].document.behaviours.iter().any(|it| schema.graphs.find(&it.graph).is_none());
    for (name, value) in document.with.iter() {
        if lacks_graph && behaviours.iter().all(|behaviour| own_variable(schema, behaviour.graph, name).is_none()) {
            continue;
        }
        check(&["with", name], set_exposed(schema, &mut behaviours, name, value, placed.source.is_some()));
    }
    let placement = &mut schema.placements[id];
    placement.tags.extend(schema.prefabs[prefab].document.tags.iter().cloned());
    (placement.prefab, placement.behaviours) = (Some(prefab), behaviours);
}

/// The variable of a graph that `variable` or `graph.variable` names.
fn own_variable(schema: &Schema, graph: GraphId, name: &str) -> Option<usize> {
    schema.variable(Some(graph), name).filter(|(of, _)| *of == graph).map(|(_, variable)| variable)
}

fn set_exposed(schema: &Schema, behaviours: &mut [Attached], name: &str, value: &Input, is_tiled: bool) -> Found<()> {
    let mut found = false;
    for behaviour in behaviours.iter_mut() {
        let variables = &schema.graphs[behaviour.graph].variables;
        let Some(variable) = own_variable(schema, behaviour.graph, name) else { continue };
        if variables[variable].exposed {
            let want = variables[variable].ty();
            let fitted = is_tiled.then(|| imported::fit(schema, value, want));
            let value: Arc<Expr> = literal(schema, fitted.as_ref().unwrap_or(value), want)?;
            behaviour.variables.push((variable, value));
            found = true;
        }
    }
    let variables = || behaviours.iter().flat_map(|behaviour| schema.graphs[behaviour.graph].variables.names());
    if found {
        Ok(())
    } else if variables().any(|variable| name.rsplit('.').next() == Some(variable)) {
        Err(not_exposed(name))
    } else {
        Err(unknown("exposed variable", name, variables()))
    }
}

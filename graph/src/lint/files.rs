//! Texts that name an image or a sound which the project lacks.
//!
//! One that is written at a pin which takes a file is the checker's error. These are on their way to such a pin.

use super::Project;
use crate::{
    Code, Diagnostic, Name, Place,
    document::{self, Document, Input, Sorted, Variable, is_sound},
    model::{Constant, Expr, ExprKind},
};

pub(super) fn check(project: &Project<'_>, found: &mut Vec<Diagnostic>) {
    let (documents, settings) = (project.sources.documents, Place::file(document::Project::SUFFIX));
    let mut report = |text: &str, blame: &dyn Fn(Diagnostic) -> Diagnostic| {
        let is_path = (is_sound(text) || crate::paths::ends_in(text, ".png")) && !text.contains([' ', '{']);
        // A graph may put a folder before it.
        if is_path && documents.file_named(text).is_none() && !documents.files.iter().any(|file| file.ends_with(text)) {
            let warning = Diagnostic::new(Code::MissingAsset, Place::default(), format!("there is no file `{text}`"));
            found.push(blame(warning.suggesting(text, documents.files.iter().map(Name::as_str))));
        }
    };
    let mut at =
        |text: &str, place: &dyn Fn() -> Place| report(text, &|warning| Diagnostic { place: place(), ..warning });

    let mut variables = |section: Place, variables: &Sorted<Name, Variable>| {
        for (name, value) in variables.iter().filter_map(|(name, variable)| Some((name, variable.value.as_ref()?))) {
            written(value, &mut |text| at(text, &|| section.at(name).at("value")));
        }
    };
    variables(settings.at("globals"), &documents.project.globals);
    variables(settings.at("constants"), &documents.project.constants);
    for (file, graph) in &documents.graphs {
        variables(Place::file(file.clone()).at("variables"), &graph.variables);
    }
    for (name, table) in documents.project.tables.iter() {
        let rows = project.schema.constants.get(&format!("table.{name}"));
        rows.into_iter().for_each(|rows| whole(&rows.value, &mut |text| at(text, &|| Place::file(table.file.clone()))));
    }
    for (graph, body) in project.bodies() {
        // A literal does not know its node.
        for node in body.nodes.iter().filter(|node| !project.type_of(node).starts_with("debug.")) {
            node.exprs().for_each(|expr| whole(expr, &mut |text| at(text, &|| project.place(graph, node))));
        }
    }
    for (file, prefab) in &documents.prefabs {
        for (index, behaviour) in prefab.behaviours.iter().enumerate() {
            for (name, value) in behaviour.with.iter() {
                let place = || Place::file(file.clone()).at("behaviours").at(index).at("with").at(name);
                written(value, &mut |text| at(text, &place));
            }
        }
    }
    for (file, level) in &documents.levels {
        for placed in level.placed() {
            for (name, value) in placed.placement.with.iter() {
                let blame = |warning| placed.blame(&Place::file(file.clone()), &["with", name], warning);
                written(value, &mut |text| report(text, &blame));
            }
        }
    }
}

/// Visits the texts of a literal.
fn written(value: &Input, visit: &mut impl FnMut(&str)) {
    match value {
        Input::Text(text) => visit(text),
        Input::List(items) => items.iter().for_each(|item| written(item, visit)),
        Input::Map(entries) => entries.iter().for_each(|(_, value)| written(value, visit)),
        Input::Struct(fields) => fields.values().for_each(|field| written(field, visit)),
        _ => {}
    }
}

/// Visits the texts that an expression passes on whole, and not those that it joins or compares.
fn whole(expr: &Expr, visit: &mut impl FnMut(&str)) {
    match &expr.kind {
        ExprKind::Constant(Constant::Text(text)) => visit(text),
        ExprKind::Build | ExprKind::If | ExprKind::Index => expr.args.iter().for_each(|arg| whole(arg, visit)),
        _ => {}
    }
}

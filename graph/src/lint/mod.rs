//! Warnings about what a whole project leaves unused or undone.
//!
//! No graph's meaning depends on them, so they are apart from the checker: a game starts without them, and the editor
//! asks only when a gesture has ended. Each warns only of what is certain.

mod events;
mod files;
mod graphs;
mod objectives;
mod reach;
mod rows;
#[cfg(test)]
mod tests;
mod variables;

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::{
    Code, Diagnostic, Place,
    check::node_place,
    document::{self, Document},
    model::{Body, Expr, GraphId, Node, Schema, ValuePin},
    refactor::Sources,
    text::write_value,
};

/// Finds unreachable nodes, unused graphs and variables, events with only one end, objectives that nothing completes,
/// and names of files and rows that are missing, but for the kinds that the project allows.
///
/// What a test names counts as used, and so does what a node with an error names. A file that could not be read may use
/// anything, so there is no point in asking while there is one.
pub fn lint(sources: Sources<'_>) -> Vec<Diagnostic> {
    let project = Project::new(sources);
    let mut found = Vec::new();
    reach::check(&project, &mut found);
    graphs::check(&project, &mut found);
    variables::check(&project, &mut found);
    events::check(&project, &mut found);
    objectives::check(&project, &mut found);
    files::check(&project, &mut found);
    rows::check(&project, &mut found);

    let allowed = &sources.documents.project.allow;
    found.retain(|warning| !sources.documents.project.allows(warning.code));
    let known = || Code::ALLOWABLE.iter().map(|code| code.as_str());
    for (index, name) in allowed.iter().enumerate().filter(|(_, name)| !known().any(|code| **name == *code)) {
        let place = Place::file(document::Project::SUFFIX).at("allow").at(index);
        let warning = Diagnostic::new(Code::UnknownWarning, place, format!("no warning `{name}` can be allowed"));
        found.push(warning.with_help(format!("those are `{}`", Vec::from_iter(known()).join("`, `"))));
    }
    found.sort_by(|a, b| a.place.cmp(&b.place));
    found.dedup();
    found
}

struct Project<'a> {
    sources: Sources<'a>,
    schema: &'a Schema,
    /// The words of the nodes and conditions that have errors, of which the model may lack a part.
    doubtful: FxHashSet<String>,
    /// The words of the tests' steps. Most projects have no warning to look up here.
    tested: OnceCell<FxHashSet<String>>,
}

impl<'a> Project<'a> {
    fn new(sources: Sources<'a>) -> Self {
        let errors = sources.checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let written = |Diagnostic { place, .. }: &Diagnostic| match &place.keys[..] {
            [section, id, ..] if section == "objects" => {
                sources.documents.levels.get(&place.file)?.objects.get(id).map(write_value)
            }
            _ => sources.documents.graphs.get(&place.file)?.nodes.get(&place.node()?).map(write_value),
        };
        let doubtful = words(errors.filter_map(written));
        Self { sources, schema: &sources.checked.schema, doubtful, tested: OnceCell::new() }
    }

    /// Whether something that the model does not show may use a name.
    fn may_use(&self, name: &str) -> bool {
        let cases = || self.sources.tests.values().flat_map(|tests| tests.cases.values());
        let tested = || self.tested.get_or_init(|| words(cases().map(write_value)));
        split(name).all(|word| self.doubtful.contains(word) || tested().contains(word))
    }

    fn bodies(&self) -> impl Iterator<Item = (GraphId, &'a Body)> + use<'a> {
        self.schema.graphs.ids().zip(self.sources.checked.bodies.iter().map(|body| &**body))
    }

    fn file(&self, graph: GraphId) -> Place {
        Place::file(self.schema.graphs[graph].file.clone())
    }

    fn place(&self, graph: GraphId, node: &Node) -> Place {
        node_place(self.schema, graph, node)
    }

    /// The id of a node's type.
    fn type_of(&self, node: &Node) -> &'a str {
        node.shape.node_type.map_or("", |id| &self.sources.catalog[id].id)
    }

    /// The conditions of placements' being present.
    fn conditions(&self) -> impl Iterator<Item = &'a Expr> + use<'a> {
        self.schema.placements.values().filter_map(|placement| placement.present.as_deref())
    }
}

/// Every expression of a graph, with those of pure nodes that nothing reads.
fn expressions(body: &Body) -> impl Iterator<Item = &Expr> {
    let outputs = body.values.iter().filter(|value| matches!(value.pin, ValuePin::Output(_))).map(|value| &value.expr);
    let shared = body.shared.iter().map(|shared| &shared.expr);
    body.nodes.iter().flat_map(Node::exprs).chain(shared).chain(outputs).map(|expr| &**expr)
}

fn words(texts: impl Iterator<Item = String>) -> FxHashSet<String> {
    let mut words = FxHashSet::default();
    texts.for_each(|text| words.extend(split(&text).map(String::from)));
    words
}

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !unicode_ident::is_xid_continue(letter)).filter(|word| !word.is_empty())
}

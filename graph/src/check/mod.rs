//! The checker: turns documents into the [`model`](crate::model), and collects every diagnostic on the way.
//!
//! Declarations come first. Each graph's nodes are then checked against those alone, so one edit rechecks one graph.

mod across;
mod body;
mod control;
mod deadlock;
mod declare;
mod dominance;
mod flow;
mod levels;
mod literal;
mod migrate;
mod node;
mod overload;
mod pins;
mod presence;
mod scopes;
mod table;
mod typing;

use std::{fmt::Display, sync::Arc};

pub(crate) use levels::fit_imported;
pub use literal::literal;
pub use migrate::migrate;
pub use pins::{PortPins, port_pins};
pub(crate) use table::{meant, variant_meant};

use crate::{
    Code, Diagnostic, Documents, Name, Place, Type,
    expr::Syntax,
    model::{Checked, Expr, ExprKind, GraphId, Node, NodeIndex, Page, Schema},
    signature::Catalog,
};

/// The most nodes that one graph may have.
pub const MAX_NODES: usize = 500_000;

/// Checks a whole project.
pub fn check(documents: &Documents, catalog: &Catalog) -> Checked {
    check_changed(documents, catalog, None)
}

/// Checks a project again. `has_changed` says, by its file, whether a graph may differ from what `before` saw.
pub fn recheck(documents: &Documents, catalog: &Catalog, before: &Checked, has_changed: HasChanged<'_>) -> Checked {
    check_changed(documents, catalog, Some((before, has_changed)))
}

type HasChanged<'a> = &'a dyn Fn(&str) -> bool;

/// Checks an expression that stands alone, as a test or a console has them. The error has no place.
///
/// It can read the variables of `graph`. Each of `pins` stands in it as the output of that index.
pub fn check_expression(
    schema: &Schema,
    catalog: &Catalog,
    graph: Option<GraphId>,
    pins: &[(Name, Type)],
    syntax: &Syntax,
) -> Result<Arc<Expr>, Diagnostic> {
    let node = NodeIndex::default();
    let pin = |(index, (name, ty)): (usize, &(Name, Type))| {
        (name.clone(), Expr::new(node, ty.clone(), ExprKind::Output(node, index), Vec::new()))
    };
    let pins: Vec<_> = pins.iter().enumerate().map(pin).collect();
    typing::Typer { schema, catalog, graph, page: Page::Main, node, pins: &pins, item: None }.expr(syntax)
}

fn check_changed(documents: &Documents, catalog: &Catalog, since: Option<(&Checked, HasChanged<'_>)>) -> Checked {
    let (mut schema, mut diagnostics) = declare::schema(documents, catalog);
    presence::declare(&mut schema, documents, catalog, &mut diagnostics);
    let since = since.filter(|(before, _)| *before.schema == schema);
    let bodies: Vec<_> = (schema.graphs.iter())
        .map(|(id, _, graph)| match since {
            Some((before, has_changed)) if !has_changed(&graph.file) => before.bodies[id.index()].clone(),
            _ => Arc::new(body::check(&schema, catalog, id, &documents.graphs[&graph.file])),
        })
        .collect();
    diagnostics.extend(bodies.iter().flat_map(|body| body.diagnostics.iter().cloned()));
    let bound_functions = across::check(&schema, catalog, &bodies, &mut diagnostics);
    scopes::check(&schema, catalog, &bodies, &mut diagnostics);
    deadlock::check(&schema, &bodies, &mut diagnostics);
    diagnostics.sort_by(|a, b| a.place.cmp(&b.place));
    diagnostics.dedup();
    Checked { diagnostics, schema: Arc::new(schema), bodies, bound_functions }
}

/// The outcome of checking one thing. The diagnostic gets its place from whoever knows it.
type Found<T> = Result<T, Diagnostic>;

fn problem(code: Code, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(code, Place::default(), message)
}

fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    problem(Code::UnknownName, format!("there is no {what} `{name}`")).suggesting(name, known)
}

fn not_exposed(name: &str) -> Diagnostic {
    problem(Code::UnknownName, format!("the variable `{name}` is not exposed"))
        .with_help("give it `exposed: true` in its graph")
}

/// Refuses a value that breaks a rule.
fn ensure(holds: bool, message: impl Display) -> Found<()> {
    if holds { Ok(()) } else { Err(problem(Code::BadValue, message.to_string())) }
}

pub(crate) fn node_place(schema: &Schema, graph: GraphId, node: &Node) -> Place {
    Place::file(schema.graphs[graph].file.clone()).at("nodes").at(&node.id)
}

/// Collects diagnostics.
#[derive(Default)]
struct Report(Vec<Diagnostic>);

impl Report {
    fn add(&mut self, place: Place, diagnostic: Diagnostic) {
        self.0.push(Diagnostic { place, ..diagnostic });
    }

    fn ok<T>(&mut self, found: Found<T>, place: impl FnOnce() -> Place) -> Option<T> {
        found.map_err(|diagnostic| self.add(place(), diagnostic)).ok()
    }
}

//! A graph as an SVG picture that looks like the editor's canvas.
//!
//! A picture has no ids, style sheets, scripts or links, so any number of them can stand inside one HTML page.

mod colours;
mod node;
mod page;
mod pen;
mod plan;
mod states;
#[cfg(test)]
mod tests;
mod value;
mod wires;

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
};

pub use colours::{Rgb, category_colour, type_colours};
pub(crate) use page::{Panel, stack};
pub(crate) use plan::{Dot, Plan};

use crate::{Name, NodeId, document::Graph, geometry::PinKey, migrate, model::Body, signature::Catalog};

/// A graph, with what is needed to draw it.
pub struct Picture<'a> {
    graph: Cow<'a, Graph>,
    body: Option<&'a Body>,
    catalog: &'a Catalog,
    marks: Option<&'a Marks>,
}

/// What a report draws over a graph. What names nothing in the graph is ignored.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Marks {
    /// The mark on each node. Its colour is a line round it.
    pub nodes: HashMap<NodeId, Mark>,
    /// The mark on each wire, by its [`wire_name`](crate::document::wire_name). Its colour replaces the wire's own.
    pub wires: HashMap<Name, Mark>,
    /// The mark on each pin. Its colour is that of the label, and of a line round the value. It shows no badge.
    pub pins: HashMap<(NodeId, PinKey), Mark>,
    /// The mark on each state's box. Its colour is a line round it.
    pub states: HashMap<Name, Mark>,
}

/// What stands out about one node, wire, pin or state.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mark {
    /// The colour that it stands out in.
    pub colour: Option<Rgb>,
    /// A word or a number that is always in sight.
    pub badge: String,
    /// Lines that show under the pointer.
    pub tooltip: String,
}

impl<'a> Picture<'a> {
    /// `body` is what the checker made of the graph. Without it, nodes have only the pins that the document names.
    pub fn new(graph: &'a Graph, body: Option<&'a Body>, catalog: &'a Catalog) -> Self {
        Self { graph: migrate(graph, catalog), body, catalog, marks: None }
    }

    /// The same with marks.
    pub fn marked(self, marks: &'a Marks) -> Self {
        Self { marks: Some(marks), ..self }
    }

    /// The main page, which has no name, then the states, then the functions, and then any that only nodes name.
    pub fn pages(&self) -> Vec<Option<&Name>> {
        let Graph { states, functions, nodes, comments, .. } = &*self.graph;
        let named = nodes.values().map(|node| &node.page).chain(comments.values().map(|comment| &comment.page));
        let all = states.keys().chain(functions.keys()).chain(named.flatten());
        let mut seen = BTreeSet::new();
        [None].into_iter().chain(all.filter(|page| seen.insert(*page)).map(Some)).collect()
    }

    /// One `<svg>` element with each page that shows anything, one below another.
    pub fn svg(&self) -> String {
        let pages = self.pages();
        let heading = |page| if pages.len() > 1 { self.heading(page) } else { String::new() };
        let panels = pages.iter().map(|page| self.panel(*page, heading(*page)));
        stack(panels.filter(|panel| !panel.is_empty()).collect())
    }

    /// One `<svg>` element with one of the [`pages`](Self::pages), and no heading.
    pub fn page_svg(&self, page: Option<&Name>) -> String {
        stack(vec![self.panel(page, String::new())])
    }

    /// What a page is called, such as `Function heal(amount: Int) → left: Int`.
    pub(crate) fn heading(&self, page: Option<&Name>) -> String {
        let Some(name) = page else { return "Main".into() };
        let listed = |fields: &crate::document::Fields| {
            Vec::from_iter(fields.iter().map(|(name, ty)| format!("{name}: {ty}"))).join(", ")
        };
        match (self.graph.functions.get(name), self.graph.states.get(name).map(|state| &state.parent)) {
            (Some(function), _) => {
                let arrow = if function.results.is_empty() { "" } else { " → " };
                format!("Function {name}({}){arrow}{}", listed(&function.params), listed(&function.results))
            }
            (_, Some(Some(parent))) => format!("State {name}, in {parent}"),
            (_, Some(None)) => format!("State {name}"),
            (None, None) => format!("{name}, which is not declared"),
        }
    }
}

impl Mark {
    /// For what is new, or has passed.
    pub const GREEN: Rgb = Rgb(0x5BE37D);
    /// For what has changed, or has partly passed.
    pub const AMBER: Rgb = Rgb(0xFFB340);
    /// For what is gone, or has failed.
    pub const RED: Rgb = colours::ERROR;

    /// A mark in a colour.
    pub fn new(colour: Rgb) -> Self {
        Self { colour: Some(colour), ..Self::default() }
    }

    /// The same with a badge.
    pub fn with_badge(self, badge: impl Into<String>) -> Self {
        Self { badge: badge.into(), ..self }
    }

    /// The same with a tooltip.
    pub fn with_tooltip(self, tooltip: impl Into<String>) -> Self {
        Self { tooltip: tooltip.into(), ..self }
    }
}

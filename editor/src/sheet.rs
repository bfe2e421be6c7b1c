//! The graph that is shown, with all that panels need to know of it.

use wirework_graph::{
    Diagnostic, Name,
    document::{Graph, Node},
    edit::InputKey,
    model::{Body, GraphId, Page, Schema},
    signature::{Catalog, Domain},
};

use crate::literal;

/// One page of one graph, as last checked.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub file: &'a Name,
    /// The function or state, unless this is the main page.
    pub page: Option<&'a Name>,
    pub graph: &'a Graph,
    pub catalog: &'a Catalog,
    pub schema: &'a Schema,
    pub id: Option<GraphId>,
    pub body: Option<&'a Body>,
    /// Those of the whole project.
    pub diagnostics: &'a [Diagnostic],
    /// Changes whenever any of the rest may have.
    pub revision: u64,
    /// The revision that was last checked. Since then, things have at most moved on the canvas.
    pub checked_in: u64,
}

impl<'a> Sheet<'a> {
    /// What the text of a data input names, if anything.
    pub fn named_by(&self, node: &Node, key: &InputKey) -> Option<&'a Domain> {
        let signature = self.catalog.get(&node.is).filter(|_| !key.in_args)?;
        signature.inputs.iter().find(|pin| pin.name == key.name)?.domain.as_ref()
    }

    /// What a picker offers for such an input.
    pub fn names(&self, domain: &Domain) -> Vec<Name> {
        domain.allows_empty().then(|| literal::NO_NAME.into()).into_iter().chain(self.choices(domain)).collect()
    }

    /// What a picker offers for an input that takes an object.
    pub fn objects(&self) -> Vec<Name> {
        literal::OBJECT_WORDS.map(Name::from).into_iter().chain(self.choices(&Domain::Placement)).collect()
    }

    /// The names that a setting can take on this page.
    pub fn choices(&self, domain: &Domain) -> Vec<Name> {
        let function = self.page.and_then(|page| self.schema.function(self.id, page));
        self.schema.choices(domain, self.id, function.map_or(Page::Main, Page::Function))
    }
}

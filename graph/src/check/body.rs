//! Checks one graph's nodes: first their pins, then their values in order of dependency, then their flow.

use std::{collections::BTreeSet, sync::Arc};

use petgraph::{algo::kosaraju_scc, graph::DiGraph};
use rustc_hash::FxHashMap;

use super::{
    Found, MAX_NODES, Report, flow, migrate, node, node_place,
    pins::{self, Param, Subject},
    problem,
    typing::Typer,
    unknown,
};
use crate::{
    Code, Name, Place, Source, Type,
    document::{self, Input},
    model::{Body, Expr, ExprKind, GraphId, Node, NodeIndex, Page, PinValue, Schema, Shared, ValuePin},
    signature::{Catalog, Control, Kind, Signature},
};

/// A pure value of more parts than this is computed in one place, so that code stays linear in the graph.
const MAX_INLINE: usize = 48;
/// The most step outputs and locals that one pure value may depend on.
const MAX_LEAVES: usize = 1000;

/// A graph that is being checked.
pub(super) struct Checker<'a> {
    pub schema: &'a Schema,
    pub catalog: &'a Catalog,
    pub graph: GraphId,
    pub body: Body,
    pub drafts: Vec<Draft<'a>>,
    /// Each input that is no literal.
    pub reads: Vec<PinValue>,
    pub report: Report,
    ids: FxHashMap<&'a str, NodeIndex>,
}

/// What is known of a node beside its [`Node`].
pub(super) struct Draft<'a> {
    pub document: &'a document::Node,
    pub signature: Option<&'a Signature>,
    pub subject: Subject,
    pub params: Vec<Param>,
    /// An error has left some of its pins unknown, so wires to them are not reported as well.
    pub incomplete: bool,
    /// What a wire from each data output carries, if that is not the output of a step.
    pub values: Vec<Arc<Expr>>,
}

pub(super) fn check(schema: &Schema, catalog: &Catalog, graph: GraphId, document: &document::Graph) -> Body {
    let document = migrate(document, catalog);
    let ids = document.nodes.keys().enumerate().map(|(index, id)| (id.as_str(), NodeIndex::new(index))).collect();
    let (body, drafts, reads, report) = Default::default();
    let mut checker = Checker { schema, catalog, graph, body, drafts, reads, report, ids };
    if document.nodes.len() > MAX_NODES {
        let error = problem(Code::Limit, format!("this graph has more than {MAX_NODES} nodes"));
        checker.report.add(checker.file().at("nodes"), error);
    } else {
        checker.find_pins(&document);
        for node in checker.dependency_order() {
            node::check(&mut checker, node);
        }
        flow::check(&mut checker);
        for (old, new) in document.redirects.iter() {
            match checker.ids.get(new.as_str()) {
                Some(node) => checker.body.nodes[node.index()].redirected_to = true,
                None => checker.report.add(checker.file().at("redirects").at(old), checker.unknown_node(new)),
            }
        }
    }
    let outputs = checker.drafts.into_iter().enumerate().flat_map(|(node, draft)| {
        let output = move |(pin, expr)| PinValue { node: NodeIndex::new(node), pin: ValuePin::Output(pin), expr };
        draft.values.into_iter().enumerate().map(output)
    });
    let mut values = checker.reads;
    values.splice(0..0, outputs.collect::<Vec<_>>());
    Body { diagnostics: checker.report.0, values, ..checker.body }
}

impl<'a> Checker<'a> {
    fn file(&self) -> Place {
        Place::file(self.schema.graphs[self.graph].file.clone())
    }

    pub fn place(&self, node: NodeIndex) -> Place {
        node_place(self.schema, self.graph, &self.body[node])
    }

    pub fn typer(&self, node: NodeIndex) -> Typer<'a> {
        let Self { schema, catalog, graph, .. } = *self;
        Typer { schema, catalog, graph: Some(graph), page: self.body[node].page, node, pins: &[], item: None }
    }

    /// The node at the far end of a wire from `near`.
    pub fn far_end(&self, near: NodeIndex, id: &str) -> Found<NodeIndex> {
        let far = *self.ids.get(id).ok_or_else(|| self.unknown_node(id))?;
        let [here, there] = [near, far].map(|node| &self.drafts[node.index()].document.page);
        if here == there {
            return Ok(far);
        }
        let there = there.as_ref().map_or("the main graph".into(), |page| format!("`{page}`"));
        Err(problem(Code::BrokenWire, format!("`{id}` is in {there}, and no wire can lead there from here")))
    }

    /// The value that a data wire carries.
    pub fn wire(&self, reader: NodeIndex, source: &Source) -> Found<Arc<Expr>> {
        let node = self.far_end(reader, &source.node)?;
        let (draft, shape) = (&self.drafts[node.index()], &self.body[node].shape);
        match shape.output(&source.pin) {
            Some(pin) => Ok(draft.values.get(pin).cloned().unwrap_or_else(|| {
                Expr::new(reader, shape.outputs[pin].ty.clone(), ExprKind::Output(node, pin), Vec::new())
            })),
            None if draft.incomplete => Ok(super::literal::default(Type::UNKNOWN)),
            None => {
                let error = problem(Code::BrokenWire, format!("`{}` has no data output `{}`", source.node, source.pin));
                Err(match &shape.outputs[..] {
                    [only] => error.with_help(format!("did you mean `{}.{}`?", source.node, only.name)),
                    all => error.suggesting(&source.pin, all.iter().map(|output| output.name.as_str())),
                })
            }
        }
    }

    /// The value itself if it is small, or else a reference to it.
    pub fn share(&mut self, node: NodeIndex, expr: Arc<Expr>) -> Arc<Expr> {
        if expr.size <= MAX_INLINE || expr.is_literal() {
            return expr;
        }
        let leaves = self.body.leaves(&expr);
        if leaves.len() > MAX_LEAVES {
            let error = problem(Code::Limit, format!("this value depends on more than {MAX_LEAVES} outputs of steps"));
            self.report.add(self.place(node), error.with_help("keep part of it in a variable"));
            return super::literal::default(Type::UNKNOWN);
        }
        let reference = Expr::new(node, expr.ty.clone(), ExprKind::Shared(self.body.shared.len()), Vec::new());
        self.body.shared.push(Shared { expr, leaves });
        reference
    }

    fn unknown_node(&self, id: &str) -> crate::Diagnostic {
        crate::Diagnostic {
            code: Code::BrokenWire,
            ..unknown("node", id, self.body.nodes.iter().map(|node| node.id.as_str()))
        }
    }

    fn find_pins(&mut self, graph: &'a document::Graph) {
        let mut wired_inputs = FxHashMap::<&str, BTreeSet<&Name>>::default();
        for target in graph.nodes.values().flat_map(|node| node.then.values().flatten()) {
            if let Some(input) = &target.input {
                wired_inputs.entry(&target.node).or_default().insert(input);
            }
        }
        let none = BTreeSet::new();
        self.body.nodes.reserve_exact(graph.nodes.len());
        self.drafts.reserve_exact(graph.nodes.len());
        for (id, document) in graph.nodes.iter() {
            let node = NodeIndex::new(self.drafts.len());
            self.body.nodes.push(Node { id: id.clone(), ..Node::default() });
            let (subject, params, values) = Default::default();
            let mut draft = Draft { document, signature: None, subject, params, incomplete: true, values };
            if id.is_empty() || id.contains('.') {
                self.report.add(self.place(node), problem(Code::BadName, "a node's id cannot be empty or have a dot"));
            }
            let page = self.page(document).map_err(|error| self.report.add(self.place(node).at("in"), error));
            self.body.nodes[node.index()].page = page.unwrap_or_default();
            match self.signature(document) {
                Err((key, error)) => self.report.add(self.place(node).at(key), error),
                Ok(signature) => {
                    let mut shape = pins::fixed(signature, document, wired_inputs.get(id.as_str()).unwrap_or(&none));
                    shape.node_type = self.catalog.find(&document.is);
                    match pins::subject(self.typer(node), signature, document) {
                        Ok(subject) => {
                            draft.params = pins::of_subject(self.schema, signature.kind, &subject, &mut shape);
                            (draft.subject, draft.incomplete) = (subject, page.is_err());
                        }
                        Err((setting, error)) => self.report.add(self.place(node).at("with").at(setting), error),
                    }
                    if let Subject::Placement(placement, _) = draft.subject {
                        draft.values.push(Expr::new(node, Type::Object, ExprKind::Placement(placement), Vec::new()));
                    }
                    draft.signature = Some(signature);
                    self.body.nodes[node.index()].shape = shape;
                }
            }
            self.drafts.push(draft);
        }
    }

    fn page(&self, node: &document::Node) -> Found<Page> {
        let Some(name) = &node.page else { return Ok(Page::Main) };
        let graph = &self.schema.graphs[self.graph];
        (graph.functions.get(name).copied().map(Page::Function))
            .or_else(|| graph.states.exact(name).map(Page::State))
            .ok_or_else(|| unknown("function or state", name, graph.functions.names().chain(graph.states.names())))
    }

    fn signature(&self, node: &document::Node) -> Result<&'a Signature, (&'static str, crate::Diagnostic)> {
        let signature = self.catalog.get(&node.is).ok_or_else(|| {
            let error = problem(Code::UnknownNode, format!("there is no node type `{}`", node.is));
            ("is", error.suggesting(&node.is, self.catalog.iter().map(|signature| signature.id.as_str())))
        })?;
        let (written, known) = (node.version.unwrap_or(1), signature.version());
        if written == known {
            return Ok(signature);
        }
        let message = format!("this is version {written} of `{}`, and the newest one here is {known}", node.is);
        Err(("version", problem(Code::Version, message)))
    }

    /// Each node after the ones that decide its inputs' values or types.
    fn dependency_order(&mut self) -> Vec<NodeIndex> {
        let derived = |node: NodeIndex| {
            let Some(signature) = self.drafts[node.index()].signature else { return false };
            let shows_ports = matches!(signature.kind, Kind::Control(Control::Ports | Control::Place));
            let generic = signature.overloads.len() > 1 || !signature.overloads[0].outputs.iter().all(Type::is_known);
            generic || (self.body[node].shape.is_pure() && !shows_ports)
        };
        let mut reads = DiGraph::<(), ()>::with_capacity(self.drafts.len(), self.drafts.len());
        let vertices: Vec<_> = self.drafts.iter().map(|_| reads.add_node(())).collect();
        for (reader, draft) in self.drafts.iter().enumerate() {
            for input in draft.document.with.values().chain(draft.document.args.values()) {
                if let Input::Wire(source) = input
                    && let Some(&source) = self.ids.get(source.node.as_str())
                    && derived(source)
                {
                    reads.add_edge(vertices[reader], vertices[source.index()], ());
                }
            }
        }
        if reads.edge_count() == 0 {
            return (0..vertices.len()).map(NodeIndex::new).collect();
        }
        let mut order = Vec::with_capacity(vertices.len());
        for mut group in kosaraju_scc(&reads) {
            group.sort_unstable();
            let nodes = group.iter().map(|vertex| NodeIndex::new(vertex.index()));
            if group.len() > 1 || reads.contains_edge(group[0], group[0]) {
                let names: Vec<_> = nodes.clone().take(6).map(|node| format!("`{}`", self.body[node].id)).collect();
                let error = problem(Code::Cycle, format!("a value depends on itself, through {}", names.join(", ")));
                self.report.add(self.place(NodeIndex::new(group[0].index())), error.with_help("keep it in a variable"));
                for node in nodes.clone() {
                    self.drafts[node.index()].incomplete = true;
                    self.body.nodes[node.index()].shape.outputs.iter_mut().for_each(|output| output.ty = Type::UNKNOWN);
                }
            }
            order.extend(nodes);
        }
        order
    }
}

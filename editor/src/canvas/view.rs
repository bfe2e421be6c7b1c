//! What the canvas works out once for each revision of a page. It holds no part of the document.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use egui::{Pos2, Rect};
use wirework_graph::{
    Code, Diagnostic, NodeId, Severity, Type,
    document::{Input, Node},
    expr::{self, Form},
    geometry::{Diagram, PinIndex, PinKey},
    signature::{Role, Shape, ShapeInput},
};

use crate::sheet::Sheet;

#[derive(Default)]
pub struct View {
    pub diagram: Diagram,
    /// The pins that have a wire.
    pub wired: HashSet<PinIndex>,
    problems: HashMap<NodeId, Vec<Diagnostic>>,
}

impl View {
    /// `remembered` holds where automatic layout has put nodes before, and gains those that it puts now.
    pub fn new(sheet: &Sheet<'_>, remembered: &mut HashMap<NodeId, [f32; 2]>) -> Self {
        let mut problems = HashMap::<_, Vec<_>>::new();
        for diagnostic in sheet.diagnostics.iter().filter(|diagnostic| diagnostic.place.file == *sheet.file) {
            if let Some(node) = diagnostic.place.node() {
                problems.entry(node).or_default().push(diagnostic.clone());
            }
        }
        let shape_of = |id: &NodeId| {
            let mut shape = Cow::Borrowed(sheet.body?.shape(id)?);
            if let (Some(node), Some(problems)) = (sheet.graph.nodes.get(id), problems.get(id)) {
                offer_pins(shape.to_mut(), node, problems);
            }
            Some(shape)
        };
        let diagram = Diagram::new(sheet.graph, sheet.page, sheet.catalog, shape_of, |id| remembered.get(id).copied());
        let unplaced = diagram.nodes.iter().filter(|node| !sheet.graph.layout.contains_key(&node.id));
        remembered.extend(unplaced.map(|node| (node.id.clone(), node.position)));
        let wired = diagram.wires.iter().flat_map(|wire| wire.other.into_iter().chain([wire.holder])).collect();
        Self { diagram, wired, problems }
    }

    pub fn bounds(&self, node: usize) -> Rect {
        let node = &self.diagram.nodes[node];
        Rect::from_min_size(node.position.into(), node.size.into())
    }

    pub fn anchor(&self, pin: PinIndex) -> Pos2 {
        self.diagram.anchor(pin).into()
    }

    pub fn pins(&self, node: usize) -> impl Iterator<Item = PinIndex> + use<> {
        (0..self.diagram.nodes[node].pins.len()).map(move |pin| PinIndex { node, pin })
    }

    pub fn problems(&self, node: usize) -> &[Diagnostic] {
        self.problems.get(&self.diagram.nodes[node].id).map_or(&[], Vec::as_slice)
    }

    pub fn pin_problems(&self, pin: PinIndex) -> impl Iterator<Item = &Diagnostic> {
        let key = &self.diagram[pin].key;
        let section = match key {
            PinKey::FlowOut(_) => "then",
            PinKey::Input(input) if input.in_args => "args",
            PinKey::Input(_) => "with",
            PinKey::FlowIn(_) | PinKey::Output(_) => "",
        };
        let is_here = move |place: &wirework_graph::Place| {
            place.pin() == Some(key.name()) && place.keys.get(2).is_some_and(|found| found == section)
        };
        self.problems(pin.node).iter().filter(move |problem| is_here(&problem.place))
    }

    /// What a screen reader calls a pin, such as `hurt.out`.
    pub fn pin_name(&self, pin: PinIndex) -> String {
        format!("{}.{}", self.diagram.nodes[pin.node].id, self.diagram[pin].key.name())
    }
}

/// The gravest of some problems.
pub fn worst<'a>(problems: impl IntoIterator<Item = &'a Diagnostic>) -> Option<Severity> {
    problems.into_iter().map(|problem| problem.code.severity()).min()
}

/// Adds a pin for each name that the node's expressions use and nothing defines. A wire or value there defines it.
fn offer_pins(shape: &mut Shape, node: &Node, problems: &[Diagnostic]) {
    let is_unknown = |name: &str| {
        let quoted = format!("`{name}`");
        problems.iter().any(|problem| problem.code == Code::UnknownName && problem.message.contains(&quoted))
    };
    let parsed = node.with.values().chain(node.args.values()).filter_map(|input| match input {
        Input::Expr(text) => expr::parse(text).ok(),
        Input::Text(text) => expr::parse_text(text).ok(),
        _ => None,
    });
    for syntax in parsed {
        let mut stack = vec![&syntax];
        while let Some(syntax) = stack.pop() {
            stack.extend(syntax.children().into_iter().rev());
            if let Form::Name(name) = &syntax.form
                && is_unknown(name)
                && !shape.inputs.iter().any(|input| input.in_args && input.name == **name)
            {
                let (name, ty) = (name.as_str().into(), Type::UNKNOWN);
                shape.inputs.push(ShapeInput {
                    name,
                    in_args: true,
                    role: Role::Data,
                    ty,
                    inferred: true,
                    default: None,
                });
            }
        }
    }
}

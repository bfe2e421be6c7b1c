//! What the canvas works out once for each revision of a page. It holds no part of the document.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, HashMap},
};

use egui::{Pos2, Rect, pos2, vec2};
use wirework_graph::{
    Code, Diagnostic, Name, NodeId, Severity, Source, Target, Type,
    document::{Input, Node, wire_name},
    expr::{self, Form},
    geometry::{Diagram, Machine, PinIndex, PinKey, STATE_SIZE},
    signature::{Role, Shape, ShapeInput},
};

use crate::sheet::Sheet;

#[derive(Default)]
pub struct View {
    pub diagram: Diagram,
    pub machine: Machine,
    /// The page's comment frames, largest first.
    pub comments: Vec<(Name, Rect)>,
    /// The reroute points of the wires that have any, by the wire's index.
    pub routes: BTreeMap<usize, Vec<Pos2>>,
    problems: HashMap<NodeId, Vec<Diagnostic>>,
}

impl View {
    /// `remembered` holds where automatic layout has put nodes before, and gains those that it puts now.
    pub fn new(sheet: &Sheet<'_>, remembered: &mut HashMap<NodeId, [f32; 2]>, expanded: &BTreeSet<NodeId>) -> Self {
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
        let mut diagram =
            Diagram::new(sheet.graph, sheet.page, sheet.catalog, shape_of, |id| remembered.get(id).copied());
        let unplaced = diagram.nodes.iter().filter(|node| !sheet.graph.layout.contains_key(&node.id));
        remembered.extend(unplaced.map(|node| (node.id.clone(), node.position)));
        diagram.expand(sheet.graph, Vec::from_iter(expanded.iter().filter_map(|id| diagram.find(id))));

        let here = sheet.graph.comments.iter().filter(|(_, comment)| comment.page.as_ref() == sheet.page);
        let frame = |at, size| Rect::from_min_size(point(at), point(size).to_vec2().max(SMALLEST_COMMENT));
        let mut comments: Vec<_> = here.map(|(id, comment)| (id.clone(), frame(comment.at, comment.size))).collect();
        comments.sort_by(|(_, a), (_, b)| b.area().total_cmp(&a.area()));
        let machine = Machine::new(sheet.graph, sheet.page, sheet.catalog);
        let mut view = Self { diagram, machine, comments, routes: BTreeMap::new(), problems };
        for wire in (0..view.diagram.wires.len()).filter(|_| !sheet.graph.reroutes.is_empty()) {
            if let Some(points) = view.wire_name(sheet, wire).and_then(|name| sheet.graph.reroutes.get(&name)) {
                view.routes.insert(wire, points.iter().copied().map(point).collect());
            }
        }
        view
    }

    pub fn bounds(&self, node: usize) -> Rect {
        let node = &self.diagram.nodes[node];
        Rect::from_min_size(node.position.into(), node.size.into())
    }

    /// The bounds of a node's whole list, or else its own.
    pub fn outline(&self, node: usize) -> Rect {
        Rect::from_min_size(self.bounds(self.diagram.leader(node)).min, self.diagram.extent(node).into())
    }

    /// The bounds of some nodes together.
    pub fn around(&self, nodes: impl IntoIterator<Item = usize>) -> Rect {
        nodes.into_iter().fold(Rect::NOTHING, |all, node| all.union(self.outline(node)))
    }

    /// The bounds of all that the page shows.
    pub fn everything(&self) -> Rect {
        // Transitions from outside and their labels stick out of their states.
        let states = (0..self.machine.states.len()).map(|state| self.state_bounds(state).expand(64.0));
        let others = states.chain(self.comments.iter().map(|(_, frame)| *frame));
        others.fold(self.around(0..self.diagram.nodes.len()), Rect::union)
    }

    pub fn state_bounds(&self, state: usize) -> Rect {
        Rect::from_min_size(self.machine.states[state].position.into(), STATE_SIZE.into())
    }

    /// A part of a node, given as the diagram gives it.
    pub fn part(&self, node: usize, [left, top, width, height]: [f32; 4]) -> Rect {
        Rect::from_min_size(self.bounds(node).min + vec2(left, top), vec2(width, height))
    }

    pub fn id(&self, node: usize) -> &NodeId {
        &self.diagram.nodes[node].id
    }

    /// What the document calls a wire.
    pub fn wire_name(&self, sheet: &Sheet<'_>, wire: usize) -> Option<Name> {
        let wire = &self.diagram.wires[wire];
        let (id, key) = (self.id(wire.holder.node), &self.diagram[wire.holder].key);
        let (node, pin) = (sheet.graph.nodes.get(id)?, key.name().clone());
        Some(match key {
            PinKey::Input(key) => {
                let Input::Wire(source) = key.get(node)? else { return None };
                wire_name(source, &Target { node: id.clone(), input: Some(pin) })
            }
            _ => wire_name(&Source { node: id.clone(), pin }, node.then.get(key.name())?.get(wire.order)?),
        })
    }

    pub fn anchor(&self, pin: PinIndex) -> Pos2 {
        self.diagram.anchor(pin).into()
    }

    /// The pins that show.
    pub fn pins(&self, node: usize) -> impl Iterator<Item = PinIndex> {
        self.all_pins(node).filter(|pin| self.diagram[*pin].is_shown)
    }

    pub fn all_pins(&self, node: usize) -> impl Iterator<Item = PinIndex> + use<> {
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

pub const SMALLEST_COMMENT: egui::Vec2 = vec2(96.0, 48.0);

/// A position of the document on the canvas.
pub fn point((x, y): (i32, i32)) -> Pos2 {
    pos2(x as f32, y as f32)
}

/// A position on the canvas as the document holds it.
pub fn whole(at: Pos2) -> (i32, i32) {
    (at.x as i32, at.y as i32)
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

//! What the canvas works out from a page, and keeps until that changes. It holds no part of the document.

use std::{
    borrow::Cow,
    cell::{OnceCell, RefCell},
    collections::{BTreeMap, BTreeSet, HashMap},
};

use egui::{Pos2, Rect, pos2, vec2};
use wirework_graph::{
    Code, Diagnostic, Name, NodeId, Severity, Type,
    document::{Input, Node},
    expr::{self, Form},
    geometry::{Curve, Diagram, Obstacles, PinIndex, PinKey, STATE_SIZE, StateDiagram},
    signature::{Role, Shape, ShapeInput},
};

use crate::sheet::Sheet;

#[derive(Default)]
pub struct View {
    pub diagram: Diagram,
    pub machine: StateDiagram,
    /// The page's comment frames, largest first.
    pub comments: Vec<(Name, Rect)>,
    /// The reroute points of the wires that have any, by the wire's index.
    pub routes: BTreeMap<usize, Vec<Pos2>>,
    /// Found for each wire when it is first drawn, and kept while nodes are dragged, so that a node can be dropped on it.
    detours: RefCell<HashMap<usize, Option<[Curve; 3]>>>,
    obstacles: OnceCell<Obstacles>,
    problems: HashMap<NodeId, Vec<Diagnostic>>,
}

/// Where automatic layout has put the nodes that have no position in the document.
pub type Remembered = HashMap<NodeId, [f32; 2]>;

impl View {
    /// `remembered` gains the nodes that automatic layout puts now.
    pub fn new(sheet: &Sheet<'_>, remembered: &mut Remembered, expanded: &BTreeSet<NodeId>) -> Self {
        let mut problems = HashMap::<_, Vec<_>>::new();
        for diagnostic in sheet.diagnostics.iter().filter(|diagnostic| diagnostic.place.file == *sheet.file) {
            if let Some(node) = diagnostic.place.node() {
                problems.entry(node).or_default().push(diagnostic.clone());
            }
        }
        // Both are in order of id.
        let mut checked = sheet.body.into_iter().flat_map(|body| &body.nodes);
        let shape_of = |id: &NodeId| {
            let mut shape = Cow::Borrowed(&checked.find(|node| node.id == *id)?.shape);
            if let Some((problems, node)) = problems.get(id).and_then(|found| Some((found, sheet.graph.nodes.get(id)?)))
            {
                offer_pins(shape.to_mut(), node, problems);
            }
            Some(shape)
        };
        let diagram = Diagram::new(sheet.graph, sheet.page, sheet.catalog, shape_of, |id| remembered.get(id).copied());
        let mut view = Self { diagram, problems, ..Self::default() };
        view.furnish(sheet, remembered);
        view.diagram.expand(sheet.graph, Vec::from_iter(expanded.iter().filter_map(|id| view.diagram.find(id))));
        view
    }

    /// Follows a graph in which things have only moved, which is far quicker than making the view again.
    pub fn follow_moves(&mut self, sheet: &Sheet<'_>, remembered: &mut Remembered) {
        self.diagram.place(sheet.graph, |id| remembered.get(id).copied());
        self.furnish(sheet, remembered);
    }

    /// Works out all that is on the page besides the diagram.
    fn furnish(&mut self, sheet: &Sheet<'_>, remembered: &mut Remembered) {
        let graph = sheet.graph;
        let unplaced = self.diagram.nodes.iter().zip(self.diagram.written(graph)).filter(|(_, at)| at.is_none());
        remembered.extend(unplaced.map(|(node, _)| (node.id.clone(), node.position)));

        let here = graph.comments.iter().filter(|(_, comment)| comment.page.as_ref() == sheet.page);
        let frame = |at, size| Rect::from_min_size(point(at), point(size).to_vec2().max(SMALLEST_COMMENT));
        self.comments = here.map(|(id, comment)| (id.clone(), frame(comment.at, comment.size))).collect();
        self.comments.sort_by(|(_, a), (_, b)| b.area().total_cmp(&a.area()));
        self.machine = StateDiagram::new(graph, sheet.page, sheet.catalog);

        // Naming a wire is slow, so only those are named that leave a node which a rerouted wire does.
        let sources = graph.reroutes.keys().filter_map(|wire| self.diagram.find(wire.split('.').next()?));
        let (sources, wires) = (BTreeSet::from_iter(sources), &self.diagram.wires);
        let leaves = |wire: &usize| {
            wires[*wire]
                .other
                .is_none_or(|other| [other, wires[*wire].holder].iter().any(|end| sources.contains(&end.node)))
        };
        let route = |wire| Some((wire, graph.reroutes.get(&self.diagram.wire_name(graph, wire)?)?));
        let routes = (0..wires.len()).filter(|_| !graph.reroutes.is_empty()).filter(leaves).filter_map(route);
        self.routes = routes.map(|(wire, points)| (wire, points.iter().copied().map(point).collect())).collect();
        self.forget_detours();
    }

    /// The way that a wire takes round the nodes between its ends, unless one of those ends is being dragged.
    pub fn detour(&self, wire: usize, from: PinIndex, to: PinIndex) -> Option<[Curve; 3]> {
        let clearance = self.diagram.clearance(from, to)?;
        let (start, end) = (self.diagram.anchor(from), self.diagram.anchor(to));
        let find = || self.obstacles.get_or_init(|| Obstacles::new(&self.diagram)).detour(start, end, clearance);
        let found = *self.detours.borrow_mut().entry(wire).or_insert_with(find);
        found.filter(|way| way[0][0] == start && way[2][3] == end)
    }

    pub fn forget_detours(&mut self) {
        (self.detours, self.obstacles) = Default::default();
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

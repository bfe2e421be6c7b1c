//! Warns of waits that cannot end because their flow has left its scope, and of stages that no quest has.

use std::sync::Arc;

use super::{across::with_callers, node_place};
use crate::{
    Code, Diagnostic, Name,
    model::{Body, Constant, Expr, ExprKind, GraphId, Loop, Node, NodeIndex, Op, Page, Schema, Scope, Trigger},
    signature::{Catalog, Kind},
};

pub(super) fn check(schema: &Schema, catalog: &Catalog, bodies: &[Arc<Body>], diagnostics: &mut Vec<Diagnostic>) {
    let project = Project::new(schema, catalog, bodies);
    for (graph, body) in schema.graphs.ids().zip(bodies) {
        project.stranded_waits(graph, body, diagnostics);
        project.stage_names(graph, body, diagnostics);
    }
}

struct Project<'a> {
    schema: &'a Schema,
    catalog: &'a Catalog,
    bodies: &'a [Arc<Body>],
    /// By graph: whether a node opens it as a screen.
    is_screen: Vec<bool>,
    /// By graph: whether it belongs to objects that stay behind when the player leaves a level.
    stays_behind: Vec<bool>,
    /// By function: whether it can wait, or calls one that can.
    function_waits: Vec<bool>,
}

impl<'a> Project<'a> {
    fn new(schema: &'a Schema, catalog: &'a Catalog, bodies: &'a [Arc<Body>]) -> Self {
        let (mut is_screen, mut stays_behind) = (vec![false; bodies.len()], vec![false; bodies.len()]);
        for node in bodies.iter().flat_map(|body| &body.nodes) {
            if let Op::Open { graph, .. } = node.op {
                is_screen[graph.index()] = true;
            }
        }
        let placed = schema.placements.values().filter(|placed| !placed.tags.iter().any(|tag| *tag == *"player"));
        let placed = placed.flat_map(|placed| &placed.behaviours).map(|behaviour| behaviour.graph);
        for graph in placed.chain(schema.levels.values().filter_map(|level| level.graph)) {
            stays_behind[graph.index()] = true;
        }
        let function_waits = vec![false; schema.functions.len()];
        let mut project = Self { schema, catalog, bodies, is_screen, stays_behind, function_waits };
        project.find_waiting_functions();
        project
    }

    fn find_waiting_functions(&mut self) {
        let (mut callers, mut waiting) = (vec![Vec::new(); self.function_waits.len()], Vec::new());
        for body in self.bodies.iter().filter(|body| !body.entries.is_empty()) {
            let firsts = body.entries.iter().flat_map(|entry| following(&body[*entry])).collect();
            visit(body, firsts, &mut vec![false; body.nodes.len()], |node| {
                match (node.page, &node.op) {
                    (Page::Function(caller), Op::Call(callee, _)) => callers[callee.index()].push(caller),
                    (Page::Function(function), _) if self.waits(node) => waiting.push(function),
                    _ => {}
                }
                !is_cutscene(node)
            });
        }
        self.function_waits = with_callers(waiting, &callers);
    }

    /// What a node does to the scope of the flow that passes it, if it leaves that.
    fn leaves(&self, graph: GraphId, node: &Node) -> Option<&'static str> {
        match (&node.op, node.page) {
            // Its callers may be in a cutscene.
            (_, Page::Function(_)) => None,
            (Op::Go(target), Page::State(own)) => {
                let stays = *target != own && self.schema.graphs[graph].states[own].span.contains(&target.index());
                (!stays).then_some("has left its state")
            }
            (Op::Emit(..), _) if self.is_screen[graph.index()] => Some("has closed its screen"),
            (Op::Native(native), _) => match self.catalog[native.id].id.as_str() {
                "object.despawn" if native.args.first()?.kind == ExprKind::This => Some("has despawned its object"),
                "screen.close" => Some("has closed its screen"),
                "quest.succeed" | "quest.fail" => Some("has ended its quest"),
                "level.teleport" if self.stays_behind[graph.index()] => Some("has stopped its level's clock"),
                _ => None,
            },
            _ => None,
        }
    }

    fn waits(&self, node: &Node) -> bool {
        match &node.op {
            Op::Wait(_) | Op::WaitUntil(_) | Op::WaitEvent { .. } | Op::Open { .. } | Op::Loop(Loop::Tween { .. }) => {
                true
            }
            Op::Native(native) => self.catalog[native.id].kind == Kind::Wait,
            Op::Call(function, _) => self.function_waits[function.index()],
            _ => false,
        }
    }

    fn stranded_waits(&self, graph: GraphId, body: &Body, diagnostics: &mut Vec<Diagnostic>) {
        let leaving: Vec<_> =
            body.iter().filter_map(|(index, node)| Some((index, self.leaves(graph, node)?))).collect();
        if leaving.is_empty() {
            return;
        }
        // Cutscenes live in the game's scope, and the flows of `state.exit` in the instance's.
        let mut safe = vec![false; body.nodes.len()];
        let outlives = |node: &&Node| is_cutscene(node) || node.handlers.iter().any(|of| of.trigger == Trigger::Exit);
        let firsts = body.nodes.iter().filter(outlives).flat_map(|node| node.then.first()).flatten();
        visit(body, firsts.map(|wire| wire.node).collect(), &mut safe, |_| true);
        let mut seen = vec![false; body.nodes.len()];
        for (index, what) in leaving.into_iter().filter(|(index, _)| !safe[index.index()]) {
            visit(body, following(&body[index]).collect(), &mut seen, |node| {
                if self.waits(node) {
                    let message = format!("this wait cannot end, because `{}` {what}", body[index].id);
                    let warning = Diagnostic::new(Code::LeftScope, node_place(self.schema, graph, node), message);
                    diagnostics.push(warning.with_help("wait first, or put both in the body of a `cutscene.play`"));
                }
                !self.waits(node) && !is_cutscene(node)
            });
        }
    }

    fn stage_names(&self, graph: GraphId, body: &Body, diagnostics: &mut Vec<Diagnostic>) {
        let Some(asks) = self.catalog.find("quest.in_stage") else { return };
        let mut check = |expr: &Expr| {
            let (ExprKind::Node { id, .. }, [quest, stage]) = (&expr.kind, &expr.args[..]) else { return };
            let (true, Some(quest), ExprKind::Constant(Constant::Text(stage))) =
                (*id == asks, quest.as_int(), &stage.kind)
            else {
                return;
            };
            let Some(stages) = self.bodies.get(quest as usize).map(|quest| stages(quest)) else { return };
            if !stages.contains(&stage) {
                let quest = self.schema.graphs.short_name(GraphId::new(quest as usize));
                let message = format!("`{quest}` has no stage `{stage}`");
                let error =
                    Diagnostic::new(Code::UnknownName, node_place(self.schema, graph, &body[expr.node]), message);
                diagnostics.push(error.suggesting(stage, stages.iter().map(|name| name.as_str())));
            }
        };
        let exprs = body.nodes.iter().flat_map(Node::exprs).chain(body.shared.iter().map(|shared| &shared.expr));
        exprs.for_each(|expr| expr.walk(&mut check));
    }
}

fn stages(body: &Body) -> Vec<&Name> {
    let name =
        |node| if let &Node { op: Op::Scope(Scope::Stage { ref name, .. }), .. } = node { Some(name) } else { None };
    body.nodes.iter().filter_map(name).collect()
}

pub(super) fn is_cutscene(node: &Node) -> bool {
    matches!(node.op, Op::Scope(Scope::Cutscene { .. }))
}

fn following(node: &Node) -> impl Iterator<Item = NodeIndex> {
    node.then.iter().flatten().map(|wire| wire.node)
}

/// Visits each node that has not been seen, and goes on from those for which `goes_on` says so.
pub(super) fn visit(
    body: &Body,
    mut pending: Vec<NodeIndex>,
    seen: &mut [bool],
    mut goes_on: impl FnMut(&Node) -> bool,
) {
    while let Some(index) = pending.pop() {
        let node = &body[index];
        if !std::mem::replace(&mut seen[index.index()], true) && node.passes_through() && goes_on(node) {
            pending.extend(following(node));
        }
    }
}

//! Lowers wires, and the nodes that decide which way a flow goes.

use wirework_graph::model::{Expr, NodeIndex, Op, Scope, StateId, Vertex, Wire};

use super::{Ending, Loc, Lowerer, Spot, int};
use crate::{
    compile::{
        ir::{BlockId, Cell, Exit, Inst, Pin, Reg, Word},
        plan::{Context, Held},
    },
    opcodes::Test,
    program::{Label, PointId, Probe, Service, ValueId},
    value::Kind,
};

impl Lowerer<'_> {
    /// The block of a spot, which is lowered later if it is new.
    pub(super) fn spot(&mut self, spot: Spot) -> BlockId {
        *self.scope.blocks.entry(spot).or_insert_with(|| self.ir.add_block())
    }

    pub(super) fn go(&mut self, spot: Spot) {
        let block = self.spot(spot);
        self.finish(Exit::Jump(block));
    }

    /// Goes to one of a node's spots. If nothing else leads there, its code will follow in this block.
    fn go_on(&mut self, spot: Spot, node: NodeIndex, is_only_way: bool) {
        let checked = &self.body[node];
        if is_only_way && checked.handlers.is_empty() && !checked.redirected_to {
            self.scope.blocks.insert(spot, self.block);
        } else {
            self.go(spot);
        }
    }

    /// Takes the first output of a step that has done its work.
    pub(super) fn leave(&mut self, node: NodeIndex) {
        self.go_on(Spot::Out(node, 0), node, self.body[node].shape.flow_in.len() == 1);
    }

    pub(super) fn lower_pending(&mut self) {
        while let Some((&spot, &block)) = self.scope.blocks.get_index(self.scope.lowered) {
            self.scope.lowered += 1;
            self.block = block;
            match spot {
                Spot::In(node, _) | Spot::Out(node, _) | Spot::Done(node) | Spot::Tween(node, _) => self.node = node,
                Spot::After(Context::Join(node, _) | Context::Fan(node, ..)) => self.node = node,
                Spot::Ending => {}
            }
            match spot {
                Spot::In(node, input) => self.step(node, input),
                Spot::Out(node, output) => self.output(node, output),
                Spot::After(Context::Fan(node, output, position)) => self.fan(node, output, position + 1),
                Spot::After(Context::Join(node, output)) => match &self.body[node].op {
                    Op::Loop(kind) => self.next_pass(node, kind),
                    _ => self.sequence_from(node, output + 1),
                },
                Spot::Done(node) => {
                    self.restore(node, None);
                    self.go(Spot::Out(node, 1));
                }
                Spot::Tween(node, ease) => self.tween_pass(node, ease),
                Spot::Ending => self.ending(),
            }
        }
    }

    pub(super) fn saved(&mut self, node: NodeIndex, fan: Option<usize>) -> Reg {
        *self.scope.saved.entry((node, fan)).or_insert_with(|| self.ir.add_reg(None, None))
    }

    pub(super) fn save(&mut self, node: NodeIndex, fan: Option<usize>) {
        let saved = self.saved(node, fan);
        self.set(saved, Word::Slot(self.scope.continuation));
    }

    fn restore(&mut self, node: NodeIndex, fan: Option<usize>) {
        let saved = self.saved(node, fan);
        self.set(self.scope.continuation, Word::Slot(saved));
    }

    pub(super) fn continue_with(&mut self, context: Option<Context>) {
        let point = context.map_or(0, |context| self.context(context).index());
        self.set(self.scope.continuation, Word::Constant(point as u64));
    }

    /// Ends the branch that is at `vertex`.
    pub(super) fn end(&mut self, vertex: Vertex) {
        let (contexts, may_end) = self.plan.continuations(vertex);
        let contexts: Vec<_> = contexts.iter().copied().filter(&self.possible).collect();
        match (&contexts[..], may_end) {
            ([], _) => self.go(Spot::Ending),
            ([only], false) => self.go(Spot::After(*only)),
            (contexts, may_end) => {
                let contexts =
                    contexts.iter().map(|context| (self.context(*context), self.spot(Spot::After(*context)))).collect();
                let otherwise = may_end.then(|| self.spot(Spot::Ending));
                self.finish(Exit::Continue { on: self.scope.continuation, contexts, otherwise });
            }
        }
    }

    fn ending(&mut self) {
        match self.scope.ending {
            Ending::Flow => self.finish(Exit::End),
            Ending::Jump(next) => self.finish(Exit::Jump(next)),
            Ending::Function(function) => {
                let defaults: Vec<_> =
                    self.schema.functions[function].results.values().map(|ty| self.default(ty)).collect();
                let heap_results = self.pass(Pin::Window, &defaults);
                self.finish(Exit::Return { heap_results, waits_for_branches: true });
            }
        }
    }

    fn output(&mut self, node: NodeIndex, output: usize) {
        self.probe(Probe::Took(output));
        match &self.body[node].then[output][..] {
            [] => self.end(Vertex::Out(node, output)),
            [only] => self.follow(*only, Vertex::Out(node, output)),
            wires if self.plan.forks(node, output) => self.fork(node, output, wires),
            _ => {
                self.save(node, Some(output));
                self.fan(node, output, 0);
            }
        }
    }

    /// Takes one of several wires, none of which but the last can park.
    fn fan(&mut self, node: NodeIndex, output: usize, position: usize) {
        let wires = &self.body[node].then[output];
        if position + 1 < wires.len() {
            self.emit(Inst::Charge);
            self.continue_with(Some(Context::Fan(node, output, position)));
        } else {
            self.restore(node, Some(output));
        }
        self.follow(wires[position], Vertex::Out(node, output));
    }

    fn fork(&mut self, node: NodeIndex, output: usize, wires: &[Wire]) {
        let vertex = Vertex::Out(node, output);
        self.join(self.plan.continuations(vertex).0);
        // What the wires from each one on need.
        let mut needs = vec![Vec::new(); wires.len() + 1];
        for (position, wire) in wires.iter().enumerate().rev().filter(|(position, _)| *position > 0) {
            let mut needed = [&needs[position + 1], self.plan.live(Vertex::In(wire.node))].concat();
            needed.sort_unstable();
            needed.dedup();
            needs[position] = needed;
        }
        for (position, wire) in wires.iter().enumerate() {
            let [rest] = self.blocks();
            if position + 1 < wires.len() {
                self.emit(Inst::Charge);
                let (point, keeps) = self.stop(Label::Ready, rest, &needs[position + 1], None);
                self.parking(Service::Fork(point), Vec::new(), keeps);
            }
            self.continue_with(None);
            self.follow(*wire, vertex);
            self.block = rest;
        }
    }

    fn follow(&mut self, wire: Wire, from: Vertex) {
        if !self.body[wire.node].is_break(wire.input) {
            if wire.back {
                self.emit(Inst::Charge);
            }
            return self.go_on(Spot::In(wire.node, wire.input), wire.node, self.plan.has_one_wire_in(wire.node));
        }
        if !self.plan.breaks_by_frame(wire.node) {
            return self.go(Spot::Done(wire.node));
        }
        // Whether or not this branch is in the pass, it has ended. If it is not, what follows it must go on.
        let contexts = if self.forked(from) { &[] } else { self.plan.continuations(from).0 };
        self.join(contexts);
        let pass = self.context(Context::Join(wire.node, 0));
        self.service(Service::Break(pass), Vec::new(), Vec::new());
        self.go(Spot::Ending);
    }

    fn forked(&self, vertex: Vertex) -> bool {
        matches!(vertex, Vertex::Out(node, output) if self.plan.forks(node, output))
    }

    pub(super) fn sequence(&mut self, node: NodeIndex) {
        // Sequences that share a tail can double the work at each step, so such a one counts as a call.
        let (contexts, may_end) = self.plan.continuations(Vertex::In(node));
        if contexts.len() + usize::from(may_end) > 1 && contexts.iter().any(|context| self.shares_tail(node, *context))
        {
            self.emit(Inst::Charge);
        }
        self.save(node, None);
        self.sequence_from(node, 0);
    }

    /// Whether a sequence is reached from one step of another, and from a later one too.
    fn shares_tail(&self, node: NodeIndex, context: Context) -> bool {
        let Context::Join(outer, _) = context else { return false };
        let (here, may_end) = self.plan.continuations(Vertex::In(node));
        let (around, outer_may_end) = self.plan.continuations(Vertex::In(outer));
        let again = |other: &Context| {
            *other != context && (matches!(other, Context::Join(of, _) if *of == outer) || around.contains(other))
        };
        matches!(self.body[outer].op, Op::Sequence) && (here.iter().any(again) || (may_end && outer_may_end))
    }

    fn sequence_from(&mut self, node: NodeIndex, first: usize) {
        let checked = &self.body[node];
        let output = (first..checked.then.len())
            .find(|output| !checked.then[*output].is_empty())
            .unwrap_or(checked.then.len() - 1);
        if checked.joins(output) {
            self.continue_with(Some(Context::Join(node, output)));
        } else {
            self.restore(node, None);
        }
        self.go(Spot::Out(node, output));
    }

    pub(super) fn switch(&mut self, node: NodeIndex, value: &Expr, cases: &[std::sync::Arc<Expr>]) {
        let subject = self.expr(value);
        for (output, case) in cases.iter().enumerate() {
            // An enum's variant that has no wire falls to `default`.
            if !self.body[node].then[output].is_empty() {
                let (case, [no], yes) = (self.expr(case), self.blocks(), self.spot(Spot::Out(node, output)));
                self.branch_on_equal(subject, case, yes, no);
                self.block = no;
            }
        }
        self.go(Spot::Out(node, cases.len()));
    }

    /// Every node that has a scope runs as a race does. The others have one branch that can win.
    pub(super) fn race(&mut self, node: NodeIndex, scope: &Scope) {
        let done = self.body[node].then.len() - 1;
        // A stage with no objectives has nothing to wait for, and must not leave that to `meanwhile`.
        let starts = |output: &usize| {
            !self.body[node].then[*output].is_empty() || (*output == 0 && !matches!(scope, Scope::Race(_)))
        };
        let wired: Vec<_> = (0..done).filter(starts).collect();
        if wired.is_empty() {
            self.produce(node, 0, Loc::Word(Kind::Int, int(0)));
            return self.go(Spot::Out(node, done));
        }
        let ([won], start) = (self.blocks(), self.block);
        let mut needed = self.plan.needed_after(self.body, node, 0);
        needed.retain(|value| self.plan.values.get(*value).0 != Held::Output(node, 0));
        let (finished, mut keeps) = self.stop(Label::Race, won, &needed, Some(Vertex::In(node)));
        let mut branches = Vec::new();
        for output in wired {
            self.block = start;
            self.emit(Inst::Charge);
            [self.block] = self.blocks();
            let label = if let Scope::Cutscene { .. } = scope { Label::Cue } else { Label::Ready };
            let (ready, kept) = self.stop(label, self.block, self.plan.live(Vertex::Out(node, output)), None);
            keeps.extend(kept);
            let end = match scope {
                Scope::Race(numbers) => self.marker(Label::Branch(numbers[output])),
                _ if output == 0 => self.marker(Label::Branch(1)),
                _ => PointId::SIDE,
            };
            branches.push((end, ready));
            self.continue_with(None);
            self.go(Spot::Out(node, output));
        }
        self.block = start;
        self.parking(Service::Race { done: finished, branches: branches.into() }, Vec::new(), keeps);
        self.finish_then(Exit::Unreachable, won);
        self.resumed_with(node, finished);
        self.go(Spot::Out(node, done));
    }

    /// Runs the node's first output as a flow of its own, and goes on in a new block that needs these values.
    pub(super) fn detach(&mut self, node: NodeIndex, needed: &[ValueId]) {
        let [rest] = self.blocks();
        self.emit(Inst::Charge);
        let (point, keeps) = self.stop(Label::Ready, rest, needed, Some(Vertex::In(node)));
        self.parking(Service::Detach(point), Vec::new(), keeps);
        self.continue_with(None);
        self.go(Spot::Out(node, 0));
        self.block = rest;
    }

    /// Goes on in a new block when `test` jumps to its first block and not its second, at once if it already does.
    pub(super) fn until(&mut self, label: u8, needed: &[ValueId], test: &dyn Fn(&mut Self, BlockId, BlockId)) {
        let [park, retest, unmet, met, on] = self.blocks();
        test(self, on, park);
        self.block = park;
        let (point, keeps) = self.stop(Label::Until(label), retest, needed, Some(Vertex::In(self.node)));
        self.last_stop().reads = self.inputs.dependencies.0[&(self.graph, self.node)].clone();
        self.parking(Service::Until(point), Vec::new(), keeps);
        self.finish_then(Exit::Unreachable, retest);
        test(self, met, unmet);
        self.block = unmet;
        self.finish_then(Exit::End, met);
        self.service(Service::Retest, Vec::new(), Vec::new());
        self.finish_then(Exit::Jump(on), on);
    }

    pub(super) fn unless_now_in_state(&mut self, state: StateId, outside: BlockId) {
        let cell = self.program[self.graph].state.expect("a graph with states has a word for them");
        let current = self.load(Cell::Variable(cell));
        self.unless_in_state(current, state, outside);
    }

    /// Goes to `outside` unless `current` is this state or one nested in it.
    pub(super) fn unless_in_state(&mut self, current: Word, state: StateId, outside: BlockId) {
        let span = &self.schema.graphs[self.graph].states[state].span;
        let (only, bounds) =
            ([(Test::NotEqual, span.start)], [(Test::LessInt, span.start), (Test::AtLeastInt, span.end)]);
        for (test, bound) in if span.len() == 1 { &only[..] } else { &bounds } {
            let [inside] = self.blocks();
            let exit =
                Exit::Branch { test: test.negated(), a: current, b: int(*bound as i64), yes: inside, no: outside };
            self.finish_then(exit, inside);
        }
    }
}

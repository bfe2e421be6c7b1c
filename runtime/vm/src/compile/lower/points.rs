//! A flow's own values, and the points at which it can park with them.

use wirework_graph::model::{Leaf, NodeIndex, Op, Vertex};

use super::{Loc, Lowerer, Spot};
use crate::{
    Ordered,
    bytecode::HeapAt,
    compile::{
        ir::{BlockId, Cell, Exit, Inst, Pin, Reg, Stop, Word},
        plan::{Context, Held},
    },
    opcodes::Test,
    program::{Kept, Label, Point, PointId, Probe, Service, ValueId},
    value::Field,
};

/// How many loops and sequences a wait can be inside.
const MAX_NESTING: usize = 1000;

impl Lowerer<'_> {
    /// A value's registers, and its flag if the flow may read it before producing it.
    fn registers(&mut self, id: ValueId) -> (Loc, Option<Reg>) {
        if let Some(known) = self.scope.values.get(&id) {
            return *known;
        }
        let (held, ty) = self.plan.values.get(id);
        let flagged =
            matches!(held, Held::Output(node, pin) if self.program[self.graph].latest.contains_key(&(node, pin)));
        let registers = (self.temp(ty), flagged.then(|| self.reg()));
        self.scope.values.insert(id, registers);
        registers
    }

    /// The registers of a value that something is known to need.
    pub(super) fn held(&mut self, held: Held) -> Loc {
        self.registers(self.plan.values.find(held).expect("the plan lists every value that is read")).0
    }

    /// Sets one of the flow's values, if anything needs it.
    pub(super) fn hold(&mut self, held: Held, value: Loc) {
        let Some(id) = self.plan.values.find(held) else { return };
        let (to, flag) = self.registers(id);
        if to != value {
            self.copy(to, value);
        }
        flag.into_iter().for_each(|flag| self.set(flag, Word::Constant(1)));
    }

    /// Gives a step's data output to this flow, to the joins that it is in, and to its instance.
    pub(super) fn produce(&mut self, node: NodeIndex, pin: usize, value: Loc) {
        self.probe_at(node, Probe::Gave(pin), Some(value));
        let Some(id) = self.plan.values.find(Held::Output(node, pin)) else { return };
        self.hold(Held::Output(node, pin), value);
        let value = self.registers(id).0;
        if let Some(&latest) = self.program[self.graph].latest.get(&(node, pin)) {
            self.write_field(latest, Cell::Variable, HeapAt::Variable, value);
        }
        if self.plan.values.is_published(id) {
            let (held, ty) = self.plan.values.get(id);
            self.program.graphs[self.graph.index()]
                .published
                .insert(id, (held.name(self.schema, self.body), ty.clone()));
            self.service(Service::Publish(id), vec![value], Vec::new());
        }
    }

    pub(super) fn leaf(&mut self, leaf: Leaf) -> Loc {
        if let Some((leaves, _)) = &self.shared {
            return leaves[&leaf];
        }
        let held = Held::of(leaf, self.body[self.node].page);
        let id = self.plan.values.find(held).expect("the plan lists every value that is read");
        let ((own, Some(flag)), Held::Output(node, pin)) = (self.registers(id), held) else { return self.held(held) };
        let (value, [passed, done]) = (self.temp(self.plan.values.get(id).1), self.blocks());
        self.leave_if(Test::NotEqual, Word::Slot(flag), Word::Constant(0), passed);
        let latest = self.read_field(self.program[self.graph].latest[&(node, pin)], Cell::Variable, HeapAt::Variable);
        self.copy(value, latest);
        self.finish_then(Exit::Jump(done), passed);
        self.copy(value, own);
        self.finish_then(Exit::Jump(done), done);
        value
    }

    pub(super) fn parking(&mut self, service: Service, ins: Vec<Loc>, keeps: Vec<Reg>) {
        self.emit(Inst::Service { service, ins, outs: Vec::new(), keeps });
    }

    /// Gives the branch's context, which is one of these if it has one, a parked frame.
    pub(super) fn join(&mut self, contexts: &[Context]) {
        let (values, outer) = self.enclosing(contexts);
        let mut keeps: Vec<_> = outer.into_iter().map(|(_, saved)| saved).collect();
        for id in values {
            let (loc, flag) = self.registers(id);
            keeps.extend(loc.regs().chain(flag));
        }
        let continuation = if contexts.is_empty() { Word::Constant(0) } else { Word::Slot(self.scope.continuation) };
        self.parking(Service::Join, vec![Loc::Word(crate::value::Kind::Int, continuation)], keeps);
        self.continue_with(None);
    }

    /// A point that has no code.
    pub(super) fn marker(&mut self, label: Label) -> PointId {
        self.program.points.push(Point { graph: self.graph, node: self.node, label, ..Point::default() });
        PointId::new(self.program.points.len() - 1)
    }

    /// A point of the current node that goes on at `block`, and the registers that parking there reads.
    ///
    /// It keeps `own`. With a vertex, it also keeps the continuation that the branch has there, and all that it needs.
    pub(super) fn stop(
        &mut self,
        label: Label,
        block: BlockId,
        own: &[ValueId],
        within: Option<Vertex>,
    ) -> (PointId, Vec<Reg>) {
        let id = self.marker(label);
        let contexts = within.map_or(&[][..], |vertex| self.plan.continuations(vertex).0);
        let stop = self.describe(id, block, own, contexts, within.map(|_| self.scope.continuation));
        let regs = stop.regs().collect();
        self.ir.points.push(stop);
        (id, regs)
    }

    pub(super) fn last_stop(&mut self) -> &mut Point {
        &mut self.ir.points.last_mut().expect("a stop has just been added").point
    }

    /// A point at which this step waits. It gives its data outputs only after that.
    pub(super) fn wait_stop(&mut self, label: Label, block: BlockId) -> (PointId, Vec<Reg>) {
        let node = self.node;
        let live =
            (0..self.body[node].then.len()).flat_map(|output| self.plan.live(Vertex::Out(node, output))).copied();
        let own: Vec<_> = live
            .filter(|id| !matches!(self.plan.values.get(*id).0, Held::Output(source, _) if source == node))
            .collect();
        self.stop(label, block, &own, Some(Vertex::In(node)))
    }

    /// Produces the data outputs that the point which has just been resumed was given.
    pub(super) fn resumed_with(&mut self, node: NodeIndex, point: PointId) {
        let types: Box<[_]> = self.body[node].shape.outputs.iter().map(|output| output.ty.clone()).collect();
        for (pin, value) in self.receive(Pin::Out, &types).into_iter().enumerate() {
            self.produce(node, pin, value);
        }
        self.ir
            .points
            .iter_mut()
            .rev()
            .find(|stop| stop.id == point)
            .into_iter()
            .for_each(|stop| stop.point.results = types.clone());
    }

    /// The point at which a context goes on.
    pub(super) fn context(&mut self, context: Context) -> PointId {
        if let Some(point) = self.scope.contexts.get(&context) {
            return *point;
        }
        let block = self.spot(Spot::After(context));
        let id = self.marker(Label::Ready);
        self.scope.contexts.insert(context, id);
        let stop = match context {
            Context::Join(node, output) if self.plan.parks(Vertex::Out(node, output)) => {
                let is_loop = matches!(self.body[node].op, Op::Loop(_));
                let label = if is_loop {
                    Label::Pass
                } else {
                    Label::Step(self.body[node].shape.flow_out[output].parse().unwrap_or(0))
                };
                let (own, saved) = (self.plan.needed_after(self.body, node, output), self.saved(node, None));
                let stop = self.describe(id, block, &own, self.plan.continuations(Vertex::In(node)).0, Some(saved));
                let broken = self.plan.breaks_by_frame(node).then(|| self.spot(Spot::Done(node)));
                Stop { point: Point { node, label, ..stop.point }, broken, ..stop }
            }
            _ => Stop { resumes: false, ..self.describe(id, block, &[], &[], None) },
        };
        self.ir.points.push(stop);
        id
    }

    fn describe(
        &mut self,
        id: PointId,
        block: BlockId,
        own: &[ValueId],
        contexts: &[Context],
        continuation: Option<Reg>,
    ) -> Stop {
        let (later, outer) = self.enclosing(contexts);
        let all = later.into_iter().map(|id| (id, false)).chain(own.iter().map(|id| (*id, true)));
        let kept = |(id, own): (ValueId, bool)| {
            let ((held, ty), (loc, flag)) = (self.plan.values.get(id), self.registers(id));
            let (name, field) = (held.name(self.schema, self.body), Field { kind: loc.kind(), at: 0 });
            (Kept { id, name, ty: ty.clone(), field, flag: None, own }, loc, flag)
        };
        let values = std::collections::BTreeMap::from_iter(all).into_iter().map(kept).collect();
        let point = std::mem::take(&mut self.program.points[id.index()]);
        Stop { id, point, block, broken: None, resumes: true, values, continuation, outer }
    }

    /// What these contexts, and those around them, need: their values, and the continuations that they restore.
    fn enclosing(&mut self, contexts: &[Context]) -> (Vec<ValueId>, Vec<(NodeIndex, Reg)>) {
        let (mut values, mut earliest, mut pending) =
            (Vec::new(), Ordered::<NodeIndex, usize>::default(), contexts.to_vec());
        while let Some(context) = pending.pop() {
            let Context::Join(node, output) = context else { continue };
            let known = earliest.entry(node).or_insert_with(|| {
                pending.extend(self.plan.continuations(Vertex::In(node)).0);
                output
            });
            *known = output.min(*known);
            if earliest.len() > MAX_NESTING || self.too_deep {
                self.too_deep = true;
                return Default::default();
            }
        }
        for (node, output) in &earliest {
            values.extend(self.plan.needed_after(self.body, *node, *output));
        }
        (values, earliest.keys().map(|node| (*node, self.saved(*node, None))).collect())
    }
}

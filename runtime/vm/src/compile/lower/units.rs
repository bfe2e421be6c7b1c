//! Cuts a graph into units, and writes the code with which each is entered.

use wirework_graph::{
    Type,
    model::{FunctionId, GraphId, Leaf, NodeIndex, Page, Trigger},
};

use super::{Ending, Loc, Lowerer, Spot, batch};
use crate::{
    Ordered, Value,
    bytecode::HeapAt,
    compile::{
        Compiler, Inputs, TooLarge,
        ir::{Cell, Exit, Inst, Ir, Pin, Word},
        plan::{self, Held},
    },
    opcodes::Test,
    program::{HandlerId, Probe},
    value::Kind,
};

/// Compiles all of a graph's handlers, functions and shared values.
pub(in crate::compile) fn graph(compiler: &mut Compiler<'_>, graph: GraphId) -> Result<(), TooLarge> {
    let inputs = compiler.inputs;
    let body = &inputs.checked.bodies[graph.index()];
    let components = plan::components(body);
    let mut units = Ordered::<usize, Vec<HandlerId>>::default();
    for handler in compiler.program[graph].handlers.clone().map(HandlerId::new) {
        units.entry(components[compiler.program[handler].node.index()]).or_default().push(handler);
    }
    for handlers in units.values() {
        let unit = compiler.new_unit();
        let mut lowerer = Lowerer::new(compiler, graph, unit, Ending::Flow);
        let guarded: Vec<_> = handlers.iter().map(|handler| lowerer.handler(*handler)).collect();
        let ir = lowerer.complete()?;
        let mut entries = compiler.finish(ir)?.into_iter();
        for (handler, guarded) in handlers.iter().zip(guarded) {
            let handler = &mut compiler.program.handlers[handler.index()];
            handler.entry = entries.next().unwrap_or_default();
            handler.guard = guarded.then(|| entries.next()).flatten();
        }
    }
    let entries: Ordered<_, _> = (body.entries.iter())
        .filter_map(
            |entry| if let Page::Function(function) = body[*entry].page { Some((function, *entry)) } else { None },
        )
        .collect();
    for &function in inputs.schema.graphs[graph].functions.values() {
        let mut lowerer = Lowerer::new(compiler, graph, Inputs::function_unit(function), Ending::Function(function));
        lowerer.function(function, entries.get(&function).copied());
        let ir = lowerer.complete()?;
        callable(compiler, ir)?;
    }
    for shared in 0..body.shared.len() {
        let mut lowerer = Lowerer::new(compiler, graph, inputs.shared_unit(graph, shared), Ending::Flow);
        lowerer.shared_value(shared);
        let ir = lowerer.complete()?;
        callable(compiler, ir)?;
    }
    if inputs.options.optimise && !inputs.options.probes {
        compiler.program.graphs[graph.index()].batch = batch::compile(compiler, graph)?;
    }
    Ok(())
}

fn callable(compiler: &mut Compiler<'_>, ir: Ir) -> Result<(), TooLarge> {
    let unit = ir.unit;
    compiler.entries[unit.index()] = compiler.finish(ir)?[0].pc;
    Ok(())
}

impl Lowerer<'_> {
    pub(super) fn complete(mut self) -> Result<Ir, TooLarge> {
        self.lower_pending();
        if self.too_deep { Err(TooLarge) } else { Ok(self.ir) }
    }

    pub(super) fn start(&mut self, node: NodeIndex) {
        (self.block, self.node) = (self.ir.add_block(), node);
        self.ir.starts.push(self.block);
    }

    /// Writes a handler's start, and then its guard's if it has one.
    fn handler(&mut self, id: HandlerId) -> bool {
        let (node, index) = (self.program[id].node, self.program[id].index);
        self.start(node);
        self.enter_handler(id);
        let Some(when) = &self.body[node].handlers[index].when else { return false };
        self.start(node);
        self.event_values(id, false);
        let verdict = self.word(when);
        self.finish(Exit::Verdict(verdict));
        true
    }

    pub(super) fn enter_handler(&mut self, id: HandlerId) {
        let node = self.program[id].node;
        let handler = &self.body[node].handlers[self.program[id].index];
        self.set(self.scope.continuation, Word::Constant(0));
        self.event_values(id, true);
        self.probe(Probe::Started);
        match (handler.output, handler.trigger) {
            (Some(output), _) => {
                self.probe(Probe::Ran);
                self.go(Spot::Out(node, output));
            }
            (None, Trigger::Alarm) => self.go(Spot::In(node, self.body[node].shape.flow_in.len())),
            (None, _) => self.go(Spot::In(node, 0)),
        }
    }

    /// Gives an event node's data outputs their values. A guard does that for itself alone.
    pub(super) fn event_values(&mut self, id: HandlerId, produces: bool) {
        let node = self.program[id].node;
        let (checked, index) = (&self.body[node], self.program[id].index);
        let handler = &checked.handlers[index];
        let pins: Vec<_> = handler.params.clone().chain(handler.sender).collect();
        let values = match handler.trigger {
            Trigger::Tick => {
                vec![self.constant(Value::Float(1.0 / f64::from(self.schema.project.tick_rate())), &Type::Float)]
            }
            _ => self.receive(Pin::Window, pins.iter().map(|pin| &checked.shape.outputs[*pin].ty)),
        };
        for (pin, value) in pins.into_iter().zip(values) {
            if produces { self.produce(node, pin, value) } else { self.hold(Held::Output(node, pin), value) }
        }
    }

    pub(super) fn function(&mut self, id: FunctionId, entry: Option<NodeIndex>) {
        let function = &self.schema.functions[id];
        self.start(entry.unwrap_or_default());
        let params = self.receive(Pin::Window, function.params.values());
        let Some(entry) = entry else { return self.go(Spot::Ending) };
        self.set(self.scope.continuation, Word::Constant(0));
        for (pin, value) in params.into_iter().enumerate() {
            self.probe_at(entry, Probe::Gave(pin), Some(value));
            self.hold(Held::Output(entry, pin), value);
        }
        for (index, _, local) in function.locals.iter() {
            let value = self.expr(&local.value);
            self.hold(Held::Local(id, index), value);
        }
        self.probe(Probe::Ran);
        self.go(Spot::Out(entry, 0));
    }

    /// Takes the number of the evaluation, then its leaves. It remembers its value for as long as that number lasts.
    fn shared_value(&mut self, index: usize) {
        let shared = &self.body.shared[index];
        self.start(shared.expr.node);
        let page = self.body[shared.expr.node].page;
        let leaves = shared.leaves.iter().map(|leaf| Held::of(*leaf, page).ty(self.schema, self.body));
        let types: Vec<_> = [Type::Int].into_iter().chain(leaves).collect();
        let params = self.receive(Pin::Window, &types);
        let evaluation = params[0].word();
        self.shared = Some((
            shared.leaves.iter().copied().zip(params[1..].iter().copied()).collect::<Ordered<Leaf, _>>(),
            evaluation,
        ));

        let (stamp, memo) = (self.scratch(Kind::Int), self.scratch(self.kind(&shared.expr.ty)));
        let [known] = self.blocks();
        let last = self.load(Cell::Global(stamp.at));
        self.leave_if(Test::Equal, last, evaluation, known);
        let value = self.expr(&shared.expr);
        self.write_field(memo, Cell::Global, HeapAt::Global, value);
        self.emit(Inst::Store { cell: Cell::Global(stamp.at), from: evaluation });
        self.finish_then(Exit::Jump(known), known);
        let value: Loc = self.read_field(memo, Cell::Global, HeapAt::Global);
        let heap_results = self.pass(Pin::Window, &[value]);
        self.finish(Exit::Return { heap_results, waits_for_branches: false });
    }

    /// A global that no save holds.
    pub(super) fn scratch(&mut self, kind: Kind) -> crate::value::Field {
        let globals = &mut self.program.globals;
        let field = globals.layout.add(kind);
        globals.words.resize(globals.layout.words, 0);
        globals.heap.resize(globals.layout.heap, Value::default());
        field
    }
}

//! Lowers what each node does when a flow reaches it.

use std::sync::Arc;

use smallvec::SmallVec;
use wirework_graph::{
    Type,
    model::{self, Expr, FunctionId, GraphId, NodeIndex, Op, ScreenMode, Send, StateId, Vertex},
    signature,
};

use super::{Loc, Lowerer, Spot, int};
use crate::{
    compile::{
        Inputs,
        ir::{BlockId, Cell, Exit, Inst, Pin, Word},
    },
    node::Code,
    opcodes::Test,
    program::{self, Label, Native, PointId, Probe, Recipients, Service},
    value::Kind,
};

impl Lowerer<'_> {
    pub(super) fn step(&mut self, node: NodeIndex, input: usize) {
        if input == 0 && self.body[node].redirected_to {
            self.stop(Label::Redirect, self.block, self.plan.live(Vertex::In(node)), Some(Vertex::In(node)));
        }
        // A node that watches runs each time that it fires, and one that waits does not run again for its own alarm.
        let is_alarm = input == self.body[node].shape.flow_in.len();
        let is_step = match &self.body[node].op {
            Op::WhenTrue(_) | Op::OnChange(_) => false,
            Op::Native(native) => !is_alarm || self.inputs.catalog[native.id].kind != signature::Kind::Wait,
            _ => true,
        };
        if is_step {
            self.probe(Probe::Ran);
        }
        match &self.body[node].op {
            Op::None => return self.end(Vertex::In(node)),
            Op::Branch(condition) => {
                let [yes, no] = [0, 1].map(|output| self.spot(Spot::Out(node, output)));
                return self.condition(condition, yes, no);
            }
            Op::Switch { value, cases } => return self.switch(node, value, cases),
            Op::Sequence => return self.sequence(node),
            Op::Loop(kind) => return self.begin_loop(node, kind),
            Op::Scope(scope) => return self.race(node, scope),
            Op::Open { graph, mode, variables } => return self.open_screen(node, *graph, *mode, variables),
            Op::Detach => {
                self.detach(node, self.plan.live(Vertex::Out(node, 1)));
                return self.go(Spot::Out(node, 1));
            }
            Op::WhenTrue(condition) => return self.when_true(node, condition),
            Op::OnChange(value) => return self.on_change(node, value),
            Op::Native(native) => return self.native_step(node, input, native),
            Op::Return(results) => {
                let results = self.exprs(results);
                let heap_results = self.pass(Pin::Window, &results);
                return self.finish(Exit::Return { heap_results, waits_for_branches: false });
            }
            Op::Ports(inputs) => {
                inputs[input].iter().for_each(|send| self.send(send));
                return self.end(Vertex::In(node));
            }
            Op::Place { variables, inputs, .. } => {
                let offset =
                    self.program[self.graph].parts.iter().find(|part| part.node == node).map_or(0, |part| part.offset);
                for (variable, value) in variables.iter().filter(|(_, value)| !value.is_literal()) {
                    let value = self.expr(value);
                    self.service(Service::SetPart { offset, variable: *variable }, vec![value], Vec::new());
                }
                let (port, args) = &inputs[input];
                let ins = [vec![Loc::Word(Kind::Int, int(0)); 3], self.exprs(args)].concat();
                self.service(Service::Send(*port, Recipients::Part(offset)), ins, Vec::new());
                return self.end(Vertex::In(node));
            }
            Op::Wait(seconds) => {
                let (seconds, [awake]) = (self.word(seconds), self.blocks());
                let (point, keeps) = self.wait_stop(Label::Timer, awake);
                self.finish_then(Exit::Sleep { seconds, point, keeps }, awake);
            }
            Op::WaitUntil(condition) => {
                self.until(0, &self.watching(node, condition), &|lowerer, yes, no| {
                    lowerer.condition(condition, yes, no)
                });
            }
            Op::WaitEvent { port, from } => {
                let (from, [heard]) = (self.expr(from), self.blocks());
                let (point, keeps) = self.wait_stop(Label::Event, heard);
                self.parking(Service::Await(*port, point), vec![from], keeps);
                self.finish_then(Exit::Unreachable, heard);
                self.resumed_with(node, point);
            }
            Op::Set(place, value) => {
                let value = self.expr(value);
                self.assign(place, value);
            }
            Op::Capture(value) => {
                let value = self.expr(value);
                self.produce(node, 0, value);
            }
            Op::Emit(port, args) => self.act(Service::Emit(*port), args),
            Op::Send(send) => self.send(send),
            Op::Consume => self.act(Service::Consume, &[]),
            Op::Cancel(port) => self.act(Service::Cancel(*port), &[]),
            Op::Link { connect, source, output, target, input } => {
                self.act(
                    Service::Link { connect: *connect, output: *output, input: *input },
                    &[source.clone(), target.clone()],
                );
            }
            Op::Spawn { prefab, position, variables } => {
                let ins = [position]
                    .into_iter()
                    .chain(variables.iter().map(|(.., value)| value))
                    .map(|value| self.expr(value))
                    .collect();
                let service =
                    Service::Spawn(*prefab, variables.iter().map(|(graph, variable, _)| (*graph, *variable)).collect());
                let object = self.service_giving(service, ins, &Type::Object);
                self.produce(node, 0, object);
            }
            Op::Call(function, args) => self.call_step(node, *function, args),
            Op::Go(state) => self.change_state(*state),
        }
        self.leave(node);
    }

    fn act(&mut self, service: Service, args: &[Arc<Expr>]) {
        let ins = self.exprs(args);
        self.service(service, ins, Vec::new());
    }

    fn send(&mut self, send: &Send) {
        let (recipients, to) = match &send.to {
            model::Recipients::Object(to) => (Recipients::Object, self.expr(to)),
            model::Recipients::Bubble(to) => (Recipients::Bubble, self.expr(to)),
            model::Recipients::Each(to) => (Recipients::Each, self.expr(to)),
            model::Recipients::All => (Recipients::All, Loc::Word(Kind::Object, int(0))),
        };
        let (timing, args) = ([self.expr(&send.delay), self.expr(&send.priority)], self.exprs(&send.args));
        let is_plain = matches!(recipients, Recipients::Object)
            && self.inputs.options.optimise
            && self.program[send.port].is_small()
            && timing.iter().all(|loc| matches!(loc, Loc::Word(_, Word::Constant(0))));
        if is_plain {
            let word = args.first().copied().unwrap_or(Loc::Word(Kind::Int, int(0)));
            return self.service(Service::Post(send.port), vec![to, word], Vec::new());
        }
        self.service(Service::Send(send.port, recipients), [&[to], &timing[..], &args].concat(), Vec::new());
    }

    fn call_step(&mut self, node: NodeIndex, function: FunctionId, args: &[Arc<Expr>]) {
        let (callee, args) = (Inputs::function_unit(function), self.exprs(args));
        if !self.inputs.plans.functions[function.index()] {
            let results = self.call(function, &args);
            return results.into_iter().enumerate().for_each(|(pin, value)| self.produce(node, pin, value));
        }
        self.pass(Pin::Out, &args);
        let [back] = self.blocks();
        let (point, keeps) = self.wait_stop(Label::Call, back);
        self.emit(Inst::Call { callee, counted: true, point: Some(point), keeps });
        self.finish_then(Exit::Jump(back), back);
        self.resumed_with(node, point);
    }

    fn open_screen(&mut self, node: NodeIndex, graph: GraphId, mode: ScreenMode, given: &[(usize, Arc<Expr>)]) {
        let (checked, [closed]) = (&self.body[node], self.blocks());
        let ins = given.iter().map(|(_, value)| self.expr(value)).collect();
        let variables = given.iter().map(|(variable, _)| *variable).collect();
        let mut results = self.wait_for_ticket(closed, |point| Service::Open { graph, mode, variables, point }, ins);
        let exit = results.pop().expect("the exit follows the outputs");
        results.into_iter().enumerate().for_each(|(pin, value)| self.produce(node, pin, value));
        for output in 1..checked.then.len() {
            let taken = self.spot(Spot::Out(node, output));
            self.leave_if(Test::Equal, exit.word(), int(output as i64), taken);
        }
        self.go(Spot::Out(node, 0));
    }

    /// Parks until a ticket is handed back, and goes on in `resumed`. Gives the node's data outputs, and then its exit.
    fn wait_for_ticket(&mut self, resumed: BlockId, park: impl FnOnce(PointId) -> Service, ins: Vec<Loc>) -> Vec<Loc> {
        let (point, keeps) = self.wait_stop(Label::Ticket, resumed);
        let outputs = self.body[self.node].shape.outputs.iter();
        let types: Box<[_]> = outputs.map(|output| output.ty.clone()).chain([Type::Int]).collect();
        self.last_stop().results = types.clone();
        self.parking(park(point), ins, keeps);
        self.finish_then(Exit::Unreachable, resumed);
        self.receive(Pin::Out, &types)
    }

    fn change_state(&mut self, state: StateId) {
        let (code, states) = (&self.program[self.graph], &self.schema.graphs[self.graph].states);
        // With nothing to start, cancel or wake, a state is only a number.
        let plain = code.states.iter().flatten().all(Vec::is_empty)
            && !code.flows_in_states
            && code.variables.watched.last() == Some(&false);
        match code.state.filter(|_| plain) {
            Some(cell) => {
                self.emit(Inst::Store {
                    cell: Cell::Variable(cell),
                    from: int(states[state].innermost.index() as i64),
                });
                if self.inputs.options.probes {
                    self.act(Service::Touch(self.schema.graphs[self.graph].variables.len()), &[]);
                }
            }
            None => {
                // States can enter each other for ever, so a change counts as a call.
                self.emit(Inst::Charge);
                self.act(Service::Go(state), &[]);
            }
        }
    }

    /// How many of these pins are numbered and wired, and each pin's index as its function counts them.
    fn positions(numbered: usize, wired: impl Fn(usize) -> bool, pins: usize) -> (usize, SmallVec<[usize; 4]>) {
        let count = (0..numbered).filter(|pin| wired(*pin)).count();
        let mut next = 0..;
        (
            count,
            (0..pins)
                .map(|pin| if pin >= numbered || wired(pin) { next.next().unwrap_or(0) } else { usize::MAX })
                .collect(),
        )
    }

    fn native_step(&mut self, node: NodeIndex, input: usize, native: &model::Native) {
        let (checked, signature) = (&self.body[node], &self.inputs.catalog[native.id]);
        let Code::Function(function) = self.inputs.code[native.id.index()][native.overload] else {
            unreachable!("intrinsics are pure")
        };
        let numbered_in = checked.shape.flow_in.len() - signature.flow_in.named.len();
        let (inputs, entries) =
            Self::positions(numbered_in, |pin| self.plan.is_wired(node, pin), checked.shape.flow_in.len() + 1);
        let numbered_out = checked.then.len() - signature.flow_out.named.len();
        let (outputs, exits) = Self::positions(numbered_out, |pin| !checked.then[pin].is_empty(), checked.then.len());
        let memory = self.program[self.graph].memory.get(&node).cloned();
        let (memory, alarm) = memory.map_or((0..0, None), |memory| (memory.words, memory.alarm));

        let args = self.exprs(&native.args);
        let results: Vec<_> = checked.shape.outputs.iter().map(|output| self.temp(&output.ty)).collect();
        let exit = self.temp(&Type::Int);
        let outs = [&results[..], &[exit]].concat();
        let call = |place| {
            let acts = signature.uses_context;
            Service::Native(Box::new(Native {
                function,
                place,
                is_step: true,
                acts,
                skip: 0,
                memory,
                alarm,
                input: (entries[input], inputs),
                outputs,
            }))
        };
        match &native.place {
            Some(place) => self.change(place, |place| call(Some(place)), args, outs),
            None => self.service(call(None), args, outs),
        }

        if signature.kind == signature::Kind::Wait {
            let [hold, resumed, choose] = self.blocks();
            self.leave_if(Test::Equal, exit.word(), int(program::Exit::Wait as i64), hold);
            let ran = std::mem::replace(&mut self.block, hold);
            let given = self.wait_for_ticket(resumed, Service::Hold, Vec::new());
            results.iter().chain([&exit]).zip(given).for_each(|(to, from)| self.copy(*to, from));
            self.finish_then(Exit::Jump(choose), ran);
            self.finish_then(Exit::Jump(choose), choose);
        }
        results.into_iter().enumerate().for_each(|(pin, value)| self.produce(node, pin, value));
        if !signature.chooses {
            return self.leave(node);
        }
        let is_probed = self.inputs.options.probes;
        let matters = |(output, number): &(usize, usize)| {
            !checked.then[*output].is_empty() || (is_probed && *number != usize::MAX)
        };
        for (output, number) in exits.into_iter().enumerate().filter(matters) {
            let taken = self.spot(Spot::Out(node, output));
            self.leave_if(Test::Equal, exit.word(), Word::Constant(number as u64), taken);
        }
        // An output has all that the input can continue with, and what a wait adds to that.
        self.end(if checked.then.is_empty() { Vertex::In(node) } else { Vertex::Out(node, 0) });
    }
}

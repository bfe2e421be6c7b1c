//! Reports faults, and cancels what they end.

use wirework_graph::model::{GraphId, NodeIndex, Trigger};

use super::{Runner, Stack, Stop};
use crate::{
    Fault, Halt, Location, Output, Traced,
    bytecode::Instr,
    program::{HandlerId, Label, Program},
    state::{Cursor, InstanceId, State, Strand, past_limit},
};

impl Program {
    pub fn location(&self, graph: GraphId, node: NodeIndex) -> Location {
        Location { file: self.schema.graphs[graph].file.clone(), node: self.node(graph, node).id.clone() }
    }

    /// The node of the instruction before this one.
    pub fn location_before(&self, pc: u32) -> Location {
        let (graph, node) = self.origins[pc as usize - 1];
        self.location(graph, node)
    }
}

impl State {
    pub fn switch_off(&mut self, program: &Program, instance: InstanceId, handler: HandlerId) {
        let listener = self.listener(instance, handler);
        self.switched_off.insert(listener, ());
        self.work.held -= self.held.swap_remove(&listener).map_or(0, |events| events.len());
        self.tables[instance.graph.index()].has_switched_off |= program[handler].trigger == Trigger::Tick;
    }

    /// A fault at a handler's own node.
    pub(super) fn fault_of(&self, program: &Program, strand: Strand, cause: String) -> Box<Fault> {
        let (object, handler) = (self.instance(strand.instance).object, &program[strand.handler]);
        let (at, object_name) =
            (program.location(handler.graph, handler.node), self.objects.name(&program.schema, object).into());
        Box::new(Fault { tick: self.tick, cause, at, trail: Vec::new(), object, object_name })
    }
}

impl Stack {
    /// The calls that the running branch is inside, innermost first, and last its event node.
    pub fn trail(&self, program: &Program, state: &State) -> Vec<Location> {
        let (strand, is_call) =
            (state.work.strand, |pc: &u32| matches!(program.code[*pc as usize - 1], Instr::Call { .. }));
        let calls = self.returns.iter().rev().map(|back| back.pc).filter(is_call).map(|pc| program.location_before(pc));
        let parked = state.flows.ancestors(strand.parent).map(|id| &program[state.flows[id].point]);
        let parked = parked.filter(|point| point.label == Label::Call).map(|point| (point.graph, point.node));
        let outer = parked.chain([(program[strand.handler].graph, program[strand.handler].node)]);
        calls.chain(outer.map(|(graph, node)| program.location(graph, node))).collect()
    }
}

impl Runner<'_> {
    pub(super) fn cause(&self, stop: &Stop) -> String {
        match stop {
            Stop::Fault(failure) => failure.0.clone(),
            _ => past_limit("steps", self.program.limits.steps, "loop passes, calls and branches ran in one tick").0,
        }
    }

    /// Reports a fault of the running branch. Passing the step limit also switches its handler off.
    #[cold]
    pub(super) fn report(&mut self, stop: &Stop, cursor: &Cursor) {
        let (program, mut cause) = (self.program, self.cause(stop));
        let state = &mut self.machine.state;
        let strand = state.work.strand;
        if matches!(stop, Stop::Exhausted) {
            cause.push_str("; the handler is switched off on this object");
            state.switch_off(program, strand.instance, strand.handler);
        }
        let mut fault = state.fault_of(program, strand, cause);
        (fault.at, fault.trail) = (program.location_before(cursor.pc), self.stack.trail(program, state));
        state.trace_here(program, Traced::Faulted);
        state.outbox.output.push(Output::Fault(fault));
    }

    /// Reports a fault, and cancels all that the flow's event started, except what was detached.
    #[cold]
    pub(super) fn fault(&mut self, stop: &Stop, cursor: &Cursor) {
        self.report(stop, cursor);
        let state = &mut self.machine.state;
        if let Some(tested) = state.work.testing.take() {
            state.work.strand.parent = tested;
        }
        state.cancel_running_flow();
        state.flow_ended(self.program);
    }

    #[inline]
    pub(super) fn within_budget(&mut self) -> Result<(), Halt> {
        if self.machine.state.work.spent <= self.program.budget() { Ok(()) } else { Err(self.stop_game()) }
    }

    #[cold]
    fn stop_game(&mut self) -> Halt {
        let (program, state) = (self.program, &mut self.machine.state);
        let cause = format!(
            "this tick took more than {} steps, a hundred times the project's limit `steps`, so the game has stopped",
            program.budget()
        );
        let strand = state.work.strand;
        let is_known = state
            .tables
            .get(strand.instance.graph.index())
            .is_some_and(|table| table.instances.len() > strand.instance.row as usize);
        let fault = if is_known && !program.handlers.is_empty() {
            state.fault_of(program, strand, cause)
        } else {
            let at = Location { file: "project.ron".into(), node: Default::default() };
            Box::new(Fault {
                tick: state.tick,
                cause,
                at,
                trail: Vec::new(),
                object: Default::default(),
                object_name: String::new(),
            })
        };
        Halt::Stopped(state.stopped.insert(fault).clone())
    }
}

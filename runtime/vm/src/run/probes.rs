//! Runs probes.

use super::{Runner, Stop};
use crate::{
    Glimpse, Traced,
    program::{HandlerId, Loc, Probe},
    state::{Cursor, InstanceId},
};

impl Runner<'_> {
    pub(super) fn probe(&mut self, probe: &Probe, value: Option<Loc>, cursor: &Cursor) -> Result<(), Stop> {
        if self.machine.state.observer.is_none() && !matches!(probe, Probe::Ran) {
            return Ok(());
        }
        let (program, glimpse) = (self.program, value.map(|value| Glimpse::of(&self.read(value, cursor))));
        let (state, origin) = (&mut self.machine.state, program.origins[cursor.pc as usize - 1]);
        let shape = &program.node(origin.0, origin.1).shape;
        // A condition may be tested or skipped with nothing to show for it, so its functions' nodes are no steps.
        let is_step = matches!(probe, Probe::Ran) && !state.work.is_asking && state.work.testing.is_none();
        if is_step {
            state.work.probes += 1;
            state.observe_step(origin);
        }
        let what = match (probe, glimpse) {
            (Probe::Ran, _) => Traced::Ran,
            (Probe::Took(output), _) => Traced::Took(shape.flow_out[*output].clone()),
            (Probe::Read(input), Some(value)) => Traced::Read(input.clone(), value),
            (Probe::Gave(output), Some(value)) => Traced::Gave(shape.outputs[*output].name.clone(), value),
            _ => {
                state.observe_start(program);
                return Ok(());
            }
        };
        state.trace(program, state.work.strand.instance, origin, what);
        let pauses = is_step && state.work.pause_at.take_if(|at| *at <= state.work.probes).is_some();
        if pauses { Err(Stop::Paused) } else { Ok(()) }
    }

    /// Notes why a handler has not taken its event. If it `listens`, its `when` was false.
    #[cold]
    pub(super) fn trace_refusal(&mut self, instance: InstanceId, id: HandlerId, listens: bool) {
        let what = match () {
            () if listens => Traced::Declined,
            () if self.is_switched_off(instance, id) => Traced::SwitchedOff,
            () if self.machine.state.instance(instance).is_alive() => Traced::OutOfState,
            () => return,
        };
        let handler = &self.program[id];
        self.machine.state.trace(self.program, instance, (handler.graph, handler.node), what);
    }
}

//! The one trampoline through which compiled code calls a node's Rust function.

use super::{Runner, Stop, places::within_size};
use crate::{
    Call, Failure, Value,
    program::{Exit, HandlerId, Native, Service, Site},
    state::{Cursor, InstanceId, Notice},
};

/// The node that a function runs for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Caller {
    /// None for an expression that the host evaluates on no object.
    pub instance: Option<InstanceId>,
    /// The word that holds the node's alarm, and the handler that the alarm starts.
    pub alarm: Option<(u32, HandlerId)>,
    /// How many numbered flow inputs are wired, and how many outputs.
    pub wired: (usize, usize),
}

impl Runner<'_> {
    #[inline(never)]
    pub(super) fn native(&mut self, site: &Site, cursor: &Cursor) -> Result<(), Stop> {
        let Service::Native(native) = &site.service else { unreachable!("this instruction is made from this service") };
        self.machine.state.remove_woken();
        let mut call = self.stack.call.take().unwrap_or_default();
        call.reset();
        let outcome = self.call_native(native, site, cursor, &mut call);
        if let (Err(_), Some(ticket)) = (&outcome, call.ticket) {
            self.machine.state.outbox.notices.push(Notice::Cancelled(ticket));
        }
        call.args.clear();
        call.results.clear();
        self.stack.call = Some(call);
        Ok(outcome?)
    }

    fn call_native(&mut self, native: &Native, site: &Site, cursor: &Cursor, call: &mut Call) -> Result<(), Failure> {
        let (instance, limit) = (self.machine.state.work.strand.instance, self.program.limits.value_size);
        let caller = Caller { instance: Some(instance), alarm: native.alarm, wired: (native.input.1, native.outputs) };
        (call.input, call.outputs) = (native.input, native.outputs);
        call.args.extend(native.place.as_ref().map(|_| Value::default()));
        let first = native.place.as_ref().map_or(0, |place| place.operands());
        for loc in &site.ins[first..] {
            call.args.push(self.value(*loc, cursor));
        }
        if !native.memory.is_empty() {
            call.memory.clear();
            call.memory.extend_from_slice(&self.machine.state.row(instance).words[native.memory.clone()]);
        }
        let mut outs = &site.outs[..];
        match &native.place {
            None => self.host.call(native.function, self.machine, call, caller)?,
            Some(place) => {
                let (outcome, rest) = self.at_place(place, (&site.ins, outs), false, cursor, |runner, part| {
                    std::mem::swap(part, &mut call.args[0]);
                    let outcome = runner.host.call(native.function, runner.machine, call, caller);
                    std::mem::swap(part, &mut call.args[0]);
                    within_size(part.size(), limit).inspect_err(|_| cut_down(part, limit as usize)).and(outcome)
                })?;
                outcome.ok_or("the object whose variable this changes is gone")??;
                outs = rest;
            }
        }
        if !native.memory.is_empty() {
            self.machine.state.row(instance).words[native.memory.clone()].copy_from_slice(&call.memory);
        }
        if let Some((exit, data)) = outs.split_last().filter(|_| native.is_step) {
            let taken = if call.ticket.is_some() {
                Exit::Wait as i64
            } else {
                call.exit.map_or(Exit::End as i64, |exit| exit as i64)
            };
            self.write(*exit, cursor, Value::Int(taken));
            outs = data;
        }
        for (loc, result) in outs.iter().zip(call.results.iter_mut().skip(native.skip).map(std::mem::take)) {
            within_size(result.size(), limit)?;
            self.write(*loc, cursor, result);
        }
        Ok(())
    }
}

/// A variable that has outgrown the limit must not go on growing with each fault.
fn cut_down(value: &mut Value, limit: usize) {
    match value {
        Value::List(list) => list.truncate(limit),
        Value::Map(map) => map.truncate(limit),
        Value::Text(text) => *text = text[..text.floor_char_boundary(limit)].into(),
        _ => {}
    }
}

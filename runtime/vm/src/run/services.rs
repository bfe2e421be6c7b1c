//! The operations that are too rare or too large to be instructions.

use std::fmt::Write;

use wirework_graph::model::{PortId, PortKind};

use super::{
    Runner, Stop,
    easing::blend,
    places::{self, within_size},
};
use crate::{
    Failure, Object, Value, Vec2,
    opcodes::Test,
    program::{Loc, PointId, Recipients, Service, Site},
    state::{Args, ClockId, Cursor, Event, InstanceId, Link, Notice, Origin, Route, Wait},
};

/// Text that refuses to grow past a limit, since printing nested lists could otherwise take all memory.
pub(crate) struct Bounded<'a>(pub &'a mut String, pub usize);

impl Write for Bounded<'_> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.push_str(text);
        if self.0.len() <= self.1 { Ok(()) } else { Err(std::fmt::Error) }
    }
}

/// Prints values one after another.
pub(super) fn format(
    buffer: &mut String,
    limit: u32,
    parts: impl IntoIterator<Item = impl std::fmt::Display>,
) -> Result<Value, Failure> {
    buffer.clear();
    let mut text = Bounded(buffer, limit as usize);
    _ = parts.into_iter().try_for_each(|part| write!(text, "{part}"));
    within_size(buffer.len(), limit).map(|()| buffer.as_str().into())
}

pub(super) fn compare(test: Test, a: &Value, b: &Value) -> bool {
    if test == Test::Equal { a == b } else { test.holds((a.order(b) as i64).cast_unsigned(), 0) }
}

impl Runner<'_> {
    #[inline(never)]
    pub(super) fn service(&mut self, site: &Site, cursor: &mut Cursor) -> Result<(), Stop> {
        let (program, ins) = (self.program, &site.ins[..]);
        self.machine.state.remove_woken();
        let (schema, instance) = (&*program.schema, self.machine.state.work.strand.instance);
        let result = match &site.service {
            Service::Copy => self.value(ins[0], cursor),
            Service::Format => {
                let mut buffer = std::mem::take(&mut self.stack.text);
                let text =
                    format(&mut buffer, program.limits.value_size, ins.iter().map(|part| self.read(*part, cursor)));
                self.stack.text = buffer;
                text?
            }
            Service::Build(ty) => Value::build(schema, ty, ins.iter().map(|part| self.value(*part, cursor))),
            Service::Field(field) => match &*self.read(ins[0], cursor) {
                Value::Struct(value) => value.field(*field).cloned().unwrap_or_default(),
                _ => Value::default(),
            },
            Service::Index => places::index(&self.read(ins[0], cursor), &self.read(ins[1], cursor))?,
            Service::EntryAt => {
                let Value::Map(map) = self.value(ins[0], cursor) else { return Ok(()) };
                let Some((key, value)) = map.entry_at(self.bare(ins[1], cursor) as usize) else { return Ok(()) };
                self.write(site.outs[1], cursor, value.clone());
                key.clone()
            }
            Service::Compare(test) => compare(*test, &self.read(ins[0], cursor), &self.read(ins[1], cursor)).into(),
            Service::Differs => self.read(ins[0], cursor).differs(&self.read(ins[1], cursor)).into(),
            Service::Placement(placement) => {
                let object = self.machine.state.placed(program, *placement);
                self.machine.state.finish_objects(program);
                object.into()
            }
            Service::Other { graph, variable } => {
                let state = &self.machine.state;
                match state.behaviour(Object(self.bare(ins[0], cursor)), *graph) {
                    Some(other) => state.variable(program, other, *variable),
                    None => Value::default_of(schema, schema.graphs[*graph].variables[*variable].ty()),
                }
            }
            Service::Ticks => Value::Int(program.ticks(f64::from_bits(self.bare(ins[0], cursor))).cast_signed()),
            Service::Blend { ease } => {
                let [tick, ticks] = [2, 3].map(|index| self.bare(ins[index], cursor));
                blend(&self.read(ins[0], cursor), &self.read(ins[1], cursor), *ease, tick, ticks)
            }
            Service::Spawn(prefab, variables) => {
                let [x, y] = self.read(ins[0], cursor).pair().map(f64::from_bits);
                // It joins its spawner's level. What the whole game's graphs and cutscenes spawn joins the current one.
                let state = &self.machine.state;
                let own =
                    self.machine.level_of(state.instance(instance).object).filter(|_| !state.work.strand.in_scene);
                let clock = ClockId::of(own.or(state.level));
                let object = self.machine.state.spawn(program, Origin::Prefab(*prefab), clock, Vec2::new(x, y))?;
                for (&(graph, variable), value) in variables.iter().zip(&ins[1..]) {
                    let (value, state) = (self.value(*value, cursor), &mut self.machine.state);
                    state
                        .behaviour(object, graph)
                        .into_iter()
                        .for_each(|new| state.row(new).set(program[graph].variables.fields[variable], value.clone()));
                }
                if self.machine.state.observer.is_some() {
                    self.machine.state.observe_spawning(program, object);
                }
                self.host.notify(self.machine);
                object.into()
            }
            _ => return self.act(site, cursor),
        };
        self.write(site.outs[0], cursor, result);
        Ok(())
    }

    /// The services that have no result of their own.
    fn act(&mut self, site: &Site, cursor: &mut Cursor) -> Result<(), Stop> {
        let (program, ins) = (self.program, &site.ins[..]);
        let state = &mut self.machine.state;
        let instance = state.work.strand.instance;
        match &site.service {
            Service::Fault(cause) => return Err(Failure::from(*cause).into()),
            Service::Push => {
                if let (item, Loc::Heap(at)) = (self.value(ins[1], cursor), ins[0])
                    && let Value::List(list) = self.heap_mut(at, cursor)
                {
                    list.push(item);
                }
            }
            Service::Assign(place) => {
                let value = self.value(ins[place.operands()], cursor);
                self.at_place(place, (ins, &site.outs), true, cursor, |_, part| *part = value)?;
            }
            Service::Touch(variable) => state.touch(program, instance, *variable),
            Service::TouchGlobal(global) => state.touch_global(program, *global),
            // While its caller is on the stack, a function has no parked frames of its own.
            Service::Publish(_) | Service::Share(_) if !self.stack.returns.is_empty() => {}
            Service::Publish(id) => {
                let (value, state) = (self.value(ins[0], cursor), &mut self.machine.state);
                state.publish(program, state.work.strand.parent, *id, &value);
            }
            Service::Share(id) => {
                let value = self.value(ins[0], cursor);
                self.machine.state.share(program, *id, &value);
            }
            Service::Emit(port) => self.with_args(ins, cursor, |runner, words, heap| {
                runner.machine.state.emit(program, instance, *port, words, heap)
            })?,
            Service::Send(port, recipients) => self.with_args(&ins[3..], cursor, |runner, words, heap| {
                let timing = (f64::from_bits(runner.bare(ins[1], cursor)), runner.bare(ins[2], cursor).cast_signed());
                runner.send(*port, (*recipients, runner.value(ins[0], cursor)), timing, (words, heap))
            })?,
            Service::Post(port) => {
                let (to, word) = (self.value(ins[0], cursor), [self.bare(ins[1], cursor)]);
                self.send(*port, (Recipients::Object, to), (0.0, 0), (&word[..program[*port].layout.words], &[]))?;
            }
            Service::SetPart { offset, variable } => {
                let (value, state) = (self.value(ins[0], cursor), &mut self.machine.state);
                let placed = state.part(state.instance(instance).object, state.instance(instance).part + offset);
                placed.into_iter().for_each(|placed| state.set_variable(program, placed, *variable, value.clone()));
            }
            Service::Consume => state.work.delivery.consumed = true,
            Service::Cancel(port) => {
                let sender = state.instance(instance).object;
                state.cancellable.retain(&(sender, *port), |letter| {
                    state.letters.remove(letter);
                    false
                });
            }
            Service::Link { connect, output, input } => {
                let [source, target] = [0, 1].map(|index| Object(self.bare(ins[index], cursor)));
                let link = Link { output: *output, input: *input, target };
                self.machine.state.objects.link(program, source, link, *connect);
            }
            Service::Go(target) => state.go(program, instance, *target),
            Service::Yield if state.work.has_tasks() => return Err(Stop::Yield),
            Service::Probe(probe) => return self.probe(probe, ins.first().copied(), cursor),
            Service::Retest => {
                cursor.fuel = cursor.fuel.checked_sub(1).ok_or(Stop::Exhausted)?;
                if let Some(flow) = state.work.testing.take() {
                    state.observe_holding(program, flow);
                    state.remove(flow);
                }
            }
            _ => return self.suspend(site, cursor),
        }
        Ok(())
    }

    /// The services that park a frame.
    fn suspend(&mut self, site: &Site, cursor: &mut Cursor) -> Result<(), Stop> {
        let (program, state) = (self.program, &self.machine.state);
        match &site.service {
            Service::Join => self.join(PointId::new(self.bare(site.ins[0], cursor) as usize), cursor),
            Service::Fork(rest) => self.park(*rest, Wait::Turn, cursor)?,
            Service::Detach(rest) => self.detach(*rest, cursor)?,
            Service::Break(pass) => self.break_loop(*pass),
            Service::Race { done, branches } => {
                return Err(self.race(*done, branches, cursor).map(|()| Stop::Parked)?);
            }
            Service::Open { graph, mode, variables, point } => {
                let screen = self.machine.state.open_screen(program, *graph, *mode)?;
                for (variable, value) in variables.iter().zip(&site.ins) {
                    let (value, state) = (self.value(*value, cursor), &mut self.machine.state);
                    let new = state.behaviour(screen.object, *graph);
                    new.into_iter().for_each(|new| state.set_variable(program, new, *variable, value.clone()));
                }
                return Err(self.park(*point, Wait::Ticket(screen.ticket), cursor).map(|()| Stop::Parked)?);
            }
            Service::Until(point) => {
                return Err(self.park(*point, Wait::Until { suspected: false }, cursor).map(|()| Stop::Parked)?);
            }
            Service::Await(port, point) => {
                let is_output = matches!(program.schema.ports[*port].kind, PortKind::Output(_));
                let object = if is_output {
                    Object(self.bare(site.ins[0], cursor))
                } else {
                    state.instance(state.work.strand.instance).object
                };
                return Err(self.park(*point, Wait::Event(*port, object), cursor).map(|()| Stop::Parked)?);
            }
            Service::Hold(point) => {
                let Some(ticket) = self.stack.call.as_ref().and_then(|call| call.ticket) else { return Ok(()) };
                let parked = self.park(*point, Wait::Ticket(ticket), cursor);
                self.machine.state.outbox.notices.extend(parked.is_err().then_some(Notice::Cancelled(ticket)));
                return Err(parked.map(|()| Stop::Parked)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn with_args<R>(&mut self, locs: &[Loc], cursor: &Cursor, act: impl FnOnce(&mut Self, &[u64], &[Value]) -> R) -> R {
        // One word or none is the usual case, and needs no buffer.
        match *locs {
            [] => return act(self, &[], &[]),
            [Loc::Word(_, word)] => return act(self, &[self.word(word, cursor)], &[]),
            _ => {}
        }
        let mut args = std::mem::take(&mut self.stack.args);
        self.gather(locs, cursor, &mut args);
        let result = act(self, &args.words, &args.heap);
        args.clear();
        self.stack.args = args;
        result
    }

    fn send(
        &mut self,
        port: PortId,
        (recipients, to): (Recipients, Value),
        (delay, priority): (f64, i64),
        (words, heap): (&[u64], &[Value]),
    ) -> Result<(), Failure> {
        let (program, state) = (self.program, &mut self.machine.state);
        let from = state.work.strand.instance;
        let crate::state::Instance { object: sender, part, .. } = *state.instance(from);
        let clock = state.clock_of(&state.work.strand);
        state.count_send(program, sender)?;
        let mut post = |target: Object, route: Option<Route>| {
            let has_graph = state.objects.mailbox(target).is_some_and(|mailbox| mailbox.only != InstanceId::NONE);
            if !has_graph && route != Some(Route::All) && state.objects.living(target).is_none() {
                return Ok(());
            }
            let event =
                Event::new(target, sender, port, route.unwrap_or_else(|| state.route_to(program, from, target, port)));
            if delay > 0.0 {
                state.post_later(program, event, priority, Args::new(words, heap), (clock, program.ticks(delay)))
            } else {
                state.post(program, event, priority, words, heap)
            }
        };
        match (recipients, &to) {
            (Recipients::All, _) => post(Object::NONE, Some(Route::All)),
            (Recipients::Part(offset), _) => post(sender, Some(Route::Part(part + offset))),
            (Recipients::Bubble, _) => post(Object(to.word()), Some(Route::Bubble)),
            (_, Value::List(targets)) => targets.words().iter().try_for_each(|target| post(Object(*target), None)),
            _ => post(Object(to.word()), None),
        }
    }
}

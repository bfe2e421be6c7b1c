//! Hands an event to each instance that listens, and in each to the handlers whose conditions hold.

use wirework_graph::model::{Busy, PortId, PortKind, Trigger};

use super::{Runner, Stop};
use crate::{
    Halt, Object, Output, Traced,
    program::{Direct, Entry, HandlerId},
    state::{AHEAD, Args, Cursor, Event, FlowId, InstanceId, Origin, Route, Stage, Strand, Wait, past_limit},
};

impl Runner<'_> {
    /// Delivers starts, resumed tickets and events until none is left.
    pub(super) fn deliver_all(&mut self) -> Result<(), Halt> {
        let program = self.program;
        loop {
            self.drain()?;
            if self.deliver_directly()? {
                continue;
            }
            let state = &mut self.machine.state;
            if !state.queue.starts.is_empty() || !state.resumed.is_empty() {
                self.deliver_urgent()?;
                continue;
            }
            let Some((event, first, fifo)) = state.queue.pop() else { return Ok(()) };
            state.work.spent += 1;
            if let Route::Alarm(..) = event.route {
                state.work.delivery.args.clear();
                if state.letters.remove(slotmap::KeyData::from_ffi(first).into()).is_some() {
                    self.begin_delivery(event);
                }
                continue;
            }
            fifo.take_args(first, program[event.port].layout, &mut state.work.delivery.args);
            self.begin_delivery(event);
            self.within_budget()?;
        }
    }

    /// Delivers events for as long as each goes to an object with one graph, and that graph's one plain handler.
    /// Gives whether it has stopped for work that a handler has left.
    #[inline(never)]
    fn deliver_directly(&mut self) -> Result<bool, Halt> {
        let program = self.program;
        loop {
            let Some((port, direct)) = self.machine.state.next_direct(program) else { return Ok(false) };
            let (fuel, Entry { pc, unit }) = (program.limits.steps, direct.entry);
            let mut cursor = Cursor { pc, unit, fuel, counted: fuel, ..Cursor::default() };
            let Some(stop) = self.deliver_on(port, &direct, &mut cursor) else { return Ok(false) };
            let work = &self.machine.state.work;
            // A strand gets an origin as soon as it parks anything.
            if !matches!(stop, Stop::End) || work.strand.origin != 0 || cursor.fuel != fuel || work.has_tasks() {
                return self.run_on(stop, cursor).map(|()| true);
            } else if program.heap_extent > 0 {
                self.clear_frames(&cursor);
            }
        }
    }

    /// Runs the next event's flow, if that event can go directly. Gives why the last flow that it ran has stopped.
    #[inline(always)]
    fn deliver_on(&mut self, port: PortId, direct: &Direct, cursor: &mut Cursor) -> Option<Stop> {
        let state = &mut self.machine.state;
        let words = state.take_direct(port, direct, self.program.budget())?;
        state.work.strand =
            Strand { instance: state.work.strand.instance, handler: direct.handler, ..Strand::default() };
        if state.work.spent.is_multiple_of(AHEAD as u64) {
            state.warm_events();
        }
        self.stack.words[..2].copy_from_slice(&words);
        #[cfg(feature = "native")]
        if let Some(tier) = self.tier {
            return Some(self.execute_deliveries(tier, port, direct, cursor));
        }
        Some(self.execute(cursor))
    }

    fn deliver_urgent(&mut self) -> Result<(), Halt> {
        let (program, state) = (self.program, &mut self.machine.state);
        if let Some((object, part)) = state.queue.starts.pop_front() {
            state.work.spent += 1;
            if let Some(instance) = state.part(object, part).filter(|instance| state.instance(*instance).is_alive()) {
                self.begin_own(instance, &program[instance.graph].start);
                self.machine.state.work.delivery.starting = true;
            }
            return self.within_budget();
        }
        let Some((ticket, values)) = state.resumed.pop_front() else { return Ok(()) };
        let Some(flow) = state.tickets.swap_remove(&ticket) else { return Ok(()) };
        let point = &program[state.flows[flow].point];
        if values.len() == point.results.len() && values.iter().zip(&point.results).all(|(value, ty)| value.is(ty)) {
            let (layout, fields) = crate::value::Layout::of(&program.schema, &point.results);
            return self.resume(flow, Some(&Args::from_fields(layout, &fields, values)));
        }
        let mut fault = state.fault_of(
            program,
            state.flows[flow].strand,
            "the host resumed it with outputs of the wrong types".into(),
        );
        fault.trail.push(std::mem::replace(&mut fault.at, program.location(point.graph, point.node)));
        state.outbox.output.push(Output::Fault(fault));
        state.work.strand = Strand { parent: flow, ..state.flows[flow].strand };
        state.cancel_running_flow();
        state.flow_ended(program);
        Ok(())
    }

    /// Begins an instance's start or tick.
    pub(super) fn begin_own(&mut self, instance: InstanceId, handlers: &[HandlerId]) {
        let delivery = &mut self.machine.state.work.delivery;
        (delivery.active, delivery.event) = (true, Event::default());
        delivery.args.clear();
        self.choose_handlers(instance, handlers);
    }

    /// Lists an event's recipients, and the flows that wait for it. Those that come later do not get it.
    fn begin_delivery(&mut self, event: Event) {
        let (program, state) = (self.program, &mut self.machine.state);
        (state.work.delivery.active, state.work.delivery.consumed, state.work.delivery.event) = (true, false, event);
        if let Route::Alarm(part, handler) = event.route {
            if let Some(instance) = state.part(event.target, part) {
                self.choose_handlers(instance, &[handler]);
            }
            return;
        }
        let (port, kind) = (&program[event.port], program.schema.ports[event.port].kind);
        let mut recipients = std::mem::take(&mut state.work.delivery.recipients);
        // A placed graph hears events, but its ports are for its owner alone.
        let hears = |id: &InstanceId| !matches!(kind, PortKind::Input(_)) || state.instance(*id).owner().is_none();
        match event.route {
            Route::Part(part) => recipients.extend(state.part(event.target, part)),
            Route::Owner(part) => {
                let owner = state.part(event.target, part).and_then(|placed| state.instance(placed).owner());
                recipients.extend(owner.and_then(|owner| state.part(event.target, owner)));
            }
            Route::All => {
                for graph in port.receivers.iter().map(|receiver| receiver.graph) {
                    let rows = 0..state.tables[graph.index()].instances.len() as u32;
                    recipients.extend(
                        rows.map(|row| InstanceId { graph, row })
                            .filter(|id| state.instance(*id).is_alive())
                            .filter(hears),
                    );
                }
                if port.receivers.len() > 1 {
                    recipients
                        .make_contiguous()
                        .sort_unstable_by_key(|id| (state.instance(*id).object, state.instance(*id).part));
                }
            }
            _ => recipients
                .extend(state.objects.get(event.target).iter().flat_map(|entity| &entity.parts).copied().filter(hears)),
        }
        state.work.spent += recipients.len().saturating_sub(1) as u64;
        state.work.delivery.recipients = recipients;
        if state.outbox.reports_deliveries {
            state.report_delivery(program, event);
        }
        if port.awaited {
            self.find_waiters(event, kind);
        }
    }

    fn find_waiters(&mut self, event: Event, kind: PortKind) {
        let state = &mut self.machine.state;
        let keys = match (event.route, kind) {
            (Route::Owner(_), _) => [None, None],
            (Route::All, PortKind::Output(_)) => [Some(event.sender), Some(Object::NONE)],
            (Route::All, _) => [Some(Object::NONE), None],
            _ => [Some(event.target).filter(|target| !target.is_none()), None],
        };
        let (flows, tables, waiters) = (&state.flows, &state.tables, &mut state.work.delivery.waiters);
        for object in keys.into_iter().flatten() {
            state.awaiting.retain(&(event.port, object), |id| {
                let Some(flow) = flows.get(id) else { return false };
                let instance = &tables[flow.strand.instance.graph.index()].instances[flow.strand.instance.row as usize];
                let hears = match (event.route, kind) {
                    (Route::Part(part), _) => instance.part == part,
                    (_, PortKind::Input(graph)) => instance.owner().is_none() || flow.strand.instance.graph != graph,
                    _ => true,
                };
                waiters.extend(hears.then_some(id));
                true
            });
        }
        waiters.sort_unstable_by_key(|id: &FlowId| std::cmp::Reverse(flows[*id].began));
        waiters.dedup();
    }

    /// Takes the next step of the delivery that is under way.
    pub(super) fn go_on_delivering(&mut self) -> Result<(), Halt> {
        let (program, state) = (self.program, &mut self.machine.state);
        let delivery = &mut state.work.delivery;
        let (event, instance) = (delivery.event, delivery.instance);
        if let Some(handler) = delivery.handlers.pop_front() {
            return self.handle(instance, handler);
        } else if std::mem::take(&mut delivery.starting) {
            if state.instance(instance).is_alive() {
                state.instance_mut(instance).stage = Stage::Started;
                state.work.started.extend((!program[instance.graph].tick.is_empty()).then_some(instance));
                state.observe_entering(program, instance);
                state.enter_states(program, instance, None, 0);
            }
        } else if let Some(recipient) = delivery.recipients.pop_front() {
            if let Some(receiver) = program[event.port].receiver(recipient.graph) {
                self.choose_handlers(recipient, &receiver.handlers);
            }
        } else if let Some(waiter) = delivery.waiters.pop() {
            let mut results = delivery.args.clone();
            results.words.push(event.sender.0);
            if matches!(state.flows.get(waiter).map(|flow| flow.wait), Some(Wait::Event(..))) {
                return self.resume(waiter, Some(&results));
            }
        } else {
            let parent = state.objects.extra(event.target).map(|extra| extra.parent).filter(|parent| !parent.is_none());
            match parent.filter(|_| event.route == Route::Bubble && !delivery.consumed) {
                Some(target) => {
                    state.work.spent += 1;
                    self.begin_delivery(Event { target, ..event });
                    return self.within_budget();
                }
                None => {
                    delivery.active = false;
                    delivery.args.clear();
                }
            }
        }
        Ok(())
    }

    pub(super) fn is_switched_off(&self, instance: InstanceId, handler: HandlerId) -> bool {
        let state = &self.machine.state;
        !state.switched_off.is_empty() && state.switched_off.contains_key(&state.listener(instance, handler))
    }

    /// Whether a handler could start now, leaving aside its own condition.
    pub(super) fn listens(&self, instance: InstanceId, handler: HandlerId) -> bool {
        let state = &self.machine.state;
        state.instance(instance).is_alive()
            && self.program[handler].state.is_none_or(|within| state.is_in(self.program, instance, within))
            && !self.is_switched_off(instance, handler)
    }

    /// Evaluates all of an instance's conditions for the event, before any of its handlers runs.
    fn choose_handlers(&mut self, instance: InstanceId, handlers: &[HandlerId]) {
        self.machine.state.work.delivery.instance = instance;
        for &handler in handlers {
            if !self.comes_from_source(instance, handler) {
                continue;
            }
            let listens = self.listens(instance, handler);
            if listens && self.guard_holds(instance, handler) {
                self.machine.state.work.delivery.handlers.push_back(handler);
            } else if self.machine.state.observer.is_some() {
                self.trace_refusal(instance, handler, listens);
            }
        }
    }

    fn comes_from_source(&self, instance: InstanceId, handler: HandlerId) -> bool {
        let (state, handler) = (&self.machine.state, &self.program[handler]);
        let event = state.work.delivery.event;
        match (handler.trigger, event.route) {
            (Trigger::Part(_), Route::Owner(part)) => part == state.instance(instance).part + handler.part,
            (Trigger::Part(_), _) | (_, Route::Owner(_)) => false,
            (Trigger::Placement(_, placement), _) => {
                state.objects.get(event.sender).is_some_and(|sender| sender.origin == Origin::Placement(placement))
            }
            _ => true,
        }
    }

    fn guard_holds(&mut self, instance: InstanceId, handler: HandlerId) -> bool {
        let Some(guard) = self.program[handler].guard else { return true };
        let mut cursor = self.prepare_delivered(instance, handler, guard);
        self.machine.state.observe_rest();
        self.machine.state.work.is_asking = true;
        let stop = self.execute(&mut cursor);
        self.machine.state.work.is_asking = false;
        if !matches!(stop, Stop::Verdict(_)) {
            self.report(&stop, &cursor);
        }
        self.clear_frames(&cursor);
        self.machine.state.work.spent += u64::from(cursor.counted - cursor.fuel);
        matches!(stop, Stop::Verdict(true))
    }

    fn prepare_delivered(&mut self, instance: InstanceId, handler: HandlerId, entry: Entry) -> Cursor {
        let delivery = &mut self.machine.state.work.delivery;
        let (args, sender) = (std::mem::take(&mut delivery.args), delivery.event.sender);
        let cursor =
            self.prepare(Strand { instance, handler, ..Strand::default() }, entry, &args.words, &args.heap, sender);
        self.machine.state.work.delivery.args = args;
        cursor
    }

    /// Starts a handler, or does what its `busy` setting says.
    fn handle(&mut self, instance: InstanceId, id: HandlerId) -> Result<(), Halt> {
        if !self.listens(instance, id) {
            return Ok(());
        }
        let (program, state, handler) = (self.program, &mut self.machine.state, &self.program[id]);
        match (state.busy_with(program, instance, id), handler.busy) {
            (None, _) | (_, Busy::Parallel) => {}
            (Some(flow), Busy::Restart) => state.cancel(flow),
            (Some(_), Busy::Ignore) => {
                if program.probes {
                    state.trace(program, instance, (handler.graph, handler.node), Traced::Ignored);
                }
                return Ok(());
            }
            (Some(_), Busy::Queue) => {
                let (listener, delivery, limit) =
                    (state.listener(instance, id), &state.work.delivery, program.limits.queue);
                let held = state.held.entry(listener).or_default();
                if held.len() < limit as usize {
                    held.push_back((delivery.event.sender, delivery.args.clone()));
                    state.work.held += 1;
                } else {
                    let cause =
                        past_limit("queue", limit, "events are held back by this handler, so one was refused").0;
                    let fault = state.fault_of(program, Strand { instance, handler: id, ..Strand::default() }, cause);
                    state.outbox.output.push(Output::Fault(fault));
                }
                return Ok(());
            }
        }
        let cursor = self.prepare_delivered(instance, id, handler.entry);
        self.run(cursor)
    }
}

//! Events on their way: a FIFO for each priority, and letters for those that are not due yet.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, VecDeque},
};

use slotmap::Key;
use smallvec::SmallVec;
use wirework_graph::model::{PortId, PortKind};

use super::{ClockId, InstanceId, Phase, State, line::Line, past_limit};
use crate::{
    Failure, Object, Output, Value,
    program::{HandlerId, Program},
    value::{Cells, Field, Layout},
};

slotmap::new_key_type! {
    pub(crate) struct LetterId;
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Event {
    pub target: Object,
    pub sender: Object,
    pub port: PortId,
    pub route: Route,
    /// The observer's number for what has sent it, or 0.
    pub cause: u32,
}

/// Which instances get an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Route {
    /// The target's.
    #[default]
    Object,
    /// The target's, and then its ancestors'.
    Bubble,
    /// Every one that listens.
    All,
    /// One part of the target.
    Part(u16),
    /// The owner of this part of the target, which has emitted.
    Owner(u16),
    /// One handler of one part. The port means nothing.
    Alarm(u16, HandlerId),
}

/// An event's parameters, laid out as its port says.
#[derive(Clone, Debug, Default)]
pub(crate) struct Args {
    pub words: SmallVec<[u64; 4]>,
    pub heap: Vec<Value>,
}

#[derive(Clone)]
pub(crate) struct Letter {
    pub event: Event,
    pub args: Args,
    pub priority: i64,
    pub clock: ClockId,
    pub due: u64,
    pub sequence: u64,
}

/// The events that are due.
#[derive(Clone, Default)]
pub(crate) struct Queue {
    /// New instances, as object and part. They outrank every event.
    pub starts: VecDeque<(Object, u16)>,
    pub(super) usual: Fifo,
    others: BTreeMap<Reverse<i64>, Fifo>,
    in_others: usize,
}

/// Each event holds its first word. Most have no more than that.
#[derive(Clone, Default)]
pub(crate) struct Fifo {
    pub(super) events: Line<(Event, u64)>,
    words: VecDeque<u64>,
    heap: VecDeque<Value>,
}

impl Event {
    #[inline(always)]
    pub fn new(target: Object, sender: Object, port: PortId, route: Route) -> Self {
        Self { target, sender, port, route, cause: 0 }
    }
}

impl Args {
    #[inline]
    pub fn new(words: &[u64], heap: &[Value]) -> Self {
        Self { words: words.into(), heap: heap.into() }
    }

    pub fn from_values(program: &Program, port: PortId, values: impl IntoIterator<Item = Value>) -> Self {
        Self::from_fields(program[port].layout, &program[port].fields, values)
    }

    pub fn from_fields(
        Layout { words, heap }: Layout,
        fields: &[Field],
        values: impl IntoIterator<Item = Value>,
    ) -> Self {
        let mut args = Self { words: SmallVec::from_elem(0, words), heap: vec![Value::default(); heap] };
        let mut cells = Cells { words: &mut args.words, heap: &mut args.heap };
        fields.iter().zip(values).for_each(|(field, value)| cells.set(*field, value));
        args
    }

    pub fn values(&self, program: &Program, port: PortId) -> Vec<Value> {
        program[port].fields.iter().map(|field| field.read(&program.schema, &self.words, &self.heap)).collect()
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.heap.clear();
    }
}

impl Queue {
    #[inline]
    pub fn len(&self) -> usize {
        self.usual.events.len() + self.in_others
    }

    #[inline]
    pub fn push(&mut self, priority: i64, event: Event, words: &[u64], heap: &[Value]) {
        let fifo = if priority == 0 { &mut self.usual } else { self.other(priority) };
        fifo.events.push((event, words.first().copied().unwrap_or(0)));
        if words.len() > 1 || !heap.is_empty() {
            fifo.words.extend(words.iter().skip(1));
            fifo.heap.extend(heap.iter().cloned());
        }
    }

    fn other(&mut self, priority: i64) -> &mut Fifo {
        self.in_others += 1;
        self.others.entry(Reverse(priority)).or_default()
    }

    /// The next event and its first word, with the FIFO that holds the rest of its parameters.
    #[inline]
    pub fn pop(&mut self) -> Option<(Event, u64, &mut Fifo)> {
        let fifo = if self.in_others == 0 { &mut self.usual } else { self.most_urgent() };
        let (event, first) = fifo.events.pop()?;
        Some((event, first, fifo))
    }

    /// Whether no start and no other priority is pending.
    #[inline(always)]
    pub fn has_only_usual(&self) -> bool {
        self.in_others == 0 && self.starts.is_empty()
    }

    /// Every event, in no useful order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.others.values().chain([&self.usual]).flat_map(|fifo| fifo.events.iter().map(|(event, _)| *event))
    }

    /// Every event with its parameters, in the order of their delivery.
    pub fn with_args<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = (Event, Args)> {
        let (before, after) = (self.others.range(..Reverse(0)), self.others.range(Reverse(0)..));
        let fifos = before.map(|(_, fifo)| fifo).chain([&self.usual]).chain(after.map(|(_, fifo)| fifo));
        fifos.flat_map(move |fifo| {
            let (mut words, mut heap) = (fifo.words.iter().copied(), fifo.heap.iter().cloned());
            fifo.events.iter().map(move |&(event, first)| {
                let layout =
                    if let Route::Alarm(..) = event.route { Layout::default() } else { program[event.port].layout };
                let words = [first].into_iter().chain(&mut words).take(layout.words).collect();
                (event, Args { words, heap: heap.by_ref().take(layout.heap).collect() })
            })
        })
    }

    pub fn usual_targets(&self) -> impl Iterator<Item = Object> {
        self.usual.events.iter().map(|(event, _)| event.target)
    }

    fn most_urgent(&mut self) -> &mut Fifo {
        // A few empty FIFOs are kept for reuse, but a graph can compute any number of priorities.
        const KEPT: usize = 16;
        while self.others.len() > KEPT
            && let Some(first) = self.others.first_entry().filter(|first| first.get().events.is_empty())
        {
            first.remove();
        }
        match self.others.iter_mut().find(|(_, fifo)| !fifo.events.is_empty()) {
            Some((Reverse(priority), fifo)) if *priority > 0 || self.usual.events.is_empty() => {
                self.in_others -= 1;
                fifo
            }
            _ => &mut self.usual,
        }
    }
}

impl Fifo {
    /// Takes the parameters of the event that has just been popped.
    pub fn take_args(&mut self, first: u64, layout: Layout, args: &mut Args) {
        args.clear();
        if layout.words > 0 {
            args.words.push(first);
            args.words.extend(self.words.drain(..layout.words - 1));
        }
        args.heap.extend(self.heap.drain(..layout.heap));
    }
}

impl State {
    #[inline(always)]
    pub(super) fn pending(&self) -> usize {
        self.queue.len() + self.letters.len() + self.work.held
    }

    #[inline]
    fn has_room(&self, program: &Program) -> Result<(), Failure> {
        let limit = program.limits.events;
        if self.pending() < limit as usize { Ok(()) } else { Err(past_limit("events", limit, "events are pending")) }
    }

    /// Counts one send by an object in this tick.
    #[inline]
    pub fn count_send(&mut self, program: &Program, sender: Object) -> Result<(), Failure> {
        let Some(mailbox) = self.objects.mailbox(sender) else { return Ok(()) };
        let too_many = || past_limit("sends", program.limits.sends, "events were sent by this object in one tick");
        mailbox.sent = one_more(mailbox.sent, program, self.tick).ok_or_else(too_many)?;
        Ok(())
    }

    /// Queues an event for this tick, or between ticks for the next.
    #[inline]
    pub fn post(
        &mut self,
        program: &Program,
        event: Event,
        priority: i64,
        words: &[u64],
        heap: &[Value],
    ) -> Result<(), Failure> {
        if self.work.phase == Phase::Between {
            return self.post_later(program, event, priority, Args::new(words, heap), (ClockId::FRONT, 1));
        }
        self.has_room(program)?;
        let cause = if self.observer.is_some() { self.observe_sending(program) } else { 0 };
        self.queue.push(priority, Event { cause, ..event }, words, heap);
        Ok(())
    }

    /// Queues an event for when a clock has gone on by some ticks.
    pub fn post_later(
        &mut self,
        program: &Program,
        event: Event,
        priority: i64,
        args: Args,
        (clock, ticks): (ClockId, u64),
    ) -> Result<(), Failure> {
        self.has_room(program)?;
        self.sequence += 1;
        let event = Event { cause: if self.observer.is_some() { self.observe_sending(program) } else { 0 }, ..event };
        // Tick 0 moves no clock, so what the host sends before it is due at once.
        let due = self.clocks[clock].now + if self.begun { ticks } else { 0 };
        let letter = self.letters.insert(Letter { event, args, priority, clock, due, sequence: self.sequence });
        self.clocks[clock].letters.add(due, letter);
        match event.route {
            Route::Alarm(part, handler) => {
                let (handler, instance) = (&program[handler], self.part(event.target, part));
                if let Some((instance, (word, _))) = instance.zip(program[handler.graph].memory[&handler.node].alarm) {
                    self.row(instance).words[word as usize] = letter.data().as_ffi();
                }
            }
            _ if program[event.port].cancellable => {
                self.cancellable.add((event.sender, event.port), letter, |letter| self.letters.contains_key(letter));
            }
            _ => {}
        }
        Ok(())
    }

    /// Queues an output for its links, then for the graph that this one is placed in, then for other listeners.
    #[inline]
    pub fn emit(
        &mut self,
        program: &Program,
        from: InstanceId,
        port: PortId,
        words: &[u64],
        heap: &[Value],
    ) -> Result<(), Failure> {
        let instance = self.instance(from);
        let (sender, part, is_placed) = (instance.object, instance.part, instance.offset > 0);
        self.count_send(program, sender)?;
        if is_placed {
            self.post(program, Event::new(sender, sender, port, Route::Owner(part)), 0, words, heap)?;
        } else {
            self.emit_on_links(program, sender, port, words, heap)?;
        }
        if program[port].overheard {
            self.post(program, Event::new(Object::NONE, sender, port, Route::All), 0, words, heap)?;
        }
        if self.outbox.reports_emits && !is_placed {
            self.report_emit(program, sender, port, Args::new(words, heap));
        }
        if !is_placed && self.screens.iter().any(|screen| screen.object == sender) {
            let values = Args::new(words, heap).values(program, port);
            self.close_screen(program, sender, Some((port, values)));
        }
        Ok(())
    }

    #[cold]
    fn report_emit(&mut self, program: &Program, object: Object, port: PortId, args: Args) {
        let (name, args) = (program.schema.ports[port].name.clone(), args.values(program, port));
        self.outbox.output.push(Output::Emitted { tick: self.tick, object, port: name, id: port, args });
    }

    fn emit_on_links(
        &mut self,
        program: &Program,
        sender: Object,
        port: PortId,
        words: &[u64],
        heap: &[Value],
    ) -> Result<(), Failure> {
        let mut index = 0;
        while let Some(link) = self.objects.links(sender).get(index).copied() {
            index += 1;
            let event = Event::new(link.target, sender, link.input, Route::Object);
            if link.output != port {
                continue;
            } else if program[port].shape == program[link.input].shape {
                self.post(program, event, 0, words, heap)?;
                continue;
            }
            let schema = &program.schema;
            let by_name = |(name, ty)| {
                let given = schema.ports[port]
                    .params
                    .get_index_of(name)
                    .map(|index| program[port].fields[index].read(schema, words, heap));
                given.and_then(|value| value.fit(ty)).unwrap_or_else(|| Value::default_of(schema, ty))
            };
            let args = Args::from_values(program, link.input, schema.ports[link.input].params.iter().map(by_name));
            self.post(program, event, 0, &args.words, &args.heap)?;
        }
        Ok(())
    }

    /// Where an event goes that an instance sends to its own object. A placed graph's inputs are its own alone.
    pub fn route_to(&self, program: &Program, from: InstanceId, target: Object, port: PortId) -> Route {
        let instance = self.instance(from);
        let own = instance.offset > 0
            && target == instance.object
            && program.schema.ports[port].kind == PortKind::Input(from.graph);
        if own { Route::Part(instance.part) } else { Route::Object }
    }
}

/// An object's count of its sends after one more, unless that would pass the limit.
#[inline(always)]
pub(super) fn one_more(sent: (u32, u32), program: &Program, tick: u64) -> Option<(u32, u32)> {
    let before = std::hint::select_unpredictable(sent.0 == tick as u32, sent.1, 0);
    (before < program.limits.sends).then(|| (tick as u32, before + 1))
}

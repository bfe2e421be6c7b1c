//! The usual cases of sleeping, and of emitting, sending and delivering one word at most to an object with one graph.
//!
//! Each does just what the full rule in `parking`, `queue` or `deliver` would, or else does nothing and says so.

use wirework_graph::model::PortId;

use super::{Event, InstanceId, Phase, Route, State, Wait, objects::Mailbox, queue::one_more};
use crate::{
    Object,
    program::{Direct, Point, PointId, Program},
};

impl State {
    /// Has the running branch, which is inside no call, sleep in the frame that it woke from if that can hold it.
    #[inline(always)]
    pub fn sleep_in_place(&mut self, (point, kept): (PointId, &Point), ticks: u64, frame: &[u64]) -> bool {
        let Some(id) = self.work.woken else { return false };
        let clock = self.work.timers_clock.unwrap_or_else(|| self.clock_of(&self.work.strand));
        let (flow, clock) = (&mut self.flows[id], &mut self.clocks[clock]);
        if !kept.heap.is_empty() || flow.words.len() != kept.words.len() {
            return false;
        }
        let due = clock.now + ticks;
        flow.words.iter_mut().zip(&kept.words).for_each(|(word, slot)| *word = frame[usize::from(*slot)]);
        self.sequence += 1;
        (flow.point, flow.wait, flow.began, self.work.woken) = (point, Wait::Timer(due), self.sequence, None);
        clock.timers.add(due, id);
        true
    }

    /// For a port that [`is_plain`](crate::program::PortCode::is_plain).
    #[inline(always)]
    pub fn emit_plainly(&mut self, program: &Program, port: PortId, word: u64) -> bool {
        if self.outbox.reports_emits {
            return decline();
        }
        self.send_plainly(program, word, |mailbox, sender| {
            let link = mailbox.plain_link()?;
            let is_heard = link.output == port && link.target.0 != 0;
            Some(is_heard.then(|| Event::new(link.target, sender, link.input, Route::Object)))
        })
    }

    /// For a port that [`is_small`](crate::program::PortCode::is_small), with no delay and the usual priority.
    #[inline(always)]
    pub fn post_plainly(&mut self, program: &Program, port: PortId, target: Object, word: u64) -> bool {
        // An object with one instance has no placed graph, so even its own event goes to the whole object.
        let has_one_graph = self.objects.mailbox(target).is_some_and(|mailbox| mailbox.only != InstanceId::NONE);
        if !has_one_graph || self.work.phase == Phase::Between || self.observer.is_some() {
            return decline();
        }
        self.send_plainly(program, word, |_, sender| Some(Some(Event::new(target, sender, port, Route::Object))))
    }

    /// The next event's port, if nothing comes before that event and the port has one plain handler.
    #[inline(always)]
    pub fn next_direct(&self, program: &Program) -> Option<(PortId, Direct)> {
        let is_plain = self.switched_off.is_empty() && !self.outbox.reports_deliveries;
        let is_next = is_plain && self.resumed.is_empty() && self.queue.has_only_usual();
        let port = self.queue.usual.events.front().filter(|_| is_next)?.0.port;
        Some((port, program[port].direct?))
    }

    /// Where the mailbox of an event is that so many others come before. The address is only a hint for the cache.
    #[cfg(feature = "native")]
    #[inline(always)]
    pub fn mailbox_ahead(&self, others: usize) -> *const Mailbox {
        self.queue.usual.events.get(others).map_or(std::ptr::null(), |(event, _)| self.objects.address(event.target))
    }

    /// Takes the next event if it is for this port of an object with no other graph, and makes its instance the running one.
    /// Gives the first words of that flow's frame. Nothing must have come before it since `next_direct`.
    #[inline(always)]
    pub fn take_direct(&mut self, port: PortId, direct: &Direct, budget: u64) -> Option<[u64; 2]> {
        let &(event, first) = self.queue.usual.events.front()?;
        if event.port != port || !matches!(event.route, Route::Object) || self.work.spent >= budget {
            return None;
        }
        let instance = self.objects.mailbox(event.target)?.only;
        if instance.graph != direct.graph {
            return None;
        }
        self.work.strand.instance = instance;
        self.work.addressee = (instance, event.target);
        self.work.spent += 1;
        self.queue.usual.events.skip();
        Some([if direct.has_word { first } else { event.sender.0 }, event.sender.0])
    }

    /// Counts a send by the running object, and queues the event that `address` gives for it, if any.
    #[inline(always)]
    fn send_plainly(
        &mut self,
        program: &Program,
        word: u64,
        address: impl FnOnce(&Mailbox, Object) -> Option<Option<Event>>,
    ) -> bool {
        let Some(sender) = self.running_object() else { return decline() };
        if self.pending() >= program.limits.events as usize {
            return decline();
        }
        let Some(mailbox) = self.objects.mailbox(sender) else { return decline() };
        let Some(sent) = one_more(mailbox.sent, program, self.tick) else { return decline() };
        let Some(event) = address(mailbox, sender) else { return decline() };
        // Leaving the queue's growth to the full rule keeps every call out of this.
        if event.is_some_and(|event| !self.queue.usual.events.push_if_room((event, word))) {
            return decline();
        }
        mailbox.sent = sent;
        true
    }

    #[inline(always)]
    fn running_object(&self) -> Option<Object> {
        let (from, (addressed, addressee)) = (self.work.strand.instance, self.work.addressee);
        if from == addressed && addressee.0 != 0 {
            return Some(addressee);
        }
        Some(self.tables.get(from.graph.index())?.instances.get(from.row as usize)?.object)
    }
}

#[inline(always)]
fn decline() -> bool {
    std::hint::cold_path();
    false
}

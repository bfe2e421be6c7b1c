//! Which `wait_until`s must be tested again. A write only marks a key, so it costs the same however many wait.

use std::{cmp::Reverse, collections::BinaryHeap, hash::Hash};

use smallvec::SmallVec;
use wirework_graph::model::GraphId;

use super::{FlowId, InstanceId, State, Wait};
use crate::{
    Object, Ordered,
    program::{Program, Reads},
};

/// Something that a condition can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Watch {
    /// Of one part of an object.
    Variable(Object, u16, u32),
    Global(u32),
    /// Any exposed variable of any instance.
    Graph(GraphId),
}

#[derive(Clone, Default)]
pub(crate) struct Watches {
    lists: Lists<Watch, FlowId>,
    touched: Vec<Watch>,
    /// Those whose conditions read something that cannot be watched.
    polled: Vec<FlowId>,
    /// To test in this pass, by when they began.
    this_pass: BinaryHeap<Reverse<(u64, FlowId)>>,
    next_pass: Vec<FlowId>,
    /// The waits that this pass can still come to: those that began after the last one tested, and before the pass.
    ahead: std::ops::Range<u64>,
}

/// Lists of slotmap keys. A key whose entry is gone is dropped when its list would otherwise grow.
#[derive(Clone)]
pub(crate) struct Lists<K, V> {
    /// With whether the list has been touched.
    lists: Ordered<K, (SmallVec<[V; 2]>, bool)>,
    sweep_at: usize,
}

impl<K, V> Default for Lists<K, V> {
    fn default() -> Self {
        Self { lists: Ordered::default(), sweep_at: 64 }
    }
}

impl<K: Hash + Eq, V: Copy> Lists<K, V> {
    pub fn add(&mut self, key: K, value: V, exists: impl Fn(V) -> bool) {
        if self.lists.len() >= self.sweep_at {
            self.lists.retain(|_, (list, _)| list.iter().any(|value| exists(*value)));
            self.sweep_at = self.sweep_at.max(2 * self.lists.len());
        }
        let (list, _) = self.lists.entry(key).or_default();
        if list.len() == list.capacity() {
            list.retain(|value| exists(*value));
            list.reserve(list.len());
        }
        list.push(value);
    }

    /// Visits a list, and keeps the entries for which `keep` says so.
    pub fn retain(&mut self, key: &K, mut keep: impl FnMut(V) -> bool) {
        if let Some((list, touched)) = self.lists.get_mut(key) {
            list.retain(|value| keep(*value));
            *touched = false;
        }
    }
}

impl Watches {
    #[inline]
    pub fn touch(&mut self, watch: Watch) {
        if let Some((list, touched @ false)) = self.lists.lists.get_mut(&watch)
            && !list.is_empty()
        {
            *touched = true;
            self.touched.push(watch);
        }
    }
}

impl State {
    /// Notes a write of a variable. One past the last is the instance's state.
    pub fn touch(&mut self, program: &Program, id: InstanceId, variable: usize) {
        if self.observer.is_some() {
            self.observe_write(program, Some(id), variable);
        }
        let (code, instance) = (&program[id.graph], self.instance(id));
        if code.variables.watched[variable] {
            self.watches.touch(Watch::Variable(instance.object, instance.part, variable as u32));
            if code.watched_from_outside {
                self.watches.touch(Watch::Graph(id.graph));
            }
        }
    }

    pub fn touch_global(&mut self, program: &Program, global: usize) {
        if self.observer.is_some() {
            self.observe_write(program, None, global);
        }
        self.watches.touch(Watch::Global(global as u32));
    }

    /// All that an instance's condition reads.
    pub fn watches_of<'a>(&self, id: InstanceId, reads: &'a Reads) -> impl Iterator<Item = Watch> + use<'a> {
        let (object, part) = (self.instance(id).object, self.instance(id).part);
        let variables = reads.variables.iter().map(move |variable| Watch::Variable(object, part, *variable as u32));
        let globals = reads.globals.iter().map(|global| Watch::Global(*global as u32));
        variables.chain(globals).chain(reads.graphs.iter().copied().map(Watch::Graph))
    }

    pub fn watch(&mut self, flow: FlowId, reads: &Reads) {
        for watch in self.watches_of(self.flows[flow].strand.instance, reads) {
            self.watches.lists.add(watch, flow, |flow| self.flows.contains(flow));
        }
        self.watches.polled.extend(reads.polls.then_some(flow));
    }

    /// Has a flow's condition tested: in this pass if that has yet to come to it.
    pub fn suspect(&mut self, id: FlowId) -> bool {
        let Some(flow) = self.flows.get_mut(id) else { return false };
        if let Wait::Until { suspected: suspected @ false } = &mut flow.wait {
            *suspected = true;
            if self.watches.ahead.contains(&flow.began) {
                self.watches.this_pass.push(Reverse((flow.began, id)));
            } else {
                self.watches.next_pass.push(id);
            }
        }
        true
    }

    pub fn begin_pass(&mut self) {
        self.watches.ahead = 0..self.sequence + 1;
        let waiting = self.watches.next_pass.drain(..).filter_map(|id| Some(Reverse((self.flows.get(id)?.began, id))));
        self.watches.this_pass.extend(waiting);
        let mut polled = std::mem::take(&mut self.watches.polled);
        polled.retain(|flow| self.suspect(*flow));
        self.watches.polled = polled;
    }

    /// The next flow whose condition this pass must test.
    pub fn next_in_pass(&mut self) -> Option<FlowId> {
        while let Some(watch) = self.watches.touched.pop() {
            let mut lists = std::mem::take(&mut self.watches.lists);
            lists.retain(&watch, |flow| self.suspect(flow));
            self.watches.lists = lists;
        }
        while let Some(Reverse((began, id))) = self.watches.this_pass.pop() {
            self.watches.ahead.start = began + 1;
            let Some(flow) = self.flows.get(id) else { continue };
            if self.clocks[self.clock_of(&flow.strand)].running {
                self.flows[id].wait = Wait::Until { suspected: false };
                return Some(id);
            }
            self.watches.next_pass.push(id);
        }
        self.watches.ahead = 0..0;
        None
    }
}

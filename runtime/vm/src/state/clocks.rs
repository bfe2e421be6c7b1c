//! Clocks, and what falls due on them. Nothing here costs anything on a tick when it is not due.

use std::ops::{Index, IndexMut};

use wirework_graph::model::LevelId;

use super::{FlowId, LetterId, Presence, Stage, State, Strand, Wait};
use crate::{Object, Ordered, program::Program};

/// The game's clock, a level's, or one of the two that screens and hidden objects use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ClockId(u16);

#[derive(Clone, Default)]
pub(crate) struct Clocks(Vec<Clock>);

#[derive(Clone, Default)]
pub(crate) struct Clock {
    pub now: u64,
    pub running: bool,
    pub timers: Calendar<FlowId>,
    pub letters: Calendar<LetterId>,
}

/// Keys in buckets by tick, each bucket in the order added. A key stays here when its entry is cancelled.
#[derive(Clone, Default)]
pub(crate) struct Calendar<K> {
    buckets: Ordered<u64, Vec<K>>,
    /// Emptied buckets, so that a steady game allocates none.
    spare: Vec<Vec<K>>,
    /// By the low bits of a tick, where its bucket was when it was last added to. It saves hashing.
    hints: [u32; 32],
}

impl ClockId {
    /// Stops only under a screen that pauses.
    pub const GAME: Self = Self(0);
    /// Never stops. It is for the host's events, and for screens that nothing pauses.
    pub const FRONT: Self = Self(1);
    /// Never runs.
    pub const STOPPED: Self = Self(2);
    const LEVELS: u16 = 3;

    /// A level's clock, or with none the game's.
    pub fn of(level: Option<LevelId>) -> Self {
        level.map_or(Self::GAME, |level| Self(level.index() as u16 + Self::LEVELS))
    }

    pub fn level(self) -> Option<LevelId> {
        self.0.checked_sub(Self::LEVELS).map(|level| LevelId::new(level.into()))
    }
}

impl Clocks {
    pub fn new(levels: usize) -> Self {
        let mut clocks = Self(vec![Clock::default(); usize::from(ClockId::LEVELS) + levels]);
        (clocks[ClockId::GAME].running, clocks[ClockId::FRONT].running) = (true, true);
        clocks
    }

    pub fn running(&mut self) -> impl Iterator<Item = (ClockId, &mut Clock)> {
        (0..=u16::MAX).map(ClockId).zip(&mut self.0).filter(|(_, clock)| clock.running)
    }
}

impl Index<ClockId> for Clocks {
    type Output = Clock;

    #[inline]
    fn index(&self, id: ClockId) -> &Clock {
        &self.0[usize::from(id.0)]
    }
}

impl IndexMut<ClockId> for Clocks {
    #[inline]
    fn index_mut(&mut self, id: ClockId) -> &mut Clock {
        &mut self.0[usize::from(id.0)]
    }
}

impl<K> Calendar<K> {
    #[inline(always)]
    pub fn add(&mut self, due: u64, key: K) {
        match self.buckets.get_index_mut(self.hints[due as usize % 32] as usize) {
            Some((tick, bucket)) if *tick == due => bucket.push(key),
            _ => self.add_by_hash(due, key),
        }
    }

    #[inline(never)]
    fn add_by_hash(&mut self, due: u64, key: K) {
        let entry = self.buckets.entry(due);
        self.hints[due as usize % 32] = entry.index() as u32;
        entry.or_insert_with(|| self.spare.pop().unwrap_or_default()).push(key);
    }

    /// Moves what is due at `now` to the end of `due`, and says whether there was any.
    pub fn take(&mut self, now: u64, due: &mut Vec<K>) -> bool {
        let Some(mut bucket) = self.buckets.swap_remove(&now) else { return false };
        due.append(&mut bucket);
        self.spare.push(bucket);
        true
    }

    /// Drops the keys of a bucket that have no rank, and sorts the others by it.
    fn mend(&mut self, due: u64, rank: impl Fn(&K) -> Option<u64>) {
        let Some(bucket) = self.buckets.get_mut(&due) else { return };
        bucket.retain(|key| rank(key).is_some());
        bucket.sort_unstable_by_key(rank);
    }
}

impl State {
    /// The clock that a branch waits on.
    #[inline(always)]
    pub fn clock_of(&self, strand: &Strand) -> ClockId {
        if strand.in_scene { ClockId::GAME } else { self.instance(strand.instance).clock }
    }

    /// How long an object's clocks have run, all told.
    pub fn time_of(&self, object: Object) -> u64 {
        let Some(entity) = self.objects.get(object) else { return self.clocks[ClockId::GAME].now };
        self.clocks[entity.clock].now.wrapping_add(entity.extra.as_ref().map_or(0, |extra| extra.skew))
    }

    /// Starts and stops clocks, after the level or the screens have changed.
    pub fn refresh_clocks(&mut self, program: &Program) {
        let runs = !self.screens.iter().any(|screen| screen.pauses);
        self.clocks[ClockId::GAME].running = runs;
        self.clocks[ClockId::of(self.level)].running = runs;
        let screens: Vec<_> = self.screens.iter().map(|screen| screen.object).collect();
        self.reclock(&screens);
        for graph in &program.tick_order {
            let table = &mut self.tables[graph.index()];
            for (ticking, instance) in table.ticking.iter_mut().zip(&table.instances) {
                *ticking = instance.stage == Stage::Started && self.clocks[instance.clock].running;
            }
        }
    }

    /// Puts objects on the clocks that they should now have. What they wait for keeps the time that it has left.
    pub fn reclock(&mut self, objects: &[Object]) {
        let (mut changes, mut buckets) = (Ordered::default(), Vec::new());
        self.work.timers_clock = None;
        for &object in objects {
            let Some((from, to)) = self.clock_change(object) else { continue };
            let time = self.time_of(object).wrapping_sub(self.clocks[to].now);
            self.objects.extra_mut(object).into_iter().for_each(|extra| extra.skew = time);
            let Some(entity) = self.objects.get_mut(object) else { continue };
            entity.clock = to;
            for part in entity.parts.clone() {
                let (table, row) = (&mut self.tables[part.graph.index()], part.row as usize);
                table.instances[row].clock = to;
                table.ticking[row] = table.instances[row].stage == Stage::Started && self.clocks[to].running;
                let frames: Vec<_> = self.flows.of_instance(table.instances[row].flows).collect();
                for id in frames {
                    let flow = &mut self.flows[id];
                    if let (Wait::Timer(due), false) = (&mut flow.wait, flow.strand.in_scene)
                        && let Some(moved) = carry(&self.clocks, due, (from, to), &mut buckets)
                    {
                        self.clocks[to].timers.add(moved, id);
                    }
                }
            }
            changes.insert(object, (from, to));
        }
        if changes.is_empty() {
            return;
        }
        for (id, letter) in &mut self.letters {
            if let Some(&(from, to)) = changes.get(&letter.event.sender).filter(|(from, _)| *from == letter.clock)
                && let Some(moved) = carry(&self.clocks, &mut letter.due, (from, to), &mut buckets)
            {
                letter.clock = to;
                self.clocks[to].letters.add(moved, id);
            }
        }
        buckets.sort_unstable();
        buckets.dedup();
        buckets.into_iter().for_each(|(clock, due)| self.mend_buckets(clock, due));
    }

    /// The clock that an object has and the one that it should have, if they differ.
    fn clock_change(&self, object: Object) -> Option<(ClockId, ClockId)> {
        let entity = self.objects.get(object)?;
        let is_hidden = entity.alive && entity.extra.as_ref().is_some_and(|extra| extra.presence == Presence::Hidden);
        let wanted = match self.screens.iter().position(|screen| screen.object == object) {
            Some(position) if self.screens[position + 1..].iter().any(|above| above.pauses) => ClockId::STOPPED,
            Some(_) => ClockId::FRONT,
            None if is_hidden => ClockId::STOPPED,
            None => entity.home,
        };
        (wanted != entity.clock).then_some((entity.clock, wanted))
    }

    fn mend_buckets(&mut self, clock: ClockId, due: u64) {
        let mut calendars = std::mem::take(&mut self.clocks[clock]);
        calendars.timers.mend(due, |id| {
            let flow = self.flows.get(*id).filter(|flow| flow.wait == Wait::Timer(due))?;
            (self.clock_of(&flow.strand) == clock).then_some(flow.began)
        });
        calendars.letters.mend(due, |id| {
            self.letters
                .get(*id)
                .filter(|letter| (letter.clock, letter.due) == (clock, due))
                .map(|letter| letter.sequence)
        });
        self.clocks[clock] = calendars;
    }
}

/// Turns a time on one clock into one on another, unless it is due already. Notes both buckets.
fn carry(
    clocks: &Clocks,
    due: &mut u64,
    (from, to): (ClockId, ClockId),
    buckets: &mut Vec<(ClockId, u64)>,
) -> Option<u64> {
    let moved = clocks[to].now + due.checked_sub(clocks[from].now).filter(|left| *left > 0)?;
    buckets.extend([(from, std::mem::replace(due, moved)), (to, moved)]);
    Some(moved)
}

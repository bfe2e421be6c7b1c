//! All that is needed to bring back any moment of a run: its input, its edits, and checkpoints to start from.

use std::time::{Duration, Instant};

use wirework_game::{Build, Checkpoint, Control, Game, Replay};
use wirework_vm::{Moment, Object, Refusal};

use super::Sights;

/// About the most bytes that a debugger's checkpoints take. Past that it keeps fewer, and going back takes longer.
pub const MEMORY_CAP: usize = 256 << 20;

/// How long running on from a checkpoint should take.
const SPACING: Duration = Duration::from_millis(10);

/// The most versions of the project that it can go back through. Each holds a whole program.
const MOST_BUILDS: usize = 32;

pub(super) struct History {
    /// How many ticks have their input.
    length: u64,
    /// By tick.
    input: Vec<(u64, Control)>,
    /// By moment. Each is made on arriving there.
    edits: Vec<(Moment, Edit)>,
    /// By tick, and never empty.
    keyframes: Vec<Keyframe>,
    /// The state's hash after each tick of a recording, until the game is changed.
    pub hashes: Vec<u64>,
    /// How long the ticks since the last keyframe took, and how long taking that did.
    pub spent: Duration,
    taking: Duration,
}

/// A change to a game that is not its input.
#[derive(Clone)]
pub(super) enum Edit {
    /// A line of the console, and the object that `self` is in it.
    Command(String, Object),
    Reload(Build),
}

/// A game at the start of a tick, before that moment's edits.
pub(super) struct Keyframe {
    pub tick: u64,
    pub game: Checkpoint,
    pub sights: Sights,
    /// How long running from the keyframe before takes.
    gap: Duration,
    bytes: usize,
}

impl History {
    pub fn new(game: &Game, replay: Option<&Replay>) -> Result<Self, Refusal> {
        let ticks = || replay.into_iter().flat_map(Replay::ticks);
        let input =
            ticks().zip(0..).flat_map(|((input, _), tick)| input.iter().map(move |control| (tick, control.clone())));
        Ok(Self {
            length: ticks().count() as u64,
            input: input.collect(),
            edits: Vec::new(),
            keyframes: vec![Keyframe::of(game, &Sights::default(), Duration::ZERO)?],
            hashes: ticks().map(|(_, hash)| hash).collect(),
            spent: Duration::ZERO,
            taking: Duration::ZERO,
        })
    }

    pub fn first_tick(&self) -> u64 {
        self.keyframes[0].tick
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn input(&self, tick: u64) -> impl Iterator<Item = &Control> {
        let first = self.input.partition_point(|(own, _)| *own < tick);
        self.input[first..].iter().take_while(move |(own, _)| *own == tick).map(|(_, control)| control)
    }

    /// Makes it a tick longer.
    pub fn add_tick(&mut self, input: Vec<Control>) {
        self.input.extend(input.into_iter().map(|control| (self.length, control)));
        self.length += 1;
    }

    /// Forgets the input of this tick and those after it.
    pub fn cut(&mut self, length: u64) {
        self.input.truncate(self.input.partition_point(|(tick, _)| *tick < length));
        self.length = length;
    }

    pub fn edits_at(&self, moment: Moment) -> Vec<Edit> {
        let first = self.edits.partition_point(|(own, _)| *own < moment);
        self.edits[first..].iter().take_while(|(own, _)| *own == moment).map(|(_, edit)| edit.clone()).collect()
    }

    /// Forgets all that follows from what happened at a moment, apart from the input.
    pub fn branch(&mut self, moment: Moment) {
        self.edits.truncate(self.edits.partition_point(|(own, _)| *own <= moment));
        self.keyframes.truncate(self.keyframes.partition_point(|keyframe| keyframe.tick <= moment.tick).max(1));
        self.hashes.truncate(moment.tick as usize);
        // Going back should not have to make an edit again, so the next tick ends in a keyframe.
        (self.spent, self.taking) = (self.spent.max(SPACING), Duration::ZERO);
    }

    /// Adds an edit at the moment of the last [`branch`](Self::branch). A reload replaces one just before it.
    pub fn add_edit(&mut self, moment: Moment, edit: Edit) {
        let is_reload = |edit: &Edit| matches!(edit, Edit::Reload(_));
        self.edits.pop_if(|(own, last)| *own == moment && is_reload(last) && is_reload(&edit));
        self.edits.push((moment, edit));
        let oldest = self.edits.iter().rev().filter(|(_, edit)| is_reload(edit)).nth(MOST_BUILDS);
        if let Some(first) =
            oldest.and_then(|(at, _)| self.keyframes.iter().position(|keyframe| keyframe.tick > at.tick))
        {
            self.keyframes.drain(..first);
            let start = self.first_tick();
            self.edits.retain(|(at, _)| at.tick >= start);
            self.input.retain(|(tick, _)| *tick >= start);
        }
    }

    /// The last keyframe that is no later than a tick, or else the first.
    pub fn keyframe(&self, tick: u64) -> &Keyframe {
        &self.keyframes[self.keyframes.partition_point(|keyframe| keyframe.tick <= tick).saturating_sub(1)]
    }

    /// Takes a keyframe of a game whose tick has just ended, if one is due.
    pub fn keep(&mut self, game: &Game, sights: &Sights) {
        // A large game spends no more than a tenth of its time here.
        if self.spent < SPACING.max(10 * self.taking) {
            return;
        }
        let started = Instant::now();
        let Ok(keyframe) = Keyframe::of(game, sights, std::mem::take(&mut self.spent)) else { return };
        self.keyframes.push(keyframe);
        self.thin(MEMORY_CAP);
        self.taking = started.elapsed();
    }

    /// Drops the keyframes that leave the shortest gaps, until the rest fit. The first and the last always stay.
    fn thin(&mut self, bytes: usize) {
        while self.keyframes.iter().map(|keyframe| keyframe.bytes).sum::<usize>() > bytes {
            let joined = |index: &usize| self.keyframes[*index].gap + self.keyframes[index + 1].gap;
            let Some(least_missed) = (1..self.keyframes.len() - 1).min_by_key(joined) else { break };
            let gap = self.keyframes.remove(least_missed).gap;
            self.keyframes[least_missed].gap += gap;
        }
    }

    pub fn last_keyframe_tick(&self) -> u64 {
        self.keyframe(u64::MAX).tick
    }
}

impl Keyframe {
    fn of(game: &Game, sights: &Sights, gap: Duration) -> Result<Self, Refusal> {
        // A state in memory is several times its save.
        let bytes = (64 << 10) + 16 * game.save().map_or(0, |save| save.len()) + sights.bytes();
        Ok(Self { tick: game.vm.moment().tick, game: game.checkpoint()?, sights: sights.clone(), gap, bytes })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use wirework_game::{Files, Project, Source};
    use wirework_vm::Library;

    use super::*;

    #[test]
    fn past_the_cap_the_keyframes_that_stay_are_spread_by_the_time_between_them() {
        let source = Source::project(Files::Embedded(&[]));
        let project = Project::from_documents(source, Default::default(), Arc::new(Library::new()));
        let mut game = Game::new(&project.compile(Default::default()).unwrap(), 0);
        game.vm.observe(None);
        let mut history = History::new(&game, None).unwrap();
        for gap in [1, 1, 1, 1, 8, 1, 1] {
            game.tick().unwrap();
            history.keyframes.push(Keyframe::of(&game, &Sights::default(), Duration::from_millis(gap)).unwrap());
        }
        let mut kept = |count: usize| {
            history.thin(count * history.keyframes[1].bytes + 100);
            Vec::from_iter(history.keyframes.iter().map(|keyframe| (keyframe.tick, keyframe.gap.as_millis())))
        };
        assert_eq!(kept(4), [(0, 0), (4, 4), (5, 8), (7, 2)]);
        assert_eq!(kept(0), [(0, 0), (7, 14)]);
    }
}

//! The states that have been found, and the moves between them.

use std::collections::VecDeque;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::story::{FINISHED, MoveId, PROMPT};
use super::view::Facts;

wirework_graph::id! {
    /// A state's index in the [`Atlas`], in the order that they were found.
    StateId
}

/// A slot's value, by the order in which its values were found.
pub type Code = u16;

pub struct Atlas {
    /// By slot.
    values: Vec<IndexSet<u64, FxBuildHasher>>,
    codes: IndexSet<Box<[Code]>, FxBuildHasher>,
    states: Vec<State>,
    legs: Vec<Leg>,
}

/// A move, and the state that it can lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub action: MoveId,
    pub to: StateId,
}

#[derive(Clone, Debug, Default)]
pub struct State {
    /// The state and the move that it was found by.
    pub parent: Option<(StateId, MoveId)>,
    pub status: Status,
    /// The move that ends the story and leaves the game, if it has one.
    pub finale: Option<MoveId>,
    /// Whether a move leaves the game with the story unfinished.
    pub can_leave: bool,
    /// Whether a move may lead to more than was found, and whether that is because of a fault.
    pub is_doubtful: bool,
    pub has_mishap: bool,
    legs: Range<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Open,
    Explored,
    /// It has a value of a slot that has taken too many.
    Cut,
    /// No real game could be played to it.
    Unplayed,
}

impl StateId {
    /// Before the game has started.
    pub const ORIGIN: Self = Self::new(0);
}

impl Atlas {
    /// One with the origin alone, in which every slot is 0.
    pub fn new(slots: usize) -> Self {
        let values = vec![IndexSet::from_iter([0]); slots];
        Self {
            values,
            codes: IndexSet::from_iter([vec![0; slots].into()]),
            states: vec![State::default()],
            legs: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = StateId> + use<> {
        (0..self.len()).map(StateId::new)
    }

    /// About how much memory it takes, with what reading it will.
    pub fn bytes(&self) -> usize {
        self.len() * (self.values.len() * size_of::<Code>() + size_of::<State>() + 96) + self.legs.len() * 20
    }

    /// Values past the last code share it.
    pub fn code(&mut self, slot: usize, value: u64) -> Code {
        self.values[slot].insert_full(value).0.try_into().unwrap_or(Code::MAX)
    }

    pub fn has_value(&self, slot: usize, value: u64) -> bool {
        self.values[slot].contains(&value)
    }

    pub fn codes(&self, state: StateId) -> &[Code] {
        &self.codes[state.index()]
    }

    pub fn fact(&self, state: StateId, slot: usize) -> u64 {
        self.values[slot][usize::from(self.codes(state)[slot])]
    }

    pub fn facts(&self, state: StateId) -> Facts {
        (0..self.values.len()).map(|slot| self.fact(state, slot)).collect()
    }

    pub fn is_free(&self, state: StateId) -> bool {
        self.fact(state, PROMPT) == 0 && state != StateId::ORIGIN
    }

    pub fn finishes(&self, state: StateId) -> bool {
        self.fact(state, FINISHED) != 0 || self[state].finale.is_some()
    }

    /// Gives a state's id, and whether it is new.
    pub fn add(&mut self, codes: &[Code], parent: (StateId, MoveId)) -> (StateId, bool) {
        if let Some(known) = self.codes.get_index_of(codes) {
            return (StateId::new(known), false);
        }
        self.codes.insert(codes.into());
        self.states.push(State { parent: Some(parent), ..State::default() });
        (StateId::new(self.len() - 1), true)
    }

    pub fn set_legs(&mut self, state: StateId, legs: &[Leg]) {
        let first = self.legs.len() as u32;
        self.legs.extend(legs);
        (self[state].legs, self[state].status) = (first..self.legs.len() as u32, Status::Explored);
    }

    pub fn legs(&self, state: StateId) -> &[Leg] {
        &self.legs[self[state].legs.start as usize..self[state].legs.end as usize]
    }

    /// The way by which a state was found, from the last one on it that is a `base`.
    pub fn lineage(&self, mut state: StateId, is_base: impl Fn(StateId) -> bool) -> (StateId, Vec<Leg>) {
        let mut legs = Vec::new();
        while let Some((parent, action)) = self[state].parent.filter(|_| !is_base(state)) {
            legs.push(Leg { action, to: state });
            state = parent;
        }
        legs.reverse();
        (state, legs)
    }

    /// The shortest ways from a state, as far as the first that is `wanted`.
    pub fn ways_from(&self, from: StateId, is_wanted: impl Fn(StateId) -> bool) -> Ways {
        let (mut before, mut order, mut queue) = (vec![None; self.len()], Vec::new(), VecDeque::from([from]));
        while let Some(state) = queue.pop_front() {
            order.push(state);
            if is_wanted(state) {
                break;
            }
            for leg in self.legs(state).iter().filter(|leg| leg.to != from && self[leg.to].status != Status::Unplayed) {
                if before[leg.to.index()].is_none() {
                    before[leg.to.index()] = Some((state, leg.action));
                    queue.push_back(leg.to);
                }
            }
        }
        Ways { before, order }
    }

    /// The shortest way from a state to one that is `wanted`.
    pub fn way(&self, from: StateId, is_wanted: impl Fn(StateId) -> bool) -> Option<Vec<Leg>> {
        let ways = self.ways_from(from, &is_wanted);
        ways.order.last().filter(|last| is_wanted(**last)).map(|last| ways.to(*last))
    }

    /// By state, the states with a leg to it.
    pub fn reversed(&self) -> Reversed {
        let mut starts = vec![0_u32; self.len() + 1];
        self.legs.iter().for_each(|leg| starts[leg.to.index()] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut sources = vec![StateId::ORIGIN; self.legs.len()];
        for state in self.ids() {
            for leg in self.legs(state) {
                starts[leg.to.index()] -= 1;
                sources[starts[leg.to.index()] as usize] = state;
            }
        }
        Reversed { starts, sources }
    }
}

pub struct Ways {
    before: Vec<Option<(StateId, MoveId)>>,
    /// Nearest first.
    pub order: Vec<StateId>,
}

impl Ways {
    pub fn to(&self, mut state: StateId) -> Vec<Leg> {
        let mut legs = Vec::new();
        while let Some((from, action)) = self.before[state.index()] {
            legs.push(Leg { action, to: state });
            state = from;
        }
        legs.reverse();
        legs
    }
}

pub struct Reversed {
    starts: Vec<u32>,
    sources: Vec<StateId>,
}

impl Reversed {
    /// By state, whether it is `wanted` or can reach one that is.
    pub fn reaching(&self, is_wanted: impl Fn(StateId) -> bool) -> Vec<bool> {
        let mut reaches: Vec<_> = (0..self.starts.len() - 1).map(|state| is_wanted(StateId::new(state))).collect();
        let mut stack: Vec<_> = (0..reaches.len()).filter(|state| reaches[*state]).collect();
        while let Some(state) = stack.pop() {
            let sources = &self.sources[self.starts[state] as usize..self.starts[state + 1] as usize];
            let sources = sources.iter().map(|source| source.index());
            stack.extend(sources.filter(|source| !std::mem::replace(&mut reaches[*source], true)));
        }
        reaches
    }
}

impl std::ops::Index<StateId> for Atlas {
    type Output = State;

    fn index(&self, state: StateId) -> &State {
        &self.states[state.index()]
    }
}

impl std::ops::IndexMut<StateId> for Atlas {
    fn index_mut(&mut self, state: StateId) -> &mut State {
        &mut self.states[state.index()]
    }
}

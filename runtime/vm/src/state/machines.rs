//! State machines. An instance keeps only its innermost state, and nested states are numbered after their parent.

use smallvec::SmallVec;
use wirework_graph::model::StateId;

use super::{Args, InstanceId, Later, Stage, Start, State};
use crate::{Object, program::Program};

impl State {
    pub fn current_state(&self, program: &Program, id: InstanceId) -> Option<StateId> {
        Some(StateId::new(self.tables[id.graph.index()].word(id.row, program[id.graph].state?) as usize))
    }

    pub fn is_in(&self, program: &Program, id: InstanceId, state: StateId) -> bool {
        let span = &program.schema.graphs[id.graph].states[state].span;
        self.current_state(program, id).is_some_and(|current| span.contains(&current.index()))
    }

    /// Changes state at once. Cancelling, leaving and entering follow when the running flow has ended or waits.
    ///
    /// Going to a state that the instance is already in leaves it and enters it again.
    pub fn go(&mut self, program: &Program, id: InstanceId, target: StateId) {
        let (code, states) = (&program[id.graph], &program.schema.graphs[id.graph].states);
        let Some((word, current)) = code.state.zip(self.current_state(program, id)) else { return };
        self.row(id).words[word as usize] = states[target].innermost.index() as u64;
        self.touch(program, id, code.variables.fields.len());
        // A start handler only chooses the state that is entered first.
        if self.instance(id).stage != Stage::Started {
            return;
        }
        let stays = |state: &StateId| *state != target && states[*state].span.contains(&target.index());
        let left: SmallVec<[_; 4]> = outwards(program, id, current).take_while(|state| !stays(state)).collect();
        if let Some(outermost) = left.last().filter(|_| code.flows_in_states) {
            self.work.later.push_back(Later::Cancel(id, Some(states[*outermost].span.clone())));
        }
        let kept = outwards(program, id, current).find(stays);
        let origin = self.work.origin();
        left.into_iter().for_each(|state| self.start_state_handlers(program, id, state, 1, origin));
        self.enter_states(program, id, kept, origin);
    }

    /// Starts the enter handlers of the current states inside `kept`, from the outside in.
    pub fn enter_states(&mut self, program: &Program, id: InstanceId, kept: Option<StateId>, origin: u32) {
        let Some(current) = self.current_state(program, id) else { return };
        let entered: SmallVec<[_; 4]> =
            outwards(program, id, current).take_while(|state| Some(*state) != kept).collect();
        entered.into_iter().rev().for_each(|state| self.start_state_handlers(program, id, state, 0, origin));
    }

    fn start_state_handlers(
        &mut self,
        program: &Program,
        instance: InstanceId,
        state: StateId,
        which: usize,
        origin: u32,
    ) {
        let start =
            |&handler| Later::Start(Start { instance, handler, sender: Object::NONE, args: Args::default(), origin });
        self.work.later.extend(program[instance.graph].states[state.index()][which].iter().map(start));
    }
}

/// A state, and those that it is nested in.
fn outwards(program: &Program, id: InstanceId, from: StateId) -> impl Iterator<Item = StateId> {
    std::iter::successors(Some(from), move |state| program.schema.graphs[id.graph].states[*state].parent)
}

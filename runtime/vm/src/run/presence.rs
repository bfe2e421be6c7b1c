//! Evaluates the `present` conditions of the current level's objects.

use wirework_graph::model::PlacementId;

use super::{Evaluation, Runner};
use crate::{
    Fault, Location, Object, Output,
    node::Code,
    state::{Presence, State},
};

impl Runner<'_> {
    /// Changes wait for a running cutscene to end, except in a level that has only just been entered.
    pub fn update_presence(&mut self, code: &[Vec<Code>]) {
        let (program, state) = (self.program, &mut self.machine.state);
        if !std::mem::take(&mut state.work.has_entered) && state.scenes().next().is_some() {
            return;
        }
        let mut changes = Vec::new();
        for (placement, condition) in &program.conditional {
            let state = &self.machine.state;
            let (object, was) = (state.placed[placement.index()], state.presence(state.placed[placement.index()]));
            let entity = state.objects.living(object).filter(|entity| entity.level() == state.level);
            let Some(instance) = entity.filter(|_| !state.has_scene(object)).map(|of| of.parts.first().copied()) else {
                continue;
            };
            let mut evaluation = Evaluation { runner: self, code, object, instance, pins: &[], items: Vec::new() };
            let presence = match evaluation.value(condition) {
                Ok(holds) if holds == false.into() => Presence::Hidden,
                Ok(_) => Presence::Shown,
                Err(_) if was == Presence::Faulted => continue,
                Err(failure) => {
                    let fault = fault(&self.machine.state, &program.schema, *placement, object, &failure.0);
                    self.machine.state.outbox.output.push(Output::Fault(fault.into()));
                    Presence::Faulted
                }
            };
            changes.extend((presence != was).then_some((object, presence)));
        }
        if !changes.is_empty() {
            self.machine.state.set_presence(&changes);
        }
    }
}

fn fault(state: &State, schema: &wirework_graph::model::Schema, id: PlacementId, object: Object, cause: &str) -> Fault {
    let placement = &schema.placements[id];
    let file = format!("{}.level.ron", schema.levels.name(placement.level)).into();
    Fault {
        tick: state.tick,
        cause: format!("in its `present` condition: {cause}"),
        at: Location { file, node: placement.id.as_str().into() },
        trail: Vec::new(),
        object,
        object_name: state.objects.name(schema, object).into(),
    }
}

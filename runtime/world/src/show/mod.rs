//! What the player is shown: looks, effects, dialogue and widgets.

mod answer;
mod board;
mod effect;
mod fade;
mod layout;
mod line;
mod look;
mod menu;
mod metrics;
mod prompt;
mod style;
mod trail;
mod translation;
mod widget;

use std::collections::BTreeMap;

pub use answer::HIGHLIGHTED;
pub use effect::{Effect, Sight, Span, Toast};
pub use layout::{Anchor, Bounds, Spot, pixels};
pub use line::{Line, LineLayout, Page, Side, Speech};
pub use look::{Emitting, Look, Picture, Touches};
pub use menu::{Entry, Menu, MenuLayout, Offer};
pub use metrics::Metrics;
pub use prompt::{Answer, Closed, Picked, Prompt, Selection};
use serde::{Deserialize, Serialize};
pub use style::{Png, Style, frame_of};
pub use trail::Trail;
pub use translation::{Pattern, Translations};
pub use widget::{Align, Bar, Content, Figure, Hit, Label, Panel, Roll, Widget};
use wirework_graph::Name;
pub use wirework_graph::document::{Animation, Blend, Emitter, Light};
use wirework_vm::{Machine, Object, Refusal, Ticket};

use self::{effect::Ambient, fade::Fade, look::Playing};
use crate::{Setting, World, part::Part};

/// What can be seen, from the back to the front: the level as none, and screens by their positions.
pub fn layers(machine: &Machine) -> impl Iterator<Item = Option<usize>> + use<> {
    let covering = machine.screens().iter().rposition(|screen| screen.covers);
    covering.is_none().then_some(None).into_iter().chain((covering.unwrap_or(0)..machine.screens().len()).map(Some))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Show {
    /// See [`World::effect_time`].
    time: u64,
    /// If a graph has chosen one.
    language: Option<Name>,
    /// In the order that they were opened.
    prompts: Vec<Prompt>,
    /// By owner. None is empty.
    boards: BTreeMap<Object, Vec<Widget>>,
    fades: Vec<Fade>,
    playing: Vec<Playing>,
    effects: Vec<Effect>,
    toasts: Vec<Toast>,
    /// By level.
    ambient: BTreeMap<Name, Ambient>,
}

impl Part for Show {
    type Image = Self;

    fn freed(world: &mut World, object: Object) {
        world.show.boards.remove(&object);
        world.show.fades.retain(|fade| fade.screen != object);
    }

    fn cancelled(world: &mut World, ticket: Ticket) {
        world.show.prompts.retain(|prompt| prompt.ticket != ticket);
        world.show.fades.retain(|fade| fade.ticket != Some(ticket));
        world.cancel_playing(ticket);
        world.cancel_roll(ticket);
    }

    fn step(world: &mut World, machine: &mut Machine) -> Result<(), Refusal> {
        world.show.time += u64::from(!machine.is_paused());
        world.step_effects(machine);
        let prompts = world.step_prompts(machine);
        prompts.and(world.step_widgets(machine)).and(world.step_fades(machine)).and(world.step_playing(machine))
    }

    fn image(world: &World) -> Self {
        world.show.clone()
    }

    fn before_restoring(_: &Setting, image: &Self) -> Self {
        image.clone()
    }

    fn finish_restoring(world: &mut World, machine: &Machine, _: &Self, notes: &mut Vec<String>) {
        let (show, schema, objects) = (&mut world.show, machine.schema(), machine.objects());
        let with_slot = |object: Object| objects.binary_search(&object).ok().map(|at| objects[at]);
        let boards = std::mem::take(&mut show.boards).into_iter();
        show.boards = boards.filter_map(|(owner, board)| Some((with_slot(owner)?, board))).collect();
        show.fades.retain(|fade| fade.screen.is_none() || with_slot(fade.screen).is_some());
        for (level, ambient) in std::mem::take(&mut show.ambient) {
            let known = schema.renamed_file(&schema.levels, &level).map(|id| schema.levels.name(id).clone());
            show.ambient.extend(known.or(level.is_empty().then_some(level)).map(|level| (level, ambient)));
        }
        let languages = world.setting.style.translations.languages();
        if let Some(gone) = show.language.take_if(|language| !languages.contains(language)) {
            notes.push(format!("the language `{gone}` is gone"));
        }
        world.translate_labels();
    }
}

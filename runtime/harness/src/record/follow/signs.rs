//! The lines, logs and emits that follow a step, which the test will expect.

use wirework_graph::Name;
use wirework_graph::document::{Step, Values};

use super::{Beat, Follower, Lately, MOST_DRIFTS, PROMPT};
use crate::ports::Port;
use crate::scope::{placement_of, short_name};

/// How many emits are expected after one step. Each that fails to come again costs many plays.
const MOST_EMITS: usize = 8;

/// A port that has emitted.
pub(super) struct Emitter {
    /// What a step could call it when it first did.
    pub path: Option<Name>,
    /// How often it has with no step to cause it.
    drifts: u32,
}

/// Beats that expect what has been seen, and that have no place among the others yet.
#[derive(Default)]
pub(super) struct Signs {
    /// The first line of dialogue, and of the log.
    said: Option<Beat>,
    logged: Option<Beat>,
    emits: Vec<Beat>,
}

impl Signs {
    pub fn take(&mut self) -> impl Iterator<Item = Beat> {
        self.said.take().into_iter().chain(self.emits.drain(..)).chain(self.logged.take())
    }
}

impl Follower<'_> {
    /// What a step can call a port. Unlike an expression, it takes any placement's id.
    pub(super) fn path(&self, port @ (object, id): Port) -> Option<Name> {
        let (vm, schema) = (&self.game().vm, self.game().vm.schema());
        let owner = placement_of(vm, object).map_or(short_name(vm, object), |own| &schema.placements[own].id);
        let path = format!("{owner}.{}", schema.ports[id].name);
        (self.player.output(&path) == Ok(port)).then(|| path.into())
    }

    pub(super) fn note_signs(&mut self) {
        let is_caused = self.lately.is_reading || self.lately.ticks <= PROMPT;
        let session = &mut self.player.session;
        let (said, log) = (session.said.drain(..).next(), session.log.drain(..).next());
        // A battle's lines tell of its dice.
        let said = said.filter(|_| self.game().vm.screens().is_empty()).map(|line| Step::Said(opening(&line)));
        let logged = log.filter(|_| is_caused).map(|line| Step::Logged(line.to_string()));
        let signs = &mut self.lately.signs;
        signs.said = signs.said.take().or(said.map(Beat::optional));
        signs.logged = signs.logged.take().or(logged.map(Beat::optional));
        self.note_emits(is_caused);
    }

    /// Expects each port that has emitted, once after a step.
    pub(super) fn note_emits(&mut self, is_caused: bool) {
        for event in std::mem::take(&mut self.player.session.emits) {
            let port = (event.object, event.port);
            let mut emitter =
                self.emitters.remove(&port).unwrap_or_else(|| Emitter { path: self.path(port), drifts: 0 });
            emitter.drifts = emitter.drifts.saturating_add((!is_caused).into());
            if let Some(path) = &emitter.path
                && emitter.drifts <= MOST_DRIFTS
                && self.lately.ports.len() < MOST_EMITS
                && self.lately.ports.insert(port)
            {
                let beat = Beat { pause: self.seconds(), ..Beat::optional(emitted(path)) };
                let Lately { signs, after_walk, walked, .. } = &mut self.lately;
                if is_caused || *walked == 0 { signs.emits.push(beat) } else { after_walk.push(beat) }
            }
            self.emitters.insert(port, emitter);
        }
    }
}

pub fn emitted(path: &Name) -> Step {
    Step::Emitted(path.to_string(), Values::default())
}

/// The first sentences of a line, or its first few words.
fn opening(line: &str) -> String {
    const LONGEST: usize = 48;
    let line = line.lines().next().unwrap_or_default();
    let start = &line[..line.floor_char_boundary(LONGEST)];
    let sentences = start.rfind(['.', '!', '?']).filter(|end| *end > LONGEST / 3).map(|end| &start[..=end]);
    let words = start.rsplit_once(' ').map(|(words, _)| words);
    sentences.or(words).filter(|_| start != line).unwrap_or(start).into()
}

//! The game that a case plays, its reloaded twin, and what has left it.

use std::collections::{BTreeSet, VecDeque};

use wirework_game::{Build, Change, Control, Game, GameError};
use wirework_graph::{Name, model::PortId};
use wirework_vm::{Backend, Fault, Object, Output, Text, Traced, Value};

use crate::failure::{Failure, Outcome, failure};
use crate::onlookers::Onlookers;

pub(crate) struct Session {
    /// Steps read this, and change it only through [`control`](Self::control) and [`change`](Self::change).
    pub game: Game,
    /// The lines, emits and faults that no step has accounted for.
    pub log: VecDeque<Text>,
    pub emits: Vec<PortEvent>,
    pub faults: VecDeque<Fault>,
    /// The same for events that have come to objects, if it [watches those](Self::watch_deliveries).
    pub received: Vec<PortEvent>,
    /// The same for dialogue, as `speaker: text`, and for sounds.
    pub said: VecDeque<String>,
    pub heard: BTreeSet<Name>,
    pub onlookers: Onlookers,
    watches_deliveries: bool,
    /// The line of dialogue that showed when it last looked.
    line: Option<String>,
    twin: Option<Game>,
}

/// An event that has left an object, or come to it.
pub(crate) struct PortEvent {
    pub tick: u64,
    pub object: Object,
    pub port: PortId,
    pub args: Vec<Value>,
}

impl Session {
    pub fn new(build: &Build, seed: u64, has_twin: bool) -> Self {
        let new_game = || reporting(Game::new(build, seed));
        let (game, twin) = (new_game(), has_twin.then(new_game));
        let (log, emits, faults, said, heard, line) = Default::default();
        let (received, onlookers, watches_deliveries) = Default::default();
        Self { game, log, emits, faults, received, said, heard, onlookers, watches_deliveries, line, twin }
    }

    /// Chooses what runs the game. A twin is interpreted, so it also checks one backend against the other.
    pub fn set_backend(&mut self, backend: Backend) {
        self.game.vm.set_backend(backend);
        self.twin.iter_mut().for_each(|twin| twin.vm.set_backend(Backend::Vm));
    }

    /// Has it keep the events that come to objects, which takes them off the VM's fastest path.
    pub fn watch_deliveries(&mut self) {
        self.watches_deliveries = true;
        self.twin.iter_mut().chain([&mut self.game]).for_each(|game| game.vm.report_deliveries(true));
    }

    /// Gives input for the next tick.
    pub fn control(&mut self, control: Control) -> Outcome {
        self.act(|game| game.control(&control))?;
        self.onlookers.note(control);
        Ok(())
    }

    /// Gives the object that the change has made, or none.
    pub fn change(&mut self, change: Change) -> Outcome<Object> {
        let object = self.act(|game| change.apply(game))?;
        self.onlookers.note(Control::Change(change.into()));
        Ok(object)
    }

    /// Does the same to the game and to its twin.
    fn act<R, E: Into<Box<Failure>>>(&mut self, act: impl Fn(&mut Game) -> Result<R, E>) -> Outcome<R> {
        let result = act(&mut self.game).map_err(Into::into)?;
        match self.twin.as_mut().map(act) {
            Some(Err(error)) => Err(diverged("only it refuses this step", [error.into().diagnostic.message])),
            _ => Ok(result),
        }
    }

    pub fn tick(&mut self) -> Outcome {
        // A line that a press has just closed may be followed by the same again.
        self.note_line();
        self.onlookers.tick(&mut self.game)?;
        if let Some(Err(error)) = self.twin.as_mut().map(Game::tick) {
            return Err(diverged("only it refuses this step", [error.to_string()]));
        }
        self.note_line();
        let effects: Vec<_> = self.game.world.take_effects().collect();
        let output: Vec<_> = self.game.vm.take_output().collect();
        if let Some(twin) = &mut self.twin {
            same_output(&output, &twin.vm.take_output().collect::<Vec<_>>())?;
            if !twin.world.take_effects().eq(effects.iter().cloned()) {
                return Err(diverged("its sounds differ", []));
            }
            if !twin.has_quit() {
                *twin = reloaded(twin, self.game.hash()?)?;
                twin.vm.report_deliveries(self.watches_deliveries);
            }
        }
        self.heard.extend(effects.into_iter().map(|effect| effect.sound));
        for output in output {
            self.onlookers.transcript.iter_mut().for_each(|transcript| transcript.note_output(&output));
            match output {
                Output::Log { text, .. } => self.log.push_back(text),
                Output::Fault(fault) => self.faults.push_back(*fault),
                Output::Emitted { tick, object, id: port, args, .. } => {
                    self.emits.push(PortEvent { tick, object, port, args })
                }
                Output::Received { tick, object, port, args } => {
                    self.received.push(PortEvent { tick, object, port, args })
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The last few nodes that ran, oldest first.
    pub fn trace(&self) -> Vec<String> {
        const SHOWN: usize = 10;
        let vm = &self.game.vm;
        let lines = vm.trace().rev().take(SHOWN).map(|entry| {
            let ignored = if entry.what == Traced::Ignored { ", ignored because it was busy" } else { "" };
            let name = match vm.name(entry.object) {
                "" => "the despawned".into(),
                name => format!("`{name}`"),
            };
            format!("tick {}: {}, on {name} {}{ignored}", entry.tick, entry.at, entry.object)
        });
        lines.collect::<Vec<_>>().into_iter().rev().collect()
    }

    fn note_line(&mut self) {
        let line = self.game.world.line(&self.game.vm).map(|line| match &*line.speaker {
            "" => line.text.to_string(),
            speaker => format!("{speaker}: {}", line.text),
        });
        if line != self.line {
            self.said.extend(line.clone());
            self.line = line;
        }
    }
}

fn reporting(mut game: Game) -> Game {
    game.vm.report_emits(true);
    game
}

/// A fresh game that has loaded this one's save. Both must have the hash of the unbroken game.
fn reloaded(game: &Game, hash: u64) -> Outcome<Game> {
    if game.hash()? != hash {
        return Err(diverged("its state differs after this tick", []));
    }
    // Any seed will do, unless the save has left it out.
    let mut fresh = reporting(game.sibling(hash));
    let notes = fresh.load(&game.save()?).map_err(GameError::from)?;
    if !notes.is_empty() || fresh.hash()? != hash {
        return Err(diverged("its state differs after loading", notes));
    }
    Ok(fresh)
}

fn same_output(unbroken: &[Output], reloaded: &[Output]) -> Outcome {
    // As text, because NaN is not equal to itself.
    let shown = |output: Option<&Output>| match output {
        Some(Output::Log { text, .. }) => format!("the line {text:?}"),
        Some(Output::Fault(fault)) => fault.to_string(),
        Some(Output::Emitted { object, port, args, .. }) => {
            args.iter().fold(format!("an emit by {object} on {port:?}"), |all, arg| format!("{all}, {arg:#}"))
        }
        Some(Output::Received { object, port, args, .. }) => {
            args.iter().fold(format!("an event for {object} on {port:?}"), |all, arg| format!("{all}, {arg:#}"))
        }
        Some(other) => format!("{other:?}"),
        None => "nothing".into(),
    };
    let mut pairs =
        (0..unbroken.len().max(reloaded.len())).map(|at| (shown(unbroken.get(at)), shown(reloaded.get(at))));
    match pairs.find(|(unbroken, reloaded)| unbroken != reloaded) {
        Some((a, b)) => Err(diverged("its output differs", [format!("unbroken: {a}"), format!("reloaded: {b}")])),
        None => Ok(()),
    }
}

fn diverged(how: &str, found: impl IntoIterator<Item = String>) -> Box<Failure> {
    failure(format!("the game that is reloaded on every tick has gone astray: {how}"), found)
}

//! The steps that read dialogue and choose from menus, with the presses that a player would make.

use std::cmp::Ordering;

use wirework_vm::Object;
use wirework_world::show::Menu;

use crate::failure::{Outcome, failure};
use crate::play::{PATIENCE, Player};

/// A longer scene, in seconds, is taken to have no end.
const LONGEST_SCENE: f64 = 300.0;
/// How long nothing must be said before dialogue is over, in seconds. A save or a send between two lines takes a tick.
const PAUSE: f64 = 0.05;

impl Player {
    pub fn read(&mut self) -> Outcome {
        let vm = &self.session.game.vm;
        let (most, pause, mut quiet) = (vm.ticks(LONGEST_SCENE), vm.ticks(PAUSE), 0);
        for _ in 0..most {
            let game = &self.session.game;
            quiet = if self.has_controls() && !game.world.is_fading(&game.vm) { quiet + 1 } else { 0 };
            if self.shown_menu().is_some() || quiet > pause || game.has_quit() {
                return Ok(());
            } else if game.world.line(&game.vm).is_some() {
                self.fresh_press("confirm")?;
            } else {
                self.run(1)?;
            }
        }
        let found = self.session.game.vm.is_input_locked().then(|| "a cutscene or `input.lock` holds the input".into());
        Err(failure(format!("the dialogue has not ended after {LONGEST_SCENE} s"), found))
    }

    pub fn choose(&mut self, option: &str) -> Outcome {
        // Each round takes a pause, or longer if there is something to read.
        for _ in 0..(PATIENCE / PAUSE) as u32 {
            self.read()?;
            if let Some(count) = self.shown_menu().map(|menu| menu.entries.len()) {
                return self.move_to(option, count);
            }
        }
        Err(failure(format!("expected a choice or menu with {option:?}"), [format!("none opened in {PATIENCE} s")]))
    }

    /// Whether the top screen hears input, or the level if there is no screen.
    pub fn has_controls(&self) -> bool {
        let game = &self.session.game;
        game.world.hears_input(&game.vm, game.vm.screens().last().map_or(Object::NONE, |screen| screen.object))
    }

    /// The options that can be chosen now.
    pub fn shown_menu(&self) -> Option<&Menu> {
        let (vm, world) = (&self.session.game.vm, &self.session.game.world);
        world.menu(vm).filter(|_| world.line(vm).is_none_or(|line| line.is_finished(world)))
    }

    /// A graph can change the menu whenever the cursor moves, so each press is decided afresh.
    fn move_to(&mut self, option: &str, count: usize) -> Outcome {
        for _ in 0..=2 * count {
            let Some(menu) = self.shown_menu() else { break };
            let (wanted, columns) = (find(menu, option)?, menu.columns.max(1));
            let action = match ((wanted / columns).cmp(&(menu.index / columns)), wanted.cmp(&menu.index)) {
                (Ordering::Less, _) => "up",
                (Ordering::Greater, _) => "down",
                (_, Ordering::Less) => "left",
                (_, Ordering::Greater) => "right",
                (_, Ordering::Equal) => return self.fresh_press("confirm"),
            };
            self.fresh_press(action)?;
        }
        Err(failure(format!("the menu closed or changed before the cursor reached {option:?}"), []))
    }

    /// Presses an action even if a `Hold` has left it down.
    pub fn fresh_press(&mut self, action: &str) -> Outcome {
        self.hold(action, false).and_then(|()| self.press(action))
    }
}

/// The first entry with this text, translated or not, or else the only one that contains it.
fn find(menu: &Menu, option: &str) -> Outcome<usize> {
    let entries = || menu.entries.iter().enumerate();
    let exact = entries().find(|(_, entry)| *entry.text == *option || *entry.source == *option);
    let near: Vec<_> = entries().filter(|(_, entry)| entry.text.contains(option)).collect();
    let problem = match (exact, &near[..]) {
        (Some((index, entry)), _) | (None, &[(index, entry)]) if entry.is_enabled => return Ok(index),
        (Some(_), _) | (None, [_]) => format!("the option {option:?} is disabled"),
        (None, []) => format!("there is no option {option:?}"),
        (None, _) => format!("{option:?} is a part of several options"),
    };
    let all: Vec<_> = menu.entries.iter().map(|entry| &*entry.text).collect();
    Err(failure(problem, [format!("the options are {all:?}")]))
}

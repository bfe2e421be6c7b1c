use wirework_game::window::Playable;
use wirework_graph::{Diagnostic, Documents};
use wirework_render::Image;

use super::*;
use crate::{Output, Preview};

/// A game that logs what it was started with, and each key.
struct Echo(Vec<Output>, (i32, i32), u64);

impl Echo {
    fn log(&mut self, text: String) {
        self.0.push(Output { text, fault: None });
    }
}

impl Playable for Echo {
    fn size(&self) -> (u32, u32) {
        (100, 50)
    }

    fn tick_rate(&self) -> u32 {
        60
    }

    fn key(&mut self, name: &str, down: bool) {
        self.log(format!("{name} {}", if down { "down" } else { "up" }));
        if down && name.starts_with("Mouse") {
            self.log(format!("at {:?}", self.1));
        }
    }

    fn point(&mut self, pointer: (i32, i32)) {
        self.1 = pointer;
    }

    fn tick(&mut self) {
        self.2 += 1;
    }

    fn draw(&mut self, _: &mut Image) {}

    fn finished(&self) -> bool {
        false
    }
}

impl Preview for Echo {
    fn last_tick(&self) -> u64 {
        self.2
    }

    fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.0)
    }

    fn command(&mut self, line: &str) -> String {
        line.to_uppercase()
    }

    fn reload(&mut self, _: &Source, documents: &Documents, _: bool) -> Vec<Diagnostic> {
        self.log(format!("now waits {:?}", documents.graphs[FILE].nodes["wait"].with["seconds"]));
        Vec::new()
    }
}

fn user() -> User {
    User::with(GRAPH, |files| {
        Editor::new(Source::project(files), catalog()).with_launcher(Box::new(|_, documents, _| {
            let mut game = Echo(Vec::new(), (0, 0), 0);
            game.log(format!("waits {:?}", documents.graphs[FILE].nodes["wait"].with["seconds"]));
            Ok(Box::new(game))
        }))
    })
}

#[test]
fn the_game_has_unsaved_edits_and_the_keys_until_the_canvas_is_clicked() {
    let mut user = user();
    user.fill("wait.seconds value", "2");
    user.click("Play");
    assert!(user.sees("waits Float(2.0)"));
    assert_eq!(user.rect("Game screen").size(), vec2(500.0, 250.0));

    [Key::ArrowLeft, Key::Space, Key::Num1].into_iter().for_each(|key| user.key(key));
    user.harness.key_down(Key::W);
    user.settle();
    assert!(["ArrowLeft down", "Space up", "Digit1 down", "KeyW down"].into_iter().all(|line| user.sees(line)));
    assert!(!user.sees("KeyW up") && !user.sees("flow.branch"));

    user.click_with(PointerButton::Primary, user.nowhere());
    user.key(Key::D);
    assert!(user.sees("KeyW up") && !user.sees("KeyD"));
    user.click("Stop");
    assert!(!user.sees("Game screen"));
}

#[test]
fn the_game_has_the_mouse_in_its_own_pixels_and_a_console() {
    let mut user = user();
    user.click("Play");
    user.click_with(PointerButton::Secondary, user.rect("Game screen").min + vec2(52.0, 103.0));
    assert!(["MouseRight down", "at (10, 20)", "MouseRight up"].into_iter().all(|line| user.sees(line)));
    user.click_with(PointerButton::Primary, user.nowhere());
    assert!(!user.sees("MouseLeft"));
    user.fill("Console", "shout");
    assert!(user.sees("> shout") && user.sees("SHOUT") && !user.sees("Enter down"));
}

#[test]
fn the_game_follows_edits_but_not_a_broken_one() {
    let mut user = user();
    user.click("Play");
    user.fill("wait.seconds value", "true");
    assert!(user.sees("still runs") && !user.sees("now waits"));
    user.fill("wait.seconds value", "3");
    assert!(!user.sees("still runs") && user.sees("now waits Float(3.0)"));
}

fn tick(user: &User) -> u64 {
    let label = user.harness.get_by_label_contains(" · ").value().unwrap();
    label.split(' ').nth(1).unwrap().parse().unwrap()
}

/// The ticks that two seconds bring.
fn ticks_run(user: &mut User) -> u64 {
    let before = tick(user);
    user.harness.run_steps(40);
    tick(user) - before
}

#[test]
fn a_paused_game_runs_a_tick_at_a_time_with_the_keys_that_are_held() {
    let mut user = user();
    user.key(Key::F5);
    user.key(Key::F6);
    user.harness.key_down(Key::W);
    assert!(ticks_run(&mut user) == 0 && user.sees("Paused") && !user.sees("KeyW down"));

    let paused_at = tick(&user);
    user.key(Key::F7);
    assert!(tick(&user) == paused_at + 1 && user.sees("KeyW down"));
    user.click("Step a tick");
    user.command("Step a tick");
    assert_eq!((tick(&user), ticks_run(&mut user)), (paused_at + 3, 0));

    user.click("Pause or resume");
    user.key(Key::D);
    assert!(ticks_run(&mut user) == 120 && user.sees("KeyD down"));
    user.key(Key::F7);
    assert_eq!(ticks_run(&mut user), 0);
}

#[test]
fn slow_motion_halves_the_speed_three_times_and_then_ends() {
    let mut user = user();
    user.key(Key::F5);
    let speeds = [(); 4].map(|()| {
        user.keys(Modifiers::SHIFT, Key::F6);
        ticks_run(&mut user)
    });
    assert_eq!(speeds, [60, 30, 15, 120]);
}

#[test]
fn a_project_with_an_error_does_not_start() {
    let mut user = user();
    user.fill("wait.seconds value", "true");
    user.key(Key::F5);
    assert!(user.sees("The game cannot start") && !user.sees("Game screen"));
    user.click("Show me");
    assert!(user.sees("wait: flow.wait"));
}

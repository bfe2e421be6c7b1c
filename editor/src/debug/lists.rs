//! The lists of what a game is doing: calls, causes, waits, events, quests and costs.

use egui::Ui;
use wirework_graph::text::harmless;
use wirework_harness::debug::{Debugger, Finding, Stop};
use wirework_vm::{Glimpse, Location, Object};
use wirework_world::story::QuestStatus;

use super::{
    Page, object_name,
    rows::{self, MOST, NodeRow},
};
use crate::{
    command::{Command, Commands},
    play::Play,
    theme, widgets,
};

pub fn show(ui: &mut Ui, page: Page, play: &mut Play, selected: Option<&Location>, commands: &mut Commands) {
    let debugger = play.debugger();
    match page {
        Page::Stack | Page::Why | Page::Profile if debugger.is_blind() => {
            ui.weak("This game runs without the debugger. Stop it, and play with F5.");
        }
        Page::Stack => stack(ui, debugger, commands),
        Page::Why => match selected {
            Some(at) => why(ui, debugger, at, super::marks::watched_in(play, &at.file), commands),
            None => drop(ui.weak("Select a node to see why it ran, or why it did not.")),
        },
        Page::Waiting => waiting(ui, debugger, play.object, commands),
        Page::Events => events(ui, debugger),
        Page::Quests => quests(ui, debugger, commands),
        Page::Profile => profile(ui, play, commands),
        Page::Breakpoints => {}
    }
}

fn stack(ui: &mut Ui, debugger: &Debugger, commands: &mut Commands) {
    let vm = &debugger.game().vm;
    let Some(position) = vm.position().filter(|_| debugger.stop().is_some()) else {
        ui.weak("The game is not stopped at a node. F9 puts a breakpoint on the selected one, and F10 steps to the next that runs.");
        return;
    };
    if let Some(Stop::Condition(problem)) = debugger.stop() {
        ui.label(widgets::prose(&format!("The breakpoint's condition failed: {problem}"), theme::error()));
    }
    let (object, calls) = (position.object, vm.call_stack());
    NodeRow { at: &position.at, object, moment: None, text: "is about to run" }.show(ui, vm, commands);
    for (index, at) in
        calls.iter().enumerate().take(MOST).filter(|(index, at)| *index > 0 || calls.len() > 1 || **at != position.at)
    {
        let text = if index + 1 == calls.len() { "started the flow" } else { "made the call" };
        NodeRow { at, object, moment: None, text }.show(ui, vm, commands);
    }
    rows::close(ui, calls.len(), "");
}

fn why(ui: &mut Ui, debugger: &Debugger, at: &Location, object: Object, commands: &mut Commands) {
    let (ran, stopped) = (debugger.why(at, object), debugger.why_not(at, object));
    let mut list = |ui: &mut Ui, title: &str, findings: &[Finding]| {
        widgets::heading(ui, title, |_| ());
        for Finding { at, object, moment, text, .. } in findings {
            NodeRow { at, object: *object, moment: *moment, text }.show(ui, &debugger.game().vm, commands);
        }
    };
    if !ran.is_empty() {
        list(ui, "Why did this run?", &ran);
    }
    if ran.is_empty() || !stopped.is_empty() {
        list(ui, if ran.is_empty() { "Why not?" } else { "Why not again?" }, &stopped);
        rows::close(ui, stopped.len(), "No flow has come towards it.");
    }
}

/// Those of the watched object come first.
fn waiting(ui: &mut Ui, debugger: &Debugger, watched: Object, commands: &mut Commands) {
    let vm = &debugger.game().vm;
    let mut waiters: Vec<_> = vm.waiters().collect();
    waiters.sort_unstable_by_key(|waiter| (waiter.object != watched, waiter.is_stopped, waiter.object, waiter.flow));
    for waiter in waiters.iter().take(MOST) {
        NodeRow { at: &waiter.at, object: waiter.object, moment: None, text: &debugger.waiting(waiter) }
            .show(ui, vm, commands);
    }
    rows::close(ui, waiters.len(), "No flow is waiting.");
}

fn events(ui: &mut Ui, debugger: &Debugger) {
    let vm = &debugger.game().vm;
    let events = vm.pending(MOST);
    for event in &events {
        let args: Vec<_> = event.args.iter().map(|(name, value)| format!("{name}: {}", Glimpse::of(value))).collect();
        let args = if args.is_empty() { String::new() } else { format!("({})", args.join(", ")) };
        let target = if event.target.is_none() { "all".into() } else { object_name(vm, event.target) };
        let from =
            if event.sender.is_none() { String::new() } else { format!(", from {}", object_name(vm, event.sender)) };
        let when = match event.ticks {
            None => "held back".into(),
            Some(0) => "due".into(),
            Some(ticks) => format!("in {}", widgets::count(ticks as usize, "tick")),
        };
        rows::row(ui, &format!("`{}{args}` to {target}{from}", event.name), &when);
    }
    rows::close(
        ui,
        events.len(),
        "No event is on its way. Those that are due show while the game is stopped at a node.",
    );
}

fn quests(ui: &mut Ui, debugger: &Debugger, commands: &mut Commands) {
    let (vm, world) = (&debugger.game().vm, &debugger.game().world);
    let titles = world.quest_titles();
    for (position, (title, object)) in titles.iter().zip(world.quest_objects()).enumerate().take(MOST) {
        let Some((status, entry)) = world.journal_entry(vm, position) else { continue };
        let note = match (status, vm.quest_stage(object)) {
            (QuestStatus::Active, Some(stage)) => format!("stage {}", stage.name),
            (QuestStatus::Active, None) => "active".into(),
            (QuestStatus::Succeeded, _) => "succeeded".into(),
            (QuestStatus::Failed, _) => "failed".into(),
        };
        if rows::row(ui, title, &note).clicked() {
            commands.push(Command::Watch(object));
        }
        // The editor's font has only the heavier mark.
        ui.indent(position, |ui| entry.lines().for_each(|line| drop(ui.weak(harmless(&line.replace('✓', "✔"))))));
    }
    rows::close(ui, titles.len(), "No quest has begun.");
}

fn profile(ui: &mut Ui, play: &mut Play, commands: &mut Commands) {
    let profile = play.debugger().profile();
    let mut costs: Vec<_> = profile.costs().filter(|(_, cost)| !cost.time.is_zero()).collect();
    costs.sort_unstable_by_key(|(at, cost)| (std::cmp::Reverse(cost.time), *at));
    let (total, ticks) =
        (costs.iter().map(|(_, cost)| cost.time.as_secs_f64()).sum::<f64>(), profile.ticks.max(1) as f64);
    let summary = format!(
        "Graphs take {:.1} µs a tick, over {}",
        total * 1e6 / ticks,
        widgets::count(profile.ticks as usize, "tick")
    );
    let clears = egui::Sides::new()
        .shrink_left()
        .truncate()
        .show(ui, |ui| ui.weak(summary), |ui| ui.small_button("Start again"))
        .1
        .clicked();
    for (at, cost) in costs.iter().take(MOST) {
        let seconds = cost.time.as_secs_f64();
        let runs =
            if cost.runs == 0 { String::new() } else { format!(", {}", widgets::count(cost.runs as usize, "run")) };
        let text = format!("takes {:.0}%, {:.2} µs a tick{runs}", 100.0 * seconds / total, seconds * 1e6 / ticks);
        NodeRow { at, object: Object::NONE, moment: None, text: &text }.show(ui, &play.debugger().game().vm, commands);
    }
    rows::close(ui, costs.len(), "No node has run.");
    if clears {
        play.debugger_mut().clear_profile();
    }
}

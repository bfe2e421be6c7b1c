//! The lists of what a game is doing: calls, waits, events, quests and costs.

use egui::Ui;
use wirework_graph::text::harmless;
use wirework_harness::debug::Debugger;
use wirework_vm::{Glimpse, Object};
use wirework_world::story::QuestStatus;

use super::{
    object_name,
    rows::{self, MOST, NodeRow},
};
use crate::{
    command::{Command, Commands},
    play::Play,
    widgets,
};

pub fn stack(ui: &mut Ui, debugger: &Debugger, commands: &mut Commands) {
    let vm = &debugger.game().vm;
    let Some(position) = vm.position().filter(|_| debugger.stop().is_some()) else {
        ui.weak("The game is not stopped at a node. F9 puts a breakpoint on the selected one, and F10 steps to the next that runs.");
        return;
    };
    rows::failed_condition(ui, debugger);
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

/// Those of the watched object come first.
pub fn waiting(ui: &mut Ui, play: &Play, commands: &mut Commands) {
    let (debugger, watched) = (play.debugger(), play.object);
    let vm = &debugger.game().vm;
    let mut waiters: Vec<_> = vm.waiters().collect();
    waiters.sort_unstable_by_key(|waiter| (waiter.object != watched, waiter.is_stopped, waiter.object, waiter.flow));
    for waiter in waiters.iter().take(MOST) {
        NodeRow { at: &waiter.at, object: waiter.object, moment: None, text: &debugger.waiting(waiter) }
            .show(ui, vm, commands);
    }
    rows::close(ui, waiters.len(), "No flow is waiting.");
}

pub fn events(ui: &mut Ui, debugger: &Debugger) {
    let vm = &debugger.game().vm;
    let events = vm.pending(MOST + 1);
    for event in events.iter().take(MOST) {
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
    if events.is_empty() {
        ui.weak("No event is on its way. Those that are due show while the game is stopped at a node.");
    } else if events.len() > MOST {
        ui.weak("and more");
    }
}

pub fn quests(ui: &mut Ui, debugger: &Debugger, commands: &mut Commands) {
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

pub fn profile(ui: &mut Ui, play: &mut Play, commands: &mut Commands) {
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

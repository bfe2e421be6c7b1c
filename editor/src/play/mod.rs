//! The panel where the game runs.

mod control;
mod output;
mod pace;
mod screen;
mod session;
mod timeline;

use std::collections::HashSet;

use egui::{Align, Button, Id, Label, Layout, RichText, Ui, vec2};
use wirework_game::{
    Message, Start,
    window::{Controls, Playable},
};
use wirework_graph::{Diagnostic, Name, text::harmless};
use wirework_harness::debug::{Debugger, Launch, Stop};
use wirework_vm::{Location, Moment, Object};

pub use self::control::Control;
use self::{output::Output, pace::Pace, screen::Screen, session::Session};
use crate::{
    command::{Command, Commands},
    debug::runs,
    project::Project,
    theme,
};

pub struct Play {
    pub session: Session,
    /// The object whose graphs are watched, or none.
    pub object: Object,
    pace: Pace,
    controls: Controls,
    screen: Screen,
    output: Output,
    /// The revisions of the project's documents and assets when the game last heard of them.
    followed: (u64, u64),
    /// Whether it has yet to read some of those assets.
    has_stale_assets: bool,
    /// Why the game still runs an older version.
    held_back: Option<Diagnostic>,
    /// Where it last stood still, and each node whose fault has been shown.
    noticed: Option<Moment>,
    faults: HashSet<Location>,
}

impl Play {
    pub fn new(debugger: Debugger, launch: &Launch, project: &Project) -> Self {
        let (session, (controls, problem)) = (Session::new(debugger, launch), Controls::open());
        let mut play = Self {
            object: Object::NONE,
            pace: Pace::new(session.tick_rate()),
            controls,
            screen: Screen::new(session.size()),
            output: Output::default(),
            followed: (project.revision(), project.assets_revision()),
            has_stale_assets: false,
            held_back: None,
            noticed: None,
            faults: HashSet::new(),
            session,
        };
        problem.into_iter().for_each(|problem| play.output.add(&play.session.debugger, &problem, false));
        match launch.start {
            // A test's game opens where the test has ended.
            Start::Empty => play.session.debugger.seek(Moment { tick: u64::MAX, step: 0 }),
            _ => play.session.tick(),
        }
        play
    }

    /// The widget that has the keyboard while the game does.
    pub fn id() -> Id {
        Id::new("game")
    }

    pub fn debugger(&self) -> &Debugger {
        &self.session.debugger
    }

    /// The same, for a change that may show in the picture.
    pub fn debugger_mut(&mut self) -> &mut Debugger {
        self.screen.is_stale = true;
        &mut self.session.debugger
    }

    /// The object whose doings a graph shows: the watched one if it runs that graph, or else none, which stands for all.
    pub fn watched_in(&self, file: &Name) -> Object {
        let (vm, sights) = (&self.debugger().game().vm, self.debugger().sights());
        let object = vm.refresh(self.object);
        if runs(vm, object, file) || sights.nodes(object, file).next().is_some() { object } else { Object::NONE }
    }

    /// Carries out a line of the console, and shows it with its answer.
    pub fn command(&mut self, line: &str) {
        let object = self.object;
        let answer = self.debugger_mut().command(line, object);
        self.output.add(&self.session.debugger, &format!("> {line}"), false);
        match answer {
            Ok(answer) => self.output.add(&self.session.debugger, &answer, false),
            Err(problem) => self.output.add(&self.session.debugger, &format!("error: {problem}"), true),
        }
    }

    /// The node to go to, once: where the game has newly stopped, or where a flow has faulted for the first time.
    pub fn take_news(&mut self) -> Option<(Object, Location)> {
        let debugger = &self.session.debugger;
        let stopped = debugger.stop().map(|_| debugger.now());
        if std::mem::replace(&mut self.noticed, stopped) != stopped
            && let Some(position) = debugger.game().vm.position().filter(|_| stopped.is_some())
        {
            return Some((position.object, position.at));
        }
        let recent = debugger.said().iter().rev().take(64);
        let faults =
            recent.filter_map(|said| if let Message::Fault(fault) = &said.message { Some(fault) } else { None });
        let new = faults.filter(|fault| self.faults.insert(fault.at.clone())).last()?;
        Some((new.object, new.at.clone()))
    }

    /// Has the game go on with the project as it is now, unless that has errors.
    pub fn follow(&mut self, ctx: &egui::Context, project: &Project) {
        let before = std::mem::replace(&mut self.followed, (project.revision(), project.assets_revision()));
        if before == self.followed {
            return;
        }
        ctx.request_repaint();
        self.has_stale_assets |= before.1 != self.followed.1;
        self.held_back = project.errors().next().cloned().or_else(|| {
            let have_files_changed = std::mem::take(&mut self.has_stale_assets);
            let revised = self.debugger_mut().revise(project.source(), project.documents(), have_files_changed);
            revised.err()?.into_iter().next()
        });
        // Running its tick again is no reason to leave what is being edited.
        self.noticed = self.debugger().stop().map(|_| self.debugger().now());
    }

    /// Stops time and lets go of every key, while the panel is hidden.
    pub fn hide(&mut self) {
        self.pace.forget_time();
        self.screen.wants_keys = true;
        self.controls.release_all();
    }

    /// With `picks`, a plain click on an object selects it even while the game plays.
    pub fn show(&mut self, ui: &mut Ui, picks: bool, commands: &mut Commands) {
        let has_keys = self.screen.listen(ui, &mut self.controls);
        self.advance(ui, has_keys);
        let debugger = &mut self.session.debugger;
        let picks = picks || debugger.stop().is_some();
        let picked = self.screen.show(ui, debugger, self.object, has_keys.then_some(&mut self.controls), picks);
        picked.into_iter().for_each(|object| commands.push(Command::Watch(object)));

        ui.horizontal(|ui| {
            self.buttons(ui, commands);
            ui.add(Label::new(RichText::new(self.status(has_keys)).small().weak()).truncate());
        });
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 21.0), Layout::right_to_left(Align::Center), |ui| {
            Control::TakeOver.button(ui, Some(self), Button::new("Play from here"), commands);
            timeline::show(ui, self.debugger(), commands);
        });
        if let Some(error) = &self.held_back {
            let text = format!("The version before this error still runs. {}: {}", error.place, error.message);
            let text = RichText::new(harmless(&text)).color(theme::error());
            if ui.add(Button::new(text).frame(false).wrap()).clicked() {
                commands.push(Command::Reveal(error.place.clone()));
            }
        }
        self.output.show(ui, &self.session.debugger, commands);
    }

    fn status(&self, has_keys: bool) -> String {
        let (debugger, now) = (self.debugger(), self.debugger().now());
        let doing = match debugger.stop() {
            _ if debugger.is_over() => "The game has ended",
            Some(Stop::Asked) => "Paused",
            Some(_) => "At a breakpoint",
            None if debugger.is_seeking() => "Seeking",
            None if debugger.is_stepping() => "Playing on to the next step",
            None if debugger.is_in_the_past() => "Replaying",
            None if has_keys => "Click elsewhere to edit",
            None => "Click the picture to play",
        };
        match (now.step, now.tick.checked_sub(1)) {
            (0, None) => format!("Before tick 0 · {doing}"),
            (0, Some(last)) => format!("Tick {last} · {doing}"),
            (step, _) => format!("Tick {}, step {step} · {doing}", now.tick),
        }
    }

    fn advance(&mut self, ui: &Ui, has_keys: bool) {
        if self.debugger().stop().is_some() {
            return self.pace.forget_time();
        }
        let due = self.pace.ticks_due(ui.input(|input| input.time));
        for _ in 0..if self.debugger().is_seeking() { 1 } else { due } {
            self.controls.tick(&mut self.session, has_keys);
            self.screen.is_stale = true;
            // It has stopped, or this tick takes more than a frame.
            if self.debugger().stop().is_some() || !self.debugger().game().vm.is_between_ticks() {
                return ui.ctx().request_repaint();
            }
        }
        match self.debugger().is_seeking() {
            true => ui.ctx().request_repaint(),
            false => ui.ctx().request_repaint_after(self.pace.until_next()),
        }
    }
}

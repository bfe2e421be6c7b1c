//! Starting a game, and following it with the debugger.

use std::{path::Path, sync::Arc};

use egui::{Context, vec2};
use wirework_game::{Files, Project, Replay, Start, window::Playable};
use wirework_graph::{Diagnostic, Name, Place, signature::Shape, text};
use wirework_harness::debug::{Debugger, Launch, Stop};
use wirework_vm::{Library, Location, Object};
use wirework_world::World;

use super::Editor;
use crate::{debug, dialog::Dialog, dock::Tab, play::Play, testing};

impl Editor {
    /// Has it play a recording that `wirework play --record` has made, in the next frame.
    pub fn play_recording(&mut self, path: &Path, start: Start) -> Result<(), Diagnostic> {
        let file = Name::from(path.to_string_lossy().as_ref());
        let replay = Replay::read(file.clone(), &text::decode(&file, &Files::Folder(".".into()).read(&file)?)?)?;
        self.views.launch = Some(Launch { start, replay: Some(replay), ..Launch::default() });
        Ok(())
    }

    pub(super) fn play(&mut self, start: Start, is_blind: bool) {
        let seed = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ());
        self.views.launch = Some(Launch { start, seed, replay: None, is_blind });
    }

    /// Watches an object, and shows its first graph unless one of its own shows already.
    pub(super) fn watch(&mut self, object: Object) {
        let Some(play) = &mut self.views.play else { return };
        play.object = object;
        let vm = &play.debugger().game().vm;
        let files: Vec<_> =
            vm.graphs_of(vm.refresh(object)).map(|graph| vm.schema().graphs[graph].file.clone()).collect();
        self.show_any(files);
        self.show_debugger();
    }

    /// Shows a node, as it runs on an object unless that is none.
    pub(super) fn watch_at(&mut self, object: Object, place: &Place) {
        self.views.play.iter_mut().filter(|_| !object.is_none()).for_each(|play| play.object = object);
        self.reveal(place);
    }

    /// Only a node that flows come to can have one, so it says why another cannot.
    pub(super) fn toggle_breakpoints(&mut self) {
        let sheet = self.views.file.as_ref().and_then(|file| self.project.sheet(file, None));
        let is_pure =
            |at: &Location| sheet.as_ref().and_then(|sheet| sheet.body?.shape(&at.node)).is_some_and(Shape::is_pure);
        let (pure, steps): (Vec<_>, Vec<_>) = self.views.selected_nodes().into_iter().partition(is_pure);
        if let Some(at) = pure.first().filter(|_| steps.is_empty()) {
            let why =
                format!("`{}` is pure, so no flow comes to it. Put the breakpoint on a step that reads it.", at.node);
            self.dialog = Some(Dialog::Failed(why));
        }
        steps.into_iter().for_each(|at| self.views.debugging.kept.breakpoints.toggle(at));
    }

    pub(super) fn show_debugger(&mut self) {
        // At least enough for its buttons and a few rows.
        let size = vec2(0.0, f32::max(210.0, 0.28 * self.dock.height()));
        match (self.dock.is_visible(&Tab::Debugger), &self.views.play) {
            (true, _) => {}
            (false, Some(_)) => self.dock.lend(&Tab::Debugger, self.views.file.as_ref(), size),
            (false, None) => self.dock.make_room(&Tab::Debugger, self.views.file.as_ref(), size),
        }
    }

    /// The library to play the project with. If the project has errors, it shows those instead.
    pub(super) fn library_to_play(&mut self) -> Option<Arc<Library<World>>> {
        self.project.check_assets();
        let errors = Vec::from_iter(self.project.errors().cloned());
        if !errors.is_empty() {
            self.dialog = Some(Dialog::CannotPlay(errors));
            return None;
        }
        self.library.clone()
    }

    /// Gives the game its breakpoints, goes to where it has stopped, and marks the graphs that are in sight.
    pub(super) fn follow_game(&mut self, ctx: &Context) {
        if let Some(launch) = self.views.launch.take() {
            self.launch(ctx, &launch);
            ctx.request_repaint();
        }
        if let Some(play) = &mut self.views.play {
            play.session.debugger.breakpoints = self.views.debugging.kept.breakpoints.for_debugger();
            if let Some((object, at)) = play.take_news() {
                if matches!(play.debugger().stop(), Some(Stop::Condition(_))) {
                    self.views.debugging.page = debug::Page::Breakpoints;
                }
                self.watch_at(object, &debug::place(&at));
                self.show_debugger();
                ctx.request_repaint();
            }
        }
        self.mark_graphs();
    }

    fn mark_graphs(&mut self) {
        let (views, is_shown) = (&mut self.views, self.dock.is_visible(&Tab::Debugger));
        let graphs = self.dock.visible().filter_map(|tab| self.project.documents().graphs.get_key_value(tab.file()?));
        let marks = |(file, graph): (&Name, _)| {
            // A game that the debugger follows has marks of its own.
            let play = views.play.as_ref().filter(|play| !play.debugger().is_blind());
            let coverage = views.testing.coverage.as_ref().filter(|_| play.is_none());
            let beneath = coverage.and_then(|measured| measured.coverage.graphs.get(file)).map(testing::overlay);
            Some((file.clone(), views.debugging.overlay(file, graph, views.play.as_ref(), is_shown, beneath)?))
        };
        views.marks = graphs.filter_map(marks).collect();
    }

    fn launch(&mut self, ctx: &Context, launch: &Launch) {
        let Some(library) = self.library_to_play() else { return };
        let project = Project::from_documents(self.project.source().clone(), self.project.documents().clone(), library);
        let mut debugger = match Debugger::new(project, launch) {
            Ok(debugger) => debugger,
            Err(errors) => return self.dialog = Some(Dialog::CannotPlay(errors)),
        };
        let breakpoints = &mut self.views.debugging.kept.breakpoints;
        breakpoints.find_objects(&debugger.game().vm);
        debugger.breakpoints = breakpoints.for_debugger();
        let play = self.views.play.insert(Play::new(debugger, launch, &self.project));
        // The largest whole multiple of the game's width that takes about a third of the window.
        let width = play.session.size().0.max(1) as f32 / ctx.pixels_per_point();
        let width = width * (ctx.content_rect().width() * 0.36 / width).floor().max(1.0);
        self.dock.lend(&Tab::Game, self.views.file.as_ref(), vec2(width + 22.0, 0.0));
        if !launch.is_blind {
            self.show_debugger();
        }
    }
}

//! The game that the editor's Play panel runs.

use std::sync::Arc;

use wirework_editor::{Launcher, Output, Preview};
use wirework_game::{Game, Input, Message, Playthrough, Project, Source, Speaker, Start};
use wirework_graph::{Code, Diagnostic, Documents, Place};
use wirework_vm::{Library, Options};
use wirework_world::World;

use super::live::Live;

/// What the editor's Play button needs to run a project with these node types.
pub fn launcher(library: Arc<Library<World>>) -> Launcher {
    Box::new(move |source, documents, start| {
        let project = Project::from_documents(source.clone(), documents.clone(), library.clone());
        let build = project.compile(Options::default())?;
        let start = source.lone.as_ref().map_or_else(|| start.clone(), |file| Start::of_file(&build, file));
        let mut game = Game::new(&build, super::play::new_seed());
        game.start(&start).map_err(|cause| vec![Diagnostic::new(Code::Limit, Place::default(), cause.to_string())])?;
        let mut playthrough = Playthrough::new(game, Input::Keys);
        playthrough.tick();
        Ok(Box::new(Live { project, playthrough, speaker: Some(Speaker::default()) }))
    })
}

impl Preview for Live {
    fn last_tick(&self) -> u64 {
        self.playthrough.game.vm.tick()
    }

    fn take_output(&mut self) -> Vec<Output> {
        self.playthrough.take_messages().map(line).collect()
    }

    fn command(&mut self, line: &str) -> String {
        wirework_harness::command(&mut self.playthrough, line).unwrap_or_else(|problem| format!("error: {problem}"))
    }

    fn reload(&mut self, source: &Source, documents: &Documents, have_files_changed: bool) -> Vec<Diagnostic> {
        if have_files_changed {
            self.project = Project::from_documents(source.clone(), documents.clone(), self.project.library().clone());
        } else {
            self.project.revise(documents.clone());
        }
        self.playthrough.reload(&self.project).err().unwrap_or_default()
    }
}

fn line(message: Message) -> Output {
    match message {
        Message::Log(tick, text) => Output::plain(format!("{tick} {text}")),
        Message::Fault(fault) => {
            let place = Place::file(fault.at.file.clone()).at("nodes").at(&fault.at.node);
            Output { text: format!("{} {}: {}", fault.tick, fault.at.node, fault.cause), fault: Some(place) }
        }
        Message::Refused(text) | Message::Note(text) => Output::plain(text),
        Message::Recording(problem) => Output::plain(problem.to_string()),
    }
}

//! The game that the editor's Play panel runs.

use std::sync::Arc;

use wirework_editor::{Launcher, Output, Preview};
use wirework_game::window::Playable;
use wirework_game::{Game, Input, Message, Playthrough, Project, Source, Speaker, Start};
use wirework_graph::{Code, Diagnostic, Documents, Place};
use wirework_render::Image;
use wirework_vm::{Library, Options};
use wirework_world::World;

/// What the editor's Play button needs to run a project with these node types.
pub fn launcher(library: Arc<Library<World>>) -> Launcher {
    Box::new(move |source, documents| {
        let project = Project::from_documents(source.clone(), documents.clone(), library.clone());
        let build = project.compile(Options::default())?;
        let start = source.lone.as_ref().map(|file| Start::of_file(&build, file)).unwrap_or_default();
        let mut game = Game::new(&build, super::play::new_seed());
        game.start(&start).map_err(|cause| vec![Diagnostic::new(Code::Limit, Place::default(), cause.to_string())])?;
        let mut playthrough = Playthrough::new(game, Input::Keys);
        playthrough.tick();
        Ok(Box::new(Panel { project, playthrough, speaker: Speaker::default() }))
    })
}

struct Panel {
    project: Project,
    playthrough: Playthrough,
    speaker: Speaker,
}

impl Playable for Panel {
    fn title(&self) -> &str {
        &self.project.documents().project.name
    }

    fn size(&self) -> (u32, u32) {
        self.project.documents().project.screen()
    }

    fn tick_rate(&self) -> u32 {
        self.project.documents().project.tick_rate()
    }

    fn key(&mut self, name: &str, down: bool) {
        self.playthrough.key(name, down);
    }

    fn point(&mut self, pointer: (i32, i32)) {
        self.playthrough.point(pointer);
    }

    fn tick(&mut self) {
        self.playthrough.tick();
        self.playthrough.sound(&mut self.speaker);
    }

    fn draw(&mut self, frame: &mut Image) {
        self.playthrough.game.draw(frame);
    }

    fn finished(&self) -> bool {
        self.playthrough.is_over()
    }
}

impl Preview for Panel {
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

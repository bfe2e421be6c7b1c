//! Whole games: projects on disk, the world and its nodes, the command line and the editor.

mod commands;
mod debugging;
mod easel;
#[cfg(feature = "editor")]
mod editing;
mod exploring;
mod git;
mod language;
mod loading;
mod manual;
mod outside;
mod patches;
mod replays;
mod robust;
mod rules;
mod shipping;
mod show;
mod space;
mod steps;
mod story;
mod templates;
mod testing;
mod walking;
mod warnings;
mod world;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use tempfile::TempDir;
use wirework::{Object, Output};
use wirework_game::{Build, Files, Game, Project, Source, Start};
use wirework_vm::Options;

/// A project in a temporary folder.
struct Folder(TempDir);

/// What the binary did.
#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    errors: String,
}

impl Folder {
    fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The project that `wirework new` writes.
    fn door() -> Self {
        let folder = Self::empty();
        assert_eq!(folder.command("new .").status, 0);
        folder
    }

    /// A project with the actions `a` and `b`, whose level `one` has these placements.
    fn with_level(objects: &str) -> Self {
        let folder = Self::empty();
        folder.write("project.ron", r#"Project(format: 1, start: "one", actions: {"a": ["KeyA", "KeyQ"], "b": ["KeyB"]}, events: {"ping": {}})"#);
        folder.write("one.level.ron", format!("Level(format: 1, objects: {{ {objects} }})"));
        folder
    }

    /// Adds a prefab with these components, and a graph of the same name with these nodes.
    fn prefab(self, name: &str, components: &str, nodes: &str) -> Self {
        let prefab = format!(r#"Prefab(format: 1, behaviours: [(graph: "{name}")], {components})"#);
        self.write(&format!("{name}.prefab.ron"), prefab);
        self.write(&format!("{name}.graph.ron"), format!("Graph(format: 1, nodes: {{ {nodes} }})"));
        self
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(file), contents).unwrap();
    }

    fn edit(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old}");
        self.write(file, text.replace(old, new));
    }

    fn source(&self) -> Source {
        Source::project(Files::Folder(self.0.path().into()))
    }

    fn load(&self) -> Project {
        Project::load(self.source(), Arc::new(wirework::nodes::standard()))
    }

    fn build(&self) -> Build {
        self.load().compile(Options::default()).unwrap()
    }

    /// A game that has run tick 0.
    fn game(&self) -> Game {
        let mut game = Game::new(&self.build(), 0);
        game.start(&Start::Project).unwrap();
        game.tick().unwrap();
        game
    }

    /// Runs the binary in this folder.
    fn command(&self, arguments: &str) -> Ran {
        Ran::of(&mut binary(self.0.path(), arguments))
    }
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap_or_else(|| panic!("{}: {errors}", output.status)), out, errors }
    }

    #[track_caller]
    fn failed_with(&self, parts: &[&str]) {
        let says_it_all = parts.iter().all(|part| self.errors.contains(part));
        assert!(self.status == 1 && self.out.is_empty() && says_it_all, "wanted {parts:?} in {self:#?}");
    }
}

fn binary(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wirework"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

fn placed(game: &Game, name: &str) -> Object {
    game.vm.placed(game.vm.schema().placement(name).unwrap())
}

fn position(game: &Game, name: &str) -> (f64, f64) {
    let feet = game.world.position(placed(game, name));
    (feet.x, feet.y)
}

/// What a game has logged since the last call, and its faults' causes.
fn said(game: &mut Game) -> Vec<String> {
    let line = |output| match output {
        Output::Log { tick, text, .. } => format!("{tick} {text}"),
        Output::Fault(fault) => format!("{} fault: {}", fault.tick, fault.cause),
        other => panic!("{other:?}"),
    };
    game.vm.take_output().map(line).collect()
}

/// Runs some ticks and gives what was said. A twin must keep up, which goes through a save into a fresh game each tick,
/// and runs as machine code.
fn run(game: &mut Game, ticks: u32) -> Vec<String> {
    let (mut lines, mut save) = (said(game), game.save().unwrap());
    game.vm.set_backend(wirework::Backend::Vm);
    for _ in 0..ticks {
        let mut twin = Game::new(game.build(), 99);
        twin.vm.set_backend(wirework::Backend::Eager);
        assert_eq!(twin.load(&save).unwrap(), [""; 0]);
        game.tick().unwrap();
        twin.tick().unwrap();
        let news = said(game);
        assert_eq!((said(&mut twin), twin.hash()), (news.clone(), game.hash()), "on tick {}", game.vm.tick());
        lines.extend(news);
        save = twin.save().unwrap();
    }
    lines
}

/// Holds an action for some ticks.
fn hold(game: &mut Game, action: &str, ticks: u32) -> Vec<String> {
    game.set_action(action, true).unwrap();
    let lines = run(game, ticks);
    game.set_action(action, false).unwrap();
    lines
}

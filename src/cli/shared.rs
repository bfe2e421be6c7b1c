//! The steps that several commands take: opening a project, and reading and writing the files that flags name.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use wirework_game::{Build, Files, Game, Input, Playthrough, Project, Replay, Slots, Source, Start, write_atomically};
use wirework_graph::document::{self, Document};
use wirework_graph::{Code, Diagnostic, Documents, Name, Place, text};
use wirework_vm::{Backend, Library, MAX_SAVE_BYTES, Options, SaveError};
use wirework_world::World;

use super::{Failed, terminal};

/// A project with no errors, and what its path asks to start with.
pub struct Opened {
    pub build: Build,
    pub start: Start,
    pub backend: Backend,
}

#[derive(clap::Args)]
pub struct BackendFlag {
    /// What runs the graphs [default: native, where it is available].
    #[arg(long, value_enum)]
    backend: Option<BackendName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum BackendName {
    /// The interpreter alone.
    Vm,
    /// Machine code for whatever runs often.
    Native,
    /// Machine code for everything, to test the backend itself.
    Eager,
}

impl BackendFlag {
    /// Says so if the interpreter will run in place of the one that was asked for.
    pub fn chosen(&self) -> Backend {
        let backend = match self.backend {
            None => return Backend::default(),
            Some(BackendName::Vm) => Backend::Vm,
            Some(BackendName::Native) => Backend::Native,
            Some(BackendName::Eager) => Backend::Eager,
        };
        if !backend.is_available() {
            let why = if cfg!(feature = "native") { "this system cannot run it" } else { "this build lacks it" };
            terminal::say(format_args!("note: the interpreter runs in place of the native backend, since {why}"));
        }
        backend
    }
}

impl Opened {
    /// Reports the errors of a project that has any.
    pub fn new(
        path: &Path,
        language: Option<&str>,
        backend: Backend,
        library: Arc<Library<World>>,
    ) -> Result<(Project, Self), Failed> {
        let (source, file) = Source::find(path)?;
        let mut project = Project::load(source, library);
        language.into_iter().for_each(|language| project.set_language(language));
        let build = project.compile(Options::default()).map_err(|errors| {
            terminal::report(&project, &errors);
            Failed
        })?;
        let start = file.map(|file| Start::of_file(&build, &file)).unwrap_or_default();
        Ok((project, Self { build, start, backend }))
    }

    /// A new game that has run tick 0.
    pub fn begin(&self, seed: u64, slots: Slots, input: Input) -> Result<Playthrough, Failed> {
        let mut game = Game::new(&self.build, seed);
        game.set_slots(slots);
        game.vm.set_backend(self.backend);
        game.start(&self.start).map_err(|refusal| {
            terminal::say(format_args!("error: {refusal}"));
            Failed
        })?;
        let mut playthrough = Playthrough::new(game, input);
        playthrough.step();
        Ok(playthrough)
    }

    /// The same, played from a recording.
    pub fn replay(&self, path: &Path) -> Result<Playthrough, Failed> {
        let file = name(path);
        let replay = Replay::read(file.clone(), &text::decode(&file, &read(path)?)?)?;
        self.begin(replay.seed(), Slots::default(), Input::Replayed(replay))
    }
}

/// The game in a save, and notes on what in it no longer fits the project.
pub fn load(build: &Build, path: &Path) -> Result<(Game, Vec<String>), Diagnostic> {
    let size = fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|about| about.len());
    let bytes = match size {
        Some(size) if size > MAX_SAVE_BYTES as u64 => return Err(problem(Code::Limit, path, SaveError::TooLarge)),
        Some(_) => fs::read(path).map_err(|error| unreadable(path, error))?,
        None => read(path)?.into_owned(),
    };
    let mut game = Game::new(build, 0);
    let notes = game.load(&bytes).map_err(|error| problem(Code::Save, path, error))?;
    Ok((game, notes))
}

/// The slots in a folder.
pub fn slots(folder: &Path) -> Result<Slots, Diagnostic> {
    Slots::in_folder(folder)
        .map_err(|error| problem(Code::File, folder, format_args!("the saves cannot be read: {error}")))
}

/// The project that a path is in, and its path there. The file need not exist, as one that git is about to write may not.
pub fn place_in_project(path: &Path) -> (Option<Source>, Name) {
    let whole = std::path::absolute(path).unwrap_or(path.into());
    let whole = whole.canonicalize().unwrap_or(whole);
    let folder = whole.ancestors().skip(1).find(|folder| folder.join(document::Project::SUFFIX).is_file());
    let skipped = folder.or(whole.parent()).map_or(0, |folder| folder.iter().count());
    let parts = Vec::from_iter(whole.iter().skip(skipped).map(|part| part.to_string_lossy()));
    (folder.map(|folder| Source::project(Files::Folder(folder.into()))), parts.join("/").into())
}

/// The same, with those of the project's documents that can be read.
pub fn surroundings(path: &Path) -> (Documents, Name) {
    let (source, file) = place_in_project(path);
    (source.map(|source| source.read().0).unwrap_or_default(), file)
}

/// Whether a path is what git gives for a version that does not exist.
pub fn is_null(path: &Path) -> bool {
    path == "/dev/null" || cfg!(windows) && path == "nul"
}

/// One version of a file, which may come through a pipe.
pub fn read_version(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    if !is_null(path) {
        let read = fs::File::open(path).and_then(|file| file.take(text::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| unreadable(path, error))?;
    }
    Ok(bytes)
}

/// Ends the program as for any other wrong usage.
pub fn wrong_usage(advice: &str) -> ! {
    clap::Error::raw(clap::error::ErrorKind::WrongNumberOfValues, format!("{advice}\n")).exit()
}

/// Replaces a file in one step.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    write_atomically(path, bytes.as_ref()).map_err(|cause| unwritable(path, cause))
}

/// The same for bytes whose encoding may have failed.
pub fn write_encoded(path: &Path, bytes: Result<Vec<u8>, impl Display>) -> Result<(), Diagnostic> {
    write(path, bytes.map_err(|cause| unwritable(path, cause))?)
}

pub fn unreadable(path: &Path, cause: impl Display) -> Diagnostic {
    problem(Code::File, path, format_args!("the file cannot be read: {cause}"))
}

pub fn unwritable(path: &Path, cause: impl Display) -> Diagnostic {
    problem(Code::File, path, format_args!("the file cannot be written: {cause}"))
}

pub fn problem(code: Code, path: &Path, message: impl Display) -> Diagnostic {
    Diagnostic::new(code, Place::file(name(path)), message.to_string())
}

pub fn name(path: &Path) -> Name {
    path.to_string_lossy().as_ref().into()
}

fn read(path: &Path) -> Result<Cow<'static, [u8]>, Diagnostic> {
    Files::Folder(".".into()).read(&name(path))
}

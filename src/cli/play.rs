//! `wirework play`.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use wirework_game::window::{self, Controls, Playable, Windowed};
use wirework_game::{Input, Message, Project, Recorder, Speaker, Watch};
use wirework_harness::Console;
use wirework_render::Image;
use wirework_vm::Library;
use wirework_world::World;

use super::Failed;
use super::live::Live;
use super::shared::{self, BackendFlag, Opened};
use super::terminal::{Printer, report, say, tell};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, or one of its levels.
    #[arg(default_value = ".")]
    path: PathBuf,
    #[command(flatten)]
    settings: Settings,
    /// Have no console, as for a player.
    #[arg(long)]
    no_console: bool,
}

/// The flags that an exported game has too.
#[derive(clap::Args)]
pub struct Settings {
    /// The seed of all random numbers [default: a new one each time].
    #[arg(long, value_name = "N", conflicts_with = "replay")]
    seed: Option<u64>,
    /// Write down the seed, each tick's input and each tick's state hash. Files are not reloaded meanwhile.
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    record: Option<PathBuf>,
    /// Show a recording, and stop at the first tick that differs from it.
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Keep the slots that graphs save to in this folder [default: one for the project, in the user's data folder].
    #[arg(long, value_name = "DIR", conflicts_with = "replay")]
    saves: Option<PathBuf>,
    /// Show text in this language, unless a graph chooses one.
    #[arg(long, value_name = "LANGUAGE", conflicts_with_all = ["record", "replay"])]
    language: Option<String>,
    /// Play no sound.
    #[arg(long)]
    mute: bool,
    #[command(flatten)]
    backend: BackendFlag,
}

/// Whom a game is played for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Files are reloaded as they change.
    Author { has_console: bool },
    /// An exported game.
    Player,
}

pub fn run(Arguments { path, settings, no_console }: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    play(path, settings, Audience::Author { has_console: !no_console }, library)
}

pub fn play(path: &Path, arguments: &Settings, audience: Audience, library: Arc<Library<World>>) -> Result<(), Failed> {
    let (project, opened) = Opened::new(path, arguments.language.as_deref(), arguments.backend.chosen(), library)?;
    let (seed, mut watch) = (arguments.seed.unwrap_or_else(new_seed), None);
    let folder = arguments.saves.clone().or_else(|| saves_folder(&project));
    let slots = || folder.as_deref().map(shared::slots).transpose().map(Option::unwrap_or_default);
    let playthrough = match (&arguments.replay, &arguments.record) {
        (Some(path), _) => opened.replay(path)?,
        (None, Some(path)) => {
            let file = File::create(path).map_err(|cause| shared::unwritable(path, cause))?;
            opened.begin(seed, slots()?, Input::Recorded(Recorder::new(shared::name(path), Box::new(file), seed)?))?
        }
        (None, None) => {
            if audience != Audience::Player {
                // A game that cannot be reloaded can still be played.
                watch = Watch::new(project.source()).inspect_err(tell).ok().flatten();
            }
            opened.begin(seed, slots()?, Input::Keys)?
        }
    };
    let console = (audience == Audience::Author { has_console: true }).then(|| Console::new(&playthrough));
    let speaker = (!arguments.mute).then(Speaker::default);
    let mut player = Player { live: Live { project, playthrough, speaker }, watch, console, printer: Printer::new() };
    let (controls, problem) = Controls::open();
    player.printer.print(problem.map(Message::Note).into_iter());
    player.print();
    window::play(&mut player, controls).map_err(|error| {
        say(format_args!("error: {error}"));
        Failed
    })?;
    player.printer.outcome()
}

/// A seed that differs from one call to the next.
fn new_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// A project's name, or else that of its own folder, in a form that can name a file.
pub fn plain_name(project: &Project) -> Option<String> {
    let own_folder = || Some(project.source().files.resolve("")?.file_name()?.to_string_lossy().into_owned());
    let name = Some(project.documents().project.name.clone()).filter(|name| !name.is_empty()).or_else(own_folder)?;
    Some(name.chars().take(60).map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect())
}

fn saves_folder(project: &Project) -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "wirework")?.data_dir().join("saves").join(plain_name(project)?))
}

struct Player {
    live: Live,
    watch: Option<Watch>,
    console: Option<Console>,
    printer: Printer,
}

impl Player {
    fn print(&mut self) {
        let note = |message: &Message| self.console.iter_mut().for_each(|console| console.note(message));
        self.printer.print(self.live.playthrough.take_messages().inspect(note));
    }

    fn reload(&mut self) {
        let messages = match self.live.playthrough.reload(&self.live.project) {
            Ok(()) => {
                say("reloaded");
                vec![Message::Note("reloaded".into())]
            }
            Err(errors) => {
                report(&self.live.project, &errors);
                say("not reloaded: the version before goes on running");
                errors.iter().map(|error| Message::Refused(format!("not reloaded: {error}"))).collect()
            }
        };
        if let Some(console) = &mut self.console {
            messages.iter().for_each(|message| console.note(message));
        }
    }
}

impl Windowed for Player {
    fn title(&self) -> &str {
        let name = self.live.project.documents().project.name.as_str();
        if name.is_empty() { "Wirework" } else { name }
    }

    fn game(&mut self) -> &mut dyn Playable {
        &mut self.live
    }

    fn after_tick(&mut self) {
        if let Some(changed) = self.watch.as_mut().and_then(Watch::changed) {
            self.live.project.reload(changed);
            self.reload();
        }
        self.print();
    }

    fn offer(&mut self, key: &str, text: &str) -> bool {
        self.console.as_mut().is_some_and(|console| console.press(&mut self.live.playthrough, key, text))
    }

    fn has_overlay(&self) -> bool {
        self.console.as_ref().is_some_and(Console::is_open)
    }

    fn draw_overlay(&mut self, picture: &mut Image) {
        self.console.iter().for_each(|console| console.draw(picture));
    }
}

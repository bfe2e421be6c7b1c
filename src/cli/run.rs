//! `wirework run`.

use std::path::PathBuf;
use std::sync::Arc;

use wirework_game::{Input, Playthrough, encode_png};
use wirework_vm::Library;
use wirework_world::World;

use super::Failed;
use super::progress::Meter;
use super::shared::{self, BackendFlag, Opened};
use super::terminal::{Printer, say};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, one of its levels, or a graph file, which is given to one object.
    #[arg(default_value = ".")]
    path: PathBuf,
    /// How many ticks to run after tick 0, or after the loaded save [default: 600, or all of a recording].
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// The seed of all random numbers.
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with_all = ["load", "replay"])]
    seed: u64,
    /// Take the seed and input from a recording, and stop at the first tick that differs from it.
    #[arg(long, value_name = "FILE", conflicts_with = "load")]
    replay: Option<PathBuf>,
    /// Go on from a save.
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Save after the last tick.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Keep the slots that graphs save to in this folder [default: in memory].
    #[arg(long, value_name = "DIR", conflicts_with = "replay")]
    saves: Option<PathBuf>,
    /// Draw the screen after the last tick, as a PNG image.
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Show text in this language, unless a graph chooses one.
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "replay")]
    language: Option<String>,
    #[command(flatten)]
    backend: BackendFlag,
}

pub fn run(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    const USUAL_TICKS: u64 = 600;
    let Arguments { path, ticks, seed, replay, load, save, saves, screenshot, language, backend } = arguments;
    let (_, opened) = Opened::new(path, language.as_deref(), backend.chosen(), library)?;
    let slots = saves.as_deref().map(shared::slots).transpose()?.unwrap_or_default();
    let mut playthrough = match (replay, load) {
        (Some(replay), _) => opened.replay(replay)?,
        (None, Some(load)) => {
            let (mut game, notes) = shared::load(&opened.build, load)?;
            notes.iter().for_each(|note| say(format_args!("note: {}: {note}", load.display())));
            game.set_slots(slots);
            game.vm.set_backend(opened.backend);
            Playthrough::new(game, Input::Keys)
        }
        (None, None) => opened.begin(*seed, slots, Input::Keys)?,
    };

    let mut printer = Printer::new();
    printer.print(playthrough.take_messages());
    let is_only_for_its_log = save.is_none() && saves.is_none() && screenshot.is_none() && replay.is_none();
    let (ticks, mut meter) = (ticks.or(replay.is_none().then_some(USUAL_TICKS)), Meter::new());
    for tick in 0..ticks.unwrap_or(u64::MAX) {
        if playthrough.is_over() || is_only_for_its_log && printer.is_closed() {
            break;
        }
        meter.show(|| ticks.map_or_else(|| format!("tick {tick}"), |ticks| format!("tick {tick} of {ticks}")));
        playthrough.step();
        printer.print(playthrough.take_messages().inspect(|_| meter.clear()));
    }
    meter.clear();

    if let Some(path) = screenshot {
        shared::write_encoded(path, encode_png(&playthrough.game.screenshot()))?;
    }
    if let Some(path) = save {
        shared::write_encoded(path, playthrough.game.save())?;
    }
    printer.outcome()
}

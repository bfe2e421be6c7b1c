//! `wirework render`.

use std::fs;
use std::path::{Path, PathBuf};

use wirework_game::{Files, LoadedMap, Source, encode_png, load_map};
use wirework_graph::document::{Document, Level};
use wirework_graph::{Code, Diagnostic, Place, text};
use wirework_render::Image;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level, or a Tiled map in XML or JSON.
    file: String,
    /// The PNG file to write.
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Leave out a layer, a group, or a level's `objects`. May be repeated.
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Diagnostic> {
    let picture = if arguments.file.ends_with(Level::SUFFIX) {
        level(arguments)?
    } else {
        let map = load_map(&Files::Folder(".".into()), &arguments.file)?;
        map.warnings.iter().for_each(super::tell);
        map.picture(&arguments.hide_layer)?
    };
    encode_png(&picture).and_then(|bytes| fs::write(&arguments.output, bytes)).map_err(|error| {
        let place = Place::file(&*arguments.output.to_string_lossy());
        Diagnostic::new(Code::File, place, format!("the image cannot be written: {error}"))
    })
}

fn level(arguments: &Arguments) -> Result<Image, Diagnostic> {
    let (source, file) = Source::find(Path::new(&arguments.file))?;
    LoadedMap::picture_of_level(&source, &file.unwrap_or_default(), &arguments.hide_layer).map_err(|mut problem| {
        if let Some(text) = source.text(&problem.place.file).ok().filter(|_| !problem.place.keys.is_empty()) {
            text::locate(&text, std::slice::from_mut(&mut problem));
        }
        problem.place.file = source.shown(&problem.place.file);
        problem
    })
}

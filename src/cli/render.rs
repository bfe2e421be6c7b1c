//! `wirework render`.

use std::fs;
use std::path::PathBuf;

use wirework_game::{Files, encode_png, load_map};
use wirework_graph::{Code, Diagnostic, Place};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The map, in XML or JSON.
    file: String,
    /// The PNG file to write.
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Leave out a layer or a group. May be repeated.
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Diagnostic> {
    let map = load_map(&Files::Folder(".".into()), &arguments.file)?;
    map.warnings.iter().for_each(super::tell);
    let picture = map.picture(&arguments.hide_layer)?;
    encode_png(&picture).and_then(|bytes| fs::write(&arguments.output, bytes)).map_err(|error| {
        let place = Place::file(&*arguments.output.to_string_lossy());
        Diagnostic::new(Code::File, place, format!("the image cannot be written: {error}"))
    })
}

//! `wirework texts`.

use std::path::{Path, PathBuf};

use wirework_game::{Source, Texts};

use super::terminal::{say, tell};
use super::{Failed, shared};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder.
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Add a column for this language. May be repeated.
    #[arg(long, value_name = "LANGUAGE")]
    add: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failed> {
    let (source, _) = Source::find(&arguments.path)?;
    let (documents, unread) = source.read();
    // The texts of a file that cannot be read would seem to be gone.
    let gathered = if unread.is_empty() {
        Texts::gather(&source.files, &documents, &arguments.add).map_err(|error| vec![error])
    } else {
        Err(unread)
    };
    let texts = gathered.map_err(|errors| {
        for mut error in errors {
            error.place.file = source.shown(&error.place.file);
            tell(&error);
        }
        Failed
    })?;
    let path = source.shown(texts.path());
    shared::write_encoded(Path::new(path.as_str()), texts.bytes())?;
    say(format_args!("{path}: {} texts, and {} rows that are not in the project", texts.count(), texts.unused()));
    texts.progress().for_each(|(language, done)| say(format_args!("{language}: {done} of {}", texts.count())));
    Ok(())
}

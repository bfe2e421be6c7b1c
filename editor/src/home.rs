//! What the editor remembers between runs, in a folder of the user's: settings, breakpoints, and unsaved work.

use std::{
    fs, io,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use serde::{Deserialize, Serialize};
use wirework_game::{Files, Source, write_atomically};
use wirework_graph::text;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    debug::Kept,
    dock::Layout,
    project::{Draft, Kind, Unsaved},
};

/// Where an editor keeps its layout, theme, recent projects, breakpoints, watches and unsaved work. The
/// default keeps nothing.
#[derive(Default)]
pub struct Home {
    folder: Option<PathBuf>,
    pub(crate) settings: Settings,
    written: Settings,
    /// What is keeping large drafts, which would hold up a frame.
    keeper: Option<JoinHandle<io::Result<()>>>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub look: Look,
    /// Projects' folders, with the latest first.
    pub recent: Vec<PathBuf>,
    pub layout: Layout,
    /// The key of the project whose files the layout has.
    pub layout_of: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    #[default]
    Dark,
    Light,
    System,
}

impl Home {
    /// Reads what is in a folder, which need not exist. Settings that cannot be read are the defaults.
    pub fn open(folder: PathBuf) -> Self {
        let text = fs::read_to_string(folder.join(SETTINGS)).unwrap_or_default();
        let mut settings: Settings = text::read_value(SETTINGS, &text).unwrap_or_default();
        settings.recent.retain(|folder| folder.is_absolute() && folder.join(Kind::Project.suffix()).is_file());
        Self { folder: Some(folder), written: settings.clone(), settings, keeper: None }
    }

    /// The latest project that is still there.
    pub fn last_project(&self) -> Option<&Path> {
        self.settings.recent.first().map(PathBuf::as_path)
    }

    pub(crate) fn remember(&mut self, source: &Source) {
        const MOST: usize = 8;
        if let Source { files: Files::Folder(folder), lone: None } = source
            && let Ok(folder) = folder.canonicalize()
            && folder.to_str().is_some()
        {
            let recent = &mut self.settings.recent;
            recent.retain(|other| *other != folder);
            recent.insert(0, folder);
            recent.truncate(MOST);
        }
    }

    /// Settings are only a convenience, so a folder that cannot be written is no error.
    pub(crate) fn write_settings(&mut self) {
        if let Some(folder) = self.folder.as_ref().filter(|_| self.written != self.settings) {
            _ = write_atomically(&folder.join(SETTINGS), text::write_value(&self.settings).as_bytes());
            self.written = self.settings.clone();
        }
    }

    /// A project's breakpoints and watches. If they cannot be read, it has none.
    pub(crate) fn debugging(&self, key: &str) -> Kept {
        let text = self.debugging_file(key).and_then(|file| fs::read_to_string(file).ok()).unwrap_or_default();
        text::read_value(key, &text).unwrap_or_default()
    }

    /// They are a convenience too.
    pub(crate) fn keep_debugging(&self, key: &str, kept: &Kept) {
        let Some(file) = self.debugging_file(key) else { return };
        _ = match *kept == Kept::default() {
            true => fs::remove_file(file),
            false => write_atomically(&file, text::write_value(kept).as_bytes()),
        };
    }

    /// The unsaved work that an earlier run left.
    pub(crate) fn drafts(&self, key: &str) -> Vec<Draft> {
        let bytes = self.drafts_file(key).and_then(|file| fs::read(file).ok()).unwrap_or_default();
        postcard::from_bytes(&bytes).unwrap_or_default()
    }

    pub(crate) fn keeps_drafts(&self) -> bool {
        self.folder.is_some()
    }

    /// Whether the last drafts are still being written.
    pub(crate) fn is_busy(&self) -> bool {
        self.keeper.as_ref().is_some_and(|keeper| !keeper.is_finished())
    }

    /// Large ones are written by another thread, and the next call gives their error.
    pub(crate) fn keep_drafts(&mut self, key: &str, unsaved: Unsaved) -> io::Result<()> {
        let Some(file) = self.drafts_file(key) else { return Ok(()) };
        let (earlier, is_large) = (self.finish_keeping(), unsaved.is_large());
        let keep = move || write_atomically(&file, &postcard::to_stdvec(&unsaved.drafts()).map_err(io::Error::other)?);
        if is_large {
            self.keeper = Some(thread::Builder::new().spawn(keep)?);
            return earlier;
        }
        keep()
    }

    fn finish_keeping(&mut self) -> io::Result<()> {
        let stopped = |_| Err(io::Error::other("the thread that writes it has stopped"));
        self.keeper.take().map_or(Ok(()), |keeper| keeper.join().unwrap_or_else(stopped))
    }

    pub(crate) fn forget_drafts(&mut self, key: &str) {
        _ = self.finish_keeping();
        _ = self.drafts_file(key).map(fs::remove_file);
    }

    fn debugging_file(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("debugging").join(format!("{key}.ron")))
    }

    fn drafts_file(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("unsaved").join(key))
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        _ = self.finish_keeping();
    }
}

impl From<Look> for egui::ThemePreference {
    fn from(look: Look) -> Self {
        match look {
            Look::Dark => Self::Dark,
            Look::Light => Self::Light,
            Look::System => Self::System,
        }
    }
}

/// Tells one project from another, in a form that can be a file's name.
pub fn key(source: &Source) -> String {
    let mut name = match &source.files {
        Files::Folder(folder) => folder.canonicalize().unwrap_or(folder.clone()).into_os_string().into_encoded_bytes(),
        files => files.read(Kind::Project.suffix()).unwrap_or_default().into_owned(),
    };
    name.extend(source.lone.iter().flat_map(|file| file.bytes()));
    format!("{:016x}", xxh3_64(&name))
}

const SETTINGS: &str = "editor.ron";

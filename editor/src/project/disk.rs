//! Keeping the documents and their files in step: reading, saving, and what other programs have changed.

use std::{borrow::Cow, collections::BTreeSet, fs, io, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use wirework_game::{AssetCheck, Changed, Files, write_atomically, write_together};
use wirework_graph::{Code, Diagnostic, Name, Place};
use xxhash_rust::xxh3::xxh3_64;

use super::{Contents, Kind, Project, store::Mark};

/// Why a save stopped. All its files still count as unsaved.
#[derive(Debug)]
pub enum SaveError {
    /// The project is built into the program.
    NoFolder,
    /// Another program has changed this file since it was read.
    ChangedOnDisk(Name),
    Failed(Diagnostic),
}

/// What a file held when the editor last read or wrote it.
#[derive(Clone, Copy, Default)]
pub(super) struct OnDisk {
    pub stamp: u64,
    /// Of its bytes, if it exists.
    pub hash: Option<u64>,
    /// The hash of another program's change that has been asked about.
    asked: Option<Option<u64>>,
}

/// A file's unsaved bytes, as they are kept against a crash.
#[derive(Serialize, Deserialize)]
pub struct Draft {
    file: Name,
    /// The hash of the file that they were to replace.
    replaces: Option<u64>,
    bytes: Option<Vec<u8>>,
}

/// Copies of the unsaved documents, which any thread can make drafts of.
pub struct Unsaved(Vec<Unwritten>);

/// A draft that lacks its bytes, the document if that has been edited, and the bytes that it was read from.
type Unwritten = (Draft, Option<Contents>, Option<Arc<[u8]>>);

/// A file's bytes, why they cannot be read, or neither if there is no file.
type Found = Option<Result<Arc<[u8]>, Diagnostic>>;

impl Project {
    /// Takes in what other programs have changed. A file with unsaved changes stays as it is, and is given.
    ///
    /// A change to a file that has a history is an undo step, so that the steps before it still apply.
    pub fn reload(&mut self, changed: Changed) -> Option<Name> {
        let unfinished = self.source.finish_writing().err();
        let listed = self.source.lone.clone().map_or_else(|| self.source.files.list(), |lone| Ok(vec![lone]));
        // Documents stay while their folder is away, since it may be on a drive that comes back.
        self.unlisted = listed.as_ref().err().cloned().or(unfinished);
        self.problems_revision += 1;
        let (mut files, others): (BTreeSet<_>, BTreeSet<_>) =
            listed.ok()?.into_iter().partition(|file| self.store.kind(file).is_some());
        files.extend(self.store.marks.keys().cloned());
        files.extend((!self.is_lone_graph()).then(|| Kind::Project.suffix().into()));

        let (mut contested, mut taken) = (None, Vec::new());
        for file in files {
            let found = self.find(&file);
            let (hash, is_unsaved) = (hash(&found), self.is_unsaved(&file));
            let known = self.disk.entry(file.clone()).or_default();
            if hash != known.hash && !is_unsaved {
                taken.push((file, found));
            } else if hash != known.hash && contested.is_none() && known.asked.replace(hash) != Some(hash) {
                contested = Some(file);
            }
        }
        if !taken.is_empty() {
            self.take(taken);
        }
        self.list_assets(others, changed);
        self.check();
        contested
    }

    /// Takes another program's version of a file in place of the unsaved one, as a step that can be undone.
    pub fn revert(&mut self, file: &Name) {
        self.take(vec![(file.clone(), self.find(file))]);
    }

    /// Has the next save replace whatever another program has written.
    pub fn overrule(&mut self, file: &Name) {
        let hash = hash(&self.find(file));
        // No state of the document is what the file holds.
        self.disk.insert(file.clone(), OnDisk { stamp: u64::MAX, hash, asked: None });
    }

    /// Writes or removes all files that have unsaved changes, or none, as when another program has changed one.
    pub fn save(&mut self) -> Result<(), SaveError> {
        self.end_gesture();
        let Files::Folder(folder) = self.source.files.clone() else { return Err(SaveError::NoFolder) };
        let drafts = self.copy_unsaved().drafts();
        let is_contested = |draft: &&Draft| {
            let now = hash(&self.find(&draft.file));
            now.is_some() && now != draft.replaces && now != draft.bytes.as_deref().map(xxh3_64)
        };
        if let Some(draft) = drafts.iter().find(is_contested) {
            return Err(SaveError::ChangedOnDisk(draft.file.clone()));
        }
        let changes = Vec::from_iter(drafts.iter().map(|draft| (&draft.file, draft.bytes.as_deref())));
        write_together(&folder, &changes).map_err(SaveError::Failed)?;
        for Draft { file, bytes, .. } in drafts {
            let (stamp, hash) = (self.store.mark(&file).stamp, bytes.as_deref().map(xxh3_64));
            self.disk.insert(file, OnDisk { stamp, hash, asked: None });
        }
        Ok(())
    }

    /// Copies every file as last saved to a new or empty folder, which becomes the project's.
    pub fn move_to(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        copy(&self.source.files, folder)?;
        self.source.files = Files::Folder(folder.into());
        Ok(())
    }

    /// All that a save would write.
    pub fn copy_unsaved(&self) -> Unsaved {
        let copy = |file: &Name| {
            let (replaces, Mark { base, is_edited, .. }) =
                (self.disk.get(file).and_then(|known| known.hash), self.store.mark(file));
            (
                Draft { file: file.clone(), replaces, bytes: None },
                is_edited.then(|| self.store.get(file)).flatten(),
                base,
            )
        };
        Unsaved(self.unsaved().map(copy).collect())
    }

    /// Brings back unsaved work as one undo step. A file that has changed since then will be asked about.
    pub fn recover(&mut self, drafts: Vec<Draft>) {
        for Draft { file, replaces, bytes } in drafts {
            if self.store.kind(&file).is_some() && bytes != self.store.bytes(&file) {
                self.disk.entry(file.clone()).or_default().hash = replaces;
                let (contents, mark) = self.parse(&file, bytes.map(|bytes| Ok(bytes.into())));
                self.history.replace(&mut self.store, &file, contents, mark);
            }
        }
        self.end_gesture();
        self.check();
    }

    /// Gives a file other text, which need not parse.
    pub fn set_text(&mut self, file: &Name, text: &str) {
        let (contents, mark) = self.parse(file, Some(Ok(text.as_bytes().into())));
        self.history.replace(&mut self.store, file, contents, mark);
    }

    fn find(&self, file: &str) -> Found {
        let is_there = match &self.source.files {
            Files::Folder(folder) => folder.join(file).symlink_metadata().is_ok(),
            files => files.list().is_ok_and(|paths| paths.iter().any(|path| path == file)),
        };
        (is_there || Kind::of(file) == Some(Kind::Project))
            .then(|| self.source.files.read(file).map(|bytes| (*bytes).into()))
    }

    fn take(&mut self, files: Vec<(Name, Found)>) {
        self.end_gesture();
        let hashes: Vec<_> = files.iter().map(|(file, found)| (file.clone(), hash(found))).collect();
        for (file, found) in files {
            let (mut contents, mut mark) = self.parse(&file, found);
            if self.history.mentions(&file) {
                self.history.replace(&mut self.store, &file, contents, mark);
            } else {
                self.store.swap(&file, &mut contents);
                self.store.swap_mark(&file, &mut mark);
            }
        }
        self.end_gesture();
        for (file, hash) in hashes {
            let stamp = self.store.mark(&file).stamp;
            self.disk.insert(file, OnDisk { stamp, hash, asked: None });
        }
    }

    fn parse(&mut self, file: &Name, found: Found) -> (Option<Contents>, Mark) {
        let (Some(kind), Some(found)) = (self.store.kind(file), found) else {
            return (None, Mark { stamp: self.store.new_stamp(), ..Mark::default() });
        };
        let base = found.as_ref().ok().cloned();
        let mut read = found.and_then(|bytes| kind.read(file, &bytes));
        // Older nodes are shown with their current pins, and are written that way with the graph's next change.
        if let Ok(Contents::Graph(graph)) = &mut read
            && let Cow::Owned(migrated) = wirework_graph::migrate(graph, &self.catalog)
        {
            **graph = migrated;
        }
        let flaw = read.as_ref().err().cloned();
        (read.ok(), Mark { stamp: self.store.new_stamp(), base, is_edited: false, flaw })
    }

    /// Notes the files that are not documents.
    fn list_assets(&mut self, mut files: BTreeSet<Name>, changed: Changed) {
        let store = &mut self.store;
        files.extend(store.tests.keys().chain(store.documents.csv.keys()).cloned());
        if store.documents.files != files {
            store.documents.files = files;
            store.stale.insert(Name::default());
        }
        if changed == Changed::Anything {
            for (file, level) in &mut store.documents.levels {
                let before = level.imported.take();
                self.source.import(file, level);
                store.stale.extend((level.imported != before).then(|| file.clone()));
            }
            (self.assets, self.assets_checked) = (AssetCheck::default(), None);
            self.assets_revision += 1;
        }
    }
}

impl Unsaved {
    /// Whether making its drafts would take a good part of a frame.
    pub fn is_large(&self) -> bool {
        const BYTES: u64 = 64 << 10;
        self.0.iter().any(|(_, contents, base)| {
            let tiles = if let Some(Contents::Level(level)) = contents { level.tiles.as_ref() } else { None };
            tiles.is_some_and(|tiles| u64::from(tiles.size.0) * u64::from(tiles.size.1) > BYTES / 8)
                || base.as_ref().is_some_and(|base| base.len() as u64 > BYTES)
        })
    }

    pub fn drafts(self) -> Vec<Draft> {
        let draft = |(draft, edited, base): Unwritten| Draft {
            bytes: edited.map(|edited| edited.bytes(base.as_deref())).or_else(|| base.as_deref().map(Vec::from)),
            ..draft
        };
        self.0.into_iter().map(draft).collect()
    }
}

/// Copies a project's files to a new or empty folder. Hidden entries such as `.git` do not count.
pub fn copy(files: &Files, folder: &Path) -> Result<(), Diagnostic> {
    let is_visible = |entry: fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    if fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(is_visible)) {
        let place = Place::file(folder.to_string_lossy().as_ref());
        return Err(Diagnostic::new(Code::File, place, "the folder is not empty").with_help("name a new folder"));
    }
    for file in files.list()? {
        let (path, bytes) = (folder.join(file.as_str()), files.read(&file)?);
        write_atomically(&path, &bytes).map_err(|error| unwritable(&path.to_string_lossy(), &error))?;
    }
    Ok(())
}

fn hash(found: &Found) -> Option<u64> {
    found.as_ref().map(|found| found.as_deref().map_or(0, xxh3_64))
}

fn unwritable(file: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(Code::File, Place::file(file), format!("the file cannot be written: {error}"))
}

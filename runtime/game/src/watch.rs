//! Notices when a project's files change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use wirework_graph::document::{Document, Tests};
use wirework_graph::{Code, Diagnostic, Place};

use crate::{Changed, Files, Source};

/// Watches a project's folder for as long as it lives.
pub struct Watch {
    _watcher: RecommendedWatcher,
    changes: Receiver<(Instant, Changed)>,
    /// When the latest change that has not been reported was made, and how far all of them reach.
    latest: Option<(Instant, Changed)>,
}

impl Watch {
    /// Starts to watch, unless the project is built into the program.
    pub fn new(source: &Source) -> Result<Option<Self>, Diagnostic> {
        Self::waking(source, || ())
    }

    /// The same, and calls `wake` from another thread at each change, for an owner that sleeps.
    pub fn waking(source: &Source, wake: impl Fn() + Send + 'static) -> Result<Option<Self>, Diagnostic> {
        Self::ignoring(source, Vec::new(), wake)
    }

    /// The same, apart from some files and folders that its owner writes. Their paths are canonical.
    pub fn ignoring(
        source: &Source,
        own: Vec<PathBuf>,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Option<Self>, Diagnostic> {
        let Files::Folder(folder) = &source.files else { return Ok(None) };
        let (sender, changes) = mpsc::channel();
        let lone = source.lone.clone();
        let matters = move |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // Editors make swap files and backups beside the real ones.
            let is_scratch = name.starts_with(['.', '#']) || name.ends_with('~');
            // A failed test leaves these beside its stored screenshot.
            let is_evidence = name.ends_with(".new.png") || name.ends_with(".diff.png");
            let is_ignored = is_scratch || is_evidence || own.iter().any(|own| path.starts_with(own));
            match &lone {
                Some(lone) => *lone == *name || name.ends_with(Tests::SUFFIX),
                None => !is_ignored && (Files::is_of_a_project(path) || path.is_dir()),
            }
        };
        let hear = move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            let reach = |path: &PathBuf| match path.extension() {
                Some(extension) if extension == "ron" => Changed::Documents,
                _ => Changed::Anything,
            };
            let reach = event.paths.iter().filter(|path| matters(path)).map(reach).max();
            if let Some(reach) = reach.max(event.need_rescan().then_some(Changed::Anything)) {
                _ = sender.send((Instant::now(), reach));
                wake();
            }
        };
        // Reading the files must not count as a change.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let depth = if source.lone.is_some() { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };
        RecommendedWatcher::new(hear, config)
            .and_then(|mut watcher| watcher.watch(&folder.canonicalize()?, depth).map(|()| watcher))
            .map(|watcher| Some(Self { _watcher: watcher, changes, latest: None }))
            .map_err(|error| {
                let message = format!("the folder cannot be watched for changes: {error}");
                Diagnostic::new(Code::File, Place::file(&*folder.to_string_lossy()), message)
            })
    }

    /// What has changed since it last said so, once the files have been left alone for long enough to be whole.
    pub fn changed(&mut self) -> Option<Changed> {
        const QUIET: Duration = Duration::from_millis(100);
        let all = self.latest.into_iter().chain(self.changes.try_iter());
        self.latest = all.reduce(|(_, earlier), (when, reach)| (when, reach.max(earlier)));
        self.latest.take_if(|(when, _)| when.elapsed() >= QUIET).map(|(_, reach)| reach)
    }

    /// Whether [`changed`](Self::changed) has held a change back, and should be asked again soon.
    pub fn is_waiting(&self) -> bool {
        self.latest.is_some()
    }
}

//! The steps that compare a frame or a trace with a stored one.
//!
//! Those are in the folder `snapshots` beside the test file. A mismatch leaves `NAME.new.png` and `NAME.diff.png`, or
//! `NAME.new.trace`, beside them, and a match takes those away.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use similar::TextDiff;
use wirework_game::{Files, Source, encode_png, load_png, write_atomically};
use wirework_graph::Name;
use wirework_render::Image;

use crate::failure::{Outcome, failure};
use crate::play::Player;
use crate::senses::check_name;

/// A project's stored screenshots and traces, for one run.
pub(crate) struct Store {
    source: Source,
    /// If the run blesses: each file that a case has come to, and whether it had to be written.
    blessed: Option<Mutex<BTreeMap<Name, bool>>>,
}

/// The part of a store that belongs to one test file.
#[derive(Clone)]
pub(crate) struct Shelf {
    pub store: Arc<Store>,
    pub file: Name,
}

enum Snapshot {
    Frame(Image),
    Trace(String),
}

/// How a snapshot differs from the stored one.
struct Mismatch {
    message: String,
    found: Vec<String>,
    difference: Option<Image>,
}

impl Player {
    pub fn match_screenshot(&mut self, name: &str) -> Outcome {
        check_name("screenshot", name)?;
        let frame = self.session.game.screenshot();
        // As a file would give it back.
        self.match_stored(name, &Snapshot::Frame(Image::from_straight(frame.size(), &frame.to_straight(), None)))
    }

    pub fn match_trace(&mut self, name: &str, graphs: &[Name]) -> Outcome {
        check_name("trace", name)?;
        let transcript = self.session.onlookers.transcript.as_mut();
        let transcript = transcript.ok_or_else(|| failure("no trace is being kept: call `keep_trace` first", []))?;
        let text = transcript.take(self.session.game.vm.schema(), graphs)?;
        self.match_stored(name, &Snapshot::Trace(text))
    }

    fn match_stored(&self, name: &str, snapshot: &Snapshot) -> Outcome {
        let shelf = self.snapshots.as_ref().ok_or_else(|| failure("this run has no stored snapshots", []))?;
        shelf.store.check(&Files::beside(&shelf.file, &format!("snapshots/{name}")), snapshot)
    }
}

impl Store {
    pub fn new(source: Source, blesses: bool) -> Arc<Self> {
        Arc::new(Self { source, blessed: blesses.then(Mutex::default) })
    }

    /// The files that it has made or changed.
    pub fn blessed(&self) -> Vec<Name> {
        let blessed = self.blessed.iter().flat_map(|all| all.lock().unwrap_or_else(PoisonError::into_inner).clone());
        blessed.filter_map(|(path, is_written)| is_written.then_some(path)).collect()
    }

    fn check(&self, stem: &str, snapshot: &Snapshot) -> Outcome {
        let extension = if let Snapshot::Frame(_) = snapshot { "png" } else { "trace" };
        let [path, new, diff] = ["", ".new", ".diff"].map(|kind| Name::from(format!("{stem}{kind}.{extension}")));
        // Of the cases that share a file, the first to come blesses it, and the others must agree.
        let mut blessed = self.blessed.as_ref().map(|all| all.lock().unwrap_or_else(PoisonError::into_inner));
        let mut mismatch = snapshot.compare(&self.source, &path).err();
        if let Some(blessed) = blessed.as_mut().filter(|blessed| !blessed.contains_key(&path)) {
            mismatch.as_ref().map_or(Ok(()), |_| self.write(&path, snapshot))?;
            blessed.insert(path.clone(), mismatch.take().is_some());
        }
        if let Files::Folder(root) = &self.source.files {
            [&new, &diff].into_iter().for_each(|stale| drop(std::fs::remove_file(root.join(stale.as_str()))));
        }
        let Some(Mismatch { message, mut found, difference }) = mismatch else { return Ok(()) };
        let difference = difference.map(Snapshot::Frame);
        for (path, snapshot, what) in
            [(&new, Some(snapshot), "what was found"), (&diff, difference.as_ref(), "the difference")]
        {
            found.extend(snapshot.map(|snapshot| match self.write(path, snapshot) {
                Ok(()) => format!("{what} is in {}", self.source.shown(path)),
                Err(unwritten) => unwritten.diagnostic.message,
            }));
        }
        let mut failure = failure(message, found);
        failure.diagnostic.help = Some(match blessed {
            Some(_) => "another step has just stored it, so give one of them another name".into(),
            None => "if what was found is right, bless it".into(),
        });
        failure.snapshot = Some(path);
        Err(failure)
    }

    fn write(&self, path: &str, snapshot: &Snapshot) -> Outcome {
        let written = match (&self.source.files, snapshot) {
            (Files::Folder(root), Snapshot::Trace(text)) => write_atomically(&root.join(path), text.as_bytes()),
            (Files::Folder(root), Snapshot::Frame(frame)) => {
                encode_png(frame).and_then(|bytes| write_atomically(&root.join(path), &bytes))
            }
            _ => Err(std::io::Error::other("the project has no folder")),
        };
        written.map_err(|error| failure(format!("{} cannot be written: {error}", self.source.shown(path)), []))
    }
}

impl Snapshot {
    fn compare(&self, source: &Source, path: &str) -> Result<(), Mismatch> {
        let unread = |cause: wirework_graph::Diagnostic| Mismatch {
            message: format!("`{path}` is not stored: {}", cause.message),
            found: Vec::new(),
            difference: None,
        };
        match self {
            Self::Frame(frame) => compare_frames(path, &load_png(&source.files, path, None).map_err(unread)?, frame),
            // Git may have changed its line ends.
            Self::Trace(text) => compare_traces(path, &source.text(path).map_err(unread)?.replace("\r\n", "\n"), text),
        }
    }
}

fn compare_frames(path: &str, stored: &Image, frame: &Image) -> Result<(), Mismatch> {
    const CHANGED: [u8; 4] = [255, 0, 64, 255];
    if stored == frame {
        return Ok(());
    }
    let ((old_width, old_height), (width, height)) = (stored.size(), frame.size());
    let (mut count, mut least, mut most) = (0, (u32::MAX, u32::MAX), (0, 0));
    // What is the same is pale and grey, so that one changed pixel stands out.
    let difference = Image::from_fn((width.max(old_width), height.max(old_height)), |x, y| {
        let pixel @ [red, green, blue, _] = frame.get(x, y);
        if pixel != stored.get(x, y) {
            (count, least, most) = (count + 1, (x.min(least.0), y.min(least.1)), (x.max(most.0), y.max(most.1)));
            return CHANGED;
        }
        let pale = 170 + red / 10 + green / 6 + blue / 16;
        [pale, pale, pale, 255]
    });
    let found = match stored.size() == frame.size() {
        true => format!("{count} of its pixels changed, from {least:?} to {most:?}"),
        false => format!("it is {width} by {height} pixels, and the stored one is {old_width} by {old_height}"),
    };
    Err(Mismatch {
        message: format!("the frame differs from `{path}`"),
        found: vec![found],
        difference: Some(difference),
    })
}

fn compare_traces(path: &str, stored: &str, text: &str) -> Result<(), Mismatch> {
    const SHOWN: usize = 30;
    if stored == text {
        return Ok(());
    }
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(stored, text);
    let diff = diff.unified_diff().context_radius(2).to_string();
    let mut found = Vec::from_iter(diff.lines().take(SHOWN).map(String::from));
    found.extend(diff.lines().count().checked_sub(SHOWN + 1).map(|more| format!("and {} more", more + 1)));
    Err(Mismatch { message: format!("the trace differs from `{path}`"), found, difference: None })
}

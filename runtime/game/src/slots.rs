//! Save slots: where they are kept, and how a game serves its graphs' requests for them.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, mem};

use wirework_vm::{MAX_SAVE_BYTES, Save, Text};
use wirework_world::outside::{Ending, Request, Stamp};
use wirework_world::{World, WorldImage};

use crate::{Game, GameError, write_atomically};

/// A player's saves by name. The default has none, and keeps them in memory alone.
///
/// A folder is read once and then only written, so that nothing but the game itself changes what its graphs see.
#[derive(Clone, Debug, Default)]
pub struct Slots {
    filled: BTreeMap<Text, Slot>,
    folder: Option<PathBuf>,
    /// The positions among the last tick's requests of those that the folder refused.
    pub(crate) refused: Vec<usize>,
    /// Those of the next tick's that are to be refused, since they were when a recording was made.
    pub(crate) doomed: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Slot {
    /// An ordinary save.
    bytes: Arc<[u8]>,
    /// Known once a game has looked into it.
    stamp: Option<Stamp>,
}

const MOST_SLOTS: usize = 1000;

impl Slots {
    /// The slots in a folder, which is made when one is first written. A file that cannot be read is a damaged slot.
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        let mut slots = Self { folder: Some(std::path::absolute(folder)?), ..Self::default() };
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(slots),
            entries => entries?,
        };
        for entry in entries {
            let path = entry?.path();
            if let Some(name) = path.file_name().and_then(|file| slot_of(file.to_str()?)).filter(|_| path.is_file()) {
                slots.put(name, read(&path).unwrap_or_default());
            }
        }
        Ok(slots)
    }

    /// Each slot's file name and bytes.
    pub(crate) fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        self.filled.iter().map(|(name, slot)| (file_of(name), &*slot.bytes))
    }

    /// Adds one of another's [`files`](Self::files), unless that is no slot's name.
    pub(crate) fn add_file(&mut self, file: &str, bytes: Vec<u8>) -> Option<()> {
        slot_of(file).map(|name| self.put(name, bytes))
    }

    fn put(&mut self, name: Text, bytes: Vec<u8>) {
        self.filled.insert(name, Slot { bytes: bytes.into(), stamp: None });
    }

    /// Writes or removes a slot's file, for the request at this position.
    fn change_file(&mut self, position: usize, name: &str, bytes: Option<&[u8]>) -> Result<(), String> {
        if self.doomed.contains(&position) {
            return Err("it could not be when this was recorded".into());
        }
        let Some(path) = self.folder.as_ref().map(|folder| folder.join(file_of(name))) else { return Ok(()) };
        match bytes.map_or_else(|| fs::remove_file(&path), |bytes| write_atomically(&path, bytes)) {
            Err(error) if bytes.is_some() || error.kind() != io::ErrorKind::NotFound => {
                self.refused.push(position);
                Err(format!("{}: {error}", path.display()))
            }
            _ => Ok(()),
        }
    }
}

#[doc(hidden)]
impl Game {
    /// The slots that its graphs save to and load from.
    pub fn slots(&self) -> &Slots {
        &self.slots
    }

    /// Gives it other slots, between ticks.
    pub fn set_slots(&mut self, slots: Slots) {
        self.slots = slots;
        self.show_slots();
    }

    pub(crate) fn show_slots(&mut self) {
        let stamp = |bytes: &[u8]| {
            let save = Save::<WorldImage>::decode(bytes).ok()?;
            World::before_restoring(self.build.setting.clone(), &save.host).stamp().cloned()
        };
        self.world.show_slots(self.slots.filled.iter_mut().map(|(name, slot)| {
            (name.clone(), slot.stamp.get_or_insert_with(|| stamp(&slot.bytes).unwrap_or_default()).clone())
        }));
    }

    /// The last phase of a tick. Slots are written and emptied first, so a tick that saves and then leaves loses nothing.
    pub(crate) fn serve_requests(&mut self) -> Result<(), GameError> {
        self.slots.refused.clear();
        if self.world.requests().is_empty() && self.world.ending().is_none() {
            return Ok(());
        }
        let requests = self.world.requests().to_vec();
        let succeeded: Vec<_> =
            requests.iter().enumerate().map(|(at, request)| self.change_slot(at, request)).collect();
        self.slots.doomed.clear();
        self.show_slots();
        self.world.answer_requests(&mut self.vm, &succeeded)?;
        match self.world.ending() {
            Some(Ending::Quit) => Ok(()),
            Some(Ending::Restart(seed)) => {
                let mut fresh = Self::new(&self.build, seed);
                fresh.start(&self.start)?;
                self.go_over_to(&fresh.save()?).map(drop)
            }
            None => {
                let mut loads = requests.iter().filter_map(|request| match request {
                    Request::Load(_, name) => Some(name),
                    _ => None,
                });
                loads.find_map(|name| self.load_slot(name)).unwrap_or(Ok(()))
            }
        }
    }

    /// Whether it did what a request to save or delete asks.
    fn change_slot(&mut self, position: usize, request: &Request) -> bool {
        let outcome = match request {
            Request::Load(..) => Ok(()),
            Request::Save(_, name, label) => self
                .write_slot(position, name, label)
                .map_err(|cause| format!("the slot `{name}` cannot be written: {cause}")),
            Request::Delete(_, name) => (self.slots.change_file(position, name, None))
                .map(|()| drop(self.slots.filled.remove(name)))
                .map_err(|cause| format!("the slot `{name}` cannot be emptied: {cause}")),
        };
        outcome.map_err(|note| self.notes.push(note)).is_ok()
    }

    fn write_slot(&mut self, position: usize, name: &Text, label: &Text) -> Result<(), String> {
        let filled = &self.slots.filled;
        if filled.len() >= MOST_SLOTS && !filled.contains_key(name) {
            return Err(format!("there are {MOST_SLOTS} already"));
        }
        let newest = filled.values().filter_map(|slot| Some(slot.stamp.as_ref()?.number)).max().unwrap_or(0);
        let stamp = Stamp { label: label.clone(), number: newest.saturating_add(1) };
        self.world.set_stamp(stamp.clone());
        let bytes = self.save().map_err(|error| error.to_string())?;
        self.slots.change_file(position, name, Some(&bytes))?;
        self.slots.filled.insert(name.clone(), Slot { bytes: bytes.into(), stamp: Some(stamp) });
        Ok(())
    }

    /// Gives nothing if the game is as it was, because the slot is empty or damaged.
    fn load_slot(&mut self, name: &Text) -> Option<Result<(), GameError>> {
        let bytes = self.slots.filled.get(name)?.bytes.clone();
        match self.go_over_to(&bytes) {
            Err(GameError::Save(error)) => {
                self.notes.push(format!("the slot `{name}` cannot be loaded: {error}"));
                None
            }
            outcome => Some(outcome.map(|lost| {
                self.notes.extend(lost.iter().map(|note| format!("in the slot `{name}`: {note}")));
            })),
        }
    }

    /// Loads a save for the same player at the same keys.
    fn go_over_to(&mut self, bytes: &[u8]) -> Result<Vec<String>, GameError> {
        let save = Save::decode(bytes)?;
        let before = mem::replace(&mut self.world, World::new(self.build.setting.clone()));
        let lost = self.restore(&save);
        self.world.succeed(&mut self.vm, &before)?;
        Ok(lost)
    }
}

/// A slot's file. Every name gives another, also where case does not count and `con` is a device.
fn file_of(name: &str) -> String {
    let plain = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_-".contains(byte);
    let spelt = name.bytes().map(|byte| if plain(&byte) { char::from(byte).into() } else { format!("%{byte:02x}") });
    format!("slot-{}.save", spelt.collect::<String>())
}

fn slot_of(file: &str) -> Option<Text> {
    let mut parts = file.strip_prefix("slot-")?.strip_suffix(".save")?.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.extend([u8::from_str_radix(code, 16).ok()?].into_iter().chain(rest.bytes()));
    }
    String::from_utf8(bytes).ok().filter(|name| !name.is_empty() && file_of(name) == file).map(Text::from)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (fs::File::open(path)?, Vec::new());
    if file.metadata()?.len() <= MAX_SAVE_BYTES as u64 {
        file.take(MAX_SAVE_BYTES as u64).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

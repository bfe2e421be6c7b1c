//! Runs a Wirework project as a game.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
//!
//! A [`Source`] says where a project is. It is read and checked as a [`Project`], which compiles to a [`Build`], and any
//! number of [`Game`]s run from one of those.

mod assets;
mod change;
mod disk;
mod files;
mod game;
mod keys;
mod lint;
mod pacer;
mod painter;
mod playthrough;
mod png;
mod project;
mod replay;
mod rewind;
mod slots;
mod source;
#[cfg(feature = "window")]
mod speaker;
mod texts;
mod tick;
mod tiled;
mod transaction;
mod watch;
#[cfg(feature = "window")]
pub mod window;

pub use assets::{AssetCheck, maps::LoadedMap, maps::atlas::limit as map_limit};
pub use change::Change;
pub use disk::write_atomically;
pub use files::Files;
pub use game::{Game, GameError, Start};
pub use keys::key_names;
pub use lint::lint;
pub use pacer::Pacer;
pub use painter::easel::{Appearance, Easel, Lens, Outdated};
pub use playthrough::{Input, Message, Playthrough};
pub use png::{encode_png, load_png};
pub use project::{Build, Changed, Project};
pub use replay::{Recorder, Replay};
pub use rewind::{Checkpoint, Control};
pub use slots::Slots;
pub use source::Source;
#[cfg(feature = "window")]
pub use speaker::Speaker;
pub use texts::Texts;
pub use tiled::load_map;
pub use transaction::write_together;
pub use watch::Watch;

//! Runs a Wirework project as a game.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
//!
//! A [`Source`] says where a project is. It is read and checked as a [`Project`], which compiles to a [`Build`], and any
//! number of [`Game`]s run from one of those.

mod assets;
mod disk;
mod files;
mod game;
mod keys;
mod pacer;
mod painter;
mod png;
mod project;
mod source;
mod tiled;
#[cfg(feature = "window")]
pub mod window;

pub use disk::write_atomically;
pub use files::Files;
pub use game::{Game, GameError, Start};
pub use keys::KeyQueue;
pub use pacer::Pacer;
pub use png::{encode_png, load_png};
pub use project::{Build, Project};
pub use source::Source;

pub use self::tiled::{LoadedMap, load_map};

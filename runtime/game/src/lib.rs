//! Runs a Wirework project as a game.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.

mod files;
mod png;
mod tiled;

pub use files::Files;
pub use png::{encode_png, load_png};

pub use self::tiled::{LoadedMap, load_map};

//! Runs a Wirework project as a game.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.

mod files;
mod keys;
mod pacer;
mod png;
mod tiled;
#[cfg(feature = "window")]
pub mod window;

pub use files::Files;
pub use keys::KeyQueue;
pub use pacer::Pacer;
pub use png::{encode_png, load_png};

pub use self::tiled::{LoadedMap, load_map};

//! What joins a game to a person: keys and the mouse, the speaker, and the console.

mod console;
mod input;
#[cfg(feature = "window")]
mod speaker;

use wirework_game::{Input, Playthrough};

use super::rules::flow;
use super::*;

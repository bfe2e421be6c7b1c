//! Wirework's node editor.
//!
//! Panels read the project and emit commands, and the [`Editor`] applies them at the end of the frame. It is handed
//! its node types, and knows none by itself.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.

mod action;
mod canvas;
mod command;
mod debug;
mod dialog;
mod dock;
mod documents;
mod editor;
mod form;
mod home;
mod level;
mod literal;
mod panels;
mod paths;
mod play;
mod project;
mod sheet;
mod testing;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnails;
mod type_ahead;
mod typed;
mod widgets;
mod window;

pub use canvas::{NodeMarks, Overlay};
pub use editor::Editor;
pub use home::Home;
pub use panels::Template;
pub use window::run;

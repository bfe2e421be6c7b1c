//! Runs a Wirework project's tests with no window.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
//!
//! A [`Suite`] holds the [`Case`]s of a project's test files, and a [`Runner`] plays each in a game of its own. The
//! [`Console`] looks into a running game with the same names and expressions, and so does the [`debug`]ger.

mod change;
mod console;
pub mod debug;
mod dialogue;
mod expect;
mod failure;
mod play;
mod runner;
mod scope;
mod senses;
mod session;
mod suite;
mod walk;

pub use console::{Console, command};
pub use failure::Failure;
pub use runner::{Runner, Settings};
pub use suite::{Case, Suite};

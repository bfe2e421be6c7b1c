//! Runs a Wirework project's tests with no window.
//!
//! This is an inner crate: the `wirework` crate is the supported interface.
//!
//! A [`Suite`] holds the [`Case`]s of a project's test files, and a [`Runner`] plays each in a game of its own, and
//! measures their [`coverage`]. A [`Fixture`] plays steps from Rust, and a [`Tape`] turns playing into steps. The
//! [`Console`] looks into a running game with the same names and expressions, and so does the [`debug`]ger.

mod change;
mod console;
pub mod coverage;
pub mod debug;
mod dialogue;
mod expect;
pub mod explore;
mod failure;
mod fake;
mod fixture;
mod junit;
mod onlookers;
mod play;
mod ports;
mod record;
mod runner;
mod scope;
mod senses;
mod session;
mod snapshot;
mod spelling;
mod suite;
mod transcript;
mod walk;

pub use console::{Console, command};
pub use failure::Failure;
pub use fixture::{Fixture, TestGame};
pub use junit::junit;
pub use record::{Recorded, Tape};
pub use runner::{Runner, Settings, Stopper, Verdict};
pub use suite::{Case, Suite};

//! Behaviour and end-to-end tests, through the facade and the binary. They are one binary, so that they link once.
#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

#[cfg(feature = "native")]
mod backends;
mod diagnostics;
mod embedding;
mod faults;
mod flows;
#[cfg(feature = "game")]
mod game;
mod generated;
mod hosts;
mod inlining;
mod objects;
mod refactoring;
mod saves;
mod scale;
mod sketch;
mod support;
mod time;

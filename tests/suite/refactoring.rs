//! Refactorings keep what a project does.

mod collapse;
#[cfg(feature = "game")]
mod examples;
mod rename;

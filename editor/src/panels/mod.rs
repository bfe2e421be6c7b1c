//! Everything around the canvas. Each panel reads the project, and emits commands.

mod declarations;
mod details;
mod dialog;
mod files;
mod index;
mod pages;
mod problems;
mod source;
mod toolbar;
mod typed;

pub use declarations::declarations;
pub use details::details;
pub use dialog::Dialog;
pub use files::files;
pub use index::Index;
pub use pages::pages;
pub use problems::problems;
pub use source::Source;
pub use toolbar::{project_name, shortcuts, toolbar};

//! Everything around the files' tabs. Each panel reads the project, and emits commands.

mod declarations;
mod files;
mod index;
mod inspector;
mod menus;
mod palette;
mod problems;
mod search;
mod start;

pub use declarations::declarations;
pub use files::Browser;
pub use index::Index;
pub use inspector::inspector;
pub use menus::{Offered, keys, menus, shortcuts};
pub use palette::Palette;
pub use problems::problems;
pub use search::{Listing, Search};
pub use start::{Template, start};

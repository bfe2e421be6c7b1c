//! What fills a file's tab: an editor for each kind of document, and a view of anything else.

mod cases;
mod csv;
mod graph;
mod look;
mod prefab;
mod rules;
mod settings;
mod table;
mod text;

pub use cases::cases;
pub use graph::breadcrumbs;
pub use prefab::prefab;
pub use settings::settings;
pub use table::Table;
pub use text::Text;

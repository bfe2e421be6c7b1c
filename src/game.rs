//! A whole project with its tile world, run from Rust with no window.
//!
//! ```
//! use wirework::game::{self, Game, Start};
//!
//! let build = game::load("examples/door", wirework::nodes::standard())?;
//! let mut game = Game::new(&build, 0);
//! game.start(&Start::Project)?;
//! game.set_action("up", true)?;
//! for _ in 0..60 {
//!     game.tick()?;
//! }
//! let pixels = game.screenshot().to_straight();
//! # assert!(!pixels.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::path::Path;
use std::sync::Arc;

pub use wirework_game::{Build, Game, GameError, Start};
use wirework_game::{Project, Source};
use wirework_graph::text::Colour;
pub use wirework_render::Image;

use crate::{Library, LoadError, World};

/// Reads, checks and compiles the project that a path is in, with its maps, images and sounds.
pub fn load(path: impl AsRef<Path>, library: Library<World>) -> Result<Build, LoadError> {
    let (source, _) = Source::find(path.as_ref()).map_err(|error| LoadError::new(error.to_string(), vec![error]))?;
    let project = Project::load(source, Arc::new(library));
    project.compile(Default::default()).map_err(|errors| LoadError::new(project.report(&errors, Colour::Off), errors))
}

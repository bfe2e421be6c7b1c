//! Documents as RON text: reading, writing, saving in place, and showing where a diagnostic is.
//!
//! `ron` turns text into documents and back. It keeps no comments and no positions, so whatever needs those works on
//! the text's `outline`.

mod encoding;
mod explain;
mod file;
mod locate;
mod outline;
mod patch;
mod read;
mod report;
mod sheet;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

pub(crate) use encoding::Encoding;
pub use encoding::decode;
pub use file::{File, Original};
pub use locate::{locate, locate_all};
pub(crate) use outline::{Entry, Group, Value};
pub use read::{read, read_value};
pub use report::{Colour, harmless, report};
pub use sheet::{Record, Sheet};
pub(crate) use tokens::{Kind, Tokens, newline_of, remark, trivia_length};
pub(crate) use write::{compact_document, on_one_line};
pub use write::{write, write_value};

use crate::{Diagnostic, paths::ends_in};

/// The size of the largest file that is read, in bytes.
pub const MAX_BYTES: usize = 64 << 20;

/// How many brackets may be open at once.
pub const MAX_DEPTH: usize = 64;

/// The text of one of a project's files: a [`Sheet`]'s if its name ends in `.csv`, and otherwise as [`decode`] gives it.
pub fn decode_file(file: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    if ends_in(file, ".csv") { Sheet::decode(file, bytes) } else { decode(file, bytes) }
}

fn ron_options() -> ron::Options {
    // `ron` counts up to three levels for one bracket. Ours is the limit that authors meet.
    ron::Options::default()
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
        .with_recursion_limit(4 * MAX_DEPTH)
}

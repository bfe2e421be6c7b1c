//! A document together with the text that it came from.

use super::{
    decode,
    encoding::Encoding,
    patch::patch,
    read,
    write::{compact_document, write},
};
use crate::{Diagnostic, document::Document};

/// A document that is open for editing.
///
/// What it saves is always the text as first read, patched where the document now differs. So an untouched document
/// saves as the same bytes, as does one whose edits have all been undone, however often it was saved in between.
#[derive(Clone, Debug)]
pub struct File<D> {
    /// The document as it is now.
    pub document: D,
    first_text: String,
    /// The compact form of the document that `first_text` reads as.
    first_compact: String,
    encoding: Encoding,
}

impl<D: Document> File<D> {
    /// Reads a file's bytes. `file` is only for naming the place of an error.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let first_text = decode(file, bytes)?;
        let document = read(file, &first_text)?;
        Ok(Self { first_compact: compact_document(&document), document, first_text, encoding: Encoding::of(bytes) })
    }

    /// A new file in canonical form.
    pub fn new(document: D) -> Self {
        let (first_text, first_compact) = (write(&document), compact_document(&document));
        Self { document, first_text, first_compact, encoding: Encoding::default() }
    }

    /// The text of the document as it is now.
    pub fn text(&self) -> String {
        patch(&self.first_text, &self.first_compact, &compact_document(&self.document))
    }

    /// The bytes to save: the text, in the encoding that it was read in.
    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text())
    }
}

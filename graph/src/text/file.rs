//! A document together with the text that it came from.

use std::marker::PhantomData;

use super::{
    decode,
    encoding::Encoding,
    patch::patch,
    read,
    tokens::has_comment,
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
    /// The text as first read.
    pub original: Original<D>,
}

/// The part of a [`File`] that never changes, for an owner that keeps the document elsewhere.
#[derive(Clone, Debug)]
pub struct Original<D> {
    text: String,
    /// The compact form of the document that the text reads as.
    compact: String,
    encoding: Encoding,
    kind: PhantomData<D>,
}

impl<D: Document> File<D> {
    /// Reads a file's bytes. `file` is only for naming the place of an error.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = decode(file, bytes)?;
        Ok(Self::from_parts(read(file, &text)?, text, Encoding::of(bytes)))
    }

    /// A new file in canonical form.
    pub fn new(document: D) -> Self {
        let text = write(&document);
        Self::from_parts(document, text, Encoding::default())
    }

    /// The text of the document as it is now.
    pub fn text(&self) -> String {
        self.original.text_for(&self.document)
    }

    /// The bytes to save: the text, in the encoding that it was read in.
    pub fn bytes(&self) -> Vec<u8> {
        self.original.bytes_for(&self.document)
    }

    /// The bytes in canonical form, with the same encoding and line ends. A text with comments has no such form, since
    /// they would be lost, and is only patched.
    pub fn formatted(&self) -> Vec<u8> {
        let Original { text, encoding, .. } = &self.original;
        match write(&self.document) {
            _ if has_comment(text, 0..text.len()) => self.bytes(),
            canonical if text.contains("\r\n") => encoding.encode(&canonical.replace('\n', "\r\n")),
            canonical => encoding.encode(&canonical),
        }
    }

    fn from_parts(document: D, text: String, encoding: Encoding) -> Self {
        let original = Original { text, compact: compact_document(&document), encoding, kind: PhantomData };
        Self { document, original }
    }
}

impl<D: Document> Original<D> {
    /// The text, patched so that it reads as `document`.
    pub(crate) fn text_for(&self, document: &D) -> String {
        patch(&self.text, &self.compact, &compact_document(document))
    }

    /// That text in the encoding that the file was read in.
    pub fn bytes_for(&self, document: &D) -> Vec<u8> {
        self.encoding.encode(&self.text_for(document))
    }
}

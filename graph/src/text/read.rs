//! Text to documents.

use std::borrow::Cow;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::{
    MAX_DEPTH,
    encoding::check_size,
    explain::explain,
    locate::position_at,
    outline::Value,
    ron_options,
    tokens::{Kind, Tokens},
};
use crate::{
    Code, Diagnostic, Place, Position,
    document::{Document, FORMAT},
};

/// Reads a document. `file` is only for naming the place of an error.
pub fn read<D: Document>(file: &str, text: &str) -> Result<D, Diagnostic> {
    let source = Source::new(file, text)?;
    check_conflicts(file, &source.text)?;
    source.check_heading(D::NAME)?;
    source.deserialize()
}

/// Reads a part of a document, such as a type or a literal that was typed into the editor.
pub fn read_value<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Diagnostic> {
    Source::new(file, text)?.deserialize()
}

/// A file's text, with no byte-order mark and plain line ends, so that strings read alike from any checkout.
pub(super) struct Source<'a> {
    file: &'a str,
    pub text: Cow<'a, str>,
}

impl<'a> Source<'a> {
    /// An error at a byte offset.
    pub fn error(&self, code: Code, offset: usize, message: impl Into<String>) -> Diagnostic {
        let place = Place::in_file(self.file, Some(position_at(&self.text, offset)));
        Diagnostic::new(code, place, message)
    }

    fn new(file: &'a str, text: &'a str) -> Result<Self, Diagnostic> {
        check_size(file, text.len())?;
        let text = text.trim_start_matches('\u{FEFF}');
        Ok(Self { file, text: if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text.into() } })
    }

    /// The kind and the format come first, because either one explains every other error in the file.
    fn check_heading(&self, kind: &str) -> Result<(), Diagnostic> {
        let usual = [kind, "(", "format", ":", &FORMAT.to_string(), ","];
        if Tokens::new(&self.text).take(usual.len()).map(|token| token.source(&self.text)).eq(usual) {
            return Ok(());
        }
        let example = format!("it should look like `{kind}(format: {FORMAT}, …)`");
        let Some(root) = Value::root(&self.text) else {
            return Err(self.error(Code::Syntax, 0, "the file is empty").with_help(example));
        };
        let Some(group) = root.group().filter(|group| group.bracket == '(') else {
            return Err(self.error(Code::Syntax, root.start, format!("this is not a {kind} file")).with_help(example));
        };
        if !group.name.is_empty() && group.name != kind {
            let message = format!("expected a `{kind}`, but the file holds a `{}`", shortened(group.name));
            return Err(self.error(Code::Syntax, root.start, message).with_help(example));
        }
        let format = group.entries.iter().find(|entry| entry.key.is_some_and(|key| key.unquoted() == "format"));
        let Some(value) = format.map(|entry| entry.value) else { return Ok(()) };
        match ron::from_str::<u64>(value.source()) {
            Ok(0) => Err(self.error(Code::Version, value.start, "there is no format 0").with_help(example)),
            Ok(format) if format > u64::from(FORMAT) => {
                let message = format!("the file is in format {format}, and this version reads only up to {FORMAT}");
                Err(self.error(Code::Version, value.start, message).with_help("open it with a newer Wirework"))
            }
            _ => Ok(()),
        }
    }

    fn check_depth(&self) -> Result<(), Diagnostic> {
        let mut depth = 0_usize;
        for token in Tokens::new(&self.text) {
            match token.kind {
                Kind::Open if depth == MAX_DEPTH => {
                    let message = format!("brackets are nested more than {MAX_DEPTH} deep");
                    return Err(self.error(Code::Limit, token.start, message));
                }
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        Ok(())
    }

    fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        self.check_depth()?;
        let mut reader = ron::Deserializer::from_str_with_options(&self.text, &ron_options())
            .map_err(|error| explain(self, &error.code, 0))?;
        if reader.extensions() != Extensions::IMPLICIT_SOME {
            // They change how values are spelt, and a save writes new entries in the usual spelling.
            let error = self.error(Code::Syntax, 0, "RON extensions other than `implicit_some` cannot be used");
            return Err(error.with_help("delete the `#![enable(…)]` line"));
        }
        T::deserialize(&mut reader)
            .and_then(|value| reader.end().map(|()| value))
            .map_err(|error| explain(self, &error, self.text.len() - reader.remainder().len()))
    }
}

/// Looks at lines rather than tokens, since markers inside a string would otherwise be read as its text.
pub(super) fn check_conflicts(file: &str, text: &str) -> Result<(), Diagnostic> {
    let is_marker = |line: &str| line.starts_with("<<<<<<< ") || line.starts_with(">>>>>>> ");
    let Some(line) = text.lines().position(is_marker) else { return Ok(()) };
    let place = Place::in_file(file, Some(Position { line: line as u32 + 1, column: 1 }));
    Err(Diagnostic::new(Code::Syntax, place, "the file has an unresolved git conflict")
        .with_help("keep what you want of each side, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines"))
}

/// An author's text, cut to a length that suits a message.
pub(super) fn shortened(text: &str) -> Cow<'_, str> {
    const LONGEST: usize = 40;
    match text.char_indices().enumerate().find(|(count, (_, c))| *count == LONGEST || *c == '\n') {
        Some((_, (end, _))) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

//! Puts `ron`'s errors into an author's words, at the token that caused them.

use ron::Error;

use super::{
    locate::path_to,
    read::{Source, shortened},
    tokens::{Kind, Token, Tokens},
};
use crate::{Code, Diagnostic, nearest};

/// Explains an error that `ron` gave when it had read up to `offset`.
pub(super) fn explain(source: &Source<'_>, error: &Error, offset: usize) -> Diagnostic {
    let stop = Stop::new(source, offset);
    let (keys, entry) = path_to(&source.text, offset);
    let mut diagnostic = match error {
        Error::NoSuchStructField { expected, found, .. } => {
            stop.at_last(format!("there is no field `{}` here", shortened(found))).with_help(choices(found, expected))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            stop.at_last(format!("`{}` is not known here", shortened(found))).with_help(choices(found, expected))
        }
        Error::MissingStructField { field, .. } => {
            source.error(Code::Syntax, entry, format!("the field `{field}` is missing"))
        }
        Error::DuplicateStructField { field, .. } => stop.at_last(format!("the field `{field}` is given twice")),
        Error::ExpectedDifferentLength { expected, found } => {
            source.error(Code::Syntax, entry, format!("expected {expected}, but the brackets hold {found}"))
        }
        Error::ExpectedDifferentStructName { found, .. } => {
            stop.at_last(format!("expected `(`, found `{}`", shortened(found)))
        }
        Error::IntegerOutOfBounds | Error::InvalidValueForType { .. } if stop.number().is_some() => stop.out_of_range(),
        Error::InvalidEscape(_) => source
            .error(Code::Syntax, offset, "this is not a valid escape after a backslash")
            .with_help("write `\\\\` for a backslash, and use `/` in paths"),
        Error::ExpectedStringEnd => stop.unclosed_string(),
        Error::UnclosedBlockComment => stop.unclosed_comment(),
        Error::TrailingCharacters => stop.expected("the end of the file").with_help("look for a `)` too many above"),
        Error::Message(message) => stop.at_last(message.clone()),
        other => match expectation(other) {
            Some(wanted) => stop.expected(wanted),
            None => source.error(Code::Syntax, offset, lower_first(&other.to_string())),
        },
    };
    diagnostic.place.keys = keys;
    diagnostic
}

fn expectation(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::Eof => "a value",
        Error::ExpectedArray => "a list in `[` and `]`",
        Error::ExpectedArrayEnd => "`]`",
        Error::ExpectedBoolean => "`true` or `false`",
        Error::ExpectedComma => "a comma or a closing bracket",
        Error::ExpectedFloat => "a number",
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => "a whole number",
        Error::ExpectedMap => "a map in `{` and `}`",
        Error::ExpectedMapColon => "`:`",
        Error::ExpectedMapEnd => "`}`",
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => "`(`",
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => "`)`",
        Error::ExpectedString => "text in double quotes",
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => NAME,
        _ => return None,
    })
}

const NAME: &str = "a name";

fn choices(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("use one of `{}`", known.join("`, `")),
    }
}

fn lower_first(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
}

/// The tokens around the place where reading stopped.
struct Stop<'a> {
    source: &'a Source<'a>,
    /// The last token that was read in full or in part.
    last: Option<Token>,
    /// The first token that was not read in full.
    next: Option<Token>,
    /// The innermost bracket that is still open.
    open: Option<Token>,
}

impl<'a> Stop<'a> {
    fn new(source: &'a Source<'a>, offset: usize) -> Self {
        let (mut last, mut next, mut open) = (None, None, Vec::new());
        for token in Tokens::new(&source.text) {
            if token.start < offset {
                last = Some(token);
            }
            match token.kind {
                _ if token.end > offset => {
                    next = Some(token);
                    break;
                }
                Kind::Open => open.push(token),
                Kind::Close => drop(open.pop()),
                _ => {}
            }
        }
        Self { source, last, next, open: open.pop() }
    }

    fn at(&self, token: Option<Token>, message: impl Into<String>) -> Diagnostic {
        self.source.error(Code::Syntax, token.map_or(0, |token| token.start), message)
    }

    fn at_last(&self, message: String) -> Diagnostic {
        self.at(self.last, message)
    }

    fn text(&self, token: Option<Token>) -> &str {
        token.map_or("", |token| token.source(&self.source.text))
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let (last, found) = (self.text(self.last), self.text(self.next));
        if last.starts_with('"') && last.contains('\n') {
            return self.unclosed_string();
        }
        if self.next.is_none() {
            return match self.text(self.open) {
                "" => self.at_last(format!("expected {wanted}, found nothing")),
                bracket => self.at(self.open, format!("the file ends before this `{bracket}` is closed")),
            };
        }
        // `ron` reads the `1` of `1.5` as a whole number, and then complains of the rest.
        let wanted =
            if last == found && self.number().is_some() && wanted != "a number" { "a whole number" } else { wanted };
        let error = self.at(self.next, format!("expected {wanted}, found `{}`", shortened(found)));
        match wanted {
            NAME if self.next.is_some_and(|next| next.kind == Kind::Atom) => {
                error.with_help("fields have no quotes, and values have their kind, as in `Int(3)` or `Text(\"hi\")`")
            }
            _ => error,
        }
    }

    /// The number that was being read.
    fn number(&self) -> Option<Token> {
        let is_number = |token: &Token| self.text(Some(*token)).starts_with(|c: char| c == '-' || c.is_ascii_digit());
        self.last.filter(is_number).or(self.next.filter(is_number))
    }

    fn out_of_range(&self) -> Diagnostic {
        self.at(self.number(), format!("the number `{}` is out of range here", shortened(self.text(self.number()))))
    }

    fn unclosed_string(&self) -> Diagnostic {
        self.at_last("this text has no closing quote on its line".into())
    }

    fn unclosed_comment(&self) -> Diagnostic {
        let after = self.last.map_or(0, |last| last.end);
        let start = after + self.source.text[after..].find("/*").unwrap_or(0);
        self.source.error(Code::Syntax, start, "this comment is never closed").with_help("end it with `*/`")
    }
}

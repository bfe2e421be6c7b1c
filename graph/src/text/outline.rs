//! Where each value and entry of a RON text is.
//!
//! A value is only a span, and is split one level at a time on request. So nothing recurses, and a caller pays only
//! for the parts that it looks into. `ron`'s `RawValue` would give the values' spans, but not those of field names
//! and commas, and nothing at all for text that has an error.

use std::{borrow::Cow, ops::Range};

use super::tokens::{Kind, Token, Tokens};

/// An atom, or brackets with what they hold and the name before them.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    /// The whole text, which all offsets are into.
    pub text: &'a str,
    pub start: usize,
    pub end: usize,
    open: Option<usize>,
}

/// The inside of a struct, tuple, list or map.
pub(crate) struct Group<'a> {
    /// What stands before the bracket, such as `Graph` or `Int`. Often empty.
    pub name: &'a str,
    pub bracket: char,
    /// The text between the brackets.
    pub body: Range<usize>,
    pub entries: Vec<Entry<'a>>,
}

/// A field, a map's entry, or an item.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub key: Option<Value<'a>>,
    pub value: Value<'a>,
    /// The offset of the comma after it.
    pub comma: Option<usize>,
}

impl<'a> Value<'a> {
    /// The text's one value, after any `#![…]` attributes.
    pub fn root(text: &'a str) -> Option<Self> {
        let mut tokens = Tokens::new(text).peekable();
        while tokens.next_if(|token| token.source(text).starts_with('#')).is_some() {
            tokens.find(|token| token.source(text) == "]");
        }
        Some(Self::starting(text, tokens.next()?, &mut tokens))
    }

    pub fn source(self) -> &'a str {
        &self.text[self.start..self.end]
    }

    /// What a string or a field's name says, without quotes and escapes.
    pub fn unquoted(self) -> Cow<'a, str> {
        let source = self.source();
        match source.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(plain) if !plain.contains(['\\', '\r']) => plain.into(),
            _ if source.contains('"') => ron::from_str(&source.replace("\r\n", "\n")).map_or(source.into(), Cow::Owned),
            _ => source.strip_prefix("r#").unwrap_or(source).into(),
        }
    }

    /// Its entries, unless it is an atom.
    pub fn group(self) -> Option<Group<'a>> {
        let open = self.open?;
        let mut tokens = Tokens::within(self.text, open + 1..self.end).peekable();
        let mut entries: Vec<Entry<'a>> = Vec::new();
        let (mut key, mut close) = (None, self.end);
        while let Some(token) = tokens.next() {
            match token.kind {
                Kind::Close => close = token.start,
                Kind::Colon => key = entries.pop().map(|entry| entry.value),
                Kind::Comma => {
                    if let Some(entry) = entries.last_mut() {
                        entry.comma = Some(token.start);
                    }
                }
                Kind::Open | Kind::Atom => {
                    let value = Self::starting(self.text, token, &mut tokens);
                    entries.push(Entry { key: key.take(), value, comma: None });
                }
            }
        }
        let name = Tokens::within(self.text, self.start..open).next().map_or("", |name| name.source(self.text));
        Some(Group { name, bracket: char::from(self.text.as_bytes()[open]), body: open + 1..close, entries })
    }

    /// Takes the rest of the value that starts with `first`.
    fn starting(text: &'a str, first: Token, tokens: &mut std::iter::Peekable<Tokens<'a>>) -> Self {
        let open = match first.kind {
            Kind::Open => Some(first),
            _ => tokens.next_if(|next| next.source(text) == "(" && !first.source(text).ends_with('"')),
        };
        let mut end = open.unwrap_or(first).end;
        let mut depth = usize::from(open.is_some());
        while depth > 0
            && let Some(token) = tokens.next()
        {
            depth = depth + usize::from(token.kind == Kind::Open) - usize::from(token.kind == Kind::Close);
            end = token.end;
        }
        Self { text, start: first.start, end, open: open.map(|open| open.start) }
    }
}

impl<'a> Group<'a> {
    /// The one value in a wrapper such as `Text("…")` or `List([…])`.
    pub fn wrapped(&self) -> Option<Value<'a>> {
        match self.entries[..] {
            [Entry { key: None, value, .. }] if !self.name.is_empty() => Some(value),
            _ => None,
        }
    }

    pub fn closing_bracket(&self) -> char {
        match self.bracket {
            '(' => ')',
            '[' => ']',
            _ => '}',
        }
    }
}

impl<'a> Entry<'a> {
    pub fn start(&self) -> usize {
        self.key.unwrap_or(self.value).start
    }

    /// The offset after its comma, if it has one.
    pub fn end(&self) -> usize {
        self.comma.map_or(self.value.end, |comma| comma + 1)
    }

    /// The name that a [`Place`](crate::Place) knows it by: its key, or else its `index`.
    pub fn name(&self, index: usize) -> Cow<'a, str> {
        self.key.map_or_else(|| index.to_string().into(), Value::unquoted)
    }
}

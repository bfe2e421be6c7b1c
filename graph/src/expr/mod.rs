//! The syntax of expressions and of interpolated text.

mod lex;
mod parse;

use std::ops::Range;

pub use lex::is_name;
pub use parse::{parse, parse_text};

/// How deeply an expression may nest, counting each operator of a chain.
pub const MAX_DEPTH: usize = 100;

/// An expression as written.
#[derive(Clone, Debug, PartialEq)]
pub struct Syntax {
    /// What it is.
    pub form: Form,
    /// Its bytes in the text that was parsed.
    pub span: Range<usize>,
    depth: usize,
}

/// The kinds of expression.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// `true`
    Bool(bool),
    /// `3`
    Int(i64),
    /// `0.5`
    Float(f64),
    /// `'text'` or `"text"`. It does not interpolate.
    Text(String),
    /// `self`
    This,
    /// `none`
    None,
    /// `hp`
    Name(String),
    /// `value.name`
    Field(Box<Syntax>, String),
    /// `list[index]`
    Index(Box<Syntax>, Box<Syntax>),
    /// `[1, 2]`
    List(Vec<Syntax>),
    /// `math.min(a, b: 2)`: the dotted name, and each argument with its label.
    Call(String, Vec<(Option<String>, Syntax)>),
    /// An operator and its one or two operands.
    Operator(Operator, Vec<Syntax>),
    /// `if a then b else c`
    If(Box<[Syntax; 3]>),
    /// Interpolated text: the parts that are printed one after another.
    Format(Vec<Syntax>),
}

/// An operator, which stands for a pure node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    /// How it is written.
    pub symbol: &'static str,
    /// The id of its node type.
    pub node: &'static str,
}

/// Why some text is not an expression.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// The cause.
    pub message: String,
    /// The byte where it was found.
    pub at: usize,
}

impl Syntax {
    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Self> {
        self.form.each_child().collect()
    }

    /// Whether a bare name is anywhere in it.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        matches!(&self.form, Form::Name(used) if used == name) || self.form.each_child().any(|part| part.mentions(name))
    }

    /// `a.b.c`, if that is all it is.
    pub fn path(&self) -> Option<String> {
        match &self.form {
            Form::Name(name) => Some(name.clone()),
            Form::Field(base, name) => Some(format!("{}.{name}", base.path()?)),
            _ => None,
        }
    }
}

impl Form {
    fn each_child(&self) -> impl Iterator<Item = &Syntax> {
        let (first, last, arguments): (&[_], Option<&Syntax>, &[_]) = match self {
            Self::Field(base, _) => (&[], Some(base), &[]),
            Self::Index(base, index) => (std::slice::from_ref(&**base), Some(index), &[]),
            Self::List(items) | Self::Operator(_, items) | Self::Format(items) => (items, None, &[]),
            Self::Call(_, arguments) => (&[], None, arguments),
            Self::If(parts) => (&parts[..], None, &[]),
            _ => (&[], None, &[]),
        };
        first.iter().chain(last).chain(arguments.iter().map(|(_, argument)| argument))
    }
}

impl SyntaxError {
    fn new(at: usize, message: impl Into<String>) -> Self {
        Self { message: message.into(), at }
    }
}

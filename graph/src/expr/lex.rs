//! Splits an expression into tokens.

use std::borrow::Cow;

use super::SyntaxError;

/// Whether an expression can use this as a name: letters of any script, digits and `_`, and not a keyword.
pub fn is_name(text: &str) -> bool {
    text.starts_with(starts_name) && text.chars().all(continues_name) && !KEYWORDS.contains(&text)
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// Unsigned, so that the most negative Int can be written.
    Int(u64),
    Float(f64),
    Text(String),
    Name(&'a str),
    /// A keyword or punctuation.
    Symbol(&'static str),
    End,
}

/// The first token at or after byte `from`, with its start and end.
pub(super) fn token(text: &str, from: usize) -> Result<(Token<'_>, usize, usize), SyntaxError> {
    let rest = text[from..].trim_start();
    let start = text.len() - rest.len();
    let error = |message| SyntaxError::new(start, message);
    let (token, length) = match rest.chars().next() {
        None => (Token::End, 0),
        Some('0'..='9') => number(rest).map_err(error)?,
        Some('.') if rest[1..].starts_with(|next: char| next.is_ascii_digit()) => number(rest).map_err(error)?,
        Some(quote @ ('"' | '\'')) => quoted(rest, quote).map_err(error)?,
        Some(first) if starts_name(first) => {
            let word = &rest[..rest.find(|letter| !continues_name(letter)).unwrap_or(rest.len())];
            let keyword = KEYWORDS.iter().find(|keyword| **keyword == word);
            (keyword.map_or(Token::Name(word), |keyword| Token::Symbol(keyword)), word.len())
        }
        Some(first) => {
            match PUNCTUATION.iter().find(|symbol| symbol.starts_with(first) && rest.starts_with(**symbol)) {
                Some(symbol) => (Token::Symbol(symbol), symbol.len()),
                None => return Err(error(stray(first))),
            }
        }
    };
    Ok((token, start, start + length))
}

const KEYWORDS: [&str; 10] = ["and", "or", "not", "if", "then", "else", "true", "false", "self", "none"];
const PUNCTUATION: [&str; 19] =
    ["==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "(", ")", "[", "]", ",", ".", ":", "}"];

fn starts_name(letter: char) -> bool {
    letter == '_' || unicode_ident::is_xid_start(letter)
}

fn continues_name(letter: char) -> bool {
    unicode_ident::is_xid_continue(letter)
}

fn stray(letter: char) -> String {
    match letter {
        '&' => "write `and` in place of `&&`".into(),
        '|' => "write `or` in place of `||`".into(),
        '!' => "write `not` in place of `!`".into(),
        '=' => "write `==` to compare".into(),
        '^' => "write `pow(a, b)` for a power".into(),
        '?' => "write `if a then b else c` for a choice".into(),
        other => format!("{other:?} has no meaning in an expression"),
    }
}

fn number(text: &str) -> Result<(Token<'_>, usize), String> {
    let digits =
        |from: usize| from + text[from..].bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'_').count();
    let whole = digits(0);
    let mut end = whole;
    if text[end..].starts_with('.') && !text[end + 1..].starts_with(starts_name) {
        end = digits(end + 1);
    }
    if text[end..].starts_with(['e', 'E']) {
        end = digits(end + 1 + usize::from(text[end + 1..].starts_with(['+', '-'])));
    }
    let plain: Cow<'_, str> =
        if text[..end].contains('_') { text[..end].replace('_', "").into() } else { text[..end].into() };
    let token = if end == whole {
        Token::Int(plain.parse().map_err(|_| format!("{plain} is too large for an Int"))?)
    } else {
        Token::Float(plain.parse().map_err(|_| format!("`{plain}` is not a number"))?)
    };
    Ok((token, end))
}

fn quoted(text: &str, quote: char) -> Result<(Token<'_>, usize), String> {
    let mut content = String::new();
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        content.push(match letter {
            '\\' => match letters.next() {
                Some((_, 'n')) => '\n',
                Some((_, 't')) => '\t',
                Some((_, plain @ ('\\' | '"' | '\''))) => plain,
                _ => return Err("a backslash must be followed by n, t, a quote or a backslash".into()),
            },
            _ if letter == quote => return Ok((Token::Text(content), at + 1)),
            _ => letter,
        });
    }
    Err(format!("this text has no closing {quote}"))
}

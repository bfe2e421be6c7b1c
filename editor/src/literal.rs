//! Values as an author types them into a field: `3`, not `Int(3)`.

use wirework_graph::{Name, Type, document::Input, signature::Role, text};

/// Expressions that pickers of objects offer beside those that are placed.
pub const OBJECT_WORDS: [&str; 2] = ["self", "none"];

/// What pickers call empty text.
pub const NO_NAME: &str = "(none)";

/// The value for what was picked among objects.
pub fn object(picked: Name) -> Input {
    if OBJECT_WORDS.contains(&picked.as_str()) { Input::Expr(picked.to_string()) } else { Input::Ref(picked) }
}

/// The value for what was picked among items, sounds, images or the like.
pub fn named(picked: &str) -> Input {
    Input::Text(if picked == NO_NAME { String::new() } else { picked.into() })
}

/// Whether an input's value is edited as an expression.
pub fn is_expression(value: Option<&Input>, ty: &Type, role: &Role) -> bool {
    match value {
        Some(Input::Expr(text)) => !(*ty == Type::Object && OBJECT_WORDS.contains(&text.as_str())),
        _ => *role == Role::PerItem,
    }
}

/// Whether a value is a list, map or struct, as its type wants.
pub fn has_parts(ty: &Type, value: &Input) -> bool {
    matches!(
        (ty, value),
        (Type::List(_), Input::List(_)) | (Type::Map(..), Input::Map(_)) | (Type::Struct(_), Input::Struct(_))
    )
}

/// A value on one short line, as an expression would have it.
pub fn summary(input: &Input) -> String {
    const MOST: usize = 12;
    fn joined(parts: impl ExactSizeIterator<Item = String>) -> String {
        let more = (parts.len() > MOST).then(|| "…".into());
        Vec::from_iter(parts.take(MOST).chain(more)).join(", ")
    }
    let part = |input: &Input| match input {
        Input::List(items) if items.is_empty() => "[]".into(),
        Input::List(_) => format!("[{}]", summary(input)),
        Input::Map(_) | Input::Struct(_) | Input::Vec2(..) => format!("({})", summary(input)),
        _ => summary(input),
    };
    match input {
        Input::List(items) if items.is_empty() => "no items".into(),
        Input::Map(entries) if entries.is_empty() => "no entries".into(),
        Input::Struct(fields) if fields.is_empty() => "defaults".into(),
        Input::List(items) => joined(items.iter().map(part)),
        Input::Map(entries) => joined(entries.iter().map(|(key, value)| format!("{}: {}", part(key), part(value)))),
        Input::Struct(fields) => joined(fields.iter().map(|(name, value)| format!("{name}: {}", part(value)))),
        Input::Name(name) | Input::Ref(name) => name.to_string(),
        _ => input.shown(&Type::UNKNOWN),
    }
}

/// The literal that a field's text means, if it is one. It may not be of the type, which the checker will say.
pub fn parse(typed: &str, ty: &Type) -> Option<Input> {
    let word = typed.trim();
    match ty {
        Type::Text => Some(Input::Text(typed.into())),
        Type::Float => number(word).map(Input::Float).or_else(|| of_any_type(word)),
        Type::Enum(_) => Some(Input::Name(word.into())),
        Type::Object => Some(Input::Ref(word.into())),
        _ => of_any_type(word),
    }
}

/// An expression with the literal's value, or empty if there is no simple one.
pub fn as_expression(input: &Input) -> String {
    match input {
        Input::Bool(_) | Input::Int(_) | Input::Float(_) | Input::Expr(_) => input.shown(&Type::UNKNOWN),
        Input::Text(text) if !text.contains(['{', '}']) => input.shown(&Type::UNKNOWN),
        Input::Vec2(x, y) => format!("vec2({x:?}, {y:?})"),
        _ => String::new(),
    }
}

/// The literal that an expression is, if it is no more than one.
pub fn from_expression(expression: &str) -> Option<Input> {
    let expression = expression.trim();
    of_any_type(expression.strip_prefix("vec2(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(expression))
}

fn of_any_type(word: &str) -> Option<Input> {
    let pair = || word.split_once(',').and_then(|(x, y)| Some(Input::Vec2(number(x)?, number(y)?)));
    (word.parse().ok().map(Input::Bool))
        .or_else(|| word.parse().ok().map(Input::Int))
        .or_else(|| number(word).map(Input::Float))
        .or_else(pair)
        .or_else(|| colour(word))
        .or_else(|| text::read_value("", word).ok().map(Input::Text))
        .or_else(|| as_ron(word))
}

/// `#RRGGBB` or `#RRGGBBAA`.
fn colour(word: &str) -> Option<Input> {
    let digits = word.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 8))?;
    let [red, green, blue, alpha] = u32::from_str_radix(&format!("{digits:F<8}"), 16).ok()?.to_be_bytes();
    Some(Input::Color(red, green, blue, alpha))
}

/// Where the type is not known, anything can be typed as it is in files.
fn as_ron(word: &str) -> Option<Input> {
    text::read_value("", word).ok().filter(|input| depth(input) <= DEEPEST)
}

/// Leaves a saved file well within the reader's limit on nesting.
pub const DEEPEST: usize = text::MAX_DEPTH / 4;

fn depth(input: &Input) -> usize {
    let inside = match input {
        Input::List(items) => items.iter().map(depth).max(),
        Input::Map(entries) => entries.iter().map(|(key, value)| depth(key).max(depth(value))).max(),
        Input::Struct(fields) => fields.values().map(depth).max(),
        _ => None,
    };
    1 + inside.unwrap_or(0)
}

/// Not `inf` or `nan`, which an author more likely means as the start of a name.
fn number(word: &str) -> Option<f64> {
    word.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_shown_parses_back() {
        let cases = [
            (Input::Int(-3), Type::Int, "-3"),
            (Input::Float(2.0), Type::UNKNOWN, "2.0"),
            (Input::Vec2(1.5, -2.0), Type::Vec2, "1.5, -2"),
            (Input::Color(255, 128, 1, 3), Type::Color, "#FF800103"),
            (Input::Text("12".into()), Type::Text, "12"),
            (Input::Text("12".into()), Type::UNKNOWN, "\"12\""),
            (Input::List(vec![Input::Int(1)]), Type::list(Type::Int), "List([Int(1)])"),
        ];
        for (input, ty, shown) in cases {
            assert_eq!(input.shown(&ty), shown);
            assert_eq!(parse(shown, &ty), Some(input));
        }
    }

    #[test]
    fn other_text_is_no_literal() {
        let too_deep = format!("{}Int(1){}", "List([".repeat(30), "])".repeat(30));
        for typed in ["hp + 1", "inf", "#é1", "#", "1, 2, 3", "", &too_deep] {
            assert_eq!(parse(typed, &Type::Int), None, "{typed}");
        }
    }
}

//! The names that could finish the one being typed in an expression.

use std::ops::Range;

use wirework_graph::{
    Type,
    document::Node,
    signature::{Domain, Kind},
};

use crate::sheet::Sheet;

#[derive(Default)]
pub struct Completions {
    /// The bytes of what has been typed of the name.
    pub replaces: Range<usize>,
    /// The best few, each with its type or its parameters.
    pub words: Vec<(String, String)>,
}

/// Names that start with what `text` ends in come first, and then those with a part that does, as `global.score` has
/// for `sc`. A name that is complete has no completions, so that Tab goes on to the next field.
pub fn at_end_of(text: &str, sheet: &Sheet<'_>, node: &Node, has_item: bool) -> Completions {
    const MOST: usize = 8;
    let start = text.trim_end_matches(|letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.')).len();
    let typed = &text[start..];
    if !typed.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') || is_in_quotes(text) {
        return Completions::default();
    }
    let mut words = names(sheet, node, has_item);
    if words.iter().any(|(word, _)| word == typed) {
        return Completions::default();
    }
    let typed = typed.to_lowercase();
    let rank = |word: &str| {
        let word = word.to_lowercase();
        let has_part = || word.match_indices(['.', '_']).any(|(at, _)| word[at + 1..].starts_with(&typed));
        if word.starts_with(&typed) { Some(0) } else { has_part().then_some(1) }
    };
    words.retain(|(word, _)| rank(word).is_some());
    words.sort_by_key(|(word, _)| rank(word));
    words.dedup_by(|a, b| a.0 == b.0);
    words.truncate(MOST);
    Completions { replaces: start..text.len(), words }
}

/// Looks only inside the last braces, since the text around them may have apostrophes.
fn is_in_quotes(text: &str) -> bool {
    let expression = text.rsplit('{').next().unwrap_or_default();
    let toggle = |open: Option<char>, letter| match open {
        None => matches!(letter, '"' | '\'').then_some(letter),
        Some(quote) => (letter != quote).then_some(quote),
    };
    expression.chars().fold(None, toggle).is_some()
}

/// All that an expression on this node can name, nearest first.
fn names(sheet: &Sheet<'_>, node: &Node, has_item: bool) -> Vec<(String, String)> {
    let (schema, graph) = (sheet.schema, sheet.graph);
    let typed = |name: &str, ty: &Type| (name.to_owned(), ty.to_string());
    let mut names = Vec::from_iter(has_item.then(|| ("item".to_owned(), "each item".to_owned())));
    names.extend(node.args.keys().map(|pin| (pin.to_string(), "pin".into())));
    let locals =
        sheet.page.and_then(|page| graph.functions.get(page)).into_iter().flat_map(|found| found.locals.iter());
    names.extend(locals.chain(graph.variables.iter()).map(|(name, variable)| typed(name, &variable.ty)));
    names.extend(["self", "player", "none"].map(|name| typed(name, &Type::Object)));
    names.extend(["true", "false"].map(|name| typed(name, &Type::Bool)));
    names.extend(schema.globals.iter().map(|(_, name, global)| typed(&format!("global.{name}"), global.ty())));
    names.extend(schema.constants.iter().map(|(_, name, constant)| typed(name, constant.ty())));
    for found in schema.enums.values() {
        names.extend(found.variants.iter().map(|variant| (format!("{}.{variant}", found.name), "enum".into())));
    }

    let call = |name: &str, params: Vec<&str>| (format!("{name}("), params.join(", "));
    for name in sheet.choices(&Domain::Function) {
        let function = schema.function(sheet.id, &name).map(|id| &schema.functions[id]).filter(|found| found.pure);
        names.extend(function.map(|found| call(&name, found.params.keys().map(|param| param.as_str()).collect())));
    }
    let mut pure: Vec<_> = sheet.catalog.iter().filter(|signature| signature.kind == Kind::Pure).collect();
    pure.sort_by_key(|signature| signature.short_name());
    for signature in pure {
        names.push(call(signature.short_name(), signature.inputs.iter().map(|pin| pin.name.as_str()).collect()));
    }
    names
}

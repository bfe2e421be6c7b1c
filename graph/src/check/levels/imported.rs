//! Gives the names and values of a Tiled map's objects their meaning in the project.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Name, Type,
    document::{Input, Level},
    model::Schema,
    text::read_value,
};

/// The names in a level's map that can stand for their objects, since nothing else in the level goes by them.
pub(super) fn usable_names(level: &Level) -> BTreeSet<&Name> {
    let mut uses = BTreeMap::<&Name, usize>::new();
    for placed in level.placed() {
        *uses.entry(placed.id).or_default() += 2;
        placed.source.into_iter().for_each(|(_, object)| *uses.entry(&object.name).or_default() += 1);
    }
    uses.retain(|name, uses| *uses == 1 && !name.is_empty() && !name.contains('/'));
    uses.into_keys().collect()
}

/// A property's value as the literal that a variable wants. Tiled has few types, so text stands for the others.
pub(crate) fn fit(schema: &Schema, value: &Input, want: &Type) -> Input {
    let fitted = match (value, want) {
        (Input::Text(_), Type::Text) => None,
        (Input::Text(name), Type::Enum(_)) => Some(Input::Name(name.as_str().into())),
        (Input::Text(name), Type::Object) => Some(Input::Ref(name.as_str().into())),
        (Input::Text(text), _) => read_value("", text).ok().or_else(|| plain(schema, text, want)),
        (Input::Int(index), Type::Enum(of)) => {
            let variant = |index: usize| Some(Input::Name(schema.enums.get(of)?.variants.get(index)?.clone()));
            usize::try_from(*index).ok().and_then(variant)
        }
        (Input::List(items), Type::List(item)) => {
            Some(Input::List(items.iter().map(|each| fit(schema, each, item)).collect()))
        }
        (Input::Struct(given), Type::Struct(of)) => schema.structs.get(of).map(|declared| {
            let field = |(name, value): (&Name, &Input)| {
                (name.clone(), declared.fields.get(name).map_or_else(|| value.clone(), |ty| fit(schema, value, ty)))
            };
            Input::Struct(given.iter().map(field).collect())
        }),
        _ => None,
    };
    fitted.unwrap_or_else(|| value.clone())
}

/// A value as one would type it into a box: `3`, `true`, `8, 16` or `red, green`.
fn plain(schema: &Schema, text: &str, want: &Type) -> Option<Input> {
    match want {
        Type::Bool => text.trim().parse().ok().map(Input::Bool),
        Type::Int => text.trim().parse().ok().map(Input::Int),
        Type::Float => text.trim().parse().ok().map(Input::Float),
        Type::Vec2 => {
            let (x, y) = text.split_once(',')?;
            Some(Input::Vec2(x.trim().parse().ok()?, y.trim().parse().ok()?))
        }
        Type::List(item) => {
            let parts = text.split([',', '\n']).map(str::trim).filter(|part| !part.is_empty());
            Some(Input::List(parts.map(|part| fit(schema, &Input::Text(part.into()), item)).collect()))
        }
        _ => None,
    }
}

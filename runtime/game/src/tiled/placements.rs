//! Turns a map's objects into a level's placements.

use std::collections::BTreeSet;

use wirework_graph::document::{Facing, Imported, Input, Placement, Shape};
use wirework_graph::{Diagnostic, Name};
use wirework_world::map::Rect;

use super::element::Element;
use super::objects::{self, Figure, Object};
use crate::Files;

/// The objects of the map at `path` that take part in the game, by id. `level` is the name that references to them use.
pub(crate) fn import(files: &Files, path: &str, level: &str) -> Result<Vec<Imported>, Diagnostic> {
    let mut objects = objects::survey(files, path)?.objects;
    objects.sort_by_key(|object| object.id);
    let mut wanted = BTreeSet::new();
    objects.iter().flat_map(|object| object.properties.values()).for_each(|property| refer(property, &mut wanted));
    let is_scenery = |object: &Object| {
        let is_unused = object.class.is_empty() && object.name.is_empty() && !wanted.contains(&object.id);
        let is_still = matches!(object.figure, Figure::Tile { .. } | Figure::Text) || object.blocks == Some(true);
        is_unused && is_still
    };
    let mut imported = Vec::<Imported>::new();
    for object in objects.iter().filter(|object| !is_scenery(object)) {
        let new = placement(object, level);
        match imported.last_mut().filter(|last| last.id == new.id) {
            Some(last) => last.flaws.push("another object has the same id".into()),
            None => imported.push(new),
        }
    }
    Ok(imported)
}

fn placement(object: &Object, level: &str) -> Imported {
    let feet = |room: Rect| (f64::midpoint(room.min.0, room.max.0), room.max.1);
    let (at, shape) = match &object.figure {
        Figure::Point | Figure::Text => (object.origin, None),
        Figure::Tile { room, .. } => (feet(object.around(*room)), None),
        Figure::Box(room) => {
            let room = object.around(*room);
            let (width, height) = (room.max.0 - room.min.0, room.max.1 - room.min.1);
            // Tiled lets a rectangle be a line, and a region needs an inside.
            (feet(room), Some(Shape::Region(width.max(1.0), height.max(1.0))))
        }
        Figure::Line { points, is_closed } => {
            let turned = points.iter().map(|point| object.turned(*point));
            let points = turned.map(|(x, y)| (x - object.origin.0, y - object.origin.1)).collect();
            (object.origin, Some(if *is_closed { Shape::Loop(points) } else { Shape::Path(points) }))
        }
    };
    let prefab = Some(object.class.clone()).filter(|class| !class.is_empty());
    let at = (at.0 + object.shift.0, at.1 + object.shift.1);
    let (mut placement, mut flaws) = (Placement { prefab, at, shape, ..Placement::default() }, Vec::new());
    for (name, property) in &object.properties {
        let text = text_of(property).trim();
        match name.as_str() {
            "present" => placement.present = Some(text.to_owned()).filter(|text| !text.is_empty()),
            "tags" => {
                placement.tags = text.split([',', ' ', '\n']).filter(|tag| !tag.is_empty()).map(Name::from).collect()
            }
            "facing" => match facing(text) {
                Some(facing) => placement.facing = Some(facing),
                None => flaws.push(format!("`facing` is `{text:.20}`, not `down`, `left`, `right` or `up`")),
            },
            // A marker has no variables, so its properties are the author's notes.
            _ if placement.prefab.is_none() => {}
            _ => placement.with.extend(value(property, level).map(|value| (name.clone(), value))),
        }
    }
    Imported {
        id: object.id.to_string().into(),
        name: object.name.clone(),
        position: object.position,
        placement,
        flaws,
    }
}

fn facing(text: &str) -> Option<Facing> {
    let ways = [("down", Facing::Down), ("left", Facing::Left), ("right", Facing::Right), ("up", Facing::Up)];
    ways.into_iter().find(|(name, _)| text.eq_ignore_ascii_case(name)).map(|(_, facing)| facing)
}

/// A property's value, unless it is an unset object or colour. What is not of its type is text, for the checker to refuse.
fn value(property: &Element, level: &str) -> Option<Input> {
    let text = text_of(property);
    let typed = match property.get("type").unwrap_or_default() {
        "object" | "color" if matches!(text, "" | "0") => return None,
        "object" => Some(Input::Ref(format!("{level}/{text}").into())),
        "color" => colour(text),
        "bool" => text.parse().ok().map(Input::Bool),
        "int" => text.parse().ok().map(Input::Int),
        "float" => text.parse().ok().map(Input::Float),
        "class" => {
            let fields = objects::properties(property).filter_map(|(name, field)| Some((name, value(field, level)?)));
            Some(Input::Struct(fields.collect()))
        }
        "list" => Some(Input::List(property.children.iter().filter_map(|item| value(item, level)).collect())),
        _ => None,
    };
    Some(typed.unwrap_or_else(|| Input::Text(text.into())))
}

/// `#rrggbb` or `#aarrggbb`.
fn colour(text: &str) -> Option<Input> {
    let digits = text.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 8))?;
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Input::Color(red, green, blue, if digits.len() == 6 { u8::MAX } else { alpha }))
}

/// Text of several lines is inside the element.
fn text_of(property: &Element) -> &str {
    property.get("value").unwrap_or(&property.text)
}

/// Collects the objects that a property names.
fn refer(property: &Element, ids: &mut BTreeSet<u32>) {
    ids.extend(text_of(property).parse::<u32>().ok().filter(|_| property.get("type") == Some("object")));
    property.children.iter().for_each(|inner| refer(inner, ids));
}

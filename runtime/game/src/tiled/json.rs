//! Reads Tiled's JSON as the elements that its XML has for the same map or tileset.

use serde_json::{Map, Value};
use wirework_graph::{Code, Position};

use super::element::{Element, Flaw};

/// `expected` names the root, if the file does not.
pub(super) fn read(text: &str, expected: &str) -> Result<Element, Flaw> {
    let fields: Map<String, Value> = serde_json::from_str(text).map_err(|error| {
        let position = Position { line: error.line() as u32, column: error.column().max(1) as u32 };
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        Flaw { code: Code::Syntax, position: Some(position), message: format!("the JSON is malformed: {cause}") }
    })?;
    Ok(element(fields.get("type").and_then(Value::as_str).unwrap_or(expected), &fields))
}

fn element(name: &str, fields: &Map<String, Value>) -> Element {
    let mut made = Element::new(name);
    for (key, value) in fields {
        match (key.as_str(), value) {
            ("image", Value::String(path)) if !path.is_empty() => {
                let mut image = Element::new("image");
                image.set("source", path);
                for (key, ours) in [("imagewidth", "width"), ("imageheight", "height")] {
                    image.attributes.extend(fields.get(key).and_then(scalar).map(|size| (ours.into(), size)));
                }
                image
                    .attributes
                    .extend(fields.get("transparentcolor").and_then(scalar).map(|key| ("trans".into(), key)));
                made.children.push(image);
            }
            ("data", _) if name == "chunk" => made.text = cells(value),
            ("data", _) => made.children.push(Element { text: cells(value), ..data(fields) }),
            ("chunks", _) => made.children.push(Element { children: list("chunk", value), ..data(fields) }),
            ("tilesets", _) => drop(made.children.splice(..0, list("tileset", value))),
            ("tiles", _) => made.children.extend(list("tile", value)),
            ("objects", _) => made.children.extend(list("object", value)),
            ("properties", Value::Object(plain)) => made.children.push(members(plain)),
            ("value", Value::Object(inner)) => made.children.push(members(inner)),
            ("value", Value::Array(_)) => made.children.extend(list("item", value)),
            ("properties", _) => made.children.push(Element { children: list("property", value), ..Element::new(key) }),
            ("animation", _) => made.children.push(Element { children: list("frame", value), ..Element::new(key) }),
            ("layers", Value::Array(layers)) => {
                made.children.extend(layers.iter().filter_map(Value::as_object).map(layer))
            }
            ("tileoffset" | "objectgroup" | "object" | "tileset" | "text", Value::Object(inner)) => {
                made.children.push(element(key, inner));
            }
            ("ellipse" | "point", Value::Bool(true)) => made.children.push(Element::new(key)),
            ("polygon" | "polyline", Value::Array(points)) => {
                let points: Vec<_> = points.iter().map(|point| format!("{},{}", point["x"], point["y"])).collect();
                let mut shape = Element::new(key);
                shape.set("points", points.join(" "));
                made.children.push(shape);
            }
            ("value", Value::Bool(value)) => made.set(key, value.to_string()),
            _ if key.bytes().all(|byte| byte.is_ascii_lowercase()) => {
                made.attributes.extend(scalar(value).map(|value| (key.clone(), value)));
            }
            _ => {}
        }
    }
    made
}

/// Properties as plain names and values, which is how a class has its members. Their JSON types stand for Tiled's.
fn members(plain: &Map<String, Value>) -> Element {
    let member = |(name, value): (&String, &Value)| {
        let kind = match value {
            Value::Bool(_) => "bool",
            Value::Number(number) if number.is_f64() => "float",
            Value::Number(_) => "int",
            Value::Object(_) => "class",
            _ => "string",
        };
        let fields = [("name", name.as_str().into()), ("type", kind.into()), ("value", value.clone())];
        element("property", &fields.into_iter().map(|(key, value)| (key.into(), value)).collect())
    };
    Element { children: plain.iter().map(member).collect(), ..Element::new("properties") }
}

fn layer(fields: &Map<String, Value>) -> Element {
    let kind = fields.get("type").and_then(Value::as_str).filter(|kind| *kind != "tilelayer");
    element(kind.unwrap_or("layer"), fields)
}

fn list(name: &str, items: &Value) -> Vec<Element> {
    items.as_array().into_iter().flatten().filter_map(Value::as_object).map(|item| element(name, item)).collect()
}

fn data(layer: &Map<String, Value>) -> Element {
    let mut data = Element::new("data");
    data.set("encoding", layer.get("encoding").and_then(Value::as_str).unwrap_or("csv"));
    data.set("compression", layer.get("compression").and_then(Value::as_str).unwrap_or_default());
    data
}

fn cells(data: &Value) -> String {
    scalar(data).unwrap_or_else(|| data.to_string().trim_matches(['[', ']']).into())
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(value) => Some(u8::from(*value).to_string()),
        _ => None,
    }
}

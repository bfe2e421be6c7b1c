//! Reads a map or a tileset, and leaves only what the `tiled` crate can take safely.

use std::collections::BTreeMap;

use wirework_graph::{Code, Diagnostic, Name, text};

use super::element::{Element, Flaw};
use super::{ABOVE, BLOCKS, SORTED, cells, json, limit};
use crate::Files;

/// Reads a file whose root must be `kind`: `map` or `tileset`.
pub(super) fn read(files: &Files, path: &str, kind: &str) -> Result<Element, Diagnostic> {
    let mut root = open(files, path, kind)?;
    let mut preparer = Preparer { files, path, infinite: false, layers: 0, cells: 0, templates: BTreeMap::new() };
    preparer.visit(&mut root).map_err(|flaw| flaw.in_file(path))?;
    Ok(root)
}

/// Reads such a file, or a `template`, as it is.
pub(super) fn open(files: &Files, path: &str, kind: &str) -> Result<Element, Diagnostic> {
    parse(&text::decode(path, &files.read(path)?)?, kind).map_err(|flaw| flaw.in_file(path))
}

fn parse(text: &str, kind: &str) -> Result<Element, Flaw> {
    let flaw = |message| Flaw { code: Code::Syntax, position: None, message };
    let root = match text.trim_start().chars().next() {
        Some('<') => Element::from_xml(text)?,
        Some('{') => json::read(text, kind)?,
        Some(_) => return Err(flaw(format!("the file is neither XML nor JSON, so it is no Tiled {kind}"))),
        None => return Err(flaw("the file is empty".into())),
    };
    if root.name != kind {
        return Err(root.flaw(Code::Asset, format!("the file holds a `{}`, not a Tiled {kind}", root.name)));
    }
    if let Some(other) = root.get("orientation").filter(|orientation| kind == "map" && *orientation != "orthogonal") {
        return Err(root.flaw(Code::Asset, format!("the map is {other}, and only orthogonal maps are supported")));
    }
    Ok(root)
}

/// What an object can be, if it is not a rectangle.
const SHAPES: &[&str] = &["ellipse", "point", "polygon", "polyline"];

struct Preparer<'a> {
    files: &'a Files,
    path: &'a str,
    templates: BTreeMap<Name, Element>,
    infinite: bool,
    layers: usize,
    cells: u64,
}

impl Preparer<'_> {
    fn visit(&mut self, element: &mut Element) -> Result<(), Flaw> {
        let kept: &[&str] = match element.name.as_str() {
            "map" => {
                self.map(element)?;
                &["tileset", "layer", "imagelayer", "objectgroup", "group"]
            }
            "group" => &["properties", "layer", "imagelayer", "objectgroup", "group"],
            "imagelayer" => {
                element.children.retain(|child| child.get("source") != Some(""));
                &["properties", "image"]
            }
            "layer" => return self.tile_layer(element),
            "tileset" if element.get("source").is_some() => {
                element.number("firstgid", 1, u32::MAX)?;
                element.attributes.retain(|(key, _)| key == "source" || key == "firstgid");
                &[]
            }
            "tileset" => {
                tileset(element)?;
                &["image", "tileoffset", "tile"]
            }
            "tile" => &["properties", "image", "objectgroup", "animation"],
            "objectgroup" => &["properties", "object"],
            "object" => {
                self.apply_template(element)?;
                SHAPES
            }
            "animation" => &["frame"],
            "properties" => return properties(element),
            "image" => {
                // The file decides its size. The crate insists on one, and 0 reads as "all of it".
                element.set("width", "0");
                element.set("height", "0");
                &[]
            }
            _ => &[],
        };
        element.children.retain(|child| kept.contains(&child.name.as_str()));
        let holds_layers = kept.contains(&"layer");
        for child in &mut element.children {
            if holds_layers && !matches!(child.name.as_str(), "tileset" | "properties") {
                self.any_layer(child)?;
            }
            self.visit(child)?;
        }
        Ok(())
    }

    fn map(&mut self, map: &mut Element) -> Result<(), Flaw> {
        self.infinite = map.get("infinite") == Some("1");
        if !self.infinite {
            size(map)?;
        }
        map.number("tilewidth", 1, limit::TILE_SIDE)?;
        map.number("tileheight", 1, limit::TILE_SIDE)?;
        if map.get("version").is_none() {
            map.set("version", "1.0");
        }
        Ok(())
    }

    fn any_layer(&mut self, layer: &mut Element) -> Result<(), Flaw> {
        self.layers += 1;
        if self.layers > limit::LAYERS {
            return Err(layer.flaw(Code::Limit, format!("the map has over {} layers", limit::LAYERS)));
        }
        // Tiled ignores such a tint, and the crate would apply it.
        if layer.get("tintcolor").is_some_and(|colour| !colour.starts_with('#')) {
            layer.remove("tintcolor");
        }
        if layer.name == "objectgroup" {
            layer.children.retain(|child| child.name == "properties");
        }
        Ok(())
    }

    /// Done here because the crate follows a template to its tileset, whose shapes may name that template again.
    fn apply_template(&mut self, object: &mut Element) -> Result<(), Flaw> {
        let Some(path) = object.get("template").map(|path| Files::beside(self.path, path)) else { return Ok(()) };
        if !self.templates.contains_key(&path) {
            let failed = |code, cause| object.flaw(code, format!("template {path}: {cause}"));
            let root = open(self.files, &path, "template").map_err(|cause| failed(cause.code, cause.message))?;
            let model = root.children.into_iter().find(|child| child.name == "object");
            self.templates.insert(path.clone(), model.ok_or_else(|| failed(Code::Asset, "it has no object".into()))?);
        }
        let model = &self.templates[&path];
        for key in ["width", "height", "rotation"] {
            if let (None, Some(value)) = (object.get(key), model.get(key)) {
                object.set(key, value);
            }
        }
        let is_shape = |child: &&Element| SHAPES.contains(&child.name.as_str());
        if let (None, Some(shape)) = (object.children.iter().find(is_shape), model.children.iter().find(is_shape)) {
            object.children.push(Element { attributes: shape.attributes.clone(), ..Element::new(&shape.name) });
        }
        object.remove("template");
        Ok(())
    }

    fn tile_layer(&mut self, layer: &mut Element) -> Result<(), Flaw> {
        let name = layer.get("name").unwrap_or_default().to_owned();
        let count = if self.infinite { 0 } else { size(layer)? };
        layer.children.retain(|child| child.name == "data" || child.name == "properties");
        for child in &mut layer.children {
            if child.name == "properties" {
                properties(child)?;
                continue;
            }
            let [encoding, compression] =
                ["encoding", "compression"].map(|key| child.get(key).unwrap_or("").to_owned());
            let mut unpack = |holder: &mut Element, count: u64| {
                // The crate keeps whole blocks of 16 by 16, however small a chunk is.
                self.cells += count.max(256);
                if self.cells > limit::CELLS {
                    return Err(holder.flaw(Code::Limit, format!("the layers have over {} cells", limit::CELLS)));
                }
                cells::unpack(holder, &encoding, &compression, count as usize)
                    .map_err(|cause| holder.flaw(Code::Asset, format!("layer `{name}`: {cause}")))
            };
            if self.infinite {
                child.children.retain(|chunk| chunk.name == "chunk");
                for chunk in &mut child.children {
                    chunk.number("x", -limit::DISTANCE, limit::DISTANCE)?;
                    chunk.number("y", -limit::DISTANCE, limit::DISTANCE)?;
                    let count = size(chunk)?;
                    unpack(chunk, count)?;
                }
            } else {
                unpack(child, count)?;
            }
            child.set("encoding", "base64");
            child.remove("compression");
        }
        Ok(())
    }
}

fn size(element: &Element) -> Result<u64, Flaw> {
    Ok(u64::from(element.number("width", 0, limit::SIDE)?) * u64::from(element.number("height", 0, limit::SIDE)?))
}

fn tileset(tileset: &mut Element) -> Result<(), Flaw> {
    if tileset.children.iter().any(|child| child.name == "image") {
        tileset.number("tilewidth", 1, limit::TILE_SIDE)?;
        tileset.number("tileheight", 1, limit::TILE_SIDE)?;
    }
    // As in Tiled, the image decides these. Older files lack them, and the crate would allocate whatever they say.
    tileset.set("tilecount", "0");
    tileset.set("columns", "0");
    Ok(())
}

fn properties(properties: &mut Element) -> Result<(), Flaw> {
    properties.children.retain(|property| matches!(property.get("name"), Some(BLOCKS | ABOVE | SORTED)));
    for property in &mut properties.children {
        if !matches!(property.get("value"), Some("true" | "false")) {
            let name = property.get("name").unwrap_or_default();
            return Err(property.flaw(Code::Asset, format!("the property `{name}` must be `true` or `false`")));
        }
        property.set("type", "bool");
        property.children.clear();
    }
    Ok(())
}

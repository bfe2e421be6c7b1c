//! Reads a map's objects, each with all that it inherits from its template and its tile. No cell or image is decoded.

use std::collections::BTreeMap;
use std::rc::Rc;

use wirework_graph::{Code, Diagnostic, Name, Position};
use wirework_world::map::Rect;

use super::element::{Element, Flaw};
use super::{BLOCKS, limit, prepare};
use crate::Files;

/// A map's objects and the tilesets that they use.
#[derive(Default)]
pub(super) struct Survey {
    /// In the file's order.
    pub objects: Vec<Object>,
    /// For each object layer, whether lower objects are in front.
    pub is_top_down: Vec<bool>,
    /// The first global id of each of the map's own tilesets.
    pub first_ids: Vec<u32>,
    /// The tilesets that only templates name, as paths from the map's folder. They count on from the map's own.
    pub extra_tilesets: Vec<Name>,
}

pub(super) struct Object {
    pub id: u32,
    pub name: Name,
    pub class: Name,
    pub position: Option<Position>,
    /// Its layer, among those that hold objects.
    pub layer: usize,
    /// Where it turns about, in its layer.
    pub origin: (f64, f64),
    /// Where its layer is in the map.
    pub shift: (f64, f64),
    /// Degrees clockwise.
    pub rotation: f64,
    pub is_visible: bool,
    /// Its own `blocks`, or else its layer's.
    pub blocks: Option<bool>,
    /// From its origin, before it is turned.
    pub figure: Figure,
    /// `property` elements by name.
    pub properties: BTreeMap<Name, Element>,
}

pub(super) enum Figure {
    Point,
    Text,
    Box(Rect),
    Line { points: Vec<(f64, f64)>, is_closed: bool },
    Tile { room: Rect, tileset: usize, id: u32, mirrored: (bool, bool) },
}

pub(super) fn survey(files: &Files, path: &str) -> Result<Survey, Diagnostic> {
    let map = prepare::open(files, path, "map")?;
    let mut reader = Reader { files, path, tilesets: Vec::new(), templates: BTreeMap::new(), found: Survey::default() };
    reader.map(map).map_err(|flaw| flaw.in_file(path))?;
    // Old maps have no ids.
    let mut last = reader.found.objects.iter().map(|object| object.id).max().unwrap_or(0);
    for object in reader.found.objects.iter_mut().filter(|object| object.id == 0) {
        last = last.saturating_add(1);
        object.id = last;
    }
    Ok(reader.found)
}

impl Object {
    /// Where a point of its figure is in its layer.
    pub fn turned(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let (sin, cos) = self.sin_cos();
        (self.origin.0 + x * cos - y * sin, self.origin.1 + x * sin + y * cos)
    }

    /// The box round a part of its figure, in its layer.
    pub fn around(&self, Rect { min, max }: Rect) -> Rect {
        let corners = [min, max, (min.0, max.1), (max.0, min.1)].map(|point| Rect::new(self.turned(point), (0.0, 0.0)));
        corners.into_iter().fold(corners[0], Rect::union)
    }

    /// Exact for quarter turns, and from `libm` for the rest, because these reach the simulation.
    pub fn sin_cos(&self) -> (f64, f64) {
        let (sin, cos) = libm::sincos(self.rotation.to_radians());
        if self.rotation % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
    }
}

struct Reader<'a> {
    files: &'a Files,
    path: &'a str,
    tilesets: Vec<Tileset>,
    templates: BTreeMap<Name, Rc<Element>>,
    found: Survey,
}

/// One that is in a file of its own is read when an object first needs it.
struct Tileset {
    source: Option<Name>,
    element: Option<Rc<Element>>,
}

impl Reader<'_> {
    fn map(&mut self, mut map: Element) -> Result<(), Flaw> {
        for tileset in map.children.extract_if(.., |child| child.name == "tileset") {
            self.found.first_ids.push(tileset.number("firstgid", 1, u32::MAX)?);
            let source = tileset.get("source").map(|source| Files::beside(self.path, source));
            self.tilesets.push(Tileset { element: source.is_none().then(|| tileset.into()), source });
        }
        self.group(&map, (0.0, 0.0), None)
    }

    fn group(&mut self, group: &Element, shift: (f64, f64), blocks: Option<bool>) -> Result<(), Flaw> {
        for layer in group.children.iter().filter(|child| matches!(child.name.as_str(), "group" | "objectgroup")) {
            let shift = (shift.0 + measure(layer, "offsetx")?.round(), shift.1 + measure(layer, "offsety")?.round());
            let blocks = properties(layer).find(|(name, _)| *name == *BLOCKS).map(|(_, flag)| is_set(flag)).or(blocks);
            if layer.name == "group" {
                self.group(layer, shift, blocks)?;
                continue;
            }
            for element in layer.children.iter().filter(|child| child.name == "object") {
                let id = element.get("id").unwrap_or("without an id");
                let named = |flaw: Flaw| element.flaw(flaw.code, format!("object {id}: {}", flaw.message));
                let object = self.object(element).map_err(named)?;
                self.found.objects.push(Object { shift, blocks: object.blocks.or(blocks), ..object });
            }
            self.found.is_top_down.push(layer.get("draworder") != Some("index"));
        }
        Ok(())
    }

    fn object(&mut self, own: &Element) -> Result<Object, Flaw> {
        let template = own.get("template").map(|path| Ok((path, self.template(path, own)?))).transpose()?;
        let model = template.as_ref().and_then(|(_, root)| child(root, "object"));
        let holder = |key: &str| model.filter(|_| own.get(key).is_none_or(str::is_empty)).unwrap_or(own);
        let number = |key: &str| measure(holder(key), key);
        let mut size = (number("width")?, number("height")?);

        let gid = holder("gid").get("gid").map(|_| holder("gid").number("gid", 0, u32::MAX)).transpose()?;
        let gid = gid.filter(|gid| gid & TILE_BITS != 0);
        let from = template.as_ref().filter(|_| own.get("gid").is_none());
        let tile = gid.map(|gid| self.tile(gid & TILE_BITS, from, own)).transpose()?;
        let described = tile.as_ref().and_then(|(_, tileset, id)| {
            let id = id.to_string();
            tileset.children.iter().find(|child| child.name == "tile" && child.get("id") == Some(&id))
        });

        let sources = [described, model, Some(own)].into_iter().flatten();
        let classes = sources.clone().flat_map(|source| [source.get("class"), source.get("type")]).flatten();
        let class = classes.rev().find(|class| !class.is_empty()).unwrap_or_default().into();
        let mut properties: BTreeMap<_, _> =
            sources.flat_map(properties).map(|(name, property)| (name, property.clone())).collect();
        let part = |name| child(own, name).or_else(|| child(model?, name));
        let figure = if let Some(((index, tileset, id), gid)) = tile.as_ref().zip(gid) {
            if size.0 == 0.0 || size.1 == 0.0 {
                let image =
                    described.and_then(|tile| child(tile, "image")).filter(|image| image.get("width").is_some());
                let (of, keys) =
                    image.map_or((&**tileset, ["tilewidth", "tileheight"]), |of| (of, ["width", "height"]));
                size = (measure(of, keys[0])?, measure(of, keys[1])?);
            }
            let (left, top) = alignment(tileset.get("objectalignment").unwrap_or_default());
            let (room, mirrored) =
                (Rect::new((-left * size.0, -top * size.1), size), (gid >> 31 == 1, gid >> 30 & 1 == 1));
            Figure::Tile { room, tileset: *index, id: *id, mirrored }
        } else if let Some(line) = part("polygon").or_else(|| part("polyline")) {
            Figure::Line { points: points(line)?, is_closed: line.name == "polygon" }
        } else if part("text").is_some() {
            Figure::Text
        } else if part("point").is_some() || size == (0.0, 0.0) {
            Figure::Point
        } else {
            Figure::Box(Rect::new((0.0, 0.0), size))
        };
        Ok(Object {
            id: own.get("id").map_or(Ok(0), |_| own.number("id", 0, u32::MAX))?,
            name: holder("name").get("name").unwrap_or_default().into(),
            class,
            position: own.position,
            layer: self.found.is_top_down.len(),
            origin: (measure(own, "x")?, measure(own, "y")?),
            shift: (0.0, 0.0),
            rotation: number("rotation")?,
            is_visible: holder("visible").get("visible") != Some("0"),
            blocks: properties.remove(BLOCKS).as_ref().map(is_set),
            figure,
            properties,
        })
    }

    fn template(&mut self, path: &str, user: &Element) -> Result<Rc<Element>, Flaw> {
        let path = &Files::beside(self.path, path);
        if !self.templates.contains_key(path) {
            self.templates.insert(path.clone(), self.open(path, "template", user)?);
        }
        Ok(self.templates[path].clone())
    }

    /// The index of a global id's tileset, that tileset, and the id in it. A template counts in a tileset of its own.
    fn tile(
        &mut self,
        gid: u32,
        template: Option<&(&str, Rc<Element>)>,
        user: &Element,
    ) -> Result<(usize, Rc<Element>, u32), Flaw> {
        let missing = || user.flaw(Code::Asset, format!("no tileset has its tile, {gid}"));
        let (index, first) = if let Some((path, root)) = template {
            let named = child(root, "tileset").ok_or_else(missing)?;
            let from_map = Files::beside(path, named.get("source").ok_or_else(missing)?);
            let source = Files::beside(self.path, &from_map);
            let index = self.tilesets.iter().position(|known| known.source.as_ref() == Some(&source));
            let index = index.unwrap_or_else(|| {
                self.found.extra_tilesets.push(from_map);
                self.tilesets.push(Tileset { source: Some(source), element: None });
                self.tilesets.len() - 1
            });
            (index, named.number("firstgid", 1, gid)?)
        } else {
            let below = self.found.first_ids.iter().copied().enumerate().filter(|(_, first)| *first <= gid);
            below.max_by_key(|(_, first)| *first).ok_or_else(missing)?
        };
        if let Tileset { source: Some(source), element: None } = &self.tilesets[index] {
            self.tilesets[index].element = Some(self.open(source, "tileset", user)?);
        }
        Ok((index, self.tilesets[index].element.clone().ok_or_else(missing)?, gid - first))
    }

    fn open(&self, path: &str, kind: &str, user: &Element) -> Result<Rc<Element>, Flaw> {
        let opened = prepare::open(self.files, path, kind).map(Rc::new);
        opened.map_err(|cause| user.flaw(cause.code, format!("{kind} {}: {}", cause.place, cause.message)))
    }
}

/// The bits of a global id that are not flips.
const TILE_BITS: u32 = (1 << 28) - 1;

/// The `property` elements of an object, a layer, a tile or a property of a class, by name.
pub(super) fn properties(owner: &Element) -> impl Iterator<Item = (Name, &Element)> {
    let all = child(owner, "properties").into_iter().flat_map(|properties| &properties.children);
    all.filter_map(|property| Some((property.get("name")?.into(), property)))
}

fn child<'a>(parent: &'a Element, name: &str) -> Option<&'a Element> {
    parent.children.iter().find(|child| child.name == name)
}

fn is_set(flag: &Element) -> bool {
    flag.get("value") == Some("true")
}

/// A number of pixels or degrees, which is 0 if it is left out.
fn measure(element: &Element, key: &str) -> Result<f64, Flaw> {
    element.get(key).map_or(Ok(0.0), |text| pixels(text).ok_or_else(|| too_far(element, key, text)))
}

fn points(line: &Element) -> Result<Vec<(f64, f64)>, Flaw> {
    let point = |text: &str| text.split_once(',').and_then(|(x, y)| pixels(x).zip(pixels(y)));
    let words = line.get("points").unwrap_or_default().split_ascii_whitespace();
    words.map(|text| point(text).ok_or_else(|| too_far(line, "points", text))).collect()
}

fn pixels(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() <= limit::REACH)
}

fn too_far(element: &Element, key: &str, text: &str) -> Flaw {
    element.flaw(Code::Asset, format!("`{key}` has `{text:.20}`, which is not a number within {} of 0", limit::REACH))
}

/// The shares of a tile object's width and height that are left of and above its origin.
fn alignment(name: &str) -> (f64, f64) {
    let side = |first, last| {
        if name.contains(first) {
            0.0
        } else if name.contains(last) {
            1.0
        } else {
            0.5
        }
    };
    if matches!(name, "" | "unspecified") { (0.0, 1.0) } else { (side("left", "right"), side("top", "bottom")) }
}

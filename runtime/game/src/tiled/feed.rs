//! Hands prepared elements to the `tiled` crate, and works out where its errors are.
//!
//! The crate is given one tag for each read. So when it fails, the last tag that it read is the one at fault.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Cursor, Read};
use std::path::Path;

use quick_xml::escape::escape;
use wirework_graph::{Code, Diagnostic, Name, Place, Position};

use super::element::Element;
use super::prepare;
use crate::Files;

/// Parses a map and its tilesets. Every path in the result starts from the project's folder.
///
/// `extra` tilesets, which are named as the map would name them, come after its own. No cell can use them.
pub(super) fn parse(files: &Files, path: &str, extra: &[Name]) -> Result<tiled::Map, Diagnostic> {
    let last = RefCell::new(Place::file(path));
    let mut loader = tiled::Loader::with_reader(Opener { files, kind: "map", extra, last: &last });
    loader.load_tmx_map(path).map_err(|error| {
        let place = last.borrow().clone();
        let cause = match &error {
            tiled::Error::ResourceLoadingError { err, .. } => err.downcast_ref::<Diagnostic>().cloned(),
            _ => None,
        };
        let cause = cause.unwrap_or_else(|| Diagnostic::new(Code::Asset, place.clone(), error.to_string()));
        if cause.place.file == *path {
            return cause;
        }
        // The fault is in a tileset, and the report must lead back to the map.
        let place = if place.file == *path { place } else { Place::file(path) };
        Diagnostic::new(cause.code, place, format!("tileset {}: {}", cause.place, cause.message))
    })
}

struct Opener<'a> {
    files: &'a Files,
    /// What the next file must be.
    kind: &'static str,
    extra: &'a [Name],
    last: &'a RefCell<Place>,
}

impl<'a> tiled::ResourceReader for Opener<'a> {
    type Resource = Tags<'a>;
    type Error = Diagnostic;

    fn read_from(&mut self, path: &Path) -> Result<Tags<'a>, Diagnostic> {
        let (path, kind) = (path.to_string_lossy(), std::mem::replace(&mut self.kind, "tileset"));
        let file = if kind == "map" { path.as_ref().into() } else { Files::beside("", &path) };
        let (mut root, mut tags) = (prepare::read(self.files, &file, kind)?, VecDeque::new());
        for source in std::mem::take(&mut self.extra) {
            let mut tileset = Element::new("tileset");
            tileset.set("firstgid", u32::MAX.to_string());
            tileset.set("source", source.as_str());
            root.children.push(tileset);
        }
        write(root, &mut tags);
        Ok(Tags { file, tags, last: self.last })
    }
}

type Queue = VecDeque<(Option<Position>, Cursor<String>)>;

struct Tags<'a> {
    file: Name,
    tags: Queue,
    last: &'a RefCell<Place>,
}

impl Read for Tags<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some((position, text)) = self.tags.front_mut() else { return Ok(0) };
        self.last.replace(Place::in_file(self.file.clone(), *position));
        let count = text.read(buffer)?;
        if text.position() == text.get_ref().len() as u64 {
            self.tags.pop_front();
        }
        Ok(count)
    }
}

fn write(element: Element, tags: &mut Queue) {
    let Element { name, attributes, children, text, position } = element;
    let attributes: String = attributes.iter().map(|(key, value)| format!(" {key}=\"{}\"", escape(value))).collect();
    if children.is_empty() && text.is_empty() {
        // The crate would take the end tag of an external tileset for that of the map.
        return tags.push_back((position, Cursor::new(format!("<{name}{attributes}/>"))));
    }
    tags.push_back((position, Cursor::new(format!("<{name}{attributes}>{}", escape(&text)))));
    children.into_iter().for_each(|child| write(child, tags));
    tags.push_back((position, Cursor::new(format!("</{name}>"))));
}

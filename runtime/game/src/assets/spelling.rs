//! Warns of paths that are in another letter case than their files. They work here, but not in every other tool.

use wirework_graph::document::{Document, Input, Project, is_sound};
use wirework_graph::{Diagnostic, Documents, Name, Place, paths::ends_in};

pub(super) fn check(documents: &Documents, diagnostics: &mut Vec<Diagnostic>) {
    let mut check = |path: Option<&str>, file: &str, keys: &[&str]| {
        let place = || keys.iter().fold(Place::file(file), |place, key| place.at(*key));
        diagnostics.extend(path.and_then(|path| documents.check_spelling(path, place)));
    };
    let (ui, settings) = (&documents.project.ui, Project::SUFFIX);
    check(ui.panel.as_deref(), settings, &["ui", "panel"]);
    check(ui.translations.as_deref(), settings, &["ui", "translations"]);
    check(ui.font.as_ref().map(|font| &*font.file), settings, &["ui", "font", "file"]);
    check(ui.icons.as_ref().map(|icons| &*icons.image), settings, &["ui", "icons", "image"]);
    for (speaker, path) in ui.portraits.iter() {
        check(Some(path), settings, &["ui", "portraits", speaker]);
    }
    for (key, path) in ui.sounds.paths() {
        check(Some(path), settings, &["ui", "sounds", key]);
    }
    for (name, table) in documents.project.tables.iter() {
        check(Some(&table.file), settings, &["tables", name, "file"]);
    }
    for (file, prefab) in &documents.prefabs {
        check(prefab.sprite.as_ref().map(|sprite| &*sprite.image), file, &["sprite", "image"]);
    }
    for (file, level) in &documents.levels {
        check(level.map.as_deref(), file, &["map"]);
        for (index, tileset) in level.tiles.iter().flat_map(|tiles| &tiles.tilesets).enumerate() {
            check(Some(&tileset.image), file, &["tiles", "tilesets", &index.to_string(), "image"]);
        }
    }
    for (file, graph) in &documents.graphs {
        for (id, node) in graph.nodes.iter() {
            for (pin, input) in node.with.iter() {
                check(
                    text_of(input).filter(|path| ends_in(path, ".png") || is_sound(path)),
                    file,
                    &["nodes", id, "with", pin],
                );
            }
        }
    }
}

/// The same for the files that a Tiled map uses.
pub(super) fn of_map<'a>(
    documents: &'a Documents,
    map: &'a Name,
    uses: &'a [Name],
) -> impl Iterator<Item = Diagnostic> {
    uses.iter().filter_map(|path| documents.check_spelling(path, || Place::file(map.clone())))
}

/// What may be a path.
pub(super) fn text_of(input: &Input) -> Option<&str> {
    match input {
        Input::Name(path) => Some(path),
        Input::Text(path) => Some(path),
        _ => None,
    }
}

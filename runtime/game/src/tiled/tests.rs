//! Small maps, loaded from a folder as an author's are.

use std::fs;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use wirework_graph::Code;
use wirework_render::Image;
use wirework_world::map::{Area, Rect};

use super::*;
use crate::encode_png;

/// Tile 0 is red beside the key colour over blue, and tile 1 is green.
const TILESET: &str = r#"<tileset name="set" tilewidth="2" tileheight="2">
<image source="../art/set.png" trans="ff00ff"/>
<tile id="0"><objectgroup><object x="0" y="1" width="2" height="1"/></objectgroup></tile>
<tile id="1"><properties><property name="blocks" type="bool" value="true"/></properties></tile>
</tileset>"#;

const TEMPLATE: &str = r#"<template><object template="low.tx" width="2" height="9"/></template>"#;

fn load_with(tileset: &str, map: &str) -> Result<LoadedMap, Diagnostic> {
    let folder = tempfile::tempdir().unwrap();
    let image = Image::from_fn((4, 2), |x, y| match (x, y) {
        (0, 0) => [255, 0, 0, 255],
        (1, 0) => [255, 0, 255, 255],
        (0 | 1, _) => [0, 0, 255, 255],
        _ => [0, 255, 0, 255],
    });
    let png = encode_png(&image).unwrap();
    for (path, bytes) in [
        ("art/set.png", &png[..]),
        ("maps/set.tsx", tileset.as_bytes()),
        ("maps/low.tx", TEMPLATE.as_bytes()),
        ("maps/a.tmx", map.as_bytes()),
    ] {
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), bytes).unwrap();
    }
    load_map(&Files::Folder(folder.path().into()), "maps/a.tmx")
}

fn load(map: &str) -> Result<LoadedMap, Diagnostic> {
    load_with(TILESET, map)
}

/// A map of 2 by 1 cells, whose layers start on line 3.
fn map(layers: &str) -> String {
    let head = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2">"#;
    format!("{head}\n<tileset firstgid=\"1\" source=\"set.tsx\"/>\n{layers}</map>")
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer name="ground" width="2" height="1"><data {attributes}>{cells}</data></layer>"#)
}

fn csv(cells: &str) -> String {
    layer(r#"encoding="csv""#, cells)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    layer(&format!(r#"encoding="base64" compression="{compression}""#), &BASE64_STANDARD.encode(bytes))
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn letters(loaded: &LoadedMap, hidden: &[&str]) -> String {
    let letter = |pixel: &[u8; 4]| pixel[..3].iter().position(|&c| c > 0).map_or('.', |i| char::from(b"rgb"[i]));
    loaded.picture(hidden).unwrap().pixels().iter().map(letter).collect()
}

#[test]
fn tile_objects_are_drawn_stretched_mirrored_and_in_order() {
    let objects =
        |objects: &str| load(&map(&format!(r#"<objectgroup name="things">{objects}</objectgroup>"#))).unwrap();
    let wide = r#"<object id="1" gid="2" x="0" y="2" width="4" height="2"/>"#;
    let mirrored = r#"<object id="2" gid="2147483649" x="1" y="2" width="2" height="2"/>"#;
    assert_eq!(letters(&objects(mirrored), &[]), "..r..bb.");
    assert_eq!(letters(&objects(&format!("{wide}{mirrored}")), &[]), "ggrggbbg");
    assert_eq!(letters(&objects(wide), &["things"]), "........");
}

#[test]
fn every_encoding_gives_the_same_map() {
    let wanted = load(&map(&csv("2147483649,\n2"))).unwrap();
    assert_eq!(letters(&wanted, &[]), ".rggbbgg");

    let raw = [1, 0, 0, 0x80, 2, 0, 0, 0];
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&raw).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let plain = layer("", r#"<tile gid="2147483649"/><tile gid="2"/>"#);
    let layers = [plain, packed("", &raw), packed("zlib", &zlib(&raw)), packed("gzip", &gzip.finish().unwrap())];
    for layer in layers.into_iter().chain([packed("zstd", &zstd)]) {
        assert_eq!(load(&format!("\u{feff}{}", map(&layer))).unwrap().map, wanted.map, "{layer}");
    }

    let json = r##"{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
        "layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 1, "data": [2147483649, 2]}],
        "tilesets": [{"firstgid": 1, "name": "set", "tilewidth": 2, "tileheight": 2, "image": "../art/set.png",
            "transparentcolor": "#ff00ff", "tiles": [
                {"id": 0, "objectgroup": {"objects": [{"x": 0, "y": 1, "polygon": [{"x": 0, "y": 0}, {"x": 2, "y": 1}]}]}},
                {"id": 1, "properties": [{"name": "blocks", "type": "bool", "value": true}]}]}]}"##;
    assert_eq!(load(json).unwrap().map, wanted.map);
}

#[test]
fn properties_and_shapes_block() {
    let map = load(&map(&csv("1,2"))).unwrap().map;
    let blocked = [(0.0, 0.0), (0.0, 1.0), (2.0, 0.0)].map(|corner| map.blocks(Rect::new(corner, (1.0, 1.0))));
    assert_eq!(blocked, [false, true, true]);
}

#[test]
fn a_shape_takes_what_it_lacks_from_its_template() {
    let tileset = TILESET.replace(r#" width="2""#, r#" template="low.tx""#);
    assert_eq!(load_with(&tileset, &map("")).unwrap().map, load(&map("")).unwrap().map);
    let error = load_with(&tileset.replace("low.tx", "gone.tx"), &map("")).unwrap_err();
    assert!(error.message.ends_with("template maps/gone.tx: there is no such file"), "{error}");
}

#[test]
fn a_group_passes_its_settings_on_and_can_be_hidden() {
    let above = r#"<properties><property name="above" type="bool" value="true"/></properties>"#;
    let group = format!(r#"<group name="roof" opacity="0.5" offsetx="2">{above}{}</group>"#, csv("2,0"));
    let loaded = load(&map(&(group + &csv("1,0")))).unwrap();
    let inner = &loaded.map.layers[0];
    assert_eq!((inner.above, inner.opacity, inner.offset), (true, 128, (2, 0)));
    assert_eq!(letters(&loaded, &[]), "r.ggbbgg");
    assert_eq!(letters(&loaded, &["roof"]), "r...bb..");
    assert_eq!(loaded.picture(&["rof"]).unwrap_err().help.unwrap(), "did you mean `roof`?");
}

#[test]
fn an_image_layer_is_drawn_or_else_warned_of() {
    let text = map(r#"<imagelayer name="sketch" offsetx="-2"><image source="../art/set.png"/></imagelayer>"#);
    assert_eq!(letters(&load(&text).unwrap(), &[]), "gg..gg..");
    let loaded = load(&text.replace("set.png", "gone.png")).unwrap();
    assert_eq!(letters(&loaded, &[]), "........");
    assert_eq!(loaded.warnings[0].message, "in `sketch`: image art/gone.png: there is no such file");
}

#[test]
fn an_infinite_map_is_bounded_by_its_used_chunks() {
    let chunk = |x, cell| format!(r#"<chunk x="{x}" y="-1" width="1" height="1">{cell}</chunk>"#);
    let infinite = |chunks: String| load(&map(&csv(&chunks)).replace("<map ", r#"<map infinite="1" "#));
    let map = infinite(chunk(-17, 1) + &chunk(3, 2) + &chunk(99, 0)).unwrap().map;
    assert_eq!(map.bounds, Area { x: -32, y: -16, width: 48, height: 16 });
    assert!(map.blocks(Rect::new((6.0, -2.0), (2.0, 2.0))));
    assert_eq!(infinite(chunk(0, 1) + &chunk(8192, 1)).unwrap_err().code, Code::Limit);
    assert_eq!(infinite(chunk(i32::MAX, 1)).unwrap_err().code, Code::Limit);
}

#[test]
fn a_bad_map_is_refused_with_its_place_and_cause() {
    let good = map(&csv("1,2"));
    let cases = [
        (String::new(), "a.tmx: the file is empty"),
        ("Graph()".into(), "a.tmx: the file is neither XML nor JSON"),
        ("{\n,}".into(), "a.tmx:2:1: the JSON is malformed"),
        (TILESET.into(), "a.tmx:1:1: the file holds a `tileset`"),
        (good.replace("orthogonal", "isometric"), "a.tmx:1:1: the map is isometric, and only orthogonal"),
        (good.replace("tilewidth=\"2", "tilewidth=\"0"), "a.tmx:1:1: `tilewidth` of `map` is `0`"),
        (good.replace(" width=\"2", " width=\"8193"), "a.tmx:1:1: `width` of `map` is `8193`"),
        (good.replace("set.tsx", "gone.tsx"), "a.tmx:2:1: tileset maps/gone.tsx: there is no such file"),
        (good.replace("set.tsx", "a.tmx"), "the file holds a `map`, not a Tiled tileset"),
        (good.replace("<layer", "<layer opacity=\"much\""), "a.tmx:3:1: "),
        (map(&csv("1")), "a.tmx:3:43: layer `ground`: it has 1 of the 2 cells"),
        (map(&csv("1,x")), "`x` is not a tile's number"),
        (map(&csv("1,3")), "layer `ground`, cell (1, 0): `set` has no tile 2"),
        (map(&packed("zlib", &zlib(&[0; 1 << 20]))), "it has more than the 2 cells"),
        (map(&packed("gzip", b"not gzip at all")), "its gzip data is damaged"),
        (map(&"<group>".repeat(100_000)), "nested over 64 deep"),
        (map(&csv("1,2").repeat(257)), "over 256 layers"),
    ];
    for (text, wanted) in cases {
        let message = load(&text).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}\nlacks: {wanted}");
    }
    for (from, to, wanted) in [
        ("set.png", "gone.png", "maps/a.tmx: in `set`: image art/gone.png: there is no such file"),
        ("true", "yes", "maps/a.tmx:2:1: tileset maps/set.tsx:4:26: the property `blocks` must be"),
        ("x=\"0\"", "x=\"1e30\"", "a collision shape of tile 0 is too far"),
    ] {
        let message = load_with(&TILESET.replace(from, to), &good).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}\nlacks: {wanted}");
    }
}

#[test]
fn a_map_that_is_cut_short_anywhere_is_refused() {
    let good = map(&csv("1,2"));
    for length in 0..good.len() - 1 {
        assert_eq!(load(&good[..length]).unwrap_err().code, Code::Syntax, "{length}");
    }
}

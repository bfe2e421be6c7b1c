//! Reading and changing the map.

use super::*;

fn tiled(nodes: &str) -> Folder {
    let folder = yard(&["....", "...."], "", nodes);
    let tiles = r#"tilesets: [(image: "tiles.png", solid: [1])], layers: [(name: "ground", rows: ["0 0 0 0", "0 0 0 0"]), (name: "top", rows: ["", ". . 1 ."])],"#;
    folder.edit("one.level.ron", "collision:", &format!("{tiles} collision:"));
    blank_png(&folder, "tiles.png", (32, 16));
    folder
}

#[test]
fn a_changed_tile_changes_what_blocks_and_is_saved() {
    let report = r#"log {tile_at(Vec2(2, 1), "")} {tile_at(Vec2(2, 1), "top")} {is_blocked(Vec2(2, 1))} {is_blocked(Vec2(3, 1))}"#;
    let lines = [
        "on ping",
        report,
        "tile.set cell=Vec2(2,1) layer='top tile=-1",
        "tile.set_blocked cell=Vec2(3,1) blocked=true",
        report,
    ];
    let mut game = tiled(&chain(&lines)).game();
    assert_eq!(words(after(&mut game, "ping", 1)), ["1 1 true false", "0 -1 false true"]);
    hold(&mut game, "right", 30);
    assert_eq!(hero(&game), (44.0, 32.0));
}

#[test]
fn cells_and_pixels_convert() {
    let mut game = tiled(&chain(&[
        "on ping",
        "log {cell_at(position(player))} {cell_centre(Vec2(2, 1))} {is_blocked(Vec2(-1, 0))}",
    ]))
    .game();
    assert_eq!(words(after(&mut game, "ping", 1)), ["(1, 1) (40, 24) true"]);
}

#[test]
fn a_bad_layer_cell_or_tile_is_named() {
    for (pins, cause) in [
        ("layer='roof tile=0", "this level has no tile layer `roof`: it has `ground`, `top`"),
        ("layer='top tile=7", "this level has no tile 7"),
        ("layer='top cell=Vec2(4,0)", "the cell (4, 0) is outside the layer `top`"),
    ] {
        let mut game = tiled(&chain(&["on ping", &format!("tile.set {pins}")])).game();
        assert_eq!(words(after(&mut game, "ping", 1)), [format!("fault: {cause}")]);
    }
}

#[test]
fn a_save_whose_layer_is_gone_says_so() {
    let folder = tiled(&chain(&["on ping", "tile.set layer='top tile=1"]));
    let mut game = folder.game();
    after(&mut game, "ping", 1);
    folder.edit("one.level.ron", r#"name: "top""#, r#"name: "roof""#);
    let notes = folder.game().load(&game.save().unwrap()).unwrap();
    assert!(
        matches!(&notes[..], [note] if note.contains("is dropped: this level has no tile layer `top`")),
        "{notes:?}"
    );
}

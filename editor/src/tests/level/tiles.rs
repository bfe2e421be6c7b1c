use wirework_graph::document::Plane;

use super::*;

/// The saved rows of a plane, with no spaces.
fn rows(user: &mut User, plane: Plane) -> Vec<String> {
    let tiles = user.level().tiles.unwrap();
    (0..tiles.size.1 as usize).map(|y| tiles.cells(plane, y).take(tiles.size.0 as usize).collect()).collect()
}

fn ground(user: &mut User) -> Vec<String> {
    rows(user, Plane::Layer(0))
}

fn painter(tile: u8) -> User {
    let mut user = user();
    user.key(Key::B);
    user.tap(user.tile(tile));
    user
}

#[test]
fn painting_one_tile_changes_one_line() {
    let mut user = painter(6);
    user.tap(user.cell(4, 1));
    assert_eq!(user.saved_file(LEVEL), YARD.replace(r#"1 0 0 0 0 0 0 0 0", //"#, r#"1 6 0 0 0 0 0 0 0", //"#));

    user.click("Add a layer");
    let before = user.saved_file(LEVEL);
    user.tap(user.cell(0, 5));
    let after = user.saved_file(LEVEL);
    let changed = Vec::from_iter(before.lines().zip(after.lines()).filter(|(old, new)| old != new));
    assert_eq!((changed.len(), before.lines().count()), (1, after.lines().count()));
    assert_eq!(changed[0].1.trim(), r#""6 . . . . . . . . . . .","#);
    assert_eq!(rows(&mut user, Plane::Layer(1))[5], "6...........");
}

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_step_unless_escape_ends_it() {
    let mut user = painter(2);
    user.drag(user.cell(0, 4), user.cell(11, 4) + vec2(400.0, 0.0));
    assert_eq!(ground(&mut user)[4], "222222222222");
    user.undo();
    user.hold(PointerButton::Primary, user.cell(0, 5), user.cell(5, 5));
    user.key(Key::Escape);
    user.button(user.cell(5, 5), PointerButton::Primary, false);
    assert_eq!(user.saved_file(LEVEL), YARD);
}

#[test]
fn each_tool_covers_its_own_cells() {
    let mut user = painter(7);
    user.key(Key::F);
    user.tap(user.cell(2, 2));
    user.tap(user.tile(5));
    user.tap(user.cell(1, 1));
    user.key(Key::R);
    user.drag(user.cell(11, 5), user.cell(10, 3));
    user.key(Key::B);
    user.drag(user.tile(2), user.tile(7));
    user.drag(user.cell(5, 0), user.cell(8, 0));
    user.key(Key::E);
    user.key(Key::CloseBracket);
    user.tap(user.cell(8, 1));
    let painted = ["000002323000", "05550676..00", "05750000..00", "055500000055", "..........55", "..........55"];
    assert_eq!(ground(&mut user), painted);
}

#[test]
fn picked_tiles_are_painted_flipped_and_turned() {
    let mut user = painter(7);
    user.click("Add a layer");
    user.key(Key::I);
    user.tap(user.cell(1, 1));
    user.tap(user.cell(11, 5));
    user.hold(PointerButton::Secondary, user.cell(0, 1), user.cell(1, 1));
    user.button(user.cell(1, 1), PointerButton::Secondary, false);
    user.key(Key::X);
    user.tap(user.cell(0, 4));
    user.key(Key::Z);
    user.tap(user.cell(4, 4));
    assert_eq!(ground(&mut user)[4..], ["1h0h..1dhv.......", "....0dhv......1"]);
}

#[test]
fn layers_are_added_named_reordered_faded_hidden_and_locked() {
    let mut user = painter(3);
    user.click("Add a layer");
    user.refill("Layer's name", "roofs");
    user.click("Over the sprites");
    user.click("Layer's opacity");
    user.tap(user.cell(0, 0));
    user.click("Lower the layer");
    user.click("Lock roofs");
    user.tap(user.cell(1, 0));
    assert!(user.sees("This layer is locked"));
    user.click("Unlock roofs");
    assert!(!user.sees("This layer is locked"));
    user.click("Lock roofs");
    user.click("Layer ground");
    user.click("Hide ground");
    user.tap(user.cell(2, 0));
    assert!(user.sees("This layer is hidden"));

    let layers = user.level().tiles.unwrap().layers;
    let summary = Vec::from_iter(layers.iter().map(|layer| (&*layer.name, layer.above, layer.locked, layer.hidden)));
    assert_eq!(summary, [("roofs", true, true, false), ("ground", false, false, true)]);
    assert!((0.4..0.6).contains(&layers[0].opacity));
    assert_eq!([0, 1].map(|layer| rows(&mut user, Plane::Layer(layer)).remove(0)), ["3...........", "000000000000"]);

    user.drag(user.at("Layer roofs"), user.at("Layer ground"));
    user.click("Layer ground");
    user.click("Raise the layer");
    user.click("Remove the layer");
    assert_eq!(
        Vec::from_iter(user.level().tiles.unwrap().layers.into_iter().map(|layer| layer.name.to_string())),
        ["roofs"]
    );
}

#[test]
fn tile_nodes_follow_a_layers_name_unless_they_may_mean_another_levels() {
    let graph = r#"Graph(format: 1, nodes: { "put": (is: "tile.set", with: { "layer": Text("ground") }) })"#;
    let cave = r#"Level(format: 1, graph: "cave", objects: { "lever": (prefab: "lever") },
        tiles: (size: (1, 1), layers: [(name: "ground")]))"#;
    let graphs = ["door.graph.ron", "lever.graph.ron", "cave.graph.ron", FILE];
    for (cave, followed) in
        [(cave, [true, false, false, false]), (&cave.replace("ground", "rock"), [true, true, false, true])]
    {
        let mut user = user_with(&[&graphs.map(|file| (file, graph))[..], &[("cave.level.ron", cave)]].concat());
        user.key(Key::B);
        user.fill("Layer's name", "grass");
        assert_eq!(user.sees("keep the old name"), !followed[1]);
        assert_eq!(graphs.map(|file| user.saved_file(file) == graph.replace("ground", "grass")), followed);
        user.undo();
        assert_eq!([user.saved_file(LEVEL), user.on_disk(graphs[0])], [YARD, graph]);
    }
}

#[test]
fn collision_is_painted_on_cells_and_given_to_tiles() {
    let mut user = painter(1);
    user.click("Solid");
    user.click("Layer Collision");
    user.drag(user.cell(0, 0), user.cell(3, 0));
    user.click("Open");
    user.tap(user.cell(1, 1));
    user.key(Key::E);
    user.tap(user.cell(2, 0));
    assert_eq!(rows(&mut user, Plane::Collision)[..2], ["##.#........", ".o.........."]);
    assert_eq!(user.level().tiles.unwrap().tilesets[0].solid, [1]);
}

#[test]
fn the_first_of_some_tiles_shows_them_in_turn() {
    let mut user = painter(0);
    user.drag(user.tile(5), user.tile(7));
    user.click("Tileset's settings");
    user.fill("Seconds of each frame", "0.25");
    assert!(user.saved_file(LEVEL).contains("animations: { 5: (frames: [5, 6, 7], seconds: 0.25) }"));
}

#[test]
fn resizing_waits_to_be_asked_and_takes_the_objects_along() {
    let mut user = user();
    user.refill("Level's size", "0, 5");
    assert!(user.sees("A side has from 1 to"));
    user.click("Cancel");
    user.refill("Level's size", "13, 3");
    assert_eq!(user.saved_file(LEVEL), YARD);
    user.click("Keep at the top right");
    let shown = Rect::from_min_max(user.pixel(-16.0, 0.0), user.pixel(192.0, 48.0));
    assert_eq!(user.rect("The new size"), shown);
    user.click("Resize");
    assert_eq!(ground(&mut user), [".000000000000", ".011100000000", ".010100000000"]);
    assert_eq!(user.placement("lever").at, (56.0, 48.0));
}

#[test]
fn an_image_from_elsewhere_is_copied_in_and_numbered_after_the_others() {
    let (mut user, elsewhere) = (painter(0), tempfile::tempdir().unwrap());
    let path = elsewhere.path().join("cave.png");
    fs::write(&path, "not an image").unwrap();
    user.fill("Import a tileset…", path.to_str().unwrap());
    assert!(user.sees("it is not a PNG image") && !user.folder.path().join("art").exists());
    user.key(Key::Enter);

    fs::write(&path, tileset()).unwrap();
    user.fill("Import a tileset…", path.to_str().unwrap());
    assert_eq!(fs::read(user.folder.path().join("art/cave.png")).unwrap(), tileset());
    user.tap(user.tile(5));
    user.tap(user.cell(0, 5));
    assert_eq!(ground(&mut user)[5], "1005...........");
    user.click("Tileset's settings");
    user.click("Remove it and its tiles");
    assert_eq!((user.level().tiles.unwrap().tilesets.len(), ground(&mut user).remove(5)), (1, "............".into()));
}

#[test]
fn a_tileset_that_another_level_has_comes_with_its_cut_and_solid_tiles() {
    let cave = r#"Level(format: 1, tiles: (size: (1, 1), tile_size: (8, 8),
        tilesets: [(image: "tiles.png", first: 7, solid: [2])]))"#;
    let mut user = user_with(&[(LEVEL, "Level(format: 1, tiles: (size: (2, 2)))"), ("cave.level.ron", cave)]);
    user.key(Key::B);
    user.fill("Import a tileset…", "tiles.png");
    let tileset = user.level().tiles.unwrap().tilesets.remove(0);
    assert_eq!((tileset.first, tileset.tile_size, tileset.solid), (0, Some((8, 8)), vec![2]));
}

#[test]
fn a_zoomed_tileset_scrolls_to_the_tile_that_is_picked() {
    let mut user = painter(3);
    user.tap(user.cell(0, 5));
    user.tap(user.tile(0));
    let whole = user.rect("Tiles");
    user.tap(user.rect("Tileset's zoom").right_center() - vec2(20.0, 0.0));
    assert!(user.tile(3).x > whole.right() + 100.0);
    user.click_with(PointerButton::Secondary, user.cell(0, 5));
    assert!(user.tile(3).x < user.rect("Tileset's zoom").right());
}

#[test]
fn a_missing_image_or_prefab_is_a_placeholder_and_is_saved_as_it_was() {
    let broken = YARD
        .replace("tiles.png", "gone.png")
        .replace(r#"prefab: "door""#, r#"prefab: "portal", with: { "to": Int(2) }"#);
    let mut user =
        user_with(&[(LEVEL, &broken), ("lever.prefab.ron", r#"Prefab(format: 1, sprite: (image: "lost.png"))"#)]);
    assert!(user.sees("Placeholder: `gone.png`") && user.sees("Placeholder: door: there is no prefab `portal`"));
    user.click("Object door");
    user.click("Object lever");
    assert!(user.sees("lost.png"));
    user.key(Key::ArrowRight);
    user.key(Key::E);
    user.tap(user.cell(0, 0));
    let edited = broken.replace("(40, 48)", "(41.0, 48)").replace(r#""0 0 0"#, r#"". 0 0"#);
    assert_eq!(user.saved_file(LEVEL), edited);
}

#[test]
fn a_tiled_map_is_shown_and_followed_and_never_written() {
    let map = |width: u8, x: u8| {
        format!(
            r#"<map version="1.10" orientation="orthogonal" width="{width}" height="6" tilewidth="16" tileheight="16">
            <objectgroup name="things"><object id="1" name="gate" type="door" x="{x}" y="32"><point/></object></objectgroup></map>"#
        )
    };
    let level = r#"Level(format: 1, map: "yard.tmx", objects: { "lever": (prefab: "lever", at: (40, 48)) })"#;
    let mut user = user_with(&[(LEVEL, level), ("yard.tmx", &map(6, 80))]);
    assert_eq!(user.rect("Map").aspect_ratio(), 1.0);
    user.write("yard.tmx", &map(12, 120));
    assert_eq!((user.rect("Map").aspect_ratio(), user.at("Object gate")), (2.0, user.pixel(120.0, 24.0)));

    user.drag(user.at("Object gate"), user.cell(9, 5));
    user.key(Key::Delete);
    user.key(Key::B);
    user.tap(user.cell(0, 0));
    assert!(user.sees("Paint them in Tiled"));
    assert_eq!(user.saved_file(LEVEL), level);
    user.key(Key::L);
    user.wire("Object lever", "Object gate");
    user.click("Link them");
    assert!(user.saved_file("yard.graph.ron").contains("yard/gate") && user.sees("Link lever.pulled to gate.close"));
    assert_eq!(user.on_disk("yard.tmx"), map(12, 120));
}

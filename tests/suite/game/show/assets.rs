//! A project's font, panel and images, and what `check` says of them.

use std::time::{Duration, Instant};

use wirework_render::Font;

use super::*;

/// A TrueType font of 1000 units to the em, whose only letter is `Ж`: a box of 600 by 800, with an advance of 700.
fn font() -> Vec<u8> {
    let words = |words: &[i16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<u8>>();
    let outline = [words(&[1, 0, 0, 600, 800, 3, 0]), vec![1; 4], words(&[0, 0, 600, 0, 0, 800, 0, -800])].concat();
    let tables = [
        (b"cmap", words(&[0, 1, 0, 3, 0, 12, 6, 12, 0, 0x416, 1, 1])),
        (b"glyf", outline),
        (b"head", words(&[&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000][..], &[0; 17]].concat())),
        (b"hhea", words(&[&[1, 0, 1000, -400][..], &[0; 13], &[2]].concat())),
        (b"hmtx", words(&[0, 0, 700, 0])),
        (b"loca", words(&[0, 0, 17])),
        (b"maxp", words(&[0, 0x5000, 2])),
    ];
    let (mut file, mut bodies) = (words(&[1, 0, 7, 0, 0, 0]), Vec::new());
    for (tag, body) in tables {
        file.extend([tag.to_vec(), words(&[0, 0, 0, 124 + bodies.len() as i16, 0, body.len() as i16])].concat());
        bodies.extend(body);
    }
    [file, bodies].concat()
}

#[test]
fn the_built_in_font_has_accents_and_the_journals_marks() {
    let missing: String = "àâäãåæçéèêëíîïñóôöõøœßúùûüÿÀÉÑÖÜąćęłńśźżčďěřšťůžőűğışЖяΩλ¿¡«»…—✓•♥♪"
        .replace(|one| Font::builtin().has(one), "");
    assert_eq!(missing, "");
    let letter = |text| shot(&mut starting(&[&format!("ui.label text='{text}")]).game());
    assert!(area(&letter("é"), theme().text).y < area(&letter("e"), theme().text).y);
}

#[test]
fn a_projects_font_is_measured_and_drawn_and_the_built_in_one_fills_its_gaps() {
    let folder = starting(&["ui.label text='ЖЖ\nH color=color.make(0,255,0) shadow=false"]);
    let folder = folder.ui(r#"font: (file: "box.ttf", size: 10)"#);
    folder.write("box.ttf", font());
    let mut game = folder.game();
    assert_eq!((game.world.metrics().width("ЖЖ"), game.world.metrics().line_height), (14, 14));
    let frame = shot(&mut game);
    assert_eq!((area(&frame, GREEN), count(&frame, GREEN)), (Bounds::new(0, 2, 13, 22), 2 * 48 + 17));

    let smoothed =
        |folder: &Folder| !extent(&shot(&mut folder.game()), |pixel| (1..200).contains(&pixel[0])).is_empty();
    folder.edit("project.ron", "size: 10", "size: 11");
    assert!(smoothed(&folder));
    folder.edit("project.ron", "size: 11", "size: 11, crisp: true, line_height: 20");
    assert!(!smoothed(&folder) && folder.game().world.metrics().line_height == 20);
}

#[test]
fn a_font_that_is_cut_short_or_garbled_is_an_error_or_loads() {
    let folder = stage(&[]).ui(r#"font: (file: "box.ttf", size: 10)"#);
    for at in (0..font().len()).step_by(5) {
        let mut garbled = font();
        garbled[at] ^= 0x7f;
        for bytes in [&font()[..at], &garbled] {
            folder.write("box.ttf", bytes);
            assert!(
                folder
                    .load()
                    .diagnostics()
                    .iter()
                    .all(|problem| problem.message.starts_with("the font cannot be used"))
            );
        }
    }
}

#[test]
fn a_panels_image_keeps_its_corners_and_repeats_the_rest() {
    let folder = starting(&["ui.panel size=Vec2(201,81)"]).ui(r#"panel: "skin.png""#);
    let texel = |x: u32, y: u32| [x as u8, y as u8, 77, 255];
    folder.paint("skin.png", (7, 6), texel);
    let frame = shot(&mut folder.game());
    let source = |at: u32, length: u32, side: u32| match at {
        0..2 => at,
        _ if at >= length - 2 => at + side - length,
        _ => 2 + (at - 2) % (side - 4),
    };
    assert!((0..81).all(|y| (0..201).all(|x| frame.get(x, y) == texel(source(x, 201, 7), source(y, 81, 6)))));
    assert_eq!(extent(&frame, |pixel| pixel[2] == 77), Bounds::new(0, 0, 201, 81));
}

#[test]
fn an_image_can_be_named_while_the_game_runs() {
    let folder = starting(&["ui.image image='face{1~+~1}.png"]);
    folder.paint("face2.png", (3, 3), |_, _| GREEN);
    folder.write("unused.png", "not an image");
    assert_eq!(count(&shot(&mut folder.game()), GREEN), 9);
}

#[test]
fn check_names_the_place_and_the_cause() {
    let nodes = [
        (
            "dialogue.say portrait='shet.png",
            &["hero.graph.ron:", "pin `portrait`", "`shet.png`", "did you mean `sheet.png`"][..],
        ),
        ("ui.image image='gone.png", &["hero.graph.ron:", "pin `image`", "`gone.png`"]),
        ("ui.image image='bad.png", &["bad.png", "it is not a PNG image"]),
    ];
    let settings = [
        (r#"font: (file: "gone.ttf", size: 8)"#, &["project.ron:1:", "`gone.ttf`"][..]),
        (r#"font: (file: "bad.png", size: 8)"#, &["bad.png", "not a whole TrueType or OpenType file"]),
        (r#"font: (file: "bad.png", size: 9000)"#, &["project.ron:1:", "`size` must be from 4 to 128"]),
        (r#"panel: "shet.png""#, &["project.ron:1:", "did you mean `sheet.png`"]),
        (r#"panel: "dot.png""#, &["project.ron:1:", "needs 3 pixels each way, and this is 1 by 1"]),
        (r#"icons: (image: "sheet.png", size: 9)"#, &["project.ron:1:", "no icon of this size fits"]),
        (r#"sounds: (cursor: "tick.wav")"#, &["project.ron:1:", "sound `tick.wav`"]),
        (r#"translations: "gone.csv""#, &["project.ron:1:", "`gone.csv`"]),
        (r#"language: "fr""#, &["project.ron:1:", "there is no language `fr`"]),
        ("rows: 0", &["project.ron:1:", "`rows` must be at least 1"]),
    ];
    let components = [
        ("light: (radius: 513)", &["hero.prefab.ron:1:", "`radius` must be at most 512"][..]),
        ("light: (flicker: 2)", &["hero.prefab.ron:1:", "`flicker` must be from 0 to 1"]),
        ("emitter: (life: 0)", &["hero.prefab.ron:1:", "`life` must be finite and above 0"]),
        ("emitter: (rate: 2001)", &["hero.prefab.ron:1:", "at most 2000 particles"]),
        ("emitter: (gravity: inf)", &["hero.prefab.ron:1:", "`gravity` must be finite"]),
    ];
    let nodes = nodes.map(|(line, parts)| (starting(&[line]), parts));
    let settings = settings.map(|(setting, parts)| (stage(&[]).ui(setting), parts));
    let components = components.map(|(component, parts)| (stage(&[]).hero_with(component), parts));
    for (folder, parts) in nodes.into_iter().chain(settings).chain(components) {
        folder.write("bad.png", "not an image");
        folder.paint("dot.png", (1, 1), |_, _| RED);
        folder.command("check").failed_with(&[parts, &["1 error,"]].concat());
    }
}

#[test]
fn the_art_of_a_neighbouring_level_loads_while_this_one_shows() {
    let folder = stage(&[&["on ping", "level.teleport to=&near/in"]]);
    let tiles = r#"tiles: (size: (1, 1), tilesets: [(image: "floor.png")], layers: [(name: "ground", rows: ["0"])]),"#;
    folder.edit("one.level.ron", "objects:", &format!("{tiles} objects:"));
    for level in ["near", "far"] {
        folder.write(&format!("{level}.level.ron"), format!(r#"Level(format: 1, {tiles} objects: {{ "in": () }})"#));
    }
    let mut game = folder.game();
    let has_art = |game: &Game, level| game.build().has_art_of(game.vm.schema().levels.exact(level).unwrap());
    assert!(!has_art(&game, "near"));
    let (hash, started) = (game.hash(), Instant::now());
    shot(&mut game);
    while !has_art(&game, "near") {
        assert!(started.elapsed() < Duration::from_secs(60));
        std::thread::yield_now();
    }
    assert_eq!((has_art(&game, "far"), game.hash()), (false, hash));
}

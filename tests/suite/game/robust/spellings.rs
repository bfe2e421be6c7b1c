//! Documents, maps, paths and images in the forms that other programs leave them in.

use super::*;

/// What a project says, saves and shows after some ticks.
fn outcome(folder: &Folder) -> (String, Vec<u8>) {
    let ran = folder.command("run --ticks 40 --screenshot .shot.png");
    assert_eq!((ran.status, &*ran.errors), (0, ""));
    (ran.out + &folder.command("test").out, fs::read(folder.path(".shot.png")).unwrap())
}

#[test]
fn a_project_plays_alike_however_its_files_were_saved() {
    let wanted = outcome(&Folder::door());
    let forms: [fn(&str, bool) -> Vec<u8>; 5] = [
        |text, _| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text, _| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text, _| utf16(&text.replace("    ", "\t"), u16::to_be_bytes),
        |text, is_ron| if is_ron { text.replace(",\n", ", // so /* far\n/* and */") } else { text.into() }.into(),
        |text, is_ron| {
            let bare =
                text.replace(",\n)", "\n)").replace(",\n    }", "\n    }").replace(",\n        )", "\n        )");
            if is_ron { bare.replace(".0)", ")").replace(".0,", ",") } else { text.trim_end().into() }.into()
        },
    ];
    for (index, form) in forms.into_iter().enumerate() {
        let folder = Folder::door();
        for file in folder.source().files.list().unwrap() {
            if file.ends_with(".ron") || file.ends_with(".tmx") {
                folder.write(&file, form(&fs::read_to_string(folder.path(&file)).unwrap(), file.ends_with(".ron")));
            }
        }
        assert!(outcome(&folder) == wanted, "form {index}");
    }
}

#[test]
fn an_int_does_for_a_float_and_names_can_be_in_any_script() {
    let folder = Folder::with_graph("", "", "");
    folder.write(
        "main.graph.ron",
        r#"Graph(format: 1, variables: {"скорость": (type: Float, value: Float(1)), "体力": (type: Float, value: Int(2))},
            nodes: {
                "début": (is: "event.start", then: {"out": ["待つ"]}),
                "待つ": (is: "flow.wait", with: {"seconds": Int(1)}, then: {"out": ["قل"]}),
                "قل": (is: "debug.log", with: {"text": Text("{скорость / 体力}")}),
            })"#,
    );
    assert_eq!(folder.command("run --ticks 60").out, "60 0.5\n");
}

#[test]
fn what_is_ambiguous_in_a_graph_is_named() {
    let node = r#""a": (is: "event.start")"#;
    for (graph, cause) in [
        (format!("Graph(format: 1, nodes: {{\n{node}, {node}}})"), "`a`"),
        (format!("Graph(format: 1,\nnodse: {{{node}}})"), "`nodes`"),
        (format!("Graph(format: 1, nodes: {{\n<<<<<<< ours\n{node}\n=======\n>>>>>>> theirs\n}})"), "git conflict"),
        (format!("Graph(\nformat: 2, nodes: {{{node}}})"), "newer Wirework"),
    ] {
        let folder = Folder::with_graph("", "", "");
        folder.write("main.graph.ron", graph);
        folder.command("run").failed_with(&["main.graph.ron:2", cause]);
    }
}

#[test]
fn paths_may_have_spaces_accents_and_backslashes() {
    let (wanted, folder) = (outcome(&Folder::door()), Folder::door());
    // As macOS stores it, with the accent apart.
    fs::rename(folder.path("art"), folder.path("cafe\u{301} art")).unwrap();
    for file in folder.source().files.list().unwrap().iter().filter(|file| !file.contains("cafe")) {
        folder.write(file, fs::read_to_string(folder.path(file)).unwrap().replace("\"art/", r#"".\\café art\\"#));
    }
    folder.edit("maps/yard.tmx", "../art/", r"..\café art\");
    assert!(outcome(&folder) == wanted);
    assert!(!folder.command("check").errors.contains("path-case"));
}

#[test]
fn a_path_in_the_wrong_letter_case_works_with_a_warning() {
    let (wanted, folder) = (outcome(&Folder::door()), Folder::door());
    fs::rename(folder.path("art/lever.png"), folder.path("art/Lever.PNG")).unwrap();
    folder.edit("levels/yard.level.ron", "maps/yard.tmx", "Maps/Yard.tmx");
    folder.edit("maps/yard.tmx", "../art/tiles.png", "../ART/tiles.png");
    assert!(outcome(&folder) == wanted);
    let ran = folder.command("check");
    let warnings = ["lever.prefab.ron:", "write `art/Lever.PNG`", "write `maps/yard.tmx`", "write `art/tiles.png`"];
    assert!(ran.status == 0 && warnings.iter().all(|part| (ran.out.clone() + &ran.errors).contains(part)), "{ran:#?}");
}

#[test]
fn so_do_those_of_tables_sounds_and_images_in_graphs() {
    let folder = Folder::with_graph(
        r#"structs: {"Row": {"n": Int}}, tables: {"rows": (row: "Row", file: "ROWS.csv")}"#,
        "",
        r#"start event.start > play
           play sound.play sound="blip.WAV" > show
           show ui.image image="HERO.png" > say
           say debug.log text="{table.rows['a'].n}""#,
    );
    folder.write("rows.CSV", "id,n\na,7");
    fs::copy(repository("examples/lantern/sounds/blip.wav"), folder.path("Blip.wav")).unwrap();
    fs::copy(repository("examples/door/art/hero.png"), folder.path("hero.png")).unwrap();
    let ran = folder.command("run --ticks 1");
    assert_eq!((&*ran.out, &*ran.errors), ("0 7\n", ""));
    let ran = folder.command("check");
    let said = ran.out + &ran.errors;
    assert!(said.matches("[path-case]").count() == 3 && said.matches("warning[").count() == 3, "{said}");
}

/// The folder has PngSuite's images in `png`, and in `json` each one's channels as an array.
#[test]
#[ignore = "set WIREWORK_PNGSUITE to a copy of PngSuite"]
fn every_valid_png_loads_as_it_should() {
    let suite = PathBuf::from(std::env::var_os("WIREWORK_PNGSUITE").unwrap());
    let files = Files::Folder(suite.join("png"));
    let images: Vec<_> = files.list().unwrap().into_iter().filter(|file| file.ends_with(".png")).collect();
    assert!(images.len() > 150);
    for file in images {
        let json = fs::read_to_string(suite.join("json").join(file.replace(".png", ".json"))).unwrap();
        let numbers = json.split(|letter: char| !letter.is_ascii_digit()).filter_map(|word| word.parse::<u32>().ok());
        let is_deep = file.ends_with("16.png");
        let channels: Vec<_> =
            numbers.map(|number| if is_deep { (number + 128) / 257 } else { number } as u8).collect();
        let image = wirework_game::load_png(&files, &file, None).unwrap();
        assert!(image == wirework_render::Image::from_straight(image.size(), channels.as_chunks().0, None), "{file}");
    }
}

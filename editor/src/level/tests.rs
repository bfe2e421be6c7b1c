use std::{collections::BTreeMap, fs};

use egui::vec2;
use fastrand::Rng;
use wirework_game::{Files, Source, encode_png};
use wirework_graph::{
    document::{Placement, TileMap},
    signature::Catalog,
};
use wirework_render::Image;

use super::{
    action::Turn,
    stamp::{Block, Cover},
    *,
};
use crate::{
    command::{Command, Commands},
    project::Project,
};

const LEVEL: &str = "l.level.ron";
const FILES: [(&str, &str); 4] = [
    ("project.ron", "Project(format: 1)"),
    ("p.graph.ron", r#"Graph(format: 1, inputs: { "in": { "n": Int } }, outputs: { "out": { "n": Int } }, nodes: {})"#),
    ("p.prefab.ron", r#"Prefab(format: 1, behaviours: [(graph: "p")])"#),
    (
        LEVEL,
        "Level(format:1, entry: \"a\", // Mine.\r\n objects: {\"b\": (prefab: \"p\"), \"a\": (prefab: \"p\", at: (1, 2))},\r
        tiles: (size: (3, 2), tilesets: [(image: \"t.png\")], layers: [(name: \"low\", rows: [\" 1  2h 3\", /* none */ \"\"]),\r
        (name: \"high\")]))",
    ),
];

fn saved(project: &mut Project) -> BTreeMap<Name, Vec<u8>> {
    project.save().unwrap();
    let files = project.files();
    files.list().unwrap().into_iter().map(|file| (file.clone(), files.read(&file).unwrap().into_owned())).collect()
}

fn edit_tiles(tiles: &mut TileMap, rng: &mut Rng) {
    let [from, to] = [(); 2].map(|()| (rng.i32(-2..8), rng.i32(-2..8)));
    let (count, block) = (tiles.layers.len(), Block::between(from, to));
    let layer = rng.usize(..=count);
    let (plane, words) =
        if layer == count { (Plane::Collision, ["#", "o", "."]) } else { (Plane::Layer(layer), ["0", "3v", "."]) };
    let picked = Stamp::pick(tiles, plane, &block).filter(|_| rng.bool());
    let stamp = picked.unwrap_or_else(|| Stamp::one(words[rng.usize(..3)])).turned(Turn::ALL[rng.usize(..3)]);
    match rng.u8(..10) {
        0 => tiles.resize((rng.u32(1..8), rng.u32(1..8)), (from.0 - 3, from.1 - 3)),
        1 => tiles.layers.insert(layer, tiles.new_layer(rng.u64(..).to_string().into())),
        2 if layer < count => _ = tiles.layers.remove(layer),
        3 if layer < count => tiles.layers.swap(0, layer),
        4 if layer < count => (tiles.layers[layer].locked, tiles.layers[layer].opacity) = (rng.bool(), rng.f64()),
        5 | 6 => stamp.paint(tiles, plane, from, &Cover::flood(tiles, plane, from)),
        _ => stamp.paint(tiles, plane, from, &Cover::of(tiles, [block])),
    }
}

fn edit(stage: &mut Stage<'_>, rng: &mut Rng) {
    let (level, by) = (stage.level, vec2(rng.f32(), rng.f32()) * 99.0);
    let some = BTreeSet::from_iter(level.objects.keys().filter(|_| rng.u8(..3) == 0).cloned());
    match rng.u8(..12) {
        0 => {
            _ = stage.change(|level| {
                objects::add(level, "p", Placement { prefab: Some("p".into()), ..Placement::default() })
            })
        }
        1 => _ = objects::add_copies(stage, "l", &objects::own(level, &some), by),
        2 => objects::remove(stage, &some),
        3 => stage.change(|new| objects::shift(new, level, &some, by)),
        4 | 5 if !level.objects.is_empty() => {
            links::add(stage, [(); 2].map(|()| rng.usize(..level.objects.len())), &"out".into(), &"in".into());
        }
        6 => rng.choice(links::find(stage)).iter().for_each(|link| links::remove(stage, link)),
        _ => stage.change_tiles(|tiles| edit_tiles(tiles, rng)),
    }
}

#[test]
fn undoing_any_series_of_level_edits_restores_every_byte() {
    for seed in 0..40 {
        let (folder, rng, file) = (tempfile::tempdir().unwrap(), &mut Rng::with_seed(seed), Name::from(LEVEL));
        FILES.into_iter().for_each(|(file, text)| fs::write(folder.path().join(file), text).unwrap());
        fs::write(folder.path().join("t.png"), encode_png(&Image::new((32, 32))).unwrap()).unwrap();
        let source = Source::project(Files::Folder(folder.path().into()));
        let project = &mut Project::load(source.clone(), Catalog::new());
        let first = saved(project);
        for _ in 0..60 {
            let mut commands = Commands::default();
            match rng.u8(..20) {
                0 => _ = saved(project),
                1 => _ = project.undo(),
                2 => _ = project.redo(),
                _ => edit(&mut Stage::new(project, &file, &mut commands).unwrap(), rng),
            }
            for command in commands.0 {
                let Command::Put(file, contents) = command else { panic!("seed {seed}: an edit was refused") };
                project.put(&file, contents);
            }
            project.end_gesture();
            project.check();
            project.check_assets();
            assert_eq!(project.problems().find(|problem| problem.is_error()), None, "seed {seed}");
        }
        while !project.redo().is_empty() {}
        let last = saved(project);
        assert_ne!(last, first, "seed {seed}");
        assert_eq!(source.read().0.levels, project.documents().levels, "seed {seed}");
        while !project.undo().is_empty() {}
        assert_eq!(saved(project), first, "seed {seed}");
        while !project.redo().is_empty() {}
        assert_eq!(saved(project), last, "seed {seed}");
    }
}

//! Checks that `walk.path` is optimal, against the scenarios of the Moving AI pathfinding benchmarks.
//!
//! `WIREWORK_MOVINGAI=FOLDER cargo test --release --test movingai -- --ignored`, for a folder of `.map` and `.scen` files.

#![cfg(test)]

use std::{collections::BTreeMap, env, fs, path::Path, sync::Arc};

use wirework::{Output, Value, Vec2};
use wirework_game::{Files, Game, Project, Source, Start};
use wirework_vm::Options;

/// Logs the path from one cell to another, as `walk.path` gives it, by its length in cells. With none, it logs -1.
const FINDER: &str = r#"Graph(format: 1, variables: {"length": (type: Float), "way": (type: List(Vec2))}, nodes: {
    "find": (is: "event.input", with: {"port": Name("find")}, then: {"out": ["place"]}),
    "place": (is: "object.set_position", with: {"position": Expr("cell_centre(from) + Vec2(0, 4)")}, args: {"from": Wire("find.from")}, then: {"out": ["search"]}),
    "search": (is: "var.set", with: {"name": Name("way"), "value": Expr("path(self, cell_centre(to) + Vec2(0, 4))")}, args: {"to": Wire("find.to")}, then: {"out": ["clear"]}),
    "clear": (is: "var.set", with: {"name": Name("length"), "value": Expr("if way.is_empty then -1.0 else 0.0")}, then: {"out": ["each"]}),
    "each": (is: "flow.for", with: {"from": Int(1), "to": Expr("way.length - 1")}, then: {"body": ["add"], "done": ["say"]}),
    "add": (is: "var.set", with: {"name": Name("length"), "value": Expr("length + distance(way[i], way[i - 1]) / 16")}, args: {"i": Wire("each.index")}),
    "say": (is: "debug.log", with: {"text": Text("{length}")}),
})"#;

#[test]
#[ignore = "needs the benchmark's files"]
fn every_scenario_has_its_optimal_length() {
    let folder = env::var_os("WIREWORK_MOVINGAI").expect("WIREWORK_MOVINGAI must name a folder");
    let (folder, mut games, mut count) = (Path::new(&folder), BTreeMap::new(), 0);
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "scen")) {
        for row in fs::read_to_string(&file).unwrap().lines().skip(1).filter(|row| !row.trim().is_empty()) {
            let fields: Vec<_> = row.split_whitespace().collect();
            let [x, y, to_x, to_y, optimal] = [4, 5, 6, 7, 8].map(|index| fields[index].parse::<f64>().unwrap());
            let map = folder.join(Path::new(fields[1]).file_name().unwrap());
            let game = games.entry(map).or_insert_with_key(|map| game(&fs::read_to_string(map).unwrap()));
            let (from, to) = (Vec2::new(x, y), Vec2::new(to_x, to_y));
            let (found, expected) = (length(game, from, to), if optimal == 0.0 && from != to { -1.0 } else { optimal });
            assert!((found - expected).abs() <= expected.abs() * 1e-5, "{}: found {found} for {row}", file.display());
            count += 1;
        }
    }
    assert!(count > 0, "{} has no scenarios", folder.display());
    println!("{count} scenarios on {} maps", games.len());
}

fn game(map: &str) -> Game {
    let rows = map.lines().skip_while(|line| line.trim() != "map").skip(1).map(str::trim).filter(|row| !row.is_empty());
    let walls: Vec<_> = rows.map(|row| row.replace(|sign| sign != '.', "#")).collect();
    let size = (walls[0].len(), walls.len());
    let level = format!(
        r#"Level(format: 1, objects: {{"finder": (prefab: "finder")}}, tiles: (size: {size:?}, collision: {walls:?}))"#
    );
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("project.ron", r#"Project(format: 1, start: "map", events: {"find": {"from": Vec2, "to": Vec2}})"#),
        ("finder.prefab.ron", r#"Prefab(format: 1, collider: (size: (8, 8)), behaviours: [(graph: "finder")])"#),
        ("finder.graph.ron", FINDER),
        ("map.level.ron", &level),
    ] {
        fs::write(folder.path().join(file), text).unwrap();
    }
    let project =
        Project::load(Source::project(Files::Folder(folder.path().into())), Arc::new(wirework::nodes::standard()));
    let mut game = Game::new(&project.compile(Options::default()).unwrap(), 0);
    game.start(&Start::Project).unwrap();
    game.tick().unwrap();
    game
}

fn length(game: &mut Game, from: Vec2, to: Vec2) -> f64 {
    game.vm.broadcast("find", &[("from", Value::Vec2(from)), ("to", Value::Vec2(to))]).unwrap();
    game.tick().unwrap();
    match &game.vm.take_output().collect::<Vec<_>>()[..] {
        [Output::Log { text, .. }] => text.parse().unwrap(),
        other => panic!("{other:?}"),
    }
}

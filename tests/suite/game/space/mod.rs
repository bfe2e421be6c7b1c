//! Movement, walks, triggers, queries, tiles and the camera.

mod camera;
mod meeting;
mod routes;
mod steering;
mod tiles;
mod walks;

use super::{
    story::{after, chain, chains},
    *,
};

/// A walker that covers two pixels in a tick.
const WALKER: &str = "collider: (size: (8, 8)), walker: (speed: 120)";
const ON_GRID: &str = "collider: (size: (16, 16)), walker: (speed: 120, grid: true)";
const NOTHING: [&str; 0] = [];

const OPEN: [&str; 5] = ["........"; 5];
/// A wall with a gap at the bottom.
const DIVIDED: [&str; 5] = ["...#....", "...#....", "...#....", "...#....", "........"];

/// A project whose level has these walls, in cells of 16 pixels, and these placements. Its player `hero` starts at
/// (24, 32). The nodes are those of a graph of the whole game.
fn yard(walls: &[&str], objects: &str, nodes: &str) -> Folder {
    let folder = Folder::empty();
    folder.write(
        "project.ron",
        r#"Project(format: 1, start: "one", player: "hero", graphs: ["main"], screen: (64, 48),
            events: {"ping": {}, "pong": {}}, globals: {"flag": (type: Bool), "n": (type: Int)})"#,
    );
    let size = (walls[0].len(), walls.len());
    folder.write(
        "one.level.ron",
        format!(r#"Level(format: 1, entry: "entry", objects: {{ "entry": (at: (24, 32)), {objects} }}, tiles: (size: {size:?}, collision: {walls:?}))"#),
    );
    folder.write("main.graph.ron", format!("Graph(format: 1, nodes: {{ {nodes} }})"));
    folder.prefab("hero", WALKER, "").prefab("crate", "collider: (size: (16, 16))", "").prefab("npc", WALKER, "")
}

fn hero(game: &Game) -> (f64, f64) {
    let feet = game.world.position(game.vm.player());
    ((feet.x * 1e6).round() / 1e6, (feet.y * 1e6).round() / 1e6)
}

/// Lines without their ticks.
fn words(lines: Vec<String>) -> Vec<String> {
    lines.iter().map(|line| line.split_once(' ').unwrap().1.into()).collect()
}

/// Nodes that run `line` on `ping`, and log how it ends.
fn walking(line: &str) -> String {
    chain(&["on ping", &format!("{line} arrived>yes blocked>no"), "yes: log arrived"]) + &chain(&["no: log blocked"])
}

fn blank_png(folder: &Folder, file: &str, size: (u32, u32)) {
    folder.write(file, wirework_game::encode_png(&wirework_render::Image::new(size)).unwrap());
}

mod history;
mod objects;
mod tiles;

use wirework_graph::document::{Level, Placement};
use wirework_render::Image;

use super::*;

const LEVEL: &str = "yard.level.ron";
const COLUMNS: f32 = 12.0;

const YARD: &str = r#"// Drawn by hand.
Level(
    format: 1,
    objects: {
        "door": (prefab: "door", at: (152, 48)), // the way out
        "lever": (prefab: "lever", at: (40, 48)),
    },
    tiles: (
        size: (12, 6),
        tilesets: [(image: "tiles.png")],
        layers: [
            (
                name: "ground",
                rows: [
                    "0 0 0 0 0 0 0 0 0 0 0 0",
                    "0 1 1 1 0 0 0 0 0 0 0 0", // a pond
                    "0 1 0 1 0 0 0 0 0 0 0 0",
                    "0 1 1 1 0 0 0 0 0 0 0 0",
                    "",
                    "",
                ],
            ),
        ],
    ),
)
"#;

const FILES: [(&str, &str); 6] = [
    (LEVEL, YARD),
    ("lever.graph.ron", r#"Graph(format: 1, outputs: { "pulled": { "force": Int }, "stuck": {} }, nodes: {})"#),
    (
        "door.graph.ron",
        r#"Graph(format: 1, inputs: { "close": {}, "open": { "force": Int } }, nodes: {},
            variables: { "hp": (type: Int, value: Int(3), exposed: true), "key": (type: Object, exposed: true) })"#,
    ),
    (
        "lever.prefab.ron",
        r#"Prefab(format: 1, sprite: (image: "tiles.png", size: (16, 16)), behaviours: [(graph: "lever")])"#,
    ),
    (
        "door.prefab.ron",
        r#"Prefab(format: 1, sprite: (image: "tiles.png", size: (16, 16)), behaviours: [(graph: "door")])"#,
    ),
    ("torch.prefab.ron", "Prefab(format: 1, light: (radius: 32, offset: (0, -16)), emitter: (offset: (16, 0)))"),
];

/// Four tiles across and two down.
fn tileset() -> Vec<u8> {
    wirework_game::encode_png(&Image::from_fn((64, 32), |x, y| [x as u8, y as u8, 0, 255])).unwrap()
}

/// An editor that shows the yard, after some of the files above have been replaced.
fn user_with(files: &[(&str, &str)]) -> User {
    User::with(GRAPH, |project| {
        let Files::Folder(folder) = &project else { unreachable!() };
        FILES.iter().chain(files).for_each(|(file, text)| fs::write(folder.join(file), text).unwrap());
        fs::write(folder.join("tiles.png"), tileset()).unwrap();
        let mut editor = Editor::new(Source::project(project), catalog());
        editor.show_file(LEVEL.into());
        editor
    })
}

fn user() -> User {
    user_with(&[])
}

impl User {
    /// Where a pixel of the level is on the screen, while it has its first width.
    fn pixel(&self, x: f32, y: f32) -> Pos2 {
        let map = self.rect("Map");
        map.min + vec2(x, y) * map.width() / (16.0 * COLUMNS)
    }

    fn cell(&self, x: u8, y: u8) -> Pos2 {
        self.pixel(f32::from(x) * 16.0 + 8.0, f32::from(y) * 16.0 + 8.0)
    }

    /// Where a tile is in the Inspector.
    fn tile(&self, number: u8) -> Pos2 {
        self.rect("Tiles").lerp_inside(vec2((f32::from(number % 4) + 0.5) / 4.0, (f32::from(number / 4) + 0.5) / 2.0))
    }

    fn tap(&mut self, at: Pos2) {
        self.click_with(PointerButton::Primary, at);
    }

    /// Replaces a field's text.
    fn refill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.keys(Modifiers::COMMAND, Key::A);
        self.enter(text);
    }

    fn saved_file(&mut self, file: &str) -> String {
        self.keys(Modifiers::COMMAND, Key::S);
        self.on_disk(file)
    }

    fn level(&mut self) -> Level {
        wirework_graph::text::read("", &self.saved_file(LEVEL)).unwrap()
    }

    fn placement(&mut self, id: &str) -> Placement {
        self.level().objects[id].clone()
    }
}

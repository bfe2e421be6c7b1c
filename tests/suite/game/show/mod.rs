//! Dialogue, widgets, sprites, lights and effects: what their nodes do, and the pixels that come of it.

mod assets;
mod dialogue;
mod effects;
mod lights;
mod menus;
mod sprites;
mod texts;
mod widgets;

use wirework_game::encode_png;
use wirework_graph::document::Colors;
use wirework_render::{Bounds, Image, Pixel};

use super::story::{after, chain, chains};
use super::*;

const FLOOR: Pixel = [200, 200, 200, 255];
const BLACK: Pixel = [0, 0, 0, 255];
const WHITE: Pixel = [255; 4];
const RED: Pixel = [255, 0, 0, 255];
const GREEN: Pixel = [0, 255, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];
const NOTHING: [&str; 0] = [];

/// Where the hero's sprite is, and a pixel in it.
const HERO: Bounds = Bounds::new(96, 92, 8, 8);
const CHEST: (u32, u32) = (100, 96);

/// A grey floor that fills the frame, and on it at (100, 100) a `hero` with these flows.
///
/// Its `sheet.png` has four frames of 8 by 8: red, green, blue and white, each with a black top left pixel.
fn stage(flows: &[&[&str]]) -> Folder {
    let folder =
        Folder::with_level(r#""floor": (prefab: "floor", at: (160, 180)), "hero": (prefab: "hero", at: (100, 100))"#);
    folder.edit("project.ron", r#"events: {"ping": {}}"#, r#"events: {"ping": {}, "pong": {}}, ui: ()"#);
    folder.write("floor.prefab.ron", r#"Prefab(format: 1, sprite: (image: "floor.png", layer: -1))"#);
    folder.paint("floor.png", (320, 180), |_, _| FLOOR);
    folder.paint("sheet.png", (32, 8), |x, y| {
        if (x % 8, y) == (0, 0) { BLACK } else { [RED, GREEN, BLUE, WHITE][x as usize / 8] }
    });
    folder.prefab("hero", r#"sprite: (image: "sheet.png", size: (8, 8))"#, &chains(flows))
}

/// The same with one flow, which runs on tick 0.
fn starting(lines: &[&str]) -> Folder {
    stage(&[&[&["event.start"], lines].concat()])
}

impl Folder {
    fn paint(&self, file: &str, size: (u32, u32), pixel: impl FnMut(u32, u32) -> Pixel) {
        self.write(file, encode_png(&Image::from_fn(size, pixel)).unwrap());
    }

    /// Adds settings to the project's `ui`.
    fn ui(self, settings: &str) -> Self {
        self.edit("project.ron", "ui: (", &format!("ui: ({settings},"));
        self
    }

    /// Adds components to the hero's prefab.
    fn hero_with(self, components: &str) -> Self {
        self.edit("hero.prefab.ron", "sprite:", &format!("{components}, sprite:"));
        self
    }

    /// Adds a graph to open as a screen.
    fn screen(self, name: &str, lines: &[&str]) -> Self {
        self.write(&format!("{name}.graph.ron"), format!("Graph(format: 1, nodes: {{ {} }})", chain(lines)));
        self
    }
}

/// The frame, which must be the same after a save and a load. Drawing it must change nothing.
#[track_caller]
fn shot(game: &mut Game) -> Image {
    let (mut twin, hash) = (Game::new(game.build(), 99), game.hash());
    twin.load(&game.save().unwrap()).unwrap();
    let frame = game.screenshot();
    assert!(frame == twin.screenshot(), "a loaded game looks different");
    assert_eq!(game.hash(), hash);
    frame
}

#[track_caller]
fn pixel(game: &mut Game, (x, y): (u32, u32)) -> Pixel {
    shot(game).get(x, y)
}

/// The smallest rectangle round the pixels that pass a test.
fn extent(frame: &Image, test: impl Fn(Pixel) -> bool) -> Bounds {
    let (width, found) = (frame.size().0 as i32, frame.pixels().iter().zip(0..).filter(|(pixel, _)| test(**pixel)));
    let grow = |a: Bounds, b: Bounds| {
        let (x, y) = (a.x.min(b.x), a.y.min(b.y));
        Bounds::new(x, y, a.right().max(b.right()) - x, a.bottom().max(b.bottom()) - y)
    };
    found.map(|(_, at)| Bounds::new(at % width, at / width, 1, 1)).reduce(grow).unwrap_or_default()
}

/// The same for one colour.
fn area(frame: &Image, color: Pixel) -> Bounds {
    extent(frame, |pixel| pixel == color)
}

fn count(frame: &Image, color: Pixel) -> usize {
    frame.pixels().iter().filter(|pixel| **pixel == color).count()
}

fn theme() -> Colors {
    Colors::default()
}

fn shown(game: &Game) -> Vec<String> {
    game.world.shown_texts(&game.vm).iter().map(ToString::to_string).collect()
}

/// Presses each action for a tick, with a tick after each, and gives what was said without its ticks.
fn press(game: &mut Game, actions: &str) -> Vec<String> {
    untimed(actions.split(' ').flat_map(|action| [hold(game, action, 1), run(game, 1)].concat()).collect())
}

fn untimed(lines: Vec<String>) -> Vec<String> {
    lines.iter().map(|line| line.split_once(' ').unwrap().1.into()).collect()
}

#[test]
fn a_steady_frame_with_everything_in_it_allocates_nothing() {
    let folder = starting(&[
        "light.set_ambient",
        "effect.burst seconds=9.0 glow=true",
        "effect.emote seconds=9.0",
        "effect.flash seconds=9.0",
        "effect.float_text text='Ow seconds=9.0",
        "ui.toast text='Saved",
        "ui.panel name='box size=Vec2(90,60)",
        "ui.label text='Gold inside='box",
        "ui.bar value=0.5 inside='box anchor=@bottom",
        "ui.image image='sheet.png scale=2 anchor=@right",
        "dialogue.choice text='Well? speaker='Ann portrait='sheet.png option1='Yes option2='No",
    ]);
    let mut game = folder.hero_with("light: (flicker: 0.5), emitter: ()").game();
    assert_eq!(run(&mut game, 12), NOTHING);
    let mut frame = shot(&mut game);
    assert_eq!(allocation_counter::measure(|| game.draw(&mut frame)).count_total, 0);
}

#[test]
fn absurd_numbers_and_frames_of_any_size_are_drawn_without_a_panic() {
    for number in ["1e300", "-1e300", "0.0/0.0", "0.0", "-3.0"] {
        let (vector, whole) =
            (format!("Vec2({number},{number})"), if number.starts_with('-') { i64::MIN + 1 } else { i64::MAX });
        let flows = [
            format!("ui.panel name='box size={vector}"),
            format!("ui.panel size={vector} at={vector} anchor=@object"),
            format!("ui.label name='text text='a~b~c\nd at={vector} width={whole} scale={whole} panel=true"),
            format!("ui.image image='sheet.png at={vector} size={vector} frames={whole} fps={number} scale={whole}"),
            format!("ui.bar value={number} size={vector} inside='box anchor=@center"),
            format!("ui.flash name='box shake={whole} seconds={number}"),
            format!("ui.float_text text='a at={vector} scale={whole} seconds={number}"),
            format!("ui.menu items=['a','b'] notes=['n'] at={vector} rows={whole} columns={whole} width={whole}"),
            format!("ui.roll text='#~a speed={whole} inside='box"),
            format!("ui.toast text='a seconds={number}"),
            format!(
                "effect.burst offset={vector} count={whole} size={whole} speed={number} gravity={number} glow=true"
            ),
            format!("effect.float_text text='a offset={vector} seconds={number}"),
            format!("light.set radius={number} flicker={number}"),
            format!("light.set_ambient seconds={number}"),
            format!("dialogue.say text='a portrait='floor.png face={whole} seconds={number}"),
        ];
        // Each has a flow of its own, so that a fault in one does not stop the rest.
        let node = |(index, line): (usize, &String)| chain(&[&format!("n{index:02}: event.start"), line]);
        let folder = stage(&[]).ui(r#"panel: "sheet.png""#);
        folder.edit(
            "hero.graph.ron",
            "nodes: {",
            &format!("nodes: {{ {}", flows.iter().enumerate().map(node).collect::<String>()),
        );
        let mut game = folder.game();
        for size in [(320, 180), (1, 1), (0, 0), (700, 9)] {
            run(&mut game, 1);
            let mut frame = Image::new(size);
            game.draw(&mut frame);
            assert!(frame.pixels().iter().all(|pixel| pixel[3] == u8::MAX), "{number} at {size:?}");
        }
    }
}

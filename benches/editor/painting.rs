//! Painting a level of 1,000 by 1,000 cells and three full layers, with unsaved work being kept against a crash.
//!
//! Prints `editor level CASE MEDIAN SLOWEST`, in milliseconds a frame.

use std::{
    error::Error,
    fs,
    time::{Duration, Instant},
};

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use wirework_editor::{Editor, Home};
use wirework_game::{Files, Source, encode_png};
use wirework_graph::signature::Catalog;
use wirework_render::Image;

const SIDE: usize = 1000;
const OBJECTS: usize = 200;
const FILE: &str = "large.level.ron";
/// The middle of the view.
const MIDDLE: Pos2 = pos2(960.0, 450.0);

pub fn run() -> Result<(), Box<dyn Error>> {
    let (folder, home) = (tempfile::tempdir()?, tempfile::tempdir()?);
    // The lower half of the tiles are partly clear.
    let tiles =
        Image::from_fn((256, 256), |x, y| if y < 128 || x % 4 > 0 { [x as u8, y as u8, 9, 255] } else { [0; 4] });
    fs::write(folder.path().join("tiles.png"), encode_png(&tiles)?)?;
    fs::write(folder.path().join("project.ron"), "Project(format: 1)")?;
    fs::write(
        folder.path().join("rock.prefab.ron"),
        r#"Prefab(format: 1, sprite: (image: "tiles.png", size: (16, 16)))"#,
    )?;
    let mut saved = level();
    fs::write(folder.path().join(FILE), &saved)?;
    let source = Source::project(Files::Folder(folder.path().into()));
    let mut editor = Editor::new(source, Catalog::new()).with_home(Home::open(home.path().into()));
    editor.show_file(FILE.into());
    let window = &mut Window { ctx: Context::default(), editor, frames: 0, times: Vec::new() };
    let mut require_change = |window: &mut Window, case: &str| -> Result<(), Box<dyn Error>> {
        window.press(Modifiers::COMMAND, Key::S);
        let before = std::mem::replace(&mut saved, fs::read_to_string(folder.path().join(FILE))?);
        if saved == before { Err(format!("`{case}` changed nothing").into()) } else { Ok(()) }
    };

    // A level this large opens at its own size, and its brush takes the tile under a right click.
    window.wait(10);
    window.press(Modifiers::NONE, Key::B);
    [true, false].into_iter().for_each(|pressed| window.button(MIDDLE, PointerButton::Secondary, pressed));
    window.strokes("near", 380.0);
    require_change(window, "near")?;

    window.times.clear();
    for (modifiers, key) in [(Modifiers::COMMAND, Key::Z), (Modifiers::COMMAND, Key::Y)].repeat(5) {
        window.press(modifiers, key);
        window.wait(1);
    }
    window.report("undo");
    for _ in 0..60 {
        window.press(Modifiers::NONE, Key::ArrowRight);
    }
    window.report("pan");
    window.press(Modifiers::NONE, Key::Home);
    window.wait(130);
    window.report("zoom-out");
    window.strokes("far", 300.0);
    require_change(window, "far")?;

    window.press(Modifiers::NONE, Key::R);
    window.times.clear();
    window.button(pos2(580.0, 93.0), PointerButton::Primary, true);
    window.button(pos2(1340.0, 840.0), PointerButton::Primary, false);
    window.wait(130);
    window.report("fill-everything");
    require_change(window, "fill-everything")
}

struct Window {
    ctx: Context,
    editor: Editor,
    frames: u32,
    times: Vec<Duration>,
}

impl Window {
    /// Draws five circles of a second each. The frames after each go on until its draft is due.
    fn strokes(&mut self, case: &str, radius: f32) {
        let (mut during, mut after) = (Vec::new(), Vec::new());
        for circle in 0..5_u8 {
            let at = |frame: u8| {
                MIDDLE
                    + egui::Vec2::angled(f32::from(frame) / 60.0 * std::f32::consts::TAU)
                        * (radius - f32::from(circle) * 40.0)
            };
            self.times.clear();
            self.button(at(0), PointerButton::Primary, true);
            (1..60).for_each(|frame| self.frame(vec![Event::PointerMoved(at(frame))]));
            during.append(&mut self.times);
            self.button(at(60), PointerButton::Primary, false);
            self.wait(70);
            after.append(&mut self.times);
        }
        for (times, part) in [(during, "stroke"), (after, "stroke-end")] {
            self.times = times;
            self.report(&format!("{case}-{part}"));
        }
    }

    fn report(&mut self, case: &str) {
        self.times.sort();
        let [median, slowest] =
            [self.times.len() / 2, self.times.len() - 1].map(|at| self.times[at].as_secs_f64() * 1000.0);
        println!("editor level {case} {median:.2} {slowest:.2}");
        self.times.clear();
    }

    fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.frame(vec![
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE },
        ]);
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = RawInput { screen_rect, time: Some(f64::from(self.frames) / 60.0), events, ..RawInput::default() };
        let started = Instant::now();
        let output = self.ctx.run_ui(input, |ui| self.editor.show(ui));
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        self.times.push(started.elapsed());
    }
}

fn level() -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let layers = [("ground", 0..128), ("plants", 128..192), ("roofs", 192..256)].map(|(name, tiles)| {
        let mut row = || Vec::from_iter((0..SIDE).map(|_| rng.u32(tiles.clone()).to_string())).join(" ");
        format!(
            "(name: \"{name}\", rows: [\n{}]),\n",
            String::from_iter((0..SIDE).map(|_| format!("\"{}\",\n", row())))
        )
    });
    let mut object =
        |index| format!("\"rock{index}\": (prefab: \"rock\", at: ({}, {})),\n", rng.u32(..4000), rng.u32(..4000));
    let (layers, objects) = (layers.concat(), String::from_iter((0..OBJECTS).map(&mut object)));
    let tiles = format!("(size: ({SIDE}, {SIDE}), tilesets: [(image: \"tiles.png\")], layers: [\n{layers}])");
    format!("Level(format: 1, objects: {{\n{objects}}}, tiles: {tiles})")
}

//! The CPU time of the editor's frames on large graphs, from input to tessellated triangles, in a 1920 by 1080 window.
//!
//! Prints `editor NODES CASE MILLISECONDS` for each case: the median of its frames. An edit has two frames, and so two
//! times. Arguments give other numbers of nodes, and `level` times only the painting of a large level.

#[path = "editor/painting.rs"]
mod painting;

use std::{error::Error, fmt::Write, time::Instant};

use egui::{Context, Event, Key, Modifiers, RawInput, Rect, pos2, vec2};
use wirework_editor::Editor;
use wirework_game::{Files, Source};

const FRAMES: usize = 31;
/// The nodes of one flow, which is one row of the page.
const ACROSS: usize = 50;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let only_level = std::env::args().any(|argument| argument == "level");
    if only_level || wanted.is_empty() {
        painting::run()?;
    }
    for count in if wanted.is_empty() && !only_level { vec![2_000, 20_000] } else { wanted } {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("project.ron"), "Project(format: 1)")?;
        std::fs::write(folder.path().join("main.graph.ron"), graph(count)?)?;
        let editor = Editor::new(
            Source::project(Files::Folder(folder.path().into())),
            wirework::nodes::standard().catalog().clone(),
        );
        let mut window = Window { ctx: Context::default(), editor, frames: 0, count };

        // A page opens at its top left, where about fifty of these nodes show.
        window.report("50-in-view");
        window.frame(vec![Event::PointerMoved(pos2(360.0, 100.0))]);
        (0..3).for_each(|_| window.press(Modifiers::NONE, Key::ArrowRight));
        window.report_edit("move", |window| window.press(Modifiers::SHIFT, Key::ArrowDown))?;

        window.press(Modifiers::NONE, Key::Enter);
        (0..8).for_each(|_| window.hover());
        window.report_edit("type", |window| {
            // Another number replaces the whole text.
            let all = Event::Key {
                key: Key::A,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::COMMAND,
            };
            window.frame(vec![all, Event::Text(window.frames.to_string())]);
        })?;
        (0..2).for_each(|_| window.press(Modifiers::NONE, Key::Escape));

        // The farthest that labels and pins are drawn from.
        window.frame(vec![Event::PointerMoved(pos2(360.0, 100.0))]);
        window.frame(vec![Event::Zoom(0.51)]);
        window.report("200-in-view");
        window.press(Modifiers::NONE, Key::F);
        window.report("all-in-view");
    }
    Ok(())
}

struct Window {
    ctx: Context,
    editor: Editor,
    frames: u32,
    count: usize,
}

impl Window {
    fn report(&mut self, case: &str) {
        let times = Vec::from_iter((0..FRAMES).map(|_| self.time(Self::hover)));
        println!("editor {} {case} {:.2}", self.count, median(times));
    }

    /// An edit takes two frames: one makes it and checks the graph, and the next shows the outcome.
    fn report_edit(&mut self, case: &str, edit: impl Fn(&mut Self)) -> Result<(), String> {
        let state = |editor: &Editor| editor.graph().map(|graph| (graph.nodes["n2"].clone(), graph.layout["n2"]));
        let before = state(&self.editor);
        let (first, second) = (0..FRAMES).map(|_| (self.time(&edit), self.time(Self::hover))).unzip();
        println!("editor {} {case} {:.2} {:.2}", self.count, median(first), median(second));
        if state(&self.editor) == before { Err(format!("`{case}` changed nothing")) } else { Ok(()) }
    }

    /// In milliseconds.
    fn time(&mut self, work: impl Fn(&mut Self)) -> f64 {
        let started = Instant::now();
        work(self);
        started.elapsed().as_secs_f64() * 1000.0
    }

    fn hover(&mut self) {
        self.frame(vec![Event::PointerMoved(pos2(800.0 + (self.frames % 64) as f32, 400.0))]);
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1920.0, 1080.0)));
        let input = RawInput { screen_rect, time: Some(f64::from(self.frames) / 60.0), events, ..RawInput::default() };
        let output = self.ctx.run_ui(input, |ui| self.editor.show(ui));
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Rows of flows, each an event and then steps that set a variable from an expression or wait.
fn graph(count: usize) -> Result<String, std::fmt::Error> {
    let (mut nodes, mut layout) = (String::new(), String::new());
    for index in 0..count {
        let (column, row) = (index % ACROSS, index / ACROSS);
        let node = match column {
            0 => r#"is: "event.start""#,
            _ if column % 2 == 0 => r#"is: "flow.wait", with: { "seconds": Float(0.5) }"#,
            _ => r#"is: "var.set", with: { "name": Name("hp"), "value": Expr("hp + 1") }"#,
        };
        let then =
            if column + 1 < ACROSS { format!(r#", then: {{ "out": ["n{}"] }}"#, index + 1) } else { String::new() };
        writeln!(nodes, r#""n{index}": ({node}{then}),"#)?;
        writeln!(layout, r#""n{index}": ({}, {}),"#, column * 272, row * 160)?;
    }
    Ok(format!(r#"Graph(format: 1, variables: {{ "hp": (type: Int) }}, nodes: {{ {nodes} }}, layout: {{ {layout} }})"#))
}

//! Drives the whole editor with pointer and key events, finding widgets by their accessibility labels.

mod canvas;
mod changing;
mod debugger;
mod files;
mod forms;
mod level;
mod panels;
mod workspace;

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use egui_kittest::{Harness, kittest::Queryable};
use tempfile::TempDir;
use wirework_game::{Files, Source};
use wirework_graph::{
    Type,
    document::{Graph, Input, Node},
    signature::{Catalog, FlowPins, Kind, Role, Signature},
};

use crate::Editor;

const FILE: &str = "main.graph.ron";

const GRAPH: &str = r#"// Written by hand.
Graph(
    format: 1,
    variables: { "hp": (type: Int), "name": (type: Text) },
    nodes: {
        "start": (is: "event.start", then: { "out": ["wait"] }), // first
        "wait": (is: "flow.wait", with: { "seconds": Float(1) }),
        "say": (is: "debug.log"),
        "get": (is: "var.get", with: { "name": Name("hp") }),
    },
    layout: {
        "start": (0, 0),
        "wait": (256, 0),
        "say": (512, 0),
        "get": (0, 160),
    },
)
"#;

/// An editor on a project in a temporary folder.
struct User {
    harness: Harness<'static, Editor>,
    folder: TempDir,
}

fn catalog() -> Catalog {
    let mut log = Signature::new("debug.log", Kind::Step, "Prints a line to the console.");
    (log.flow_in, log.flow_out) = (FlowPins::named(["in"]), FlowPins::named(["out"]));
    log.add_input("text", Type::Text, Role::Data, None);
    let mut catalog = Catalog::new();
    catalog.add(log);
    catalog
}

impl User {
    fn new(graph: &str) -> Self {
        Self::with(graph, |files| Editor::new(Source::project(files), catalog()))
    }

    fn with(graph: &str, open: impl FnOnce(Files) -> Editor) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("project.ron"), "Project(format: 1)").unwrap();
        fs::write(folder.path().join(FILE), graph).unwrap();
        let editor = open(Files::Folder(folder.path().into()));
        let builder = Harness::builder().with_size([1680.0, 760.0]).with_step_dt(0.05).with_max_steps(40);
        let mut user =
            Self { harness: builder.build_ui_state(|ui, editor: &mut Editor| editor.show(ui), editor), folder };
        user.settle();
        user
    }

    /// Long enough for popups to open, and for the next click not to be a double one.
    fn settle(&mut self) {
        self.harness.run_steps(8);
    }

    fn graph(&self) -> &Graph {
        self.harness.state().graph().unwrap()
    }

    fn input(&self, node: &str, pin: &str) -> Option<&Input> {
        self.graph().nodes[node].with.get(pin)
    }

    fn wires(&self, node: &str, output: &str) -> Vec<String> {
        self.graph().nodes[node].then.get(output).into_iter().flatten().map(ToString::to_string).collect()
    }

    /// The one node that the editor has given an id.
    fn added(&self) -> (String, &Node) {
        let added: Vec<_> = self.graph().nodes.iter().filter(|(id, _)| id.contains('_')).collect();
        assert_eq!(added.len(), 1);
        (added[0].0.to_string(), added[0].1)
    }

    /// Writes a file as another program would, and comes back to the editor.
    fn write(&mut self, file: &str, text: &str) {
        fs::write(self.folder.path().join(file), text).unwrap();
        self.come_back();
    }

    fn come_back(&mut self) {
        self.harness.event(Event::WindowFocused(true));
        self.settle();
    }

    /// Runs a command, or opens a file, from the palette.
    fn command(&mut self, name: &str) {
        self.keys(Modifiers::COMMAND, Key::P);
        self.enter(name);
    }

    fn on_disk(&self, file: &str) -> String {
        fs::read_to_string(self.folder.path().join(file)).unwrap()
    }

    fn saved(&mut self) -> String {
        self.keys(Modifiers::COMMAND, Key::S);
        self.on_disk(FILE)
    }

    fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The usual graph has loose nodes, which are warnings.
    fn sees_no_error(&self) -> bool {
        (self.sees("No problems") || self.sees(" warning")) && !self.sees(" error")
    }

    fn rect(&self, label: &str) -> Rect {
        self.harness.get_by_label(label).rect()
    }

    fn at(&self, label: &str) -> Pos2 {
        self.rect(label).center()
    }

    fn title_bar(&self, label: &str) -> Pos2 {
        self.rect(label).center_top() + vec2(0.0, 6.0)
    }

    /// A point below all the nodes.
    fn nowhere(&self) -> Pos2 {
        self.rect("Canvas").center_bottom() - vec2(0.0, 60.0)
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.input().modifiers;
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.harness.step();
    }

    fn click_with(&mut self, button: PointerButton, at: Pos2) {
        self.button(at, button, true);
        self.button(at, button, false);
        self.settle();
    }

    fn click(&mut self, label: &str) {
        self.click_with(PointerButton::Primary, self.at(label));
    }

    /// Drags without letting go.
    fn hold(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.button(from, button, true);
        self.harness.hover_at(from.lerp(to, 0.5));
        self.harness.hover_at(to);
        self.settle();
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.hold(PointerButton::Primary, from, to);
        self.button(to, PointerButton::Primary, false);
        self.settle();
    }

    fn wire(&mut self, from: &str, to: &str) {
        self.drag(self.at(from), self.at(to));
    }

    fn keys(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn key(&mut self, key: Key) {
        self.keys(Modifiers::NONE, key);
    }

    fn undo(&mut self) {
        self.keys(Modifiers::COMMAND, Key::Z);
    }

    fn type_text(&mut self, text: &str) {
        text.chars().for_each(|letter| self.harness.event(Event::Text(letter.into())));
        self.settle();
    }

    fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.key(Key::Enter);
    }

    /// Clicks a field or a button that asks for text, and answers.
    fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.enter(text);
    }
}

//! The editor's own window.

use eframe::{NativeOptions, Renderer};
use wirework_game::window::WindowError;

use crate::{Editor, type_ahead::TypeAhead};

/// Shows the editor in a window until that is closed. It draws with wgpu, or failing that with OpenGL.
pub fn run(editor: &mut Editor) -> Result<(), WindowError> {
    let outcome = match run_with(Renderer::Wgpu, editor) {
        Err(eframe::Error::Wgpu(_)) => run_with(Renderer::Glow, editor),
        outcome => outcome,
    };
    outcome.map_err(|error| match error {
        eframe::Error::WinitEventLoop(error) => WindowError::no_display(&error),
        other => WindowError::Open(other.to_string()),
    })
}

fn run_with(renderer: Renderer, editor: &mut Editor) -> eframe::Result {
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]).with_min_inner_size([720.0, 420.0]);
    let options = NativeOptions { viewport, renderer, ..NativeOptions::default() };
    eframe::run_native("Wirework", options, Box::new(|_| Ok(Box::new(App(editor, TypeAhead::default())))))
}

struct App<'a>(&'a mut Editor, TypeAhead);

impl eframe::App for App<'_> {
    fn raw_input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        self.1.pace(ctx, input);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}

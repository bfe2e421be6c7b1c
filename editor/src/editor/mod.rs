//! The whole editor: what it holds, and the order of things in a frame.

mod act;
mod apply;
mod navigate;
mod refactoring;
mod running;
mod tabs;
mod testing;
mod upkeep;
mod views;

use std::sync::Arc;

use egui::{CentralPanel, Context, Frame, Id, Margin, Panel, Ui, ViewportCommand};
use wirework_game::Source;
use wirework_graph::{Name, document::Graph, signature::Catalog};
use wirework_vm::Library;
use wirework_world::World;

use self::{upkeep::Upkeep, views::Views};
use crate::{
    canvas::Overlay,
    command::{Command, Commands},
    dialog::Dialog,
    dock::{Dock, Layout, Tab},
    home::Home,
    panels::{self, Palette, Template},
    project::Project,
    theme,
};

/// The editor, with one project open. [`run`](crate::run) gives it a window, and [`show`](Self::show) any other place.
pub struct Editor {
    project: Project,
    views: Views,
    upkeep: Upkeep,
    dock: Dock,
    home: Home,
    templates: Vec<Template>,
    library: Option<Arc<Library<World>>>,
    dialog: Option<Dialog>,
    palette: Option<Palette>,
    /// Where to go as soon as nothing is unsaved.
    leaving: Option<Destination>,
    /// Whether to go there whatever is unsaved.
    is_abandoned: bool,
    /// The widget that had the keyboard in the last frame.
    focus: Option<Id>,
    /// The window's title, once it has been set.
    title: Option<String>,
}

enum Destination {
    Desktop,
    /// Another project, and a file of it.
    Project(Source, Option<Name>),
}

impl Editor {
    /// Opens a project at its main graph, or one graph that is in no project.
    pub fn new(source: Source, catalog: Catalog) -> Self {
        let project = Project::load(source, catalog);
        let mut editor = Self {
            upkeep: Upkeep::new(&project),
            project,
            views: Views::default(),
            dock: Dock::new(&Layout::default(), |_| true),
            home: Home::default(),
            templates: Vec::new(),
            library: None,
            dialog: None,
            palette: None,
            leaving: None,
            is_abandoned: false,
            focus: None,
            title: None,
        };
        editor.settle_in();
        editor
    }

    /// Adds playing and debugging, with the library that its catalog is of.
    pub fn with_library(self, library: Arc<Library<World>>) -> Self {
        Self { library: Some(library), ..self }
    }

    /// Adds projects to those that the start screen offers.
    pub fn with_templates(self, templates: Vec<Template>) -> Self {
        Self { templates, ..self }
    }

    /// Has it remember things between runs, and brings back its layout and any work that was left unsaved.
    pub fn with_home(mut self, home: Home) -> Self {
        self.home = home;
        self.settle_in();
        self
    }

    /// Shows a file of the project, if it has that one.
    pub fn show_file(&mut self, file: Name) {
        if self.views.file.as_ref() != Some(&file) {
            self.views.trail.clear();
        }
        if self.project.has(&file) {
            self.dock.show(&Tab::File(file.clone()), self.views.file.as_ref());
            self.views.file = Some(file);
        }
    }

    /// The graph that is shown, as it is now.
    pub fn graph(&self) -> Option<&Graph> {
        self.project.documents().graphs.get(self.views.file.as_ref()?)
    }

    /// Has marks drawn over a graph, or none.
    pub fn set_overlay(&mut self, file: Name, overlay: Option<Overlay>) {
        match overlay {
            Some(overlay) => self.views.overlays.insert(file, overlay),
            None => self.views.overlays.remove(&file),
        };
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.before_frame(&ctx);
        let mut keys = Commands::default();
        if self.dialog.is_none() && self.palette.is_none() {
            panels::shortcuts(&ctx, &mut keys);
        }

        let mut commands = Commands::default();
        let frame = Frame::new().fill(theme::gutter()).inner_margin(Margin::symmetric(6, 5));
        Panel::top("menus").frame(frame).show_separator_line(false).show(ui, |ui| {
            let (index, is_playing) = (&self.views.index, self.views.play.is_some());
            panels::menus(ui, &self.project, index, is_playing, &|action| self.is_offered(action), &mut keys);
        });
        CentralPanel::no_frame().show(ui, |ui| self.show_tabs(ui, &mut commands));
        // What was typed in this frame comes before a shortcut that saves it.
        commands.0.append(&mut keys.0);
        self.show_modals(&ctx, &mut commands);
        if !commands.0.is_empty() {
            self.apply(&ctx, commands);
            ctx.request_repaint();
        }
        self.after_frame(&ctx);
    }

    fn before_frame(&mut self, ctx: &Context) {
        if self.title.is_none() {
            theme::install(ctx);
        }
        if ctx.options(|options| options.theme_preference) != self.home.settings.look.into() {
            ctx.set_theme(self.home.settings.look);
            ctx.request_discard("the theme has changed");
        }
        theme::follow(ctx);
        self.follow_disk(ctx);
        if ctx.input(|input| input.pointer.any_pressed()) {
            self.project.end_gesture();
        }
        if ctx.input(|input| input.viewport().close_requested()) && self.project.has_unsaved() && !self.is_abandoned {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave_for(Destination::Desktop);
        }
        self.tidy();
    }

    fn show_modals(&mut self, ctx: &Context, commands: &mut Commands) {
        if let Some(dialog) = &mut self.dialog {
            let before = commands.0.len();
            if !dialog.show(ctx, &self.project, commands) {
                self.dialog = None;
                if matches!(commands.0[before..], [] | [Command::Revert(_)]) {
                    self.leaving = None;
                }
                ctx.request_repaint();
            }
        } else if self.palette.take_if(|palette| !palette.show(ctx, commands)).is_some() {
            ctx.request_repaint();
        }
    }

    fn after_frame(&mut self, ctx: &Context) {
        let focus = ctx.memory(|memory| memory.focused());
        let is_typing =
            std::mem::replace(&mut self.focus, focus) == focus && focus.is_some() && ctx.text_edit_focused();
        let is_pressing = ctx.input(|input| input.pointer.any_down());
        if !is_typing && !is_pressing {
            self.project.end_gesture();
            if self.project.check_assets() {
                ctx.request_repaint();
            }
            self.views.play.iter_mut().for_each(|play| play.follow(ctx, &self.project));
        }
        self.follow_tests(ctx);
        self.follow_game(ctx);
        self.tidy();
        if !is_pressing {
            self.keep_safe(ctx);
        }
        if self.is_abandoned || !self.project.has_unsaved() {
            self.leave(ctx);
        }

        let title = format!("{}{} — Wirework", if self.project.has_unsaved() { "• " } else { "" }, self.project.name());
        if self.title.as_ref() != Some(&title) {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = Some(title);
        }
    }
}

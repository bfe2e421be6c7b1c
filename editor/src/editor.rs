//! The whole editor: where its panels go, and the one place where commands take effect.

use std::collections::HashMap;

use egui::{CentralPanel, Context, Event, Frame, Id, Margin, Panel, Ui, ViewportCommand};
use wirework_graph::{Code, Diagnostic, Name, Place, document::Graph, edit::History, signature::Catalog};

use crate::{
    canvas::{Canvas, PageKey},
    command::{Command, Commands},
    panels::{self, Dialog, Index, Source},
    play::{Launcher, Play},
    project::{Project, SaveError},
    theme,
};

/// The editor, with one project open. [`run`](crate::run) gives it a window, and [`show`](Self::show) any other place.
pub struct Editor {
    project: Project,
    /// The file that is shown.
    file: Option<Name>,
    /// Its function or state that is shown.
    page: Option<Name>,
    canvases: HashMap<PageKey, Canvas>,
    index: Index,
    source: Source,
    dialog: Option<Dialog>,
    launcher: Option<Launcher>,
    play: Option<Play>,
    /// Whether the window should close as soon as nothing is unsaved.
    is_closing: bool,
    /// Whether the window may close whatever is unsaved.
    is_abandoned: bool,
    /// The widget that had the keyboard in the last frame.
    focus: Option<Id>,
    /// The window's title, once it has been set.
    title: Option<String>,
}

impl Editor {
    /// Opens a project at its main graph, or one graph that is in no project.
    pub fn new(source: wirework_game::Source, catalog: Catalog) -> Self {
        Self::of(Project::load(source, catalog))
    }

    /// Where the project is. A built-in one has moved to a folder once it has been saved.
    pub fn source(&self) -> &wirework_game::Source {
        self.project.source()
    }

    /// Adds the Play button.
    pub fn with_launcher(self, launcher: Launcher) -> Self {
        Self { launcher: Some(launcher), ..self }
    }

    /// Shows a file of the project.
    pub fn show_file(&mut self, file: Name) {
        self.end_gesture();
        self.project.open(&file);
        (self.file, self.page) = (Some(file), None);
    }

    /// The graph that is shown, as it is now.
    pub fn graph(&self) -> Option<&Graph> {
        self.project.documents().graphs.get(self.file.as_ref()?)
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.before_frame(&ctx);
        let mut commands = Commands::default();
        self.panels(ui, &mut commands);
        if let Some(dialog) = &mut self.dialog
            && !dialog.show(&ctx, &self.project, &mut commands)
        {
            self.dialog = None;
            self.is_closing &= !commands.0.is_empty();
            ctx.request_repaint();
        }
        if !commands.0.is_empty() {
            self.apply(commands);
            ctx.request_repaint();
        }
        self.after_frame(&ctx);
    }

    fn of(project: Project) -> Self {
        let first = project.main_graph().cloned().or_else(|| project.paths().into_iter().next());
        let mut editor = Self {
            project,
            file: None,
            page: None,
            canvases: HashMap::new(),
            index: Index::default(),
            source: Source::default(),
            dialog: None,
            launcher: None,
            play: None,
            is_closing: false,
            is_abandoned: false,
            focus: None,
            title: None,
        };
        first.into_iter().for_each(|file| editor.show_file(file));
        editor
    }

    fn before_frame(&mut self, ctx: &Context) {
        if self.title.is_none() {
            theme::install(ctx);
        }
        theme::follow(ctx);
        let have_files_changed = self.play.as_mut().is_some_and(Play::have_files_changed);
        if have_files_changed || ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.project.reload();
            self.file.iter().for_each(|file| self.project.open(file));
        }
        if ctx.input(|input| input.pointer.any_pressed()) {
            self.end_gesture();
        }
        let has_unsaved = self.project.unsaved().next().is_some();
        if ctx.input(|input| input.viewport().close_requested()) && has_unsaved && !self.is_abandoned {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            (self.dialog, self.is_closing) = (Some(Dialog::Unsaved), true);
        }
    }

    fn panels(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let (project, file) = (&self.project, self.file.as_ref());
        self.index.refresh(project, file);
        let sheet = file.and_then(|file| project.sheet(file, self.page.as_ref()));
        let mut canvas = sheet.map(|sheet| self.canvases.entry((sheet.file.clone(), self.page.clone())).or_default());

        let frame = Frame::side_top_panel(ui.style()).inner_margin(8);
        let is_playing = self.launcher.as_ref().map(|_| self.play.is_some());
        Panel::top("toolbar").frame(frame).show(ui, |ui| panels::toolbar(ui, project, file, is_playing, commands));
        if let Some(play) = &mut self.play {
            Panel::right("play")
                .frame(frame)
                .default_size(340.0)
                .min_size(180.0)
                .show(ui, |ui| play.show(ui, commands));
        }
        Panel::left("project").frame(frame).default_size(230.0).size_range(180.0..=400.0).show(ui, |ui| {
            let files = Panel::top("files").frame(Frame::NONE).resizable(true).default_size(200.0).min_size(60.0);
            files.show(ui, |ui| panels::files(ui, project, &self.index, file, commands));
            if let Some(sheet) = &sheet {
                panels::declarations(ui, sheet, commands);
            }
        });
        let problems = Panel::bottom("problems").frame(frame).resizable(true).default_size(122.0).min_size(40.0);
        problems.show(ui, |ui| {
            if let (Some(sheet), Some(canvas)) = (&sheet, &canvas) {
                let details = Panel::right("details").frame(frame.inner_margin(Margin { left: 8, ..Margin::ZERO }));
                let details = details.resizable(false).exact_size((ui.available_width() / 3.0).max(0.0));
                details.show(ui, |ui| panels::details(ui, sheet, &canvas.selection, commands));
            }
            let rest = CentralPanel::default().frame(Frame::new().inner_margin(Margin { right: 8, ..Margin::ZERO }));
            rest.show(ui, |ui| panels::problems(ui, &self.index, commands));
        });
        CentralPanel::no_frame().show(ui, |ui| match (&sheet, &mut canvas) {
            (Some(sheet), Some(canvas)) => {
                Panel::top("pages").show(ui, |ui| panels::pages(ui, sheet, &self.index, canvas, commands));
                canvas.show(ui, sheet, commands);
            }
            _ => self.source.show(ui, project, file),
        });
        if self.dialog.is_none() {
            panels::shortcuts(ui.ctx(), commands);
        }
    }

    fn apply(&mut self, commands: Commands) {
        // A run of edits is checked once, before anything else can look at the project.
        let mut is_stale = false;
        for command in commands.0 {
            if !matches!(command, Command::Edit(_)) && std::mem::take(&mut is_stale) {
                self.project.check(self.file.as_deref());
            }
            match command {
                Command::Edit(edit) => {
                    let mut outcome = Ok(());
                    is_stale |= self.change(|history, graph| outcome = history.apply(graph, edit));
                    if let (Err(error), Some(file)) = (outcome, self.file.clone()) {
                        let problem = Diagnostic::new(Code::BadValue, Place::file(file), error.to_string());
                        self.dialog = Some(Dialog::Failed(problem));
                    }
                }
                Command::CancelGesture => is_stale = self.change(History::cancel_gesture),
                Command::Undo => is_stale = self.change(|history, graph| _ = history.undo(graph)),
                Command::Redo => is_stale = self.change(|history, graph| _ = history.redo(graph)),
                Command::Save => self.save(None),
                Command::Overwrite(file) => self.save(Some(&file)),
                Command::SaveInto(folder) => match self.project.move_to(&folder) {
                    Ok(()) => self.save(None),
                    Err(problem) => {
                        let folder = folder.to_string_lossy().into_owned();
                        self.dialog = Some(Dialog::ChooseFolder { folder, problem: Some(problem) });
                    }
                },
                Command::NewGraph(file) => {
                    self.project.create(&file);
                    self.show_file(file);
                }
                Command::ShowFile(file) => self.show_file(file),
                Command::ShowPage(page) => self.page = page,
                Command::Reveal(place) => self.reveal(&place),
                Command::PlayOrStop => self.play_or_stop(),
                Command::Quit => self.is_abandoned = true,
            }
        }
        if is_stale {
            self.project.check(self.file.as_deref());
        }
    }

    fn after_frame(&mut self, ctx: &Context) {
        let focus = ctx.memory(|memory| memory.focused());
        let is_typing = std::mem::replace(&mut self.focus, focus) == focus && focus.is_some_and(|id| id != Play::id());
        if !is_typing && !ctx.input(|input| input.pointer.any_down()) {
            self.end_gesture();
            self.play.iter_mut().for_each(|play| play.follow(&self.project));
        }
        self.index.refresh(&self.project, self.file.as_ref());
        self.page.take_if(|page| !self.index.pages.contains(page));

        let has_unsaved = self.project.unsaved().next().is_some();
        if self.is_closing && (self.is_abandoned || !has_unsaved) {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        let title =
            format!("{}{} — Wirework", if has_unsaved { "• " } else { "" }, panels::project_name(&self.project));
        if self.title.as_ref() != Some(&title) {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = Some(title);
        }
    }

    /// Says whether the graph that is shown changed.
    fn change(&mut self, change: impl FnOnce(&mut History, &mut Graph)) -> bool {
        self.file.as_ref().is_some_and(|file| self.project.change(file, change))
    }

    fn end_gesture(&mut self) {
        self.change(|history, graph| history.end_gesture(graph));
    }

    fn save(&mut self, overwrite: Option<&Name>) {
        self.dialog = self.project.save(overwrite).err().map(|error| match error {
            SaveError::NoFolder => Dialog::choose_folder(&self.project),
            SaveError::ChangedOnDisk(file) => Dialog::ChangedOnDisk(file),
            SaveError::Failed(problem) => Dialog::Failed(problem),
        });
    }

    fn play_or_stop(&mut self) {
        let (None, Some(launch)) = (self.play.take(), &self.launcher) else { return };
        let errors: Vec<_> = self.project.problems().filter(|problem| problem.is_error()).cloned().collect();
        match if errors.is_empty() { launch(self.project.source(), self.project.documents()) } else { Err(errors) } {
            Ok(game) => self.play = Some(Play::new(game, &self.project)),
            Err(errors) => self.dialog = Some(Dialog::CannotPlay(errors)),
        }
    }

    fn reveal(&mut self, place: &Place) {
        self.show_file(place.file.clone());
        let Some((id, node)) = place.node().zip(self.graph()).and_then(|(id, graph)| graph.nodes.get_key_value(&id))
        else {
            return;
        };
        let (id, page) = (id.clone(), node.page.clone());
        self.canvases.entry((place.file.clone(), page.clone())).or_default().reveal(id);
        self.page = page;
    }
}

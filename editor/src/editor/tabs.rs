//! What each tab of the dock shows.

use std::{cell::RefCell, path::PathBuf};

use egui::{Event, Frame, Id, Margin, Response, RichText, Ui, WidgetText, WidgetType};
use egui_dock::{DockArea, TabViewer, tab_viewer::OnCloseResponse};
use wirework_graph::{Name, Place};

use super::{Editor, Views};
use crate::{
    canvas::Extras,
    command::{Command, Commands},
    dock::Tab,
    documents,
    form::Form,
    level::Stage,
    panels::{self, Template},
    project::{Kind, Project},
    testing, theme, widgets,
};

struct Viewer<'a> {
    project: &'a Project,
    views: &'a mut Views,
    templates: &'a [Template],
    recent: &'a [PathBuf],
    has_files: bool,
    /// Whether several files are in sight.
    is_split: bool,
    /// Whether the debugger's panel is.
    is_debugging: bool,
    /// What can be asked of the tests.
    offered: Vec<testing::Action>,
    commands: &'a mut Commands,
    /// Commands that change which file is current, and so come after the others.
    later: Commands,
}

impl Editor {
    pub(super) fn show_tabs(&mut self, ui: &mut Ui, commands: &mut Commands) {
        if let Some(field) = self.views.wants_keys.take() {
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        let is_testing = self.dock.is_visible(&Tab::Tests);
        let mut viewer = Viewer {
            offered: testing::Action::ALL.into_iter().filter(|action| is_testing && self.can_test(*action)).collect(),
            project: &self.project,
            views: &mut self.views,
            templates: &self.templates,
            recent: &self.home.settings.recent,
            has_files: self.dock.tabs().any(|tab| tab.file().is_some()),
            is_split: self.dock.visible().filter_map(Tab::file).count() > 1,
            is_debugging: self.dock.is_visible(&Tab::Debugger),
            commands,
            later: Commands::default(),
        };
        let area = DockArea::new(&mut self.dock.state).style(theme::dock(ui.style()));
        area.show_leaf_close_all_buttons(false).show_leaf_collapse_buttons(false).show_inside(ui, &mut viewer);
        viewer.commands.0.append(&mut viewer.later.0);
    }
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        if *tab == Tab::Declarations && self.views.level().is_some() {
            return "Outline".into();
        }
        let Tab::File(file) = &tab else { return tab.title().into() };
        // A graph and its prefab often have one name.
        let noun = self.project.kind(file).filter(|kind| matches!(kind, Kind::Prefab | Kind::Level | Kind::Tests));
        let noun = noun.map(|kind| format!(" ({})", kind.noun())).unwrap_or_default();
        let title =
            RichText::new(format!("{}{noun}{}", tab.title(), if self.project.is_unsaved(file) { " •" } else { "" }));
        match self.views.index.gravest.get(file.as_str()) {
            Some(severity) => title.color(theme::of_severity(*severity)).into(),
            None => title.into(),
        }
    }

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::new(tab)
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| match tab {
            Tab::File(file) => self.file(ui, file),
            Tab::Start => panels::start(ui, self.templates, self.recent, self.commands),
            panel => _ = Frame::new().inner_margin(Margin::symmetric(8, 6)).show(ui, |ui| self.panel(ui, panel)),
        });
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &Response) {
        let name = tab.file().map_or(tab.title(), Name::as_str);
        let response = widgets::named(response.clone(), WidgetType::Button, || format!("{name} tab"));
        if let Some(file) = tab.file()
            && response.on_hover_text(name).clicked()
        {
            self.later.push(Command::ShowFile(file.clone()));
        }
    }

    fn on_close(&mut self, tab: &mut Tab) -> OnCloseResponse {
        self.commands.push(Command::CloseTab(tab.clone()));
        OnCloseResponse::Ignore
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        *tab != Tab::Start || self.has_files
    }

    fn allowed_in_windows(&self, _: &mut Tab) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}

impl Viewer<'_> {
    fn panel(&mut self, ui: &mut Ui, tab: &Tab) {
        let (project, commands) = (self.project, &mut *self.commands);
        if let Some(file) = self.views.level().map(|(file, _)| file.clone())
            && let Some((view, stage)) =
                self.views.levels.get_mut(&file).zip(Stage::new(project, &file, commands).as_mut())
        {
            match tab {
                Tab::Declarations => return view.outline_panel(ui, stage, &mut self.views.thumbnails),
                Tab::Inspector => return view.inspector(ui, stage, &mut self.views.thumbnails),
                _ => {}
            }
        }
        let key = self.views.page();
        let selected = if *tab == Tab::Debugger { self.views.selected_nodes() } else { Vec::new() };
        let sheet = key.as_ref().and_then(|(file, page)| project.sheet(file, page.as_ref()));
        let Views { file, index, browser, thumbnails, search, play, debugging, testing, canvases, .. } =
            &mut *self.views;
        match (tab, sheet) {
            (Tab::Files, _) => browser.show(ui, (project, index), file.as_ref(), thumbnails, commands),
            (Tab::Problems, _) => panels::problems(ui, index, commands),
            (Tab::Search, _) => search.show(ui, project, commands),
            (Tab::Game, _) => play.iter_mut().for_each(|play| play.show(ui, self.is_debugging, commands)),
            (Tab::Debugger, _) => debugging.show(ui, project, play.as_mut(), selected.first(), commands),
            (Tab::Tests, _) => testing.show(ui, project, &self.offered, thumbnails, commands),
            (Tab::Declarations, Some(sheet)) => panels::declarations(ui, &sheet, &index.strays, commands),
            (Tab::Declarations, None) => _ = ui.weak("Open a graph to see its variables, ports, functions and states."),
            (Tab::Inspector, Some(sheet)) => {
                let selection = key.as_ref().and_then(|key| canvases.get(key)).map(|canvas| &canvas.selection);
                panels::inspector(ui, &sheet, selection.unwrap_or(&Default::default()), commands);
            }
            (Tab::Inspector, None) => _ = ui.weak("Open a graph and select a node to see its values and help."),
            (Tab::File(_) | Tab::Start, _) => {}
        }
    }

    /// Several files can be in sight, and the one that was last clicked has the keys, the panels and the edits.
    fn file(&mut self, ui: &mut Ui, file: &Name) {
        let is_current = self.views.file.as_ref() == Some(file);
        let is_over = |at| {
            ui.max_rect().contains(at)
                && ui.ctx().layer_id_at(at).is_none_or(|layer| layer.order == ui.layer_id().order)
        };
        let is_pressed =
            ui.input(|input| input.pointer.press_origin().filter(|_| input.pointer.any_pressed())).is_some_and(is_over);
        let mut own = Commands::default();
        if is_current || ui.ctx().text_edit_focused() {
            self.document(ui, file, &mut own);
        } else {
            let wheel = |input: &egui::InputState| {
                input.events.iter().filter(|event| matches!(event, Event::MouseWheel { .. })).cloned().collect()
            };
            let wheel = ui.input(wheel);
            let events = ui.input_mut(|input| std::mem::replace(&mut input.events, wheel));
            self.document(ui, file, &mut own);
            ui.input_mut(|input| input.events = events);
        }
        if is_current && self.is_split {
            let line = egui::Stroke::new(2.0, theme::expression());
            ui.painter().hline(ui.max_rect().x_range(), ui.max_rect().top() + 1.0, line);
        }
        if !is_current && (is_pressed || !own.0.is_empty()) {
            self.later.push(Command::ShowFile(file.clone()));
            self.later.0.append(&mut own.0);
        }
        self.commands.0.append(&mut own.0);
    }

    fn document(&mut self, ui: &mut Ui, file: &Name, commands: &mut Commands) {
        let project = self.project;
        let Views {
            pages,
            trail,
            as_text,
            canvases,
            overlays,
            levels,
            marks,
            tables,
            testing,
            texts,
            index,
            thumbnails,
            file: current,
            ..
        } = &mut *self.views;
        let page = pages.get(file);
        let form = &mut Form { schema: project.schema(), problems: &index.problems, commands };
        let kind = project.kind(file).filter(|_| project.flaw(file).is_none() && !as_text.contains(file));
        match (kind, project.sheet(file, page)) {
            (Some(Kind::Graph), Some(sheet)) => {
                let canvas = canvases.entry((file.clone(), page.cloned())).or_default();
                let trail = if current.as_ref() == Some(file) { &trail[..] } else { &[] };
                let bar = Frame::new().inner_margin(Margin::symmetric(6, 2));
                ui.spacing_mut().item_spacing.y = 0.0;
                bar.show(ui, |ui| documents::breadcrumbs(ui, &sheet, trail, canvas, commands));
                ui.reset_style();
                let (ctx, thumbnails) = (ui.ctx().clone(), RefCell::new(thumbnails));
                let picture = &|domain: &_, name: &_| thumbnails.borrow_mut().named(&ctx, project, domain, name);
                canvas.show(ui, &sheet, Extras { overlay: marks.get(file).or(overlays.get(file)), picture }, commands);
                commands.0.iter_mut().for_each(leave_breadcrumb);
            }
            (Some(Kind::Level), _) => {
                let view = levels.entry(file.clone()).or_default();
                Stage::new(project, file, commands).iter_mut().for_each(|stage| view.show(ui, stage, thumbnails));
            }
            (Some(Kind::Project), _) => documents::settings(ui, project, page, form),
            (Some(Kind::Prefab), _) => documents::prefab(ui, project, file, thumbnails, form),
            (Some(Kind::Tests), _) => documents::cases(ui, project, (file, page), testing, form),
            (Some(Kind::Table | Kind::Csv), _) => tables.entry(file.clone()).or_default().show(ui, project, file, form),
            _ => match thumbnails.of(ui.ctx(), project, file).filter(|_| project.kind(file).is_none()) {
                Some(picture) => {
                    let about = format!("{} × {} pixels", picture.size.x, picture.size.y);
                    Frame::new().inner_margin(10).show(ui, |ui| ui.weak(about));
                    ui.painter().rect_filled(ui.available_rect_before_wrap(), 0.0, theme::canvas());
                    picture.paint(ui.painter(), ui.available_rect_before_wrap().shrink(16.0));
                }
                None => texts.entry(file.clone()).or_default().show(ui, project, file, commands),
            },
        }
    }
}

/// A file that is opened from a canvas is entered from it.
fn leave_breadcrumb(command: &mut Command) {
    match command {
        Command::ShowFile(file) => *command = Command::Enter(Place::file(file.clone())),
        Command::Reveal(place) => *command = Command::Enter(place.clone()),
        _ => {}
    }
}

//! What each action does, and when it is offered.

use egui::Context;
use wirework_game::{Files, Start};
use wirework_graph::Name;

use super::{Destination, Editor};
use crate::{
    action::Action,
    dialog::{Dialog, FolderFor, FolderQuestion, Purpose},
    dock::{Dock, Layout, Tab},
    panels::{Browser, Palette, Search},
    paths,
    project::Kind,
};

impl Editor {
    pub(super) fn is_offered(&self, action: &Action) -> bool {
        let (project, views) = (&self.project, &self.views);
        let kind = views.file.as_ref().and_then(|file| project.kind(file));
        let has_selection = views.canvas().is_some_and(|canvas| !canvas.selection.is_empty());
        match action {
            Action::New(_) | Action::Settings => !project.is_lone_graph(),
            Action::Save => project.has_unsaved() || matches!(project.files(), Files::Embedded(_)),
            Action::Undo => project.can_undo(),
            Action::Redo => project.can_redo(),
            Action::CloseTab | Action::NextTab | Action::PreviousTab => {
                self.dock.tabs().any(|tab| tab.file().is_some())
            }
            Action::Rename | Action::FindUses => kind.is_some_and(|kind| kind != Kind::Project),
            Action::CollapseToGraph => has_selection && !project.is_lone_graph(),
            Action::Split => views.file.as_ref().is_some_and(|file| self.dock.has_company(&Tab::File(file.clone()))),
            Action::NextProblem => !views.index.problems.is_empty(),
            Action::Up => {
                !views.trail.is_empty()
                    || self.graph().is_some() && views.page().is_some_and(|(_, page)| page.is_some())
            }
            Action::ToggleText => kind.is_some(),
            Action::PlayFromCursor => self.library.is_some() && views.level().is_some(),
            Action::Level(action) => views.level().is_some_and(|(file, view)| view.can(project, file, *action)),
            Action::PlayOrStop | Action::PlayBlind | Action::OpenRecording => self.library.is_some(),
            Action::Game(control) => views.play.as_ref().is_some_and(|play| play.can(*control)),
            Action::Tests(action) => self.can_test(*action),
            Action::ToggleBreakpoint | Action::Explain => has_selection,
            Action::Canvas(action) => views.page().zip(views.canvas()).is_some_and(|((file, page), canvas)| {
                let sheet = project.sheet(&file, page.as_ref()).filter(|_| !views.as_text.contains(&file));
                sheet.is_some_and(|sheet| canvas.can(&sheet, *action))
            }),
            Action::Open
            | Action::Quit
            | Action::Palette
            | Action::Show(_)
            | Action::ResetLayout
            | Action::SetLook(_) => true,
        }
    }

    pub(super) fn act(&mut self, ctx: &Context, action: Action) {
        match action {
            Action::New(kind) => self.ask_for_path(Purpose::New(kind)),
            Action::Open => {
                let beside = self.home.last_project().and_then(|last| last.parent()).unwrap_or(".".as_ref());
                self.dialog = Some(Dialog::Folder(FolderQuestion::new(FolderFor::Opening, &beside.join(""), None)));
            }
            Action::Save => self.save(),
            Action::CloseTab => self.close(&self.views.file.clone().map_or(Tab::Start, Tab::File)),
            Action::Quit => self.leave_for(Destination::Desktop),
            Action::Undo | Action::Redo => {
                let files = if action == Action::Undo { self.project.undo() } else { self.project.redo() };
                self.show_any(files);
            }
            Action::Rename => self.subject().into_iter().for_each(|place| self.ask_to_rename(&place)),
            Action::FindUses => self.subject().into_iter().for_each(|place| self.find_uses(&place)),
            Action::CollapseToGraph => self.ask_for_path(Purpose::CollapseToGraph),
            Action::Settings => self.show_file(Kind::Project.suffix().into()),
            Action::Palette => {
                self.palette =
                    Some(Palette::new(ctx, &self.project, &self.views.index, &|action| self.is_offered(action)));
            }
            Action::Show(Tab::Debugger) => self.show_debugger(),
            Action::Show(Tab::Tests) => self.show_tests(),
            Action::Tests(action) => self.test(ctx, action),
            Action::Show(tab) => {
                self.dock.show(&tab, self.views.file.as_ref());
                let field =
                    [(Tab::Search, Search::id()), (Tab::Files, Browser::id())].into_iter().find(|(of, _)| *of == tab);
                self.views.wants_keys = field.map(|(_, id)| id);
            }
            Action::NextTab | Action::PreviousTab => self.cycle(action == Action::NextTab),
            Action::Split => self.views.file.clone().into_iter().for_each(|file| self.dock.split(Tab::File(file))),
            Action::NextProblem => {
                let problems = &self.views.index.problems;
                let next = self.views.problem.map(|last| last + 1).filter(|next| *next < problems.len()).unwrap_or(0);
                self.views.problem = Some(next);
                problems
                    .get(next)
                    .map(|problem| problem.place.clone())
                    .into_iter()
                    .for_each(|place| self.reveal(&place));
            }
            Action::Up => match self.views.page().and_then(|(_, page)| page) {
                Some(page) => {
                    self.views.set_page(self.graph().and_then(|graph| graph.states.get(&page)?.parent.clone()))
                }
                None => self.go_back(self.views.trail.len().saturating_sub(1)),
            },
            Action::ToggleText => {
                let as_text = &mut self.views.as_text;
                _ = self.views.file.clone().map(|file| as_text.remove(&file) || as_text.insert(file));
            }
            Action::ResetLayout => {
                let kept =
                    Vec::from_iter(self.dock.tabs().filter(|tab| matches!(tab, Tab::File(_) | Tab::Game)).cloned());
                self.dock = Dock::new(&Layout::default(), |_| true);
                kept.iter().chain(&self.views.file.clone().map(Tab::File)).for_each(|tab| self.dock.show(tab, None));
            }
            Action::SetLook(look) => self.home.settings.look = look,
            Action::PlayOrStop if self.views.play.is_some() => self.close(&Tab::Game),
            Action::PlayFromCursor => {
                let start = self.views.level().map(|(file, view)| view.start(file));
                self.play(start.unwrap_or_default(), false);
            }
            Action::Level(action) => {
                let view = self.views.file.as_ref().and_then(|file| self.views.levels.get_mut(file));
                view.into_iter().for_each(|view| view.run(action));
            }
            Action::PlayOrStop | Action::PlayBlind => self.play(Start::Project, action == Action::PlayBlind),
            Action::OpenRecording => {
                let folder =
                    if let Files::Folder(folder) = self.project.files() { folder.join("") } else { "./".into() };
                self.dialog = Some(Dialog::Folder(FolderQuestion::new(FolderFor::Replaying, &folder, None)));
            }
            Action::ToggleBreakpoint => self.toggle_breakpoints(),
            Action::Explain => {
                self.views.debugging.explain();
                self.show_debugger();
            }
            Action::Game(control) => {
                self.dock.show(&Tab::Game, self.views.file.as_ref());
                self.views.play.iter_mut().for_each(|play| play.control(control));
            }
            Action::Canvas(action) => {
                let canvas = self.views.page().and_then(|page| self.views.canvases.get_mut(&page));
                canvas.into_iter().for_each(|canvas| canvas.run(action));
            }
        }
    }

    /// Suggests the folder where such files already are.
    fn ask_for_path(&mut self, purpose: Purpose) {
        let is_alike = |file: &&Name| Kind::of(file) == purpose.kind();
        let outermost = || self.views.index.files.iter().filter(is_alike).min_by_key(|file| file.matches('/').count());
        let sibling = self.views.file.as_ref().filter(is_alike).or_else(outermost);
        self.dialog = Some(Dialog::name(purpose, sibling.map_or("", |file| paths::split(file).0)));
    }
}

//! The one place where commands take effect.

use std::path::Path;

use egui::Context;
use wirework_game::{Files, Source, Start};
use wirework_graph::{Diagnostic, Name, Place};

use super::{Destination, Editor};
use crate::{
    command::{Command, Commands},
    dialog::{Dialog, FolderFor, FolderQuestion},
    dock::Tab,
    project::{self, Kind, SaveError},
};

impl Editor {
    pub(super) fn apply(&mut self, ctx: &Context, commands: Commands) {
        for command in commands.0 {
            // A run of edits is checked once, before anything else can look at the project.
            if !matches!(command, Command::Edit(_) | Command::Put(..)) {
                self.project.check();
            }
            self.carry_out(ctx, command);
        }
        self.project.check();
    }

    fn carry_out(&mut self, ctx: &Context, command: Command) {
        match command {
            Command::Edit(edit) => {
                if let Some(Err(error)) = self.views.file.as_ref().map(|file| self.project.edit(file, edit)) {
                    self.dialog = Some(Dialog::Failed(error.to_string()));
                }
            }
            Command::Put(file, contents) => self.project.put(&file, contents),
            Command::SetText(file, text) => {
                // It stays as text when it comes to parse, since the typing may not be over.
                self.views.as_text.insert(file.clone());
                self.project.set_text(&file, &text);
            }
            Command::Remove(file) => self.dialog = self.project.remove(&file).err().map(failure),
            Command::CancelGesture => self.project.cancel_gesture(),
            Command::Act(action) if self.is_offered(&action) => self.act(ctx, action),
            Command::Act(_) => {}
            Command::Ask(dialog) => self.dialog = Some(dialog),
            Command::AskToRename(place) => self.ask_to_rename(&place),
            Command::Named(purpose, typed) => {
                self.project.end_gesture();
                let refusal = self.use_name(&purpose, &typed).err();
                self.dialog = refusal.is_some().then_some(Dialog::Name { purpose, typed, refusal });
                self.project.end_gesture();
            }
            Command::FindUses(place) => self.find_uses(&place),
            Command::Overwrite(file) => {
                self.project.overrule(&file);
                self.save();
            }
            Command::Revert(file) => self.project.revert(&file),
            Command::Chose(purpose, folder) => {
                if let Err(refusal) = self.use_folder(purpose, &folder) {
                    self.dialog = Some(Dialog::Folder(FolderQuestion::new(purpose, &folder, Some(refusal))));
                }
            }
            Command::ShowFile(file) => self.show_file(file),
            Command::ShowPage(page) => self.views.set_page(page),
            Command::Reveal(place) => self.reveal(&place),
            Command::Enter(place) => {
                let mut trail = self.views.trail.clone();
                trail.extend(self.views.page());
                self.reveal(&place);
                trail.truncate(
                    trail.iter().position(|(file, _)| self.views.file.as_ref() == Some(file)).unwrap_or(usize::MAX),
                );
                self.views.trail = trail;
            }
            Command::Back(depth) => self.go_back(depth),
            Command::CloseTab(tab) => self.close(&tab),
            Command::Seek(moment) => self.views.play.iter_mut().for_each(|play| play.debugger_mut().seek(moment)),
            Command::Watch(object) => self.watch(object),
            Command::WatchAt(object, place) => self.watch_at(object, &place),
            Command::Console(line) => self.views.play.iter_mut().for_each(|play| play.command(&line)),
            Command::Cases(request, keys) => self.ask_of_cases(ctx, request, keys),
            Command::Abandon => self.is_abandoned = true,
        }
    }

    pub(super) fn save(&mut self) {
        self.dialog = self.project.save().err().map(|error| match error {
            SaveError::NoFolder => Dialog::Folder(FolderQuestion::named(FolderFor::Saving, &self.project.name())),
            SaveError::ChangedOnDisk(file) => Dialog::ChangedOnDisk(file),
            SaveError::Failed(problem) => failure(problem),
        });
    }

    pub(super) fn close(&mut self, tab: &Tab) {
        self.dock.close(tab);
        match tab {
            Tab::Game => {
                self.views.play = None;
                self.views.testing.notes.clear();
            }
            Tab::File(file) => {
                self.views.as_text.remove(file);
                self.views.texts.remove(file);
                self.views.tables.remove(file);
                self.views.levels.remove(file);
            }
            _ => {}
        }
    }

    pub(super) fn go_back(&mut self, depth: usize) {
        let mut trail = std::mem::take(&mut self.views.trail);
        if let Some((file, page)) = trail.get(depth).cloned().filter(|(file, _)| self.project.has(file)) {
            self.show_file(file);
            self.views.set_page(page);
        }
        trail.truncate(depth);
        self.views.trail = trail;
    }

    pub(super) fn reveal(&mut self, place: &Place) {
        if !self.project.has(&place.file) {
            return;
        }
        self.show_file(place.file.clone());
        let node = place.node().zip(self.graph()).and_then(|(id, graph)| graph.nodes.get_key_value(&id));
        match (node.map(|(id, node)| (id.clone(), node.page.clone())), &place.keys[..]) {
            (Some((id, page)), _) => {
                self.views.canvases.entry((place.file.clone(), page.clone())).or_default().reveal(id);
                self.views.set_page(page);
            }
            _ if Kind::of(&place.file) == Some(Kind::Level) => {
                self.views.levels.entry(place.file.clone()).or_default().reveal(place);
            }
            (_, [section, ..]) if Kind::of(&place.file) == Some(Kind::Project) => {
                self.views.set_page(Some(section.clone()))
            }
            (_, [section, page, ..]) if section == "functions" || section == "states" || section == "cases" => {
                self.views.set_page(Some(page.clone()))
            }
            _ => {}
        }
    }

    /// After an undo or redo, shows one of the files that changed unless one is shown already.
    pub(super) fn show_any(&mut self, files: Vec<Name>) {
        let files = Vec::from_iter(files.into_iter().filter(|file| self.project.has(file)));
        if let Some(first) = files.first().filter(|_| !files.iter().any(|file| self.views.file.as_ref() == Some(file)))
        {
            self.show_file(first.clone());
        }
    }

    fn use_folder(&mut self, purpose: FolderFor, folder: &Path) -> Result<(), Diagnostic> {
        if let FolderFor::Saving = purpose {
            self.project.move_to(folder)?;
            self.move_house();
            self.save();
            return Ok(());
        }
        if let FolderFor::Replaying = purpose {
            return self.play_recording(folder, Start::Project);
        }
        if let FolderFor::Creating(template) = purpose {
            project::copy(&Files::Embedded(template.files), folder)?;
        }
        let (source, file) = Source::find(folder)?;
        self.leave_for(Destination::Project(source, file));
        Ok(())
    }
}

fn failure(problem: Diagnostic) -> Dialog {
    Dialog::Failed(format!("{}: {}", problem.place, problem.message))
}

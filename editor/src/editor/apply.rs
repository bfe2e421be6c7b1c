//! The one place where commands take effect.

use std::path::Path;

use egui::Context;
use wirework_game::{Files, Source, Start};
use wirework_graph::Diagnostic;

use super::{Destination, Editor};
use crate::{
    command::{Command, Commands},
    dialog::{Dialog, FolderFor, FolderQuestion},
    project::{self, SaveError},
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
            Command::Enter(place) => self.enter(&place),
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

    fn use_folder(&mut self, purpose: FolderFor, folder: &Path) -> Result<(), Diagnostic> {
        match purpose {
            FolderFor::Saving => {
                self.project.move_to(folder)?;
                self.move_house();
                self.save();
                return Ok(());
            }
            FolderFor::Replaying => return self.play_recording(folder, Start::Project),
            FolderFor::Creating(template) => project::copy(&Files::Embedded(template.files), folder)?,
            FolderFor::Opening => {}
        }
        let (source, file) = Source::find(folder)?;
        self.leave_for(Destination::Project(source, file));
        Ok(())
    }
}

fn failure(problem: Diagnostic) -> Dialog {
    Dialog::Failed(format!("{}: {}", problem.place, problem.message))
}

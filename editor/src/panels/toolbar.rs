//! The buttons along the top, and their shortcuts.

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, RichText, Ui, WidgetType};
use wirework_game::Files;
use wirework_graph::Name;

use crate::{
    command::{Command, Commands},
    project::Project,
    theme, widgets,
};

/// `is_playing` is absent if there is no way to start a game.
pub fn toolbar(ui: &mut Ui, project: &Project, file: Option<&Name>, is_playing: Option<bool>, commands: &mut Commands) {
    let history = file.and_then(|file| project.history(file));
    let can_save = project.unsaved().next().is_some() || matches!(project.files(), Files::Embedded(_));
    ui.horizontal(|ui| {
        ui.label(RichText::new(project_name(project)).size(15.0).strong());
        ui.separator();
        for (label, shortcut, is_enabled, command) in [
            ("Save", SAVE, can_save, Command::Save),
            ("Undo", UNDO, history.is_some_and(|history| history.can_undo()), Command::Undo),
            ("Redo", REDO, history.is_some_and(|history| history.can_redo()), Command::Redo),
        ] {
            let keys = ui.ctx().format_shortcut(&shortcut);
            if ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(keys).clicked() {
                commands.push(command);
            }
        }
        if let Some(is_playing) = is_playing {
            ui.separator();
            let (symbol, label, fill) =
                if is_playing { ("⏹", "Stop", theme::stop()) } else { ("▶", "Play", theme::go()) };
            let button =
                widgets::named(ui.add(Button::new((symbol, label)).fill(fill)), WidgetType::Button, || label.into());
            if button.on_hover_text(ui.ctx().format_shortcut(&PLAY)).clicked() {
                commands.push(Command::PlayOrStop);
            }
        }
    });
}

/// A field that is being typed in has an undo of its own.
pub fn shortcuts(ctx: &Context, commands: &mut Commands) {
    let pressed = |shortcut| ctx.input_mut(|input| input.consume_shortcut(&shortcut));
    if pressed(SAVE) {
        commands.push(Command::Save);
    }
    if pressed(PLAY) {
        commands.push(Command::PlayOrStop);
    }
    if ctx.text_edit_focused() {
        return;
    }
    // Redo comes first, since a shortcut also matches with Shift held.
    if pressed(REDO) || pressed(KeyboardShortcut::new(Modifiers::COMMAND, Key::Y)) {
        commands.push(Command::Redo);
    } else if pressed(UNDO) {
        commands.push(Command::Undo);
    }
}

/// The game's title, or else its folder's name.
pub fn project_name(project: &Project) -> String {
    if project.is_lone_graph() {
        return "No project".into();
    }
    let folder = match project.files() {
        Files::Folder(folder) => std::path::absolute(folder).ok(),
        Files::Embedded(_) => None,
    };
    match (project.documents().project.name.as_str(), folder.as_ref().and_then(|folder| folder.file_name())) {
        ("", Some(folder)) => folder.to_string_lossy().into_owned(),
        ("", None) => "Untitled".into(),
        (name, _) => wirework_graph::text::harmless(name).chars().take(60).collect(),
    }
}

const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
const PLAY: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F5);
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);

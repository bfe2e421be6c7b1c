//! The bar along the top, and the shortcuts for what is in its menus.

use egui::{Button, Context, Event, Label, MenuBar, RichText, Sides, Ui, WidgetType};

use super::Index;
use crate::{
    action::Action,
    command::{Command, Commands},
    dock::Tab,
    project::Project,
    theme, widgets,
};

/// Says whether an action can be taken now.
pub type Offered<'a> = &'a dyn Fn(&Action) -> bool;

pub fn menus(
    ui: &mut Ui,
    project: &Project,
    index: &Index,
    is_playing: bool,
    is_offered: Offered<'_>,
    commands: &mut Commands,
) {
    let mut asked = None;
    let left = |ui: &mut Ui| {
        let mut chosen = None;
        ui.allocate_ui(egui::vec2(0.0, 21.0), |ui| {
            MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 7.0;
                ui.spacing_mut().item_spacing.x = 0.0;
                for (title, groups) in Action::menus() {
                    ui.menu_button(title, |ui| chosen = menu(ui, groups, is_offered));
                }
            });
        });
        ui.separator();
        let play = if is_playing { ("Stop", "⏹ Stop", theme::stop()) } else { ("Play", "▶ Play", theme::go()) };
        for (action, (label, text, fill)) in [
            (Action::Save, ("Save", "Save", theme::panel())),
            (Action::Undo, ("Undo", "⟲", theme::panel())),
            (Action::Redo, ("Redo", "⟳", theme::panel())),
            (Action::PlayOrStop, play),
        ] {
            let button = ui.add_enabled(is_offered(&action), Button::new(text).fill(fill));
            let tip = format!("{label} ({})", keys(ui.ctx(), &action));
            if widgets::named(button, WidgetType::Button, || label.into()).on_hover_text(tip).clicked() {
                chosen = Some(action);
            }
        }
        chosen
    };
    let right = |ui: &mut Ui| {
        let palette = Button::new(RichText::new("🔍 Files and commands").weak()).fill(theme::field());
        if ui.add(palette.shortcut_text(keys(ui.ctx(), &Action::Palette))).clicked() {
            asked = Some(Action::Palette);
        }
        if let Some(first) = index.problems.first() {
            let summary = RichText::new(index.summary()).color(theme::of_severity(first.code.severity()));
            if ui.add(Button::new(summary).frame_when_inactive(false)).clicked() {
                asked = Some(Action::Show(Tab::Problems));
            }
        }
        ui.add(Label::new(RichText::new(project.name()).strong()).truncate());
    };
    let (chosen, ()) = Sides::new().shrink_right().show(ui, left, right);
    chosen.or(asked).into_iter().for_each(|action| commands.push(Command::Act(action)));
}

/// Takes the key presses that are shortcuts, before any widget sees them.
pub fn shortcuts(ctx: &Context, commands: &mut Commands) {
    if !ctx.input(|input| input.events.iter().any(|event| matches!(event, Event::Key { pressed: true, .. }))) {
        return;
    }
    let is_typing = ctx.text_edit_focused();
    let actions = Vec::from_iter(Action::all().filter(|action| {
        !(matches!(action, Action::Canvas(_) | Action::Level(_)) || is_typing && action.yields_to_typing())
    }));
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
            let is_it =
                |keys: &egui::KeyboardShortcut| keys.logical_key == *key && modifiers.matches_exact(keys.modifiers);
            let action = actions.iter().find(|action| action.shortcuts().iter().any(is_it));
            action.inspect(|&action| commands.push(Command::Act(action.clone()))).is_none()
        });
    });
}

/// An action's shortcut, in words.
pub fn keys(ctx: &Context, action: &Action) -> String {
    action.shortcuts().first().map(|keys| widgets::shortcut(ctx, keys)).unwrap_or_default()
}

fn menu(ui: &mut Ui, groups: Vec<Vec<Action>>, is_offered: Offered<'_>) -> Option<Action> {
    let mut chosen = None;
    ui.set_min_width(250.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    let most = ui.ctx().content_rect().height() - 60.0;
    egui::ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, |ui| {
        for (index, group) in groups.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for action in group {
                let item = Button::new(action.label()).shortcut_text(keys(ui.ctx(), &action));
                let item = ui.add_enabled(is_offered(&action), item);
                if widgets::named(item, WidgetType::Button, || format!("Menu: {}", action.label())).clicked() {
                    chosen = Some(action);
                }
            }
        }
    });
    chosen
}

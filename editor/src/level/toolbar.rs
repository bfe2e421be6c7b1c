//! The bars above and below the view.

use egui::{Button, Label, RichText, Sides, Ui, WidgetType};
use wirework_graph::document::Plane;

use super::{
    Action, LevelView, Stage,
    action::{Switch, Tool},
    icons,
};
use crate::{action::Action::PlayFromCursor, command::Command, theme, widgets};

impl LevelView {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            for tools in [Tool::FOR_OBJECTS, Tool::FOR_TILES] {
                tools.into_iter().for_each(|tool| self.button(ui, Action::Use(tool), self.tool == tool));
                ui.add(egui::Separator::default().spacing(13.0));
            }
            for switch in Switch::ALL {
                let is_on = *self.switches.get(switch);
                self.button(ui, Action::Toggle(switch), is_on);
            }
            ui.add(egui::Separator::default().spacing(13.0));
            [Action::Settings, Action::OpenGraph].into_iter().for_each(|action| self.button(ui, action, false));
            let keys = crate::panels::keys(ui.ctx(), &PlayFromCursor);
            let tip = format!("Play from the middle of the view, or from the pointer with {keys}");
            if icons::button(ui, icons::PLAY_HERE, "Play from the view", false).on_hover_text(tip).clicked() {
                stage.commands.push(Command::Act(PlayFromCursor));
            }
        });
    }

    pub(super) fn button(&mut self, ui: &mut Ui, action: Action, is_on: bool) {
        let button = icons::button(ui, icons::of(action), action.label(), is_on).on_hover_ui(|ui| {
            let keys = action.shortcut().map(|keys| format!(" ({})", widgets::shortcut(ui.ctx(), &keys)));
            ui.label(format!("{}{}", action.label(), keys.unwrap_or_default()));
            if let Action::Use(tool) = action {
                ui.weak(tool.hint());
            }
        });
        if button.clicked() {
            self.run(action);
            ui.ctx().request_repaint();
        }
    }

    /// How the tool is used or why it cannot be, and where the pointer is.
    pub(super) fn status(&mut self, ui: &mut Ui, stage: &Stage<'_>) {
        let paints = self.tool.is_for_tiles() && self.tool != Tool::Picker;
        let refusal = self.refusal.or_else(|| self.objection(stage).filter(|_| paints));
        let hint = match refusal.map(String::from).or_else(|| self.handle_warning(stage)) {
            Some(warning) => RichText::new(warning).color(theme::warning()),
            None => RichText::new(self.tool.hint()).weak(),
        };
        let plane = stage.tiles().filter(|_| self.tool.is_for_tiles()).and_then(|tiles| match self.plane() {
            Plane::Layer(index) => Some(tiles.layers.get(index)?.name.as_str()),
            Plane::Collision => Some("collision"),
        });
        let place = self.cursor.map(|at| match self.cell_at(at) {
            (x, y) if self.tool.is_for_tiles() => format!("cell {x}, {y}"),
            _ => format!("{}, {}", at.x.floor() + 0.0, at.y.floor() + 0.0),
        });
        let right = |ui: &mut Ui| {
            let zoom = Button::new(RichText::new(format!("{:.0}%", self.camera.zoom() * 100.0)).small());
            let zoom = widgets::named(ui.add(zoom.frame_when_inactive(false).small()), WidgetType::Button, || {
                Action::Fit.label().into()
            });
            let is_clicked = zoom
                .on_hover_text("Show the whole level (Home). The wheel zooms, and the middle button or Space pans.")
                .clicked();
            if let Some(name) = plane {
                ui.small(format!("on {name:.24}"));
            }
            if let Some(place) = place {
                ui.label(RichText::new(place).small().weak());
            }
            is_clicked
        };
        if Sides::new().height(18.0).shrink_left().show(ui, |ui| ui.add(Label::new(hint.small()).truncate()), right).1 {
            self.run(Action::Fit);
        }
    }
}

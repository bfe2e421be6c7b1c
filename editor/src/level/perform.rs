//! What each action does, and the menu of a right click.

use egui::{Button, Context, Rect, Ui, Vec2, ViewportCommand};
use serde::{Deserialize, Serialize};
use wirework_graph::{
    Name, Place,
    document::{Placement, Plane, Sorted},
    text,
};

use super::{Action, LevelView, Stage, action::Tool, bare, figure::Figure, links, objects, picture::point};
use crate::{command::Command, project::Project};

/// The most cells that a brush has on a side.
pub const BROADEST: u8 = 16;

/// What the clipboard holds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Copied {
    level: Name,
    objects: Sorted<Name, Placement>,
}

impl LevelView {
    /// Does something in the next frame.
    pub fn run(&mut self, action: Action) {
        self.asked.push(action);
    }

    pub fn can(&self, project: &Project, file: &Name, action: Action) -> bool {
        let Some(level) = project.documents().levels.get(file) else { return false };
        let has_own = || self.selection.iter().any(|id| level.objects.contains_key(id));
        match action {
            Action::Cut | Action::Copy | Action::Duplicate => has_own() && !self.tool.is_for_tiles(),
            Action::Delete => !self.tool.is_for_tiles() && (has_own() || self.chosen_link.is_some()),
            Action::ShowSelection => !self.selection.is_empty(),
            Action::Turn(_) | Action::WidenBrush | Action::NarrowBrush => self.tool.is_for_tiles(),
            Action::LayerAbove | Action::LayerBelow => level.tiles.is_some(),
            _ => true,
        }
    }

    pub(super) fn perform(&mut self, ctx: &Context, stage: &mut Stage<'_>, action: Action) {
        if !self.can(stage.project, stage.file, action) {
            return;
        }
        ctx.request_repaint();
        self.cancel_drag();
        match action {
            Action::Use(tool) => self.use_tool(tool),
            Action::Toggle(switch) => *self.switches.get(switch) ^= true,
            Action::Turn(turn) if self.plane() == Plane::Collision => {
                self.sign = self.sign.as_ref().map(|sign| sign.turned(turn))
            }
            Action::Turn(turn) => self.stamp = self.stamp.turned(turn),
            Action::WidenBrush => self.breadth = (self.breadth + 1).min(BROADEST - 1),
            Action::NarrowBrush => self.breadth = self.breadth.saturating_sub(1),
            Action::LayerAbove | Action::LayerBelow => {
                let count = stage.tiles().map_or(0, |tiles| tiles.layers.len());
                let index = if let Plane::Layer(index) = self.plane() { index } else { count };
                let index = if action == Action::LayerAbove { index + 1 } else { index.saturating_sub(1) };
                self.choose_plane(if index < count { Plane::Layer(index) } else { Plane::Collision });
            }
            Action::Cut | Action::Copy => {
                let objects = objects::own(stage.level, &self.selection);
                ctx.copy_text(text::write_value(&Copied { level: bare(stage.file).into(), objects }));
                if action == Action::Cut {
                    objects::remove(stage, &self.selection);
                }
            }
            Action::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::Duplicate => {
                let originals = objects::own(stage.level, &self.selection);
                self.select(objects::add_copies(stage, bare(stage.file), &originals, self.cell_size()));
            }
            Action::Delete => match &self.chosen_link {
                Some(link) if link.wire.is_some() => links::remove(stage, link),
                Some(_) => self.refusal = Some("This link goes through other nodes. Double-click it to see them."),
                None => objects::remove(stage, &self.selection),
            },
            Action::SelectAll => {
                self.use_tool(Tool::Select);
                self.select(Vec::from_iter(self.figures.iter().map(|figure| figure.id.clone())));
            }
            Action::ShowSelection => {
                let bounds = self.selected().map(Figure::bounds).reduce(Rect::union);
                if let Some(bounds) = bounds.filter(|bounds| !self.camera.visible().contains_rect(*bounds)) {
                    self.camera.look_at(bounds.center());
                    self.camera.settle();
                }
            }
            Action::Fit => {
                self.camera.fit(self.extent());
                self.camera.settle();
            }
            Action::Settings => {
                self.use_tool(Tool::Select);
                self.select([]);
                stage.commands.push(Command::Act(crate::action::Action::Show(crate::dock::Tab::Inspector)));
            }
            Action::OpenGraph => {
                if let Some(file) = links::graph_file(stage).or_else(|| links::make_graph(stage)) {
                    stage.commands.push(Command::ShowFile(file));
                }
            }
        }
    }

    pub(super) fn menu(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        use crate::action::Action::PlayFromCursor;
        ui.set_min_width(200.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut items = Vec::from_iter(self.cursor.map(|_| ("Play from here", Command::Act(PlayFromCursor))));
        if let Some(link) = &self.chosen_link {
            items.push(("Show its wire", Command::Reveal(link.place())));
        }
        if let Some(figure) = self.only().map(|index| &self.figures[index]) {
            let place = Place::file(stage.file.clone()).at("objects").at(&figure.name);
            let prefab = figure.prefab_file(stage.project);
            items.extend(prefab.map(|file| ("Edit its prefab", Command::ShowFile(file))));
            items.extend((!figure.is_tiled).then(|| ("Rename…", Command::AskToRename(place.clone()))));
            items.push(("Find references", Command::FindUses(place)));
        }
        for (label, command) in items {
            if ui.button(label).clicked() {
                stage.commands.push(command);
            }
        }
        ui.separator();
        for action in [Action::Cut, Action::Copy, Action::Paste, Action::Duplicate, Action::Delete] {
            let keys = action.shortcut().map(|keys| crate::widgets::shortcut(ui.ctx(), &keys)).unwrap_or_default();
            let item = Button::new(action.label()).shortcut_text(keys);
            if ui.add_enabled(self.can(stage.project, stage.file, action), item).clicked() {
                self.perform(&ui.ctx().clone(), stage, action);
            }
        }
    }

    /// Puts copied placements around the pointer, or else in the middle of the view.
    pub(super) fn paste(&mut self, ctx: &Context, stage: &mut Stage<'_>, text: &str) {
        let Ok(Copied { level, objects }) = text::read_value("", text) else {
            self.refusal = Some("The clipboard holds no objects.");
            return;
        };
        let feet = Rect::from_points(&Vec::from_iter(objects.values().map(|placement| point(placement.at))));
        let (by, grain) = (self.cursor.unwrap_or(self.camera.centre) - feet.center(), self.cell_size());
        let by = if by.is_finite() { (by / grain).round() * grain } else { Vec2::ZERO };
        self.use_tool(Tool::Select);
        self.select(objects::add_copies(stage, &level, &objects, by));
        ctx.request_repaint();
    }
}

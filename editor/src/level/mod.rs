//! The level editor: a view of one level with its tools, and the panels that go with it.
//!
//! A drag changes a draft that only this view sees, and its end puts the level into the project's history. So nothing
//! is checked while a stroke goes on. Copies of a level share their rows, and only changed rows are read and drawn.

mod action;
mod arrows;
mod camera;
mod figure;
mod handles;
mod icons;
mod keys;
mod linking;
mod links;
mod objects;
mod overlay;
mod painting;
mod panels;
mod perform;
mod picture;
mod placing;
mod pointer;
mod renaming;
mod stage;
mod stamp;
#[cfg(test)]
mod tests;
mod tilesets;
mod toolbar;

use std::collections::BTreeSet;

use egui::{Frame, Id, Margin, Panel, Pos2, Rect, Sense, Ui, WidgetType};
use wirework_game::{Lens, Start};
use wirework_graph::{
    Name, Place,
    document::{Document, Level, Plane},
};

pub use self::{action::Action, stage::Stage};
use self::{
    action::{Switches, Tool},
    camera::Camera,
    figure::Figure,
    linking::Linking,
    links::Link,
    panels::Fields,
    picture::Picture,
    placing::Trail,
    pointer::Drag,
    stamp::{Cell, Stamp},
    tilesets::Sheets,
};
use crate::{theme, thumbnails::Thumbnails, widgets};

/// A file that is being dragged out of the browser.
pub struct DraggedFile(pub Name);

/// What the editor remembers of one level.
#[derive(Default)]
pub struct LevelView {
    /// The ids of placements.
    selection: BTreeSet<Name>,
    tool: Tool,
    /// The tile tool to go back to.
    painted_with: Option<Tool>,
    switches: Switches,
    camera: Camera,
    picture: Picture,
    sheets: Sheets,
    /// The revision of the documents that the picture and the figures are of.
    revision: Option<u64>,
    /// The revision of the assets and the lens that they were made with, or none if they must be made again.
    followed: Option<(u64, Lens)>,
    /// One for each placement, in order of creation.
    figures: Vec<Figure>,
    links: Vec<Link>,
    chosen_link: Option<Link>,
    linking: Option<Linking>,

    /// What tile tools paint on. It is the lowest layer until another is chosen.
    plane: Option<Plane>,
    stamp: Stamp,
    /// What they paint on the collision, if that is not a wall.
    sign: Option<Stamp>,
    /// How many cells the brush and the eraser have on a side, less one.
    breadth: u8,
    /// Where the last stroke ended, which is where a straight line starts.
    stroke_end: Option<Cell>,
    /// The prefab that a click places.
    prefab: Option<Name>,
    trail: Trail,

    drag: Option<Drag>,
    /// The level as the drag has changed it.
    draft: Option<Level>,
    /// Whether the picture has yet to show that.
    has_new_draft: bool,
    /// The point of the level that the pointer is over, or that the open menu is about.
    cursor: Option<Pos2>,
    /// Whether nothing else had the keyboard in the last frame.
    had_keys: bool,
    /// Actions that wait for the next frame.
    asked: Vec<Action>,
    /// Why the last click did nothing, or not all that it might have.
    refusal: Option<&'static str>,
    fields: Fields,
}

impl LevelView {
    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, thumbnails: &mut Thumbnails) {
        self.follow(stage);
        let bar = Frame::new().fill(theme::panel()).inner_margin(Margin::symmetric(6, 3));
        let panel = |panel: Panel| panel.frame(bar).resizable(false).show_separator_line(false);
        panel(Panel::top(ui.id().with("tools"))).show(ui, |ui| self.toolbar(ui, stage));
        panel(Panel::bottom(ui.id().with("status"))).show(ui, |ui| self.status(ui, stage));

        let view = ui.available_rect_before_wrap();
        let response = ui.interact(view, Id::new(("level", stage.file)), Sense::CLICK | Sense::DRAG);
        let response = widgets::named(response, WidgetType::Other, || "Level view".into());
        self.camera.frame(view, ui.pixels_per_point(), self.extent());
        self.keys(ui.ctx(), stage);
        for action in std::mem::take(&mut self.asked) {
            self.perform(ui.ctx(), stage, action);
        }
        self.pointer(ui, &response, stage);
        self.follow_draft(stage);
        self.paint(ui, &response, stage, thumbnails);
        self.ask_for_ports(ui.ctx(), stage);
        self.offer_tiles(ui, stage);
    }

    /// Selects the placement that a place is in, or the layer, and brings it into sight.
    pub fn reveal(&mut self, place: &Place) {
        match &Vec::from_iter(place.keys.iter().map(Name::as_str))[..] {
            ["objects", id, ..] => {
                self.selection = [Name::from(*id)].into();
                self.asked.extend([Action::Use(Tool::Select), Action::ShowSelection]);
            }
            ["tiles", "layers", index, ..] => self.choose_plane(Plane::Layer(index.parse().unwrap_or(0))),
            ["tiles", "collision", ..] => self.choose_plane(Plane::Collision),
            ["tiles", "tilesets", index, ..] => {
                (self.fields.tileset, self.fields.shows_cut) = (index.parse().unwrap_or(0), true);
                self.choose_plane(self.plane.filter(|plane| *plane != Plane::Collision).unwrap_or(Plane::Layer(0)));
            }
            [] => {}
            _ => self.asked.push(Action::Settings),
        }
    }

    /// The place of the selected placement, if there is just one.
    pub fn subject(&self, file: &Name) -> Option<Place> {
        let figure = &self.figures[self.only().filter(|_| !self.tool.is_for_tiles())?];
        Some(Place::file(file.clone()).at("objects").at(&figure.name))
    }

    /// A game that starts with the player under the pointer, or else in the middle of the view.
    pub fn start(&self, file: &Name) -> Start {
        let at = self.cursor.unwrap_or(self.camera.centre);
        let bounds = self.bounds().map(|bounds| bounds.shrink(1.0));
        let at = bounds.map_or(at, |bounds| at.max(bounds.min).min(bounds.max)).round();
        Start::At(bare(file).into(), (at.x as i32, at.y as i32))
    }

    /// Brings the picture and the figures up to date with the project. A change from elsewhere ends a drag.
    fn follow(&mut self, stage: &Stage<'_>) {
        let (project, layers) = (stage.project, stage.tiles().map_or(0, |tiles| tiles.layers.len()));
        // Until the project has changed, the chosen layer and the selection may be of what is about to be added.
        let has_changed = self.revision.replace(project.revision()) != self.revision;
        if has_changed {
            (self.drag, self.draft, self.followed) = (None, None, None);
            if matches!(self.plane, Some(Plane::Layer(index)) if index >= layers) {
                self.plane = layers.checked_sub(1).map(Plane::Layer);
            }
        }
        let now = (project.assets_revision(), self.lens());
        if self.followed.replace(now) == Some(now) {
            return;
        }
        let level = self.draft.as_ref().unwrap_or(stage.level);
        self.picture.set_map(project, level, now.1);
        self.picture.set_objects(project, level);
        let figures = figure::all(project, level, self.picture.easel());
        let old = std::mem::replace(&mut self.figures, figures);
        if has_changed {
            self.selection = figure::follow(&self.selection, &old, &self.figures);
        }
        self.links = links::find(stage);
        self.chosen_link.take_if(|chosen| !self.links.contains(chosen));
    }

    fn follow_draft(&mut self, stage: &Stage<'_>) {
        let Some(draft) = self.draft.as_ref().filter(|_| self.has_new_draft) else { return };
        self.has_new_draft = false;
        if self.tool.is_for_tiles() {
            self.picture.set_map(stage.project, draft, self.lens());
        } else {
            self.picture.set_objects(stage.project, draft);
            self.figures = figure::all(stage.project, draft, self.picture.easel());
        }
    }

    /// The draft, to change.
    fn draft(&mut self, stage: &Stage<'_>) -> &mut Level {
        self.has_new_draft = true;
        self.draft.get_or_insert_with(|| stage.level.clone())
    }

    fn lens(&self) -> Lens {
        let plane = self.tool.is_for_tiles().then(|| self.plane());
        let focus = match plane {
            Some(Plane::Layer(index)) if self.switches.focus => Some(index),
            _ => None,
        };
        Lens { shows_collision: self.switches.collision || plane == Some(Plane::Collision), focus }
    }

    fn plane(&self) -> Plane {
        self.plane.unwrap_or(Plane::Layer(0))
    }

    fn choose_plane(&mut self, plane: Plane) {
        self.plane = Some(plane);
        self.use_tile_tool();
    }

    fn use_tile_tool(&mut self) {
        if !self.tool.is_for_tiles() {
            self.use_tool(self.painted_with.unwrap_or(Tool::Brush));
        }
    }

    fn use_tool(&mut self, tool: Tool) {
        (self.tool, self.refusal, self.trail) = (tool, None, Trail::default());
        if matches!(tool, Tool::Brush | Tool::Stamp | Tool::Rectangle | Tool::Fill) {
            self.painted_with = Some(tool);
        }
    }

    /// The map's pixels, if it has any.
    fn bounds(&self) -> Option<Rect> {
        Some(picture::rect(self.picture.easel().map().pixel_bounds())).filter(Rect::is_positive)
    }

    /// What there is to see.
    fn extent(&self) -> Rect {
        let figures = || self.figures.iter().map(Figure::extent).filter(Rect::is_finite).reduce(Rect::union);
        let screen = Rect::from_min_max(Pos2::ZERO, Pos2::new(320.0, 180.0));
        self.bounds().unwrap_or_else(|| figures().map_or(screen, |figures| figures.union(screen)))
    }

    fn selected(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(|figure| self.selection.contains(&figure.id))
    }

    /// The index of the selected placement, if there is just one.
    fn only(&self) -> Option<usize> {
        self.index_of(self.selection.first().filter(|_| self.selection.len() == 1)?)
    }

    fn index_of(&self, id: &Name) -> Option<usize> {
        self.figures.iter().position(|figure| figure.id == *id)
    }

    fn select(&mut self, ids: impl IntoIterator<Item = Name>) {
        (self.selection, self.chosen_link) = (ids.into_iter().collect(), None);
    }
}

/// A level's whole name.
fn bare(file: &str) -> &str {
    file.strip_suffix(Level::SUFFIX).unwrap_or(file)
}

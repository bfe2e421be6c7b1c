//! Paints the view: the level's picture, and over it the grid, what has no sprite, and the selection.

use std::sync::Arc;

use egui::{
    Align2, Color32, CursorIcon, FontId, Galley, Key, Painter, Pos2, Rangef, Rect, Response, Sense, Shape, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use wirework_graph::{Diagnostic, document::Facing, text::harmless};

use super::{
    LevelView, Stage,
    action::Tool,
    arrows,
    figure::{Figure, PIN},
    handles, links,
    pointer::Drag,
};
use crate::{theme, thumbnails::Thumbnails, widgets};

// These are seen against the game's art, so they are the same in both themes.
pub const SHADE: Color32 = Color32::from_black_alpha(190);
pub const WRONG: Color32 = Color32::from_rgb(255, 96, 92);
pub const ENTRY: Color32 = Color32::from_rgb(104, 232, 140);
pub const MARKER: Color32 = Color32::from_rgb(214, 222, 235);
pub const REGION: Color32 = Color32::from_rgb(96, 184, 255);
pub const ROUTE: Color32 = Color32::from_rgb(204, 160, 255);
pub const LINK: Color32 = Color32::from_rgb(92, 240, 226);
pub const LIGHT: Color32 = Color32::from_rgb(255, 226, 110);
pub const EMITTER: Color32 = Color32::from_rgb(255, 140, 200);

/// With more placements in sight than this, they go unnamed.
const MOST_NAMED: usize = 400;

impl LevelView {
    pub(super) fn paint(&mut self, ui: &Ui, response: &Response, stage: &Stage<'_>, thumbnails: &mut Thumbnails) {
        let (view, to_screen) = (self.camera.view, self.camera.to_screen());
        let painter = &ui.painter_at(view);
        painter.rect_filled(view, 0.0, theme::canvas());
        let map = self.bounds().map(|bounds| to_screen * bounds);
        if let Some(map) = map {
            let [red, green, blue, _] = self.picture.easel().map().background.unwrap_or_default();
            let edge = Stroke::new(1.0, theme::hovered());
            painter.rect(map, 0.0, Color32::from_rgb(red, green, blue), edge, StrokeKind::Outside);
            widgets::named(ui.interact(map, ui.id().with("map"), Sense::hover()), WidgetType::Image, || "Map".into());
        }
        self.picture.paint(painter, &self.camera, self.cursor.unwrap_or(self.camera.centre));
        if self.switches.grid {
            self.paint_grid(painter, map.unwrap_or(view).intersect(view));
        }

        let pointer = self.cursor.map(|at| to_screen * at);
        let is_pointing =
            matches!(self.tool, Tool::Select | Tool::Link) && matches!(self.drag, None | Some(Drag::Link(_)));
        let handle =
            pointer.filter(|_| is_pointing && self.tool == Tool::Select).and_then(|at| self.handle_at(stage, at));
        let target = pointer.filter(|_| is_pointing && handle.is_none()).and_then(|at| self.target_at(at));
        self.paint_links(ui, painter, target.and_then(Result::err));
        self.paint_figures(ui, painter, stage, target.and_then(Result::ok));
        self.paint_drag(painter, pointer);
        if self.tool == Tool::Select {
            self.paint_handles(ui, painter, stage, handle);
        }
        let icon = match self.drag {
            Some(Drag::Pan(_)) => CursorIcon::Grabbing,
            None if ui.input(|input| input.key_down(Key::Space)) => CursorIcon::Grab,
            _ if handle.is_some() => CursorIcon::Grab,
            _ if self.tool == Tool::Select => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        };
        if response.hovered() && pointer.is_some() {
            ui.ctx().set_cursor_icon(icon);
        }
        self.paint_prospect(painter, stage, thumbnails);
        if self.tool.is_for_tiles() {
            self.paint_ghost(painter, stage);
        }
        if let Some(bounds) = self.resized_bounds(stage).map(|bounds| to_screen * bounds) {
            frame(painter, bounds, theme::selected());
            let widget = ui.interact(bounds, ui.id().with("new size"), Sense::hover());
            widgets::named(widget, WidgetType::Other, || "The new size".into());
        }
        self.paint_problems(ui, painter, stage);
    }

    /// It is faint unless tiles are being painted.
    fn paint_grid(&self, painter: &Painter, area: Rect) {
        let (to_screen, cell) = (self.camera.to_screen(), self.cell_size() * self.camera.scale());
        if cell.min_elem() < 8.0 {
            return;
        }
        let lines = |range: Rangef, origin: f32, step: f32| {
            let first = range.min + (origin - range.min).rem_euclid(step);
            (0..=u16::MAX).map(move |line| first + f32::from(line) * step).take_while(move |at| *at < range.max)
        };
        let alpha = if self.tool.is_for_tiles() { 64 } else { 30 };
        // Half dark and half light, so that it shows on any art.
        let stroke = Stroke::new(1.0, Color32::from_rgba_premultiplied(alpha / 3, alpha / 3, alpha / 3, alpha));
        lines(area.x_range(), to_screen.translation.x, cell.x)
            .for_each(|x| _ = painter.vline(x, area.y_range(), stroke));
        lines(area.y_range(), to_screen.translation.y, cell.y)
            .for_each(|y| _ = painter.hline(area.x_range(), y, stroke));
    }

    fn paint_figures(&self, ui: &Ui, painter: &Painter, stage: &Stage<'_>, hovered: Option<usize>) {
        let visible = self.camera.visible().expand(PIN / self.camera.scale());
        let is_seen = |(_, figure): &(usize, &Figure)| figure.at.is_finite() && figure.extent().intersects(visible);
        let seen = Vec::from_iter(self.figures.iter().enumerate().filter(is_seen));
        let mut marks = painter.clone();
        marks.set_opacity(if self.tool.is_for_tiles() { 0.4 } else { 1.0 });
        seen.iter().for_each(|(_, figure)| self.paint_marks(&marks, stage, figure));

        let has_room = seen.len() <= MOST_NAMED;
        for (index, figure) in seen {
            let (outline, is_hovered) = (self.outline(figure), hovered == Some(index));
            let is_selected = self.selection.contains(&figure.id) && !self.tool.is_for_tiles();
            if is_selected || is_hovered {
                frame(painter, outline.expand(1.0), if is_selected { theme::selected() } else { Color32::WHITE });
            }
            if has_room {
                let widget = ui.interact(outline, ui.id().with(&figure.id), Sense::hover());
                widget.widget_info(|| {
                    WidgetInfo::selected(WidgetType::Other, true, is_selected, format!("Object {}", figure.name))
                });
            }
            let is_near = has_room && self.camera.scale() >= 2.0 && !self.tool.is_for_tiles();
            let has_handles = is_selected && self.selection.len() == 1;
            let (text, colour) = match &figure.flaw {
                Some(flaw) if is_hovered || is_selected || is_near => (format!("{}: {flaw}", figure.name), WRONG),
                _ if is_hovered || has_handles || is_near && figure.sprite.is_none() => {
                    (figure.name.to_string(), Color32::WHITE)
                }
                _ => continue,
            };
            // Above a region, its name would seem to be that of whatever stands there.
            let inner = Tag::new(painter, outline.center(), Align2::CENTER_CENTER, &text, colour);
            if figure.is_region() && figure.sprite.is_none() && outline.contains_rect(inner.rect) {
                inner.paint(painter);
                continue;
            }
            let has_handle_above =
                has_handles && (figure.facing == Facing::Up || !links::ports(stage, index).outputs.is_empty());
            let at = outline.center_top() - vec2(0.0, if has_handle_above { 20.0 } else { 6.0 });
            tag(painter, at, Align2::CENTER_BOTTOM, &text, colour);
        }
    }

    /// What the game does not draw of a placement.
    fn paint_marks(&self, painter: &Painter, stage: &Stage<'_>, figure: &Figure) {
        let to_screen = self.camera.to_screen();
        let is_selected = self.selection.contains(&figure.id);
        if let Some((body, is_trigger)) = figure.body
            && (figure.sprite.is_none() || figure.is_region() || is_selected || self.lens().shows_collision)
        {
            let colour = if is_trigger { REGION } else { WRONG };
            painter.rect(
                to_screen * body,
                0.0,
                colour.gamma_multiply(0.22),
                Stroke::new(1.0, colour),
                StrokeKind::Inside,
            );
        }
        route(painter, &Vec::from_iter(figure.route().into_iter().map(|point| to_screen * point)), ROUTE);
        let (feet, is_entry) = (
            to_screen * figure.at,
            stage.level.entry.as_ref().is_some_and(|id| *id == figure.name || *id == figure.id),
        );
        if figure.flaw.is_some() {
            let square = Rect::from_center_size(feet, Vec2::splat(2.0 * PIN));
            painter.rect(square, 2.0, Color32::from_rgb(112, 24, 112), Stroke::new(1.5, WRONG), StrokeKind::Middle);
            painter.text(feet, Align2::CENTER_CENTER, "?", FontId::proportional(14.0), Color32::WHITE);
        } else if figure.has_pin() {
            let colour = match figure {
                _ if is_entry => ENTRY,
                Figure { shape: Some(_), .. } => ROUTE,
                Figure { light: Some(_), .. } => LIGHT,
                Figure { emitter: Some(_), .. } => EMITTER,
                _ => MARKER,
            };
            let is_spawn_point = figure.prefab.is_none() && figure.shape.is_none();
            pin(painter, feet, is_spawn_point.then(|| handles::step(figure.facing)), colour);
        }
    }

    fn paint_drag(&self, painter: &Painter, pointer: Option<Pos2>) {
        let outline = |index: usize| self.figures.get(index).map(|figure| self.outline(figure));
        let ends = match (&self.drag, &self.linking, pointer) {
            (Some(Drag::Band(from, _)), _, Some(to)) => {
                let (band, colour) = (Rect::from_two_pos(self.camera.to_screen() * *from, to), theme::selected());
                painter.rect(band, 0.0, colour.gamma_multiply(0.12), Stroke::new(1.0, colour), StrokeKind::Inside);
                return;
            }
            (Some(Drag::Link(from)), _, Some(to)) => {
                [outline(*from).filter(|from| !from.contains(to)), Some(Rect::from_center_size(to, Vec2::ZERO))]
            }
            (_, Some(linking), _) => linking.ends.each_ref().map(|id| outline(self.index_of(id)?)),
            _ => return,
        };
        if let [Some(from), Some(to)] = ends {
            arrows::arrow(painter, &arrows::curve(from, to, 0), theme::selected(), false);
        }
    }

    /// Says why the map, or a sprite, shows as a placeholder or not at all.
    fn paint_problems(&self, ui: &Ui, painter: &Painter, stage: &Stage<'_>) {
        let is_of_map = |problem: &&Diagnostic| {
            let (file, key) = (&problem.place.file, problem.place.keys.first().map(|key| key.as_str()));
            let is_image =
                || stage.tiles().is_some_and(|tiles| tiles.tilesets.iter().any(|tileset| tileset.image == *file));
            let is_own = file == stage.file && matches!(key, Some("tiles" | "map"));
            problem.is_error() && (is_own || stage.level.map.as_ref() == Some(file) || is_image())
        };
        let of_map = stage.project.problems().find(is_of_map).map(|problem| problem.message.clone());
        let unread = || {
            stage
                .level
                .map
                .as_ref()
                .filter(|_| self.bounds().is_none())
                .map(|map| format!("`{map}` cannot be drawn: see Problems"))
        };
        let of_object =
            self.figures.iter().find_map(|figure| Some(format!("{}: {}", figure.name, figure.flaw.as_ref()?)));
        let mut corner = self.camera.view.left_top() + vec2(8.0, 8.0);
        for message in of_map.or_else(unread).into_iter().chain(of_object) {
            let mut job = widgets::prose(&harmless(&message), WRONG);
            job.wrap.max_width = self.camera.view.width() - 32.0;
            let galley = painter.layout_job(job);
            let banner = Rect::from_min_size(corner, galley.size() + vec2(16.0, 8.0));
            painter.rect(banner, 4.0, Color32::from_black_alpha(230), Stroke::new(1.0, WRONG), StrokeKind::Inside);
            painter.galley(corner + vec2(8.0, 4.0), galley, WRONG);
            widgets::named(ui.interact(banner, ui.id().with(&message), Sense::hover()), WidgetType::Label, || {
                format!("Placeholder: {message}")
            });
            corner.y = banner.bottom() + 4.0;
        }
    }
}

/// A few words on a dark ground.
pub struct Tag {
    pub rect: Rect,
    galley: Arc<Galley>,
}

impl Tag {
    pub fn new(painter: &Painter, at: Pos2, anchor: Align2, text: &str, colour: Color32) -> Self {
        let text = harmless(&text[..text.floor_char_boundary(200)]).replace('`', "");
        let galley = painter.layout_no_wrap(text, FontId::proportional(11.5), colour);
        Self { rect: anchor.anchor_size(at, galley.size() + vec2(8.0, 2.0)), galley }
    }

    pub fn paint(self, painter: &Painter) {
        painter.rect_filled(self.rect, 3.0, SHADE);
        painter.galley(self.rect.min + vec2(4.0, 1.0), self.galley, Color32::WHITE);
    }
}

pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
    Tag::new(painter, at, anchor, text, colour).paint(painter);
}

/// A line round a rectangle that shows on any art.
fn frame(painter: &Painter, rect: Rect, colour: Color32) {
    painter.rect_stroke(rect, 2.0, Stroke::new(3.5, SHADE), StrokeKind::Outside);
    painter.rect_stroke(rect.expand(1.0), 2.0, Stroke::new(1.5, colour), StrokeKind::Outside);
}

/// What stands for a placement with no sprite, with the way that it faces if that matters.
pub fn pin(painter: &Painter, at: Pos2, facing: Option<Vec2>, colour: Color32) {
    painter.circle(at, PIN - 1.0, SHADE, Stroke::new(1.5, colour));
    match facing {
        Some(way) => pointer(painter, at, way, 4.0, colour),
        None => _ = painter.circle_filled(at, 2.5, colour),
    }
}

/// A triangle that points one way.
pub fn pointer(painter: &Painter, at: Pos2, way: Vec2, size: f32, colour: Color32) {
    let corners =
        [way, -way * 0.6 - way.rot90() * 0.9, -way * 0.6 + way.rot90() * 0.9].map(|corner| at + corner * size);
    painter.add(Shape::convex_polygon(corners.into(), colour, Stroke::new(0.5, SHADE)));
}

/// A path, with a mark on each piece for the way that it is walked.
pub fn route(painter: &Painter, points: &[Pos2], colour: Color32) {
    for ends in points.windows(2).filter(|ends| ends[0].is_finite() && ends[1].is_finite()) {
        painter.line_segment([ends[0], ends[1]], Stroke::new(3.5, SHADE));
        painter.line_segment([ends[0], ends[1]], Stroke::new(1.5, colour));
        if ends[0].distance(ends[1]) > 24.0 {
            pointer(painter, ends[0].lerp(ends[1], 0.72), (ends[1] - ends[0]).normalized(), 5.5, colour);
        }
    }
    points.iter().for_each(|point| _ = painter.circle(*point, 2.5, colour, Stroke::new(1.0, SHADE)));
}

//! The handles of the one selected placement: of its region, path and facing, and of its prefab's light and emitter.

use egui::{Align, Align2, Color32, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetType, vec2};
use wirework_graph::document::{Facing, Light, Prefab, Shape};

use super::{
    LevelView, Stage,
    action::Tool,
    figure::{Figure, PIN, REACH},
    links, objects,
    overlay::{self, SHADE},
    picture::point,
    pointer::Drag,
};
use crate::{command::Command, widgets};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// A corner or a side of a region.
    Edge(Align2),
    Point(usize),
    /// Adds a point at this index.
    NewPoint(usize),
    Facing,
    /// Starts a link.
    Link,
    LightCentre,
    LightRadius,
    EmitterCentre,
    EmitterArea,
    EmitterVelocity,
}

/// An emitter's arrow is as long as its particles go in this many seconds.
const FLIGHT: f32 = 1.0;
/// How many points an emitter's box is drawn beyond its area, so that its handles never meet.
const EMITTER_MARGIN: f32 = 9.0;

impl Handle {
    pub fn label(self) -> String {
        match self {
            Self::Edge(side) => {
                let name = |align, words: [&'static str; 3]| words[align as usize];
                format!(
                    "Region's {}{}edge",
                    name(side.y(), ["top ", "", "bottom "]),
                    name(side.x(), ["left ", "", "right "])
                )
            }
            Self::Point(index) => format!("Point {}", index + 1),
            Self::NewPoint(index) => format!("New point after {index}"),
            Self::Facing => "Which way it faces".into(),
            Self::Link => "Drag to link it".into(),
            Self::LightCentre => "Its prefab's light".into(),
            Self::LightRadius => "Its prefab's light's radius".into(),
            Self::EmitterCentre => "Its prefab's emitter".into(),
            Self::EmitterArea => "Its prefab's emitter's area".into(),
            Self::EmitterVelocity => "Its prefab's particles' velocity".into(),
        }
    }

    fn is_of_prefab(self) -> bool {
        !matches!(self, Self::Edge(_) | Self::Point(_) | Self::NewPoint(_) | Self::Facing | Self::Link)
    }

    fn colour(self) -> Color32 {
        match self {
            Self::Edge(_) | Self::Point(_) | Self::NewPoint(_) | Self::Facing => Color32::WHITE,
            Self::Link => overlay::LINK,
            Self::LightCentre | Self::LightRadius => overlay::LIGHT,
            Self::EmitterCentre | Self::EmitterArea | Self::EmitterVelocity => overlay::EMITTER,
        }
    }
}

impl LevelView {
    pub(super) fn handle_at(&self, stage: &Stage<'_>, at: Pos2) -> Option<Handle> {
        let near = self.handles(stage).into_iter().map(|(handle, own)| (handle, own.distance(at)));
        near.filter(|(_, distance)| *distance <= REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(handle, _)| handle)
    }

    /// Takes a handle to a point of the level. `snapped` is the same point on the grid.
    pub(super) fn drag_handle(&mut self, stage: &Stage<'_>, handle: Handle, at: Pos2, snapped: Pos2) {
        let Some(figure) = self.only().map(|index| self.figures[index].clone()) else { return };
        let (mut light, mut emitter) = (figure.light, figure.emitter);
        let whole = |offset: Vec2| (offset.x.round() as i32, offset.y.round() as i32);
        let from = |(x, y): (i32, i32)| at - figure.at - vec2(x as f32, y as f32);
        match (handle, &mut light, &mut emitter) {
            (Handle::LightCentre, Some(light), _) => {
                light.offset = whole(at - figure.at - self.stalk(&figure, handle) / self.camera.scale())
            }
            (Handle::LightRadius, Some(light), _) => {
                light.radius = (from(light.offset).length().round() as u32).min(Light::FARTHEST);
            }
            (Handle::EmitterCentre, _, Some(emitter)) => {
                emitter.offset = whole(at - figure.at - self.stalk(&figure, handle) / self.camera.scale())
            }
            (Handle::EmitterArea, _, Some(emitter)) => {
                let size = 2.0 * (from(emitter.offset).abs() - Vec2::splat(EMITTER_MARGIN / self.camera.scale()));
                emitter.area = (size.x.round() as u32, size.y.round() as u32);
            }
            (Handle::EmitterVelocity, _, Some(emitter)) => {
                emitter.velocity = objects::pair((from(emitter.offset) / FLIGHT).round().to_pos2());
            }
            _ => return self.reshape(stage, &figure, handle, at, snapped),
        }
        for alike in self.figures.iter_mut().filter(|other| other.prefab == figure.prefab) {
            (alike.light, alike.emitter) = (light, emitter);
        }
    }

    /// Says so if the handle that is pointed at or dragged changes more than the selected placement.
    pub(super) fn handle_warning(&self, stage: &Stage<'_>) -> Option<String> {
        let handle = match self.drag {
            Some(Drag::Handle(handle, _)) => handle,
            None if self.tool == Tool::Select => self.handle_at(stage, self.camera.to_screen() * self.cursor?)?,
            _ => return None,
        };
        let name = self.figures[self.only()?].prefab.as_ref().filter(|_| handle.is_of_prefab())?;
        let schema = stage.project.schema();
        let prefab = schema.prefabs.find(name)?;
        let count = schema.placements.values().filter(|placed| placed.prefab == Some(prefab)).count();
        Some(format!("This changes the prefab {name}, which is placed {}.", widgets::count(count, "time")))
    }

    /// Gives the selected placement's prefab the light and the emitter that its figure has now.
    pub(super) fn put_prefab(&self, stage: &mut Stage<'_>) {
        let Some(figure @ &Figure { light, emitter, .. }) = self.only().map(|index| &self.figures[index]) else {
            return;
        };
        let Some(file) = figure.prefab_file(stage.project) else { return };
        let old = stage.project.documents().prefabs.get(&file);
        if let Some(old) = old.filter(|old| (old.light, old.emitter) != (light, emitter)) {
            stage.commands.push(Command::Put(file, Prefab { light, emitter, ..old.clone() }.into()));
        }
    }

    /// Takes a point out of the selected path, unless that has only one.
    pub(super) fn remove_point(&self, stage: &mut Stage<'_>, index: usize) {
        stage.change(|level| {
            let shape = self.selection.first().and_then(|id| level.objects.get_mut(id)?.shape.as_mut());
            if let Some(Shape::Path(points) | Shape::Loop(points)) = shape
                && points.len() > index.max(1)
            {
                points.remove(index);
            }
        });
    }

    pub(super) fn paint_handles(&self, ui: &Ui, painter: &Painter, stage: &Stage<'_>, hovered: Option<Handle>) {
        let Some(figure) = self.only().map(|index| &self.figures[index]) else { return };
        let handles = self.handles(stage);
        let of = |wanted| handles.iter().find(|(handle, _)| *handle == wanted).map(|(_, at)| *at);
        let centre = |handle: Handle| {
            let (head, foot) = of(handle).map(|head| (head, head - self.stalk(figure, handle)))?;
            painter.line_segment([head, foot], Stroke::new(1.0, handle.colour()));
            painter.circle_filled(foot, 1.5, handle.colour());
            Some(foot)
        };
        if let Some((centre, light)) = centre(Handle::LightCentre).zip(figure.light) {
            let [red, green, blue, _] = light.color;
            let glow = Color32::from_rgba_unmultiplied(red, green, blue, 24);
            painter.circle(centre, light.radius as f32 * self.camera.scale(), glow, Stroke::new(1.5, overlay::LIGHT));
        }
        if let Some((centre, corner)) = centre(Handle::EmitterCentre).zip(of(Handle::EmitterArea)) {
            let stroke = Stroke::new(1.5, overlay::EMITTER);
            painter.rect_stroke(
                Rect::from_center_size(centre, 2.0 * (corner - centre)),
                0.0,
                stroke,
                StrokeKind::Middle,
            );
            painter.line_segment([centre, of(Handle::EmitterVelocity).unwrap_or(centre)], stroke);
        }
        for &(handle, at) in handles.iter().filter(|(_, at)| self.camera.view.contains(*at)) {
            let radius = if hovered == Some(handle) { 5.5 } else { 4.0 };
            let (square, edge) = (Rect::from_center_size(at, Vec2::splat(2.0 * radius)), Stroke::new(1.0, SHADE));
            match handle {
                Handle::NewPoint(_) => _ = painter.circle(at, radius - 1.0, SHADE, Stroke::new(1.0, Color32::WHITE)),
                Handle::Facing => overlay::pointer(painter, at, step(figure.facing), radius + 2.0, Color32::WHITE),
                Handle::Link => {
                    painter.circle(at, radius + 3.0, handle.colour(), edge);
                    overlay::pointer(painter, at + vec2(0.5, 0.0), Vec2::RIGHT, radius - 0.5, SHADE);
                }
                Handle::Edge(_) | Handle::LightRadius | Handle::EmitterArea => {
                    painter.rect(square, 1.0, handle.colour(), edge, StrokeKind::Outside);
                }
                _ => _ = painter.circle(at, radius + 0.5, handle.colour(), edge),
            }
            widgets::named(
                ui.interact(square, ui.id().with(handle.label()), Sense::hover()),
                WidgetType::Other,
                || handle.label(),
            );
            if hovered == Some(handle) && self.drag.is_none() && !matches!(handle, Handle::Edge(_)) {
                overlay::tag(painter, at + vec2(0.0, 12.0), Align2::CENTER_TOP, &handle.label(), handle.colour());
            }
        }
    }

    /// From a light or an emitter to the handle that moves it, in points. On the sprite, it would be dragged by mistake.
    fn stalk(&self, figure: &Figure, handle: Handle) -> Vec2 {
        let aside = self.outline(figure).width() / 2.0 + 2.0 * PIN;
        if handle == Handle::LightCentre { vec2(-aside, -2.0 * PIN) } else { vec2(-aside, 2.0 * PIN) }
    }

    /// Each with its place on the screen.
    fn handles(&self, stage: &Stage<'_>) -> Vec<(Handle, Pos2)> {
        let Some(index) = self.only() else { return Vec::new() };
        let (figure, to_screen, mut handles) = (&self.figures[index], self.camera.to_screen(), Vec::new());
        let beside = |(x, y): (i32, i32)| to_screen * (figure.at + vec2(x as f32, y as f32));
        if !links::ports(stage, index).outputs.is_empty() {
            handles.push((Handle::Link, self.outline(figure).right_top() + vec2(13.0, -9.0)));
        }
        if let Some(light) = figure.light {
            let (centre, radius) = (beside(light.offset), light.radius as f32 * to_screen.scaling);
            handles.extend([
                (Handle::LightRadius, centre + Vec2::LEFT * radius.max(self.outline(figure).width() / 2.0 + PIN)),
                (Handle::LightCentre, centre + self.stalk(figure, Handle::LightCentre)),
            ]);
        }
        if let Some(emitter) = figure.emitter {
            let centre = beside(emitter.offset);
            let half = vec2(emitter.area.0 as f32, emitter.area.1 as f32) * to_screen.scaling / 2.0;
            handles.extend([
                (Handle::EmitterVelocity, centre + point(emitter.velocity).to_vec2() * FLIGHT * to_screen.scaling),
                (Handle::EmitterCentre, centre + self.stalk(figure, Handle::EmitterCentre)),
                (Handle::EmitterArea, centre + half + Vec2::splat(EMITTER_MARGIN)),
            ]);
        }
        if figure.is_tiled {
            return handles;
        }
        if let Some((body, _)) = figure.body.filter(|_| figure.is_region()) {
            let (body, aligns) = (to_screen * body, [Align::Min, Align::Center, Align::Max]);
            // On a short side, the handle in the middle would hide what is between the corners.
            let fits = |align, length: f32| align != Align::Center || length > 6.0 * REACH;
            let sides = aligns.into_iter().flat_map(|x| aligns.map(|y| Align2([x, y])));
            let sides = sides.filter(|side| *side != Align2::CENTER_CENTER);
            let sides = sides.filter(|side| fits(side.x(), body.width()) && fits(side.y(), body.height()));
            handles.extend(sides.map(|side| (Handle::Edge(side), side.pos_in_rect(&body))));
        }
        let route = Vec::from_iter(figure.route().into_iter().map(|point| to_screen * point));
        let count = route.len().saturating_sub(usize::from(matches!(figure.shape, Some(Shape::Loop(_)))));
        handles.extend(route[..count].iter().enumerate().map(|(index, at)| (Handle::Point(index), *at)));
        let long = route.windows(2).zip(1..).filter(|(ends, _)| ends[0].distance(ends[1]) > 5.0 * REACH);
        handles.extend(long.map(|(ends, index)| (Handle::NewPoint(index), ends[0].lerp(ends[1], 0.5))));
        let prefab = figure.prefab.as_ref().and_then(|name| stage.project.schema().prefabs.get(name));
        if prefab.map_or(figure.shape.is_none(), |prefab| prefab.document.walker.is_some()) {
            let outline = self.outline(figure);
            let away = outline.size() / 2.0 + Vec2::splat(PIN + 3.0);
            handles.push((Handle::Facing, outline.center() + step(figure.facing) * away));
        }
        handles
    }

    fn reshape(&mut self, stage: &Stage<'_>, figure: &Figure, handle: Handle, at: Pos2, snapped: Pos2) {
        let Some(mut placement) = stage.level.objects.get(&figure.id).cloned() else { return };
        let offset = objects::pair(snapped - point(placement.at).to_vec2());
        match (handle, &mut placement.shape) {
            (Handle::Edge(side), &mut Some(Shape::Region(width, height))) => {
                let size = point((width, height)).to_vec2();
                let Rect { mut min, mut max } = Align2::CENTER_BOTTOM.anchor_size(point(placement.at), size);
                for axis in 0..2 {
                    match side[axis] {
                        Align::Min => min[axis] = snapped[axis],
                        Align::Center => {}
                        Align::Max => max[axis] = snapped[axis],
                    }
                }
                objects::set_region(&mut placement, min, max);
            }
            (Handle::Point(index), Some(Shape::Path(points) | Shape::Loop(points))) if index < points.len() => {
                points[index] = offset;
            }
            (Handle::NewPoint(index), Some(Shape::Path(points) | Shape::Loop(points))) if index <= points.len() => {
                points.insert(index, offset);
            }
            (Handle::Facing, _) => {
                let way = at - self.camera.to_level(self.outline(figure).center());
                let all = [Facing::Down, Facing::Left, Facing::Right, Facing::Up].into_iter();
                placement.facing = all.max_by(|a, b| step(*a).dot(way).total_cmp(&step(*b).dot(way)));
            }
            _ => return,
        }
        self.draft(stage).objects.insert(figure.id.clone(), placement);
    }
}

pub fn step(facing: Facing) -> Vec2 {
    point(facing.step()).to_vec2()
}

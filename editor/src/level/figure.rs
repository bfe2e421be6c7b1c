//! Where each placement is, and which one a point is on.

use std::collections::{BTreeSet, HashMap};

use egui::{Pos2, Rect, Vec2};
use wirework_game::{Appearance, Easel};
use wirework_graph::{
    Name,
    document::{Document, Emitter, Facing, Level, Light, Placed, Prefab, Shape},
};
use wirework_world::map;

use super::{
    LevelView,
    picture::{point, rect},
};
use crate::project::Project;

/// How many points from a line or a pin still count as on it.
pub const REACH: f32 = 6.0;
/// The radius of the pin that stands for what has no sprite, in points.
pub const PIN: f32 = 8.0;

/// A placement as the view shows it. Positions are in the level's pixels.
#[derive(Clone)]
pub struct Figure {
    pub id: Name,
    /// Its name in Tiled, or else its id.
    pub name: Name,
    /// As written.
    pub prefab: Option<Name>,
    pub at: Pos2,
    pub facing: Facing,
    pub shape: Option<Shape>,
    /// What its sprite spans, and that sprite's layer.
    pub sprite: Option<(Rect, i32)>,
    /// Why it shows as a placeholder.
    pub flaw: Option<String>,
    /// Its collider's box, or the region that replaces that, and whether it is a trigger.
    pub body: Option<(Rect, bool)>,
    pub light: Option<Light>,
    pub emitter: Option<Emitter>,
    /// Whether it is an object of the Tiled map, which the editor does not change.
    pub is_tiled: bool,
}

pub fn all(project: &Project, level: &Level, easel: &Easel) -> Vec<Figure> {
    let figure = |(Placed { id, placement, source }, appearance): (Placed<'_>, &Appearance)| {
        let prefab = placement.prefab.as_ref().and_then(|name| project.schema().prefabs.get(name));
        let prefab = prefab.map(|prefab| &prefab.document);
        let collider = prefab.and_then(|prefab| prefab.collider.as_ref());
        let standing = |size| map::Rect::standing(placement.at, size);
        let body = match placement.shape {
            Some(Shape::Region(width, height)) => Some(standing((width, height))),
            _ => collider.map(|collider| standing(collider.size).shifted(collider.offset)),
        };
        Figure {
            id: id.clone(),
            name: source.map(|(_, object)| &object.name).filter(|name| !name.is_empty()).unwrap_or(id).clone(),
            prefab: placement.prefab.clone(),
            at: point(placement.at),
            facing: placement.facing.unwrap_or_default(),
            shape: placement.shape.clone(),
            sprite: match appearance {
                Appearance::Drawn(sprite, _, span) => Some((rect(*span), sprite.layer)),
                _ => None,
            },
            flaw: if let Appearance::Missing(cause) = appearance { Some(cause.clone()) } else { None },
            body: body.map(|body| (rect(body), collider.is_none_or(|collider| collider.trigger))),
            light: prefab.and_then(|prefab| prefab.light),
            emitter: prefab.and_then(|prefab| prefab.emitter),
            is_tiled: source.is_some(),
        }
    };
    level.placed().zip(easel.appearances()).map(figure).collect()
}

/// What is left of a selection after a change. One that has been renamed stays selected.
pub fn follow(selection: &BTreeSet<Name>, old: &[Figure], new: &[Figure]) -> BTreeSet<Name> {
    let before: HashMap<_, _> = old.iter().map(|figure| (&figure.id, figure)).collect();
    let mut kept =
        BTreeSet::from_iter(new.iter().map(|figure| &figure.id).filter(|id| selection.contains(*id)).cloned());
    if let Some(lost) = selection.first().and_then(|id| before.get(id)).filter(|_| kept.is_empty()) {
        let is_same = |new: &&Figure| !before.contains_key(&new.id) && (new.at, &new.prefab) == (lost.at, &lost.prefab);
        kept.extend(new.iter().find(is_same).map(|figure| figure.id.clone()));
    }
    kept
}

/// The file of the prefab that a placement names.
pub fn prefab_file(project: &Project, name: &str) -> Option<Name> {
    let prefabs = &project.schema().prefabs;
    Some(format!("{}{}", prefabs.name(prefabs.find(name)?), Prefab::SUFFIX).into())
}

/// How far a point is from a line through some points.
pub fn distance(points: &[Pos2], at: Pos2) -> f32 {
    let from_piece = |ends: &[Pos2]| {
        let along = ends[1] - ends[0];
        let share = ((at - ends[0]).dot(along) / along.length_sq().max(f32::EPSILON)).clamp(0.0, 1.0);
        at.distance(ends[0] + along * share)
    };
    points.windows(2).map(from_piece).fold(f32::INFINITY, f32::min)
}

impl Figure {
    /// What stands for it: its sprite, or else its box, or else only its feet.
    pub fn bounds(&self) -> Rect {
        let shown = self.sprite.map(|(span, _)| span).or(self.body.map(|(body, _)| body));
        shown.unwrap_or(Rect::from_center_size(self.at, Vec2::ZERO))
    }

    /// The same, with its region or path.
    pub fn extent(&self) -> Rect {
        let body = self.body.map_or(Rect::NOTHING, |(body, _)| body);
        self.bounds().union(body).union(Rect::from_points(&self.route()))
    }

    pub fn prefab_file(&self, project: &Project) -> Option<Name> {
        prefab_file(project, self.prefab.as_ref()?)
    }

    /// Whether a pin at its feet stands for it.
    pub fn has_pin(&self) -> bool {
        self.flaw.is_some() || self.sprite.is_none() && self.body.is_none()
    }

    pub fn is_region(&self) -> bool {
        matches!(self.shape, Some(Shape::Region(..)))
    }

    /// The points of its path. A loop's first comes again at its end.
    pub fn route(&self) -> Vec<Pos2> {
        let (points, again) = match &self.shape {
            Some(Shape::Path(points)) => (points, None),
            Some(Shape::Loop(points)) => (points, points.first()),
            _ => return Vec::new(),
        };
        points.iter().chain(again).map(|offset| self.at + point(*offset).to_vec2()).collect()
    }
}

impl LevelView {
    /// The index of the placement that a click at a point of the level means.
    pub(super) fn figure_at(&self, at: Pos2) -> Option<usize> {
        let point = 1.0 / self.camera.scale();
        let rank = |(index, figure): (usize, &Figure)| {
            let sprite = figure.sprite.filter(|(span, _)| span.contains(at));
            let body = figure.body.filter(|(body, _)| body.expand(2.0 * point).contains(at));
            let (class, layer, nearness) = match sprite {
                _ if figure.has_pin() && figure.at.distance(at) <= (PIN + 2.0) * point => {
                    (4, 0, -figure.at.distance(at))
                }
                Some((_, layer)) if self.picture.easel().covers(index, (at.x.into(), at.y.into())) => {
                    (3, layer, figure.at.y)
                }
                _ if distance(&figure.route(), at) <= REACH * point => (2, 0, 0.0),
                // Of the boxes that hold the point, the smallest is the hardest to click elsewhere.
                _ => (1, 0, -body.map(|(body, _)| body).or(sprite.map(|(span, _)| span))?.area()),
            };
            Some((index, (class, layer), nearness))
        };
        let ranked = self.figures.iter().enumerate().filter_map(rank);
        ranked.max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2))).map(|(index, ..)| index)
    }

    /// Where a placement's outline is on the screen.
    pub(super) fn outline(&self, figure: &Figure) -> Rect {
        let to_screen = self.camera.to_screen();
        if figure.has_pin() {
            return Rect::from_center_size(to_screen * figure.at, Vec2::splat(2.0 * PIN + 2.0));
        }
        to_screen * figure.bounds()
    }
}

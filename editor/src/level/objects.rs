//! Changes to a level's placements.

use std::collections::{BTreeSet, HashSet};

use egui::{Pos2, Vec2};
use wirework_graph::{
    Name,
    document::{Input, Level, Placement, Shape, Sorted},
};

use super::{Stage, bare, links};
use crate::paths;

/// Adds a placement with an id such as `lever` or `lever2`, and gives that.
pub fn add(level: &mut Level, stem: &str, placement: Placement) -> Name {
    let in_map = level.imported.iter().flatten().flat_map(|object| [&object.id, &object.name]);
    let id = free_id(stem, &in_map.collect(), level);
    level.objects.insert(id.clone(), placement);
    id
}

/// Adds copies of some placements, moved by so much, and gives their ids.
///
/// A copy's variable that means one of the originals in the level `from` comes to mean its copy.
pub fn add_copies(stage: &mut Stage<'_>, from: &str, originals: &Sorted<Name, Placement>, by: Vec2) -> Vec<Name> {
    let (levels, id) = (&stage.project.schema().levels, stage.id());
    let here = id.map_or(bare(stage.file), |id| levels.short_name(id));
    stage.change(|level| {
        let copy = |(id, placement): (&Name, &Placement)| {
            add(level, id, Placement { at: moved(placement.at, by), ..placement.clone() })
        };
        let ids = Vec::from_iter(originals.iter().map(copy));
        let copy_of = |name: &str| {
            let (_, id) = name.rsplit_once('/').filter(|(of, _)| levels.find(of) == levels.find(from))?;
            ids.get(originals.keys().position(|original| original == id)?)
        };
        for id in &ids {
            for value in level.objects.get_mut(id).into_iter().flat_map(|copy| copy.with.values_mut()) {
                if let Input::Ref(name) = value
                    && let Some(copy) = copy_of(name)
                {
                    *name = format!("{here}/{copy}").into();
                }
            }
        }
        ids
    })
}

/// Those of some placements that are the level's own.
pub fn own(level: &Level, ids: &BTreeSet<Name>) -> Sorted<Name, Placement> {
    ids.iter().filter_map(|id| Some((id.clone(), level.objects.get(id)?.clone()))).collect()
}

/// Removes placements, with the nodes that stand for them in the level's graph.
pub fn remove(stage: &mut Stage<'_>, ids: &BTreeSet<Name>) {
    let ids = BTreeSet::from_iter(own(stage.level, ids).0.into_keys());
    links::forget(stage, &ids);
    stage.change(|level| {
        level.objects.retain(|id, _| !ids.contains(id));
        for role in [&mut level.entry, &mut level.camera] {
            role.take_if(|id| ids.contains(id));
        }
    });
}

/// Moves those of some placements that are the level's own, from where `before` has them.
pub fn shift(level: &mut Level, before: &Level, ids: &BTreeSet<Name>, by: Vec2) {
    for id in ids {
        if let Some((new, old)) = level.objects.get_mut(id).zip(before.objects.get(id)) {
            new.at = moved(old.at, by);
        }
    }
}

/// Gives a placement a box between two corners.
pub fn set_region(placement: &mut Placement, a: Pos2, b: Pos2) {
    let (min, size) = (a.min(b), (a - b).abs().max(Vec2::splat(1.0)));
    placement.at = pair(min + size * Vec2::new(0.5, 1.0));
    placement.shape = Some(Shape::Region(size.x.into(), size.y.into()));
}

/// A point as a file has it. It is rounded to a 64th of a pixel, so that it has few digits.
pub fn pair(at: Pos2) -> (f64, f64) {
    // Adding zero leaves no negative zero.
    <[f32; 2]>::from(at).map(|part| (f64::from(part) * 64.0).round() / 64.0 + 0.0).into()
}

pub fn moved(at: (f64, f64), by: Vec2) -> (f64, f64) {
    let by = pair(by.to_pos2());
    (at.0 + by.0, at.1 + by.1)
}

fn free_id(stem: &str, in_map: &HashSet<&Name>, level: &Level) -> Name {
    let is_free = |id: &Name| !level.objects.contains_key(id) && !in_map.contains(id);
    let whole = stem.rsplit('/').next().unwrap_or(stem);
    let stem = Some(whole.trim_end_matches(|c: char| c.is_ascii_digit())).filter(|stem| !stem.is_empty());
    let own = stem.map(|_| Name::from(whole));
    let numbered = paths::numbered(stem.unwrap_or("object")).skip(usize::from(own.is_some()));
    own.into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

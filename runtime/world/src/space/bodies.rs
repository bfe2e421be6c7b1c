//! Every body, by its object and by where it is.
//!
//! Their order here depends on what has been removed, and differs after a load. Nothing that a graph sees may use it.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use wirework_graph::model::LevelId;
use wirework_vm::Object;

use super::spatial::Spatial;
use crate::{Body, map::Rect};

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    rows: IndexMap<Object, Body, FxBuildHasher>,
    spatial: Spatial,
    /// The objects whose colliders have come, moved or gone since their contacts were found.
    stirred: Vec<Object>,
    triggers: usize,
}

impl Bodies {
    #[inline]
    pub fn get(&self, object: Object) -> Option<&Body> {
        self.rows.get(&object)
    }

    /// For changes that leave it where it is.
    pub fn get_mut(&mut self, object: Object) -> Option<&mut Body> {
        self.rows.get_mut(&object)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Object, &Body)> {
        self.rows.iter().map(|(object, body)| (*object, body))
    }

    pub fn has_triggers(&self) -> bool {
        self.triggers > 0
    }

    /// Adds the body of an object that has none.
    pub fn insert(&mut self, object: Object, body: Body) {
        self.spatial.push(body.level, body.extent());
        self.triggers += usize::from(body.is_trigger);
        self.rows.insert(object, body);
        self.change(object, |_| ());
    }

    /// Changes where a body is, or what it can touch.
    pub fn change(&mut self, object: Object, change: impl FnOnce(&mut Body)) {
        let Some((row, object, body)) = self.rows.get_full_mut(&object) else { return };
        change(body);
        self.spatial.update(row, body.level, body.extent());
        if body.shape.is_some() && !std::mem::replace(&mut body.is_stirred, true) {
            self.stirred.push(*object);
        }
    }

    pub fn remove(&mut self, object: Object) {
        if let Some((row, _, body)) = self.rows.swap_remove_full(&object) {
            self.triggers -= usize::from(body.is_trigger);
            self.spatial.swap_remove(row);
        }
    }

    /// Has an object's contacts found again, whether or not it has a body.
    pub fn stir(&mut self, object: Object) {
        self.stirred.push(object);
    }

    /// Takes one of the objects whose contacts must be found again.
    pub fn next_stirred(&mut self) -> Option<Object> {
        let object = self.stirred.pop()?;
        self.rows.get_mut(&object).into_iter().for_each(|body| body.is_stirred = false);
        Some(object)
    }

    /// Visits the bodies that are there in a level and touch `rect`, and some near it. No level is the `current` one.
    pub fn near(
        &self,
        (level, current): (Option<LevelId>, Option<LevelId>),
        rect: Rect,
        mut visit: impl FnMut(Object, &Body),
    ) {
        let mut visit = |row| {
            if let Some((object, body)) = self.rows.get_index(row).filter(|(_, body)| body.is_there()) {
                visit(*object, body);
            }
        };
        let level = level.or(current);
        self.spatial.near(level, rect, &mut visit);
        if level.is_some() && level == current {
            self.spatial.near(None, rect, visit);
        }
    }
}

//! Look-up by name and by index.

use std::marker::PhantomData;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Id, Name};

/// Things that have both a name and an index of type `I`.
#[derive(Clone, Debug)]
pub struct Named<I, T> {
    entries: IndexMap<Name, T, FxBuildHasher>,
    /// For names that are paths: the last part, and its entry unless several end in it.
    stems: FxHashMap<Name, Option<usize>>,
    index: PhantomData<I>,
}

impl<I: Id, T> Named<I, T> {
    /// The entry with exactly this name.
    pub fn exact(&self, name: &str) -> Option<I> {
        self.entries.get_index_of(name).map(I::from_index)
    }

    /// The entry with this name, or the only one whose path ends in it.
    pub fn find(&self, name: &str) -> Option<I> {
        self.exact(name).or_else(|| self.stems.get(name).copied().flatten().map(I::from_index))
    }

    /// What [`find`](Self::find) finds.
    pub fn get(&self, name: &str) -> Option<&T> {
        Some(&self[self.find(name)?])
    }

    /// An entry's full name.
    pub fn name(&self, id: I) -> &Name {
        self.entries.get_index(id.to_index()).map(|(name, _)| name).expect("ids come from this table")
    }

    /// The shortest name that [`find`](Self::find) takes for an entry.
    pub fn short_name(&self, id: I) -> &str {
        let name = self.name(id);
        let stem = name.rsplit('/').next().unwrap_or(name);
        if self.find(stem).map(I::to_index) == Some(id.to_index()) { stem } else { name }
    }

    /// Every entry's short name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.ids().map(|id| self.short_name(id))
    }

    /// Every entry's index.
    pub fn ids(&self) -> impl Iterator<Item = I> + use<I, T> {
        (0..self.len()).map(I::from_index)
    }

    /// Every entry with its index and full name.
    pub fn iter(&self) -> impl Iterator<Item = (I, &Name, &T)> {
        self.ids().zip(&self.entries).map(|(id, (name, entry))| (id, name, entry))
    }

    /// Every entry.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.values()
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn add(&mut self, name: Name, entry: T) -> I {
        let index = self.entries.insert_full(name.clone(), entry).0;
        if let Some((_, stem)) = name.rsplit_once('/') {
            self.stems.entry(stem.into()).and_modify(|only| *only = None).or_insert(Some(index));
        }
        I::from_index(index)
    }
}

impl<I, T> Default for Named<I, T> {
    fn default() -> Self {
        Self { entries: IndexMap::default(), stems: FxHashMap::default(), index: PhantomData }
    }
}

impl<I, T: PartialEq> PartialEq for Named<I, T> {
    fn eq(&self, other: &Self) -> bool {
        self.entries.as_slice() == other.entries.as_slice()
    }
}

impl<I: Id, T> std::ops::Index<I> for Named<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.entries[id.to_index()]
    }
}

impl<I: Id, T> std::ops::IndexMut<I> for Named<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.entries[id.to_index()]
    }
}

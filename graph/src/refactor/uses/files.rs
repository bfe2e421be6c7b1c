//! Uses of a graph, prefab or level itself. The target's name is then the last part of its path.

use super::Walker;
use crate::{Name, Place, expr::is_name, refactor::symbol::Owner, signature::Domain};

/// Where a file is going, without its suffix.
#[derive(Clone, Copy)]
pub(in crate::refactor) struct NewPath<'a> {
    pub path: &'a str,
    /// Whether another file of its kind ends alike, so that only the whole path names it.
    pub is_stem_shared: bool,
}

impl<'a> Walker<'a> {
    /// What the target is one of, if it is a file.
    pub(super) fn file_domain(&self) -> Option<Domain> {
        match self.target.0 {
            Owner::GraphFile(_) => Some(Domain::Graph),
            Owner::PrefabFile(_) => Some(Domain::Prefab),
            Owner::LevelFile(_) => Some(Domain::Level),
            _ => None,
        }
    }

    /// What takes the place of a use, or why nothing can. A word of an expression has no room for a path.
    pub(super) fn spelling(&self, old: &str, is_word: bool) -> Result<&'a str, &'static str> {
        match self.new_path {
            _ if !old.ends_with(&*self.target.1) => Err("the name is written with escapes here"),
            Some(new) if is_word && new.is_stem_shared => Err("this would not tell the file from another of that name"),
            Some(_) if is_word && !is_name(self.new) => Err("an expression could not spell the new name"),
            Some(new) if !is_word && (new.is_stem_shared || old.contains('/')) => Ok(new.path),
            _ => Ok(self.new),
        }
    }

    /// The file that a name of some kind means.
    pub(super) fn file_named(&self, domain: &Domain, name: &str) -> Option<Owner> {
        match domain {
            Domain::Graph => self.schema.graphs.find(name).map(Owner::GraphFile),
            Domain::Prefab => self.schema.prefabs.find(name).map(Owner::PrefabFile),
            Domain::Level => self.schema.levels.find(name).map(Owner::LevelFile),
            _ => None,
        }
    }

    /// Notes that the text that is being read has a file's path or short name at the byte `start`.
    pub(super) fn mark_file(&mut self, domain: &Domain, name: &str, start: usize) {
        if self.file_named(domain, name) == Some(self.target.0) {
            self.spans.uses.push(start..start + name.len());
        }
    }

    /// The same for the graph of `graph.member`.
    pub(super) fn mark_graph_of(&mut self, path: &str, start: usize) {
        path.rsplit_once('.').into_iter().for_each(|(graph, _)| self.mark_file(&Domain::Graph, graph, start));
    }

    /// The same for a word of an expression.
    pub(super) fn mark_word(&mut self, file: Option<Owner>, word: &str, start: usize) {
        if file == Some(self.target.0) {
            self.spans.uses.push(start..start + word.len());
            self.spans.words.push(start);
        }
    }

    /// Files' names that stand alone.
    pub(super) fn files<'n>(&mut self, domain: &Domain, names: impl IntoIterator<Item = &'n mut Name>, place: &Place) {
        for name in names {
            self.edit(name, place, |walker, name| walker.mark_file(domain, name, 0));
        }
    }
}

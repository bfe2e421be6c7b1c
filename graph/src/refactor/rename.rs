//! Finds a symbol's references, and renames it.

use std::collections::BTreeMap;

use super::{
    Hit, RefactorError, Sources, Symbol,
    symbol::Slot,
    uses::{Uses, walk},
};
use crate::{
    Documents, Name, Place, check,
    document::{Graph, Level, Prefab, Project, Rows, Sorted, Tests},
    expr::is_name,
    model::{Checked, renames},
};

/// The whole new contents of each document that changes, by the path of its file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Revision {
    /// `project.ron`
    pub project: Option<Project>,
    /// `*.graph.ron`
    pub graphs: BTreeMap<Name, Graph>,
    /// `*.prefab.ron`
    pub prefabs: BTreeMap<Name, Prefab>,
    /// `*.level.ron`
    pub levels: BTreeMap<Name, Level>,
    /// `*.table.ron`
    pub tables: BTreeMap<Name, Rows>,
    /// `*.test.ron`
    pub tests: BTreeMap<Name, Tests>,
    /// Uses in Tiled maps and CSV files. Other programs write those, so the author must change them there.
    pub unchanged: Vec<Hit>,
    /// What is spelt like the old name and was left, since only running the game could tell what it means, and the
    /// old form of each changed text that the table of translations may have a row for. The author should look at these.
    pub doubts: Vec<Hit>,
}

impl Revision {
    /// Puts its documents in place of the old ones.
    pub fn apply(&self, documents: &mut Documents, tests: &mut BTreeMap<Name, Tests>) {
        if let Some(project) = &self.project {
            documents.project = project.clone();
        }
        documents.graphs.extend(self.graphs.clone());
        documents.prefabs.extend(self.prefabs.clone());
        documents.levels.extend(self.levels.clone());
        documents.tables.extend(self.tables.clone());
        tests.extend(self.tests.clone());
    }
}

/// Where a symbol is declared and used, by file. A name that is spelt alike but means something else is left out.
pub fn references(sources: &Sources<'_>, symbol: &Symbol) -> Vec<Hit> {
    let Some(target) = symbol.resolve(&sources.checked.schema) else { return Vec::new() };
    let Uses { mut hits, foreign, .. } = walk(sources, target, symbol.name());
    hits.extend(foreign);
    distinct(hits)
}

/// Gives a symbol a new name wherever it is meant, and records that in `renamed` if saves hold the name.
///
/// It is refused if anything would then mean something else, as when a pin hides the new name. What goes by order of
/// name follows the new one: a level creates its objects in that order, which also decides their random streams.
pub fn rename(sources: &Sources<'_>, symbol: &Symbol, new: &str) -> Result<Revision, RefactorError> {
    let schema = &sources.checked.schema;
    let target = symbol.resolve(schema).ok_or_else(|| RefactorError::Missing(symbol.to_string()))?;
    let renamed = symbol.named(new);
    if renamed == *symbol {
        return Ok(Revision::default());
    } else if !is_name(new) {
        return Err(RefactorError::BadName(new.into()));
    } else if renamed.resolve(schema).is_some() {
        let article = if symbol.noun().starts_with(['e', 'i', 'o']) { "an" } else { "a" };
        return Err(RefactorError::Taken(format!("{article} {renamed}")));
    }
    require_own(sources, symbol)?;
    let uses = unobstructed(sources, target, new)?;
    let mut revision = Revision { unchanged: distinct(uses.foreign), doubts: distinct(uses.doubts), ..uses.revision };
    record(sources, symbol, new, &mut revision);

    let (mut documents, mut tests) = (sources.documents.clone(), sources.tests.clone());
    revision.apply(&mut documents, &mut tests);
    let checked = check(&documents, sources.catalog);
    let after = Sources { documents: &documents, tests: &tests, checked: &checked, catalog: sources.catalog };
    require_no_new_error(sources.checked, &checked, &revision.unchanged)?;
    let target = renamed.resolve(&checked.schema).ok_or_else(|| RefactorError::Missing(renamed.to_string()))?;
    require_same_uses(&uses.hits, &unobstructed(&after, target, new)?.hits, &renamed)?;
    Ok(revision)
}

pub(super) fn distinct(mut hits: Vec<Hit>) -> Vec<Hit> {
    hits.sort();
    hits.dedup();
    hits
}

pub(super) fn refuse<T>(place: Place, reason: String) -> Result<T, RefactorError> {
    Err(RefactorError::Place { place, reason })
}

fn unobstructed(sources: &Sources<'_>, target: Slot, new: &str) -> Result<Uses, RefactorError> {
    let mut uses = walk(sources, target, new);
    uses.obstacles.pop().map_or(Ok(uses), |obstacle| refuse(obstacle.place, obstacle.text))
}

/// The engine names some things, and Tiled others.
fn require_own(sources: &Sources<'_>, symbol: &Symbol) -> Result<(), RefactorError> {
    let (documents, standard) = (sources.documents, Project::default());
    let is_standard = match symbol {
        Symbol::Action(name) => standard.all_actions().contains_key(name),
        Symbol::Stat(name) => standard.stat(name).is_some(),
        Symbol::Placement { level, name } => {
            let level = documents.levels.get(level).filter(|level| !level.objects.contains_key(name));
            if let Some(map) = level.and_then(|level| level.map.clone()) {
                return refuse(Place::file(map), format!("the {symbol} is in this map, so rename it in Tiled"));
            }
            false
        }
        _ => false,
    };
    if is_standard {
        refuse(symbol.file(), format!("every project has the {symbol}, so it keeps its name"))
    } else {
        Ok(())
    }
}

/// Errors in the files of `unchanged` are expected, until the author has changed those too.
fn require_no_new_error(before: &Checked, after: &Checked, unchanged: &[Hit]) -> Result<(), RefactorError> {
    let key = |error: &crate::Diagnostic| (error.code, error.place.file.clone(), error.place.node());
    let mut known: Vec<_> = before.diagnostics.iter().map(key).collect();
    let is_expected = |file: &Name| unchanged.iter().any(|hit| hit.place.file == *file);
    for error in after.diagnostics.iter().filter(|it| it.is_error() && !is_expected(&it.place.file)) {
        match known.iter().position(|old| *old == key(error)) {
            Some(index) => drop(known.swap_remove(index)),
            None => return refuse(error.place.clone(), format!("with the new name, {}", error.message)),
        }
    }
    Ok(())
}

/// A use that is lost has been hidden by something of the new name, and one that is gained meant something else.
fn require_same_uses(before: &[Hit], after: &[Hit], renamed: &Symbol) -> Result<(), RefactorError> {
    let mut balance = BTreeMap::<Place, i64>::new();
    for (hits, change) in [(before, -1), (after, 1)] {
        for Hit { place, .. } in hits {
            // Other keys may be the name itself.
            let is_fixed = place.keys.first().is_some_and(|section| *section == *"nodes" || *section == *"cases");
            let keys = place.keys.iter().take(if is_fixed { 2 } else { 0 }).cloned().collect();
            *balance.entry(Place { keys, ..place.clone() }).or_default() += change;
        }
    }
    let name = renamed.name();
    match balance.into_iter().find(|(_, change)| *change != 0) {
        Some((place, ..0)) => {
            refuse(place, format!("something else called `{name}` would hide the {}", renamed.noun()))
        }
        Some((place, _)) => {
            refuse(place, format!("`{name}` is in use here, and would come to mean the {}", renamed.noun()))
        }
        None => Ok(()),
    }
}

/// Notes the new name where loading an older save looks for it.
fn record(sources: &Sources<'_>, symbol: &Symbol, new: &str, revision: &mut Revision) {
    let schema = &sources.checked.schema;
    let mut prefix = String::new();
    let renamed = match symbol {
        Symbol::Constant(_) | Symbol::Table(_) | Symbol::Enum(_) | Symbol::Struct(_) | Symbol::Action(_) => return,
        _ if let Some(graph) = revision.graphs.get_mut(&symbol.file().file) => &mut graph.renamed,
        _ => {
            if let Symbol::Placement { level, .. } = symbol {
                prefix =
                    format!("{}/", level.strip_suffix(<Level as crate::document::Document>::SUFFIX).unwrap_or(level));
            }
            &mut revision.project.get_or_insert_with(|| sources.documents.project.clone()).renamed
        }
    };
    let is_sibling = |name: &str| symbol.named(name.strip_prefix(&prefix).unwrap_or(name)).resolve(schema).is_some();
    add_rename(renamed, format!("{prefix}{}", symbol.name()).into(), format!("{prefix}{new}").into(), is_sibling);
}

/// Things of all kinds share one map. If another kind has used the old name, its chain is made longer and not broken:
/// loading follows a chain to the first name that exists in the kind that it wants.
fn add_rename(renamed: &mut Sorted<Name, Name>, old: Name, new: Name, is_sibling: impl Fn(&str) -> bool) {
    let chain: Vec<_> = renames(renamed, &old).skip(1).map(Name::from).collect();
    let usable = chain.iter().take_while(|name| !is_sibling(name));
    if usable.clone().any(|name| *name == new) {
        return;
    }
    let end = usable.last().filter(|end| !renamed.contains_key(*end));
    renamed.insert(end.cloned().unwrap_or(old), new);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The entries after some renames, each written `old new`. Only `sibling` is of the renamed thing's kind.
    fn recorded(steps: &[&str]) -> String {
        let mut renamed = Sorted::default();
        for (old, new) in steps.iter().filter_map(|step| step.split_once(' ')) {
            add_rename(&mut renamed, old.into(), new.into(), |name| name == "sibling");
        }
        Vec::from_iter(renamed.iter().map(|(old, new)| format!("{old} {new}"))).join(", ")
    }

    #[test]
    fn a_second_rename_of_one_name_keeps_the_first_unless_they_are_of_one_kind() {
        assert_eq!(recorded(&["a b", "a c"]), "a b, b c");
        assert_eq!(recorded(&["a b", "a b"]), "a b");
        assert_eq!(recorded(&["a sibling", "a c"]), "a c");
        assert_eq!(recorded(&["a b", "b a", "a c"]), "a c, b a");
    }
}

//! What merging levels adds to merging entries: cells, and edits made before the map was resized or a layer renamed.

use super::{Conflict, Merge, Outcome, Side, Versions, entries, graph};
use crate::{
    Diagnostic, Documents, Name,
    diff::{Resizing, changed_cells, renamed_layers},
    document::{Level, Plane, TileRow},
};

impl Merge for Level {
    fn put(self, project: &mut Documents, file: Name) {
        let known = project.levels.remove(&file).filter(|known| known.map == self.map);
        project.levels.insert(file, Self { imported: known.and_then(|known| known.imported), ..self });
    }

    fn merge(versions: &Versions<Self>) -> Result<Outcome<Self>, Diagnostic> {
        let (mut aligned, mut conflicts) = (versions.clone(), Vec::new());
        rename_layers(&mut aligned, &mut conflicts);
        let Err(cause) = resize(&mut aligned) else {
            let outcome = entries::merge(aligned.as_ref())?;
            return Ok(Outcome { conflicts: [conflicts, outcome.conflicts].concat(), ..outcome });
        };

        // Objects' positions belong with their tiles.
        let bare = versions.as_ref().map(|level| Self { tiles: None, objects: Default::default(), ..level.clone() });
        let mut outcome = entries::merge(bare.as_ref())?;
        for (level, own) in outcome.documents.iter_mut().zip([&versions.ours, &versions.theirs]) {
            (level.tiles, level.objects) = (own.tiles.clone(), own.objects.clone());
        }
        outcome
            .conflicts
            .push(Conflict::new(&["tiles"], format!("{cause}, so take all objects and tiles from one side")));
        Ok(outcome)
    }

    fn restore(
        versions: &Versions<Self>,
        outcome: &mut Outcome<Self>,
        keeper: Side,
        name: &str,
    ) -> Option<&'static str> {
        let into = &mut outcome.documents[keeper as usize].objects;
        graph::restore(versions.as_ref().map(|level| &level.objects), keeper, name, into).then_some("objects")
    }
}

/// Merges a row cell by cell. It keeps our spacing.
pub(super) fn row(texts: Versions<&str>, plane: Plane, preferred: Side, mut dispute: impl FnMut(usize)) -> String {
    if let Some(side) = texts.winner() {
        return (*texts.side(side)).into();
    }
    let rows = texts.map(TileRow::from);
    let cells = rows.as_ref().map(|row| Vec::from_iter(row.spaced_cells(plane)));
    let mut merged = String::new();
    for x in 0..cells.ours.len().max(cells.theirs.len()) {
        let words = cells.as_ref().map(|cells| cells.get(x).map_or(TileRow::EMPTY, |(_, word)| *word));
        let side = words.winner().unwrap_or_else(|| {
            dispute(x);
            preferred
        });
        merged.extend([cells.ours.get(x).or(cells.theirs.get(x)).map_or("", |(space, _)| *space), *words.side(side)]);
    }
    merged
}

/// Gives the other versions' layers the names that one side has given them.
fn rename_layers(versions: &mut Versions<Level>, conflicts: &mut Vec<Conflict>) {
    let renames = versions.as_ref().map(|level| {
        let maps = versions.base.tiles.iter().zip(&level.tiles);
        Vec::from_iter(maps.flat_map(|(old, new)| renamed_layers(old, new)))
    });
    for (old, ours) in &renames.ours {
        if let Some((_, theirs)) = renames.theirs.iter().find(|(other, theirs)| other == old && theirs != ours) {
            let cause = format!("ours has called it `{ours}` and theirs `{theirs}`, so the level now has both");
            conflicts.push(Conflict::new(&["tiles", "layers", old], cause));
        }
    }
    for (side, (old, new)) in
        Side::BOTH.into_iter().flat_map(|side| renames.side(side).iter().map(move |it| (side, it)))
    {
        let has =
            |name: &Name| versions.side(side.other()).tiles.iter().flat_map(|it| &it.layers).any(|it| it.name == *name);
        if has(old) != has(new) {
            let all = [&mut versions.base, &mut versions.ours, &mut versions.theirs];
            let layers = all.into_iter().flat_map(|level| &mut level.tiles).flat_map(|tiles| &mut tiles.layers);
            layers.filter(|layer| layer.name == *old).for_each(|layer| layer.name = new.clone());
        }
    }
}

/// Resizes the other versions as a side has been resized, or says why their edits cannot follow.
fn resize(versions: &mut Versions<Level>) -> Result<(), String> {
    let Ok(sizes) = versions.as_ref().try_map(|level| level.tiles.as_ref().map(|tiles| tiles.size).ok_or(())) else {
        return Ok(());
    };
    let Some(side) = Side::BOTH.into_iter().find(|side| *sizes.side(*side) != sizes.base) else { return Ok(()) };
    let (base, other) = (&versions.base, side.other());
    let rival = versions.side(other);
    if versions.as_ref().map(|level| (&level.tiles, &level.objects)).winner().is_some() {
        return Ok(());
    }
    let Some(resizing) = Resizing::between(base, versions.side(side)) else {
        return Err(format!("{side} has resized the map, and it is not clear from which edge"));
    };
    if *sizes.side(other) != sizes.base {
        if Resizing::between(base, rival) != Some(resizing) {
            return Err("each side has resized the map in a way of its own".into());
        }
    } else {
        let painted = base.tiles.iter().zip(&rival.tiles).flat_map(|(old, new)| changed_cells(old, new));
        if painted.flat_map(|(_, cells)| cells).any(|cell| cell.new != TileRow::EMPTY && !resizing.keeps(cell.at)) {
            return Err(format!("{other} has painted a part of the map that {side} has cut off"));
        }
        resizing.apply(versions.side_mut(other));
    }
    resizing.apply(&mut versions.base);
    Ok(())
}

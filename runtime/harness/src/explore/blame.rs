//! Looks back from a node that never ran, for how near the search came to it.

use rustc_hash::FxHashSet;
use wirework_graph::model::LevelId;

use super::search::Search;
use super::story::{LEVEL, MoveId, SiteId, Slot, gather};

/// What stands between some sites and running.
pub struct Blame {
    /// The sites that have run, and that could have led on to them: nearest first.
    pub guards: Vec<SiteId>,
    /// The moves that could have led to them, and whose handlers never ran: nearest first, each with that handler.
    pub unmade: Vec<(MoveId, SiteId)>,
}

impl Search<'_> {
    pub fn has_run(&self, site: SiteId) -> bool {
        self.reached[site.index()].is_some()
    }

    fn has_entered(&self, level: LevelId) -> bool {
        self.atlas.has_value(LEVEL, level.index() as u64 + 1)
    }

    /// It goes back along wires and events, from a condition to those that write what it reads, and from a level that was
    /// never entered to the ways into it.
    pub fn blame(&self, sites: &[SiteId]) -> Blame {
        let (story, before) = (self.stage.story, self.stage.story.before());
        let writers = |site: SiteId| {
            let reads = story[site].reads.iter().filter(|read| read.is_strong && read.slot.is_value());
            let slots: FxHashSet<_> =
                reads.map(|read| read.slot).filter(|slot| story.position(*slot).is_some()).collect();
            let gives = |other: &SiteId| !story[*other].is_any(&["item.take", "item.sell"]);
            story
                .site_ids()
                .filter(move |other| gives(other) && story[*other].writes.iter().any(|slot| slots.contains(slot)))
        };
        let mut deciders = FxHashSet::from_iter(sites.iter().copied());
        let causes = gather(sites.iter().copied(), |site| {
            let mut causes = Vec::new();
            if !self.has_run(site) || sites.contains(&site) {
                causes.extend(&before[site.index()]);
                deciders.extend(&before[site.index()]);
            }
            let level = story.cast[story[site].owner].level.filter(|level| !self.has_entered(*level));
            causes.extend(level.into_iter().flat_map(|level| {
                story
                    .site_ids()
                    .filter(move |way| story[*way].writes.contains(&Slot::Level) && story[*way].levels.contains(&level))
            }));
            causes.extend(writers(site).filter(|_| deciders.contains(&site)));
            causes
        });
        let roots: Vec<_> = story
            .move_ids()
            .flat_map(|id| story.roots(story.moves[id.index()]).into_iter().map(move |root| (id, root)))
            .collect();
        let is_in_reach =
            |site: SiteId| story.cast[story[site].owner].level.is_none_or(|level| self.has_entered(level));
        let unmade = causes.iter().filter(|site| !self.has_run(**site) && is_in_reach(**site));
        Blame {
            unmade: unmade.filter_map(|site| roots.iter().find(|(_, root)| root == site).copied()).collect(),
            guards: causes.into_iter().filter(|site| self.has_run(*site) && !sites.contains(site)).collect(),
        }
    }
}

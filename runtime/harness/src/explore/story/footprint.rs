//! The slots that a move can read or write. States that agree in those get the same out of it.

use wirework_graph::document::Leaving;
use wirework_graph::model::LevelId;

use super::{LEVEL, Move, MoveId, OPENER, OwnerId, PROMPT, REGION, SiteId, Slot, Story, TICKING};

#[derive(Debug)]
pub struct Footprint {
    /// By position.
    pub has_slot: Vec<bool>,
    /// Those positions, in order.
    pub slots: Vec<usize>,
    /// By site, whether the move can run it.
    pub has_site: Vec<bool>,
    /// Whether it can change items or stats that states are not compared by.
    pub supplies: bool,
    /// A site that makes it depend on the time.
    pub clock: Option<SiteId>,
}

impl Story {
    /// The footprint of a move in a game that has been to some levels, or with none of anything that can happen.
    /// `timed` are the sites whose timers it waits for.
    pub fn footprint(&self, action: Option<MoveId>, visited: &[LevelId], timed: &[SiteId]) -> Footprint {
        let action =
            action.map(|action| self.moves[action.index()]).filter(|own| !matches!(own, Move::Start | Move::Answer));
        let everything = action.is_none();
        let mut tracer = Tracer {
            story: self,
            visited,
            roots: action.map(|action| self.roots(action)).unwrap_or_default(),
            has_slot: vec![everything; self.slots.len()],
            has_site: vec![everything; self.sites.len()],
            stack: timed.iter().flat_map(|site| self.with_joins(*site)).collect(),
        };
        [PROMPT, OPENER, TICKING].into_iter().for_each(|at| tracer.has_slot[at] = true);
        tracer.has_slot[LEVEL] |= action == Some(Move::Wait);
        if let Some(target) = action.and_then(Move::target) {
            tracer.own(target.owner);
            (tracer.has_slot[LEVEL], tracer.has_slot[REGION]) = (true, true);
            if !matches!(action, Some(Move::Talk(_))) && self.cast[target.owner].is_barrier {
                tracer.ground(self.cast[target.owner].level);
            }
        }
        tracer.run();
        let Tracer { has_slot, has_site, .. } = tracer;
        let sites = || self.site_ids().filter(|site| has_site[site.index()]);
        let is_supply = |slot: &Slot| matches!(slot, Slot::Item(_) | Slot::Stat(_)) && self.position(*slot).is_none();
        Footprint {
            slots: (0..has_slot.len()).filter(|at| has_slot[*at]).collect(),
            supplies: sites().any(|site| self[site].writes.iter().any(is_supply)),
            clock: sites().find(|site| self[*site].is.timed && self[*site].is.needed),
            has_slot,
            has_site,
        }
    }

    /// The positions of the slots that decide which moves a level offers. With `all` false, only where one can walk.
    pub fn surroundings(&self, level: Option<LevelId>, all: bool) -> Vec<usize> {
        let decides = |slot: Slot| match slot {
            Slot::Tiles(own) => level.is_none_or(|level| level == own),
            Slot::Body(id) => {
                let owner = &self.cast[id];
                (owner.travels || level.is_none() || owner.level == level)
                    && (all || owner.is_barrier || self.blocks(id))
            }
            _ => false,
        };
        (0..self.slots.len()).filter(|at| decides(self.slots[*at])).collect()
    }
}

struct Tracer<'a> {
    story: &'a Story,
    visited: &'a [LevelId],
    roots: Vec<SiteId>,
    has_slot: Vec<bool>,
    has_site: Vec<bool>,
    stack: Vec<SiteId>,
}

impl Tracer<'_> {
    fn run(&mut self) {
        let story = self.story;
        self.stack.extend(&self.roots);
        while let Some(id) = self.stack.pop() {
            let site = &story[id];
            // What looks out for the player meets only a move that comes for it, or else by accident.
            let is_apart = site.is.spatial && story.looks_out(id) && !self.roots.contains(&id);
            if is_apart || std::mem::replace(&mut self.has_site[id.index()], true) {
                continue;
            }
            self.own(site.owner);
            site.reads.iter().for_each(|read| self.slot(read.slot));
            site.writes.iter().for_each(|slot| self.write(*slot));
            if site.is.finishing {
                self.slot(Slot::Finished);
            }
            site.levels.iter().for_each(|level| self.visit(*level, site.writes.contains(&Slot::Level)));
            self.stack.extend(site.next());
            // A flow of an earlier move may wait here.
            if site.is.watching || site.is_any(&["flow.wait_event", "flow.wait_all", "quest.count"]) {
                self.stack.extend(story.with_joins(id));
            }
        }
    }

    fn slot(&mut self, slot: Slot) {
        self.story.position(slot).into_iter().for_each(|at| self.has_slot[at] = true);
    }

    fn own(&mut self, owner: OwnerId) {
        self.story.own_slots[owner.index()].iter().for_each(|at| self.has_slot[*at] = true);
    }

    fn ground(&mut self, level: Option<LevelId>) {
        (self.has_slot[LEVEL], self.has_slot[REGION]) = (true, true);
        self.story.surroundings(level, false).into_iter().for_each(|at| self.has_slot[at] = true);
    }

    fn write(&mut self, slot: Slot) {
        let story = self.story;
        let Some(at) = story.position(slot) else { return };
        self.has_slot[at] = true;
        self.stack.extend(&story.watchers[at]);
        match slot {
            Slot::Body(owner) => {
                self.own(owner);
                if story.blocks(owner) || story.cast[owner].is_barrier {
                    self.ground(story.cast[owner].level.filter(|_| !story.cast[owner].travels));
                }
            }
            Slot::Tiles(level) => self.ground(Some(level)),
            Slot::Level => {
                let resets = |owner: &OwnerId| {
                    story.cast[*owner]
                        .prefab
                        .is_some_and(|prefab| story.schema.prefabs[prefab].document.leaving == Leaving::Reset)
                };
                story.cast.embodied().filter(resets).for_each(|owner| self.create(owner));
            }
            _ => {}
        }
    }

    fn visit(&mut self, level: LevelId, is_entered: bool) {
        let story = self.story;
        let own_graph = story.schema.levels[level].graph.map(|graph| story.cast.bare(graph));
        let here =
            || story.cast.embodied().filter(move |owner| story.cast[*owner].level == Some(level)).chain(own_graph);
        self.slot(Slot::Visited(level));
        if !self.visited.contains(&level) {
            here().for_each(|owner| self.create(owner));
        }
        if is_entered {
            self.ground(Some(level));
            // Its clock starts, so what has waited there goes on, and `present` conditions are asked.
            here().for_each(|owner| self.slot(Slot::Waits(owner)));
            let sites = here().flat_map(|owner| story.sites_of(owner));
            self.stack.extend(sites.filter(|site| story[*site].is.leading && story.looks_out(*site)));
        }
    }

    fn create(&mut self, owner: OwnerId) {
        self.own(owner);
        self.stack.extend(self.story.beginnings(owner));
        self.story.position(Slot::Body(owner)).into_iter().for_each(|at| self.stack.extend(&self.story.watchers[at]));
    }
}

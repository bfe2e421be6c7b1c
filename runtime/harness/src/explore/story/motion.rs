//! Tells those who wander from those whom the story moves.

use wirework_graph::model::{GraphId, Op, Page, StateId, Trigger};

use super::{Origin, SiteId, Slot, Story, gather};

const ENDLESS: [&str; 4] = ["walk.follow", "walk.patrol", "walk.wander", "object.set_velocity"];

impl Story {
    pub(super) fn find_wanderers(&mut self) {
        for owner in self.cast.ids().collect::<Vec<_>>() {
            for graph in self.cast[owner].graphs.clone() {
                let sites: Vec<_> = self.sites_of(owner).filter(|site| self[*site].graph == graph).collect();
                self.find_drift(graph, &sites);
            }
        }
        let movers: Vec<_> = self.site_ids().filter(|site| !self[*site].moved.is_empty()).collect();
        for &site in &movers {
            let is_endless =
                self[site].is_any(&ENDLESS) || self[site].is.ticking || self.drifts(site) || self.goes_round(site);
            // One that can move anything, as a spring does, leaves most things where they are.
            let is_aimed = self[site].moved.len() < self.cast.embodied().count();
            for owner in self[site].moved.clone() {
                self.cast[owner].wanders |= is_endless && is_aimed;
                self.cast[owner].travels |= self[site].is_any(&["level.transfer"]);
            }
        }
        for site in movers {
            for owner in self[site].moved.clone() {
                if Some(owner) == self.cast.player {
                    let is_story = !self[site].is.ticking && !self[site].is_any(&ENDLESS);
                    self[site].writes.extend(is_story.then_some(Slot::Region));
                } else if !self.cast[owner].wanders || self[site].is_any(&["level.transfer"]) {
                    self.cast[owner].is_moved = true;
                    self[site].writes.push(Slot::Body(owner));
                }
            }
        }
        for owner in self.cast.ids().collect::<Vec<_>>() {
            self.cast[owner].travels |= matches!(self.cast[owner].origin, Origin::Spawned(_));
        }
    }

    /// Whether a site is in a state that its owner only drifts through.
    pub fn drifts(&self, site: SiteId) -> bool {
        let page = self.node(site).map(|node| node.page);
        matches!(page, Some(Page::State(state)) if self.drifting.contains_key(&(self[site].graph, state)))
    }

    pub(super) fn is_endless(&self, site: SiteId) -> bool {
        self[site].is_any(&ENDLESS)
    }

    /// Whether it is in a ring of wires or a `flow.while` that does not wait for the player.
    pub(super) fn goes_round(&self, site: SiteId) -> bool {
        let free = |site: SiteId| self[site].wires().filter(move |_| !self[site].is_prompt());
        gather(free(site), free).contains(&site)
            || self[site].joins.iter().any(|join| self[*join].is_any(&["flow.while"]))
    }

    /// Merges each ring of states that a sighting, or the end of a walk or rest, takes a step round.
    fn find_drift(&mut self, graph: GraphId, sites: &[SiteId]) {
        let states = &self.schema.graphs[graph].states;
        let walks = sites.iter().any(|site| self[*site].kind.starts_with("walk."));
        let is_idle = |site: &SiteId| {
            let is_unprompted = self.has_trigger(*site, |trigger| matches!(trigger, Trigger::Enter | Trigger::Tick));
            (self[*site].is.spatial && (self[*site].is.watching || self[*site].is.ticking))
                || (walks && is_unprompted && !self[*site].is.watching)
        };
        let idle = self.downstream(sites.iter().copied().filter(is_idle));
        let mut steps = Vec::new();
        for site in sites {
            if let Some((&Op::Go(to), Page::State(from))) = self.node(*site).map(|node| (&node.op, node.page)) {
                let to = states[to].innermost;
                steps.extend(states[from].span.clone().map(|from| (StateId::new(from), to, idle.contains(site))));
            }
        }
        let reached = |from: StateId| {
            let mut found = vec![from];
            while let Some((_, to, _)) =
                steps.iter().find(|(own, to, is_idle)| *is_idle && found.contains(own) && !found.contains(to))
            {
                found.push(*to);
            }
            found
        };
        for state in states.ids() {
            let ring: Vec<_> = reached(state).into_iter().filter(|other| reached(*other).contains(&state)).collect();
            if let Some(first) = ring.iter().min().filter(|_| ring.len() > 1) {
                self.drifting.insert((graph, state), *first);
            }
        }
    }
}

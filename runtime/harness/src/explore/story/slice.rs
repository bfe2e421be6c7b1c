//! Finds the slots that matter: those that can decide whether a quest, a way, an ending or an assertion comes about.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use wirework_graph::Type;
use wirework_graph::model::{Constant, ExprKind, Loop, Op, PortKind, Trigger};

use super::{Origin, Site, SiteId, Slot, Story, gather};

impl Story {
    pub(super) fn slice(&mut self) {
        let clocks = self.find_clocks();
        self.weaken_battles();
        let before = self.before();
        let written: BTreeSet<_> = self.sites.iter().flat_map(|site| &site.writes).copied().collect();
        let mut matter: BTreeSet<_> = written.iter().copied().filter(|slot| self.always_matters(*slot)).collect();
        matter.extend(self.keepsakes());
        let seeds: Vec<_> = self.site_ids().map(|site| self.is_seed(site)).collect();
        loop {
            for (site, is_seed) in self.sites.iter_mut().zip(&seeds) {
                site.is.acting = *is_seed || site.writes.iter().any(|slot| matter.contains(slot));
            }
            self.find_leading(&before);
            let roots = self.site_ids().filter(|site| self[*site].is.acting || self.is_guard(*site));
            let needed = self.closure(roots, |site| self.feeders(site));
            let size = matter.len();
            for id in self.site_ids().filter(|site| needed[site.index()]) {
                self[id].is.needed = true;
                // What is sold matters if the money does.
                let pays = self[id].is_any(&["item.sell"])
                    && self[id].writes.last().is_some_and(|money| matter.contains(money));
                let reads = self[id].reads.iter().filter(|read| read.is_strong || pays).map(|read| read.slot);
                matter.extend(reads.filter(|slot| written.contains(slot) && !clocks.contains(slot)));
            }
            if matter.len() == size {
                break;
            }
        }
        for site in &mut self.sites {
            site.is.timed |= site.reads.iter().any(|read| clocks.contains(&read.slot));
        }
        self.find_awaited();
        self.number(matter);
        self.find_ceilings();
    }

    fn always_matters(&self, slot: Slot) -> bool {
        match slot {
            Slot::Level | Slot::Region | Slot::Links | Slot::Tiles(_) | Slot::Quest(_) => true,
            Slot::Body(owner) => self.blocks(owner),
            _ => false,
        }
    }

    /// Whether an owner can stand in the player's way for good.
    pub fn blocks(&self, owner: super::OwnerId) -> bool {
        let own = &self.cast[owner];
        own.has_collider && !own.is_trigger && !own.wanders && Some(owner) != self.cast.player
    }

    /// Items that no shop sells and no battle uses up, and that a menu can take away.
    fn keepsakes(&self) -> Vec<Slot> {
        let is_supply = |site: &&Site| site.is_any(&["item.buy"]) || self.cast[site.owner].fights;
        let supplies: FxHashSet<_> = self.sites.iter().filter(is_supply).flat_map(|site| &site.writes).collect();
        let takers = self.sites.iter().filter(|site| site.is_any(&["item.take"]) && self.cast[site.owner].is_screen);
        let taken = takers.flat_map(|site| &site.writes).filter(|slot| matches!(slot, Slot::Item(_)));
        taken.filter(|slot| !supplies.contains(slot)).copied().collect()
    }

    fn is_seed(&self, id: SiteId) -> bool {
        let (site, owner) = (&self[id], &self.cast[self[id].owner]);
        site.is_any(&["debug.assert"])
            || site.is.finishing
            || self.endings.iter().any(|ending| ending.sites.contains(&id))
            || (site.is.risky && !site.is.ticking && !site.is.spatial && !owner.is_screen && !owner.fights)
    }

    /// Numbers that change on every tick, or glide.
    fn find_clocks(&self) -> FxHashSet<Slot> {
        let ticks = self.site_ids().filter(|site| self.has_trigger(*site, |trigger| trigger == Trigger::Tick));
        let sure =
            |site: SiteId| self[site].wires().filter(move |_| !self[site].is_any(&["flow.branch", "flow.switch"]));
        let always = self.closure(ticks, sure);
        let glides =
            |join: &SiteId| self.node(*join).is_some_and(|node| matches!(node.op, Op::Loop(Loop::Tween { .. })));
        let is_clock = |site: &SiteId| match self.node(*site).and_then(|node| node.op.place()).map(|place| &place.ty) {
            Some(Type::Float | Type::Vec2 | Type::Color) => {
                self[*site].is.ticking
                    || self[*site].is.timed
                    || self[*site].is.spatial
                    || self[*site].joins.iter().any(glides)
            }
            Some(Type::Int) => self[*site].is.timed || (self[*site].is.ticking && always[site.index()]),
            _ => false,
        };
        self.site_ids().filter(is_clock).flat_map(|site| self[site].writes.clone()).collect()
    }

    /// What a battle uses up decides how it goes, and the search finds a way to win it for itself.
    fn weaken_battles(&mut self) {
        let fighting: Vec<_> = self.site_ids().filter(|site| self.cast[self[*site].owner].fights).collect();
        let spending = fighting.iter().filter(|site| self[**site].is_any(&["item.take", "item.loot"]));
        let spent: FxHashSet<_> = spending.flat_map(|site| self[*site].writes.clone()).collect();
        for site in fighting {
            self[site].reads.iter_mut().for_each(|read| read.is_strong &= !spent.contains(&read.slot));
        }
    }

    /// A screen's result leads to what follows it, but its opener leads only to what follows that opening.
    fn find_leading(&mut self, before: &[Vec<SiteId>]) {
        let acting = self.site_ids().filter(|site| self[*site].is.acting);
        let mut leading = self.closure(acting, |site| before[site.index()].iter().copied());
        loop {
            let tells =
                |site: &SiteId| !self[*site].is.acting && self[*site].returns.iter().any(|next| leading[next.index()]);
            let results: Vec<_> = self.site_ids().filter(tells).collect();
            if results.is_empty() {
                break;
            }
            results.iter().for_each(|site| self[*site].is.acting = true);
            let sites = &self.sites;
            let own = |site: SiteId| {
                before[site.index()]
                    .iter()
                    .copied()
                    .filter(move |other| sites[other.index()].owner == sites[site.index()].owner)
            };
            leading.iter_mut().zip(self.closure(results, own)).for_each(|(leads, also)| *leads |= also);
        }
        self.sites.iter_mut().zip(leading).for_each(|(site, leads)| site.is.leading = leads);
    }

    fn decides(&self, site: SiteId) -> bool {
        let is_plain = self[site].is_any(&["flow.sequence", "flow.detach", "cutscene.play", "input.lock"]);
        self[site].exits.len() > 1 && !is_plain
    }

    /// Whether what follows a site depends on what it reads.
    fn is_guard(&self, id: SiteId) -> bool {
        let site = &self[id];
        let holds_back = site.is.watching
            || self.has_trigger(id, |_| true)
            || site.is_any(&["ui.menu", "dialogue.choice", "flow.wait_event", "flow.throttle", "event.emit"])
            || matches!(self.node(id).map(|node| &node.op), Some(Op::Send(_) | Op::Loop(_)));
        if site.is.watching || site.is_any(&["flow.wait_event"]) {
            return self.goes_on_to_act(id);
        }
        let mut fronts = site.exits.iter().map(|wires| self.front(wires));
        let first = fronts.next();
        site.is.leading && (holds_back || (self.decides(id) && fronts.any(|front| Some(front) != first)))
    }

    /// The first sites after some wires that act, or decide whether something will.
    fn front(&self, wires: &[SiteId]) -> BTreeSet<SiteId> {
        let (mut seen, mut stack, mut front) = (FxHashSet::default(), wires.to_vec(), BTreeSet::new());
        while let Some(site) = stack.pop() {
            if !self[site].is.leading || !seen.insert(site) {
            } else if self[site].is.acting
                || self.decides(site)
                || self[site].starts.iter().any(|start| self[*start].is.leading)
            {
                front.insert(site);
            } else {
                stack.extend(self[site].wires());
            }
        }
        front
    }

    /// A handler's senders only give it values if another site reads its outputs, so those are asked for there.
    fn feeders(&self, site: SiteId) -> impl Iterator<Item = SiteId> {
        let gives = |site: SiteId| self.node(site).is_some_and(|node| !node.shape.outputs.is_empty());
        self[site].feeds.iter().copied().filter(move |feeder| gives(site) || !self[*feeder].starts.contains(&site))
    }

    /// Whether something acts when a flow that waits at a site goes on, or ends.
    fn goes_on_to_act(&self, site: SiteId) -> bool {
        self.with_joins(site).iter().any(|join| self[*join].is.leading)
    }

    fn find_awaited(&mut self) {
        for id in self.site_ids() {
            let (node, is_leading) = (self.node(id), self.goes_on_to_act(id));
            let awaited =
                node.and_then(|node| if let Op::WaitEvent { port, .. } = node.op { Some(port) } else { None });
            let heard = node.iter().flat_map(|node| &node.handlers).filter_map(|handler| handler.trigger.port());
            let ports: Vec<_> =
                heard.chain(awaited).filter(|port| self.schema.ports[*port].kind != PortKind::Host).collect();
            ports.into_iter().filter(|_| is_leading).for_each(|port| self.heeded.entry(port).or_default().push(id));
            let is_standing = self[id].is_any(&["event.when_true", "event.on_change"]) || self.is_endless(id);
            self[id].is.awaited = is_leading && !is_standing && !self.drifts(id);
        }
    }

    fn number(&mut self, mut matter: BTreeSet<Slot>) {
        matter.extend(self.schema.levels.ids().map(Slot::Visited));
        let sends_later = |site: &SiteId| match self.node(*site).map(|node| &node.op) {
            Some(Op::Send(send)) => {
                self[*site].is.leading
                    && !matches!(send.delay.kind, ExprKind::Default | ExprKind::Constant(Constant::Float(0.0)))
            }
            _ => false,
        };
        let letters =
            self.site_ids().filter(sends_later).flat_map(|site| self[site].starts.iter().copied().chain([site]));
        let waits = self.site_ids().filter(|site| self[*site].is.awaited).chain(letters);
        matter.extend(waits.map(|site| Slot::Waits(self[site].owner)));
        matter.retain(|slot| !Slot::FIXED.contains(slot) && Some(*slot) != self.cast.player.map(Slot::Body));
        self.slots = Slot::FIXED.into_iter().chain(matter).collect();
        self.positions = self.slots.iter().enumerate().map(|(at, slot)| (*slot, at)).collect();
        self.own_slots = vec![Vec::new(); self.cast.size()];
        for (at, slot) in self.slots.iter().enumerate() {
            let owner = if let Slot::Quest(graph) = slot { Some(self.cast.bare(*graph)) } else { slot.owner() };
            owner.into_iter().for_each(|owner| self.own_slots[owner.index()].push(at));
        }
        let mut watchers = vec![Vec::new(); self.slots.len()];
        for id in self.site_ids().filter(|site| self[*site].is.watching || self[*site].is.ticking) {
            let is_tick = |site: &SiteId| self.has_trigger(*site, |trigger| trigger == Trigger::Tick);
            let woken: Vec<_> =
                if self[id].is.ticking { self.sites_of(self[id].owner).filter(is_tick).collect() } else { vec![id] };
            // What a function that it calls reads can wake it too.
            let story = &*self;
            let asked = gather([id], |site| {
                story[site].feeds.iter().copied().filter(move |feeder| !story[*feeder].starts.contains(&site))
            });
            let reads = asked.iter().flat_map(|site| &self[*site].reads);
            reads.filter_map(|read| self.position(read.slot)).for_each(|at| watchers[at].extend(&woken));
        }
        self.watchers = watchers;
    }

    /// A counter that only grows and is only compared with literals is the same from one past the greatest of those.
    fn find_ceilings(&mut self) {
        let mut ceilings = FxHashMap::<Slot, Option<i64>>::default();
        for id in self.site_ids() {
            let grown = self.grown(id);
            let is_literal =
                matches!(self.node(id).map(|node| &node.op), Some(Op::Set(_, value)) if value.as_int().is_some());
            for slot in self[id].writes.iter().filter(|_| grown.is_none() && !is_literal) {
                ceilings.insert(*slot, None);
            }
            for read in self[id].reads.iter().filter(|read| Some(read.slot) != grown) {
                let ceiling = ceilings.entry(read.slot).or_insert(Some(0));
                *ceiling = ceiling.zip(read.bound).map(|(ceiling, bound)| ceiling.max(bound.saturating_add(1)));
            }
        }
        self.ceilings = ceilings.into_iter().filter_map(|(slot, ceiling)| Some((slot, ceiling?))).collect();
    }

    /// The variable that a site adds a positive literal to.
    fn grown(&self, id: SiteId) -> Option<Slot> {
        let (Op::Set(place, value), [slot]) = (&self.node(id)?.op, &self[id].writes[..]) else { return None };
        let [own, step] = &value.args[..] else { return None };
        let is_sum = matches!(value.kind, ExprKind::Node { id, .. } if Some(id) == self.addition);
        (is_sum && own.kind == ExprKind::Read(place.root) && step.as_int()? > 0 && place.path.is_empty())
            .then_some(*slot)
    }

    /// Whether a slot lasts when the choice or screen that is open has closed.
    pub fn lasts(&self, slot: Slot) -> bool {
        let is_of_screen = slot
            .owner()
            .is_some_and(|owner| matches!(self.cast[owner].origin, Origin::Bare(_)) && self.cast[owner].is_screen);
        !is_of_screen && !matches!(slot, Slot::Prompt | Slot::Opener | Slot::Ticking | Slot::Waits(_))
    }
}

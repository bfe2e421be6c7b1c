//! Finds the slots that a node means by its variables, objects, items and stats.

use super::*;

impl Scanner<'_> {
    pub(super) fn context(&self) -> (OwnerId, GraphId) {
        (self.story[self.id].owner, self.story[self.id].graph)
    }

    pub(super) fn pin(&self, id: NodeTypeId, args: &[Arc<Expr>], name: &str) -> Values {
        self.sources.pin(id, args, name).map(|pin| self.sources.of(self.story, self.context(), pin)).unwrap_or_default()
    }

    pub(super) fn read(&mut self, slot: Slot, is_strong: bool) {
        self.found.reads.push(Read { slot, is_strong, bound: None });
    }

    pub(super) fn bodies(&mut self, objects: &Values) {
        objects.all_owners(self.story).into_iter().for_each(|owner| self.read(Slot::Body(owner), true));
    }

    pub(super) fn fed_by_page(&mut self, page: Option<Page>, graph: GraphId) {
        let nodes = self.story.bodies[graph.index()].iter().filter(|(_, node)| Some(node.page) == page);
        let owner = self.context().0;
        self.found.feeds.extend(nodes.filter_map(|(node, _)| self.story.site_at(owner, graph, node)));
    }

    pub(super) fn slots_of(&self, root: Root, object: Option<&Expr>) -> Vec<Slot> {
        let (story, (owner, graph)) = (self.story, self.context());
        match root {
            Root::Variable(index) => vec![Slot::Variable(owner, graph, index)],
            Root::Global(index) => vec![Slot::Global(index)],
            Root::Local(_) => Vec::new(),
            Root::Other(graph, index) => {
                let objects = object.map(|object| self.sources.of(story, self.context(), object)).unwrap_or_default();
                let owners = story.cast.ids().filter(|owner| objects.is_open || objects.owners.contains(owner));
                let owners = owners.filter(|owner| story.cast[*owner].graphs.contains(&graph));
                owners.map(|owner| Slot::Variable(owner, graph, index)).collect()
            }
        }
    }

    pub(super) fn own_quest(&mut self) {
        self.found.writes.extend(self.story.cast[self.context().0].graphs.first().copied().map(Slot::Quest));
    }

    pub(super) fn tiles(&self) -> Vec<Slot> {
        let own = self.story.cast[self.context().0].level;
        self.story.schema.levels.ids().filter(|level| own.is_none_or(|own| own == *level)).map(Slot::Tiles).collect()
    }

    /// A text that is compared with an item's id or name makes that item matter, as where a bag uses one.
    pub(super) fn mention(&mut self, expr: &Expr) {
        let values = self.sources.of(self.story, self.context(), expr);
        for (at, (id, item)) in self.story.schema.project.items.iter().enumerate().filter(|_| !values.is_listed) {
            if values.texts.contains(id) || values.texts.contains(item.name.as_str()) {
                self.read(Slot::Item(at), true);
            }
        }
    }

    /// The items that some holders start with. The player can have any.
    pub(super) fn carried(&self, holders: &Values) -> Values {
        let (story, owners) = (self.story, holders.all_owners(self.story));
        let is_stocked = story.sites.iter().any(|site| site.is_any(&["item.transfer"]));
        let prefabs = owners.iter().filter_map(|owner| story.cast[*owner].prefab);
        Values {
            texts: prefabs.flat_map(|prefab| story.schema.prefabs[prefab].document.items.keys().cloned()).collect(),
            is_open: is_stocked || story.cast.player.is_some_and(|player| holders.owners.contains(&player)),
            is_listed: true,
            ..Values::default()
        }
    }

    pub(super) fn item_slots(&self, holders: &Values, items: &Values) -> Vec<Slot> {
        let items = items.among(self.story.schema.project.items.keys().map(|id| id.as_str()));
        self.held(holders, items.into_iter().map(Slot::Item).collect(), Slot::Goods)
    }

    pub(super) fn held(&self, holders: &Values, of_player: Vec<Slot>, of_other: fn(OwnerId) -> Slot) -> Vec<Slot> {
        let (cast, owners) = (&self.story.cast, holders.all_owners(self.story));
        let mut slots = if owners.iter().any(|owner| Some(*owner) == cast.player) { of_player } else { Vec::new() };
        let others = owners.into_iter().filter(|owner| Some(*owner) != cast.player);
        slots.extend(others.filter(|owner| !holders.is_open || !cast[*owner].graphs.is_empty()).map(of_other));
        slots
    }

    pub(super) fn count(&mut self, holders: &Values, items: &Values) {
        let is_listing = self.story.cast[self.context().0].is_screen && (items.is_listed || items.is_open);
        self.item_slots(holders, items).into_iter().for_each(|slot| self.read(slot, !is_listing));
    }

    pub(super) fn goods(&mut self, holders: &Values, items: &Values, takes: bool) {
        self.found.writes.extend(self.item_slots(holders, items));
        if takes {
            self.count(holders, items);
        }
    }

    pub(super) fn stats(&mut self, holders: &Values, names: &Values, writes: bool) {
        let project = &self.story.schema.project;
        let mut stats = names.among(project.stat_names());
        // The level follows experience, and other stats follow the level.
        let follows = |at: &usize| project.stat_names().nth(*at).and_then(|name| project.stat(name));
        if !writes && stats.iter().any(|at| *at < 2 || follows(at).is_some_and(|stat| stat.growth != 0.0)) {
            stats.extend([0, 1]);
        }
        let is_strong = !self.story.cast[self.context().0].fights;
        for slot in self.held(holders, stats.into_iter().map(Slot::Stat).collect(), Slot::Stats) {
            self.read(slot, is_strong && (!writes || self.story[self.id].is_any(&["stat.spend"])));
            self.found.writes.extend(writes.then_some(slot));
        }
    }
}

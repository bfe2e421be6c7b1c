//! The owners of graphs: each placement, each prefab that is spawned, and each graph that runs on an object of its own.

use wirework_graph::document::{Prefab, Shape};
use wirework_graph::model::{Attached, Checked, GraphId, LevelId, Op, PlacementId, PrefabId};
use wirework_graph::{Name, signature::Catalog};
use wirework_vm::{Machine, Object};

use super::OwnerId;

/// Placements come first, then prefabs, then graphs, each in the schema's order.
pub struct Cast {
    owners: Vec<Owner>,
    first_prefab: usize,
    first_graph: usize,
    pub player: Option<OwnerId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Placed(PlacementId),
    Spawned(PrefabId),
    Bare(GraphId),
}

#[derive(Debug)]
pub struct Owner {
    pub origin: Origin,
    /// Whether a game can have one at all.
    pub is_used: bool,
    /// Its behaviours, and then the graphs that are placed in those.
    pub graphs: Vec<GraphId>,
    pub behaviours: Vec<Attached>,
    pub prefab: Option<PrefabId>,
    pub level: Option<LevelId>,
    pub tags: Vec<Name>,
    pub has_collider: bool,
    pub is_trigger: bool,
    pub is_walker: bool,
    pub is_screen: bool,
    /// Whether it runs battles.
    pub fights: bool,
    /// Whether it moves about by itself, so that where it is does not matter.
    pub wanders: bool,
    /// Whether a graph can put it elsewhere, and in another level.
    pub is_moved: bool,
    pub travels: bool,
    /// Whether it is a trigger that the story hears, which a walk must not cross by chance.
    pub is_barrier: bool,
}

impl Cast {
    pub fn new(checked: &Checked, catalog: &Catalog) -> Self {
        let schema = &*checked.schema;
        let document = |prefab: Option<PrefabId>| prefab.map(|prefab| &schema.prefabs[prefab].document);
        let placed = schema.placements.iter().map(|(id, _, placement)| {
            let is_region = matches!(placement.shape, Some(Shape::Region(..)));
            let owner = Owner::new(Origin::Placed(id), document(placement.prefab), &placement.behaviours);
            Owner {
                is_used: true,
                prefab: placement.prefab,
                level: Some(placement.level),
                tags: placement.tags.clone(),
                is_trigger: owner.is_trigger || (is_region && !owner.has_collider),
                has_collider: owner.has_collider || is_region,
                ..owner
            }
        });
        let spawned = schema.prefabs.iter().map(|(id, _, prefab)| Owner {
            prefab: Some(id),
            ..Owner::new(Origin::Spawned(id), Some(&prefab.document), &prefab.behaviours)
        });
        let bare = schema
            .graphs
            .ids()
            .map(|graph| Owner::new(Origin::Bare(graph), None, &[Attached { graph, variables: Vec::new() }]));
        let (first_prefab, first_graph) = (schema.placements.len(), schema.placements.len() + schema.prefabs.len());
        let mut cast =
            Self { owners: placed.chain(spawned).chain(bare).collect(), first_prefab, first_graph, player: None };
        cast.find_uses(checked, catalog);
        let tagged = cast.tagged("player").next();
        cast.player = schema.player.map(|prefab| cast.spawned(prefab)).or(tagged);
        for owner in &mut cast.owners {
            owner.look_into(checked, catalog);
        }
        cast
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = OwnerId> {
        (0..self.owners.len()).map(OwnerId::new).filter(|owner| self[*owner].is_used)
    }

    /// How many ids there are, used or not.
    pub fn size(&self) -> usize {
        self.owners.len()
    }

    /// Those that can have a place in a level.
    pub fn embodied(&self) -> impl Iterator<Item = OwnerId> {
        self.ids().filter(|owner| owner.index() < self.first_graph)
    }

    /// Those that start with a tag, or all that have a place for no tag.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = OwnerId> {
        let is_player = move |owner| tag == "player" && self.player == Some(owner);
        self.embodied()
            .filter(move |owner| tag.is_empty() || is_player(*owner) || self[*owner].tags.iter().any(|own| own == tag))
    }

    pub fn placed(&self, placement: PlacementId) -> OwnerId {
        OwnerId::new(placement.index())
    }

    pub fn spawned(&self, prefab: PrefabId) -> OwnerId {
        OwnerId::new(self.first_prefab + prefab.index())
    }

    pub fn bare(&self, graph: GraphId) -> OwnerId {
        OwnerId::new(self.first_graph + graph.index())
    }

    pub fn owner_of(&self, vm: &Machine, object: Object) -> Option<OwnerId> {
        let placed = vm.placement_of(object).map(|placement| self.placed(placement));
        let spawned = || vm.prefab_of(object).map(|prefab| self.spawned(prefab));
        placed.or_else(spawned).or_else(|| vm.graphs_of(object).next().map(|graph| self.bare(graph)))
    }

    fn find_uses(&mut self, checked: &Checked, catalog: &Catalog) {
        let schema = &checked.schema;
        let graphs = schema.game_graphs.iter().copied().chain(schema.levels.values().filter_map(|level| level.graph));
        let mut used: Vec<_> = graphs.map(|graph| self.bare(graph)).collect();
        used.extend(schema.player.map(|prefab| self.spawned(prefab)));
        for node in checked.bodies.iter().flat_map(|body| &body.nodes) {
            match &node.op {
                Op::Spawn { prefab, .. } => used.push(self.spawned(*prefab)),
                Op::Open { graph, .. } => {
                    let screen = self.bare(*graph);
                    self[screen].is_screen = true;
                    used.push(screen);
                }
                Op::Native(native) if catalog[native.id].id == *"quest.begin" => {
                    let quest = native.args.first().and_then(|quest| quest.as_int());
                    used.extend(quest.map(|quest| self.bare(GraphId::new(quest as usize))));
                }
                _ => {}
            }
        }
        used.into_iter().for_each(|owner| self[owner].is_used = true);
    }
}

impl Owner {
    fn new(origin: Origin, prefab: Option<&Prefab>, behaviours: &[Attached]) -> Self {
        let collider = prefab.and_then(|prefab| prefab.collider.as_ref());
        Self {
            origin,
            is_used: false,
            graphs: behaviours.iter().map(|behaviour| behaviour.graph).collect(),
            behaviours: behaviours.to_vec(),
            prefab: None,
            level: None,
            tags: prefab.map(|prefab| prefab.tags.clone()).unwrap_or_default(),
            has_collider: collider.is_some(),
            is_trigger: collider.is_some_and(|collider| collider.trigger),
            is_walker: prefab.is_some_and(|prefab| prefab.walker.is_some()),
            is_screen: false,
            fights: false,
            wanders: false,
            is_moved: false,
            travels: false,
            is_barrier: false,
        }
    }

    /// Adds the graphs that are placed in its own. A screen that rolls dice and changes stats is a battle too.
    fn look_into(&mut self, checked: &Checked, catalog: &Catalog) {
        let (mut next, mut rolls, mut hurts) = (0, false, false);
        while let Some(graph) = self.graphs.get(next).copied() {
            for node in &checked.bodies[graph.index()].nodes {
                match &node.op {
                    Op::Place { graph, .. } if !self.graphs.contains(graph) => self.graphs.push(*graph),
                    Op::Native(native) => {
                        let kind = catalog[native.id].id.as_str();
                        self.fights |= kind == "battle.next_turn";
                        rolls |= kind.starts_with("random.");
                        hurts |= kind == "stat.change";
                    }
                    _ => {}
                }
            }
            next += 1;
        }
        self.fights |= self.is_screen && rolls && hurts;
    }
}

impl std::ops::Index<OwnerId> for Cast {
    type Output = Owner;

    fn index(&self, owner: OwnerId) -> &Owner {
        &self.owners[owner.index()]
    }
}

impl std::ops::IndexMut<OwnerId> for Cast {
    fn index_mut(&mut self, owner: OwnerId) -> &mut Owner {
        &mut self.owners[owner.index()]
    }
}

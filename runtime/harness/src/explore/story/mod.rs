//! What a project's graphs say about its story, before any of it is played.
//!
//! A **site** is a node as one **owner** runs it, and a **slot** is one thing that a state holds. This finds the slots
//! that matter, which are all that states are compared by, and the slots that each move can depend on.

mod cast;
mod endings;
mod footprint;
mod links;
mod motion;
mod moves;
mod scan;
mod slice;
mod values;
mod words;

use std::sync::Arc;

pub use cast::{Cast, Origin};
pub use endings::Ending;
pub use footprint::Footprint;
use indexmap::IndexSet;
pub use moves::{Move, Target};
use rustc_hash::{FxBuildHasher, FxHashMap};
use wirework_game::Project;
use wirework_graph::model::{Body, GraphId, LevelId, Node, NodeIndex, PortId, Schema, StateId};
use wirework_graph::signature::{Catalog, NodeTypeId};
use wirework_graph::{Diagnostic, Name};
use wirework_vm::Location;

use super::Settings;

wirework_graph::id! {
    /// An owner's index in the [`Cast`].
    OwnerId,
    /// A site's index in the [`Story`].
    SiteId,
    /// A move's index in the [`Story`].
    MoveId
}

pub struct Story {
    pub schema: Arc<Schema>,
    pub cast: Cast,
    pub sites: Vec<Site>,
    /// The slots that matter. The first are [`Slot::FIXED`].
    pub slots: Vec<Slot>,
    pub moves: Vec<Move>,
    pub main_quest: Option<GraphId>,
    pub endings: Vec<Ending>,
    /// Sites that the story hangs on, and that no move is sure to set off, each with the reason.
    pub blind_spots: Vec<(SiteId, &'static str)>,
    /// The ports whose events matter, each with the sites that hear it.
    pub heeded: FxHashMap<PortId, Vec<SiteId>>,
    pub bodies: Vec<Arc<Body>>,
    /// The node type `math.add`.
    addition: Option<NodeTypeId>,
    /// By owner, graph, node and [`Site::inlet`].
    index: FxHashMap<(OwnerId, GraphId, NodeIndex, usize), SiteId>,
    graph_of_file: FxHashMap<Name, GraphId>,
    positions: FxHashMap<Slot, usize>,
    /// For a counter, the value from which on no graph tells one from another.
    ceilings: FxHashMap<Slot, i64>,
    /// The states that an owner drifts between as it wanders, each with the one that stands for them all.
    drifting: FxHashMap<(GraphId, StateId), StateId>,
    /// By owner, the positions of its slots.
    own_slots: Vec<Vec<usize>>,
    /// By position of a slot, the sites that wake when it changes.
    watchers: Vec<Vec<SiteId>>,
}

/// One thing that a state holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// The current level's index, from 1.
    Level,
    /// The part of it that the player can reach.
    Region,
    /// The flows behind the choice or screen that waits for the player, or 0 if the player is free.
    Prompt,
    /// The move that has led to that, from 1.
    Opener,
    /// The sites at which the story is waiting for time to pass.
    Ticking,
    /// Whether the story has come to an end.
    Finished,
    Links,
    Visited(LevelId),
    Tiles(LevelId),
    Global(usize),
    /// How many the player has, by the item's position in the project.
    Item(usize),
    /// The player's, by the position of its name.
    Stat(usize),
    Quest(GraphId),
    Variable(OwnerId, GraphId, usize),
    Memory(OwnerId, GraphId, NodeIndex),
    State(OwnerId, GraphId),
    /// Whether it exists, is present and is solid, its tags, and where it is unless it wanders.
    Body(OwnerId),
    /// Its waiting flows, and the events on their way to it.
    Waits(OwnerId),
    /// The items and the stats of one who is not the player.
    Goods(OwnerId),
    Stats(OwnerId),
}

#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub slot: Slot,
    /// Whether it makes its slot matter if its site does. A shop's list of all items does not, nor a blow in battle.
    pub is_strong: bool,
    /// The literal that it is only compared with.
    pub bound: Option<i64>,
}

#[derive(Debug, Default)]
pub struct Site {
    pub owner: OwnerId,
    pub graph: GraphId,
    /// None for a placement's `present` condition.
    pub node: Option<NodeIndex>,
    /// The id of its node type.
    pub kind: Name,
    /// A node that shows ports has a site for each flow input, from 1, beside that of its outputs.
    inlet: usize,
    pub reads: Vec<Read>,
    pub writes: Vec<Slot>,
    /// The sites whose outputs it reads.
    feeds: Vec<SiteId>,
    /// Where each flow output goes.
    pub exits: Vec<Vec<SiteId>>,
    /// What it sets off: functions, screens and the handlers of its events.
    pub starts: Vec<SiteId>,
    /// What follows the screen that it closes.
    returns: Vec<SiteId>,
    /// The sequences, loops, scopes and calls that go on when its flow ends.
    joins: Vec<SiteId>,
    /// The levels that it names or travels to, whose objects it may create.
    pub levels: Vec<LevelId>,
    /// The owners that it moves, and those whose distance from the player it asks about.
    moved: Vec<OwnerId>,
    anchors: Vec<OwnerId>,
    pub is: Traits,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// It is part of a tick handler's flow.
    ticking: bool,
    /// It goes on when a condition comes to hold.
    pub watching: bool,
    /// It asks where things are.
    spatial: bool,
    /// It asks for the time, or for the keys and the pointer.
    timed: bool,
    steered: bool,
    /// It can fault by the values that it is given.
    risky: bool,
    /// It changes a slot that matters, or is an assertion or an ending.
    pub acting: bool,
    /// Something that acts can follow it.
    pub leading: bool,
    /// What it reads decides something that matters.
    pub needed: bool,
    /// A flow that waits here matters.
    pub awaited: bool,
    /// The story is over once it has run.
    pub finishing: bool,
}

impl Slot {
    pub const FIXED: [Self; 6] = [Self::Level, Self::Region, Self::Prompt, Self::Opener, Self::Ticking, Self::Finished];

    /// Whether graphs give it a value to be read, as they do not an object's being there.
    pub fn is_value(self) -> bool {
        matches!(
            self,
            Self::Global(_) | Self::Item(_) | Self::Stat(_) | Self::Variable(..) | Self::State(..) | Self::Quest(_)
        )
    }

    fn owner(self) -> Option<OwnerId> {
        match self {
            Self::Variable(owner, ..) | Self::Memory(owner, ..) | Self::State(owner, _) => Some(owner),
            Self::Body(owner) | Self::Waits(owner) | Self::Goods(owner) | Self::Stats(owner) => Some(owner),
            _ => None,
        }
    }
}

/// The positions of [`Slot::FIXED`].
pub const LEVEL: usize = 0;
pub const REGION: usize = 1;
pub const PROMPT: usize = 2;
pub const OPENER: usize = 3;
pub const TICKING: usize = 4;
pub const FINISHED: usize = 5;

impl Story {
    pub fn new(project: &Project, settings: &Settings) -> Result<Self, Diagnostic> {
        let (checked, catalog) = (project.checked(), project.library().catalog());
        let schema = checked.schema.clone();
        let mut story = Self {
            cast: Cast::new(checked, catalog),
            graph_of_file: schema.graphs.iter().map(|(id, _, graph)| (graph.file.clone(), id)).collect(),
            schema,
            bodies: checked.bodies.clone(),
            addition: catalog.find("math.add"),
            heeded: FxHashMap::default(),
            sites: Vec::new(),
            slots: Vec::new(),
            moves: Vec::new(),
            main_quest: None,
            endings: Vec::new(),
            blind_spots: Vec::new(),
            index: FxHashMap::default(),
            positions: FxHashMap::default(),
            ceilings: FxHashMap::default(),
            drifting: FxHashMap::default(),
            own_slots: Vec::new(),
            watchers: Vec::new(),
        };
        story.analyse(catalog, settings)?;
        Ok(story)
    }

    fn analyse(&mut self, catalog: &Catalog, settings: &Settings) -> Result<(), Diagnostic> {
        self.add_sites(catalog);
        let sources = values::Sources::new(self, catalog);
        self.scan(&sources);
        self.link(&sources);
        self.find_wanderers();
        self.find_endings(settings)?;
        self.slice();
        self.list_moves();
        Ok(())
    }

    pub fn site_ids(&self) -> impl Iterator<Item = SiteId> + use<> {
        (0..self.sites.len()).map(SiteId::new)
    }

    pub fn node(&self, site: SiteId) -> Option<&Node> {
        Some(&self.bodies[self[site].graph.index()][self[site].node?])
    }

    /// The site of the node with this id.
    pub fn site(&self, owner: OwnerId, graph: GraphId, node: &str) -> Option<SiteId> {
        self.site_at(owner, graph, self.bodies[graph.index()].find(node)?)
    }

    /// The site of a node that has run. An owner that is not known is taken to be the first that could have run it.
    pub fn site_of(&self, owner: Option<OwnerId>, at: &Location) -> Option<SiteId> {
        let graph = *self.graph_of_file.get(&at.file)?;
        let node = self.bodies[graph.index()].find(&at.node)?;
        let known = owner.and_then(|owner| self.site_at(owner, graph, node));
        known.or_else(|| self.cast.ids().rev().find_map(|owner| self.site_at(owner, graph, node)))
    }

    /// A slot's position among those that matter.
    pub fn position(&self, slot: Slot) -> Option<usize> {
        self.positions.get(&slot).copied()
    }

    pub fn ceiling(&self, slot: Slot) -> Option<i64> {
        self.ceilings.get(&slot).copied()
    }

    /// The state that stands for this one.
    pub fn settled(&self, graph: GraphId, state: StateId) -> StateId {
        self.drifting.get(&(graph, state)).copied().unwrap_or(state)
    }

    fn site_at(&self, owner: OwnerId, graph: GraphId, node: NodeIndex) -> Option<SiteId> {
        self.index.get(&(owner, graph, node, 0)).copied()
    }

    /// Whether each site is one of `from`, or follows from those by `next`.
    fn closure<I: Iterator<Item = SiteId>>(
        &self,
        from: impl IntoIterator<Item = SiteId>,
        next: impl Fn(SiteId) -> I,
    ) -> Vec<bool> {
        let (mut seen, mut stack) = (vec![false; self.sites.len()], Vec::from_iter(from));
        while let Some(site) = stack.pop() {
            if !std::mem::replace(&mut seen[site.index()], true) {
                stack.extend(next(site));
            }
        }
        seen
    }

    /// The sites that flow wires lead to from these, with themselves.
    pub fn downstream(&self, from: impl IntoIterator<Item = SiteId>) -> Vec<SiteId> {
        gather(from, |site| self[site].wires())
    }

    /// A site, and all that goes on when its flow ends.
    fn with_joins(&self, site: SiteId) -> Vec<SiteId> {
        gather([site], |site| self[site].joins.iter().copied())
    }

    /// By site, those that can set it off.
    pub fn before(&self) -> Vec<Vec<SiteId>> {
        let mut before = vec![Vec::new(); self.sites.len()];
        self.site_ids().for_each(|site| self[site].next().for_each(|next| before[next.index()].push(site)));
        before
    }
}

/// Some sites and all that follow from them by `next`, nearest first. It suits a few, as `closure` does many.
pub fn gather<I: IntoIterator<Item = SiteId>>(
    from: impl IntoIterator<Item = SiteId>,
    mut next: impl FnMut(SiteId) -> I,
) -> Vec<SiteId> {
    let (mut found, mut at) = (IndexSet::<_, FxBuildHasher>::from_iter(from), 0);
    while let Some(site) = found.get_index(at).copied() {
        found.extend(next(site));
        at += 1;
    }
    found.into_iter().collect()
}

impl Site {
    pub fn wires(&self) -> impl Iterator<Item = SiteId> {
        self.exits.iter().flatten().copied()
    }

    /// All that can run because it has.
    pub fn next(&self) -> impl Iterator<Item = SiteId> {
        self.wires().chain(self.starts.iter().copied())
    }

    pub fn is_any(&self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind.as_str())
    }

    /// Whether it waits for the player, or for a screen that may.
    pub fn is_prompt(&self) -> bool {
        self.is_any(&["dialogue.say", "dialogue.choice", "ui.menu", "screen.open"])
    }

    /// Whether the game that runs it is replaced or ended.
    pub fn leaves_game(&self) -> bool {
        self.is_any(&["game.restart", "game.quit", "game.load"])
    }

    pub fn is_roll(&self) -> bool {
        self.kind.starts_with("random.")
    }
}

impl std::ops::Index<SiteId> for Story {
    type Output = Site;

    fn index(&self, site: SiteId) -> &Site {
        &self.sites[site.index()]
    }
}

impl std::ops::IndexMut<SiteId> for Story {
    fn index_mut(&mut self, site: SiteId) -> &mut Site {
        &mut self.sites[site.index()]
    }
}

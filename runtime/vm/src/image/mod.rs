//! The symbolic image of a state, which serves saves, hot reload and state hashes.
//!
//! It holds names, never indices or addresses, and is canonical: two states that behave alike have the same image,
//! however they were compiled and whether or not they have been through a save.

mod capture;
mod file;
mod holdings;
mod restore;
mod size;
mod values;

pub(crate) use capture::capture;
pub use file::{MAX_SAVE_BYTES, Save, SaveError};
pub use holdings::{Held, Holding};
pub(crate) use restore::restore;
use serde::{Deserialize, Serialize};
pub(crate) use size::{MAX_ITEMS, fits};
use wirework_graph::{
    Name, NodeId,
    model::{GraphId, Trigger},
};

use self::values::Saved;
use crate::{
    Object, Screen, Text, Ticket,
    program::{HandlerId, Label, Program},
    state::Presence,
};

/// A VM's whole state between two ticks, in a form that still means something after the project has changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateImage {
    tick: u64,
    begun: bool,
    has_game_graphs: bool,
    seed: u64,
    last_serial: u64,
    last_ticket: u64,
    game_clock: u64,
    screens: Vec<Screen>,
    /// How many cutscenes have begun.
    scenes: u64,
    level: Option<Name>,
    /// The levels whose objects have been created, with their clocks.
    levels: Vec<(Name, u64)>,
    placed: Vec<(Name, Object)>,
    globals: Entries,
    /// For each graph in use, the nodes that start watching by themselves. Any other is new, and must be started.
    watchers: Vec<(Name, Vec<NodeId>)>,
    /// The graphs that the game and those levels had, so that one that has despawned itself is not taken for new.
    carried: Vec<Name>,
    /// In order of creation.
    objects: Vec<ObjectImage>,
    /// Each after its parent, and leaves in the order that they began to wait.
    frames: Vec<FrameImage>,
    /// In the order sent.
    letters: Vec<LetterImage>,
    resumed: Vec<(Ticket, Vec<Saved>)>,
}

type Entries = Vec<(Name, Saved)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ObjectImage {
    handle: Object,
    origin: OriginImage,
    /// A placed object has one only if it has left its own.
    level: Option<Name>,
    alive: bool,
    presence: Presence,
    /// Its own time less its clock's.
    skew: u64,
    name: Option<Text>,
    tags: Option<Vec<Text>>,
    parent: Object,
    host_id: Option<u64>,
    /// Each output, input and target.
    links: Vec<(Name, Name, Object)>,
    parts: Vec<PartImage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum OriginImage {
    Prefab(Name),
    Placement(Name),
    Level(Name),
    Game(Name),
    Graph(Name),
    Player,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PartImage {
    graph: Name,
    /// The part that it is placed in, and the node that places it.
    owner: Option<(u16, NodeId)>,
    started: bool,
    random: crate::Random,
    state: Option<Name>,
    /// All but those that no node writes and that are as they began. Those follow the project.
    variables: Entries,
    /// By `node.pin`.
    latest: Entries,
    memory: Vec<(NodeId, Vec<u64>)>,
    /// With the fingerprint that the graph had.
    switched_off: Vec<(HandlerName, u64)>,
    held: Vec<(HandlerName, Object, Entries)>,
}

/// A node, and for one that has several handlers the name of the port.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct HandlerName(NodeId, Option<Name>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct FrameImage {
    under: Under,
    graph: Name,
    node: NodeId,
    label: Label,
    wait: WaitImage,
    /// By `node.pin`, or by a local's name.
    values: Entries,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Under {
    Frame(u32),
    /// `group` is the same for flows that one event started, and counts from 0.
    Instance {
        object: Object,
        part: u16,
        handler: HandlerName,
        detached: bool,
        group: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum WaitImage {
    Children,
    /// The ticks that are left.
    Timer(u64),
    Until,
    Event(Object),
    Ticket(Ticket),
    /// Its place in the queue of cutscenes.
    Scene(u32),
    Cue,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LetterImage {
    target: Object,
    sender: Object,
    route: RouteImage,
    priority: i64,
    /// Whose clock it waits on, and for how many more ticks.
    clock: ClockImage,
    left: u64,
    args: Entries,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum ClockImage {
    Game,
    Level(Name),
    Front,
    /// Its sender's, while that is stopped.
    Stopped,
}

/// Each with its port, or the alarm's node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum RouteImage {
    Object(Name),
    Bubble(Name),
    All(Name),
    Part(u16, Name),
    Alarm(u16, NodeId),
}

impl StateImage {
    /// The last tick that had run.
    pub fn tick(&self) -> u64 {
        self.tick
    }
}

impl Program {
    fn handler_name(&self, id: HandlerId) -> HandlerName {
        let (handler, schema) = (&self[id], &self.schema);
        let port = match handler.trigger {
            Trigger::Placement(port, _) | Trigger::Part(port) => Some(schema.ports.name(port).clone()),
            _ => None,
        };
        HandlerName(self.node(handler.graph, handler.node).id.clone(), port)
    }

    /// Changes when a graph's nodes do.
    fn fingerprint(&self, graph: GraphId) -> u64 {
        *self[graph].fingerprint.get_or_init(|| {
            let body = &self.bodies[graph.index()];
            xxhash_rust::xxh3::xxh3_64(format!("{:?}{:?}", body.nodes, body.shared).as_bytes())
        })
    }

    /// The handlers that keep a flow of their own going, and so must be started if they are added to a running game.
    fn watchers(&self, graph: GraphId) -> impl Iterator<Item = HandlerId> {
        self[graph].handlers.clone().map(HandlerId::new).filter(move |id| {
            let handler = &self[*id];
            handler.trigger != Trigger::Alarm && self.node(graph, handler.node).handlers[handler.index].output.is_none()
        })
    }
}

//! Everything that a project declares, apart from its nodes.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use super::{Expr, Named};
use crate::{
    Name, Type,
    document::{self, Fields},
};

crate::id! {
    /// A graph's index in the [`Schema`].
    GraphId,
    /// A port's or event's index in the [`Schema`].
    PortId,
    /// A function's index in the [`Schema`].
    FunctionId,
    /// A state's index in its graph. Nested states follow their parent.
    StateId,
    /// A prefab's index in the [`Schema`].
    PrefabId,
    /// A level's index in the [`Schema`].
    LevelId,
    /// A placement's index in the [`Schema`].
    PlacementId
}

/// A project's declarations, with their names resolved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schema {
    /// `project.ron`, with the host's types among its own.
    pub project: document::Project,
    /// Those types, which no edit can change.
    pub host_types: crate::signature::HostTypes,
    /// Enums by name.
    pub enums: Named<usize, Arc<EnumType>>,
    /// Structs by name.
    pub structs: Named<usize, Arc<StructType>>,
    /// Globals by name.
    pub globals: Named<usize, Declared>,
    /// Constants as `const.name`, and tables as `table.name`.
    pub constants: Named<usize, Declared>,
    /// Graphs by path, without the suffix.
    pub graphs: Named<GraphId, Interface>,
    /// Every port and event, as `input graph.port`, `output graph.port`, `event name` or `host id`.
    pub ports: Named<PortId, Port>,
    /// Functions, as `graph.function`.
    pub functions: Named<FunctionId, Function>,
    /// Prefabs by path, without the suffix.
    pub prefabs: Named<PrefabId, Prefab>,
    /// Levels by path, without the suffix.
    pub levels: Named<LevelId, Level>,
    /// Placements, as `level/id`.
    pub placements: Named<PlacementId, Placement>,
    /// Input actions.
    pub actions: Named<usize, ()>,
    /// The project's other files.
    pub files: Named<usize, ()>,
    /// The first level.
    pub start: Option<LevelId>,
    /// The player's prefab.
    pub player: Option<PrefabId>,
    /// Graphs that run for the whole game.
    pub game_graphs: Vec<GraphId>,
    /// The collision layers, starting with the standard ones.
    pub collision_layers: Named<usize, ()>,
}

/// A project's enum.
#[derive(Debug, PartialEq, Eq)]
pub struct EnumType {
    /// Its name.
    pub name: Name,
    /// Its variants: at least one.
    pub variants: Vec<Name>,
}

/// A project's struct.
#[derive(Debug, PartialEq, Eq)]
pub struct StructType {
    /// Its name.
    pub name: Name,
    /// Its fields.
    pub fields: Fields,
}

/// A variable of any kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Declared {
    /// The literal that it starts as, which has its type.
    pub value: Arc<Expr>,
    /// Whether prefabs, placements and other objects can see it.
    pub exposed: bool,
}

/// What a graph declares.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interface {
    /// Its file.
    pub file: Name,
    /// Graphs with a lower order tick first.
    pub order: i32,
    /// Its variables.
    pub variables: Named<usize, Declared>,
    /// Its input ports.
    pub inputs: Named<usize, PortId>,
    /// Its output ports.
    pub outputs: Named<usize, PortId>,
    /// Its functions.
    pub functions: Named<usize, FunctionId>,
    /// Its states.
    pub states: Named<StateId, State>,
    /// The state that an instance starts in, which has none nested in it.
    pub initial: Option<StateId>,
    /// See [`document::Graph::renamed`].
    pub renamed: document::Sorted<Name, Name>,
    /// See [`document::Graph::redirects`].
    pub redirects: document::Sorted<crate::NodeId, crate::NodeId>,
}

/// A state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// The state that it is nested in.
    pub parent: Option<StateId>,
    /// The indices of itself and all states nested in it.
    pub span: Range<usize>,
    /// Where going to it ends up, by way of initial states.
    pub innermost: StateId,
}

/// A port or event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    /// Its name, without its graph.
    pub name: Name,
    /// Whose it is.
    pub kind: PortKind,
    /// Its parameters.
    pub params: Fields,
}

/// Who declares a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortKind {
    /// A graph, as an input.
    Input(GraphId),
    /// A graph, as an output.
    Output(GraphId),
    /// The project.
    Event,
    /// An event node type. One with a setting has a port for each choice, named `id:choice`.
    Host,
}

/// A function.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// The graph that has its body.
    pub graph: GraphId,
    /// Its name, without its graph.
    pub name: Name,
    /// What a call passes.
    pub params: Fields,
    /// What a call gets back.
    pub results: Fields,
    /// Variables of each call.
    pub locals: Named<usize, Declared>,
    /// Whether it changes nothing but its locals.
    pub pure: bool,
}

/// A prefab.
#[derive(Clone, Debug, PartialEq)]
pub struct Prefab {
    /// As written.
    pub document: document::Prefab,
    /// Its behaviours. No graph is there twice.
    pub behaviours: Vec<Attached>,
}

/// A graph on an object.
#[derive(Clone, Debug, PartialEq)]
pub struct Attached {
    /// The graph.
    pub graph: GraphId,
    /// Variables that start as these literals. A later entry wins.
    pub variables: Vec<(usize, Arc<Expr>)>,
}

/// A level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    /// Its own graph.
    pub graph: Option<GraphId>,
    /// The placement where the player stands when a game begins here.
    pub entry: Option<PlacementId>,
    /// The placement that the camera follows.
    pub camera: Option<PlacementId>,
    /// The indices of its placements.
    pub placements: Range<usize>,
    /// Its Tiled objects that go by their names.
    pub named: BTreeMap<Name, PlacementId>,
}

/// An object in a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// Its level.
    pub level: LevelId,
    /// What graphs call it, which is also its object's name: its id, or its name in Tiled if no other has that.
    pub id: Name,
    /// Its prefab, unless it is a marker.
    pub prefab: Option<PrefabId>,
    /// Where its feet are.
    pub at: (f64, f64),
    /// Which way it looks at first.
    pub facing: Option<document::Facing>,
    /// Its own area or line.
    pub shape: Option<document::Shape>,
    /// The condition of its being present.
    pub present: Option<Arc<Expr>>,
    /// Its own tags and its prefab's.
    pub tags: Vec<Name>,
    /// Its prefab's behaviours, with its own values added.
    pub behaviours: Vec<Attached>,
}

impl Schema {
    /// A level's placement, by its id or by its name in Tiled.
    pub(crate) fn placed_in(&self, level: LevelId, name: &str) -> Option<PlacementId> {
        let by_id = self.placements.exact(&format!("{}/{name}", self.levels.name(level)));
        by_id.or_else(|| self.levels[level].named.get(name).copied())
    }
}

impl Declared {
    /// Its type.
    pub fn ty(&self) -> &Type {
        &self.value.ty
    }
}

//! What a test or a console can do to a game between ticks, and a player cannot.

use wirework_graph::{Name, model::PortId};
use wirework_vm::{Object, Refusal, Value, Vec2};

use crate::{Game, Start};

/// One such change. It holds no expression, so it does the same to any game that is in the same state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// Creates the first objects.
    Start(Start),
    /// Makes a level the current one.
    Enter(Name),
    /// Makes an object that has only this graph.
    Graph(Name),
    /// Makes an object from this prefab.
    Spawn(Name),
    /// Writes a global.
    Global(Name, Value),
    /// Writes an object's variable.
    Variable(Object, Name, Value),
    /// Moves an object.
    Position(Object, Vec2),
    /// Sends an input port or project event to an object, with parameters by name.
    Send(Object, Name, Vec<(Name, Value)>),
    /// Sends one to every listener.
    Broadcast(Name, Vec<(Name, Value)>),
    /// Has an object emit on one of its output ports.
    Emit(Object, PortId, Vec<(Name, Value)>),
    /// Stops an object's graphs for good.
    Silence(Object),
}

impl Change {
    /// Gives the object that it has made, or none.
    pub fn apply(&self, game: &mut Game) -> Result<Object, Refusal> {
        match self {
            Self::Start(start) => return game.start(start),
            Self::Graph(graph) => return game.vm.spawn_graph(&mut game.world, graph),
            Self::Spawn(prefab) => return game.vm.spawn(&mut game.world, prefab, Vec2::default()),
            Self::Enter(level) => game.vm.enter_level(&mut game.world, level)?,
            Self::Global(name, value) => game.vm.set_global(name, value.clone())?,
            Self::Variable(object, name, value) => game.vm.set_variable(*object, name, value.clone())?,
            Self::Position(object, position) => game.world.set_position(&game.vm, *object, *position)?,
            Self::Send(object, port, args) => game.vm.send(*object, port, &borrowed(args))?,
            Self::Broadcast(port, args) => game.vm.broadcast(port, &borrowed(args))?,
            Self::Emit(object, port, args) => game.vm.emit(*object, *port, &borrowed(args))?,
            Self::Silence(object) => game.vm.silence(&mut game.world, *object),
        }
        Ok(Object::NONE)
    }
}

fn borrowed(args: &[(Name, Value)]) -> Vec<(&str, Value)> {
    args.iter().map(|(name, value)| (name.as_str(), value.clone())).collect()
}

//! What a test or the console does to a game between ticks. It is worked out once, and then applied to any twin too.

use wirework_game::Game;
use wirework_graph::document::{Input, Values};
use wirework_graph::model::PortId;
use wirework_graph::{Code, Diagnostic, Name, Place, Type};
use wirework_vm::{Data, Machine, Object, Refusal, Value, Vec2};

use crate::failure::{Outcome, failure};
use crate::scope::Scope;

pub(crate) enum Change<'a> {
    Global(&'a str, Value),
    Variable(Object, &'a str, Value),
    Position(Object, Vec2),
    Send(Object, &'a str, Arguments<'a>),
    Broadcast(&'a str, Arguments<'a>),
}

type Arguments<'a> = Vec<(&'a str, Value)>;

impl Change<'_> {
    pub fn apply(&self, game: &mut Game) -> Result<(), Refusal> {
        match self {
            Self::Global(name, value) => game.vm.set_global(name, value.clone()),
            Self::Variable(object, name, value) => game.vm.set_variable(*object, name, value.clone()),
            Self::Position(object, position) => Ok(game.world.set_position(&game.vm, *object, *position)?),
            Self::Send(object, port, args) => game.vm.send(*object, port, args),
            Self::Broadcast(port, args) => game.vm.broadcast(port, args),
        }
    }
}

impl Scope {
    /// Writes `variable`, `object.variable`, `object.position` or `global.name`.
    pub fn set<'a>(&self, game: &mut Game, path: &'a str, input: &Input) -> Outcome<Change<'a>> {
        let vm = &game.vm;
        let root = path.split(['.', '[']).next().unwrap_or_default();
        if path.contains('[')
            || (root != path && vm.variable_type(self.subject, root).is_ok_and(|ty| *ty != Type::Object))
        {
            return Err(failure(format!("`{path}` is a part of a variable, and only a whole one can be set"), []));
        }
        let Some(name) = path.strip_prefix("global.") else {
            let (object, name) = self.living(vm, path)?;
            return self.set_member(game, object, name, input);
        };
        vm.global(name)?;
        let ty = vm.schema().globals.get(name).map_or(Type::UNKNOWN, |global| global.ty().clone());
        Ok(Change::Global(name, self.value(game, input, &ty)?))
    }

    pub fn set_member<'a>(&self, game: &mut Game, object: Object, name: &'a str, input: &Input) -> Outcome<Change<'a>> {
        Ok(match game.vm.variable_type(object, name).cloned() {
            Err(_) if name == "position" => {
                Change::Position(object, Vec2::from_value(self.value(game, input, &Type::Vec2)?))
            }
            ty => Change::Variable(object, name, self.value(game, input, &ty?)?),
        })
    }

    pub fn send<'a>(&self, game: &mut Game, path: &'a str, args: &'a Values) -> Outcome<Change<'a>> {
        let (object, port) = self.living(&game.vm, path)?;
        Ok(Change::Send(object, port, self.arguments(game, game.vm.input(object, port)?, args)?))
    }

    pub fn broadcast<'a>(&self, game: &mut Game, port: &'a str, args: &'a Values) -> Outcome<Change<'a>> {
        Ok(Change::Broadcast(port, self.arguments(game, game.vm.input(Object::NONE, port)?, args)?))
    }

    /// The parameters that are given, in their types.
    pub fn arguments<'a>(&self, game: &mut Game, port: PortId, args: &'a Values) -> Outcome<Arguments<'a>> {
        let schema = game.vm.schema().clone();
        let params = &schema.ports[port].params;
        let argument = |(name, input): (&'a Name, _)| {
            let ty = params.get(name).ok_or_else(|| {
                let message = format!("`{}` has no parameter `{name}`", schema.port_name(port));
                Diagnostic::new(Code::UnknownPin, Place::default(), message)
                    .suggesting(name, params.keys().map(Name::as_str))
            })?;
            Ok((name.as_str(), self.value(game, input, ty)?))
        };
        args.iter().map(argument).collect()
    }

    fn living<'a>(&self, vm: &Machine, path: &'a str) -> Outcome<(Object, &'a str)> {
        let (object, member) = self.member(vm, path)?;
        if vm.exists(object) {
            Ok((object, member))
        } else {
            Err(failure(format!("the object of `{path}` is gone"), []))
        }
    }
}

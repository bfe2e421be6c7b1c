//! What a test or the console does to a game between ticks. It is worked out once, and then applied to any twin too.

use wirework_game::{Change, Game};
use wirework_graph::document::{Input, Values};
use wirework_graph::model::PortId;
use wirework_graph::{Code, Diagnostic, Name, Place, Type};
use wirework_vm::{Data, Machine, Object, Value, Vec2};

use crate::failure::{Outcome, failure};
use crate::scope::Scope;

impl Scope {
    /// Writes `variable`, `object.variable`, `object.position` or `global.name`.
    pub fn set(&self, game: &mut Game, path: &str, input: &Input) -> Outcome<Change> {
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
        Ok(Change::Global(name.into(), self.value(game, input, &ty)?))
    }

    pub fn set_member(&self, game: &mut Game, object: Object, name: &str, input: &Input) -> Outcome<Change> {
        Ok(match game.vm.variable_type(object, name).cloned() {
            Err(_) if name == "position" => {
                Change::Position(object, Vec2::from_value(self.value(game, input, &Type::Vec2)?))
            }
            ty => Change::Variable(object, name.into(), self.value(game, input, &ty?)?),
        })
    }

    pub fn send(&self, game: &mut Game, path: &str, args: &Values) -> Outcome<Change> {
        let (object, port) = self.living(&game.vm, path)?;
        Ok(Change::Send(object, port.into(), self.arguments(game, game.vm.input(object, port)?, args)?))
    }

    pub fn broadcast(&self, game: &mut Game, port: &str, args: &Values) -> Outcome<Change> {
        Ok(Change::Broadcast(port.into(), self.arguments(game, game.vm.input(Object::NONE, port)?, args)?))
    }

    /// The parameters that are given, in their types.
    pub fn arguments(&self, game: &mut Game, port: PortId, args: &Values) -> Outcome<Vec<(Name, Value)>> {
        let schema = game.vm.schema().clone();
        let params = &schema.ports[port].params;
        let argument = |(name, input): (&Name, _)| {
            let ty = params.get(name).ok_or_else(|| {
                let message = format!("`{}` has no parameter `{name}`", schema.port_name(port));
                Diagnostic::new(Code::UnknownPin, Place::default(), message)
                    .suggesting(name, params.keys().map(Name::as_str))
            })?;
            Ok((name.clone(), self.value(game, input, ty)?))
        };
        args.iter().map(argument).collect()
    }

    pub fn living<'a>(&self, vm: &Machine, path: &'a str) -> Outcome<(Object, &'a str)> {
        let (object, member) = self.member(vm, path)?;
        if vm.exists(object) {
            Ok((object, member))
        } else {
            Err(failure(format!("the object of `{path}` is gone"), []))
        }
    }
}

//! What the names in a test's expressions stand for.
//!
//! A test sees more than a graph does: objects by name, and variables that are not exposed. Each such name is looked up
//! in the running game and becomes a pin, and the rest is an ordinary expression.

use std::collections::BTreeMap;
use std::sync::Arc;

use wirework_game::Game;
use wirework_graph::document::Input;
use wirework_graph::expr::{self, Form, Syntax};
use wirework_graph::model::{Expr, GraphId, PlacementId, Schema};
use wirework_graph::{Code, Diagnostic, Name, Place, Type, check_expression, literal};
use wirework_vm::{Machine, Object, Value};

use crate::failure::{Outcome, failure};

#[derive(Default)]
pub(crate) struct Scope {
    /// The object that the case made last. It is `self`, and its variables and ports need no prefix.
    pub subject: Object,
    /// The values of `Let` steps and the objects that the case has made, or for the debugger those of pins.
    pub named: BTreeMap<Name, Typed>,
    /// The graphs of those objects, whose ports a step may ask about when they are gone.
    graphs: BTreeMap<Object, Vec<GraphId>>,
}

pub(crate) type Typed = (Type, Value);

pub(crate) fn parse(text: &str) -> Outcome<Syntax> {
    expr::parse(text).map_err(|error| {
        let message = format!("{error}, at character {}", text[..error.at].chars().count() + 1);
        Diagnostic::new(Code::Expression, Place::default(), message).into()
    })
}

impl Scope {
    pub fn evaluate(&self, game: &mut Game, syntax: &Syntax) -> Outcome<Typed> {
        let (expr, pins) = self.check(game, syntax)?;
        let graph = self.graph(&game.vm);
        Ok((expr.ty.clone(), game.vm.evaluate(&mut game.world, self.subject, graph, &expr, &pins)?))
    }

    /// A literal or an `Expr` as a value of the wanted type.
    pub fn value(&self, game: &mut Game, input: &Input, wanted: &Type) -> Outcome<Value> {
        let Input::Expr(text) = input else { return Ok(game.vm.literal(&*literal(game.vm.schema(), input, wanted)?)) };
        let (ty, value) = self.evaluate(game, &parse(text)?)?;
        value.fit(wanted).ok_or_else(|| failure(format!("expected {wanted}, found {ty}"), []))
    }

    /// Splits `object.member` or `object.graph.member`. Without an object, it is a member of the subject.
    pub fn member<'a>(&self, vm: &Machine, path: &'a str) -> Outcome<(Object, &'a str)> {
        let (first, rest) = path.split_once('.').unzip();
        if let Some(((_, Value::Object(object)), rest)) = first.and_then(|first| self.name(vm, first)).zip(rest) {
            return Ok((object, rest));
        }
        let is_own_graph = |name| vm.graphs_of(self.subject).any(|graph| vm.schema().graphs.find(name) == Some(graph));
        match first {
            Some(first) if !is_own_graph(first) => Err(self.unknown(vm, "object", first).into()),
            _ if self.subject.is_none() => {
                Err(failure(format!("`{path}` needs an object: write `object.{path}`, or add a `Graph` step"), []))
            }
            _ => Ok((self.subject, path)),
        }
    }

    /// Notes an object's graphs while the game still knows them.
    pub fn remember(&mut self, vm: &Machine, object: Object) {
        self.graphs.entry(object).or_insert_with(|| vm.graphs_of(object).collect());
    }

    /// An object's graphs, even if it is gone.
    pub fn graphs_of(&self, vm: &Machine, object: Object) -> Vec<GraphId> {
        match placement_of(vm, object).map(|placement| &vm.schema().placements[placement]) {
            Some(placement) => placement.behaviours.iter().map(|behaviour| behaviour.graph).collect(),
            None => self.graphs.get(&object).cloned().unwrap_or_else(|| vm.graphs_of(object).collect()),
        }
    }

    fn check(&self, game: &Game, syntax: &Syntax) -> Outcome<(Arc<Expr>, Vec<Value>)> {
        let (vm, mut syntax, mut pins) = (&game.vm, syntax.clone(), BTreeMap::new());
        self.pin(game, &mut syntax, &mut pins)?;
        let (types, values): (Vec<_>, _) = pins.into_iter().map(|(name, (ty, value))| ((name, ty), value)).unzip();
        Ok((check_expression(vm.schema(), vm.library().catalog(), self.graph(vm), &types, &syntax)?, values))
    }

    /// Turns each name that only a test can see into a pin.
    fn pin(&self, game: &Game, syntax: &mut Syntax, pins: &mut BTreeMap<Name, Typed>) -> Outcome {
        if is_declared(game.vm.schema(), syntax) {
            return Ok(());
        }
        if let Some(found) = self.path(game, syntax)? {
            let name = format!("pin {}", pins.len());
            pins.insert(name.as_str().into(), found);
            syntax.form = Form::Name(name);
            return Ok(());
        }
        let mut pin = |inner| self.pin(game, inner, pins);
        match &mut syntax.form {
            Form::Name(name) if name != "item" => Err(self.unknown(&game.vm, "variable or object", name).into()),
            Form::Field(base, _) => pin(base),
            Form::Index(base, index) => pin(base).and_then(|()| pin(index)),
            Form::List(items) | Form::Operator(_, items) | Form::Format(items) => items.iter_mut().try_for_each(pin),
            Form::Call(_, arguments) => arguments.iter_mut().try_for_each(|(_, argument)| pin(argument)),
            Form::If(parts) => parts.iter_mut().try_for_each(pin),
            _ => Ok(()),
        }
    }

    /// The value of a name, or of a chain of variables that starts from one.
    fn path(&self, game: &Game, syntax: &Syntax) -> Outcome<Option<Typed>> {
        let vm = &game.vm;
        let (base, name) = match &syntax.form {
            Form::This => return Ok(Some((Type::Object, self.subject.into()))),
            Form::Name(name) => return Ok(self.name(vm, name)),
            Form::Field(base, name) => (base, name),
            _ => return Ok(None),
        };
        if let Some(output) = syntax.path().and_then(|path| self.named.get(path.as_str())) {
            return Ok(Some(output.clone()));
        }
        if let Form::Field(owner, graph) = &base.form
            && let owner = if matches!(owner.form, Form::This) { Some("self".into()) } else { owner.path() }
            && let Some(owner) = owner.and_then(|owner| self.name(vm, &owner)).as_ref().and_then(as_object)
            && vm.graphs_of(owner).any(|own| vm.schema().graphs.find(graph) == Some(own))
        {
            let name = format!("{graph}.{name}");
            match vm.variable_type(owner, &name) {
                Ok(_) => return Ok(variable(vm, owner, &name)),
                // A variable can have its graph's name, and fields of its own.
                Err(refusal) if variable(vm, owner, graph).is_none() => return Err(refusal.into()),
                Err(_) => {}
            }
        }
        let Some(object) = self.path(game, base)?.as_ref().and_then(as_object) else { return Ok(None) };
        let state = || vm.graphs_of(object).find_map(|graph| vm.state_of(object, graph)).filter(|_| name == "state");
        let is_ordinary = vm.library().catalog().get(&format!("object.{name}")).is_some();
        match (vm.variable_type(object, name), state()) {
            (Ok(_), _) => Ok(variable(vm, object, name)),
            (_, Some(state)) => Ok(Some((Type::Text, state.as_str().into()))),
            _ if is_ordinary => Ok(None),
            _ if !vm.exists(object) => Err(failure(format!("`{name}` cannot be read, since its object is gone"), [])),
            (Err(refusal), _) => Err(refusal.into()),
        }
    }

    fn name(&self, vm: &Machine, name: &str) -> Option<Typed> {
        let object = || objects(vm).find(|(own, _)| *own == name).map(|(_, object)| (Type::Object, object.into()));
        let player = || (name == "player").then(|| (Type::Object, vm.player().into()));
        let this = || (name == "self").then(|| (Type::Object, self.subject.into()));
        let own = variable(vm, self.subject, name).or_else(|| self.named.get(name).cloned());
        own.or_else(this).or_else(object).or_else(player)
    }

    fn graph(&self, vm: &Machine) -> Option<GraphId> {
        vm.graphs_of(self.subject).next()
    }

    fn unknown(&self, vm: &Machine, what: &str, name: &str) -> Diagnostic {
        let variables = vm.graphs_of(self.subject).flat_map(|graph| vm.schema().graphs[graph].variables.names());
        let named = self.named.keys().map(Name::as_str).chain(objects(vm).map(|(name, _)| name));
        let error = Diagnostic::new(Code::UnknownName, Place::default(), format!("there is no {what} `{name}`"));
        match vm.schema().globals.exact(name) {
            Some(_) => error.with_help(format!("did you mean `global.{name}`?")),
            None if vm.objects().is_empty() => {
                error.with_help("begin with a `Start`, `Level`, `Graph` or `Spawn` step")
            }
            None => error.suggesting(name, variables.chain(named).chain(vm.schema().enums.names())),
        }
    }
}

/// An object's name as an expression can spell it.
pub(crate) fn short_name(vm: &Machine, object: Object) -> &str {
    vm.name(object).rsplit('/').next().unwrap_or_default()
}

/// The placement that an object is, even if that is gone.
pub(crate) fn placement_of(vm: &Machine, object: Object) -> Option<PlacementId> {
    vm.schema().placements.ids().find(|placement| vm.placed(*placement) == object && !object.is_none())
}

/// Objects by name: the current level's placements, even those that are gone, and then all others, oldest first.
fn objects(vm: &Machine) -> impl Iterator<Item = (&str, Object)> {
    let here = vm.schema().placements.iter().filter(|(.., placement)| Some(placement.level) == vm.level());
    let others = std::iter::once_with(|| vm.objects()).flatten().map(|object| (short_name(vm, object), object));
    here.map(|(id, _, placement)| (placement.id.as_str(), vm.placed(id))).chain(others)
}

fn variable(vm: &Machine, object: Object, name: &str) -> Option<Typed> {
    Some((vm.variable_type(object, name).ok()?.clone(), vm.variable(object, name).ok()?))
}

fn as_object((_, value): &Typed) -> Option<Object> {
    if let Value::Object(object) = value { Some(*object) } else { None }
}

/// Whether it is a member of one of the project's namespaces. An object can be called `table` too.
fn is_declared(schema: &Schema, syntax: &Syntax) -> bool {
    let Form::Field(base, name) = &syntax.form else { return false };
    let Form::Name(space) = &base.form else { return false };
    matches!(space.as_str(), "global" | "const")
        || schema.enums.exact(space).is_some()
        || schema.constants.exact(&format!("{space}.{name}")).is_some()
}

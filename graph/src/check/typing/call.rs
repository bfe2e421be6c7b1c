//! Types operators, and calls of pure nodes, pure functions and struct names.

use std::sync::Arc;

use super::{Typer, parsed};
use crate::{
    Code, Name, Type,
    check::{
        Found,
        literal::{self, coerce},
        overload::{self, Given},
        problem, unknown,
    },
    document::{Fields, Input},
    expr::{self, Form, Operator, Syntax},
    model::{Expr, ExprKind},
    signature::{Domain, Kind, NodeTypeId, Role},
};

#[derive(Clone)]
pub(super) enum Argument<'a> {
    Typed(Arc<Expr>),
    /// It mentions `item`, whose type depends on the node that is called.
    Later(&'a Syntax),
}

type Arguments = [(Option<String>, Syntax)];

impl Typer<'_> {
    pub(super) fn operator(&self, operator: Operator, operands: &[Syntax]) -> Found<Arc<Expr>> {
        let id = self.catalog.find(operator.node).ok_or_else(|| unknown("node type", operator.node, []))?;
        let operands = operands.iter().map(|operand| Ok(Some(Argument::Typed(self.expr(operand)?))));
        self.apply(id, operator.symbol, operands.collect::<Found<_>>()?)
    }

    pub(super) fn call(&self, name: &str, arguments: &Arguments) -> Found<Arc<Expr>> {
        let schema = self.schema;
        if let Some(id) = schema.function(self.graph, name) {
            let function = &schema.functions[id];
            let result = function.results.first().filter(|_| function.pure).ok_or_else(|| {
                problem(Code::Misplaced, format!("`{name}` is not a pure function with a result"))
                    .with_help("call it with a `function.call` node")
            })?;
            return Ok(self.build(
                result.1.clone(),
                ExprKind::Call(id, 0),
                self.by_fields(name, &function.params, arguments)?,
            ));
        }
        if let Some(structure) = schema.structs.get(name) {
            let fields = self.by_fields(name, &structure.fields, arguments)?;
            return Ok(self.build(Type::Struct(structure.name.clone()), ExprKind::Build, fields));
        }
        match (name, arguments) {
            ("Ref", [(None, Syntax { form: Form::Text(placed), .. })]) => literal::placement(schema, placed),
            ("Ref", _) => Err(problem(Code::Expression, "`Ref` takes one text, such as Ref('castle/gate')")),
            ("state.is", [(None, Syntax { form: Form::Text(state), .. })]) => self.in_state(state),
            ("Vec2", _) => self.call_node("vec2.make", arguments),
            ("Color", _) => self.call_node("color.make", arguments),
            _ => self.call_node(name, arguments),
        }
    }

    fn in_state(&self, name: &str) -> Found<Arc<Expr>> {
        let states = &self.schema.graphs[self.graph.ok_or_else(|| unknown("state", name, []))?].states;
        let state = states.exact(name).ok_or_else(|| unknown("state", name, states.names()))?;
        Ok(self.build(Type::Bool, ExprKind::InState(state), Vec::new()))
    }

    /// A setting's choice, as the value that a node's function gets.
    pub fn setting(&self, domain: &Domain, name: &str) -> Found<Arc<Expr>> {
        let schema = self.schema;
        let index = match domain {
            Domain::Words(words) => words.iter().position(|word| word == name),
            Domain::Action => schema.actions.exact(name),
            Domain::Prefab => schema.prefabs.find(name).map(|id| id.index()),
            Domain::Level => schema.levels.find(name).map(|id| id.index()),
            Domain::Graph => schema.graphs.find(name).map(|id| id.index()),
            Domain::File(suffix)
                if let Some(file) = schema.file_named(name).filter(|file| crate::paths::ends_in(file, suffix)) =>
            {
                return Ok(literal::text(file.clone()));
            }
            _ => None,
        };
        index.map(|index| literal::int(index as i64)).ok_or_else(|| self.unknown_choice(domain, name))
    }

    pub fn unknown_choice(&self, domain: &Domain, name: &str) -> crate::Diagnostic {
        let known = self.schema.choices(domain, self.graph, self.page);
        let error = unknown(domain.noun(), name, known.iter().map(Name::as_str));
        if error.help.is_some() || !(1..=8).contains(&known.len()) {
            return error;
        }
        error.with_help(format!(
            "the choices are {}",
            known.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
        ))
    }

    /// A per-item pin's value for each item of `list`.
    pub fn each(&self, list: &Arc<Expr>, body: impl FnOnce(Typer<'_>) -> Found<Arc<Expr>>) -> Found<Arc<Expr>> {
        // The list stands in the result twice, so each further call doubles the expression.
        if list.size > 2000 && !list.is_literal() {
            return Err(problem(
                Code::Limit,
                "too many list operations are nested here; split them into several nodes",
            ));
        }
        let item = if let Type::List(item) = &list.ty { item } else { &Type::UNKNOWN };
        let body = body(Typer { item: Some(item), ..*self })?;
        Ok(self.build(Type::list(body.ty.clone()), ExprKind::Each, vec![list.clone(), body]))
    }

    fn by_fields(&self, name: &str, fields: &Fields, arguments: &Arguments) -> Found<Vec<Arc<Expr>>> {
        let names: Vec<_> = fields.keys().map(Name::as_str).collect();
        let value = |(argument, ty): (Option<usize>, &Type)| match argument {
            Some(index) => coerce(self.expr(&arguments[index].1)?, ty),
            None => Ok(literal::default(ty.clone())),
        };
        let order = arrange(name, &names, arguments)?;
        match order.iter().position(Option::is_none) {
            Some(missing)
                if arguments.iter().all(|(label, _)| label.is_none()) && self.schema.structs.get(name).is_none() =>
            {
                Err(needs(name, names[missing]))
            }
            _ => order.into_iter().zip(fields.values()).map(value).collect(),
        }
    }

    fn call_node(&self, name: &str, arguments: &Arguments) -> Found<Arc<Expr>> {
        let candidates = self.catalog.functions(name);
        let per_item = |id: &NodeTypeId| self.catalog[*id].inputs.iter().any(|pin| pin.role == Role::PerItem);
        let later = candidates.iter().any(per_item);
        // Typed once for all candidates, or nested calls would take exponential time.
        let typed = arguments.iter().enumerate().map(|(index, (label, syntax))| {
            let is_list = label.as_deref().map_or(index == 0, |label| label == "list");
            if later && !is_list && syntax.mentions("item") {
                Ok(Argument::Later(syntax))
            } else {
                self.expr(syntax).map(Argument::Typed)
            }
        });
        let typed = typed.collect::<Found<Vec<_>>>()?;
        let mut errors = Vec::new();
        for id in candidates {
            let names: Vec<_> = self.catalog[id].inputs.iter().map(|pin| pin.name.as_str()).collect();
            let order = arrange(name, &names, arguments);
            match order
                .and_then(|order| self.apply(id, name, order.iter().map(|at| at.map(|at| typed[at].clone())).collect()))
            {
                Ok(value) => return Ok(value),
                Err(error) => errors.push(error),
            }
        }
        Err(errors.into_iter().next().unwrap_or_else(|| self.unknown_function(name)))
    }

    fn unknown_function(&self, name: &str) -> crate::Diagnostic {
        if self.catalog.get(name).is_some() {
            return problem(Code::Misplaced, format!("`{name}` is not a pure node, so no expression can call it"))
                .with_help("add it as a node, and wire its output to a pin");
        }
        let pure = self.catalog.iter().filter(|signature| signature.kind == Kind::Pure);
        let own = self.graph.into_iter().flat_map(|graph| self.schema.graphs[graph].functions.names());
        unknown("function", name, pure.flat_map(|signature| [signature.short_name(), &signature.id]).chain(own))
    }

    /// The first output of a pure node type, given an argument for each pin that has no default.
    pub(super) fn apply(&self, id: NodeTypeId, name: &str, arguments: Vec<Option<Argument<'_>>>) -> Found<Arc<Expr>> {
        let signature = &self.catalog[id];
        let mut given = smallvec::SmallVec::<[_; 4]>::new();
        for (pin, argument) in signature.inputs.iter().zip(arguments) {
            let value = |typer: Typer<'_>| match (&argument, &pin.default) {
                (Some(Argument::Typed(value)), _) => Ok(value.clone()),
                (Some(Argument::Later(syntax)), _) => typer.expr(syntax),
                (None, Some(Input::Expr(text))) => typer.expr(&parsed(text, expr::parse(text))?),
                (None, _) => Err(needs(name, &pin.name)),
            };
            given.push(match (&pin.role, &argument, &pin.default, given.first()) {
                (Role::Setting(domain), None, Some(Input::Name(choice)), _) => {
                    Given::Typed(self.setting(domain, choice)?)
                }
                (Role::Setting(domain), ..) => match &value(*self)?.kind {
                    ExprKind::Constant(crate::model::Constant::Text(choice)) => {
                        Given::Typed(self.setting(domain, choice)?)
                    }
                    _ => return Err(problem(Code::Type, format!("`{}` must be a name in quotes", pin.name))),
                },
                (Role::PerItem, _, _, Some(Given::Typed(list))) => Given::Typed(self.each(list, value)?),
                (_, None, Some(default), _) if !matches!(default, Input::Expr(_)) => Given::Literal(default),
                _ => Given::Typed(value(*self)?),
            });
            if let (Some(domain), Some(last)) = (&pin.domain, given.last_mut()) {
                *last = Given::Typed(self.named(domain, last)?);
            }
        }
        let misfit = || problem(Code::Type, format!("`{name}` cannot take {}", overload::describe(&given)));
        let (overload, types) = overload::choose(self.schema, &signature.overloads, &given).ok_or_else(misfit)?;
        let args = given.iter().zip(&types.inputs).map(|(given, ty)| given.fit(self.schema, ty));
        let args = args.collect::<Found<_>>().map_err(|error| crate::Diagnostic { help: error.help, ..misfit() })?;
        let ty = types.outputs.first().ok_or_else(|| problem(Code::Type, format!("`{name}` gives no value")))?;
        Ok(self.build(ty.clone(), ExprKind::Node { id, overload, output: 0 }, args))
    }
}

fn needs(function: &str, parameter: &str) -> crate::Diagnostic {
    problem(Code::Expression, format!("`{function}` needs a value for `{parameter}`"))
}

/// Which argument goes to each parameter.
fn arrange(function: &str, parameters: &[&str], arguments: &Arguments) -> Found<Vec<Option<usize>>> {
    let mut order = vec![None; parameters.len()];
    for (index, (label, _)) in arguments.iter().enumerate() {
        let position = match label {
            Some(label) => (parameters.iter().position(|parameter| parameter == label))
                .ok_or_else(|| unknown(&format!("`{function}` parameter"), label, parameters.iter().copied()))?,
            None if index < parameters.len() => index,
            None => {
                return Err(problem(Code::Expression, format!("`{function}` takes only ({})", parameters.join(", "))));
            }
        };
        if order[position].replace(index).is_some() {
            return Err(problem(Code::Expression, format!("`{}` is given twice", parameters[position])));
        }
    }
    Ok(order)
}

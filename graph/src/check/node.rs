//! Types one node's inputs.

use std::sync::Arc;

use super::{
    Found,
    body::Checker,
    control,
    declare::valid_name,
    literal::{self, natural_type},
    overload::{self, Given},
    pins::setting_name,
    problem,
    typing::{Typer, parsed},
};
use crate::{
    Code, Diagnostic, Name, Type,
    document::Input,
    expr::{self, Syntax},
    model::{Expr, ExprKind, NodeIndex, PinValue, ValuePin},
    signature::{Control, Domain, Kind, Role, ShapeInput, Signature},
};

/// The most pins that one node's expressions may have.
const MAX_PINS: usize = 250;
/// How deeply an inferred type may nest.
const MAX_TYPE_DEPTH: usize = 64;

/// A node's inputs, typed.
pub(super) struct Inputs {
    pub overload: usize,
    /// One for each of the signature's pins.
    pub with: Vec<Arc<Expr>>,
    /// One for each parameter, if it was given.
    pub params: Vec<Option<Arc<Expr>>>,
}

pub(super) fn check(checker: &mut Checker<'_>, node: NodeIndex) {
    let Some(signature) = checker.drafts[node.index()].signature else { return };
    let draft = &checker.drafts[node.index()];
    let shape = Vec::with_capacity(signature.inputs.len() + draft.params.len() + draft.document.args.len());
    let mut reader = Reader { checker, node, signature, pins: Vec::new(), shape };
    reader.expression_pins();
    let (overload, with) = reader.with();
    let params = reader.params();
    let mut shape = reader.shape;
    shape.rotate_left(reader.pins.len());
    checker.body.nodes[node.index()].shape.inputs = shape;
    control::finish(checker, node, signature, &Inputs { overload, with, params });
}

struct Reader<'c, 'a> {
    checker: &'c mut Checker<'a>,
    node: NodeIndex,
    signature: &'a Signature,
    pins: Vec<(Name, Arc<Expr>)>,
    shape: Vec<ShapeInput>,
}

fn syntax(input: &Input) -> Option<Found<Syntax>> {
    match input {
        Input::Expr(text) => Some(parsed(text, expr::parse(text))),
        Input::Text(text) => Some(parsed(text, expr::parse_text(text))),
        _ => None,
    }
}

fn depth(ty: &Type) -> usize {
    if let Type::List(inner) | Type::Map(_, inner) = ty { 1 + depth(inner) } else { 1 }
}

impl<'a> Reader<'_, 'a> {
    fn typer(&self) -> Typer<'_> {
        Typer { pins: &self.pins, ..self.checker.typer(self.node) }
    }

    fn error(&mut self, section: &str, pin: &Name, error: Diagnostic) -> Arc<Expr> {
        self.checker.report.add(self.checker.place(self.node).at(section).at(pin), error);
        literal::default(Type::UNKNOWN)
    }

    fn given(&self, typer: Typer<'_>, input: &'a Input) -> Found<Given<'a>> {
        let value = match (input, syntax(input)) {
            (Input::Wire(source), _) => self.checker.wire(self.node, source)?,
            (_, Some(syntax)) => typer.expr(&syntax?)?,
            (Input::List(items), _)
                if items.iter().any(|item| matches!(item, Input::Text(text) if text.contains(['{', '}']))) =>
            {
                let items = items.iter().map(|item| self.given(typer, item)?.fit(typer.schema, &Type::Text));
                typer.build(Type::list(Type::Text), ExprKind::Build, items.collect::<Found<_>>()?)
            }
            _ => return Ok(Given::Literal(input)),
        };
        if depth(&value.ty) > MAX_TYPE_DEPTH {
            return Err(problem(Code::Limit, format!("this value's type nests more than {MAX_TYPE_DEPTH} deep")));
        }
        Ok(Given::Typed(value))
    }

    /// An input's value where no type is wanted.
    fn freely(&self, typer: Typer<'_>, input: &'a Input) -> Found<Arc<Expr>> {
        match self.given(typer, input)? {
            Given::Typed(value) => Ok(value),
            given => given.fit(
                typer.schema,
                &natural_type(input).ok_or_else(|| {
                    problem(Code::Type, "nothing says what type this literal has")
                        .with_help("write it as an expression")
                })?,
            ),
        }
    }

    /// Notes a finished input, for the check that its steps have run.
    fn settle(&mut self, section: &'static str, pin: &Name, value: Found<Arc<Expr>>) -> Arc<Expr> {
        let value = value.unwrap_or_else(|error| self.error(section, pin, error));
        if !value.is_literal() {
            let pin = ValuePin::Input(section, pin.clone());
            self.checker.reads.push(PinValue { node: self.node, pin, expr: value.clone() });
        }
        value
    }

    /// Types the `args` that are not parameters. One can use another, so each waits for those that it names.
    fn expression_pins(&mut self) {
        let draft = &self.checker.drafts[self.node.index()];
        let is_param = |name: &Name| draft.params.iter().any(|param| param.name == *name);
        let mut waiting: Vec<_> = draft.document.args.iter().filter(|(name, _)| !is_param(name)).collect();
        if let Some((name, _)) = waiting.get(MAX_PINS) {
            self.error("args", name, problem(Code::Limit, format!("this node has more than {MAX_PINS} pins")));
            waiting.truncate(MAX_PINS);
        }
        self.stranded(&waiting);
        let mut waiting: Vec<_> = waiting.into_iter().map(|(name, input)| (name, input, syntax(input))).collect();
        while !waiting.is_empty() {
            let ready = waiting.iter().position(|(own, _, syntax)| {
                let Some(Ok(syntax)) = syntax else { return true };
                !waiting.iter().any(|(other, ..)| other != own && syntax.mentions(other))
            });
            let (name, input, _) = waiting.remove(ready.unwrap_or(0));
            let value = match ready {
                Some(_) => self.freely(self.typer(), input),
                None => Err(problem(Code::Cycle, "this node's pins depend on each other")),
            };
            let value = value.unwrap_or_else(|error| self.error("args", name, error));
            let ty = value.ty.clone();
            self.shape.push(ShapeInput {
                name: name.clone(),
                in_args: true,
                role: Role::Data,
                ty,
                inferred: true,
                default: None,
            });
            let value = self.checker.share(self.node, value);
            self.pins.push((name.clone(), value));
        }
    }

    /// Reports a pin that nothing uses on a node with parameters: it is a misspelt or deleted parameter.
    fn stranded(&mut self, pins: &[(&Name, &Input)]) {
        let draft = &self.checker.drafts[self.node.index()];
        let is_suspect = |(name, _): &(&Name, _)| {
            self.signature.inputs.iter().any(|pin| pin.name == **name) || valid_name(name).is_err()
        };
        if draft.incomplete || pins.is_empty() || !(self.signature.takes_params() || pins.iter().any(is_suspect)) {
            return;
        }
        let document = draft.document;
        let text = |input: &Input| match input {
            Input::Name(place) => Some(parsed(place, expr::parse(place))),
            other => syntax(other),
        };
        let inputs = document.with.values().chain(document.args.values());
        let inputs = inputs
            .flat_map(|input| if let Input::List(items) = input { &items[..] } else { std::slice::from_ref(input) });
        let used: Vec<_> = inputs.filter_map(text).collect();
        let takes_params = self.signature.takes_params();
        let params: Vec<_> = draft.params.iter().map(|param| param.name.clone()).collect();
        for (name, _) in pins {
            let is_used = used.iter().any(|syntax| syntax.as_ref().map_or(true, |syntax| syntax.mentions(name)));
            let error = if !is_used && takes_params {
                problem(Code::UnknownPin, format!("there is no parameter `{name}`, and no expression here uses it"))
                    .suggesting(name, params.iter().map(Name::as_str))
            } else if !is_used
                && self.signature.inputs.iter().any(|pin| pin.name == **name && !document.with.contains_key(*name))
            {
                problem(Code::UnknownPin, format!("`{name}` is one of the node's own pins"))
                    .with_help("move it to `with`")
            } else if let Err(error) = valid_name(name) {
                error
            } else {
                continue;
            };
            self.error("args", name, error);
        }
    }

    fn with(&mut self) -> (usize, Vec<Arc<Expr>>) {
        let (signature, schema) = (self.signature, self.checker.schema);
        let document = self.checker.drafts[self.node.index()].document;
        let names = || signature.inputs.iter().map(|pin| pin.name.as_str());
        for name in document.with.keys().filter(|name| !names().any(|pin| **name == *pin)) {
            let error = problem(Code::UnknownPin, format!("`{}` has no setting or input `{name}`", signature.id));
            let is_param = self.checker.drafts[self.node.index()].params.iter().any(|param| param.name == *name);
            self.error(
                "with",
                name,
                if is_param { error.with_help("a parameter goes in `args`") } else { error.suggesting(name, names()) },
            );
        }
        let mut given = smallvec::SmallVec::<[_; 8]>::new();
        for pin in &signature.inputs {
            let found = self.pin(pin, document.with.get(&pin.name).or(pin.default.as_ref()), &given);
            let found = found.and_then(|value| match &pin.domain {
                Some(domain) => self.typer().named(domain, &value).map(Given::Typed),
                None => Ok(value),
            });
            given.push(found.unwrap_or_else(|error| Given::Typed(self.error("with", &pin.name, error))));
        }
        let chosen = overload::choose(schema, &signature.overloads, &given).or_else(|| {
            let error = problem(Code::Type, format!("`{}` cannot take {}", signature.id, overload::describe(&given)));
            self.checker.report.add(self.checker.place(self.node).at("with"), error);
            given.fill(Given::Typed(literal::default(Type::UNKNOWN)));
            overload::choose(schema, &signature.overloads, &given)
        });
        let (overload, mut types) = chosen.unwrap_or_default();
        // A variable's own type decides what it takes and gives: it cannot widen to suit a value.
        let variable = signature
            .inputs
            .iter()
            .position(|pin| matches!(pin.role, Role::Setting(Domain::Variable | Domain::Exposed)));
        if let (Kind::Control(_), Some(variable)) = (signature.kind, variable) {
            let ty = given[variable].ty().unwrap_or(Type::UNKNOWN);
            let types = types.to_mut();
            types.inputs[variable..].iter_mut().chain(&mut types.outputs).for_each(|each| *each = ty.clone());
        }
        let mut values = Vec::with_capacity(given.len());
        for (index, (pin, given)) in signature.inputs.iter().zip(&given).enumerate() {
            let ty = &types.inputs[index];
            values.push(self.settle("with", &pin.name, given.fit(schema, ty)));
            let shown = if let (Role::PerItem, Type::List(item)) = (&pin.role, ty) { item } else { ty };
            let varies = signature.overloads.iter().any(|overload| overload.inputs[index] != *ty);
            let (name, role, default) = (pin.name.clone(), pin.role.clone(), pin.default.clone());
            self.shape.push(ShapeInput {
                name,
                in_args: false,
                role,
                ty: shown.clone(),
                inferred: varies && variable.is_none(),
                default,
            });
        }
        let outputs = &mut self.checker.body.nodes[self.node.index()].shape.outputs;
        outputs.iter_mut().zip(&types.outputs).for_each(|(output, ty)| output.ty = ty.clone());
        (overload, values)
    }

    fn pin(&self, pin: &crate::signature::Pin, input: Option<&'a Input>, before: &[Given<'_>]) -> Found<Given<'a>> {
        let (typer, signature) = (self.typer(), self.signature);
        let document = self.checker.drafts[self.node.index()].document;
        let name = || setting_name(document, signature, &pin.name);
        let first = |ty: Type| match before.first() {
            Some(Given::Typed(value)) => Ok(value.clone()),
            Some(given) => given.fit(typer.schema, &given.ty().unwrap_or(ty)),
            None => Ok(literal::default(ty)),
        };
        Ok(Given::Typed(match (&pin.role, input) {
            (Role::Setting(Domain::Variable), _) => typer.place_value(name()?)?,
            (Role::Setting(Domain::Exposed), _) => typer.other(first(Type::Object)?, name()?)?,
            (Role::Setting(domain), _) if domain.decides_pins(signature.kind) || signature.is_event_setting(pin) => {
                return Ok(Given::Nothing);
            }
            (Role::Setting(domain), _) => typer.setting(domain, name()?)?,
            (Role::PerItem, Some(input)) => {
                typer.each(&first(Type::list(Type::Int))?, |typer| self.freely(typer, input))?
            }
            (Role::PerItem, None) => {
                return Err(problem(Code::BadValue, format!("`{}` needs an expression of `item`", pin.name)));
            }
            (_, None) => return Ok(Given::Nothing),
            (Role::Literal, Some(input)) => return Ok(Given::Literal(input)),
            (Role::Data, Some(input)) => return self.given(typer, input),
        }))
    }

    fn params(&mut self) -> Vec<Option<Arc<Expr>>> {
        let draft = &mut self.checker.drafts[self.node.index()];
        let (document, params) = (draft.document, std::mem::take(&mut draft.params));
        let values = params.iter().map(|param| {
            let (name, ty) = (param.name.clone(), param.ty.clone());
            self.shape.push(ShapeInput { name, in_args: true, role: Role::Data, ty, inferred: false, default: None });
            let given = self.given(self.typer(), document.args.get(&param.name)?);
            let value = given.and_then(|given| given.fit(self.checker.schema, &param.ty));
            Some(self.settle("args", &param.name, value))
        });
        let values = values.collect();
        self.checker.drafts[self.node.index()].params = params;
        values
    }
}

impl Signature {
    fn takes_params(&self) -> bool {
        use Control::{Broadcast, Bubble, Call, Emit, Make, Open, Place, Ports, Return, Send, Spawn};
        matches!(
            self.kind,
            Kind::Sender
                | Kind::Control(Emit | Send | Broadcast | Bubble | Make | Spawn | Ports | Place | Open | Return | Call)
        )
    }
}

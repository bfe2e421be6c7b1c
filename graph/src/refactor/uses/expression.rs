//! Uses in expressions.

use super::{Walker, cases::Case};
use crate::{
    Name, NodeId, Place, Type, check_expression,
    expr::{self, Form, Syntax},
    model::{Expr, ExprKind, FunctionId, GraphId},
    refactor::{
        Hit,
        symbol::{Owner, Slot},
    },
    signature::{Domain, Role},
};

/// Where an expression stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope<'a> {
    pub graph: Option<GraphId>,
    pub function: Option<FunctionId>,
    pub node: Option<&'a NodeId>,
    pub pins: &'a [(Name, Type)],
    /// A pin that hides no variable here: the one that is being defined, or the one that a place starts with.
    pub unhidden: Option<&'a str>,
    /// The type of `item`, where there is one.
    pub item: Option<&'a Type>,
    pub case: Option<&'a Case>,
    /// All of the text that the syntax is a part of.
    pub text: &'a str,
}

/// What is known of an expression's value.
#[derive(Clone)]
pub(super) struct Value {
    pub ty: Type,
    /// What it is read from.
    pub slot: Option<Slot>,
    /// In a test, the graphs of each object that it may be, if those are known.
    pub objects: Option<Vec<Vec<GraphId>>>,
}

impl From<Type> for Value {
    fn from(ty: Type) -> Self {
        Self { ty, slot: None, objects: None }
    }
}

/// The nodes that give a level's name as Text.
const LEVEL_NAMES: [&str; 2] = ["current_level", "level_of"];

type Arguments = [(Option<String>, Syntax)];

impl Walker<'_> {
    /// Respells an expression, unless it is malformed.
    pub(super) fn source<T>(&mut self, text: &mut T, scope: Scope<'_>, is_name: bool, place: &Place) -> Value
    where
        T: std::ops::Deref<Target = str> + From<String>,
    {
        let mut value = Type::UNKNOWN.into();
        if self.can_skip(text, scope) {
            return value;
        }
        self.edit(text, place, |walker, text| match expr::parse(text) {
            Ok(syntax) => value = walker.expression(&syntax, Scope { text, ..scope }, is_name),
            Err(_) => walker.spans.is_doubtful |= text.contains(&*walker.target.1),
        });
        value
    }

    /// Respells text that has expressions in braces.
    pub(super) fn interpolated(&mut self, text: &mut String, scope: Scope<'_>, is_name: bool, place: &Place) {
        if self.can_skip(text, scope) {
            return;
        }
        let old = text.clone();
        self.edit(text, place, |walker, text| match expr::parse_text(text) {
            Ok(Syntax { form: Form::Text(_), .. }) => walker.mark_text(text, 0, is_name),
            Ok(format) => {
                let parts = format.children().into_iter().filter(|part| !matches!(part.form, Form::Text(_)));
                parts.for_each(|part| drop(walker.expression(part, Scope { text, ..scope }, false)));
            }
            Err(_) => walker.spans.is_doubtful |= text.contains(&*walker.target.1),
        });
        // A translation's row is found by its source text, placeholders and all.
        if let Some(table) = self.schema.project.ui.translations.as_ref().filter(|_| *text != old && old.contains('{'))
        {
            self.found.doubts.push(Hit { place: Place::file(table.clone()), text: old });
        }
    }

    /// Text without the name can still hold a carrier, or give a test's `Let` its type.
    fn can_skip(&self, text: &str, scope: Scope<'_>) -> bool {
        !self.is_named_by_text() && scope.case.is_none() && !text.contains(&*self.target.1)
    }

    fn expression(&mut self, syntax: &Syntax, scope: Scope<'_>, is_name: bool) -> Value {
        let value = match &syntax.form {
            Form::Text(text) => {
                self.mark_text(text, syntax.span.start + 1, is_name);
                Type::Text.into()
            }
            Form::This => Value { objects: scope.case.map(Case::subject), ..Type::Object.into() },
            Form::None => Type::Object.into(),
            Form::Name(name) => self.name(name, syntax.span.start, scope).unwrap_or(Type::UNKNOWN.into()),
            Form::Field(base, name) => self.member(base, name, syntax.span.end - name.len(), scope),
            Form::Index(base, index) => {
                let base = self.expression(base, scope, is_name);
                self.expression(index, scope, false);
                let item = if let Type::List(item) | Type::Map(_, item) = &base.ty { item } else { &Type::UNKNOWN };
                Value { ty: item.clone(), ..base }
            }
            Form::List(items) => Type::list(self.alike(items, scope, is_name)).into(),
            Form::If(parts) => {
                self.expression(&parts[0], scope, false);
                self.alike(&parts[1..], scope, is_name).into()
            }
            Form::Call(name, arguments) => self.call(syntax, name, arguments, scope),
            Form::Operator(operator, operands) if matches!(operator.symbol, "==" | "!=") => {
                self.comparison(operands, scope);
                Type::Bool.into()
            }
            // Numbers, text and the like, which have no members that a project declares.
            _ => {
                self.alike(syntax.children(), scope, false);
                Type::Int.into()
            }
        };
        self.carriers.extend(value.slot.clone().filter(|_| is_name));
        value
    }

    fn alike<'s>(&mut self, items: impl IntoIterator<Item = &'s Syntax>, scope: Scope<'_>, is_name: bool) -> Type {
        let types: Vec<_> = items.into_iter().map(|item| self.expression(item, scope, is_name).ty).collect();
        types.into_iter().find(Type::is_known).unwrap_or(Type::UNKNOWN)
    }

    /// Text is a name if it is compared with a carrier, with a level's name, or in a test with an object's `state`.
    fn comparison(&mut self, operands: &[Syntax], scope: Scope<'_>) {
        let ([other, literal @ Syntax { form: Form::Text(text), .. }]
        | [literal @ Syntax { form: Form::Text(text), .. }, other]) = operands
        else {
            self.alike(operands, scope, false);
            return;
        };
        let (value, start) = (self.expression(other, scope, false), literal.span.start + 1);
        match (&value.slot, &other.form) {
            (None, Form::Field(_, name)) if name == "state" && scope.case.is_some() => {
                let graphs = &self.schema.graphs;
                self.of_objects(&value, text, start, |id| graphs[id].states.exact(text).map(|_| Owner::State(id)));
            }
            (None, Form::Call(name, _) | Form::Field(_, name))
                if LEVEL_NAMES.iter().any(|node| name.ends_with(node)) =>
            {
                self.mark_file(&Domain::Level, text, start);
            }
            (slot, _) => self.mark_text(text, start, slot.as_ref().is_some_and(|slot| self.carriers.contains(slot))),
        }
    }

    /// Marks a name that holds a value, and reads it.
    pub(super) fn read(&mut self, owner: Owner, name: &str, start: usize) -> Option<Value> {
        let ty = self.type_of(owner, name)?;
        self.mark(owner, name, start);
        Some(Value { slot: Some((owner, name.into())), ..ty.into() })
    }

    /// A bare name, if it means anything here.
    pub(super) fn name(&mut self, name: &str, start: usize, scope: Scope<'_>) -> Option<Value> {
        if let Some(item) = scope.item.filter(|_| name == "item") {
            return Some(item.clone().into());
        } else if let Some(case) = scope.case {
            return self.name_in_case(name, start, case);
        }
        if let Some((_, ty)) = scope.pins.iter().find(|(pin, _)| pin == name && scope.unhidden != Some(name)) {
            let slot =
                scope.graph.zip(scope.node).map(|(graph, id)| (Owner::Node(graph), format!("{id}.{name}").into()));
            return Some(Value { slot, ..ty.clone().into() });
        }
        let mut owners = scope.function.map(Owner::Local).into_iter().chain(scope.graph.map(Owner::Variable));
        owners.find_map(|owner| self.read(owner, name, start)).or((name == "player").then(|| Type::Object.into()))
    }

    /// `space.name`, if `space` is one of the project's namespaces here.
    fn of_namespace(&mut self, space: &Syntax, name: &str, start: usize, scope: Scope<'_>) -> Option<Value> {
        let Form::Name(word) = &space.form else { return None };
        let owner = match word.as_str() {
            "global" => Owner::Global,
            "const" => Owner::Constant,
            "table" if scope.case.is_none() || self.type_of(Owner::Table, name).is_some() => Owner::Table,
            _ => Owner::Variant(self.schema.enums.exact(word)?),
        };
        // In a graph, any other meaning of the word comes first.
        let mut is_hidden = false;
        if scope.case.is_none() {
            let marked = self.spans.uses.len();
            is_hidden = self.name(word, 0, scope).is_some();
            self.spans.uses.truncate(marked);
        }
        if is_hidden {
            return None;
        } else if let Owner::Variant(_) = owner {
            self.mark(Owner::Enum, word, space.span.start);
            self.mark(owner, name, start);
            return Some(Type::Enum(word.as_str().into()).into());
        }
        Some(self.read(owner, name, start).unwrap_or(Type::UNKNOWN.into()))
    }

    fn member(&mut self, base: &Syntax, name: &str, start: usize, scope: Scope<'_>) -> Value {
        if let Some(value) = self.of_namespace(base, name, start, scope) {
            return value;
        }
        let base = match &base.form {
            Form::Field(object, part) if let Some(graph) = self.schema.graphs.find(part) => {
                let part_start = base.span.end - part.len();
                if let Some(value) = self.of_namespace(object, part, part_start, scope) {
                    value
                } else {
                    let object = self.expression(object, scope, false);
                    let has_graph = object.objects.as_ref().is_none_or(|all| all.iter().any(|it| it.contains(&graph)));
                    if Type::Object.matches(&object.ty)
                        && has_graph
                        && let Some(value) = self.read(Owner::Variable(graph), name, start)
                    {
                        self.mark_word(Some(Owner::GraphFile(graph)), part, part_start);
                        return value;
                    }
                    self.field(&object, part, part_start, scope)
                }
            }
            _ => self.expression(base, scope, false),
        };
        self.field(&base, name, start, scope)
    }

    fn field(&mut self, base: &Value, name: &str, start: usize, scope: Scope<'_>) -> Value {
        let found = match &base.ty {
            Type::Struct(of) => self.schema.structs.exact(of).and_then(|of| self.read(Owner::Field(of), name, start)),
            Type::Object | Type::Any(_) if scope.case.is_some() => self.variable_of(base, name, start),
            _ => None,
        };
        found.unwrap_or_else(|| {
            let is_field = matches!(self.target.0, Owner::Field(_)) && self.target.1 == *name;
            self.spans.is_doubtful |= is_field && !base.ty.is_known();
            let pins = [("value".into(), base.ty.clone())];
            let node = expr::parse(&format!("value.{name}")).ok();
            let node = node.and_then(|node| self.checked(&node, Scope { pins: &pins, ..Scope::default() }));
            let objects = base.objects.clone().filter(|_| name == "state");
            Value { objects, ..node.map_or(Type::UNKNOWN, |node| node.ty.clone()).into() }
        })
    }

    fn call(&mut self, call: &Syntax, name: &str, arguments: &Arguments, scope: Scope<'_>) -> Value {
        let schema = self.schema;
        // Only punctuation and space lie between the parts of a name, or before a label.
        let after = |from: usize, word: &str| from + scope.text[from..].find(word).unwrap_or(0) + word.len();
        let (end, last) = (name.split('.').fold(call.span.start, after), name.rsplit('.').next().unwrap_or(name));
        let (owner, fields, value) = if let Some(id) = schema.function(scope.graph, name) {
            let function = &schema.functions[id];
            self.mark(Owner::Function(function.graph), last, end - last.len());
            if let Some((graph, _)) = name.rsplit_once('.') {
                self.mark_word(Some(Owner::GraphFile(function.graph)), graph, call.span.start);
            }
            let result = function.results.first().map(|(name, ty)| (ty, (Owner::FunctionResult(id), name.clone())));
            let value = result.map(|(ty, slot)| Value { slot: Some(slot), ..ty.clone().into() });
            (Owner::FunctionParameter(id), &function.params, value.unwrap_or(Type::UNKNOWN.into()))
        } else if let Some(of) = schema.structs.exact(name) {
            self.mark(Owner::Struct, name, end - name.len());
            (Owner::Field(of), &schema.structs[of].fields, Type::Struct(name.into()).into())
        } else {
            return self.call_node(call, name, arguments, scope);
        };
        let mut from = end;
        for (index, (label, argument)) in arguments.iter().enumerate() {
            label.iter().for_each(|label| self.mark(owner, label, after(from, label) - label.len()));
            let field = label.as_deref().or(fields.get_index(index).map(|(name, _)| name.as_str()));
            self.expression(argument, scope, field.is_some_and(|field| self.carries(owner, field)));
            from = argument.span.end;
        }
        value
    }

    fn call_node(&mut self, call: &Syntax, name: &str, arguments: &Arguments, scope: Scope<'_>) -> Value {
        match (name, arguments) {
            ("Ref", [(None, Syntax { form: Form::Text(path), span, .. })]) => {
                self.mark_placement(path, span.start + 1);
                let objects = self.schema.placement(path).filter(|_| scope.case.is_some());
                return Value { objects: objects.map(|it| vec![self.graphs_of(it)]), ..Type::Object.into() };
            }
            ("state.is", [(None, Syntax { form: Form::Text(state), span, .. })]) => {
                scope.graph.into_iter().for_each(|graph| self.mark(Owner::State(graph), state, span.start + 1));
                return Type::Bool.into();
            }
            _ => {}
        }
        let (catalog, checked) = (self.sources.catalog, self.checked(call, scope));
        let chosen = match checked.as_ref().map(|checked| &checked.kind) {
            Some(ExprKind::Node { id, .. }) => Some(*id),
            _ => catalog.functions(name).first().copied(),
        };
        let pins = chosen.map_or(&[][..], |id| &catalog[id].inputs);
        let position = |index: usize, label: &Option<String>| match label {
            Some(label) => pins.iter().position(|pin| pin.name == **label).unwrap_or(usize::MAX),
            None => index,
        };
        let mut arguments: Vec<_> =
            arguments.iter().enumerate().map(|(at, (label, it))| (position(at, label), it)).collect();
        arguments.sort_by_key(|(position, _)| *position);
        let mut item = Type::UNKNOWN;
        for (position, argument) in arguments {
            let pin = pins.get(position);
            match (pin.map(|pin| &pin.role), &argument.form) {
                (Some(Role::Setting(domain)), Form::Text(choice)) => {
                    self.choice(domain, choice, argument.span.start + 1)
                }
                (Some(Role::PerItem), _) => {
                    drop(self.expression(argument, Scope { item: Some(&item), ..scope }, false))
                }
                _ => {
                    let domain = pin.and_then(|pin| pin.domain.as_ref());
                    let value = self.expression(argument, scope, self.takes_name(domain));
                    self.spans.is_doubtful |= self.is_taken_twice(value.slot.as_ref(), domain);
                    if let (Type::List(inner), 0) = (value.ty, position) {
                        item = Type::clone(&inner);
                    }
                }
            }
        }
        checked.map_or(Type::UNKNOWN, |checked| checked.ty.clone()).into()
    }

    /// A setting that means the same in every graph.
    pub(super) fn choice(&mut self, domain: &Domain, name: &str, start: usize) {
        match domain {
            Domain::Action => self.mark(Owner::Action, name, start),
            Domain::Stat => self.mark(Owner::Stat, name, start),
            Domain::Item => self.mark(Owner::Item, name, start),
            Domain::Struct => self.mark(Owner::Struct, name, start),
            Domain::Placement => self.mark_placement(name, start),
            _ => self.mark_file(domain, name, start),
        }
    }

    /// What the checker makes of an expression, with each name that it would not know as a pin.
    fn checked(&self, syntax: &Syntax, scope: Scope<'_>) -> Option<std::sync::Arc<Expr>> {
        let mut pins = Vec::from_iter(scope.item.map(|item| (Name::from("item"), item.clone())));
        pins.extend(scope.pins.iter().filter(|(pin, _)| scope.unhidden != Some(pin)).cloned());
        let locals = scope.function.into_iter().flat_map(|function| self.schema.functions[function].locals.iter());
        pins.extend(locals.map(|(_, name, local)| (name.clone(), local.ty().clone())));
        pins.extend(scope.case.into_iter().flat_map(Case::names));
        check_expression(self.schema, self.sources.catalog, scope.graph, &pins, syntax).ok()
    }
}

//! Resolves the names in an expression and gives it a type.

mod call;
mod named;
mod place;

use std::sync::Arc;

use super::{
    Found,
    literal::{self, coerce, leaf},
    not_exposed, problem, unknown,
};
use crate::{
    Code, Name, Type,
    expr::{self, Form, Syntax},
    model::{Constant, Expr, ExprKind, GraphId, NodeIndex, Page, Root, Schema},
    signature::{Catalog, Domain},
};

/// Where an expression stands.
#[derive(Clone, Copy)]
pub(super) struct Typer<'a> {
    pub schema: &'a Schema,
    pub catalog: &'a Catalog,
    pub graph: Option<GraphId>,
    pub page: Page,
    pub node: NodeIndex,
    /// The node's own pins.
    pub pins: &'a [(Name, Arc<Expr>)],
    /// The type of `item`, inside a per-item pin.
    pub item: Option<&'a Type>,
}

/// Turns a syntax error into a diagnostic that quotes the text around it.
pub(super) fn parsed(text: &str, result: Result<Syntax, expr::SyntaxError>) -> Found<Syntax> {
    result.map_err(|error| {
        let column = text[..error.at].chars().count() + 1;
        problem(Code::Expression, format!("{error}, at character {column}"))
    })
}

impl Typer<'_> {
    pub fn expr(&self, syntax: &Syntax) -> Found<Arc<Expr>> {
        let constant = |ty, constant| Ok(leaf(ty, ExprKind::Constant(constant)));
        match &syntax.form {
            Form::Bool(value) => constant(Type::Bool, Constant::Bool(*value)),
            Form::Int(value) => constant(Type::Int, Constant::Int(*value)),
            Form::Float(value) => constant(Type::Float, Constant::Float(*value)),
            Form::Text(text) => Ok(literal::text(text.as_str())),
            Form::This => Ok(leaf(Type::Object, ExprKind::This)),
            Form::None => Ok(literal::default(Type::Object)),
            Form::Name(name) => self.name(name).ok_or_else(|| self.unknown_name(name)),
            Form::Field(base, name) => self.member(base, name),
            Form::Index(base, index) => self.index(self.expr(base)?, self.expr(index)?),
            Form::List(items) => {
                let (item, items) = self.alike(items)?;
                Ok(self.build(Type::list(item), ExprKind::Build, items))
            }
            Form::Call(name, arguments) => self.call(name, arguments),
            Form::Operator(operator, operands) => self.operator(*operator, operands),
            Form::If(parts) => {
                let mut args = vec![coerce(self.expr(&parts[0])?, &Type::Bool)?];
                let (ty, choices) = self.alike(&parts[1..])?;
                args.extend(choices);
                Ok(self.build(ty, ExprKind::If, args))
            }
            Form::Format(parts) => Ok(self.build(
                Type::Text,
                ExprKind::Format,
                parts.iter().map(|part| self.expr(part)).collect::<Found<_>>()?,
            )),
        }
    }

    pub fn build(&self, ty: Type, kind: ExprKind, args: Vec<Arc<Expr>>) -> Arc<Expr> {
        Expr::new(self.node, ty, kind, args)
    }

    /// Several expressions at the one type that takes them all.
    fn alike(&self, items: &[Syntax]) -> Found<(Type, Vec<Arc<Expr>>)> {
        let items = items.iter().map(|item| self.expr(item)).collect::<Found<Vec<_>>>()?;
        let widest = items
            .iter()
            .reduce(|a, b| if coerce(b.clone(), &a.ty).is_err() && coerce(a.clone(), &b.ty).is_ok() { b } else { a });
        let ty = widest.map_or(Type::Int, |item| item.ty.clone());
        let items = items.into_iter().map(|item| coerce(item, &ty)).collect::<Found<_>>()?;
        Ok((ty, items))
    }

    fn name(&self, name: &str) -> Option<Arc<Expr>> {
        match self.item {
            Some(ty) if name == "item" => Some(leaf(ty.clone(), ExprKind::Item)),
            _ => self
                .pins
                .iter()
                .find(|(pin, _)| pin == name)
                .map(|(_, value)| value.clone())
                .or_else(|| self.variable(name))
                .or_else(|| (name == "player").then(|| self.call("object.player", &[]).ok()).flatten()),
        }
    }

    fn variable(&self, name: &str) -> Option<Arc<Expr>> {
        if let Page::Function(function) = self.page {
            let locals = &self.schema.functions[function].locals;
            if let Some(local) = locals.exact(name) {
                return Some(self.build(locals[local].ty().clone(), ExprKind::Read(Root::Local(local)), Vec::new()));
            }
        }
        let variables = &self.schema.graphs[self.graph?].variables;
        let variable = variables.exact(name)?;
        Some(self.build(variables[variable].ty().clone(), ExprKind::Read(Root::Variable(variable)), Vec::new()))
    }

    fn unknown_name(&self, name: &str) -> crate::Diagnostic {
        let variables = self.schema.choices(&Domain::Variable, self.graph, self.page);
        let known = variables.iter().chain(self.pins.iter().map(|(pin, _)| pin)).map(Name::as_str);
        let error = unknown("pin or variable", name, known);
        match error.help {
            Some(_) => error,
            None if self.schema.globals.exact(name).is_some() => {
                error.with_help(format!("did you mean `global.{name}`?"))
            }
            None => error.with_help(format!("add a pin `{name}` to the node's `args` and wire it, or add a variable")),
        }
    }

    /// `base.name`: a member of a namespace, another object's variable, or a field.
    fn member(&self, base: &Syntax, name: &str) -> Found<Arc<Expr>> {
        let schema = self.schema;
        match &base.form {
            Form::Name(space) if self.name(space).is_none() => match space.as_str() {
                "global" => {
                    let global =
                        schema.globals.exact(name).ok_or_else(|| unknown("global", name, schema.globals.names()))?;
                    Ok(self.build(
                        schema.globals[global].ty().clone(),
                        ExprKind::Read(Root::Global(global)),
                        Vec::new(),
                    ))
                }
                "const" | "table" => {
                    let name = format!("{space}.{name}");
                    let index = (schema.constants.exact(&name))
                        .ok_or_else(|| unknown("constant or table", &name, schema.constants.names()))?;
                    Ok(leaf(schema.constants[index].ty().clone(), ExprKind::ProjectConstant(index)))
                }
                _ if schema.enums.exact(space).is_some() => literal::variant(schema, &space.as_str().into(), name),
                _ => Err(self.unknown_name(space)),
            },
            Form::Field(object, graph)
                if schema.graphs.find(graph).is_some()
                    && !matches!(&object.form, Form::Name(space) if self.name(space).is_none()) =>
            {
                let object = self.expr(object)?;
                if object.ty != Type::Object {
                    return self.field(self.field(object, graph)?, name);
                }
                // `door.position.x` keeps its meaning even beside a graph called `position`.
                self.other(object.clone(), &format!("{graph}.{name}"))
                    .or_else(|error| self.field(object, graph).and_then(|value| self.field(value, name)).or(Err(error)))
            }
            _ => self.field(self.expr(base)?, name),
        }
    }

    /// The exposed variable `graph.variable` of an object.
    pub fn other(&self, object: Arc<Expr>, name: &str) -> Found<Arc<Expr>> {
        let (graph, variable) = self.schema.variable(self.graph, name).ok_or_else(|| {
            let known = self.schema.choices(&Domain::Exposed, None, self.page);
            unknown("exposed variable", name, known.iter().map(Name::as_str))
        })?;
        let declared = &self.schema.graphs[graph].variables[variable];
        if !declared.exposed {
            return Err(not_exposed(name));
        }
        Ok(self.build(declared.ty().clone(), ExprKind::Read(Root::Other(graph, variable)), vec![object]))
    }

    /// A field of a struct or Vec2, or a pure node of the type's own family that needs no other input, such as
    /// `list.length`.
    pub fn field(&self, base: Arc<Expr>, name: &str) -> Found<Arc<Expr>> {
        let family = match &base.ty {
            Type::Any(_) => return Ok(base),
            Type::Struct(of) => {
                let fields = &self.schema.structs.get(of).ok_or_else(|| unknown("struct", of, []))?.fields;
                let (index, _, ty) = (fields.get_full(name))
                    .ok_or_else(|| unknown(&format!("{of} field"), name, fields.keys().map(Name::as_str)))?;
                return Ok(self.build(ty.clone(), ExprKind::Field(index), vec![base.clone()]));
            }
            Type::Vec2 if name == "x" || name == "y" => {
                return Ok(self.build(Type::Float, ExprKind::Field(usize::from(name == "y")), vec![base]));
            }
            Type::List(_) => "list".into(),
            Type::Map(..) => "map".into(),
            other => other.to_string().to_lowercase(),
        };
        let is_field = |signature: &&crate::signature::Signature| {
            signature.category() == family
                && signature.kind == crate::signature::Kind::Pure
                && signature.inputs.split_first().is_some_and(|(_, rest)| rest.iter().all(|pin| pin.default.is_some()))
        };
        match self.catalog.find(&format!("{family}.{name}")) {
            Some(id) if is_field(&&self.catalog[id]) => {
                let mut arguments = vec![Some(call::Argument::Typed(base))];
                arguments.resize(self.catalog[id].inputs.len(), None);
                self.apply(id, name, arguments)
            }
            _ => {
                let known = self.catalog.iter().filter(is_field).map(|signature| signature.short_name());
                let error = unknown(&format!("{} field", base.ty), name, known);
                let exposed = base.ty == Type::Object && error.help.is_none();
                Err(if exposed { error.with_help("an exposed variable is `object.graph.variable`") } else { error })
            }
        }
    }

    fn index(&self, base: Arc<Expr>, index: Arc<Expr>) -> Found<Arc<Expr>> {
        let (key, item) = match &base.ty {
            Type::Any(_) => return Ok(base),
            Type::List(item) => (Type::Int, Type::clone(item)),
            Type::Map(key, value) => (Type::clone(key), Type::clone(value)),
            other => return Err(problem(Code::Type, format!("only a List or Map has items, and this is {other}"))),
        };
        Ok(self.build(item, ExprKind::Index, vec![base, coerce(index, &key)?]))
    }
}

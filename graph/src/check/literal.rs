//! Gives literals their types, and fits expressions to the types that are wanted.

use std::sync::Arc;

use super::{Found, problem, unknown};
use crate::{
    Code, Diagnostic, Name, Type,
    document::{Input, Sorted},
    model::{Constant, Expr, ExprKind, NodeIndex, Schema},
};

/// A literal as a value of the wanted type. Its text does not interpolate. The error has no place.
pub fn literal(schema: &Schema, input: &Input, want: &Type) -> Result<Arc<Expr>, Diagnostic> {
    let constant = |ty, constant| coerce(leaf(ty, ExprKind::Constant(constant)), want);
    let build = |parts: Found<Vec<_>>| Ok(Expr::new(NodeIndex::default(), want.clone(), ExprKind::Build, parts?));
    match (input, want) {
        (_, Type::Any(_)) => Ok(default(Type::UNKNOWN)),
        (Input::Bool(value), _) => constant(Type::Bool, Constant::Bool(*value)),
        (Input::Int(value), _) => constant(Type::Int, Constant::Int(*value)),
        (Input::Float(value), _) => constant(Type::Float, Constant::Float(*value)),
        (Input::Text(text), _) => constant(Type::Text, Constant::Text(text.as_str().into())),
        (Input::Vec2(x, y), _) => constant(Type::Vec2, Constant::Vec2(*x, *y)),
        (Input::Color(r, g, b, a), _) => constant(Type::Color, Constant::Color([*r, *g, *b, *a])),
        (Input::Ref(name), _) => coerce(placement(schema, name)?, want),
        (Input::Name(name), Type::Enum(of)) => variant(schema, of, name),
        (Input::List(items), Type::List(item)) => build(items.iter().map(|each| literal(schema, each, item)).collect()),
        (Input::Map(entries), Type::Map(key, value)) => {
            build(entries.iter().flat_map(|(k, v)| [literal(schema, k, key), literal(schema, v, value)]).collect())
        }
        (Input::Struct(fields), Type::Struct(of)) => structure(schema, of, fields),
        (Input::Name(name), _) => Err(problem(Code::Type, format!("expected {want}, found the name `{name}`"))
            .with_help(format!("to read a variable, write Expr(\"{name}\")"))),
        (Input::List(_), _) => Err(mismatch(want, "a List")),
        (Input::Map(_), _) => Err(mismatch(want, "a Map")),
        (Input::Struct(_), _) => Err(mismatch(want, "a struct")),
        (Input::Wire(_) | Input::Expr(_), _) => Err(problem(Code::BadValue, "only a literal can stand here")),
    }
}

/// The type that a literal has whatever is wanted, if it says.
pub(super) fn natural_type(input: &Input) -> Option<Type> {
    fn common<'a>(inputs: impl Iterator<Item = &'a Input>) -> Option<Type> {
        inputs.filter_map(natural_type).reduce(|a, b| if b.accepts(&a) { b } else { a })
    }
    Some(match input {
        Input::Bool(_) => Type::Bool,
        Input::Int(_) => Type::Int,
        Input::Float(_) => Type::Float,
        Input::Text(_) => Type::Text,
        Input::Vec2(..) => Type::Vec2,
        Input::Color(..) => Type::Color,
        Input::Ref(_) => Type::Object,
        Input::List(items) => Type::list(common(items.iter())?),
        Input::Map(entries) => {
            Type::map(common(entries.iter().map(|entry| &entry.0))?, common(entries.iter().map(|entry| &entry.1))?)
        }
        Input::Struct(_) | Input::Name(_) | Input::Wire(_) | Input::Expr(_) => return None,
    })
}

/// The expression as a value of the wanted type: an Int widens, also inside a list that is written out.
pub(super) fn coerce(expr: Arc<Expr>, want: &Type) -> Found<Arc<Expr>> {
    let rebuilt = |kind, args| Ok(Expr::new(expr.node, want.clone(), kind, args));
    match (&expr.kind, &expr.ty, want) {
        _ if want.matches(&expr.ty) => Ok(expr),
        (ExprKind::Constant(Constant::Int(number)), _, Type::Float) => {
            rebuilt(ExprKind::Constant(Constant::Float(*number as f64)), Vec::new())
        }
        (_, Type::Int, Type::Float) => rebuilt(ExprKind::Widen, vec![expr.clone()]),
        (ExprKind::Build, Type::List(_), Type::List(item)) => {
            rebuilt(ExprKind::Build, expr.args.iter().map(|each| coerce(each.clone(), item)).collect::<Found<_>>()?)
        }
        (ExprKind::Build, Type::List(_), Type::Map(..)) if expr.args.is_empty() => rebuilt(ExprKind::Build, Vec::new()),
        (_, Type::Float, Type::Int) => Err(mismatch(want, "Float").with_help("use `round`, `floor` or `ceil`")),
        (_, found, Type::Text) => Err(mismatch(want, found).with_help("to print a value, write Text(\"{value}\")")),
        (_, found, _) => Err(mismatch(want, found)),
    }
}

pub(super) fn default(ty: Type) -> Arc<Expr> {
    leaf(ty, ExprKind::Default)
}

pub(super) fn int(number: i64) -> Arc<Expr> {
    leaf(Type::Int, ExprKind::Constant(Constant::Int(number)))
}

pub(super) fn text(text: impl Into<Name>) -> Arc<Expr> {
    leaf(Type::Text, ExprKind::Constant(Constant::Text(text.into())))
}

/// An expression that has no operands and cannot fault, so that it needs no node.
pub(super) fn leaf(ty: Type, kind: ExprKind) -> Arc<Expr> {
    Expr::new(NodeIndex::default(), ty, kind, Vec::new())
}

pub(super) fn placement(schema: &Schema, name: &str) -> Found<Arc<Expr>> {
    let id = schema.placement(name).ok_or_else(|| {
        let known = schema.choices(&crate::signature::Domain::Placement, None, Default::default());
        unknown("placed object", name, known.iter().map(Name::as_str))
    })?;
    Ok(leaf(Type::Object, ExprKind::Placement(id)))
}

pub(super) fn variant(schema: &Schema, of: &Name, name: &str) -> Found<Arc<Expr>> {
    let variants = schema.enums.get(of).map_or(&[][..], |found| &found.variants);
    let index = (variants.iter().position(|variant| variant == name))
        .ok_or_else(|| unknown(&format!("{of} called"), name, variants.iter().map(Name::as_str)))?;
    Ok(leaf(Type::Enum(of.clone()), ExprKind::Constant(Constant::Variant(index))))
}

pub(super) fn structure(schema: &Schema, of: &Name, given: &Sorted<Name, Input>) -> Found<Arc<Expr>> {
    let fields = &schema.structs.get(of).ok_or_else(|| unknown("struct", of, schema.structs.names()))?.fields;
    if let Some(name) = given.keys().find(|name| !fields.contains_key(*name)) {
        return Err(unknown(&format!("{of} field"), name, fields.keys().map(Name::as_str)));
    }
    let value = |(name, ty): (&Name, &Type)| match given.get(name) {
        Some(input) => literal(schema, input, ty)
            .map_err(|error| Diagnostic { message: format!("in field `{name}`: {}", error.message), ..error }),
        None => Ok(default(ty.clone())),
    };
    let values = fields.iter().map(value).collect::<Found<_>>()?;
    Ok(Expr::new(NodeIndex::default(), Type::Struct(of.clone()), ExprKind::Build, values))
}

fn mismatch(want: &Type, found: impl std::fmt::Display) -> Diagnostic {
    problem(Code::Type, format!("expected {want}, found {found}"))
}

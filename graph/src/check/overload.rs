//! Chooses a node type's overload, and infers its type parameters.

use std::{borrow::Cow, sync::Arc};

use super::{
    Found,
    literal::{coerce, default, literal, natural_type},
};
use crate::{
    Type,
    document::Input,
    model::{Expr, ExprKind, Schema},
    signature::Overload,
};

/// What a pin was given, before its type is settled.
#[derive(Clone)]
pub(super) enum Given<'a> {
    Nothing,
    Literal(&'a Input),
    Typed(Arc<Expr>),
}

/// The first overload that takes what is given, with its type parameters filled in.
///
/// With only one overload there is nothing to choose, so it is returned even if it does not fit.
pub(super) fn choose<'a>(
    schema: &Schema,
    overloads: &'a [Overload],
    given: &[Given<'_>],
) -> Option<(usize, Cow<'a, Overload>)> {
    let fits =
        |overload: &Overload| given.iter().zip(&overload.inputs).all(|(given, ty)| given.fit(schema, ty).is_ok());
    let (index, mut chosen) = (overloads.iter().map(|overload| instantiate(overload, given)).enumerate())
        .find(|(_, overload)| overloads.len() == 1 || fits(overload))?;
    if overloads.len() > 1 && given.iter().any(|given| given.ty().is_some_and(|ty| !ty.is_known())) {
        let chosen = chosen.to_mut();
        chosen.inputs.iter_mut().chain(&mut chosen.outputs).for_each(|ty| *ty = Type::UNKNOWN);
    }
    Some((index, chosen))
}

/// What is given, for a message: "Int and Text".
pub(super) fn describe(given: &[Given<'_>]) -> String {
    let given = given.iter().filter(|given| !matches!(given, Given::Nothing));
    let types: Vec<_> = given.map(|given| given.ty().map_or("that literal".into(), |ty| ty.to_string())).collect();
    types.join(" and ")
}

impl Given<'_> {
    pub(super) fn fit(&self, schema: &Schema, ty: &Type) -> Found<Arc<Expr>> {
        match self {
            Self::Nothing => Ok(default(ty.clone())),
            Self::Literal(input) => literal(schema, input, ty),
            Self::Typed(expr) => coerce(expr.clone(), ty),
        }
    }

    /// Its type, unless it would take one from its context, as `[]` does.
    pub(super) fn ty(&self) -> Option<Type> {
        match self {
            Self::Nothing => None,
            Self::Literal(input) => natural_type(input),
            Self::Typed(expr)
                if expr.kind == ExprKind::Build && expr.args.is_empty() && !matches!(expr.ty, Type::Struct(_)) =>
            {
                None
            }
            Self::Typed(expr) => Some(expr.ty.clone()),
        }
    }
}

/// The types that a node type's parameters stand for.
#[derive(Default)]
struct Bindings([Option<Type>; 4]);

fn instantiate<'a>(overload: &'a Overload, given: &[Given<'_>]) -> Cow<'a, Overload> {
    if overload.inputs.iter().chain(&overload.outputs).all(Type::is_known) {
        return Cow::Borrowed(overload);
    }
    let mut bindings = Bindings::default();
    // A list's own item type outranks a lone value's, which can widen to it.
    for nested in [true, false] {
        for (pattern, given) in overload.inputs.iter().zip(given) {
            if nested != matches!(pattern, Type::Any(_))
                && !pattern.is_known()
                && let Some(ty) = given.ty()
            {
                bindings.bind(pattern, &ty, !overload.inputs.iter().any(|other| holds(other, pattern)));
            }
        }
    }
    let fill = |types: &[Type]| types.iter().map(|ty| bindings.fill(ty)).collect();
    Cow::Owned(Overload { inputs: fill(&overload.inputs), outputs: fill(&overload.outputs) })
}

fn holds(outer: &Type, inner: &Type) -> bool {
    match outer {
        Type::List(item) => **item == *inner,
        Type::Map(key, value) => **key == *inner || **value == *inner,
        _ => false,
    }
}

impl Bindings {
    fn bind(&mut self, pattern: &Type, ty: &Type, may_widen: bool) {
        match (pattern, ty) {
            (Type::Any(parameter), _) => match self.0.get_mut(usize::from(*parameter)) {
                Some(bound @ Some(Type::Int)) if may_widen && *ty == Type::Float => *bound = Some(Type::Float),
                Some(bound @ None) => *bound = Some(ty.clone()),
                _ => {}
            },
            (Type::List(pattern), Type::List(item)) => self.bind(pattern, item, false),
            (Type::Map(keys, values), Type::Map(key, value)) => {
                self.bind(keys, key, false);
                self.bind(values, value, false);
            }
            (Type::List(pattern), Type::Any(_)) => self.bind(pattern, ty, false),
            (Type::Map(keys, values), Type::Any(_)) => {
                [keys, values].iter().for_each(|part| self.bind(part, ty, false))
            }
            _ => {}
        }
    }

    /// A parameter that nothing decides is Int.
    fn fill(&self, pattern: &Type) -> Type {
        match pattern {
            Type::Any(parameter) => {
                self.0.get(usize::from(*parameter)).map_or(Type::UNKNOWN, |bound| bound.clone().unwrap_or(Type::Int))
            }
            Type::List(item) => Type::list(self.fill(item)),
            Type::Map(key, value) => Type::map(self.fill(key), self.fill(value)),
            simple => simple.clone(),
        }
    }
}

//! The Rust types that a node's function can take.

use wirework_graph::{
    Name, Type,
    document::Input,
    signature::{FlowPins, HostTypes, Role, Signature},
};

use super::Call;
use crate::{Color, List, Map, Object, Text, Value, Vec2};

/// A Rust type that wires can carry. [`types!`](crate::types!) makes more of them.
pub trait Data: Sized {
    /// Its type in graphs.
    fn ty() -> Type;
    /// Converts a value of that type. The checker has made sure that no other kind arrives.
    fn from_value(value: Value) -> Self;
    /// Converts to a value of that type.
    fn into_value(self) -> Value;

    /// Declares the host's types that it is made of.
    #[doc(hidden)]
    fn define(_: &mut HostTypes) {}

    /// Its type, for a pin of a signature, which then declares all that it needs.
    #[doc(hidden)]
    fn pin_of(signature: &mut Signature) -> Type {
        Self::define(&mut signature.types);
        Self::ty()
    }
}

/// A Rust type that a node's function can take as a parameter: any [`Data`], a setting, or a flow input.
///
/// It is not for implementing by hand.
pub trait Param: Sized {
    /// Adds the pin that it stands for.
    #[doc(hidden)]
    fn declare(signature: &mut Signature, name: &str, default: Option<Input>);
    /// Reads it from one call.
    #[doc(hidden)]
    fn take(call: &mut Call) -> Self;
}

/// An enum whose variants are a setting's choices, or flow pins. The [`names!`](crate::names!) macro makes these.
pub trait Names: Copy + 'static {
    /// Each variant, with its name in graphs.
    #[doc(hidden)]
    const ALL: &'static [(Self, &'static str)];
    /// Its position in [`ALL`](Self::ALL).
    #[doc(hidden)]
    fn index(self) -> usize;
}

/// A value of a generic node's first type parameter, which is also a [`List`]'s item and a [`Map`]'s key.
#[derive(Clone, Debug, PartialEq)]
pub struct T(pub Value);

/// A value of a generic node's second type parameter, which is also a [`Map`]'s value.
#[derive(Clone, Debug, PartialEq)]
pub struct U(pub Value);

/// An Object input that is the graph's own object unless it is given.
#[derive(Clone, Copy, Debug)]
pub struct Target(pub Object);

/// The value of an expression of `item`, for each item of the list in the node's first pin.
#[derive(Clone, Debug)]
pub struct PerItem<D>(pub Vec<D>);

/// The flow input that was taken. `N` names the node's flow inputs.
#[derive(Clone, Copy, Debug)]
pub struct Via<N>(pub N);

/// As [`Via`], for a node that sets alarms: none if it was the alarm that started this flow.
#[derive(Clone, Copy, Debug)]
pub struct Alarm<N>(pub Option<N>);

/// A flow pin of a node that has numbered pins before the named ones in `N`.
#[derive(Clone, Copy, Debug)]
pub enum Numbered<N> {
    /// The position of a numbered pin among those that are wired, from 0.
    Number(usize),
    /// A named pin.
    Named(N),
}

macro_rules! data {
    ($($rust:ty => $variant:ident: $ty:expr,)*) => {$(
        impl Data for $rust {
            fn ty() -> Type {
                $ty
            }

            #[inline]
            fn from_value(value: Value) -> Self {
                if let Value::$variant(inner) = value { inner } else { Self::default() }
            }

            #[inline]
            fn into_value(self) -> Value {
                Value::$variant(self)
            }
        }

        impl From<$rust> for Value {
            fn from(inner: $rust) -> Self {
                Self::$variant(inner)
            }
        }
    )*};
}

data! {
    bool => Bool: Type::Bool,
    i64 => Int: Type::Int,
    f64 => Float: Type::Float,
    Text => Text: Type::Text,
    Vec2 => Vec2: Type::Vec2,
    Color => Color: Type::Color,
    Object => Object: Type::Object,
    List => List: Type::list(T::ty()),
    Map => Map: Type::map(T::ty(), U::ty()),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

macro_rules! generic {
    ($($name:ident $index:literal),*) => {$(
        impl Data for $name {
            fn ty() -> Type {
                Type::Any($index)
            }

            fn from_value(value: Value) -> Self {
                Self(value)
            }

            fn into_value(self) -> Value {
                self.0
            }
        }
    )*};
}

generic!(T 0, U 1);

impl Data for String {
    fn ty() -> Type {
        Type::Text
    }

    fn from_value(value: Value) -> Self {
        Text::from_value(value).to_string()
    }

    fn into_value(self) -> Value {
        Value::Text(self.into())
    }
}

impl<D: Data> Data for Vec<D> {
    fn ty() -> Type {
        Type::list(D::ty())
    }

    fn from_value(value: Value) -> Self {
        List::from_value(value).iter().map(D::from_value).collect()
    }

    fn into_value(self) -> Value {
        Value::List(self.into_iter().map(D::into_value).collect())
    }

    fn define(types: &mut HostTypes) {
        D::define(types);
    }
}

impl<D: Data> From<Vec<D>> for Value {
    fn from(items: Vec<D>) -> Self {
        items.into_value()
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        text.into_value()
    }
}

impl Value {
    /// Itself as a Rust type, if it has that type. An Int widens to a Float.
    pub fn to<D: Data>(&self) -> Option<D> {
        self.clone().fit(&D::ty()).map(D::from_value)
    }
}

impl<D: Data> Param for D {
    fn declare(signature: &mut Signature, name: &str, default: Option<Input>) {
        let ty = D::pin_of(signature);
        signature.add_input(name, ty, Role::Data, default);
    }

    #[inline]
    fn take(call: &mut Call) -> Self {
        D::from_value(call.take())
    }
}

/// No pin.
impl Param for () {
    fn declare(_: &mut Signature, _: &str, _: Option<Input>) {}

    fn take(_: &mut Call) {}
}

impl Param for Target {
    fn declare(signature: &mut Signature, name: &str, _: Option<Input>) {
        Object::declare(signature, name, Some(Input::Expr("self".into())));
    }

    fn take(call: &mut Call) -> Self {
        Self(Object::take(call))
    }
}

impl<D: Data> Param for PerItem<D> {
    fn declare(signature: &mut Signature, name: &str, _: Option<Input>) {
        signature.add_input(name, Vec::<D>::ty(), Role::PerItem, Some(Input::Expr("item".into())));
    }

    fn take(call: &mut Call) -> Self {
        Self(Vec::take(call))
    }
}

pub(super) fn flow_pins<N: Names>(numbered: bool) -> FlowPins {
    FlowPins { numbered, named: N::ALL.iter().map(|(_, name)| Name::from(*name)).collect() }
}

impl<N: Names> Param for Via<N> {
    fn declare(signature: &mut Signature, _: &str, _: Option<Input>) {
        signature.flow_in = flow_pins::<N>(false);
    }

    fn take(call: &mut Call) -> Self {
        Self(N::ALL[call.input.0].0)
    }
}

impl<N: Names> Param for Alarm<N> {
    fn declare(signature: &mut Signature, _: &str, _: Option<Input>) {
        (signature.flow_in, signature.has_alarm) = (flow_pins::<N>(false), true);
    }

    fn take(call: &mut Call) -> Self {
        Self(N::ALL.get(call.input.0).map(|(variant, _)| *variant))
    }
}

impl<N: Names> Param for Numbered<N> {
    fn declare(signature: &mut Signature, _: &str, _: Option<Input>) {
        signature.flow_in = flow_pins::<N>(true);
    }

    fn take(call: &mut Call) -> Self {
        let (input, wired) = call.input;
        input.checked_sub(wired).map_or(Self::Number(input), |named| Self::Named(N::ALL[named].0))
    }
}

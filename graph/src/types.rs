//! The types of values.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::Name;

/// The static type of a variable, pin or expression.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Type {
    /// `true` or `false`.
    Bool,
    /// A 64-bit whole number that wraps.
    Int,
    /// A 64-bit floating-point number.
    Float,
    /// Unicode text.
    Text,
    /// Two Floats, `x` and `y`.
    Vec2,
    /// Red, green, blue and alpha, each from 0 to 255.
    Color,
    /// A handle to an object, or none.
    Object,
    /// Items of one type, indexed from 0.
    List(Arc<Type>),
    /// Keys and their values, in the order that the keys were added.
    Map(Arc<Type>, Arc<Type>),
    /// One of the project's enums.
    Enum(Name),
    /// One of the project's structs.
    Struct(Name),
    /// A generic node's type parameter, or a type that an error left unknown. Files never hold it.
    #[doc(hidden)]
    #[serde(skip)]
    Any(u8),
}

impl Type {
    /// The type of something that has an error. It fits everywhere, so that each error is reported once.
    #[doc(hidden)]
    pub const UNKNOWN: Self = Self::Any(u8::MAX);

    /// A list of `item`.
    pub fn list(item: Self) -> Self {
        Self::List(Arc::new(item))
    }

    /// A map from `key` to `value`.
    pub fn map(key: Self, value: Self) -> Self {
        Self::Map(Arc::new(key), Arc::new(value))
    }

    /// Whether a pin of this type takes a value of type `from`. Int widens to Float; nothing else converts.
    #[doc(hidden)]
    pub fn accepts(&self, from: &Self) -> bool {
        matches!((self, from), (Self::Float, Self::Int)) || self.matches(from)
    }

    /// Whether the types are the same wherever both are known.
    #[doc(hidden)]
    pub fn matches(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Any(_), _) | (_, Self::Any(_)) => true,
            (Self::List(a), Self::List(b)) => a.matches(b),
            (Self::Map(a, b), Self::Map(c, d)) => a.matches(c) && b.matches(d),
            _ => self == other,
        }
    }

    /// Whether a map's keys can have this type.
    #[doc(hidden)]
    pub fn is_key(&self) -> bool {
        !matches!(self, Self::Float | Self::List(_) | Self::Map(..) | Self::Struct(_))
    }

    /// Whether no part of the type is generic or unknown.
    #[doc(hidden)]
    pub fn is_known(&self) -> bool {
        match self {
            Self::Any(_) => false,
            Self::List(item) => item.is_known(),
            Self::Map(key, value) => key.is_known() && value.is_known(),
            _ => true,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List(item) => write!(f, "List({item})"),
            Self::Map(key, value) => write!(f, "Map({key}, {value})"),
            Self::Enum(name) | Self::Struct(name) => name.fmt(f),
            Self::Any(_) => f.write_str("Any"),
            simple => write!(f, "{simple:?}"),
        }
    }
}

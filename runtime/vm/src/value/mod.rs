//! Values as hosts, nodes and saves see them.
//!
//! Compiled code keeps numbers in bare words, and uses a [`Value`] only for text, lists, maps and structs.

mod list;
mod map;
mod simple;
mod storage;

use std::{cmp::Ordering, fmt, sync::Arc};

pub use list::List;
pub use map::Map;
pub use simple::{Color, Object, Vec2};
pub(crate) use storage::{Cells, Field, Kind, Layout};
use wirework_graph::{
    Type,
    model::{Constant, EnumType, Expr, ExprKind, PlacementId, Schema, StructType},
};

/// Immutable text that is cheap to copy.
pub type Text = Arc<str>;

/// A value of any type. Copies are cheap, and share their contents until one is changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each holds a value of the type of that name")]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Text),
    Vec2(Vec2),
    Color(Color),
    Object(Object),
    Enum(Variant),
    List(List),
    Map(Map),
    Struct(Struct),
}

/// A value of one of the project's enums.
#[derive(Clone, Debug)]
pub struct Variant {
    pub(crate) of: Arc<EnumType>,
    pub(crate) index: u32,
}

/// A value of one of the project's structs.
#[derive(Clone, Debug)]
pub struct Struct(triomphe::Arc<Members>);

#[derive(Clone, Debug)]
struct Members {
    of: Arc<StructType>,
    fields: Vec<Value>,
}

impl Default for Value {
    fn default() -> Self {
        Self::Bool(false)
    }
}

impl Value {
    /// The default of a type: 0, false, empty, none, or an enum's first variant.
    #[doc(hidden)]
    pub fn default_of(schema: &Schema, ty: &Type) -> Self {
        match ty {
            Type::Text => Self::Text(Text::default()),
            Type::Vec2 => Self::Vec2(Vec2::default()),
            Type::List(_) => Self::List(List::default()),
            Type::Map(..) => Self::Map(Map::default()),
            Type::Struct(name) => schema.structs.get(name).map_or_else(Self::default, |of| {
                Self::Struct(Struct::new(
                    of.clone(),
                    of.fields.values().map(|ty| Self::default_of(schema, ty)).collect(),
                ))
            }),
            _ => Kind::of(schema, ty).value(schema, 0),
        }
    }

    /// Whether it has this type, all the way down.
    #[doc(hidden)]
    pub fn is(&self, ty: &Type) -> bool {
        match (self, ty) {
            (Self::Bool(_), Type::Bool) | (Self::Int(_), Type::Int) | (Self::Float(_), Type::Float) => true,
            (Self::Text(_), Type::Text) | (Self::Vec2(_), Type::Vec2) | (Self::Color(_), Type::Color) => true,
            (Self::Object(_), Type::Object) => true,
            (Self::Enum(variant), Type::Enum(name)) => variant.of.name == *name,
            (Self::Struct(value), Type::Struct(name)) => value.0.of.name == *name,
            (Self::List(list), Type::List(item)) => list.iter().all(|each| each.is(item)),
            (Self::Map(map), Type::Map(keys, values)) => {
                map.iter().all(|(key, value)| key.is(keys) && value.is(values))
            }
            _ => false,
        }
    }

    /// Itself, if a pin of this type takes it. An Int widens to a Float.
    #[doc(hidden)]
    pub fn fit(self, ty: &Type) -> Option<Self> {
        match (self, ty) {
            (Self::Int(number), Type::Float) => Some(Self::Float(number as f64)),
            (value, _) => value.is(ty).then_some(value),
        }
    }

    /// A total order of values of one type, for sorting. NaN comes after every number.
    pub fn order(&self, other: &Self) -> Ordering {
        fn floats(a: f64, b: f64) -> Ordering {
            a.partial_cmp(&b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
        }
        fn in_turn(mut a: impl Iterator<Item = Value>, mut b: impl Iterator<Item = Value>) -> Ordering {
            loop {
                match (a.next(), b.next()) {
                    (Some(a), Some(b)) if a.order(&b).is_eq() => {}
                    (Some(a), Some(b)) => return a.order(&b),
                    (a, b) => return a.is_some().cmp(&b.is_some()),
                }
            }
        }
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            (Self::Float(a), Self::Float(b)) => floats(*a, *b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Vec2(a), Self::Vec2(b)) => floats(a.x, b.x).then(floats(a.y, b.y)),
            (Self::Object(a), Self::Object(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) => in_turn(a.iter(), b.iter()),
            (Self::Struct(a), Self::Struct(b)) => in_turn(a.0.fields.iter().cloned(), b.0.fields.iter().cloned()),
            _ => self.word().cmp(&other.word()),
        }
    }

    /// As `!=`, except that NaN is the same as NaN.
    pub(crate) fn differs(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Map(a), Self::Map(b)) => {
                a.len() != b.len() || a.iter().any(|(key, value)| b.get(key).is_none_or(|other| value.differs(other)))
            }
            (Self::List(a), Self::List(b)) => a.len() != b.len() || a.iter().zip(b.iter()).any(|(a, b)| a.differs(&b)),
            (Self::Struct(a), Self::Struct(b)) => a.iter().zip(b.iter()).any(|(a, b)| a.1.differs(b.1)),
            _ => self.order(other).is_ne(),
        }
    }

    /// The value of a literal. `placed` gives the object of each `Ref`.
    pub(crate) fn of_literal(schema: &Schema, expr: &Expr, placed: &mut dyn FnMut(PlacementId) -> Object) -> Self {
        match &expr.kind {
            ExprKind::Constant(Constant::Bool(value)) => Self::Bool(*value),
            ExprKind::Constant(Constant::Int(value)) => Self::Int(*value),
            ExprKind::Constant(Constant::Float(value)) => Self::Float(*value),
            ExprKind::Constant(Constant::Text(text)) => Self::Text(text.as_str().into()),
            ExprKind::Constant(Constant::Vec2(x, y)) => Self::Vec2(Vec2::new(*x, *y)),
            ExprKind::Constant(Constant::Color(channels)) => Self::Color(Color(*channels)),
            ExprKind::Constant(Constant::Variant(index)) => Kind::of(schema, &expr.ty).value(schema, *index as u64),
            ExprKind::Placement(placement) => Self::Object(placed(*placement)),
            ExprKind::Build => {
                Self::build(schema, &expr.ty, expr.args.iter().map(|part| Self::of_literal(schema, part, placed)))
            }
            _ => Self::default_of(schema, &expr.ty),
        }
    }

    /// A list of these items, a map of these keys and values in turn, or a struct of these fields.
    pub(crate) fn build(schema: &Schema, ty: &Type, mut parts: impl Iterator<Item = Self>) -> Self {
        match ty {
            Type::Map(..) => Self::Map(std::iter::from_fn(|| parts.next().zip(parts.next())).collect()),
            Type::Struct(name) => (schema.structs.get(name))
                .map_or_else(Self::default, |of| Self::Struct(Struct::new(of.clone(), parts.collect()))),
            _ => Self::List(parts.collect()),
        }
    }

    /// What the limit on a value's size counts.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::List(list) => list.len(),
            Self::Map(map) => map.len(),
            _ => 0,
        }
    }
}

impl Value {
    /// A copy in which objects at any depth are those that `other` gives, unless it gives none.
    pub(crate) fn with_objects(&self, other: &impl Fn(Object) -> Option<Object>) -> Option<Self> {
        let mut has_changed = false;
        let mut part = |part: &Self| part.with_objects(other).inspect(|_| has_changed = true).unwrap_or(part.clone());
        let copy = match self {
            Self::Object(object) => return other(*object).map(Self::Object),
            Self::List(items) => Self::List(items.iter().map(|item| part(&item)).collect()),
            Self::Map(entries) => Self::Map(entries.iter().map(|(key, value)| (part(key), part(value))).collect()),
            Self::Struct(Struct(members)) => {
                Self::Struct(Struct::new(members.of.clone(), members.fields.iter().map(part).collect()))
            }
            _ => return None,
        };
        has_changed.then_some(copy)
    }
}

impl Variant {
    /// Its name, without its enum's.
    pub fn name(&self) -> &str {
        self.of.variants.get(self.index as usize).map_or("", |name| name)
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.of.name == other.of.name
    }
}

impl Struct {
    pub(crate) fn new(of: Arc<StructType>, fields: Vec<Value>) -> Self {
        Self(triomphe::Arc::new(Members { of, fields }))
    }

    /// The field with this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.fields.get(self.0.of.fields.get_index_of(name)?)
    }

    /// Each field's name and value, in the order declared.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.of.fields.keys().map(|name| name.as_str()).zip(&self.0.fields)
    }

    pub(crate) fn field(&self, index: usize) -> Option<&Value> {
        self.0.fields.get(index)
    }

    pub(crate) fn field_mut(&mut self, index: usize) -> Option<&mut Value> {
        triomphe::Arc::make_mut(&mut self.0).fields.get_mut(index)
    }
}

impl PartialEq for Struct {
    fn eq(&self, other: &Self) -> bool {
        self.0.of.name == other.0.of.name && self.0.fields == other.0.fields
    }
}

/// Prints as text interpolation does. Text has quotes only inside a list, map or struct, or with `{:#}`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { ", " };
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value}"),
            Self::Text(text) if f.alternate() => write!(f, "\"{text}\""),
            Self::Text(text) => f.write_str(text),
            Self::Vec2(value) => write!(f, "({}, {})", value.x, value.y),
            Self::Color(color) => write!(f, "#{:08x}", u32::from_be_bytes(color.0)),
            Self::Object(object) => write!(f, "{object}"),
            Self::Enum(variant) => f.write_str(variant.name()),
            Self::List(list) => {
                f.write_str("[")?;
                list.iter().enumerate().try_for_each(|(index, item)| write!(f, "{}{item:#}", comma(index)))?;
                f.write_str("]")
            }
            Self::Map(map) => {
                f.write_str("{")?;
                map.iter()
                    .enumerate()
                    .try_for_each(|(index, (key, value))| write!(f, "{}{key:#}: {value:#}", comma(index)))?;
                f.write_str("}")
            }
            Self::Struct(value) => {
                write!(f, "{}(", value.0.of.name)?;
                value
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, (name, field))| write!(f, "{}{name}: {field:#}", comma(index)))?;
                f.write_str(")")
            }
        }
    }
}

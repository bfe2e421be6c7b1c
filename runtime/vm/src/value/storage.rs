//! How values are stored in rows, frames and events: as bare words where possible.

use wirework_graph::{Type, model::Schema};

use super::{Color, Object, Value, Variant, Vec2};

/// How a type is stored. Every word kind's default is the word 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Bool,
    Int,
    Float,
    Color,
    Object,
    /// With the enum's index in the schema.
    Enum(u32),
    /// Two words.
    Vec2,
    /// A [`Value`], in a slot of its own.
    Heap,
}

/// Where one value is among some words and heap slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub kind: Kind,
    pub at: u32,
}

/// How many words and heap slots some fields take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    pub words: usize,
    pub heap: usize,
}

/// The words and heap slots of a row, a frame or an event.
pub(crate) struct Cells<'a> {
    pub words: &'a mut [u64],
    pub heap: &'a mut [Value],
}

impl Kind {
    pub fn of(schema: &Schema, ty: &Type) -> Self {
        match ty {
            Type::Bool => Self::Bool,
            Type::Int | Type::Any(_) => Self::Int,
            Type::Float => Self::Float,
            Type::Color => Self::Color,
            Type::Object => Self::Object,
            Type::Vec2 => Self::Vec2,
            Type::Enum(name) => schema.enums.exact(name).map_or(Self::Int, |index| Self::Enum(index as u32)),
            _ => Self::Heap,
        }
    }

    /// Whether a list packs items of this kind as words.
    pub fn packs(self) -> bool {
        !matches!(self, Self::Enum(_) | Self::Vec2 | Self::Heap)
    }

    /// How a list stores this item.
    pub(super) fn packed(item: &Value) -> Self {
        match item {
            Value::Bool(_) => Self::Bool,
            Value::Int(_) => Self::Int,
            Value::Float(_) => Self::Float,
            Value::Color(_) => Self::Color,
            Value::Object(_) => Self::Object,
            _ => Self::Heap,
        }
    }

    #[inline]
    pub(super) fn unpack(self, word: u64) -> Value {
        match self {
            Self::Bool => Value::Bool(word != 0),
            Self::Float => Value::Float(f64::from_bits(word)),
            Self::Color => Value::Color(Color((word as u32).to_be_bytes())),
            Self::Object => Value::Object(Object(word)),
            _ => Value::Int(word.cast_signed()),
        }
    }

    #[inline]
    pub fn value(self, schema: &Schema, word: u64) -> Value {
        match self {
            Self::Enum(of) => Value::Enum(Variant { of: schema.enums[of as usize].clone(), index: word as u32 }),
            _ => self.unpack(word),
        }
    }
}

impl Value {
    /// Its word, if it is stored in one.
    #[inline]
    pub(crate) fn word(&self) -> u64 {
        match self {
            Self::Bool(value) => u64::from(*value),
            Self::Int(value) => value.cast_unsigned(),
            Self::Float(value) => value.to_bits(),
            Self::Color(color) => u32::from_be_bytes(color.0).into(),
            Self::Object(object) => object.0,
            Self::Enum(variant) => variant.index.into(),
            _ => 0,
        }
    }

    /// Its two words, if it is a Vec2.
    #[inline]
    pub(crate) fn pair(&self) -> [u64; 2] {
        if let Self::Vec2(vector) = self { [vector.x.to_bits(), vector.y.to_bits()] } else { [0; 2] }
    }

    #[inline]
    pub(crate) fn of_pair(x: u64, y: u64) -> Self {
        Self::Vec2(Vec2::new(f64::from_bits(x), f64::from_bits(y)))
    }
}

impl Layout {
    pub fn add(&mut self, kind: Kind) -> Field {
        let (count, width) = match kind {
            Kind::Heap => (&mut self.heap, 1),
            Kind::Vec2 => (&mut self.words, 2),
            _ => (&mut self.words, 1),
        };
        *count += width;
        Field { kind, at: (*count - width) as u32 }
    }

    /// Adds one word, and gives its index.
    pub fn add_word(&mut self) -> u32 {
        self.add(Kind::Int).at
    }

    /// The fields of these types, one after another.
    pub fn of<'a>(schema: &Schema, types: impl IntoIterator<Item = &'a Type>) -> (Self, Vec<Field>) {
        let mut layout = Self::default();
        let fields = types.into_iter().map(|ty| layout.add(Kind::of(schema, ty))).collect();
        (layout, fields)
    }
}

impl Field {
    pub fn read(self, schema: &Schema, words: &[u64], heap: &[Value]) -> Value {
        let at = self.at as usize;
        match self.kind {
            Kind::Heap => heap[at].clone(),
            Kind::Vec2 => Value::of_pair(words[at], words[at + 1]),
            kind => kind.value(schema, words[at]),
        }
    }
}

impl Cells<'_> {
    pub fn set(&mut self, field: Field, value: Value) {
        let at = field.at as usize;
        match field.kind {
            Kind::Heap => self.heap[at] = value,
            Kind::Vec2 => self.words[at..at + 2].copy_from_slice(&value.pair()),
            _ => self.words[at] = value.word(),
        }
    }

    /// Moves a value out, so that changing it copies nothing. The caller sets it again.
    pub fn take(&mut self, schema: &Schema, field: Field) -> Value {
        if field.kind == Kind::Heap {
            std::mem::take(&mut self.heap[field.at as usize])
        } else {
            field.read(schema, self.words, &[])
        }
    }
}

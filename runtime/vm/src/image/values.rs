//! Values in an image. Each is a flat list of tokens, so that reading a save cannot recurse without limit.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use wirework_graph::{
    Name, Type,
    model::{Schema, renames},
};

use crate::{Color, Object, Struct, Text, Value, Variant, state::Objects};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Saved(SmallVec<[Token; 1]>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Token {
    Bool(bool),
    Int(i64),
    Float(u64),
    Text(Text),
    Vec2(u64, u64),
    Color(Color),
    Object(Object),
    Variant(Name),
    /// Followed by this many items.
    List(u32),
    /// Followed by this many keys, each with its value.
    Map(u32),
    /// Followed by these fields.
    Struct(Vec<Name>),
}

impl Saved {
    pub fn of(value: &Value) -> Self {
        let mut saved = Self(SmallVec::new());
        saved.push(value);
        saved
    }

    pub fn as_int(&self) -> Option<i64> {
        if let [Token::Int(number)] = self.0[..] { Some(number) } else { None }
    }

    /// Hashes it, with each object as the number that `identify` gives.
    pub fn digest(&self, identify: &dyn Fn(Object) -> u64, hasher: &mut impl Hasher) {
        for token in &self.0 {
            match token {
                Token::Bool(value) => value.hash(hasher),
                Token::Int(value) => value.hash(hasher),
                Token::Float(bits) => bits.hash(hasher),
                Token::Text(text) => str::hash(text, hasher),
                Token::Vec2(x, y) => (x, y).hash(hasher),
                Token::Color(color) => color.hash(hasher),
                Token::Object(object) => identify(*object).hash(hasher),
                Token::Variant(name) => name.as_str().hash(hasher),
                Token::List(length) | Token::Map(length) => length.hash(hasher),
                Token::Struct(_) => {}
            }
        }
    }

    fn push(&mut self, value: &Value) {
        let bits = |number: f64| if number.is_nan() { 0x7ff8 << 48 } else { number.to_bits() };
        self.0.push(match value {
            Value::Bool(value) => Token::Bool(*value),
            Value::Int(value) => Token::Int(*value),
            Value::Float(value) => Token::Float(bits(*value)),
            Value::Text(text) => Token::Text(text.clone()),
            Value::Vec2(vector) => Token::Vec2(bits(vector.x), bits(vector.y)),
            Value::Color(color) => Token::Color(*color),
            Value::Object(object) => Token::Object(*object),
            Value::Enum(variant) => Token::Variant(variant.name().into()),
            Value::List(list) => Token::List(list.len() as u32),
            Value::Map(map) => Token::Map(map.len() as u32),
            Value::Struct(fields) => Token::Struct(fields.iter().map(|(name, _)| name.into()).collect()),
        });
        match value {
            Value::List(list) => list.iter().for_each(|item| self.push(&item)),
            Value::Map(map) => map.iter().flat_map(<[_; 2]>::from).for_each(|part| self.push(part)),
            Value::Struct(fields) => fields.iter().for_each(|(_, field)| self.push(field)),
            _ => {}
        }
    }

    /// The value as the type that is wanted now, or else why it is not one. A struct field that is gone is noted.
    pub fn read(&self, schema: &Schema, objects: &Objects, ty: &Type, lost: &mut Vec<String>) -> Result<Value, String> {
        Reader { schema, objects, tokens: self.0.iter(), lost }.value(ty)
    }
}

struct Reader<'a> {
    schema: &'a Schema,
    objects: &'a Objects,
    tokens: std::slice::Iter<'a, Token>,
    lost: &'a mut Vec<String>,
}

impl Reader<'_> {
    fn value(&mut self, ty: &Type) -> Result<Value, String> {
        let schema = self.schema;
        Ok(match (self.tokens.next().ok_or("it is cut short")?, ty) {
            (Token::Bool(value), Type::Bool) => Value::Bool(*value),
            (Token::Int(value), Type::Int) => Value::Int(*value),
            (Token::Int(value), Type::Float) => Value::Float(*value as f64),
            (Token::Float(bits), Type::Float) => Value::Float(f64::from_bits(*bits)),
            (Token::Text(text), Type::Text) => Value::Text(text.clone()),
            (Token::Vec2(x, y), Type::Vec2) => Value::of_pair(*x, *y),
            (Token::Color(color), Type::Color) => Value::Color(*color),
            (Token::Object(object), Type::Object) => Value::Object(self.objects.refresh(*object)),
            (Token::Variant(name), Type::Enum(of)) if let Some(of) = schema.enums.get(of) => {
                let index = renames(&schema.project.renamed, name)
                    .find_map(|name| of.variants.iter().position(|variant| variant == name));
                Value::Enum(Variant {
                    of: of.clone(),
                    index: index.ok_or_else(|| format!("`{}` has no `{name}` now", of.name))? as u32,
                })
            }
            (Token::List(length), Type::List(item)) => {
                Value::List((0..*length).map(|_| self.value(item)).collect::<Result<_, _>>()?)
            }
            (Token::Map(length), Type::Map(key, value)) => Value::Map(
                (0..*length).map(|_| Ok((self.value(key)?, self.value(value)?))).collect::<Result<_, String>>()?,
            ),
            (Token::Struct(names), Type::Struct(of)) if let Some(of) = schema.structs.get(of) => {
                let mut fields: Vec<_> = of.fields.values().map(|ty| Value::default_of(schema, ty)).collect();
                for name in names {
                    match renames(&schema.project.renamed, name).find_map(|name| of.fields.get_index_of(name)) {
                        Some(index) => fields[index] = self.value(&of.fields[index])?,
                        None => self.skip(format!("the field `{name}` of `{}` is gone", of.name)),
                    }
                }
                Value::Struct(Struct::new(of.clone(), fields))
            }
            _ => return Err(format!("it is {ty} now")),
        })
    }

    fn skip(&mut self, note: String) {
        self.lost.push(note);
        let mut left = 1usize;
        for token in self.tokens.by_ref() {
            left += match token {
                Token::List(length) => *length as usize,
                Token::Map(length) => 2 * *length as usize,
                Token::Struct(names) => names.len(),
                _ => 0,
            };
            left -= 1;
            if left == 0 {
                break;
            }
        }
    }
}

//! Copy-on-write maps that keep their keys in the order added.

use std::hash::{Hash, Hasher};

use triomphe::Arc;

use super::Value;
use crate::Ordered;

/// Keys and their values. A copy shares them until either side is changed.
#[derive(Clone, Debug, Default)]
pub struct Map(Option<Arc<Ordered<Key, Value>>>);

#[derive(Clone, Debug)]
struct Key(Value);

impl Map {
    /// How many entries it has.
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |entries| entries.len())
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value of a key.
    pub fn get(&self, key: &Value) -> Option<&Value> {
        self.0.as_ref()?.get(&Key(key.clone()))
    }

    /// Each key and value, in the order that the keys were added.
    pub fn iter(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.0.iter().flat_map(|entries| entries.iter()).map(|(key, value)| (&key.0, value))
    }

    /// Sets a key's value. A key that is already there keeps its position.
    pub fn insert(&mut self, key: Value, value: Value) {
        self.entries().insert(Key(key), value);
    }

    /// Takes out a key, and gives its value.
    pub fn remove(&mut self, key: &Value) -> Option<Value> {
        self.get(key)?;
        self.entries().shift_remove(&Key(key.clone()))
    }

    pub(crate) fn get_mut(&mut self, key: &Value) -> Option<&mut Value> {
        self.entries().get_mut(&Key(key.clone()))
    }

    pub(crate) fn entry_at(&self, position: usize) -> Option<(&Value, &Value)> {
        self.0.as_ref()?.get_index(position).map(|(key, value)| (&key.0, value))
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.entries().truncate(length);
    }

    fn entries(&mut self) -> &mut Ordered<Key, Value> {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

/// Maps are equal if they have the same entries, in any order.
impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|(key, value)| other.get(key) == Some(value))
    }
}

impl FromIterator<(Value, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (Value, Value)>>(entries: I) -> Self {
        let mut map = Self::default();
        entries.into_iter().for_each(|(key, value)| map.insert(key, value));
        map
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.0.order(&other.0).is_eq()
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Both zeros are one key, and so are all NaNs.
        let bits = |number: f64| if number.is_nan() { 1 } else { (number + 0.0).to_bits() };
        match &self.0 {
            Value::Text(text) => text.hash(state),
            Value::Object(object) => object.hash(state),
            Value::Float(number) => bits(*number).hash(state),
            Value::Vec2(vector) => (bits(vector.x), bits(vector.y)).hash(state),
            other => other.word().hash(state),
        }
    }
}

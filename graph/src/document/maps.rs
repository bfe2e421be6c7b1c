//! The two kinds of map in documents. Both refuse a duplicate key, which `ron` would drop in silence.

use std::{
    collections::BTreeMap,
    fmt,
    marker::PhantomData,
    ops::{Deref, DerefMut},
};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{Name, Type};

/// A map whose order in the file means nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Sorted<K, V>(pub BTreeMap<K, V>);

/// Parameters or a struct's fields, in the order that they are shown and passed by position.
#[derive(Clone, Debug, Default, Eq, Serialize)]
#[serde(transparent)]
pub struct Fields(pub IndexMap<Name, Type>);

impl<K, V> Default for Sorted<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_slice() == other.0.as_slice()
    }
}

impl<K, V> Deref for Sorted<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K, V> DerefMut for Sorted<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Deref for Fields {
    type Target = IndexMap<Name, Type>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Fields {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for Sorted<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl FromIterator<(Name, Type)> for Fields {
    fn from_iter<I: IntoIterator<Item = (Name, Type)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<'de, K, V> Deserialize<'de> for Sorted<K, V>
where
    K: Deserialize<'de> + Ord + fmt::Display,
    V: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Unique::<BTreeMap<K, V>, K, V>(BTreeMap::contains_key, PhantomData)).map(Self)
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Unique::<IndexMap<Name, Type>, Name, Type>(IndexMap::contains_key, PhantomData)).map(Self)
    }
}

/// Reads a map of type `M`, given its test for a key.
struct Unique<M, K, V>(fn(&M, &K) -> bool, PhantomData<V>);

impl<'de, M, K, V> de::Visitor<'de> for Unique<M, K, V>
where
    M: Default + Extend<(K, V)>,
    K: Deserialize<'de> + fmt::Display,
    V: Deserialize<'de>,
{
    type Value = M;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map in braces")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<M, A::Error> {
        let mut map = M::default();
        while let Some(key) = entries.next_key()? {
            if self.0(&map, &key) {
                return Err(de::Error::custom(format_args!("duplicate key `{key}`")));
            }
            map.extend([(key, entries.next_value()?)]);
        }
        Ok(map)
    }
}

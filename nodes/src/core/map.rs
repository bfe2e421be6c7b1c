//! Reading maps, and changing map variables in place.

use wirework_vm::{Host, Library, List, Map, T, U, node};

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("map.is_empty", is_empty());
    library.add("map.has", has());
    library.add("map.get", get());
    library.add("map.keys", keys());
    library.add("map.values", values());
    library.add("map.set", set());
    library.add("map.remove", remove());
    library.add("map.clear", clear());
}

node! {
    /// Whether a map has no entries.
    fn is_empty(map: Map) -> bool {
        map.is_empty()
    }

    /// Whether a map has a key.
    fn has(map: Map, key: T) -> bool {
        map.get(&key.0).is_some()
    }

    /// A key's value, or `fallback` if the map does not have the key.
    fn get(map: Map, key: T, fallback: U) -> U {
        map.get(&key.0).cloned().map_or(fallback, U)
    }

    /// A map's keys, in the order that they were added.
    fn keys(map: Map) -> List {
        map.iter().map(|(key, _)| key.clone()).collect()
    }

    /// A map's values, in the order that their keys were added.
    fn values(map: Map) -> Vec<U> {
        map.iter().map(|(_, value)| U(value.clone())).collect()
    }

    /// Sets a key's value in a map variable. A new key goes at the end.
    fn set(map: &mut Map, key: T, value: U) {
        map.insert(key.0, value.0);
    }

    /// Takes a key out of a map variable, and gives whether it was there.
    fn remove(map: &mut Map, key: T) -> bool {
        map.remove(&key.0).is_some()
    }

    /// Empties a map variable.
    fn clear(map: &mut Map) {
        *map = Map::default();
    }
}

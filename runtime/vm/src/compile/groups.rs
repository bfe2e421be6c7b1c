//! Many short lists in one allocation.

use std::ops::Index;

/// A list of items for each key from 0 up.
pub(super) struct Groups<T> {
    /// Where each key's list starts, and then where the last ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    /// Sorts items by their keys, which are below `keys`. Those of one key stay in their order.
    pub fn new(keys: usize, pairs: &[(u32, T)]) -> Self {
        let mut starts = vec![0; keys + 1];
        pairs.iter().for_each(|(key, _)| starts[*key as usize] += 1);
        (1..=keys).for_each(|key| starts[key] += starts[key - 1]);
        let mut items = vec![T::default(); pairs.len()];
        for (key, item) in pairs.iter().rev() {
            starts[*key as usize] -= 1;
            items[starts[*key as usize] as usize] = *item;
        }
        Self { starts, items }
    }
}

impl<T> Index<usize> for Groups<T> {
    type Output = [T];

    fn index(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}

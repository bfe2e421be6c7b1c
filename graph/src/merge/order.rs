//! Merges the orders of three lists, in each of which no item comes twice.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Side, Versions};

/// Every item of either side, and whether each side has reordered the same items in a way of its own.
///
/// The order is that of the side which has changed it, or else of `preferred`. What the other side has added follows
/// what it follows there. Of two additions in one place, ours comes first.
pub(super) fn merge<K: Copy + Eq + Hash>(lists: Versions<&[K]>, preferred: Side) -> (Vec<K>, bool) {
    let sets = lists.map(|list| FxHashSet::from_iter(list.iter().copied()));
    let is_shared = |item: &K| [&sets.base, &sets.ours, &sets.theirs].iter().all(|set| set.contains(item));
    let winner = lists.map(|list| Vec::from_iter(list.iter().copied().filter(is_shared))).winner();
    let leader = winner.unwrap_or(preferred);

    let (mut followers, mut last) = (FxHashMap::<Option<K>, Vec<K>>::default(), None);
    for item in *lists.side(leader.other()) {
        match sets.side(leader).contains(item) {
            true => last = Some(*item),
            false => followers.entry(last).or_default().push(*item),
        }
    }
    let (mut merged, mut waiting) = (Vec::new(), followers.remove(&None).unwrap_or_default());
    for item in *lists.side(leader) {
        if leader == Side::Theirs || sets.theirs.contains(item) {
            merged.append(&mut waiting);
        }
        merged.push(*item);
        waiting.extend(followers.remove(&Some(*item)).into_iter().flatten());
    }
    merged.append(&mut waiting);
    (merged, winner.is_none())
}

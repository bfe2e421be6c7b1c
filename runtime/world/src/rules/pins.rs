//! The inputs that name items and stats.

use crate::names::named;

named! {
    /// An item's id.
    Item,
    /// A tag of items, or empty text for any.
    ItemTag,
    /// A property of items.
    ItemProperty,
    /// A stat's id.
    Stat,
}

//! Asking about a list's items: searching, filtering, sorting and adding up.

use wirework_vm::{Failure, Host, Library, List, PerItem, T, U, Value, Vec2, node, outputs};

use super::size::position;

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("list.is_empty", is_empty());
    library.add("list.contains", contains());
    library.add("list.index_of", index_of());
    library.add("list.first", first());
    library.add("list.last", last());
    library.add("list.sum", sum_ints().or(sum_floats()).or(sum_vectors()));
    library.add("list.min", min());
    library.add("list.max", max());
    library.add("list.filter", filter());
    library.add("list.map", map());
    library.add("list.find", find());
    library.add("list.find_index", find_index());
    library.add("list.count", count());
    library.add("list.any", any());
    library.add("list.all", all());
    library.add("list.sorted", sorted());
}

outputs! {
    struct Found { value: T, found: bool }
}

node! {
    /// Whether a list has no items.
    fn is_empty(list: List) -> bool {
        list.is_empty()
    }

    /// Whether a list has an item that equals this one.
    fn contains(list: List, item: T) -> bool {
        list.iter().any(|each| each == item.0)
    }

    /// The index of the first item that equals this one, or -1.
    fn index_of(list: List, item: T) -> i64 {
        position(list.iter().position(|each| each == item.0))
    }

    /// The first item. Faults if the list is empty.
    fn first(list: List) -> Result<T, Failure> {
        present(list.get(0))
    }

    /// The last item. Faults if the list is empty.
    fn last(list: List) -> Result<T, Failure> {
        present(list.iter().next_back())
    }

    /// Adds up a list of numbers or Vec2s. Ints wrap.
    fn sum_ints(list: Vec<i64>) -> i64 {
        list.into_iter().fold(0, i64::wrapping_add)
    }

    /// As for Ints.
    fn sum_floats(list: Vec<f64>) -> f64 {
        // `sum` would start from -0.
        list.into_iter().fold(0.0, |sum, item| sum + item)
    }

    /// As for Ints.
    fn sum_vectors(list: Vec<Vec2>) -> Vec2 {
        list.into_iter().fold(Vec2::default(), |sum, item| sum + item)
    }

    /// The first item with the lowest `by`, which is an expression of `item`. Faults if the list is empty.
    fn min(list: List, by: PerItem<U>) -> Result<T, Failure> {
        present(keyed(&list, by).min_by(|a, b| a.1.order(&b.1)).map(|(item, _)| item))
    }

    /// The first item with the highest `by`, which is an expression of `item`. Faults if the list is empty.
    fn max(list: List, by: PerItem<U>) -> Result<T, Failure> {
        present(keyed(&list, by).min_by(|a, b| b.1.order(&a.1)).map(|(item, _)| item))
    }

    /// The items for which `condition` holds, which is an expression of `item`.
    fn filter(list: List, condition: PerItem<bool>) -> List {
        list.iter().zip(condition.0).filter_map(|(item, holds)| holds.then_some(item)).collect()
    }

    /// A list of what `to` gives for each item. It is an expression of `item`.
    fn map(list: List, to: PerItem<U>) -> Vec<U> {
        debug_assert_eq!(list.len(), to.0.len());
        to.0
    }

    /// The first item for which `condition` holds, or else `fallback`. The condition is an expression of `item`.
    fn find(list: List, condition: PerItem<bool>, fallback: T) -> Found {
        let item = condition.0.iter().position(|holds| *holds).and_then(|index| list.get(index));
        Found { found: item.is_some(), value: item.map_or(fallback, T) }
    }

    /// The index of the first item for which `condition` holds, or -1. The condition is an expression of `item`.
    fn find_index(list: List, condition: PerItem<bool>) -> i64 {
        position(holding(&list, condition).position(|holds| holds))
    }

    /// For how many items `condition` holds, which is an expression of `item`.
    fn count(list: List, condition: PerItem<bool>) -> i64 {
        holding(&list, condition).map(i64::from).sum()
    }

    /// Whether `condition` holds for at least one item. It is an expression of `item`.
    fn any(list: List, condition: PerItem<bool>) -> bool {
        holding(&list, condition).any(|holds| holds)
    }

    /// Whether `condition` holds for every item, as it does if there are none. It is an expression of `item`.
    fn all(list: List, condition: PerItem<bool>) -> bool {
        holding(&list, condition).all(|holds| holds)
    }

    /// The items in rising order of `by`, which is an expression of `item`. Equal items keep their order.
    fn sorted(list: List, by: PerItem<U>, descending: bool = false) -> List {
        let mut items: Vec<_> = keyed(&list, by).collect();
        items.sort_by(|a, b| if descending { b.1.order(&a.1) } else { a.1.order(&b.1) });
        items.into_iter().map(|(item, _)| item).collect()
    }
}

fn present(item: Option<Value>) -> Result<T, Failure> {
    Ok(T(item.ok_or("the list is empty")?))
}

fn keyed(list: &List, keys: PerItem<U>) -> impl Iterator<Item = (Value, Value)> {
    list.iter().zip(keys.0.into_iter().map(|key| key.0))
}

fn holding(list: &List, condition: PerItem<bool>) -> impl Iterator<Item = bool> {
    debug_assert_eq!(list.len(), condition.0.len());
    condition.0.into_iter()
}

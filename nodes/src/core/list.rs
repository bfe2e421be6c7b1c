//! Making lists, and changing list variables in place.

use wirework_vm::{Failure, Host, Library, List, T, Value, node};

use super::size;

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("list.push", push());
    library.add("list.insert", insert());
    library.add("list.append", append());
    library.add("list.pop", pop());
    library.add("list.remove", remove());
    library.add("list.remove_item", remove_item());
    library.add("list.clear", clear());
    library.add("list.swap", swap());
    library.add("list.sort", sort());
    library.add("list.reverse", reverse());
    library.add("list.filled", filled());
    library.add("list.range", range());
    library.add("list.slice", slice());
    library.add("list.concat", concat());
    library.add("list.reversed", reversed());
}

node! {
    /// Adds an item at the end of a list variable.
    fn push(list: &mut List, item: T) {
        list.push(item.0);
    }

    /// Adds an item to a list variable, so that it is at `index`. Faults unless that is from 0 to the list's length.
    fn insert(list: &mut List, index: i64, item: T) -> Result<(), Failure> {
        list.insert(below(list.len() + 1, index, list)?, item.0);
        Ok(())
    }

    /// Adds all of another list's items at the end of a list variable.
    fn append(list: &mut List, items: List) {
        items.iter().for_each(|item| list.push(item));
    }

    /// Takes the last item out of a list variable. Faults if it is empty.
    fn pop(list: &mut List) -> Result<T, Failure> {
        Ok(T(list.remove(list.len().saturating_sub(1)).ok_or("the list is empty")?))
    }

    /// Takes the item at `index` out of a list variable. Faults if there is no such item.
    fn remove(list: &mut List, index: i64) -> Result<T, Failure> {
        Ok(T(list.remove(below(list.len(), index, list)?).unwrap_or_default()))
    }

    /// Takes the first item that equals `item` out of a list variable, and gives whether there was one.
    fn remove_item(list: &mut List, item: T) -> bool {
        let found = list.iter().position(|each| each == item.0);
        found.and_then(|index| list.remove(index)).is_some()
    }

    /// Empties a list variable.
    fn clear(list: &mut List) {
        list.truncate(0);
    }

    /// Exchanges the items at two indices of a list variable. Faults unless both exist.
    fn swap(list: &mut List, a: i64, b: i64) -> Result<(), Failure> {
        list.swap(below(list.len(), a, list)?, below(list.len(), b, list)?);
        Ok(())
    }

    /// Puts a list variable in rising order. To sort by a part of each item, use `list.sorted`.
    fn sort(list: &mut List) {
        let mut items: Vec<_> = list.iter().collect();
        items.sort_by(Value::order);
        *list = items.into_iter().collect();
    }

    /// Turns a list variable back to front.
    fn reverse(list: &mut List) {
        let length = list.len();
        (0..length / 2).for_each(|index| list.swap(index, length - 1 - index));
    }

    /// A list of `count` copies of an item.
    fn filled<H>(cx: &Context<H>, count: i64, item: T) -> Result<List, Failure> {
        Ok(List::filled(size::allowed(cx, count.into())?, item.0))
    }

    /// The Ints from `from` to `to`, both included, as `flow.for` counts them. Faults if `step` is 0.
    fn range<H>(cx: &Context<H>, from: i64, to: i64, step: i64 = 1) -> Result<Vec<i64>, Failure> {
        let [from, to, step] = [from, to, step].map(i128::from);
        let count = (to - from + step).checked_div(step).ok_or("`step` is 0")?;
        Ok((0..size::allowed(cx, count)?).map(|index| (from + index as i128 * step) as i64).collect())
    }

    /// The items from index `from` up to but not including `to`, as far as the list has them.
    fn slice(list: List, from: i64, to: i64) -> List {
        size::span(from, to, list.len()).filter_map(|index| list.get(index)).collect()
    }

    /// The items of one list, and then those of another.
    fn concat(a: List, b: List) -> List {
        a.iter().chain(b.iter()).collect()
    }

    /// A list's items, back to front.
    fn reversed(list: List) -> List {
        list.iter().rev().collect()
    }
}

fn below(end: usize, index: i64, list: &List) -> Result<usize, Failure> {
    let within = usize::try_from(index).ok().filter(|index| *index < end);
    within.ok_or_else(|| format!("there is no index {index} in a list of {}", list.len()).into())
}

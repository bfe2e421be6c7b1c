//! Copy-on-write lists.

use triomphe::Arc;

use super::{Kind, Value};

/// Items of one type. A copy shares them until either side is changed.
#[derive(Clone, Debug, Default)]
pub struct List(Option<Arc<Items>>);

/// Bools, numbers, colours and objects are packed as words, which compiled code reads and writes directly.
/// One of the two vectors is always empty.
#[derive(Clone, Debug)]
struct Items {
    kind: Kind,
    words: Vec<u64>,
    values: Vec<Value>,
}

impl List {
    /// `count` copies of one item.
    pub fn filled(count: usize, item: Value) -> Self {
        let kind = Kind::packed(&item);
        let (words, values) =
            if kind == Kind::Heap { (Vec::new(), vec![item; count]) } else { (vec![item.word(); count], Vec::new()) };
        Self(Some(Arc::new(Items { kind, words, values })))
    }

    /// How many items it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |items| items.words.len() + items.values.len())
    }

    /// Whether it has no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The item at `index`.
    pub fn get(&self, index: usize) -> Option<Value> {
        let items = self.0.as_ref()?;
        items.words.get(index).map(|word| items.kind.unpack(*word)).or_else(|| items.values.get(index).cloned())
    }

    /// Each item in turn.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator {
        (0..self.len()).map(|index| self.get(index).unwrap_or_default())
    }

    /// Adds an item at the end. It must have the type of the others.
    pub fn push(&mut self, item: Value) {
        self.insert(self.len(), item);
    }

    /// Adds an item before `index`, or at the end if that is past it. It must have the type of the others.
    pub fn insert(&mut self, index: usize, item: Value) {
        let (index, was_empty) = (index.min(self.len()), self.is_empty());
        let items = self.items();
        if was_empty {
            items.kind = Kind::packed(&item);
        }
        if items.kind == Kind::Heap { items.values.insert(index, item) } else { items.words.insert(index, item.word()) }
    }

    /// Takes out the item at `index`.
    pub fn remove(&mut self, index: usize) -> Option<Value> {
        let items = (index < self.len()).then(|| self.items())?;
        Some(if items.kind == Kind::Heap {
            items.values.remove(index)
        } else {
            items.kind.unpack(items.words.remove(index))
        })
    }

    /// Keeps only the first `length` items.
    pub fn truncate(&mut self, length: usize) {
        if length == 0 && !self.0.as_ref().is_some_and(Arc::is_unique) {
            self.0 = None;
        } else if length < self.len() {
            let items = self.items();
            items.words.truncate(length);
            items.values.truncate(length);
        }
    }

    /// Exchanges two items, if both exist.
    pub fn swap(&mut self, a: usize, b: usize) {
        if a.max(b) < self.len() {
            let items = self.items();
            if items.kind == Kind::Heap { items.values.swap(a, b) } else { items.words.swap(a, b) }
        }
    }

    /// Changes the item at `index` in place, if there is one.
    pub(crate) fn update<R>(&mut self, index: usize, change: impl FnOnce(&mut Value) -> R) -> Option<R> {
        let items = (index < self.len()).then(|| self.items())?;
        if items.kind == Kind::Heap {
            return Some(change(&mut items.values[index]));
        }
        let mut item = items.kind.unpack(items.words[index]);
        let result = change(&mut item);
        items.words[index] = item.word();
        Some(result)
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        self.0.as_ref().map_or(&[], |items| &items.words)
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        if !self.0.as_ref().is_some_and(Arc::is_unique) {
            std::hint::cold_path();
            self.items();
        }
        self.0.as_mut().and_then(Arc::get_mut).map_or(&mut [], |items| &mut items.words)
    }

    fn items(&mut self) -> &mut Items {
        Arc::make_mut(
            self.0.get_or_insert_with(|| Arc::new(Items { kind: Kind::Heap, words: Vec::new(), values: Vec::new() })),
        )
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl FromIterator<Value> for List {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

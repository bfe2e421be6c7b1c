//! A first-in, first-out line. It never wraps round, so its ends cost less than a `VecDeque`'s.

#[derive(Clone, Default)]
pub(super) struct Line<T> {
    items: Vec<T>,
    /// How many of those have left.
    gone: usize,
}

impl<T: Copy> Line<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items.len() - self.gone
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.items[self.gone..].iter()
    }

    #[inline(always)]
    pub fn front(&self) -> Option<&T> {
        self.items.get(self.gone)
    }

    #[cfg(feature = "native")]
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.items.get(self.gone + index)
    }

    /// Takes away the item that [`front`](Self::front) has given.
    #[inline(always)]
    pub fn skip(&mut self) {
        self.gone += 1;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let item = self.front().copied();
        match item {
            Some(_) => self.skip(),
            None => self.close_up(),
        }
        item
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if !self.push_if_room(item) {
            self.make_room();
            self.items.push(item);
        }
    }

    /// Does nothing if it would have to move or allocate.
    #[inline(always)]
    pub fn push_if_room(&mut self, item: T) -> bool {
        let has_room = self.items.len() != self.items.capacity();
        if has_room {
            self.items.push(item);
        }
        has_room
    }

    /// Each item is moved once for every three that are pushed, at most.
    #[cold]
    fn make_room(&mut self) {
        self.close_up();
        self.items.reserve(3 * self.items.len() + 1);
    }

    fn close_up(&mut self) {
        self.items.drain(..std::mem::take(&mut self.gone));
    }
}

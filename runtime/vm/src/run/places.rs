//! Reads and writes operands, and finds parts of values.

use super::Runner;
use crate::{
    Failure, Object, Value,
    bytecode::{HeapAt, Operand},
    program::{Loc, Place},
    state::{Args, Cursor},
};

const NO_SUCH_PART: &str = "this value has no such part";

#[cold]
pub(super) fn bad_index(index: i64, length: usize) -> Failure {
    Failure(format!("there is no item {index} in a list of {length}"))
}

#[cold]
fn bad_key(key: &Value) -> Failure {
    Failure(format!("the map has no key {key:#}"))
}

/// `list[index]` or `map[key]`.
pub(super) fn index(items: &Value, key: &Value) -> Result<Value, Failure> {
    match (items, key) {
        (Value::List(list), Value::Int(index)) => {
            usize::try_from(*index).ok().and_then(|index| list.get(index)).ok_or_else(|| bad_index(*index, list.len()))
        }
        (Value::Map(map), _) => map.get(key).cloned().ok_or_else(|| bad_key(key)),
        _ => Err(bad_key(key)),
    }
}

/// Changes the part of a value at the end of a path. With `adds`, a map's last key need not exist yet.
fn change<R>(
    value: &mut Value,
    path: &[Option<usize>],
    keys: &[Value],
    adds: Option<u32>,
    act: impl FnOnce(&mut Value) -> R,
) -> Result<R, Failure> {
    let Some((first, rest)) = path.split_first() else { return Ok(act(value)) };
    match (value, first, keys) {
        (Value::Struct(fields), Some(field), _) => {
            change(fields.field_mut(*field).ok_or(NO_SUCH_PART)?, rest, keys, adds, act)
        }
        (Value::Vec2(vector), Some(field), _) => {
            let lane = if *field == 0 { &mut vector.x } else { &mut vector.y };
            let mut number = Value::Float(*lane);
            let result = act(&mut number);
            *lane = f64::from_bits(number.word());
            Ok(result)
        }
        (Value::List(list), None, [Value::Int(index), keys @ ..]) => {
            let changed = usize::try_from(*index)
                .ok()
                .and_then(|index| list.update(index, |item| change(item, rest, keys, adds, act)));
            changed.unwrap_or_else(|| Err(bad_index(*index, list.len())))
        }
        (Value::Map(map), None, [key, keys @ ..]) => {
            if let Some(limit) = adds.filter(|_| rest.is_empty() && map.get(key).is_none()) {
                within_size(map.len() + 1, limit)?;
                map.insert(key.clone(), Value::default());
            }
            change(map.get_mut(key).ok_or_else(|| bad_key(key))?, rest, keys, adds, act)
        }
        _ => Err(NO_SUCH_PART.into()),
    }
}

pub(super) fn within_size(size: usize, limit: u32) -> Result<(), Failure> {
    if size <= limit as usize {
        Ok(())
    } else {
        Err(crate::state::past_limit("value_size", limit, "items or bytes would be in one value"))
    }
}

impl Place {
    /// How many operands it has.
    pub(super) fn operands(&self) -> usize {
        1 + self.path.iter().filter(|part| part.is_none()).count()
    }
}

impl Runner<'_> {
    #[inline(always)]
    pub(super) fn word(&self, word: Operand, cursor: &Cursor) -> u64 {
        match word {
            Operand::Slot(slot) => self.stack.words[cursor.base as usize + usize::from(slot)],
            Operand::Constant(word) => word,
        }
    }

    #[inline]
    pub(super) fn heap(&self, at: HeapAt, cursor: &Cursor) -> &Value {
        let state = &self.machine.state;
        match at {
            HeapAt::Frame(slot) => &self.stack.heap[cursor.heap_base as usize + usize::from(slot)],
            HeapAt::Global(index) => &state.global_heap[index as usize],
            HeapAt::Constant(index) => &self.program.constants[index as usize],
            HeapAt::Variable(index) => {
                let (id, tables) = (state.work.strand.instance, &state.tables);
                &tables[id.graph.index()].heap[id.row as usize * tables[id.graph.index()].stride.heap + index as usize]
            }
        }
    }

    pub(super) fn heap_mut(&mut self, at: HeapAt, cursor: &Cursor) -> &mut Value {
        let state = &mut self.machine.state;
        match at {
            HeapAt::Frame(slot) => &mut self.stack.heap[cursor.heap_base as usize + usize::from(slot)],
            HeapAt::Global(index) => &mut state.global_heap[index as usize],
            HeapAt::Variable(index) => &mut state.row(state.work.strand.instance).heap[index as usize],
            HeapAt::Constant(_) => unreachable!("the compiler writes to no constant"),
        }
    }

    #[inline(always)]
    pub(super) fn read(&self, loc: Loc, cursor: &Cursor) -> std::borrow::Cow<'_, Value> {
        match loc {
            Loc::Word(kind, word) => std::borrow::Cow::Owned(kind.value(&self.program.schema, self.word(word, cursor))),
            Loc::Pair(x, y) => std::borrow::Cow::Owned(Value::of_pair(self.word(x, cursor), self.word(y, cursor))),
            Loc::Heap(at) => std::borrow::Cow::Borrowed(self.heap(at, cursor)),
        }
    }

    #[inline(always)]
    pub(super) fn value(&self, loc: Loc, cursor: &Cursor) -> Value {
        self.read(loc, cursor).into_owned()
    }

    /// The first word of an operand.
    #[inline(always)]
    pub(super) fn bare(&self, loc: Loc, cursor: &Cursor) -> u64 {
        if let Loc::Word(_, word) | Loc::Pair(word, _) = loc { self.word(word, cursor) } else { 0 }
    }

    #[inline(always)]
    pub(super) fn write(&mut self, loc: Loc, cursor: &Cursor, value: Value) {
        let words = &mut self.stack.words[cursor.base as usize..];
        match loc {
            Loc::Word(_, Operand::Slot(slot)) => words[usize::from(slot)] = value.word(),
            Loc::Pair(Operand::Slot(x), Operand::Slot(y)) => {
                [words[usize::from(x)], words[usize::from(y)]] = value.pair()
            }
            Loc::Heap(at) => *self.heap_mut(at, cursor) = value,
            _ => unreachable!("the compiler writes to no constant"),
        }
    }

    /// Lays operands out as an event's parameters.
    pub(super) fn gather(&self, locs: &[Loc], cursor: &Cursor, args: &mut Args) {
        for loc in locs {
            match *loc {
                Loc::Word(_, word) => args.words.push(self.word(word, cursor)),
                Loc::Pair(x, y) => args.words.extend([x, y].map(|word| self.word(word, cursor))),
                Loc::Heap(at) => args.heap.push(self.heap(at, cursor).clone()),
            }
        }
    }

    /// Runs `act` on a place, with its variable moved out meanwhile so that nothing is copied.
    ///
    /// Gives what `act` gave, unless the place is on an object that is gone, and the results after the place's own.
    pub(super) fn at_place<'s, R>(
        &mut self,
        place: &Place,
        (ins, outs): (&[Loc], &'s [Loc]),
        adds: bool,
        cursor: &Cursor,
        act: impl FnOnce(&mut Self, &mut Value) -> R,
    ) -> Result<(Option<R>, &'s [Loc]), Failure> {
        let program = self.program;
        let keys: smallvec::SmallVec<[_; 2]> =
            ins[1..place.operands()].iter().map(|key| self.value(*key, cursor)).collect();
        let other = match place.other {
            Some((graph, variable)) => match self.machine.state.behaviour(Object(self.bare(ins[0], cursor)), graph) {
                Some(instance) => Some((instance, variable)),
                None => return Ok((None, outs)),
            },
            None => None,
        };
        let mut whole = match (other, ins[0]) {
            (Some((instance, variable)), _) => self
                .machine
                .state
                .row(instance)
                .take(&program.schema, program[instance.graph].variables.fields[variable]),
            (None, Loc::Heap(at)) => std::mem::take(self.heap_mut(at, cursor)),
            (None, words) => self.value(words, cursor),
        };
        let result =
            change(&mut whole, &place.path, &keys, adds.then_some(program.limits.value_size), |part| act(self, part));
        let mut outs = outs;
        match (other, ins[0]) {
            (Some((instance, variable)), _) => self.machine.state.set_variable(program, instance, variable, whole),
            (None, Loc::Heap(_)) => self.write(ins[0], cursor, whole),
            (None, _) => {
                self.write(outs[0], cursor, whole);
                outs = &outs[1..];
            }
        }
        Ok((Some(result?), outs))
    }
}

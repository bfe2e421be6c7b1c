//! The interpreter's loop.

use wirework_graph::model::PortId;

use super::{Runner, Stack, Stop, WINDOW, Window, places::bad_index, tick::RowStart};
use crate::{
    Failure, Object, Value,
    bytecode::{HeapAt, Instr, Slot},
    opcodes::{Binary, Compare, Test, Unary, has_next_pass, with_opcodes},
    program::{HandlerId, PointId},
    state::{Cursor, Table, past_limit},
    value::Layout,
};

/// Completes a `match` on an instruction with an arm for each row of the opcode table.
macro_rules! dispatch {
    (
        { $instr:expr, $frame:ident, $jump_to:ident, $fault:expr; $($own:tt)* }
        unary { $($unary:ident ($_f:ty) -> $_t:ty = $_u:expr;)* }
        binary { $($binary:ident $binary_k:ident ($_ty:ty) commutes: $_c:literal = $_b:expr;)* }
        dividing { $($dividing:ident $dividing_k:ident = $_d:expr;)* }
        tests { $($test:ident $jump:ident $jump_k:ident ($_of:ty) not: $_not:ident, swap: $_swap:ident = $_h:expr;)* }
    ) => {
        match $instr {
            $(Instr::$unary { to, a } => $frame[at(to)] = Unary::$unary.apply($frame[at(a)]),)*
            $(
                Instr::$binary { to, a, b } => $frame[at(to)] = total(Binary::$binary, $frame[at(a)], $frame[at(b)]),
                Instr::$binary_k { to, a, k } => $frame[at(to)] = total(Binary::$binary, $frame[at(a)], k),
            )*
            $(
                Instr::$dividing { to, a, b } => match Binary::$dividing.apply($frame[at(a)], $frame[at(b)]) {
                    Some(result) => $frame[at(to)] = result,
                    None => $fault,
                },
                Instr::$dividing_k { to, a, k } => match Binary::$dividing.apply($frame[at(a)], k) {
                    Some(result) => $frame[at(to)] = result,
                    None => $fault,
                },
            )*
            $(
                Instr::$test { to, a, b } => $frame[at(to)] = Test::$test.holds($frame[at(a)], $frame[at(b)]).into(),
                Instr::$jump { a, b, target } => if taken(Test::$test.holds($frame[at(a)], $frame[at(b)])) { $jump_to!(target) },
                Instr::$jump_k { a, target, k } => if taken(Test::$test.holds($frame[at(a)], k)) { $jump_to!(target) },
            )*
            $($own)*
        }
    };
}

#[inline(always)]
fn at(slot: Slot) -> usize {
    usize::from(slot)
}

#[inline(always)]
fn total(op: Binary, a: u64, b: u64) -> u64 {
    op.apply(a, b).unwrap_or(0)
}

/// The hint keeps this a branch. A conditional move would make the next instruction wait for the comparison.
#[inline(always)]
fn taken(holds: bool) -> bool {
    if holds {
        std::hint::cold_path();
    }
    holds
}

#[inline(always)]
fn window(words: &mut [u64], base: u32) -> &mut Window {
    words[base as usize..].first_chunk_mut().expect("the stack has a whole window beyond each frame's start")
}

#[cold]
pub(super) fn division_by_zero() -> Failure {
    "an Int was divided by zero".into()
}

impl Runner<'_> {
    /// Runs instructions until the branch ends, parks, pauses or faults. The cursor is then just past the last one.
    #[inline(always)]
    pub(super) fn execute(&mut self, cursor: &mut Cursor) -> Stop {
        #[cfg(feature = "native")]
        if let Some(tier) = self.tier {
            return self.execute_tiered(tier, cursor);
        }
        self.interpret(cursor, |_| false).unwrap_or(Stop::End)
    }

    /// The same in the interpreter alone. It asks `hands_over` at each loop's next pass, call and return, and gives
    /// nothing if it is to stop there.
    #[inline(never)]
    pub(super) fn interpret(&mut self, cursor: &mut Cursor, hands_over: impl Fn(u32) -> bool) -> Option<Stop> {
        let program = self.program;
        let code = &program.code[..];
        let mut rest = code[cursor.pc as usize..].iter();
        let mut frame = window(&mut self.stack.words, cursor.base);

        // The running instance's table, and the start of its row among that table's words and heap values.
        macro_rules! row {
            () => {{
                let state = &mut self.machine.state;
                let id = state.work.strand.instance;
                let table = &mut state.tables[id.graph.index()];
                (id.row as usize * table.stride.words, id.row as usize * table.stride.heap, table)
            }};
        }
        macro_rules! pc {
            () => {
                (code.len() - rest.len()) as u32
            };
        }
        macro_rules! jump {
            ($target:expr) => {
                rest = code[$target as usize..].iter()
            };
        }
        macro_rules! land {
            ($target:expr) => {{
                let target = $target;
                if hands_over(target) {
                    cursor.pc = target;
                    return None;
                }
                jump!(target);
            }};
        }
        macro_rules! cell {
            ($cell:expr) => {
                *{
                    let (words, _, table) = row!();
                    &mut table.words[words + $cell as usize]
                }
            };
        }
        macro_rules! heap {
            ($at:expr) => {
                match $at {
                    HeapAt::Frame(slot) => &self.stack.heap[cursor.heap_base as usize + at(slot)],
                    HeapAt::Global(index) => &self.machine.state.global_heap[index as usize],
                    HeapAt::Constant(index) => &program.constants[index as usize],
                    HeapAt::Variable(index) => {
                        let (_, heap, table) = row!();
                        &table.heap[heap + index as usize]
                    }
                }
            };
        }
        macro_rules! stop {
            ($stop:expr) => {{
                cursor.pc = pc!();
                return Some($stop.into());
            }};
        }
        macro_rules! set_item {
            ($list:ident, $index:ident, $item:expr) => {{
                let list = match $list {
                    HeapAt::Frame(slot) => &mut self.stack.heap[cursor.heap_base as usize + at(slot)],
                    HeapAt::Global(index) | HeapAt::Constant(index) => {
                        &mut self.machine.state.global_heap[index as usize]
                    }
                    HeapAt::Variable(index) => {
                        let (_, heap, table) = row!();
                        &mut table.heap[heap + index as usize]
                    }
                };
                let (index, items) =
                    (frame[at($index)], if let Value::List(list) = list { list.words_mut() } else { &mut [] });
                match usize::try_from(index).ok().and_then(|index| items.get_mut(index)) {
                    Some(item) => *item = $item,
                    None => stop!(bad_index(index.cast_signed(), items.len())),
                }
            }};
        }
        macro_rules! serve {
            ($change:expr) => {{
                $change;
                frame = window(&mut self.stack.words, cursor.base);
            }};
            ($method:ident, $site:ident) => {{
                cursor.pc = pc!();
                if let Err(stop) = self.$method(&program.sites[$site as usize], cursor) {
                    return Some(stop);
                }
                frame = window(&mut self.stack.words, cursor.base);
            }};
        }
        macro_rules! charge {
            () => {
                match cursor.fuel.checked_sub(1) {
                    Some(left) => cursor.fuel = left,
                    None => stop!(Stop::Exhausted),
                }
            };
        }
        // Gives the caller's depth.
        macro_rules! charge_call {
            () => {{
                charge!();
                let (depth, limit) = (self.machine.state.work.strand.depth, program.limits.call_depth);
                if depth >= limit {
                    stop!(past_limit("call_depth", limit, "calls are inside one another"));
                }
                depth
            }};
        }
        macro_rules! enter {
            ($words:ident, $heap:ident, $entry:ident, $call:ident, $depth:expr) => {{
                cursor.pc = pc!();
                self.stack.push_call(cursor, ($words, $heap), $call, $depth);
                let start = Layout { words: cursor.base as usize, heap: cursor.heap_base as usize };
                if self.stack.words.len() < start.words + WINDOW
                    || self.stack.heap.len() < start.heap + program.heap_extent
                {
                    if let Err(failure) = grow(self.stack, program, start) {
                        stop!(failure);
                    }
                }
                land!($entry);
                frame = window(&mut self.stack.words, cursor.base);
            }};
        }
        macro_rules! leave {
            ($keep:ident, $heap:ident, $ends_call:literal) => {{
                let Some(back) = self.stack.returns.pop() else { stop!(Stop::Returned($keep, $ends_call)) };
                self.stack.empty(cursor.heap_base, $keep..$heap);
                self.machine.state.work.strand.depth = back.depth;
                (cursor.base, cursor.heap_base) = (back.base, back.heap_base);
                land!(back.pc);
                frame = window(&mut self.stack.words, back.base);
            }};
        }

        loop {
            let instr = rest.next().expect("every unit ends in an instruction that leaves it");
            with_opcodes!(dispatch! {
                *instr, frame, jump, stop!(division_by_zero());
                Instr::Move { to, a } => frame[at(to)] = frame[at(a)],
                Instr::Constant { to, k } => frame[at(to)] = k,
                Instr::AddProduct { to, a, b, c } => {
                    let product = total(Binary::MultiplyFloat, frame[at(b)], frame[at(c)]);
                    frame[at(to)] = total(Binary::AddFloat, frame[at(a)], product);
                }
                Instr::AddProductK { to, a, b, k } => {
                    frame[at(to)] = total(Binary::AddFloat, frame[at(a)], total(Binary::MultiplyFloat, frame[at(b)], k));
                }
                Instr::Load { to, cell } => frame[at(to)] = cell!(cell),
                Instr::Store { a, cell } => cell!(cell) = frame[at(a)],
                Instr::Increase { a, cell } => increase(&mut cell!(cell), frame[at(a)]),
                Instr::IncreaseK { cell, k } => increase(&mut cell!(cell), k),
                Instr::LoadGlobal { to, cell } => frame[at(to)] = self.machine.state.global_words[cell as usize],
                Instr::StoreGlobal { a, cell } => self.machine.state.global_words[cell as usize] = frame[at(a)],
                Instr::This { to } => frame[at(to)] = self.machine.state.instance(self.machine.state.work.strand.instance).object.0,
                Instr::Take { to, a } => serve!(self.stack.take(cursor.heap_base, to, a)),
                Instr::Drop { a } => serve!(self.stack.empty(cursor.heap_base, a..a + 1)),
                Instr::Length { to, of } => frame[at(to)] = heap!(of).size() as u64,
                Instr::Item { to, index, list } => {
                    let (index, items) = (frame[at(index)], if let Value::List(list) = heap!(list) { list.words() } else { &[] });
                    match usize::try_from(index).ok().and_then(|index| items.get(index)) {
                        Some(item) => frame[at(to)] = *item,
                        None => stop!(bad_index(index.cast_signed(), items.len())),
                    }
                }
                Instr::SetItem { a, index, list } => set_item!(list, index, frame[at(a)]),
                Instr::SetItemK { k, index, list } => set_item!(list, index, k.into()),
                Instr::Jump { target } => jump!(target),
                Instr::IfWithin { a, target, low, high } => {
                    let (x, [low, high]) = (frame[at(a)], [low, high].map(|bound| f64::from(bound).to_bits()));
                    if taken(Test::Less.holds(x, low) || Test::Greater.holds(x, high)) { _ = rest.next() } else { jump!(target) }
                }
                Instr::Continue { a, .. } => {
                    if frame[at(a)] != 0 {
                        jump!(program.points[frame[at(a)] as usize].entry.pc);
                    }
                }
                Instr::Count { index, last, step, target } => {
                    let [now, last, step] = [index, last, step].map(|slot| frame[at(slot)].cast_signed());
                    if if step > 0 { has_next_pass!(up, now, last, step) } else { has_next_pass!(down, now, last, step) } {
                        charge!();
                        increase(&mut frame[at(index)], step.cast_unsigned());
                        land!(target);
                    }
                }
                Instr::Charge => {
                    charge!();
                    if hands_over(pc!()) {
                        cursor.pc = pc!();
                        return None;
                    }
                }
                Instr::ChargeCall => _ = charge_call!(),
                Instr::Call { words, heap, entry, call } => {
                    let depth = charge_call!();
                    self.machine.state.work.strand.depth = depth + 1;
                    enter!(words, heap, entry, call, depth);
                }
                Instr::Evaluate { words, heap, entry, call } => enter!(words, heap, entry, call, self.machine.state.work.strand.depth),
                Instr::Return { keep, heap } => leave!(keep, heap, true),
                Instr::Finish { keep, heap } => leave!(keep, heap, false),
                Instr::End => stop!(Stop::End),
                Instr::Verdict { a } => stop!(Stop::Verdict(frame[at(a)] != 0)),
                Instr::Emit { a, port, site } => {
                    if !self.machine.state.emit_plainly(program, PortId::new(port as usize), frame[at(a)]) {
                        serve!(service, site);
                    }
                }
                Instr::Post { to, a, port, site } => {
                    let (port, target) = (PortId::new(port as usize), Object(frame[at(to)]));
                    if !self.machine.state.post_plainly(program, port, target, frame[at(a)]) {
                        serve!(service, site);
                    }
                }
                Instr::Native { site } => serve!(native, site),
                Instr::Sleep { seconds, point } => {
                    let ticks = program.ticks(f64::from_bits(frame[at(seconds)]));
                    stop!(self.sleep(PointId::new(point as usize), ticks, cursor));
                }
                Instr::Service { site } => serve!(service, site),
                Instr::NextRow { width, target } => {
                    let state = &mut self.machine.state;
                    let id = &mut state.work.strand.instance;
                    if next_row(&mut state.tables[id.graph.index()], &mut id.row, frame, at(width)) {
                        land!(target);
                    }
                }
                Instr::BeginRow { handler, target } => {
                    match self.begin_row(HandlerId::new(handler as usize), target, cursor) {
                        RowStart::Runs => {}
                        RowStart::Dead => jump!(target),
                        RowStart::OverBudget => stop!(Stop::End),
                    }
                    frame = window(&mut self.stack.words, cursor.base);
                }
            });
        }
    }
}

#[inline(always)]
fn increase(word: &mut u64, by: u64) {
    *word = total(Binary::AddInt, *word, by);
}

#[cold]
fn grow(stack: &mut Stack, program: &crate::program::Program, start: Layout) -> Result<(), Failure> {
    /// Far more than the default call depth can use, and less than a cursor can count.
    const MOST: usize = 1 << 27;
    if start.words.max(start.heap * 3) > MOST {
        return Err("the calls inside one another need more than a gigabyte".into());
    }
    stack.reserve(program, start);
    Ok(())
}

/// Stores the frame's first words to `row`, and moves on to the next row that ticks. Before the first, `row` is `MAX`.
#[inline(always)]
fn next_row(table: &mut Table, row: &mut u32, frame: &mut Window, width: usize) -> bool {
    let stride = table.stride.words;
    if let Some(words) = table.words.get_mut((*row as usize).wrapping_mul(stride)..).filter(|_| *row != u32::MAX) {
        copy(words, frame, width);
    }
    let mut next = row.wrapping_add(1) as usize;
    loop {
        match table.ticking.get(next) {
            Some(true) => break,
            Some(false) => next += 1,
            None => return false,
        }
    }
    *row = next as u32;
    copy(frame, &table.words[next * stride..], width);
    true
}

/// Word by word: a wider load of words that were just stored one at a time would stall.
#[inline(always)]
fn copy(to: &mut [u64], from: &[u64], width: usize) {
    let (to, from) = (&mut to[..width], &from[..width]);
    macro_rules! unrolled {
        ($($index:literal)*) => {$(
            if $index == width {
                return;
            }
            to[$index] = from[$index];
        )*};
    }
    unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}

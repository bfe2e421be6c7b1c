//! Writes a region as Cranelift's IR. The frame's words are variables there, and go back to the frame only when needed.

mod calls;
mod instructions;
mod lists;
mod rows;

use std::{mem::offset_of, sync::atomic::AtomicUsize};

use cranelift_codegen::ir::{
    Block, InstBuilder, MemFlagsData, Type, Value,
    condcodes::IntCC,
    types::{F64, I64},
};
use cranelift_frontend::{FunctionBuilder, Variable};

use super::{
    context::{Context, Exit},
    region::Region,
    slots::{self, Slots, Usage, Words},
    symbols::{self, Class, Condition, cast},
};
use crate::{
    Ordered,
    bytecode::{HeapAt, Instr, Operand, Slot},
    program::Program,
};

pub(super) use calls::go_between;

/// `entries` holds the addresses of the functions that it calls, once they have them.
pub(super) fn region(
    code: &mut FunctionBuilder<'_>,
    program: &Program,
    region: &Region,
    entries: &[AtomicUsize],
    go_between: usize,
) {
    let usages = slots::usages(program, region);
    let [context, frame, heap_base, steps_left, nesting] = begin(code);
    let registers = region.slots.iter().map(|_| [I64, F64].map(|ty| code.declare_var(ty))).collect();
    let mut variable_if = |is_used: bool| is_used.then(|| code.declare_var(I64));
    let uses = |wanted: fn(Instr) -> bool| region.compiled().any(wanted);
    let (row, row_index, globals) = (
        variable_if(region.uses_row()),
        variable_if(uses(|instr| matches!(instr, Instr::NextRow { .. }))),
        variable_if(uses(|instr| matches!(instr, Instr::LoadGlobal { .. } | Instr::StoreGlobal { .. }))),
    );
    let fuel = code.declare_var(I64);
    code.def_var(fuel, steps_left);
    let (blocks, lists, pc, usage) = (blocks(code, region), lists::declare(code, region), 0, &usages[0]);
    let mut translator = Translator {
        code,
        program,
        region,
        entries,
        go_between: Some(go_between).filter(|_| region.is_tight_loop()),
        context,
        frame,
        heap_base,
        nesting,
        fuel,
        row,
        row_index,
        width: region
            .compiled()
            .find_map(|instr| if let Instr::NextRow { width, .. } = instr { Some(width) } else { None })
            .unwrap_or(0),
        globals,
        registers,
        lists,
        blocks,
        pc,
        usage,
    };
    translator.enter();
    let mut steps: Vec<_> = region.steps.iter().zip(&usages).collect();
    steps.sort_unstable_by_key(|((pc, _), _)| **pc);
    for ((&pc, step), usage) in steps {
        (translator.pc, translator.usage) = (pc, usage);
        translator.blocks.get(&pc).into_iter().for_each(|block| translator.code.switch_to_block(*block));
        match step.effects.exit {
            Some(exit) => translator.finish(step.instr, exit),
            None => {
                translator.instr(step.instr);
                translator.go_on(step.effects.next[0]);
            }
        }
    }
}

fn begin<const N: usize>(code: &mut FunctionBuilder<'_>) -> [Value; N] {
    let start = code.create_block();
    code.append_block_params_for_function_params(start);
    code.switch_to_block(start);
    std::array::from_fn(|index| code.block_params(start)[index])
}

/// A block for the entry, and for each instruction that is reached otherwise than from the one before it.
fn blocks(code: &mut FunctionBuilder<'_>, region: &Region) -> Ordered<u32, Block> {
    let jumps = region.steps.iter().flat_map(|(pc, step)| {
        step.effects
            .next
            .iter()
            .enumerate()
            .filter(move |(way, next)| *way > 0 || **next != pc + 1)
            .map(|(_, next)| next)
    });
    let mut blocks = Ordered::default();
    for pc in region.steps.keys().take(1).chain(jumps) {
        blocks.entry(*pc).or_insert_with(|| code.create_block());
    }
    blocks
}

struct Translator<'a, 'f> {
    code: &'a mut FunctionBuilder<'f>,
    program: &'a Program,
    region: &'a Region,
    entries: &'a [AtomicUsize],
    go_between: Option<usize>,
    context: Value,
    frame: Value,
    heap_base: Value,
    /// How many more calls may be inside one another.
    nesting: Value,
    fuel: Variable,
    /// The context's fields of these names, if the region uses them. Only a batch changes its row.
    row: Option<Variable>,
    row_index: Option<Variable>,
    globals: Option<Variable>,
    /// How many of the frame's first words stand for the row's, in a batch.
    width: Slot,
    /// For each of the region's words: as an Int, and as a Float.
    registers: Vec<[Variable; 2]>,
    lists: Ordered<HeapAt, lists::Known>,
    blocks: Ordered<u32, Block>,
    /// The instruction that is being written.
    pc: u32,
    usage: &'a Usage,
}

/// The frame's words.
impl Translator<'_, '_> {
    fn register(&self, index: usize, words: Words) -> (Variable, Type) {
        if words.floats.has(index) { (self.registers[index][1], F64) } else { (self.registers[index][0], I64) }
    }

    fn index(&self, slot: Slot) -> usize {
        self.region.slots.get_index_of(&slot).expect("a region has the words of its steps")
    }

    /// In whichever kind of register it is in.
    fn get(&mut self, slot: Slot) -> Value {
        self.code.use_var(self.register(self.index(slot), self.usage.before).0)
    }

    fn int(&mut self, slot: Slot) -> Value {
        let value = self.get(slot);
        cast(self.code, value, I64)
    }

    fn operand(&mut self, operand: Operand, class: Class) -> Value {
        match operand {
            Operand::Slot(slot) => self.get(slot),
            Operand::Constant(bits) => symbols::constant(self.code, bits, class),
        }
    }

    fn set(&mut self, slot: Slot, value: Value) {
        self.write_through(slot, value);
        self.keep(slot, value);
    }

    fn keep(&mut self, slot: Slot, value: Value) {
        let (register, ty) = self.register(self.index(slot), self.usage.after);
        let value = cast(self.code, value, ty);
        self.code.def_var(register, value);
    }

    /// Sets a word to the one at this index from an address.
    fn set_from(&mut self, slot: Slot, words: Value, index: u32) {
        let value = self.load_for(slot, words, index);
        self.set(slot, value);
    }

    fn load_for(&mut self, slot: Slot, words: Value, index: u32) -> Value {
        self.load(self.register(self.index(slot), self.usage.after).1, words, index)
    }

    /// Puts those of these words that may have changed back in the frame.
    fn put_back(&mut self, slots: Slots) {
        for index in (slots & self.usage.before.dirty).iter() {
            let slot = self.region.slots[index];
            let value = self.get(slot);
            self.store(value, self.frame, slot.into());
        }
    }

    /// Reads those of these words that are needed from the frame.
    fn take_up(&mut self, slots: Slots, words: Words) {
        for index in (slots & words.live).iter() {
            let (register, ty) = self.register(index, words);
            let value = self.load(ty, self.frame, self.region.slots[index].into());
            self.code.def_var(register, value);
            self.write_through(self.region.slots[index], value);
        }
    }
}

/// Memory.
impl Translator<'_, '_> {
    fn load(&mut self, ty: Type, words: Value, index: u32) -> Value {
        self.code.ins().load(ty, MemFlagsData::trusted(), words, 8 * index.cast_signed())
    }

    fn store(&mut self, value: Value, words: Value, index: u32) {
        self.code.ins().store(MemFlagsData::trusted(), value, words, 8 * index.cast_signed());
    }

    /// The context's field at this offset.
    fn field(&mut self, offset: usize) -> Value {
        self.load(I64, self.context, offset as u32 / 8)
    }

    fn number(&mut self, number: impl Into<u64>) -> Value {
        symbols::constant(self.code, number.into(), Class::Int)
    }
}

/// Entering, branching and leaving.
impl Translator<'_, '_> {
    fn enter(&mut self) {
        self.pc = *self.region.steps.keys().next().expect("a region has its entry");
        if self.row.is_some() {
            let graph = self.field(offset_of!(Context, graph));
            let is_another = self.compare(IntCC::NotEqual, graph, self.region.graph.index() as u64);
            self.rarely(is_another, |this| this.give(Exit::Interpret, this.pc));
        }
        self.find_row_index();
        self.find_rows();
        self.forget_lists();
        self.take_up(self.usage.before.live, self.usage.before);
        self.go_on(self.pc);
    }

    fn go_on(&mut self, pc: u32) {
        self.blocks.get(&pc).into_iter().for_each(|block| _ = self.code.ins().jump(*block, &[]));
    }

    fn compare(&mut self, test: IntCC, value: Value, with: u64) -> Condition {
        Condition { value: self.code.ins().icmp_imm_u(test, value, with.cast_signed()), is_negated: false }
    }

    fn branch(&mut self, condition: Condition, yes: Block, no: Block) {
        let (set, clear) = if condition.is_negated { (no, yes) } else { (yes, no) };
        self.code.ins().brif(condition.value, set, &[], clear, &[]);
    }

    /// Writes what happens if a condition holds, which must end in a jump, and goes on with what happens otherwise.
    fn when(&mut self, condition: Condition, then: impl FnOnce(&mut Self)) {
        let [yes, no] = [(); 2].map(|()| self.code.create_block());
        self.branch(condition, yes, no);
        [yes, no].into_iter().for_each(|block| self.code.seal_block(block));
        self.code.switch_to_block(yes);
        then(self);
        self.code.switch_to_block(no);
    }

    /// The same, out of the way of the usual case.
    fn rarely(&mut self, condition: Condition, then: impl FnOnce(&mut Self)) {
        self.when(condition, |this| {
            this.code.current_block().into_iter().for_each(|block| this.code.set_cold_block(block));
            then(this);
        });
    }

    /// Leaves this instruction, of which nothing is done yet, to the interpreter if a condition holds.
    fn interpret_if(&mut self, condition: Condition) {
        self.rarely(condition, Self::interpret);
    }

    fn interpret(&mut self) {
        self.leave(self.usage.before.live, Exit::Interpret, self.pc);
    }

    /// Writes an instruction that always leaves.
    fn finish(&mut self, instr: Instr, exit: Exit) {
        if let (Exit::Return, Instr::Return { keep, heap } | Instr::Finish { keep, heap }) = (exit, instr)
            && keep < heap
        {
            self.shift();
        }
        self.leave(self.usage.before.live, exit, self.pc + u32::from(exit == Exit::End));
    }

    fn leave(&mut self, slots: Slots, exit: Exit, pc: u32) {
        self.put_back(slots);
        self.tell_row();
        self.give(exit, pc);
    }

    fn give(&mut self, exit: Exit, pc: u32) {
        let fuel = self.code.use_var(self.fuel);
        let result = self.code.ins().bor_imm_u(fuel, exit.at(pc).cast_signed());
        self.code.ins().return_(&[result]);
    }
}

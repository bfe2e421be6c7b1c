//! Reads and writes packed lists in place. Where a list's items are is asked once, and kept until it may have changed.

use std::mem::offset_of;

use cranelift_codegen::ir::{InstBuilder, Value, condcodes::IntCC, types::I64};
use cranelift_frontend::{FunctionBuilder, Variable};

use super::Translator;
use crate::{
    Ordered,
    bytecode::{HeapAt, Instr, Operand, Slot},
    run::tier::{
        context::{self, Context},
        region::Region,
        symbols::{Class, Condition},
    },
};

/// What the code knows of one heap value. A count of 0 may mean that it has not asked yet.
#[derive(Clone, Copy)]
pub(super) struct Known {
    items: Variable,
    /// How many of those it may read, and how many write.
    readable: Variable,
    writable: Variable,
    length: Variable,
}

pub(super) fn declare(code: &mut FunctionBuilder<'_>, region: &Region) -> Ordered<HeapAt, Known> {
    let mut lists = Ordered::default();
    for instr in region.compiled() {
        if let Instr::Length { of: list, .. }
        | Instr::Item { list, .. }
        | Instr::SetItem { list, .. }
        | Instr::SetItemK { list, .. } = instr
        {
            lists.entry(list).or_insert_with(|| {
                let [items, readable, writable, length] = [(); 4].map(|()| code.declare_var(I64));
                Known { items, readable, writable, length }
            });
        }
    }
    lists
}

impl Translator<'_, '_> {
    pub(super) fn forget_lists(&mut self) {
        self.forget(|_| true);
    }

    pub(super) fn forget(&mut self, which: fn(&HeapAt) -> bool) {
        for (_, &Known { items, readable, writable, length }) in self.lists.iter().filter(|(list, _)| which(list)) {
            let zero = self.code.ins().iconst(I64, 0);
            [items, readable, writable, length].into_iter().for_each(|known| self.code.def_var(known, zero));
        }
    }

    pub(super) fn length(&mut self, to: Slot, of: HeapAt) {
        let (length, known) = (self.lists[&of].length, self.code.create_block());
        let value = self.code.use_var(length);
        self.rarely(Condition { value, is_negated: true }, |this| {
            let asked = this.call_back_on_heap(context::items as *const ());
            this.code.def_var(length, asked);
            this.code.ins().jump(known, &[]);
        });
        self.code.ins().jump(known, &[]);
        self.code.switch_to_block(known);
        let length = self.code.use_var(length);
        self.set(to, length);
    }

    pub(super) fn read_item(&mut self, to: Slot, list: HeapAt, index: Slot) {
        let item = self.item(list, index, false);
        self.set_from(to, item, 0);
    }

    pub(super) fn write_item(&mut self, list: HeapAt, index: Slot, from: Operand) {
        let (item, value) = (self.item(list, index, true), self.operand(from, Class::Int));
        self.store(value, item, 0);
    }

    /// The address of an item. A bad index is left to the interpreter.
    fn item(&mut self, list: HeapAt, index: Slot, writes: bool) -> Value {
        let (known, index, found) = (self.lists[&list], self.int(index), self.code.create_block());
        let is_outside = |this: &mut Self, count| {
            let value = this.code.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, count);
            Condition { value, is_negated: false }
        };
        let count = self.code.use_var(if writes { known.writable } else { known.readable });
        let may_be_outside = is_outside(self, count);
        self.rarely(may_be_outside, |this| {
            let count = this.call_back_on_heap(context::items as *const ());
            let is_outside = is_outside(this, count);
            this.interpret_if(is_outside);
            this.code.current_block().into_iter().for_each(|block| this.code.set_cold_block(block));
            // Writing may have copied the list, so that what was known of it for reading is out of date.
            let (items, none) = (this.field(offset_of!(Context, items)), this.number(0_u32));
            this.code.def_var(known.items, items);
            this.code.def_var(known.readable, count);
            this.code.def_var(known.writable, if writes { count } else { none });
            this.code.ins().jump(found, &[]);
        });
        self.code.ins().jump(found, &[]);
        self.code.switch_to_block(found);
        let (items, offset) = (self.code.use_var(known.items), self.code.ins().ishl_imm_u(index, 3));
        self.code.ins().iadd(items, offset)
    }
}

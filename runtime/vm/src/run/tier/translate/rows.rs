//! The running instance's row, and a batch's loop over all rows.

use std::mem::offset_of;

use cranelift_codegen::ir::{
    InstBuilder, MemFlagsData, Value,
    condcodes::IntCC,
    types::{I8, I32, I64},
};

use super::Translator;
use crate::{
    bytecode::{HeapAt, Slot},
    run::{
        tick::RowStart,
        tier::{
            context::{self, Context, Exit},
            symbols::Condition,
        },
    },
};

impl Translator<'_, '_> {
    /// Reads where the row and the globals are now.
    pub(super) fn find_rows(&mut self) {
        for (cells, offset) in [(self.row, offset_of!(Context, row)), (self.globals, offset_of!(Context, globals))] {
            if let Some(cells) = cells {
                let address = self.field(offset);
                self.code.def_var(cells, address);
            }
        }
    }

    /// Before the first row this is -1.
    pub(super) fn find_row_index(&mut self) {
        if let Some(row_index) = self.row_index {
            let kept = self.field(offset_of!(Context, row_index));
            let index = self.code.ins().sload32(MemFlagsData::trusted(), kept, 0);
            self.code.def_var(row_index, index);
        }
    }

    /// Tells the VM which row a batch has come to.
    pub(super) fn tell_row(&mut self) {
        if let Some(row_index) = self.row_index {
            let (index, kept) = (self.code.use_var(row_index), self.field(offset_of!(Context, row_index)));
            let index = self.code.ins().ireduce(I32, index);
            self.store(index, kept, 0);
            let row = self.cells(self.row);
            self.store(row, self.context, offset_of!(Context, row) as u32 / 8);
        }
    }

    /// Nothing reads the row while the frame stands for it. So each change goes there at once, and most words, which do not
    /// change, are never written back.
    pub(super) fn write_through(&mut self, slot: Slot, value: Value) {
        if slot < self.width {
            let row = self.cells(self.row);
            self.store(value, row, slot.into());
        }
    }

    pub(super) fn next_row(&mut self, width: Slot, target: u32) {
        let (Some(row), Some(row_index)) = (self.row, self.row_index) else { return };
        let (candidate, current) = (self.code.declare_var(I64), self.code.use_var(row_index));
        let [search, skip, found] = [(); 3].map(|()| self.code.create_block());
        self.code.def_var(candidate, current);
        self.code.ins().jump(search, &[]);

        self.code.switch_to_block(search);
        let (before, rows) = (self.code.use_var(candidate), self.field(offset_of!(Context, rows)));
        let next = self.code.ins().iadd_imm_u(before, 1);
        self.code.def_var(candidate, next);
        let value = self.code.ins().icmp(IntCC::UnsignedLessThan, next, rows);
        self.when(Condition { value, is_negated: false }, |this| {
            let ticking = this.field(offset_of!(Context, ticking));
            let flag = this.code.ins().iadd(ticking, next);
            let value = this.code.ins().load(I8, MemFlagsData::trusted(), flag, 0);
            this.branch(Condition { value, is_negated: false }, found, skip);
            this.code.switch_to_block(skip);
            this.code.set_cold_block(skip);
            this.code.ins().jump(search, &[]);

            this.code.switch_to_block(found);
            let stride = 8 * this.program[this.region.graph].variables.layout.words as i64;
            let (table, offset) = (this.field(offset_of!(Context, table)), this.code.ins().imul_imm_u(next, stride));
            let words = this.code.ins().iadd(table, offset);
            this.code.def_var(row, words);
            this.code.def_var(row_index, next);
            for slot in 0..width {
                let value = this.load_for(slot, words, slot.into());
                this.keep(slot, value);
            }
            this.forget(|list| matches!(list, HeapAt::Variable(_)));
            this.go_on(target);
        });
    }

    pub(super) fn begin_row(&mut self, handler: u32, target: u32) {
        let args = [self.number(handler), self.number(target), self.code.use_var(self.fuel)];
        let result = self.call_back(context::begin_row as *const (), &args);
        self.take_fuel(result);
        let start = self.code.ins().ushr_imm_u(result, 32);
        let does_not_run = self.compare(IntCC::NotEqual, start, RowStart::Runs as u64);
        self.rarely(does_not_run, |this| {
            let is_dead = this.compare(IntCC::Equal, start, RowStart::Dead as u64);
            this.jump_if(is_dead, target);
            this.give(Exit::End, this.pc + 1);
        });
    }
}

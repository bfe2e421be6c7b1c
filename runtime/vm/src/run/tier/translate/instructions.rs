//! The usual case of each instruction.

use cranelift_codegen::ir::{InstBuilder, Value, condcodes::IntCC, types::I64};
use cranelift_frontend::{Switch, Variable};

use super::Translator;
use crate::{
    bytecode::{Instr, Operand, Operation, Slot},
    opcodes::Binary,
    run::tier::{
        context, step,
        symbols::{self, Class, Condition},
    },
};

impl Translator<'_, '_> {
    /// Writes an instruction that can go on to the first of its `next`, as far as that.
    pub(super) fn instr(&mut self, instr: Instr) {
        match instr {
            Instr::Move { to, a } => {
                let value = self.get(a);
                self.set(to, value);
            }
            Instr::Constant { to, k } => {
                let is_float = self.usage.after.floats.has(self.index(to));
                let value = symbols::constant(self.code, k, if is_float { Class::Float } else { Class::Int });
                self.set(to, value);
            }
            Instr::AddProduct { to, a, b, c } => self.add_product(to, a, b, Operand::Slot(c)),
            Instr::AddProductK { to, a, b, k } => self.add_product(to, a, b, Operand::Constant(k)),
            Instr::Load { to, cell } => self.read_cell(to, self.row, cell),
            Instr::LoadGlobal { to, cell } => self.read_cell(to, self.globals, cell),
            Instr::Store { a, cell } => self.write_cell(a, self.row, cell),
            Instr::StoreGlobal { a, cell } => self.write_cell(a, self.globals, cell),
            Instr::Increase { a, cell } => self.increase(cell, Operand::Slot(a)),
            Instr::IncreaseK { cell, k } => self.increase(cell, Operand::Constant(k)),
            Instr::This { to } => {
                let this = self.call_back(context::this as *const (), &[]);
                self.set(to, this);
            }
            Instr::Take { .. } | Instr::Drop { .. } => self.shift(),
            Instr::Length { to, of } => self.length(to, of),
            Instr::Item { to, index, list } => self.read_item(to, list, index),
            Instr::SetItem { a, index, list } => self.write_item(list, index, Operand::Slot(a)),
            Instr::SetItemK { k, index, list } => self.write_item(list, index, Operand::Constant(k.into())),
            Instr::Jump { .. } => {}
            Instr::Continue { a, first, end } => self.continuation(a, first, end),
            Instr::Count { index, last, step, target } => self.count([index, last, step], target),
            Instr::Charge => self.charge(),
            Instr::ChargeCall => {
                self.check_nesting();
                self.charge();
            }
            Instr::Call { words, heap, entry, .. } => self.call((words, heap), entry, true),
            Instr::Evaluate { words, heap, entry, .. } => self.call((words, heap), entry, false),
            Instr::Emit { a, port, .. } => self.send(context::emit as *const (), port, &[a]),
            Instr::Post { to, a, port, .. } => self.send(context::post as *const (), port, &[to, a]),
            Instr::Native { site } | Instr::Service { site } => self.serve(&self.program.sites[site as usize]),
            Instr::NextRow { width, target } => self.next_row(width, target),
            Instr::BeginRow { handler, target } => self.begin_row(handler, target),
            _ => self.operation(instr.operation().expect("any other instruction leaves its region")),
        }
    }

    fn operation(&mut self, operation: Operation) {
        match operation {
            Operation::Unary(op, to, a) => {
                let operand = self.get(a);
                let result = op.compile(self.code, operand);
                self.set(to, result);
            }
            Operation::Binary(op, to, a, b) => {
                let operands = [self.get(a), self.operand(b, op.classes().0)];
                if op.divides() && !matches!(b, Operand::Constant(1..)) {
                    let value = symbols::cast(self.code, operands[1], I64);
                    self.interpret_if(Condition { value, is_negated: true });
                }
                let result = op.compile(self.code, operands);
                self.set(to, result);
            }
            Operation::Branch(test, a, b, target) => {
                let operands = [self.get(a), self.operand(b, test.class())];
                let holds = test.compile(self.code, operands);
                self.jump_if(holds, target);
            }
        }
    }

    pub(super) fn jump_if(&mut self, condition: Condition, target: u32) {
        let otherwise = self.code.create_block();
        self.branch(condition, self.blocks[&target], otherwise);
        self.code.seal_block(otherwise);
        self.code.switch_to_block(otherwise);
    }

    fn add_product(&mut self, to: Slot, a: Slot, b: Slot, c: Operand) {
        let factors = [self.get(b), self.operand(c, Class::Float)];
        let terms = [self.get(a), Binary::MultiplyFloat.compile(self.code, factors)];
        let sum = Binary::AddFloat.compile(self.code, terms);
        self.set(to, sum);
    }

    pub(super) fn cells(&mut self, cells: Option<Variable>) -> Value {
        self.code.use_var(cells.expect("a region knows which cells its steps use"))
    }

    fn read_cell(&mut self, to: Slot, cells: Option<Variable>, cell: u32) {
        let cells = self.cells(cells);
        self.set_from(to, cells, cell);
    }

    fn write_cell(&mut self, from: Slot, cells: Option<Variable>, cell: u32) {
        let (value, cells) = (self.get(from), self.cells(cells));
        self.store(value, cells, cell);
    }

    fn increase(&mut self, cell: u32, by: Operand) {
        let row = self.cells(self.row);
        let terms = [self.load(I64, row, cell), self.operand(by, Class::Int)];
        let sum = Binary::AddInt.compile(self.code, terms);
        self.store(sum, row, cell);
    }

    fn continuation(&mut self, slot: Slot, first: u32, end: u32) {
        let (point, mut switch) = (self.int(slot), Switch::new());
        let [none, unknown] = [(); 2].map(|()| self.code.create_block());
        switch.set_entry(0, none);
        for (point, pc) in step::contexts(self.program, first, end) {
            if !switch.entries().contains_key(&(point.index() as u128)) {
                switch.set_entry(point.index() as u128, self.blocks[&pc]);
            }
        }
        switch.emit(self.code, point, unknown);
        self.code.switch_to_block(unknown);
        self.code.set_cold_block(unknown);
        self.interpret();
        self.code.switch_to_block(none);
    }

    fn count(&mut self, slots: [Slot; 3], target: u32) {
        let operands @ [index, _, step] = slots.map(|slot| self.int(slot));
        let [up, down, again, done] = [(); 4].map(|()| self.code.create_block());
        let goes_up = self.compare(IntCC::SignedGreaterThan, step, 0);
        self.branch(goes_up, up, down);
        for way in [up, down] {
            self.code.switch_to_block(way);
            let goes_on = symbols::next_pass(self.code, way == up, operands);
            self.branch(goes_on, again, done);
        }
        // Most loops go up, so that way is kept straight.
        self.code.set_cold_block(down);
        self.code.switch_to_block(again);
        self.charge();
        let next = Binary::AddInt.compile(self.code, [index, step]);
        self.set(slots[0], next);
        self.go_on(target);
        self.code.switch_to_block(done);
    }

    /// Counts a step. Nothing after this may leave the instruction to the interpreter.
    pub(super) fn charge(&mut self) {
        let fuel = self.code.use_var(self.fuel);
        let is_spent = self.compare(IntCC::Equal, fuel, 0);
        self.interpret_if(is_spent);
        let left = self.code.ins().iadd_imm_s(fuel, -1);
        self.code.def_var(self.fuel, left);
    }
}

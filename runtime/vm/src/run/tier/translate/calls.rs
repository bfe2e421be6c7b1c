//! Calls of other regions, and back into the VM.

use std::mem::offset_of;

use cranelift_codegen::{
    ir::{
        AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value,
        condcodes::IntCC,
        types::{I32, I64},
    },
    isa::CallConv,
};
use cranelift_frontend::FunctionBuilder;

use super::Translator;
use crate::{
    bytecode::{Instr, Operand, Operation, Slot},
    program::{Loc, Service, Site},
    run::tier::{
        REFUSED,
        context::{self, Context, Exit},
        step,
        symbols::{self, Class, Condition},
    },
};

/// Writes a function that makes a callback and keeps every register. An ordinary call anywhere in a loop, however rare,
/// has the loop keep some of its values in memory.
pub(in crate::run::tier) fn go_between(code: &mut FunctionBuilder<'_>) {
    // The callback is called as is usual here, so the signature changes only after that.
    code.func.signature.params.truncate(4);
    let [context, function, heap_base, pc] = super::begin(code);
    let answer = symbols::call(code, function, &[context, heap_base, pc], I64);
    code.ins().store(MemFlagsData::trusted(), answer, context, offset_of!(Context, answer) as i32);
    code.ins().return_(&[]);
    code.func.signature = go_between_signature();
}

fn go_between_signature() -> Signature {
    Signature { params: vec![AbiParam::new(I64); 4], returns: Vec::new(), call_conv: CallConv::PreserveAll }
}

impl Translator<'_, '_> {
    /// Calls one of `context`'s functions, which takes that and these words.
    pub(super) fn call_back(&mut self, function: *const (), args: &[Value]) -> Value {
        self.tell_row();
        let function = symbols::address(self.code, function);
        symbols::call(self.code, function, &[&[self.context], args].concat(), I64)
    }

    /// The same for one that looks at this instruction and the frame's heap slots.
    pub(super) fn call_back_on_heap(&mut self, function: *const ()) -> Value {
        let pc = self.number(self.pc);
        let Some(go_between) = self.go_between else { return self.call_back(function, &[self.heap_base, pc]) };
        self.tell_row();
        let (go_between, function) = (self.number(go_between as u64), symbols::address(self.code, function));
        let signature = self.code.import_signature(go_between_signature());
        self.code.ins().call_indirect(signature, go_between, &[self.context, function, self.heap_base, pc]);
        self.field(offset_of!(Context, answer))
    }

    pub(super) fn shift(&mut self) {
        self.call_back_on_heap(context::shift as *const ());
        self.forget_lists();
    }

    pub(super) fn serve(&mut self, site: &Site) {
        let usage = self.usage;
        self.put_back(usage.passed);
        let pc = self.number(self.pc);
        let value = self.call_back(context::serve as *const (), &[self.frame, self.heap_base, pc]);
        self.rarely(Condition { value, is_negated: false }, |this| {
            this.leave(usage.before.live - usage.passed - usage.received, Exit::Stop, this.pc + 1);
        });
        self.find_rows();
        let only_words = site.ins.iter().chain(&site.outs).all(|loc| !matches!(loc, Loc::Heap(_)));
        if !(only_words && matches!(site.service, Service::Send(..) | Service::Touch(_) | Service::TouchGlobal(_))) {
            self.forget_lists();
        }
        self.take_up(usage.received, usage.after);
    }

    /// Calls the usual case of an emit or a send with its port and operands, and serves it in full if that declines.
    pub(super) fn send(&mut self, plainly: *const (), port: u32, operands: &[Slot]) {
        let mut args = vec![self.number(port)];
        args.extend(operands.iter().map(|slot| self.int(*slot)));
        let (value, done) = (self.call_back(plainly, &args), self.code.create_block());
        self.rarely(Condition { value, is_negated: true }, |this| {
            operands.iter().zip(&args[1..]).for_each(|(slot, word)| this.store(*word, this.frame, (*slot).into()));
            let pc = this.number(this.pc);
            let value = this.call_back(context::serve as *const (), &[this.frame, this.heap_base, pc]);
            this.rarely(Condition { value, is_negated: false }, |this| {
                this.leave(this.usage.before.live, Exit::Stop, this.pc + 1);
            });
            this.find_rows();
            this.forget_lists();
            this.code.ins().jump(done, &[]);
        });
        self.code.ins().jump(done, &[]);
        self.code.switch_to_block(done);
    }

    /// The interpreter decides whether one more call is too deep, since `nesting` may be less than the limit allows.
    pub(super) fn check_nesting(&mut self) {
        self.interpret_if(Condition { value: self.nesting, is_negated: true });
    }

    /// Calls the function at `entry` if it has machine code and the stack has room, or else has the interpreter do it.
    pub(super) fn call(&mut self, (words, heap): (Slot, Slot), entry: u32, is_step: bool) {
        self.check_nesting();
        let callee = self.callee(entry);
        let frame = self.code.ins().iadd_imm_u(self.frame, 8 * i64::from(words));
        self.interpret_if_past(frame, offset_of!(Context, last_frame));
        let heap_base = self.code.ins().iadd_imm_u(self.heap_base, i64::from(heap));
        if heap > 0 {
            self.interpret_if_past(heap_base, offset_of!(Context, last_heap_base));
        }
        if is_step {
            self.charge();
        }
        let usage = self.usage;
        self.put_back(usage.passed);
        let done = self.code.create_block();
        self.return_early(frame, entry, done);
        self.tell_row();
        let (fuel, nesting) = (self.code.use_var(self.fuel), self.code.ins().iadd_imm_s(self.nesting, -1));
        let result = symbols::call(self.code, callee, &[self.context, frame, heap_base, fuel, nesting], I64);
        let has_left = self.compare(IntCC::SignedLessThan, result, 0);
        self.rarely(has_left, |this| {
            this.put_back(usage.before.live - usage.passed);
            let pc = this.number(this.pc);
            this.call_back(context::leave_call as *const (), &[pc]);
            this.code.ins().return_(&[result]);
        });
        self.take_fuel(result);
        self.find_rows();
        self.forget_lists();
        self.code.ins().jump(done, &[]);
        self.code.switch_to_block(done);
        self.take_up(usage.received, usage.after);
    }

    /// If a function begins with a test that can return a constant or a parameter at once, the caller does that itself.
    /// Half the calls of a recursion end so.
    fn return_early(&mut self, frame: Value, entry: u32, done: Block) {
        let Some(Operation::Branch(test, a, b, target)) = step::instr_at(self.program, entry).operation() else {
            return;
        };
        let early = |pc: u32| match self.program.code[pc as usize..] {
            [Instr::Return { keep, heap }, ..] if keep >= heap => Some(None),
            [Instr::Constant { to, k }, Instr::Return { keep, heap }, ..] if keep >= heap => {
                Some(Some((to, Operand::Constant(k))))
            }
            [Instr::Move { to, a }, Instr::Return { keep, heap }, ..] if keep >= heap => {
                Some(Some((to, Operand::Slot(a))))
            }
            _ => None,
        };
        let ways = [(target, false), (entry + 1, true)];
        let Some((result, is_untaken)) = ways.into_iter().find_map(|(pc, is_untaken)| Some((early(pc)?, is_untaken)))
        else {
            return;
        };
        let read = |this: &mut Self, operand: Operand, class| match operand {
            Operand::Slot(slot) => this.load(I64, frame, slot.into()),
            Operand::Constant(bits) => symbols::constant(this.code, bits, class),
        };
        let operands = [Operand::Slot(a), b].map(|operand| read(self, operand, test.class()));
        let taken = test.compile(self.code, operands);
        self.when(Condition { is_negated: taken.is_negated != is_untaken, ..taken }, |this| {
            if let Some((to, from)) = result {
                let value = read(this, from, Class::Int);
                this.store(value, frame, to.into());
            }
            this.code.ins().jump(done, &[]);
        });
    }

    /// The steps left are the low half of a result.
    pub(super) fn take_fuel(&mut self, result: Value) {
        let low = self.code.ins().ireduce(I32, result);
        let fuel = self.code.ins().uextend(I64, low);
        self.code.def_var(self.fuel, fuel);
    }

    fn callee(&mut self, entry: u32) -> Value {
        let slot = symbols::address(self.code, self.entries[entry as usize].as_ptr());
        let callee = self.code.ins().atomic_load(I64, MemFlagsData::trusted(), slot);
        let has_no_code = self.compare(IntCC::UnsignedLessThanOrEqual, callee, REFUSED as u64);
        self.interpret_if(has_no_code);
        callee
    }

    fn interpret_if_past(&mut self, place: Value, last: usize) {
        let last = self.field(last);
        let value = self.code.ins().icmp(IntCC::UnsignedGreaterThan, place, last);
        self.interpret_if(Condition { value, is_negated: false });
    }
}

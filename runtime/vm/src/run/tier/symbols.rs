//! Numbers that stand for values in machine code. Doing arithmetic on them writes the instructions that do it, so the
//! opcode table's meanings compile as they are written.

use std::{cell::RefCell, marker::PhantomData, ops};

use cranelift_codegen::ir::{
    AbiParam, InstBuilder, MemFlagsData, Signature, Type, Value,
    condcodes::{FloatCC, IntCC},
    types::{F64, I64},
};
use cranelift_frontend::FunctionBuilder;

use crate::opcodes::{self, Binary, Test, Unary, has_next_pass, with_opcodes};

/// The kind of register that suits a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Int,
    Float,
    Any,
}

/// Holds when its value is not zero, or if it is negated when that is zero.
#[derive(Clone, Copy)]
pub(super) struct Condition {
    pub value: Value,
    pub is_negated: bool,
}

/// Stands for a value of the Rust type `T`.
#[derive(Clone, Copy)]
struct Symbol<'a, T> {
    value: Value,
    /// For a `bool`, as in [`Condition`].
    is_negated: bool,
    code: &'a dyn Writer,
    of: PhantomData<T>,
}

/// A shared builder, with its lifetimes hidden.
trait Writer {
    fn write(&self, instructions: &dyn Fn(&mut FunctionBuilder<'_>) -> Value) -> Value;
}

/// A Rust type in the opcode table.
trait Word: Sized {
    const CLASS: Class = Class::Int;

    /// Its value in a whole word.
    fn word(symbol: Symbol<'_, Self>) -> Value {
        symbol.value
    }
}

/// The same bits, in a register of this type.
pub(super) fn cast(builder: &mut FunctionBuilder<'_>, value: Value, ty: Type) -> Value {
    if builder.func.dfg.value_type(value) == ty { value } else { builder.ins().bitcast(ty, MemFlagsData::new(), value) }
}

pub(super) fn constant(builder: &mut FunctionBuilder<'_>, bits: u64, class: Class) -> Value {
    match class {
        Class::Float => builder.ins().f64const(f64::from_bits(bits)),
        _ => builder.ins().iconst(I64, bits.cast_signed()),
    }
}

/// Calls an `extern "C"` function that takes these values, and gives a result of this type.
pub(super) fn call(builder: &mut FunctionBuilder<'_>, address: Value, args: &[Value], result: Type) -> Value {
    let params = args.iter().map(|arg| AbiParam::new(builder.func.dfg.value_type(*arg))).collect();
    let call_conv = builder.func.signature.call_conv;
    let signature = builder.import_signature(Signature { params, returns: vec![AbiParam::new(result)], call_conv });
    let call = builder.ins().call_indirect(signature, address, args);
    builder.inst_results(call)[0]
}

pub(super) fn address<T>(builder: &mut FunctionBuilder<'_>, of: *const T) -> Value {
    constant(builder, of.expose_provenance() as u64, Class::Int)
}

/// Whether a counting loop that goes up, or else down, has another pass.
pub(super) fn next_pass(builder: &mut FunctionBuilder<'_>, goes_up: bool, operands: [Value; 3]) -> Condition {
    let code = RefCell::new(builder);
    let [index, last, step] = operands.map(|value| Symbol::<i64>::new(&code, value));
    if goes_up { has_next_pass!(up, index, last, step) } else { has_next_pass!(down, index, last, step) }.condition()
}

macro_rules! operations {
    (
        {}
        unary { $($unary:ident ($from:ty) -> $to:ty = |$x:ident| $unary_body:expr;)* }
        binary { $($binary:ident $_bk:ident ($ty:ty) commutes: $_c:literal = |$a:ident, $b:ident| $body:expr;)* }
        dividing { $($dividing:ident $_dk:ident = |$n:ident, $d:ident| $quotient:expr;)* }
        tests {
            $($test:ident $_if:ident $_ifk:ident ($of:ty) not: $_n:ident, swap: $_s:ident = |$l:ident, $r:ident| $holds:expr;)*
        }
    ) => {
        impl Unary {
            /// Of its operand, and of its result.
            pub(super) fn classes(self) -> (Class, Class) {
                match self {
                    $(Self::$unary => (<$from>::CLASS, <$to>::CLASS),)*
                }
            }

            pub(super) fn compile(self, builder: &mut FunctionBuilder<'_>, operand: Value) -> Value {
                let code = RefCell::new(builder);
                match self {
                    $(Self::$unary => {
                        let $x = Symbol::<$from>::new(&code, operand);
                        <$to>::word($unary_body)
                    })*
                }
            }
        }

        impl Binary {
            /// Of its operands, and of its result.
            pub(super) fn classes(self) -> (Class, Class) {
                match self {
                    $(Self::$binary => (<$ty>::CLASS, <$ty>::CLASS),)*
                    $(Self::$dividing => (Class::Int, Class::Int),)*
                    Self::Test(test) => (test.class(), Class::Int),
                }
            }

            /// A divisor must not be 0.
            pub(super) fn compile(self, builder: &mut FunctionBuilder<'_>, operands: [Value; 2]) -> Value {
                let code = RefCell::new(builder);
                match self {
                    $(Self::$binary => {
                        let [$a, $b] = operands.map(|value| Symbol::<$ty>::new(&code, value));
                        <$ty>::word($body)
                    })*
                    $(Self::$dividing => {
                        let [$n, $d] = operands.map(|value| Symbol::<i64>::new(&code, value));
                        i64::word($quotient)
                    })*
                    Self::Test(test) => bool::word(test.symbol(&code, operands)),
                }
            }
        }

        impl Test {
            /// Of its operands.
            pub(super) fn class(self) -> Class {
                match self {
                    $(Self::$test => <$of>::CLASS,)*
                }
            }

            pub(super) fn compile(self, builder: &mut FunctionBuilder<'_>, operands: [Value; 2]) -> Condition {
                self.symbol(&RefCell::new(builder), operands).condition()
            }

            fn symbol(self, code: &dyn Writer, operands: [Value; 2]) -> Symbol<'_, bool> {
                match self {
                    $(Self::$test => {
                        let [$l, $r] = operands.map(|value| Symbol::<$of>::new(code, value));
                        $holds
                    })*
                }
            }
        }
    };
}

with_opcodes!(operations! {});

impl Writer for RefCell<&mut FunctionBuilder<'_>> {
    fn write(&self, instructions: &dyn Fn(&mut FunctionBuilder<'_>) -> Value) -> Value {
        instructions(&mut self.borrow_mut())
    }
}

impl Word for u64 {}
impl Word for i64 {}

impl Word for f64 {
    const CLASS: Class = Class::Float;
}

impl Word for bool {
    fn word(symbol: Symbol<'_, Self>) -> Value {
        symbol.code.write(&|code| {
            let test = if symbol.is_negated { IntCC::Equal } else { IntCC::NotEqual };
            let holds = code.ins().icmp_imm_u(test, symbol.value, 0);
            code.ins().uextend(I64, holds)
        })
    }
}

impl<'a, T: Word> Symbol<'a, T> {
    fn new(code: &'a dyn Writer, word: Value) -> Self {
        let value = code.write(&|code| cast(code, word, if T::CLASS == Class::Float { F64 } else { I64 }));
        Self { value, is_negated: false, code, of: PhantomData }
    }

    fn then<U>(&self, instructions: impl Fn(&mut FunctionBuilder<'_>) -> Value) -> Symbol<'a, U> {
        Symbol { value: self.code.write(&instructions), is_negated: false, code: self.code, of: PhantomData }
    }
}

/// Methods that are one instruction each, as `name(operand) -> type = instruction(its first arguments)`.
macro_rules! instructions {
    ($($name:ident($($other:ident)?) -> $to:ty = $instruction:ident($($first:expr)?);)*) => {$(
        fn $name(self $(, $other: Self)?) -> Symbol<'a, $to> {
            self.then(|code| code.ins().$instruction($($first,)? self.value $(, $other.value)?))
        }
    )*};
}

impl<'a> Symbol<'a, bool> {
    fn condition(self) -> Condition {
        Condition { value: self.value, is_negated: self.is_negated }
    }

    fn pick<T>(self, yes: Symbol<'a, T>, no: Symbol<'a, T>) -> Symbol<'a, T> {
        let (set, clear) = if self.is_negated { (no.value, yes.value) } else { (yes.value, no.value) };
        self.then(|code| code.ins().select(self.value, set, clear))
    }
}

impl<'a> Symbol<'a, u64> {
    instructions! {
        equals(other) -> bool = icmp(IntCC::Equal);
        at_most(other) -> bool = icmp(IntCC::UnsignedLessThanOrEqual);
    }
}

impl<'a> Symbol<'a, i64> {
    instructions! {
        wrapping_neg() -> i64 = ineg();
        wrapping_abs() -> i64 = iabs();
        wrapping_add(other) -> i64 = iadd();
        wrapping_sub(other) -> i64 = isub();
        wrapping_mul(other) -> i64 = imul();
        wrapping_rem(other) -> i64 = srem();
        min(other) -> i64 = smin();
        max(other) -> i64 = smax();
        less(other) -> bool = icmp(IntCC::SignedLessThan);
        at_most(other) -> bool = icmp(IntCC::SignedLessThanOrEqual);
        to_float() -> f64 = fcvt_from_sint(F64);
    }

    /// The instruction traps where the least Int is divided by -1.
    fn wrapping_div(self, divisor: Self) -> Self {
        let negates: Symbol<'a, bool> = self.then(|code| code.ins().icmp_imm_s(IntCC::Equal, divisor.value, -1));
        let divisor = negates.pick(divisor.wrapping_neg(), divisor);
        let dividend = negates.pick(self.wrapping_neg(), self);
        self.then(|code| code.ins().sdiv(dividend.value, divisor.value))
    }

    fn cast_unsigned(self) -> Symbol<'a, u64> {
        self.then(|_| self.value)
    }
}

impl<'a> Symbol<'a, f64> {
    instructions! {
        abs() -> f64 = fabs();
        sqrt() -> f64 = sqrt();
        floor() -> f64 = floor();
        ceil() -> f64 = ceil();
        to_int() -> i64 = fcvt_to_sint_sat(I64);
        equals(other) -> bool = fcmp(FloatCC::Equal);
        less(other) -> bool = fcmp(FloatCC::LessThan);
        at_most(other) -> bool = fcmp(FloatCC::LessThanOrEqual);
    }

    /// No instruction rounds halves away from zero.
    fn round(self) -> Self {
        extern "C" fn round(value: f64) -> f64 {
            value.round()
        }
        self.by_calling(round as *const (), &[self.value])
    }

    fn fmod(self, divisor: Self) -> Self {
        extern "C" fn fmod(dividend: f64, divisor: f64) -> f64 {
            opcodes::Float::fmod(dividend, divisor)
        }
        self.by_calling(fmod as *const (), &[self.value, divisor.value])
    }

    fn by_calling(self, function: *const (), args: &[Value]) -> Self {
        self.then(|code| {
            let function = address(code, function);
            call(code, function, args, F64)
        })
    }
}

macro_rules! float_operators {
    ($($operator:ident $name:ident($($other:ident)?) = $instruction:ident;)*) => {$(
        impl<'a> ops::$operator for Symbol<'a, f64> {
            type Output = Self;

            instructions! { $name($($other)?) -> f64 = $instruction(); }
        }
    )*};
}

float_operators! {
    Neg neg() = fneg;
    Add add(other) = fadd;
    Sub sub(other) = fsub;
    Mul mul(other) = fmul;
    Div div(other) = fdiv;
}

impl ops::Not for Symbol<'_, bool> {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

impl ops::Shr<u32> for Symbol<'_, u64> {
    type Output = Self;

    fn shr(self, bits: u32) -> Self {
        self.then(|code| code.ins().ushr_imm_u(self.value, i64::from(bits)))
    }
}

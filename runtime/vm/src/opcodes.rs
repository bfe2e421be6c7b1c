//! The one table of operations on words. Folding, the bytecode, the interpreter and machine code are all made from it.
//!
//! A meaning is read twice: with Rust's numbers it gives a result, and with the native tier's symbols it writes the code
//! that does. So it uses only methods and operators, which both have.

/// Passes the table to another macro, after that macro's own arguments.
///
/// Each row has the operation's name, the names of its other instructions, its operand and result types, and its
/// meaning. An instruction that ends in `K` takes a constant as its second operand.
macro_rules! with_opcodes {
    ($then:ident! { $($own:tt)* }) => {
        $then! {
            { $($own)* }
            unary {
                Not (bool) -> bool = |a| !a;
                NegateInt (i64) -> i64 = |a| a.wrapping_neg();
                NegateFloat (f64) -> f64 = |a| -a;
                AbsInt (i64) -> i64 = |a| a.wrapping_abs();
                AbsFloat (f64) -> f64 = |a| a.abs();
                Sqrt (f64) -> f64 = |a| a.sqrt();
                Widen (i64) -> f64 = |a| a.to_float();
                Truncate (f64) -> i64 = |a| a.to_int();
                Floor (f64) -> i64 = |a| a.floor().to_int();
                Ceil (f64) -> i64 = |a| a.ceil().to_int();
                Round (f64) -> i64 = |a| a.round().to_int();
                Serial (u64) -> u64 = |a| a >> $crate::Object::SLOT_BITS;
            }
            binary {
                AddInt AddIntK (i64) commutes: true = |a, b| a.wrapping_add(b);
                SubtractInt SubtractIntK (i64) commutes: false = |a, b| a.wrapping_sub(b);
                MultiplyInt MultiplyIntK (i64) commutes: true = |a, b| a.wrapping_mul(b);
                MinInt MinIntK (i64) commutes: true = |a, b| a.min(b);
                MaxInt MaxIntK (i64) commutes: true = |a, b| a.max(b);
                AddFloat AddFloatK (f64) commutes: true = |a, b| a + b;
                SubtractFloat SubtractFloatK (f64) commutes: false = |a, b| a - b;
                MultiplyFloat MultiplyFloatK (f64) commutes: true = |a, b| a * b;
                DivideFloat DivideFloatK (f64) commutes: false = |a, b| a / b;
                RemainderFloat RemainderFloatK (f64) commutes: false = |a, b| a.fmod(b);
                Magnitude MagnitudeK (f64) commutes: true = |a, b| (a * a + b * b).sqrt();
                // `f64::min` may give either zero, so these spell out their rule.
                MinFloat MinFloatK (f64) commutes: false = |a, b| b.less(a).pick(b, a);
                MaxFloat MaxFloatK (f64) commutes: false = |a, b| a.less(b).pick(b, a);
            }
            // These fault if their second operand is 0.
            dividing {
                DivideInt DivideIntK = |a, b| a.wrapping_div(b);
                RemainderInt RemainderIntK = |a, b| a.wrapping_rem(b);
            }
            // With the test for the opposite outcome, and the test for exchanged operands.
            tests {
                Equal IfEqual IfEqualK (u64) not: NotEqual, swap: Equal = |a, b| a.equals(b);
                NotEqual IfNotEqual IfNotEqualK (u64) not: Equal, swap: NotEqual = |a, b| !a.equals(b);
                LessInt IfLessInt IfLessIntK (i64) not: AtLeastInt, swap: GreaterInt = |a, b| a.less(b);
                AtMostInt IfAtMostInt IfAtMostIntK (i64) not: GreaterInt, swap: AtLeastInt = |a, b| a.at_most(b);
                GreaterInt IfGreaterInt IfGreaterIntK (i64) not: AtMostInt, swap: LessInt = |a, b| b.less(a);
                AtLeastInt IfAtLeastInt IfAtLeastIntK (i64) not: LessInt, swap: AtMostInt = |a, b| b.at_most(a);
                EqualFloat IfEqualFloat IfEqualFloatK (f64) not: NotEqualFloat, swap: EqualFloat = |a, b| a.equals(b);
                NotEqualFloat IfNotEqualFloat IfNotEqualFloatK (f64) not: EqualFloat, swap: NotEqualFloat = |a, b| !a.equals(b);
                Less IfLess IfLessK (f64) not: NotLess, swap: Greater = |a, b| a.less(b);
                AtMost IfAtMost IfAtMostK (f64) not: NotAtMost, swap: AtLeast = |a, b| a.at_most(b);
                Greater IfGreater IfGreaterK (f64) not: NotGreater, swap: Less = |a, b| b.less(a);
                AtLeast IfAtLeast IfAtLeastK (f64) not: NotAtLeast, swap: AtMost = |a, b| b.at_most(a);
                NotLess IfNotLess IfNotLessK (f64) not: Less, swap: NotGreater = |a, b| !a.less(b);
                NotAtMost IfNotAtMost IfNotAtMostK (f64) not: AtMost, swap: NotAtLeast = |a, b| !a.at_most(b);
                NotGreater IfNotGreater IfNotGreaterK (f64) not: Greater, swap: NotLess = |a, b| !b.less(a);
                NotAtLeast IfNotAtLeast IfNotAtLeastK (f64) not: AtLeast, swap: NotAtMost = |a, b| !b.at_most(a);
            }
        }
    };
}

/// Whether a counting loop has another pass: adding `step` to `index` would not pass `last`. It goes `up` if `step` is
/// positive.
macro_rules! has_next_pass {
    (up, $index:ident, $last:ident, $step:ident) => {
        $step.cast_unsigned().at_most($last.wrapping_sub($index).cast_unsigned())
    };
    (down, $index:ident, $last:ident, $step:ident) => {
        $step.wrapping_neg().cast_unsigned().at_most($index.wrapping_sub($last).cast_unsigned())
    };
}

pub(crate) use {has_next_pass, with_opcodes};

macro_rules! operations {
    (
        {}
        unary { $($unary:ident ($from:ty) -> $to:ty = |$x:ident| $unary_body:expr;)* }
        binary { $($binary:ident $_bk:ident ($ty:ty) commutes: $commutes:literal = |$a:ident, $b:ident| $body:expr;)* }
        dividing { $($dividing:ident $_dk:ident = |$n:ident, $d:ident| $quotient:expr;)* }
        tests {
            $($test:ident $_if:ident $_ifk:ident ($of:ty) not: $not:ident, swap: $swap:ident = |$l:ident, $r:ident| $holds:expr;)*
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Unary {
            $($unary,)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Binary {
            $($binary,)*
            $($dividing,)*
            Test(Test),
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Test {
            $($test,)*
        }

        impl Unary {
            #[inline(always)]
            pub fn apply(self, operand: u64) -> u64 {
                match self {
                    $(Self::$unary => {
                        let $x = <$from>::from_word(operand);
                        <$to>::to_word($unary_body)
                    })*
                }
            }
        }

        impl Binary {
            /// The result, unless the operation faults.
            #[inline(always)]
            pub fn apply(self, left: u64, right: u64) -> Option<u64> {
                match self {
                    $(Self::$binary => {
                        let ($a, $b) = (<$ty>::from_word(left), <$ty>::from_word(right));
                        Some(<$ty>::to_word($body))
                    })*
                    $(Self::$dividing => {
                        let ($n, $d) = (i64::from_word(left), i64::from_word(right));
                        ($d != 0).then(|| $quotient.to_word())
                    })*
                    Self::Test(test) => Some(test.holds(left, right).to_word()),
                }
            }

            /// The operation that gives the same result from exchanged operands.
            pub fn swapped(self) -> Option<Self> {
                match self {
                    $(Self::$binary => $commutes.then_some(self),)*
                    $(Self::$dividing => None,)*
                    Self::Test(test) => Some(Self::Test(test.swapped())),
                }
            }

            pub fn divides(self) -> bool {
                matches!(self, $(Self::$dividing)|*)
            }
        }

        impl Test {
            #[inline(always)]
            pub fn holds(self, left: u64, right: u64) -> bool {
                match self {
                    $(Self::$test => {
                        let ($l, $r) = (<$of>::from_word(left), <$of>::from_word(right));
                        $holds
                    })*
                }
            }

            pub fn negated(self) -> Self {
                match self {
                    $(Self::$test => Self::$not,)*
                }
            }

            pub fn swapped(self) -> Self {
                match self {
                    $(Self::$test => Self::$swap,)*
                }
            }
        }
    };
}

with_opcodes!(operations! {});

/// What `==`, `<` and `<=` do.
pub(crate) trait Compare: PartialOrd + Copy {
    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn less(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> bool {
        self <= other
    }
}

impl Compare for u64 {}
impl Compare for i64 {}
impl Compare for f64 {}

/// What `if` does.
trait Pick: Into<bool> {
    #[inline(always)]
    fn pick<T>(self, yes: T, no: T) -> T {
        if self.into() { yes } else { no }
    }
}

impl Pick for bool {}

trait Int: Into<i64> {
    #[inline(always)]
    fn to_float(self) -> f64 {
        self.into() as f64
    }
}

impl Int for i64 {}

pub(crate) trait Float: Into<f64> {
    /// Towards zero, and no further than an Int goes. NaN gives 0.
    #[inline(always)]
    fn to_int(self) -> i64 {
        self.into() as i64
    }

    #[inline(always)]
    fn fmod(self, divisor: f64) -> f64 {
        libm::fmod(self.into(), divisor)
    }
}

impl Float for f64 {}

/// A Rust type whose values are stored in one word.
trait Word {
    fn from_word(word: u64) -> Self;
    fn to_word(self) -> u64;
}

macro_rules! words {
    ($($ty:ty: |$word:ident| $from:expr, |$value:ident| $to:expr;)*) => {$(
        impl Word for $ty {
            #[inline(always)]
            fn from_word($word: u64) -> Self {
                $from
            }

            #[inline(always)]
            fn to_word(self) -> u64 {
                let $value = self;
                $to
            }
        }
    )*};
}

words! {
    u64: |word| word, |value| value;
    i64: |word| word.cast_signed(), |value| value.cast_unsigned();
    f64: |word| f64::from_bits(word), |value| value.to_bits();
    bool: |word| word != 0, |value| u64::from(value);
}

//! The pure nodes that compile to instructions.

use wirework_graph::{
    Type::{self, Bool, Float, Int, Text, Vec2},
    signature::{Kind, Overload, Role, Signature},
};

use crate::opcodes::{Binary, Test, Unary};

/// The code of one overload. On a Vec2, an operation works on each component, and a Float counts for both.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Intrinsic {
    Unary(Unary),
    Binary(Binary),
    /// Whether two values of any type are equal, or with `false` unequal.
    Equal(bool),
    /// An Int test, applied to the order of two Texts.
    CompareText(Test),
    Join,
    /// Gives this Bool as soon as an operand does.
    ShortCircuit(bool),
    Select,
    MakeVec2,
    SplitVec2,
    Dot,
    /// The length of the operand, or of the difference of two.
    Magnitude,
    Length,
    Index,
}

type Row = (Vec<Type>, Type, Intrinsic);

pub(super) fn all() -> Vec<(Signature, Vec<Intrinsic>)> {
    use Binary as B;
    use Intrinsic as I;
    use Test as T;
    use Unary as U;
    const ANY: Type = Type::Any(0);
    const VALUE: Type = Type::Any(1);
    let one = |from: Type, to: Type, op| -> Row { (vec![from], to, I::Unary(op)) };
    let two = |a: Type, b: Type, to: Type, op| -> Row { (vec![a, b], to, I::Binary(op)) };
    let numbers = |int, float| vec![two(Int, Int, Int, int), two(Float, Float, Float, float)];
    let vectors = |int, float| [numbers(int, float), vec![two(Vec2, Vec2, Vec2, float)]].concat();
    let ordered = |int, float| {
        let text = (vec![Text, Text], Bool, I::CompareText(int));
        vec![two(Int, Int, Bool, B::Test(int)), two(Float, Float, Bool, B::Test(float)), text]
    };
    let signed = |int, float| vec![one(Int, Int, int), one(Float, Float, float), one(Vec2, Vec2, float)];
    let only = |inputs: &[Type], output, intrinsic| -> Vec<Row> { vec![(inputs.to_vec(), output, intrinsic)] };
    let (ab, value) = (&["a", "b"][..], &["value"][..]);
    let scaling = vec![two(Vec2, Float, Vec2, B::MultiplyFloat), two(Float, Vec2, Vec2, B::MultiplyFloat)];
    let table: Vec<(&str, &str, &[&str], Vec<Row>)> = vec![
        (
            "math.add",
            "`a + b`. Ints wrap, and Texts are joined.",
            ab,
            [vectors(B::AddInt, B::AddFloat), only(&[Text, Text], Text, I::Join)].concat(),
        ),
        ("math.subtract", "`a - b`. Ints wrap.", ab, vectors(B::SubtractInt, B::SubtractFloat)),
        ("math.multiply", "`a * b`. Ints wrap.", ab, [vectors(B::MultiplyInt, B::MultiplyFloat), scaling].concat()),
        (
            "math.divide",
            "`a / b`. Ints truncate, and fault if `b` is 0.",
            ab,
            [vectors(B::DivideInt, B::DivideFloat), vec![two(Vec2, Float, Vec2, B::DivideFloat)]].concat(),
        ),
        (
            "math.remainder",
            "`a % b`, with the sign of `a`. Ints fault if `b` is 0.",
            ab,
            numbers(B::RemainderInt, B::RemainderFloat),
        ),
        ("math.min", "The smaller of two numbers.", ab, vectors(B::MinInt, B::MinFloat)),
        ("math.max", "The larger of two numbers.", ab, vectors(B::MaxInt, B::MaxFloat)),
        ("math.negate", "`-value`.", value, signed(U::NegateInt, U::NegateFloat)),
        ("math.abs", "A number without its sign.", value, signed(U::AbsInt, U::AbsFloat)),
        ("math.sqrt", "The square root.", value, vec![one(Float, Float, U::Sqrt)]),
        (
            "math.float",
            "An Int as a Float, so that dividing it keeps the fraction.",
            value,
            vec![one(Int, Float, U::Widen)],
        ),
        ("math.truncate", "A Float without its fraction.", value, vec![one(Float, Int, U::Truncate)]),
        ("math.floor", "Rounds down.", value, vec![one(Float, Int, U::Floor)]),
        ("math.ceil", "Rounds up.", value, vec![one(Float, Int, U::Ceil)]),
        ("math.round", "Rounds to the nearest Int, and halves away from zero.", value, vec![one(Float, Int, U::Round)]),
        ("compare.equal", "`a == b`, for values of any type.", ab, only(&[ANY, ANY], Bool, I::Equal(true))),
        ("compare.not_equal", "`a != b`, for values of any type.", ab, only(&[ANY, ANY], Bool, I::Equal(false))),
        ("compare.less", "`a < b`.", ab, ordered(T::LessInt, T::Less)),
        ("compare.at_most", "`a <= b`.", ab, ordered(T::AtMostInt, T::AtMost)),
        ("compare.greater", "`a > b`.", ab, ordered(T::GreaterInt, T::Greater)),
        ("compare.at_least", "`a >= b`.", ab, ordered(T::AtLeastInt, T::AtLeast)),
        (
            "logic.and",
            "Whether both hold. `b` is evaluated only if `a` is true.",
            ab,
            only(&[Bool, Bool], Bool, I::ShortCircuit(false)),
        ),
        (
            "logic.or",
            "Whether either holds. `b` is evaluated only if `a` is false.",
            ab,
            only(&[Bool, Bool], Bool, I::ShortCircuit(true)),
        ),
        ("logic.not", "The opposite.", value, vec![one(Bool, Bool, U::Not)]),
        (
            "logic.select",
            "`a` if the condition holds, or else `b`. Only that one is evaluated.",
            &["condition", "a", "b"],
            only(&[Bool, ANY, ANY], ANY, I::Select),
        ),
        ("vec2.make", "A Vec2 from its components.", &["x", "y"], only(&[Float, Float], Vec2, I::MakeVec2)),
        ("vec2.split", "The components of a Vec2.", value, only(&[Vec2], Float, I::SplitVec2)),
        ("vec2.length", "How long a Vec2 is.", value, only(&[Vec2], Float, I::Magnitude)),
        ("vec2.distance", "How far apart two points are.", ab, only(&[Vec2, Vec2], Float, I::Magnitude)),
        (
            "vec2.dot",
            "The dot product: above 0 if both point the same way, and 0 at a right angle.",
            ab,
            only(&[Vec2, Vec2], Float, I::Dot),
        ),
        ("list.length", "How many items a list has.", &["list"], only(&[Type::list(ANY)], Int, I::Length)),
        (
            "list.item",
            "`list[index]`, counting from 0. Faults if there is no such item.",
            &["list", "index"],
            only(&[Type::list(ANY), Int], ANY, I::Index),
        ),
        ("map.length", "How many entries a map has.", &["map"], only(&[Type::map(ANY, VALUE)], Int, I::Length)),
        (
            "map.item",
            "`map[key]`. Faults if there is no such key.",
            &["map", "key"],
            only(&[Type::map(ANY, VALUE), ANY], VALUE, I::Index),
        ),
    ];
    table.into_iter().map(|(id, help, pins, rows)| node_type(id, help, pins, rows)).collect()
}

fn node_type(id: &str, help: &str, pins: &[&str], rows: Vec<Row>) -> (Signature, Vec<Intrinsic>) {
    let mut signature = Signature::new(id, Kind::Pure, help);
    pins.iter().for_each(|pin| signature.add_input(pin, Type::UNKNOWN, Role::Data, None));
    let outputs = if matches!(rows[0].2, Intrinsic::SplitVec2) { &["x", "y"][..] } else { &["value"] };
    signature.outputs = outputs.iter().map(|name| (*name).into()).collect();
    signature.can_fault = rows.iter().any(|row| match row.2 {
        Intrinsic::Binary(op) => op.divides(),
        other => matches!(other, Intrinsic::Index | Intrinsic::Join),
    });
    let overload =
        |(inputs, output, intrinsic): Row| (Overload { inputs, outputs: vec![output; outputs.len()] }, intrinsic);
    let intrinsics;
    (signature.overloads, intrinsics) = rows.into_iter().map(overload).unzip();
    (signature, intrinsics)
}

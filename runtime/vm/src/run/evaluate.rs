//! Evaluates one expression that is not part of the program, for `present`, tests, consoles and watches.
//!
//! It walks the expression, but takes each operation from the opcode table, the services and the compiled functions.

use std::mem::{replace, take};

use wirework_graph::model::{Expr, ExprKind, FunctionId, Root};

use super::{Caller, Runner, Stack, Stop, interpret::division_by_zero, places, services};
use crate::{
    Data, Failure, Object, Value, Vec2,
    node::{Code, Intrinsic},
    opcodes::Test,
    program::{Entry, UnitId},
    state::{Args, InstanceId, State, Strand},
    value::{Kind, Layout},
};

pub(crate) struct Evaluation<'a, 'r> {
    pub runner: &'a mut Runner<'r>,
    pub code: &'a [Vec<Code>],
    pub object: Object,
    pub instance: Option<InstanceId>,
    pub pins: &'a [Value],
    pub items: Vec<Value>,
}

type Evaluated<T = Value> = Result<T, Failure>;

/// `present` conditions are evaluated on every tick, and must allocate nothing.
type Operands = smallvec::SmallVec<[Value; 4]>;

impl Evaluation<'_, '_> {
    pub fn value(&mut self, expr: &Expr) -> Evaluated {
        let program = self.runner.program;
        let (schema, instance) = (&*program.schema, self.instance.ok_or("this needs an object that has the graph"));
        let state = &mut self.runner.machine.state;
        Ok(match expr.kind {
            ExprKind::Constant(_) | ExprKind::Default => Value::of_literal(schema, expr, &mut |_| Object::NONE),
            ExprKind::ProjectConstant(index) => self.value(&schema.constants[index].value)?,
            // Looking must change nothing, so this creates no level.
            ExprKind::Placement(placement) => state.placed[placement.index()].into(),
            ExprKind::This => self.object.into(),
            ExprKind::Output(_, pin) => self.pins.get(pin).cloned().unwrap_or_default(),
            ExprKind::Read(Root::Variable(variable)) => state.variable(program, instance?, variable),
            ExprKind::Read(Root::Global(global)) => state.global(program, global),
            ExprKind::Read(Root::Other(graph, variable)) => {
                let (object, state) = (Object(self.value(&expr.args[0])?.word()), &self.runner.machine.state);
                state.behaviour(object, graph).map_or_else(
                    || Value::default_of(schema, &expr.ty),
                    |other| state.variable(program, other, variable),
                )
            }
            ExprKind::Read(Root::Local(_)) | ExprKind::Shared(_) => return Err("this belongs to a running flow".into()),
            ExprKind::InState(within) => state.is_in(program, instance?, within).into(),
            ExprKind::Node { id, overload, output } => match self.code[id.index()][overload] {
                Code::Intrinsic(intrinsic) => self.intrinsic(intrinsic, expr, output)?,
                Code::Function(function) => {
                    let (args, mut call) = (self.operands(expr)?, self.runner.stack.call.take().unwrap_or_default());
                    call.reset();
                    call.args.extend(args);
                    let caller = Caller { instance: self.instance, ..Caller::default() };
                    self.runner.host.call(function, self.runner.machine, &mut call, caller)?;
                    let result = call.results.drain(..).nth(output).unwrap_or_default();
                    self.runner.stack.call = Some(call);
                    result
                }
            },
            ExprKind::Call(function, result) => {
                let args = self.operands(expr)?;
                self.call(function, args)?.swap_remove(result)
            }
            ExprKind::If => self.intrinsic(Intrinsic::Select, expr, 0)?,
            ExprKind::Widen => self.intrinsic(Intrinsic::Unary(crate::opcodes::Unary::Widen), expr, 0)?,
            ExprKind::Format => self.intrinsic(Intrinsic::Join, expr, 0)?,
            ExprKind::Index => self.intrinsic(Intrinsic::Index, expr, 0)?,
            ExprKind::Field(field) => match self.value(&expr.args[0])? {
                Value::Struct(value) => value.field(field).cloned().unwrap_or_default(),
                vector => f64::from_bits(vector.pair()[field]).into(),
            },
            ExprKind::Build => Value::build(schema, &expr.ty, self.operands(expr)?.into_iter()),
            ExprKind::Item => self.items.last().cloned().unwrap_or_default(),
            ExprKind::Each => {
                let Value::List(items) = self.value(&expr.args[0])? else { return Ok(Value::default()) };
                let each = |item| {
                    self.items.push(item);
                    let result = self.value(&expr.args[1]);
                    self.items.pop();
                    result
                };
                Value::List(items.iter().map(each).collect::<Evaluated<_>>()?)
            }
        })
    }

    fn operands(&mut self, expr: &Expr) -> Evaluated<Operands> {
        expr.args.iter().map(|arg| self.value(arg)).collect()
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, expr: &Expr, output: usize) -> Evaluated {
        let program = self.runner.program;
        let args = match intrinsic {
            Intrinsic::Select | Intrinsic::ShortCircuit(_) => smallvec::smallvec![self.value(&expr.args[0])?],
            _ => self.operands(expr)?,
        };
        let lanes = |value: &Value| if let Value::Vec2(_) = value { value.pair() } else { [value.word(); 2] };
        let vector = |index: usize| args.get(index).cloned().map_or_else(Vec2::default, Vec2::from_value);
        let by_lane = |lane: &dyn Fn(usize) -> Option<u64>| {
            let (x, y) = lane(0).zip(lane(1)).ok_or_else(division_by_zero)?;
            let kind = Kind::of(&program.schema, &expr.ty);
            Evaluated::Ok(if kind == Kind::Vec2 { Value::of_pair(x, y) } else { kind.value(&program.schema, x) })
        };
        Ok(match intrinsic {
            Intrinsic::Unary(op) => by_lane(&|lane| Some(op.apply(lanes(&args[0])[lane])))?,
            Intrinsic::Binary(op) => by_lane(&|lane| op.apply(lanes(&args[0])[lane], lanes(&args[1])[lane]))?,
            Intrinsic::Equal(wanted) => (services::compare(Test::Equal, &args[0], &args[1]) == wanted).into(),
            Intrinsic::CompareText(test) => services::compare(test, &args[0], &args[1]).into(),
            Intrinsic::Join => services::format(&mut String::new(), program.limits.value_size, &args)?,
            Intrinsic::ShortCircuit(decides) if args[0] == decides.into() => decides.into(),
            Intrinsic::ShortCircuit(_) => self.value(&expr.args[1])?,
            Intrinsic::Select => self.value(&expr.args[if args[0] == true.into() { 1 } else { 2 }])?,
            Intrinsic::MakeVec2 => Value::of_pair(args[0].word(), args[1].word()),
            Intrinsic::SplitVec2 => f64::from_bits(args[0].pair()[output]).into(),
            Intrinsic::Dot => (vector(0).x * vector(1).x + vector(0).y * vector(1).y).into(),
            Intrinsic::Magnitude => (vector(0) - vector(1)).length().into(),
            Intrinsic::Length => Value::Int(args[0].size() as i64),
            Intrinsic::Index => places::index(&args[0], &args[1])?,
        })
    }

    /// Runs a pure function above whatever is paused on the stack.
    fn call(&mut self, id: FunctionId, args: Operands) -> Evaluated<Vec<Value>> {
        let (program, runner) = (self.runner.program, &mut *self.runner);
        let (schema, function) = (&*program.schema, &program.schema.functions[id]);
        let usable = |instance: &InstanceId| instance.graph == function.graph || !program.bound_functions[id.index()];
        let instance = self.instance.filter(usable).ok_or("this function needs an object that has its graph")?;
        let (layout, fields) = Layout::of(schema, function.params.values());
        let args = Args::from_fields(layout, &fields, args);
        let State { work, observer, .. } = &mut runner.machine.state;
        let was_asking = replace(&mut work.is_asking, true);
        let (before, own) = ((work.strand, was_asking, observer.take()), Stack::over(take(&mut runner.stack.spare)));
        let below = replace(runner.stack, own);
        runner.stack.reserve(program, Layout::default());
        let entry = Entry { pc: program.function_entries[id.index()], unit: UnitId::new(id.index()) };
        let mut cursor =
            runner.prepare(Strand { instance, ..Strand::default() }, entry, &args.words, &args.heap, Object::NONE);
        let stop = runner.execute(&mut cursor);
        let results = match stop {
            Stop::Returned(..) => {
                let frame = runner.stack.frame(&cursor);
                Ok(Layout::of(schema, function.results.values())
                    .1
                    .iter()
                    .map(|field| field.read(schema, frame.words, frame.heap))
                    .collect())
            }
            _ => Err(format!("{}: {}", program.location_before(cursor.pc), runner.cause(&stop)).into()),
        };
        let State { work, observer, .. } = &mut runner.machine.state;
        (work.strand, work.is_asking, *observer) = before;
        runner.stack.spare = replace(runner.stack, below).words;
        results
    }
}

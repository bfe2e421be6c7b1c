//! Lowers pure values.

use std::sync::Arc;

use wirework_graph::{
    Type,
    model::{Expr, ExprKind, Leaf, Root},
};

use super::{Loc, Lowerer, int};
use crate::{
    Object, Value,
    bytecode::HeapAt,
    compile::ir::{BlockId, Cell, Exit, Inst, Pin, Word},
    node::{Code, Intrinsic},
    opcodes::{Binary, Test, Unary},
    program::{Native, Service},
    value::Kind,
};

impl Lowerer<'_> {
    pub(super) fn word(&mut self, expr: &Expr) -> Word {
        self.expr(expr).word()
    }

    pub(super) fn exprs(&mut self, exprs: &[Arc<Expr>]) -> Vec<Loc> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> Loc {
        // Only what can fault is mapped to the pure node that it was written on.
        let own = matches!(
            expr.kind,
            ExprKind::Node { .. } | ExprKind::Call(..) | ExprKind::Index | ExprKind::Each | ExprKind::Format
        );
        let reader = self.node;
        self.node = if own { expr.node } else { reader };
        let value = self.value(expr);
        self.node = reader;
        if let Some((node, probe)) = self.gauge(expr) {
            self.probe_at(node, probe, Some(value));
        }
        value
    }

    fn value(&mut self, expr: &Expr) -> Loc {
        let (ty, args) = (&expr.ty, &expr.args[..]);
        match expr.kind {
            ExprKind::Constant(_) | ExprKind::Default => self.literal(expr),
            ExprKind::Build if is_constant(expr) => self.literal(expr),
            ExprKind::ProjectConstant(index) => self.project_constant(index),
            ExprKind::Placement(placement) => self.service_giving(Service::Placement(placement), Vec::new(), ty),
            ExprKind::This => {
                let to = self.reg();
                self.emit(Inst::This { to });
                Loc::Word(Kind::Object, Word::Slot(to))
            }
            ExprKind::Read(Root::Other(graph, variable)) => self.compute(Service::Other { graph, variable }, expr),
            ExprKind::Read(root) => self.read(root),
            ExprKind::Output(node, pin) => self.leaf(Leaf::Output(node, pin)),
            ExprKind::Shared(shared) => self.evaluate(shared, ty),
            ExprKind::Node { id, overload, output } => match self.inputs.code[id.index()][overload] {
                Code::Intrinsic(intrinsic) => self.intrinsic(intrinsic, expr, output),
                Code::Function(function) => {
                    let (mark, mut ins) = (self.lists.len(), Vec::new());
                    for arg in args {
                        ins.push(self.expr(arg));
                        self.lists.extend(ins.last().map(|value| (Arc::as_ptr(arg), *value)));
                    }
                    self.lists.truncate(mark);
                    let native = Native {
                        function,
                        acts: self.inputs.catalog[id].uses_context,
                        skip: output,
                        ..Native::default()
                    };
                    self.service_giving(Service::Native(Box::new(native)), ins, ty)
                }
            },
            ExprKind::Call(function, result) => {
                let args = self.exprs(args);
                self.call(function, &args)[result]
            }
            ExprKind::If => self.select(expr),
            ExprKind::Widen => self.intrinsic(Intrinsic::Unary(Unary::Widen), expr, 0),
            ExprKind::Format => self.compute(Service::Format, expr),
            ExprKind::Field(field) if args[0].ty == Type::Vec2 => self.intrinsic(Intrinsic::SplitVec2, expr, field),
            ExprKind::Field(field) => self.compute(Service::Field(field), expr),
            ExprKind::Index => self.intrinsic(Intrinsic::Index, expr, 0),
            ExprKind::Build => self.compute(Service::Build(ty.clone()), expr),
            ExprKind::Each => self.each(expr),
            ExprKind::Item => *self.items.last().expect("the checker allows `item` only in a per-item pin"),
            ExprKind::InState(_) => self.truth(expr),
        }
    }

    fn literal(&mut self, expr: &Expr) -> Loc {
        self.constant(Value::of_literal(self.schema, expr, &mut |_| Object::NONE), &expr.ty)
    }

    /// A table is stored once, however many nodes read it.
    fn project_constant(&mut self, index: usize) -> Loc {
        if let Some(known) = self.program.project_constants.get(&index) {
            return Loc::Heap(HeapAt::Constant(*known));
        }
        let value = self.expr(&self.schema.constants[index].value);
        if let Loc::Heap(HeapAt::Constant(stored)) = value {
            self.program.project_constants.insert(index, stored);
        }
        value
    }

    fn compute(&mut self, service: Service, expr: &Expr) -> Loc {
        let ins = self.exprs(&expr.args);
        self.service_giving(service, ins, &expr.ty)
    }

    fn evaluate(&mut self, shared: usize, ty: &Type) -> Loc {
        let evaluation = match &self.shared {
            Some((_, evaluation)) => *evaluation,
            None => {
                let counter = match self.program.evaluations {
                    Some(counter) => counter,
                    None => self.scratch(Kind::Int).at,
                };
                self.program.evaluations = Some(counter);
                let last = self.load(Cell::Global(counter));
                let next = self.binary(Binary::AddInt, last, int(1));
                self.emit(Inst::Store { cell: Cell::Global(counter), from: next });
                next
            }
        };
        let leaves = self.body.shared[shared].leaves.iter().map(|leaf| self.leaf(*leaf));
        let args: Vec<_> = [Loc::Word(Kind::Int, evaluation)].into_iter().chain(leaves).collect();
        self.pass(Pin::Out, &args);
        self.emit(Inst::Call {
            callee: self.inputs.shared_unit(self.graph, shared),
            counted: false,
            point: None,
            keeps: Vec::new(),
        });
        self.receive(Pin::Out, [ty])[0]
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, expr: &Expr, output: usize) -> Loc {
        let (kind, args) = (self.kind(&expr.ty), &expr.args);
        let lanes = |value: Loc| if let Loc::Pair(x, y) = value { [x, y] } else { [value.word(); 2] };
        let each_lane = |lowerer: &mut Self, lane: &dyn Fn(&mut Self, usize) -> Word| match kind {
            Kind::Vec2 => Loc::Pair(lane(lowerer, 0), lane(lowerer, 1)),
            _ => Loc::Word(kind, lane(lowerer, 0)),
        };
        match intrinsic {
            Intrinsic::Unary(op) => {
                let a = lanes(self.expr(&args[0]));
                each_lane(self, &|lowerer, lane| lowerer.unary(op, a[lane]))
            }
            Intrinsic::Binary(op) => {
                let [a, b] = [0, 1].map(|index| lanes(self.expr(&args[index])));
                each_lane(self, &|lowerer, lane| lowerer.binary(op, a[lane], b[lane]))
            }
            Intrinsic::Equal(_) | Intrinsic::ShortCircuit(_) => self.truth(expr),
            Intrinsic::CompareText(test) => self.compute(Service::Compare(test), expr),
            Intrinsic::Join => self.compute(Service::Format, expr),
            Intrinsic::Select => self.select(expr),
            Intrinsic::MakeVec2 => Loc::Pair(self.word(&args[0]), self.word(&args[1])),
            Intrinsic::SplitVec2 => Loc::Word(kind, lanes(self.expr(&args[0]))[output]),
            Intrinsic::Dot => {
                let [a, b] = [0, 1].map(|index| lanes(self.expr(&args[index])));
                let [x, y] = [0, 1].map(|lane| self.binary(Binary::MultiplyFloat, a[lane], b[lane]));
                Loc::Word(kind, self.binary(Binary::AddFloat, x, y))
            }
            Intrinsic::Magnitude => {
                let mut a = lanes(self.expr(&args[0]));
                if let Some(b) = args.get(1).map(|b| lanes(self.expr(b))) {
                    a = [0, 1].map(|lane| self.binary(Binary::SubtractFloat, a[lane], b[lane]));
                }
                Loc::Word(kind, self.binary(Binary::Magnitude, a[0], a[1]))
            }
            Intrinsic::Length => {
                let (of, to) = (self.expr(&args[0]).heap(), self.reg());
                self.emit(Inst::Length { to, of });
                Loc::Word(kind, Word::Slot(to))
            }
            Intrinsic::Index => {
                let [items, index] = [0, 1].map(|index| self.expr(&args[index]));
                self.item(items, index, &expr.ty, matches!(args[0].ty, Type::List(_)))
            }
        }
    }

    fn unary(&mut self, op: Unary, a: Word) -> Word {
        let to = self.reg();
        self.emit(Inst::Unary { op, to, a });
        Word::Slot(to)
    }

    pub(super) fn item(&mut self, items: Loc, index: Loc, ty: &Type, is_list: bool) -> Loc {
        if !is_list || !self.kind(ty).packs() {
            return self.service_giving(Service::Index, vec![items, index], ty);
        }
        let item = self.temp(ty);
        self.emit(Inst::Item { to: item.word_reg(), list: items.heap(), index: index.word() });
        item
    }

    fn each(&mut self, expr: &Expr) -> Loc {
        let (list, body) = (&expr.args[0], &expr.args[1]);
        let Type::List(item) = &list.ty else { unreachable!("the checker has made this a list") };
        let known =
            self.lists.iter().rev().find(|(evaluated, _)| *evaluated == Arc::as_ptr(list)).map(|(_, value)| *value);
        let items = known.unwrap_or_else(|| self.expr(list));
        let empty = self.default(&expr.ty);
        let (results, index, length, [test, pass, done]) =
            (self.snapshot(empty, &expr.ty), self.reg(), self.reg(), self.blocks());
        self.set(index, int(0));
        self.emit(Inst::Length { to: length, of: items.heap() });
        self.finish_then(Exit::Jump(test), test);
        self.finish_then(
            Exit::Branch { test: Test::LessInt, a: Word::Slot(index), b: Word::Slot(length), yes: pass, no: done },
            pass,
        );
        self.emit(Inst::Charge);
        let item = self.item(items, Loc::Word(Kind::Int, Word::Slot(index)), item, true);
        self.items.push(item);
        let result = self.expr(body);
        self.items.pop();
        self.service(Service::Push, vec![results, result], Vec::new());
        self.emit(Inst::Binary { op: Binary::AddInt, to: index, a: Word::Slot(index), b: int(1) });
        self.finish_then(Exit::Jump(test), done);
        results
    }

    fn select(&mut self, expr: &Expr) -> Loc {
        let (result, [yes, no, done]) = (self.temp(&expr.ty), self.blocks());
        self.condition(&expr.args[0], yes, no);
        for (block, choice) in [yes, no].into_iter().zip(&expr.args[1..]) {
            self.block = block;
            let value = self.expr(choice);
            self.copy(result, value);
            self.finish_then(Exit::Jump(done), done);
        }
        result
    }

    /// The value of a Bool that [`decide`](Self::decide) has a case for.
    fn truth(&mut self, expr: &Expr) -> Loc {
        let (result, [yes, no, done]) = (self.reg(), self.blocks());
        self.decide(expr, yes, no);
        for (block, value) in [(yes, 1), (no, 0)] {
            self.block = block;
            self.set(result, int(value));
            self.finish_then(Exit::Jump(done), done);
        }
        Loc::Word(Kind::Bool, Word::Slot(result))
    }

    /// Ends the block with a jump to `yes` or `no`.
    pub(super) fn condition(&mut self, expr: &Expr, yes: BlockId, no: BlockId) {
        if self.gauge(expr).is_none() {
            return self.decide(expr, yes, no);
        }
        let holds = self.word(expr);
        self.branch_on(holds, yes, no);
    }

    /// The same, with no need of the value itself.
    fn decide(&mut self, expr: &Expr, yes: BlockId, no: BlockId) {
        let code = if let ExprKind::Node { id, overload, .. } = expr.kind {
            Some(self.inputs.code[id.index()][overload])
        } else {
            None
        };
        match (&expr.kind, code, &expr.args[..]) {
            (ExprKind::InState(state), ..) => {
                self.unless_now_in_state(*state, no);
                self.finish(Exit::Jump(yes));
            }
            (_, Some(Code::Intrinsic(Intrinsic::Unary(Unary::Not))), [operand]) => self.condition(operand, no, yes),
            (_, Some(Code::Intrinsic(Intrinsic::ShortCircuit(decides))), [a, b]) => {
                let [second] = self.blocks();
                if decides {
                    self.condition(a, yes, second)
                } else {
                    self.condition(a, second, no)
                }
                self.block = second;
                self.condition(b, yes, no);
            }
            (_, Some(Code::Intrinsic(Intrinsic::Binary(Binary::Test(test)))), [a, b]) => {
                let (a, b) = (self.word(a), self.word(b));
                self.finish(Exit::Branch { test, a, b, yes, no });
            }
            (_, Some(Code::Intrinsic(Intrinsic::Equal(wanted))), [a, b]) => {
                let (a, b) = (self.expr(a), self.expr(b));
                if wanted { self.branch_on_equal(a, b, yes, no) } else { self.branch_on_equal(a, b, no, yes) }
            }
            _ => {
                let holds = self.word(expr);
                self.branch_on(holds, yes, no);
            }
        }
    }

    pub(super) fn branch_on(&mut self, holds: Word, yes: BlockId, no: BlockId) {
        self.finish(Exit::Branch { test: Test::NotEqual, a: holds, b: int(0), yes, no });
    }

    pub(super) fn branch_on_equal(&mut self, a: Loc, b: Loc, yes: BlockId, no: BlockId) {
        let (test, a, b) = match (a, b) {
            (Loc::Word(Kind::Float, a), Loc::Word(_, b)) => (Test::EqualFloat, a, b),
            (Loc::Word(Kind::Object, a), Loc::Word(_, b)) => {
                (Test::Equal, self.unary(Unary::Serial, a), self.unary(Unary::Serial, b))
            }
            (Loc::Word(_, a), Loc::Word(_, b)) => (Test::Equal, a, b),
            (Loc::Pair(x, y), Loc::Pair(other_x, other_y)) => {
                self.leave_if(Test::NotEqualFloat, x, other_x, no);
                (Test::EqualFloat, y, other_y)
            }
            _ => (
                Test::NotEqual,
                self.service_giving(Service::Compare(Test::Equal), vec![a, b], &Type::Bool).word(),
                int(0),
            ),
        };
        self.finish(Exit::Branch { test, a, b, yes, no });
    }
}

/// Whether it is a literal that names no placed object.
fn is_constant(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Constant(_) | ExprKind::Default | ExprKind::Build)
        && expr.args.iter().all(|arg| is_constant(arg))
}

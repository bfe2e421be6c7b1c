//! Lowers loops, and the nodes that watch a value for ever.

use wirework_graph::{
    Type,
    model::{Expr, Loop, NodeIndex, Vertex},
};

use super::{Loc, Lowerer, Spot, int};
use crate::{
    compile::{
        ir::{Exit, Inst, Word},
        plan::{Context, Held},
    },
    opcodes::{Binary, Test},
    program::{Label, Probe, Service, ValueId},
    value::Kind,
};

impl Lowerer<'_> {
    pub(super) fn begin_loop(&mut self, node: NodeIndex, kind: &Loop) {
        self.save(node, None);
        let done = self.spot(Spot::Done(node));
        match kind {
            Loop::For { from, to, step } => {
                let [first, last, stride] = [from, to, step].map(|bound| {
                    let value = self.expr(bound);
                    self.snapshot(value, &Type::Int)
                });
                self.hold(Held::Inner(node, "last"), last);
                self.hold(Held::Inner(node, "step"), stride);
                self.produce(node, 0, first);
                let [up, down, zero, pass] = self.blocks();
                match step.as_int() {
                    Some(1..) => self.finish(Exit::Jump(up)),
                    _ => {
                        self.leave_if(Test::GreaterInt, stride.word(), int(0), up);
                        self.finish(Exit::Branch {
                            test: Test::LessInt,
                            a: stride.word(),
                            b: int(0),
                            yes: down,
                            no: zero,
                        });
                    }
                }
                for (block, test) in [(up, Test::AtMostInt), (down, Test::AtLeastInt)] {
                    self.block = block;
                    self.finish(Exit::Branch { test, a: first.word(), b: last.word(), yes: pass, no: done });
                }
                self.block = zero;
                self.service(Service::Fault("a loop's `step` cannot be 0"), Vec::new(), Vec::new());
                self.finish_then(Exit::Unreachable, pass);
                self.emit(Inst::Charge);
                self.pass_through_body(node);
            }
            Loop::Each(items) => {
                let items = self.expr(items);
                self.hold(Held::Inner(node, "items"), items);
                // What `done` reads if there are no items.
                for (pin, output) in self.body[node].shape.outputs.iter().enumerate() {
                    let default = self.default(&output.ty);
                    self.produce(node, pin, default);
                }
                self.item_at(node, int(0));
            }
            Loop::While(_) => self.next_pass(node, kind),
            Loop::Tween { from, to, seconds, ease } => {
                let [from, to, seconds] = [from, to, seconds].map(|input| self.expr(input));
                let ticks = self.service_giving(Service::Ticks, vec![seconds], &Type::Int);
                for (name, value) in
                    [("from", from), ("to", to), ("ticks", ticks), ("tick", Loc::Word(Kind::Int, int(0)))]
                {
                    self.hold(Held::Inner(node, name), value);
                }
                self.produce(node, 0, from);
                self.go(Spot::Tween(node, *ease));
            }
        }
    }

    pub(super) fn next_pass(&mut self, node: NodeIndex, kind: &Loop) {
        let ([again], done) = (self.blocks(), self.spot(Spot::Done(node)));
        match kind {
            Loop::For { .. } => {
                let counters = [Held::Output(node, 0), Held::Inner(node, "last"), Held::Inner(node, "step")]
                    .map(|held| self.held(held));
                let [index, last, step] = counters.map(Loc::word_reg);
                self.finish_then(Exit::Count { index, last, step, again, done }, again);
                self.produce(node, 0, counters[0]);
                self.pass_through_body(node);
            }
            Loop::Each(_) => {
                let index = self.held(Held::Output(node, self.body[node].shape.outputs.len() - 1)).word();
                let next = self.binary(Binary::AddInt, index, int(1));
                self.item_at(node, next);
            }
            Loop::While(condition) => {
                self.condition(condition, again, done);
                self.block = again;
                self.emit(Inst::Charge);
                self.pass_through_body(node);
            }
            Loop::Tween { ease, .. } => {
                let [tick, ticks] = ["tick", "ticks"].map(|name| self.held(Held::Inner(node, name)).word());
                let start = self.spot(Spot::Tween(node, *ease));
                self.finish(Exit::Branch { test: Test::LessInt, a: tick, b: ticks, yes: start, no: done });
            }
        }
    }

    fn begin_pass(&mut self, node: NodeIndex) {
        let context = Context::Join(node, 0);
        self.continue_with(Some(context));
        if self.plan.breaks_by_frame(node) {
            self.join(&[context]);
        }
    }

    fn pass_through_body(&mut self, node: NodeIndex) {
        self.begin_pass(node);
        self.go(Spot::Out(node, 0));
    }

    fn item_at(&mut self, node: NodeIndex, index: Word) {
        let (items, length, [pass], done) =
            (self.held(Held::Inner(node, "items")), self.reg(), self.blocks(), self.spot(Spot::Done(node)));
        self.emit(Inst::Length { to: length, of: items.heap() });
        self.finish_then(
            Exit::Branch { test: Test::LessInt, a: index, b: Word::Slot(length), yes: pass, no: done },
            pass,
        );
        self.emit(Inst::Charge);
        let index = Loc::Word(Kind::Int, index);
        let values = match &self.body[node].shape.outputs[..] {
            [item, _] => vec![self.item(items, index, &item.ty, true), index],
            entry => {
                let pair: Vec<_> = entry[..2].iter().map(|output| self.temp(&output.ty)).collect();
                self.service(Service::EntryAt, vec![items, index], pair.clone());
                [pair, vec![index]].concat()
            }
        };
        values.into_iter().enumerate().for_each(|(pin, value)| self.produce(node, pin, value));
        self.pass_through_body(node);
    }

    /// The wait for the next tick is part of the pass, so that `break` stops it.
    pub(super) fn tween_pass(&mut self, node: NodeIndex, ease: usize) {
        let [awake] = self.blocks();
        self.emit(Inst::Charge);
        let state = ["from", "to", "tick", "ticks"].map(|name| self.held(Held::Inner(node, name)));
        self.emit(Inst::Binary { op: Binary::AddInt, to: state[2].word_reg(), a: state[2].word(), b: int(1) });
        self.begin_pass(node);
        let live = self
            .plan
            .live(Vertex::Out(node, 0))
            .iter()
            .filter(|id| self.plan.values.get(**id).0 != Held::Output(node, 0));
        let own: Vec<_> = live.copied().chain(self.plan.values.own(self.body, node)).collect();
        let (point, keeps) = self.stop(Label::Timer, awake, &own, Some(Vertex::Out(node, 0)));
        self.finish_then(Exit::Sleep { seconds: Word::Constant(0), point, keeps }, awake);
        let value = self.service_giving(Service::Blend { ease }, state.to_vec(), &self.body[node].shape.outputs[0].ty);
        self.produce(node, 0, value);
        self.go(Spot::Out(node, 0));
    }

    /// What a node that waits for `expr` needs, before and after it has fired.
    pub(super) fn watching(&self, node: NodeIndex, expr: &Expr) -> Vec<ValueId> {
        let values = &self.plan.values;
        let live = self.plan.live(Vertex::Out(node, 0)).iter().copied();
        let live = live.filter(|id| !matches!(values.get(*id).0, Held::Output(source, _) if source == node));
        live.chain(values.read_by(self.body, node, expr)).chain(values.own(self.body, node)).collect()
    }

    pub(super) fn when_true(&mut self, node: NodeIndex, condition: &Expr) {
        let (needed, [top]) = (self.watching(node, condition), self.blocks());
        self.finish_then(Exit::Jump(top), top);
        self.until(0, &needed, &|lowerer, yes, no| lowerer.condition(condition, yes, no));
        self.probe(Probe::Ran);
        self.detach(node, &needed);
        self.until(1, &needed, &|lowerer, yes, no| lowerer.condition(condition, no, yes));
        self.finish(Exit::Jump(top));
    }

    pub(super) fn on_change(&mut self, node: NodeIndex, watched: &Expr) {
        let (needed, [top]) = (self.watching(node, watched), self.blocks());
        let (first, last) = (self.expr(watched), self.held(Held::Inner(node, "last")));
        self.copy(last, first);
        self.finish_then(Exit::Jump(top), top);
        self.until(0, &needed, &|lowerer, changed, same| {
            let now = lowerer.expr(watched);
            let differs = lowerer.service_giving(Service::Differs, vec![now, last], &Type::Bool);
            lowerer.branch_on(differs.word(), changed, same);
        });
        let now = self.expr(watched);
        let now = self.snapshot(now, &watched.ty);
        self.produce(node, 1, last);
        self.copy(last, now);
        self.produce(node, 0, now);
        self.probe(Probe::Ran);
        self.detach(node, &needed);
        self.finish(Exit::Jump(top));
    }
}

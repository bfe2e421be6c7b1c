//! What a flow does along a wire, and at each node.

use std::{cell::Cell, rc::Rc};

use super::{
    MOST_STEPS, Then, Wait, World,
    scopes::{Call, Flow, Scope},
};
use crate::generated::{Does, Variable, Wire};

impl World {
    /// Starts a branch for each wire of an output, and runs `then` when all have ended.
    pub(super) fn take(&mut self, node: usize, output: usize, flow: Flow, then: Then) {
        let wires = self.graph().nodes[node].then[output].clone();
        let left = Rc::new(Cell::new(wires.len().max(1)));
        let ended: Then = Rc::new(move |world| {
            left.set(left.get() - 1);
            if left.get() == 0 {
                then(world);
            }
        });
        if wires.is_empty() {
            return ended(self);
        }
        for wire in wires {
            self.steps += 1;
            match wire {
                _ if flow.scope.is_cancelled() || self.steps >= MOST_STEPS => {}
                Wire::Break(node) => self.break_loop(node, &flow, &ended),
                Wire::In(node) => {
                    if self.step(node, flow.clone(), ended.clone()).is_none() {
                        self.fault(node, &flow);
                    }
                }
            }
        }
    }

    fn step(&mut self, node: usize, mut flow: Flow, then: Then) -> Option<()> {
        let graph = self.graph();
        let (resumed, ended) = (flow.clone(), then.clone());
        let go_on: Then = Rc::new(move |world| world.take(node, 0, resumed.clone(), ended.clone()));
        match &graph.nodes[node].does {
            Does::Start | Does::Tick(..) | Does::Input(..) | Does::Entry => unreachable!(),
            Does::Log(value) => self.lines.push(format!("{} n{node:02}: {}", self.tick, self.value(value, &flow)?)),
            Does::Set(Variable::Instance(index), value) => self.variables[*index] = self.value(value, &flow)?,
            Does::Set(Variable::Local, value) => flow.call.as_ref()?.local.set(self.value(value, &flow)?),
            Does::Capture(value) => self.produce(node, self.value(value, &flow)?, &mut flow),
            Does::Send(value, delay, priority) => {
                self.events.push((self.tick + delay, *priority, self.value(value, &flow)?))
            }
            Does::Until(condition) if self.holds(condition, &flow)? => {}
            other => {
                match other {
                    Does::Until(_) => self.waits.push((flow, Wait::Until(node), go_on)),
                    Does::Wait(ticks) => self.waits.push((flow, Wait::Tick(self.tick + ticks), go_on)),
                    Does::Branch(condition) => self.take(node, usize::from(!self.holds(condition, &flow)?), flow, then),
                    Does::Sequence => self.sequence(node, 0, flow, then),
                    Does::Race => self.race(node, &flow, &then),
                    Does::Detach => self.detach(node, flow, then),
                    Does::Call(function, value) => {
                        self.call(node, graph.functions[*function], self.value(value, &flow)?, flow, then)
                    }
                    Does::Return(value) => {
                        let (result, call) = (self.value(value, &flow)?, flow.call?);
                        call.scope.over.set(true);
                        (call.back)(self, result);
                    }
                    _ => self.pass(node, 1, flow, then),
                }
                return Some(());
            }
        }
        self.take(node, 0, flow, then);
        Some(())
    }

    fn sequence(&mut self, node: usize, step: usize, flow: Flow, then: Then) {
        if step == 3 {
            return then(self);
        }
        let inner = flow.inside(false);
        self.take(
            node,
            step,
            inner.clone(),
            Rc::new(move |world| world.sequence(node, step + 1, flow.after(&inner), then.clone())),
        );
    }

    fn pass(&mut self, node: usize, index: i64, mut flow: Flow, then: Then) {
        self.steps += 1;
        let again = match &self.graph().nodes[node].does {
            Does::For(last) => {
                if index <= (*last).max(1) {
                    self.produce(node, index, &mut flow);
                }
                Some(index <= *last)
            }
            Does::While(condition) => self.holds(condition, &flow),
            _ => unreachable!(),
        };
        match again {
            _ if self.steps >= MOST_STEPS => {}
            None => self.fault(node, &flow),
            Some(false) => self.take(node, 1, flow, then),
            Some(true) => {
                let inner = flow.inside(false);
                let (outer, broken, done) = (flow.clone(), inner.clone(), then.clone());
                let leave: Then = Rc::new(move |world| {
                    if !outer.scope.is_cancelled() {
                        world.take(node, 1, outer.after(&broken), done.clone());
                    }
                });
                self.passes.push((node, inner.clone(), leave));
                self.take(
                    node,
                    0,
                    inner.clone(),
                    Rc::new(move |world| world.pass(node, index + 1, flow.after(&inner), then.clone())),
                );
            }
        }
    }

    fn break_loop(&mut self, node: usize, flow: &Flow, then: &Then) {
        let same_call = |other: &Flow| other.call.as_ref().map(Rc::as_ptr) == flow.call.as_ref().map(Rc::as_ptr);
        let mut passes: Vec<_> = self
            .passes
            .iter()
            .filter(|pass| pass.0 == node && same_call(&pass.1) && !pass.1.scope.is_cancelled())
            .cloned()
            .collect();
        if let Some((_, inner, leave)) = passes.iter().find(|pass| flow.scope.is_inside(&pass.1.scope)) {
            inner.scope.over.set(true);
            return leave(self);
        }
        let first_wait = |inner: &Flow| {
            self.waits.iter().position(|wait| !wait.0.scope.is_cancelled() && wait.0.scope.is_inside(&inner.scope))
        };
        passes.sort_by_key(|pass| first_wait(&pass.1).unwrap_or(usize::MAX));
        passes.iter().for_each(|pass| pass.1.scope.over.set(true));
        then(self);
        passes.iter().for_each(|pass| pass.2(self));
    }

    fn race(&mut self, node: usize, flow: &Flow, then: &Then) {
        let (race, graph) = (flow.inside(false), self.graph());
        let wired: Vec<_> = (0..2).filter(|branch| !graph.nodes[node].then[*branch].is_empty()).collect();
        let finish = |branch: Flow, winner: usize| -> Then {
            let (flow, race, then) = (flow.clone(), race.clone(), then.clone());
            Rc::new(move |world| {
                let mut flow = flow.after(&race);
                branch.scope.produced.borrow().iter().for_each(|(step, value)| flow.keep(*step, *value));
                world.produce(node, winner as i64, &mut flow);
                world.take(node, 2, flow, then.clone());
            })
        };
        if wired.is_empty() {
            finish(race.inside(true), 0)(self);
        }
        for output in wired {
            let branch = race.inside(true);
            self.take(node, output, branch.clone(), finish(branch, output + 1));
        }
    }

    fn detach(&mut self, node: usize, flow: Flow, then: Then) {
        let scope = Rc::<Scope>::default();
        let call = flow
            .call
            .as_ref()
            .map(|call| Rc::new(Call { local: call.local.clone(), scope: scope.clone(), back: Box::new(|_, _| {}) }));
        let nothing: Then = Rc::new(|_| {});
        self.take(
            node,
            0,
            Flow { outputs: flow.outputs.clone(), scope: scope.clone(), event: (scope, nothing.clone()), call },
            nothing,
        );
        if !flow.scope.is_cancelled() {
            self.take(node, 1, flow, then);
        }
    }

    fn call(&mut self, node: usize, entry: usize, parameter: i64, flow: Flow, then: Then) {
        let inner = flow.inside(true);
        let back = move |world: &mut Self, result| {
            let mut flow = flow.clone();
            world.produce(node, result, &mut flow);
            world.take(node, 0, flow, then.clone());
        };
        let call = Rc::new(Call { local: Cell::new(0), scope: inner.scope.clone(), back: Box::new(back) });
        let inner = Flow { outputs: [(entry, parameter)].into(), call: Some(call.clone()), ..inner };
        self.take(entry, 0, inner, Rc::new(move |world| (call.back)(world, 0)));
    }
}

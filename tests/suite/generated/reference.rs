//! The rules of flows, written as plainly as possible: it walks the graph, and what happens next is a closure.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

use super::{Condition, Does, Graph, Value, Variable, Wire};

/// The lines that the graph gives, unless it takes too many steps.
pub fn run(graph: Graph, ticks: u64) -> Option<Vec<String>> {
    let graph = Rc::new(graph);
    let world = &mut World { graph: Some(graph), variables: [0, 2], ..World::default() };
    world.start(0, None);
    world.settle();
    for tick in 1..=ticks {
        world.tick = tick;
        for (flow, then) in world
            .waits
            .extract_if(.., |wait| matches!(wait.1, Wait::Tick(due) if due == tick))
            .map(|wait| (wait.0, wait.2))
            .collect::<Vec<_>>()
        {
            if !flow.scope.is_cancelled() {
                then(world);
            }
        }
        world.deliver([1, 2], None);
        world.settle();
    }
    (world.steps < MOST_STEPS).then(|| std::mem::take(&mut world.lines))
}

const MOST_STEPS: usize = 1500;

type Then = Rc<dyn Fn(&mut World)>;
/// The output of each step, by node.
type Outputs = BTreeMap<usize, i64>;

#[derive(Default)]
struct World {
    graph: Option<Rc<Graph>>,
    tick: u64,
    steps: usize,
    variables: [i64; 2],
    latest: Outputs,
    /// In the order that they began.
    waits: Vec<(Flow, Wait, Then)>,
    /// Due tick, priority and parameter, in the order sent.
    events: Vec<(u64, i64, i64)>,
    /// By handler: its last flow, and the events that it holds back.
    busy: BTreeMap<usize, (Rc<Scope>, VecDeque<Option<i64>>)>,
    /// Each loop's pass: the loop, the flow inside it, and what `break` does.
    passes: Vec<(usize, Flow, Then)>,
    lines: Vec<String>,
}

enum Wait {
    Tick(u64),
    Until(usize),
}

/// Something that waits for branches, and can be cancelled with them.
#[derive(Default)]
struct Scope {
    outer: Option<Rc<Scope>>,
    over: Cell<bool>,
    /// What its branches have produced.
    produced: RefCell<Outputs>,
    /// Whether that stays in here, as in a call or a race's branch.
    keeps: bool,
}

#[derive(Clone)]
struct Flow {
    outputs: Outputs,
    scope: Rc<Scope>,
    /// What a fault cancels, and what follows that.
    event: (Rc<Scope>, Then),
    call: Option<Rc<Call>>,
}

struct Call {
    local: Cell<i64>,
    scope: Rc<Scope>,
    back: Back,
}

/// What follows a call, given its result.
type Back = Box<dyn Fn(&mut World, i64)>;

impl Scope {
    fn chain(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> {
        std::iter::successors(Some(self), |scope| scope.outer.as_ref())
    }

    fn is_cancelled(self: &Rc<Self>) -> bool {
        self.chain().any(|scope| scope.over.get())
    }

    fn is_inside(self: &Rc<Self>, other: &Rc<Self>) -> bool {
        self.chain().any(|scope| Rc::ptr_eq(scope, other))
    }
}

impl Flow {
    fn inside(&self, keeps: bool) -> Self {
        Self { scope: Rc::new(Scope { outer: Some(self.scope.clone()), keeps, ..Scope::default() }), ..self.clone() }
    }

    /// This flow, once the scope of `inner` is over.
    fn after(&self, inner: &Self) -> Self {
        inner.scope.over.set(true);
        let mut flow = self.clone();
        flow.outputs.extend(inner.scope.produced.borrow().iter());
        flow
    }

    fn keep(&mut self, node: usize, value: i64) {
        self.outputs.insert(node, value);
        for scope in self.scope.chain() {
            scope.produced.borrow_mut().insert(node, value);
            if scope.keeps {
                break;
            }
        }
    }
}

impl World {
    fn graph(&self) -> Rc<Graph> {
        self.graph.clone().unwrap()
    }

    fn settle(&mut self) {
        let mut worked = true;
        while std::mem::take(&mut worked) && self.steps < MOST_STEPS {
            let due = |world: &Self| {
                (0..world.events.len())
                    .filter(|index| world.events[*index].0 <= world.tick)
                    .min_by_key(|index| -world.events[*index].1)
            };
            while let Some(next) = due(self) {
                let (.., parameter) = self.events.remove(next);
                self.deliver([3, 4], Some(parameter));
            }
            let untils = self.waits.iter().filter_map(|wait| {
                if let Wait::Until(node) = wait.1 { Some((node, wait.0.clone(), wait.2.clone())) } else { None }
            });
            for (node, flow, then) in untils.collect::<Vec<_>>() {
                let graph = self.graph();
                let Does::Until(condition) = &graph.nodes[node].does else { unreachable!() };
                let holds = if flow.scope.is_cancelled() { Some(false) } else { self.holds(condition, &flow) };
                worked |= holds != Some(false);
                match holds {
                    Some(true) => {
                        self.waits.retain(|wait| !Rc::ptr_eq(&wait.2, &then));
                        then(self);
                    }
                    Some(false) => {}
                    None => self.fault(node, &flow),
                }
            }
        }
    }

    fn deliver(&mut self, handlers: [usize; 2], parameter: Option<i64>) {
        let (graph, mut chosen) = (self.graph(), Vec::new());
        for handler in handlers {
            let (Does::Tick(busy, when) | Does::Input(busy, when)) = &graph.nodes[handler].does else { unreachable!() };
            let (scope, outputs) =
                (Rc::<Scope>::default(), parameter.map(|value| (handler, value)).into_iter().collect());
            let flow = Flow { outputs, scope: scope.clone(), event: (scope, Rc::new(|_| {})), call: None };
            match self.holds(when, &flow) {
                Some(holds) => chosen.extend(holds.then_some((handler, *busy))),
                None => self.fault(handler, &flow),
            }
        }
        for (handler, busy) in chosen {
            match (self.busy.get_mut(&handler).filter(|(scope, _)| !scope.over.get()), busy) {
                (Some(_), "ignore") => continue,
                (Some((scope, _)), "restart") => scope.over.set(true),
                (Some((_, held)), "queue") => {
                    held.push_back(parameter);
                    continue;
                }
                _ => {}
            }
            self.start(handler, parameter);
        }
    }

    fn start(&mut self, handler: usize, parameter: Option<i64>) {
        let scope = Rc::<Scope>::default();
        self.busy.entry(handler).or_default().0 = scope.clone();
        let own = scope.clone();
        let ended: Then = Rc::new(move |world| {
            own.over.set(true);
            if let Some(next) = world.busy.get_mut(&handler).and_then(|(_, held)| held.pop_front()) {
                world.start(handler, next);
            }
        });
        let mut flow =
            Flow { outputs: Outputs::new(), scope: scope.clone(), event: (scope, ended.clone()), call: None };
        parameter.into_iter().for_each(|value| self.produce(handler, value, &mut flow));
        self.take(handler, 0, flow, ended);
    }

    fn fault(&mut self, node: usize, flow: &Flow) {
        self.lines.push(format!("{} fault n{node:02}", self.tick));
        flow.event.0.over.set(true);
        flow.event.1(self);
    }

    fn produce(&mut self, node: usize, value: i64, flow: &mut Flow) {
        flow.keep(node, value);
        if flow.call.is_none() {
            self.latest.insert(node, value);
        }
    }

    /// None is a fault.
    fn value(&self, value: &Value, flow: &Flow) -> Option<i64> {
        Some(match value {
            Value::Int(number) => *number,
            Value::Read(Variable::Instance(index)) => self.variables[*index],
            Value::Read(Variable::Local) => flow.call.as_ref()?.local.get(),
            Value::Output(node) => flow.outputs.get(node).or(self.latest.get(node)).copied().unwrap_or(0),
            Value::Operator(operator, operands) => {
                match (self.value(&operands[0], flow)?, operator, self.value(&operands[1], flow)?) {
                    (a, '+', b) => a.wrapping_add(b),
                    (a, '-', b) => a.wrapping_sub(b),
                    (a, '*', b) => a.wrapping_mul(b),
                    (a, _, b) => (b != 0).then(|| a.wrapping_rem(b))?,
                }
            }
        })
    }

    fn holds(&self, Condition(a, b): &Condition, flow: &Flow) -> Option<bool> {
        Some(self.value(a, flow)? < self.value(b, flow)?)
    }

    /// Starts a branch for each wire of an output, and runs `then` when all have ended.
    fn take(&mut self, node: usize, output: usize, flow: Flow, then: Then) {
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

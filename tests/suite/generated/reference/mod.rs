//! The rules of flows, written as plainly as possible: it walks the graph, and what happens next is a closure.
//!
//! Ticks, events and values are here. `steps` has what each node does, and `scopes` what a flow is inside.

mod scopes;
mod steps;

use std::{
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

use self::scopes::{Flow, Outputs, Scope};
use super::{Condition, Does, Graph, Value, Variable};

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
}

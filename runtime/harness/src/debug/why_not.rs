//! Why a node has not run: a search back from it, for the places where flows have stopped.

use std::collections::{BTreeSet, VecDeque};

use wirework_graph::{
    Name,
    model::{Checked, Node, Op, Page, PortId, Trigger},
};
use wirework_vm::{Location, Moment, Object, Traced, Waiter};

use super::{Debugger, Finding, Sight, why::Spot};

/// A way that flows come to a node.
struct Approach {
    from: Spot,
    /// The wire's output. Without one, `from` sends an event, makes a call, changes state or changes a link.
    output: Option<Name>,
}

/// An `event.connect` or an `event.disconnect`.
struct Link {
    at: Spot,
    connects: bool,
    output: PortId,
}

/// Enough to show every way that a quest can be stuck, and few enough to read.
const MOST_FINDINGS: usize = 12;

impl Debugger {
    /// Where the flows that could lead to a node have stopped since it last ran, nearest first.
    pub fn why_not(&self, at: &Location, object: Object) -> Vec<Finding> {
        let is_about_to_run = self.game.vm.position().is_some_and(|position| position.at == *at);
        let Some(target) = self.find(at).filter(|_| !is_about_to_run) else { return Vec::new() };
        let since = self.sights.node(object, at).and_then(|sight| sight.ran).map(|(moment, _)| moment);
        let search = Search { debugger: self, target, object, since, waiters: self.game.vm.waiters().collect() };
        let (mut findings, mut seen, mut pending) = (Vec::new(), BTreeSet::from([target]), VecDeque::from([target]));
        while let Some(spot) = pending.pop_front().filter(|_| findings.len() < MOST_FINDINGS) {
            let mut approaches = search.missing_links(spot);
            approaches.extend(self::approaches(self.project.checked(), spot));
            if let Some(finding) = search.at_event(spot, &approaches) {
                findings.push(finding);
                continue;
            }
            for approach in approaches {
                match search.stop(&approach) {
                    Some(stop) if !findings.contains(&stop) => findings.push(stop),
                    None if seen.insert(approach.from) => pending.push_back(approach.from),
                    _ => {}
                }
            }
        }
        findings
    }
}

struct Search<'a> {
    debugger: &'a Debugger,
    target: Spot,
    object: Object,
    since: Option<Moment>,
    waiters: Vec<Waiter>,
}

impl Search<'_> {
    /// What has kept an event node from running, unless that lies with those who send its event.
    fn at_event(&self, spot: Spot, approaches: &[Approach]) -> Option<Finding> {
        let (node, at) = (self.node(spot), self.location(spot));
        let refusal = self.latest(spot).and_then(|(_, (moment, object, what))| {
            let text = match what {
                Traced::Ignored => "ignored its event, because its last flow still ran".into(),
                Traced::Declined => format!("heard its event while {} was false", self.debugger.setting(&at)?),
                Traced::OutOfState => "was not in its state when its event came".into(),
                Traced::SwitchedOff => "is switched off, since it passed the step limit".into(),
                _ => return None,
            };
            Some(Finding { at: at.clone(), object: *object, moment: Some(Moment { step: 0, ..*moment }), text })
        });
        let text = match () {
            () if refusal.is_some() || !approaches.is_empty() => return refusal,
            () if node.shape.is_pure() => "is pure, so it runs only when a step reads it",
            () if matches!(node.page, Page::Function(_)) && node.shape.flow_in.is_empty() => "is called by no node",
            () if node.handlers.is_empty() => "has no wire that leads to it",
            () if self.waiter(spot).is_some() => return self.waiter(spot),
            () if self.since.is_some() => "has not had its event since",
            () => "has not had its event",
        };
        Some(Finding { at, object: Object::NONE, moment: None, text: text.into() })
    }

    /// Why a flow that has come to a node has not gone on this way. It gives nothing if none has come.
    fn stop(&self, approach: &Approach) -> Option<Finding> {
        let (node, at) = (self.node(approach.from), self.location(approach.from));
        if let Some(waiting) = self.waiter(approach.from).filter(|_| approach.output.is_some()) {
            return Some(waiting);
        }
        let (sight, (_, object, what)) = self.latest(approach.from)?;
        let (ran, _) = sight.ran.filter(|(ran, _)| Some(*ran) > self.since)?;
        let text = match (what, &approach.output) {
            (Traced::Faulted, _) => "faulted".into(),
            (Traced::Ran, _) if self.debugger.now() == ran => "is about to run".into(),
            (_, None) if matches!(node.op, Op::Link { .. }) => "removed the link that leads here".into(),
            (Traced::Ran | Traced::Took(_), None) => "sent it, but it did not reach this object".into(),
            (_, Some(output)) if sight.left_by(output) >= Some(ran) => return None,
            (Traced::Took(taken), Some(_))
                if node.shape.flow_out.iter().position(|own| own == taken).is_some_and(|own| node.joins(own)) =>
            {
                return Some(self.waiter_after(approach.from).unwrap_or(Finding {
                    at,
                    object: *object,
                    moment: Some(ran),
                    text: format!("took `{taken}`, and that was cancelled before it ended"),
                }));
            }
            (Traced::Took(taken), Some(_)) => format!("took `{taken}`{}", self.because(&at, sight)),
            (Traced::Waits, _) => "was cancelled while it waited".into(),
            (Traced::Ran, _) if matches!(node.op, Op::Call(..)) => "made a call that has not returned".into(),
            (Traced::Ran, _) if !node.passes_through() => return None,
            (Traced::Ran, _) if matches!(node.op, Op::Scope(_)) => {
                return self.waiter_after(approach.from);
            }
            (Traced::Ran, _) => "let nothing through".into(),
            _ => return None,
        };
        Some(Finding { at, object: *object, moment: Some(ran), text })
    }

    /// Each `event.connect` to a node's event that has never run, and each `event.disconnect` that has had the last word.
    fn missing_links(&self, target: Spot) -> Vec<Approach> {
        let links = Vec::from_iter(links_to(self.debugger.project.checked(), self.node(target)));
        let ran = |link: &Link, object| {
            self.debugger.sights.node(object, &self.location(link.at))?.ran.map(|(moment, _)| moment)
        };
        let is_missing = |link: &&Link| {
            if link.connects {
                return ran(link, Object::NONE).is_none();
            }
            let makers = links.iter().filter(|other| other.connects && other.output == link.output);
            let made = makers.filter_map(|maker| ran(maker, Object::NONE)).max();
            made.is_some() && ran(link, self.object_at(link.at)) > made.max(self.since)
        };
        links.iter().filter(is_missing).map(|link| Approach { from: link.at, output: None }).collect()
    }

    /// What a node has read to choose its way.
    fn because(&self, at: &Location, sight: &Sight) -> String {
        match (&sight.inputs[..], self.debugger.setting(at)) {
            ([(_, value)], Some(setting)) => format!(", because {setting} was {value}"),
            _ => String::new(),
        }
    }

    fn waiter(&self, spot: Spot) -> Option<Finding> {
        let (at, object) = (self.location(spot), self.object_at(spot));
        let here =
            self.waiters.iter().filter(|waiter| waiter.at == at && (object.is_none() || waiter.object == object));
        let waiter = here.min_by_key(|waiter| waiter.object)?;
        let moment =
            self.debugger.sights.node(waiter.object, &at).and_then(|sight| sight.ran).map(|(moment, _)| moment);
        Some(Finding { at, object: waiter.object, moment, text: self.debugger.waiting(waiter) })
    }

    /// The nearest wait among all that a node has started, and that it waits for in turn.
    fn waiter_after(&self, (graph, from): Spot) -> Option<Finding> {
        let (mut seen, mut pending) = (BTreeSet::from([from]), VecDeque::from([from]));
        while let Some(index) = pending.pop_front() {
            if let Some(waiter) = self.waiter((graph, index)) {
                return Some(waiter);
            }
            let node = self.node((graph, index));
            let outputs = node.then.iter().enumerate().filter(|(output, _)| index != from || node.joins(*output));
            pending
                .extend(outputs.flat_map(|(_, wires)| wires).map(|wire| wire.node).filter(|next| seen.insert(*next)));
        }
        None
    }

    /// What a node has last done, if that was after the target last ran.
    fn latest(&self, spot: Spot) -> Option<(&Sight, &(Moment, Object, Traced))> {
        let sight = self.debugger.sights.node(self.object_at(spot), &self.location(spot))?;
        Some((sight, sight.latest.as_ref().filter(|(moment, ..)| Some(*moment) >= self.since)?))
    }

    /// Nodes of other graphs count on any object.
    fn object_at(&self, (graph, _): Spot) -> Object {
        if graph == self.target.0 { self.object } else { Object::NONE }
    }

    fn node(&self, (graph, node): Spot) -> &Node {
        &self.debugger.project.checked().bodies[graph.index()][node]
    }

    fn location(&self, spot: Spot) -> Location {
        Location {
            file: self.debugger.project.checked().schema.graphs[spot.0].file.clone(),
            node: self.node(spot).id.clone(),
        }
    }
}

/// Every wire into a node, and every node that raises its event or calls its function.
fn approaches(checked: &Checked, (graph, index): Spot) -> Vec<Approach> {
    let (body, mut found) = (&checked.bodies[graph.index()], Vec::new());
    let target = &body[index];
    for (from, node) in body.iter().filter(|(_, node)| node.passes_through() || !node.handlers.is_empty()) {
        let outputs = node.then.iter().zip(&node.shape.flow_out);
        let leading =
            outputs.filter(|(wires, _)| wires.iter().any(|wire| wire.node == index && !target.is_break(wire.input)));
        found.extend(leading.map(|(_, output)| Approach { from: (graph, from), output: Some(output.clone()) }));
    }
    if target.handlers.is_empty() && !body.entries.contains(&index) {
        return found;
    }
    let hears = |port: PortId| self::hears(target, port);
    let linked = Vec::from_iter(links_to(checked, target).filter(|link| link.connects).map(|link| link.output));
    for (other, body) in checked.schema.graphs.ids().zip(&checked.bodies) {
        let raises = |node: &Node| match (&node.op, target.page) {
            (Op::Emit(port, _), _) => hears(*port) || linked.contains(port),
            (Op::Send(send), _) => hears(send.port),
            (Op::Ports(inputs), _) => inputs.iter().flatten().any(|send| hears(send.port)),
            (Op::Place { inputs, .. }, _) => inputs.iter().any(|(port, _)| hears(*port)),
            (Op::Call(callee, _), Page::Function(own)) => *callee == own,
            (Op::Go(state), Page::State(own)) if other == graph => {
                let enters = target.handlers.iter().any(|handler| handler.trigger == Trigger::Enter);
                enters && checked.schema.graphs[graph].states[own].span.contains(&state.index())
            }
            _ => false,
        };
        found.extend(
            body.iter()
                .filter(|(_, node)| raises(node))
                .map(|(from, _)| Approach { from: (other, from), output: None }),
        );
    }
    found
}

/// The nodes that make or remove a link to a port that a node hears.
fn links_to<'a>(checked: &'a Checked, target: &'a Node) -> impl Iterator<Item = Link> {
    let bodies = checked.schema.graphs.ids().zip(&checked.bodies).filter(|_| !target.handlers.is_empty());
    bodies.flat_map(move |(graph, body)| {
        body.iter().filter_map(move |(index, node)| match node.op {
            Op::Link { connect, output, input, .. } if hears(target, input) => {
                Some(Link { at: (graph, index), connects: connect, output })
            }
            _ => None,
        })
    })
}

fn hears(node: &Node, port: PortId) -> bool {
    node.handlers.iter().any(|handler| handler.trigger.port() == Some(port))
}

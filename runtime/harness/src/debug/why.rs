//! Why a node has run, and the words for what nodes do and wait for.

use wirework_graph::{
    document::Input,
    model::{ExprKind, GraphId, NodeIndex, Op, Root},
};
use wirework_vm::{Awaited, Link, Location, Moment, Object, Role, Variable, Waiter};

use super::{Debugger, Sight};

/// One line of an explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The node that it is about.
    pub at: Location,
    /// The object that it was on, or none.
    pub object: Object,
    /// The moment to go to, to see it.
    pub moment: Option<Moment>,
    /// What the node did, as the rest of a sentence that begins with its id.
    pub text: String,
}

pub(super) type Spot = (GraphId, NodeIndex);

const MOST_LINKS: usize = 50;

impl Debugger {
    /// The last run of a node on an object, or with none on any, and then the events behind that, latest first.
    pub fn why(&self, at: &Location, object: Object) -> Vec<Finding> {
        let Some((sight, (moment, object))) = self.sights.node(object, at).and_then(|sight| Some((sight, sight.ran?)))
        else {
            return Vec::new();
        };
        let (mut findings, mut links) = (Vec::new(), sight.cause.links().peekable());
        while let Some(link) = links.next().filter(|_| findings.len() < MOST_LINKS) {
            findings.push(self.finding(&link.at, link.object, link.moment, link.role));
            // The VM does not know what has woken a condition that it tests on every tick.
            let is_unexplained = link.role == Role::Woke
                && links.peek().is_none_or(|next| matches!(next.role, Role::Started | Role::Woke));
            if let Some((write, writer)) = self.waking_write(link).filter(|_| is_unexplained) {
                findings.push(write);
                links = writer.cause.links().peekable();
            }
        }
        if findings.first().is_none_or(|first| first.at != *at) {
            findings.insert(0, Finding { at: at.clone(), object, moment: Some(moment), text: "ran".into() });
        }
        findings
    }

    /// What a flow waits for, as the rest of a sentence that begins with its node's id.
    pub fn waiting(&self, waiter: &Waiter) -> String {
        let what = match &waiter.awaited {
            Awaited::Ticks(ticks) if *ticks < 10 => format!("waits {ticks} tick{}", if *ticks == 1 { "" } else { "s" }),
            Awaited::Ticks(ticks) => {
                format!("waits {:.1} s", *ticks as f64 / f64::from(self.game.vm.schema().project.tick_rate()))
            }
            Awaited::Condition if self.node(&waiter.at).is_some_and(|node| matches!(node.op, Op::OnChange(_))) => {
                format!("waits for a change of {}", self.setting(&waiter.at).unwrap_or_else(|| "its value".into()))
            }
            Awaited::Condition => {
                format!("waits for {}", self.setting(&waiter.at).unwrap_or_else(|| "its condition".into()))
            }
            Awaited::Event(port) => format!("waits for `{port}`"),
            Awaited::Turn => "waits for its turn".into(),
            Awaited::Cutscene => "waits for another cutscene".into(),
            _ => {
                let node = self.document(&waiter.at);
                let (family, _) = node.and_then(|node| node.is.split_once('.')).unwrap_or_default();
                match family {
                    "dialogue" | "ui" | "menu" => "waits for the player".into(),
                    "" => "waits for the world".into(),
                    "quest" => {
                        format!("waits for {}", self.setting(&waiter.at).unwrap_or_else(|| "its objective".into()))
                    }
                    "screen" => "waits for its screen".into(),
                    _ => format!("waits for its {} to end", node.map_or("", |node| &node.is)),
                }
            }
        };
        if waiter.is_stopped { format!("{what}, on a stopped clock") } else { what }
    }

    fn finding(&self, at: &Location, object: Object, moment: Moment, role: Role) -> Finding {
        let setting = |otherwise: &str| self.setting(at).unwrap_or_else(|| otherwise.into());
        let text = match role {
            Role::Started => format!("started a flow {}", self.trigger(at)),
            Role::Woke => format!("woke: {}", setting("what it waited for came")),
            Role::Wrote => format!("changed {}", setting("a variable")),
            Role::Spawned => "made the object".into(),
            _ => format!("sent {}", setting("its event")),
        };
        Finding { at: at.clone(), object, moment: Some(moment), text }
    }

    /// The last write of a variable that a node reads, if that was while it waited and its writer has not run since.
    fn waking_write(&self, woke: &Link) -> Option<(Finding, &Sight)> {
        let ((graph, _), schema) = (self.find(&woke.at)?, &self.project.checked().schema);
        let mut read = Vec::new();
        for expr in self.node(&woke.at)?.exprs() {
            expr.walk(&mut |part| match part.kind {
                ExprKind::Read(Root::Global(global)) => {
                    read.push(Variable::Global(schema.globals.name(global).clone()))
                }
                ExprKind::Read(Root::Variable(own)) => {
                    let name = schema.graphs[graph].variables.name(own).clone();
                    read.push(Variable::Of(woke.object, schema.graphs.name(graph).clone(), name));
                }
                _ => {}
            });
        }
        let began =
            self.sights.node(woke.object, &woke.at)?.ran.map(|(moment, _)| moment).filter(|ran| *ran < woke.moment);
        let writes = read.iter().filter_map(|variable| self.sights.last_write(variable));
        let (moment, at) = writes.filter(|(moment, _)| Some(*moment) > began && *moment < woke.moment).max()?;
        let writer = self.sights.node(Object::NONE, at)?;
        let (_, object) = writer.ran.filter(|(ran, _)| ran == moment)?;
        Some((self.finding(at, object, *moment, Role::Wrote), writer))
    }

    fn document(&self, at: &Location) -> Option<&wirework_graph::document::Node> {
        self.project.documents().graphs.get(&at.file)?.nodes.get(&at.node)
    }

    /// The expression or name that says most about a node, in backticks.
    pub(super) fn setting(&self, at: &Location) -> Option<String> {
        let with = &self.document(at)?.with;
        ["condition", "when", "port", "name", "state", "value"].iter().find_map(|pin| match with.get(*pin)? {
            Input::Expr(text) => Some(format!("`{text}`")),
            Input::Name(name) => Some(format!("`{name}`")),
            Input::Wire(source) => Some(format!("`{source}`")),
            _ => None,
        })
    }

    fn trigger(&self, at: &Location) -> String {
        let Some(node) = self.document(at) else { return "on its event".into() };
        match node.with.get("port").or(node.with.get("action")) {
            Some(Input::Name(port)) => format!("on `{port}`"),
            _ => format!("on `{}`", node.is),
        }
    }
}

//! What checked nodes do, and the events that start them.

use std::{ops::Range, sync::Arc};

use smallvec::{SmallVec, smallvec};

use super::{Expr, FunctionId, GraphId, NodeIndex, Place, PlacementId, PortId, PrefabId, StateId};
use crate::{Name, signature::NodeTypeId};

/// A flow wire's far end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wire {
    /// The node that runs.
    pub node: NodeIndex,
    /// The index of its flow input.
    pub input: usize,
    /// Whether it closes a ring, so that taking it counts as a loop's pass.
    pub back: bool,
}

/// What a node does when a flow reaches it. The control nodes' help says more.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "fields are the pins of the same name")]
pub enum Op {
    /// Nothing: it is pure, an event or a function's entry.
    #[default]
    None,
    /// Takes the first output if true, or else the second.
    Branch(Arc<Expr>),
    /// Takes the output of the first equal case, or else the last output.
    Switch { value: Arc<Expr>, cases: Vec<Arc<Expr>> },
    /// `flow.sequence`
    Sequence,
    /// Any loop. Its outputs are `body` and `done`.
    Loop(Loop),
    /// Runs its other outputs in a scope of their own, and then takes its last, `done`.
    Scope(Scope),
    /// `screen.open`, with the exposed variables that are given. Its outputs are the graph's, and then `closed`.
    Open { graph: GraphId, mode: ScreenMode, variables: Vec<(usize, Arc<Expr>)> },
    /// `flow.detach`
    Detach,
    /// `flow.wait` and `state.after`
    Wait(Arc<Expr>),
    /// `flow.wait_until`
    WaitUntil(Arc<Expr>),
    /// `flow.wait_event`. Its outputs are the port's parameters, then the sender.
    WaitEvent { port: PortId, from: Arc<Expr> },
    /// `event.when_true`
    WhenTrue(Arc<Expr>),
    /// `event.on_change`
    OnChange(Arc<Expr>),
    /// `var.set` and `object.set`
    Set(Place, Arc<Expr>),
    /// `var.capture`
    Capture(Arc<Expr>),
    /// `event.emit`
    Emit(PortId, Vec<Arc<Expr>>),
    /// Any sending node.
    Send(Send),
    /// `object.ports`: what each flow input sends.
    Ports(Vec<Vec<Send>>),
    /// `graph.place`: the exposed variables that are given, and what each flow input sends.
    Place { graph: GraphId, variables: Vec<(usize, Arc<Expr>)>, inputs: Vec<(PortId, Vec<Arc<Expr>>)> },
    /// `event.consume`
    Consume,
    /// `event.cancel`
    Cancel(PortId),
    /// `event.connect` and `event.disconnect`
    Link { connect: bool, source: Arc<Expr>, output: PortId, target: Arc<Expr>, input: PortId },
    /// `object.spawn`, with the exposed variables that are given.
    Spawn { prefab: PrefabId, position: Arc<Expr>, variables: Vec<(GraphId, usize, Arc<Expr>)> },
    /// `function.call`
    Call(FunctionId, Vec<Arc<Expr>>),
    /// `function.return`
    Return(Vec<Arc<Expr>>),
    /// `state.go`
    Go(StateId),
    /// A step that is a Rust function.
    Native(Native),
}

/// The kinds of node that have a scope of their own.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "fields are the pins of the same name")]
pub enum Scope {
    /// `flow.race`, with the number of each branch.
    Race(Vec<i64>),
    /// `cutscene.play`
    Cutscene { skippable: bool },
    /// `input.lock`
    InputLock,
    /// `quest.stage`. Its outputs are `objectives`, `meanwhile` and `done`.
    Stage { name: Name, text: Name },
}

/// What a screen does to what is beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenMode {
    /// Stops it.
    Pause,
    /// Stops it and hides it.
    Cover,
    /// Only takes its input.
    Over,
}

/// The kinds of loop.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "fields are the pins of the same name")]
pub enum Loop {
    /// `flow.for`
    For { from: Arc<Expr>, to: Arc<Expr>, step: Arc<Expr> },
    /// `flow.for_each` and `flow.for_entries`. The last output is the index.
    Each(Arc<Expr>),
    /// `flow.while`
    While(Arc<Expr>),
    /// `flow.tween`, with the index of its easing.
    Tween { from: Arc<Expr>, to: Arc<Expr>, seconds: Arc<Expr>, ease: usize },
}

/// A call of a node type's Rust function.
#[derive(Clone, Debug)]
pub struct Native {
    /// The node type.
    pub id: NodeTypeId,
    /// Which of its overloads.
    pub overload: usize,
    /// The variable that it changes, which is its first pin.
    pub place: Option<Place>,
    /// Its other pins.
    pub args: Vec<Arc<Expr>>,
}

/// One event to send.
#[derive(Clone, Debug)]
pub struct Send {
    /// Who gets it.
    pub to: Recipients,
    /// The input port or project event.
    pub port: PortId,
    /// The port's parameters.
    pub args: Vec<Arc<Expr>>,
    /// In seconds.
    pub delay: Arc<Expr>,
    /// Higher is delivered first.
    pub priority: Arc<Expr>,
}

/// Who gets an event.
#[derive(Clone, Debug)]
pub enum Recipients {
    /// One object.
    Object(Arc<Expr>),
    /// An object and then its ancestors.
    Bubble(Arc<Expr>),
    /// Each object of a list.
    Each(Arc<Expr>),
    /// Every listener.
    All,
}

/// An event that starts a flow.
#[derive(Clone, Debug)]
pub struct Handler {
    /// The event.
    pub trigger: Trigger,
    /// What happens while its last flow still runs.
    pub busy: Busy,
    /// Handlers of one event run by this, then by node id.
    pub order: i64,
    /// It runs only if this holds.
    pub when: Option<Arc<Expr>>,
    /// The flow output that it takes. With none, it runs its node's own [`Op`].
    pub output: Option<usize>,
    /// The data outputs that take the event's parameters.
    pub params: Range<usize>,
    /// The data output that takes the sender.
    pub sender: Option<usize>,
}

/// What starts a handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The instance's creation.
    Start,
    /// Each tick.
    Tick,
    /// Entering the node's state.
    Enter,
    /// Leaving the node's state.
    Exit,
    /// A port or event. For an output port, from any instance.
    Port(PortId),
    /// An output port of one placed object.
    Placement(PortId, PlacementId),
    /// An output port of the graph that this node places.
    Part(PortId),
    /// The alarm that this node set. It enters by the input after the node's last.
    Alarm,
}

/// What an event does while its handler's last flow still runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Busy {
    /// Starts another flow.
    Parallel,
    /// Nothing.
    Ignore,
    /// Cancels that flow and starts anew.
    Restart,
    /// Starts when that flow has ended.
    Queue,
}

impl Trigger {
    /// The port that it hears, if it is one.
    pub fn port(self) -> Option<PortId> {
        if let Self::Port(port) | Self::Placement(port, _) | Self::Part(port) = self { Some(port) } else { None }
    }
}

impl Op {
    /// Every expression that it evaluates.
    pub fn exprs(&self) -> impl Iterator<Item = &Arc<Expr>> {
        let all: SmallVec<[_; 4]> = match self {
            Self::None | Self::Sequence | Self::Scope(_) | Self::Detach | Self::Consume => SmallVec::new(),
            Self::Cancel(_) | Self::Go(_) => SmallVec::new(),
            Self::Branch(expr) | Self::Wait(expr) | Self::WaitUntil(expr) | Self::WhenTrue(expr) => smallvec![expr],
            Self::OnChange(expr) | Self::Capture(expr) | Self::Loop(Loop::Each(expr) | Loop::While(expr)) => {
                smallvec![expr]
            }
            Self::Switch { value: expr, .. } | Self::WaitEvent { from: expr, .. } => smallvec![expr],
            Self::Loop(Loop::For { from, to, step: last } | Loop::Tween { from, to, seconds: last, .. }) => {
                smallvec![from, to, last]
            }
            Self::Set(place, value) => place.exprs().chain([value]).collect(),
            Self::Emit(_, args) | Self::Call(_, args) | Self::Return(args) => args.iter().collect(),
            Self::Send(send) => send.exprs().collect(),
            Self::Ports(inputs) => inputs.iter().flatten().flat_map(Send::exprs).collect(),
            Self::Place { variables, inputs, .. } => {
                variables.iter().map(|(_, value)| value).chain(inputs.iter().flat_map(|(_, args)| args)).collect()
            }
            Self::Open { variables, .. } => variables.iter().map(|(_, value)| value).collect(),
            Self::Link { source, target, .. } => smallvec![source, target],
            Self::Spawn { position, variables, .. } => {
                variables.iter().map(|(.., value)| value).chain([position]).collect()
            }
            Self::Native(native) => native.place.iter().flat_map(Place::exprs).chain(&native.args).collect(),
        };
        all.into_iter()
    }

    /// The variable that it changes.
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Set(place, _) => Some(place),
            Self::Native(native) => native.place.as_ref(),
            _ => None,
        }
    }
}

impl Send {
    fn exprs(&self) -> impl Iterator<Item = &Arc<Expr>> {
        let to = match &self.to {
            Recipients::Object(to) | Recipients::Bubble(to) | Recipients::Each(to) => Some(to),
            Recipients::All => None,
        };
        to.into_iter().chain(&self.args).chain([&self.delay, &self.priority])
    }
}

impl super::Node {
    /// Every expression that it evaluates, in its operation or its handlers.
    pub fn exprs(&self) -> impl Iterator<Item = &Arc<Expr>> {
        self.op.exprs().chain(self.handlers.iter().filter_map(|handler| handler.when.as_ref()))
    }

    /// Whether a wire into this input cancels the node's pass, and does not start the node.
    pub fn is_break(&self, input: usize) -> bool {
        matches!(self.op, Op::Loop(_)) && input == 1
    }

    /// Whether the node goes on when all that this output started has ended.
    pub fn joins(&self, output: usize) -> bool {
        match self.op {
            Op::Loop(_) => output == 0,
            Op::Scope(_) => output + 1 < self.then.len(),
            Op::Sequence => self.then[output + 1..].iter().any(|wires| !wires.is_empty()),
            _ => false,
        }
    }

    /// Whether a flow that enters the node can leave by its outputs. A node that shows ports only sends.
    pub fn passes_through(&self) -> bool {
        !matches!(self.op, Op::Ports(_) | Op::Place { .. })
    }
}

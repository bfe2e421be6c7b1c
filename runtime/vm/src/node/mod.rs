//! The node interface: how a Rust function becomes a node type.

mod context;
mod intrinsics;
mod macros;
mod outcomes;
mod pins;
mod settings;
mod types;

pub use context::Context;
pub(crate) use intrinsics::Intrinsic;
pub use outcomes::{Next, Outcome, Waiting};
pub use pins::{Alarm, Data, Names, Numbered, Param, PerItem, T, Target, U, Via};
pub use settings::{Action, Graph, Image};
pub use types::{HostEnum, HostStruct};
use wirework_graph::signature::{Catalog, FlowPins, Kind, Migration, Signature};

use crate::{Ticket, Value};

/// The node types that a project can use, with their code.
pub struct Library<H> {
    catalog: Catalog,
    /// For each node type, the code of each overload.
    code: Vec<Vec<Code>>,
    functions: Vec<Function<H>>,
}

/// A node type that has no id yet. The [`node!`](crate::node!) macro makes these.
pub struct NodeType<H> {
    signature: Signature,
    functions: Vec<Function<H>>,
}

/// The code of a node type, as [`node!`](crate::node!) wraps it.
pub type Function<H> = fn(&mut Context<'_, H>, &mut Call) -> Result<(), Failure>;

/// Why a node could not do its work. It faults the flow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Failure(pub String);

/// The inputs and outputs of one run of a node's function.
#[derive(Clone, Debug, Default)]
pub struct Call {
    pub(crate) args: Vec<Value>,
    pub(crate) taken: usize,
    pub(crate) results: Vec<Value>,
    pub(crate) memory: Vec<u64>,
    /// The flow input that was taken, and how many numbered ones are wired.
    pub(crate) input: (usize, usize),
    /// How many numbered flow outputs are wired.
    pub(crate) outputs: usize,
    pub(crate) exit: Option<usize>,
    pub(crate) ticket: Option<Ticket>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Code {
    Intrinsic(Intrinsic),
    /// An index into the library's functions.
    Function(usize),
}

impl<H> Library<H> {
    /// The language's own nodes: control, arithmetic, comparison and logic.
    pub fn new() -> Self {
        let mut library = Self { catalog: Catalog::new(), code: Vec::new(), functions: Vec::new() };
        for (signature, intrinsics) in intrinsics::all() {
            library.insert(signature, intrinsics.into_iter().map(Code::Intrinsic).collect());
        }
        library
    }

    /// Adds a node type under an id such as `door.slam`, or replaces the one that has it.
    pub fn add(&mut self, id: &str, node: NodeType<H>) -> &mut Self {
        let code = (self.functions.len()..).take(node.functions.len()).map(Code::Function).collect();
        self.functions.extend(node.functions);
        self.insert(Signature { id: id.into(), ..node.signature }, code);
        self
    }

    /// Adds an enum or a struct from [`types!`](crate::types!) that no node type's pin uses.
    pub fn add_type<D: Data>(&mut self) -> &mut Self {
        D::define(&mut self.catalog.types);
        self
    }

    /// Adds the types and node types that only another host's library has, so that its graphs can be edited and checked
    /// with this one. Running such a node here is a fault.
    pub fn add_stand_ins<G>(&mut self, other: &Library<G>) -> &mut Self {
        let refuse: Function<H> = |_, _| Err("this node runs only in the program that defines it".into());
        self.catalog.types.extend(&other.catalog.types);
        for signature in other.catalog.iter() {
            if self.catalog.find(&signature.id).is_none() {
                let functions = vec![refuse; if signature.kind == Kind::Event { 0 } else { signature.overloads.len() }];
                let stand_in = Signature { can_fault: true, uses_context: true, ..signature.clone() };
                self.add(&signature.id, NodeType { signature: stand_in, functions });
            }
        }
        self
    }

    /// The signatures of its node types.
    #[doc(hidden)]
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub(crate) fn code(&self) -> &[Vec<Code>] {
        &self.code
    }

    pub(crate) fn function(&self, index: usize) -> Function<H> {
        self.functions[index]
    }

    fn insert(&mut self, signature: Signature, code: Vec<Code>) {
        let id = self.catalog.add(signature);
        self.code.resize(self.code.len().max(id.index() + 1), Vec::new());
        self.code[id.index()] = code;
    }
}

impl<H> Default for Library<H> {
    fn default() -> Self {
        Self::new()
    }
}

impl<H> Clone for Library<H> {
    fn clone(&self) -> Self {
        Self { catalog: self.catalog.clone(), code: self.code.clone(), functions: self.functions.clone() }
    }
}

impl<H> NodeType<H> {
    /// An event node type, which the host starts with [`Machine::raise`](crate::Machine::raise). `O` is its data outputs.
    pub fn event<O: Outcome>(help: &str) -> Self {
        Self::event_with::<(), O>(help, "")
    }

    /// The same with a setting such as [`Action`], each of whose choices is an event of its own.
    #[doc(hidden)]
    pub fn event_with<S: Param, O: Outcome>(help: &str, setting: &str) -> Self {
        let mut signature = Signature::new("", Kind::Event, help);
        signature.flow_out = FlowPins::named(["out"]);
        S::declare(&mut signature, setting, None);
        O::declare(&mut signature);
        Self { signature: signature.with_handler_pins("parallel"), functions: Vec::new() }
    }

    /// Gives an event node type another default for `busy`, such as `ignore`.
    pub fn busy(mut self, default: &str) -> Self {
        let pin = self.signature.inputs.iter_mut().find(|pin| pin.name == *"busy");
        pin.into_iter().for_each(|pin| pin.default = Some(crate::Input::Name(default.into())));
        self
    }

    /// Adds another function's types as an overload. It must have the same pins.
    pub fn or(mut self, other: Self) -> Self {
        assert_eq!(self.signature.inputs.len(), other.signature.inputs.len(), "overloads have the same inputs");
        assert_eq!(self.signature.outputs, other.signature.outputs, "overloads have the same outputs");
        self.signature.overloads.extend(other.signature.overloads);
        self.signature.can_fault |= other.signature.can_fault;
        self.signature.types.extend(&other.signature.types);
        self.functions.extend(other.functions);
        self
    }

    /// Turns a pure function that gives a list of objects into a node that sends a port or event to each.
    #[doc(hidden)]
    pub fn sending(mut self) -> Self {
        (self.signature.flow_in, self.signature.flow_out) = (FlowPins::named(["in"]), FlowPins::named(["out"]));
        self.signature.kind = Kind::Sender;
        self.signature.outputs.clear();
        self.signature.overloads.iter_mut().for_each(|overload| overload.outputs.clear());
        Self { signature: self.signature.with_sending_pins(), ..self }
    }

    /// Raises its version by one, for pins that have new names: `&[("old", "new")]`. The wires and values of graphs that
    /// were saved before follow. Keep each such call, in order.
    pub fn renamed(self, pins: &'static [(&'static str, &'static str)]) -> Self {
        self.migrating(Migration { renamed: pins, change: None })
    }

    /// Raises its version by one, and says how nodes of the version before it are brought up to date.
    #[doc(hidden)]
    pub fn migrating(mut self, migration: Migration) -> Self {
        self.signature.migrations.push(migration);
        self
    }

    #[doc(hidden)]
    pub fn from_function(
        is_step: bool,
        uses_context: bool,
        help: &str,
        declare: fn(&mut Signature),
        function: Function<H>,
    ) -> Self {
        let mut signature = Signature::new("", if is_step { Kind::Step } else { Kind::Pure }, help.trim());
        signature.uses_context = uses_context;
        if is_step {
            (signature.flow_in, signature.flow_out) = (FlowPins::named(["in"]), FlowPins::named(["out"]));
        }
        declare(&mut signature);
        Self { signature, functions: vec![function] }
    }
}

impl Call {
    /// The next input.
    #[inline]
    pub fn take(&mut self) -> Value {
        self.taken += 1;
        self.args.get_mut(self.taken - 1).map(std::mem::take).unwrap_or_default()
    }

    /// Gives the next data output.
    #[inline]
    pub fn give(&mut self, value: Value) {
        self.results.push(value);
    }

    #[doc(hidden)]
    pub fn put_back(&mut self, place: Value) {
        self.args[0] = place;
    }

    #[doc(hidden)]
    pub fn memory<const N: usize>(&self) -> [i64; N] {
        std::array::from_fn(|index| self.memory[index].cast_signed())
    }

    #[doc(hidden)]
    pub fn remember(&mut self, memory: &[i64]) {
        self.memory.iter_mut().zip(memory).for_each(|(word, number)| *word = number.cast_unsigned());
    }

    pub(crate) fn reset(&mut self) {
        self.args.clear();
        self.results.clear();
        (self.taken, self.exit, self.ticket) = (0, Some(0), None);
    }
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

impl From<&str> for Failure {
    fn from(cause: &str) -> Self {
        Self(cause.into())
    }
}

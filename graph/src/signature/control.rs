//! The control nodes: the part of the language that the compiler lowers itself.

use super::{Domain, FlowPins, Kind, Overload, Role, Signature};
use crate::{Name, Type, document::Input};

macro_rules! controls {
    ($($(#[doc = $doc:literal])+ $name:ident $id:literal $pins:expr;)*) => {
        /// A control node's type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Control {
            $($(#[doc = $doc])+ $name,)*
        }

        pub(super) fn signatures() -> Vec<Signature> {
            vec![$(Signature {
                id: $id.into(),
                help: concat!($($doc),+).trim().into(),
                kind: Kind::Control(Control::$name),
                ..$pins.0
            }),*]
        }
    };
}

controls! {
    /// Starts a flow when the object has been created.
    Start "event.start" flow(&[], &["out"]).literal("order", Type::Int).data("when", Type::Bool, Input::Bool(true));
    /// Starts a flow on every tick. `delta` is the length of a tick in seconds.
    Tick "event.tick" flow(&[], &["out"]).handler("ignore").gives("delta", Type::Float);
    /// Starts a flow when an input port or a project event reaches this object.
    Input "event.input" flow(&[], &["out"]).setting("port", Domain::Input).handler("parallel");
    /// Starts a flow when any instance of a graph emits on an output port.
    Any "event.any" flow(&[], &["out"]).setting("port", Domain::AnyOutput).handler("parallel");
    /// Starts a flow each time a condition becomes true, and at the start if it already is.
    WhenTrue "event.when_true" flow(&[], &["out"]).input("condition", Type::Bool);
    /// Starts a flow each time a value changes.
    OnChange "event.on_change" flow(&[], &["out"]).input("value", T).gives("value", T).gives("previous", T);
    /// Emits on one of this graph's output ports, to whoever listens.
    Emit "event.emit" step().setting("port", Domain::Output);
    /// Sends an input port or a project event to an object. A higher priority is delivered first.
    Send "event.send" step().target("target").sending();
    /// Sends an input port or a project event to every object that listens for it.
    Broadcast "event.broadcast" step().sending();
    /// Sends an event to an object, then to its parent, and so on up, until a handler consumes it.
    Bubble "event.bubble" step().target("target").sending();
    /// Stops the event that this flow handles from going on to the object's parent. It has no effect after a wait.
    Consume "event.consume" step();
    /// Cancels the delayed events that this object has sent to a port.
    Cancel "event.cancel" step().setting("port", Domain::AnyInput);
    /// Links one object's output port to another's input port. Parameters are matched by name.
    Connect "event.connect" step().link();
    /// Removes a link that `event.connect` made.
    Disconnect "event.disconnect" step().link();
    /// Takes `true` or `false`.
    Branch "flow.branch" flow(&["in"], &["true", "false"]).input("condition", Type::Bool);
    /// Takes the output that is named after an Int, Text or enum value, or else `default`.
    Switch "flow.switch" flow(&["in"], &["default"]).input("value", T);
    /// Runs its outputs one after another. Each step ends when all that it started has ended.
    Sequence "flow.sequence" flow(&["in"], &[]).numbered();
    /// Runs `body` for each Int from `from` to `to`, both included.
    For "flow.for" repeat()
        .input("from", Type::Int).input("to", Type::Int).data("step", Type::Int, Input::Int(1))
        .gives("index", Type::Int);
    /// Runs `body` for each item of a list, as the list was when the loop began.
    ForEach "flow.for_each" repeat().input("list", Type::list(T)).gives("item", T).gives("index", Type::Int);
    /// Runs `body` for each entry of a map, as the map was when the loop began.
    ForEntries "flow.for_entries" repeat()
        .input("map", Type::map(T, U)).gives("key", T).gives("value", U).gives("index", Type::Int);
    /// Runs `body` for as long as a condition holds.
    While "flow.while" repeat().input("condition", Type::Bool);
    /// Moves a value from `from` to `to` over some seconds, and runs `body` with it on each tick.
    Tween "flow.tween" repeat()
        .input("from", T).input("to", T).data("seconds", Type::Float, Input::Float(1.0))
        .words("ease", &EASINGS, "linear").gives("value", T)
        .over(&[Type::Float, Type::Vec2, Type::Color]);
    /// Starts its branches in order. The first to end wins, the others are cancelled, and `done` follows.
    Race "flow.race" flow(&["in"], &["done"]).numbered().gives("winner", Type::Int);
    /// Runs `body` as a flow of its own, which nothing waits for, then goes on to `out`.
    Detach "flow.detach" flow(&["in"], &["body", "out"]);
    /// Plays `body` as a cutscene. It holds the input lock, runs on the game's clock, and survives a teleport or this
    /// object's despawn. If another is playing, it waits for its turn.
    Cutscene "cutscene.play" flow(&["in"], &["body", "done"])
        .pin("skippable", Type::Bool, Role::Literal, Some(Input::Bool(true)));
    /// Keeps the player's input from the level's and the game's graphs until all that `body` started has ended.
    InputLock "input.lock" flow(&["in"], &["body", "done"]);
    /// A stage of a quest. When all that `objectives` started has ended, `meanwhile` and whatever was detached are
    /// cancelled, and `done` follows. `name` is for conditions, and `text` for the journal.
    Stage "quest.stage" flow(&["in"], &["objectives", "meanwhile", "done"])
        .literal("name", Type::Text).literal("text", Type::Text);
    /// Opens a graph as a screen, and waits for its result: the first output that it emits, or else `closed`. The
    /// mode `pause` stops the clocks beneath it, `cover` also hides what is there, and `over` does neither.
    Open "screen.open" flow(&["in"], &["closed"]).setting("screen", Domain::Graph)
        .words("mode", &["pause", "cover", "over"], "pause").choosing();
    /// Waits for some seconds: at least one tick.
    Wait "flow.wait" step().input("seconds", Type::Float);
    /// Waits until a condition holds. If it already does, the flow goes straight on.
    WaitUntil "flow.wait_until" step().input("condition", Type::Bool);
    /// Waits for an input port or project event to reach this object, or for an output port of `from`. With no
    /// `from`, any object's output will do.
    WaitEvent "flow.wait_event" step().setting("port", Domain::AnyPort).input("from", Type::Object);
    /// Reads a variable.
    Get "var.get" flow(&[], &[]).setting("name", Domain::Variable).gives("value", T);
    /// Writes a variable, or a part of one such as `bag.items[i]`.
    Set "var.set" step().setting("name", Domain::Variable).input("value", T);
    /// Gives the value of an expression, so that several nodes can read it.
    Formula "var.formula" flow(&[], &[]).input("value", T).gives("value", T);
    /// Remembers a value as it is now, for the rest of this flow.
    Capture "var.capture" step().input("value", T).gives("value", T);
    /// Makes a struct from its fields.
    Make "struct.make" flow(&[], &[]).setting("struct", Domain::Struct);
    /// Gives each field of a struct.
    Split "struct.split" flow(&[], &[]).input("value", T);
    /// Reads an exposed variable of another object. If the object is gone or lacks it, it is the type's default.
    GetOther "object.get" flow(&[], &[]).input("target", Type::Object).setting("name", Domain::Exposed)
        .gives("value", T);
    /// Writes an exposed variable of another object, if the object has it.
    SetOther "object.set" step().input("target", Type::Object).setting("name", Domain::Exposed).input("value", T);
    /// Creates an object from a prefab, in this object's level. Its other pins set exposed variables.
    Spawn "object.spawn" step().setting("prefab", Domain::Prefab).input("position", Type::Vec2)
        .gives("object", Type::Object);
    /// A placed object, with its input ports on the left and its output ports on the right.
    Ports "object.ports" flow(&[], &[]).setting("object", Domain::Placement).handler_settings("parallel")
        .gives("object", Type::Object);
    /// Another graph, as a node with its own state. Its ports and exposed variables are the pins.
    Place "graph.place" flow(&[], &[]).setting("graph", Domain::Graph).handler_settings("parallel");
    /// Where the body of the function that it is in starts.
    Entry "function.entry" flow(&[], &["out"]);
    /// Ends the call with these results, and cancels whatever else the call is still doing.
    Return "function.return" flow(&["in"], &[]);
    /// Calls a function, and goes on when all that it started has ended.
    Call "function.call" step().setting("function", Domain::Function);
    /// Starts a flow when the state that it is in has been entered.
    Enter "state.enter" flow(&[], &["out"]).literal("order", Type::Int);
    /// Starts a flow when the state that it is in has been left. The flow lives on in the instance.
    Exit "state.exit" flow(&[], &["out"]).literal("order", Type::Int);
    /// Starts a flow when the state that it is in has lasted some seconds.
    After "state.after" flow(&[], &["out"]).data("seconds", Type::Float, Input::Float(1.0));
    /// Changes state. Flows in the states that are left are cancelled; this one goes on until it would wait.
    Go "state.go" step().setting("state", Domain::State);
    /// Whether a state, or one nested in it, is the current one.
    InState "state.is" flow(&[], &[]).setting("state", Domain::State).gives("value", Type::Bool);
}

impl Control {
    /// The choices of a handler's `busy` setting.
    pub const BUSY: [&'static str; 4] = ["parallel", "ignore", "restart", "queue"];
    /// The choices of a tween's `ease` setting.
    pub const EASINGS: [&'static str; 7] = EASINGS;

    /// Whether it has a `body` that runs again and again, a `break` and a `done`.
    pub fn is_loop(self) -> bool {
        matches!(self, Self::For | Self::ForEach | Self::ForEntries | Self::While | Self::Tween)
    }
}

impl Signature {
    /// Adds the settings that every event node has, with this default for `busy`.
    pub fn with_handler_pins(self, busy: &str) -> Self {
        Pins(self).handler(busy).0
    }

    /// Adds the settings that every sending node has.
    pub fn with_sending_pins(self) -> Self {
        Pins(self).sending().0
    }
}

const EASINGS: [&str; 7] = ["linear", "in", "out", "in_out", "back", "bounce", "elastic"];
const T: Type = Type::Any(0);
const U: Type = Type::Any(1);

/// A signature that has its pins, but no id or help yet.
struct Pins(Signature);

fn flow(inputs: &[&str], outputs: &[&str]) -> Pins {
    let [flow_in, flow_out] = [inputs, outputs].map(|names| FlowPins::named(names.iter().copied()));
    Pins(Signature { flow_in, flow_out, ..Signature::new("", Kind::Step, "") })
}

fn step() -> Pins {
    flow(&["in"], &["out"])
}

fn repeat() -> Pins {
    flow(&["in", "break"], &["body", "done"])
}

impl Pins {
    fn pin(mut self, name: &str, ty: Type, role: Role, default: Option<Input>) -> Self {
        self.0.add_input(name, ty, role, default);
        self
    }

    fn input(self, name: &str, ty: Type) -> Self {
        self.pin(name, ty, Role::Data, None)
    }

    fn data(self, name: &str, ty: Type, default: Input) -> Self {
        self.pin(name, ty, Role::Data, Some(default))
    }

    fn target(self, name: &str) -> Self {
        self.data(name, Type::Object, Input::Expr("self".into()))
    }

    fn literal(self, name: &str, ty: Type) -> Self {
        self.pin(name, ty, Role::Literal, None)
    }

    fn setting(self, name: &str, domain: Domain) -> Self {
        self.pin(name, Type::UNKNOWN, Role::Setting(domain), None)
    }

    fn words(self, name: &str, words: &[&str], default: &str) -> Self {
        let domain = Domain::Words(words.iter().copied().map(Name::from).collect());
        self.pin(name, Type::Int, Role::Setting(domain), Some(Input::Name(default.into())))
    }

    fn gives(mut self, name: &str, ty: Type) -> Self {
        self.0.add_output(name, ty);
        self
    }

    fn choosing(mut self) -> Self {
        self.0.chooses = true;
        self
    }

    fn numbered(mut self) -> Self {
        self.0.flow_out.numbered = true;
        self
    }

    fn handler_settings(self, busy: &str) -> Self {
        self.words("busy", &Control::BUSY, busy).literal("order", Type::Int)
    }

    fn handler(self, busy: &str) -> Self {
        self.handler_settings(busy).data("when", Type::Bool, Input::Bool(true))
    }

    fn sending(self) -> Self {
        self.setting("port", Domain::AnyInput).input("delay", Type::Float).input("priority", Type::Int)
    }

    fn link(self) -> Self {
        self.target("source").setting("output", Domain::AnyOutput).target("target").setting("input", Domain::AnyInput)
    }

    /// One overload for each of these types in place of `T`.
    fn over(mut self, types: &[Type]) -> Self {
        let generic = self.0.overloads.remove(0);
        let fill = |pins: &[Type], ty: &Type| pins.iter().map(|pin| if *pin == T { ty } else { pin }.clone()).collect();
        self.0.overloads = (types.iter())
            .map(|ty| Overload { inputs: fill(&generic.inputs, ty), outputs: fill(&generic.outputs, ty) })
            .collect();
        self
    }
}

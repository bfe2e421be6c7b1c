//! What a program with probes tells of its running. Traces, coverage and the debugger all read this.

use std::{
    fmt::{self, Write},
    sync::Arc,
};

use wirework_graph::Name;

use crate::{Location, Object, Text, Value, run::Bounded};

/// A point in an observed run. Unlike the game's own count of ticks, it does not go back when a save is loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    /// How many ticks have ended.
    pub tick: u64,
    /// Which of the tick's nodes is about to run, from 1. It is 0 before the tick begins.
    pub step: u64,
}

/// One thing that a VM with probes has done.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceEntry {
    /// On which of the game's ticks.
    pub tick: u64,
    /// During which step, if the VM is [observed](crate::Vm::observe).
    pub moment: Moment,
    /// How far the observer's clock has moved since the entry before, or since this flow began to run.
    pub spent: u64,
    /// On which object.
    pub object: Object,
    /// At which node.
    pub at: Location,
    /// What.
    pub what: Traced,
    /// What led to a node that ran, if the VM is observed.
    pub cause: Cause,
}

/// What happened at a node. A VM that is not [observed](crate::Vm::observe) notes only the first two.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Traced {
    /// It began to run.
    Ran,
    /// Its event was ignored, because its last flow still ran.
    Ignored,
    /// Its event came while its `when` was false.
    Declined,
    /// Its event came while its instance was in another state.
    OutOfState,
    /// Its event came after it had been switched off for passing the step limit.
    SwitchedOff,
    /// A flow left it by this output.
    Took(Name),
    /// Its flow began to wait there.
    Waits,
    /// It read this input.
    Read(Name, Glimpse),
    /// It gave this output.
    Gave(Name, Glimpse),
    /// It wrote a variable.
    Wrote(Variable),
    /// Its flow faulted.
    Faulted,
}

/// A variable of a running game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// One of the project's globals.
    Global(Name),
    /// Of an object: its graph's full name, and its own.
    Of(Object, Name, Name),
    /// The state that an object's graph is in.
    State(Object, Name),
}

/// A value as it was. It shares nothing with the game, since a second reference to a list would force a copy of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Glimpse {
    /// A short value that has no parts.
    Whole(Value),
    /// How a long text, or a list, map or struct, begins.
    Start(Text),
}

/// The events behind a flow, as far back as a few dozen. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cause(Option<Arc<(Link, Cause, usize)>>);

/// One of the events behind a flow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// When.
    pub moment: Moment,
    /// On which object.
    pub object: Object,
    /// At which node.
    pub at: Location,
    /// What the node's part was.
    pub role: Role,
}

/// A node's part in a chain of events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It started a flow.
    Started,
    /// What it waited for came about, and its flow went on.
    Woke,
    /// It sent an event, or did something that raised one.
    Sent,
    /// It wrote a variable, or changed state.
    Wrote,
    /// It made an object.
    Spawned,
}

impl Glimpse {
    /// Takes one of a value.
    pub fn of(value: &Value) -> Self {
        const LONGEST: usize = 120;
        let mut text = String::new();
        let written = match value {
            Value::Text(own) if own.len() > LONGEST => {
                write!(Bounded(&mut text, LONGEST), "\"{}\"", &own[..own.floor_char_boundary(LONGEST + 4)])
            }
            Value::List(_) | Value::Map(_) | Value::Struct(_) => write!(Bounded(&mut text, LONGEST), "{value:#}"),
            _ => return Self::Whole(value.clone()),
        };
        if written.is_err() {
            text.truncate(text.floor_char_boundary(LONGEST));
            text.push('…');
        }
        Self::Start(text.into())
    }
}

impl fmt::Display for Glimpse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(value) => write!(f, "{value:#}"),
            Self::Start(text) => f.write_str(text),
        }
    }
}

impl Cause {
    /// Its events, latest first.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.0.as_deref(), |(_, earlier, _)| earlier.0.as_deref()).map(|(link, ..)| link)
    }

    /// The same without its latest events, as long as those are at this node.
    pub(crate) fn before(self, at: &Location) -> Self {
        let mut cause = &self;
        while let Some((_, earlier, _)) = cause.0.as_deref().filter(|(link, ..)| link.at == *at) {
            cause = earlier;
        }
        cause.clone()
    }

    /// The same with one more event. Events can cause one another for ever, so the oldest are forgotten.
    pub(crate) fn then(&self, link: Link) -> Self {
        const KEPT: usize = 24;
        let length = self.0.as_ref().map_or(0, |last| last.2);
        if length < 2 * KEPT {
            return Self(Some(Arc::new((link, self.clone(), length + 1))));
        }
        let kept: Vec<_> = self.links().take(KEPT).cloned().collect();
        kept.into_iter().rev().chain([link]).fold(Self::default(), |cause, link| cause.then(link))
    }
}

//! What a node's function can see and do.

use std::ops::{Deref, DerefMut};

use wirework_graph::model::GraphId;

use crate::{
    Failure, Host, Machine, Object, Output, Text, Ticket, Vec2,
    run::Caller,
    state::{Args, ClockId, Event, Instance, Origin, Route},
};

/// The VM and its host, as one run of a node sees them. It has all of [`Machine`]'s methods.
pub struct Context<'a, H> {
    /// The host.
    pub host: &'a mut H,
    pub(crate) machine: &'a mut Machine,
    pub(crate) caller: Caller,
}

impl<H: Host> Context<'_, H> {
    /// The object that the graph runs on.
    pub fn this(&self) -> Object {
        self.instance().map_or(Object::NONE, |instance| instance.object)
    }

    /// The host and the VM at once, for a method of one that needs the other.
    pub fn split(&mut self) -> (&mut H, &mut Machine) {
        (self.host, self.machine)
    }

    /// How many ticks this instance's clock has run.
    pub fn now(&self) -> u64 {
        self.state.time_of(self.this())
    }

    /// How many of the node's numbered flow inputs are wired, and how many of its numbered outputs.
    #[doc(hidden)]
    pub fn wired(&self) -> (usize, usize) {
        self.caller.wired
    }

    /// Writes a line to the log.
    pub fn log(&mut self, text: Text) {
        let tick = self.tick();
        self.state.outbox.output.push(Output::Log { tick, text });
    }

    /// The next 64 bits of this instance's random stream.
    pub fn random(&mut self) -> u64 {
        self.caller.instance.map_or(0, |instance| self.state.instance_mut(instance).random.bits())
    }

    /// A number from 0 to `most`, both included, each as likely as the others.
    pub fn random_up_to(&mut self, most: u64) -> u64 {
        let mask = u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
        std::iter::repeat_with(|| self.random() & mask).find(|number| *number <= most).unwrap_or(0)
    }

    /// A number from 0 up to, but not including, 1.
    pub fn random_fraction(&mut self) -> f64 {
        self.caller.instance.map_or(0.0, |instance| self.state.instance_mut(instance).random.fraction())
    }

    /// Takes an object out of the game. If it is this one, the running flow goes on until it would wait.
    pub fn despawn(&mut self, object: Object) {
        self.machine.state.despawn(&self.machine.program, object);
        self.machine.notify(self.host);
    }

    /// Creates an object that belongs to the whole game, and has one graph and nothing else.
    #[doc(hidden)]
    pub fn launch(&mut self, graph: GraphId) -> Result<Object, Failure> {
        let Machine { program, state } = self.machine;
        let object = state.spawn(program, Origin::Graph(graph), ClockId::GAME, Vec2::default())?;
        self.machine.notify(self.host);
        Ok(object)
    }

    /// A new ticket, for [`Waiting::For`](crate::Waiting::For).
    pub fn ticket(&mut self) -> Ticket {
        self.state.last_ticket += 1;
        Ticket(self.state.last_ticket)
    }

    /// Has a new flow start at this node after some ticks, in place of any alarm that it has set before.
    ///
    /// Only a node with an [`Alarm`](crate::Alarm) parameter can set one. Leaving the node's state cancels it.
    #[doc(hidden)]
    pub fn set_alarm(&mut self, ticks: u64) -> Result<(), Failure> {
        self.cancel_alarm();
        let (instance, (_, handler)) = self.instance().zip(self.caller.alarm).ok_or("this node has no alarm")?;
        let (object, clock) = (instance.object, instance.clock);
        let event =
            Event { target: object, sender: object, route: Route::Alarm(instance.part, handler), ..Event::default() };
        self.machine.state.post_later(
            &self.machine.program,
            event,
            0,
            Args::default(),
            (clock, ticks.clamp(1, 1 << 53)),
        )
    }

    /// Cancels this node's alarm, and gives the ticks that it had left.
    #[doc(hidden)]
    pub fn cancel_alarm(&mut self) -> Option<u64> {
        let (instance, (word, _)) = self.caller.instance.zip(self.caller.alarm)?;
        self.state.cancel_alarm(instance, word)
    }

    fn instance(&self) -> Option<&Instance> {
        Some(self.state.instance(self.caller.instance?))
    }
}

impl<H> Deref for Context<'_, H> {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        self.machine
    }
}

impl<H> DerefMut for Context<'_, H> {
    fn deref_mut(&mut self) -> &mut Machine {
        self.machine
    }
}

//! Lets a test stand in for an object: it silences the object's graphs, sees what comes to them, and emits for them.

use wirework_graph::model::{PortId, PortKind};

use crate::{
    Host, Machine, Object, Output, Refusal, Value, Vm,
    machine::fitted,
    program::{HandlerId, Program},
    state::{Args, Event, Route, State},
};

#[doc(hidden)]
impl<H: Host> Vm<H> {
    /// Cancels an object's flows and switches off all its handlers, between ticks. It keeps its ports and variables.
    pub fn silence(&mut self, host: &mut H, object: Object) {
        let Machine { program, state } = &mut **self;
        for part in state.objects.living(object).map(|entity| entity.parts.clone()).unwrap_or_default() {
            state.cancel_flows(program, part, None);
            for handler in program[part.graph].handlers.clone().map(HandlerId::new) {
                state.switch_off(program, part, handler);
            }
        }
        self.notify(host);
    }
}

#[doc(hidden)]
impl Machine {
    /// Has an object emit on an output port of one of its graphs. Parameters that are left out have their defaults.
    pub fn emit(&mut self, object: Object, port: PortId, args: &[(&str, Value)]) -> Result<(), Refusal> {
        let declared = &self.schema().ports[port];
        let from = self.behaviours(object).find(|instance| declared.kind == PortKind::Output(instance.graph));
        let from = from.ok_or_else(|| Refusal(format!("{object} has no output `{}`", declared.name)))?;
        let values = declared.params.iter().zip(self.by_name(port, args)?);
        let values = values.map(|((name, ty), value)| fitted(name, value, ty)).collect::<Result<Vec<_>, _>>()?;
        let args = Args::from_values(&self.program, port, values);
        Ok(self.state.emit(&self.program, from, port, &args.words, &args.heap)?)
    }

    /// Whether each input or project event that comes to an object is an [`Output`] too.
    pub fn report_deliveries(&mut self, on: bool) {
        self.state.outbox.reports_deliveries = on;
    }
}

impl State {
    /// Reports the delivery that has just begun.
    #[cold]
    pub(crate) fn report_delivery(&mut self, program: &Program, Event { target, port, route, .. }: Event) {
        let delivery = &self.work.delivery;
        let mut objects = match (route, program.schema.ports[port].kind) {
            (_, PortKind::Output(_) | PortKind::Host) => return,
            (Route::Object | Route::Bubble, _) => vec![target],
            (Route::All, _) => delivery.recipients.iter().map(|id| self.instance(*id).object).collect(),
            _ => return,
        };
        objects.retain(|object| self.objects.living(*object).is_some());
        objects.dedup();
        let (tick, args) = (self.tick, delivery.args.values(program, port));
        let received = |object| Output::Received { tick, object, port, args: args.clone() };
        self.outbox.output.extend(objects.into_iter().map(received));
    }
}

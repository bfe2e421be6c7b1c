//! The stack of screens. Each is an object that carries a graph, and a flow holds a ticket for its result.

use wirework_graph::model::{GraphId, PortId, ScreenMode};

use super::{ClockId, Event, Origin, Route, State};
use crate::{
    Failure, Object, Screen, Ticket, Value, Vec2,
    program::Program,
    scenery::{SCREEN_ENTERED, SCREEN_LEFT},
};

/// Far more than a game shows, and few enough that a screen which opens itself fails at once.
const MOST: usize = 64;

impl State {
    pub fn open_screen(&mut self, program: &Program, graph: GraphId, mode: ScreenMode) -> Result<Screen, Failure> {
        if self.screens.len() >= MOST {
            return Err(format!("more than {MOST} screens would be open").into());
        }
        self.tell_top_screen(program, SCREEN_LEFT)?;
        let object = self.spawn(program, Origin::Graph(graph), ClockId::GAME, Vec2::default())?;
        self.last_ticket += 1;
        let (pauses, covers) = (mode != ScreenMode::Over, mode == ScreenMode::Cover);
        let screen = Screen { object, pauses, covers, ticket: Ticket(self.last_ticket) };
        self.screens.push(screen);
        self.refresh_clocks(program);
        self.tell_top_screen(program, SCREEN_ENTERED).map(|()| screen)
    }

    /// Takes an object off the stack if it is a screen. Its opener goes on at this output, or else at `closed`.
    pub fn close_screen(&mut self, program: &Program, object: Object, result: Option<(PortId, Vec<Value>)>) {
        let Some(position) = self.screens.iter().position(|screen| screen.object == object) else { return };
        let was_top = position + 1 == self.screens.len();
        // With no room for these events the screen must still close, and the next send reports the limit.
        if was_top {
            _ = self.tell_top_screen(program, SCREEN_LEFT);
        }
        let screen = self.screens.remove(position);
        self.reclock(&[object]);
        self.refresh_clocks(program);
        if was_top {
            _ = self.tell_top_screen(program, SCREEN_ENTERED);
        }
        let Some(Origin::Graph(graph)) = self.objects.get(object).map(|entity| entity.origin) else { return };
        let (schema, mut values) = (&*program.schema, Vec::new());
        let outputs = &schema.graphs[graph].outputs;
        for port in outputs.values() {
            match result.as_ref().filter(|(emitted, _)| emitted == port) {
                Some((_, args)) => values.extend_from_slice(args),
                None => values.extend(schema.ports[*port].params.values().map(|ty| Value::default_of(schema, ty))),
            }
        }
        let exit = match result {
            Some((emitted, _)) => outputs.values().position(|port| *port == emitted),
            None => outputs.exact("closed"),
        };
        values.push(Value::Int(exit.unwrap_or(outputs.len()) as i64));
        self.work.closed.push((screen, values));
    }

    /// Closes the screens whose openers have been cancelled, and says whether there were any.
    pub fn close_abandoned_screens(&mut self, program: &Program) -> bool {
        let abandoned = self.screens.iter().rfind(|screen| !self.tickets.contains_key(&screen.ticket));
        abandoned.map(|screen| screen.object).inspect(|object| self.close_screen(program, *object, None)).is_some()
    }

    /// Despawns the screens that have closed and heard of it, lets their openers go on, and says whether there were any.
    pub fn finish_screens(&mut self, program: &Program) -> bool {
        let any = !self.work.closed.is_empty();
        for (screen, values) in std::mem::take(&mut self.work.closed) {
            self.despawn(program, screen.object);
            self.resumed.push_back((screen.ticket, values));
        }
        any
    }

    fn tell_top_screen(&mut self, program: &Program, event: &str) -> Result<(), Failure> {
        let port = program.schema.host_port(event).filter(|port| !program[*port].receivers.is_empty());
        let Some((port, screen)) = port.zip(self.screens.last()) else { return Ok(()) };
        self.post(program, Event::new(screen.object, Object::NONE, port, Route::Object), 0, &[], &[])
    }
}

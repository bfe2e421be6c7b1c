//! The steps about ports: what has left an object, and what has come to it.

use wirework_game::Change;
use wirework_graph::document::Values;
use wirework_graph::model::PortId;
use wirework_graph::{Code, Diagnostic, Name, Place};
use wirework_vm::{Object, Value};

use crate::expect::listed;
use crate::failure::{Outcome, failure};
use crate::play::Player;
use crate::session::PortEvent;

/// One of an object's ports.
pub(crate) type Port = (Object, PortId);

impl Player {
    pub fn emit(&mut self, path: &str, args: &Values) -> Outcome {
        self.scope.living(&self.session.game.vm, path)?;
        let (object, port) = self.output(path)?;
        let args = self.scope.arguments(&mut self.session.game, port, args)?;
        self.session.change(Change::Emit(object, port, args)).map(drop)
    }

    pub fn emitted(&mut self, path: &str, args: &Values) -> Outcome {
        let port = self.output(path)?;
        let wanted = self.scope.arguments(&mut self.session.game, port.1, args)?;
        let Some(at) = self.find(&self.session.emits, port, &wanted) else {
            let found = listed(self.list(&self.session.emits, port, "emitted"), "it did not");
            return Err(failure(format!("expected `{path}` to emit{}", with(wanted)), found));
        };
        self.session.emits.remove(at);
        Ok(())
    }

    pub fn not_emitted(&self, path: &str) -> Outcome {
        match self.list(&self.session.emits, self.output(path)?, "emitted").next() {
            Some(emit) => Err(failure(format!("expected `{path}` not to emit"), [emit])),
            None => Ok(()),
        }
    }

    pub fn received(&mut self, path: &str, args: &Values) -> Outcome {
        let port = self.input(path)?;
        let wanted = self.scope.arguments(&mut self.session.game, port.1, args)?;
        let Some(at) = self.find(&self.session.received, port, &wanted) else {
            let found = listed(self.list(&self.session.received, port, "came"), "it did not");
            return Err(failure(format!("expected `{path}` to come{}", with(wanted)), found));
        };
        self.session.received.remove(at);
        Ok(())
    }

    pub fn not_received(&self, path: &str) -> Outcome {
        match self.list(&self.session.received, self.input(path)?, "came").next() {
            Some(event) => Err(failure(format!("expected `{path}` not to come"), [event])),
            None => Ok(()),
        }
    }

    pub fn output(&self, path: &str) -> Outcome<Port> {
        let vm = &self.session.game.vm;
        let (schema, (object, name)) = (vm.schema(), self.scope.member(vm, path)?);
        let graphs = self.scope.graphs_of(vm, object);
        let port = graphs.iter().find_map(|graph| schema.output(Some(*graph), name)).ok_or_else(|| {
            let known = graphs.iter().flat_map(|graph| schema.graphs[*graph].outputs.names());
            Diagnostic::new(Code::UnknownName, Place::default(), format!("there is no output port `{name}`"))
                .suggesting(name, known)
        })?;
        Ok((object, port))
    }

    fn input(&self, path: &str) -> Outcome<Port> {
        let vm = &self.session.game.vm;
        let (object, name) = self.scope.member(vm, path)?;
        let own = self.scope.graphs_of(vm, object).into_iter().find_map(|graph| vm.schema().input(Some(graph), name));
        let port = own.map_or_else(|| vm.input(object, name), Ok)?;
        if !vm.is_heard(port) {
            // The VM drops such an event, so `NotReceived` could never fail.
            return Err(failure(format!("no node handles `{name}`, so it is never delivered"), []));
        }
        Ok((object, port))
    }

    /// The first event of a port that has these parameters.
    fn find(&self, events: &[PortEvent], port: Port, wanted: &[(Name, Value)]) -> Option<usize> {
        let params = &self.session.game.vm.schema().ports[port.1].params;
        let has = |event: &PortEvent, (name, value): &(Name, Value)| {
            params.get_index_of(name).is_some_and(|at| event.args[at] == *value)
        };
        events.iter().position(|event| (event.object, event.port) == port && wanted.iter().all(|arg| has(event, arg)))
    }

    fn list(&self, events: &[PortEvent], port: Port, verb: &str) -> impl Iterator<Item = String> {
        let names = self.session.game.vm.schema().ports[port.1].params.keys().cloned();
        let events = events.iter().filter(move |event| (event.object, event.port) == port);
        events.map(move |event| {
            format!("it {verb} on tick {}{}", event.tick, with(names.clone().zip(event.args.clone())))
        })
    }
}

fn with(args: impl IntoIterator<Item = (Name, Value)>) -> String {
    let shown = |(at, (name, value))| format!("{} {name}: {value:#}", if at == 0 { " with" } else { "," });
    args.into_iter().enumerate().map(shown).collect()
}

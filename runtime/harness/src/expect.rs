//! The steps that look at the game, and what they say when they do not find what they expect.

use wirework_graph::document::Values;
use wirework_graph::expr::{Form, Syntax};
use wirework_graph::model::PortId;
use wirework_graph::{Code, Diagnostic, Name, Place};
use wirework_vm::{Object, Value};

use crate::failure::{Outcome, failure};
use crate::play::Player;
use crate::scope::parse;
use crate::session::Emit;

impl Player {
    pub fn expect(&mut self, condition: &str) -> Outcome {
        let syntax = parse(condition)?;
        if self.holds(&syntax)? {
            return Ok(());
        }
        Err(failure(format!("expected `{condition}`"), self.why(condition, &syntax, false)))
    }

    pub fn holds(&mut self, condition: &Syntax) -> Outcome<bool> {
        match self.scope.evaluate(&mut self.session.game, condition)? {
            (_, Value::Bool(holds)) => Ok(holds),
            (ty, _) => Err(failure(format!("expected a condition, found {ty}"), [])),
        }
    }

    pub fn emitted(&mut self, path: &str, args: &Values) -> Outcome {
        let (object, port) = self.output(path)?;
        let wanted = self.scope.arguments(&mut self.session.game, port, args)?;
        let params = &self.session.game.vm.schema().ports[port].params;
        let has = |emit: &Emit, (name, value): &(&str, Value)| {
            params.get_index_of(*name).is_some_and(|at| emit.args[at] == *value)
        };
        let fits = |emit: &Emit| (emit.object, emit.port) == (object, port) && wanted.iter().all(|arg| has(emit, arg));
        if let Some(at) = self.session.emits.iter().position(fits) {
            self.session.emits.remove(at);
            return Ok(());
        }
        let expected = format!("expected `{path}` to emit{}", with(wanted.iter().map(|(name, value)| (*name, value))));
        Err(failure(expected, listed(self.emits(object, port), "it did not")))
    }

    pub fn not_emitted(&mut self, path: &str) -> Outcome {
        let (object, port) = self.output(path)?;
        match self.emits(object, port).next() {
            Some(emit) => Err(failure(format!("expected `{path}` not to emit"), [emit])),
            None => Ok(()),
        }
    }

    pub fn logged(&mut self, line: &str) -> Outcome {
        let at = self.session.log.iter().position(|logged| **logged == *line);
        let at = at.ok_or_else(|| failure(format!("expected the line {line:?}"), self.unread_log(0)))?;
        self.session.log.drain(..=at);
        Ok(())
    }

    pub fn not_logged(&self, part: &str) -> Outcome {
        match self.session.log.iter().find(|line| line.contains(part)) {
            Some(line) => Err(failure(format!("expected no line with {part:?}"), [format!("logged: {line:?}")])),
            None => Ok(()),
        }
    }

    pub fn whole_log(&mut self, lines: &[String]) -> Outcome {
        let log = &self.session.log;
        let same = log.iter().zip(lines).take_while(|(logged, line)| ***logged == ***line).count();
        let expected = match lines.get(same) {
            Some(line) => format!("expected line {} to be {line:?}", same + 1),
            None if same < log.len() => format!("expected the log to end after {same} of its lines"),
            None => {
                self.session.log.clear();
                return Ok(());
            }
        };
        Err(failure(expected, self.unread_log(same)))
    }

    pub fn fault(&mut self, part: &str) -> Outcome {
        let reports = self.session.faults.iter().map(ToString::to_string);
        let at = reports.clone().position(|report| report.contains(part));
        let missing = || failure(format!("expected a fault with {part:?}"), listed(reports, "there was no fault"));
        self.session.faults.remove(at.ok_or_else(missing)?);
        Ok(())
    }

    /// The values of the parts that made a condition come out as it did.
    fn why(&mut self, text: &str, syntax: &Syntax, outcome: bool) -> Vec<String> {
        let parts = match &syntax.form {
            Form::Operator(operator, parts) if operator.symbol == "not" => return self.why(text, &parts[0], !outcome),
            Form::Operator(operator, parts) if matches!(operator.symbol, "and" | "or") => {
                let decided: Vec<_> = parts.iter().filter(|part| self.holds(part) == Ok(outcome)).collect();
                return decided.into_iter().flat_map(|part| self.why(text, part, outcome)).collect();
            }
            Form::Operator(..) | Form::Call(..) => syntax.children(),
            _ => vec![syntax],
        };
        let shown = parts.into_iter().filter_map(|part| {
            let (written, (_, value)) =
                (text.get(part.span.clone())?, self.scope.evaluate(&mut self.session.game, part).ok()?);
            let value = format!("{value:#}");
            (value != written.replace('\'', "\"")).then(|| format!("`{written}` is {value}"))
        });
        shown.collect()
    }

    fn output(&self, path: &str) -> Outcome<(Object, PortId)> {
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

    fn emits(&self, object: Object, port: PortId) -> impl Iterator<Item = String> {
        let names = self.session.game.vm.schema().ports[port].params.keys().map(Name::as_str);
        let emits = self.session.emits.iter().filter(move |emit| (emit.object, emit.port) == (object, port));
        emits.map(move |emit| format!("it emitted on tick {}{}", emit.tick, with(names.clone().zip(&emit.args))))
    }

    fn unread_log(&self, from: usize) -> Vec<String> {
        listed(self.session.log.iter().skip(from).map(|line| format!("logged: {line:?}")), "nothing more was logged")
    }
}

fn with<'a>(args: impl Iterator<Item = (&'a str, &'a Value)>) -> String {
    args.enumerate()
        .map(|(at, (name, value))| format!("{} {name}: {value:#}", if at == 0 { " with" } else { "," }))
        .collect()
}

/// The first few lines, or a line that says there are none.
pub(crate) fn listed(mut lines: impl Iterator<Item = String>, none: &str) -> Vec<String> {
    const SHOWN: usize = 10;
    let mut shown: Vec<_> = lines.by_ref().take(SHOWN).collect();
    match lines.count() {
        0 if shown.is_empty() => shown.push(none.into()),
        0 => {}
        more => shown.push(format!("and {more} more")),
    }
    shown
}

//! The steps that look at the game, and what they say when they do not find what they expect.

use wirework_graph::expr::{Form, Syntax};
use wirework_vm::Value;

use crate::failure::{Outcome, failure};
use crate::play::Player;
use crate::scope::parse;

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

    fn unread_log(&self, from: usize) -> Vec<String> {
        listed(self.session.log.iter().skip(from).map(|line| format!("logged: {line:?}")), "nothing more was logged")
    }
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

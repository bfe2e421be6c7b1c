//! The step that stands in for an object: its graphs stop, and the case plays its part.

use wirework_game::Change;
use wirework_graph::Code;
use wirework_graph::document::Values;
use wirework_graph::expr::Syntax;
use wirework_vm::{Object, Value};

use crate::failure::{Outcome, failure};
use crate::play::Player;
use crate::scope::parse;

/// A `Fake` step whose object does not exist yet.
#[derive(Clone)]
pub(crate) struct Awaited {
    /// The step's index in its case.
    index: usize,
    text: String,
    object: Syntax,
    values: Values,
}

impl Player {
    pub fn fake(&mut self, object: &str, values: &Values) -> Outcome {
        let (index, text, values) = (self.index, object.into(), values.clone());
        self.fakes.push(Awaited { index, text, object: parse(object)?, values });
        self.catch_fakes()
    }

    /// Stops each awaited object that has come. One that a step has just made has not yet started.
    pub fn catch_fakes(&mut self) -> Outcome {
        for fake in std::mem::take(&mut self.fakes) {
            match self.find_fake(&fake) {
                Ok(object) => {
                    self.scope.remember(&self.session.game.vm, object);
                    self.session.change(Change::Silence(object))?;
                    self.set_all(object, &fake.values).inspect_err(|_| self.index = fake.index)?;
                }
                Err(failure) if failure.diagnostic.code == Code::Type => return Err(failure),
                Err(_) => self.fakes.push(fake),
            }
        }
        Ok(())
    }

    /// A mistyped name must not leave the real object running in a case that passes.
    pub fn no_missing_fake(&mut self) -> Outcome {
        self.catch_fakes()?;
        let Some(fake) = self.fakes.pop() else { return Ok(()) };
        self.index = fake.index;
        self.find_fake(&fake).map(drop).map_err(|mut failure| {
            failure.found.push(format!("the case has ended with no `{}` to stand in for", fake.text));
            failure
        })
    }

    fn find_fake(&mut self, fake: &Awaited) -> Outcome<Object> {
        match self.scope.evaluate(&mut self.session.game, &fake.object)? {
            (_, Value::Object(object)) if self.session.game.vm.exists(object) => Ok(object),
            (_, Value::Object(_)) => Err(failure(format!("`{}` is none, or gone", fake.text), [])),
            (ty, _) => {
                let mut mistake = failure(format!("expected an object to stand in for, found {ty}"), []);
                mistake.diagnostic.code = Code::Type;
                Err(mistake)
            }
        }
    }
}

//! What a line that is typed into the console does. It sees the names that a test does.

use wirework_game::{Game, Playthrough};
use wirework_graph::document::{Input, Values};
use wirework_graph::expr::Form;

use super::names::objects;
use crate::failure::{Failure, Outcome, failure};
use crate::scope::{Scope, parse};

const HELP: &str = "hero.position.x + 8  -  shows the value of an expression
set global.gold = 50  -  writes a variable, or an object's position
send door.hit(amount: 2)  -  sends an event to an object
broadcast alarm  -  sends one to every listener
objects  -  lists the names of the objects here";

/// Carries out a line. It gives the answer, or else what is wrong.
pub fn command(playthrough: &mut Playthrough, line: &str) -> Result<String, String> {
    if playthrough.is_exact() && changes_the_game(line) {
        return Err("only its input may change a game that is recorded or replayed".into());
    }
    carry_out(&Scope::default(), &mut playthrough.game, line)
}

pub(crate) fn carry_out(scope: &Scope, game: &mut Game, line: &str) -> Result<String, String> {
    run(scope, game, line.trim()).map_err(|failure| explained(*failure))
}

pub(crate) fn changes_the_game(line: &str) -> bool {
    matches!(line.trim().split(' ').next(), Some("set" | "send" | "broadcast"))
}

pub(crate) fn explained(failure: Failure) -> String {
    match failure.diagnostic.help {
        Some(help) => format!("{}; {help}", failure.diagnostic.message),
        None => failure.diagnostic.message,
    }
}

fn run(scope: &Scope, game: &mut Game, line: &str) -> Outcome<String> {
    let (word, rest) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
    let value = |game: &mut Game, text| Ok(format!("{:#}", scope.evaluate(game, &parse(text)?)?.1));
    match (word, rest) {
        ("help", "") => Ok(HELP.into()),
        ("objects", "") => Ok(Vec::from_iter(objects(&game.vm)).join(", ")),
        ("set", _) => {
            let (path, new) = rest.split_once('=').ok_or_else(|| failure("write `set NAME = VALUE`", []))?;
            scope.set(game, path.trim(), &Input::Expr(new.trim().into()))?.apply(game)?;
            // The game has changed, so this must not fail. `graph.variable` can be set, but is no expression.
            value(game, path).or_else(|_| Ok("set".into()))
        }
        ("send", _) => {
            let (path, args) = event(rest)?;
            scope.send(game, &path, &args)?.apply(game)?;
            Ok("sent".into())
        }
        ("broadcast", _) => {
            let (port, args) = event(rest)?;
            scope.broadcast(game, &port, &args)?.apply(game)?;
            Ok("sent".into())
        }
        _ => value(game, line),
    }
}

/// Reads `door.hit` or `door.hit(amount: 2)`.
pub(crate) fn event(text: &str) -> Outcome<(String, Values)> {
    let misspelt = || failure("write an event as `door.open` or `door.hit(amount: 2)`", []);
    let syntax = parse(text).map_err(|error| if text.is_empty() { misspelt() } else { error })?;
    let Form::Call(path, args) = &syntax.form else {
        return Ok((syntax.path().ok_or_else(misspelt)?, Values::default()));
    };
    let args = args
        .iter()
        .map(|(name, value)| Some((name.as_deref()?.into(), Input::Expr(text.get(value.span.clone())?.into()))));
    Ok((path.clone(), args.collect::<Option<_>>().ok_or_else(misspelt)?))
}

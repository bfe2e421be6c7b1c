//! Reads a setting such as `bag.items[i]` as a place that can be written.

use std::sync::Arc;

use super::{Typer, parsed};
use crate::{
    Code, Name,
    check::{Found, problem, unknown},
    expr::{self, Form, Syntax},
    model::{Expr, ExprKind, Part, Place},
    signature::Domain,
};

impl Typer<'_> {
    /// The value at a place.
    pub fn place_value(&self, text: &str) -> Found<Arc<Expr>> {
        if let Some(variable) = self.variable(text) {
            return Ok(variable);
        }
        let syntax = parsed(text, expr::parse(text))?;
        if let Form::Name(name) = &syntax.form {
            let known = || self.schema.choices(&Domain::Variable, self.graph, self.page);
            return self.variable(name).ok_or_else(|| unknown("variable", name, known().iter().map(Name::as_str)));
        }
        // Here a variable hides a pin of its name, since a pin cannot be written.
        let hidden = root_name(&syntax).filter(|name| self.variable(name).is_some());
        let pins: Vec<_> = self.pins.iter().filter(|(pin, _)| Some(pin.as_str()) != hidden).cloned().collect();
        Typer { pins: &pins, ..*self }.expr(&syntax)
    }

    /// The place that a value was read from.
    pub fn place(&self, value: &Arc<Expr>) -> Found<Place> {
        let (mut path, mut at) = (Vec::new(), value);
        loop {
            match at.kind {
                ExprKind::Read(root) if at.node == self.node => {
                    path.reverse();
                    return Ok(Place { root, object: at.args.first().cloned(), path, ty: value.ty.clone() });
                }
                ExprKind::Field(field) => path.push(Part::Field(field)),
                ExprKind::Index => path.push(Part::Index(at.args[1].clone())),
                _ => return Err(problem(Code::BadValue, "only a variable, or a part of one, can be changed")),
            }
            at = &at.args[0];
        }
    }
}

fn root_name(syntax: &Syntax) -> Option<&str> {
    match &syntax.form {
        Form::Name(name) => Some(name),
        Form::Field(base, _) | Form::Index(base, _) => root_name(base),
        _ => None,
    }
}

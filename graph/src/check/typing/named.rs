//! Checks the data inputs that name something of the project, such as an item.

use std::sync::Arc;

use super::Typer;
use crate::{
    Code, Type,
    check::{Found, literal, overload::Given, problem},
    document::Input,
    model::{Constant, Expr, ExprKind},
    signature::Domain,
};

impl Typer<'_> {
    /// The Text of such an input. A `Name` stands for its text, and all that is written out must be in the domain.
    pub fn named(&self, domain: &Domain, given: &Given<'_>) -> Found<Arc<Expr>> {
        let value = match given {
            Given::Nothing if !domain.allows_empty() => {
                return Err(problem(Code::BadValue, format!("no {} is chosen", domain.noun())));
            }
            Given::Literal(Input::Name(name)) => literal::text(name.clone()),
            other => other.fit(self.schema, &Type::Text)?,
        };
        self.all_known(domain, &value).map(|()| value)
    }

    fn all_known(&self, domain: &Domain, value: &Expr) -> Found<()> {
        match &value.kind {
            ExprKind::Constant(Constant::Text(name)) => {
                let is_known = self.schema.choices(domain, self.graph, self.page).contains(name);
                let is_respelt = || match domain {
                    Domain::Sound => crate::document::is_sound(name) && self.schema.file_named(name).is_some(),
                    Domain::Png => crate::paths::ends_in(name, ".png") && self.schema.file_named(name).is_some(),
                    _ => false,
                };
                if is_known || name.is_empty() && domain.allows_empty() || is_respelt() {
                    return Ok(());
                }
                Err(self.unknown_choice(domain, name))
            }
            ExprKind::If => value.args.iter().skip(1).try_for_each(|choice| self.all_known(domain, choice)),
            _ => Ok(()),
        }
    }
}

//! Checks placements' `present` conditions.

use super::{Documents, Found, check_expression, declare::name_of, problem, typing::parsed};
use crate::{
    Code, Diagnostic, Place, Type, document, expr,
    model::{Expr, Schema},
    signature::Catalog,
};

pub(super) fn declare(schema: &mut Schema, documents: &Documents, catalog: &Catalog, report: &mut Vec<Diagnostic>) {
    for (file, level) in &documents.levels {
        let name = name_of::<document::Level>(file);
        for placed in level.placed() {
            let Some(text) = &placed.placement.present else { continue };
            let Some(placement) = schema.placements.exact(&format!("{name}/{}", placed.id)) else { continue };
            match condition(schema, catalog, text) {
                Ok(condition) => schema.placements[placement].present = Some(condition),
                Err(error) => report.push(placed.blame(&Place::file(file.clone()), &["present"], error)),
            }
        }
    }
}

fn condition(schema: &Schema, catalog: &Catalog, text: &str) -> Found<std::sync::Arc<Expr>> {
    let condition = check_expression(schema, catalog, None, &[], &parsed(text, expr::parse(text))?)?;
    if condition.ty == Type::Bool {
        Ok(condition)
    } else {
        Err(problem(Code::Type, format!("expected Bool, found {}", condition.ty)))
    }
}

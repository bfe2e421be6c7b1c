//! Expressions that read a table by a key that it lacks, which would fault.

use super::{Project, expressions};
use crate::{
    Code, Diagnostic,
    model::{Constant, Expr, ExprKind},
};

pub(super) fn check(project: &Project<'_>, found: &mut Vec<Diagnostic>) {
    // A row with an error is left out of its table.
    let diagnostics = &project.sources.checked.diagnostics;
    let is_graph = |found: &Diagnostic| project.sources.documents.graphs.contains_key(&found.place.file);
    if project.schema.project.tables.is_empty() || diagnostics.iter().any(|it| it.is_error() && !is_graph(it)) {
        return;
    }
    for (graph, body) in project.bodies() {
        let mut visit = |expr: &Expr| {
            let (ExprKind::Index, [table, key]) = (&expr.kind, &expr.args[..]) else { return };
            let (&ExprKind::ProjectConstant(table), Some(key)) = (&table.kind, text(key)) else { return };
            let (name, rows) = (project.schema.constants.name(table), &project.schema.constants[table].value);
            let keys = || rows.args.iter().step_by(2).filter_map(|key| text(key));
            if name.starts_with("table.") && !keys().any(|known| known == key) {
                let place = project.place(graph, &body[expr.node]);
                let warning = Diagnostic::new(Code::MissingRow, place, format!("`{name}` has no row `{key}`"));
                found.push(warning.suggesting(key, keys()));
            }
        };
        expressions(body).for_each(|expr| expr.walk(&mut visit));
    }
}

fn text(expr: &Expr) -> Option<&str> {
    if let ExprKind::Constant(Constant::Text(text)) = &expr.kind { Some(text) } else { None }
}

//! Turns a data table, in RON or CSV, into a constant map.

use std::sync::Arc;

use super::{Documents, Found, Report, literal, problem, unknown};
use crate::{
    Code, Name, Place, Position, Type,
    document::{Input, Table},
    model::{Expr, ExprKind, NodeIndex, Schema, StructType},
};

pub(super) fn rows(
    schema: &Schema,
    documents: &Documents,
    table: &Table,
    place: &Place,
    report: &mut Report,
) -> Arc<Expr> {
    let row = schema.structs.get(&table.row).ok_or_else(|| unknown("struct", &table.row, schema.structs.names()));
    let Some(row) = report.ok(row, || place.at("row")) else { return literal::default(Type::UNKNOWN) };
    let file = Place::file(table.file.clone());
    let mut entries = Vec::new();
    if let Some(document) = documents.tables.get(&table.file) {
        for (key, fields) in document.rows.iter() {
            let value = report.ok(literal::structure(schema, &row.name, fields), || file.at("rows").at(key));
            entries.extend(value.into_iter().flat_map(|value| [literal::text(key.clone()), value]));
        }
    } else if let Some(text) = documents.csv.get(&table.file) {
        entries = csv_rows(schema, row, text, &file, report);
    } else {
        let known = documents.tables.keys().chain(&documents.files).map(Name::as_str);
        report.add(place.at("file"), unknown("table file", &table.file, known));
    }
    Expr::new(NodeIndex::default(), Type::map(Type::Text, Type::Struct(row.name.clone())), ExprKind::Build, entries)
}

/// The first row names the fields, and the first column has the keys. That column may be a field as well.
fn csv_rows(schema: &Schema, row: &StructType, text: &str, file: &Place, report: &mut Report) -> Vec<Arc<Expr>> {
    let mut columns: Option<Vec<Option<usize>>> = None;
    let (mut entries, mut keys) = (Vec::new(), std::collections::BTreeSet::new());
    for record in csv_records(text) {
        let line = record.position().map_or(1, |position| position.line() as u32);
        let place = || Place { position: Some(Position { line, column: 1 }), ..file.clone() };
        let Some(columns) = &columns else {
            columns = report.ok(header_fields(row, &record), place);
            if columns.is_none() {
                break;
            }
            continue;
        };
        let key = &record[0];
        if key.is_empty() || !keys.insert(key.to_owned()) {
            report.add(place(), problem(Code::BadName, format!("the key `{key}` is empty or is used twice")));
        }
        let mut values: Vec<_> = row.fields.values().map(|ty| literal::default(ty.clone())).collect();
        for (index, text) in record.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            match columns.get(index).copied().flatten() {
                Some(field) => {
                    let value = cell(schema, text, &row.fields[field]).map_err(|mut error| {
                        error.message = format!("in column `{}`: {}", row.fields.keys()[field], error.message);
                        error
                    });
                    values[field] = report.ok(value, place).unwrap_or_else(|| values[field].clone());
                }
                None if index == 0 => {}
                None => report.add(place(), problem(Code::BadValue, format!("`{text}` is in a column with no name"))),
            }
        }
        let value = Expr::new(NodeIndex::default(), Type::Struct(row.name.clone()), ExprKind::Build, values);
        entries.extend([literal::text(key), value]);
    }
    entries
}

/// The rows that are not blank, split at whichever delimiter the first one has most of.
pub(crate) fn csv_records(text: &str) -> impl Iterator<Item = csv::StringRecord> {
    let header = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let delimiter =
        [b';', b'\t', b','].into_iter().max_by_key(|mark| header.bytes().filter(|byte| byte == mark).count());
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter.unwrap_or(b','));
    // The text is already Unicode and rows may have any length, so reading a record cannot fail.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|record| !record.iter().all(str::is_empty))
}

fn header_fields(row: &StructType, header: &csv::StringRecord) -> Found<Vec<Option<usize>>> {
    let mut columns = Vec::new();
    for (index, name) in header.iter().enumerate() {
        let field = (row.fields.get_index_of(name))
            .or_else(|| row.fields.keys().position(|field| field.to_lowercase() == name.to_lowercase()));
        if field.is_none() && index > 0 && !name.is_empty() {
            return Err(unknown(&format!("{} field", row.name), name, row.fields.keys().map(Name::as_str)));
        } else if field.is_some() && columns.contains(&field) {
            return Err(problem(Code::BadName, format!("two columns are called `{name}`")));
        }
        columns.push(field);
    }
    Ok(columns)
}

fn cell(schema: &Schema, text: &str, ty: &Type) -> Found<Arc<Expr>> {
    let input = match ty {
        Type::Text => Some(Input::Text(text.into())),
        Type::Enum(_) => Some(Input::Name(text.into())),
        Type::Object => Some(Input::Ref(text.into())),
        Type::Bool => text.to_lowercase().parse().ok().map(Input::Bool),
        Type::Int => text.parse().ok().map(Input::Int),
        Type::Float => text.parse().ok().map(Input::Float),
        _ => ron::from_str(text).ok(),
    };
    literal(schema, &input.ok_or_else(|| problem(Code::BadValue, format!("`{text}` cannot be read as {ty}")))?, ty)
}

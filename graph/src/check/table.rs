//! Turns a data table, in RON or CSV, into a constant map.

mod numbers;

use std::sync::Arc;

use self::numbers::{Mark, Unreadable};
use super::{Documents, Found, Report, literal, problem, unknown};
use crate::{
    Code, Name, Place, Type,
    document::{Input, Table},
    model::{Expr, ExprKind, NodeIndex, Schema, StructType},
    text::{Record, Sheet, read_value},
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
    let path = documents.file_named(&table.file).unwrap_or(&table.file);
    let file = Place::file(path.clone());
    let mut entries = Vec::new();
    if let Some(document) = documents.tables.get(path) {
        for (key, fields) in document.rows.iter() {
            let value = report.ok(literal::structure(schema, &row.name, fields), || file.at("rows").at(key));
            entries.extend(value.into_iter().flat_map(|value| [literal::text(key.clone()), value]));
        }
    } else if let Some(text) = documents.csv.get(path) {
        entries = csv_rows(schema, row, text, &file, report);
    } else {
        let known = documents.tables.keys().chain(&documents.files).map(Name::as_str);
        report.add(place.at("file"), unknown("table file", &table.file, known));
    }
    Expr::new(NodeIndex::default(), Type::map(Type::Text, Type::Struct(row.name.clone())), ExprKind::Build, entries)
}

/// The header names the fields, and the first column has the keys. That column may be a field as well.
fn csv_rows(schema: &Schema, row: &StructType, text: &str, file: &Place, report: &mut Report) -> Vec<Arc<Expr>> {
    let sheet = Sheet::read(text);
    let Some((header, records)) = sheet.rows().split_first() else {
        let help = "its first row names a column of keys, and then the fields";
        report.add(file.clone(), problem(Code::BadValue, "the table's file is empty").with_help(help));
        return Vec::new();
    };
    let Some(columns) = report.ok(header_fields(row, header), || header.place(file)) else { return Vec::new() };
    let is_number = |field: &Option<usize>| field.is_some_and(|at| matches!(row.fields[at], Type::Int | Type::Float));
    let cells = records.iter().flat_map(|record| record.trimmed().zip(&columns));
    let mark = Mark::of(cells.filter(|(_, field)| is_number(field)).map(|(cell, _)| cell));
    let (mut entries, mut keys) = (Vec::new(), std::collections::BTreeSet::new());
    for record in records {
        let (key, place) = (record.cells[0].trim(), || record.place(file));
        if key.is_empty() || !keys.insert(key) {
            report.add(place(), problem(Code::BadName, format!("the key `{key}` is empty or is used twice")));
        }
        let mut values: Vec<_> = row.fields.values().map(|ty| literal::default(ty.clone())).collect();
        for (index, text) in record.trimmed().enumerate().filter(|(_, text)| !text.is_empty()) {
            match columns.get(index).copied().flatten() {
                Some(field) => {
                    // Commas part the cells only where a point is the decimal mark, so a Float's point is one there.
                    let is_plain = sheet.delimiter == b',' && row.fields[field] == Type::Float && !text.contains(',');
                    let mark = mark.or(is_plain.then_some(Mark::Point));
                    let value = cell(schema, text, &row.fields[field], mark).map_err(|mut error| {
                        error.message = format!("in column `{}`: {}", row.fields.keys()[field], error.message);
                        error
                    });
                    values[field] = report.ok(value, place).unwrap_or_else(|| values[field].clone());
                }
                None if index == 0 => {}
                None => {
                    let help = format!("a cell with `{}` in it goes in double quotes", char::from(sheet.delimiter));
                    let error = problem(Code::BadValue, format!("`{text}` is in a column with no name"));
                    report.add(place(), error.with_help(help));
                }
            }
        }
        let value = Expr::new(NodeIndex::default(), Type::Struct(row.name.clone()), ExprKind::Build, values);
        entries.extend([literal::text(key), value]);
    }
    entries
}

/// The position of the name that a cell means: that very one, or else the only one that is another spelling of it.
pub(crate) fn meant<'a>(cell: &str, names: impl Iterator<Item = &'a Name> + Clone) -> Option<usize> {
    let folded = Sheet::folded;
    names.clone().position(|name| *name == *cell).or_else(|| {
        let wanted = folded(cell);
        let mut alike = names.enumerate().filter(|(_, name)| folded(name) == wanted).map(|(index, _)| index);
        alike.next().filter(|_| alike.next().is_none())
    })
}

/// The variant of an enum that a cell means, or else the cell as it is.
pub(crate) fn variant_meant(schema: &Schema, of: &str, cell: &str) -> Name {
    let variants = schema.enums.get(of).map_or(&[][..], |found| &found.variants);
    meant(cell, variants.iter()).map_or_else(|| cell.into(), |at| variants[at].clone())
}

fn header_fields(row: &StructType, header: &Record) -> Found<Vec<Option<usize>>> {
    let mut columns = Vec::new();
    for (index, name) in header.trimmed().enumerate() {
        let field = meant(name, row.fields.keys());
        if field.is_none() && index > 0 && !name.is_empty() {
            let error = unknown(&format!("{} field", row.name), name, row.fields.keys().map(Name::as_str));
            let help = "the keys go in the first column, and every other is a field";
            return Err(if error.help.is_some() { error } else { error.with_help(help) });
        } else if field.is_some() && columns.contains(&field) {
            return Err(problem(Code::BadName, format!("two columns are called `{name}`")));
        }
        columns.push(field);
    }
    Ok(columns)
}

fn cell(schema: &Schema, text: &str, ty: &Type, mark: Option<Mark>) -> Found<Arc<Expr>> {
    let input = match ty {
        Type::Text => Some(Input::Text(text.into())),
        Type::Enum(of) => Some(Input::Name(variant_meant(schema, of, text))),
        Type::Object => Some(Input::Ref(text.into())),
        Type::Bool => match &*text.to_lowercase() {
            "true" | "yes" | "1" => Some(Input::Bool(true)),
            "false" | "no" | "0" => Some(Input::Bool(false)),
            _ => None,
        },
        Type::Int | Type::Float => match numbers::plain(text, mark) {
            Ok(number) if *ty == Type::Int => number.parse().ok().map(Input::Int),
            Ok(number) => number.parse().ok().map(Input::Float),
            Err(Unreadable::Malformed) => None,
            Err(Unreadable::Ambiguous) => {
                let error = problem(Code::BadValue, format!("`{text}` may have a fraction, or be over a thousand"));
                let help = format!("write `{}` or `{text}0`", text.replace(['.', ','], ""));
                return Err(error.with_help(help));
            }
        },
        _ => read_value("", text).ok(),
    };
    literal(schema, &input.ok_or_else(|| problem(Code::BadValue, format!("`{text}` cannot be read as {ty}")))?, ty)
}

//! Finds the texts of a project that a player may read.
//!
//! What a node shows is certain. Any other text may be on its way to such a node, or may be an id, so it is taken only
//! if it reads as prose.

use std::collections::BTreeSet;

use wirework_graph::Documents;
use wirework_graph::document::{Document, Graph, Input, Project, Variable};
use wirework_graph::expr::{self, Form, Syntax};
use wirework_world::show::Pattern;

/// Each text once, as a pattern, with the first place that has it.
pub(super) fn gather(documents: &Documents) -> Vec<(String, String)> {
    let mut found = Found { documents, place: Project::SUFFIX.into(), seen: BTreeSet::new(), texts: Vec::new() };
    let project = &documents.project;
    for item in project.items.values() {
        found.plain(&item.name, Certainty::Shown);
        found.plain(&item.description, Certainty::Shown);
    }
    found.variables(project.globals.values().chain(project.constants.values()));
    for (file, graph) in &documents.graphs {
        found.graph(file, graph);
    }
    for (file, prefab) in &documents.prefabs {
        found.place = file.to_string();
        found.values(prefab.behaviours.iter().flat_map(|behaviour| behaviour.with.values()));
    }
    for (file, level) in &documents.levels {
        found.place = file.to_string();
        let placements = level.objects.values().chain(level.imported.iter().flatten().map(|object| &object.placement));
        found.values(placements.flat_map(|placement| placement.with.values()));
    }
    for (file, table) in &documents.tables {
        found.place = file.to_string();
        found.values(table.rows.values().flat_map(|row| row.values()));
    }
    for (file, text) in &documents.csv {
        found.place = file.to_string();
        let sheet = wirework_graph::text::Sheet::read(text);
        sheet
            .rows()
            .iter()
            .skip(1)
            .flat_map(|row| row.trimmed())
            .for_each(|cell| found.plain(cell, Certainty::Unknown));
    }
    found.texts
}

/// The node types that show text, by how their ids start, and the pins that they show.
const SHOWING: [&str; 5] = ["dialogue.", "ui.", "effect.", "quest.", "text.translate"];
const SHOWN: [&str; 7] = ["text", "speaker", "option", "title", "items", "right", "notes"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Certainty {
    Shown,
    Unknown,
}

struct Found<'a> {
    documents: &'a Documents,
    place: String,
    seen: BTreeSet<String>,
    texts: Vec<(String, String)>,
}

impl Found<'_> {
    fn graph(&mut self, file: &str, graph: &Graph) {
        self.place = file.into();
        self.variables(graph.variables.values());
        for (id, node) in graph.nodes.iter().filter(|(_, node)| !node.is.starts_with("debug.")) {
            self.place = format!("{file}: {id}");
            let shows = SHOWING.iter().any(|start| node.is.starts_with(start));
            for (pin, input) in node.with.iter() {
                if !shows {
                    self.input(input, Certainty::Unknown, true);
                } else if SHOWN.contains(&pin.trim_end_matches(char::is_numeric)) {
                    self.input(input, Certainty::Shown, true);
                }
            }
            node.args.values().for_each(|input| self.input(input, Certainty::Unknown, true));
        }
    }

    fn variables<'a>(&mut self, variables: impl Iterator<Item = &'a Variable>) {
        self.values(variables.filter_map(|variable| variable.value.as_ref()));
    }

    fn values<'a>(&mut self, values: impl Iterator<Item = &'a Input>) {
        values.for_each(|value| self.input(value, Certainty::Unknown, false));
    }

    fn input(&mut self, input: &Input, certainty: Certainty, interpolates: bool) {
        match input {
            Input::Text(text) if interpolates => {
                self.pattern(text, certainty);
                Pattern::new(text).placeholders().for_each(|inner| self.expression(inner, certainty));
            }
            Input::Text(text) => self.plain(text, certainty),
            Input::Expr(source) => self.expression(source, certainty),
            Input::List(items) => items.iter().for_each(|item| self.input(item, certainty, interpolates)),
            Input::Map(entries) => self.values(entries.iter().map(|(_, value)| value)),
            Input::Struct(fields) => self.values(fields.values()),
            _ => {}
        }
    }

    /// The checker reports one that is malformed.
    fn expression(&mut self, source: &str, certainty: Certainty) {
        expr::parse(source).iter().for_each(|syntax| self.syntax(syntax, certainty));
    }

    fn syntax(&mut self, syntax: &Syntax, certainty: Certainty) {
        let passes_text_on = match &syntax.form {
            Form::Text(text) => return self.plain(text, certainty),
            Form::Operator(operator, _) => operator.symbol == "+",
            form => matches!(form, Form::List(_) | Form::If(_)),
        };
        let certainty = if passes_text_on { certainty } else { Certainty::Unknown };
        syntax.children().into_iter().for_each(|child| self.syntax(child, certainty));
    }

    fn plain(&mut self, text: &str, certainty: Certainty) {
        self.pattern(&text.replace('{', "{{").replace('}', "}}"), certainty);
    }

    fn pattern(&mut self, text: &str, certainty: Certainty) {
        let fixed: String = Pattern::new(text).fixed().collect();
        let is_id = |character: char| {
            character.is_ascii_lowercase() || character.is_ascii_digit() || "_-./".contains(character)
        };
        let is_prose = !fixed.chars().all(is_id) && !fixed.ends_with(".png") && !self.documents.files.contains(text);
        let is_wanted = fixed.chars().any(char::is_alphabetic) && (certainty == Certainty::Shown || is_prose);
        if is_wanted && self.seen.insert(text.into()) {
            self.texts.push((text.into(), self.place.clone()));
        }
    }
}

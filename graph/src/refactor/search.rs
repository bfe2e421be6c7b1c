//! Searches a whole project for some text.

use serde::Serialize;

use super::{Hit, Sources};
use crate::{
    Name, Place,
    document::{Document, Graph, Input, Level, Prefab, Project, Sorted},
    text::{Sheet, write_value},
};

/// Each entry where a name, expression, note or text contains `query`, in any case, by file.
///
/// The words of the file format itself, such as `with` and `Int`, are not searched.
pub fn search(sources: &Sources<'_>, query: &str) -> Vec<Hit> {
    let mut search = Search { query: query.trim().to_lowercase(), hits: Vec::new() };
    if search.query.is_empty() {
        return Vec::new();
    }
    let (documents, file) = (sources.documents, |path: &Name| Place::file(path.clone()));
    search.project(&documents.project, &Place::file(Project::SUFFIX));
    documents.graphs.iter().for_each(|(path, graph)| search.graph(graph, &file(path)));
    documents.prefabs.iter().for_each(|(path, prefab)| search.prefab(prefab, &file(path)));
    documents.levels.iter().for_each(|(path, level)| search.level(level, &file(path)));
    documents.tables.iter().for_each(|(path, table)| search.entries(&file(path), "rows", &table.rows));
    documents.csv.iter().for_each(|(path, text)| search.csv(text, &file(path)));
    for (path, tests) in sources.tests {
        search.text(&tests.note, || file(path).at("note"));
        for (name, steps) in tests.cases.iter() {
            let case = file(path).at("cases").at(name);
            search.text(name, || case.clone());
            steps.iter().enumerate().for_each(|(index, step)| search.value(None, step, || case.at(index)));
        }
    }
    search.hits.sort_by(|a, b| a.place.file.cmp(&b.place.file));
    search.hits
}

struct Search {
    /// In lower case.
    query: String,
    hits: Vec<Hit>,
}

impl Search {
    fn project(&mut self, project: &Project, file: &Place) {
        self.text(&project.name, || file.at("name"));
        self.value(None, &project.start, || file.at("start"));
        self.value(None, &project.player, || file.at("player"));
        self.value(None, &project.graphs, || file.at("graphs"));
        self.value(None, &project.ui, || file.at("ui"));
        self.entries(file, "actions", &project.actions);
        self.entries(file, "enums", &project.enums);
        self.entries(file, "structs", &project.structs);
        self.entries(file, "events", &project.events);
        self.entries(file, "globals", &project.globals);
        self.entries(file, "constants", &project.constants);
        self.entries(file, "tables", &project.tables);
        self.entries(file, "items", &project.items);
        self.entries(file, "stats", &project.stats);
    }

    fn graph(&mut self, graph: &Graph, file: &Place) {
        self.text(&graph.note, || file.at("note"));
        self.entries(file, "variables", &graph.variables);
        self.entries(file, "inputs", &graph.inputs);
        self.entries(file, "outputs", &graph.outputs);
        self.entries(file, "functions", &graph.functions);
        self.entries(file, "states", &graph.states);
        for (id, node) in graph.nodes.iter() {
            let place = || file.at("nodes").at(id);
            if self.matches(id) || self.matches(&node.is) {
                self.hits.push(Hit { place: place(), text: format!("{id}: {}", node.is) });
            }
            self.text(&node.note, || place().at("note"));
            for (pin, input) in node.with.iter() {
                self.input(None, input, || place().at("with").at(pin));
            }
            for (pin, input) in node.args.iter() {
                self.input(Some(pin), input, || place().at("args").at(pin));
            }
            // Ports, variants and cases name flow outputs.
            for output in node.then.keys().filter(|output| **output != *"out") {
                self.text(output, || place().at("then").at(output));
            }
        }
    }

    fn prefab(&mut self, prefab: &Prefab, file: &Place) {
        self.value(None, &prefab.tags, || file.at("tags"));
        self.value(None, &prefab.sprite, || file.at("sprite"));
        self.value(None, &prefab.emitter, || file.at("emitter"));
        self.value(None, &prefab.collider, || file.at("collider"));
        self.entries(file, "stats", &prefab.stats);
        self.entries(file, "items", &prefab.items);
        for (index, behaviour) in prefab.behaviours.iter().enumerate() {
            self.value(None, behaviour, || file.at("behaviours").at(index));
        }
    }

    fn level(&mut self, level: &Level, file: &Place) {
        for (key, name) in
            [("map", &level.map), ("graph", &level.graph), ("entry", &level.entry), ("camera", &level.camera)]
        {
            self.value(None, name, || file.at(key));
        }
        self.entries(file, "objects", &level.objects);
        for (map, object) in level.placed().filter_map(|placed| placed.source) {
            let place = || Place::in_file(map.clone(), object.position);
            self.value(Some(&object.name), &object.placement, place);
        }
    }

    fn csv(&mut self, text: &str, file: &Place) {
        for record in Sheet::read(text).records {
            self.text(&Vec::from_iter(record.trimmed()).join(", "), || record.place(file));
        }
    }

    fn matches(&self, text: &str) -> bool {
        text.to_lowercase().contains(&self.query)
    }

    fn text(&mut self, text: &str, place: impl FnOnce() -> Place) {
        if self.matches(text) {
            self.hits.push(Hit { place: place(), text: text.into() });
        }
    }

    fn input(&mut self, pin: Option<&Name>, input: &Input, place: impl FnOnce() -> Place) {
        let text = match input {
            Input::Expr(text) | Input::Text(text) => text,
            Input::Name(name) | Input::Ref(name) => name.as_str(),
            _ => return self.value(pin, input, place),
        };
        match pin.filter(|pin| !self.matches(text) && self.matches(pin)) {
            Some(pin) => self.hits.push(Hit { place: place(), text: format!("{pin}: {text}") }),
            None => self.text(text, place),
        }
    }

    fn entries<T: Serialize>(&mut self, file: &Place, section: &str, entries: &Sorted<Name, T>) {
        entries.iter().for_each(|(key, value)| self.value(Some(key), value, || file.at(section).at(key)));
    }

    /// All that an author names or writes is in quotes in a file.
    fn value<T: Serialize>(&mut self, key: Option<&Name>, value: &T, place: impl FnOnce() -> Place) {
        let written = write_value(value);
        if key.is_some_and(|key| self.matches(key)) || quoted(&written).iter().any(|text| self.matches(text)) {
            self.hits
                .push(Hit { place: place(), text: key.map_or(written.clone(), |key| format!("{key}: {written}")) });
        }
    }
}

/// The strings in some RON text.
fn quoted(text: &str) -> Vec<String> {
    let (mut strings, mut open, mut letters) = (Vec::new(), None::<String>, text.chars());
    while let Some(letter) = letters.next() {
        match (&mut open, letter) {
            (None, '"') => open = Some(String::new()),
            (None, _) => {}
            (Some(_), '"') => strings.extend(open.take()),
            (Some(string), '\\') => {
                string.extend(letters.next().map(|next| if "nrt".contains(next) { ' ' } else { next }))
            }
            (Some(string), _) => string.push(letter),
        }
    }
    strings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_strings_are_read_from_a_value() {
        let value = Input::List(vec![Input::Int(1), r#"say "it's" \ é"#.into(), "a\nb".into()]);
        assert_eq!(quoted(&write_value(&value)), [r#"say "it's" \ é"#, "a b"]);
    }
}

//! Finding what names a file, and renaming the file along with all of those.

use std::collections::BTreeSet;

use wirework_graph::{
    Diagnostic, Name, Place,
    document::{Graph, Input, Step},
    model::Body,
    refactor::Hit,
    signature::{Domain, Role},
};

use super::{Contents, Kind, Project};
use crate::paths;

/// A walk over documents that respells each name of one file.
struct Walk<'a> {
    project: &'a Project,
    kind: Kind,
    /// Paths without their suffixes.
    from: &'a str,
    to: &'a str,
    /// Whether the last part of the new path names no other file.
    is_stem_free: bool,
    hits: Vec<Hit>,
}

impl Project {
    /// Where settings and other documents name a file. Expressions are not looked at.
    pub fn uses_of(&self, file: &Name) -> Vec<Hit> {
        self.respelt(file, file).1
    }

    /// Moves a document and respells whatever names it, as one step. It is refused if that would leave a new error.
    pub fn rename_file(&mut self, from: &Name, to: &Name) -> Result<(), Diagnostic> {
        self.end_gesture();
        let moved = |file: &Name| if file == from { to.clone() } else { file.clone() };
        let key = |error: &Diagnostic| (error.code, moved(&error.place.file), error.place.keys.clone());
        let known: BTreeSet<_> = self.problems().map(key).collect();
        let new_errors = |project: &Self| {
            Vec::from_iter(project.problems().filter(|found| found.is_error() && !known.contains(&key(found))).cloned())
        };
        self.respelt(from, to).0.into_iter().for_each(|(file, contents)| self.put(&file, contents));
        self.duplicate(from, to);
        self.note_rename(from, to);
        let removed = self.remove(from);
        self.check();
        // `door.is_open` may mean an object or a graph. It meant this graph if it no longer means anything.
        for error in new_errors(self) {
            self.respell_expression(&error.place, paths::stem(from), paths::stem(to));
        }
        self.check();
        let outcome = removed.and(new_errors(self).into_iter().next().map_or(Ok(()), Err));
        if outcome.is_err() {
            self.cancel_gesture();
        }
        self.end_gesture();
        outcome
    }

    fn respelt(&self, from: &Name, to: &Name) -> (Vec<(Name, Contents)>, Vec<Hit>) {
        let Some(kind) = self.kind(from) else { return Default::default() };
        let is_rival =
            |file: &Name| file != from && self.kind(file) == Some(kind) && paths::stem(file) == paths::stem(to);
        let is_stem_free = !self.paths().any(is_rival);
        let mut walk =
            Walk { project: self, kind, from: bare(from, kind), to: bare(to, kind), is_stem_free, hits: Vec::new() };
        let mut changed = Vec::new();
        for file in self.store.marks.keys() {
            let (Some(mut contents), before) = (self.store.get(file), walk.hits.len()) else { continue };
            walk.document(&mut contents, &Place::file(file.clone()));
            changed.extend((walk.hits.len() > before).then(|| (file.clone(), contents)));
        }
        (changed, walk.hits)
    }

    /// So that older saves still load.
    fn note_rename(&mut self, from: &Name, to: &Name) {
        if let Some(kind @ (Kind::Graph | Kind::Prefab | Kind::Level)) = self.kind(from)
            && self.disk.get(from).is_some_and(|known| known.hash.is_some())
            && paths::stem(from) != paths::stem(to)
        {
            let mut settings = self.documents().project.clone();
            settings.renamed.insert(bare(from, kind).into(), bare(to, kind).into());
            self.put(&Kind::Project.suffix().into(), settings.into());
        }
    }

    fn respell_expression(&mut self, place: &Place, old: &str, new: &str) {
        let Some(Contents::Graph(mut graph)) = self.store.get(&place.file) else { return };
        let Some((node, pin)) = place.node().and_then(|id| graph.nodes.get_mut(&id)).zip(place.pin()) else { return };
        let Some(Input::Expr(text) | Input::Text(text)) = node.with.get_mut(pin).or(node.args.get_mut(pin)) else {
            return;
        };
        let starts = Vec::from_iter(text.rmatch_indices(&format!("{old}.")).map(|(start, _)| start));
        for start in starts {
            if !text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_') {
                text.replace_range(start..start + old.len(), new);
            }
        }
        self.put(&place.file, Contents::Graph(graph));
    }
}

impl Walk<'_> {
    fn document(&mut self, contents: &mut Contents, file: &Place) {
        match contents {
            Contents::Project(project) => {
                self.names(Kind::Level, &mut project.start, &file.at("start"));
                self.names(Kind::Prefab, &mut project.player, &file.at("player"));
                self.names(Kind::Graph, &mut project.graphs, &file.at("graphs"));
                for (name, table) in project.tables.iter_mut() {
                    if table.file.strip_suffix(self.kind.suffix()) == Some(self.from) {
                        let new = format!("{}{}", self.to, self.kind.suffix());
                        self.hit(&mut table.file, new, &file.at("tables").at(name));
                    }
                }
            }
            Contents::Graph(graph) => {
                let body = self.project.sheet(&file.file, None).and_then(|sheet| sheet.body);
                body.into_iter().for_each(|body| self.graph(graph, body, file));
            }
            Contents::Prefab(prefab) => {
                for behaviour in &mut prefab.behaviours {
                    self.names(Kind::Graph, [&mut behaviour.graph], &file.at("behaviours"));
                    behaviour.with.values_mut().for_each(|value| self.literal(value, &file.at("behaviours")));
                }
            }
            Contents::Level(level) => {
                self.names(Kind::Graph, &mut level.graph, &file.at("graph"));
                for (id, placement) in level.objects.iter_mut() {
                    let place = file.at("objects").at(id);
                    self.names(Kind::Prefab, &mut placement.prefab, &place);
                    for (mut key, mut value) in std::mem::take(&mut placement.with.0) {
                        self.qualified(Kind::Graph, &mut key, '.', &place);
                        self.literal(&mut value, &place);
                        placement.with.insert(key, value);
                    }
                }
            }
            Contents::Tests(tests) => {
                tests.cases.iter_mut().for_each(|(name, steps)| self.steps(steps, &file.at("cases").at(name)));
            }
            Contents::Table(_) | Contents::Csv(_) => {}
        }
    }

    fn graph(&mut self, graph: &mut Graph, body: &Body, file: &Place) {
        for (name, variable) in graph.variables.iter_mut() {
            variable.value.iter_mut().for_each(|value| self.literal(value, &file.at("variables").at(name)));
        }
        for (id, node) in graph.nodes.iter_mut() {
            let (place, signature) = (file.at("nodes").at(id), self.project.catalog.get(&node.is));
            for pin in body.shape(id).into_iter().flat_map(|shape| &shape.inputs) {
                let declared =
                    signature.into_iter().flat_map(|signature| &signature.inputs).find(|it| it.name == pin.name);
                let domain = match &pin.role {
                    Role::Setting(domain) => Some(domain),
                    _ => declared.filter(|_| !pin.in_args).and_then(|declared| declared.domain.as_ref()),
                };
                match (if pin.in_args { &mut node.args } else { &mut node.with }.get_mut(&pin.name), domain) {
                    (Some(Input::Name(name)), Some(domain)) => self.setting(name, domain, &place),
                    (Some(Input::Text(text)), Some(domain)) => {
                        let mut name = text.as_str().into();
                        self.setting(&mut name, domain, &place);
                        *text = name.to_string();
                    }
                    (Some(input), _) => self.literal(input, &place),
                    (None, _) => {}
                }
            }
        }
    }

    fn setting(&mut self, name: &mut Name, domain: &Domain, place: &Place) {
        use Domain::*;
        match domain {
            Graph => self.names(Kind::Graph, [name], place),
            Prefab => self.names(Kind::Prefab, [name], place),
            Level => self.names(Kind::Level, [name], place),
            Placement => self.qualified(Kind::Level, name, '/', place),
            Exposed | Input | Output | AnyInput | AnyOutput | AnyPort | Function => {
                self.qualified(Kind::Graph, name, '.', place)
            }
            _ => {}
        }
    }

    fn literal(&mut self, input: &mut Input, place: &Place) {
        match input {
            Input::Ref(name) => self.qualified(Kind::Level, name, '/', place),
            Input::List(items) => items.iter_mut().for_each(|item| self.literal(item, place)),
            _ => {}
        }
    }

    fn steps(&mut self, steps: &mut [Step], place: &Place) {
        for step in steps {
            match step {
                Step::Level(name) => self.names(Kind::Level, [name], place),
                Step::Graph(name, _) => self.names(Kind::Graph, [name], place),
                Step::Spawn(name, _) => self.names(Kind::Prefab, [name], place),
                Step::RepeatUntil(_, steps, _) => self.steps(steps, place),
                _ => {}
            }
        }
    }

    fn names<'n>(&mut self, kind: Kind, names: impl IntoIterator<Item = &'n mut Name>, place: &Place) {
        for name in names {
            self.spelling(kind, name).into_iter().for_each(|new| self.hit(name, new, place));
        }
    }

    /// A name that has a file's before its last `separator`.
    fn qualified(&mut self, kind: Kind, name: &mut Name, separator: char, place: &Place) {
        let respell = |(file, rest)| Some(format!("{}{separator}{rest}", self.spelling(kind, file)?));
        name.rsplit_once(separator).and_then(respell).into_iter().for_each(|new| self.hit(name, new, place));
    }

    /// The new form of a name, if it means the file. A short name stays short where it can.
    fn spelling(&self, kind: Kind, name: &str) -> Option<String> {
        let schema = self.project.schema();
        let meant = match kind {
            Kind::Graph => schema.graphs.name(schema.graphs.find(name)?),
            Kind::Prefab => schema.prefabs.name(schema.prefabs.find(name)?),
            _ => schema.levels.name(schema.levels.find(name)?),
        };
        let new = if name.contains('/') || !self.is_stem_free { self.to } else { paths::split(self.to).1 };
        (kind == self.kind && meant == self.from).then(|| new.into())
    }

    fn hit(&mut self, name: &mut Name, new: String, place: &Place) {
        self.hits.push(Hit { place: place.clone(), text: std::mem::replace(name, new.into()).to_string() });
    }
}

fn bare(path: &str, kind: Kind) -> &str {
    path.strip_suffix(kind.suffix()).unwrap_or(path)
}

//! Making and renaming things by name, and finding their uses.

use wirework_graph::{
    Name, Place,
    document::Input,
    edit::Direction,
    refactor::{self, Symbol},
};

use super::Editor;
use crate::{
    dialog::{Dialog, Purpose},
    dock::Tab,
    panels::Listing,
    paths,
    project::Kind,
};

/// What a place is about.
enum Subject {
    Symbol(Symbol),
    File(Name),
}

impl Editor {
    /// The place of the selected node, or else of the function, state or file that is shown.
    pub(super) fn subject(&self) -> Option<Place> {
        if let Some(place) = self.views.level().and_then(|(file, view)| view.subject(file)) {
            return Some(place);
        }
        let (file, page) = self.views.page()?;
        let (place, graph) = (Place::file(file), self.graph());
        let selection = self.views.canvas().map(|canvas| &canvas.selection);
        Some(match (selection.filter(|selection| selection.len() == 1).and_then(|selection| selection.first()), page) {
            (Some(node), _) => place.at("nodes").at(node),
            (_, Some(page)) if graph.is_some_and(|graph| graph.functions.contains_key(&page)) => {
                place.at("functions").at(page)
            }
            (_, Some(page)) => place.at("states").at(page),
            _ => place,
        })
    }

    pub(super) fn ask_to_rename(&mut self, place: &Place) {
        self.dialog = Some(match self.subject_at(place) {
            Some(Subject::Symbol(symbol)) => Dialog::name(Purpose::Rename(symbol.clone()), symbol.name().as_str()),
            Some(Subject::File(file)) if !self.project.is_lone_graph() => {
                let bare = file.strip_suffix(Kind::of(&file).map_or("", Kind::suffix)).unwrap_or(&file);
                Dialog::name(Purpose::Move(file.clone()), bare)
            }
            _ => Dialog::Failed("There is no name here that can be changed.".into()),
        });
    }

    pub(super) fn find_uses(&mut self, place: &Place) {
        match self.subject_at(place) {
            Some(Subject::Symbol(symbol)) => self.list(Listing::Symbol(symbol)),
            Some(Subject::File(file)) => self.list(Listing::File(file)),
            None => self.dialog = Some(Dialog::Failed("There is no name here to find.".into())),
        }
    }

    /// Gives the reason if the name cannot be used.
    pub(super) fn use_name(&mut self, purpose: &Purpose, typed: &str) -> Result<(), String> {
        let path =
            purpose.kind().map(|kind| paths::new_path(&self.project, typed, kind)).transpose()?.unwrap_or_default();
        match purpose {
            Purpose::New(kind) => self.project.put(&path, kind.empty()),
            Purpose::Duplicate(file) => self.project.duplicate(file, &path),
            Purpose::Move(file) => return self.rename_file(file, path),
            Purpose::Rename(symbol) => return self.rename(symbol, typed),
            Purpose::Recording(file) => return self.keep_play(file, typed),
            Purpose::CollapseToFunction => return self.collapse(typed, None),
            Purpose::CollapseToGraph => {
                return self.collapse(path.strip_suffix(Kind::Graph.suffix()).unwrap_or(&path), Some(&path));
            }
        }
        self.show_file(path);
        Ok(())
    }

    fn list(&mut self, listing: Listing) {
        self.views.search.list(listing);
        self.dock.show(&Tab::Search, self.views.file.as_ref());
    }

    /// The uses in a file that does not parse cannot be found, and would be left behind.
    fn require_readable(&self, except: &str) -> Result<(), String> {
        let is_unread =
            |file: &&Name| **file != *except && Kind::of(file) != Some(Kind::Csv) && self.project.flaw(file).is_some();
        self.project
            .paths()
            .find(is_unread)
            .map_or(Ok(()), |file| Err(format!("Mend `{file}` first, since it may use the name.")))
    }

    fn rename_file(&mut self, from: &Name, to: Name) -> Result<(), String> {
        self.require_readable(from)?;
        let left = self.project.rename_file(from, &to).map_err(|error| format!("That would break {error}"))?;
        self.views.debugging.kept.breakpoints.follow_file(from, &to);
        self.dock.close(&Tab::File(to.clone()));
        self.dock.replace(&Tab::File(from.clone()), Tab::File(to.clone()));
        if self.views.file.as_ref() == Some(from) {
            self.views.file = Some(to);
        }
        if !left.is_empty() {
            self.list(Listing::Left(paths::stem(from).into(), left));
        }
        Ok(())
    }

    fn rename(&mut self, symbol: &Symbol, new: &str) -> Result<(), String> {
        self.require_readable("")?;
        let revision = refactor::rename(&self.project.sources(), symbol, new).map_err(|error| error.to_string())?;
        let left = self.project.revise(revision);
        if let Symbol::Function { graph, name } | Symbol::State { graph, name } = symbol
            && let Some(page) = self.views.pages.get_mut(graph).filter(|page| *page == name)
        {
            *page = new.into();
        }
        if !left.is_empty() {
            self.list(Listing::Left(symbol.name().clone(), left));
        }
        Ok(())
    }

    /// Makes the selection a function, or else a graph at `path`.
    fn collapse(&mut self, name: &str, path: Option<&Name>) -> Result<(), String> {
        let Some(key) = self.views.page() else { return Ok(()) };
        let Some((canvas, sheet)) = self.views.canvases.get_mut(&key).zip(self.project.sheet(&key.0, key.1.as_ref()))
        else {
            return Ok(());
        };
        let edits = match path {
            None => canvas.collapse_to_function(&sheet, name).map_err(|error| error.to_string())?,
            Some(path) => {
                let (edits, graph) = canvas.collapse_to_graph(&sheet, name).map_err(|error| error.to_string())?;
                self.project.put(path, graph.into());
                edits
            }
        };
        let outcome = edits.into_iter().try_for_each(|edit| self.project.edit(&key.0, edit));
        outcome.inspect_err(|_| self.project.cancel_gesture()).map_err(|error| error.to_string())
    }

    fn subject_at(&self, place: &Place) -> Option<Subject> {
        match place.node() {
            None if place.keys.is_empty() => Some(Subject::File(place.file.clone())),
            None => declared_at(place).map(Subject::Symbol),
            Some(_) => self.named_by_node(place),
        }
    }

    /// What the first of a node's settings that names anything names.
    fn named_by_node(&self, place: &Place) -> Option<Subject> {
        let (sources, schema) = (self.project.sources(), self.project.schema());
        let node = sources.documents.graphs.get(&place.file)?.nodes.get(&place.node()?)?;
        let is_here = |hit: &refactor::Hit| hit.place.file == place.file && hit.place.node() == place.node();
        let symbols = refactor::symbols(schema);
        node.with.values().find_map(|input| {
            let Input::Name(name) = input else { return None };
            let last = name.rsplit(['.', '/']).next()?;
            let mut alike = symbols.iter().filter(|symbol| symbol.name() == last);
            let symbol = alike.find(|symbol| refactor::references(&sources, symbol).iter().any(is_here));
            let is_meant = |file: &&Name| paths::stem(file) == last && self.project.uses_of(file).iter().any(is_here);
            let file = || self.project.paths().find(is_meant).cloned().map(Subject::File);
            symbol.cloned().map(Subject::Symbol).or_else(file)
        })
    }
}

fn declared_at(place: &Place) -> Option<Symbol> {
    let keys = Vec::from_iter(place.keys.iter().map(Name::as_str));
    let (graph, name, of) = (place.file.clone(), place.keys.last()?.clone(), place.keys.get(1)?.clone());
    let direction = if keys[0] == "inputs" { Direction::Input } else { Direction::Output };
    Some(match keys[..] {
        ["variables", _] => Symbol::Variable { graph, name },
        ["inputs" | "outputs", _] => Symbol::Port { graph, direction, name },
        ["inputs" | "outputs", _, _] => Symbol::PortParameter { graph, direction, port: of, name },
        ["functions", _] => Symbol::Function { graph, name },
        ["functions", _, "params", _] => Symbol::FunctionParameter { graph, function: of, name },
        ["functions", _, "results", _] => Symbol::FunctionResult { graph, function: of, name },
        ["functions", _, "locals", _] => Symbol::Local { graph, function: of, name },
        ["states", _] => Symbol::State { graph, name },
        ["globals", _] => Symbol::Global(name),
        ["constants", _] => Symbol::Constant(name),
        ["tables", _] => Symbol::Table(name),
        ["events", _] => Symbol::Event(name),
        ["events", _, _] => Symbol::EventParameter { event: of, name },
        ["enums", _] => Symbol::Enum(name),
        ["enums", _, _] => Symbol::Variant { of, name },
        ["structs", _] => Symbol::Struct(name),
        ["structs", _, _] => Symbol::Field { of, name },
        ["actions", _] => Symbol::Action(name),
        ["items", _] => Symbol::Item(name),
        ["stats", _] => Symbol::Stat(name),
        ["objects", _] => Symbol::Placement { level: graph, name },
        _ => return None,
    })
}

//! One walk over a project that finds each use of a symbol, and respells it in a copy of the document.
//!
//! References and renames share it, so that they cannot disagree. It resolves names as the checker does, but goes on
//! past errors, since a broken project is searched and renamed too.
//!
//! Items and stats are Text. A **carrier** is a variable, parameter or field whose value is used as the name of one, so
//! the text that is given to it is a use as well. The walk repeats until it finds no more carriers.

mod cases;
mod expression;
mod files;
mod nodes;
mod pins;
mod project;

use std::{collections::BTreeSet, mem, ops::Range};

pub(super) use files::NewPath;

use super::{
    Hit, Revision, Sources,
    symbol::{Owner, Slot},
};
use crate::{
    Name, Place, Type,
    document::{Fields, Input, Sorted, Variable},
    model::{Page, Schema},
    signature::Domain,
};

/// What a walk found.
#[derive(Default)]
pub(super) struct Uses {
    /// Each use that can be respelt, once for each time that it is written.
    pub hits: Vec<Hit>,
    /// Uses in Tiled maps and CSV files, which other programs write.
    pub foreign: Vec<Hit>,
    /// What may be a use, though only running the game could tell.
    pub doubts: Vec<Hit>,
    /// Uses that cannot be respelt without changing something else, each with the reason.
    pub obstacles: Vec<Hit>,
    /// The documents that respelling has changed.
    pub revision: Revision,
}

/// Finds the uses of `target`, and respells them as `new`.
pub(super) fn walk(sources: &Sources<'_>, target: Slot, new: &str) -> Uses {
    walk_to(sources, target, new, None)
}

/// The same, with the whole new path if the target is a file.
pub(super) fn walk_to(sources: &Sources<'_>, target: Slot, new: &str, new_path: Option<NewPath<'_>>) -> Uses {
    let (schema, carriers, spans, found) =
        (&*sources.checked.schema, BTreeSet::new(), Spans::default(), Uses::default());
    let mut walker = Walker { sources: *sources, schema, target, new, new_path, carriers, spans, found };
    loop {
        let known = walker.carriers.len();
        walker.project();
        walker.graphs();
        walker.prefabs();
        walker.levels();
        walker.tables();
        walker.tests();
        let found = mem::take(&mut walker.found);
        if walker.carriers.len() == known {
            return found;
        }
    }
}

struct Walker<'a> {
    sources: Sources<'a>,
    schema: &'a Schema,
    target: Slot,
    new: &'a str,
    new_path: Option<NewPath<'a>>,
    carriers: BTreeSet<Slot>,
    /// What has been found in the text that is being read.
    spans: Spans,
    found: Uses,
}

#[derive(Default)]
struct Spans {
    uses: Vec<Range<usize>>,
    /// The starts of those that name a file by a word of an expression.
    words: Vec<usize>,
    is_doubtful: bool,
    obstacle: Option<&'static str>,
}

/// What is wanted of a value: its type, and whether its text names something of the target's kind.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    ty: &'a Type,
    is_name: bool,
}

impl Walker<'_> {
    /// Has `read` mark the uses in a text. It gives the new text, if there is any.
    fn respell(&mut self, text: &str, place: &Place, read: impl FnOnce(&mut Self)) -> Option<String> {
        let outer = mem::take(&mut self.spans);
        read(self);
        let Spans { mut uses, words, is_doubtful, mut obstacle } = mem::replace(&mut self.spans, outer);
        let hit = |text: &str| Hit { place: place.clone(), text: text.into() };
        let mut respelt = (!uses.is_empty()).then(|| text.to_owned());
        uses.sort_by_key(|span| span.start);
        uses.dedup();
        for span in uses.into_iter().rev() {
            self.found.hits.push(hit(text));
            match self.spelling(text.get(span.clone()).unwrap_or_default(), words.contains(&span.start)) {
                Ok(new) => respelt.iter_mut().for_each(|respelt| respelt.replace_range(span.clone(), new)),
                Err(reason) => obstacle = Some(reason),
            }
        }
        self.found.doubts.extend(is_doubtful.then(|| hit(text)));
        self.found.obstacles.extend(obstacle.map(hit));
        respelt
    }

    /// Like [`respell`](Self::respell), in place.
    fn edit<T: std::ops::Deref<Target = str> + From<String>>(
        &mut self,
        text: &mut T,
        place: &Place,
        read: impl FnOnce(&mut Self, &str),
    ) {
        if let Some(new) = self.respell(text, place, |walker| read(walker, text)) {
            *text = new.into();
        }
    }

    /// Reads each entry of a map. Marks that `read` makes are in the key.
    fn entries<V>(
        &mut self,
        map: &mut Sorted<Name, V>,
        section: &Place,
        mut read: impl FnMut(&mut Self, &str, &mut V, &Place),
    ) {
        for (mut key, mut value) in mem::take(&mut map.0) {
            let place = section.at(&key);
            self.edit(&mut key, &place, |walker, key| read(walker, key, &mut value, &place));
            if map.insert(key, value).is_some() {
                self.found.obstacles.push(Hit { place, text: format!("there is a `{}` here already", self.new) });
            }
        }
    }

    /// Notes that the text that is being read has this name at the byte `start`.
    fn mark(&mut self, owner: Owner, name: &str, start: usize) {
        if self.is_target(owner, name) {
            self.spans.uses.push(start..start + name.len());
        }
    }

    /// Marks the parts of `graph.name` or `level/name`, which starts at the byte `start`.
    fn mark_path(&mut self, owner: Owner, path: &str, start: usize) {
        let (separator, domain) =
            if let Owner::Placement(_) = owner { ('/', Domain::Level) } else { ('.', Domain::Graph) };
        let (file, name) = path.rsplit_once(separator).unwrap_or(("", path));
        if owner != Owner::Global {
            self.mark_file(&domain, file, start);
        }
        self.mark(owner, name, start + path.len() - name.len());
    }

    fn is_target(&self, owner: Owner, name: &str) -> bool {
        self.target.0 == owner && self.target.1 == *name
    }

    fn mark_placement(&mut self, path: &str, start: usize) {
        if let Some(placement) = self.schema.placement(path) {
            self.mark_path(Owner::Placement(self.schema.placements[placement].level), path, start);
        }
    }

    /// Text that is a use if something takes it as a name, and that may be one otherwise.
    fn mark_text(&mut self, text: &str, start: usize, is_name: bool) {
        match self.file_domain() {
            _ if !is_name => self.spans.is_doubtful |= self.is_named_by_text() && self.target.1 == *text,
            Some(domain) => self.mark_file(&domain, text, start),
            None => self.mark(self.target.0, text, start),
        }
    }

    /// Whether a Text value can name the target. A level's name is what `current_level()` gives.
    fn is_named_by_text(&self) -> bool {
        matches!(self.target.0, Owner::Item | Owner::Stat | Owner::LevelFile(_))
    }

    /// Whether a data input of this domain takes the name of something of the target's kind.
    fn takes_name(&self, domain: Option<&Domain>) -> bool {
        matches!((domain, self.target.0), (Some(Domain::Item), Owner::Item) | (Some(Domain::Stat), Owner::Stat))
            || domain.is_some_and(|domain| Some(domain) == self.file_domain().as_ref())
    }

    /// Whether a carrier is given to an input that takes the old name as another kind of thing, as when an item has a
    /// property that is named after a stat. Respelling what it carries changes what that input finds.
    fn is_taken_twice(&self, slot: Option<&Slot>, domain: Option<&Domain>) -> bool {
        slot.is_some_and(|slot| self.carriers.contains(slot))
            && !self.takes_name(domain)
            && domain.is_some_and(|domain| self.schema.choices(domain, None, Page::Main).contains(&self.target.1))
    }

    fn carries(&self, owner: Owner, name: &str) -> bool {
        !self.carriers.is_empty() && self.carriers.contains(&(owner, name.into()))
    }

    /// The type of what has this name, if that holds a value.
    fn type_of(&self, owner: Owner, name: &str) -> Option<Type> {
        let schema = self.schema;
        let declared = |all: &crate::model::Named<usize, crate::model::Declared>, name: &str| {
            all.exact(name).map(|index| all[index].ty().clone())
        };
        match owner {
            Owner::Variable(graph) => declared(&schema.graphs[graph].variables, name),
            Owner::Local(function) => declared(&schema.functions[function].locals, name),
            Owner::Global => declared(&schema.globals, name),
            Owner::Constant => declared(&schema.constants, &format!("const.{name}")),
            Owner::Table => declared(&schema.constants, &format!("table.{name}")),
            Owner::PortParameter(port) => schema.ports[port].params.get(name).cloned(),
            Owner::FunctionParameter(function) => schema.functions[function].params.get(name).cloned(),
            Owner::FunctionResult(function) => schema.functions[function].results.get(name).cloned(),
            Owner::Field(of) => schema.structs[of].fields.get(name).cloned(),
            _ => None,
        }
    }

    /// A literal that is given to the variable, parameter or field of this name.
    fn given(&mut self, owner: Owner, name: &str, input: &mut Input, place: &Place) {
        let ty = self.type_of(owner, name).unwrap_or(Type::UNKNOWN);
        self.literal(input, Wanted { ty: &ty, is_name: self.carries(owner, name) }, place);
    }

    /// A literal whose text does not interpolate.
    fn literal(&mut self, input: &mut Input, wanted: Wanted<'_>, place: &Place) {
        let schema = self.schema;
        let inner = match wanted.ty {
            Type::List(item) => [item, item].map(|ty| &**ty),
            Type::Map(key, value) => [key, value].map(|ty| &**ty),
            _ => [&Type::UNKNOWN; 2],
        };
        let [first, second] = inner.map(|ty| Wanted { ty, ..wanted });
        match (input, wanted.ty) {
            (Input::Text(text), _) => self.edit(text, place, |walker, text| walker.mark_text(text, 0, wanted.is_name)),
            (Input::Name(name), Type::Enum(of)) => {
                let Some(of) = schema.enums.exact(of) else { return };
                self.edit(name, place, |walker, name| walker.mark(Owner::Variant(of), name, 0));
            }
            (Input::Name(name), _) => self.edit(name, place, |walker, name| walker.mark_text(name, 0, wanted.is_name)),
            (Input::Ref(path), _) => self.edit(path, place, |walker, path| walker.mark_placement(path, 0)),
            (Input::List(items), _) => items.iter_mut().for_each(|item| self.literal(item, first, place)),
            (Input::Map(entries), _) => {
                for (key, value) in entries {
                    self.literal(key, first, place);
                    self.literal(value, second, place);
                }
            }
            (Input::Struct(fields), Type::Struct(of)) => self.structure(fields, of, place),
            _ => {}
        }
    }

    fn structure(&mut self, fields: &mut Sorted<Name, Input>, of: &str, place: &Place) {
        let Some(owner) = self.schema.structs.exact(of).map(Owner::Field) else { return };
        self.entries(fields, place, |walker, name, value, _| {
            walker.mark(owner, name, 0);
            walker.given(owner, name, value, place);
        });
    }

    fn ty(&mut self, ty: &mut Type, place: &Place) {
        use std::sync::Arc;
        match ty {
            Type::Enum(name) => self.word(Owner::Enum, name, place),
            Type::Struct(name) => self.word(Owner::Struct, name, place),
            Type::List(item) => self.ty(Arc::make_mut(item), place),
            Type::Map(key, value) => [key, value].into_iter().for_each(|part| self.ty(Arc::make_mut(part), place)),
            _ => {}
        }
    }

    /// A name that stands alone.
    fn word(&mut self, owner: Owner, name: &mut Name, place: &Place) {
        self.edit(name, place, |walker, name| walker.mark(owner, name, 0));
    }

    /// The keys of a map whose values name nothing.
    fn keys<V>(&mut self, owner: Owner, map: &mut Sorted<Name, V>, section: &Place) {
        self.entries(map, section, |walker, name, _, _| walker.mark(owner, name, 0));
    }

    fn fields(&mut self, owner: Owner, fields: &mut Fields, section: &Place) {
        for (mut name, mut ty) in mem::take(&mut fields.0) {
            let place = section.at(&name);
            self.word(owner, &mut name, &place);
            self.ty(&mut ty, &place);
            fields.insert(name, ty);
        }
    }

    fn variables(&mut self, owner: Owner, variables: &mut Sorted<Name, Variable>, section: &Place) {
        self.entries(variables, section, |walker, name, variable, place| {
            walker.mark(owner, name, 0);
            walker.ty(&mut variable.ty, &place.at("type"));
            variable.value.iter_mut().for_each(|value| walker.given(owner, name, value, &place.at("value")));
        });
    }
}

//! What has changed between two versions of a document, in an author's terms.

mod graph;
mod level;
mod parts;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use level::{Resizing, changed_cells, renamed_layers};
pub(crate) use parts::{Form, Part, Subject, brief};
use rustc_hash::FxHashMap;

use crate::{
    Diagnostic, Documents, Name,
    document::{Document, Graph, Level, Prefab, Project, Rows},
    picture::{self, Mark, Panel, Rgb},
    signature::Catalog,
    text::{self, Value},
};

/// The changes to one file.
#[derive(Clone, Debug)]
pub struct Diff {
    file: Name,
    changes: Vec<Change>,
    /// How many things have only moved on the canvas.
    moves: usize,
    drawable: Drawable,
}

/// One change. It prints with its sign, as `+ wire start.out → wait`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// What has become of the thing.
    pub sign: Sign,
    /// The thing, and what it was and is.
    pub text: String,
}

/// What has become of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Sign {
    Added,
    Removed,
    Changed,
}

/// The kinds of document that are compared and merged by their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the document of its name")]
#[non_exhaustive]
pub enum Kind {
    Graph,
    Level,
    Prefab,
    Project,
    Table,
}

impl Kind {
    /// That of a file, by its name or else by how one of its versions opens.
    pub fn of(file: &str, texts: &[&str]) -> Option<Self> {
        let kinds = [
            (Self::Graph, Graph::NAME, Graph::SUFFIX),
            (Self::Level, Level::NAME, Level::SUFFIX),
            (Self::Prefab, Prefab::NAME, Prefab::SUFFIX),
            (Self::Table, Rows::NAME, Rows::SUFFIX),
            (Self::Project, Project::NAME, Project::SUFFIX),
        ];
        let last = file.rsplit(['/', '\\']).next().unwrap_or(file);
        let named =
            kinds.iter().find(|(.., suffix)| last == *suffix || suffix.starts_with('.') && last.ends_with(suffix));
        let opens_with = |name: &str| {
            texts.iter().any(|text| text::Tokens::new(text).next().is_some_and(|it| it.source(text) == name))
        };
        named.or_else(|| kinds.iter().find(|(_, name, _)| opens_with(name))).map(|(kind, ..)| *kind)
    }
}

impl Diff {
    /// Compares the old and the new text of a document. An empty text stands for a file that does not exist.
    ///
    /// An error comes with the index of the text that cannot be read.
    pub fn new(file: &str, kind: Kind, texts: [&str; 2]) -> Result<Self, (usize, Diagnostic)> {
        fn read<D: Document + Default>(file: &str, texts: [&str; 2]) -> Result<[D; 2], (usize, Diagnostic)> {
            let read = |index: usize| match texts[index] {
                "" => Ok(D::default()),
                text => text::read(file, text).map_err(|cause| (index, cause)),
            };
            Ok([read(0)?, read(1)?])
        }
        let mut diff = Self { file: file.into(), changes: Vec::new(), moves: 0, drawable: Drawable::Nothing };
        match kind {
            Kind::Graph => graph::compare(&mut diff, read(file, texts)?),
            Kind::Level => level::compare(&mut diff, read(file, texts)?),
            Kind::Prefab => diff.entries(&read::<Prefab>(file, texts)?),
            Kind::Project => diff.entries(&read::<Project>(file, texts)?),
            Kind::Table => diff.entries(&read::<Rows>(file, texts)?),
        }
        Ok(diff)
    }

    /// The file's path.
    pub fn file(&self) -> &Name {
        &self.file
    }

    /// All but mere moves.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// What else there is to say: that things have moved on the canvas, or that nothing has changed.
    pub fn remark(&self) -> Option<String> {
        match self.moves {
            0 => self.changes.is_empty().then(|| "nothing differs but comments or spacing".into()),
            1 => Some("1 thing has only moved on the canvas".into()),
            moves => Some(format!("{moves} things have only moved on the canvas")),
        }
    }

    fn add(&mut self, sign: Sign, text: String) {
        self.changes.push(Change { sign, text });
    }

    /// Adds the changes to any document, entry by entry.
    fn entries<D: Document>(&mut self, versions: &[D; 2]) {
        let texts = versions.each_ref().map(text::compact_document);
        self.entry(&mut Vec::new(), texts.each_ref().map(|text| Value::root(text)), true);
    }

    /// A field that is left out has its default.
    fn entry(&mut self, keys: &mut Vec<String>, values: [Option<Value<'_>>; 2], is_field: bool) {
        let [old, new] = values;
        let Some(present) = new.or(old).filter(|_| old.map(Value::source) != new.map(Value::source)) else { return };
        let form = Form::of(keys, present);
        let [before, after] = values.map(|value| value.map_or(Some(Vec::new()), |value| form.parts(value)));
        let can_split = old.is_some() && new.is_some() || is_field && form != Form::Fields || keys == &["tiles"];
        let (true, Some(before), Some(after)) = (can_split, before, after) else {
            let shown = |value: Option<Value<'_>>| value.map_or("the default".into(), brief);
            // An item of a set is its own name.
            let detail = if keys.last().is_some_and(|last| *last == present.unquoted()) {
                String::new()
            } else {
                format!(": {}", brief(present))
            };
            return match values {
                [None, _] if !is_field => self.add(Sign::Added, format!("{}{detail}", Subject(keys))),
                [_, None] if !is_field => self.add(Sign::Removed, format!("{}{detail}", Subject(keys))),
                _ => self.add(Sign::Changed, format!("{}: {} → {}", Subject(keys), shown(old), shown(new))),
            };
        };
        let found =
            [&before, &after].map(|parts| FxHashMap::from_iter(parts.iter().map(|part| (&*part.name, part.value))));
        let gone = before.iter().filter(|part| !found[1].contains_key(&*part.name));
        for Part { name, .. } in gone.chain(&after) {
            keys.push(name.to_string());
            self.entry(keys, found.each_ref().map(|found| found.get(&**name).copied()), form == Form::Fields);
            keys.pop();
        }
        let [before, after] = [&before, &after].map(|parts| {
            Vec::from_iter(
                parts.iter().map(|part| &*part.name).filter(|name| found.iter().all(|it| it.contains_key(name))),
            )
        });
        if before != after {
            self.add(Sign::Changed, format!("{}, order: {} → {}", Subject(keys), before.join(", "), after.join(", ")));
        }
    }
}

/// The lines that differ, in the unified format, for texts that cannot be read as documents.
pub fn by_lines(old: &str, new: &str) -> String {
    similar::TextDiff::from_lines(old, new).unified_diff().to_string()
}

/// One `<svg>` element that lists each file's changes, and shows them on each page or map that has any.
///
/// Each diff comes with its path in the project, whose other documents give the nodes their pins.
pub fn svg(diffs: &[(&Diff, Name)], project: &Documents, catalog: &Catalog) -> String {
    let mut panels = Vec::new();
    for (diff, file) in diffs {
        let changes = diff.changes.iter().map(|change| (change.to_string(), Some(change.sign.colour())));
        panels.push(Panel::of_lines(diff.file.to_string(), changes.chain(diff.remark().map(|remark| (remark, None)))));
        match &diff.drawable {
            Drawable::Graph(graphs) => panels.extend(graphs.panels(file, project, catalog)),
            Drawable::Level(plan) => panels.push(Panel::of_plan(plan)),
            Drawable::Nothing => {}
        }
    }
    picture::stack(panels)
}

#[derive(Clone, Debug)]
enum Drawable {
    Graph(Box<graph::Marked>),
    Level(picture::Plan),
    Nothing,
}

impl Sign {
    fn colour(self) -> Rgb {
        match self {
            Self::Added => Mark::GREEN,
            Self::Removed => Mark::RED,
            Self::Changed => Mark::AMBER,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.sign {
            Sign::Added => '+',
            Sign::Removed => '-',
            Sign::Changed => '~',
        };
        write!(f, "{sign} {}", self.text)
    }
}

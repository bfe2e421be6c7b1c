//! Merging two versions of a document that have a common ancestor.
//!
//! The documents are merged entry by entry, once with each conflict going our way and once with it going theirs. Our
//! text is patched to read as each outcome, and gains their comments. Where those two texts differ, both are kept
//! between git's markers, so taking either side of every conflict gives a whole document.

mod comments;
mod entries;
mod graph;
mod level;
mod markers;
mod order;
#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, fmt};

pub use markers::keep_side;
use similar::TextMerge;

use crate::{
    Code, Diagnostic, Documents, Name, check,
    diff::{Kind, Subject},
    document::{Document, Graph, Level, Prefab, Project, Rows},
    recheck,
    signature::Catalog,
    text::{self, Encoding, File, newline_of},
};

/// The three versions of something.
#[derive(Clone, Copy, Debug)]
pub struct Versions<T> {
    /// The common ancestor. A file that both sides added has an empty one.
    pub base: T,
    /// The one that is merged into.
    pub ours: T,
    /// The one that is merged in.
    pub theirs: T,
}

/// One of the two versions that are merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The one that is merged into.
    Ours,
    /// The one that is merged in.
    Theirs,
}

/// The outcome of [`merge`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// What the file should hold, in our encoding.
    pub bytes: Vec<u8>,
    /// What a person has to decide.
    pub conflicts: Vec<Conflict>,
    /// Why it was merged line by line, if it is a document and was.
    pub unread: Option<(&'static str, Diagnostic)>,
}

/// Two edits that cannot both be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The fields and keys that lead to the entry.
    keys: Vec<String>,
    cause: String,
}

/// Merges the versions of the file that has this path in a project.
///
/// The rest of the project, as far as it is known, serves to find edits that are each right and together wrong. A
/// file that is no document, or cannot be read as one, is merged line by line. The error is for one that is not text.
pub fn merge(file: &str, bytes: Versions<&[u8]>, project: &Documents, catalog: &Catalog) -> Result<Merged, Diagnostic> {
    let decoded = bytes.try_map(|bytes| text::decode(file, bytes))?;
    let newline = newline_of(&decoded.ours);
    let [base, theirs] = [&decoded.base, &decoded.theirs].map(|text| text.replace("\r\n", "\n").replace('\n', newline));
    let (texts, context) =
        (Versions { base: &*base, ours: &*decoded.ours, theirs: &*theirs }, Context { file, project, catalog });
    let outcome = match Kind::of(file, &[texts.ours, texts.theirs]) {
        Some(Kind::Graph) => documents::<Graph>(texts, &context).map_err(Some),
        Some(Kind::Level) => documents::<Level>(texts, &context).map_err(Some),
        Some(Kind::Prefab) => documents::<Prefab>(texts, &context).map_err(Some),
        Some(Kind::Project) => documents::<Project>(texts, &context).map_err(Some),
        Some(Kind::Table) => documents::<Rows>(texts, &context).map_err(Some),
        None => Err(None),
    };
    let ((text, conflicts), unread) = outcome.map_or_else(|unread| (lines(texts), unread), |merged| (merged, None));
    Ok(Merged { bytes: Encoding::of(bytes.ours).encode(&text), conflicts, unread })
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.keys.is_empty() {
            f.write_str(&self.cause)
        } else {
            write!(f, "{:#}: {}", Subject(&self.keys), self.cause)
        }
    }
}

impl Conflict {
    fn new(keys: &[&str], cause: String) -> Self {
        Self { keys: keys.iter().map(ToString::to_string).collect(), cause }
    }
}

impl Side {
    const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];

    fn other(self) -> Self {
        if self == Self::Ours { Self::Theirs } else { Self::Ours }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Ours { "ours" } else { "theirs" })
    }
}

impl<T> Versions<T> {
    fn map<U>(self, mut change: impl FnMut(T) -> U) -> Versions<U> {
        Versions { base: change(self.base), ours: change(self.ours), theirs: change(self.theirs) }
    }

    fn try_map<U, E>(self, mut change: impl FnMut(T) -> Result<U, E>) -> Result<Versions<U>, E> {
        Ok(Versions { base: change(self.base)?, ours: change(self.ours)?, theirs: change(self.theirs)? })
    }

    fn as_ref(&self) -> Versions<&T> {
        Versions { base: &self.base, ours: &self.ours, theirs: &self.theirs }
    }

    fn side(&self, side: Side) -> &T {
        if side == Side::Ours { &self.ours } else { &self.theirs }
    }

    fn side_mut(&mut self, side: Side) -> &mut T {
        if side == Side::Ours { &mut self.ours } else { &mut self.theirs }
    }

    /// The side to take, unless each has made a change of its own.
    fn winner(&self) -> Option<Side>
    where
        T: PartialEq,
    {
        let is_ours = self.theirs == self.base || self.theirs == self.ours;
        if is_ours { Some(Side::Ours) } else { (self.ours == self.base).then_some(Side::Theirs) }
    }
}

/// What the versions of a document come to.
struct Outcome<D> {
    /// For each [`Side`], the document in which every conflict goes its way.
    documents: [D; 2],
    conflicts: Vec<Conflict>,
}

/// What one kind of document adds to merging by entries.
trait Merge: Document + Default {
    /// Makes it a project's document.
    fn put(self, project: &mut Documents, file: Name);

    fn merge(versions: &Versions<Self>) -> Result<Outcome<Self>, Diagnostic> {
        entries::merge(versions.as_ref())
    }

    /// If the side other than `keeper` has deleted something of this name, puts that back into the keeper's outcome,
    /// and gives its section.
    fn restore(_: &Versions<Self>, _: &mut Outcome<Self>, _keeper: Side, _name: &str) -> Option<&'static str> {
        None
    }
}

impl Merge for Prefab {
    fn put(self, project: &mut Documents, file: Name) {
        project.prefabs.insert(file, self);
    }
}

impl Merge for Project {
    fn put(self, project: &mut Documents, _: Name) {
        project.project = self;
    }
}

impl Merge for Rows {
    fn put(self, project: &mut Documents, file: Name) {
        project.tables.insert(file, self);
    }
}

struct Context<'a> {
    file: &'a str,
    project: &'a Documents,
    catalog: &'a Catalog,
}

type Unread = (&'static str, Diagnostic);

fn documents<D: Merge>(texts: Versions<&str>, context: &Context<'_>) -> Result<(String, Vec<Conflict>), Unread> {
    let read = |which, text: &str| File::<D>::read(context.file, text.as_bytes()).map_err(|cause| (which, cause));
    let (ours, theirs) = (read("our version", texts.ours)?, read("their version", texts.theirs)?.document);
    let base = if texts.base.trim().is_empty() { D::default() } else { read("the ancestor", texts.base)?.document };
    let versions = Versions { base, ours: ours.document, theirs };
    let mut outcome = D::merge(&versions).map_err(|cause| ("the outcome", cause))?;
    if versions.winner().is_none() {
        new_errors(&versions, &mut outcome, context);
    }

    // A file in canonical form stays so, even where a line has come to fit.
    let is_canonical = [Side::Ours, Side::Theirs]
        .map(|side| text::write(versions.side(side)) == texts.side(side).replace("\r\n", "\n"));
    let written = |document: &D| match is_canonical {
        [true, true] => text::write(document).replace('\n', newline_of(texts.ours)),
        _ => comments::carry_over(&ours.original.text_for(document), texts),
    };
    let [mine, other] = [&outcome.documents[0], &outcome.documents[1]].map(written);
    for (text, document) in [&mine, &other].into_iter().zip(&outcome.documents) {
        if text::compact_document(&read("the outcome", text)?.document) != text::compact_document(document) {
            let cause = Diagnostic::new(Code::Syntax, crate::Place::file(context.file), "its text reads differently");
            return Err(("the outcome", cause));
        }
    }
    Ok((comments::with_strays(markers::weave(&mine, &other), texts), outcome.conflicts))
}

/// Adds a conflict for each error in the file that neither side has alone.
fn new_errors<D: Merge>(versions: &Versions<D>, outcome: &mut Outcome<D>, context: &Context<'_>) {
    let file = if D::SUFFIX == Project::SUFFIX || context.file.ends_with(D::SUFFIX) {
        context.file.into()
    } else {
        Name::from(format!("merged{}", D::SUFFIX))
    };
    let (mut project, mut checked) = (context.project.clone(), None);
    let mut errors = |document: &D| {
        document.clone().put(&mut project, file.clone());
        let now = match &checked {
            Some(before) => recheck(&project, context.catalog, before, &|changed| *changed == *file),
            None => check(&project, context.catalog),
        };
        let found = checked.insert(now).diagnostics.iter().filter(|it| it.is_error() && it.place.file == file);
        Vec::from_iter(found.cloned())
    };
    // A wrong value is described by way of its surroundings, which the other side may have changed.
    let key =
        |it: &Diagnostic| (it.code, it.place.keys.clone(), (it.code == Code::UnknownName).then(|| it.message.clone()));
    let mut known =
        BTreeSet::from_iter([&versions.ours, &versions.theirs].into_iter().flat_map(&mut errors).map(|it| key(&it)));
    let is_decided = outcome.conflicts.is_empty();
    for side in Side::BOTH.into_iter().take(if is_decided { 1 } else { 2 }) {
        for error in errors(&outcome.documents[side as usize]).into_iter().filter(|it| known.insert(key(it))) {
            let name = error.message.split('`').nth(1).filter(|_| error.code == Code::UnknownName);
            let restored = name.and_then(|name| {
                Side::BOTH
                    .into_iter()
                    .find_map(|keeper| Some((name, keeper, D::restore(versions, outcome, keeper, name)?)))
            });
            let cause = match restored {
                Some((name, keeper, section)) => {
                    let keys = [section.into(), name.into()];
                    format!("{keeper} uses the {:#} here, which {} has deleted", Subject(&keys), keeper.other())
                }
                // One side of another conflict may well be wrong.
                None if !is_decided => continue,
                None => format!("each side is right alone, but together: {}", error.message),
            };
            outcome
                .conflicts
                .push(Conflict { keys: error.place.keys.iter().map(ToString::to_string).collect(), cause });
        }
    }
}

fn lines(texts: Versions<&str>) -> (String, Vec<Conflict>) {
    let mut merged = TextMerge::from_lines(texts.base, texts.ours, texts.theirs);
    merged.labels("base", "ours", "theirs");
    let cause = |line: usize| format!("both sides changed the text at line {} of ours", line + 1);
    let conflicts = merged.conflicts().map(|region| Conflict::new(&[], cause(region.ours_range().start))).collect();
    (merged.to_string(), conflicts)
}

//! Finds and reads test files.

use std::path::Path;

use wirework_game::{Files, Source};
use wirework_graph::document::{Document, Graph, Step, Tests};
use wirework_graph::{Code, Diagnostic, Name, Place, text};

/// The tests of a project, or of a part of one.
#[derive(Clone, Debug)]
pub struct Suite {
    /// The project.
    pub source: Source,
    /// The cases, by file and then by name.
    pub cases: Vec<Case>,
    /// Why some test files could not be read.
    pub unread: Vec<Diagnostic>,
}

/// One named list of steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// Its file's path in the project.
    pub file: Name,
    /// Its name in that file.
    pub name: Name,
    /// What it does.
    pub steps: Vec<Step>,
}

impl Suite {
    /// All of a project's tests.
    pub fn of(source: Source) -> Result<Self, Diagnostic> {
        Self::under(source, "")
    }

    /// The tests in a project, in one of its folders, or in one file. `x.graph.ron` stands for `x.test.ron`, and those
    /// two need no project.
    pub fn find(path: &Path) -> Result<Self, Diagnostic> {
        let (mut source, file) = Source::find(path)?;
        let Some(file) = file else {
            let folder = folder_in(&source, path).unwrap_or_default();
            return Self::under(source, &folder);
        };
        let stem = [Tests::SUFFIX, Graph::SUFFIX].iter().find_map(|suffix| file.strip_suffix(suffix));
        let Some(stem) = stem else { return Self::of(source) };
        source.lone = source.lone.map(|_| format!("{stem}{}", Graph::SUFFIX).into());
        Ok(Self::read(source, [format!("{stem}{}", Tests::SUFFIX).into()]))
    }

    fn under(source: Source, folder: &str) -> Result<Self, Diagnostic> {
        let mut files = source.files.list()?;
        files.retain(|file| file.starts_with(folder) && file.ends_with(Tests::SUFFIX));
        Ok(Self::read(source, files))
    }

    fn read(source: Source, files: impl IntoIterator<Item = Name>) -> Self {
        let (mut cases, mut unread) = (Vec::new(), Vec::new());
        for file in files {
            match source.text(&file).and_then(|written| text::read::<Tests>(&file, &written)) {
                Ok(tests) => {
                    cases.extend(tests.cases.0.into_iter().map(|(name, steps)| Case {
                        file: file.clone(),
                        name,
                        steps,
                    }));
                }
                Err(error) => unread.push(error),
            }
        }
        Self { source, cases, unread }
    }
}

impl Case {
    /// Its file and name, as `doors/gate: opens once`.
    pub fn title(&self) -> String {
        format!("{}: {}", self.stem(), self.name)
    }

    /// Its file's path without the suffix.
    pub fn stem(&self) -> &str {
        self.file.strip_suffix(Tests::SUFFIX).unwrap_or(&self.file)
    }

    /// The seed that its first step sets, if it does.
    pub fn seed(&self) -> Option<u64> {
        if let [Step::Seed(seed), ..] = self.steps[..] { Some(seed) } else { None }
    }

    /// Its steps and those inside them, in no useful order.
    pub(crate) fn all_steps(&self) -> impl Iterator<Item = &Step> {
        let mut left = Vec::from_iter(&self.steps);
        std::iter::from_fn(move || {
            let step = left.pop()?;
            if let Step::RepeatUntil(_, inner, _) = step {
                left.extend(inner);
            }
            Some(step)
        })
    }

    /// Where one of its steps is.
    pub fn place(&self, step: usize) -> Place {
        Place::file(self.file.clone()).at("cases").at(&self.name).at(step)
    }
}

/// The line of each of some places in one file's text.
pub(crate) fn lines(text: &str, places: impl Iterator<Item = Place>) -> Vec<u32> {
    let mut marks = Vec::from_iter(places.map(|place| Diagnostic::new(Code::Test, place, "")));
    text::locate(text, &mut marks);
    marks.iter().map(|mark| mark.place.position.map_or(1, |position| position.line)).collect()
}

/// How the paths of the files in a project's folder start.
fn folder_in(source: &Source, folder: &Path) -> Option<String> {
    let Files::Folder(root) = &source.files else { return None };
    let (root, folder) = (root.canonicalize().ok()?, folder.canonicalize().ok()?);
    Some(folder.strip_prefix(root).ok()?.iter().map(|part| format!("{}/", part.to_string_lossy())).collect())
}

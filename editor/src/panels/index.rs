//! The lists that panels show, made once for each revision so that a frame costs the same in any size of project.

use std::collections::{BTreeSet, HashMap};

use wirework_graph::{Diagnostic, Name, Severity};

use crate::project::Project;

#[derive(Default)]
pub struct Index {
    made_for: Option<(u64, Option<Name>)>,
    pub files: BTreeSet<Name>,
    /// The gravest problem of each file, and of each folder by its path with a last slash.
    pub gravest: HashMap<String, Severity>,
    /// Errors, and then warnings.
    pub problems: Vec<Diagnostic>,
    /// The pages that nodes of the graph that is shown say they are in, but that it does not declare.
    pub strays: Vec<Name>,
}

impl Index {
    pub fn refresh(&mut self, project: &Project, file: Option<&Name>) {
        let wanted = Some((project.problems_revision(), file.cloned()));
        if self.made_for == wanted {
            return;
        }
        self.made_for = wanted;
        self.files = project.paths().cloned().collect();
        self.problems = project.problems().cloned().collect();
        self.problems.sort_by_key(|problem| problem.code.severity());
        self.gravest.clear();
        for Diagnostic { place, code, .. } in &self.problems {
            let folders = place.file.match_indices('/').map(|(slash, _)| &place.file[..=slash]);
            for path in folders.chain([place.file.as_str()]) {
                self.gravest.entry(path.into()).or_insert(code.severity());
            }
        }

        self.strays.clear();
        if let Some(graph) = file.and_then(|file| project.documents().graphs.get(file)) {
            let used: BTreeSet<_> = graph.nodes.values().filter_map(|node| node.page.as_ref()).collect();
            let is_stray = |page: &&Name| !graph.functions.contains_key(*page) && !graph.states.contains_key(*page);
            self.strays.extend(used.into_iter().filter(is_stray).cloned());
        }
    }

    /// How many errors and warnings there are, in words. It is empty if there are none.
    pub fn summary(&self) -> String {
        let errors = self.problems.partition_point(Diagnostic::is_error);
        let counts = [(errors, "error"), (self.problems.len() - errors, "warning")];
        let words =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| crate::widgets::count(*count, noun));
        Vec::from_iter(words).join(", ")
    }
}

//! The lists that panels show, made once for each revision so that a frame costs the same in any size of project.

use std::collections::{BTreeSet, HashMap};

use wirework_graph::{Diagnostic, Name, Severity};

use crate::project::Project;

#[derive(Default)]
pub struct Index {
    made_for: Option<(u64, Option<Name>)>,
    /// Each document, with its gravest problem.
    pub files: Vec<(Name, Option<Severity>)>,
    /// Errors, and then warnings.
    pub problems: Vec<Diagnostic>,
    /// The functions and states of the graph that is shown, and any other page that its nodes say they are in.
    pub pages: BTreeSet<Name>,
}

impl Index {
    pub fn refresh(&mut self, project: &Project, file: Option<&Name>) {
        let wanted = Some((project.revision(), file.cloned()));
        if self.made_for == wanted {
            return;
        }
        self.made_for = wanted;
        self.problems = project.problems().cloned().collect();
        self.problems.sort_by_key(|problem| problem.code.severity());
        let gravest: HashMap<_, _> =
            self.problems.iter().rev().map(|problem| (&problem.place.file, problem.code.severity())).collect();
        self.files = project.paths().iter().map(|path| (path.clone(), gravest.get(path).copied())).collect();

        self.pages.clear();
        if let Some(graph) = file.and_then(|file| project.documents().graphs.get(file)) {
            let used = graph.nodes.values().filter_map(|node| node.page.as_ref());
            self.pages.extend(graph.functions.keys().chain(graph.states.keys()).chain(used).cloned());
        }
    }
}

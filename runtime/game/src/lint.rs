//! The warnings that a game starts without.

use wirework_graph::{Code, Diagnostic, refactor::Sources};

use crate::{Files, Texts};

/// Those of [`wirework_graph::lint`], and one for each language that lacks some of the project's texts.
pub fn lint(files: &Files, sources: Sources<'_>) -> Vec<Diagnostic> {
    let (mut found, project) = (wirework_graph::lint(sources), &sources.documents.project);
    if project.ui.translations.is_some() && !project.allows(Code::MissingTranslation) {
        // Loading has reported a table that cannot be read.
        found.extend(Texts::gather(files, sources.documents, &[]).iter().flat_map(Texts::gaps));
    }
    found
}

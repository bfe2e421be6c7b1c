//! `wirework fmt`.

use std::{borrow::Cow, collections::BTreeSet, path::PathBuf, sync::Arc};

use wirework_game::{Files, Project, Source};
use wirework_graph::{
    Diagnostic, NodeId,
    document::{self, Document, Graph, Level, Prefab, Rows},
    edit::History,
    geometry::Diagram,
    text::File,
};
use wirework_vm::Library;
use wirework_world::World;

use super::{Failed, shared, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, or one of its files.
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Change nothing, and fail if any file would change.
    #[arg(long)]
    check: bool,
    /// Lay out the nodes of graphs afresh too, from left to right along their wires.
    #[arg(long)]
    arrange: bool,
}

pub fn run(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    let (source, only) = Source::find(&arguments.path)?;
    let Files::Folder(folder) = source.files.clone() else { return Ok(()) };
    let paths = only.map_or_else(|| source.files.list(), |path| Ok(vec![path]))?;
    let (project, mut outcome) = (Project::load(source, library), Ok(()));
    for path in paths {
        let done = changed(&project, &path, arguments.arrange).and_then(|bytes| {
            let Some(bytes) = bytes else { return Ok(()) };
            let shown = project.source().shown(&path);
            if arguments.check {
                terminal::say(format_args!("{shown} is not formatted"));
                outcome = Err(Failed);
                return Ok(());
            }
            shared::write(&folder.join(path.as_str()), bytes)?;
            terminal::say(format_args!("formatted {shown}"));
            Ok(())
        });
        if let Err(problem) = done {
            terminal::report(&project, &[problem]);
            outcome = Err(Failed);
        }
    }
    outcome
}

/// What a file should hold, if it is a document that holds something else.
fn changed(project: &Project, path: &str, arranges: bool) -> Result<Option<Vec<u8>>, Diagnostic> {
    fn tidy<D: Document>(
        project: &Project,
        path: &str,
        change: impl FnOnce(&mut D),
    ) -> Result<Option<Vec<u8>>, Diagnostic> {
        let bytes = project.source().files.read(path)?;
        let mut file = File::<D>::read(path, &bytes)?;
        change(&mut file.document);
        Ok(Some(file.formatted()).filter(|formatted| **formatted != *bytes))
    }
    match path {
        document::Project::SUFFIX => tidy::<document::Project>(project, path, |_| ()),
        _ if path.ends_with(Graph::SUFFIX) && arranges => tidy(project, path, |graph| arrange(project, path, graph)),
        _ if path.ends_with(Graph::SUFFIX) => tidy::<Graph>(project, path, |_| ()),
        _ if path.ends_with(Prefab::SUFFIX) => tidy::<Prefab>(project, path, |_| ()),
        _ if path.ends_with(Level::SUFFIX) => tidy::<Level>(project, path, |_| ()),
        _ if path.ends_with(Rows::SUFFIX) => tidy::<Rows>(project, path, |_| ()),
        _ => Ok(None),
    }
}

fn arrange(project: &Project, path: &str, graph: &mut Graph) {
    let body = project.checked().body(path.trim_end_matches(Graph::SUFFIX));
    let pages: BTreeSet<_> = graph.nodes.values().map(|node| node.page.clone()).collect();
    graph.state_layout.clear();
    graph.layout.retain(|id, _| graph.nodes.contains_key(id));
    let mut history = History::default();
    for page in pages {
        let shape_of = |id: &NodeId| Some(Cow::Borrowed(body?.shape(id)?));
        let diagram = Diagram::new(graph, page.as_ref(), project.library().catalog(), shape_of, |_| None);
        for edit in diagram.arrange(graph, page.as_ref(), &Vec::from_iter(0..diagram.nodes.len()), Some([0.0; 2])) {
            // An edit is refused only for naming a node that the graph lacks.
            _ = history.apply(graph, edit);
        }
    }
}

//! `wirework render`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use wirework_game::{Files, LoadedMap, Project, Source, encode_png, load_map};
use wirework_graph::document::{Document, Graph, Level};
use wirework_graph::picture::Picture;
use wirework_graph::{Code, Diagnostic, text};
use wirework_render::Image;
use wirework_vm::Library;
use wirework_world::World;

use super::{Failed, shared, terminal};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A graph, a level, or a Tiled map in XML or JSON.
    file: String,
    /// The file to write: SVG for a graph, and otherwise PNG.
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Leave out a layer, a group, or a level's `objects`. May be repeated.
    #[arg(long, value_name = "NAME")]
    hide_layer: Vec<String>,
    /// Draw only this function or state of a graph, or only what is in neither with `main`.
    #[arg(long, value_name = "NAME", conflicts_with = "hide_layer")]
    page: Option<String>,
}

pub(super) fn run(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    let is_graph = arguments.file.ends_with(Graph::SUFFIX);
    let (kind, other) = if is_graph { ("a graph is drawn as SVG", "png") } else { ("a map is drawn as PNG", "svg") };
    let is_misnamed = arguments.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(other));
    let has_other_flag = if is_graph { !arguments.hide_layer.is_empty() } else { arguments.page.is_some() };
    if is_misnamed {
        return Err(
            shared::problem(Code::File, &arguments.output, format!("{kind}, so this name would mislead")).into()
        );
    } else if has_other_flag {
        let message = "`--page` is for graphs, and `--hide-layer` is for levels and maps";
        return Err(shared::problem(Code::BadValue, Path::new(&arguments.file), message).into());
    } else if is_graph {
        return Ok(shared::write(&arguments.output, graph(arguments, library)?)?);
    }
    let picture = if arguments.file.ends_with(Level::SUFFIX) {
        level(arguments)?
    } else {
        let map = load_map(&Files::Folder(".".into()), &arguments.file)?;
        map.warnings.iter().for_each(terminal::tell);
        map.picture(&arguments.hide_layer)?
    };
    Ok(shared::write_encoded(&arguments.output, encode_png(&picture))?)
}

/// A graph with errors is drawn as it is, as long as it can be read.
fn graph(arguments: &Arguments, library: Arc<Library<World>>) -> Result<String, Failed> {
    let path = Path::new(&arguments.file);
    let (source, file) = Source::find(path)?;
    let (project, file) = (Project::load(source, library), file.unwrap_or_default());
    let Some(graph) = project.documents().graphs.get(&file) else {
        let mut causes = Vec::from_iter(project.diagnostics().iter().filter(|it| it.place.file == file).cloned());
        causes.extend(causes.is_empty().then(|| shared::problem(Code::File, path, "the project leaves this file out")));
        terminal::report(&project, &causes);
        return Err(Failed);
    };
    let body = project.checked().body(file.strip_suffix(Graph::SUFFIX).unwrap_or(&file));
    let picture = Picture::new(graph, body, project.library().catalog());
    let Some(wanted) = &arguments.page else { return Ok(picture.svg()) };
    let pages = picture.pages();
    let names = Vec::from_iter(pages.iter().map(|page| page.map_or("main", |name| name.as_str())));
    let unknown = || shared::problem(Code::UnknownName, path, format!("there is no function or state `{wanted}`"));
    let found = names.iter().rposition(|name| name == wanted);
    Ok(picture.page_svg(pages[found.ok_or_else(|| unknown().suggesting(wanted, names))?]))
}

fn level(arguments: &Arguments) -> Result<Image, Diagnostic> {
    let (source, file) = Source::find(Path::new(&arguments.file))?;
    LoadedMap::picture_of_level(&source, &file.unwrap_or_default(), &arguments.hide_layer).map_err(|mut problem| {
        if !problem.place.keys.is_empty() {
            text::locate_all(std::slice::from_mut(&mut problem), |file| source.text(file).ok());
        }
        problem.place.file = source.shown(&problem.place.file);
        problem
    })
}

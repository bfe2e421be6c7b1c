//! `wirework export`.

mod program;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, io};

use wirework_game::{Files, Project, Source};
use wirework_graph::document::{Document, Tests};
use wirework_graph::{Code, Diagnostic, Name, Place};
use wirework_vm::Library;
use wirework_world::World;

use super::exported::{DATA, DEEPER};
use super::{Failed, check, play, progress::Meter, shared, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project, or a folder in one.
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The folder to write [default: beside the project's, with `-export` after its name].
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Hand out this build of the program, such as one for another platform [default: this one].
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    /// Fail if the game uses a file from outside the project's folder.
    #[arg(long)]
    deny_outside: bool,
}

pub fn run(arguments: &Arguments, library: Arc<Library<World>>) -> Result<(), Failed> {
    let (source, _) = Source::find(&arguments.path)?;
    source.finish_writing()?;
    let alone = || shared::problem(Code::File, &arguments.path, "only a project can be exported, and this is in none");
    let root = source.files.resolve("").filter(|_| source.lone.is_none()).ok_or_else(alone)?;
    let project = checked(Source::project(source.files.noting()), &library)?;
    let out = destination(arguments, &root)?;
    let files = wanted(&project);
    tell_of_outsiders(&project, &files, &root, arguments.deny_outside)?;

    let program = arguments.program.clone().map_or_else(env::current_exe, Ok);
    let program = program.map_err(|cause| shared::unwritable(&out, cause))?;
    let name = play::plain_name(&project).unwrap_or_else(|| "game".into());
    let named = program::name(&program, &name);

    // All is written beside its place and tried there, so a failure leaves an earlier export as it was.
    let unwritable = |cause| shared::unwritable(&out, cause);
    let draft = fs::create_dir_all(&out).and_then(|()| tempfile::Builder::new().prefix(".export").tempdir_in(&out));
    let draft = draft.map_err(unwritable)?;
    program::copy(&program, &draft.path().join(&named)).map_err(|cause| {
        shared::problem(Code::File, &program, format_args!("the program cannot be copied: {cause}"))
    })?;
    let copy = copy(&project.source().files, &files, &draft.path().join(DATA), &name)?;
    checked(Source::project(Files::Folder(copy)), &library)?;
    put_in_place(draft.path(), &out, &named).map_err(unwritable)?;

    if cfg!(debug_assertions) && arguments.program.is_none() {
        terminal::say("note: this build of the program is not optimised, so the game will be slow");
    }
    terminal::say(format_args!("exported {} files: players run {}", files.len(), out.join(named).display()));
    Ok(())
}

fn checked(source: Source, library: &Arc<Library<World>>) -> Result<Project, Failed> {
    let mut project = Project::load(source, library.clone());
    let (_, diagnostics) = check::thoroughly(&mut project);
    let errors = Vec::from_iter(diagnostics.into_iter().filter(Diagnostic::is_error));
    if errors.is_empty() {
        return Ok(project);
    }
    terminal::report(&project, &errors);
    terminal::say("nothing was exported");
    Err(Failed)
}

/// A folder that is new, empty or an earlier export, and is no part of the project.
fn destination(arguments: &Arguments, root: &Path) -> Result<PathBuf, Diagnostic> {
    let beside = || root.with_file_name(format!("{}-export", root.file_name().unwrap_or_default().to_string_lossy()));
    let out = arguments.out.clone().unwrap_or_else(beside);
    let refusal = |cause, help| Err(shared::problem(Code::File, &out, cause).with_help(help));
    let whole = std::path::absolute(&out).map_err(|cause| shared::unwritable(&out, cause))?;
    let real =
        whole.ancestors().find_map(|folder| Some(folder.canonicalize().ok()?.join(whole.strip_prefix(folder).ok()?)));
    let is_hidden = |inner: &Path| inner.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
    if real.as_ref().and_then(|real| real.strip_prefix(root).ok()).is_some_and(|inner| !is_hidden(inner)) {
        refusal("the folder is inside the project, which would then have each file twice", "name one outside it")
    } else if out.join(DATA).canonicalize().is_ok_and(|data| root.starts_with(data)) {
        refusal("the project is inside this export, which would be replaced", "name another folder")
    } else if out.is_dir() && !out.join(DATA).is_dir() && !Files::Folder(out.clone()).list()?.is_empty() {
        refusal("the folder has other files, and is not an earlier export", "name a new folder")
    } else {
        Ok(out)
    }
}

/// What loading has read, and what a graph could name as it runs. Tests, notes and the sources of art stay behind.
fn wanted(project: &Project) -> BTreeSet<Name> {
    let is_wanted = |file: &&Name| {
        let lower = file.to_lowercase();
        let name = lower.rsplit('/').next().unwrap_or_default();
        let is_asset = [".png", ".wav", ".ogg"].iter().any(|kind| name.ends_with(kind));
        let is_notice = ["license", "licence", "copying", "credits", "ofl"].iter().any(|word| name.starts_with(word));
        is_asset || is_notice
    };
    let (mut files, listed) = (project.source().files.noted(), &project.documents().files);
    files.extend(listed.iter().filter(is_wanted).cloned());
    for tests in listed.iter().filter(|file| file.ends_with(Tests::SUFFIX)) {
        let snapshots = format!("{}/", Files::beside(tests, "snapshots"));
        files.retain(|file| file != tests && !file.starts_with(&snapshots));
    }
    // A file that was read by another spelling of its path is written once, as it is listed.
    files.iter().map(|file| project.documents().file_named(file).unwrap_or(file).clone()).collect()
}

/// Names each file that a path or a link takes from outside the project.
fn tell_of_outsiders(project: &Project, files: &BTreeSet<Name>, root: &Path, denies: bool) -> Result<(), Failed> {
    let mut outcome = Ok(());
    for file in files {
        let refuse =
            |cause: String, help| Diagnostic::new(Code::File, Place::file(file.clone()), cause).with_help(help);
        let outside = project.source().files.resolve(file).filter(|real| !real.starts_with(root));
        if file.starts_with('/') || Path::new(file.as_str()).is_absolute() {
            let cause = "the game names this file by its whole path, which players will not have";
            outcome = Err(refuse(cause.into(), "name it from the file that uses it").into());
        } else if let Some(real) = outside.as_ref().filter(|_| denies) {
            let cause = format!("this is outside the project, at {}", real.display());
            outcome = Err(refuse(cause, "copy it into the project").into());
        } else if let Some(real) = outside {
            terminal::say(format_args!("note: taking {file} from outside the project: {}", real.display()));
        }
    }
    outcome
}

/// Gives the copy of the project's folder, which lies deep enough for every path that leads up from it.
fn copy(from: &Files, files: &BTreeSet<Name>, data: &Path, name: &str) -> Result<PathBuf, Diagnostic> {
    let steps_up = files.iter().map(|file| file.split('/').take_while(|part| *part == "..").count()).max();
    let folder = (1..steps_up.unwrap_or(0)).fold(data.to_owned(), |outer, _| outer.join(DEEPER)).join(name);
    let mut meter = Meter::new();
    for (done, file) in files.iter().enumerate() {
        meter.show(|| format!("file {done} of {}", files.len()));
        let (path, bytes) = (folder.join(file.as_str()), from.read(file)?);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.map_err(|cause| shared::unwritable(&path, cause))?;
    }
    Ok(folder)
}

/// An earlier export's files go into the draft's folder, and are removed with it.
fn put_in_place(draft: &Path, out: &Path, program: &str) -> io::Result<()> {
    let (data, earlier) = (out.join(DATA), draft.join(".earlier"));
    if data.exists() {
        fs::rename(&data, &earlier)?;
    }
    fs::rename(draft.join(DATA), &data).inspect_err(|_| _ = fs::rename(&earlier, &data))?;
    fs::rename(draft.join(program), out.join(program))
}

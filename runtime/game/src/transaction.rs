//! Changes several of a project's files, all or none.
//!
//! The new files are written to a hidden folder, and then a journal that lists them. With the journal the change has
//! happened: whoever next opens the project moves into place whatever has not been moved yet.

use std::{
    fs,
    io::{self, Write},
    path::{Component, Path, PathBuf},
};

use wirework_graph::{Code, Diagnostic, Name, Place, paths::ends_in};

use crate::{disk::permissions_to_keep, write_atomically};

const PREFIX: &str = ".wirework-saving-";
const JOURNAL: &str = "journal";

/// Gives each of a project's documents its new bytes, or removes it if it has none.
///
/// If this is stopped or fails, the project opens with all of the changes or with none.
pub fn write_together(folder: &Path, changes: &[(&Name, Option<&[u8]>)]) -> Result<(), Diagnostic> {
    let staging = match changes {
        [] => return Ok(()),
        [(file, bytes)] => {
            let path = folder.join(file.as_str());
            let outcome = bytes.map_or_else(|| remove(&path), |bytes| write_atomically(&path, bytes));
            return outcome.map_err(|error| unwritable(file, &error));
        }
        [(first, _), ..] => {
            finish_writing(folder)?;
            stagings(folder).for_each(|abandoned| _ = fs::remove_dir_all(abandoned));
            tempfile::Builder::new().prefix(PREFIX).tempdir_in(folder).map_err(|error| unwritable(first, &error))?
        }
    };
    for (index, (file, bytes)) in changes.iter().enumerate() {
        let staged = staging.path().join(index.to_string());
        stage(&folder.join(file.as_str()), *bytes, &staged).map_err(|error| unwritable(file, &error))?;
    }
    let journal: Vec<_> = changes.iter().map(|(file, bytes)| (file.as_str(), bytes.is_some())).collect();
    let written = serde_json::to_vec(&journal).map_err(io::Error::other);
    let written = written.and_then(|bytes| write_atomically(&staging.path().join(JOURNAL), &bytes));
    written.map_err(|error| unwritable(changes[0].0, &error))?;
    apply(folder, &staging.keep(), &journal, true)
}

/// Finishes the changes of any [`write_together`] that was stopped after they had happened.
pub(crate) fn finish_writing(folder: &Path) -> Result<(), Diagnostic> {
    for staging in stagings(folder) {
        let Ok(bytes) = crate::files::read_file(&staging.join(JOURNAL)) else { continue };
        let journal: Option<Vec<(String, bool)>> = serde_json::from_slice(&bytes).ok();
        let is_staged_file =
            |index: usize| staging.join(index.to_string()).symlink_metadata().map_or(true, |it| it.is_file());
        let is_sound =
            |(index, (file, _)): (usize, &(String, bool))| is_document_of(folder, file) && is_staged_file(index);
        let Some(journal) = journal.filter(|journal| journal.iter().enumerate().all(is_sound)) else {
            let place = Place::file(&*staging.file_name().unwrap_or_default().to_string_lossy());
            let error =
                Diagnostic::new(Code::File, place, "this unfinished save is damaged, or is not of this project");
            return Err(error.with_help("take from the folder what you want, and delete it"));
        };
        let journal: Vec<_> = journal.iter().map(|(file, is_kept)| (file.as_str(), *is_kept)).collect();
        apply(folder, &staging, &journal, false)?;
    }
    Ok(())
}

fn stagings(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let is_staging = |entry: &fs::DirEntry| {
        entry.file_name().to_string_lossy().starts_with(PREFIX) && entry.file_type().is_ok_and(|kind| kind.is_dir())
    };
    entries.filter(is_staging).map(|entry| entry.path())
}

/// Finds now whatever would stop the change of one file later.
fn stage(path: &Path, bytes: Option<&[u8]>, staged: &Path) -> io::Result<()> {
    let (permissions, folder) = (permissions_to_keep(path)?, path.parent().ok_or(io::ErrorKind::IsADirectory)?);
    if bytes.is_some() || folder.is_dir() {
        fs::create_dir_all(folder)?;
        tempfile::tempfile_in(folder)?;
    }
    let Some(bytes) = bytes else { return Ok(()) };
    let mut file = fs::File::create_new(staged)?;
    file.write_all(bytes)?;
    permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
    file.sync_all()
}

/// Another process may be doing the same, so a staged file that is gone has been moved already.
fn apply(folder: &Path, staging: &Path, journal: &[(&str, bool)], follows_links: bool) -> Result<(), Diagnostic> {
    for (index, (file, is_kept)) in journal.iter().enumerate() {
        let (path, staged) = (folder.join(file), staging.join(index.to_string()));
        let outcome = if !is_kept {
            remove(&path)
        } else if follows_links && path.is_symlink() {
            fs::read(&staged).and_then(|bytes| write_atomically(&path, &bytes)).and_then(|()| remove(&staged))
        } else {
            fs::rename(&staged, &path).or_else(|error| match error.kind() {
                io::ErrorKind::CrossesDevices if !path.is_symlink() => write_atomically(&path, &fs::read(&staged)?),
                _ => Err(error),
            })
        };
        outcome.or_else(|error| if staged.exists() || !is_kept { Err(unwritable(file, &error)) } else { Ok(()) })?;
    }
    // A journal that stayed would remove its files again.
    remove(&staging.join(JOURNAL)).map_err(|error| unwritable(&staging.to_string_lossy(), &error))?;
    _ = fs::remove_dir_all(staging);
    Ok(())
}

/// A journal may have come with a stranger's project, so it can name only that project's own documents.
fn is_document_of(folder: &Path, file: &str) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(name) if !name.to_string_lossy().starts_with('.'));
    let parent = folder.join(file).parent().and_then(|parent| parent.join(".").canonicalize().ok());
    (file.ends_with(".ron") || ends_in(file, ".csv"))
        && Path::new(file).components().all(is_plain)
        && parent.is_none_or(|parent| folder.join(".").canonicalize().is_ok_and(|folder| parent.starts_with(folder)))
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn unwritable(file: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::new(Code::File, Place::file(file), format!("the file cannot be written: {error}"))
}

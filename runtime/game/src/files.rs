//! A project's files, on disk or inside the program.
//!
//! Paths start from the project's folder and have forward slashes on every platform.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, fs};

use wirework_graph::{Code, Diagnostic, Name, Place, paths::alike};

/// Where a project's files are read from.
#[derive(Clone)]
pub enum Files {
    /// A folder on disk. A path may lead out of it, as a shared tileset's does.
    Folder(PathBuf),
    /// Paths and contents that are built into the program.
    Embedded(&'static [(&'static str, &'static [u8])]),
    /// Other files, and the path of each that has been read from them.
    Noted(Arc<(Files, Mutex<BTreeSet<Name>>)>),
}

impl Files {
    /// The largest file that is read, in bytes.
    const LARGEST: u64 = 256 << 20;

    /// Whether a file is of a kind that projects are made of.
    pub(crate) fn is_of_a_project(path: &Path) -> bool {
        const KINDS: &[&str] =
            &["ron", "csv", "png", "tmx", "tsx", "tx", "tmj", "tsj", "tj", "json", "xml", "ttf", "otf", "wav", "ogg"];
        path.extension().is_some_and(|extension| KINDS.iter().any(|kind| extension.eq_ignore_ascii_case(kind)))
    }

    /// The same files, which from now on know those that [have been read](Self::noted).
    pub fn noting(self) -> Self {
        Self::Noted(Arc::new((self, Mutex::default())))
    }

    /// The paths that have been read since [`noting`](Self::noting), in their shortest form.
    pub fn noted(&self) -> BTreeSet<Name> {
        let Self::Noted(noted) = self else { return BTreeSet::new() };
        noted.1.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Where a path leads on disk, through any links.
    pub fn resolve(&self, path: &str) -> Option<PathBuf> {
        match self {
            Self::Folder(root) => on_disk(root, &Self::beside("", path)).canonicalize().ok(),
            Self::Embedded(_) => None,
            Self::Noted(noted) => noted.0.resolve(path),
        }
    }

    /// Every file's path, sorted. Hidden files and folders are left out, and links to folders are not followed.
    pub fn list(&self) -> Result<Vec<Name>, Diagnostic> {
        let mut paths = match self {
            Self::Folder(root) => walk(root)?,
            Self::Embedded(files) => files.iter().map(|&(path, _)| path.into()).collect(),
            Self::Noted(noted) => return noted.0.list(),
        };
        paths.sort();
        Ok(paths)
    }

    /// A file's bytes. Its path may be in another letter case.
    pub fn read(&self, path: &str) -> Result<Cow<'static, [u8]>, Diagnostic> {
        let plain = Self::beside("", path);
        let bytes = match self {
            Self::Folder(root) => read_file(&on_disk(root, &plain)).map(Cow::Owned),
            Self::Embedded(files) => {
                let find = |wanted: &str| files.iter().find(|(path, _)| *path == wanted);
                let found = find(&plain).or_else(|| find(alike(&plain, files.iter().map(|(path, _)| *path))?));
                found.map(|&(_, bytes)| Cow::Borrowed(bytes)).ok_or(io::ErrorKind::NotFound.into())
            }
            Self::Noted(noted) => {
                let bytes = noted.0.read(path)?;
                noted.1.lock().unwrap_or_else(PoisonError::into_inner).insert(plain);
                Ok(bytes)
            }
        };
        bytes.map_err(|error| unreadable(path, "file", &error))
    }

    /// Whether anything is at a path, even if that cannot be read.
    pub(crate) fn has(&self, path: &str) -> bool {
        match self {
            Self::Folder(root) => on_disk(root, &Self::beside("", path)).symlink_metadata().is_ok(),
            Self::Embedded(_) => self.read(path).is_ok(),
            Self::Noted(noted) => noted.0.has(path),
        }
    }

    /// The path that `relative` means when it is written in the file `from`, in its shortest form.
    pub fn beside(from: &str, relative: &str) -> Name {
        let (from, relative) = (from.replace('\\', "/"), relative.replace('\\', "/"));
        let absolute = relative.starts_with('/') || Path::new(&relative).is_absolute();
        let folder = from.rfind('/').filter(|_| !absolute).map_or("", |slash| &from[..=slash]);
        let whole = format!("{folder}{relative}");
        let inner = whole.trim_start_matches('/');
        let mut parts = Vec::new();
        for part in inner.split('/') {
            match part {
                "" | "." => {}
                ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        format!("{}{}", &whole[..whole.len() - inner.len()], parts.join("/")).into()
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(root) => f.debug_tuple("Folder").field(root).finish(),
            Self::Embedded(files) => write!(f, "Embedded({} files)", files.len()),
            Self::Noted(noted) => noted.0.fmt(f),
        }
    }
}

fn walk(root: &Path) -> Result<Vec<Name>, Diagnostic> {
    let (mut paths, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        let on_disk = root.join(".").join(&folder);
        let failed = |error| {
            unreadable(
                if folder.is_empty() { root.to_string_lossy() } else { Cow::from(&folder) }.as_ref(),
                "folder",
                &error,
            )
        };
        for entry in fs::read_dir(on_disk).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let name = entry.file_name();
            let name = name.to_string_lossy();
            if name.starts_with('.') {
                continue;
            }
            if entry.file_type().map_err(failed)?.is_dir() {
                folders.push(format!("{folder}{name}/"));
            } else if !entry.path().is_dir() {
                paths.push(format!("{folder}{name}").into());
            }
        }
    }
    Ok(paths)
}

/// Where a path leads. A part that does not exist stands for the one entry that is another spelling of it.
fn on_disk(root: &Path, path: &str) -> PathBuf {
    let exact = root.join(path);
    if exact.symlink_metadata().is_ok() {
        return exact;
    }
    Path::new(path).iter().fold(root.join("."), |folder, part| {
        let exact = folder.join(part);
        let entries = exact.symlink_metadata().is_err().then(|| fs::read_dir(&folder).ok()).flatten();
        let names = entries.into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        alike(&part.to_string_lossy(), names).map_or(exact, |name| folder.join(name))
    })
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    // Asked before opening, because opening a pipe waits for ever.
    let about = fs::metadata(path)?;
    if !about.is_file() {
        return Err(io::Error::other(if about.is_dir() { "it is a folder" } else { "it is not an ordinary file" }));
    }
    if about.len() > Files::LARGEST {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over {} MiB", Files::LARGEST >> 20)));
    }
    let mut bytes = Vec::with_capacity(about.len() as usize);
    fs::File::open(path)?.take(Files::LARGEST).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn unreadable(path: &str, kind: &str, error: &io::Error) -> Diagnostic {
    let code = if error.kind() == io::ErrorKind::FileTooLarge { Code::Limit } else { Code::File };
    let message = match error.kind() {
        io::ErrorKind::NotFound => format!("there is no such {kind}"),
        _ => format!("the {kind} cannot be read: {error}"),
    };
    Diagnostic::new(code, Place::file(path), message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_and_embedded_files_behave_alike() {
        const FILES: &[(&str, &[u8])] = &[("z.ron", b"1"), ("maps/é b.tmx", b"2")];
        let folder = tempfile::tempdir().unwrap();
        for (path, bytes) in FILES.iter().chain(&[(".git/config", &b""[..])]) {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        for files in [Files::Folder(folder.path().into()), Files::Embedded(FILES)] {
            assert_eq!(files.list().unwrap(), ["maps/é b.tmx".into(), Name::from("z.ron")]);
            assert_eq!(*files.read("./art/..\\maps/é b.tmx").unwrap(), *b"2");
            assert_eq!(files.read("y.ron").unwrap_err().to_string(), "error[file]: y.ron: there is no such file");
        }
    }

    #[test]
    fn a_huge_file_and_a_folder_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        fs::File::create(folder.path().join("huge")).unwrap().set_len(Files::LARGEST + 1).unwrap();
        let files = Files::Folder(folder.path().into());
        assert_eq!(files.read("huge").unwrap_err().code, Code::Limit);
        assert!(files.read(".").unwrap_err().message.ends_with("it is a folder"));
        assert_eq!(Files::Folder(folder.path().join("gone")).list().unwrap_err().message, "there is no such folder");
    }

    #[test]
    fn paths_are_resolved_beside_their_file() {
        let cases =
            [("a/b", "../c", "c"), ("a/b", "../../../c", "../../c"), ("/a", "b//c", "/b/c"), ("a/b", "/c", "/c")];
        for (from, relative, wanted) in cases {
            assert_eq!(Files::beside(from, relative).as_str(), wanted);
        }
    }
}

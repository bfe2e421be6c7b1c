//! Writing files so that a crash or a full disk leaves either the old one or the new one.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

/// Replaces or creates a file. It keeps its permissions, and a link to it stays a link.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let permissions = permissions_to_keep(&path)?;
    fs::create_dir_all(folder)?;
    // Made as any new file is, since a temporary file would be for its owner's eyes only.
    let mut beside = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    beside.as_file_mut().write_all(bytes)?;
    if let Some(permissions) = permissions {
        beside.as_file().set_permissions(permissions)?;
    }
    beside.as_file().sync_all()?;
    beside.persist(&path)?;
    Ok(())
}

/// The permissions of the file at a path, if there is one. It fails if that is not to be replaced.
pub(crate) fn permissions_to_keep(path: &Path) -> io::Result<Option<fs::Permissions>> {
    match fs::metadata(path) {
        Ok(about) if !about.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(about) if about.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
        }
        about => Ok(about.ok().map(|about| about.permissions())),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_permissions_survive() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("sub/real"), folder.path().join("link"));
        write_atomically(&real, b"old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();

        write_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(folder.path().join("sub")).unwrap().count(), 1);

        fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
        assert_eq!(write_atomically(&real, b"newer").unwrap_err().to_string(), "it is read-only");
    }
}

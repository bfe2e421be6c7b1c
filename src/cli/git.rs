//! Asks git about a repository, and sets one up to merge with this program.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, io};

use wirework_graph::{Code, Diagnostic};

use super::{shared, terminal};

/// Runs git in a folder, and gives its output.
pub fn run(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, Diagnostic> {
    let output = Command::new("git").arg("-C").arg(folder).args(arguments).stdin(Stdio::null()).output();
    let output =
        output.map_err(|error| shared::problem(Code::File, folder, format_args!("git cannot be run: {error}")))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let cause = said.lines().next().unwrap_or("it has failed").trim_start_matches("fatal: ");
    Err(shared::problem(Code::File, folder, format_args!("git: {cause}")))
}

/// Has a project's `.gitattributes` name the driver, and keeps whatever else it says.
pub fn write_attributes(folder: &Path) -> Result<(), Diagnostic> {
    let path = folder.join(ATTRIBUTES);
    let mut bytes = match fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|error| shared::unreadable(&path, error))?,
    };
    let (old, before) = (String::from_utf8_lossy(&bytes).into_owned(), bytes.len());
    let has_driver = |pattern: &str| {
        old.lines().any(|line| line.split_whitespace().next() == Some(pattern) && line.contains("merge"))
    };
    for pattern in PATTERNS.into_iter().filter(|pattern| !has_driver(pattern)) {
        if bytes.last().is_some_and(|last| *last != b'\n') {
            bytes.push(b'\n');
        }
        if bytes.len() <= before + 1 && !old.contains(ADVICE) {
            bytes.extend(format!("{ADVICE}\n").bytes());
        }
        bytes.extend(format!("{pattern} merge=wirework diff=wirework\n").bytes());
    }
    if bytes.len() == before { Ok(()) } else { shared::write(&path, bytes) }
}

/// Defines the driver in the configuration of the repository that a folder is in, which git does not clone.
pub fn configure(folder: &Path) -> Result<(), Diagnostic> {
    // If the program has gone, git would keep our side and mark nothing. Its own merge of lines loses less.
    let driver = format!(
        "{} merge -- %O %A %B %P || {{ test $? -ge 126 && git merge-file -L ours -L base -L theirs %A %O %B; }}",
        program()
    );
    // With `binary`, the ancestor that git makes up for a criss-cross history has no markers, and so can be read.
    let settings = [("name", "Wirework's graphs and levels"), ("recursive", "binary"), ("driver", &driver)];
    settings.iter().try_for_each(|(key, value)| {
        run(folder, &["config", "--local", &format!("merge.wirework.{key}"), value]).map(drop)
    })
}

/// Whether a project is in a repository and names the driver, which that does not define.
fn lacks_driver(folder: &Path) -> bool {
    fs::read_to_string(folder.join(ATTRIBUTES)).is_ok_and(|text| text.contains("merge=wirework"))
        && is_in_repository(folder)
        && run(folder, &["config", "--get", "merge.wirework.driver"]).is_err()
}

/// Defines the driver in a fresh clone, for those who never use the command line.
#[cfg(feature = "editor")]
pub fn adopt(files: &wirework_game::Files) {
    if let wirework_game::Files::Folder(folder) = files
        && lacks_driver(folder)
        && configure(folder).is_ok()
    {
        terminal::say("note: git now merges this project's graphs and levels with `wirework merge`");
    }
}

/// Tells a person, but no script, that a clone has yet to define the driver.
pub fn remind(files: &wirework_game::Files) {
    if let wirework_game::Files::Folder(folder) = files
        && io::IsTerminal::is_terminal(&io::stderr())
        && lacks_driver(folder)
    {
        terminal::say("note: git merges this clone's graphs line by line until you run `wirework merge --install`");
    }
}

pub fn is_in_repository(folder: &Path) -> bool {
    run(folder, &["rev-parse", "--show-toplevel"]).is_ok()
}

const ATTRIBUTES: &str = ".gitattributes";
const ADVICE: &str = "# Run `wirework merge --install` once in each clone.";
const PATTERNS: [&str; 5] = ["*.graph.ron", "*.level.ron", "*.prefab.ron", "*.table.ron", "project.ron"];

/// This program as git's shell should call it: by its name if that finds it, since it may be reinstalled elsewhere.
fn program() -> String {
    let Ok(own) = env::current_exe().and_then(fs::canonicalize) else { return "wirework".into() };
    let name = format!("wirework{}", env::consts::EXE_SUFFIX);
    let found = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .find_map(|folder| folder.join(&name).canonicalize().ok());
    if found.as_ref() == Some(&own) {
        return "wirework".into();
    }
    let path = own.to_string_lossy();
    let path = if cfg!(windows) { path.trim_start_matches(r"\\?\").replace('\\', "/") } else { path.into() };
    format!("'{}'", path.replace('\'', r"'\''").replace('%', "%%"))
}

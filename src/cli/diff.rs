//! `wirework diff`.

use std::io;
use std::path::{Path, PathBuf};

use wirework_graph::diff::{self, Diff, Kind};
use wirework_graph::signature::Catalog;
use wirework_graph::text::{self, Colour, harmless};
use wirework_graph::{Code, Diagnostic};

use super::{Failed, git, shared, terminal};

#[derive(clap::Args)]
#[command(override_usage = "wirework diff [OPTIONS] <OLD> <NEW>
       wirework diff [OPTIONS] [REVISION [REVISION]] [PATH]")]
pub struct Arguments {
    /// Two files. Or git revisions and a file or folder: with one revision the working files are compared with it,
    /// and with none they are compared with HEAD. The arguments that git gives an external diff will do too.
    #[arg(value_name = "WHAT")]
    words: Vec<String>,
    /// Write to this file, not to standard output.
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The default is `svg` if OUT ends in that, and otherwise `text`.
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Fail if anything has changed, apart from mere moves.
    #[arg(long)]
    exit_code: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A line for each change.
    Text,
    /// Those lines, and each changed page as it was and as it is.
    Svg,
}

/// Two versions of a file. One that does not exist is empty.
struct Pair {
    /// What to call it.
    name: String,
    /// What has become of the file as a whole.
    fate: String,
    /// Where its project is to be found.
    path: PathBuf,
    /// What to call each version in an error.
    versions: [String; 2],
    /// None if it is not worth reading.
    bytes: Option<[Vec<u8>; 2]>,
}

pub fn run(arguments: &Arguments, catalog: &Catalog) -> Result<(), Failed> {
    let words = Vec::from_iter(arguments.words.iter().map(String::as_str));
    let is_file =
        |word: &str| shared::is_null(Path::new(word)) || Path::new(word).metadata().is_ok_and(|it| !it.is_dir());
    // Git gives up on all its other files if an external diff fails.
    let is_for_git = matches!(words.len(), 7 | 9);
    let pairs = match words[..] {
        [path, old, _, _, new, _, _] => vec![files(path, [old, new])?],
        [from, old, _, _, new, _, _, path, _] => {
            vec![Pair { fate: format!("renamed from {from}"), ..files(path, [old, new])? }]
        }
        [old, new] if is_file(old) || old.ends_with(".ron") => {
            vec![files(if shared::is_null(Path::new(new)) { old } else { new }, [old, new])?]
        }
        _ => revisions(&words)?,
    };

    let is_svg = |path: &PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
    let is_svg = arguments.format.map_or(arguments.output.as_ref().is_some_and(is_svg), |format| format == Format::Svg);
    let (mut lines, mut diffs, mut has_changed, mut outcome) = (Vec::new(), Vec::new(), false, Ok(()));
    for pair in
        pairs.iter().filter(|pair| !pair.fate.is_empty() || pair.bytes.as_ref().is_none_or(|[old, new]| old != new))
    {
        let heading = if pair.fate.is_empty() { pair.name.clone() } else { format!("{} ({})", pair.name, pair.fate) };
        lines.push((BOLD, heading));
        match pair.compare() {
            Ok(Some(diff)) => {
                let changes = diff.changes().iter().map(ToString::to_string);
                lines.extend(changes.chain(diff.remark()).map(|line| (colour_of(&line), format!("  {line}"))));
                has_changed |= !diff.changes().is_empty() || !pair.fate.is_empty();
                diffs.push((diff, &pair.path));
            }
            other => {
                if let Err(problem) = other {
                    terminal::tell(&problem);
                    outcome = if is_for_git { outcome } else { Err(Failed) };
                }
                has_changed = true;
                lines.extend(pair.by_lines().lines().map(|line| (colour_of(line), format!("  {line}"))));
            }
        }
    }

    let text = if is_svg {
        let found = Vec::from_iter(diffs.iter().map(|(diff, path)| (diff, shared::place_in_project(path).1)));
        let project = diffs.first().map(|(_, path)| shared::surroundings(path).0).unwrap_or_default();
        diff::svg(&found, &project, catalog)
    } else {
        let has_colour = arguments.output.is_none() && terminal::colour(&io::stdout()) == Colour::On;
        let line = |(colour, line): &(&str, String)| match has_colour {
            true => format!("\x1B[{colour}m{}\x1B[0m\n", harmless(line)),
            false => format!("{}\n", harmless(line)),
        };
        lines.iter().map(line).collect()
    };
    match &arguments.output {
        Some(path) => shared::write(path, text)?,
        None => terminal::print(&text)?,
    }
    if arguments.exit_code && has_changed { Err(Failed) } else { outcome }
}

/// ANSI's codes.
const BOLD: &str = "1";

fn colour_of(line: &str) -> &'static str {
    match line.chars().next() {
        Some('+') => "32",
        Some('-') => "31",
        Some('~') => "33",
        _ => "0",
    }
}

impl Pair {
    /// None if it is no document.
    fn compare(&self) -> Result<Option<Diff>, Diagnostic> {
        let Some(bytes) = &self.bytes else { return Ok(None) };
        let [old, new] = [0, 1].map(|version| text::decode(&self.versions[version], &bytes[version]));
        let Some(kind) = Kind::of(&self.name, &[&old, &new].map(|text| text.as_deref().unwrap_or_default())) else {
            return Ok(None);
        };
        Diff::new(&self.name, kind, [&old?, &new?]).map(Some).map_err(|(version, mut problem)| {
            problem.place.file = self.versions[version].as_str().into();
            problem
        })
    }

    fn by_lines(&self) -> String {
        match self.bytes.as_ref().map(|bytes| bytes.each_ref().map(|bytes| text::decode("", bytes))) {
            Some([Ok(old), Ok(new)]) => diff::by_lines(&old, &new),
            Some(_) => "its bytes differ".into(),
            None => "not compared: see `git diff`".into(),
        }
    }
}

fn files(path: &str, versions: [&str; 2]) -> Result<Pair, Diagnostic> {
    let [old, new] = versions.map(Path::new);
    let fate = if shared::is_null(old) {
        "added"
    } else if shared::is_null(new) {
        "deleted"
    } else {
        ""
    };
    let bytes = Some([shared::read_version(old)?, shared::read_version(new)?]);
    Ok(Pair { name: path.into(), fate: fate.into(), path: path.into(), versions: versions.map(String::from), bytes })
}

/// The files under a path that differ between two revisions, or between one and the working files.
fn revisions(words: &[&str]) -> Result<Vec<Pair>, Diagnostic> {
    let (named, path) = match words {
        [named @ .., path] if named.len() == 2 || Path::new(path).exists() || path.ends_with(".ron") => {
            (named, Path::new(path))
        }
        named => (named, Path::new(".")),
    };
    let (folder, name) = match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) if !path.is_dir() => {
            (if parent == "" { Path::new(".") } else { parent }, name.to_string_lossy())
        }
        _ => (path, ".".into()),
    };
    let ask =
        |arguments: &[&str]| git::run(folder, arguments).map(|output| String::from_utf8_lossy(&output).into_owned());
    let top =
        ask(&["rev-parse", "--show-toplevel"]).map_err(|problem| problem.with_help("outside git, name two files"))?;
    let commit = |name: &str| {
        let found = ask(&[
            "rev-parse",
            "--verify",
            "--end-of-options",
            &format!("{}^{{commit}}", if name.is_empty() { "HEAD" } else { name }),
        ]);
        found
            .map(|id| id.trim().to_owned())
            .map_err(|_| shared::problem(Code::File, Path::new(name), "there is no such file or revision"))
    };
    let (old, new) = match *named {
        [] => (commit("HEAD")?, None),
        [one] => match (one.split_once("..."), one.split_once("..")) {
            (Some((old, new)), _) => {
                (ask(&["merge-base", &commit(old)?, &commit(new)?])?.trim().into(), Some(commit(new)?))
            }
            (_, Some((old, new))) => (commit(old)?, Some(commit(new)?)),
            _ => (commit(one)?, None),
        },
        [old, new] => (commit(old)?, Some(commit(new)?)),
        _ => shared::wrong_usage("name two files, or at most two revisions and a path"),
    };

    let compare = ["--literal-pathspecs", "diff", "--name-status", "-z", "--find-renames", "--no-relative", &old];
    let mut listed = ask(&[&compare[..], &Vec::from_iter(new.as_deref()), &["--", &name]].concat())?;
    if new.is_none() {
        let untracked = ask(&[
            "--literal-pathspecs",
            "ls-files",
            "--others",
            "--exclude-standard",
            "--full-name",
            "-z",
            "--",
            &name,
        ])?;
        listed.extend(untracked.split_terminator('\0').map(|file| format!("A\0{file}\0")));
    }
    let (top, mut fields, mut pairs) =
        (Path::new(top.trim_end_matches(['\r', '\n'])), listed.split_terminator('\0'), Vec::new());
    while let (Some(status), Some(from)) = (fields.next(), fields.next()) {
        let file = if status.starts_with(['R', 'C']) { fields.next().unwrap_or(from) } else { from };
        let (fate, exists) = match status {
            "A" => ("added".into(), [false, true]),
            "D" => ("deleted".into(), [true, false]),
            _ if file != from => (format!("renamed from {from}"), [true; 2]),
            _ => (String::new(), [true; 2]),
        };
        let read = |commit: Option<&String>, file: &str, exists: bool| match commit {
            _ if !exists => Ok(Vec::new()),
            Some(commit) => git::run(folder, &["cat-file", "blob", &format!("{commit}:{file}")]),
            None => shared::read_version(&top.join(file)),
        };
        let is_document = Kind::of(file, &[]).is_some();
        let bytes = if is_document {
            Some([read(Some(&old), from, exists[0])?, read(new.as_ref(), file, exists[1])?])
        } else {
            None
        };
        let label = |commit: Option<&String>, file: &str| commit.map_or(file.into(), |id| format!("{id:.8}:{file}"));
        let versions = [label(Some(&old), from), label(new.as_ref(), file)];
        pairs.push(Pair { name: file.into(), fate, path: top.join(file), versions, bytes });
    }
    if pairs.is_empty() && !path.exists() {
        return Err(shared::problem(Code::File, path, "there is no such file or folder"));
    }
    pairs.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(pairs)
}

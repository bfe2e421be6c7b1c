//! Lists the files of the example projects, which the program holds as its templates.

use std::{env, fmt::Write, fs, io, path::Path};

const TEMPLATES: [&str; 3] = ["door", "fireflies", "lantern"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (root, out) = (env::var("CARGO_MANIFEST_DIR")?, env::var("OUT_DIR")?);
    for name in TEMPLATES {
        println!("cargo::rerun-if-changed=examples/{name}");
        let mut paths = Vec::new();
        list(&Path::new(&root).join("examples").join(name), "", &mut paths)?;
        paths.sort_unstable();
        let mut rows = String::new();
        for path in paths {
            let whole = format!("/examples/{name}/{path}");
            writeln!(rows, "({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {whole:?}))),")?;
        }
        fs::write(Path::new(&out).join(format!("{name}.rs")), format!("&[\n{rows}]"))?;
    }
    Ok(())
}

/// Leaves out what is hidden, and what running the art's scripts leaves behind.
fn list(folder: &Path, prefix: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        match entry.file_name().to_string_lossy() {
            name if name.starts_with('.') || name == "__pycache__" => {}
            name if entry.path().is_dir() => list(&entry.path(), &format!("{prefix}{name}/"), paths)?,
            name => paths.push(format!("{prefix}{name}")),
        }
    }
    Ok(())
}

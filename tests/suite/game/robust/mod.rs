//! Files as people save them, limits, strangers' projects, and faults that must lose nothing.

mod compat;
mod damage;
mod limits;
mod parsers;
mod spellings;
mod strangers;
mod tables;
#[cfg(unix)]
mod writes;

use super::*;

impl Folder {
    /// A project of one graph, with these other settings. `header` is the graph's other fields.
    fn with_graph(settings: &str, header: &str, nodes: &str) -> Self {
        let folder = Self::empty();
        folder.write("project.ron", format!(r#"Project(format: 1, graphs: ["main"], {settings})"#));
        folder.write("main.graph.ron", wirework_graph::text::write(&crate::sketch::graph(header, nodes)));
        folder
    }

    /// Runs the binary from a shell, after these commands.
    #[cfg(unix)]
    fn in_shell(&self, before: &str, arguments: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("{before}; exec \"$0\" {arguments}")).arg(env!("CARGO_BIN_EXE_wirework"));
        Ran::of(shell.current_dir(self.0.path()))
    }
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

//! Finds, builds and runs the programs in `benches/peers`. Each prints `NAME CHECKSUM SECONDS`.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
};

use crate::Result;

pub struct Peer {
    pub name: &'static str,
    /// The one workload that it has, if it does not take a name.
    pub only: Option<&'static str>,
    command: Vec<OsString>,
}

pub struct Measured {
    pub checksum: u64,
    pub seconds: f64,
}

const GODOT: [&str; 3] = ["godot3-server", "--no-window", "-s"];

pub fn for_workloads(built: &Path) -> Vec<Peer> {
    let (lua, godot, native) = (source("workloads.lua"), source("swarm_godot.gd"), built.join("native"));
    let peer = |name, only, words: &[&str], file: &Path| Peer {
        name,
        only,
        command: words.iter().map(OsString::from).chain([file.into()]).collect(),
    };
    let exists = |program| Command::new(program).arg("--version").output().is_ok();
    let compiled = succeeds(
        Command::new("rustc").args(["-O", "--edition", "2024"]).arg(source("native.rs")).arg("-o").arg(&native),
    );
    let all = [
        (exists("lua5.4"), peer("Lua 5.4", None, &["lua5.4"], &lua)),
        (exists("luajit"), peer("LuaJIT, no JIT", None, &["luajit", "-joff"], &lua)),
        (exists("luajit"), peer("LuaJIT", None, &["luajit"], &lua)),
        (compiled, peer("Rust", None, &[], &native)),
        (exists("godot3-server"), peer("GDScript", Some("swarm"), &GODOT, &godot)),
        (exists("godot3-server"), peer("VisualScript", Some("swarm"), &GODOT, &godot)),
    ];
    all.into_iter().filter_map(|(present, peer)| peer.if_present(present)).collect()
}

pub fn pixman(built: &Path) -> Option<Peer> {
    let (program, flags) =
        (built.join("frame"), Command::new("pkg-config").args(["--cflags", "--libs", "pixman-1"]).output());
    let flags = flags.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
    let compiled = succeeds(
        Command::new("cc").arg("-O2").arg(source("frame.c")).arg("-o").arg(&program).args(flags.split_whitespace()),
    );
    Peer { name: "pixman", only: Some("frame"), command: vec![program.into()] }.if_present(compiled)
}

impl Peer {
    /// The `frame` benchmark of this package. It needs no window, so it is built without one.
    pub fn own_frame_bench() -> Self {
        let game = if cfg!(feature = "native") { "game,native" } else { "game" };
        let features = if cfg!(feature = "editor") { &[][..] } else { &["--no-default-features", "--features", game] };
        let command = [env!("CARGO"), "bench", "--quiet", "-p", "wirework", "--bench", "frame"].iter().chain(features);
        Self { name: "Wirework", only: Some("frame"), command: command.map(OsString::from).collect() }
    }

    /// Its script takes half a minute, and prints a line for each of its languages.
    pub fn is_godot(&self) -> bool {
        self.command[0] == GODOT[0]
    }

    pub fn run(&self, workload: &str) -> Result<Measured> {
        let output = Command::new(&self.command[0])
            .args(&self.command[1..])
            .args(self.only.is_none().then_some(workload))
            .output()?;
        let said = String::from_utf8_lossy(&output.stdout);
        let own = |line: &&str| !self.is_godot() || line.ends_with(&self.name.to_lowercase());
        let figures = said.lines().filter(own).find_map(|line| {
            let mut words = line.strip_prefix(workload)?.split_whitespace();
            Some(Measured { checksum: words.next()?.parse().ok()?, seconds: words.next()?.parse().ok()? })
        });
        figures.ok_or_else(|| {
            format!("{} gave no figures for {workload}: {said}{}", self.name, String::from_utf8_lossy(&output.stderr))
                .into()
        })
    }

    fn if_present(self, present: bool) -> Option<Self> {
        if !present {
            println!("{} is not installed, and is left out", self.name);
        }
        present.then_some(self)
    }
}

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(name)
}

fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

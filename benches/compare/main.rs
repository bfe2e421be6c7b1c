//! Runs the five workloads and the frame scene beside their peers, checks every checksum, and prints the ratios.
//!
//! `cargo bench --bench compare -- [--rounds N] [NAME…]`, where a name is a workload, `million`, `frame`, `scale`,
//! `lantern`, `rewind`, `soak` or `cases`.
//! Peers that are not installed are left out. The programs take turns, and each figure is the best of the rounds.

mod cases;
mod peers;
mod rewind;
mod scale;
mod soak;

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Instant,
};

use peers::{Measured, Peer};
use wirework::{Backend, Output};
use wirework_game::{Build, Files, Game, Project, Source, Start};
use wirework_vm::Options;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const WORKLOADS: [(&str, u64); 5] =
    [("swarm", 11_968), ("guards", 11_693), ("relay", 230_951_901), ("sleepers", 502_589), ("crunch", 1_023_880)];
const FRAME_CHECKSUM: u64 = 1_512_642_675;

fn main() -> Result<()> {
    let mut names: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, what, count] = &names[..]
        && flag == scale::CROWD
    {
        return scale::crowd(what, count.parse()?);
    }
    let rounds = match names.iter().position(|argument| argument == "--rounds") {
        Some(at) => names.drain(at..(at + 2).min(names.len())).nth(1).ok_or("--rounds takes a number")?.parse()?,
        None => 5,
    };
    let wanted = |name: &str| names.is_empty() || names.iter().any(|each| each == name);
    let built = tempfile::tempdir()?;
    let scripts = peers::for_workloads(built.path());
    let mut against_luajit = Vec::new();
    for (name, checksum) in WORKLOADS.into_iter().filter(|(name, _)| wanted(name)) {
        let peers: Vec<_> = scripts.iter().filter(|peer| peer.only.is_none_or(|only| only == name)).collect();
        let [native, vm] = [Backend::Native, Backend::Vm].map(|backend| move || workload(&folder_of(name), backend));
        let ours: [Program<'_>; 2] = [("Wirework, native", &native), ("Wirework, interpreted", &vm)];
        let ours = &ours[usize::from(!Backend::Native.is_available())..];
        against_luajit.extend(compare(name, Some(checksum), rounds, ours, &peers)?);
    }
    if against_luajit.len() == WORKLOADS.len() {
        let mean = against_luajit.iter().product::<f64>().powf(1.0 / WORKLOADS.len() as f64);
        println!("all five: {mean:.2} times LuaJIT's speed, as a geometric mean");
    }
    for name in ["swarm", "guards"].into_iter().filter(|_| wanted("million")) {
        let (copy, rust) = (with_a_million(name)?, Vec::from_iter(scripts.iter().filter(|peer| peer.name == "Rust")));
        let ours = || workload(copy.path(), Backend::Native);
        compare(&format!("{name}-million"), None, rounds, &[("Wirework", &ours)], &rust)?;
    }
    if wanted("frame") {
        let (ours, pixman) = (Peer::own_frame_bench(), peers::pixman(built.path()));
        compare(
            "frame",
            Some(FRAME_CHECKSUM),
            rounds,
            &[("Wirework", &|| ours.run("frame"))],
            &Vec::from_iter(&pixman),
        )?;
    }
    if wanted("scale") {
        scale::report(rounds)?;
    }
    for (name, report) in [("rewind", rewind::report as fn() -> _), ("soak", soak::report)] {
        // A process of its own has no freed memory to use again.
        if names == [name] {
            report()?;
        } else if wanted(name) && !std::process::Command::new(std::env::current_exe()?).arg(name).status()?.success() {
            return Err(format!("`{name}` has failed").into());
        }
    }
    if wanted("cases") {
        cases::report(rounds)?;
    }
    if wanted("lantern") {
        scale::lantern()?;
    }
    Ok(())
}

type Program<'a> = (&'a str, &'a dyn Fn() -> Result<Measured>);

/// Times our programs and the peers, and gives the first one's speed as a multiple of LuaJIT's, if that is a peer.
///
/// With no `checksum`, they must all agree.
fn compare(
    name: &str,
    mut checksum: Option<u64>,
    rounds: u32,
    ours: &[Program<'_>],
    peers: &[&Peer],
) -> Result<Option<f64>> {
    let mut best = vec![f64::INFINITY; ours.len() + peers.len()];
    for round in 0..rounds {
        for (index, best) in best.iter_mut().enumerate() {
            let (who, measured) = match index.checked_sub(ours.len()) {
                Some(peer) if round > 0 && peers[peer].is_godot() => continue,
                Some(peer) => (peers[peer].name, peers[peer].run(name)?),
                None => (ours[index].0, ours[index].1()?),
            };
            let checksum = *checksum.get_or_insert(measured.checksum);
            if measured.checksum != checksum {
                return Err(format!("{name}: {who} gave the checksum {}, not {checksum}", measured.checksum).into());
            }
            *best = best.min(measured.seconds);
        }
    }
    let (own, others) = best.split_at(ours.len());
    println!("{name} (checksum {})", checksum.unwrap_or_default());
    ours.iter().zip(own).for_each(|((who, _), seconds)| println!("  {who:22}{seconds:8.4} s"));
    for (peer, seconds) in peers.iter().zip(others) {
        let ratios: Vec<_> = own.iter().map(|own| format!("{:.2}", seconds / own)).collect();
        println!("  {:22}{seconds:8.4} s   Wirework has {} times its speed", peer.name, ratios.join(" and "));
    }
    Ok(peers.iter().position(|peer| peer.name == "LuaJIT").map(|luajit| others[luajit] / own[0]))
}

fn load(folder: &Path) -> Project {
    Project::load(Source::project(Files::Folder(folder.into())), Arc::new(wirework::nodes::standard()))
}

fn example_rpg() -> Project {
    load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/lantern"))
}

fn build(project: &Project) -> Result<Build> {
    Ok(project.compile(Options::default()).map_err(|errors| format!("{errors:?}"))?)
}

fn folder_of(workload: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads").join(workload)
}

/// A copy of a workload that spawns a million objects in place of its ten thousand.
fn with_a_million(workload: &str) -> Result<tempfile::TempDir> {
    let copy = tempfile::tempdir()?;
    for file in fs::read_dir(folder_of(workload))? {
        let file = file?;
        let text = fs::read_to_string(file.path())?.replace("Int(9999)", "Int(999999)");
        let text = text.replace("graphs: [", "limits: (steps: 10000000), graphs: [");
        fs::write(copy.path().join(file.file_name()), text)?;
    }
    Ok(copy)
}

/// Times ticks 1 to 600 of a project, as `wirework run` runs them. That includes making their machine code.
fn workload(folder: &Path, backend: Backend) -> Result<Measured> {
    let mut game = Game::new(&build(&load(folder))?, 0);
    game.vm.set_backend(backend);
    game.start(&Start::Project)?;
    game.tick()?;
    let started = Instant::now();
    (0..600).try_for_each(|_| game.tick())?;
    let seconds = started.elapsed().as_secs_f64();
    game.tick()?;
    match &game.vm.take_output().collect::<Vec<_>>()[..] {
        [Output::Log { tick: 601, text, .. }] => Ok(Measured { checksum: text.parse()?, seconds }),
        other => Err(format!("{} gave {other:?}", folder.display()).into()),
    }
}

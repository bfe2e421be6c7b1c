//! Runs the five workloads and the frame scene beside their peers, checks every checksum, and prints the ratios.
//!
//! `cargo bench --bench compare -- [--rounds N] [NAME…]`, where a name is a workload, `frame`, `scale`, `lantern`
//! or `rewind`.
//! Peers that are not installed are left out. The programs take turns, and each figure is the best of the rounds.

mod peers;
mod rewind;
mod scale;

use std::{error::Error, path::Path, sync::Arc, time::Instant};

use peers::{Measured, Peer};
use wirework::{Options, Output};
use wirework_game::{Files, Game, Project, Source, Start};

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
    for (name, checksum) in WORKLOADS.into_iter().filter(|(name, _)| wanted(name)) {
        let peers: Vec<_> = scripts.iter().filter(|peer| peer.only.is_none_or(|only| only == name)).collect();
        compare(name, checksum, rounds, &|| workload(name), &peers)?;
    }
    if wanted("frame") {
        let ours = Peer::own_frame_bench();
        compare(
            "frame",
            FRAME_CHECKSUM,
            rounds,
            &|| ours.run("frame"),
            &peers::pixman(built.path()).iter().collect::<Vec<_>>(),
        )?;
    }
    if wanted("scale") {
        scale::report(rounds)?;
    }
    if wanted("rewind") {
        // A process of its own has no freed memory to use again.
        let is_alone = names == ["rewind"];
        let apart = || Ok(std::process::Command::new(std::env::current_exe()?).arg("rewind").status().map(drop)?);
        if is_alone { rewind::report() } else { apart() }?;
    }
    if wanted("lantern") {
        scale::lantern()?;
    }
    Ok(())
}

fn compare(name: &str, checksum: u64, rounds: u32, ours: &dyn Fn() -> Result<Measured>, peers: &[&Peer]) -> Result<()> {
    let mut best = vec![f64::INFINITY; 1 + peers.len()];
    for round in 0..rounds {
        for (index, best) in best.iter_mut().enumerate() {
            let (who, measured) = match index.checked_sub(1) {
                Some(peer) if round > 0 && peers[peer].is_godot() => continue,
                Some(peer) => (peers[peer].name, peers[peer].run(name)?),
                None => ("Wirework", ours()?),
            };
            if measured.checksum != checksum {
                return Err(format!("{name}: {who} gave the checksum {}, not {checksum}", measured.checksum).into());
            }
            *best = best.min(measured.seconds);
        }
    }
    println!("{name} (checksum {checksum})\n  {:16}{:8.4} s", "Wirework", best[0]);
    for (peer, seconds) in peers.iter().zip(&best[1..]) {
        println!("  {:16}{seconds:8.4} s   Wirework has {:.2} times its speed", peer.name, seconds / best[0]);
    }
    Ok(())
}

/// Times ticks 1 to 600 of a project, as `wirework run` runs them.
fn workload(name: &str) -> Result<Measured> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads").join(name);
    let project = Project::load(Source::project(Files::Folder(folder)), Arc::new(wirework::nodes::standard()));
    let build = project.compile(Options::default()).map_err(|errors| format!("{name}: {errors:?}"))?;
    let mut game = Game::new(&build, 0);
    game.start(&Start::Project)?;
    game.tick()?;
    let started = Instant::now();
    (0..600).try_for_each(|_| game.tick())?;
    let seconds = started.elapsed().as_secs_f64();
    game.tick()?;
    match &game.vm.take_output().collect::<Vec<_>>()[..] {
        [Output::Log { tick: 601, text }] => Ok(Measured { checksum: text.parse()?, seconds }),
        other => Err(format!("{name} gave {other:?}").into()),
    }
}

//! How time and memory grow with ten times the nodes, objects and waiting flows.

use std::{sync::Arc, time::Instant};

use wirework::{Documents, Options, text};
use wirework_game::{Build, Files, Game, Project, Source, Start};

use crate::Result;

pub fn report(rounds: u32) -> Result<()> {
    let best = |run: &mut dyn FnMut() -> Result<()>| -> Result<f64> {
        let mut timed = || {
            let started = Instant::now();
            run().map(|()| started.elapsed().as_secs_f64() * 1000.0)
        };
        (0..rounds).try_fold(f64::INFINITY, |best, _| Ok(best.min(timed()?)))
    };
    println!("scale");
    for nodes in [1_000, 10_000, 100_000] {
        let documents = project(1, &story(nodes))?;
        let project = loaded(documents.clone());
        let mut copies = vec![documents; rounds as usize];
        let mut builds = Vec::new();
        let compile = best(&mut || {
            let revised = project.revised(copies.pop().unwrap_or_default());
            builds.push((build(&revised)?, revised));
            Ok(())
        })?;
        let mut game = started(&builds[0].0)?;
        let swap = best(&mut || Ok(game.reload(&builds[0].0).map(drop)?))?;
        println!(
            "  {nodes:>9} nodes     checked and compiled in {compile:7.2} ms, and swapped into a running game in {swap:.2} ms"
        );
    }
    for (what, graph, counts) in [("objects", TICKER, [100_000, 1_000_000]), ("sleepers", SLEEPER, [10_000, 100_000])] {
        for count in counts {
            let build = build(&loaded(project(count, graph)?))?;
            let before = resident();
            let mut game = started(&build)?;
            let bytes = resident()
                .zip(before)
                .map_or("?".into(), |(after, before)| (after.saturating_sub(before) / count).to_string());
            let tick = best(&mut || Ok(game.tick()?))?;
            println!("  {count:>9} {what:9} a tick in {tick:9.4} ms, and {bytes} resident bytes each");
        }
    }
    Ok(())
}

const TICKER: &str = r#"Graph(format: 1, variables: {"at": (type: Vec2), "speed": (type: Vec2), "age": (type: Int)}, nodes: {
    "tick": (is: "event.tick", then: {"out": ["move"]}),
    "move": (is: "var.set", with: {"name": Name("at"), "value": Expr("at + speed")}),
})"#;

const SLEEPER: &str = r#"Graph(format: 1, nodes: {
    "start": (is: "event.start", then: {"out": ["sleep"]}),
    "sleep": (is: "flow.wait", with: {"seconds": Float(3600.0)}),
})"#;

/// One long flow of rolls, sums, branches, logs and waits.
fn story(nodes: usize) -> String {
    let scene = |i: usize| {
        let next = if 5 * (i + 1) < nodes { format!("\"roll{}\"", i + 1) } else { String::new() };
        format!(
            r#""roll{i}": (is: "random.int", with: {{"max": Int(6)}}, then: {{"out": ["add{i}"]}}),
               "add{i}": (is: "var.set", with: {{"name": Name("n"), "value": Expr("n + r * 2")}}, args: {{"r": Wire("roll{i}.value")}}, then: {{"out": ["test{i}"]}}),
               "test{i}": (is: "flow.branch", with: {{"condition": Expr("n % 3 == 0")}}, then: {{"true": ["say{i}"], "false": ["wait{i}"]}}),
               "say{i}": (is: "debug.log", with: {{"text": Text("n is {{n}}")}}, then: {{"out": ["wait{i}"]}}),
               "wait{i}": (is: "flow.wait", with: {{"seconds": Float(1.0)}}, then: {{"out": [{next}]}}),"#
        )
    };
    let scenes: String = (0..nodes / 5).map(scene).collect();
    format!(
        r#"Graph(format: 1, variables: {{"n": (type: Int)}}, nodes: {{"start": (is: "event.start", then: {{"out": ["roll0"]}}), {scenes}}})"#
    )
}

/// A project that spawns `count` objects with this graph.
fn project(count: usize, graph: &str) -> Result<Documents> {
    let main = format!(
        r#"Graph(format: 1, nodes: {{
            "start": (is: "event.start", then: {{"out": ["each"]}}),
            "each": (is: "flow.for", with: {{"from": Int(1), "to": Int({count})}}, then: {{"body": ["spawn"]}}),
            "spawn": (is: "object.spawn", with: {{"prefab": Name("one")}}),
        }})"#
    );
    let mut documents =
        Documents { project: text::read("", r#"Project(format: 1, graphs: ["main"])"#)?, ..Documents::default() };
    documents.graphs.insert("main.graph.ron".into(), text::read("main", &main)?);
    documents.graphs.insert("one.graph.ron".into(), text::read("one", graph)?);
    documents
        .prefabs
        .insert("one.prefab.ron".into(), text::read("", r#"Prefab(format: 1, behaviours: [(graph: "one")])"#)?);
    Ok(documents)
}

fn loaded(documents: Documents) -> Project {
    Project::from_documents(Source::project(Files::Embedded(&[])), documents, Arc::new(wirework::nodes::standard()))
}

fn build(project: &Project) -> Result<Build> {
    Ok(project.compile(Options::default()).map_err(|errors| format!("{errors:?}"))?)
}

fn started(build: &Build) -> Result<Game> {
    let mut game = Game::new(build, 0);
    game.start(&Start::Project)?;
    game.tick()?;
    Ok(game)
}

/// This process's resident memory in bytes, where Linux says it.
fn resident() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(
        1024 * status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:"))?
            .split_whitespace()
            .next()?
            .parse::<usize>()
            .ok()?,
    )
}

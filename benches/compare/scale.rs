//! How time and memory grow with ten times the nodes, objects, waiting flows and walkers, and what a real game takes.

use std::{fs, process::Command, sync::Arc, time::Instant};

use wirework_game::{Build, Changed, Files, Game, Project, Source, Start};
use wirework_graph::{Documents, text};
use wirework_render::Image;

use crate::{Result, build, example_rpg, load};

/// The argument that has this program measure one crowd. A process of its own has no freed memory to use again.
pub const CROWD: &str = "--crowd";

pub fn report(rounds: u32) -> Result<()> {
    println!("scale");
    for nodes in [1_000, 10_000, 100_000] {
        let mut copies = vec![project(1, &story(nodes))?; rounds as usize];
        let compile = best(rounds, || {
            let project = loaded(copies.pop().unwrap_or_default());
            Ok((build(&project)?, project))
        })?;
        println!("  {nodes:>9} nodes     in one graph, checked and compiled in {compile:7.2} ms");
    }
    println!("  {:>9} nodes     in 50 graphs, one of them reloaded from disk in {:.2} ms", 10_000, reload(rounds)?);
    for (what, count) in [("objects", 100_000), ("objects", 1_000_000), ("sleepers", 10_000), ("sleepers", 100_000)] {
        let status = Command::new(std::env::current_exe()?).args([CROWD, what, &count.to_string()]).status()?;
        status.success().then_some(()).ok_or("a crowd could not be measured")?;
    }
    [5_000, 50_000].into_iter().try_for_each(walkers)
}

/// Prints the time of a tick and a frame in each level of the example RPG, while the player walks to and fro.
pub fn lantern() -> Result<()> {
    let build = build(&example_rpg())?;
    println!("lantern");
    for level in ["village", "forest", "cave"] {
        let (mut game, mut frame) = (Game::new(&build, 0), Image::new(build.schema().project.screen()));
        game.start(&Start::Level(level.into()))?;
        // Gets past the title and the opening.
        for tick in 0..600 {
            game.set_action("confirm", tick % 2 == 1 && tick < 599)?;
            game.tick()?;
        }
        game.world.hears_input(&game.vm, game.vm.player()).then_some(()).ok_or("the game has not begun")?;
        let mut time = |tick: u32| {
            game.set_action("left", tick % 40 < 20)?;
            game.set_action("right", tick % 40 >= 20)?;
            best(1, || Ok(game.tick().map(|_| game.draw(&mut frame))?))
        };
        let (median, slow) = spread((0..1200).map(&mut time).collect::<Result<_>>()?);
        println!("  {level:9} a tick and a frame in {median:.3} ms, 99% within {slow:.3} ms");
    }
    Ok(())
}

/// The median of some times, and their 99th percentile.
pub fn spread(mut times: Vec<f64>) -> (f64, f64) {
    times.sort_by(f64::total_cmp);
    (times[times.len() / 2], times[times.len() * 99 / 100])
}

/// Prints the time of a tick with `count` solid objects that wander among pillars and each other, and never rest.
fn walkers(count: usize) -> Result<()> {
    let columns = count.isqrt() + 1;
    let side = 2 * columns;
    let cell = |x, y| if x % 4 == 1 && y % 4 == 1 { '#' } else { '.' };
    let walls: Vec<String> = (0..side).map(|y| (0..side).map(|x| cell(x, y)).collect()).collect();
    let place = |index: usize| {
        format!(r#""w{index}": (prefab: "one", at: ({}, {})),"#, index % columns * 32 + 8, index / columns * 32 + 12)
    };
    let objects: String = (0..count).map(place).collect();
    let level =
        format!("Level(format: 1, objects: {{ {objects} }}, tiles: (size: ({side}, {side}), collision: {walls:?}))");
    let mut documents = project(0, WANDERER)?;
    documents.project = text::read("", r#"Project(format: 1, start: "field")"#)?;
    documents.levels.insert("field.level.ron".into(), text::read("field", &level)?);
    let prefab = r#"Prefab(format: 1, collider: (size: (10, 6)), walker: (), behaviours: [(graph: "one")])"#;
    documents.prefabs.insert("one.prefab.ron".into(), text::read("", prefab)?);
    let mut game = started(&build(&loaded(documents))?)?;
    let (median, slow) = spread((0..600).map(|_| best(1, || Ok(game.tick()?))).collect::<Result<_>>()?);
    let moving = game.vm.objects().into_iter().filter(|object| game.world.is_walking(*object)).count();
    println!(
        "  {count:>9} walkers   a tick in {median:9.4} ms, 99% within {slow:.2} ms, with {moving} moving in the last"
    );
    Ok(())
}

/// Prints the time of a tick and the memory of each object, with `count` objects that tick or sleep.
pub fn crowd(what: &str, count: usize) -> Result<()> {
    let build = build(&loaded(project(count, if what == "sleepers" { SLEEPER } else { TICKER })?))?;
    let before = resident();
    let mut game = started(&build)?;
    let bytes = resident().zip(before).map(|(after, before)| after.saturating_sub(before) / count);
    let tick = best(20, || Ok(game.tick()?))?;
    let bytes = bytes.map_or("?".into(), |bytes| bytes.to_string());
    println!("  {count:>9} {what:9} a tick in {tick:9.4} ms, and {bytes} resident bytes each");
    Ok(())
}

/// The shortest of some runs, in milliseconds. Dropping what a run gives is not timed.
fn best<T>(rounds: u32, mut run: impl FnMut() -> Result<T>) -> Result<f64> {
    (0..rounds).try_fold(f64::INFINITY, |best, _| {
        let started = Instant::now();
        let _made = run()?;
        Ok(best.min(started.elapsed().as_secs_f64() * 1000.0))
    })
}

/// All that `play` does when a graph's file changes: it reads, checks, compiles, and carries the game over.
fn reload(rounds: u32) -> Result<f64> {
    let (folder, story) = (tempfile::tempdir()?, story(200));
    let names: Vec<_> = (0..50).map(|index| format!("story{index}")).collect();
    fs::write(folder.path().join("project.ron"), format!("Project(format: 1, graphs: {names:?})"))?;
    names.iter().try_for_each(|name| fs::write(folder.path().join(format!("{name}.graph.ron")), &story))?;
    let mut project = load(folder.path());
    let (mut game, mut version) = (started(&build(&project)?)?, 0);
    best(rounds, || {
        version += 1;
        fs::write(folder.path().join("story7.graph.ron"), story.replace("n is", &format!("in {version}, n is")))?;
        project.reload(Changed::Documents);
        Ok(game.reload(&build(&project)?)?)
    })
}

const TICKER: &str = r#"Graph(format: 1, variables: {"at": (type: Vec2), "speed": (type: Vec2), "age": (type: Int)}, nodes: {
    "tick": (is: "event.tick", then: {"out": ["move"]}),
    "move": (is: "var.set", with: {"name": Name("at"), "value": Expr("at + speed")}),
})"#;

const WANDERER: &str = r#"Graph(format: 1, nodes: {
    "start": (is: "event.start", then: {"out": ["wander"]}),
    "wander": (is: "walk.wander", with: {"pause": Float(0.0)}),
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

fn started(build: &Build) -> Result<Game> {
    let mut game = Game::new(build, 0);
    game.start(&Start::Project)?;
    game.tick()?;
    Ok(game)
}

/// This process's resident memory in bytes, where Linux says it.
pub fn resident() -> Option<usize> {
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

//! What must hold for any bytes at all, for each parser. `damage` tries these on changed samples, and `fuzz/` for longer.

use std::sync::{Arc, LazyLock};

use wirework::{Backend, Compiled, Library, Vm, World};
use wirework_game::{Build, Files, Game, Input as Controls, Playthrough, Project, Replay, Slots, Source, Start};
use wirework_graph::merge::{self, Versions};
use wirework_graph::{
    Documents, check,
    document::{Document, Graph, Input, Level, Limits, Node, Prefab, Project as Settings, Rows, Tests},
    text::{self, Colour, File, Sheet},
};
use wirework_vm::Options;

static CORE: LazyLock<Arc<Library<()>>> = LazyLock::new(|| Arc::new(wirework::nodes::core()));
static STANDARD: LazyLock<Arc<Library<World>>> = LazyLock::new(|| Arc::new(wirework::nodes::standard()));

/// The project that saves and recordings are tried in. The working folder is the repository's.
static GAME: LazyLock<Build> = LazyLock::new(|| {
    let source = Source::project(Files::Folder("tests/compat/1/project".into()));
    Project::load(source, STANDARD.clone()).compile(Options::default()).unwrap()
});

/// An expression has an error, or else gives the same on both backends.
pub fn expression(bytes: &[u8]) {
    static GRAPH: LazyLock<Graph> = LazyLock::new(|| {
        let variables = r#""n": (type: Int, value: Int(3)), "x": (type: Float, value: Float(0.5)), "at": (type: Vec2),
            "s": (type: Text, value: Text("aé")), "all": (type: List(Int), value: List([Int(1), Int(2)]))"#;
        let start = r#""start": (is: "event.start", then: {"out": ["say"]})"#;
        text::read("", &format!("Graph(format: 1, variables: {{{variables}}}, nodes: {{{start}}})")).unwrap()
    });
    let (mut graph, mut say) = (GRAPH.clone(), Node { is: "debug.log".into(), ..Node::default() });
    say.with.insert("text".into(), Input::Text(format!("{{{}}}", String::from_utf8_lossy(bytes))));
    graph.nodes.insert("say".into(), say);
    run_alone(graph);
}

/// A document of any kind is refused with a report, or else saves unchanged, and formats to the same document.
pub fn document(bytes: &[u8]) {
    fn read<D: Document>(bytes: &[u8]) -> Option<D> {
        let report = |error| text::report(&[error], |_| text::decode("", bytes).ok(), Colour::Off);
        let file = File::<D>::read("", bytes).map_err(report).ok()?;
        assert!(file.bytes() == bytes);
        assert_eq!(text::write(&File::<D>::read("", &file.formatted()).unwrap().document), text::write(&file.document));
        Some(file.document)
    }
    read::<Graph>(bytes).into_iter().for_each(run_alone);
    read::<Tests>(bytes);
    let mut documents = Documents { project: read::<Settings>(bytes).unwrap_or_default(), ..Documents::default() };
    documents.levels.extend(read::<Level>(bytes).map(|level| ("a.level.ron".into(), level)));
    documents.prefabs.extend(read::<Prefab>(bytes).map(|prefab| ("a.prefab.ron".into(), prefab)));
    documents.tables.extend(read::<Rows>(bytes).map(|rows| ("a.table.ron".into(), rows)));
    check(&documents, STANDARD.catalog());
}

/// A save with this body is refused, or else plays alike on both backends, is drawn, and saves again.
pub fn save(body: &[u8]) {
    let [interpreted, native] = [Backend::Vm, Backend::Eager].map(|backend| {
        let mut game = Game::new(&GAME, 0);
        game.vm.set_backend(backend);
        game.load(&signed(body)).ok()?;
        for tick in 0..4 {
            ["confirm", "up"].into_iter().for_each(|action| game.set_action(action, tick % 2 == 1).unwrap());
            game.tick().ok()?;
        }
        (backend == Backend::Vm).then(|| game.screenshot());
        Some(game.save().unwrap())
    });
    assert!(interpreted == native);
}

/// A recording is refused, or else plays.
pub fn replay(bytes: &[u8]) {
    let Ok(replay) = text::decode("", bytes).and_then(|text| Replay::read("".into(), &text)) else { return };
    let mut game = Game::new(&GAME, replay.seed());
    game.set_slots(Slots::default());
    game.start(&Start::Project).unwrap();
    let mut playthrough = Playthrough::new(game, Controls::Replayed(replay));
    (0..8).for_each(|_| playthrough.step());
}

/// A table's rows are where they say they are, and it can be checked.
pub fn table(bytes: &[u8]) {
    static SETTINGS: LazyLock<Settings> = LazyLock::new(|| {
        let row =
            r#""name": Text, "price": Int, "weight": Float, "rare": Bool, "element": Enum("Element"), "at": Vec2"#;
        let types = format!(r#"enums: {{"Element": ["fire", "water"]}}, structs: {{"Item": {{{row}}}}}"#);
        text::read("", &format!(r#"Project(format: 1, {types}, tables: {{"a": (row: "Item", file: "a.csv")}})"#))
            .unwrap()
    });
    let Ok(text) = Sheet::decode("", bytes) else { return };
    let records = Sheet::read(&text).records;
    assert!(records.iter().all(|record| !text[record.span.clone()].is_empty()));
    assert!(records.is_sorted_by(|a, b| a.span.end <= b.span.start && a.line < b.line));
    let mut documents = Documents { project: SETTINGS.clone(), ..Documents::default() };
    documents.csv.insert("a.csv".into(), text);
    check(&documents, CORE.catalog());
}

/// Three versions of a graph or a level, parted by `~`. A change to one side alone is kept whole, and a merge that names
/// no conflict can be read.
pub fn merge(bytes: &[u8]) {
    let [base, ours, theirs] = Vec::from_iter(bytes.splitn(3, |byte| *byte == b'~'))[..] else { return };
    fn holds<D: Document>(file: &str, [base, ours, theirs]: [&[u8]; 3], tidy: fn(D) -> D) {
        let merged =
            |theirs| merge::merge(file, Versions { base, ours, theirs }, &Documents::default(), CORE.catalog()).ok();
        let read = |bytes: &[u8]| File::<D>::read(file, bytes).ok().map(|file| text::write(&tidy(file.document)));
        let Some(both) = merged(theirs) else { return };
        if [base, ours, theirs].into_iter().all(|bytes| read(bytes).is_some()) {
            assert!(!both.conflicts.is_empty() || read(&both.bytes).is_some(), "{}", both.bytes.escape_ascii());
            let alone = merged(base).unwrap();
            assert_eq!((read(&alone.bytes), alone.conflicts), (read(ours), Vec::new()));
        }
    }
    // A merge drops the looks of what has been deleted.
    holds("a.graph.ron", [base, ours, theirs], |mut graph: Graph| {
        let wires = Vec::from_iter(graph.nodes.iter().flat_map(|(id, node)| node.wire_names(id)));
        graph.reroutes.retain(|wire, _| wires.contains(wire));
        graph.layout.retain(|id, _| graph.nodes.contains_key(id));
        graph.folded.retain(|id| graph.nodes.contains_key(id));
        graph.state_layout.retain(|name, _| graph.states.contains_key(name));
        graph
    });
    holds("a.level.ron", [base, ours, theirs], |level: Level| level);
}

/// The bytes of a save's file with this body.
pub fn signed(body: &[u8]) -> Vec<u8> {
    [b"WWRKSAVE", &1_u32.to_le_bytes()[..], &xxhash_rust::xxh3::xxh3_64(body).to_le_bytes(), body].concat()
}

fn run_alone(graph: Graph) {
    let mut documents = Documents::default();
    documents.project.limits = Limits { steps: 300, value_size: 2000, objects: 50, sends: 50, ..Limits::default() };
    documents.graphs.insert("main.graph.ron".into(), graph);
    let checked = check(&documents, CORE.catalog());
    let [plain, native] = [(false, Backend::Vm), (true, Backend::Eager)].map(|(optimise, backend)| {
        let mut vm = Vm::new(&Compiled::new(&checked, CORE.clone(), Options { optimise, probes: false }).ok()?, 0);
        vm.set_backend(backend);
        vm.spawn_graph(&mut (), "main").unwrap();
        let halted = (0..3).any(|_| vm.run_tick(&mut ()).is_err());
        Some((halted, format!("{:?}", Vec::from_iter(vm.take_output())), vm.image().ok()))
    });
    assert_eq!(plain, native);
}

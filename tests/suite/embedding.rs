//! A host that uses the supported interface alone: loading, its own types, outputs and saves.

use std::fs;

use wirework::{Compiled, Creation, Host, Library, NodeType, Object, Output, Save, Scripts, Vm, node, types};

types! {
    enum Element { Fire = "fire", Water = "water" }

    #[derive(Clone, Debug, PartialEq)]
    struct Hit { amount: i64, element: Element, notes: Vec<String> }

    enum Weather { Dry = "dry", Wet = "wet" }
}

#[derive(Default)]
struct Arena {
    taken: Vec<Hit>,
    names: Vec<String>,
}

impl Host for Arena {
    fn created(&mut self, creation: &Creation) {
        self.names.push(creation.name.into());
    }
}

node! {
    /// Takes a hit, and gives what is left of it.
    fn absorb(cx: &mut Context<Arena>, hit: Hit) -> Hit {
        cx.host.taken.push(hit.clone());
        Hit { amount: hit.amount / 2, element: Element::Water, ..hit }
    }
}

const SHIELD: &str = r#"Graph(
    format: 1,
    variables: { "last": (type: Struct("Hit")), "weather": (type: Enum("Weather"), value: Name("wet")) },
    outputs: { "passed": { "rest": Struct("Hit"), "is_wet": Bool } },
    nodes: {
        "struck": (is: "arena.struck", then: { "out": ["absorb"] }),
        "absorb": (is: "arena.absorb", with: { "hit": Wire("struck.value") }, then: { "out": ["keep"] }),
        "keep": (is: "var.set", with: { "name": Name("last"), "value": Wire("absorb.value") }, then: { "out": ["pause"] }),
        "pause": (is: "flow.wait", then: { "out": ["tell"] }),
        "tell": (
            is: "event.emit",
            with: { "port": Name("passed") },
            args: { "rest": Expr("last"), "is_wet": Expr("last.element == Element.water and weather == Weather.wet") },
        ),
    },
)"#;

fn library() -> Library<Arena> {
    let mut library = wirework::nodes::core();
    library.add("arena.absorb", absorb()).add("arena.struck", NodeType::event::<Hit>("Starts a flow at a hit."));
    library.add_type::<Weather>();
    library
}

fn scripts() -> Scripts {
    Scripts::new().with("gear/shield.graph.ron", SHIELD)
}

fn blow() -> Hit {
    Hit { amount: 9, element: Element::Fire, notes: vec!["from behind".into()] }
}

fn struck<H: Host>(compiled: &Compiled<H>, host: &mut H) -> (Vm<H>, Object) {
    let mut vm = Vm::new(compiled, 0);
    let shield = vm.spawn_graph(host, "shield").unwrap();
    vm.raise(Some(shield), "arena.struck", blow()).unwrap();
    vm.run_tick(host).unwrap();
    (vm, shield)
}

#[test]
fn a_hosts_types_pass_through_nodes_variables_saves_and_ports() {
    let (compiled, mut arena) = (scripts().compile(library()).unwrap(), Arena::default());
    let (vm, shield) = struck(&compiled, &mut arena);
    let rest = Hit { amount: 4, element: Element::Water, ..blow() };
    assert_eq!((&arena.taken, &arena.names), (&vec![blow()], &vec!["shield".to_owned()]));
    assert_eq!(vm.variable(shield, "last").unwrap().to::<Hit>(), Some(rest.clone()));
    assert_eq!(vm.variable(shield, "weather").unwrap().to::<Element>(), None);

    let bytes = std::thread::spawn(move || vm.save((7_u8, "mine")).unwrap()).join().unwrap();
    let (save, mut loaded) = (Save::<(u8, String)>::decode(&bytes).unwrap(), Vm::new(&compiled, 1));
    assert_eq!((loaded.restore(&mut arena, &save.vm), save.host), (Vec::new(), (7, "mine".into())));
    loaded.report_emits(true);
    loaded.run_tick(&mut arena).unwrap();
    let output = Vec::from_iter(loaded.take_output());
    let [Output::Emitted { object, port, args, .. }] = &output[..] else { panic!("{output:?}") };
    assert_eq!((*object, port.as_str(), args[0].to(), args[1].to()), (shield, "passed", Some(rest), Some(true)));
}

#[test]
fn a_project_may_declare_a_hosts_type_only_as_the_host_does() {
    let declaring = |variants| {
        let project = format!(r#"Project(format: 1, enums: {{ "Element": [{variants}] }})"#);
        scripts().with("project.ron", project).compile(library()).map(drop)
    };
    assert_eq!(declaring(r#""fire", "water""#), Ok(()));
    let report = declaring(r#""water", "fire""#).unwrap_err().to_string();
    assert!(report.contains("declares `Element` in Rust") && report.contains("project.ron:1:"), "{report}");
}

#[test]
fn stand_ins_check_another_hosts_graphs_and_fault_when_they_run() {
    let mut tools = wirework::nodes::core();
    assert!(scripts().compile(tools.clone()).is_err());
    tools.add_stand_ins(&library());
    let output = Vec::from_iter(struck(&scripts().compile(tools).unwrap(), &mut ()).0.take_output());
    assert!(matches!(&output[..], [Output::Fault(fault)] if fault.cause.contains("runs only in")), "{output:?}");
}

#[test]
fn a_folder_is_loaded_with_its_tables_and_its_errors_have_lines() {
    let language = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/language/data");
    let folder = tempfile::tempdir().unwrap();
    let write = |file: &str, text: &str| fs::write(folder.path().join(file), text).unwrap();
    let compiled = || Scripts::from_folder(folder.path()).compile(library()).map(drop);
    fs::create_dir(folder.path().join(".hidden")).unwrap();
    write(".hidden/broken.graph.ron", "Graph(");
    write("shield.graph.ron", SHIELD);
    write(
        "project.ron",
        r#"Project(format: 1, structs: { "Row": { "n": Int } }, tables: { "t": (row: "Row", file: "t.csv") })"#,
    );
    write("t.csv", "id;n\na;1");
    assert_eq!(compiled(), Ok(()));

    write("t.csv", "id;n\na;one");
    write("shield.graph.ron", &SHIELD.replace("flow.wait", "flow.wiat"));
    let error = compiled().unwrap_err();
    let places = error.diagnostics().iter().map(|it| (it.place.file.as_str(), it.place.position.map(|at| at.line)));
    assert_eq!(Vec::from_iter(places), [("shield.graph.ron", Some(9)), ("t.csv", Some(2))]);
    assert!(error.to_string().contains("did you mean `flow.wait`"), "{error}");

    for (path, cause) in [(format!("{language}/gone"), "gone"), (format!("{language}/text.graph.ron"), "not a folder")]
    {
        assert!(Scripts::from_folder(path).compile(library()).map(drop).unwrap_err().to_string().contains(cause));
    }
}

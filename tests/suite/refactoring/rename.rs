//! Renames follow meaning, and refuse to change it.

use std::collections::BTreeMap;

use wirework::{Name, Vm};
use wirework_graph::{
    check,
    document::{Input, Tests},
    text,
};
use wirework_graph::{
    edit::Direction,
    refactor::{Hit, Revision, Sources, Symbol, references, rename, search, symbols},
};
use wirework_vm::Options;

use crate::support::{LIBRARY, Project, main_graph, run_ticks};

#[derive(Clone)]
struct Whole(Project, BTreeMap<Name, Tests>);

impl Whole {
    fn new(project: Project, steps: &str) -> Self {
        let tests = text::read("t", &format!("Tests(format: 1, cases: {{ \"case\": [{steps}] }})")).unwrap();
        let whole = Self(project, [("all.test.ron".into(), tests)].into());
        assert_eq!(whole.with(|sources| sources.checked.diagnostics.clone()), []);
        whole
    }

    fn with<T>(&self, read: impl FnOnce(&Sources<'_>) -> T) -> T {
        let (documents, catalog) = (&self.0.0, LIBRARY.catalog());
        read(&Sources { documents, tests: &self.1, checked: &check(documents, catalog), catalog })
    }

    fn revision(&self, symbol: &Symbol, new: &str) -> Result<Revision, String> {
        self.with(|sources| rename(sources, symbol, new)).map_err(|error| error.to_string())
    }

    #[track_caller]
    fn renamed(&self, symbol: &Symbol, new: &str) -> Self {
        let mut after = self.clone();
        self.revision(symbol, new).unwrap().apply(&mut after.0.0, &mut after.1);
        assert_eq!(after.with(|sources| sources.checked.diagnostics.clone()), []);
        after
    }

    fn pin(&self, node: &str, pin: &str) -> String {
        let node = &self.0.0.graphs["main.graph.ron"].nodes[node];
        match node.with.get(pin).or(node.args.get(pin)).unwrap() {
            Input::Expr(text) | Input::Text(text) => text.clone(),
            Input::Name(name) => name.to_string(),
            other => text::write_value(other),
        }
    }

    fn steps(&self) -> String {
        text::write_value(&self.1["all.test.ron"].cases["case"])
    }
}

fn variable(graph: &str, name: &str) -> Symbol {
    Symbol::Variable { graph: format!("{graph}.graph.ron").into(), name: name.into() }
}

fn port(graph: &str, direction: Direction, name: &str) -> Symbol {
    Symbol::Port { graph: format!("{graph}.graph.ron").into(), direction, name: name.into() }
}

fn listed(hits: Vec<Hit>) -> Vec<String> {
    hits.iter().map(|hit| format!("{}: {}", hit.place, hit.text)).collect()
}

/// Many things called `hp`.
fn alike() -> Whole {
    let project = main_graph(
        r#"variables: {"hp": (type: Int, value: Int(3)), "item": (type: Int), "bag": (type: List(Struct("Gear")))},
           functions: {"f": (locals: {"hp": (type: Int)}), "g": (params: {"hp": Int}, results: {"r": Int}, pure: true)}"#,
        r#"
        start event.start > set
        set var.set name=hp value=`( hp )+g( hp:hp ) * global.hp` > say
        say debug.log text="hp {hp} {{hp}} {'hp'} {Gear(hp: 1).hp}" > hidden
        hidden debug.log text="{hp} {left}" +hp=`hp + 1` +left=1 > other
        other debug.log text="{Ref('yard/rat').health.hp} {item} {filter(bag, item.hp > hp).length}" > spawn
        spawn object.spawn prefab=rat +hp=`hp`
        f function.entry @f > local
        local var.set @f name=hp value=`hp + 1`
        g function.entry @g > end
        end function.return @g +r=<g.hp
        "#,
    );
    let project = project
        .settings(r#"globals: {"hp": (type: Int)}, structs: {"Gear": {"hp": Int}}"#)
        .graph("health", r#"variables: {"hp": (type: Int, exposed: true)}"#, "")
        .prefab("rat", r#"behaviours: [(graph: "health", with: {"hp": Int(2)})]"#)
        .level(
            "yard",
            r#"objects: {"rat": (prefab: "rat", with: {"health.hp": Int(1)}),
                         "cat": (prefab: "rat", with: {"hp": Int(9)}, present: "Ref('yard/rat').health.hp > global.hp")}"#,
        );
    Whole::new(
        project,
        r#"Level("yard"), Graph("main", {"hp": Int(1)}), Set("rat.hp", Expr("hp")), Expect("rat.health.hp == cat.hp + hp")"#,
    )
}

#[test]
fn a_variable_is_renamed_where_it_is_meant_and_expressions_keep_their_spelling() {
    let after = alike().renamed(&variable("main", "hp"), "life");
    assert_eq!([after.pin("set", "name"), after.pin("set", "value")], ["life", "( life )+g( hp:life ) * global.hp"]);
    assert_eq!(after.pin("say", "text"), "hp {life} {{hp}} {'hp'} {Gear(hp: 1).hp}");
    assert_eq!([after.pin("hidden", "text"), after.pin("hidden", "hp")], ["{hp} {left}", "life + 1"]);
    assert_eq!(
        [after.pin("spawn", "hp"), after.pin("local", "name"), after.pin("local", "value")],
        ["life", "hp", "hp + 1"]
    );
    assert_eq!(
        after.steps(),
        r#"[Level("yard"), Graph("main", { "life": Int(1) }), Set("rat.hp", Expr("life")), Expect("rat.health.hp == cat.hp + life")]"#
    );
    let after = alike().renamed(&variable("main", "item"), "held");
    assert_eq!(after.pin("other", "text"), "{Ref('yard/rat').health.hp} {held} {filter(bag, item.hp > hp).length}");
}

#[test]
fn an_exposed_variable_is_renamed_in_graphs_prefabs_levels_and_tests() {
    let after = alike().renamed(&variable("health", "hp"), "life");
    assert!(
        after.pin("other", "text").starts_with("{Ref('yard/rat').health.life}") && after.pin("spawn", "life") == "hp"
    );
    let (documents, level) = (&after.0.0, &after.0.0.levels["yard.level.ron"].objects);
    assert!(documents.prefabs["rat.prefab.ron"].behaviours[0].with.contains_key("life"));
    assert!(level["rat"].with.contains_key("health.life") && level["cat"].with.contains_key("life"));
    assert_eq!(level["cat"].present.as_deref(), Some("Ref('yard/rat').health.life > global.hp"));
    assert!(after.steps().ends_with(r#"Set("rat.life", Expr("hp")), Expect("rat.health.life == cat.life + hp")]"#));
}

#[test]
fn the_steps_about_fakes_follow_variables_ports_and_parameters() {
    let declared = r#"variables: {"hp": (type: Int)}, inputs: {"hit": {"by": Int}}, outputs: {"died": {"of": Int}}"#;
    let project = main_graph("", "").graph("health", declared, "").prefab("rat", r#"behaviours: [(graph: "health")]"#);
    let steps = r#"Fake("rat", { "hp": Int(1) }), Level("yard"), Emit("rat.died", { "of": Expr("rat.hp") }), Received("rat.hit", { "by": Int(1) }), NotReceived("rat.hit")"#;
    let whole = Whole::new(project.level("yard", r#"objects: {"rat": (prefab: "rat")}"#), steps);
    let after =
        whole.renamed(&variable("health", "hp"), "life").renamed(&port("health", Direction::Input, "hit"), "hurt");
    let after = after.renamed(&port("health", Direction::Output, "died"), "fell");
    assert_eq!(
        after.steps(),
        format!("[{steps}]").replace("hp", "life").replace("hit", "hurt").replace("died", "fell")
    );
}

#[test]
fn references_and_search_find_what_only_an_expression_uses() {
    let (whole, field) = (alike(), Symbol::Field { of: "Gear".into(), name: "hp".into() });
    let other = "main.graph.ron: node `other`, pin `text`: \
                 {Ref('yard/rat').health.hp} {item} {filter(bag, item.hp > hp).length}";
    let say = "main.graph.ron: node `say`, pin `text`: hp {hp} {{hp}} {'hp'} {Gear(hp: 1).hp}";
    assert_eq!(listed(whole.with(|sources| references(sources, &field))), [other, say, "project.ron: hp"]);
    assert_eq!(listed(whole.with(|sources| search(sources, " FILTER("))), [other]);
    let files = whole.with(|sources| search(sources, "health")).into_iter().map(|hit| hit.place.file.to_string());
    assert_eq!(
        Vec::from_iter(files),
        ["all.test.ron", "main.graph.ron", "rat.prefab.ron", "yard.level.ron", "yard.level.ron"]
    );
    assert_eq!(whole.with(|sources| [search(sources, "exposed"), search(sources, " ")]), [[], []]);
}

#[test]
fn every_symbol_can_be_renamed_and_the_lines_stay() {
    let mut whole = alike();
    let lines = whole.0.lines(1);
    for index in 0..whole.with(|sources| symbols(&sources.checked.schema).len()) {
        let all = whole.with(|sources| symbols(&sources.checked.schema));
        let is_old = |symbol: &Symbol| {
            !matches!(symbol, Symbol::Action(_) | Symbol::Stat(_)) && !symbol.name().starts_with("new")
        };
        let Some(symbol) = all.into_iter().find(is_old) else { break };
        whole = whole.renamed(&symbol, &format!("new{index}"));
    }
    assert!(!whole.pin("set", "value").contains("hp"));
    assert_eq!(whole.0.lines(1), lines);
}

#[test]
fn a_name_that_would_change_a_meaning_is_refused() {
    let function = Symbol::Function { graph: "main.graph.ron".into(), name: "g".into() };
    for (symbol, new, reason) in [
        (variable("main", "hp"), "2x", "`2x` cannot be a name"),
        (variable("main", "hp"), "bag", "there is already a variable `bag`"),
        (variable("main", "gone"), "x", "there is no variable `gone`"),
        (variable("main", "hp"), "left", "node `hidden`: something else called `left` would hide the variable"),
        (variable("main", "item"), "global", "node `set`"),
        (function, "filter", "node `other`"),
        (Symbol::Action("confirm".into()), "ok", "every project has the input action `confirm`"),
    ] {
        let error = alike().revision(&symbol, new).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}

fn wired() -> Project {
    let part = r#"
        a event.input port=a > tell
        b event.input port=b > say
        tell event.emit port=told +n=<a.n
        say debug.log text="b""#;
    let nodes = r#"
        start event.start > part
        part graph.place graph=part +a.n=4 told> say
        say debug.log text="told {n}" +n=<part.told.n"#;
    main_graph("", nodes).graph("part", r#"inputs: {"a": {"n": Int}, "b": {}}, outputs: {"told": {"n": Int}}"#, part)
}

#[test]
fn a_wire_to_a_first_input_keeps_its_port_when_the_order_changes() {
    let whole = Whole::new(wired(), "");
    for (symbol, new) in [
        (port("part", Direction::Input, "a"), "z"),
        (port("part", Direction::Input, "b"), "A"),
        (port("part", Direction::Output, "told"), "said"),
    ] {
        whole.renamed(&symbol, new).0.says("0 told 4");
    }
}

#[test]
fn a_reroute_follows_its_wire() {
    let mut project = wired();
    project.0.graphs.get_mut("main.graph.ron").unwrap().reroutes.insert("part.told > say".into(), vec![(1, 2)]);
    let after = Whole::new(project, "").renamed(&port("part", Direction::Output, "told"), "said");
    assert_eq!(after.0.0.graphs["main.graph.ron"].reroutes.0, [("part.said > say".into(), vec![(1, 2)])].into());
}

#[test]
fn what_two_graphs_share_by_name_is_not_split_in_silence() {
    let header = r#"inputs: {"open": {}}, variables: {"speed": (type: Int, exposed: true)}"#;
    let project = main_graph("", "start event.start > door.open\ndoor object.ports object=yard/door")
        .graph("hinge", header, "")
        .graph("creak", header, "")
        .prefab("door", r#"behaviours: [(graph: "hinge"), (graph: "creak")]"#)
        .level("yard", r#"objects: {"door": (prefab: "door", with: {"speed": Int(2)})}"#);
    let whole = Whole::new(project, "");
    assert!(
        whole.revision(&port("creak", Direction::Input, "open"), "x").unwrap_err().contains("ports of several graphs")
    );
    assert!(whole.revision(&variable("creak", "speed"), "x").unwrap_err().contains("variable of several graphs"));
}

#[test]
fn a_name_in_a_test_that_could_mean_two_things_is_left_and_listed() {
    let header = r#"variables: {"hp": (type: Int)}"#;
    let project = Project::default().actor("rat", header, "").actor("bat", header, "");
    let whole = Whole::new(project, r#"Let("foe", "tagged('foe').last"), Expect("foe.hp == 1")"#);
    let revision = whole.revision(&variable("rat", "hp"), "life").unwrap();
    assert_eq!((listed(revision.doubts), revision.tests.len()), (vec!["all.test.ron: foe.hp == 1".into()], 0));
}

#[test]
fn a_csv_file_that_uses_the_name_is_listed() {
    let mut project = main_graph("", r#"say debug.log text="{table.gear['axe'].kind == Kind.blade}""#).settings(
        r#"enums: {"Kind": ["club", "blade"]}, structs: {"Gear": {"kind": Enum("Kind")}},
           tables: {"gear": (row: "Gear", file: "gear.csv")}"#,
    );
    project.0.csv.insert("gear.csv".into(), "id,Kind\nblade,club\naxe,blade\n".into());
    let whole = Whole::new(project, "");
    let unchanged = |symbol| listed(whole.revision(&symbol, "other").unwrap().unchanged);
    assert_eq!(unchanged(Symbol::Variant { of: "Kind".into(), name: "blade".into() }), ["gear.csv:3:1: blade"]);
    assert_eq!(unchanged(Symbol::Field { of: "Gear".into(), name: "kind".into() }), ["gear.csv:1:1: kind"]);
}

#[test]
fn tables_and_their_cells_are_followed_in_any_spelling() {
    let mut project = main_graph("", "a event.start").settings(
        r#"enums: {"Kind": ["club", "long_blade"]}, structs: {"Gear": {"kind": Enum("Kind")}},
           tables: {"gear": (row: "Gear", file: "./gear.csv"), "loot": (row: "Gear", file: "./loot.table.ron")}"#,
    );
    let rows = r#"Table(format: 1, rows: {"axe": {"kind": Name("long_blade")}})"#;
    project.0.add("loot.table.ron".into(), || Ok(rows.into())).unwrap();
    project.0.files.insert("gear.csv".into());
    project.0.csv.insert("gear.csv".into(), "id,kind\naxe,Long Blade\n".into());
    let variant = Symbol::Variant { of: "Kind".into(), name: "long_blade".into() };
    let revision = Whole::new(project, "").revision(&variant, "sword").unwrap();
    assert_eq!(revision.tables["loot.table.ron"].rows["axe"]["kind"], Input::Name("sword".into()));
    assert_eq!(listed(revision.unchanged), ["gear.csv:2:1: long_blade"]);
}

#[test]
fn a_changed_text_that_may_be_translated_is_listed() {
    let project = main_graph(r#"variables: {"hp": (type: Int)}"#, r#"say debug.log text="{hp} left""#);
    let whole = Whole::new(project.settings(r#"ui: (translations: "texts.csv")"#), "");
    assert_eq!(listed(whole.revision(&variable("main", "hp"), "life").unwrap().doubts), ["texts.csv: {hp} left"]);
}

#[test]
fn an_older_save_loads_after_renames() {
    let project = main_graph(
        r#"variables: {"n": (type: Int), "mood": (type: Enum("Mood"))}, inputs: {"n": {"n": Int}},
           states: {"idle": (initial: true), "n": ()}"#,
        r#"
        start event.start > set
        set var.set name=n value=5 > mood
        mood var.set name=mood value=sad > global
        global var.set name=global.n value=6 > go
        go state.go state=n > send
        send event.send port=n +n=7 delay=0.1
        on event.input @n port=n > say
        say debug.log @n text="{n} {global.n} {x} {mood == Mood.sad}" +x=<on.n
        "#,
    );
    let mut whole =
        Whole::new(project.settings(r#"globals: {"n": (type: Int)}, enums: {"Mood": ["glad", "sad"]}"#), "");
    let mut vm = whole.0.start(&whole.0.compile(Options::default()));
    assert_eq!(run_ticks(&mut vm, 2), "");
    let graph = || Name::from("main.graph.ron");
    for (symbol, new) in [
        (variable("main", "n"), "count"),
        (
            Symbol::PortParameter { graph: graph(), direction: Direction::Input, port: "n".into(), name: "n".into() },
            "size",
        ),
        (port("main", Direction::Input, "n"), "ping"),
        (Symbol::State { graph: graph(), name: "n".into() }, "busy"),
        (variable("main", "count"), "total"),
        (Symbol::Global("n".into()), "score"),
        (Symbol::Variant { of: "Mood".into(), name: "sad".into() }, "low"),
    ] {
        whole = whole.renamed(&symbol, new);
    }
    let mut loaded = Vm::new(&whole.0.compile(Options::default()), 0);
    assert_eq!(loaded.restore(&mut (), &vm.image().unwrap()), [""; 0]);
    assert_eq!(run_ticks(&mut loaded, 10), "6 5 6 7 true");
}

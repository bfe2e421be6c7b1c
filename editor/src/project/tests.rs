use std::{collections::BTreeSet, fs};

use fastrand::Rng;
use wirework_graph::document::{Input, Node, Placement};

use super::*;
use crate::typed::new_variable;

const FILES: [(&str, &str); 7] = [
    ("project.ron", "// Mine.\r\nProject(format: 1, graphs: [\"a\"],)"),
    ("a.graph.ron", "Graph(format:1, nodes: {\n  \"n0\": (is: \"flow.wait\"), // kept\n  \"n1\": (is: \"what\") })"),
    ("b.graph.ron", "Graph(format: 1, nodes: {"),
    ("p.prefab.ron", "\u{FEFF}Prefab(format: 1, /* one */ behaviours: [(graph: \"a\")])"),
    ("l.level.ron", "Level(format: 1, graph: \"a\", objects: { \"o\": (prefab: \"p\", at: (0, 0)) })"),
    ("t.table.ron", "Table(format: 1, rows: {})"),
    ("t.csv", "id,x\r\n"),
];

fn saved(project: &mut Project) -> BTreeMap<Name, Vec<u8>> {
    project.save().unwrap();
    let files = project.files();
    files.list().unwrap().into_iter().map(|file| (file.clone(), files.read(&file).unwrap().into_owned())).collect()
}

fn change(project: &mut Project, rng: &mut Rng) {
    let file = rng.choice(BTreeSet::from_iter(project.paths().cloned())).unwrap();
    let (kind, name) = (project.kind(&file).unwrap(), Name::from(format!("n{}", rng.u8(..4))));
    let free = crate::paths::new_path(project, &name, kind).ok().filter(|_| kind != Kind::Project);
    let (node, at) = (name.as_str().into(), (rng.i32(..), 0));
    match (rng.u8(..12), project.store.get(&file).filter(|_| project.flaw(&file).is_none()), free) {
        (0, ..) => _ = project.remove(&file),
        (1, _, Some(free)) => _ = project.rename_file(&file, &free),
        (2, _, Some(free)) => project.duplicate(&file, &free),
        (3, ..) => project.set_text(&file, FILES[rng.usize(..FILES.len())].1),
        (4, Some(Contents::Graph(graph)), _) => {
            project.put(&file, wirework_graph::document::Graph { order: at.0, ..*graph }.into())
        }
        (_, Some(Contents::Graph(_)), _) => {
            let edit = match rng.u8(..5) {
                0 => Edit::AddNode { id: node, node: Node { is: "flow.wait".into(), ..Node::default() }, at: Some(at) },
                1 => Edit::RemoveNodes([node].into()),
                2 => Edit::MoveNode { node, to: at },
                3 => Edit::ConnectFlow { node, output: "out".into(), target: "n0".into() },
                _ => Edit::SetVariable { name, variable: rng.bool().then(new_variable) },
            };
            _ = project.edit(&file, edit);
        }
        (_, Some(mut contents), _) => {
            match &mut contents {
                Contents::Project(settings) => _ = settings.globals.insert(name, new_variable()),
                Contents::Prefab(prefab) => prefab.tags.push(name),
                Contents::Level(level) => _ = level.objects.insert(name, Placement::default()),
                Contents::Table(rows) => {
                    _ = rows.rows.entry(name).or_default().insert("x".into(), Input::Int(rng.i64(..)))
                }
                Contents::Csv(text) => text.push_str(&name),
                Contents::Graph(_) | Contents::Tests(_) => {}
            }
            project.put(&file, contents);
        }
        _ => {}
    }
}

#[test]
fn undoing_and_redoing_random_changes_restores_every_byte() {
    for seed in 0..40 {
        let (folder, rng) = (tempfile::tempdir().unwrap(), &mut Rng::with_seed(seed));
        FILES.into_iter().for_each(|(file, text)| fs::write(folder.path().join(file), text).unwrap());
        let source = Source::project(Files::Folder(folder.path().into()));
        let project = &mut Project::load(source.clone(), Catalog::new());
        let first = saved(project);
        for _ in 0..80 {
            match rng.u8(..20) {
                0 => _ = saved(project),
                1 => _ = project.undo(),
                2 => _ = project.redo(),
                3 => project.cancel_gesture(),
                4..8 => project.end_gesture(),
                _ => change(project, rng),
            }
            project.check();
        }
        while !project.redo().is_empty() {}
        let last = saved(project);
        assert_ne!(last, first, "seed {seed}");
        let reopened = Project::load(source, Catalog::new());
        for file in last.keys() {
            assert_eq!(reopened.store.get(file), project.store.get(file), "seed {seed}: {file}");
        }
        while !project.undo().is_empty() {}
        assert_eq!(saved(project), first, "seed {seed}");
        while !project.redo().is_empty() {}
        assert_eq!(saved(project), last, "seed {seed}");
    }
}

#[test]
fn a_renamed_graph_is_respelt_in_expressions_unless_that_breaks_another_name() {
    const FILES: &[(&str, &[u8])] = &[
        ("project.ron", br#"Project(format: 1, graphs: ["user"])"#),
        (
            "rules.graph.ron",
            br#"Graph(format: 1, functions: { "slow": (results: { "x": Float }, pure: true) }, nodes: {
            "go": (is: "function.entry", in: "slow", then: { "out": ["end"] }),
            "end": (is: "function.return", in: "slow"),
        })"#,
        ),
        (
            "a/user.graph.ron",
            br#"Graph(format: 1, nodes: {
            "start": (is: "event.start", then: { "out": ["wait"] }),
            "wait": (is: "flow.wait", with: { "seconds": Expr("rules.slow()") }),
        })"#,
        ),
    ];
    let project = &mut Project::load(Source::project(Files::Embedded(FILES)), Catalog::new());
    assert_eq!(project.problems().next(), None);
    let refusal = project.rename_file(&"rules.graph.ron".into(), &"b/user.graph.ron".into()).unwrap_err();
    project.check();
    assert!(!project.has_unsaved() && !project.can_undo(), "{refusal}");

    project.rename_file(&"rules.graph.ron".into(), &"laws.graph.ron".into()).unwrap();
    let wait = &project.documents().graphs["a/user.graph.ron"].nodes["wait"];
    assert_eq!(wait.with["seconds"], Input::Expr("laws.slow()".into()));
    assert_eq!(project.documents().project.renamed["rules"], *"laws");
}

#[test]
fn a_renamed_file_is_followed_into_the_expressions_and_paths_of_tests() {
    const TESTS: &str = r#"Tests(format: 1, cases: {
        "alone": [Graph("a/lock", { "lock.turns": Int(1) }), Send("lock.pick"), Expect("lock.turns == 1"), Let("lock", "self"), Expect("lock.exists")],
        "made": [Spawn("chest"), Set("chest.lock.turns", Expr("chest.turns")), Broadcast("lock.pick"), Expect("self.lock.turns > 0")],
        "placed": [Level("yard"), Expect("Ref('yard/box').lock.turns == box.turns"), Said("lock")],
    })"#;
    const FILES: &[(&str, &[u8])] = &[
        ("project.ron", br#"Project(format: 1, start: "yard")"#),
        ("a/lock.graph.ron", br#"Graph(format: 1, variables: { "turns": (type: Int, exposed: true) }, inputs: { "pick": {} }, nodes: {})"#),
        ("chest.prefab.ron", br#"Prefab(format: 1, behaviours: [(graph: "lock")])"#),
        ("yard.level.ron", br#"Level(format: 1, objects: { "box": (prefab: "chest", with: { "lock.turns": Int(2) }) })"#),
        ("all.test.ron", TESTS.as_bytes()),
    ];
    let project = &mut Project::load(Source::project(Files::Embedded(FILES)), Catalog::new());
    let tests = |project: &Project| String::from_utf8(project.bytes("all.test.ron").unwrap()).unwrap();
    for (to, reason) in [("turns", "means something else"), ("new-lock", "could not spell")] {
        let refusal = project.rename_file(&"a/lock.graph.ron".into(), &format!("{to}.graph.ron").into()).unwrap_err();
        assert!(refusal.to_string().contains(reason) && !project.can_undo(), "{refusal}");
    }
    let moves = [("a/lock.graph", "b/latch.graph"), ("chest.prefab", "trunk.prefab"), ("yard.level", "court.level")];
    for (from, to) in moves {
        project.rename_file(&format!("{from}.ron").into(), &format!("{to}.ron").into()).unwrap();
    }
    let expected = TESTS.replace("a/lock", "b/latch").replace("lock.t", "latch.t").replace("lock.p", "latch.p");
    let expected = expected.replace("chest", "trunk").replace("yard", "court");
    let read = |text: &str| wirework_graph::text::read::<wirework_graph::document::Tests>("", text).unwrap();
    assert_eq!((read(&tests(project)), project.problems().next()), (read(&expected), None));
    moves.iter().for_each(|_| _ = project.undo());
    assert_eq!(tests(project), TESTS);
}

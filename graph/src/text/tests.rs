use proptest::{collection::vec, prelude::*};

use super::{tokens::Tokens, *};
use crate::{
    Code, Diagnostic, Place, Position, Type,
    document::{Graph, Input, Level, Node, Project},
    strategies,
};

const CANONICAL: &str = r#"Graph(
    format: 1,
    variables: {
        "hp": (type: Int, value: Int(3), exposed: true),
    },
    inputs: {
        "hit": { "amount": Int, "by": Object },
    },
    nodes: {
        "hurt": (
            is: "var.set",
            with: { "name": Name("hp"), "value": Expr("hp - damage") },
            args: { "damage": Wire("on_hit.amount") },
            then: { "out": ["say"] },
        ),
        "on_hit": (is: "event.input", with: { "port": Name("hit") }, then: { "out": ["hurt"] }),
        "say": (is: "debug.log", with: { "text": Text("it's \"नमस्ते\"\n") }),
    },
    layout: {
        "hurt": (240, 0),
        "on_hit": (0, 0),
    },
)
"#;

const BY_HAND: &str = r#"// A heading.
Graph(
	format: 1,
	variables: {}, // none yet
	nodes: {
		// The way in.
		"start": (is: "event.start", then: {"out": ["wait", "gone"]}), // twice

		// The middle.
		"wait": Node(is: "flow.wait", version: Some(1), with: { "seconds": Float(1) /* slow */ }, note: ""),
		"odd": (is: r"mod.unknown") // last
	}
)"#;

fn graph(text: &str) -> Graph {
    read("a.graph.ron", text).unwrap()
}

fn error(text: &str) -> String {
    read::<Graph>("a", text).unwrap_err().to_string()
}

fn edited(text: &str, edit: impl FnOnce(&mut Graph)) -> String {
    let mut file = File::<Graph>::read("a", text.as_bytes()).unwrap();
    edit(&mut file.document);
    assert_eq!(graph(&file.text()), file.document);
    file.text()
}

fn node<'a>(graph: &'a mut Graph, id: &str) -> &'a mut Node {
    graph.nodes.get_mut(id).unwrap()
}

#[test]
fn canonical_text_is_written_as_it_was_read() {
    assert_eq!(write(&graph(CANONICAL)), CANONICAL);
    assert_eq!(write(&Graph::default()), "Graph(\n    format: 1,\n    nodes: {},\n)\n");
    assert_eq!(write_value(&Type::map(Type::Text, Type::Int)), "Map(Text, Int)");
    assert_eq!(read_value("", "Vec2(1, 2)"), Ok(Input::Vec2(1.0, 2.0)));
}

#[test]
fn other_kinds_of_document_are_patched_too() {
    let text = r#"Level(format: 1, objects: { "door": (prefab: "door") })"#;
    let mut file = File::<Level>::read("a", text.as_bytes()).unwrap();
    file.document.objects.get_mut("door").unwrap().at = (8.0, 16.5);
    assert_eq!(file.text(), text.replace(r#""door")"#, r#""door", at: (8.0, 16.5))"#));

    let mut file = File::<Project>::read("a", b"Project(format: 1, limits: (queue: 1000))").unwrap();
    file.document.limits.steps = 5;
    assert_eq!(file.text(), "Project(format: 1, limits: (steps: 5, queue: 1000))");
}

#[test]
fn every_encoding_reads_alike_and_saves_as_it_was() {
    let crlf = CANONICAL.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{crlf}");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    for bytes in [
        crlf.clone().into_bytes(),
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&crlf, u16::to_le_bytes),
    ] {
        let file = File::<Graph>::read("a", &bytes).unwrap();
        assert_eq!(file.document, graph(CANONICAL));
        assert_eq!(file.bytes(), bytes);
    }
    assert_eq!(graph(&marked), graph(CANONICAL));
    assert_eq!(graph("Graph(format: 1, note: \"a\r\nb\", nodes: {})").note, "a\nb");
    assert_eq!(decode("a", b"Graph(\n  caf\xE9").unwrap_err().place.position, Some(Position { line: 2, column: 6 }));
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let with =
        |value: &str| format!("Graph(format: 1, nodes: {{\n\"n\": (is: \"x\", with: {{ \"p\": {value} }}),\n}})");
    let nodes = |nodes: &str| format!("Graph(format: 1, nodes: {{\n{nodes}\n}})");
    let cases = [
        (" // nothing\n".into(), "a:1:1: the file is empty"),
        ("{\"json\": 1}".into(), "a:1:1: this is not a Graph file"),
        ("Level(format: 1)".into(), "a:1:1: expected a `Graph`, but the file holds a `Level`"),
        ("Graph(novel: 3, format: 2)".into(), "[version]: a:1:25: the file is in format 2"),
        ("Graph(nodes: {})".into(), "a:1:1: the field `format` is missing"),
        ("Graph(format: 1, node: {})".into(), "a:1:18: there is no field `node` here (did you mean `nodes`?)"),
        ("Graph(format: 1, format: 1)".into(), "a:1:18: the field `format` is given twice"),
        ("Graph(format: 1, nodes: {".into(), "a:1:25: the file ends before this `{` is closed"),
        ("Graph(format: 1, nodes: {}))".into(), "a:1:28: expected the end of the file, found `)`"),
        ("Graph(format: 1, /* nodes: {})".into(), "a:1:18: this comment is never closed"),
        ("#![enable(unwrap_newtypes)] Graph(format: 1, nodes: {})".into(), "RON extensions other than"),
        (nodes("<<<<<<< HEAD\n=======\n>>>>>>> other"), "a:2:1: the file has an unresolved git conflict"),
        (nodes("\"é\": (is: \"x\"), \"é\": (is: \"y\")"), "a:2:17: node `é`: duplicate key `é`"),
        (nodes("\"n\": (note: \"x\")"), "a:2:1: node `n`: the field `is` is missing"),
        (nodes("\"n\": (is: \"x\")\n\"m\": (is: \"x\")"), "a:3:1: node `m`: expected a comma"),
        (nodes("\"n\": (is: \"x),\n\"m\": (is: \"x\")"), "a:2:11: node `n`: this text has no closing quote"),
        (with("Flaot(1)"), "a:2:29: node `n`, pin `p`: `Flaot` is not known here (did you mean `Float`?)"),
        (with("3"), "a:2:29: node `n`, pin `p`: expected a name, found `3` (fields have no quotes, and values"),
        (with("Int(1.5)"), "a:2:33: node `n`, pin `p`: expected a whole number, found `1.5`"),
        (with("Color(0, 256, 0, 0)"), "a:2:38: node `n`, pin `p`: the number `256` is out of range here"),
        (with("Text(\"C:\\maps\")"), "node `n`, pin `p`: this is not a valid escape"),
    ];
    for (text, expected) in cases {
        assert!(error(&text).contains(expected), "{text}\ngave: {}\nnot:  {expected}", error(&text));
    }
}

#[test]
fn limits_hold_at_their_boundaries() {
    let nested = |lists: usize| {
        let ty = format!("{}Int{}", "List(".repeat(lists), ")".repeat(lists));
        read::<Graph>("a", &format!("Graph(format: 1, variables: {{ \"v\": (type: {ty}) }}, nodes: {{}})"))
    };
    assert!(nested(MAX_DEPTH - 3).is_ok());
    assert_eq!(nested(MAX_DEPTH - 2).unwrap_err().code, Code::Limit);
    assert_eq!(nested(100_000).unwrap_err().code, Code::Limit);

    let mut bytes = vec![b' '; MAX_BYTES];
    assert!(decode("a", &bytes).is_ok());
    bytes.push(b' ');
    assert_eq!(decode("a", &bytes).unwrap_err().code, Code::Limit);
}

#[test]
fn an_edit_changes_only_its_own_text() {
    assert_eq!(edited(BY_HAND, |_| {}), BY_HAND);
    assert_eq!(
        edited(BY_HAND, |graph| drop(node(graph, "wait").with.insert("seconds".into(), Input::Float(2.5)))),
        BY_HAND.replace("Float(1)", "Float(2.5)")
    );
    assert_eq!(
        edited(BY_HAND, |graph| drop(node(graph, "start").then.get_mut("out").unwrap().remove(0))),
        BY_HAND.replace("\"wait\", ", "")
    );
    assert_eq!(edited(BY_HAND, |graph| node(graph, "wait").version = Some(2)), BY_HAND.replace("Some(1)", "Some(2)"));
}

#[test]
fn added_entries_follow_the_authors_style() {
    let add = |graph: &mut Graph| drop(graph.nodes.insert("p".into(), Node { is: "x".into(), ..Node::default() }));
    let expected = BY_HAND.replace(") // last", "), // last\n\t\t\"p\": (is: \"x\")");
    assert_eq!(edited(BY_HAND, add), expected);
    assert_eq!(edited(&BY_HAND.replace('\n', "\r\n"), add), expected.replace('\n', "\r\n"));
}

#[test]
fn a_removed_entry_leaves_the_comments_above_it() {
    let line = BY_HAND.lines().find(|line| line.contains("event.start")).unwrap();
    assert_eq!(edited(BY_HAND, |graph| drop(graph.nodes.remove("start"))), BY_HAND.replace(&format!("{line}\n"), ""));
}

#[test]
fn reordered_parameters_take_their_comments_along() {
    let text = |ports: &str| format!("Graph(format: 1, inputs: {{ \"p\": {{\n{ports}}} }}, nodes: {{}})");
    let swap = |graph: &mut Graph| graph.inputs.get_mut("p").unwrap().swap_indices(0, 1);
    assert_eq!(
        edited(&text("\"a\": Int, // 1\n\"b\": Int, // 2\n"), swap),
        text("\"b\": Int, // 2\n\"a\": Int, // 1\n")
    );
}

#[test]
fn a_canonical_file_stays_canonical_as_it_grows() {
    let grown = graph(CANONICAL);
    assert_eq!(edited(&write(&Graph::default()), |graph| *graph = grown), CANONICAL);
    let text = edited(CANONICAL, |graph| node(graph, "on_hit").note = "long ".repeat(10));
    assert_eq!(text, write(&graph(&text)));
}

fn diagnostic(keys: &[&str]) -> Diagnostic {
    Diagnostic::new(Code::Type, keys.iter().fold(Place::file("a.graph.ron"), |place, key| place.at(key)), "wrong")
}

#[test]
fn a_diagnostic_is_located_at_its_deepest_key_that_exists() {
    let mut diagnostics = [
        diagnostic(&["nodes", "say", "args", "absent"]),
        diagnostic(&["nodes", "hurt", "with", "value"]),
        diagnostic(&["nodes", "hurt", "then", "out", "0"]),
        diagnostic(&[]),
    ];
    locate(CANONICAL, &mut diagnostics);
    let positions = diagnostics.map(|found| found.place.position.map(|at| (at.line, at.column)).unwrap());
    assert_eq!(positions, [(17, 9), (12, 41), (14, 29), (1, 1)]);
}

#[test]
fn diagnostics_of_several_files_are_put_in_order_of_file_and_line() {
    let mut diagnostics = [
        diagnostic(&["nodes", "say"]),
        Diagnostic::new(Code::Asset, Place::file("b.png"), "damaged"),
        diagnostic(&["variables", "hp"]),
    ];
    locate_all(&mut diagnostics, |_| Some(CANONICAL.into()));
    let places = diagnostics.map(|found| found.place.to_string());
    assert_eq!(places, ["a.graph.ron:4:9", "a.graph.ron:17:9: node `say`", "b.png"]);
}

#[test]
fn a_report_shows_the_line_and_no_control_characters() {
    let diagnostics = [
        diagnostic(&["nodes", "hurt", "with", "value"]).with_help("mend it"),
        Diagnostic::new(Code::File, Place::file("gone\x1B[2J"), "no such\u{202E} file"),
    ];
    let text_of = |file: &str| (file == "a.graph.ron").then_some(CANONICAL);
    let expected = r#"error[type]: wrong
  --> a.graph.ron:12:41
   |
12 |             with: { "name": Name("hp"), "value": Expr("hp - damage") },
   |                                         ^^^^^^^ node `hurt`, pin `value`
   |
   = help: mend it

error[file]: no such� file
--> gone␛[2J

"#;
    assert_eq!(report(&diagnostics, text_of, Colour::Off), expected);
    assert!(report(&diagnostics, text_of, Colour::On).contains("\x1B[0m"));
}

/// The same tokens with other space and comments between them.
fn respaced(text: &str, choices: &[usize]) -> String {
    const SPACES: [&str; 9] = ["", "", " ", " ", "\n", "\r\n\t", " // a, \"b\n", "/* ) \n */", "\n\n// c\n  "];
    let tokens = Tokens::new(text).zip(choices.iter().cycle());
    tokens.flat_map(|(token, choice)| [token.source(text), SPACES[choice % SPACES.len()]]).collect()
}

proptest! {
    #[test]
    fn written_text_reads_back(document in strategies::graph()) {
        prop_assert_eq!(graph(&write(&document)), document);
    }

    #[test]
    fn patched_text_reads_back_as_the_new_document(
        old in strategies::graph(),
        new in strategies::graph(),
        spaces in vec(0..9_usize, 1..40),
        last_commas: bool,
    ) {
        let text = respaced(&if last_commas { write(&old) } else { write_value(&old) }, &spaces);
        let mut file = File::<Graph>::read("a", text.as_bytes()).unwrap();
        file.document = new.clone();
        prop_assert_eq!(read("a", &file.text()), Ok(new), "{}", file.text());
        file.document = old;
        prop_assert_eq!(file.text(), text);
    }

    #[test]
    fn damaged_text_is_read_or_reported(
        at in 0..CANONICAL.len(),
        cut in 0..30_usize,
        junk in "[\\](){}\"',:/*#r\\\\é\n1-]{0,4}",
    ) {
        let mut text = CANONICAL.to_owned();
        text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + cut), &junk);
        match File::<Graph>::read("a", text.as_bytes()) {
            Ok(file) => prop_assert_eq!(file.text(), text),
            Err(error) => prop_assert!(report(&[error], |_| Some(&text), Colour::Off).contains("--> a:")),
        }
    }
}

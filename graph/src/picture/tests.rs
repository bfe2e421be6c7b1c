use proptest::prelude::*;
use quick_xml::{Reader, events::Event};

use super::*;
use crate::{
    refactor::testing::{body, graph},
    strategies,
};

/// Reads a picture as XML, and gives each piece of its text with the tag that it is in.
fn texts(svg: &str) -> Vec<(String, String)> {
    let (mut reader, mut open, mut texts) = (Reader::from_str(svg), Vec::new(), Vec::new());
    reader.trim_text(true);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) => {
                tag.attributes().for_each(|attribute| _ = attribute.unwrap().unescape_value().unwrap());
                open.push(String::from_utf8(tag.name().as_ref().into()).unwrap());
            }
            Event::End(_) => _ = open.pop().unwrap(),
            Event::Text(text) => texts.push((open.last().unwrap().clone(), text.unescape().unwrap().into_owned())),
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(open, [""; 0]);
    assert!(!svg.contains(|letter: char| letter.is_control() && letter != '\n' || letter == '\u{FFFF}'));
    texts
}

fn shown(svg: &str, tag: &str) -> Vec<String> {
    texts(svg).into_iter().filter(|(found, _)| found == tag).map(|(_, text)| text).collect()
}

fn drawn(graph: &Graph, marks: &Marks) -> String {
    Picture::new(graph, Some(&body(graph)), &Catalog::new()).marked(marks).svg()
}

fn guard() -> Graph {
    graph(
        r#"states: { "idle": (initial: true), "alert": () }, functions: { "rest": (params: { "long": Bool }) },
        nodes: {
            "start": (is: "event.start", then: { "out": ["wait", "gone"] }),
            "wait": (is: "flow.wait", with: { "seconds": Expr("1 + 2") }),
            "after": (is: "state.after", in: "idle", with: { "seconds": Float(2.5) }, then: { "out": ["go"] }),
            "go": (is: "state.go", in: "idle", with: { "state": Name("alert") }),
            "entry": (is: "function.entry", in: "rest"),
        },
        comments: { "c": (text: "Wakes up", at: (0, 0), size: (400, 200)) }"#,
    )
}

#[test]
fn every_page_shows_with_its_values_frames_and_transitions() {
    let shown = shown(&drawn(&guard(), &Marks::default()), "text");
    let wanted =
        ["Main", "Wakes up", "After 2.5", "1 + 2", "gone ?", "State idle", "Function rest(long: Bool)", "long"];
    wanted.iter().for_each(|text| assert!(shown.contains(&text.to_string()), "{text} is not in {shown:?}"));
    assert!(!shown.contains(&"State alert".into()), "an empty page takes no room");
}

#[test]
fn marks_give_colours_badges_and_tooltips() {
    let mark = |number: u32| Mark::new(Rgb(number)).with_badge(format!("b{number}")).with_tooltip(format!("t{number}"));
    let mut marks = Marks::default();
    marks.nodes.insert("wait".into(), mark(1));
    marks.wires.insert("after.out > go".into(), mark(2));
    marks.states.insert("alert".into(), mark(3));
    marks.pins.insert(("go".into(), PinKey::FlowOut("out".into())), mark(4));
    let svg = drawn(&guard(), &marks);
    assert!((1..=4).all(|number| svg.contains(&format!(r##"stroke="#00000{number}""##))));
    assert!(["b1", "b2", "b3"].iter().all(|badge| shown(&svg, "text").contains(&badge.to_string())));
    let tooltips = ["wait (flow.wait)\nt1", "after.out > go\nt2", "t3", "t4"];
    assert!(tooltips.iter().all(|tooltip| shown(&svg, "title").contains(&tooltip.to_string())));
}

#[test]
fn markup_in_text_stays_text_and_what_is_cut_is_in_a_tooltip() {
    let long = "word ".repeat(200);
    let graph = graph(&format!(
        r#"nodes: {{ "\"><b>": (is: "x", note: "</text>&amp;\u{{0}}\u{{FFFF}}", with: {{ "a": Expr("{long}.") }}) }}"#
    ));
    let svg = drawn(&graph, &Marks::default());
    assert!(shown(&svg, "text").contains(&"</text>&amp;␀\u{FFFD}".into()));
    assert!(shown(&svg, "text").iter().any(|line| line.starts_with("word") && line.ends_with('…')));
    assert!(shown(&svg, "title").contains(&format!("{long}.")));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_graph_is_well_formed_and_has_each_node(graph in strategies::graph()) {
        let svg = drawn(&graph, &Marks::default());
        texts(&svg);
        prop_assert_eq!(svg.matches("<g data-node=").count(), graph.nodes.len());
        prop_assert!(!svg.lines().any(|line| !line.contains("</t") && (line.contains("NaN") || line.contains("inf"))));
    }
}

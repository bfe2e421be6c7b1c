//! The clipboard, promoting and collapsing.

use egui::OutputCommand;

use super::*;

/// What an event makes the editor put on the clipboard.
fn copied(user: &mut User, event: Event) -> String {
    user.harness.event(event);
    user.harness.step();
    let commands = user.harness.output().platform_output.commands.clone();
    user.settle();
    commands
        .into_iter()
        .find_map(|command| if let OutputCommand::CopyText(text) = command { Some(text) } else { None })
        .unwrap()
}

fn paste(user: &mut User, text: &str) {
    user.harness.hover_at(user.nowhere());
    user.harness.event(Event::Paste(text.into()));
    user.settle();
}

#[test]
fn pasting_into_a_graph_that_lacks_a_variable_brings_it() {
    const EMPTY: &str = "Graph(format: 1, nodes: {})";
    let mut user = User::roomy(&GRAPH.replace("Float(1)", "Wire(\"get.value\")"));
    user.select("get: Get");
    user.select_too("wait: Wait");
    let text = copied(&mut user, Event::Copy);

    let mut other = User::roomy(EMPTY);
    paste(&mut other, &text);
    assert_eq!(Vec::from_iter(other.graph().variables.keys().map(|name| name.as_str())), ["hp"]);
    assert_eq!(other.input("wait", "seconds"), Some(&Input::Wire("get.value".into())));
    assert!((other.rect("wait: Wait").left_top() - vec2(256.0, 0.0)).distance(other.nowhere()) < 16.0);
    other.undoes_to(EMPTY);
}

#[test]
fn cutting_and_duplicating_are_one_step_each() {
    let mut user = User::roomy(GRAPH);
    user.select("wait: Wait");
    user.keys(Modifiers::COMMAND, Key::D);
    let (id, node) = user.added();
    assert_eq!(node.with, user.graph().nodes["wait"].with);
    assert!(user.rect(&format!("{id}: Wait")).top() > user.rect("wait: Wait").bottom());
    user.undoes_to(GRAPH);

    user.select("wait: Wait");
    assert!(copied(&mut user, Event::Cut).contains("flow.wait"));
    assert!(!user.graph().nodes.contains_key("wait"));
    user.undoes_to(GRAPH);
}

#[test]
fn a_box_takes_frames_too_and_they_are_cut_and_pasted_with_their_reroute_points() {
    let looks = r#"comments: { "c": (text: "Intro", at: (-32, -64), size: (496, 176)) },
        reroutes: { "start.out > wait": [(192, 64)] }, layout: {"#;
    let text = GRAPH.replace("layout: {", looks);
    let mut user = User::roomy(&text);
    user.drag(user.rect("Comment: Intro").min - vec2(9.0, 9.0), user.rect("Resize Intro").max + vec2(9.0, 9.0));
    let clipboard = copied(&mut user, Event::Cut);
    assert!(user.graph().comments.is_empty() && user.graph().nodes.len() == 2);
    paste(&mut user, &clipboard);
    let (graph, (x, y)) = (user.graph(), user.graph().layout["start"]);
    assert_eq!(
        (graph.comments["c"].at, &graph.reroutes["start.out > wait"]),
        ((x - 32, y - 64), &vec![(x + 192, y + 64)])
    );
    user.undo();
    user.undoes_to(&text);

    user.click("Comment: Intro");
    user.keys(Modifiers::COMMAND, Key::D);
    let graph = user.graph();
    assert_eq!((graph.comments.len(), graph.nodes.len(), graph.reroutes.len()), (2, 6, 2));
}

#[test]
fn pasting_other_text_says_so_and_changes_nothing() {
    let mut user = User::roomy(GRAPH);
    paste(&mut user, "Graph(format: 1, nodes: { \"é");
    assert!(user.sees("The clipboard holds no nodes"));
    assert_eq!(user.saved(), GRAPH);
}

#[test]
fn promoting_a_pin_and_undoing_and_redoing_leaves_the_same_pins() {
    let pins = |user: &User| user.harness.query_all_by_label_contains("wait.").count();
    let mut user = User::roomy(GRAPH);
    let before = pins(&user);
    user.click_with(PointerButton::Secondary, user.at("wait.seconds input"));
    user.click("Promote to variable");
    assert_eq!(user.graph().variables["seconds"].value, Some(Input::Float(1.0)));
    let promoted = user.saved();
    user.undoes_to(GRAPH);
    user.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!((user.saved(), pins(&user)), (promoted, before));
}

#[test]
fn a_promoted_output_is_kept_by_the_next_step() {
    let text = GRAPH.replace("event.start", "event.tick");
    let mut user = User::roomy(&text);
    user.click_with(PointerButton::Secondary, user.at("start.delta output"));
    user.click("Promote to variable");
    let id = user.added().0;
    assert_eq!((user.wires("start", "out"), user.wires(&id, "out")), (vec![id.clone()], vec!["wait".into()]));
    assert_eq!(user.input(&id, "value"), Some(&Input::Wire("start.delta".into())));
    assert_eq!(user.graph().variables["delta"].ty, Type::Float);
    assert!(user.rect(&format!("{id}: Set")).right() < user.rect("wait: Wait").left());
    user.undoes_to(&text);
}

#[test]
fn a_variable_or_port_is_dragged_from_its_panel() {
    let text = GRAPH.replace("nodes: {", r#"outputs: { "died": {} }, nodes: {"#);
    let mut user = User::roomy(&text);
    user.drag(user.at("hp"), user.nowhere());
    assert!(user.sees("Get hp") && !user.sees("Get name") && !user.sees("flow.branch"));
    user.click("Set hp (var.set)");
    assert_eq!(user.added().1.with["name"], Input::Name("hp".into()));
    user.undoes_to(&text);
    user.drag(user.at("died"), user.nowhere());
    assert_eq!(user.added().1.is.as_str(), "event.emit");
}

#[test]
fn a_selection_collapses_to_a_function_that_a_double_click_opens() {
    let mut user = User::roomy(GRAPH);
    user.select("wait: Wait");
    user.keys(Modifiers::COMMAND, Key::G);
    user.enter("two words");
    assert!(user.sees("cannot be a name") && user.graph().functions.is_empty());
    user.keys(Modifiers::COMMAND, Key::A);
    user.enter("pause");
    assert_eq!(user.graph().nodes["wait"].page, Some("pause".into()));
    let call = user.wires("start", "out").remove(0);
    assert!(!user.sees("wait: Wait"));
    user.click_twice(user.title_bar(&format!("{call}: Call")));
    assert!(user.sees("wait: Wait") && !user.sees("start: Start"));
    user.undoes_to(GRAPH);
}

#[test]
fn a_selection_that_cannot_collapse_says_why() {
    let mut user = User::roomy(GRAPH);
    user.select("start: Start");
    user.keys(Modifiers::COMMAND, Key::G);
    assert!(user.sees("This cannot be collapsed: `start`"));
    assert_eq!(user.saved(), GRAPH);
}

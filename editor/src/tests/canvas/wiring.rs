//! Splicing, conversions, the order of parallel wires and reroute points.

use super::*;

fn between(user: &User, from: &str, to: &str) -> Pos2 {
    user.at(from).lerp(user.at(to), 0.5)
}

#[test]
fn a_node_dropped_on_a_wire_is_spliced_in_and_keeps_the_wires_place() {
    let other = r#""other": (is: "debug.log"), "say":"#;
    let text = GRAPH.replacen("\"say\":", other, 1).replace("[\"wait\"]", "[\"wait\", \"other\"]");
    let mut user = User::roomy(&text);
    let wire = user.at("start.out flow output").lerp(user.at("wait.in flow input"), 0.8);
    user.drag(user.title_bar("say: Log"), wire);
    assert_eq!(user.wires("start", "out"), ["say", "other"]);
    assert_eq!(user.wires("say", "out"), ["wait"]);
    user.undoes_to(&text);
}

#[test]
fn a_pure_node_is_spliced_into_a_data_wire() {
    let text = GRAPH.replace("debug.log", "var.formula").replace("Float(1)", "Wire(\"get.value\")");
    let mut user = User::roomy(&text);
    user.drag(user.title_bar("say: Formula"), between(&user, "get.value output", "wait.seconds input"));
    assert_eq!(user.input("say", "value"), Some(&Input::Wire("get.value".into())));
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Wire("say.value".into())));
    user.undoes_to(&text);
}

#[test]
fn a_wire_of_another_type_gets_a_conversion() {
    let mut user = User::roomy(GRAPH);
    user.wire("get.value output", "say.text input");
    let (id, node) = user.added();
    assert_eq!((node.is.as_str(), &node.with["value"]), ("text.format", &Input::Wire("get.value".into())));
    assert_eq!(user.input("say", "text"), Some(&Input::Wire(format!("{id}.value").into())));
    user.undoes_to(GRAPH);
}

#[test]
fn parallel_wires_are_reordered_by_their_numbers() {
    let text = GRAPH.replace("[\"wait\"]", "[\"wait\", \"say\"]").replace("(512, 0)", "(256, 160)");
    let mut user = User::roomy(&text);
    user.click("start.out wire 2");
    user.click("Run earlier");
    assert_eq!(user.wires("start", "out"), ["say", "wait"]);
    user.undoes_to(&text);
}

#[test]
fn a_reroute_point_is_added_and_moved_and_goes_with_its_wire() {
    let mut user = User::roomy(GRAPH);
    user.click_twice(between(&user, "start.out flow output", "wait.in flow input"));
    let (x, y) = user.graph().reroutes["start.out > wait"][0];
    let point = user.at("start.out > wait point 1");
    user.drag(point, point - vec2(0.0, 64.0));
    assert_eq!(user.graph().reroutes["start.out > wait"], [(x, y - 64)]);
    user.select("wait: Wait");
    user.key(Key::Delete);
    assert!(user.graph().reroutes.is_empty());
    (0..2).for_each(|_| user.undo());
    user.undoes_to(GRAPH);
}

#[test]
fn a_long_wire_goes_round_the_node_in_its_way() {
    let text = GRAPH.replace("[\"wait\"]", "[\"say\"]");
    let mut user = User::roomy(&text);
    user.click_with(PointerButton::Secondary, user.rect("wait: Wait").center_top() - vec2(0.0, 10.0));
    user.click("Remove wire");
    assert!(user.wires("start", "out").is_empty());
}

#[test]
fn control_drags_a_pins_wires_to_another_pin_or_off() {
    let text = GRAPH.replace("[\"wait\"]", "[\"wait\", \"gone\"]");
    let mut user = User::roomy(&text);
    for (to, expected) in [(user.at("say.in flow input"), &["say", "gone"][..]), (user.nowhere(), &["gone"])] {
        user.harness.input_mut().modifiers = Modifiers::COMMAND;
        user.drag(user.at("wait.in flow input"), to);
        user.harness.input_mut().modifiers = Modifiers::NONE;
        assert_eq!(user.wires("start", "out"), expected);
        user.undoes_to(&text);
    }
}

#[test]
fn the_view_follows_a_wire_that_is_dragged_out_of_it() {
    let mut user = User::new(&GRAPH.replace("(512, 0)", "(2400, 0)"));
    assert!(!user.sees("say: Log"));
    let (from, canvas) = (user.at("wait.out flow output"), user.rect("Canvas"));
    user.hold(PointerButton::Primary, from, canvas.right_center() + vec2(80.0, 0.0));
    user.settle();
    user.harness.hover_at(canvas.center());
    user.settle();
    user.button(user.at("say.in flow input"), PointerButton::Primary, false);
    user.settle();
    assert_eq!(user.wires("wait", "out"), ["say"]);
}

#[test]
fn a_menu_that_follows_a_narrower_one_has_a_line_for_each_item() {
    let mut user = User::roomy(GRAPH);
    let on_wire = user.at("start.out flow output").lerp(user.at("wait.in flow input"), 0.5);
    user.click_with(PointerButton::Secondary, on_wire);
    let line = user.rect("Remove wire").height();
    user.key(Key::Escape);
    user.click_with(PointerButton::Secondary, user.at("wait.seconds input"));
    assert_eq!(["Disconnect Alt+click", "Promote to variable"].map(|item| user.rect(item).height()), [line; 2]);
}

#[test]
fn the_palette_knows_other_words_for_a_node() {
    for (query, is) in [("if", "flow.branch"), ("delay", "flow.wait"), ("begin play", "event.start")] {
        let mut user = User::new(GRAPH);
        user.key(Key::Space);
        user.enter(query);
        assert_eq!(user.added().1.is.as_str(), is, "{query}");
    }
}

#[test]
fn keys_add_a_step_in_a_wire_and_wire_a_selection() {
    let mut user = User::roomy(GRAPH);
    user.select("start: Start");
    user.key(Key::N);
    user.enter("log");
    let id = user.added().0;
    assert_eq!((user.wires("start", "out"), user.wires(&id, "out")), (vec![id.clone()], vec!["wait".into()]));
    assert!(user.rect(&format!("{id}: Log")).right() < user.rect("wait: Wait").left());
    user.undoes_to(GRAPH);

    user.select("say: Log");
    user.select_too("wait: Wait");
    user.key(Key::J);
    assert_eq!(user.wires("wait", "out"), ["say"]);
}

#[test]
fn a_ring_with_no_wait_is_flagged_and_can_be_arranged_and_folded() {
    let mut user = User::roomy(&GRAPH.replace("flow.wait\", with: { \"seconds\": Float(1) }", "debug.log\""));
    user.wire("wait.out flow output", "say.in flow input");
    user.wire("say.out flow output", "wait.in flow input");
    assert!(user.sees("ring"));
    user.key(Key::R);
    user.select("say: Log");
    user.key(Key::L);
    user.keys(Modifiers::SHIFT, Key::ArrowUp);
    assert_eq!(
        [user.wires("start", "out"), user.wires("say", "out"), user.wires("wait", "out")],
        [["say"], ["wait"], ["say"]]
    );
}

use super::*;

#[test]
fn variables_and_ports_are_declared_in_their_panel() {
    let mut user = User::new("Graph(format: 1, nodes: {})");
    user.fill("New variable", "if");
    assert!(user.sees("Use letters") && user.graph().variables.is_empty());
    user.enter("s");
    user.click("Type of ifs");
    user.click("Float");
    user.fill("Starting value of ifs", "0.5");
    user.click("exposed");
    user.fill("New input port", "hit");
    user.fill("New parameter of hit", "amount");
    let expected = r#"Graph(
    format: 1,
    variables: {
        "ifs": (type: Float, value: Float(0.5), exposed: true),
    },
    inputs: {
        "hit": { "amount": Int },
    },
    nodes: {},
)"#;
    assert_eq!(user.saved(), expected);
    user.click("Remove amount");
    assert!(user.graph().inputs["hit"].is_empty());
}

#[test]
fn what_is_unused_is_among_the_problems() {
    let mut user = User::new("Graph(format: 1, nodes: {})");
    user.fill("New variable", "spare");
    assert!(user.sees("the variable `spare` is never used"));
    user.click("Remove spare");
    assert!(!user.sees("is never used"));
}

#[test]
fn the_first_states_of_an_empty_graph_are_in_sight() {
    let mut user = User::new("Graph(format: 1, nodes: {})");
    user.fill("New state", "idle");
    user.click("Main page");
    assert!(user.rect("Canvas").contains_rect(user.rect("State idle")));
}

#[test]
fn a_new_card_scrolls_into_view() {
    let mut user = User::new(GRAPH);
    user.keys(Modifiers::COMMAND, Key::Comma);
    user.click("Actions page");
    user.fill("New action", "whistle");
    user.settle();
    assert!(user.at("Add a key to whistle").y < user.at("Problems tab").y);
}

#[test]
fn the_search_keeps_the_keyboard_after_enter() {
    let mut user = User::new(GRAPH);
    user.keys(Modifiers::COMMAND, Key::F);
    user.enter("na");
    user.type_text("me");
    assert_eq!(user.harness.get_by_label("Search for").value().as_deref(), Some("name"));
}

#[test]
fn a_function_has_a_page_of_its_own() {
    let mut user = User::new(GRAPH);
    user.fill("New function", "heal");
    let (entry, node) = user.added();
    assert_eq!((node.is.as_str(), node.page.as_deref()), ("function.entry", Some("heal")));
    assert!(!user.sees("wait: Wait"));
    user.fill("New parameter", "amount");
    assert!(user.sees(&format!("{entry}.amount output")));

    user.drag(user.at(&format!("{entry}.out flow output")), user.nowhere());
    user.enter("log");
    assert_eq!(user.graph().nodes[user.wires(&entry, "out")[0].as_str()].page.as_deref(), Some("heal"));
    user.click("Main page");
    assert!(user.sees("wait: Wait") && !user.sees(&entry));

    user.click("heal page");
    user.click("Remove heal and its nodes");
    assert!(user.sees("wait: Wait"));
    assert_eq!(user.saved(), GRAPH);
}

#[test]
fn a_problem_leads_to_its_node_on_any_page() {
    let far = r#"states: { "idle": (initial: true) }, nodes: {
        "far": (is: "flow.wait", in: "idle", with: { "seconds": Text("soon") }),"#;
    let mut user = User::new(&GRAPH.replace("nodes: {", far));
    assert!(!user.sees("far: Wait"));
    let row = user.harness.get_by_label_contains("node `far`, pin `seconds`").rect().center();
    user.click_with(PointerButton::Primary, row);
    assert!(user.at("far: Wait").distance(user.at("Canvas")) < 1.0);

    user.click("Note");
    user.type_text("Mend this");
    assert_eq!(user.graph().nodes["far"].note, "Mend this");
    user.fill("far.seconds value", "1");
    assert!(user.sees_no_error());
}

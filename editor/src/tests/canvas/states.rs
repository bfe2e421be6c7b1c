//! State machines, and going inside things.

use super::*;

const MACHINE: &str = r#"Graph(
    format: 1,
    inputs: { "alarm": {} },
    states: { "calm": (initial: true), "angry": (), "shouting": (in: "angry", initial: true) },
    nodes: {
        "heard": (is: "event.input", in: "calm", with: { "port": Name("alarm") }, then: { "out": ["rage"] }),
        "rage": (is: "state.go", in: "calm", with: { "state": Name("shouting") }),
    },
)
"#;

#[test]
fn a_page_shows_its_states_and_a_transition_leads_to_its_node() {
    let mut user = User::roomy(MACHINE);
    assert!(!user.sees("State shouting"));
    let [calm, label, angry] = ["State calm", "Transition rage: alarm", "State angry"].map(|label| user.at(label));
    assert!(calm.x < label.x && label.x < angry.x);
    user.click("Transition rage: alarm");
    assert!(user.sees("rage: Go"));
}

#[test]
fn a_double_click_goes_inside_a_state() {
    let mut user = User::roomy(MACHINE);
    user.click_twice(user.at("State angry"));
    assert!(user.sees("State shouting") && !user.sees("State calm"));
}

#[test]
fn states_are_moved_made_initial_and_joined() {
    let mut user = User::roomy(MACHINE);
    let at = user.at("State angry");
    user.drag(at, at + vec2(0.0, 96.0));
    assert_eq!(user.at("State angry"), at + vec2(0.0, 96.0));
    user.undoes_to(MACHINE);

    user.click_with(PointerButton::Secondary, at);
    user.click("Start in this state");
    assert_eq!(["calm", "angry"].map(|name| user.graph().states[name].initial), [false, true]);
    user.undoes_to(MACHINE);

    user.drag(user.at("New transition from angry"), user.at("State calm"));
    let (id, go) = user.graph().nodes.iter().find(|(id, _)| id.starts_with("go_")).unwrap();
    assert_eq!((go.page.as_deref(), &go.with["state"]), (Some("angry"), &Input::Name("calm".into())));
    assert!(user.sees(&format!("{id}: Go")));
    user.undoes_to(MACHINE);
}

#[test]
fn a_state_is_renamed_and_deleted_from_its_menu() {
    let mut user = User::roomy(MACHINE);
    user.click_with(PointerButton::Secondary, user.at("State calm"));
    user.click("Rename…");
    user.enter("idle");
    assert_eq!(user.graph().nodes["heard"].page.as_deref(), Some("idle"));
    for (state, left) in [("State angry", (1, 2)), ("State idle", (0, 0))] {
        user.click_with(PointerButton::Secondary, user.at(state));
        user.click("Delete, with its nodes");
        assert_eq!((user.graph().states.len(), user.graph().nodes.len()), left);
    }
}

#[test]
fn a_double_click_opens_a_placed_graph() {
    let text = GRAPH.replace("debug.log\"", "graph.place\", with: { \"graph\": Name(\"mood\") }");
    let mut user = User::with(&text, |files| {
        let Files::Folder(folder) = &files else { unreachable!() };
        fs::write(folder.join("mood.graph.ron"), MACHINE).unwrap();
        Editor::new(Source::project(files), catalog())
    });
    user.click_twice(user.title_bar("say: mood"));
    assert!(user.sees("State calm"));
}

//! What the palette knows of the project, and where a new node goes.

use super::*;

fn with_a_door() -> User {
    let mut user = User::roomy(GRAPH);
    let ports = r#"inputs: { "close": {}, "open": {} }, outputs: { "opened": {} }"#;
    user.write("door.graph.ron", &format!("Graph(format: 1, {ports}, nodes: {{}})"));
    user.write("door.prefab.ron", r#"Prefab(format: 1, behaviours: [(graph: "door")])"#);
    user.write("yard.level.ron", r#"Level(format: 1, objects: { "gate": (prefab: "door"), "spot": () })"#);
    user
}

#[test]
fn a_loose_wire_finds_a_placed_objects_port_and_joins_it() {
    let mut user = with_a_door();
    user.drag(user.at("wait.out flow output"), user.nowhere());
    user.enter("gate open");
    let (id, node) = user.added();
    assert_eq!((node.is.as_str(), &node.with["object"]), ("object.ports", &Input::Name("yard/gate".into())));
    assert_eq!(user.wires("wait", "out"), [format!("{id}.open")]);
    assert!(user.sees_no_error());
    user.undoes_to(GRAPH);

    user.drag(user.at("say.in flow input"), user.nowhere());
    user.enter("gate opened");
    assert_eq!(user.wires(&user.added().0, "opened"), ["say"]);
}

#[test]
fn a_node_comes_before_its_uses_in_the_project() {
    let mut user = with_a_door();
    for (query, setting) in [("send", None), ("send door.open", Some(Input::Name("door.open".into())))] {
        user.key(Key::Space);
        user.enter(query);
        let (_, node) = user.added();
        assert_eq!((node.is.as_str(), node.with.get("port")), ("event.send", setting.as_ref()));
        user.undo();
    }
    user.key(Key::Space);
    user.type_text("placed object");
    assert!(user.sees("Placed object yard/gate") && !user.sees("yard/spot"));
}

#[test]
fn a_behaviour_is_not_offered_as_a_screen() {
    let mut user = with_a_door();
    user.key(Key::Space);
    user.type_text("open screen");
    assert!(user.sees("Open screen main") && !user.sees("Open screen door"));
}

#[test]
fn the_next_step_keeps_clear_of_other_nodes() {
    let mut user = User::roomy(GRAPH);
    user.select("wait: Wait");
    user.key(Key::N);
    user.enter("branch");
    let added = user.rect(&format!("{}: Branch", user.added().0));
    assert!(!added.intersects(user.rect("say: Log")) && added.left() > user.rect("wait: Wait").right(), "{added}");
}

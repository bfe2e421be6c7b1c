use wirework_graph::document::{Facing, Prefab, Shape};

use super::*;

fn ids(user: &mut User) -> Vec<String> {
    user.level().objects.keys().map(ToString::to_string).collect()
}

#[test]
fn prefabs_come_from_the_browser_or_the_palette_and_stand_on_their_cells() {
    let mut user = user();
    user.drag(user.at("door.prefab.ron"), user.cell(5, 4));
    user.key(Key::O);
    user.click("Prefab torch");
    [(0, 0), (1, 0)].into_iter().for_each(|(x, y)| user.tap(user.cell(x, y)));
    let placed = ["door2", "torch", "torch2"].map(|id| user.placement(id).at);
    assert_eq!(placed, [(88.0, 80.0), (8.0, 16.0), (24.0, 16.0)]);
    assert!(user.sees("Outline: torch2"));
}

#[test]
fn a_box_selects_what_is_then_moved_duplicated_and_deleted() {
    let mut user =
        user_with(&[(LEVEL, &YARD.replace("(152, 48)", r#"(152, 48), with: { "key": Ref("yard/lever") }"#))]);
    user.drag(user.cell(0, 0), user.cell(11, 3));
    assert!(user.sees("2 objects"));
    user.drag(user.pixel(40.0, 40.0), user.pixel(49.0, 57.0));
    assert_eq!(["lever", "door"].map(|id| user.placement(id).at), [(48.0, 64.0), (160.0, 64.0)]);

    user.keys(Modifiers::COMMAND, Key::D);
    assert_eq!(user.placement("door2").with["key"], Input::Ref("yard/lever2".into()));
    user.click("Outline: door");
    user.key(Key::Delete);
    assert_eq!(ids(&mut user), ["door2", "lever", "lever2"]);
}

#[test]
fn a_drag_takes_the_keyboard_from_a_field_and_escape_leaves_only_the_field() {
    let mut user = user();
    user.click("Filter the objects");
    user.drag(user.at("door.prefab.ron"), user.cell(5, 4));
    user.key(Key::ArrowDown);
    assert_eq!(user.placement("door2").at, (88.0, 81.0));

    user.click("door.hp value");
    user.key(Key::Escape);
    user.click("door.hp value");
    user.drag(user.cell(0, 0), user.cell(3, 3));
    user.key(Key::Delete);
    assert_eq!(ids(&mut user), ["door", "door2"]);
}

#[test]
fn objects_are_cut_and_pasted_at_the_pointer() {
    let mut user = user();
    user.click("Object lever");
    user.harness.event(Event::Cut);
    user.harness.step();
    let copied = user.harness.output().platform_output.commands.iter().find_map(|command| match command {
        egui::OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    assert_eq!(ids(&mut user), ["door"]);
    user.harness.hover_at(user.pixel(72.0, 80.0));
    user.settle();
    for text in ["hello".into(), copied.unwrap()] {
        user.harness.event(Event::Paste(text));
        user.settle();
    }
    assert_eq!((ids(&mut user).len(), user.placement("lever").at), (2, (72.0, 80.0)));
}

#[test]
fn a_variable_is_set_on_many_objects_and_reverted_or_given_to_the_prefab() {
    let mut user = user();
    user.click("Object door");
    assert!(!user.sees("Revert hp"));
    user.keys(Modifiers::COMMAND, Key::D);
    user.refill("door.hp value", "9");
    user.keys(Modifiers::COMMAND, Key::A);
    assert!(user.sees("door.hp differs") && user.sees("2 of 3"));
    user.refill("door.hp value", "5");
    let set = |user: &mut User| ["door", "door2", "lever"].map(|id| user.placement(id).with.get("hp").cloned());
    assert_eq!(set(&mut user), [Some(Input::Int(5)), Some(Input::Int(5)), None]);
    assert!(!user.sees("door.hp differs"));

    user.click("Outline: door");
    user.click("Revert hp to the prefab's");
    assert_eq!(set(&mut user), [None, Some(Input::Int(5)), None]);
    user.click("Outline: door2");
    user.click("Make this hp the prefab's");
    assert_eq!(set(&mut user), [None, None, None]);
    assert!(user.on_disk("door.prefab.ron").contains(r#""hp": Int(5)"#));
}

#[test]
fn regions_paths_and_spawn_points_are_drawn_and_reshaped() {
    let mut user = user();
    user.key(Key::A);
    user.drag(user.cell(4, 4), user.cell(5, 5));
    user.drag(user.at("Region's top right edge"), user.pixel(113.0, 47.0));
    let region = user.placement("region");
    assert_eq!((region.at, region.shape), ((88.0, 96.0), Some(Shape::Region(48.0, 48.0))));

    user.key(Key::P);
    [(40.0, 40.0), (40.0, 80.0), (8.0, 80.0), (40.0, 48.0)].into_iter().for_each(|(x, y)| user.tap(user.pixel(x, y)));
    user.drag(user.at("Point 3"), user.pixel(0.0, 80.0));
    user.drag(user.at("New point after 1"), user.pixel(56.0, 64.0));
    let points = vec![(0.0, 0.0), (16.0, 16.0), (0.0, 32.0), (-40.0, 32.0)];
    assert_eq!(user.placement("lever").shape, Some(Shape::Loop(points)));

    user.key(Key::M);
    user.tap(user.cell(7, 0));
    user.drag(user.at("Which way it faces"), user.cell(11, 0));
    assert_eq!((user.placement("start").facing, user.level().entry), (Some(Facing::Right), Some("start".into())));
    user.key(Key::Delete);
    assert_eq!(user.level().entry, None);
}

#[test]
fn the_handles_of_a_light_and_an_emitter_change_the_prefab() {
    let mut user = user_with(&[(LEVEL, &YARD.replace(r#""lever": (prefab: "lever""#, r#""torch": (prefab: "torch""#))]);
    user.click("Object torch");
    user.harness.hover_at(user.at("Its prefab's light's radius"));
    user.settle();
    assert!(user.sees("This changes the prefab torch, which is placed 1 time."));
    user.drag(user.at("Its prefab's light's radius"), user.pixel(20.0, 32.0));
    let light = user.at("Its prefab's light");
    user.drag(light, light + (user.pixel(38.0, 20.0) - user.pixel(40.0, 32.0)));
    user.drag(user.at("Its prefab's particles' velocity"), user.pixel(66.0, 78.0));
    let corner = user.at("Its prefab's emitter's area");
    user.drag(corner, corner + (user.pixel(5.0, 2.0) - user.pixel(0.0, 0.0)));
    let prefab: Prefab = wirework_graph::text::read("", &user.saved_file("torch.prefab.ron")).unwrap();
    let (light, emitter) = (prefab.light.unwrap(), prefab.emitter.unwrap());
    assert_eq!((light.radius, light.offset, emitter.velocity, emitter.area), (20, (-2, -28), (10.0, 30.0), (10, 4)));
}

#[test]
fn a_link_is_a_wire_with_its_parameters_and_follows_a_rename_and_a_removal() {
    const LINK: &str = "Link lever.pulled to gate.open";
    let mut user = user();
    user.click("Object lever");
    user.wire("Drag to link it", "Object door");
    user.click("Input open");
    user.click("Link them");
    user.click("Object door");
    user.key(Key::F2);
    user.enter("gate");
    assert!(user.sees(LINK) && user.sees("Edit the prefab") && !user.sees("error"));
    let linked = user.saved_file("yard.graph.ron");
    assert!(linked.contains(r#""open.force": Wire("lever_"#) && linked.contains(r#"Name("yard/gate")"#), "{linked}");

    user.key(Key::L);
    user.wire("Object gate", "Object lever");
    user.click("Input open");
    assert!(user.sees("linked already"));
    [Key::Escape, Key::Escape].into_iter().for_each(|key| user.key(key));
    user.click(LINK);
    user.key(Key::Delete);
    let unlinked = user.saved_file("yard.graph.ron");
    assert!(!user.sees(LINK) && !unlinked.contains("open") && unlinked.contains("yard/gate"), "{unlinked}");

    user.undo();
    user.click("yard.level.ron tab");
    user.click("Object gate");
    user.key(Key::Delete);
    assert!(!user.saved_file("yard.graph.ron").contains("gate") && !user.sees("error"));
}

#[test]
fn a_flow_through_other_nodes_is_a_link_that_leads_to_its_graph() {
    let graph = r#"Graph(format: 1, nodes: {
        "a": (is: "object.ports", with: { "object": Name("yard/lever") }, then: { "stuck": ["wait"] }),
        "wait": (is: "flow.wait", then: { "out": ["b", "wait"] }),
        "b": (is: "object.ports", with: { "object": Name("yard/door") }),
    })"#;
    let mut user = user_with(&[(FILE, graph)]);
    user.click("Link lever.stuck to door.close");
    user.key(Key::Delete);
    assert!(user.sees("Double-click it") && user.saved() == graph);
    user.click("Show its wire");
    assert!(user.graph().nodes.contains_key("a") && user.sees("Canvas"));
}

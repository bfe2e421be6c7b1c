mod adding;
mod arranging;
mod lists;
mod overlay;
mod pins;
mod rework;
mod states;
mod wiring;

use egui::{MouseWheelUnit, TouchPhase};
use wirework_graph::signature::Domain;

use super::*;

/// The usual node types, with a wordy step, one that names a file, and a conversion.
fn wider_catalog() -> Catalog {
    let step = |id, help| Signature {
        flow_in: FlowPins::named(["in"]),
        flow_out: FlowPins::named(["out"]),
        ..Signature::new(id, Kind::Step, help)
    };
    let mut say = step("dialogue.say", "Shows a line. The `speaker` is named above it.");
    for name in ["text", "speaker", "portrait", "mood", "voice"] {
        say.add_input(name, Type::Text, Role::Data, None);
    }
    let mut show = step("graph.show", "Shows a graph.");
    show.add_named("which", Domain::Graph, None);
    show.add_named("prefab", Domain::Prefab, None);
    let mut format = Signature::new("text.format", Kind::Pure, "A value as text.");
    format.add_input("value", Type::Any(0), Role::Data, None);
    format.add_output("value", Type::Text);
    let mut clear = step("list.clear", "Empties a list.");
    clear.add_place(Type::List(Type::Any(0).into()));
    let mut catalog = catalog();
    [say, show, format, clear].into_iter().for_each(|signature| _ = catalog.add(signature));
    catalog
}

impl User {
    /// With room for the whole of a small graph at its real size.
    fn roomy(graph: &str) -> Self {
        let mut user = Self::with(graph, |files| Editor::new(Source::project(files), wider_catalog()));
        user.harness.set_size(vec2(2400.0, 1200.0));
        user.settle();
        user.key(Key::F);
        user
    }

    fn select(&mut self, label: &str) {
        self.click_with(PointerButton::Primary, self.rect(label).left_top() + vec2(30.0, 8.0));
    }

    fn select_too(&mut self, label: &str) {
        self.harness.input_mut().modifiers = Modifiers::SHIFT;
        self.select(label);
        self.harness.input_mut().modifiers = Modifiers::NONE;
    }

    fn click_twice(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        for pressed in [true, false, true, false] {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            self.harness.event(Event::PointerButton { pos: at, button, pressed, modifiers });
        }
        self.settle();
    }

    /// Checks that the gesture just made was one undo step, which gives back the text.
    fn undoes_to(&mut self, text: &str) {
        assert_ne!(self.saved(), text);
        self.undo();
        assert_eq!(self.saved(), text);
    }
}

#[test]
fn the_palette_adds_a_node_by_a_fuzzy_name_or_by_its_help() {
    for (query, is) in [("brnch", "flow.branch"), ("console", "debug.log"), ("set hp", "var.set")] {
        let mut user = User::new(GRAPH);
        let at = user.nowhere();
        user.click_with(PointerButton::Secondary, at);
        user.enter(query);
        let (id, node) = user.added();
        assert_eq!(node.is.as_str(), is);
        assert!(user.at(&format!("{id}.in flow input")).distance(at) < 16.0);
        user.undo();
        assert_eq!(user.saved(), GRAPH);
    }
}

#[test]
fn the_palette_starts_with_the_usual_nodes_and_offers_list_nodes_only_for_lists() {
    let mut user = User::roomy(&GRAPH.replace("(type: Text)", "(type: List(Text))"));
    user.key(Key::Space);
    assert!(user.at("Start (event.start)").y < user.at("Branch (flow.branch)").y);
    user.type_text("clear");
    assert!(user.sees("Clear name (list.clear)") && !user.sees("Clear hp"));
}

#[test]
fn a_name_that_arrives_in_the_same_frame_as_the_key_for_the_palette_is_typed_into_it() {
    let (mut user, mut type_ahead) = (User::new(GRAPH), crate::type_ahead::TypeAhead::default());
    let letters = "branch".chars().map(|letter| (Key::from_name(&letter.to_string()).unwrap(), Some(letter)));
    for (key, letter) in [(Key::Space, Some(' '))].into_iter().chain(letters).chain([(Key::Enter, None)]) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        let text = letter.map(|letter| Event::Text(letter.into()));
        user.harness.input_mut().events.extend([event(true)].into_iter().chain(text).chain([event(false)]));
    }
    for _ in 0..12 {
        type_ahead.pace(&user.harness.ctx.clone(), user.harness.input_mut());
        user.harness.step();
    }
    assert_eq!(user.added().1.is.as_str(), "flow.branch");
    user.undoes_to(GRAPH);
}

#[test]
fn a_wire_dropped_on_nothing_offers_what_fits_and_joins_it() {
    let mut user = User::new(GRAPH);
    user.drag(user.at("say.text input"), user.nowhere());
    user.type_text("get");
    assert!(!user.sees("Get hp"));
    user.click("Get name (var.get)");
    let (id, node) = user.added();
    assert_eq!(node.with["name"], Input::Name("name".into()));
    assert_eq!(user.input("say", "text"), Some(&Input::Wire(format!("{id}.value").into())));
    user.undo();
    assert_eq!(user.saved(), GRAPH);
}

#[test]
fn many_flow_wires_reach_one_input_and_a_data_wire_replaces_a_value() {
    let mut user = User::new(GRAPH);
    user.wire("wait.out flow output", "say.in flow input");
    user.wire("say.in flow input", "start.out flow output");
    user.wire("start.out flow output", "say.in flow input");
    user.drag(user.at("get.value output"), user.title_bar("wait: Wait"));
    assert_eq!(user.wires("wait", "out"), ["say"]);
    assert_eq!(user.wires("start", "out"), ["wait", "say"]);
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Wire("get.value".into())));

    user.click_with(PointerButton::Secondary, user.at("say.in flow input"));
    user.click("Disconnect Alt+click");
    assert_eq!((user.wires("start", "out"), user.wires("wait", "out")), (vec!["wait".into()], vec![]));
}

#[test]
fn a_wire_that_cannot_connect_says_why() {
    let mut user = User::new(GRAPH);
    user.click("start optional pins");
    for (to, reason) in [
        ("say.text input", "text takes Text, but this wire carries Int"),
        ("say.in flow input", "A flow pin joins only a flow pin"),
        ("start.order input", "order is set on the node"),
    ] {
        let to = user.at(to);
        user.hold(PointerButton::Primary, user.at("get.value output"), to);
        assert!(user.sees(reason), "{reason}");
        user.button(to, PointerButton::Primary, false);
        user.settle();
    }
    assert_eq!(user.saved(), GRAPH);
}

#[test]
fn a_wire_has_a_menu() {
    let mut user = User::new(GRAPH);
    user.click_with(
        PointerButton::Secondary,
        user.at("start.out flow output").lerp(user.at("wait.in flow input"), 0.5),
    );
    user.click("Remove wire");
    assert!(user.graph().nodes["start"].then.is_empty());
}

#[test]
fn typing_a_value_is_one_step_and_changes_only_that_value() {
    let mut user = User::new(GRAPH);
    user.fill("wait.seconds value", "12.5");
    assert_eq!(user.saved(), GRAPH.replace("Float(1)", "Float(12.5)"));
    user.undo();
    assert_eq!(user.saved(), GRAPH);
    user.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);

    user.click("wait.seconds value");
    user.type_text("7");
    user.key(Key::Escape);
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Float(12.5)));
}

#[test]
fn an_input_switches_to_an_expression_and_back() {
    let mut user = User::new(GRAPH);
    user.click("wait.seconds expression");
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Expr("1.0".into())));
    user.enter("3");
    user.click("wait.seconds expression");
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Int(3)));
    user.fill("wait.seconds value", "hp");
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Expr("hp".into())));
}

#[test]
fn an_unknown_name_in_text_becomes_a_pin_to_wire() {
    let mut user =
        User::new(&GRAPH.replace(r#", "name": (type: Text)"#, "").replace(r#"["wait"]"#, r#"["wait", "say"]"#));
    user.fill("say.text value", "{left} left");
    assert!(user.sees("1 error"));
    user.wire("get.value output", "say.left input");
    assert_eq!(user.graph().nodes["say"].args["left"], Input::Wire("get.value".into()));
    assert!(user.sees("No problems"));
}

#[test]
fn settings_have_pickers_and_bools_have_tick_boxes() {
    let mut user = User::new(GRAPH);
    user.click("get.name value");
    assert_eq!(user.harness.query_all_by_label("hp").count(), 2);
    user.key(Key::Escape);
    assert_eq!(user.harness.query_all_by_label("hp").count(), 1);
    user.click("get.name value");
    user.type_text("na");
    user.key(Key::Enter);
    user.click("start optional pins");
    user.click("start.when value");
    assert_eq!(user.input("get", "name"), Some(&Input::Name("name".into())));
    assert_eq!(user.input("start", "when"), Some(&Input::Bool(false)));
}

#[test]
fn enter_opens_the_list_of_the_selected_nodes_first_value() {
    let mut user = User::new(GRAPH);
    user.click_with(PointerButton::Primary, user.title_bar("get: Get"));
    user.key(Key::Enter);
    user.type_text("na");
    user.key(Key::Enter);
    assert_eq!(user.input("get", "name"), Some(&Input::Name("name".into())));
}

#[test]
fn a_box_selects_nodes_to_move_and_delete_together() {
    let mut user = User::new(GRAPH);
    user.drag(user.rect("wait: Wait").left_top() - vec2(20.0, 20.0), user.at("say: Log"));
    let grabbed = user.title_bar("wait: Wait");
    user.drag(grabbed, grabbed + vec2(3.0, 66.0));
    assert_eq!(user.saved(), GRAPH.replace("256, 0", "256, 64").replace("512, 0", "512, 64"));

    user.key(Key::Delete);
    assert_eq!(Vec::from_iter(user.graph().nodes.keys().map(|id| id.as_str())), ["get", "start"]);
    user.undo();
    user.undo();
    assert_eq!(user.saved(), GRAPH);
}

#[test]
fn automatic_positions_are_written_only_once_something_is_moved() {
    let mut user = User::new(&format!("{})", &GRAPH[..GRAPH.find("layout").unwrap()]));
    let before = user.rect("say: Log");
    user.wire("wait.out flow output", "say.in flow input");
    assert_eq!((user.rect("say: Log"), user.graph().layout.len()), (before, 0));
    user.drag(user.title_bar("get: Get"), user.nowhere());
    assert_eq!((user.rect("say: Log"), user.graph().layout.len()), (before, 4));
}

#[test]
fn the_view_pans_and_zooms_about_the_pointer_and_draws_only_what_shows() {
    let mut user = User::new(GRAPH);
    let (before, from) = (user.rect("wait: Wait"), user.nowhere());
    user.hold(PointerButton::Secondary, from, from - vec2(100.0, 40.0));
    user.button(from - vec2(100.0, 40.0), PointerButton::Secondary, false);
    user.settle();
    assert_eq!(user.rect("wait: Wait"), before.translate(vec2(-100.0, -40.0)));

    let pin = user.at("start.out flow output");
    user.harness.hover_at(pin);
    let (unit, phase) = (MouseWheelUnit::Line, TouchPhase::Move);
    user.harness.event(Event::MouseWheel { unit, delta: vec2(0.0, -4.0), phase, modifiers: Modifiers::NONE });
    user.settle();
    assert!(user.rect("wait: Wait").width() < 0.7 * before.width());
    assert!(user.at("start.out flow output").distance(pin) < 0.5);
    user.wire("start.out flow output", "say.in flow input");
    assert_eq!(user.wires("start", "out"), ["wait", "say"]);

    assert!(user.sees("say: Log"));
    user.hold(PointerButton::Middle, user.rect("Canvas").left_top() + vec2(9.0, 9.0), user.rect("Canvas").right_top());
    assert!(!user.sees("say: Log"));
}

#[test]
fn unknown_nodes_and_dangling_wires_show_and_are_kept() {
    let odd = r#""odd": (is: "mod.odd", with: { "x": Wire("gone.value") }, then: { "next": ["say", "lost"] }),"#;
    let text = GRAPH.replace("nodes: {", &format!("nodes: {{\n{odd}"));
    let mut user = User::new(&text);
    assert!(user.sees("odd: mod.odd") && user.sees("odd.x input") && user.sees("odd.next flow output"));
    user.fill("wait.seconds value", "2");
    assert_eq!(user.saved(), text.replace("Float(1)", "Float(2.0)"));
}

#[test]
fn a_node_at_the_edge_of_the_world_shows_in_any_window() {
    let mut user = User::new(&GRAPH.replace("(512, 0)", "(2147483647, -2147483648)").replace("debug.log", "mod.far"));
    user.click_with(PointerButton::Primary, user.harness.get_by_label_contains("node `say`").rect().center());
    for size in [vec2(1.0, 1.0), vec2(240.0, 170.0), vec2(4000.0, 90.0), vec2(1280.0, 720.0)] {
        user.harness.set_size(size);
        user.key(Key::F);
    }
    user.key(Key::Delete);
    assert!(!user.graph().nodes.contains_key("say"));
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut user = User::new(GRAPH);
    user.fill("wait.seconds value", "2");
    user.harness.remove_cursor();
    user.harness.run_steps(40);
    assert_eq!(user.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay, std::time::Duration::MAX);
}

#[test]
fn no_input_panics_and_all_of_it_can_be_undone() {
    const KEYS: [Key; 9] =
        [Key::Enter, Key::Escape, Key::Delete, Key::Space, Key::F, Key::Tab, Key::ArrowDown, Key::Z, Key::A];
    const WORDS: [&str; 8] = ["a", "-1e999", "{", "é\u{202E}", "for", "List([", "hp", "#ff0000"];
    let mut state = 1_u64;
    let mut random = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % below
    };
    let mut user = User::with(GRAPH, |files| Editor::new(Source { files, lone: Some(FILE.into()) }, catalog()));
    for _ in 0..600 {
        let widgets = user.harness.query_all_by(|node| node.label().is_some() && node.bounding_box().is_some());
        let points: Vec<_> = widgets.map(|widget| widget.rect().center()).collect();
        let (point, button) = (points[random(points.len())], PointerButton::Primary);
        match random(8) {
            0 => user.harness.key_press(KEYS[random(KEYS.len())]),
            1 => user.harness.key_press_modifiers(Modifiers::COMMAND, KEYS[random(KEYS.len())]),
            2 => {
                [Event::Text(WORDS[random(WORDS.len())].into())].into_iter().for_each(|event| user.harness.event(event))
            }
            3 => user.button(point, button, random(2) == 0),
            kind => {
                let button = if kind == 4 { PointerButton::Secondary } else { button };
                user.button(point, button, true);
                user.button(point, button, false);
            }
        }
        user.harness.step();
        // Another tab may have come to the front.
        if user.harness.query_by_label("Canvas").is_none() {
            user.key(Key::Escape);
            user.click("main.graph.ron tab");
        }
    }
    user.button(user.nowhere(), PointerButton::Primary, false);
    (0..2).for_each(|_| user.key(Key::Escape));
    assert_ne!(user.saved(), GRAPH);
    (0..200).for_each(|_| user.harness.key_press_modifiers(Modifiers::COMMAND, Key::Z));
    assert_eq!(user.saved(), GRAPH);
}

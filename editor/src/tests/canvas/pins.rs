//! Optional pins, and the fields beside inputs.

use super::*;

fn talking() -> String {
    GRAPH.replace("debug.log\")", "dialogue.say\", with: { \"voice\": Text(\"low\") })")
}

#[test]
fn a_node_shows_its_main_pins_and_those_in_use_until_it_is_expanded() {
    let mut user = User::roomy(&talking());
    let shown = |user: &User| {
        ["text", "speaker", "portrait", "mood", "voice"].map(|pin| user.sees(&format!("say.{pin} value")))
    };
    assert_eq!(shown(&user), [true, true, false, false, true]);
    assert!(!user.sees("start.when value"));
    user.click("say optional pins");
    assert_eq!(shown(&user), [true; 5]);
    user.fill("say.mood value", "glad");
    user.select("say: Say");
    user.key(Key::E);
    assert_eq!(shown(&user), [true, true, true, true, true], "one spare pin takes no more room than the button");
    user.undoes_to(&talking());
    assert_eq!(shown(&user), [true, true, false, false, true]);
}

#[test]
fn long_text_wraps() {
    let mut user = User::roomy(GRAPH);
    let short = user.rect("say.text value");
    user.fill("say.text value", &"many words ".repeat(9));
    let long = user.rect("say.text value");
    assert!(long.height() > 2.0 * short.height() && long.width() < 260.0, "{long}");
    assert!(user.rect("say: Log").contains_rect(long));
}

#[test]
fn text_that_names_something_has_a_picker() {
    let text = GRAPH.replace("debug.log", "graph.show");
    let mut user = User::roomy(&text);
    user.fill("say.which value", "ma");
    assert_eq!(user.input("say", "which"), Some(&Input::Text("main".into())));
    user.undoes_to(&text);
}

#[test]
fn a_click_on_a_field_selects_its_node_whose_inspector_has_pickers_and_expressions_too() {
    let text = GRAPH.replace("debug.log", "graph.show");
    let mut user = User::roomy(&text);
    user.click("say.which value");
    user.key(Key::Escape);
    user.fill("Inspector: which", "ma");
    assert_eq!(user.input("say", "which"), Some(&Input::Text("main".into())));
    user.click("Inspector: which expression");
    assert_eq!(user.input("say", "which"), Some(&Input::Expr("\"main\"".into())));
    user.click("Inspector: which expression");
    assert_eq!(user.input("say", "which"), Some(&Input::Text("main".into())));
}

#[test]
fn the_inspectors_rows_end_in_one_line() {
    let mut user = User::roomy(&talking());
    user.select("say: Say");
    let [first, last] = ["text", "voice"].map(|pin| user.rect(&format!("Inspector: {pin} expression")).right());
    assert!(first == last && last < 2400.0, "{first} {last}");
}

#[test]
fn a_list_on_a_node_opens_its_items() {
    let text = GRAPH.replace("(type: Int)", "(type: List(Int))").replace("var.get", "var.set");
    let mut user = User::roomy(&text);
    user.click("get.value value");
    user.click("New item of get.value");
    user.fill("item 0 of get.value", "7");
    assert_eq!(user.input("get", "value"), Some(&Input::List(vec![Input::Int(7)])));
}

#[test]
fn a_picker_shows_pictures_and_follows_the_arrow_keys() {
    let pictures = |user: &User| {
        let shapes = user.harness.output().shapes.iter();
        shapes.filter(|clipped| clipped.shape.texture_id() != egui::TextureId::default()).count()
    };
    let mut user = User::roomy(&GRAPH.replace("debug.log", "graph.show"));
    let png = wirework_game::encode_png(&wirework_render::Image::new((8, 8))).unwrap();
    fs::write(user.folder.path().join("dot.png"), png).unwrap();
    for name in ["bat", "rat"] {
        user.write(&format!("{name}.prefab.ron"), r#"Prefab(format: 1, sprite: (image: "dot.png"))"#);
    }
    let in_files = pictures(&user);
    user.click("say.prefab value");
    assert_eq!(pictures(&user), in_files + 2);
    [Key::ArrowDown, Key::ArrowDown, Key::Enter].into_iter().for_each(|key| user.key(key));
    assert_eq!((user.input("say", "prefab"), pictures(&user)), (Some(&Input::Text("rat".into())), in_files + 1));
}

#[test]
fn a_colour_and_a_variant_are_picked_on_the_node() {
    let typed = GRAPH.replace("(type: Int)", "(type: Color)").replace("(type: Text)", r#"(type: Enum("Mood"))"#);
    let text =
        typed.replace("var.get", "var.set").replace(r#""debug.log""#, r#""var.set", with: { "name": Name("name") }"#);
    let mut user = User::roomy(&text);
    user.write("project.ron", r#"Project(format: 1, enums: { "Mood": ["calm", "cross"] })"#);
    user.click("say.value value");
    user.click("cross");
    assert_eq!(user.input("say", "value"), Some(&Input::Name("cross".into())));
    user.undoes_to(&text);

    user.click("get.value value");
    let square = user.rect("get.value value").left_bottom() + vec2(150.0, 120.0);
    user.drag(square, square + vec2(40.0, 0.0));
    assert!(matches!(user.input("get", "value"), Some(Input::Color(red, green, ..)) if red > green));
    user.key(Key::Escape);
    user.undoes_to(&text);
}

#[test]
fn an_expression_completes_names_and_shows_its_error_while_it_is_typed() {
    let mut user = User::roomy(GRAPH);
    user.click("wait.seconds value");
    user.type_text("h");
    let errors = user.harness.query_all_by_label_contains("there is no pin or variable");
    let field = user.rect("wait.seconds value");
    assert!(errors.into_iter().any(|error| error.rect().distance_to_pos(field.left_bottom()) < 80.0));
    assert!(user.sees("Complete hp") && !user.sees("Complete name"));
    user.key(Key::Tab);
    assert!(!user.sees("there is no pin or variable"));
    user.key(Key::Enter);
    assert_eq!(user.input("wait", "seconds"), Some(&Input::Expr("hp".into())));
    user.undoes_to(GRAPH);
}

#[test]
fn text_completes_only_inside_braces() {
    let mut user = User::roomy(GRAPH);
    user.click("say.text value");
    user.type_text("It's na");
    assert!(!user.sees("Complete"));
    user.type_text(" {na");
    user.click("Complete name");
    user.enter("}");
    assert_eq!(user.input("say", "text"), Some(&Input::Text("It's na {name}".into())));
}

#[test]
fn the_keyboard_goes_along_wires_and_through_fields() {
    let mut user = User::roomy(&talking().replace("Float(1) }", "Float(1) }, then: { \"out\": [\"say\"] }"));
    user.select("start: Start");
    [Key::ArrowRight, Key::ArrowRight, Key::Enter].into_iter().for_each(|key| user.key(key));
    user.type_text("Hello");
    user.key(Key::Tab);
    user.enter("Wren");
    assert_eq!(
        ["text", "speaker"].map(|pin| user.input("say", pin).cloned()),
        ["Hello", "Wren"].map(|text| Some(text.into()))
    );
    [Key::ArrowLeft, Key::ArrowLeft, Key::ArrowDown].into_iter().for_each(|key| user.key(key));
    user.keys(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(user.graph().layout["get"], (16, 160));
}

#[test]
fn a_pin_has_the_help_that_is_about_it() {
    let mut user = User::roomy(&talking());
    user.harness.hover_at(user.at("say.speaker input"));
    user.harness.run_steps(24);
    assert!(user.sees("The speaker is named above it.") && !user.sees("Shows a line."));
}

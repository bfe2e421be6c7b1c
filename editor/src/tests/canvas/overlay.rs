//! What a debugger draws over a graph.

use egui::{Color32, Shape};
use wirework_graph::geometry::PinKey;

use super::*;
use crate::{NodeMarks, Overlay, theme};

/// The bounds on the screen of what the last frame painted in a colour.
fn painted(user: &User, colour: Color32) -> Rect {
    let has_colour = |shape: &&Shape| match shape {
        Shape::Rect(rect) => rect.fill == colour || rect.stroke.color == colour,
        Shape::Path(path) => path.stroke.color == egui::epaint::ColorMode::Solid(colour),
        _ => false,
    };
    let shapes = user.harness.output().shapes.iter().map(|clipped| &clipped.shape);
    shapes.filter(has_colour).map(Shape::visual_bounding_rect).fold(Rect::NOTHING, Rect::union)
}

#[test]
fn an_overlay_marks_nodes_pins_wires_and_states_until_it_is_taken_away() {
    let text = GRAPH.replace("nodes: {", r#"states: { "calm": (initial: true) }, nodes: {"#);
    let mut user = User::roomy(&text);
    let [outline, tint, glow] = [1, 2, 3].map(|red| Color32::from_rgb(red, 200, 0));
    let marks =
        NodeMarks { outline: Some(outline), tint: Some(tint), has_breakpoint: true, caption: Some("3 runs".into()) };
    let overlay = Overlay {
        wires: Default::default(),
        nodes: [("wait".into(), marks.clone()), ("gone".into(), marks)].into(),
        values: [(("get".into(), PinKey::Output("value".into())), "7".into())].into(),
        pulses: [(("start".into(), "out".into(), "wait".into()), 1.0)].into(),
        glows: [("calm".into(), glow)].into(),
    };
    user.harness.state_mut().set_overlay(FILE.into(), Some(overlay));
    user.settle();
    let (wait, wire) =
        (user.rect("wait: Wait"), user.at("start.out flow output").lerp(user.at("wait.in flow input"), 0.5));
    assert!(painted(&user, outline).contains_rect(wait) && wait.expand(1.0).contains_rect(painted(&user, tint)));
    assert!(painted(&user, tint).is_positive() && painted(&user, glow).contains_rect(user.rect("State calm")));
    assert!(painted(&user, theme::selected()).contains(wire));
    assert_eq!(user.at("Breakpoint on wait"), wait.left_top());
    assert!(user.at("wait: 3 runs").y > wait.bottom() && user.at("get.value is 7").x > user.at("get.value output").x);

    user.harness.state_mut().set_overlay(FILE.into(), None);
    user.settle();
    assert!([outline, tint, glow, theme::selected()].iter().all(|colour| painted(&user, *colour) == Rect::NOTHING));
    assert!(!user.sees("Breakpoint") && user.saved() == text);
}

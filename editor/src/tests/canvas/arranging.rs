//! Aligning, automatic layout, comment frames and the minimap.

use super::*;

#[test]
fn a_selection_is_aligned_from_its_menu() {
    let mut user = User::roomy(GRAPH);
    user.select("get: Get");
    user.select_too("wait: Wait");
    user.click_with(PointerButton::Secondary, user.title_bar("get: Get"));
    user.click("Align right edges");
    assert_eq!(user.rect("get: Get").right(), user.rect("wait: Wait").right());
    assert_eq!((user.graph().layout["wait"], user.graph().layout["get"].1), ((256, 0), 160));
    user.undoes_to(GRAPH);
}

#[test]
fn arranging_takes_the_selection_or_else_the_page() {
    let text = GRAPH.replace("\"start\": (0, 0)", "\"start\": (320, -160)");
    let mut user = User::roomy(&text);
    user.select("start: Start");
    user.select_too("wait: Wait");
    user.key(Key::R);
    let layout = &user.graph().layout;
    assert_eq!((layout["start"], layout["wait"].1, layout["say"]), ((256, -160), -160, (512, 0)));
    assert!(user.rect("start: Start").right() < user.rect("wait: Wait").left());
    user.undoes_to(&text);

    user.key(Key::Escape);
    user.key(Key::R);
    assert_eq!(["start", "say", "get"].map(|id| user.graph().layout[id].0), [0; 3]);
    user.undoes_to(&text);
}

#[test]
fn a_comment_frames_the_selection_and_carries_what_is_inside_it() {
    let mut user = User::roomy(GRAPH);
    user.select("wait: Wait");
    user.key(Key::C);
    user.enter("A pause");
    let (bar, before) = (user.at("Comment: A pause"), user.saved());
    user.drag(bar, bar + vec2(0.0, 96.0));
    assert_eq!((user.graph().layout["wait"], user.graph().layout["say"]), ((256, 96), (512, 0)));
    user.undoes_to(&before);

    let (grip, size) = (user.at("Resize A pause"), |user: &User| user.graph().comments.values().next().unwrap().size);
    let (width, height) = size(&user);
    user.drag(grip, grip + vec2(8.0, 72.0));
    assert_eq!(size(&user), (width, height + 64));
    user.click("Comment: A pause");
    user.key(Key::Delete);
    assert_eq!(user.saved(), GRAPH);
}

#[test]
fn a_large_page_opens_at_its_start_and_the_minimap_goes_elsewhere() {
    let mut user = User::new(&GRAPH.replace("(512, 0)", "(9000, 0)"));
    assert!(user.sees("start.out flow output") && !user.sees("say: Log"));
    let map = user.rect("Minimap");
    user.click_with(PointerButton::Primary, map.right_center() - vec2(9.0, 0.0));
    assert!(user.sees("say: Log") && !user.sees("start: Start"));
    user.key(Key::F);
    assert!(user.sees("say: Log") && user.sees("start: Start") && !user.sees("Minimap"));
}

#[test]
fn actions_are_in_the_menus_and_the_command_palette() {
    let mut user = User::roomy(GRAPH);
    user.click("Graph");
    user.click("Menu: Select all");
    user.command("align tops");
    assert_eq!(user.graph().layout["get"], (0, 0));
    user.undoes_to(GRAPH);
}

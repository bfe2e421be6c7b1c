//! Runs of steps that are folded into lists.

use super::*;

const RUN: &str = r#"Graph(
    format: 1,
    nodes: {
        "start": (is: "event.start", then: { "out": ["a"] }),
        "a": (is: "debug.log", with: { "text": Text("one") }, then: { "out": ["b"] }),
        "b": (is: "flow.wait", then: { "out": ["c"] }),
        "c": (is: "debug.log", then: { "out": ["end"] }),
        "end": (is: "flow.branch"),
    },
)
"#;

/// An editor in which `a`, `b` and `c` have been folded, and the file then.
fn folded() -> (User, String) {
    let mut user = User::roomy(RUN);
    user.select("b: Wait");
    user.key(Key::L);
    let text = user.saved();
    (user, text)
}

/// The steps in the order that they run.
fn order(user: &User) -> Vec<String> {
    let next = |id: &String| user.wires(id, "out").pop();
    std::iter::successors(next(&"start".into()), next).take(9).collect()
}

#[test]
fn a_row_that_is_collapsed_leaves_a_row() {
    let (mut user, text) = folded();
    user.select("b: Wait");
    user.keys(Modifiers::COMMAND, Key::G);
    user.enter("pause");
    let [a, call, c] = ["a: Log", &format!("{}: Call", order(&user)[1]), "c: Log"].map(|label| user.rect(label));
    assert_eq!((a.left_bottom(), call.left_bottom()), (call.left_top(), c.left_top()));
    user.undoes_to(&text);
}

#[test]
fn a_run_folds_into_rows_and_unfolds_with_room_for_itself() {
    let (mut user, text) = folded();
    let [a, b, c] = ["a: Log", "b: Wait", "c: Log"].map(|label| user.rect(label));
    assert_eq!((a.left_bottom(), b.left_bottom()), (b.left_top(), c.left_top()));
    assert!(user.rect("end: Branch").left() > a.right());
    assert!(!user.sees("b.in flow input"));

    user.click("Unfold a");
    let boxes = ["a: Log", "b: Wait", "c: Log", "end: Branch"].map(|label| user.rect(label));
    assert!(boxes.is_sorted_by(|left, right| left.right() < right.left() && left.top() == right.top()));
    user.undoes_to(&text);
    user.undoes_to(RUN);
}

#[test]
fn rows_are_edited_and_dragged_in_place() {
    let (mut user, text) = folded();
    user.fill("c.text value", "three");
    assert_eq!(user.input("c", "text"), Some(&"three".into()));
    user.undoes_to(&text);

    let corner = user.rect("a list").left_top();
    user.drag(user.rect("c: Log").left_center() + vec2(40.0, 0.0), user.rect("a: Log").left_top() + vec2(40.0, 2.0));
    assert_eq!(order(&user), ["c", "a", "b", "end"]);
    assert_eq!(user.rect("c list").left_top(), corner);
    user.undoes_to(&text);

    user.select("a: Log");
    user.keys(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(order(&user), ["b", "a", "c", "end"]);
}

#[test]
fn rows_are_inserted_and_removed_without_breaking_the_flow() {
    let (mut user, text) = folded();
    user.click("Add a step after b");
    user.enter("say");
    let id = user.added().0;
    assert_eq!(order(&user), ["a", "b", &id, "c", "end"]);
    assert_eq!(user.rect(&format!("{id}: Say")).left_top(), user.rect("b: Wait").left_bottom());
    user.undoes_to(&text);

    let corner = user.rect("a list").left_top();
    user.select("a: Log");
    user.select_too("c: Log");
    user.key(Key::Delete);
    assert_eq!(order(&user), ["b", "end"]);
    assert_eq!(user.rect("b list").left_top(), corner);
    user.undoes_to(&text);
}

#[test]
fn a_wire_into_the_middle_of_a_list_splits_it() {
    let (mut user, _) = folded();
    user.drag(user.at("end.true flow output"), user.rect("c: Log").left_center() + vec2(60.0, 0.0));
    assert_eq!(user.wires("end", "true"), ["c"]);
    assert!(user.sees("a list") && user.sees("c list"));
}

#[test]
fn no_keys_panic_and_all_that_they_do_can_be_undone() {
    use Key::*;
    const KEYS: [Key; 16] =
        [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, L, L, N, J, R, C, D, G, E, Enter, Escape, Delete];
    let (mut user, mut state) = (User::roomy(RUN), 7_u64);
    for _ in 0..250 {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let key = KEYS[(state >> 33) as usize % KEYS.len()];
        let modifiers = match key {
            D | G => Modifiers::COMMAND,
            _ if (state >> 50) % 3 == 0 => Modifiers::SHIFT,
            _ => Modifiers::NONE,
        };
        user.harness.key_press_modifiers(modifiers, key);
        user.harness.step();
    }
    (0..2).for_each(|_| user.key(Escape));
    assert_ne!(user.saved(), RUN);
    (0..150).for_each(|_| user.harness.key_press_modifiers(Modifiers::COMMAND, Z));
    assert_eq!(user.saved(), RUN);
}

use std::collections::BTreeMap;

use fastrand::Rng;

use super::*;
use crate::Home;

const KEYS: [Key; 22] = {
    use Key::*;
    [S, S, S, O, M, A, P, L, B, T, R, F, E, I, X, Z, Enter, Delete, PageUp, PageDown, ArrowLeft, CloseBracket]
};

const BUTTONS: [&str; 14] = [
    "Add a layer",
    "Raise the layer",
    "Lower the layer",
    "Remove the layer",
    "Layer's opacity",
    "Over the sprites",
    "Solid",
    "Tiles",
    "Prefab door",
    "Prefab torch",
    "Link them",
    "Face Left",
    "The player starts here",
    "Open",
];

fn saved(user: &mut User) -> BTreeMap<String, Vec<u8>> {
    user.keys(Modifiers::COMMAND, Key::S);
    let files = Files::Folder(user.folder.path().into());
    files.list().unwrap().iter().map(|file| (file.to_string(), files.read(file).unwrap().into_owned())).collect()
}

/// Uses a tool, a key or a button.
fn edit(user: &mut User, rng: &mut Rng) {
    let near = |rect: Rect, rng: &mut Rng| rect.lerp_inside(vec2(rng.f32(), rng.f32()));
    let rect = |user: &User, label| user.harness.query_all_by_label(label).next().map(|found| found.rect());
    let point = |rng: &mut Rng| {
        let labels = ["Object lever", "Object door", "Object torch", "Point 2", "Its prefab's light", "Map", "Map"];
        let map = user.rect("Map").expand(20.0).intersect(user.rect("Level view"));
        near(rect(user, rng.choice(labels).unwrap()).unwrap_or(map).intersect(map), rng)
    };
    let (mut from, mut to) = (point(rng), point(rng));
    let button = if rng.u8(..8) == 0 && rect(user, "Tiles").is_some() {
        PointerButton::Secondary
    } else {
        PointerButton::Primary
    };
    match rng.u8(..24) {
        0 => return user.keys(Modifiers::COMMAND, rng.choice([Key::D, Key::Z, Key::Y, Key::S]).unwrap()),
        1 | 2 if user.sees("Level's size") => {
            user.refill("Level's size", &format!("{}, {}", rng.u8(4..16), rng.u8(4..9)));
            return rect(user, "Resize").into_iter().for_each(|resize| user.tap(resize.center()));
        }
        1 | 2 if user.sees("door.hp value") => return user.refill("door.hp value", &rng.u8(..).to_string()),
        1..7 => {
            let Some(button) = rng.choice(Vec::from_iter(BUTTONS.into_iter().filter_map(|label| rect(user, label))))
            else {
                return;
            };
            (from, to) = (near(button, rng), near(button, rng));
            to = if button.height() > 40.0 { to } else { from };
        }
        7..14 => user.harness.key_press(rng.choice(KEYS).unwrap()),
        14..17 => to = from,
        _ => {}
    }
    user.button(from, button, true);
    user.button(to, button, false);
    user.harness.run_steps(2);
    if !user.sees("Level view") {
        user.click("yard.level.ron tab");
    }
}

#[test]
fn undoing_random_clicks_and_keys_restores_every_byte() {
    let can = |user: &User, label| {
        !egui_kittest::kittest::NodeT::accesskit_node(&user.harness.get_by_label(label)).is_disabled()
    };
    let run_out = |user: &mut User, label, key| {
        while can(user, label) {
            user.harness.key_press_modifiers(Modifiers::COMMAND, key);
            user.harness.run_steps(2);
        }
    };
    for seed in 0..2 {
        let (mut user, rng) = (user(), &mut Rng::with_seed(seed));
        let first = saved(&mut user);
        user.key(Key::B);
        user.tap(user.tile(5));
        (0..100).for_each(|_| edit(&mut user, rng));
        run_out(&mut user, "Redo", Key::Y);
        let last = saved(&mut user);
        assert_ne!(last[LEVEL], first[LEVEL], "seed {seed}");
        assert!(!user.sees("Placeholder"), "seed {seed}");
        run_out(&mut user, "Undo", Key::Z);
        assert_eq!(saved(&mut user), first, "seed {seed}");
        run_out(&mut user, "Redo", Key::Y);
        assert_eq!(saved(&mut user), last, "seed {seed}");
    }
}

#[test]
fn painting_that_was_not_saved_is_back_after_a_crash() {
    // The drafts of a large file are written by another thread.
    [YARD.into(), format!("{YARD}{}", "// More.\n".repeat(10_000))].iter().for_each(|yard| crash(yard));
}

fn crash(yard: &str) {
    let (mut user, home) = (user_with(&[(LEVEL, yard)]), tempfile::tempdir().unwrap());
    let source = Source::project(Files::Folder(user.folder.path().into()));
    let open = |user: &mut User| {
        *user.harness.state_mut() = Editor::new(source.clone(), catalog());
        *user.harness.state_mut() = Editor::new(source.clone(), catalog()).with_home(Home::open(home.path().into()));
        user.harness.state_mut().show_file(LEVEL.into());
        user.settle();
    };
    open(&mut user);
    user.key(Key::E);
    user.tap(user.cell(0, 0));
    user.harness.run_steps(30);
    open(&mut user);
    assert!(user.sees("Your unsaved changes are back") && user.on_disk(LEVEL) == yard);
    user.click("OK");
    assert_eq!(user.saved_file(LEVEL), yard.replace(r#""0 0 0"#, r#"". 0 0"#));
}

//! The game's panel.

use super::*;

impl User {
    /// In a window that has room for a whole small graph beside the game and the debugger.
    pub(super) fn roomy(folder: &Folder) -> Self {
        let mut user = Self::new(folder.source());
        user.0.set_size(vec2(2800.0, 1400.0));
        user.settle();
        user
    }

    /// The line under the game's picture.
    pub(super) fn status(&self) -> String {
        let labels = self.0.query_all_by_label_contains(" · ").filter_map(|label| label.value());
        labels.into_iter().find(|label| label.to_lowercase().contains("tick ")).unwrap()
    }

    pub(super) fn tick(&self) -> u64 {
        self.status().split([' ', ',']).nth(1).unwrap().parse().unwrap()
    }

    /// The ticks that two seconds bring.
    fn ticks_run(&mut self) -> u64 {
        let before = self.tick();
        self.0.run_steps(40);
        self.tick() - before
    }

    fn click_the_canvas(&mut self) {
        let nowhere = self.0.get_by_label("Canvas").rect().left_bottom() + vec2(30.0, -30.0);
        self.drag(PointerButton::Primary, nowhere, nowhere);
    }
}

/// A game of 100 by 50 pixels that logs each of these keys, and where the pointer is when it goes down.
fn echo(keys: &[&str]) -> Folder {
    let handlers = keys.iter().map(|key| {
        format!(
            "on{key} input.pressed action={key} > down{key}\n down{key} debug.log text=\"{key} down at {{input.pointer()}}\"
             off{key} input.released action={key} > up{key}\n up{key} debug.log text=\"{key} up\"\n"
        )
    });
    let first = "a event.start > b\n b debug.log text=\"begun\" > c\n c flow.wait seconds=3.0 > d\n d debug.log text=\"late\"\n";
    let folder = Folder::running("", &format!("{first}{}", handlers.collect::<String>()));
    let actions: String = keys.iter().map(|key| format!("{key:?}: [{key:?}],")).collect();
    folder.write(
        "project.ron",
        format!(r#"Project(format: 1, graphs: ["main"], screen: (100, 50), actions: {{ {actions} }})"#),
    );
    folder
}

#[test]
fn the_game_has_unsaved_edits_and_the_keys_until_the_canvas_is_clicked() {
    let folder = echo(&["ArrowLeft", "Space", "Digit1", "KeyW", "KeyD"]);
    let mut user = User::roomy(&folder);
    user.fill("b.text value", "edited");
    user.click("Play");
    assert!(user.sees("0 edited"));
    assert_eq!(user.0.get_by_label("Game screen").rect().size(), vec2(1000.0, 500.0));

    [Key::ArrowLeft, Key::Space, Key::Num1].into_iter().for_each(|key| user.key(key));
    user.0.key_down(Key::W);
    user.settle();
    assert!(
        ["ArrowLeft down at (", "Space up", "Digit1 down at (", "KeyW down at ("]
            .into_iter()
            .all(|line| user.said(line) == 1)
    );
    assert!(user.said("KeyW up") == 0 && !user.sees("flow.branch"));

    user.click_the_canvas();
    user.key(Key::D);
    assert_eq!((user.said("KeyW up"), user.said("KeyD")), (1, 0));
    assert!(user.sees("Breakpoints"));
    user.click("Stop");
    assert!(!user.sees("Game screen") && !user.sees("Breakpoints"));
}

#[test]
fn the_game_has_the_mouse_in_its_own_pixels_and_a_console() {
    let folder = echo(&["MouseRight", "MouseLeft", "Enter"]);
    let mut user = User::roomy(&folder);
    user.click("Play");
    let at = user.0.get_by_label("Game screen").rect().min + vec2(104.0, 206.0);
    user.drag(PointerButton::Secondary, at, at);
    assert_eq!((user.said("MouseRight down at (10, 20)"), user.said("MouseRight up")), (1, 1));
    user.click_the_canvas();
    user.fill("Console", "upper('shout')");
    assert!(user.sees("> upper('shout')") && user.sees("\"SHOUT\""));
    assert_eq!((user.said("MouseLeft"), user.said("Enter")), (0, 0));
}

#[test]
fn the_game_follows_edits_but_not_a_broken_one() {
    let folder = echo(&[]);
    let mut user = User::roomy(&folder);
    user.click("Play");
    user.key(Key::F6);
    user.fill("c.seconds value", "true");
    user.fill("d.text value", "changed");
    user.key(Key::F6);
    user.0.run_steps(70);
    assert!(user.sees("still runs") && user.said("late") == 1);
    user.fill("c.seconds value", "1");
    assert!(!user.sees("still runs"));
    user.click("180 late");
    user.key(Key::F6);
    assert_eq!((user.said("late"), user.said("changed")), (0, 1));
}

#[test]
fn a_paused_game_runs_a_tick_at_a_time_with_the_keys_that_are_held() {
    let folder = echo(&["KeyW", "KeyD"]);
    let mut user = User::roomy(&folder);
    user.key(Key::F5);
    user.key(Key::F6);
    user.0.key_down(Key::W);
    assert!(user.ticks_run() == 0 && user.sees("Paused") && user.said("KeyW down") == 0);

    let paused_at = user.tick();
    user.key(Key::F7);
    assert!(user.tick() == paused_at + 1 && user.said("KeyW down") == 1);
    user.click("Step a tick");
    user.keys(Modifiers::COMMAND, Key::P);
    user.enter("Step a tick");
    assert_eq!((user.tick(), user.ticks_run()), (paused_at + 3, 0));
    user.keys(Modifiers::SHIFT, Key::F7);
    assert_eq!(user.tick(), paused_at + 2);

    user.click("Pause or resume");
    user.key(Key::D);
    assert!(user.ticks_run() == 120 && user.said("KeyD down") == 1);
    user.key(Key::F7);
    assert_eq!(user.ticks_run(), 0);
}

#[test]
fn slow_motion_halves_the_speed_three_times_and_then_ends() {
    let folder = echo(&[]);
    let mut user = User::roomy(&folder);
    user.key(Key::F5);
    let speeds = [(); 4].map(|()| {
        user.keys(Modifiers::SHIFT, Key::F6);
        user.ticks_run()
    });
    assert_eq!(speeds, [60, 30, 15, 120]);
}

#[test]
fn a_project_with_an_error_does_not_start() {
    let folder = echo(&[]);
    let mut user = User::roomy(&folder);
    user.fill("c.seconds value", "true");
    user.key(Key::F5);
    assert!(user.sees("The game cannot start") && !user.sees("Game screen"));
    user.click("Show me");
    assert!(user.sees("Inspector: seconds"));
}

#[test]
fn ten_thousand_objects_that_loop_for_ever_leave_the_editor_answering() {
    let spawning =
        "start event.start > each\n each flow.for from=1 to=10000 body> make\n make object.spawn prefab=spinner";
    let spinning = r#""tick": (is: "event.tick", then: {"out": ["loop"]}),
        "loop": (is: "flow.while", with: {"condition": Bool(true)}, then: {"body": ["step"]}), "step": (is: "flow.sequence")"#;
    let folder = Folder::running("", spawning).prefab("spinner", "", spinning);
    folder.edit("project.ron", "limits: (steps: 500)", "");
    let mut user = User::roomy(&folder);
    user.click("Play");
    while !user.status().starts_with("Tick 1, step") {
        user.0.step();
    }
    user.key(Key::F6);
    assert!(user.status().starts_with("Tick 1, step") && user.status().ends_with("Paused"), "{}", user.status());
    user.click("Stop");
    assert!(!user.sees("Game screen"));
}

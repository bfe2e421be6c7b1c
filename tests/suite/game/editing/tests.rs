//! The panel of tests.

use egui::Color32;

use super::*;

const WRONG: &str = r#"Tests(format: 1, cases: {
    "too soon": [Spawn("door"), Send("open"), Ticks(20), Expect("frame(self) == 4")],
})"#;

impl User {
    /// Runs frames until something that another thread does shows.
    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        let started = std::time::Instant::now();
        while started.elapsed().as_secs() < 60 {
            if self.sees(text) {
                return self.settle();
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.0.step();
        }
        self.expect(&[text]);
    }

    fn run_tests(folder: &Folder, outcome: &str) -> Self {
        let mut user = Self::new(folder.source());
        user.0.set_size(vec2(1800.0, 1100.0));
        user.keys(Modifiers::COMMAND, Key::T);
        user.wait_for(outcome);
        user.wait_for("Run all tests");
        user
    }
}

#[test]
fn a_failure_shows_at_its_step_opens_in_the_debugger_and_passes_once_it_is_mended() {
    let folder = Folder::door();
    folder.write("a.test.ron", WRONG);
    let mut user = User::run_tests(&folder, "6 passed");
    user.expect(&["1 failed", "Test a door blocks until it is wide open: passed", "frame(self) is 3"]);
    user.click("Test too soon: failed");
    user.click("Debug at tick 21 from its step");
    user.wait_for("Tick 21 · Paused");
    user.keys(Modifiers::SHIFT, Key::F7);
    assert_eq!(user.tick(), 20);

    // The unsaved steps are what runs.
    user.click("Stop");
    user.click("step 3");
    user.keys(Modifiers::COMMAND, Key::A);
    user.enter("40");
    assert!(!user.sees("from its step"));
    user.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::T);
    user.wait_for("7 passed");
    assert!(!user.sees("1 failed") && fs::read_to_string(folder.path("a.test.ron")).unwrap() == WRONG);
}

#[test]
fn the_count_of_failures_leads_to_each_even_far_down_a_long_case() {
    let folder = Folder::door();
    let long = format!(r#""very long": [{} Expect("1 == 2")], "too soon""#, "Ticks(0),".repeat(120));
    folder.write("z.test.ron", WRONG.replace(r#""too soon""#, &long));
    let mut user = User::run_tests(&folder, "2 failed");
    let mut seen = [(); 2].map(|()| {
        user.click("2 failed");
        let is_in_sight = user.at("Run again from its step").y < user.at("Tests tab").y;
        (user.sees("Kind of step 121"), is_in_sight)
    });
    seen.sort_unstable();
    assert_eq!(seen, [(false, true), (true, true)]);
}

#[test]
fn the_editor_goes_on_while_an_endless_case_runs_and_can_stop_it() {
    let folder = Folder::door();
    folder.write("a.test.ron", WRONG.replace("Ticks(20)", "Ticks(4000000000)"));
    let mut user = User::new(folder.source());
    user.keys(Modifiers::COMMAND, Key::Num6);
    user.fill("Filter the tests", "soon");
    assert!(!user.sees("Test a door"));
    user.click("Run too soon");
    user.expect(&["Test too soon: waiting", "1 to go"]);
    user.fill("rumble.text value", "Edited meanwhile.");
    user.click("Stop the tests");
    user.expect(&["Test too soon: not run", "Run all tests"]);
    assert!(format!("{:?}", user.0.state().graph()).contains("Edited meanwhile."));
}

#[test]
fn coverage_marks_the_graph_until_it_is_switched_off() {
    let folder = Folder::door();
    fs::remove_file(folder.path("tests/yard.test.ron")).unwrap();
    folder.write("a.test.ron", r#"Tests(format: 1, cases: { "hint": [Start, Emit("doorstep.entered")] })"#);
    let mut user = User::run_tests(&folder, "2 passed");
    let red = Color32::from_rgb(0xFF, 0x6B, 0x66);
    assert_eq!(user.painted(red), 0);
    user.click("Show or hide coverage");
    user.wait_for("of nodes");
    user.expect(&["rumble: not reached", "is_open: never takes true", "Coverage of chest: 0/4 nodes"]);
    assert!(!user.sees("hint: not reached") && user.painted(red) > 0);
    user.click_part("Coverage of chest");
    user.expect(&["lift: not reached"]);
    user.click("Show or hide coverage");
    assert!(!user.sees("not reached") && user.painted(red) == 0);
}

#[test]
fn a_screenshot_that_differs_is_shown_and_blessed() {
    let folder = Folder::door();
    fs::remove_dir_all(folder.path("tests")).unwrap();
    folder.write("a.test.ron", r#"Tests(format: 1, cases: { "look": [Start, MatchScreenshot("yard")] })"#);
    assert_eq!(folder.command("test a.test.ron --bless").status, 0);
    folder.edit("levels/yard.level.ron", "at: (300.0, 180.0)", "at: (301.0, 180.0)");
    let mut user = User::run_tests(&folder, "1 failed");
    user.expect(&["Stored screenshot", "Found screenshot", "Difference screenshot"]);
    user.click("Bless");
    user.wait_for("1 passed");
    assert_eq!(folder.command("test a.test.ron").status, 0);
}

#[test]
fn playing_is_kept_as_a_test_that_passes_with_no_window() {
    let folder = Folder::door();
    folder.edit("levels/yard.level.ron", "at: (232.0, 200.0)", "at: (232.0, 110.0)");
    let mut user = User::new(folder.source());
    user.keys(Modifiers::COMMAND, Key::Num6);
    user.click("Record a test");
    // What is rewound and played over is no part of it.
    let start = user.tick();
    user.0.key_down(Key::ArrowLeft);
    user.0.run_steps(3);
    user.0.key_up(Key::ArrowLeft);
    user.key(Key::F6);
    while user.tick() >= start {
        user.0.key_press_modifiers(Modifiers::SHIFT, Key::F7);
        user.0.run_steps(2);
    }
    user.click("Play from this moment");
    user.0.key_down(Key::ArrowUp);
    user.0.run_steps(12);
    user.0.key_up(Key::ArrowUp);
    user.key(Key::Space);
    user.click("Keep this play as a test…");
    user.enter("the lever works");
    user.wait_for("Test the lever works: passed");
    assert!(!user.sees("was changed") && !user.sees("Game screen"));
    user.keys(Modifiers::COMMAND, Key::S);
    let written = fs::read_to_string(folder.path("tests/recorded.test.ron")).unwrap();
    assert!(written.contains(r#"Talk("lever")"#) && written.contains(r#"Emitted("lever.pulled")"#), "{written}");
    assert_eq!(folder.command("test tests/recorded.test.ron").status, 0);
}

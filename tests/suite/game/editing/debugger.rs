//! The debugger's panel, and its marks on graphs.

use egui::{
    Color32, Shape,
    epaint::{ClippedShape, ColorMode},
};
use egui_kittest::kittest::NodeT;

use super::*;
use crate::game::debugging::CALLS;

impl User {
    /// How many lines of the game's output go on with this after their tick.
    pub(super) fn said(&self, text: &str) -> usize {
        let labels = self.0.query_all_by_label_contains(text).filter_map(|line| line.accesskit_node().label());
        labels
            .filter(|label| {
                label.split_once(' ').is_some_and(|(tick, rest)| tick.parse::<u64>().is_ok() && rest.starts_with(text))
            })
            .count()
    }

    /// Clicks a node's title bar.
    fn select(&mut self, node: &str) {
        let start = format!("{node}: ");
        let named = self.0.query_all_by_label_contains(&start);
        let named = named.filter(|one| one.accesskit_node().label().is_some_and(|label| label.starts_with(&start)));
        let bar = named.map(|one| one.rect()).max_by(|a, b| a.area().total_cmp(&b.area())).unwrap().center_top()
            + vec2(0.0, 6.0);
        self.drag(PointerButton::Primary, bar, bar);
    }

    pub(super) fn click_part(&mut self, text: &str) {
        let at = self.0.query_all_by_label_contains(text).next().unwrap_or_else(|| panic!("no {text}")).rect().center();
        self.drag(PointerButton::Primary, at, at);
    }

    #[track_caller]
    pub(super) fn expect(&self, texts: &[&str]) {
        let labels = || {
            Vec::from_iter(
                self.0.query_all_by_label_contains("").filter_map(|one| one.accesskit_node().label().or(one.value())),
            )
        };
        texts.iter().for_each(|text| assert!(self.sees(text), "no `{text}` among {:?}", labels()));
    }

    /// How many lines and boxes the last frame painted in a colour.
    pub(super) fn painted(&self, colour: Color32) -> usize {
        let has_colour = |clipped: &&ClippedShape| match &clipped.shape {
            Shape::Rect(rect) => rect.fill == colour,
            Shape::Path(path) => path.stroke.color == ColorMode::Solid(colour),
            _ => false,
        };
        self.0.output().shapes.iter().filter(has_colour).count()
    }

    fn break_at(folder: &Folder, node: &str) -> Self {
        let mut user = Self::roomy(folder);
        user.select(node);
        user.key(Key::F9);
        user.key(Key::F5);
        user
    }
}

#[test]
fn it_stops_in_a_loop_steps_rewinds_and_resumes_with_no_effect_run_twice() {
    let folder = Folder::running(CALLS[0], CALLS[1]);
    let mut user = User::break_at(&folder, "say");
    user.expect(&["Breakpoint on say", "say: is about to run", "each.index is 1", "sum is 1", "At a breakpoint"]);
    assert_eq!((user.tick(), user.said("sum")), (3, 0));

    user.key(Key::F10);
    user.expect(&["call: is about to run", "each.index is 2"]);
    [Key::F11, Key::F11, Key::F11].into_iter().for_each(|key| user.key(key));
    user.expect(&["grow: is about to run", "add.n is 2", "call made the call", "start started the flow"]);
    user.click("Step out");
    user.expect(&["say: is about to run", "sum is 3"]);
    user.click("Step over");
    assert_eq!((user.said("sum 1"), user.said("sum 3")), (1, 1));

    [(); 2].into_iter().for_each(|()| user.keys(Modifiers::SHIFT, Key::F10));
    user.expect(&["grow: is about to run", "sum is 1"]);
    let start = user.0.get_by_label("Timeline").rect().left_center() + vec2(2.0, 0.0);
    user.drag(PointerButton::Primary, user.at("Timeline"), start);
    user.expect(&["Before tick 0", "sum is 0"]);

    for sum in ["sum is 1", "sum is 3", "sum is 6"] {
        user.key(Key::F6);
        user.expect(&["say: is about to run", sum]);
    }
    user.key(Key::F6);
    assert_eq!(["sum 1", "sum 3", "sum 6", "end"].map(|line| user.said(line)), [1; 4]);
    user.expect(&["sum is 6"]);
}

#[test]
fn a_breakpoint_takes_a_condition_and_an_object_and_can_be_switched_off() {
    let folder = Folder::running(CALLS[0], CALLS[1]);
    let mut user = User::break_at(&folder, "call");
    user.click("Breakpoints page");
    user.fill("Condition of call", "n == 3");
    user.fill("Object of call", "main");
    user.key(Key::F6);
    user.expect(&["call: is about to run", "each.index is 3"]);

    user.fill("Condition of call", " and nonsense");
    user.keys(Modifiers::SHIFT, Key::F10);
    user.key(Key::F6);
    user.click("Stack page");
    user.expect(&["condition failed: there is no variable or object"]);
    user.click("Breakpoints page");
    user.click("Stop at call");
    assert!(!user.sees("Breakpoint on call"));
    user.key(Key::F6);
    assert_eq!(user.said("end"), 1);
    user.click("Remove the breakpoint on call");
    user.expect(&["press F9"]);
}

#[test]
fn variables_are_watched_edited_and_followed_back_to_their_writes() {
    let folder = Folder::running(CALLS[0], CALLS[1]);
    let mut user = User::break_at(&folder, "end");
    user.fill("New watch", "sum * 2 + each.index");
    user.expect(&["sum * 2 + each.index is 15"]);
    user.click("Go to the last write of sum");
    user.click("Go to the last write of sum");
    user.expect(&["grow: is about to run", "sum * 2 + each.index is 4"]);

    user.fill("sum is 1", "100");
    user.fill("gold is 0", "'text'");
    user.expect(&["sum is 100", "expected Int, found Text", "gold is 0"]);
    user.key(Key::F6);
    assert_eq!(["sum 1", "sum 3", "sum 102", "sum 105"].map(|line| user.said(line)), [3, 0, 1, 1]);
}

#[test]
fn a_click_on_an_object_shows_its_graph_live() {
    let folder = Folder::with_level(r#""rat": (prefab: "rat", at: (40, 40)), "other": (prefab: "rat", at: (90, 40))"#);
    folder.write("rat.prefab.ron", r#"Prefab(format: 1, behaviours: [(graph: "rat")], collider: (size: (20, 20)))"#);
    folder.sketch("first", "", "");
    folder.edit("project.ron", "start:", r#"graphs: ["first"], screen: (100, 50), start:"#);
    folder.sketch(
        "rat",
        r#"states: {"calm": (initial: true), "angry": ()}"#,
        "start event.start > mark\n mark var.capture value=`self.position.x` > go\n go state.go state=angry > nap
         nap flow.wait seconds=60.0",
    );
    let mut user = User::roomy(&folder);
    user.key(Key::F5);
    let at = user.0.get_by_label("Game screen").rect().min + vec2(900.0, 300.0);
    user.drag(PointerButton::Primary, at, at);
    user.expect(&["mark.value is 90", "nap: waits 59.", "state is angry", "State angry"]);
    assert!(!user.sees("and 1 more"));
    user.fill("Watched object", "All objects");
    user.expect(&["mark.value is 40", "and 1 more"]);
}

#[test]
fn wires_glow_for_a_while_after_a_flow_and_the_current_state_does() {
    let (pulse, glow) = (Color32::from_rgb(0xFF, 0xB3, 0x40), Color32::from_rgb(0x5B, 0xE3, 0x7D).gamma_multiply(0.6));
    let folder = Folder::running(
        r#"states: {"calm": (initial: true), "angry": ()}"#,
        "start event.start > one\n one var.capture > two\n two var.capture > never\n never debug.log",
    );
    let mut user = User::roomy(&folder);
    assert_eq!(user.painted(glow), 0);
    user.select("two");
    user.key(Key::F9);
    user.key(Key::F5);
    assert!(user.painted(pulse) == 2 && user.painted(glow) > 0);
    user.key(Key::F6);
    user.0.run_steps(20);
    assert!(user.painted(pulse) == 0 && user.painted(glow) > 0);
}

#[test]
fn it_lists_waiting_flows_events_and_quests() {
    let folder = Folder::running(
        "",
        r#"start event.start > later
           later event.send port=ping delay=60.0 +n=7 > now
           now event.broadcast port=ping +n=8 > begin
           begin quest.begin quest=quest title="Find gold"
           on event.input port=ping"#,
    );
    folder.sketch(
        "quest",
        "",
        r#"start event.start > stage
           stage quest.stage name="search" text="It must be somewhere." objectives> find
           find quest.objective text="Get rich" condition=`global.gold > 9`"#,
    );
    let mut user = User::break_at(&folder, "begin");
    user.click("Events page");
    user.expect(&["ping(n: 8) to all, from main #1 (due)", "ping(n: 7) to main #1, from main #1 (in 3600 ticks)"]);
    user.key(Key::F6);
    user.click("Waiting page");
    user.expect(&["find waits for"]);
    user.click("Quests page");
    user.expect(&["Find gold (stage search)", "It must be somewhere.", "• Get rich"]);
}

const LOCKED: &str = r#"press input.pressed action=a > test
                        test flow.branch condition=`global.gold > 9` true> open false> refuse
                        open debug.log text="open"
                        refuse debug.log text="locked""#;

#[test]
fn it_says_why_a_node_ran_and_why_another_did_not_and_replays_the_input_after_a_change() {
    let folder = Folder::running("", LOCKED);
    let mut user = User::roomy(&folder);
    user.key(Key::F5);
    user.key(Key::A);
    user.select("refuse");
    user.keys(Modifiers::SHIFT, Key::F9);
    user.expect(&["WHY DID THIS RUN?", "press started a flow on a"]);
    user.select("open");
    user.expect(&["WHY NOT?", "test took false, because global.gold > 9 was false"]);

    user.click("Go back to test");
    user.expect(&["test: is about to run"]);
    user.fill("test.condition value", "global.gold < 9");
    user.key(Key::F6);
    assert!(user.status().contains("Replaying"));
    assert_eq!((user.said("open"), user.said("locked")), (1, 0));
    user.click("Play from this moment");
    user.key(Key::A);
    assert!(user.said("open") == 2 && !user.status().contains("Replaying"));
}

#[test]
fn a_fault_selects_its_node_while_the_game_goes_on() {
    let folder =
        Folder::running("", "start event.start > ring\n ring flow.while condition=true body> spin\n spin var.capture");
    let mut user = User::roomy(&folder);
    user.key(Key::F5);
    user.0.run_steps(40);
    user.expect(&["Inspector: condition", "more than 500 loop passes"]);
    assert!(user.tick() > 0);
    user.click_part("0 ring: more than 500");
    assert!(user.status().starts_with("Tick 0, step"));
}

#[test]
fn the_profile_names_each_node_with_its_runs_and_marks_it() {
    let folder = Folder::running(
        "",
        "tick event.tick > each\n each flow.for from=1 to=5 body> work\n work var.capture value=`global.gold + 1`",
    );
    let mut user = User::roomy(&folder);
    user.key(Key::F5);
    user.key(Key::F6);
    user.click("Profile page");
    user.click("Start again");
    user.expect(&["No node has run."]);
    user.key(Key::F7);
    user.expect(&["over 1 tick", "work takes", "5 runs", "% of graph time"]);
    let hottest = Color32::from_rgb(0xD4, 0x2A, 0x20);
    assert!(user.painted(hottest) > 0);
    user.click("Stack page");
    assert_eq!(user.painted(hottest), 0);
}

#[test]
fn a_recording_opens_from_the_menu_and_a_wrong_file_is_refused() {
    let (door, _) = replays::recorded();
    let mut user = User::roomy(&door);
    user.keys(Modifiers::COMMAND, Key::P);
    user.enter("Open a recording");
    user.enter("project.ron");
    user.expect(&["this is not a Wirework recording"]);
    user.keys(Modifiers::COMMAND, Key::A);
    user.enter(door.path("walk").to_str().unwrap());
    assert!(user.status().contains("Replaying"));
    let end = user.0.get_by_label("Timeline").rect().right_center() - vec2(2.0, 0.0);
    user.drag(PointerButton::Primary, end, end);
    user.0.run_steps(40);
    assert_eq!((user.tick(), user.said("A door rumbles open.")), (150, 1));
}

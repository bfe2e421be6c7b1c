//! "Why did this run?" and "Why not?"

use wirework_harness::debug::Finding;

use super::*;

fn told(findings: &[Finding]) -> String {
    findings.iter().map(|finding| format!("{} {}", finding.at.node, finding.text)).collect::<Vec<_>>().join("; ")
}

/// Why `goal` has not run, after `a` has been tapped twice.
fn why_not(header: &str, nodes: &str) -> String {
    let mut debugger = Folder::running(header, &format!("{nodes}\n goal debug.log")).debugger();
    play_to(&mut debugger, 1);
    (0..2).for_each(|_| tap(&mut debugger, "KeyA"));
    told(&debugger.why_not(&at("goal"), Object::NONE))
}

#[test]
fn the_chain_goes_back_through_delays_writes_states_and_spawns() {
    let folder = Folder::running(
        "",
        "press input.pressed action=a > make\n make object.spawn prefab=bell
         on event.input port=ping > pay\n pay var.set name=global.gold value=5
         start event.start > rich\n rich flow.wait_until condition=`global.gold > 0` > nap
         nap flow.wait seconds=0.1 > goal\n goal debug.log",
    );
    folder.write("bell.prefab.ron", r#"Prefab(format: 1, behaviours: [(graph: "bell")])"#);
    folder.sketch(
        "bell",
        r#"states: {"still": (initial: true), "ringing": ()}"#,
        "born event.start > rest\n rest flow.wait > go\n go state.go state=ringing
         enter state.enter @ringing > ring\n ring event.broadcast @ringing port=ping delay=0.2",
    );
    let mut debugger = folder.debugger();
    play_to(&mut debugger, 5);
    tap(&mut debugger, "KeyA");
    play_to(&mut debugger, 40);
    let findings = debugger.why(&at("goal"), Object::NONE);
    assert_eq!(
        told(&findings),
        "goal ran; rich woke: `global.gold > 0`; pay changed `global.gold`; on started a flow on `ping`; ring sent `ping`; \
         enter started a flow on `state.enter`; go changed `ringing`; born started a flow on `event.start`; \
         make made the object; press started a flow on `a`"
    );
    for finding in findings.iter().filter(|finding| finding.at.node != *"rich") {
        seek(&mut debugger, finding.moment.unwrap());
        assert_eq!(
            debugger.game().vm.position().map(|own| (own.object, own.at)),
            Some((finding.object, finding.at.clone()))
        );
    }
}

#[test]
fn events_that_cause_one_another_for_ever_keep_a_short_chain() {
    let nodes = "start event.start > send\n on event.input port=ping > send\n send event.send port=ping delay=0.01";
    let mut debugger = Folder::running("", nodes).debugger();
    play_to(&mut debugger, 500);
    assert!((20..=50).contains(&debugger.why(&at("send"), Object::NONE).len()));
}

#[test]
fn why_not_names_the_place_where_flows_stop() {
    const PRESS: &str = "press input.pressed action=a";
    for (nodes, answer) in [
        (
            "> test\n test flow.branch condition=`global.gold > 9` true> goal",
            "test took `false`, because `global.gold > 9` was false",
        ),
        ("> gate\n gate flow.gate starts_open=false > goal", "gate took `closed`"),
        ("> gate.close\n gate flow.gate > goal", "gate let nothing through"),
        ("when=`global.gold > 9` > goal", "press heard its event while `global.gold > 9` was false"),
        ("> rich\n rich flow.wait_until condition=`global.gold > 9` > goal", "rich waits for `global.gold > 9`"),
        ("> nap\n nap flow.wait seconds=2.05 > goal", "nap waits 2.0 s"),
        ("> bad\n bad var.set name=global.gold value=`1 / global.gold` > goal", "bad faulted"),
        ("> both\n both flow.sequence 1> nap 2> goal\n nap flow.wait seconds=0.1", "nap waits 3 ticks"),
        (
            "> race\n race flow.race 1> nap 2> quick\n nap flow.wait > goal\n quick var.capture",
            "nap was cancelled while it waited",
        ),
        ("\n other input.pressed action=b > goal", "other has not had its event"),
        ("", "goal has no wire that leads to it"),
        (
            "> test\n test flow.branch true> send\n send event.send port=ping\n on event.input port=ping > goal",
            "test took `false`",
        ),
    ] {
        assert_eq!(why_not("", &format!("{PRESS} {nodes}")), answer, "{nodes}");
    }
}

#[test]
fn why_not_follows_the_links_that_graphs_make() {
    const LINK: &str = "output=main.rang input=main.hear";
    const RICH: &str = "test flow.branch condition=`global.gold > 9`";
    for (nodes, answer) in [
        (
            format!("start event.start > link\n press input.pressed action=a > test\n {RICH} true> ring"),
            "test took `false`, because `global.gold > 9` was false",
        ),
        (
            "other input.pressed action=b > link\n press input.pressed action=a > ring".into(),
            "ring sent it, but it did not reach this object; other has not had its event",
        ),
        (
            format!("start event.start > link cut\n cut event.disconnect {LINK}\n press input.pressed action=a > ring"),
            "cut removed the link that leads here; ring sent it, but it did not reach this object",
        ),
        (
            format!("start event.start > cut link\n cut event.disconnect {LINK}\n other input.pressed action=b > ring"),
            "other has not had its event",
        ),
    ] {
        let nodes = format!(
            "{nodes}\n link event.connect {LINK}\n ring event.emit port=rang\n on event.input port=hear > goal"
        );
        assert_eq!(why_not(r#"inputs: {"hear": {}}, outputs: {"rang": {}}"#, &nodes), answer, "{nodes}");
    }
}

#[test]
fn why_not_names_an_event_that_was_ignored_or_came_in_another_state() {
    let mut debugger = Folder::running(
        r#"states: {"calm": (initial: true), "angry": ()}"#,
        "press input.pressed action=a busy=ignore > goal\n goal debug.log > nap\n nap flow.wait seconds=9.0
         poke input.pressed @angry action=a > bite\n bite debug.log @angry",
    )
    .debugger();
    play_to(&mut debugger, 1);
    (0..2).for_each(|_| tap(&mut debugger, "KeyA"));
    let answers = ["goal", "bite"].map(|node| told(&debugger.why_not(&at(node), Object::NONE)));
    assert_eq!(
        answers,
        ["press ignored its event, because its last flow still ran", "poke was not in its state when its event came"]
    );
}

#[test]
fn the_chain_goes_from_an_objective_to_the_write_that_completed_it() {
    let folder = Folder::running(
        "",
        "start event.start > begin\n begin quest.begin quest=hunt
         press input.pressed action=a > pay\n pay var.set name=global.gold value=5",
    );
    folder.sketch(
        "hunt",
        "",
        "start event.start > rich\n rich quest.objective condition=`global.gold > 0` > goal\n goal debug.log",
    );
    let mut debugger = folder.debugger();
    play_to(&mut debugger, 9);
    let goal = Location { file: "hunt.graph.ron".into(), node: "goal".into() };
    assert_eq!(told(&debugger.why_not(&goal, Object::NONE)), "rich waits for `global.gold > 0`");
    tap(&mut debugger, "KeyA");
    play_to(&mut debugger, 20);
    assert_eq!(
        told(&debugger.why(&goal, Object::NONE)),
        "goal ran; rich woke: `global.gold > 0`; pay changed `global.gold`; press started a flow on `a`"
    );
}

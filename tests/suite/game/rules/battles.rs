//! Turn order.

use super::*;

const BEGIN: &str = r#"battle.begin "foes": Expr("[Ref('one/bat'), Ref('one/slime')]")"#;

/// A hero with a speed of 5, a faster bat, a slime as fast as the hero, and an arena with these nodes.
fn arena(nodes: &str) -> Folder {
    let placed = ["arena", "bat", "slime"].map(|id| format!(r#""{id}": (prefab: "{id}", at: (0, 0)),"#)).concat();
    (with_hero("", "", &placed).prefab("arena", "", nodes))
        .prefab("bat", r#"stats: { "speed": 9, "max_hp": 4 }"#, "")
        .prefab("slime", r#"stats: { "max_hp": 8 }"#, "")
}

/// Rules in which the hero hits the first foe for 4, and a foe hits a random opponent for `damage`.
fn rules(damage: i64) -> String {
    format!(
        r#"
        "start": (is: "event.start", then: {{ "out": ["begin"] }}),
        "begin": (is: "battle.begin", with: {{ "foes": Expr("[Ref('one/bat'), Ref('one/slime')]") }}, then: {{ "out": ["turn"] }}),
        "turn": (is: "battle.next_turn", then: {{ "ally": ["strike"], "foe": ["aim"], "won": ["won"], "lost": ["lost"] }}),
        "strike": (
            is: "stat.change", with: {{ "stat": Text("hp"), "by": Int(-4), "target": Expr("opponents().first") }},
            then: {{ "out": ["tell"] }},
        ),
        "aim": (is: "battle.random_opponent", then: {{ "out": ["bite"] }}),
        "bite": (
            is: "stat.change", with: {{ "stat": Text("hp"), "by": Int(-{damage}), "target": Wire("aim.value") }},
            then: {{ "out": ["tell"] }},
        ),
        "tell": (
            is: "debug.log", with: {{ "text": Text("{{round}} {{name(who)}}") }},
            args: {{ "round": Wire("turn.round"), "who": Wire("turn.fighter") }}, then: {{ "out": ["pause"] }},
        ),
        "pause": (is: "flow.wait", then: {{ "out": ["turn"] }}),
        "won": (is: "debug.log", with: {{ "text": Text("won with {{stat('hp')}} against {{foes(fallen: true).length}}") }}),
        "lost": (is: "debug.log", with: {{ "text": Text("lost to {{foes().length}}, {{allies().length}} left") }}),
        "#
    )
}

#[test]
fn the_fastest_go_first_and_the_fallen_are_skipped() {
    let said = untimed(run(&mut arena(&rules(1)).game(), 10));
    assert_eq!(said, ["1 bat", "1 hero", "1 slime", "2 hero", "2 slime", "3 hero", "won with 7 against 2"]);
    let said = untimed(run(&mut arena(&rules(5)).game(), 10));
    assert_eq!(said, ["1 bat", "1 hero", "1 slime", "lost to 1, 0 left"]);
}

#[test]
fn joining_fleeing_and_haste_take_effect_at_once() {
    let order = "log {battle_round()} {name(fighter())}: {join(map(turn_order(), name(item)), ' ')}";
    let nodes = soon(&format!(
        r#"
        {BEGIN}
        battle.next_turn -> foe
        {order}
        stat.set "stat": Text("speed"), "value": Int(6), "target": Ref("one/slime")
        battle.join "fighter": Expr("self")
        battle.next_turn -> foe
        {order}
        battle.leave
        log {{is_standing(Ref('one/slime'))}} {{is_standing(Ref('one/bat'))}}
        object.despawn "target": Ref("one/bat")
        battle.next_turn -> won
        battle.random_opponent "of": Expr("self")
        log {{$value == none}} {{fighter() == none}} {{in_battle()}}
        battle.end
        log {{in_battle()}} {{battle_round()}} {{foes().length}}
        battle.next_turn -> won
        "#
    ));
    assert_eq!(
        story(&arena(&nodes)),
        [
            "1 bat: hero slime bat",
            "1 slime: hero arena bat slime",
            "false true",
            "true true true",
            "false 0 0",
            "fault: no battle has begun"
        ]
    );
}

#[test]
fn a_battle_goes_with_the_object_that_began_it() {
    let folder = arena(&soon(&format!("{BEGIN}\nflow.wait\nobject.despawn")));
    let folder = folder.prefab("bat", "", &flow("tick", "event.tick\nlog {in_battle()} {opponents(self).length}"));
    assert_eq!(run(&mut folder.game(), 3), ["1 true 1", "2 true 1", "3 false 0"]);
}

#[test]
fn nobody_fights_on_both_sides() {
    let said = story(&arena(&soon(r#"battle.begin "foes": Expr("[Ref('one/hero')]")"#)));
    assert!(matches!(&said[..], [fault] if fault.ends_with("cannot be on both sides")), "{said:?}");
}

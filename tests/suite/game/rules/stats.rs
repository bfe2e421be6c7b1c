//! Stats, experience and levels.

use super::*;

const SHEET: &str =
    "log L{stat('level')} {stat('xp')}/{xp_needed()} hp {stat('hp')}/{stat_max('hp')} speed {stat('speed')}";

#[test]
fn a_stat_stays_within_its_limits() {
    let nodes = soon(
        r#"
        stat.change "stat": Text("hp"), "by": Int(-4)
        log {$value} {$change}
        stat.change "stat": Text("hp"), "by": Int(9223372036854775807)
        log {$value} {$change}
        stat.set "stat": Text("speed"), "value": Int(99)
        log {$value}
        stat.spend "stat": Text("hp"), "amount": Int(11) -> lacking
        stat.spend "stat": Text("hp"), "amount": Int(10) -> spent
        stat.set "stat": Text("hp"), "value": Int(5), "target": Expr("none")
        log {$value} {stat('hp')} {stat('max_hp', none)}
        "#,
    );
    assert_eq!(story(&with_hero("", &nodes, "")), ["6 -4", "10 4", "20", "0 0 0"]);
}

#[test]
fn a_cap_cuts_a_stat_off_and_does_not_give_it_back() {
    let nodes = soon(
        r#"
        stat.change "stat": Text("max_hp"), "by": Int(5)
        log {stat('hp')}/{stat_max('hp')}
        stat.set "stat": Text("max_hp"), "value": Int(3)
        stat.set "stat": Text("max_hp"), "value": Int(8)
        log {stat('hp')}/{stat_max('hp')}
        "#,
    );
    assert_eq!(story(&with_hero("", &nodes, "")), ["10/15", "3/8"]);
}

#[test]
fn experience_pays_for_levels_and_stats_grow() {
    let hear = flow("up", "stat.levelled\nlog {name($owner)} reached {$level}");
    let nodes = soon(&format!(
        r#"
        stat.change "stat": Text("hp"), "by": Int(-3)
        stat.give_xp "amount": Int(9) -> not_yet
        {SHEET}
        stat.give_xp "amount": Int(25) -> levelled
        log {{$level}} {{$gained}}
        {SHEET}
        stat.give_xp "amount": Int(100) -> levelled
        {SHEET}
        "#
    ));
    assert_eq!(
        story(&with_hero("", &(hear + &nodes), "")),
        [
            "L1 9/10 hp 7/10 speed 5",
            "3 2",
            "L3 4/30 hp 12/15 speed 7",
            "L4 74/0 hp 14/17 speed 8",
            "hero reached 2",
            "hero reached 3",
            "hero reached 4"
        ]
    );
}

#[test]
fn a_prefab_states_its_stats_at_its_own_level() {
    let nodes = soon(&format!("{SHEET}\nstat.set \"stat\": Text(\"level\"), \"value\": Int(4)\n{SHEET}"));
    let said = story(&with_hero(r#"stats: { "level": 3, "speed": 1 }"#, &nodes, ""));
    assert_eq!(said, ["L3 0/30 hp 15/15 speed 1", "L4 0/0 hp 17/17 speed 2"]);
}

#[test]
fn two_hits_in_one_tick_deplete_a_stat_once() {
    let hit = r#"stat.change "stat": Text("hp"), "by": Int(-99), "target": Ref("one/slime")"#;
    let hear = |id, is| flow(id, &format!("{is} \"stat\": Name(\"hp\")\nlog {{name(self)}}: {is} {{name($owner)}}"));
    let hearing = hear("own", "stat.depleted") + &hear("any", "stat.any_depleted");
    let folder =
        with_hero("", &(soon(&format!("{hit}\n{hit}")) + &hearing), r#""slime": (prefab: "slime", at: (0, 0))"#);
    let said = story(&folder.prefab("slime", "", &hear("own", "stat.depleted")));
    assert_eq!(said, ["slime: stat.depleted slime", "hero: stat.any_depleted slime"]);
}

#[test]
fn unchanged_stats_follow_a_patch_at_any_level() {
    let show = flow("show", &format!("input.pressed \"action\": Name(\"a\")\n{SHEET}"));
    let nodes =
        soon("stat.change \"stat\": Text(\"speed\"), \"by\": Int(1)\nstat.give_xp \"amount\": Int(30) -> levelled");
    let folder = with_hero(r#"stats: { "max_hp": 20, "speed": 2 }"#, &(show + &nodes), "");
    let mut game = folder.game();
    run(&mut game, 2);
    folder.edit("hero.prefab.ron", r#""max_hp": 20, "speed": 2"#, r#""max_hp": 40, "speed": 9"#);
    let (mut game, notes) = patched(&game, &folder);
    assert_eq!((hold(&mut game, "a", 1), notes.len()), (vec!["3 L3 0/30 hp 45/45 speed 5".into()], 0));
}

#[test]
fn check_finds_stats_that_make_no_sense() {
    let folder = with_hero(r#"stats: { "level": 5, "sped": 1 }"#, &soon("log {stat('hpp')}"), "");
    let stats =
        r#""a": (cap: "hp"), "b": (cap: "max_hq", growth: 1), "c": (min: 2, max: 1), "d": (default: -1), "xp": (),"#;
    folder.edit("project.ron", "stats: {", &format!("stats: {{ {stats}"));
    folder.edit("project.ron", "[10, 20", "[0, 20");
    assert_eq!(
        problems(&folder),
        [
            "there is no stat `hpp`; did you mean `hp`?",
            "`level` is at most 4",
            "there is no stat `sped`; did you mean `speed`?",
            "`hp` has a cap, so it cannot be one",
            "there is no stat `max_hq`; did you mean `max_hp`?",
            "`b` grows as `max_hq` does, so give that the `growth`",
            "`max` is below `min`, which is 2",
            "`d` is at least 0",
            "every project has the stat `xp` already; `experience` says what each level takes",
            "a level takes at least 1 experience",
        ]
    );
}

//! The search for a way: that it is the shortest, whatever has been searched or changed before.

use std::collections::BTreeSet;

use wirework::Vec2;

use super::*;

const SIDE: i32 = 40;

type Cell = (i32, i32);

/// Where the feet are when a walker of 8 by 8 is in the middle of a cell.
fn feet((x, y): Cell) -> Vec2 {
    Vec2::new(f64::from(16 * x + 8), f64::from(16 * y + 12))
}

/// The length in cells of the shortest way to each cell that has one, by relaxing until nothing changes.
fn distances(blocked: &BTreeSet<Cell>, from: Cell, four_way: bool) -> std::collections::BTreeMap<Cell, f64> {
    let is_free = |(x, y): Cell| (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && !blocked.contains(&(x, y));
    let (mut known, mut pending) = (std::collections::BTreeMap::new(), std::collections::VecDeque::from([(from, 0.0)]));
    while let Some(((x, y), length)) = pending.pop_front() {
        if known.get(&(x, y)).is_none_or(|old| length + 1e-9 < *old) {
            known.insert((x, y), length);
            for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
                if [(x + dx, y + dy), (x + dx, y), (x, y + dy)].into_iter().all(is_free) && !(four_way && dx * dy != 0)
                {
                    pending.push_back(((x + dx, y + dy), length + f64::from(dx * dx + dy * dy).sqrt()));
                }
            }
        }
    }
    known
}

#[test]
fn ways_are_the_shortest_among_walls_objects_and_changed_tiles() {
    let (mut found, mut shut_in) = (0, 0);
    for seed in 0..4 {
        let (mut random, four_way) = (fastrand::Rng::with_seed(seed), seed == 3);
        let mut cells = |count| Vec::from_iter((0..count).map(|_| (random.i32(0..SIDE), random.i32(2..SIDE))));
        let (walls, crates, later, goals) = (cells(450), cells(80), cells(60), cells(40));
        let sign = |cell| if walls.contains(&cell) { '#' } else { '.' };
        let rows = Vec::from_iter((0..SIDE).map(|y| String::from_iter((0..SIDE).map(|x| sign((x, y))))));
        let placed = crates.iter().enumerate().map(|(index, (x, y))| {
            format!(r#""box{index}": (prefab: "crate", at: ({}, {})),"#, 16 * x + 8, 16 * y + 16)
        });
        let folder = yard(&Vec::from_iter(rows.iter().map(String::as_str)), &String::from_iter(placed), "");
        let mut game =
            folder.prefab("hero", &format!("collider: (size: (8, 8)), walker: (four_way: {four_way})"), "").game();
        let (player, mut blocked) = (game.vm.player(), BTreeSet::from_iter([walls, crates].concat()));
        game.world.set_position(&game.vm, player, feet((20, 0))).unwrap();
        for changes in [&[][..], &later[..30], &later[30..]] {
            for cell in changes {
                game.world.set_passage(game.vm.level(), *cell, wirework_world::map::Passage::Wall).unwrap();
                blocked.insert(*cell);
            }
            let known = distances(&blocked, (20, 0), four_way);
            for goal in goals.iter().filter(|goal| !blocked.contains(goal)) {
                let path = game.world.cell_path(&game.vm, player, feet(*goal));
                let length = path.map(|path| path.windows(2).map(|leg| (leg[1] - leg[0]).length() / 16.0).sum::<f64>());
                let rounded = |length: f64| (length * 1e4).round();
                assert_eq!(length.map(rounded), known.get(goal).copied().map(rounded), "seed {seed}, to {goal:?}");
                *if length.is_some() { &mut found } else { &mut shut_in } += 1;
            }
        }
    }
    assert!(found > 100 && shut_in > 5, "{found} found and {shut_in} shut in");
}

#[test]
fn a_room_that_an_object_shuts_opens_when_that_goes() {
    let mut walls = vec![".".repeat(60); 60];
    for (row, text) in [(50, "#####"), (51, "....#"), (52, "#####")] {
        walls[row].replace_range(50..55, text);
    }
    let nodes = chains(&[
        &["on ping", "log {path(player, Vec2(856, 828)).is_empty}"],
        &["on pong", "object.despawn target=&one/door"],
    ]);
    let walls = Vec::from_iter(walls.iter().map(String::as_str));
    let mut game = yard(&walls, r#""door": (prefab: "crate", at: (808, 832))"#, &nodes).game();
    let lines = ["ping", "pong", "ping"].map(|event| after(&mut game, event, 1));
    assert_eq!(words(lines.concat()), ["true", "false"]);
}

#[test]
fn a_way_is_found_round_an_object_where_there_is_no_map() {
    let folder = yard(&OPEN, "", &walking("walk.to target=player position=Vec2(-200,-32)"));
    let objects = r#""entry": (at: (24, -32)), "wall": (prefab: "crate", at: (-80, 40), shape: Region(16, 160))"#;
    folder.write("one.level.ron", format!(r#"Level(format: 1, entry: "entry", objects: {{ {objects} }})"#));
    let mut game = folder.game();
    assert_eq!((words(after(&mut game, "ping", 160)), hero(&game)), (vec!["arrived".into()], (-200.0, -32.0)));
}

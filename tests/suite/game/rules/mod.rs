//! Items, stats, battles, sound, save slots and input devices.

mod battles;
mod items;
mod slots;
pub(super) mod sounds;
mod stats;

use super::*;

const RULES: &str = r#"
    items: {
        "gold": (hidden: true),
        "key": (name: "Iron key", description: "It is cold.", icon: 3, tags: ["quest"]),
        "potion": (price: 5, stack: 3, tags: ["usable"], properties: { "heal": 10 }),
    },
    stats: {
        "max_hp": (default: 10, min: 1, growth: 2.5),
        "hp": (cap: "max_hp"),
        "speed": (default: 5, max: 20, growth: 1),
    },
    experience: [10, 20, 30],
"#;

/// A project with [`RULES`], whose level has a `hero` with these components and nodes, and then these placements.
fn with_hero(components: &str, nodes: &str, others: &str) -> Folder {
    let folder = Folder::with_level(&format!(r#""hero": (prefab: "hero", at: (0, 0)), {others}"#));
    folder.edit("project.ron", "events:", &format!("{RULES} events:"));
    folder.prefab("hero", &format!(r#"tags: ["player"], {components}"#), nodes)
}

/// The nodes of one flow, named `ID0`, `ID1` and so on.
///
/// Each line is `TYPE WITH -> OUTPUT`, where the output is `out` if it is left out, or else `log TEXT`. A line can read
/// the data output `x` of the one before as `$x`.
pub(super) fn flow(id: &str, lines: &str) -> String {
    let lines: Vec<_> = lines.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let node = |(index, line): (usize, &&str)| {
        let (line, exit) = line.split_once(" -> ").unwrap_or((line, "out"));
        let (is, with) = match line.split_once(' ').unwrap_or((line, "")) {
            ("log", text) => ("debug.log", format!(r#""text": Text("{text}")"#)),
            (is, with) => (is, with.into()),
        };
        let pins = with.split('$').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
        let args: String = pins.map(|pin| format!(r#""{pin}": Wire("{id}{}.{pin}"),"#, index - 1)).collect();
        let then = if index + 1 < lines.len() { format!(r#""{exit}": ["{id}{}"]"#, index + 1) } else { String::new() };
        format!(
            r#""{id}{index}": (is: "{is}", with: {{ {} }}, args: {{ {args} }}, then: {{ {then} }}),"#,
            with.replace('$', "")
        )
    };
    lines.iter().enumerate().map(node).collect()
}

/// A flow that begins on tick 1.
fn soon(lines: &str) -> String {
    flow("soon", &format!("event.start\nflow.wait\n{lines}"))
}

/// What a game says in its first ticks, without their numbers.
fn story(folder: &Folder) -> Vec<String> {
    untimed(run(&mut folder.game(), 3))
}

fn untimed(lines: Vec<String>) -> Vec<String> {
    lines.iter().map(|line| line.split_once(' ').unwrap().1.into()).collect()
}

/// Each diagnostic's message and help.
fn problems(folder: &Folder) -> Vec<String> {
    let line = |problem: &wirework::Diagnostic| {
        format!("{}{}", problem.message, problem.help.as_ref().map_or(String::new(), |help| format!("; {help}")))
    };
    folder.load().diagnostics().iter().map(line).collect()
}

/// Has a game go on with its project as the files now have it, through a save.
fn patched(game: &Game, folder: &Folder) -> (Game, Vec<String>) {
    let mut patched = Game::new(&folder.build(), 0);
    let notes = patched.load(&game.save().unwrap()).unwrap();
    (patched, notes)
}

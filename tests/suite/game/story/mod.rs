//! Levels, clocks, cutscenes, screens and quests.

mod cutscenes;
mod levels;
mod quests;
mod screens;

use super::*;

impl Folder {
    /// A project with the levels `one` and `two`, each with a marker `entry` beside these placements. Its player logs
    /// each press of `a`.
    fn two_levels(one: &str, two: &str) -> Self {
        let folder = Self::empty();
        folder.write(
            "project.ron",
            r#"Project(format: 1, start: "one", player: "hero", graphs: ["main"], actions: {"a": ["KeyA"]},
                events: {"ping": {}, "pong": {}}, globals: {"flag": (type: Bool), "n": (type: Int)})"#,
        );
        for (name, x, objects) in [("one", 10, one), ("two", 200, two)] {
            let entry = format!(r#""entry": (prefab: "marker", at: ({x}, 20))"#);
            folder.write(
                &format!("{name}.level.ron"),
                format!(r#"Level(format: 1, entry: "entry", objects: {{ {entry}, {objects} }})"#),
            );
        }
        folder.write("marker.prefab.ron", "Prefab(format: 1)");
        folder.graph("main", "", "").prefab(
            "hero",
            "collider: (size: (8, 8))",
            &chain(&["input.pressed action=@a", "log pressed"]),
        )
    }

    /// Adds a graph with these declarations and nodes.
    fn graph(self, name: &str, declarations: &str, nodes: &str) -> Self {
        self.write(&format!("{name}.graph.ron"), format!("Graph(format: 1, {declarations} nodes: {{ {nodes} }})"));
        self
    }
}

/// Nodes in a row, each as `[id:] type pin=value… [output>target,…]…`. Without an `>`, `out` leads to the next.
///
/// A value is a setting after `@`, a placement after `&`, Text after `'`, and otherwise an expression with `~` for a
/// space. `log TEXT`, `wait TICKS` and `on EVENT` are short for those nodes.
pub(crate) fn chain(lines: &[&str]) -> String {
    let stem = lines[0].replace(|letter: char| !letter.is_alphanumeric(), "");
    let id = |index: usize| lines[index].split_once(": ").map_or(format!("{stem}{index}"), |(id, _)| id.into());
    let node = |(index, line): (usize, &&str)| {
        let line = line.split_once(": ").map_or(*line, |(_, rest)| rest);
        let (wires, words): (Vec<_>, Vec<_>) =
            line.split(' ').partition(|word| word.contains('>') && !word.contains('='));
        let pin = |word: &&str| {
            let (name, value) = word.split_once('=').unwrap();
            let (value, kinds) = (value.replace('~', " "), [('@', "Name"), ('&', "Ref"), ('\'', "Text")]);
            let marked =
                kinds.iter().find_map(|(mark, kind)| Some(format!("{kind}({:?})", value.strip_prefix(*mark)?)));
            let literal = ["true", "false"].contains(&&*value).then(|| format!("Bool({value})"));
            format!("{name:?}: {}", marked.or(literal).unwrap_or(format!("Expr({value:?})")))
        };
        let (is, with) = match words[0] {
            "log" => ("debug.log", format!(r#""text": Text({:?})"#, words[1..].join(" "))),
            "wait" => ("flow.wait", format!(r#""seconds": Expr("{}.0 / 60")"#, words[1])),
            "on" => ("event.input", format!(r#""port": Name({:?})"#, words[1])),
            is => (is, words[1..].iter().map(pin).collect::<Vec<_>>().join(", ")),
        };
        let wire = |wire: &&str| {
            let (output, targets) = wire.split_once('>').filter(|(output, _)| !output.is_empty())?;
            let targets =
                targets.split(',').map(|target| if target.is_empty() { id(index + 1) } else { target.into() });
            Some(format!("{output:?}: {:?}", targets.collect::<Vec<_>>()))
        };
        let next = (wires.is_empty() && index + 1 < lines.len()).then_some("out>");
        let then: Vec<_> = wires.iter().chain(&next).filter_map(wire).collect();
        format!("{:?}: (is: {is:?}, with: {{ {with} }}, then: {{ {} }}),\n", id(index), then.join(", "))
    };
    lines.iter().enumerate().map(node).collect()
}

pub(crate) fn chains(all: &[&[&str]]) -> String {
    all.iter().map(|lines| chain(lines)).collect()
}

/// Broadcasts a project event, and runs some ticks.
pub(crate) fn after(game: &mut Game, event: &str, ticks: u32) -> Vec<String> {
    game.vm.broadcast(event, &[]).unwrap();
    run(game, ticks)
}

fn level(game: &Game) -> &str {
    game.vm.schema().levels.name(game.vm.level().unwrap())
}

const NOTHING: [&str; 0] = [];

//! The command line, through the binary.

use std::{io::Read, process::Stdio};

use wirework_game::load_png;

use super::*;

/// A lone graph that logs `text` on each tick.
fn ticking(text: &str) -> Folder {
    let folder = Folder::empty();
    let nodes = format!(
        r#""t": (is: "event.tick", then: {{"out": ["r"]}}),
           "r": (is: "random.int", with: {{"max": Int(1000000)}}, then: {{"out": ["l"]}}),
           "l": (is: "debug.log", with: {{"text": Text("{text}")}}, args: {{"roll": Wire("r.value")}})"#
    );
    folder.write("a.graph.ron", format!("Graph(format: 1, nodes: {{ {nodes} }})"));
    folder
}

#[test]
fn a_run_goes_on_from_a_save_as_if_unbroken() {
    let folder = ticking("{roll}");
    let whole = folder.command("run a.graph.ron --ticks 5 --seed 3");
    assert_eq!((whole.status, whole.out.lines().count(), whole.errors.as_str()), (0, 5, ""));
    let first = folder.command("run a.graph.ron --ticks 2 --seed 3 --save saves/one");
    let second = folder.command("run a.graph.ron --ticks 3 --load saves/one --save saves/one --backend vm");
    assert_eq!(first.out + &second.out, whole.out);
    assert_eq!(fs::read_dir(folder.path("saves")).unwrap().count(), 1);
    assert_ne!(folder.command("run a.graph.ron --ticks 5 --seed 4").out, whole.out);
    assert_eq!(folder.command("run a.graph.ron").out.lines().count(), 600);
}

#[test]
fn a_fault_goes_to_standard_error_and_the_game_goes_on() {
    let ran = ticking("{6 / (tick() - 2)}").command("run a.graph.ron --ticks 3");
    assert_eq!((ran.status, ran.out.as_str()), (1, "1 -6\n3 6\n"));
    assert!(ran.errors.starts_with("fault on tick 2: a.graph.ron: node `l`"), "{}", ran.errors);
}

#[test]
fn what_cannot_be_used_is_named_with_the_cause() {
    let folder = ticking("{roll}");
    folder.command("run a.graph.ron --ticks 0 --save good");
    let save = fs::read(folder.path("good")).unwrap();
    folder.write("cut", &save[..save.len() - 1]);
    folder.write("empty", "");
    for (arguments, parts) in [
        ("run gone", ["gone", "no such file or folder"]),
        ("run", ["has no project.ron", "wirework new"]),
        ("check empty", ["empty", "1 error"]),
        ("run a.graph.ron --load gone", ["gone", "no such file"]),
        ("run a.graph.ron --load empty", ["empty", "not a Wirework save"]),
        ("run a.graph.ron --load cut", ["cut", "checksum is wrong"]),
        ("run a.graph.ron --load .", [".", "it is a folder"]),
        ("run a.graph.ron --ticks 0 --save empty/under", ["empty/under", "cannot be written"]),
        ("new .", [".", "not empty"]),
        ("new empty", ["empty", "cannot be written"]),
    ] {
        folder.command(arguments).failed_with(&parts);
    }
    for arguments in ["run --ticks -1", "run --load a --replay b", "run --load a --seed 1", "walk"] {
        assert_eq!(folder.command(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let folder = ticking("{roll}");
    let mut command = binary(folder.0.path(), "run a.graph.ron --ticks 999999999999");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_screenshot_is_the_frame_that_the_game_draws() {
    let door = Folder::door();
    assert_eq!(door.command("run levels/yard.level.ron --ticks 30 --screenshot shot.png").status, 0);
    let (mut game, shot) = (door.game(), load_png(&door.source().files, "shot.png", None).unwrap());
    assert!(shot != game.screenshot());
    run(&mut game, 30);
    assert!(shot == game.screenshot());
}

#[test]
fn a_graph_is_drawn_with_its_projects_pins() {
    let door = Folder::door();
    assert_eq!(door.command("render graphs/yard.graph.ron -o yard.svg").status, 0);
    let svg = fs::read_to_string(door.path("yard.svg")).unwrap();
    assert!(svg.starts_with("<svg ") && svg.contains(">opened</text>"), "{svg}");
    door.command("render graphs/yard.graph.ron -o yard.png").failed_with(&["yard.png", "drawn as SVG"]);
    door.command("render graphs/yard.graph.ron --page mian -o a.svg").failed_with(&["did you mean `main`"]);
    door.write("graphs/yard.graph.ron", "Graph(format: 1,");
    door.command("render graphs/yard.graph.ron -o yard.svg").failed_with(&["yard.graph.ron:1"]);
}

#[test]
fn the_example_passes_its_own_tests() {
    let ran = Folder::door().command("test --reload-every-tick");
    assert_eq!(ran.status, 0, "{ran:#?}");
}

#[test]
fn new_writes_all_of_the_example() {
    let (door, original) = (Folder::door(), Files::Folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/door")));
    let wanted = original.list().unwrap();
    assert_eq!(door.source().files.list().unwrap(), wanted);
}

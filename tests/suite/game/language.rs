//! The language's examples and reference pages.

use std::{fs, path::Path, sync::Arc};

use wirework_game::Project;
use wirework_graph::text::Colour;
use wirework_harness::{Runner, Settings, Suite};
use wirework_vm::Options;

use super::Folder;

/// The example project, and its tests.
pub fn example() -> (Project, Suite) {
    let suite = Suite::find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/language")).unwrap();
    (Project::load(suite.source.clone(), Arc::new(wirework::nodes::standard())), suite)
}

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name)).unwrap().replace('\r', "")
}

#[test]
fn the_examples_pass_in_every_mode() {
    let (project, suite) = example();
    assert_eq!((project.diagnostics(), &suite.unread[..]), (&[][..], &[][..]));
    assert!(suite.cases.len() > 50);
    for (optimise, reload_every_tick) in [(true, false), (true, true), (false, false), (false, true)] {
        let settings =
            Settings { options: Options { optimise, probes: false }, reload_every_tick, ..Settings::default() };
        let outcomes = Runner::new(&project, settings).unwrap().run_all(&suite.cases);
        let failures = outcomes.into_iter().filter_map(Result::err);
        let reports: String = failures.map(|failure| failure.report(&project, Colour::Off)).collect();
        assert!(reports.is_empty(), "with {settings:?}:\n{reports}");
    }
}

#[test]
fn the_reference_links_to_every_tested_example_and_to_nothing_else() {
    let (page, (project, suite)) = (page("language.md"), example());
    let links: Vec<_> = page.lines().filter_map(|line| line.split_once("]: ../examples/language/")).collect();
    for (_, file) in &links {
        assert!(project.source().text(file).is_ok(), "{file} is gone");
    }
    for case in &suite.cases {
        let stem = case.file.strip_suffix("test.ron").unwrap();
        assert!(links.iter().any(|(_, file)| file.starts_with(stem)), "nothing links to {}", case.file);
    }
}

#[test]
fn the_node_reference_is_up_to_date() {
    let written = Folder::empty().command("nodes --markdown").out;
    assert!(written == page("nodes.md"), "run `cargo run -- nodes --markdown > docs/nodes.md`");
}

#[test]
fn nodes_are_looked_up_by_a_part_of_their_id() {
    let folder = Folder::empty();
    let wanted = "random.int\n    Rolls an Int from `min` to `max`, both included. Faults if `min` is above `max`.\n    \
                  flow in   in\n    flow out  out\n    takes     min: Int, max: Int\n    gives     value: Int\n\n";
    assert_eq!(folder.command("nodes random.in").out, wanted);
    assert!(folder.command("nodes Delay").out.starts_with("flow.wait\n"));
    folder.command("nodes tweeen").failed_with(&["did you mean `tween`?"]);
}

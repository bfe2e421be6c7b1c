//! The example projects still check and pass their tests, however they are refactored.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use wirework::Name;
use wirework_game::Project;
use wirework_graph::refactor::{RefactorError, Revision, Sources, Symbol, rename, respell_file, symbols};
use wirework_graph::{Documents, check, document::Tests, text::Colour};
use wirework_harness::{Case, Runner, Settings, Suite};

use super::collapse::{To, collapsed, region};

/// What the examples cannot have renamed. The last is a parameter that `event.connect` matches with another by name.
const REFUSED: [&str; 3] = ["in Tiled", "every project has", "`connecting.heard` needs"];

struct Example {
    project: Project,
    tests: BTreeMap<Name, Tests>,
}

impl Example {
    fn load(name: &str) -> Self {
        let suite = Suite::find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name)).unwrap();
        let mut tests = BTreeMap::<_, Tests>::new();
        for case in suite.cases {
            tests.entry(case.file).or_default().cases.insert(case.name, case.steps);
        }
        Self { project: Project::load(suite.source, Arc::new(wirework::nodes::standard())), tests }
    }

    fn rename(&self, symbol: &Symbol, new: &str) -> Result<Revision, RefactorError> {
        let Self { project, tests } = self;
        let (documents, checked, catalog) = (project.documents(), project.checked(), project.library().catalog());
        rename(&Sources { documents, tests, checked, catalog }, symbol, new)
    }

    fn revise(&mut self, documents: Documents, what: &str) {
        self.project.revise(documents);
        assert_eq!(self.project.checked().diagnostics, [], "after {what}");
    }

    /// Renames each symbol in turn, but for those that need the author's hand. It gives how many it renamed.
    fn rename_all(&mut self, is_wanted: impl Fn(&Symbol) -> bool) -> usize {
        let mut all = symbols(&self.project.checked().schema);
        // What is inside another symbol goes first, while that has the name that it is known by.
        all.sort_by_key(|symbol| !matches!(symbol.noun(), "parameter" | "result" | "local" | "variant" | "field"));
        let mut count = 0;
        for symbol in all.into_iter().filter(is_wanted) {
            // A prefix turns the order of names round. Placements keep theirs, since it decides what each one rolls.
            let new = match &symbol {
                Symbol::Placement { name, .. } => format!("{name}00"),
                other => format!("n{}_{}", 999 - count, other.name()),
            };
            let revision = match self.rename(&symbol, &new) {
                Ok(revision) if revision.unchanged.is_empty() && revision.doubts.is_empty() => revision,
                Ok(_) => continue,
                Err(error) if REFUSED.iter().any(|reason| error.to_string().contains(reason)) => continue,
                Err(error) => panic!("{symbol:?}: {error}"),
            };
            let mut documents = self.project.documents().clone();
            revision.apply(&mut documents, &mut self.tests);
            self.revise(documents, &format!("renaming {symbol:?}"));
            count += 1;
        }
        count
    }

    /// Moves each graph, prefab and level in turn, but for those that need the author's hand. It gives how many it moved.
    fn move_all(&mut self) -> usize {
        fn rekey<D>(all: &mut BTreeMap<Name, D>, from: &Name, to: &str) {
            all.remove(from).into_iter().for_each(|document| _ = all.insert(to.into(), document));
        }
        let Documents { graphs, prefabs, levels, .. } = self.project.documents();
        let mut count = 0;
        for from in Vec::from_iter(graphs.keys().chain(prefabs.keys()).chain(levels.keys()).cloned()) {
            // A test expects the slime's name in its log, and Lantern makes the paths of tracks from these levels' names.
            let keeps_name = ["/slime.prefab", "/forest.level", "/cave.level"].iter().any(|file| from.contains(file));
            let (to, project) =
                (format!("moved/{}", from.replacen('.', "0.", usize::from(!keeps_name))), &self.project);
            let (documents, checked, catalog) = (project.documents(), project.checked(), project.library().catalog());
            let revision =
                respell_file(&Sources { documents, tests: &self.tests, checked, catalog }, &from, &to).unwrap();
            if revision.unchanged.is_empty() {
                let mut documents = documents.clone();
                revision.apply(&mut documents, &mut self.tests);
                rekey(&mut documents.graphs, &from, &to);
                rekey(&mut documents.prefabs, &from, &to);
                rekey(&mut documents.levels, &from, &to);
                self.revise(documents, &format!("moving {from}"));
                count += 1;
            }
        }
        count
    }

    fn passes(&self) {
        let case = |file: &Name, (name, steps): (&Name, &Vec<_>)| Case {
            file: file.clone(),
            name: name.clone(),
            steps: steps.clone(),
        };
        let cases = self.tests.iter().flat_map(|(file, tests)| tests.cases.iter().map(move |it| case(file, it)));
        let outcomes = Runner::new(&self.project, Settings::default()).unwrap().run_all(&Vec::from_iter(cases));
        let failures = outcomes.into_iter().filter_map(Result::err);
        let reports: String = failures.map(|failure| failure.report(&self.project, Colour::Off)).collect();
        assert!(reports.is_empty(), "{reports}");
    }

    /// Collapses a few parts of each graph to functions, and gives how many.
    fn collapse_all(&mut self) -> usize {
        let (mut random, mut count) = (fastrand::Rng::with_seed(1), 0);
        for file in Vec::from_iter(self.project.documents().graphs.keys().cloned()) {
            for _ in 0..4 {
                let (documents, catalog) = (self.project.documents(), self.project.library().catalog());
                let (region, name) = (region(&documents.graphs[&file], &mut random), format!("part{count}"));
                let Ok(after) =
                    collapsed(documents, self.project.checked(), catalog, (&file, &region), (To::Function, &name))
                else {
                    continue;
                };
                self.revise(after, &format!("collapsing {region:?} of {file}"));
                count += 1;
            }
        }
        count
    }
}

#[test]
fn lantern_plays_to_its_endings_with_everything_renamed_and_parts_collapsed() {
    let mut lantern = Example::load("lantern");
    let renamed = lantern.rename_all(|_| true);
    let collapsed = lantern.collapse_all();
    assert!(renamed > 100 && collapsed > 40, "only {renamed} were renamed, and {collapsed} collapsed");
    lantern.passes();
}

#[test]
fn the_language_examples_pass_with_everything_renamed() {
    let mut language = Example::load("language");
    // Their tests expect lines in which these are printed.
    let is_printed = |symbol: &Symbol| matches!(symbol.noun(), "variant" | "field" | "struct" | "placed object");
    let renamed = language.rename_all(|symbol| !is_printed(symbol));
    assert!(renamed > 100, "only {renamed} were renamed");
    language.passes();
    assert!(language.rename_all(is_printed) > 10);
}

#[test]
fn the_examples_pass_with_their_files_renamed() {
    for (name, least) in [("door", 10), ("language", 45), ("lantern", 50)] {
        let mut example = Example::load(name);
        let moved = example.move_all();
        assert!(moved > least, "only {moved} files of {name} were moved");
        example.passes();
    }
}

#[test]
fn an_item_is_followed_through_variables_and_its_uses_in_tiled_are_listed() {
    let lantern = Example::load("lantern");
    let revision = lantern.rename(&Symbol::Item("gold".into()), "coin").unwrap();
    let chest = &revision.graphs["graphs/objects/chest.graph.ron"];
    assert_eq!(chest.variables["item"].value, Some("coin".into()));
    let [purse] = &revision.unchanged[..] else { panic!("{:?}", revision.unchanged) };
    assert_eq!((&*purse.place.file, &*purse.text), ("maps/forest.tmx", "object 17 (`purse`), property `item`"));

    let (mut documents, mut tests) = (lantern.project.documents().clone(), lantern.tests.clone());
    revision.apply(&mut documents, &mut tests);
    assert_eq!(check(&documents, lantern.project.library().catalog()).diagnostics, []);
    let gate = Symbol::Placement { level: "levels/forest.level.ron".into(), name: "gate".into() };
    assert_eq!(
        lantern.rename(&gate, "bars").unwrap_err().to_string(),
        "maps/forest.tmx: the placed object `gate` is in this map, so rename it in Tiled"
    );
}

#[test]
fn a_stat_whose_name_also_picks_an_item_property_is_listed() {
    let doubts = Example::load("lantern").rename(&Symbol::Stat("attack".into()), "might").unwrap().doubts;
    assert!(doubts.iter().any(|hit| hit.place.node() == Some("power_return".into())), "{doubts:?}");
}

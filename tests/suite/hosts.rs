//! A host with nodes of its own: pure, acting, waiting and event nodes, and their versions.

use std::sync::Arc;

use wirework::{Compiled, Host, Library, Next, NodeType, Output, Ticket, Vm, Waiting, names, node, outputs};
use wirework_graph::{check, document::Input, signature::Migration};

use crate::support::{Project, main_graph};

#[derive(Default)]
struct Town {
    walking: Vec<(Ticket, i64)>,
}

impl Host for Town {
    fn cancelled(&mut self, ticket: Ticket) {
        self.walking.retain(|(own, _)| *own != ticket);
    }
}

names! {
    enum Walk { Arrived = "arrived", Blocked = "blocked" }
}

outputs! {
    struct Rung { times: i64 }
}

node! {
    /// Walks to a house.
    fn walk(cx: &mut Context<Town>, house: i64 = 7) -> Waiting<Next<Walk, i64>> {
        let ticket = cx.ticket();
        cx.host.walking.push((ticket, house));
        Waiting::For(ticket)
    }

    /// How many are walking.
    fn walkers(cx: &Context<Town>) -> i64 {
        cx.host.walking.len() as i64
    }
}

fn library(walk: NodeType<Town>) -> Arc<Library<Town>> {
    let mut library = wirework::nodes::core();
    library.add("town.walk", walk).add("town.walkers", walkers());
    library.add("town.bell", NodeType::event::<Rung>("Starts a flow when the bell rings."));
    Arc::new(library)
}

fn compile(project: &Project, library: Arc<Library<Town>>) -> Compiled<Town> {
    Compiled::new(&check(&project.0, library.catalog()), library, Default::default()).unwrap()
}

fn started(compiled: &Compiled<Town>) -> (Vm<Town>, Town) {
    let (mut vm, mut town) = (Vm::new(compiled, 0), Town::default());
    vm.spawn_graph(&mut town, "main").unwrap();
    vm.run_tick(&mut town).unwrap();
    (vm, town)
}

fn tick(vm: &mut Vm<Town>, town: &mut Town) -> Vec<String> {
    vm.run_tick(town).unwrap();
    let text = |output| match output {
        Output::Log { text, .. } => text.to_string(),
        Output::Fault(fault) => fault.cause,
        other => panic!("{other:?}"),
    };
    vm.take_output().map(text).collect()
}

const ERRAND: &str = r#"start event.start > go
                        go town.walk arrived> say blocked> sulk
                        say debug.log text="here after {n} steps" +n=<go.value
                        sulk debug.log text="blocked""#;

#[test]
fn a_walk_that_is_saved_halfway_goes_on_and_the_line_is_spoken() {
    let compiled = compile(&main_graph("", ERRAND), library(walk()));
    let (vm, mut town) = started(&compiled);
    let mut loaded = Vm::new(&compiled, 0);
    assert!(loaded.restore(&mut town, &vm.image().unwrap()).is_empty());
    let (ticket, house) = town.walking.remove(0);
    loaded.resume(ticket, Next(Some(Walk::Arrived), house * 2)).unwrap();
    assert_eq!(tick(&mut loaded, &mut town), ["here after 14 steps"]);
}

#[test]
fn however_a_flow_stops_it_releases_what_it_holds() {
    for stop in ["", "> bye\n bye object.despawn", "> bad\n bad var.capture value=`1 / 0`"] {
        let nodes =
            format!("start event.start > race\n race flow.race 1> go 2> pause\n go town.walk\n pause flow.wait {stop}");
        let (mut vm, mut town) = started(&compile(&main_graph("", &nodes), library(walk())));
        assert_eq!(town.walking.len(), 1);
        tick(&mut vm, &mut town);
        assert!(town.walking.is_empty(), "{stop}");
    }
    let (mut vm, mut town) = started(&compile(&main_graph("", ERRAND), library(walk())));
    vm.reload(&mut town, &compile(&main_graph("", "start event.start"), library(walk()))).unwrap();
    assert!(town.walking.is_empty());
}

#[test]
fn an_outcome_of_the_wrong_type_is_a_fault() {
    let (mut vm, mut town) = started(&compile(&main_graph("", ERRAND), library(walk())));
    vm.resume(town.walking[0].0, "text".to_owned()).unwrap();
    assert_eq!(tick(&mut vm, &mut town), ["the host resumed it with outputs of the wrong types"]);
}

#[test]
fn a_hosts_physics_runs_inside_the_tick_and_its_events_settle_there() {
    let nodes = r#"bell town.bell > say
                   say debug.log text="{n} with {walkers()} out" +n=<bell.times"#;
    let (mut vm, mut town) = started(&compile(&main_graph("", nodes), library(walk())));
    vm.begin_tick(&mut town).unwrap();
    assert!(vm.raise(None, "town.bell", true).is_err());
    assert!(vm.raise(None, "town.bel", ()).unwrap_err().to_string().contains("did you mean `town.bell`"));
    vm.raise(None, "town.bell", Rung { times: 3 }).unwrap();
    vm.end_tick(&mut town).unwrap();
    let output = Vec::from_iter(vm.take_output());
    assert!(matches!(&output[..], [Output::Log { tick: 1, text, .. }] if **text == *"3 with 0 out"), "{output:?}");
}

#[test]
fn an_older_node_is_migrated_with_its_wires_and_values() {
    let old = ERRAND.replace("arrived>", "door=3 there>").replace("go.value", "go.steps");
    let renaming = Migration { renamed: &[("door", "house"), ("there", "arrived"), ("steps", "value")], change: None };
    let renumbering = Migration {
        renamed: &[],
        change: Some(|node| {
            if let Some(Input::Int(house)) = node.with.get_mut("house") {
                *house += 100;
            }
        }),
    };
    let (mut vm, mut town) =
        started(&compile(&main_graph("", &old), library(walk().migrating(renaming).migrating(renumbering))));
    let (ticket, house) = town.walking[0];
    vm.resume(ticket, Next(Some(Walk::Arrived), house)).unwrap();
    assert_eq!(tick(&mut vm, &mut town), ["here after 103 steps"]);

    let mut newer = main_graph("", ERRAND);
    newer.0.graphs.values_mut().for_each(|graph| graph.nodes.get_mut("go").unwrap().version = Some(2));
    assert_eq!(check(&newer.0, library(walk()).catalog()).diagnostics[0].code, wirework_graph::Code::Version);
}

#[test]
fn a_snapshot_rewinds_and_can_cross_threads() {
    let project = main_graph(
        "",
        "tick event.tick > roll\n roll random.int max=1000000 > say\n say debug.log text=\"{r}\" +r=<roll.value",
    );
    let (mut vm, mut town) = started(&compile(&project, library(walk())));
    let snapshot = vm.snapshot().unwrap();
    let first = [tick(&mut vm, &mut town), tick(&mut vm, &mut town)];
    vm.rewind(&std::thread::spawn(move || snapshot).join().unwrap());
    assert_eq!([tick(&mut vm, &mut town), tick(&mut vm, &mut town)], first);
    assert_ne!(first[0], first[1]);
}

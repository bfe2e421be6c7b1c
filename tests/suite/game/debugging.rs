//! The debugger, with no window.

mod rewinding;
mod why;

use wirework::Location;
use wirework_game::Message;
use wirework_harness::debug::{Breakpoint, Debugger, Launch, Step, Stop};
use wirework_vm::Moment;

use super::*;
use crate::sketch;

impl Folder {
    /// A project that runs the graph `main`, and has the actions `a` and `b` and a global `gold`.
    pub(super) fn running(header: &str, nodes: &str) -> Self {
        let folder = Self::empty();
        let settings = r#"graphs: ["main"], actions: {"a": ["KeyA"], "b": ["KeyB"]}, events: {"ping": {"n": Int}},
                          globals: {"gold": (type: Int)}, limits: (steps: 500)"#;
        folder.write("project.ron", format!("Project(format: 1, {settings})"));
        folder.sketch("main", header, nodes);
        folder
    }

    pub(super) fn sketch(&self, name: &str, header: &str, nodes: &str) {
        self.write(&format!("{name}.graph.ron"), wirework_graph::text::write(&sketch::graph(header, nodes)));
    }

    fn debugger(&self) -> Debugger {
        Debugger::new(self.load(), &Launch::default()).unwrap()
    }
}

fn at(node: &str) -> Location {
    Location { file: "main.graph.ron".into(), node: node.into() }
}

/// Runs until it stops, or has ended this many ticks in all.
fn play_to(debugger: &mut Debugger, ticks: u64) {
    debugger.resume();
    while debugger.stop().is_none() && debugger.now().tick < ticks {
        debugger.run();
    }
}

fn tap(debugger: &mut Debugger, key: &str) {
    for down in [true, false] {
        debugger.key(key, down);
        play_to(debugger, debugger.now().tick + 1);
    }
}

fn seek(debugger: &mut Debugger, moment: Moment) {
    debugger.seek(moment);
    while debugger.is_seeking() {
        debugger.run();
    }
}

/// The node that it has stopped at, or `-` between ticks.
fn here(debugger: &Debugger) -> String {
    debugger.game().vm.position().map_or("-".into(), |position| position.at.node.to_string())
}

/// Takes steps, each to its end, and lists where they stop.
fn steps(debugger: &mut Debugger, steps: &[Step]) -> String {
    let step = |step: &Step| {
        debugger.step(*step, Object::NONE);
        while debugger.stop().is_none() {
            debugger.run();
        }
        here(debugger)
    };
    steps.iter().map(step).collect::<Vec<_>>().join(" ")
}

fn lines(debugger: &Debugger) -> Vec<String> {
    let line = |said: &wirework_harness::debug::Said| match &said.message {
        Message::Log(tick, text) => format!("{tick} {text}"),
        Message::Fault(fault) => format!("{} fault {}", fault.tick, fault.at.node),
        other => format!("{other:?}"),
    };
    debugger.said().iter().map(line).collect()
}

pub(super) const CALLS: [&str; 2] = [
    r#"variables: {"sum": (type: Int)}, functions: {"add": (params: {"n": Int})}"#,
    r#"start event.start > each
       each flow.for from=1 to=3 body> call done> end
       call function.call function=add +n=<each.index > say
       say debug.log text="sum {sum}"
       end debug.log text="end"
       add function.entry @add > pause
       pause flow.wait @add seconds=0.05 > grow
       grow var.set @add name=sum value=`sum + n` +n=<add.n"#,
];

#[test]
fn steps_follow_one_flow_through_calls_and_waits_past_other_flows() {
    let folder = Folder::running(CALLS[0], &format!("{}\n tick event.tick > noise\n noise var.capture", CALLS[1]));
    let mut debugger = folder.debugger();
    debugger.breakpoints.push(Breakpoint::new(at("each")));
    play_to(&mut debugger, 99);
    assert_eq!((here(&debugger).as_str(), debugger.stop()), ("each", Some(&Stop::Breakpoint)));
    use Step::{Into, Out, Over, Tick};
    assert_eq!(steps(&mut debugger, &[Over, Over, Over, Into, Into, Into]), "call say call add pause grow");
    let stack: Vec<_> = debugger.game().vm.call_stack().iter().map(|at| at.node.to_string()).collect();
    assert_eq!((stack, debugger.now().tick), (["call", "start"].map(String::from).into(), 6));
    assert_eq!(steps(&mut debugger, &[Out, Tick, Into, Into]), "say - tick noise");
    assert_eq!(lines(&debugger), ["3 sum 1", "6 sum 3"]);
}

#[test]
fn stepping_back_retraces_a_flow_and_then_goes_to_what_sent_its_event() {
    let folder = Folder::running(
        "",
        r#"start event.start > pause
           pause flow.wait seconds=0.5 > send
           send event.send port=ping delay=0.5
           on event.input port=ping > say
           say debug.log text="heard"
           tick event.tick"#,
    );
    let mut debugger = folder.debugger();
    debugger.breakpoints.push(Breakpoint::new(at("say")));
    play_to(&mut debugger, 99);
    let back = [(); 5].map(|()| {
        debugger.step_back(Object::NONE);
        while debugger.is_seeking() {
            debugger.run();
        }
        format!("{} {}", debugger.now().tick, here(&debugger))
    });
    assert_eq!(back, ["60 on", "30 send", "0 pause", "0 start", "0 -"]);
}

#[test]
fn a_breakpoint_heeds_its_condition_and_its_object() {
    let folder = Folder::running(CALLS[0], CALLS[1]);
    let mut debugger = folder.debugger();
    let stop = |debugger: &mut Debugger, node, condition: &str, object| {
        debugger.breakpoints = vec![Breakpoint { condition: condition.into(), object, ..Breakpoint::new(at(node)) }];
        seek(debugger, Moment::default());
        play_to(debugger, 20);
        (debugger.now().tick, debugger.stop().cloned())
    };
    let main = debugger.game().vm.objects()[0];
    assert_eq!(stop(&mut debugger, "grow", "n == 2", Object::NONE), (6, Some(Stop::Breakpoint)));
    assert_eq!(stop(&mut debugger, "say", "each.index == 3 and sum == 6", main), (9, Some(Stop::Breakpoint)));
    assert_eq!(stop(&mut debugger, "say", "sum > 6", main), (20, None));
    let problem = |text: &str| Some(Stop::Condition(text.into()));
    assert_eq!(
        stop(&mut debugger, "say", "sum", main),
        (3, problem("a condition must be true or false, and this is 1"))
    );
    assert_eq!(
        stop(&mut debugger, "say", "summ > 1", main).1,
        problem("there is no variable or object `summ`; did you mean `sum`?")
    );

    let rats = Folder::with_level(r#""a": (prefab: "rat", at: (0, 0)), "b": (prefab: "rat", at: (0, 0))"#);
    let mut debugger = rats.prefab("rat", "", r#""tick": (is: "event.tick")"#).debugger();
    let (b, at) = (placed(debugger.game(), "one/b"), Location { file: "rat.graph.ron".into(), node: "tick".into() });
    debugger.breakpoints.push(Breakpoint { object: b, ..Breakpoint::new(at) });
    for tick in 1..=2 {
        play_to(&mut debugger, 9);
        assert_eq!((debugger.now(), debugger.game().vm.position().unwrap().object), (Moment { tick, step: 2 }, b));
    }
}

#[test]
fn watching_a_list_that_a_loop_fills_copies_nothing() {
    let bytes = |items: u32| {
        let nodes = format!(
            "start event.start > each\n each flow.for from=1 to={items} body> push
             push list.push name=all item=<each.index > read\n read var.capture value=`all`"
        );
        let folder = Folder::running(r#"variables: {"all": (type: List(Int))}"#, &nodes);
        folder.edit("project.ron", "steps: 500", "steps: 9000");
        let mut debugger = folder.debugger();
        allocation_counter::measure(|| play_to(&mut debugger, 1)).bytes_total
    };
    assert!(bytes(4000) < 5 * bytes(1000));
}

#[test]
fn a_game_without_probes_still_goes_back_by_ticks() {
    let folder = Folder::running(CALLS[0], CALLS[1]);
    let mut debugger = Debugger::new(folder.load(), &Launch { is_blind: true, ..Launch::default() }).unwrap();
    debugger.breakpoints.push(Breakpoint::new(at("say")));
    play_to(&mut debugger, 20);
    seek(&mut debugger, Moment { tick: 7, step: 0 });
    assert_eq!(debugger.watch("main.sum", Object::NONE), Ok(3.into()));
    assert_eq!((steps(&mut debugger, &[Step::Into]).as_str(), debugger.now().tick), ("-", 8));
}

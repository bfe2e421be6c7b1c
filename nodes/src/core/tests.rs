//! Runs the cases in `cases.txt`, which describes their form, as compiled graphs in every mode.

use std::sync::Arc;

use wirework_graph::{Documents, check, check_expression, expr, signature::Kind, text};
use wirework_vm::{Compiled, Library, Options, Output, Vm};

const CASES: &str = include_str!("cases.txt");
const PROJECT: &str = r#"Project(
    format: 1,
    tick_rate: 10,
    structs: { "Item": { "name": Text, "price": Int } },
    constants: {
        "stock": (type: Map(Text, Int), value: Map([(Text("nail"), Int(9)), (Text("axe"), Int(1))])),
        "nan": (type: Float, value: Float(NaN)),
        "most": (type: Int, value: Int(9223372036854775807)),
        "least": (type: Int, value: Int(-9223372036854775808)),
    },
    events: { "ping": {} },
    limits: (value_size: 1000),
)"#;

#[test]
fn every_case_gives_its_result() {
    let library = Arc::new(super::core());
    let wrong = cases().filter_map(|(case, wanted)| {
        let actual = outcome(&library, case);
        (actual != wanted).then(|| format!("{case} => {actual}\n    wanted {wanted}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}

#[test]
fn every_node_has_a_case() {
    let (own, all) = (Library::<()>::new(), super::core::<()>());
    for node in all.catalog().iter().filter(|node| own.catalog().get(&node.id).is_none()) {
        let call = format!("{}(", node.short_name());
        let uses = |case: &str| case.contains(node.id.as_str()) || (node.kind == Kind::Pure && case.contains(&call));
        assert!(cases().any(|(case, _)| uses(case)), "no case uses {}", node.id);
    }
}

#[test]
fn rolls_follow_their_odds() {
    let library = Arc::new(super::core());
    let odds: [(&str, &[(&str, f64)]); 6] = [
        ("random.int min=-1; max=1", &[("out -1", 1.0 / 3.0), ("out 0", 1.0 / 3.0), ("out 1", 1.0 / 3.0)]),
        ("random.int min=const.least; max=const.most", &[("out -", 0.5)]),
        ("random.float min=1; max=5", &[("out 1.", 0.25), ("out 4.", 0.25)]),
        ("random.chance probability=0.2", &[("true", 0.2)]),
        ("random.pick list=['a', 'b']", &[("out a 0", 0.5), ("out b 1", 0.5)]),
        ("random.weighted list=[1, 0, 3]", &[("out 1 0", 0.25), ("out 0", 0.0), ("out 3 2", 0.75)]),
    ];
    for (node, shares) in odds {
        let rolls = outcome(&library, &format!("{node} <- {}", "in ".repeat(1000)));
        for (result, share) in shares {
            let seen = rolls.matches(&format!(":{result}")).count() as f64 / 1000.0;
            assert!((seen - share).abs() <= share * 0.2, "{node}: `{result}` has a share of {seen}");
        }
    }
}

fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = CASES.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split_once(" =>").map(|(case, wanted)| (case, wanted.trim())).unwrap())
}

fn outcome(library: &Arc<Library<()>>, case: &str) -> String {
    let mut documents = Documents { project: text::read("project.ron", PROJECT).unwrap(), ..Documents::default() };
    let (graph, inputs) = match case.split_once(" <- ") {
        Some((node, inputs)) => (driven(library, node, inputs), inputs),
        None => (in_turn(library, &documents, case), ""),
    };
    documents.graphs.insert("case.graph.ron".into(), text::read(case, &format!("Graph(format: 1, {graph})")).unwrap());
    let checked = check(&documents, library.catalog());
    let [plain, other] = [true, false].map(|optimise| {
        let compiled = Compiled::new(&checked, library.clone(), Options { optimise, probes: false });
        compiled.map_or_else(|error| format!("error: {}", error.message), |compiled| run(&compiled, inputs, !optimise))
    });
    assert_eq!(plain, other, "{case}: unoptimised and reloaded, it differs");
    plain
}

fn run(compiled: &Compiled<()>, inputs: &str, reloads: bool) -> String {
    let mut vm = Vm::new(compiled, 1);
    let object = vm.spawn_graph(&mut (), "case").unwrap();
    let mut seen = Vec::new();
    for input in std::iter::once(".").chain(inputs.split_whitespace()) {
        if input != "." {
            vm.send(object, &format!("to_{input}"), &[]).unwrap();
        }
        vm.run_tick(&mut ()).unwrap();
        seen.extend(vm.take_output().map(|output| match output {
            Output::Log { tick: 0, text, .. } => text.to_string(),
            Output::Log { tick, text, .. } => format!("{tick}:{text}"),
            Output::Fault(fault) => format!("fault: {}", fault.cause.split(" would be in").next().unwrap()),
            other => panic!("{other:?}"),
        }));
        if reloads {
            let image = vm.image().unwrap();
            vm = Vm::new(compiled, 2);
            assert_eq!(vm.restore(&mut (), &image), [""; 0]);
        }
    }
    seen.join(", ")
}

/// `id pin=expression; setting=@name` as a node's fields.
fn node(written: &str) -> (&str, String) {
    let (id, pins) = written.split_once(' ').unwrap_or((written, ""));
    let pins =
        pins.split("; ").filter_map(|pin| pin.split_once('=')).map(|(pin, value)| match value.strip_prefix('@') {
            Some(name) => format!(r#""{pin}": Name("{name}"),"#),
            None => format!(r#""{pin}": Expr("{value}"),"#),
        });
    (id, format!(r#"is: "{id}", with: {{ {} }}"#, pins.collect::<String>()))
}

fn log(id: &str, text: &str, args: &str) -> String {
    format!(r#""{id}": (is: "debug.log", with: {{ "text": Text("{text}") }}, args: {{ {args} }}),"#)
}

/// A graph with a port for each input of one node, which logs each output that the node takes.
fn driven(library: &Library<()>, written: &str, inputs: &str) -> String {
    let (id, fields) = node(written);
    let signature = library.catalog().get(id).unwrap();
    let inputs: std::collections::BTreeSet<_> = inputs.split_whitespace().filter(|input| *input != ".").collect();
    let numbered = ["1", "2", "3"].into_iter().filter(|_| signature.flow_out.numbered);
    let shown: String = signature.outputs.iter().map(|pin| format!(" {{{pin}}}")).collect();
    let args: String = signature.outputs.iter().map(|pin| format!(r#""{pin}": Wire("it.{pin}"),"#)).collect();
    let (mut ports, mut nodes, mut wires) = (String::new(), String::new(), String::new());
    for input in inputs {
        ports += &format!(r#""to_{input}": {{}},"#);
        nodes += &format!(
            r#""on_{input}": ({}, then: {{ "out": ["it.{input}"] }}),"#,
            node(&format!("event.input port=@to_{input}")).1
        );
    }
    for output in numbered.chain(signature.flow_out.named.iter().map(|name| name.as_str())) {
        wires += &format!(r#""{output}": ["say_{output}"],"#);
        nodes += &log(&format!("say_{output}"), &format!("{output}{shown}"), &args);
    }
    format!(r#"inputs: {{ {ports} }}, nodes: {{ {nodes} "it": ({fields}, then: {{ {wires} }}) }}"#)
}

/// A graph that sets `x`, runs some steps, and logs an expression.
fn in_turn(library: &Library<()>, documents: &Documents, case: &str) -> String {
    let parts: Vec<_> = case.split(" | ").collect();
    let (shown, before) = parts.split_last().unwrap();
    let (mut variables, mut steps) = (String::new(), vec!["event.start".to_owned()]);
    if let Some((start, rest)) = before.split_first() {
        let schema = check(documents, library.catalog()).schema;
        let value = check_expression(&schema, library.catalog(), None, &[], &expr::parse(start).unwrap()).unwrap();
        variables = format!(r#""x": (type: {})"#, text::write_value(&value.ty));
        steps.push(format!("var.set name=@x; value={start}"));
        steps.extend(rest.iter().map(|step| step.to_string()));
    }
    let step =
        |(at, step): (usize, &String)| format!(r#""n{at}": ({}, then: {{ "out": ["n{}"] }}),"#, node(step).1, at + 1);
    let nodes: String = steps.iter().enumerate().map(step).collect();
    let args = if shown.contains("value") && steps.len() > 1 {
        format!(r#""value": Wire("n{}.value")"#, steps.len() - 1)
    } else {
        String::new()
    };
    let shown: Vec<_> = shown.split(" & ").map(|each| format!("{{{each}}}")).collect();
    let heard = format!(
        r#""hear": ({}, then: {{ "out": ["heard"] }}), {}"#,
        node("event.input port=@ping").1,
        log("heard", "ping", "")
    );
    format!(
        "variables: {{ {variables} }}, nodes: {{ {nodes} {heard} {} }}",
        log(&format!("n{}", steps.len()), &shown.join(" "), &args)
    )
}

//! Runs one graph, with no host and no files.

use wirework::{Output, Scripts, Vm};

const GREETER: &str = r#"Graph(format: 1, inputs: { "greet": { "name": Text } }, nodes: {
    "asked": (is: "event.input", with: { "port": Name("greet") }, then: { "out": ["pause"] }),
    "pause": (is: "flow.wait", with: { "seconds": Float(0.5) }, then: { "out": ["say"] }),
    "say": (is: "debug.log", with: { "text": Text("Hello, {who}!") }, args: { "who": Wire("asked.name") }),
})"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let compiled = Scripts::new().with("greeter.graph.ron", GREETER).compile(wirework::nodes::core())?;
    let mut vm = Vm::new(&compiled, 0);
    let greeter = vm.spawn_graph(&mut (), "greeter")?;
    vm.send(greeter, "greet", &[("name", "world".into())])?;
    for _ in 0..60 {
        vm.run_tick(&mut ())?;
        for output in vm.take_output() {
            if let Output::Log { tick, text, .. } = output {
                println!("tick {tick}: {text}");
            }
        }
    }
    Ok(())
}

//! The one helper that runs a behaviour test, in every mode.

use std::sync::{Arc, LazyLock};

use wirework::{Backend, Compiled, Halt, Library, Output, Save, Vm};
use wirework_graph::{Documents, check, text};
use wirework_vm::Options;

use crate::sketch;

pub static LIBRARY: LazyLock<Arc<Library<()>>> = LazyLock::new(|| Arc::new(wirework::nodes::core()));

/// A small project. Its graph `main`, if it has one, runs on an object of its own.
#[derive(Clone, Default)]
pub struct Project(pub Documents);

/// A project with one graph.
pub fn main_graph(header: &str, nodes: &str) -> Project {
    Project::default().graph("main", header, nodes)
}

impl Project {
    pub fn graph(mut self, name: &str, header: &str, nodes: &str) -> Self {
        self.0.graphs.insert(format!("{name}.graph.ron").into(), sketch::graph(header, nodes));
        self
    }

    /// Sets `project.ron`'s fields.
    pub fn settings(mut self, fields: &str) -> Self {
        self.0.project = text::read("project.ron", &format!("Project(format: 1, {fields})")).unwrap();
        self
    }

    /// Adds a graph, and a prefab of the same name that has it.
    pub fn actor(self, name: &str, header: &str, nodes: &str) -> Self {
        self.graph(name, header, nodes).prefab(name, &format!("behaviours: [(graph: \"{name}\")]"))
    }

    pub fn prefab(mut self, name: &str, fields: &str) -> Self {
        let prefab = text::read(name, &format!("Prefab(format: 1, {fields})")).unwrap();
        self.0.prefabs.insert(format!("{name}.prefab.ron").into(), prefab);
        self
    }

    pub fn level(mut self, name: &str, fields: &str) -> Self {
        let level = text::read(name, &format!("Level(format: 1, {fields})")).unwrap();
        self.0.levels.insert(format!("{name}.level.ron").into(), level);
        self
    }

    pub fn compile(&self, options: Options) -> Compiled<()> {
        Compiled::new(&check(&self.0, LIBRARY.catalog()), LIBRARY.clone(), options)
            .unwrap_or_else(|error| panic!("{error}"))
    }

    /// A VM that is ready for tick 0.
    pub fn start(&self, compiled: &Compiled<()>) -> Vm<()> {
        let mut vm = Vm::new(compiled, 7);
        vm.start(&mut (), None).unwrap();
        if self.0.graphs.contains_key("main.graph.ron") {
            vm.spawn_graph(&mut (), "main").unwrap();
        }
        vm
    }

    /// The lines of tick 0 and this many more, which must be the same in every mode, as must each tick's state hash.
    ///
    /// The modes are optimised or not, with probes and a pause before every node, as machine code, and loaded afresh
    /// after every tick.
    pub fn lines(&self, ticks: u64) -> Vec<String> {
        let [plain, fast, probed] = [(false, false), (true, false), (true, true)]
            .map(|(optimise, probes)| self.compile(Options { optimise, probes }));
        let mut vms = [&plain, &fast, &probed, &fast, &fast].map(|compiled| self.start(compiled));
        let backends = [Backend::Vm, Backend::Vm, Backend::Vm, Backend::Eager, Backend::Vm];
        vms.iter_mut().zip(backends).for_each(|(vm, backend)| vm.set_backend(backend));
        let mut lines = Vec::new();
        for tick in 0..=ticks {
            let outcomes = vms.each_mut().map(|vm| (run_tick(vm), vm.image().ok()));
            for (mode, outcome) in ["optimised", "paused", "native", "reloaded"].iter().zip(&outcomes[1..]) {
                assert_eq!(outcome.0, outcomes[0].0, "the {mode} run's lines differ on tick {tick}, after {lines:?}");
                assert_eq!(outcome.1, outcomes[0].1, "the {mode} run's state differs on tick {tick}");
            }
            let [(said, _), .., (_, image)] = outcomes;
            lines.extend(said);
            let Some(image) = image else { break };
            let save = Save::<()>::decode(&Save { vm: image, host: () }.encode().unwrap()).unwrap();
            // A save must also pass between the two ways of compiling, and between the backends.
            vms[4] = Vm::new(if tick % 2 == 0 { &plain } else { &fast }, 0);
            vms[4].set_backend(if tick % 3 == 0 { Backend::Eager } else { Backend::Vm });
            assert_eq!(vms[4].restore(&mut (), &save.vm), [""; 0]);
        }
        lines
    }

    /// Checks the lines of the first 130 ticks, which are written here with `; ` between them.
    #[track_caller]
    pub fn says(&self, expected: &str) {
        assert_eq!(self.lines(130).join("; "), expected);
    }
}

/// Runs one tick, pausing wherever it can. A log is `TICK TEXT`, and a fault `TICK fault NODE`.
pub fn run_tick(vm: &mut Vm<()>) -> Vec<String> {
    let stopped = loop {
        vm.pause_at(Some(0));
        match vm.run_tick(&mut ()) {
            Err(Halt::Paused) => {}
            Err(Halt::Stopped(fault)) => break Some(format!("{} stopped", fault.tick)),
            Err(other) => panic!("{other}"),
            Ok(()) => break None,
        }
    };
    let line = |output| match output {
        Output::Log { tick, text, .. } => format!("{tick} {text}"),
        Output::Fault(fault) => format!("{} fault {}", fault.tick, fault.at.node),
        other => format!("{other:?}"),
    };
    vm.take_output().map(line).chain(stopped).collect()
}

/// Runs some ticks, and joins their lines with `; `.
pub fn run_ticks(vm: &mut Vm<()>, ticks: u64) -> String {
    (0..ticks).flat_map(|_| run_tick(vm)).collect::<Vec<_>>().join("; ")
}

//! Lays out rows, globals and ports, and lists who handles what.

use wirework_graph::{
    Code, Diagnostic, Place,
    model::{Busy, Checked, Declared, ExprKind, GraphId, Named, Op, Page, PortKind, Root, Schema, Trigger, Vertex},
    signature::{Catalog, NodeTypeId},
};

use super::{plan::Plans, reads::Dependencies};
use crate::{
    Object, Ordered, Value,
    program::{
        Direct, Entry, GraphCode, Handler, HandlerId, Label, Memory, Part, Point, PortCode, Program, Receiver,
        Variables,
    },
    value::{Cells, Kind, Layout},
};

/// A program with everything but code.
pub(super) fn program(
    checked: &Checked,
    catalog: &Catalog,
    dependencies: &Dependencies,
    plans: &Plans,
    probes: bool,
) -> Result<Program, Diagnostic> {
    let schema = &checked.schema;
    let mut program = Program {
        schema: schema.clone(),
        limits: schema.project.limits,
        tick_rate: schema.project.tick_rate().into(),
        bodies: checked.bodies.clone(),
        graphs: Vec::new(),
        ports: ports(schema),
        handlers: Vec::new(),
        globals: variables(schema, &schema.globals),
        tick_order: Vec::new(),
        conditional: schema.placements.iter().filter_map(|(id, _, of)| Some((id, of.present.clone()?))).collect(),
        code: Vec::new(),
        origins: Vec::new(),
        units: Vec::new(),
        points: [Label::Root, Label::Side].map(|label| Point { label, ..Point::default() }).into(),
        contexts: Vec::new(),
        calls: Vec::new(),
        sites: Vec::new(),
        constants: Vec::new(),
        project_constants: Ordered::default(),
        evaluations: None,
        renamed_pins: (catalog.iter().enumerate().filter(|(_, signature)| !signature.migrations.is_empty()))
            .map(|(index, signature)| {
                let renamed = signature.migrations.iter().flat_map(|migration| migration.renamed);
                (NodeTypeId::new(index), renamed.map(|(old, new)| ((*old).into(), (*new).into())).collect())
            })
            .collect(),
        function_entries: Vec::new(),
        heap_extent: 0,
        bound_functions: checked.bound_functions.clone(),
        probes,
        #[cfg(feature = "native")]
        machine_code: Default::default(),
    };
    let sizes = sizes(checked);
    for graph in schema.graphs.ids() {
        let mut code = row(checked, catalog, graph, &sizes);
        handlers(&mut program, &mut code, graph, plans);
        code.variables.words.resize(code.variables.layout.words, 0);
        program.graphs.push(code);
    }
    for (graph, body) in schema.graphs.ids().zip(&checked.bodies) {
        body.nodes.iter().for_each(|node| note_use(&mut program, graph, &node.op));
    }
    note_watches(&mut program, dependencies);
    // An emit of these graphs does more than follow links.
    let nodes = checked.bodies.iter().flat_map(|body| &body.nodes);
    let placed: Vec<_> = nodes
        .filter_map(
            |node| if let Op::Place { graph, .. } | Op::Open { graph, .. } = node.op { Some(graph) } else { None },
        )
        .collect();
    for (port, declared) in program.ports.iter_mut().zip(schema.ports.values()) {
        port.is_plain = port.is_small()
            && !probes
            && !port.overheard
            && matches!(declared.kind, PortKind::Output(graph) if !placed.contains(&graph));
    }
    program.tick_order = schema.graphs.ids().filter(|graph| !program[*graph].tick.is_empty()).collect();
    program.tick_order.sort_by_key(|graph| (schema.graphs[*graph].order, &schema.graphs[*graph].file));
    within_limits(&program).map(|()| program)
}

/// Finds the ports whose events need nothing but a jump, once their handlers have entries.
pub(super) fn direct_ports(program: &mut Program) {
    for (index, declared) in program.schema.ports.values().enumerate() {
        let port = &program.ports[index];
        let [Receiver { graph, ref handlers }] = port.receivers[..] else { continue };
        let (handler, id) = (&program[handlers[0]], handlers[0]);
        let is_plain =
            handlers.len() == 1 && handler.guard.is_none() && handler.state.is_none() && handler.busy_word.is_none();
        if is_plain && port.is_small() && !port.awaited && !matches!(declared.kind, PortKind::Output(_)) {
            let direct = Direct { graph, handler: id, entry: handler.entry, has_word: port.layout.words > 0 };
            program.ports[index].direct = Some(direct);
        }
    }
}

fn within_limits(program: &Program) -> Result<(), Diagnostic> {
    const MOST: usize = 60_000;
    let schema = &program.schema;
    let error = |file: String, what| {
        Err(Diagnostic::new(Code::Limit, Place::file(file), format!("there are more than {MOST} {what}")))
    };
    for (_, name, prefab) in schema.prefabs.iter() {
        if prefab.behaviours.iter().map(|behaviour| usize::from(program[behaviour.graph].size)).sum::<usize>() > MOST {
            return error(format!("{name}.prefab.ron"), "behaviours and placed graphs in this prefab");
        }
    }
    if schema.levels.len() > MOST { error("project.ron".into(), "levels") } else { Ok(()) }
}

fn ports(schema: &Schema) -> Vec<PortCode> {
    let mut shapes = Ordered::default();
    let port = |port: &wirework_graph::model::Port| {
        let (layout, fields) = Layout::of(schema, port.params.values());
        let shape = shapes.insert_full(Vec::from_iter(port.params.0.clone()), ()).0;
        PortCode { layout, fields, shape, ..PortCode::default() }
    };
    schema.ports.values().map(port).collect()
}

fn variables(schema: &Schema, declared: &Named<usize, Declared>) -> Variables {
    let (layout, fields) = Layout::of(schema, declared.values().map(Declared::ty));
    let (mut words, mut heap, mut placed) = (vec![0; layout.words], vec![Value::default(); layout.heap], Vec::new());
    for (index, _, variable) in declared.iter() {
        let mut names_placement = false;
        variable.value.walk(&mut |part| names_placement |= matches!(part.kind, ExprKind::Placement(_)));
        placed.extend(names_placement.then_some(index));
        let value = Value::of_literal(schema, &variable.value, &mut |_| Object::NONE);
        Cells { words: &mut words, heap: &mut heap }.set(fields[index], value);
    }
    let flags = vec![false; fields.len() + 1];
    Variables { layout, fields, watched: flags.clone(), written: flags, words, heap, placed }
}

/// Each graph's [`GraphCode::size`]. The checker has bounded it, and ruled out cycles.
fn sizes(checked: &Checked) -> Vec<u16> {
    let placed = |graph: usize| {
        checked.bodies[graph]
            .nodes
            .iter()
            .filter_map(|node| if let Op::Place { graph, .. } = node.op { Some(graph.index()) } else { None })
    };
    let mut sizes = vec![0; checked.bodies.len()];
    let mut pending: Vec<_> = (0..sizes.len()).collect();
    while let Some(graph) = pending.pop() {
        if sizes[graph] > 0 {
            continue;
        }
        let unknown: Vec<_> = placed(graph).filter(|inner| sizes[*inner] == 0).collect();
        if unknown.is_empty() {
            sizes[graph] = 1 + placed(graph).map(|inner| sizes[inner]).sum::<u16>();
        } else {
            pending.push(graph);
            pending.extend(unknown);
        }
    }
    sizes
}

fn row(checked: &Checked, catalog: &Catalog, graph: GraphId, sizes: &[u16]) -> GraphCode {
    let (schema, interface) = (&*checked.schema, &checked.schema.graphs[graph]);
    let mut code = GraphCode { variables: variables(schema, &interface.variables), size: 1, ..GraphCode::default() };
    let row = &mut code.variables;
    if let Some(initial) = interface.initial {
        code.state = Some(row.layout.add_word());
        row.words.push(initial.index() as u64);
    }
    code.states.resize(interface.states.len(), Default::default());
    for (index, node) in checked.bodies[graph.index()].iter() {
        for (pin, output) in node.shape.outputs.iter().enumerate() {
            if node.read_early[pin] && !matches!(node.page, Page::Function(_)) {
                let field = row.layout.add(Kind::of(schema, &output.ty));
                row.heap.extend((field.kind == Kind::Heap).then(|| Value::default_of(schema, &output.ty)));
                code.latest.insert((index, pin), field);
            }
        }
        match &node.op {
            Op::Native(native) if catalog[native.id].memory > 0 || catalog[native.id].has_alarm => {
                let start = row.layout.words;
                row.layout.words += catalog[native.id].memory;
                code.memory.insert(index, Memory { words: start..row.layout.words, alarm: None });
            }
            Op::Place { graph, variables, .. } => {
                let variables = variables.iter().filter(|(_, value)| value.is_literal()).cloned().collect();
                code.parts.push(Part { node: index, graph: *graph, offset: code.size, variables });
                code.size += sizes[graph.index()];
            }
            _ => {}
        }
    }
    code
}

fn handlers(program: &mut Program, code: &mut GraphCode, graph: GraphId, plans: &Plans) {
    let body = program.bodies[graph.index()].clone();
    let mut all: Vec<_> = body
        .iter()
        .flat_map(|(node, checked)| {
            checked.handlers.iter().enumerate().map(move |(index, handler)| (node, index, handler))
        })
        .collect();
    all.sort_by_key(|(.., handler)| handler.order);
    code.handlers = program.handlers.len()..program.handlers.len() + all.len();
    for (node, index, handler) in all {
        let id = HandlerId::new(program.handlers.len());
        let state = if let Page::State(state) = body[node].page { Some(state) } else { None };
        let parks = plans.graphs[graph.index()]
            .parks(handler.output.map_or(Vertex::In(node), |output| Vertex::Out(node, output)));
        let busy_word = (parks && handler.busy != Busy::Parallel).then(|| code.variables.layout.add_word());
        code.flows_in_states |= (parks || handler.trigger == Trigger::Alarm) && state.is_some();
        match (handler.trigger, state) {
            (Trigger::Start, _) => code.start.push(id),
            (Trigger::Tick, _) => code.tick.push(id),
            (Trigger::Enter, Some(state)) => code.states[state.index()][0].push(id),
            (Trigger::Exit, Some(state)) => code.states[state.index()][1].push(id),
            (Trigger::Enter | Trigger::Exit, None) => {}
            (Trigger::Alarm, _) => code.memory[&node].alarm = Some((code.variables.layout.add_word(), id)),
            (Trigger::Port(port) | Trigger::Placement(port, _) | Trigger::Part(port), _) => {
                let is_output = matches!(program.schema.ports[port].kind, PortKind::Output(_));
                let port = &mut program.ports[port.index()];
                port.overheard |= is_output && !matches!(handler.trigger, Trigger::Part(_));
                match port.receivers.last_mut().filter(|receiver| receiver.graph == graph) {
                    Some(receiver) => receiver.handlers.push(id),
                    None => port.receivers.push(Receiver { graph, handlers: vec![id] }),
                }
            }
        }
        let part = code.parts.iter().find(|part| part.node == node).map_or(0, |part| part.offset);
        let (trigger, busy, entry) = (handler.trigger, handler.busy, Entry::default());
        program.handlers.push(Handler {
            graph,
            node,
            index,
            trigger,
            busy,
            busy_word,
            state,
            part,
            entry,
            guard: None,
        });
    }
}

fn note_use(program: &mut Program, graph: GraphId, op: &Op) {
    let mut written =
        |graph: GraphId, variable: usize| program.graphs[graph.index()].variables.written[variable] = true;
    match (op, op.place().map(|place| place.root)) {
        (_, Some(Root::Variable(variable))) => written(graph, variable),
        (_, Some(Root::Other(other, variable))) => written(other, variable),
        (_, Some(Root::Global(global))) => program.globals.written[global] = true,
        (Op::Spawn { variables, .. }, _) => {
            variables.iter().for_each(|(graph, variable, _)| written(*graph, *variable))
        }
        (Op::Open { graph, variables, .. }, _) => variables.iter().for_each(|(variable, _)| written(*graph, *variable)),
        (Op::Place { graph, variables, .. }, _) => {
            variables
                .iter()
                .filter(|(_, value)| !value.is_literal())
                .for_each(|(variable, _)| written(*graph, *variable));
        }
        (Op::WaitEvent { port, .. }, _) => {
            let is_output = matches!(program.schema.ports[*port].kind, PortKind::Output(_));
            let port = &mut program.ports[port.index()];
            (port.awaited, port.overheard) = (true, is_output);
        }
        (Op::Cancel(port), _) => program.ports[port.index()].cancellable = true,
        _ => {}
    }
}

fn note_watches(program: &mut Program, dependencies: &Dependencies) {
    for ((graph, _), reads) in &dependencies.0 {
        reads.variables.iter().for_each(|variable| program.graphs[graph.index()].variables.watched[*variable] = true);
        reads.globals.iter().for_each(|global| program.globals.watched[*global] = true);
        for other in &reads.graphs {
            let code = &mut program.graphs[other.index()];
            code.watched_from_outside = true;
            for (index, _, variable) in program.schema.graphs[*other].variables.iter() {
                code.variables.watched[index] |= variable.exposed;
            }
        }
    }
}

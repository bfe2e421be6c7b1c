//! The compiler: checked graphs become typed control-flow IR, and that becomes register bytecode.
//!
//! `declare` lays out rows, ports and handlers, and `plan` works out how each graph's flows branch and wait. Then each
//! unit goes through `lower`, `optimise`, `legalise`, `allocate` and `emit`.

mod allocate;
mod declare;
mod emit;
mod groups;
mod ir;
mod legalise;
mod liveness;
mod lower;
mod optimise;
mod plan;
mod reads;

use wirework_graph::{
    Code, Diagnostic, Place,
    model::{Checked, FunctionId, GraphId, Schema},
    signature::Catalog,
};

use self::{ir::Ir, plan::Plan, reads::Dependencies};
use crate::{
    Options, node,
    program::{Entry, Program, Unit, UnitId},
};

/// Compiles a project that has no check errors.
pub(crate) fn compile(
    checked: &Checked,
    catalog: &Catalog,
    code: &[Vec<node::Code>],
    options: Options,
) -> Result<Program, Diagnostic> {
    let schema = &*checked.schema;
    let dependencies = Dependencies::new(checked, catalog);
    let plans = plan::all(checked, catalog)?;
    let mut program = declare::program(checked, catalog, &dependencies, &plans, options.probes)?;
    // Functions and shared values are called before they are compiled, so their units come first.
    let mut shared_units = Vec::new();
    let mut units = schema.functions.len();
    for body in &checked.bodies {
        shared_units.push(units);
        units += body.shared.len();
    }
    program.units.resize(units, Unit::default());
    let gauges = checked.bodies.iter().filter(|_| options.probes).map(|body| lower::gauges(body)).collect();
    let inputs = Inputs { checked, schema, catalog, code, dependencies, plans, shared_units, gauges, options };
    let mut compiler = Compiler { inputs: &inputs, program, entries: vec![0; units], templates: Default::default() };
    if options.optimise && !options.probes {
        compiler.templates = lower::templates(&mut compiler);
    }
    for graph in schema.graphs.ids() {
        lower::graph(&mut compiler, graph).map_err(|TooLarge| too_large(schema, graph))?;
    }
    let Compiler { mut program, entries, .. } = compiler;
    emit::link(&mut program, &entries);
    if options.optimise {
        emit::fuse_range_tests(&mut program.code);
    }
    if options.optimise && !options.probes {
        declare::direct_ports(&mut program);
    }
    program.function_entries = entries;
    #[cfg(feature = "native")]
    if !options.probes {
        program.machine_code = crate::run::MachineCode::new(program.code.len());
    }
    Ok(program)
}

/// What every stage reads.
struct Inputs<'a> {
    checked: &'a Checked,
    schema: &'a Schema,
    catalog: &'a Catalog,
    code: &'a [Vec<node::Code>],
    dependencies: Dependencies,
    plans: plan::Plans,
    /// The unit of each graph's first shared value.
    shared_units: Vec<usize>,
    /// By graph, if there are probes.
    gauges: Vec<lower::Gauges>,
    options: Options,
}

struct Compiler<'a> {
    inputs: &'a Inputs<'a>,
    program: Program,
    /// Where each function and shared value starts.
    entries: Vec<u32>,
    templates: lower::Templates,
}

/// A unit needs more slots than a frame has, or more work than any real graph does.
struct TooLarge;

/// The most (value, place) pairs that an analysis of live values may find.
const MAX_LIVE: usize = 30_000_000;

fn too_large(schema: &Schema, graph: GraphId) -> Diagnostic {
    let place = Place::file(schema.graphs[graph].file.clone());
    Diagnostic::new(Code::Limit, place, "this graph's flows hold too many values at once, or nest too deeply")
        .with_help("keep values in variables, or split it into functions")
}

impl Inputs<'_> {
    fn plan(&self, graph: GraphId) -> &Plan {
        &self.plans.graphs[graph.index()]
    }

    fn function_unit(function: FunctionId) -> UnitId {
        UnitId::new(function.index())
    }

    fn shared_unit(&self, graph: GraphId, shared: usize) -> UnitId {
        UnitId::new(self.shared_units[graph.index()] + shared)
    }
}

impl Compiler<'_> {
    fn new_unit(&mut self) -> UnitId {
        self.program.units.push(Unit::default());
        UnitId::new(self.program.units.len() - 1)
    }

    /// Turns a unit's IR into bytecode, and gives the entry of each of its starts.
    fn finish(&mut self, mut ir: Ir) -> Result<Vec<Entry>, TooLarge> {
        legalise::initialise(&mut ir, &mut self.program)?;
        optimise::tidy_blocks(&mut ir);
        if self.inputs.options.optimise {
            optimise::optimise(&mut ir)?;
        }
        legalise::operands(&mut ir);
        let live = liveness::Liveness::new(&ir)?;
        legalise::drop_dead_values(&mut ir, &live);
        let slots = allocate::allocate(&ir, &live)?;
        Ok(emit::unit(ir, &slots, &mut self.program))
    }
}

//! A compiled project, and the choices of how it is compiled and run.

use std::sync::Arc;

use wirework_graph::{Diagnostic, model::Checked};

use crate::{Library, bytecode::Instr, compile, program::Program};

/// How a project is compiled. Neither setting changes what graphs can observe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether to optimise.
    pub optimise: bool,
    /// Whether each node notes that it runs, for traces, coverage and the debugger.
    pub probes: bool,
}

/// What runs graphs, which changes nothing that they do.
///
/// The interpreter runs a program that has probes, and any where machine code is not [available](Self::is_available).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The bytecode interpreter alone.
    Vm,
    /// Machine code for whatever runs often, and the interpreter for the rest.
    #[default]
    Native,
    /// Machine code for everything, made when it first runs. This is for testing the backend itself.
    Eager,
}

/// A compiled project. It is cheap to clone, and any number of VMs can run it at once.
pub struct Compiled<H> {
    pub(crate) program: Arc<Program>,
    pub(crate) library: Arc<Library<H>>,
}

impl Default for Options {
    fn default() -> Self {
        Self { optimise: true, probes: false }
    }
}

impl Backend {
    /// Whether this build has it, and this machine lets it run.
    pub fn is_available(self) -> bool {
        #[cfg(feature = "native")]
        return self == Self::Vm || crate::run::MachineCode::is_available();
        #[cfg(not(feature = "native"))]
        return self == Self::Vm;
    }
}

impl<H> Compiled<H> {
    /// Compiles a project that was checked against the library's catalog. The error is the first that it has.
    #[doc(hidden)]
    pub fn new(checked: &Checked, library: Arc<Library<H>>, options: Options) -> Result<Self, Diagnostic> {
        if let Some(error) = checked.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            return Err(error.clone());
        }
        Ok(Self { program: Arc::new(compile::compile(checked, library.catalog(), library.code(), options)?), library })
    }

    /// How many bytes of machine code have been made for it so far. They are freed with its last VM and snapshot.
    #[doc(hidden)]
    pub fn machine_code_size(&self) -> usize {
        #[cfg(feature = "native")]
        return self.program.machine_code.size();
        #[cfg(not(feature = "native"))]
        return 0;
    }

    /// Its bytecode as text, with each instruction's node. The form is not stable.
    #[doc(hidden)]
    pub fn disassemble(&self) -> String {
        let program = &*self.program;
        let line = |(pc, instr): (usize, &Instr)| {
            let (graph, node) = program.origins[pc];
            let node = program.bodies[graph.index()].nodes.get(node.index()).map_or("", |node| &node.id);
            let service = match instr {
                Instr::Service { site } => format!(" {:?}", program.sites[*site as usize].service),
                _ => String::new(),
            };
            format!("{pc:5}  {node:16} {instr:?}{service}\n")
        };
        program.code.iter().enumerate().map(line).collect()
    }
}

impl<H> Clone for Compiled<H> {
    fn clone(&self) -> Self {
        Self { program: self.program.clone(), library: self.library.clone() }
    }
}

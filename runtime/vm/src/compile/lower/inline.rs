//! Copies small functions into their callers.
//!
//! Only a function that works on words alone and cannot fault is copied, so no call trail ever misses it. Its call
//! still counts as a step, and towards the depth of calls.

use wirework_graph::model::{FunctionId, GraphId, NodeIndex, Page};

use super::{Ending, Loc, Lowerer};
use crate::{
    Ordered,
    compile::{
        Compiler, Inputs,
        ir::{BlockId, Exit, Inst, Ir, Pin, Reg, Word},
        legalise, optimise,
    },
    value::{Kind, Layout},
};

/// The most nodes of a function that is tried, and the most instructions and exits of one that is copied.
const MAX_NODES: usize = 32;
const MAX_SIZE: usize = 48;

/// The code of each function that can be copied.
pub(in crate::compile) type Templates = Ordered<FunctionId, Ir>;

pub(in crate::compile) fn templates(compiler: &mut Compiler<'_>) -> Templates {
    let (inputs, mut templates) = (compiler.inputs, Templates::default());
    let mut sizes = vec![0; inputs.schema.functions.len()];
    let bodies = inputs.checked.bodies.iter().filter(|body| !body.entries.is_empty());
    for node in bodies.flat_map(|body| &body.nodes) {
        if let Page::Function(function) = node.page {
            sizes[function.index()] += 1;
        }
    }
    for (graph, body) in inputs.schema.graphs.ids().zip(&inputs.checked.bodies) {
        for &entry in &body.entries {
            let Page::Function(function) = body[entry].page else { continue };
            if sizes[function.index()] > MAX_NODES || inputs.plans.functions[function.index()] {
                continue;
            }
            templates.extend(compiler.template(graph, function, entry).map(|ir| (function, ir)));
        }
    }
    templates
}

impl Compiler<'_> {
    fn template(&mut self, graph: GraphId, function: FunctionId, entry: NodeIndex) -> Option<Ir> {
        let mut lowerer = Lowerer::new(self, graph, Inputs::function_unit(function), Ending::Function(function));
        lowerer.function(function, Some(entry));
        let mut ir = lowerer.complete().ok().filter(|ir| ir.regs.iter().all(|reg| reg.heap.is_none()))?;
        legalise::initialise(&mut ir, &mut self.program).ok()?;
        optimise::simplify(&mut ir);
        optimise::tidy_blocks(&mut ir);
        let is_plain = |exit: &Exit| matches!(exit, Exit::Jump(_) | Exit::Branch { .. } | Exit::Return { .. });
        let fits = ir.insts().count() + ir.blocks.len() <= MAX_SIZE
            && ir.insts().all(|inst| inst.is_pure() || matches!(inst, Inst::Store { .. }))
            && ir.blocks.iter().all(|block| is_plain(&block.exit));
        fits.then_some(ir)
    }
}

impl Lowerer<'_> {
    /// Calls a function that cannot park, and gives its results.
    pub(super) fn call(&mut self, function: FunctionId, args: &[Loc]) -> Vec<Loc> {
        let results = self.schema.functions[function].results.values();
        let Some(template) = self.templates.get(&function) else {
            self.pass(Pin::Out, args);
            let callee = Inputs::function_unit(function);
            self.emit(Inst::Call { callee, counted: true, point: None, keeps: Vec::new() });
            return self.receive(Pin::Out, results);
        };
        let regs: Vec<_> = template.regs.iter().map(|_| self.reg()).collect();
        let window = |lowerer: &mut Self, layout: &mut Layout, kind: Kind| {
            let first = layout.add(kind).at;
            let mut word = |at| {
                let own = template.regs.iter().position(|reg| reg.pin == Some(Pin::Window(at)));
                Word::Slot(own.map_or_else(|| lowerer.reg(), |own| regs[own]))
            };
            if kind == Kind::Vec2 { Loc::Pair(word(first), word(first + 1)) } else { Loc::Word(kind, word(first)) }
        };
        self.emit(Inst::ChargeCall);
        let mut layout = Layout::default();
        for arg in args {
            let param = window(self, &mut layout, arg.kind());
            self.copy(param, *arg);
        }
        self.splice(template, &regs);
        let mut layout = Layout::default();
        results.map(|ty| window(self, &mut layout, self.kind(ty))).collect()
    }

    /// Writes a template's blocks with these registers, and goes on in the block that its returns lead to.
    fn splice(&mut self, template: &Ir, regs: &[Reg]) {
        let blocks: Vec<BlockId> = template.blocks.iter().map(|_| self.ir.add_block()).collect();
        let [after] = self.blocks();
        let rename = |word: &mut Word| *word = word.reg().map_or(*word, |reg| Word::Slot(regs[reg.index()]));
        self.finish(Exit::Jump(blocks[template.starts[0].index()]));
        for (block, own) in template.blocks.iter().zip(&blocks) {
            self.block = *own;
            for (inst, _) in &block.code {
                let mut inst = inst.clone();
                inst.words_mut().into_iter().for_each(rename);
                inst.result().into_iter().for_each(|to| inst.set_result(regs[to.index()]));
                self.emit(inst);
            }
            let mut exit = block.exit.clone();
            exit.words_mut().into_iter().for_each(rename);
            exit.successors_mut().into_iter().for_each(|next| *next = blocks[next.index()]);
            self.finish(if matches!(exit, Exit::Return { .. }) { Exit::Jump(after) } else { exit });
        }
        self.block = after;
    }
}

//! The passes that every unit needs, optimised or not, before it can be bytecode.

use wirework_graph::Type;

use super::{
    TooLarge,
    ir::{Exit, Inst, Ir, Reg, Word},
    liveness::{Liveness, Marks},
};
use crate::{
    Value,
    bytecode::HeapAt,
    opcodes::Binary,
    program::{Loc, Program, Service},
};

/// Gives defaults to the registers that a flow can read before it has written them.
pub(super) fn initialise(ir: &mut Ir, program: &mut Program) -> Result<(), TooLarge> {
    let live = Liveness::new(ir)?;
    let rows = std::mem::take(&mut ir.rows);
    let starts =
        if rows.is_empty() { ir.starts.iter().map(|start| (*start, 0..ir.regs.len())).collect() } else { rows };
    for (start, own) in starts {
        let block = &mut ir.blocks[start.index()];
        let node = block.code.first().map_or(block.node, |(_, node)| *node);
        let unwritten = live.live_in[start.index()].iter().filter(|reg| own.contains(&reg.index()));
        let defaults = unwritten.map(|&to| match &ir.regs[to.index()].heap {
            None => Inst::Move { to, from: Word::Constant(0) },
            Some(ty) => {
                program.constants.push(Value::default_of(&program.schema, ty));
                let from = Loc::Heap(HeapAt::Constant(program.constants.len() as u32 - 1));
                Inst::Service {
                    service: Service::Copy,
                    ins: vec![from],
                    outs: vec![Loc::Heap(HeapAt::Frame(to))],
                    keeps: Vec::new(),
                }
            }
        });
        block.code.splice(0..0, defaults.map(|inst| (inst, node)));
    }
    Ok(())
}

/// Puts constants in registers wherever no instruction takes them.
pub(super) fn operands(ir: &mut Ir) {
    let mut code = Vec::new();
    for index in 0..ir.blocks.len() {
        let mut block = std::mem::take(&mut ir.blocks[index]);
        let mut load = |word: &mut Word, code: &mut Vec<_>, node| {
            if word.reg().is_none() {
                let to = ir.add_reg(None, None);
                code.push((Inst::Move { to, from: std::mem::replace(word, Word::Slot(to)) }, node));
            }
        };
        for (mut inst, node) in block.code.drain(..) {
            if let Inst::Binary { op, a: a @ Word::Constant(_), b, .. } = &mut inst
                && let Some(swapped) = op.swapped()
            {
                (*op, *a, *b) = (swapped, *b, *a);
            }
            let in_slots = match inst {
                Inst::Service { service: Service::Emit(_), .. } => 1,
                Inst::Service { service: Service::Post(_), .. } => 2,
                Inst::SetItem { from: Word::Constant(..=0xffff), .. } => 1,
                Inst::Move { .. } | Inst::Increase { .. } | Inst::Service { .. } => 0,
                Inst::Binary { op: Binary::Test(_), .. } | Inst::AddProduct { .. } | Inst::SetItem { .. } => 2,
                _ => 1,
            };
            if in_slots > 0 {
                inst.words_mut().into_iter().take(in_slots).for_each(|word| load(word, &mut code, node));
            }
            code.push((inst, node));
        }
        if let Exit::Branch { test, a: a @ Word::Constant(_), b, .. } = &mut block.exit {
            (*test, *a, *b) = (test.swapped(), *b, *a);
        }
        block.exit.words_mut().into_iter().take(1).for_each(|word| load(word, &mut code, block.node));
        block.code.append(&mut code);
        ir.blocks[index] = block;
    }
}

/// Empties a register that holds a list, map or struct as soon as nothing needs it, or the next write to the variable
/// that it came from would copy the whole value.
pub(super) fn drop_dead_values(ir: &mut Ir, live: &Liveness) {
    let shares: Vec<_> =
        ir.regs.iter().map(|reg| reg.pin.is_none() && reg.heap.as_ref().is_some_and(|ty| *ty != Type::Text)).collect();
    if !shares.contains(&true) {
        return;
    }
    let mut needed = Marks::new(ir.regs.len());
    let mut on_entry = vec![Vec::new(); ir.blocks.len()];
    for index in 0..ir.blocks.len() {
        needed.clear();
        let out: Vec<Reg> =
            live.live_out(ir, index).filter(|reg| shares[reg.index()] && needed.add(reg.index())).collect();
        let block = &mut ir.blocks[index];
        for next in block.exit.successors() {
            on_entry[next.index()]
                .extend(out.iter().filter(|reg| live.live_in[next.index()].binary_search(reg).is_err()));
        }
        block.exit.each_use(|reg| _ = needed.add(reg.index()));
        let mut reversed = Vec::with_capacity(block.code.len());
        for (mut inst, node) in std::mem::take(&mut block.code).into_iter().rev() {
            let mut dead = Vec::new();
            let mut note = |reg: Reg| {
                dead.extend((shares[reg.index()] && !needed.has(reg.index()) && !dead.contains(&reg)).then_some(reg))
            };
            inst.each_def(&mut note);
            // Nothing runs after a call that parks but the code at its point, which must come straight after it.
            if !matches!(inst, Inst::Call { .. } | Inst::Take { .. }) {
                inst.each_use(&mut note);
            }
            inst.each_def(|reg| needed.remove(reg.index()));
            inst.each_use(|reg| _ = needed.add(reg.index()));
            if let Inst::Service { service: Service::Copy, ins, outs, .. } = &inst
                && let ([Loc::Heap(HeapAt::Frame(from))], [Loc::Heap(HeapAt::Frame(to))]) = (&ins[..], &outs[..])
                && dead == [*from]
            {
                inst = Inst::Take { to: *to, from: *from };
                dead.clear();
            }
            reversed.extend(dead.into_iter().map(|reg| (Inst::Drop(reg), node)));
            reversed.push((inst, node));
        }
        block.code = reversed.into_iter().rev().collect();
    }
    for (block, mut dead) in ir.blocks.iter_mut().zip(on_entry) {
        dead.sort_unstable();
        dead.dedup();
        let node = block.node;
        block.code.splice(0..0, dead.into_iter().map(|reg| (Inst::Drop(reg), node)));
    }
}

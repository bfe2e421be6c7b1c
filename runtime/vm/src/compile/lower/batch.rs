//! One unit that runs a graph's tick handlers over all its instances, where none of them can park.

use wirework_graph::model::{GraphId, StateId, Vertex};

use super::{Ending, Lowerer, Scope};
use crate::{
    compile::{
        Compiler, TooLarge,
        ir::{BlockId, Cell, Exit, Inst, Pin, Word},
    },
    opcodes::Test,
    program::{Entry, HandlerId, Service},
};

/// Each handler gets its own copy of the nodes that it reaches, so their number bounds the code.
const MAX_HANDLERS: usize = 16;

pub(super) fn compile(compiler: &mut Compiler<'_>, graph: GraphId) -> Result<Option<Entry>, TooLarge> {
    let handlers = compiler.program[graph].tick.clone();
    let parks =
        |handler: &HandlerId| compiler.inputs.plan(graph).parks(Vertex::Out(compiler.program[*handler].node, 0));
    if handlers.is_empty() || handlers.len() > MAX_HANDLERS || handlers.iter().any(parks) {
        return Ok(None);
    }
    let unit = compiler.new_unit();
    let mut lowerer = Lowerer::new(compiler, graph, unit, Ending::Flow);
    lowerer.batch(&handlers);
    let ir = lowerer.complete()?;
    Ok(compiler.finish(ir)?.first().copied())
}

impl Lowerer<'_> {
    fn batch(&mut self, handlers: &[HandlerId]) {
        let [next_row, row, done] = self.blocks();
        self.start(self.program[handlers[0]].node);
        self.finish_then(Exit::Jump(next_row), next_row);
        self.finish_then(Exit::NextRow { width: 0, again: row, done }, row);

        // Which handlers run is settled before any of them does.
        let states: Vec<_> = handlers.iter().map(|handler| self.program[*handler].state).collect();
        let spans = &self.schema.graphs[self.graph].states;
        let exclusive = |a: Option<StateId>, b: Option<StateId>| {
            a.zip(b).is_some_and(|(a, b)| !spans[a].span.contains(&b.index()) && !spans[b].span.contains(&a.index()))
        };
        let overlaps =
            (0..states.len()).any(|later| states[..later].iter().any(|earlier| !exclusive(*earlier, states[later])));
        let first_state = self.program[self.graph].state.filter(|_| overlaps).map(|cell| {
            let (state, kept) = (self.load(Cell::Variable(cell)), self.ir.add_reg(None, Some(Pin::Own)));
            self.set(kept, state);
            Word::Slot(kept)
        });
        let verdicts: Vec<_> = handlers.iter().map(|handler| self.batch_guard(*handler)).collect();

        let mut tests: Vec<_> = handlers.iter().map(|_| self.ir.add_block()).collect();
        tests.push(next_row);
        self.finish(Exit::Jump(tests[0]));
        let mut may_be_dead = false;
        for (index, &handler) in handlers.iter().enumerate() {
            (self.block, self.node) = (tests[index], self.program[handler].node);
            if let Some(state) = states[index] {
                first_state.into_iter().for_each(|first| self.unless_in_state(first, state, tests[index + 1]));
                self.unless_now_in_state(state, tests[index + 1]);
            }
            if let Some(verdict) = verdicts[index] {
                self.leave_if(Test::Equal, verdict, Word::Constant(0), tests[index + 1]);
            }
            let next = (index + 1..handlers.len()).find(|later| !exclusive(states[index], states[*later]));
            let next = tests[next.unwrap_or(handlers.len())];
            may_be_dead |= self.in_row(handler, next, may_be_dead, |lowerer| {
                lowerer.enter_handler(handler);
                lowerer.lower_pending();
            });
        }
    }

    fn batch_guard(&mut self, handler: HandlerId) -> Option<Word> {
        let (node, index) = (self.program[handler].node, self.program[handler].index);
        let when = self.body[node].handlers[index].when.as_ref()?;
        let (verdict, [next]) = (self.ir.add_reg(None, Some(Pin::Own)), self.blocks());
        self.node = node;
        self.set(verdict, Word::Constant(0));
        if let Some(state) = self.program[handler].state {
            self.unless_now_in_state(state, next);
        }
        self.in_row(handler, next, false, |lowerer| {
            lowerer.event_values(handler, false);
            let holds = lowerer.word(when);
            lowerer.set(verdict, holds);
            lowerer.finish(Exit::Jump(next));
        });
        self.block = next;
        Some(Word::Slot(verdict))
    }

    /// Lowers one flow of the row in a scope of its own, and says whether it can leave work for the scheduler.
    fn in_row(&mut self, handler: HandlerId, next: BlockId, may_be_dead: bool, lower: impl FnOnce(&mut Self)) -> bool {
        let (before, [end, body]) = (self.block, self.blocks());
        let first_reg = self.ir.regs.len();
        self.scope = Scope::new(&mut self.ir, Ending::Jump(end));
        self.block = body;
        self.possible = Box::new(self.plan.contexts_from(Vertex::Out(self.program[handler].node, 0)));
        lower(self);
        let insts = || self.ir.blocks[body.index()..].iter().flat_map(|block| &block.code).map(|(inst, _)| inst);
        let leaves_work = insts().any(|inst| match inst {
            Inst::Service { service: Service::Native(native), .. } => native.acts,
            other => matches!(other, Inst::Call { .. } | Inst::Service { service: Service::Go(_), .. }),
        });
        let counts = self.ir.blocks[body.index()..].iter().any(|block| matches!(block.exit, Exit::Count { .. }));
        let plain = !counts
            && insts().all(|inst| {
                inst.is_pure()
                    || matches!(inst, Inst::Store { .. } | Inst::Service { service: Service::Other { .. }, .. })
            });
        self.ir.rows.push((body, first_reg..self.ir.regs.len()));

        self.block = end;
        if leaves_work {
            self.service(Service::Yield, Vec::new(), Vec::new());
        }
        self.finish_then(Exit::Jump(next), before);
        self.finish(if plain && !may_be_dead { Exit::Jump(body) } else { Exit::BeginRow { handler, body, next } });
        leaves_work
    }
}

//! Lowers reads and writes of variables.

use wirework_graph::{
    Type,
    model::{Leaf, Part, Place, Root},
};

use super::{Ending, Loc, Lowerer};
use crate::{
    bytecode::HeapAt,
    compile::{
        ir::{Cell, Inst, Reg},
        plan::Held,
    },
    program::{self, Service},
    value::{Field, Kind},
};

impl Lowerer<'_> {
    pub(super) fn read_field(&mut self, field: Field, cell: fn(u32) -> Cell, heap: fn(u32) -> HeapAt<Reg>) -> Loc {
        match field.kind {
            Kind::Heap => Loc::Heap(heap(field.at)),
            Kind::Vec2 => Loc::Pair(self.load(cell(field.at)), self.load(cell(field.at + 1))),
            kind => Loc::Word(kind, self.load(cell(field.at))),
        }
    }

    pub(super) fn write_field(
        &mut self,
        field: Field,
        cell: fn(u32) -> Cell,
        heap: fn(u32) -> HeapAt<Reg>,
        value: Loc,
    ) {
        match value {
            Loc::Heap(_) => self.copy(Loc::Heap(heap(field.at)), value),
            Loc::Word(_, from) => self.emit(Inst::Store { cell: cell(field.at), from }),
            Loc::Pair(x, y) => [x, y]
                .into_iter()
                .zip(field.at..)
                .for_each(|(from, at)| self.emit(Inst::Store { cell: cell(at), from })),
        }
    }

    /// A variable of this instance, call or project.
    pub(super) fn read(&mut self, root: Root) -> Loc {
        match root {
            Root::Variable(index) => {
                self.read_field(self.program[self.graph].variables.fields[index], Cell::Variable, HeapAt::Variable)
            }
            Root::Global(index) => self.read_field(self.program.globals.fields[index], Cell::Global, HeapAt::Global),
            Root::Local(index) => self.leaf(Leaf::Local(index)),
            Root::Other(..) => unreachable!("another object's variable has an operand"),
        }
    }

    fn write(&mut self, root: Root, value: Loc) {
        match root {
            Root::Variable(index) => {
                self.write_field(
                    self.program[self.graph].variables.fields[index],
                    Cell::Variable,
                    HeapAt::Variable,
                    value,
                );
            }
            Root::Global(index) => {
                self.write_field(self.program.globals.fields[index], Cell::Global, HeapAt::Global, value)
            }
            Root::Local(index) => self.hold(Held::of(Leaf::Local(index), self.body[self.node].page), value),
            Root::Other(..) => {}
        }
    }

    /// Every write of a variable ends here, so that whoever must hear of it does.
    fn wrote(&mut self, root: Root) {
        let is_probed = self.inputs.options.probes;
        match root {
            Root::Variable(index) if is_probed || self.program[self.graph].variables.watched[index] => {
                self.service(Service::Touch(index), Vec::new(), Vec::new());
            }
            Root::Global(index) if is_probed || self.program.globals.watched[index] => {
                self.service(Service::TouchGlobal(index), Vec::new(), Vec::new())
            }
            _ => self.share(root, None),
        }
    }

    /// Hands a local, or a stand-in for it, to the call's other branches.
    fn share(&mut self, root: Root, stand_in: Option<Loc>) {
        if let (Root::Local(index), Ending::Function(function)) = (root, self.scope.ending)
            && self.inputs.plans.functions[function.index()]
            && let Some(id) = self.plan.values.find(Held::Local(function, index))
        {
            let value = stand_in.unwrap_or_else(|| self.read(root));
            self.service(Service::Share(id), vec![value], Vec::new());
        }
    }

    /// The other branches let go of a local while it is changed, so that nothing is copied.
    fn unshare(&mut self, root: Root, variable: Loc) {
        if let Loc::Heap(HeapAt::Frame(_)) = variable {
            let nothing = self.default(&Type::Text);
            self.share(root, Some(nothing));
        }
    }

    pub(super) fn assign(&mut self, place: &Place, value: Loc) {
        let variable = match (place.root, &place.path[..]) {
            (Root::Other(..), _) => None,
            (root, []) => {
                self.write(root, value);
                return self.wrote(root);
            }
            (root, [_]) => Some(self.read(root)),
            _ => None,
        };
        match (variable, &place.path[..]) {
            (Some(Loc::Pair(_, y)), [Part::Field(0)]) => self.write(place.root, Loc::Pair(value.word(), y)),
            (Some(Loc::Pair(x, _)), [Part::Field(_)]) => self.write(place.root, Loc::Pair(x, value.word())),
            (Some(list), [Part::Index(index)])
                if value.kind().packs() && matches!(self.root_type(place.root), Type::List(_)) =>
            {
                let index = self.word(index);
                self.unshare(place.root, list);
                self.emit(Inst::SetItem { list: list.heap(), index, from: value.word() });
            }
            _ => return self.change(place, Service::Assign, vec![value], Vec::new()),
        }
        self.wrote(place.root);
    }

    fn root_type(&self, root: Root) -> Type {
        match root {
            Root::Variable(index) => self.schema.graphs[self.graph].variables[index].ty().clone(),
            Root::Other(graph, index) => self.schema.graphs[graph].variables[index].ty().clone(),
            Root::Global(index) => self.schema.globals[index].ty().clone(),
            Root::Local(index) => Held::of(Leaf::Local(index), self.body[self.node].page).ty(self.schema, self.body),
        }
    }

    /// A service that changes a place, with these operands and results after the place's own.
    pub(super) fn change(
        &mut self,
        place: &Place,
        service: impl FnOnce(program::Place) -> Service,
        args: Vec<Loc>,
        results: Vec<Loc>,
    ) {
        let other = if let Root::Other(graph, variable) = place.root { Some((graph, variable)) } else { None };
        let mut ins = Vec::new();
        if other.is_none() {
            ins.push(self.read(place.root));
        }
        ins.extend(place.exprs().map(|expr| self.expr(expr)));
        self.unshare(place.root, ins[0]);
        let changed = (other.is_none() && ins[0].kind() != Kind::Heap).then(|| self.temp(&self.root_type(place.root)));
        let path =
            place.path.iter().map(|part| if let Part::Field(field) = part { Some(*field) } else { None }).collect();
        self.service(
            service(program::Place { other, path }),
            [ins, args].concat(),
            changed.into_iter().chain(results).collect(),
        );
        changed.into_iter().for_each(|changed| self.write(place.root, changed));
        self.wrote(place.root);
    }
}

//! A flow, and the scopes and the call that it is inside.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use super::{Then, World};

/// The output of each step, by node.
pub(super) type Outputs = BTreeMap<usize, i64>;

/// Something that waits for branches, and can be cancelled with them.
#[derive(Default)]
pub(super) struct Scope {
    outer: Option<Rc<Scope>>,
    pub over: Cell<bool>,
    /// What its branches have produced.
    pub produced: RefCell<Outputs>,
    /// Whether that stays in here, as in a call or a race's branch.
    keeps: bool,
}

#[derive(Clone)]
pub(super) struct Flow {
    pub outputs: Outputs,
    pub scope: Rc<Scope>,
    /// What a fault cancels, and what follows that.
    pub event: (Rc<Scope>, Then),
    pub call: Option<Rc<Call>>,
}

pub(super) struct Call {
    pub local: Cell<i64>,
    pub scope: Rc<Scope>,
    pub back: Back,
}

/// What follows a call, given its result.
pub(super) type Back = Box<dyn Fn(&mut World, i64)>;

impl Scope {
    fn chain(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> {
        std::iter::successors(Some(self), |scope| scope.outer.as_ref())
    }

    pub fn is_cancelled(self: &Rc<Self>) -> bool {
        self.chain().any(|scope| scope.over.get())
    }

    pub fn is_inside(self: &Rc<Self>, other: &Rc<Self>) -> bool {
        self.chain().any(|scope| Rc::ptr_eq(scope, other))
    }
}

impl Flow {
    pub fn inside(&self, keeps: bool) -> Self {
        Self { scope: Rc::new(Scope { outer: Some(self.scope.clone()), keeps, ..Scope::default() }), ..self.clone() }
    }

    /// This flow, once the scope of `inner` is over.
    pub fn after(&self, inner: &Self) -> Self {
        inner.scope.over.set(true);
        let mut flow = self.clone();
        flow.outputs.extend(inner.scope.produced.borrow().iter());
        flow
    }

    pub fn keep(&mut self, node: usize, value: i64) {
        self.outputs.insert(node, value);
        for scope in self.scope.chain() {
            scope.produced.borrow_mut().insert(node, value);
            if scope.keeps {
                break;
            }
        }
    }
}

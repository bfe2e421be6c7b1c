//! Writes the probes that traces, coverage and the debugger share. Without that option it writes nothing.

use std::sync::Arc;

use wirework_graph::model::{Body, Expr, NodeIndex, ValuePin};

use super::{Loc, Lowerer};
use crate::{
    Ordered,
    program::{Probe, Service},
};

/// The pin that shows each of a graph's values. A pure node's output comes before the inputs that it is wired to.
pub(in crate::compile) type Gauges = Ordered<*const Expr, (NodeIndex, Probe)>;

pub(in crate::compile) fn gauges(body: &Body) -> Gauges {
    let mut gauges = Gauges::default();
    for value in &body.values {
        let probe = match &value.pin {
            ValuePin::Input(_, name) => Probe::Read(name.clone()),
            ValuePin::Output(output) => Probe::Gave(*output),
        };
        gauges.entry(Arc::as_ptr(&value.expr)).or_insert((value.node, probe));
    }
    gauges
}

impl Lowerer<'_> {
    pub(super) fn probe(&mut self, probe: Probe) {
        self.probe_at(self.node, probe, None);
    }

    pub(super) fn probe_at(&mut self, node: NodeIndex, probe: Probe, value: Option<Loc>) {
        if self.inputs.options.probes {
            let own = std::mem::replace(&mut self.node, node);
            self.service(Service::Probe(probe), Vec::from_iter(value), Vec::new());
            self.node = own;
        }
    }

    /// The pin that shows an expression's value.
    pub(super) fn gauge(&self, expr: &Expr) -> Option<(NodeIndex, Probe)> {
        self.inputs.gauges.get(self.graph.index())?.get(&std::ptr::from_ref(expr)).cloned()
    }
}

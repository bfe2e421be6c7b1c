//! The Rust types that a node's function can return.

use wirework_graph::signature::{Kind, Signature};

use super::{Call, Data, Failure, Names, Numbered, pins::flow_pins};
use crate::Ticket;

/// What a node's function returns: nothing, any [`Data`] as the output `value`, a struct from
/// [`outputs!`](crate::outputs!), or one of those inside [`Next`], [`Waiting`] or a `Result`.
///
/// It is not for implementing by hand.
pub trait Outcome {
    /// Adds the pins that it stands for.
    #[doc(hidden)]
    fn declare(signature: &mut Signature);
    /// Hands it to the flow.
    #[doc(hidden)]
    fn finish(self, call: &mut Call) -> Result<(), Failure>;
}

/// Which flow output a step takes, if any, and its data outputs. `N` names the node's flow outputs.
#[derive(Clone, Debug)]
pub struct Next<N, O = ()>(pub Option<N>, pub O);

/// The outcome of a step that can wait for its host.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Waiting<O = ()> {
    /// The flow goes on at once.
    Done(O),
    /// The flow waits until the host passes this ticket and an `O` to [`Machine::resume`](crate::Machine::resume).
    For(Ticket),
}

impl Outcome for () {
    fn declare(_: &mut Signature) {}

    #[inline]
    fn finish(self, _: &mut Call) -> Result<(), Failure> {
        Ok(())
    }
}

impl<D: Data> Outcome for D {
    fn declare(signature: &mut Signature) {
        let ty = D::pin_of(signature);
        signature.add_output("value", ty);
    }

    #[inline]
    fn finish(self, call: &mut Call) -> Result<(), Failure> {
        call.give(self.into_value());
        Ok(())
    }
}

impl<O: Outcome> Outcome for Result<O, Failure> {
    fn declare(signature: &mut Signature) {
        signature.can_fault = true;
        O::declare(signature);
    }

    #[inline]
    fn finish(self, call: &mut Call) -> Result<(), Failure> {
        self?.finish(call)
    }
}

impl<N: Names, O: Outcome> Outcome for Next<N, O> {
    fn declare(signature: &mut Signature) {
        (signature.flow_out, signature.chooses) = (flow_pins::<N>(false), true);
        O::declare(signature);
    }

    fn finish(self, call: &mut Call) -> Result<(), Failure> {
        call.exit = self.0.map(N::index);
        self.1.finish(call)
    }
}

impl<N: Names, O: Outcome> Outcome for Next<Numbered<N>, O> {
    fn declare(signature: &mut Signature) {
        (signature.flow_out, signature.chooses) = (flow_pins::<N>(true), true);
        O::declare(signature);
    }

    fn finish(self, call: &mut Call) -> Result<(), Failure> {
        call.exit = self.0.and_then(|exit| match exit {
            Numbered::Number(position) => (position < call.outputs).then_some(position),
            Numbered::Named(name) => Some(call.outputs + name.index()),
        });
        self.1.finish(call)
    }
}

impl<O: Outcome> Outcome for Waiting<O> {
    fn declare(signature: &mut Signature) {
        signature.kind = Kind::Wait;
        O::declare(signature);
    }

    fn finish(self, call: &mut Call) -> Result<(), Failure> {
        match self {
            Self::Done(outcome) => return outcome.finish(call),
            Self::For(ticket) => call.ticket = Some(ticket),
        }
        Ok(())
    }
}

//! Settings that name one of the project's graphs.

use wirework_graph::{
    Type,
    document::Input,
    model::GraphId,
    signature::{Domain, Role, Signature},
};

use super::{Call, Param};

/// A setting that names one of the project's graphs.
#[derive(Clone, Copy, Debug)]
pub struct Graph(pub GraphId);

impl Param for Graph {
    fn declare(signature: &mut Signature, name: &str, default: Option<Input>) {
        signature.add_input(name, Type::Int, Role::Setting(Domain::Graph), default);
    }

    fn take(call: &mut Call) -> Self {
        Self(GraphId::new(i64::take(call) as usize))
    }
}

//! Settings that name something of the project's.

use wirework_graph::{
    Type,
    document::Input,
    model::GraphId,
    signature::{Domain, Role, Signature},
};

use super::{Call, Param};
use crate::Text;

/// A setting that names one of the project's graphs.
#[derive(Clone, Copy, Debug)]
pub struct Graph(pub GraphId);

/// A setting that names one of the project's input actions. It is that action's index.
#[derive(Clone, Copy, Debug)]
pub struct Action(pub usize);

/// A setting that names one of the project's PNG files.
#[derive(Clone, Debug)]
pub struct Image(pub Text);

impl Param for Action {
    fn declare(signature: &mut Signature, name: &str, default: Option<Input>) {
        signature.add_input(name, Type::Int, Role::Setting(Domain::Action), default);
    }

    fn take(call: &mut Call) -> Self {
        Self(i64::take(call) as usize)
    }
}

impl Param for Image {
    fn declare(signature: &mut Signature, name: &str, default: Option<Input>) {
        signature.add_input(name, Type::Text, Role::Setting(Domain::File(".png")), default);
    }

    fn take(call: &mut Call) -> Self {
        Self(Text::take(call))
    }
}

impl Param for Graph {
    fn declare(signature: &mut Signature, name: &str, default: Option<Input>) {
        signature.add_input(name, Type::Int, Role::Setting(Domain::Graph), default);
    }

    fn take(call: &mut Call) -> Self {
        Self(GraphId::new(i64::take(call) as usize))
    }
}

//! The pins of one node in one graph.

use super::{NodeTypeId, Role};
use crate::{Name, Type, document::Input};

/// A node's pins, once its settings and wires have been followed and its types inferred.
///
/// It has only the pins that exist. A wire or value under any other name is a diagnostic.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    /// Its type, if the catalog has it.
    pub node_type: Option<NodeTypeId>,
    /// Its flow inputs. Numbered pins include one that is not wired yet.
    pub flow_in: Vec<Name>,
    /// Its flow outputs. Numbered pins include one that is not wired yet.
    pub flow_out: Vec<Name>,
    /// Its settings and data inputs, then its parameters, then the pins of its expressions.
    pub inputs: Vec<ShapeInput>,
    /// Its data outputs.
    pub outputs: Vec<ShapeOutput>,
}

/// A setting or data input of a node.
#[derive(Clone, Debug, PartialEq)]
pub struct ShapeInput {
    /// Its key.
    pub name: Name,
    /// Whether that key is in the node's `args`, not its `with`.
    pub in_args: bool,
    /// What it takes.
    pub role: Role,
    /// Its type as things stand.
    pub ty: Type,
    /// Whether that type was inferred, so that a value of another type might fit too.
    pub inferred: bool,
    /// What it holds when it is left out, if not its type's default.
    pub default: Option<Input>,
}

/// A data output of a node.
#[derive(Clone, Debug, PartialEq)]
pub struct ShapeOutput {
    /// Its name in wires.
    pub name: Name,
    /// Its type.
    pub ty: Type,
}

impl Shape {
    /// Whether it has no flow pins.
    pub fn is_pure(&self) -> bool {
        self.flow_in.is_empty() && self.flow_out.is_empty()
    }

    /// The index of a data output.
    pub fn output(&self, name: &str) -> Option<usize> {
        self.outputs.iter().position(|output| output.name == *name)
    }
}

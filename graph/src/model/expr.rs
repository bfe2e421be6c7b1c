//! Typed expressions. Wires, literals and `Expr` inputs all become these.

use std::sync::Arc;

use super::{FunctionId, GraphId, NodeIndex, PlacementId, StateId};
use crate::{Name, Type, signature::NodeTypeId};

/// A pure, typed value.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    /// Its type.
    pub ty: Type,
    /// How it is computed.
    pub kind: ExprKind,
    /// Its operands, as each kind describes.
    pub args: Vec<Arc<Expr>>,
    /// The node that it was written on.
    pub node: NodeIndex,
    /// How many expressions it is made of, itself included.
    pub size: usize,
}

/// How an expression is computed.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// A simple literal.
    Constant(Constant),
    /// Its type's default.
    Default,
    /// A placed object.
    Placement(PlacementId),
    /// The object that the graph runs on.
    This,
    /// A variable. `Root::Other` takes the object as its operand.
    Read(Root),
    /// One of the project's constants or tables.
    ProjectConstant(usize),
    /// A data output of a step or event node.
    Output(NodeIndex, usize),
    /// One of [`Body::shared`](super::Body::shared).
    Shared(usize),
    /// One output of a pure node type, given its inputs.
    Node {
        /// The node type.
        id: NodeTypeId,
        /// Which of its overloads.
        overload: usize,
        /// Which of its outputs.
        output: usize,
    },
    /// One result of a pure function, given its parameters.
    Call(FunctionId, usize),
    /// The second operand if the first is true, or else the third.
    If,
    /// An Int operand as a Float.
    Widen,
    /// The operands, printed one after another.
    Format,
    /// A field of a struct operand.
    Field(usize),
    /// The item of a list, or the value of a map, at the second operand.
    Index,
    /// A list of the operands, a map of keys and values in turn, or a struct of its fields.
    Build,
    /// A list of the second operand's value for each item of the first.
    Each,
    /// The item of the innermost [`Each`](Self::Each).
    Item,
    /// Whether the instance is in this state.
    InState(StateId),
}

/// A literal with no parts.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the literal of the type of that name")]
pub enum Constant {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Name),
    Vec2(f64, f64),
    Color([u8; 4]),
    /// The index of an enum's variant.
    Variant(usize),
}

/// A variable of some kind, by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    /// Of this instance.
    Variable(usize),
    /// Of this call.
    Local(usize),
    /// Of the project.
    Global(usize),
    /// Of another object's instance of a graph.
    Other(GraphId, usize),
}

/// A variable, or a part of one, that a step changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The variable.
    pub root: Root,
    /// The object, for [`Root::Other`].
    pub object: Option<Arc<Expr>>,
    /// The way from the variable to the part.
    pub path: Vec<Part>,
    /// The part's type.
    pub ty: Type,
}

/// One step into a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// A struct's field, or `x` or `y` of a Vec2.
    Field(usize),
    /// A list's item or a map's value.
    Index(Arc<Expr>),
}

impl Expr {
    /// An expression with these operands.
    pub fn new(node: NodeIndex, ty: Type, kind: ExprKind, args: Vec<Arc<Self>>) -> Arc<Self> {
        let size = args.iter().fold(1, |size: usize, arg| size.saturating_add(arg.size));
        Arc::new(Self { ty, kind, args, node, size })
    }

    /// Calls `visit` on this expression and each one inside it. It does not enter shared values or functions.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.args.iter().for_each(|arg| arg.walk(visit));
    }

    /// Whether it is made of literals alone. A placed object counts as one.
    pub fn is_literal(&self) -> bool {
        use ExprKind::{Build, Constant, Default, Placement};
        matches!(self.kind, Constant(_) | Default | Placement(_) | Build)
            && self.args.iter().all(|arg| arg.is_literal())
    }

    /// Its value, if it is an Int literal.
    pub fn as_int(&self) -> Option<i64> {
        match self.kind {
            ExprKind::Constant(Constant::Int(number)) => Some(number),
            ExprKind::Default if self.ty == Type::Int => Some(0),
            _ => None,
        }
    }
}

impl Place {
    /// The expressions that say where it is.
    pub fn exprs(&self) -> impl Iterator<Item = &Arc<Expr>> {
        let indices =
            self.path.iter().filter_map(|part| if let Part::Index(index) = part { Some(index) } else { None });
        self.object.iter().chain(indices)
    }
}

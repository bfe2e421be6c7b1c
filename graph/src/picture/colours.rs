//! The colours of the editor's dark theme. Those that say what a node or a wire is are the editor's too.

use std::fmt;

use crate::{
    Type,
    signature::{Kind, Signature},
};

/// An opaque colour, as `0xRRGGBB`. It prints as `#RRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u32);

/// The colour of a node's title bar. A category of the host's own gets one from its name.
pub fn category_colour(signature: Option<&Signature>) -> Rgb {
    const OTHERS: [u32; 5] = [0x2F64A8, 0x27788C, 0x4B58B0, 0x8F4583, 0x9A5B2D];
    let Some(signature) = signature else { return Rgb(0x4A3A3E) };
    let starts_flows = signature.flow_in.named.is_empty() && !signature.flow_out.named.is_empty();
    Rgb(match signature.category() {
        "function" | "graph" => 0x7148A8,
        _ if starts_flows => 0xA83838,
        "event" => 0xA85A2C,
        "flow" => 0x555E70,
        "var" | "struct" => 0x23796F,
        "state" => 0x8F7424,
        _ if signature.kind == Kind::Pure => 0x447A3A,
        name => OTHERS[name.bytes().map(usize::from).sum::<usize>() % OTHERS.len()],
    })
}

/// The colour of a data pin and its wires, on a dark canvas and on a light one. A list or map has that of its items.
pub fn type_colours(ty: &Type) -> [Rgb; 2] {
    match ty {
        Type::List(item) | Type::Map(_, item) => return type_colours(item),
        Type::Bool => [0xE5535B, 0xC42B35],
        Type::Int => [0x35D6B0, 0x00866B],
        Type::Float => [0x9BE04F, 0x4F8A0A],
        Type::Text => [0xF06BD0, 0xB52A94],
        Type::Vec2 => [0xF5C542, 0x9C7400],
        Type::Color => [0xFF9459, 0xC75413],
        Type::Object => [0x4AAEFF, 0x0B6FC7],
        Type::Enum(_) => [0x49A877, 0x24704A],
        Type::Struct(_) => [0x8C8CFF, 0x5252D1],
        Type::Any(_) => [0x9AA1AD, 0x6B7380],
    }
    .map(Rgb)
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06X}", self.0 & 0xFF_FFFF)
    }
}

pub(super) const CANVAS: Rgb = Rgb(0x17191E);
pub(super) const GRID_LINE: Rgb = Rgb(0x20232A);
pub(super) const PANEL: Rgb = Rgb(0x22252C);
pub(super) const NODE: Rgb = Rgb(0x2A2E37);
pub(super) const EDGE: Rgb = Rgb(0x0D0E11);
pub(super) const FIELD: Rgb = Rgb(0x16181D);
pub(super) const RAISED: Rgb = Rgb(0x343944);
pub(super) const TEXT: Rgb = Rgb(0xE4E7EC);
pub(super) const WEAK: Rgb = Rgb(0x969EAC);
pub(super) const FLOW: Rgb = Rgb(0xECEFF4);
pub(super) const EXPRESSION: Rgb = Rgb(0x8FD3FF);
pub(super) const ERROR: Rgb = Rgb(0xFF6B66);
pub(super) const TITLE: Rgb = Rgb(0xFFFFFF);
pub(super) const SUBTITLE: Rgb = Rgb(0xCFD3DA);

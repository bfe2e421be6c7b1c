//! Nodes for looks, effects, dialogue and widgets.

mod dialogue;
mod effect;
mod language;
mod light;
mod sprite;
mod widget;

use wirework_vm::{Color, Context, Failure, Input, Library, Machine, Object, Ticket, Waiting};
use wirework_world::World;

pub(super) fn register(library: &mut Library<World>) {
    dialogue::register(library);
    effect::register(library);
    language::register(library);
    light::register(library);
    sprite::register(library);
    widget::register(library);
}

const WHITE: Input = Input::Color(255, 255, 255, 255);

/// A colour pin that is left at clear black asks for the usual colour.
fn given(color: Color) -> Option<Color> {
    (color != Color::default()).then_some(color)
}

/// The nearest number from 0 to `most`.
fn up_to(number: i64, most: u32) -> u32 {
    number.clamp(0, most.into()) as u32
}

/// Hands the world this object and a new ticket, and waits for that.
fn wait<O>(
    cx: &mut Context<'_, World>,
    begin: impl FnOnce(&mut World, &mut Machine, (Object, Ticket)) -> Result<(), Failure>,
) -> Result<Waiting<O>, Failure> {
    let (owner, ticket) = (cx.this(), cx.ticket());
    let (world, machine) = cx.split();
    begin(world, machine, (owner, ticket)).map(|()| Waiting::For(ticket))
}

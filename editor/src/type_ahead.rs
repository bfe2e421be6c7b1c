//! Holds back what is typed straight after a key that opens a field, until the field has the keyboard.
//!
//! Otherwise, where frames are slow, the first letters of a name would reach the canvas as its shortcuts.

use std::mem;

use egui::{Context, Event, Key, Modifiers, RawInput};

#[derive(Default)]
pub struct TypeAhead {
    held: Vec<Event>,
    /// How many more frames they are held for.
    wait: u8,
}

impl TypeAhead {
    /// Call it with each frame's input, before egui has that.
    pub fn pace(&mut self, ctx: &Context, input: &mut RawInput) {
        /// A field is asked for, measured, and then given the keyboard.
        const FRAMES_TO_OPEN: u8 = 4;
        // A click must not overtake what was typed before it.
        let is_clicked = input.events.iter().any(|event| matches!(event, Event::PointerButton { .. }));
        self.wait = if is_clicked { 0 } else { self.wait.saturating_sub(1) };
        let events = Vec::from_iter(self.held.drain(..).chain(mem::take(&mut input.events)));
        for event in events {
            let begins = matches!(event, Event::Key { pressed: true, .. } | Event::Paste(_) | Event::Copy | Event::Cut);
            let follows = !self.held.is_empty() && matches!(event, Event::Key { .. } | Event::Text(_));
            if self.wait > 0 && begins || follows {
                self.held.push(event);
                continue;
            }
            if let Event::Key { key, modifiers, pressed: true, repeat: false, .. } = event
                && !is_clicked
                && may_open_a_field(ctx, key, modifiers)
            {
                self.wait = FRAMES_TO_OPEN;
            }
            input.events.push(event);
        }
        if self.wait > 0 {
            ctx.request_repaint();
        }
    }
}

/// A game that has the keyboard is never kept waiting by its own keys.
fn may_open_a_field(ctx: &Context, key: Key, modifiers: Modifiers) -> bool {
    match key {
        Key::P | Key::N | Key::O | Key::F | Key::G if modifiers.command => true,
        Key::Enter | Key::Tab if ctx.text_edit_focused() => true,
        Key::Space | Key::Enter | Key::N | Key::C | Key::F2 => ctx.memory(|memory| memory.focused().is_none()),
        _ => false,
    }
}

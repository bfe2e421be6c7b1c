//! Lines and choices.

use wirework_vm::{Failure, Library, Next, Text, Waiting, node};
use wirework_world::World;
use wirework_world::show::{Answer, Entry, Picked, Png, Side, Speech};

use super::{up_to, wait};

pub(super) fn register(library: &mut Library<World>) {
    library.add("dialogue.say", say());
    library.add("dialogue.choice", choice());
}

node! {
    /// Types a line into a box, page by page, and waits until the player has read it. An empty row starts a new page.
    /// `portrait` is the path of a PNG, and `face` picks a square of it. With `seconds`, a page turns by itself.
    fn say(
        cx: &mut Context<World>,
        text: Text,
        speaker: Text,
        portrait: Png,
        face: i64,
        side: Side,
        seconds: f64,
    ) -> Result<Waiting, Failure> {
        if text.trim().is_empty() {
            return Ok(Waiting::Done(()));
        }
        let stay = (seconds > 0.0).then(|| cx.ticks(seconds));
        let speech = Speech { text, speaker, portrait: portrait.0, face: up_to(face, u32::MAX), side, stay };
        wait(cx, |world, machine, flow| world.say(machine, flow, speech))
    }

    /// Says `text` if there is any, and waits for the player to take an option. An option shows if it has a text and
    /// its `if` holds. With none to show, it takes `cancelled` at once.
    fn choice(
        cx: &mut Context<World>,
        text: Text,
        speaker: Text,
        portrait: Png,
        face: i64,
        side: Side,
        option1: Text, if1: bool = true,
        option2: Text, if2: bool = true,
        option3: Text, if3: bool = true,
        option4: Text, if4: bool = true,
        option5: Text, if5: bool = true,
        option6: Text, if6: bool = true,
        can_cancel: bool,
    ) -> Result<Waiting<Next<Picked, Answer>>, Failure> {
        let options = [(option1, if1), (option2, if2), (option3, if3), (option4, if4), (option5, if5), (option6, if6)];
        let shown = options.into_iter().zip(0..).filter(|((text, holds), _)| *holds && !text.is_empty());
        let entries = shown.map(|((source, _), number)| Entry { source, number, is_enabled: true, ..Entry::default() });
        let entries: Vec<_> = entries.collect();
        if entries.is_empty() {
            return Ok(Waiting::Done(Next(Some(Picked::Cancelled), Answer::default())));
        }
        let speech = Speech { text, speaker, portrait: portrait.0, face: up_to(face, u32::MAX), side, stay: None };
        wait(cx, |world, machine, flow| world.ask(machine, flow, speech, entries, can_cancel))
    }
}

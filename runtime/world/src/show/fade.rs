//! Fades. The level and each screen have their own, which covers their widgets and not their dialogue.

use serde::{Deserialize, Serialize};
use wirework_vm::{Color, Machine, Object, Refusal, Ticket};

use super::Span;
use crate::World;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Fade {
    /// The screen's object, or none for the level.
    pub screen: Object,
    /// Of the flow that waits for it, until it has ended.
    pub ticket: Option<Ticket>,
    color: Color,
    /// How much it covers at its start and its end, up to 255.
    cover: (u8, u8),
    elapsed: u64,
    ticks: u64,
}

impl Fade {
    fn runs(&self, machine: &Machine) -> bool {
        if self.screen.is_none() { !machine.is_paused() } else { machine.is_running(self.screen) }
    }

    fn cover(&self) -> u8 {
        Span { start: 0, ticks: self.ticks }.between(self.cover.0, self.cover.1, self.elapsed)
    }
}

#[doc(hidden)]
impl World {
    /// The colour that lies over a screen, or over the level.
    pub fn veil(&self, machine: &Machine, screen: Option<usize>) -> Option<Color> {
        let fade = self.show.fades.iter().find(|fade| fade.screen == object_of(machine, screen))?;
        let Color([red, green, blue, alpha]) = fade.color;
        Some(Color([red, green, blue, (u16::from(alpha) * u16::from(fade.cover()) / 255) as u8]))
    }

    /// Whether a fade is under way.
    pub fn is_fading(&self, machine: &Machine) -> bool {
        self.show.fades.iter().any(|fade| fade.ticket.is_some() && fade.runs(machine))
    }

    /// Fades an object's screen out or in, and then resumes the ticket. The flow of a fade that it replaces goes on.
    ///
    /// Without a colour it keeps the one that is there, or else is black. Fading in what is clear starts from full cover.
    pub fn fade(
        &mut self,
        machine: &mut Machine,
        (owner, ticket): (Object, Ticket),
        is_out: bool,
        color: Option<Color>,
        ticks: u64,
    ) -> Result<(), Refusal> {
        let screen = object_of(machine, machine.screen_of(owner));
        let old = self.show.fades.extract_if(.., |fade| fade.screen == screen).next();
        let color = color.or(old.as_ref().map(|old| old.color)).unwrap_or(Color([0, 0, 0, u8::MAX]));
        let end = if is_out { u8::MAX } else { 0 };
        let cover = (old.as_ref().map_or(!end, Fade::cover), end);
        self.show.fades.push(Fade { screen, ticket: Some(ticket), color, cover, elapsed: 0, ticks });
        old.and_then(|old| old.ticket).map_or(Ok(()), |ticket| machine.resume(ticket, ()))
    }

    pub(super) fn step_fades(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        for fade in self.show.fades.iter_mut().filter(|fade| fade.ticket.is_some()) {
            fade.elapsed += u64::from(fade.runs(machine));
            if let Some(ticket) = fade.ticket.take_if(|_| fade.elapsed >= fade.ticks) {
                machine.resume(ticket, ())?;
            }
        }
        self.show.fades.retain(|fade| fade.ticket.is_some() || fade.cover.1 > 0);
        Ok(())
    }
}

fn object_of(machine: &Machine, screen: Option<usize>) -> Object {
    screen.and_then(|screen| machine.screens().get(screen)).map_or(Object::NONE, |screen| screen.object)
}

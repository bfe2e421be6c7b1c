//! What waits for the player: lines, choices and menus.
//!
//! Each belongs to its object's screen, and only those of the top screen go on. There lines and choices take turns, and
//! come before menus, of which the newest takes input.
//!
//! One that has been answered stays until the world's next step. By then its flow has opened what follows it, so the box
//! does not flicker, and nothing beneath hears input in between.

use serde::{Deserialize, Serialize};
use wirework_vm::{Failure, Machine, Next, Object, Refusal, Text, Ticket, names, outputs};

use super::{Anchor, Entry, Line, Menu, Offer, Speech, Spot, line::MARGIN};
use crate::World;

/// A line, a menu, or a choice, which can have both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    /// The object that opened it.
    pub owner: Object,
    /// What is said.
    pub line: Option<Line>,
    pub(super) menu: Option<Menu>,
    pub(super) kind: Kind,
    pub(super) ticket: Ticket,
    pub(super) is_answered: bool,
    /// The way that a held key moves the cursor, and for how many ticks it has been held.
    pub(super) held: Option<((i8, i8), u32)>,
    /// Where the pointer was when it last moved the cursor.
    pub(super) pointer: (i32, i32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    Say,
    Choice,
    /// With the name that it stays under when it has been answered, or nothing.
    Menu(Text),
}

names! {
    /// How a choice ends.
    #[allow(missing_docs, reason = "each is the option of its number")]
    pub enum Picked { One = "1", Two = "2", Three = "3", Four = "4", Five = "5", Six = "6", Cancelled = "cancelled" }

    /// How a menu ends.
    #[allow(missing_docs, reason = "each is the flow output of its name")]
    pub enum Closed { Chosen = "chosen", Cancelled = "cancelled" }
}

outputs! {
    /// The option of a choice that was taken.
    #[derive(Default)]
    pub struct Answer {
        /// From 1, or 0 for none.
        option: i64,
        /// Its text, untranslated.
        text: Text,
    }

    /// The entry of a menu that is highlighted.
    pub struct Selection {
        /// From 0, or -1 if the menu is empty.
        index: i64,
        /// Its text, untranslated.
        text: Text,
    }
}

impl Prompt {
    /// Its entries, unless they wait for its line to finish.
    pub fn shown_menu(&self, world: &World) -> Option<&Menu> {
        self.menu.as_ref().filter(|_| self.line.as_ref().is_none_or(|line| line.is_finished(world)))
    }

    pub(super) fn selection(&self) -> Selection {
        let entry = self.menu.as_ref().and_then(|menu| menu.entries.get(menu.index));
        let text = entry.map(|entry| entry.source.clone()).unwrap_or_default();
        Selection { index: entry.map_or(-1, |entry| entry.number.into()), text }
    }

    /// Lets its flow go on, with the highlighted entry or with none.
    pub(super) fn close(&mut self, machine: &mut Machine, is_chosen: bool) -> Result<(), Refusal> {
        use wirework_vm::Names;
        self.is_answered = true;
        let selection = self.selection();
        match self.kind {
            Kind::Say => machine.resume(self.ticket, ()),
            Kind::Choice if is_chosen => {
                let picked = Picked::ALL.get(selection.index as usize).map(|(picked, _)| *picked);
                machine.resume(self.ticket, Next(picked, Answer { option: selection.index + 1, text: selection.text }))
            }
            Kind::Choice => machine.resume(self.ticket, Next(Some(Picked::Cancelled), Answer::default())),
            Kind::Menu(_) => {
                let closed = if is_chosen { Closed::Chosen } else { Closed::Cancelled };
                machine.resume(self.ticket, Next(Some(closed), selection))
            }
        }
    }

    fn is_menu(&self) -> bool {
        matches!(self.kind, Kind::Menu(_))
    }
}

/// Opening them. Each is given the object and the ticket of the flow that waits for it.
#[doc(hidden)]
impl World {
    /// Says a line, after those that are waiting.
    pub fn say(&mut self, machine: &Machine, (owner, ticket): (Object, Ticket), speech: Speech) -> Result<(), Failure> {
        let line = Line::new(self, machine, owner, speech)?;
        self.open(owner, ticket, Kind::Say, Some(line), None);
        Ok(())
    }

    /// Offers options, after a line unless that is empty. It ends in a [`Picked`], by the entry's number from 0.
    pub fn ask(
        &mut self,
        machine: &Machine,
        (owner, ticket): (Object, Ticket),
        speech: Speech,
        entries: Vec<Entry>,
        can_cancel: bool,
    ) -> Result<(), Failure> {
        let (line, frame) = (Line::new(self, machine, owner, speech)?, self.frame());
        let panel = line.layout(self, frame).panel;
        let right = panel.right() - frame.width;
        let spot = match line.anchor {
            Anchor::Center if line.text.is_empty() => Spot::new(Anchor::Center, (0, 0)),
            Anchor::Top if line.text.is_empty() => Spot::new(Anchor::TopRight, (right, MARGIN)),
            _ if line.text.is_empty() => Spot::new(Anchor::BottomRight, (right, -MARGIN)),
            Anchor::Top => Spot::new(Anchor::TopRight, (right, panel.bottom() + 1)),
            _ => Spot::new(Anchor::BottomRight, (right, panel.y - 1 - frame.height)),
        };
        let title = Text::default();
        let offer =
            Offer { entries, title, index: 0, columns: 1, rows: 0, width: 0, spot, has_panel: true, can_cancel };
        let menu = Menu::new(self, offer, frame)?;
        self.open(owner, ticket, Kind::Choice, Some(line).filter(|line| !line.text.is_empty()), Some(menu));
        Ok(())
    }

    /// Opens a menu, which ends in a [`Closed`]. With a name, it then stays as a widget.
    pub fn open_menu(
        &mut self,
        machine: &mut Machine,
        (owner, ticket): (Object, Ticket),
        name: Text,
        offer: Offer,
    ) -> Result<(), Failure> {
        self.find_panel(owner, &offer.spot.inside)?;
        let area = self.area(machine, owner, &offer.spot, self.frame());
        let menu = Menu::new(self, offer, area)?;
        if !name.is_empty() {
            self.hide(machine, owner, &name)?;
        }
        self.open(owner, ticket, Kind::Menu(name), None, Some(menu));
        let told = self.tell_highlight(machine, self.show.prompts.len() - 1);
        Ok(told.inspect_err(|_| drop(self.show.prompts.pop()))?)
    }

    fn open(&mut self, owner: Object, ticket: Ticket, kind: Kind, line: Option<Line>, menu: Option<Menu>) {
        let pointer = self.pointer();
        self.show.prompts.push(Prompt { owner, line, menu, kind, ticket, is_answered: false, held: None, pointer });
    }
}

/// Reading them.
#[doc(hidden)]
impl World {
    /// Those that show on a screen, or on the level, from the back to the front. The last takes its input.
    pub fn prompts<'a>(&'a self, machine: &'a Machine, screen: Option<usize>) -> impl Iterator<Item = &'a Prompt> {
        let own = move || self.show.prompts.iter().filter(move |prompt| machine.screen_of(prompt.owner) == screen);
        own().filter(|prompt| prompt.is_menu()).chain(own().find(|prompt| !prompt.is_menu()))
    }

    /// The line that waits for the player.
    pub fn line(&self, machine: &Machine) -> Option<&Line> {
        self.show.prompts[self.unanswered(machine)?].line.as_ref()
    }

    /// The menu that waits for the player, or the options of a choice, even while its line is being typed.
    pub fn menu(&self, machine: &Machine) -> Option<&Menu> {
        self.show.prompts[self.unanswered(machine)?].menu.as_ref()
    }

    /// Whether a dialogue box or a menu of the top screen is waiting for the player. Graphs then hear no input.
    pub(crate) fn is_asking(&self, machine: &Machine) -> bool {
        if self.is_skipping() { self.is_choosing(machine) } else { self.active(machine).is_some() }
    }

    /// Whether that is a choice or a menu.
    pub(crate) fn is_choosing(&self, machine: &Machine) -> bool {
        self.menu(machine).is_some()
    }

    /// The position of the one that takes input.
    pub(super) fn active(&self, machine: &Machine) -> Option<usize> {
        let (prompts, top) = (&self.show.prompts, machine.screens().len().checked_sub(1));
        let is_on_top = |prompt: &Prompt| machine.screen_of(prompt.owner) == top;
        let dialogue = prompts.iter().position(|prompt| is_on_top(prompt) && !prompt.is_menu());
        dialogue.or_else(|| prompts.iter().rposition(is_on_top))
    }

    pub(super) fn unanswered(&self, machine: &Machine) -> Option<usize> {
        self.active(machine).filter(|at| !self.show.prompts[*at].is_answered)
    }
}

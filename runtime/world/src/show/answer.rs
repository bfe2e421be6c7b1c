//! What keys, the mouse and time do to the prompt that takes input.

use wirework_graph::{Name, document::UiSounds};
use wirework_vm::{Failure, Machine, Refusal, Value};

use super::{Bounds, Content, Line, prompt::Kind};
use crate::{Button, World};

/// The event node type that hears which entry of its object's menu is highlighted.
pub const HIGHLIGHTED: &str = "ui.highlighted";

const WAYS: [(Button, (i8, i8)); 4] =
    [(Button::Up, (0, -1)), (Button::Down, (0, 1)), (Button::Left, (-1, 0)), (Button::Right, (1, 0))];

#[doc(hidden)]
impl World {
    /// Takes the entry with this text, translated or not, of the choice or menu that waits.
    pub fn choose(&mut self, machine: &mut Machine, text: &str) -> Result<(), Failure> {
        let (at, menu) = self.unanswered(machine).zip(self.menu(machine)).ok_or("no choice or menu is waiting")?;
        let found = menu.entries.iter().position(|entry| *entry.text == *text || *entry.source == *text);
        let index = found.ok_or_else(|| {
            let all: Vec<_> = menu.entries.iter().map(|entry| format!("`{}`", entry.text)).collect();
            format!("`{text}` is not among the options: {}", all.join(", "))
        })?;
        if !menu.entries[index].is_enabled {
            return Err(format!("`{text}` is disabled").into());
        }
        self.move_cursor(machine, at, index)?;
        Ok(self.confirm(machine, at)?)
    }

    /// Gives a press to the dialogue box or menu that waits for one.
    pub(crate) fn answer(&mut self, machine: &mut Machine, button: Button) -> Result<(), Refusal> {
        let Some(at) = self.unanswered(machine) else { return Ok(()) };
        let Some(menu) = self.show.prompts[at].shown_menu(self) else {
            let advances = matches!(button, Button::Confirm | Button::Click);
            return if advances { self.advance(machine, at) } else { Ok(()) };
        };
        if let Some(&(_, way)) = WAYS.iter().find(|(own, _)| *own == button) {
            let index = menu.beside(way);
            self.show.prompts[at].held = Some((way, 0));
            return self.move_cursor(machine, at, index);
        }
        match button {
            Button::Confirm => self.confirm(machine, at),
            Button::Cancel if menu.can_cancel => {
                self.chime(|sounds| &sounds.cancel);
                self.show.prompts[at].close(machine, false)
            }
            Button::Click => self.click(machine, at),
            _ => Ok(()),
        }
    }

    pub(super) fn step_prompts(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        while let Some(at) = self.show.prompts.iter().position(|prompt| prompt.is_answered) {
            self.retire(machine, at);
        }
        let Some(at) = self.active(machine) else { return Ok(()) };
        if self.is_skipping() && self.show.prompts[at].menu.is_none() {
            return self.show.prompts[at].close(machine, true);
        }
        let has_typed = self.change_line(at, Line::step).unwrap_or(false);
        if has_typed && machine.tick().is_multiple_of(machine.ticks(0.05)) {
            self.chime(|sounds| &sounds.typing);
        }
        let has_stayed = |line: &Line| line.is_typed && line.stay.is_some_and(|stay| line.ticks >= stay);
        if self.show.prompts[at].line.as_ref().is_some_and(has_stayed) {
            return self.advance(machine, at);
        }
        self.repeat_key(machine, at)?;
        let pointer = self.pointer();
        let has_moved = std::mem::replace(&mut self.show.prompts[at].pointer, pointer) != pointer;
        let pointed = has_moved.then(|| self.pointed(machine, at)).flatten();
        pointed.map_or(Ok(()), |index| self.move_cursor(machine, at, index))
    }

    /// Tells a menu's object which entry is highlighted.
    pub(super) fn tell_highlight(&self, machine: &mut Machine, at: usize) -> Result<(), Refusal> {
        let prompt = &self.show.prompts[at];
        let (Kind::Menu(name), Some(port)) = (&prompt.kind, self.setting.schema.host_port(HIGHLIGHTED)) else {
            return Ok(());
        };
        let selection = prompt.selection();
        let args = [Value::Int(selection.index), Value::Text(selection.text), Value::Text(name.clone())];
        machine.raise_port(Some(machine.refresh(prompt.owner)), port, args)
    }

    /// Removes one that has been answered. A menu with a name stays as a widget, unless that name is open again.
    fn retire(&mut self, machine: &Machine, at: usize) {
        let prompt = self.show.prompts.remove(at);
        let is_reopened =
            self.show.prompts.iter().any(|other| (other.owner, &other.kind) == (prompt.owner, &prompt.kind));
        if let (Kind::Menu(name), Some(menu)) = (prompt.kind, prompt.menu)
            && !name.is_empty()
            && !is_reopened
        {
            // It fails if the flow has since hidden the menu's panel, and then the menu should be gone too.
            _ = self.show_widget(machine, prompt.owner, name, menu.spot.clone(), Content::Menu(menu.into()));
        }
    }

    fn advance(&mut self, machine: &mut Machine, at: usize) -> Result<(), Refusal> {
        let has_more = self.change_line(at, Line::advance).unwrap_or(false);
        if has_more { Ok(()) } else { self.show.prompts[at].close(machine, true) }
    }

    fn change_line<T>(&mut self, at: usize, change: impl FnOnce(&mut Line, &Self) -> T) -> Option<T> {
        let mut line = self.show.prompts[at].line.take()?;
        let result = change(&mut line, self);
        self.show.prompts[at].line = Some(line);
        Some(result)
    }

    fn confirm(&mut self, machine: &mut Machine, at: usize) -> Result<(), Refusal> {
        let entry = self.show.prompts[at].menu.as_ref().and_then(|menu| menu.entries.get(menu.index));
        if !entry.is_some_and(|entry| entry.is_enabled) {
            self.chime(|sounds| &sounds.cancel);
            return Ok(());
        }
        self.chime(|sounds| &sounds.confirm);
        self.show.prompts[at].close(machine, true)
    }

    /// Takes the entry under the pointer, or scrolls if that is on the mark above or beneath the list.
    fn click(&mut self, machine: &mut Machine, at: usize) -> Result<(), Refusal> {
        if let Some(index) = self.pointed(machine, at) {
            self.move_cursor(machine, at, index)?;
            return self.confirm(machine, at);
        }
        let (Some(list), Some(menu)) = (self.list(machine, at), &self.show.prompts[at].menu) else { return Ok(()) };
        let is_on = |y| Bounds { y, height: 8, ..list }.contains(self.pointer());
        let shown = || menu.cells(list).map(|(index, ..)| index);
        let beyond = match menu.has_more() {
            (true, _) if is_on(list.y - 8) => shown().next().map(|first| first - 1),
            (_, true) if is_on(list.bottom()) => shown().last().map(|last| last + 1),
            _ => None,
        };
        beyond.map_or(Ok(()), |index| self.move_cursor(machine, at, index))
    }

    fn repeat_key(&mut self, machine: &mut Machine, at: usize) -> Result<(), Refusal> {
        let is_down = |way| WAYS.iter().any(|(button, own)| *own == way && self.is_down(*button));
        let held = self.show.prompts[at].held.filter(|(way, _)| is_down(*way));
        self.show.prompts[at].held = held.map(|(way, ticks)| (way, ticks.saturating_add(1)));
        let (Some((way, ticks)), Some(menu)) = (held, &self.show.prompts[at].menu) else { return Ok(()) };
        let late = u64::from(ticks).checked_sub(machine.ticks(0.4));
        let is_due = late.is_some_and(|late| late.is_multiple_of(machine.ticks(0.08)));
        if is_due { self.move_cursor(machine, at, menu.beside(way)) } else { Ok(()) }
    }

    fn move_cursor(&mut self, machine: &mut Machine, at: usize, index: usize) -> Result<(), Refusal> {
        let Some(menu) = self.show.prompts[at].menu.as_mut().filter(|menu| menu.index != index) else { return Ok(()) };
        menu.highlight(index);
        self.chime(|sounds| &sounds.cursor);
        self.tell_highlight(machine, at)
    }

    /// The entry under the pointer.
    fn pointed(&self, machine: &Machine, at: usize) -> Option<usize> {
        let mut cells = self.show.prompts[at].menu.as_ref()?.cells(self.list(machine, at)?);
        cells.find(|(.., cell)| cell.contains(self.pointer())).map(|(index, ..)| index)
    }

    fn list(&self, machine: &Machine, at: usize) -> Option<Bounds> {
        let prompt = &self.show.prompts[at];
        Some(self.menu_layout(machine, prompt.owner, prompt.shown_menu(self)?, self.frame()).list)
    }

    fn chime(&mut self, which: impl FnOnce(&UiSounds) -> &Option<Name>) {
        if let Some(path) = which(&self.ui().sounds).as_ref().and_then(|path| self.sound(path).ok()?) {
            self.play_sound(&path);
        }
    }
}

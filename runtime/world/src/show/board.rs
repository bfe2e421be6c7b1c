//! Each object's widgets: showing them, hiding them and moving them on.
//!
//! An object's widgets are in the order that they were first shown. One that is in a panel comes after that panel.

use std::mem::discriminant;

use wirework_vm::{Color, Failure, Machine, Object, Refusal, Text, Ticket};

use super::{Anchor, Bar, Content, Hit, Label, Roll, Span, Spot, Widget, prompt::Kind};
use crate::{Button, World, names::hint};

const MOST_WIDGETS: usize = 1000;
const DEEPEST_PANEL: usize = 16;

#[doc(hidden)]
impl World {
    /// The widgets that show on a screen, or on the level, from the back to the front.
    pub fn widgets<'a>(
        &'a self,
        machine: &'a Machine,
        screen: Option<usize>,
    ) -> impl Iterator<Item = (Object, &'a Widget)> {
        let is_here =
            |owner| machine.is_present(owner) && machine.level_of(owner).is_none_or(|own| Some(own) == machine.level());
        // An object runs outside the current level while its cutscene plays.
        let shows = move |owner| machine.screen_of(owner) == screen && (is_here(owner) || machine.is_running(owner));
        let boards = self.show.boards.iter().filter(move |(owner, _)| shows(**owner));
        boards.flat_map(|(owner, widgets)| widgets.iter().map(|widget| (*owner, widget)))
    }

    /// Every text that the player can see: labels, menus, dialogue and toasts.
    pub fn shown_texts(&self, machine: &Machine) -> Vec<Text> {
        let entries = |menu: &super::Menu| -> Vec<Text> {
            let note = menu.entries.get(menu.index).map(|entry| entry.note.clone());
            let all = menu.entries.iter().flat_map(|entry| [entry.text.clone(), entry.right.clone()]);
            [menu.title.clone()].into_iter().chain(all).chain(note).collect()
        };
        let mut texts = Vec::new();
        for screen in super::layers(machine) {
            for (_, widget) in self.widgets(machine, screen) {
                match &widget.content {
                    Content::Label(label) | Content::Float(label, _) => texts.push(label.text.clone()),
                    Content::Roll(roll) => texts.push(roll.text.clone()),
                    Content::Menu(menu) => texts.extend(entries(menu)),
                    Content::Panel(_) | Content::Image(_) | Content::Bar(_) => {}
                }
            }
            for prompt in self.prompts(machine, screen) {
                texts.extend(prompt.line.iter().flat_map(|line| [line.speaker.clone(), line.text.clone()]));
                texts.extend(prompt.menu.iter().flat_map(entries));
            }
        }
        texts.extend(self.toasts().iter().map(|toast| toast.text.clone()));
        texts.retain(|text| !text.is_empty());
        texts
    }

    /// Shows a widget, in place of the one of that name. With no name, it replaces one of its kind at the same spot.
    pub fn show_widget(
        &mut self,
        machine: &Machine,
        owner: Object,
        name: Text,
        spot: Spot,
        mut content: Content,
    ) -> Result<(), Failure> {
        let is_fleeting = matches!(content, Content::Float(..) | Content::Roll(_));
        let is_alike = |old: &Widget| old.spot == spot && discriminant(&old.content) == discriminant(&content);
        let board = self.board(owner);
        let at = board.iter().position(|old| old.name == name && (!name.is_empty() || (!is_fleeting && is_alike(old))));
        let old = at.map(|at| &board[at]);
        if old.is_none_or(|old| old.spot.inside != spot.inside) {
            self.check_nesting(owner, &spot.inside, at)?;
        }
        match (&mut content, old.map(|old| &old.content)) {
            (Content::Label(new), Some(Content::Label(old))) if new.source == old.source => new.text = old.text.clone(),
            (Content::Label(new) | Content::Float(new, _), _) => new.text = self.showable(&new.source)?,
            (Content::Bar(new), Some(Content::Bar(old))) => new.shown = old.shown,
            (Content::Image(new), _) => drop(self.image_size(&new.image)?),
            _ => {}
        }
        if at.is_none() && board.len() >= MOST_WIDGETS {
            let help = "a widget that moves needs a name, so that it replaces itself";
            return Err(format!("an object can have {MOST_WIDGETS} widgets: {help}").into());
        }
        // An object that has been freed would never be rid of it.
        if !machine.exists(owner) && !machine.is_running(owner) && !is_fleeting {
            return Ok(());
        }
        let board = self.show.boards.entry(owner).or_default();
        match at {
            Some(at) => (board[at].spot, board[at].content) = (spot, content),
            None => board.push(Widget { name, spot, content, age: 0, hit: None }),
        }
        Ok(())
    }

    /// Removes a widget and all that is in it, if there is one. No name means all of the object's.
    pub fn hide(&mut self, machine: &mut Machine, owner: Object, name: &str) -> Result<(), Refusal> {
        // A menu that has just been answered would otherwise become a widget after this.
        for prompt in self.show.prompts.iter_mut().filter(|prompt| prompt.owner == owner && prompt.is_answered) {
            if matches!(&prompt.kind, Kind::Menu(own) if name.is_empty() || **own == *name) {
                prompt.kind = Kind::Menu(Text::default());
            }
        }
        let mut gone: Vec<Text> = Vec::new();
        self.remove_widgets(machine, owner, |widget| {
            let goes = name.is_empty() || *widget.name == *name || gone.contains(&widget.spot.inside);
            if goes && !widget.name.is_empty() && matches!(widget.content, Content::Panel(_)) {
                gone.push(widget.name.clone());
            }
            goes
        })
    }

    /// Flashes and shakes a widget for some ticks.
    pub fn hit(&mut self, owner: Object, name: &str, color: Color, shake: i32, ticks: u64) -> Result<(), Failure> {
        let at = self.find_widget(owner, name)?;
        let widget = &mut self.show.boards.entry(owner).or_default()[at];
        widget.hit = Some(Hit { color, shake, span: Span { start: widget.age, ticks } });
        Ok(())
    }

    /// Has text rise from the middle of a widget, or of the frame if no name is given.
    pub fn float_over(
        &mut self,
        machine: &Machine,
        owner: Object,
        (name, (right, down)): (&str, (i32, i32)),
        label: Label,
        ticks: u64,
    ) -> Result<(), Failure> {
        let frame = self.frame();
        let widget = (!name.is_empty()).then(|| self.find_widget(owner, name)).transpose()?;
        let over = widget.map_or(frame, |at| self.bounds(machine, owner, &self.board(owner)[at], frame));
        let at = (over.x + (over.width - frame.width) / 2 + right, over.y + (over.height - frame.height) / 2 + down);
        self.show_widget(machine, owner, Text::default(), Spot::new(Anchor::Center, at), Content::Float(label, ticks))
    }

    /// Scrolls text up through a panel or the frame, at so many pixels a second, and then resumes the ticket.
    pub fn roll(
        &mut self,
        machine: &Machine,
        (owner, ticket): (Object, Ticket),
        text: &Text,
        inside: Text,
        speed: u32,
    ) -> Result<(), Failure> {
        let roll = Content::Roll(Roll { text: self.showable(text)?, speed, ticket });
        self.show_widget(machine, owner, Text::default(), Spot { anchor: Anchor::Top, at: (0, 0), inside }, roll)
    }

    /// The panel of a name, unless that is empty.
    pub(super) fn find_panel(&self, owner: Object, name: &str) -> Result<Option<&Widget>, Failure> {
        if name.is_empty() {
            return Ok(None);
        }
        let widget = &self.board(owner)[self.find_widget(owner, name)?];
        let is_panel = matches!(widget.content, Content::Panel(_));
        if is_panel { Ok(Some(widget)) } else { Err(format!("the widget `{name}` is not a panel").into()) }
    }

    pub(super) fn translate_labels(&mut self) {
        let mut boards = std::mem::take(&mut self.show.boards);
        for widget in boards.values_mut().flatten() {
            if let Content::Label(label) = &mut widget.content {
                label.text = self.showable(&label.source).unwrap_or_default();
            }
        }
        self.show.boards = boards;
    }

    pub(super) fn step_widgets(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        let (rate, is_hurried) = (self.tick_rate(), self.is_down(Button::Confirm) || self.is_down(Button::Click));
        let mut fleeting = Vec::new();
        for (owner, board) in &mut self.show.boards {
            if board.iter().any(Widget::is_moving) && machine.is_running(*owner) {
                board.iter_mut().filter(|widget| widget.is_moving()).for_each(|widget| widget.step(rate, is_hurried));
            }
        }
        for (owner, board) in &self.show.boards {
            let over = board.iter().enumerate().filter(|(_, widget)| self.is_over(machine, *owner, widget));
            fleeting.extend(over.map(|(at, _)| (*owner, at)));
        }
        fleeting.into_iter().rev().try_for_each(|(owner, at)| {
            let mut positions = 0..;
            self.remove_widgets(machine, owner, |_| positions.next() == Some(at))
        })
    }

    pub(super) fn cancel_roll(&mut self, ticket: Ticket) {
        self.show.boards.retain(|_, board| {
            board.retain(|widget| !matches!(&widget.content, Content::Roll(roll) if roll.ticket == ticket));
            !board.is_empty()
        });
    }

    fn is_over(&self, machine: &Machine, owner: Object, widget: &Widget) -> bool {
        match &widget.content {
            Content::Float(_, ticks) => widget.age >= *ticks,
            Content::Roll(roll) => {
                let area = self.bounds(machine, owner, widget, self.frame());
                let beyond = roll.risen(self, widget.age) - area.height;
                self.is_skipping() || (beyond > 0 && beyond >= self.metrics().size(&roll.text, area.width).1)
            }
            _ => false,
        }
    }

    /// The flow that waits for a roll goes on when that is removed.
    fn remove_widgets(
        &mut self,
        machine: &mut Machine,
        owner: Object,
        mut goes: impl FnMut(&Widget) -> bool,
    ) -> Result<(), Refusal> {
        let Some(board) = self.show.boards.get_mut(&owner) else { return Ok(()) };
        let resumed = board.extract_if(.., |widget| goes(widget)).try_for_each(|widget| match widget.content {
            Content::Roll(roll) => machine.resume(roll.ticket, ()),
            _ => Ok(()),
        });
        if board.is_empty() {
            self.show.boards.remove(&owner);
        }
        resumed
    }

    /// Keeps each widget after its panel, which also rules out rings. `at` is where it is, if it exists.
    fn check_nesting(&self, owner: Object, inside: &str, at: Option<usize>) -> Result<(), Failure> {
        let panel = self.find_panel(owner, inside)?;
        if panel.is_some() && at.is_some_and(|at| self.find_widget(owner, inside).is_ok_and(|panel| panel >= at)) {
            return Err(
                format!("a widget cannot move into `{inside}`, which is no older than it: hide it first").into()
            );
        }
        let outwards = std::iter::successors(panel, |panel| self.find_panel(owner, &panel.spot.inside).ok()?);
        if outwards.count() > DEEPEST_PANEL {
            return Err(format!("panels can be {DEEPEST_PANEL} deep").into());
        }
        Ok(())
    }

    fn find_widget(&self, owner: Object, name: &str) -> Result<usize, Failure> {
        let board = self.board(owner);
        board.iter().position(|widget| !name.is_empty() && *widget.name == *name).ok_or_else(|| {
            let hint = hint(name, board.iter().map(|widget| &*widget.name).filter(|name| !name.is_empty()));
            format!("this object shows no widget `{name}`{hint}").into()
        })
    }

    fn board(&self, owner: Object) -> &[Widget] {
        self.show.boards.get(&owner).map_or(&[], Vec::as_slice)
    }
}

impl Widget {
    fn is_moving(&self) -> bool {
        self.hit.is_some()
            || match &self.content {
                Content::Bar(bar) => bar.shown != bar.value,
                Content::Image(figure) => figure.cycle.0 > 1,
                Content::Roll(_) | Content::Float(..) => true,
                Content::Panel(_) | Content::Label(_) | Content::Menu(_) => false,
            }
    }

    fn step(&mut self, tick_rate: u32, is_hurried: bool) {
        self.age += if is_hurried && matches!(self.content, Content::Roll(_)) { 6 } else { 1 };
        self.hit.take_if(|hit| hit.span.is_over(self.age));
        if let Content::Bar(Bar { value, shown, .. }) = &mut self.content {
            // Fast at first, and there within a second.
            let gap = shown.abs_diff(*value);
            let stride =
                ((u32::from(gap) * 4 + u32::from(Bar::FULL) / 8) / tick_rate).clamp(1, gap.max(1).into()) as u16;
            *shown = if *shown < *value { *shown + stride } else { *shown - stride.min(gap) };
        }
    }
}

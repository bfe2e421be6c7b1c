//! The console, and the list of what it and the game have said.

use egui::{Button, Key, Label, Modifiers, RichText, ScrollArea, TextEdit, TextStyle, Ui, WidgetType};
use wirework_game::Message;
use wirework_graph::text::harmless;
use wirework_harness::debug::{Debugger, Said};
use wirework_vm::Moment;

use crate::{
    command::{Command, Commands},
    debug::place,
    theme, widgets,
};

#[derive(Default)]
pub struct Output {
    /// What is being typed.
    typed: String,
    /// What has been entered, and how far back in that the arrow keys have gone.
    entered: Vec<String>,
    recalled: usize,
    lines: Vec<Line>,
}

/// One of the console's own.
struct Line {
    /// Where the game was when it was shown.
    moment: Moment,
    text: String,
    is_error: bool,
}

/// One row of the list.
enum Row<'a> {
    Game(&'a Said),
    /// A part of a line.
    Console(&'a Line, &'a str),
}

/// In bytes. A value can be megabytes long.
const LONGEST: usize = 1000;

impl Output {
    pub fn add(&mut self, debugger: &Debugger, text: &str, is_error: bool) {
        const MOST: usize = 1000;
        self.lines.extend(text.lines().map(|line| Line { moment: debugger.now(), text: shown(line), is_error }));
        self.lines.drain(..self.lines.len().saturating_sub(MOST));
    }

    pub fn show(&mut self, ui: &mut Ui, debugger: &Debugger, commands: &mut Commands) {
        self.prompt(ui, commands);
        let font = TextStyle::Monospace.resolve(ui.style());
        let letter = ui.painter().layout_no_wrap("m".repeat(100), font, theme::text()).size().x / 100.0;
        let rows = self.rows(debugger, ((ui.available_width() / letter) as usize).saturating_sub(1).max(8));
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding = egui::Vec2::ZERO;
        let height = ui.text_style_height(&TextStyle::Monospace);
        let scroll = ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).stick_to_bottom(true);
        scroll.show_rows(ui, height, rows.len(), |ui, shown| {
            rows[shown].iter().for_each(|row| row.show(ui, debugger, commands))
        });
    }

    fn prompt(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let id = ui.id().with("console");
        if ui.memory(|memory| memory.has_focus(id)) {
            let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
            let back = (self.recalled + pressed(Key::ArrowUp)).saturating_sub(pressed(Key::ArrowDown));
            if back != self.recalled && back <= self.entered.len() {
                self.recalled = back;
                self.typed = self.entered.get(self.entered.len() - back).cloned().unwrap_or_default();
                // That puts the caret at the end.
                TextEdit::store_state(ui.ctx(), id, Default::default());
            }
        }
        let field = TextEdit::singleline(&mut self.typed).id(id).font(TextStyle::Monospace);
        let field = ui.add(field.hint_text("an expression, or help").desired_width(f32::INFINITY));
        let field = widgets::named(field, WidgetType::TextEdit, || "Console".into());
        if widgets::is_entered(ui, &field) && !self.typed.trim().is_empty() {
            self.entered.push(self.typed.clone());
            self.recalled = 0;
            commands.push(Command::Console(std::mem::take(&mut self.typed)));
            field.request_focus();
        }
    }

    /// In order of time, but with each of the console's lines after those before it, wherever the game then was.
    fn rows<'a>(&'a self, debugger: &'a Debugger, columns: usize) -> Vec<Row<'a>> {
        let (mut said, mut rows) = (debugger.said().iter().peekable(), Vec::new());
        for line in &self.lines {
            rows.extend(std::iter::from_fn(|| said.next_if(|said| said.moment < line.moment)).map(Row::Game));
            rows.extend(wrapped(&line.text, columns).map(|part| Row::Console(line, part)));
        }
        rows.extend(said.map(Row::Game));
        rows
    }
}

impl Row<'_> {
    fn show(&self, ui: &mut Ui, debugger: &Debugger, commands: &mut Commands) {
        let said = match self {
            Self::Console(line, part) => {
                let colour = if line.is_error { theme::error() } else { theme::text() };
                return drop(ui.add(Label::new(RichText::new(*part).monospace().color(colour)).truncate()));
            }
            Self::Game(said) => said,
        };
        let (text, colour) = match &said.message {
            Message::Log(tick, text) => (format!("{tick} {text}"), theme::text()),
            Message::Fault(fault) => (format!("{} {}: {}", fault.tick, fault.at.node, fault.cause), theme::error()),
            Message::Refused(text) | Message::Note(text) => (text.clone(), theme::weak()),
            Message::Recording(problem) => (problem.to_string(), theme::error()),
        };
        let colour = if said.moment > debugger.now() { colour.gamma_multiply(0.45) } else { colour };
        let text = shown(&text);
        let row = ui.add(Button::new(RichText::new(&text).monospace().color(colour)).frame(false).small().truncate());
        if row.on_hover_text(format!("{text}\nClick to go to that moment.")).clicked() {
            commands.push(Command::Seek(said.moment));
            if let Message::Fault(fault) = &said.message {
                commands.push(Command::Reveal(place(&fault.at)));
            }
        }
    }
}

fn shown(text: &str) -> String {
    harmless(&text[..text.floor_char_boundary(LONGEST)]).into()
}

/// A line in parts of so many characters at most, which end after a space where there is one.
fn wrapped(line: &str, columns: usize) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some((end, _)) = text.char_indices().nth(columns) else { return Some(text) };
        let (part, after) = text.split_at(text[..end].rfind(' ').map_or(end, |space| space + 1));
        rest = Some(after);
        Some(part)
    })
}

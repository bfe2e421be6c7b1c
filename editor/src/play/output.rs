//! The console, and the list of what it and the game have said.

use egui::{Button, Key, RichText, ScrollArea, TextEdit, TextStyle, Ui, WidgetType};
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
    /// The console's own lines, each with the moment that it was shown at.
    lines: Vec<(Moment, String)>,
}

/// One row of the list.
enum Row<'a> {
    Game(&'a Said),
    Console(&'a str),
}

impl Output {
    pub fn add(&mut self, debugger: &Debugger, text: &str) {
        const MOST: usize = 1000;
        self.lines.extend(text.lines().map(|line| (debugger.now(), line.into())));
        self.lines.drain(..self.lines.len().saturating_sub(MOST));
    }

    pub fn show(&mut self, ui: &mut Ui, debugger: &Debugger, commands: &mut Commands) {
        let field = TextEdit::singleline(&mut self.typed).font(TextStyle::Monospace).desired_width(f32::INFINITY);
        let response = ui.add(field.hint_text("an expression, or help"));
        let response = widgets::named(response, WidgetType::TextEdit, || "Console".into());
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !self.typed.trim().is_empty() {
            commands.push(Command::Console(std::mem::take(&mut self.typed)));
            response.request_focus();
        }

        let rows = self.rows(debugger);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding = egui::Vec2::ZERO;
        let height = ui.text_style_height(&TextStyle::Monospace);
        let scroll = ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).stick_to_bottom(true);
        scroll.show_rows(ui, height, rows.len(), |ui, shown| {
            rows[shown].iter().for_each(|row| row.show(ui, debugger, commands))
        });
    }

    /// In order of time, but with each of the console's lines after those before it, wherever the game then was.
    fn rows<'a>(&'a self, debugger: &'a Debugger) -> Vec<Row<'a>> {
        let (mut said, mut rows) = (debugger.said().iter().peekable(), Vec::new());
        for (moment, line) in &self.lines {
            rows.extend(std::iter::from_fn(|| said.next_if(|said| said.moment < *moment)).map(Row::Game));
            rows.push(Row::Console(line));
        }
        rows.extend(said.map(Row::Game));
        rows
    }
}

impl Row<'_> {
    fn show(&self, ui: &mut Ui, debugger: &Debugger, commands: &mut Commands) {
        let styled = |text: &str| RichText::new(harmless(&text[..text.floor_char_boundary(1000)])).monospace();
        let said = match self {
            Self::Console(line) => return drop(ui.add(egui::Label::new(styled(line)).truncate())),
            Self::Game(said) => said,
        };
        let (text, colour) = match &said.message {
            Message::Log(tick, text) => (format!("{tick} {text}"), theme::text()),
            Message::Fault(fault) => (format!("{} {}: {}", fault.tick, fault.at.node, fault.cause), theme::error()),
            Message::Refused(text) | Message::Note(text) => (text.clone(), theme::weak()),
            Message::Recording(problem) => (problem.to_string(), theme::error()),
        };
        let colour = if said.moment > debugger.now() { colour.gamma_multiply(0.45) } else { colour };
        let row = ui.add(Button::new(styled(&text).color(colour)).frame(false).small().truncate());
        if row.on_hover_text(format!("{}\nClick to go to that moment.", harmless(&text))).clicked() {
            commands.push(Command::Seek(said.moment));
            if let Message::Fault(fault) = &said.message {
                commands.push(Command::Reveal(place(&fault.at)));
            }
        }
    }
}

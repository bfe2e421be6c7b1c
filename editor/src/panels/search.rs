//! Searching the whole project for some text, or for the uses of a name.

use egui::{Atom, AtomExt, Button, Id, RichText, ScrollArea, Sides, TextEdit, Ui, WidgetType, vec2};
use wirework_graph::{
    Name, Place,
    refactor::{self, Hit, Symbol},
    text::harmless,
};

use crate::{
    command::{Command, Commands},
    paths,
    project::Project,
    widgets,
};

#[derive(Default)]
pub struct Search {
    typed: String,
    /// What is listed in place of what is typed.
    listing: Option<Listing>,
    /// With the revision that they were found in.
    hits: Option<(u64, Vec<Hit>)>,
}

pub enum Listing {
    /// Its references.
    Symbol(Symbol),
    /// What names it.
    File(Name),
    /// The uses of an old name that a rename has left for the author.
    Left(Name, Vec<Hit>),
}

impl Search {
    /// The field.
    pub fn id() -> Id {
        Id::new("search")
    }

    pub fn list(&mut self, listing: Listing) {
        *self = Self { listing: Some(listing), ..Self::default() };
    }

    pub fn show(&mut self, ui: &mut Ui, project: &Project, commands: &mut Commands) {
        // Dragging a node changes the project in every frame, and none of the hits.
        let is_dragging = ui.input(|input| input.pointer.any_down());
        self.hits.take_if(|(of, _)| *of != project.revision() && !is_dragging);
        let (_, hits) = self.hits.get_or_insert_with(|| {
            let hits = match &self.listing {
                Some(Listing::Symbol(symbol)) => refactor::references(&project.sources(), symbol),
                Some(Listing::File(file)) => project.uses_of(file),
                Some(Listing::Left(_, hits)) => hits.clone(),
                None => refactor::search(&project.sources(), &self.typed),
            };
            (project.revision(), hits)
        });
        let summary = match &self.listing {
            Some(Listing::Symbol(symbol)) => {
                format!("{} to {}", widgets::count(hits.len(), "reference"), symbol.name())
            }
            Some(Listing::File(file)) => {
                format!("{} to {}", widgets::count(hits.len(), "reference"), paths::stem(file))
            }
            Some(Listing::Left(name, _)) => {
                format!("Not renamed, so look at {} of {name}", widgets::count(hits.len(), "use"))
            }
            None if self.typed.trim().is_empty() => String::new(),
            None => widgets::count(hits.len(), "result"),
        };
        let field = TextEdit::singleline(&mut self.typed).id(Self::id()).desired_width(f32::INFINITY);
        let field = field.hint_text("Any name or text, in graphs, expressions, prefabs, levels and tests");
        let (field, _) = Sides::new().shrink_left().show(ui, |ui| ui.add(field), |ui| ui.weak(summary));
        list(ui, hits, commands);
        // What is typed after Enter must not become the shortcuts of another panel.
        if widgets::is_entered(ui, &field) {
            field.request_focus();
        }
        if widgets::named(field, WidgetType::TextEdit, || "Search for".into()).changed() {
            (self.listing, self.hits) = (None, None);
            ui.ctx().request_repaint();
        }
    }
}

fn list(ui: &mut Ui, hits: &[Hit], commands: &mut Commands) {
    const ROW: f32 = 21.0;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show_rows(ui, ROW, hits.len(), |ui, rows| {
        for Hit { place, text } in &hits[rows] {
            let text = harmless(&text[..text.floor_char_boundary(300)].replace('\n', " ")).to_string();
            let atoms = (
                RichText::new(&text).monospace().atom_shrink(true),
                Atom::grow(),
                RichText::new(whereabouts(place)).weak(),
            );
            let row = ui.add(Button::selectable(false, atoms).truncate().min_size(vec2(ui.available_width(), ROW)));
            if widgets::named(row, WidgetType::Button, || format!("Found {text} in {}", place.file)).clicked() {
                commands.push(Command::Reveal(place.clone()));
            }
        }
    });
}

fn whereabouts(place: &Place) -> String {
    let keys = place.keys.iter().take(2).skip(usize::from(place.node().is_some()));
    keys.fold(place.file.to_string(), |path, key| format!("{path} › {key}"))
}

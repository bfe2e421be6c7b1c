//! The command palette: every action, file, function and state, found by typing part of its name.

use egui::{
    Align2, Atom, AtomExt, Button, Context, Frame, Id, Key, Modal, Modifiers, RichText, TextEdit, Ui, WidgetType, vec2,
};
use nucleo_matcher::{
    Matcher, Utf32Str,
    pattern::{AtomKind, CaseMatching, Normalization, Pattern},
};
use wirework_graph::Place;

use super::{Index, Offered, menus::keys};
use crate::{
    action::Action,
    command::{Command, Commands},
    paths,
    project::Project,
    widgets,
};

const MOST_SHOWN: usize = 12;

pub struct Palette {
    entries: Vec<Entry>,
    typed: String,
    /// Indices of the entries that match, with the best first.
    matches: Vec<usize>,
    /// An index into those.
    cursor: usize,
}

struct Entry {
    name: String,
    /// A shortcut, or where it is.
    detail: String,
    target: Target,
}

#[derive(Clone)]
enum Target {
    Action(Action),
    Place(Place),
}

impl Palette {
    pub fn new(ctx: &Context, project: &Project, index: &Index, is_offered: Offered<'_>) -> Self {
        let actions = Action::all().filter(|action| *action != Action::Palette && is_offered(action));
        let mut entries = Vec::from_iter(actions.map(|action| Entry {
            name: action.label(),
            detail: keys(ctx, &action),
            target: Target::Action(action),
        }));
        let (documents, others): (Vec<_>, Vec<_>) = index.files.iter().partition(|file| project.kind(file).is_some());
        for file in documents.into_iter().chain(others) {
            let place = Place::file(file.clone());
            let entry =
                |name: &str, place| Entry { name: name.into(), detail: file.to_string(), target: Target::Place(place) };
            entries.push(entry(paths::stem(file), place.clone()));
            if let Some(graph) = project.documents().graphs.get(file) {
                entries.extend(graph.functions.keys().map(|name| entry(name, place.at("functions").at(name))));
                entries.extend(graph.states.keys().map(|name| entry(name, place.at("states").at(name))));
            }
        }
        Self { matches: (0..entries.len()).collect(), entries, typed: String::new(), cursor: 0 }
    }

    /// Says whether it stays open.
    pub fn show(&mut self, ctx: &Context, commands: &mut Commands) -> bool {
        let id = Id::new("command palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 44.0]);
        let modal = Modal::new(id).area(area).backdrop_color(egui::Color32::from_black_alpha(50));
        let modal = modal.frame(Frame::popup(&ctx.global_style()).inner_margin(8)).show(ctx, |ui| {
            ui.set_width(520.0);
            if let Some(entry) = self.contents(ui).map(|index| &self.entries[index]) {
                commands.push(match entry.target.clone() {
                    Target::Action(action) => Command::Act(action),
                    Target::Place(place) => Command::Reveal(place),
                });
                ui.close();
            }
        });
        !modal.should_close()
    }

    /// Gives the entry that was chosen.
    fn contents(&mut self, ui: &mut Ui) -> Option<usize> {
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up, is_entered) = (pressed(Key::ArrowDown), pressed(Key::ArrowUp), pressed(Key::Enter) > 0);
        // It has the keyboard before it is first drawn, so that no letter of a fast typist's is lost.
        let id = Id::new("command");
        if !ui.memory(|memory| memory.has_focus(id)) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(&mut self.typed).id(id).hint_text("A file, function, state or command");
        let field = widgets::named(ui.add(field.desired_width(f32::INFINITY).margin(6)), WidgetType::TextEdit, || {
            "Command".into()
        });
        if field.changed() {
            self.narrow();
        }
        self.cursor = (self.cursor + down).saturating_sub(up).min(self.matches.len().saturating_sub(1));
        if self.matches.is_empty() {
            ui.weak("Nothing has that name. Search looks inside files too.");
        }

        let mut chosen = self.matches.get(self.cursor).copied().filter(|_| is_entered);
        ui.spacing_mut().item_spacing.y = 1.0;
        let first = (self.cursor + 1).saturating_sub(MOST_SHOWN);
        for (row, &index) in self.matches.iter().enumerate().skip(first).take(MOST_SHOWN) {
            let Entry { name, detail, .. } = &self.entries[index];
            let atoms = (name.as_str(), Atom::grow(), RichText::new(detail).weak().atom_shrink(true));
            let button =
                Button::selectable(row == self.cursor, atoms).truncate().min_size(vec2(ui.available_width(), 23.0));
            if widgets::named(ui.add(button), WidgetType::Button, || format!("Palette: {name}")).clicked() {
                chosen = Some(index);
            }
        }
        chosen
    }

    /// A match in the name comes before one that needs the path, and then a short name before a long one.
    fn narrow(&mut self) {
        let pattern = Pattern::new(&self.typed, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut buffer) = (Matcher::default(), Vec::new());
        let mut score = |text: &str| pattern.score(Utf32Str::new(text, &mut buffer), &mut matcher);
        let mut scored = Vec::new();
        for (index, Entry { name, detail, target }) in self.entries.iter().enumerate() {
            let by_name = score(name).map(|score| (true, score));
            let found =
                by_name.or_else(|| Some((false, score(detail).filter(|_| matches!(target, Target::Place(_)))?)));
            let length = if self.typed.trim().is_empty() || by_name.is_none() { 0 } else { name.len() };
            scored.extend(found.map(|found| (std::cmp::Reverse(found), length, index)));
        }
        scored.sort_unstable();
        (self.matches, self.cursor) = (scored.into_iter().map(|(.., index)| index).collect(), 0);
    }
}

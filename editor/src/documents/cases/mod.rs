//! The form for a file of tests: its cases, with the steps of one of them.

mod kinds;
mod names;
mod steps;

use egui::{Button, RichText, Sides, Ui, WidgetType};
use wirework_graph::{
    Name,
    document::{Step, Tests},
};

use crate::{
    command::Command,
    form::{self, Form},
    paths,
    project::Project,
    theme, widgets,
};

/// `page` is the case whose steps show. Without one, that is the first.
pub fn cases(ui: &mut Ui, project: &Project, file: &Name, page: Option<&Name>, form: &mut Form<'_>) {
    let Some(old) = project.sources().tests.get(file) else { return };
    let mut new = old.clone();
    let open = page.filter(|page| page.is_empty() || old.cases.contains_key(*page)).or(old.cases.keys().next());
    form::wide_page(ui, file, |ui| {
        let button = |ui: &mut Ui| widgets::named(ui.button("+  New case"), WidgetType::Button, || "New case".into());
        let (_, button) = Sides::new().shrink_left().show(ui, |ui| ui.heading(paths::stem(file)), button);
        if let Some(name) = ask_name(&button, "What the case shows", old) {
            let first = project.documents().project.start.as_ref().map(|_| Step::Start);
            new.cases.insert(name.clone(), Vec::from_iter(first));
            form.commands.push(Command::ShowPage(Some(name)));
        }
        form::note(ui, "Note of the tests", &mut new.note);
        if old.cases.is_empty() {
            let advice =
                "A case plays the game with no window, and says what it expects. `wirework test` runs them all.";
            ui.label(widgets::prose(advice, theme::weak()));
        }
        for name in old.cases.keys() {
            form::card(ui, name, |ui| case(ui, form, (old, &mut new), name, open == Some(name)));
        }
    });
    if form::differs(old, &new) {
        form.commands.push(Command::Put(file.clone(), new.into()));
    }
}

fn case(ui: &mut Ui, form: &mut Form<'_>, (old, new): (&Tests, &mut Tests), name: &Name, is_open: bool) {
    let title = |ui: &mut Ui| {
        let text = RichText::new(format!("{}  {name}", if is_open { "⏷" } else { "⏵" })).size(14.0);
        let button = ui.add(Button::new(text).frame_when_inactive(false).truncate());
        widgets::named(button, WidgetType::Button, || format!("Case {name}")).clicked()
    };
    let buttons = |ui: &mut Ui| {
        let is_removed = widgets::icon_button(ui, "×", &format!("Remove {name}")).clicked();
        let mut ask = |verb: &str, question| {
            let button = ui.add(Button::new(RichText::new(verb).small().weak()).frame_when_inactive(false));
            ask_name(&widgets::named(button, WidgetType::Button, || format!("{verb} {name}")), question, old)
        };
        let names = is_open.then(|| (ask("Duplicate", "The copy's name"), ask("Rename", "The case's new name")));
        if !is_open {
            ui.label(RichText::new(widgets::count(old.cases[name].len(), "step")).small().weak());
        }
        (is_removed, names.unwrap_or_default())
    };
    let (is_toggled, (is_removed, (copy, renamed))) = Sides::new().shrink_left().show(ui, title, buttons);
    if let Some(steps) = new.cases.get_mut(name).filter(|_| is_open) {
        steps::steps(ui, form, "", steps, &mut names::Subject::default());
    }
    if is_removed || renamed.is_some() {
        new.cases.remove(name);
    }
    if let Some(other) = copy.or(renamed) {
        new.cases.insert(other.clone(), old.cases[name].clone());
        form.commands.push(Command::ShowPage(Some(other)));
    } else if is_toggled {
        form.commands.push(Command::ShowPage(Some(if is_open { Name::default() } else { name.clone() })));
    }
}

fn ask_name(button: &egui::Response, question: &str, tests: &Tests) -> Option<Name> {
    widgets::ask_name(button, question, |name| tests.cases.contains_key(name).then(|| "That name is in use.".into()))
}

//! The form for a file of tests: its cases, with the steps of one of them.

mod kinds;
mod names;
mod steps;

use egui::{Align, Button, Frame, RichText, Sides, Ui, WidgetType};
use wirework_graph::{
    Name,
    document::{Step, Tests},
};

use crate::{
    command::{Command, Commands},
    form::{self, Form},
    paths,
    project::Project,
    testing::{self, Request, Testing},
    theme, widgets,
};

/// `page` is the case whose steps show. Without one, that is the first.
pub fn cases(
    ui: &mut Ui,
    project: &Project,
    (file, page): (&Name, Option<&Name>),
    testing: &mut Testing,
    form: &mut Form<'_>,
) {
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
            let advice = "A case plays the game with no window, and says what it expects. The Tests panel runs them.";
            ui.label(widgets::prose(advice, theme::weak()));
        }
        for name in old.cases.keys() {
            let standing =
                Standing { project, testing, key: (file.clone(), name.clone()), is_open: open == Some(name) };
            form::card(ui, name, |ui| case(ui, form, (old, &mut new), &standing));
        }
        testing.seeks_step = false;
    });
    if form::differs(old, &new) {
        form.commands.push(Command::Put(file.clone(), new.into()));
    }
}

/// One case, and how it has fared.
struct Standing<'a> {
    project: &'a Project,
    testing: &'a Testing,
    key: testing::CaseKey,
    is_open: bool,
}

fn case(ui: &mut Ui, form: &mut Form<'_>, (old, new): (&Tests, &mut Tests), standing: &Standing<'_>) {
    let (Standing { project, testing, key, .. }, name, is_open) = (standing, &standing.key.1, standing.is_open);
    let mut own = Commands::default();
    let failed = testing.failed_step(key, &old.cases[name]).zip(testing.failure(key));
    if is_open && testing.seeks_step && failed.is_none() {
        ui.scroll_to_cursor(Some(Align::Min));
    }
    let title = |ui: &mut Ui| {
        let (symbol, colour, word) = testing.mark(project, key);
        ui.label(RichText::new(symbol).color(colour)).on_hover_text(word);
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
        let run = Button::new(RichText::new("Run").small().weak()).frame_when_inactive(false);
        if is_open && widgets::named(ui.add(run), WidgetType::Button, || "Run this case".into()).clicked() {
            own.push(Command::Cases(Request::Run, vec![key.clone()]));
        }
        if !is_open {
            ui.label(RichText::new(widgets::count(old.cases[name].len(), "step")).small().weak());
        }
        (is_removed, names.unwrap_or_default())
    };
    let (is_toggled, (is_removed, (copy, renamed))) = Sides::new().shrink_left().show(ui, title, buttons);
    if let Some(steps) = new.cases.get_mut(name).filter(|_| is_open) {
        if let Some((index, _)) = failed.filter(|_| testing.seeks_step) {
            form::turn_to(ui, ("step", ""), index, steps.len());
        }
        steps::steps(ui, form, "", steps, &mut names::Subject::default(), &mut |ui, step| {
            let Some((_, failure)) = failed.filter(|(index, _)| step == format!("step {}", index + 1)) else { return };
            let frame = Frame::new().fill(theme::error().gamma_multiply(0.12)).corner_radius(4).inner_margin(8);
            let shown = frame.show(ui, |ui| {
                ui.set_width(ui.available_width().max(0.0));
                widgets::problem(ui, &failure.diagnostic);
                failure
                    .details()
                    .iter()
                    .take(failure.found.len().min(2))
                    .for_each(|line| _ = ui.label(widgets::prose(line, theme::text())));
                ui.horizontal_wrapped(|ui| testing::failure_buttons(ui, key, failure, " from its step", &mut own));
            });
            if testing.seeks_step {
                shown.response.scroll_to_me(Some(Align::Center));
            }
        });
    }
    form.commands.0.append(&mut own.0);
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

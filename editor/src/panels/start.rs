//! The start screen: templates for a new project, and the projects that were open lately.

use std::path::PathBuf;

use egui::{Atom, AtomExt, Button, RichText, Sense, Ui, UiBuilder, WidgetType, vec2};

use crate::{
    action::Action,
    command::{Command, Commands},
    dialog::{Dialog, FolderFor, FolderQuestion},
    form, theme, widgets,
};

/// A project that new ones can start as.
#[derive(Clone, Copy)]
pub struct Template {
    /// Its title.
    pub name: &'static str,
    /// What it has, in a sentence.
    pub about: &'static str,
    /// Each file's path and contents.
    pub files: &'static [(&'static str, &'static [u8])],
}

impl Template {
    const EMPTY: Self = Self {
        name: "Empty project",
        about: "One graph that runs for the whole game, and nothing else.",
        files: &[
            ("project.ron", b"Project(\n    format: 1,\n    graphs: [\"main\"],\n)\n"),
            ("graphs/main.graph.ron", b"Graph(\n    format: 1,\n    nodes: {},\n)\n"),
        ],
    };
}

pub fn start(ui: &mut Ui, templates: &[Template], recent: &[PathBuf], commands: &mut Commands) {
    form::page(ui, "start", |ui| {
        ui.label(RichText::new("Wirework").size(26.0).strong());
        let keys = super::menus::keys(ui.ctx(), &Action::Palette);
        ui.weak(format!("Open a file from the Files panel, or press {keys} to find any file or command."));
        ui.add_space(10.0);
        widgets::heading(ui, "Make a project", |_| ());
        let templates = Vec::from_iter([&Template::EMPTY].into_iter().chain(templates));
        for pair in templates.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, template) in columns.iter_mut().zip(pair) {
                    if card(ui, template) {
                        let question = FolderQuestion::named(FolderFor::Creating(**template), template.name);
                        commands.push(Command::Ask(Dialog::Folder(question)));
                    }
                }
            });
        }
        ui.add_space(10.0);
        if widgets::heading(ui, "Recent projects", |ui| ui.button("Open another…")).clicked() {
            commands.push(Command::Act(Action::Open));
        }
        if recent.is_empty() {
            ui.weak("Those that you open will be listed here.");
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        for folder in recent {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let atoms = (&*name, Atom::grow(), RichText::new(folder.to_string_lossy()).weak().atom_shrink(true));
            let row = ui.add(Button::selectable(false, atoms).truncate().min_size(vec2(ui.available_width(), 23.0)));
            if widgets::named(row, WidgetType::Button, || format!("Open {name}")).clicked() {
                commands.push(Command::Chose(FolderFor::Opening, folder.clone()));
            }
        }
    });
}

/// Says whether it was clicked.
fn card(ui: &mut Ui, template: &Template) -> bool {
    let card = ui.scope_builder(UiBuilder::new().id_salt(template.name).sense(Sense::click()), |ui| {
        let is_lit = ui.response().hovered() || ui.response().has_focus();
        let frame = egui::Frame::new().fill(if is_lit { theme::hovered() } else { theme::raised() });
        frame.corner_radius(6).inner_margin(12).show(ui, |ui| {
            ui.vertical(|ui| {
                ui.set_min_size(vec2(ui.available_width().max(0.0), 58.0));
                ui.label(RichText::new(template.name).size(15.0).strong());
                ui.weak(template.about);
            });
        });
    });
    widgets::named(card.response, WidgetType::Button, || format!("Template: {}", template.name)).clicked()
}

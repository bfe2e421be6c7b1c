//! The questions that must be answered before work goes on.

mod folder;

use egui::{
    Align, Button, Context, Frame, Id, Key, Layout, Modal, Modifiers, TextEdit, Ui, text::CCursor, text::CCursorRange,
};
use wirework_graph::{Diagnostic, Name, refactor::Symbol};

pub use self::folder::{FolderFor, FolderQuestion};
use crate::{
    action::Action,
    command::{Command, Commands},
    paths,
    project::{Kind, Project},
    theme, widgets,
};

pub enum Dialog {
    /// The project is about to close with work unsaved.
    Unsaved,
    Recovered,
    ChangedOnDisk(Name),
    Folder(FolderQuestion),
    Name {
        purpose: Purpose,
        typed: String,
        refusal: Option<String>,
    },
    CannotPlay(Vec<Diagnostic>),
    Failed(String),
}

/// What a name is wanted for.
#[derive(Clone)]
pub enum Purpose {
    New(Kind),
    Duplicate(Name),
    Move(Name),
    Rename(Symbol),
    CollapseToFunction,
    CollapseToGraph,
    /// A case in this file, of the game that is being played.
    Recording(Name),
}

impl Dialog {
    pub fn name(purpose: Purpose, typed: impl Into<String>) -> Self {
        Self::Name { purpose, typed: typed.into(), refusal: None }
    }

    /// Says whether it stays open. Enter gives the usual answer, and Escape none.
    pub fn show(&mut self, ctx: &Context, project: &Project, commands: &mut Commands) -> bool {
        let frame = Frame::popup(&ctx.global_style()).inner_margin(18);
        let modal = Modal::new(Id::new("dialog")).frame(frame).show(ctx, |ui| {
            ui.set_width(420.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            let is_on_a_button = ctx.memory(|memory| memory.focused().is_some()) && !ctx.text_edit_focused();
            let entered = !is_on_a_button && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            let answers = self.question(ui, project);
            let is_news = matches!(self, Self::Failed(_) | Self::Recovered);
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if is_news && (ui.add(Button::new("OK").selected(true)).clicked() || entered) {
                    ui.close();
                }
                for (index, (label, command)) in answers.into_iter().enumerate() {
                    let is_usual = index == 0 && !is_news;
                    let button = ui.add_enabled(command.is_some(), Button::new(label).selected(is_usual));
                    // Another program's change can arrive in the middle of typing, and must not be answered by it.
                    let is_entered = entered && is_usual && !matches!(self, Self::ChangedOnDisk(_));
                    if let Some(command) = command.filter(|_| button.clicked() || is_entered) {
                        commands.push(command);
                        ui.close();
                    }
                }
                if !is_news && ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        });
        !modal.should_close()
    }

    /// Shows the question, and gives its answers with the usual one first. One with no command cannot be given yet.
    fn question(&mut self, ui: &mut Ui, project: &Project) -> Vec<(&'static str, Option<Command>)> {
        let unsaved = || {
            let files: Vec<_> = project.unsaved().map(Name::as_str).collect();
            files[..files.len().min(8)].join(", ") + if files.len() > 8 { ", …" } else { "" }
        };
        match self {
            Self::Unsaved => {
                ui.heading("Save your changes before closing?");
                ui.weak(unsaved());
                vec![
                    ("Save and close", Some(Command::Act(Action::Save))),
                    ("Close without saving", Some(Command::Abandon)),
                ]
            }
            Self::Recovered => {
                ui.heading("Your unsaved changes are back");
                ui.label(
                    "The editor did not close properly last time. These files are as you left them, and still unsaved:",
                );
                ui.weak(unsaved());
                vec![("Discard them", Some(Command::Act(Action::Undo)))]
            }
            Self::ChangedOnDisk(file) => {
                ui.heading("The file has changed on disk");
                ui.label(format!("Another program has changed {file}, and so have you."));
                ui.weak("Replacing it saves your version over theirs. Loading theirs can be undone.");
                vec![
                    ("Replace it", Some(Command::Overwrite(file.clone()))),
                    ("Load theirs", Some(Command::Revert(file.clone()))),
                ]
            }
            Self::Folder(question) => vec![question.show(ui)],
            Self::Name { purpose, typed, refusal } => {
                let (title, help, answer) = purpose.words();
                ui.heading(title);
                ui.weak(help);
                if field(ui, "Name:", typed) {
                    *refusal = None;
                }
                let name = typed.trim();
                let is_begun = !name.is_empty() && !name.ends_with('/');
                let objection = purpose.kind().and_then(|kind| paths::new_path(project, name, kind).err());
                if let Some(problem) = refusal.as_ref().or(objection.as_ref()).filter(|_| is_begun) {
                    ui.label(widgets::prose(problem, theme::error()));
                }
                vec![(answer, (is_begun && objection.is_none()).then(|| Command::Named(purpose.clone(), name.into())))]
            }
            Self::CannotPlay(errors) => {
                ui.heading("The game cannot start");
                let Some(first) = errors.first() else { return Vec::new() };
                ui.label(first.place.to_string());
                widgets::problem(ui, first);
                if errors.len() > 1 {
                    ui.weak(format!("That is the first of {} errors.", errors.len()));
                }
                vec![("Show me", Some(Command::Reveal(first.place.clone())))]
            }
            Self::Failed(problem) => {
                ui.heading("That did not work");
                ui.label(widgets::prose(problem, theme::error()));
                ui.weak("Your changes are still here.");
                Vec::new()
            }
        }
    }
}

impl Purpose {
    /// The kind of file whose path the name is, if the editor is to make that file.
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::New(kind) => Some(*kind),
            Self::Duplicate(file) | Self::Move(file) => Kind::of(file),
            Self::CollapseToGraph => Some(Kind::Graph),
            Self::Rename(..) | Self::CollapseToFunction | Self::Recording(_) => None,
        }
    }

    /// A title, a line of help, and the button.
    fn words(&self) -> (String, &'static str, &'static str) {
        const FOLDERS: &str = "A / makes a folder, as in people/baker.";
        const USES: &str = "Its uses in the project change too, as one undo step.";
        match self {
            Self::New(kind) => (format!("Make a {}", kind.noun()), FOLDERS, "Make it"),
            Self::Duplicate(file) => (format!("Duplicate {}", paths::stem(file)), FOLDERS, "Duplicate it"),
            Self::Move(file) => (format!("Rename {}", paths::stem(file)), USES, "Rename it"),
            Self::Rename(symbol) => (format!("Rename the {} {}", symbol.noun(), symbol.name()), USES, "Rename it"),
            Self::CollapseToFunction => {
                ("Make the selection a function".into(), "A call takes its place, and does the same.", "Collapse it")
            }
            Self::CollapseToGraph => ("Move the selection to a graph of its own".into(), FOLDERS, "Collapse it"),
            Self::Recording(file) => (
                format!("Keep this play in {}", paths::split(file).1),
                "Say what it shows, as in: the smith mends the lamp.",
                "Keep it",
            ),
        }
    }
}

/// A field that takes the keyboard when nothing has it, with the last part of its path selected. Says if it changed.
fn field(ui: &mut Ui, label: &str, text: &mut String) -> bool {
    let label = ui.label(label);
    let mut field = TextEdit::singleline(text).id_salt("answer").desired_width(f32::INFINITY).show(ui);
    if ui.memory(|memory| memory.focused().is_none()) {
        let start = text.rfind(['/', '\\']).map_or(0, |slash| text[..=slash].chars().count());
        let range = CCursorRange::two(CCursor::new(start), CCursor::new(text.chars().count()));
        field.state.cursor.set_char_range(Some(range));
        field.state.store(ui.ctx(), field.response.id);
        field.response.request_focus();
    }
    field.response.response.labelled_by(label.id).changed()
}

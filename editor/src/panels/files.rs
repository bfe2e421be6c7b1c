//! The project's files, as a tree of folders.

use std::collections::BTreeSet;

use egui::{
    Align2, Atom, AtomExt, Button, FontId, Id, Response, RichText, ScrollArea, Sides, TextEdit, Ui, WidgetType, vec2,
};
use wirework_graph::{Name, Place, document::is_sound};

use super::Index;
use crate::{
    command::{Command, Commands},
    dialog::{Dialog, Purpose},
    paths,
    project::{Kind, Project},
    theme,
    thumbnails::Thumbnails,
    widgets,
};

const ROW: f32 = 22.0;

#[derive(Default)]
pub struct Browser {
    filter: String,
    /// The folders that are open, by their paths with a last slash.
    open: BTreeSet<String>,
    /// The file that was shown in the last frame.
    followed: Option<Name>,
    /// The path of each row, and the revision that they are for.
    rows: Option<(u64, Vec<Name>)>,
}

impl Browser {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        (project, index): (&Project, &Index),
        shown: Option<&Name>,
        thumbnails: &mut Thumbnails,
        commands: &mut Commands,
    ) {
        self.heading(ui, project, commands);
        let newly_shown = shown.filter(|_| self.followed.as_ref() != shown);
        if let Some(file) = newly_shown {
            self.open.extend(folders(file).map(String::from));
            (self.followed, self.rows) = (Some(file.clone()), None);
            // Scrolling to it takes effect in the next frame.
            ui.ctx().request_repaint();
        }
        let revision = project.problems_revision();
        let rows =
            self.rows.take().filter(|(of, _)| *of == revision).map_or_else(|| self.list(index), |(_, rows)| rows);
        if rows.is_empty() {
            ui.weak("No file has that in its path.");
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        let mut toggled = None;
        ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show_rows(
            ui,
            ROW,
            rows.len(),
            |ui, range| {
                if let Some(row) = newly_shown.and_then(|file| rows.iter().position(|path| path == file)) {
                    let top = ui.max_rect().min + vec2(0.0, (row as f32 - range.start as f32) * ROW);
                    ui.scroll_to_rect_animation(
                        egui::Rect::from_min_size(top, vec2(1.0, ROW)),
                        None,
                        egui::style::ScrollAnimation::none(),
                    );
                }
                for path in &rows[range] {
                    let row = ui
                        .push_id(path, |ui| self.row(ui, (project, index), path, shown == Some(path), thumbnails))
                        .inner;
                    if !project.is_lone_graph()
                        && (path.ends_with('/') || project.kind(path).is_some_and(|kind| kind != Kind::Project))
                    {
                        row.context_menu(|ui| menu(ui, path, commands));
                    }
                    if project.kind(path) == Some(Kind::Prefab) || wirework_graph::paths::ends_in(path, ".png") {
                        row.interact(egui::Sense::drag()).dnd_set_drag_payload(crate::level::DraggedFile(path.clone()));
                    }
                    match row.clicked() {
                        true if path.ends_with('/') => toggled = Some(path.to_string()),
                        true => commands.push(Command::ShowFile(path.clone())),
                        false => {}
                    }
                }
            },
        );
        match toggled {
            Some(folder) => _ = self.open.remove(&folder) || self.open.insert(folder),
            None => self.rows = Some((revision, rows)),
        }
    }

    fn heading(&mut self, ui: &mut Ui, project: &Project, commands: &mut Commands) {
        let filter =
            TextEdit::singleline(&mut self.filter).id(Self::id()).hint_text("Filter").desired_width(f32::INFINITY);
        let add = |ui: &mut Ui| {
            let objection = |name: &str| paths::new_path(project, name, Kind::Graph).err();
            (!project.is_lone_graph()).then(|| widgets::add_named(ui, "New graph", objection))?
        };
        let (filter, added) = Sides::new().shrink_left().show(ui, |ui| ui.add(filter), add);
        if widgets::named(filter, WidgetType::TextEdit, || "Filter the files".into()).changed() {
            self.rows = None;
        }
        if let Some(name) = added {
            commands.push(Command::Named(Purpose::New(Kind::Graph), name.to_string()));
        }
    }

    /// The filter's field.
    pub fn id() -> Id {
        Id::new("file filter")
    }

    /// Folders come before files, and a filter opens them all.
    fn list(&self, index: &Index) -> Vec<Name> {
        let filter = self.filter.trim().to_lowercase();
        let files = index.files.iter().filter(|file| file.to_lowercase().contains(&filter));
        let all: BTreeSet<&str> = files.flat_map(|file| folders(file).chain([file.as_str()])).collect();
        let is_in_sight = |path: &&str| folders(path).all(|folder| folder == *path || self.is_open(folder));
        let mut rows: Vec<_> = all.into_iter().filter(is_in_sight).collect();
        rows.sort_by_cached_key(|path| {
            Vec::from_iter(path.split_inclusive('/').map(|part| (!part.ends_with('/'), part.to_lowercase(), part)))
        });
        rows.into_iter().map(Name::from).collect()
    }

    fn is_open(&self, folder: &str) -> bool {
        !self.filter.trim().is_empty() || self.open.contains(folder)
    }

    fn row(
        &self,
        ui: &mut Ui,
        (project, index): (&Project, &Index),
        path: &Name,
        is_shown: bool,
        thumbnails: &mut Thumbnails,
    ) -> Response {
        let inner = path.trim_end_matches('/');
        let (is_folder, kind) = (path.ends_with('/'), project.kind(path));
        let plain = if is_folder || kind.is_some() { theme::text() } else { theme::weak() };
        let colour = index.gravest.get(path.as_str()).copied().map_or(plain, theme::of_severity);
        let name = if is_folder { paths::split(inner).1 } else { paths::stem(path) };
        let name = RichText::new(format!("{name}{}", if project.is_unsaved(path) { " •" } else { "" })).color(colour);
        let noun = RichText::new(kind.map_or("", Kind::noun)).small().weak();
        let (icon, indent) = (ui.id().with("icon"), 10.0 * inner.matches('/').count() as f32);
        let atoms = (Atom::custom(icon, vec2(indent + 18.0, 16.0)), name.atom_shrink(true), Atom::grow(), noun);
        let button =
            Button::selectable(is_shown, atoms).truncate().min_size(vec2(ui.available_width(), ROW)).atom_ui(ui);

        let picture = thumbnails.of(ui.ctx(), project, path);
        if let Some(rect) = button.rect(icon) {
            let room = egui::Rect::from_center_size(rect.right_center() - vec2(9.0, 0.0), vec2(20.0, 20.0));
            let (symbol, colour) = match is_folder {
                true => (if self.is_open(path) { "⏷" } else { "⏵" }, theme::weak()),
                false => symbol(kind, path),
            };
            match picture {
                Some(picture) => picture.paint(ui.painter(), room),
                None => {
                    _ = ui.painter().text(
                        room.center(),
                        Align2::CENTER_CENTER,
                        symbol,
                        FontId::proportional(13.0),
                        colour,
                    )
                }
            }
        }
        let response = widgets::named(button.response, WidgetType::Button, || path.to_string());
        match picture {
            Some(picture) => response.on_hover_ui(|ui| _ = picture.show(ui, 160.0)),
            None => response,
        }
    }
}

/// The folders that a path is in, each with its last slash.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[..=slash])
}

fn symbol(kind: Option<Kind>, path: &str) -> (&'static str, egui::Color32) {
    use wirework_graph::Type;
    match kind {
        Some(Kind::Graph) => ("🔀", theme::of_type(&Type::Object)),
        Some(Kind::Prefab) => ("📦", theme::of_type(&Type::Color)),
        Some(Kind::Level) => ("⊞", theme::of_type(&Type::Float)),
        Some(Kind::Table | Kind::Csv) => ("☰", theme::of_type(&Type::Vec2)),
        Some(Kind::Tests) => ("☑", theme::of_type(&Type::Text)),
        Some(Kind::Project) => ("⚙", theme::text()),
        None if is_sound(path) => ("🎵", theme::of_type(&Type::Text)),
        None => ("🗋", theme::weak()),
    }
}

fn menu(ui: &mut Ui, path: &Name, commands: &mut Commands) {
    let mut item = |label: &str, command: Command| {
        if ui.button(label).clicked() {
            commands.push(command);
        }
    };
    match Kind::of(path) {
        None => {
            for kind in [Kind::Graph, Kind::Prefab, Kind::Level, Kind::Tests] {
                item(
                    &format!("New {} here…", kind.noun()),
                    Command::Ask(Dialog::name(Purpose::New(kind), path.as_str())),
                );
            }
        }
        Some(kind) => {
            let copy = format!("{}_copy", path.strip_suffix(kind.suffix()).unwrap_or(path));
            item("Rename…", Command::AskToRename(Place::file(path.clone())));
            item("Duplicate…", Command::Ask(Dialog::name(Purpose::Duplicate(path.clone()), copy)));
            if matches!(kind, Kind::Graph | Kind::Prefab | Kind::Level) {
                item("Find references", Command::FindUses(Place::file(path.clone())));
            }
            item("Delete the file", Command::Remove(path.clone()));
        }
    }
}

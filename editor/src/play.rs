//! The panel where the game runs.

mod pace;

use std::collections::VecDeque;

use egui::{
    Button, Color32, ColorImage, Event, EventFilter, Id, Key, Label, MouseWheelUnit, PointerButton, Rect, RichText,
    ScrollArea, Sense, Stroke, StrokeKind, TextEdit, TextStyle, TextureHandle, TextureOptions, Ui, Vec2, WidgetType,
    pos2,
};
use wirework_game::{
    Source, Start,
    window::{Controls, Playable},
};
use wirework_graph::{Diagnostic, Documents, Place, text::harmless};
use wirework_render::Image;

pub use self::pace::Control;
use self::pace::Pace;
use crate::{
    command::{Command, Commands},
    project::Project,
    theme, widgets,
};

/// Starts a game from the documents as they are in the editor, saved or not. Images and maps come from the files.
pub type Launcher = Box<dyn Fn(&Source, &Documents, &Start) -> Result<Box<dyn Preview>, Vec<Diagnostic>>>;

/// A game that runs in the editor.
pub trait Preview: Playable {
    /// The number of the tick that ran last.
    fn last_tick(&self) -> u64;

    /// What it has logged and reported since the last call.
    fn take_output(&mut self) -> Vec<Output>;

    /// Carries out a line of the console, and gives the answer.
    fn command(&mut self, line: &str) -> String;

    /// Goes on with these documents, or else as it was, and then gives their errors.
    fn reload(&mut self, source: &Source, documents: &Documents, have_files_changed: bool) -> Vec<Diagnostic>;
}

/// One line of a game's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// What it says.
    pub text: String,
    /// Where a fault happened. A log line has no place.
    pub fault: Option<Place>,
}

impl Output {
    /// A line that is no fault.
    pub fn plain(text: String) -> Self {
        Self { text, fault: None }
    }
}

pub struct Play {
    game: Box<dyn Preview>,
    pace: Pace,
    controls: Controls,
    /// Whether it takes the keyboard when it next shows.
    wants_keys: bool,
    frame: Image,
    /// Whether the game may look different from the texture.
    is_stale: bool,
    texture: Option<TextureHandle>,
    output: VecDeque<Output>,
    /// What is being typed into the console.
    typed: String,
    /// The revisions of the project's documents and assets when the game last heard of them.
    followed: (u64, u64),
    /// Whether it has yet to read some of those assets.
    has_stale_assets: bool,
    /// Why the game still runs an older version.
    held_back: Option<Diagnostic>,
}

impl Play {
    pub fn new(game: Box<dyn Preview>, project: &Project) -> Self {
        let (pace, frame) = (Pace::new(game.tick_rate()), Image::new(game.size()));
        let (controls, problem) = Controls::open();
        Self {
            game,
            pace,
            controls,
            wants_keys: true,
            frame,
            is_stale: true,
            texture: None,
            output: problem.into_iter().map(Output::plain).collect(),
            typed: String::new(),
            followed: (project.revision(), project.assets_revision()),
            has_stale_assets: false,
            held_back: None,
        }
    }

    /// The widget that has the keyboard while the game does.
    pub fn id() -> Id {
        Id::new("game")
    }

    pub fn is_over(&self) -> bool {
        self.game.finished()
    }

    /// A game that runs gets the keyboard back, which a click on a button has taken.
    pub fn control(&mut self, control: Control) {
        self.pace.control(control);
        self.wants_keys |= !self.pace.is_paused;
    }

    /// Has the game go on with the project as it is now, unless that has errors.
    pub fn follow(&mut self, ctx: &egui::Context, project: &Project) {
        let before = std::mem::replace(&mut self.followed, (project.revision(), project.assets_revision()));
        if before == self.followed || self.game.finished() {
            return;
        }
        self.is_stale = true;
        ctx.request_repaint();
        self.has_stale_assets |= before.1 != self.followed.1;
        self.held_back = project.problems().find(|problem| problem.is_error()).cloned().or_else(|| {
            let errors =
                self.game.reload(project.source(), project.documents(), std::mem::take(&mut self.has_stale_assets));
            errors.into_iter().next()
        });
    }

    /// Stops time and lets go of every key, while the panel is hidden.
    pub fn hide(&mut self) {
        self.pace.forget_time();
        self.wants_keys = true;
        self.controls.release_all();
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let id = Self::id();
        if std::mem::take(&mut self.wants_keys) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let has_keys = ui.memory(|memory| memory.has_focus(id)) && ui.input(|input| input.focused);
        self.listen(ui, id, has_keys);
        self.advance(ui, has_keys);

        let status = match () {
            () if self.game.finished() => "The game has ended",
            () if self.pace.is_paused => "Paused",
            () if has_keys => "Click elsewhere to edit",
            () => "Click the picture to play",
        };
        self.picture(ui, id, has_keys);
        ui.horizontal(|ui| {
            ui.add_enabled_ui(!self.game.finished(), |ui| self.pace.buttons(ui, commands));
            let status = format!("Tick {} · {status}", self.game.last_tick());
            ui.add(Label::new(RichText::new(status).small().weak()).truncate());
        });
        if let Some(error) = &self.held_back {
            let text = format!("The version before this error still runs. {}: {}", error.place, error.message);
            let text = RichText::new(harmless(&text)).color(theme::error());
            if ui.add(Button::new(text).frame(false).wrap()).clicked() {
                commands.push(Command::Reveal(error.place.clone()));
            }
        }
        self.console(ui);
        self.list_output(ui, commands);
    }

    fn listen(&mut self, ui: &Ui, id: Id, has_keys: bool) {
        if !has_keys {
            return self.controls.release_all();
        }
        let every_key = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, every_key));
        ui.input(|input| {
            for event in &input.events {
                if let Event::Key { key, physical_key, pressed, .. } = event {
                    self.controls.key(&key_name(physical_key.unwrap_or(*key)), *pressed);
                }
            }
        });
    }

    fn advance(&mut self, ui: &Ui, has_keys: bool) {
        const MOST_LINES: usize = 1000;
        for _ in 0..self.pace.ticks_due(ui.input(|input| input.time)) {
            if !self.game.finished() {
                self.controls.tick(&mut *self.game, has_keys);
                self.is_stale = true;
            }
        }
        self.output.extend(self.game.take_output());
        self.output.drain(..self.output.len().saturating_sub(MOST_LINES));
        if std::mem::take(&mut self.is_stale) {
            self.upload(ui);
        }
        if let Some(wait) = self.pace.until_next().filter(|_| !self.game.finished()) {
            ui.ctx().request_repaint_after(wait);
        }
    }

    /// Leaves no texture if the graphics driver could not hold one of the game's size.
    fn upload(&mut self, ui: &Ui) {
        let size = <[u32; 2]>::from(self.frame.size()).map(|side| side as usize);
        let largest = ui.input(|input| input.max_texture_side);
        if !size.iter().all(|side| (1..=largest).contains(side)) {
            return;
        }
        self.game.draw(&mut self.frame);
        let image = ColorImage::from_rgba_premultiplied(size, self.frame.pixels().as_flattened());
        let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
        match &mut self.texture {
            Some(texture) => texture.set(image, options),
            None => self.texture = Some(ui.ctx().load_texture("game", image, options)),
        }
    }

    fn picture(&mut self, ui: &mut Ui, id: Id, has_keys: bool) {
        let Some(texture) = &self.texture else {
            ui.colored_label(theme::error(), "The game's screen is of a size that cannot be shown.");
            return;
        };
        // Whole screen pixels for each of the game's, wherever there is room for that.
        let (room, density) = (ui.available_size() * Vec2::new(1.0, 0.6), ui.pixels_per_point());
        let scale = (room * density / texture.size_vec2()).min_elem().max(0.0);
        let size = texture.size_vec2() * if scale >= 1.0 { scale.floor() } else { scale } / density;
        let (_, area) = ui.allocate_space(Vec2::new(room.x.max(0.0), size.y));
        let rect = egui::emath::GuiRounding::round_to_pixels(Rect::from_center_size(area.center(), size), density);
        let response =
            widgets::named(ui.interact(rect, id, Sense::click()), WidgetType::Image, || "Game screen".into());
        if response.clicked() {
            response.request_focus();
        }
        let edge = Stroke::new(1.5, if has_keys { theme::selected() } else { theme::raised() });
        ui.painter().rect(rect, 0.0, Color32::BLACK, edge, StrokeKind::Outside);
        ui.painter().image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        if has_keys {
            self.follow_mouse(ui, rect, response.contains_pointer());
        }
    }

    /// A press counts only on the picture, and a release anywhere.
    fn follow_mouse(&mut self, ui: &Ui, picture: Rect, is_over: bool) {
        let (width, height) = self.frame.size();
        let pixel = |at: egui::Pos2| {
            let at = ((at - picture.min) / picture.size() * Vec2::new(width as f32, height as f32)).floor();
            (at.x as i32, at.y as i32)
        };
        ui.input(|input| {
            for event in &input.events {
                match *event {
                    Event::PointerMoved(at) => self.controls.point(pixel(at)),
                    Event::PointerButton { pos, button, pressed, .. } if is_over || !pressed => {
                        self.controls.point(pixel(pos));
                        self.controls.key(button_name(button), pressed);
                    }
                    Event::MouseWheel { unit, delta, .. } if is_over => {
                        self.controls
                            .scroll(delta.y / if unit == MouseWheelUnit::Point { Controls::NOTCH } else { 1.0 });
                    }
                    _ => {}
                }
            }
        });
    }

    fn console(&mut self, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.typed).font(TextStyle::Monospace).desired_width(f32::INFINITY);
        let response = ui.add(field.hint_text("an expression, or help"));
        let response = widgets::named(response, WidgetType::TextEdit, || "Console".into());
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !self.typed.trim().is_empty() {
            let line = std::mem::take(&mut self.typed);
            let exchange = format!("> {line}\n{}", self.game.command(&line));
            self.output.extend(exchange.lines().map(|line| Output::plain(line.into())));
            response.request_focus();
            self.is_stale = true;
            ui.ctx().request_repaint();
        }
    }

    fn list_output(&self, ui: &mut Ui, commands: &mut Commands) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let height = ui.text_style_height(&TextStyle::Monospace);
        let scroll = ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).stick_to_bottom(true);
        scroll.show_rows(ui, height, self.output.len(), |ui, rows| {
            for Output { text, fault } in self.output.range(rows) {
                let text = RichText::new(harmless(&text[..text.floor_char_boundary(1000)])).monospace();
                match fault {
                    None => drop(ui.add(Label::new(text).truncate())),
                    Some(place) => {
                        if ui.add(Button::new(text.color(theme::error())).frame(false).small().truncate()).clicked() {
                            commands.push(Command::Reveal(place.clone()));
                        }
                    }
                }
            }
        });
    }
}

fn button_name(button: PointerButton) -> &'static str {
    match button {
        PointerButton::Primary => "MouseLeft",
        PointerButton::Secondary => "MouseRight",
        PointerButton::Middle => "MouseMiddle",
        PointerButton::Extra1 => "MouseBack",
        PointerButton::Extra2 => "MouseForward",
    }
}

/// The name that [`Playable::key`] has for one of egui's keys.
fn key_name(key: Key) -> String {
    match (key, format!("{key:?}")) {
        (Key::OpenBracket, _) => "BracketLeft".into(),
        (Key::CloseBracket, _) => "BracketRight".into(),
        (Key::Backtick, _) => "Backquote".into(),
        (Key::Equals, _) => "Equal".into(),
        (_, letter) if letter.len() == 1 => format!("Key{letter}"),
        (_, name) => name.replace("Num", "Digit"),
    }
}

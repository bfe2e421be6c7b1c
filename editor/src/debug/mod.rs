//! The debugger's panel, and what it draws over graphs.

mod breakpoints;
mod lists;
mod marks;
mod rows;
mod variables;

use egui::{Button, ScrollArea, Ui, UiBuilder, WidgetType};
use wirework_graph::Place;
use wirework_harness::debug::Breakpoint;
use wirework_vm::{Location, Machine, Object};

use crate::{
    command::Commands,
    play::{Control, Play},
    theme, widgets,
};

/// What the debugger keeps from one game to the next.
#[derive(Default)]
pub struct Debugging {
    pub breakpoints: Vec<Breakpoint>,
    pub page: Page,
    watches: Vec<String>,
    /// The expression that is being typed into the list of watches.
    typed: String,
}

/// What the right of the panel lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Page {
    #[default]
    Stack,
    Why,
    Waiting,
    Events,
    Quests,
    Breakpoints,
    Profile,
}

impl Page {
    const ALL: [Self; 7] =
        [Self::Stack, Self::Why, Self::Waiting, Self::Events, Self::Quests, Self::Breakpoints, Self::Profile];
}

impl Debugging {
    /// Takes away a node's breakpoints, or else gives it one.
    pub fn toggle(&mut self, at: Location) {
        let before = self.breakpoints.len();
        self.breakpoints.retain(|breakpoint| breakpoint.at != at);
        if self.breakpoints.len() == before {
            self.breakpoints.push(Breakpoint::new(at));
        }
    }

    /// `selected` is the node that "Why" is about.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut play: Option<&mut Play>,
        selected: Option<&Location>,
        commands: &mut Commands,
    ) {
        let whole = ui.available_rect_before_wrap();
        let (left, right) = match whole.width() < 1.2 * whole.height() {
            true => whole.split_top_bottom_at_fraction(0.5),
            false => whole.split_left_right_at_x(
                whole.left() + (whole.width() * 0.36).clamp(200.0, 420.0).min(whole.width() / 2.0),
            ),
        };
        let line = if left.top() == right.top() {
            [right.left_top(), right.left_bottom()]
        } else {
            [right.left_top(), right.right_top()]
        };
        ui.painter().line_segment(line, (1.0, theme::raised()));
        let gap = (right.min - left.min).normalized() * 8.0;
        ui.scope_builder(
            UiBuilder::new().id_salt("variables").max_rect(egui::Rect { max: left.max - gap, ..left }),
            |ui| {
                ui.shrink_clip_rect(left);
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    for (control, text) in Control::OF_NODES.into_iter().zip(["Back", "Over", "Into", "Out"]) {
                        control.button(ui, play.as_deref(), Button::new(text), commands);
                    }
                });
                scrolled(ui, "variables", |ui| match play.as_deref_mut() {
                    Some(play) => self.variables(ui, play, commands),
                    None => {
                        drop(ui.weak("Press F5 to play. Then click an object in the game to watch its graphs run."))
                    }
                });
            },
        );
        ui.scope_builder(
            UiBuilder::new().id_salt("pages").max_rect(egui::Rect { min: right.min + gap, ..right }),
            |ui| {
                ui.horizontal_wrapped(|ui| {
                    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
                    for page in Page::ALL {
                        let button = ui.add(Button::selectable(self.page == page, format!("{page:?}")));
                        if widgets::named(button, WidgetType::Button, || format!("{page:?} page")).clicked() {
                            self.page = page;
                        }
                    }
                });
                scrolled(ui, self.page, |ui| match (self.page, play) {
                    (Page::Breakpoints, play) => self.list_breakpoints(ui, play.as_deref(), commands),
                    (page, Some(play)) => lists::show(ui, page, play, selected, commands),
                    (_, None) => drop(ui.weak("No game is running.")),
                });
            },
        );
    }
}

fn scrolled(ui: &mut Ui, id: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(id).min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        contents(ui);
    });
}

/// Where a node is in its file.
pub fn place(at: &Location) -> Place {
    Place::file(at.file.clone()).at("nodes").at(&at.node)
}

/// An object's name and its serial, since names need not differ.
pub fn object_name(vm: &Machine, object: Object) -> String {
    match vm.name(vm.refresh(object)).rsplit('/').next() {
        _ if object.is_none() => "none".into(),
        Some("") | None => format!("{object}, gone"),
        Some(name) => format!("{} {object}", wirework_graph::text::harmless(name)),
    }
}

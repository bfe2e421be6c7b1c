//! The debugger's panel, and what it draws over graphs.

mod breakpoints;
mod lists;
mod marks;
mod rows;
mod variables;
mod watches;
mod why;

use egui::{Button, ScrollArea, Ui, WidgetType};
use serde::{Deserialize, Serialize};
use wirework_graph::{Name, Place, text::harmless};
use wirework_vm::{Glimpse, Location, Machine, Object, Value};

use self::{breakpoints::Breakpoints, why::Detour};
use crate::{
    command::Commands,
    dock::Halves,
    play::{Control, Play},
    project::Project,
    widgets,
};

/// What the debugger keeps from one game to the next.
#[derive(Default)]
pub struct Debugging {
    pub kept: Kept,
    pub page: Page,
    /// The expression that is being typed into the list of watches.
    typed: String,
    detour: Option<Detour>,
}

/// The part of that which is also kept from one run of the editor to the next.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Kept {
    pub breakpoints: Breakpoints,
    watches: Vec<String>,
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
    /// `selected` is the node that "Why" is about.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        mut play: Option<&mut Play>,
        selected: Option<&Location>,
        commands: &mut Commands,
    ) {
        let width = ui.available_width();
        let halves = Halves::new(ui, (width * 0.36).clamp(200.0, 420.0).min(width / 2.0));
        halves.first(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for (control, text) in Control::OF_NODES.into_iter().zip(["Back", "Over", "Into", "Out"]) {
                    control.button(ui, play.as_deref(), Button::new(text), commands);
                }
            });
            scrolled(ui, "variables", |ui| match play.as_deref_mut() {
                Some(play) => {
                    variables::choose_object(ui, play, commands);
                    self.list_watches(ui, play);
                    variables::of_object(ui, play, commands);
                    variables::globals(ui, play.debugger(), commands);
                }
                None => drop(ui.weak("Press F5 to play. Then click an object in the game to watch its graphs run.")),
            });
        });
        halves.second(ui, |ui| {
            self.choose_page(ui);
            scrolled(ui, self.page, |ui| match (self.page, play) {
                (Page::Breakpoints, play) => self.list_breakpoints(ui, project, play.as_deref(), commands),
                (_, None) => drop(ui.weak("No game is running.")),
                (Page::Stack | Page::Why | Page::Profile, Some(play)) if play.debugger().is_blind() => {
                    ui.weak("This game runs without the debugger. Stop it, and play with F5.");
                }
                (Page::Stack, Some(play)) => lists::stack(ui, play.debugger(), commands),
                (Page::Why, Some(play)) => self.why(ui, play, selected, commands),
                (Page::Waiting, Some(play)) => lists::waiting(ui, play, commands),
                (Page::Events, Some(play)) => lists::events(ui, play.debugger()),
                (Page::Quests, Some(play)) => lists::quests(ui, play.debugger(), commands),
                (Page::Profile, Some(play)) => lists::profile(ui, play, commands),
            });
        });
    }

    fn choose_page(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
            for page in Page::ALL {
                let button = ui.add(Button::selectable(self.page == page, format!("{page:?}")));
                if widgets::named(button, WidgetType::Button, || format!("{page:?} page")).clicked() {
                    self.page = page;
                }
            }
        });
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

/// Whether an object has an instance of the graph in a file.
pub fn runs(vm: &Machine, object: Object, file: &Name) -> bool {
    vm.instances(object).iter().any(|instance| vm.schema().graphs[instance.graph].file == *file)
}

/// An object's name and its serial, since names need not differ.
pub fn object_name(vm: &Machine, object: Object) -> String {
    match vm.name(vm.refresh(object)) {
        _ if object.is_none() => "none".into(),
        "" => format!("{object}, gone"),
        name => numbered(name, object),
    }
}

fn numbered(name: &str, object: Object) -> String {
    format!("{} {object}", harmless(name.rsplit('/').next().unwrap_or(name)))
}

/// A value in few characters, for a glance.
fn brief(vm: &Machine, value: &Glimpse) -> String {
    match value {
        Glimpse::Whole(Value::Object(object)) => object_name(vm, *object),
        Glimpse::Whole(Value::Float(number)) => short(*number),
        Glimpse::Whole(Value::Vec2(at)) => format!("{}, {}", short(at.x), short(at.y)),
        other => harmless(&other.to_string()).into(),
    }
}

/// A Float to three places at most.
fn short(number: f64) -> String {
    let rounded = (number * 1000.0).round() / 1000.0;
    if number == 0.0 || (0.001..1e9).contains(&number.abs()) { rounded.to_string() } else { format!("{number:.2e}") }
}

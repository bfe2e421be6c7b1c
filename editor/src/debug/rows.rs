//! The rows of the debugger's lists, and their parts.

use egui::{Atom, AtomExt, Button, Response, RichText, Ui, WidgetType, vec2};
use wirework_graph::{Name, text::harmless};
use wirework_harness::debug::{Debugger, Stop};
use wirework_vm::{Location, Machine, Moment, Object};

use super::{object_name, place};
use crate::{
    command::{Command, Commands},
    paths, theme, widgets,
};

/// The most rows that a list shows.
pub const MOST: usize = 200;

/// A line of prose, with a note at its right end.
pub fn row(ui: &mut Ui, text: &str, note: &str) -> Response {
    let (text, note) = (harmless(text), harmless(note));
    let atoms =
        (widgets::prose(&text, theme::text()).atom_shrink(true), Atom::grow(), RichText::new(&*note).small().weak());
    let row = ui.add(Button::selectable(false, atoms).wrap().min_size(vec2(ui.available_width(), 20.0)));
    widgets::named(row, WidgetType::Button, || format!("{} ({note})", text.replace('`', "")))
}

/// A row about a node on an object. A click shows the node there, and with a moment its clock goes back to that.
pub struct NodeRow<'a> {
    pub at: &'a Location,
    pub object: Object,
    pub moment: Option<Moment>,
    /// What follows the node's id.
    pub text: &'a str,
}

impl NodeRow<'_> {
    /// Says whether it has been clicked.
    pub fn show(&self, ui: &mut Ui, vm: &Machine, commands: &mut Commands) -> bool {
        let (graph, name) = (paths::stem(&self.at.file), object_name(vm, self.object));
        let mut note = match self.object.is_none() {
            true => graph.to_owned(),
            false if name.split(' ').next() == Some(graph) => name,
            false => format!("{graph}, on {name}"),
        };
        note.extend(self.moment.map(|moment| format!(", tick {}", moment.tick)));
        let text = format!("`{}` {}", self.at.node, self.text);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if let Some(moment) = self.moment
                && widgets::icon_button(ui, "⏮", &format!("Go back to {}", self.at.node)).clicked()
            {
                commands.push(Command::Seek(moment));
            }
            let is_clicked = row(ui, text.trim_end(), &note).clicked();
            if is_clicked {
                commands.push(Command::WatchAt(self.object, place(self.at)));
            }
            is_clicked
        })
        .inner
    }
}

/// Says so if the game has stopped because a breakpoint's condition could not be evaluated.
pub fn failed_condition(ui: &mut Ui, debugger: &Debugger) {
    if let Some(Stop::Condition(problem)) = debugger.stop() {
        ui.label(widgets::prose(&format!("The breakpoint's condition failed: {}", harmless(problem)), theme::error()));
    }
}

/// Says how many rows are left out, or with none at all what that means.
pub fn close(ui: &mut Ui, count: usize, empty: &str) {
    match count {
        0 => drop(ui.weak(empty)),
        1..=MOST => {}
        _ => drop(ui.weak(format!("and {} more", count - MOST))),
    }
}

/// A list of the objects that `fit`, below a button. Its first entry stands for none.
pub fn pick_object(
    button: &Response,
    vm: Option<&Machine>,
    none: &str,
    fits: impl Fn(&Machine, Object) -> bool,
) -> Option<Object> {
    let named = || {
        let objects = vm.into_iter().flat_map(|vm| vm.objects().into_iter().map(move |object| (vm, object)));
        objects
            .filter(|(vm, object)| fits(vm, *object))
            .map(|(vm, object)| (Name::from(object_name(vm, object)), object))
    };
    let picked = widgets::picker(button, || [none.into()].into_iter().chain(named().map(|(name, _)| name)).collect())?;
    named().chain([(none.into(), Object::NONE)]).find(|(name, _)| *name == picked).map(|(_, object)| object)
}

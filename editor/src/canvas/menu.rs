//! The menus that a right click opens.

use egui::{
    Button, Context, Id, LayerId, Layout, Popup, PopupKind, Pos2, Response, TextWrapMode, Ui, WidgetType,
    containers::menu::menu_style,
};
use wirework_graph::{
    Place,
    edit::Edit,
    geometry::{PinIndex, PinKey},
};

use super::{Action, Canvas, connect, states, wires::OnWire};
use crate::{
    command::{Command, Commands},
    panels,
    sheet::Sheet,
    widgets,
};

/// What a menu is about. Its indices are into the view, so it closes when that is rebuilt.
#[derive(Clone, Copy)]
pub enum Menu {
    /// The selection.
    Nodes,
    /// The selected comment.
    Comment,
    Pin(PinIndex),
    Wire(OnWire, Pos2),
    /// A wire, and one of its reroute points.
    Point(usize, usize),
    State(usize),
}

impl Canvas {
    pub(super) fn offer_menu(&mut self, response: &Response, menu: Menu) {
        if response.secondary_clicked() {
            self.open_menu(&response.ctx, menu);
        }
    }

    pub(super) fn open_menu(&mut self, ctx: &Context, menu: Menu) {
        self.menu = ctx.pointer_interact_pos().map(|at| (menu, at));
        Popup::open_id(ctx, id());
    }

    pub(super) fn show_menu(&mut self, ctx: &Context, layer: LayerId, sheet: &Sheet<'_>, commands: &mut Commands) {
        let Some((menu, at)) = self.menu else { return };
        let popup = Popup::new(id(), ctx.clone(), at, layer).kind(PopupKind::Menu).open_memory(None);
        let popup = popup.layout(Layout::top_down_justified(egui::Align::Min)).style(menu_style).width(220.0);
        let entries = |ui: &mut Ui| {
            // The popup starts as wide as the last menu was.
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            self.entries(ui, sheet, menu, commands);
        };
        if popup.show(entries).is_none() {
            self.menu = None;
        }
    }

    fn entries(&mut self, ui: &mut Ui, sheet: &Sheet<'_>, menu: Menu, commands: &mut Commands) {
        let diagram = &self.view.diagram;
        let mut offer = |ui: &mut Ui, button: Button<'_>, edits: Vec<Edit>| {
            if ui.add_enabled(!edits.is_empty(), button).clicked() {
                edits.into_iter().for_each(|edit| commands.edit(edit));
            }
        };
        match menu {
            Menu::Nodes => {
                self.actions(ui, sheet, &NODE_ACTIONS);
                ui.separator();
                for action in [crate::action::Action::ToggleBreakpoint, crate::action::Action::Explain] {
                    if ui.add(Button::new(action.label()).shortcut_text(panels::keys(ui.ctx(), &action))).clicked() {
                        commands.push(Command::Act(action));
                    }
                }
            }
            Menu::Comment => self.actions(ui, sheet, &[&[Action::EditValue], NODE_ACTIONS[1]]),
            Menu::Pin(pin) => {
                let disconnect = Button::new("Disconnect").shortcut_text("Alt+click");
                offer(ui, disconnect, connect::disconnect_pin(sheet, diagram, pin));
                let (node, spot) = (self.view.id(pin.node), &diagram[pin]);
                if let PinKey::Input(key) = &spot.key {
                    let is_set = sheet.graph.nodes.get(node).is_some_and(|node| key.get(node).is_some());
                    let clear = is_set.then(|| Edit::SetInput { node: node.clone(), pin: key.clone(), input: None });
                    offer(ui, Button::new("Clear value"), Vec::from_iter(clear));
                }
                let is_data = !spot.key.is_flow() && connect::takes_wires(spot) && !spot.stranded;
                if is_data && ui.button("Promote to variable").clicked() {
                    self.promote(sheet, pin, commands);
                }
            }
            Menu::Wire(on, at) => {
                let wire = &diagram.wires[on.wire];
                let moves = [("Run earlier", -1), ("Run later", 1)]
                    .map(|(label, by)| (label, connect::reorder(sheet, diagram, wire, by)));
                if moves.iter().any(|(_, edit)| edit.is_some()) {
                    moves.into_iter().for_each(|(label, edit)| offer(ui, Button::new(label), Vec::from_iter(edit)));
                    ui.separator();
                }
                offer(ui, Button::new("Add reroute point"), Vec::from_iter(self.add_point(sheet, on, at)));
                offer(ui, Button::new("Remove wire"), Vec::from_iter(connect::disconnect(sheet, diagram, wire)));
            }
            Menu::Point(wire, index) => {
                offer(ui, Button::new("Remove reroute point"), Vec::from_iter(self.remove_point(sheet, wire, index)));
            }
            Menu::State(index) => {
                let state = &self.view.machine.states[index];
                let edits = if state.is_initial { Vec::new() } else { self.make_initial(sheet, index) };
                offer(ui, Button::new("Start in this state"), edits);
                if ui.button("Go inside").clicked() {
                    commands.push(Command::ShowPage(Some(state.name.clone())));
                }
                ui.separator();
                let place = Place::file(sheet.file.clone()).at("states").at(&state.name);
                if ui.button("Rename…").clicked() {
                    commands.push(Command::AskToRename(place.clone()));
                }
                if ui.button("Find references").clicked() {
                    commands.push(Command::FindUses(place));
                }
                if ui.button("Delete, with its nodes").clicked() {
                    states::remove(sheet, &state.name).into_iter().for_each(|edit| commands.edit(edit));
                }
            }
        }
    }

    /// Lists those that apply to the selection, with a line between groups.
    fn actions(&mut self, ui: &mut Ui, sheet: &Sheet<'_>, groups: &[&[Action]]) {
        let possible =
            |group: &&[Action]| Vec::from_iter(group.iter().copied().filter(|action| self.can(sheet, *action)));
        let groups: Vec<_> = groups.iter().map(possible).filter(|group| !group.is_empty()).collect();
        for (index, group) in groups.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for action in group {
                let keys = action.shortcut().map(|shortcut| widgets::shortcut(ui.ctx(), &shortcut)).unwrap_or_default();
                let response = ui.add(Button::new(action.label()).shortcut_text(keys));
                if widgets::named(response, WidgetType::Button, || action.label().into()).clicked() {
                    self.run(action);
                }
            }
        }
    }
}

const NODE_ACTIONS: [&[Action]; 4] = [
    &[Action::Open, Action::AddNext, Action::Join],
    &[Action::Cut, Action::Copy, Action::Duplicate, Action::Delete],
    Action::GROUPS[2],
    Action::GROUPS[3],
];

fn id() -> Id {
    Id::new("canvas menu")
}

//! Makes the background, nodes and pins respond: clicks, the starts of drags, menus and tooltips.

use egui::{CursorIcon, Id, PointerButton, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};
use wirework_graph::{
    document::{Input, Node},
    edit::Edit,
    geometry::{HEADER, PinIndex, PinKey, ROW},
};

use super::{
    Canvas, Pass, connect,
    drag::Drag,
    field::Field,
    node::{self, Emphasis},
    palette::Palette,
};
use crate::{command::Command, theme, widgets};

impl Canvas {
    /// `wire` is the index of the wire under the pointer.
    pub(super) fn background(&mut self, pass: &mut Pass<'_>, response: &Response, wire: Option<usize>) {
        let modifiers = response.ctx.input(|input| input.modifiers);
        let wire =
            wire.and_then(|wire| connect::disconnect(pass.sheet, &self.view.diagram, &self.view.diagram.wires[wire]));
        if response.drag_started_by(PointerButton::Primary) {
            let before = if modifiers.shift || modifiers.command { self.selection.clone() } else { Default::default() };
            self.drag = pass.press_origin.map(|origin| Drag::Select { origin, before });
        } else if response.clicked() && modifiers.alt {
            wire.into_iter().for_each(|edit| pass.commands.edit(edit));
        } else if response.secondary_clicked() && wire.is_some() {
            self.clicked_wire = wire;
        } else if let Some(at) = response.interact_pointer_pos()
            && (response.secondary_clicked() || response.double_clicked())
        {
            self.clicked_wire = None;
            self.palette = Some(Palette::new(pass.sheet, at, pass.to_screen * at, None));
        } else if response.clicked() && modifiers.is_none() {
            self.selection.clear();
        }
        if let Some(edit) = &self.clicked_wire {
            response.context_menu(|ui| {
                if ui.button("Remove wire").clicked() {
                    pass.commands.edit(edit.clone());
                }
            });
        }
        self.pan_with(response);
    }

    pub(super) fn node(&mut self, pass: &mut Pass<'_>, ui: &mut Ui, index: usize) {
        let id = self.view.diagram.nodes[index].id.clone();
        let Some(node) = pass.sheet.graph.nodes.get(&id) else { return };
        let response = ui.interact(self.view.bounds(index), Id::new(("node", &id)), Sense::CLICK | Sense::DRAG);
        let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        let grabs = response.drag_started_by(PointerButton::Primary);
        if response.clicked() && adds {
            if !self.selection.remove(&id) {
                self.selection.insert(id.clone());
            }
        } else if response.clicked() || (grabs || response.secondary_clicked()) && !self.selection.contains(&id) {
            self.selection.retain(|_| adds);
            self.selection.insert(id.clone());
        }
        if let Some(origin) = pass.press_origin.filter(|_| grabs) {
            self.start_moving(index, origin);
        }
        if let Some(page) = named_page(pass, node).filter(|_| response.double_clicked()) {
            pass.commands.push(Command::ShowPage(Some(page)));
        }
        self.pan_with(&response);

        let (signature, is_selected) = (pass.sheet.catalog.get(&node.is), self.selection.contains(&id));
        let title = &self.view.diagram.nodes[index].title;
        response.widget_info(|| WidgetInfo::selected(WidgetType::Other, true, is_selected, format!("{id}: {title}")));
        node::paint_box(pass.pen, &self.view, index, node, signature, is_selected);
        response.context_menu(|ui| {
            if ui.add(egui::Button::new("Delete").shortcut_text("Del")).clicked() {
                pass.commands.edit(Edit::RemoveNodes(self.selection.clone()));
            }
        });
        if response.hover_pos().is_some_and(|at| at.y < response.rect.top() + HEADER) {
            response.on_hover_ui_at_pointer(|ui| {
                let help =
                    signature.map_or("This type of node is not known. It is kept as it is.", |found| &found.help);
                ui.label(widgets::prose(help, theme::text()));
                self.view.problems(index).iter().take(8).for_each(|problem| widgets::problem(ui, problem));
            });
        }

        for pin in self.view.pins(index).filter(|_| pass.pen.shows_detail()) {
            if !pass.visible.y_range().expand(ROW).contains(self.view.anchor(pin).y) {
                continue;
            }
            self.pin(pass, ui, pin, node);
            if let Some(field) = Field::new(pass.pen, pass.sheet, &self.view, pin, node) {
                field.show(ui, &mut self.draft, pass.commands);
            }
        }
    }

    fn pin(&mut self, pass: &mut Pass<'_>, ui: &Ui, pin: PinIndex, node: &Node) {
        let (view, diagram) = (&self.view, &self.view.diagram);
        let (id, spot) = (&diagram.nodes[pin.node].id, &diagram[pin]);
        let can_drag = connect::takes_wires(spot) && !spot.stranded;
        let area = Rect::from_center_size(view.anchor(pin), vec2(ROW, ROW));
        let sense = if can_drag { Sense::CLICK | Sense::DRAG } else { Sense::CLICK };
        let response = ui.interact(area, Id::new(("pin", id, &spot.key)), sense);
        let kind = match spot.key {
            PinKey::FlowIn(_) => "flow input",
            PinKey::FlowOut(_) => "flow output",
            PinKey::Input(_) => "input",
            PinKey::Output(_) => "output",
        };
        let response = widgets::named(response, WidgetType::Other, || format!("{} {kind}", view.pin_name(pin)));

        let emphasis = match self.drag {
            Some(Drag::Wire(from)) if from != pin => {
                let (output, input) = if spot.key.is_output() { (pin, from) } else { (from, pin) };
                if connect::fits(pass.sheet, diagram, output, input).is_ok() {
                    Emphasis::Normal
                } else {
                    Emphasis::Faded
                }
            }
            _ if response.hovered() => Emphasis::Raised,
            _ => Emphasis::Normal,
        };
        node::paint_pin(pass.pen, view, pin, emphasis);

        if response.drag_started_by(PointerButton::Primary) {
            self.drag = Some(Drag::Wire(pin));
        }
        let mut disconnects = response.clicked() && ui.input(|input| input.modifiers.alt);
        response.context_menu(|ui| {
            let button = egui::Button::new("Disconnect").shortcut_text("Alt+click");
            disconnects |= ui.add_enabled(view.wired.contains(&pin), button).clicked();
            if let PinKey::Input(key) = &spot.key
                && ui.add_enabled(key.get(node).is_some(), egui::Button::new("Clear value")).clicked()
            {
                pass.commands.edit(Edit::SetInput { node: id.clone(), pin: key.clone(), input: None });
            }
        });
        if disconnects {
            connect::disconnect_pin(pass.sheet, diagram, pin).into_iter().for_each(|edit| pass.commands.edit(edit));
        }
        if can_drag && response.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        response.on_hover_ui(|ui| {
            let name = spot.key.name();
            ui.label(match &spot.key {
                _ if spot.stranded => format!("The node has no {kind} {name}."),
                key if key.is_flow() => format!("{name}: {kind}"),
                _ if !can_drag => format!("{name}: setting"),
                _ => format!("{name}: {}", spot.ty),
            });
            view.pin_problems(pin).for_each(|problem| widgets::problem(ui, problem));
        });
    }

    fn pan_with(&mut self, response: &Response) {
        if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
            self.pan -= response.drag_delta();
            response.ctx.set_cursor_icon(CursorIcon::Grabbing);
        }
    }
}

/// The function or state of this graph that a node calls, enters or tests.
fn named_page(pass: &Pass<'_>, node: &Node) -> Option<wirework_graph::Name> {
    let graph = pass.sheet.graph;
    match (node.with.get("function"), node.with.get("state")) {
        (Some(Input::Name(name)), _) if graph.functions.contains_key(name) => Some(name.clone()),
        (_, Some(Input::Name(name))) if graph.states.contains_key(name) => Some(name.clone()),
        _ => None,
    }
}

//! Asking which two ports a new link joins.

use egui::{Area, Button, Context, Frame, Id, Key, Modifiers, Order, Pos2, RichText, ScrollArea, Ui, WidgetType};
use wirework_graph::Name;

use super::{LevelView, Stage, links};
use crate::{theme, widgets};

/// A link that has been dragged and not yet made.
pub struct Linking {
    /// The ids of the two placements.
    pub ends: [Name; 2],
    /// The chosen output and input, by index.
    chosen: [usize; 2],
    /// Where the question shows, on the screen.
    at: Pos2,
}

impl LevelView {
    /// A drag that went the wrong way is turned round, if only the other way could be linked.
    pub(super) fn begin_linking(&mut self, stage: &Stage<'_>, mut ends: [usize; 2], at: Pos2) {
        let can_link =
            |from, to| !links::ports(stage, from).outputs.is_empty() && !links::ports(stage, to).inputs.is_empty();
        if !can_link(ends[0], ends[1]) && can_link(ends[1], ends[0]) {
            ends.reverse();
        }
        self.linking = Some(Linking { ends: ends.map(|end| self.figures[end].id.clone()), chosen: [0; 2], at });
    }

    pub(super) fn ask_for_ports(&mut self, ctx: &Context, stage: &mut Stage<'_>) {
        let Some(mut linking) = self.linking.take() else { return };
        let [Some(from), Some(to)] = linking.ends.each_ref().map(|id| self.index_of(id)) else { return };
        let names = |pins: Vec<(Name, _)>| Vec::from_iter(pins.into_iter().map(|(name, _)| name));
        let (outputs, inputs) = (names(links::ports(stage, from).outputs), names(links::ports(stage, to).inputs));
        let pressed = |key| !ctx.text_edit_focused() && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (mut is_made, mut is_dropped) = (pressed(Key::Enter), pressed(Key::Escape));
        let is_new = |output: &Name, input: &Name| {
            let is_same = |link: &links::Link| (link.ends, &link.output, &link.input) == ([from, to], output, input);
            !self.links.iter().any(|link| link.wire.is_some() && is_same(link))
        };

        let area = Area::new(Id::new("ports")).order(Order::Foreground).fixed_pos(linking.at + egui::vec2(14.0, 14.0));
        let question = |ui: &mut Ui| {
            ui.horizontal_top(|ui| {
                let title = format!("When {} says", self.figures[from].name);
                column(ui, &title, "Output", &outputs, &mut linking.chosen[0]);
                column(ui, &format!("tell {} to", self.figures[to].name), "Input", &inputs, &mut linking.chosen[1]);
            });
            let pair = outputs.get(linking.chosen[0]).zip(inputs.get(linking.chosen[1]));
            let objection = match pair {
                None => Some("An object has the ports that its prefab's graphs declare."),
                Some((output, input)) => (!is_new(output, input)).then_some("These two are linked already."),
            };
            if let Some(objection) = objection {
                ui.colored_label(theme::warning(), objection);
            }
            ui.horizontal(|ui| {
                is_made |= ui.add_enabled(objection.is_none(), Button::new("Link them").selected(true)).clicked();
                is_dropped |= ui.button("Cancel").clicked();
            });
            pair.filter(|_| objection.is_none())
        };
        let pair = area.show(ctx, |ui| Frame::popup(ui.style()).inner_margin(10).show(ui, question).inner).inner;
        match pair.filter(|_| is_made) {
            Some((output, input)) => {
                links::add(stage, [from, to], output, input);
                self.switches.links = true;
            }
            None if is_dropped => ctx.request_repaint(),
            None => self.linking = Some(linking),
        }
    }
}

fn column(ui: &mut Ui, title: &str, noun: &str, ports: &[Name], chosen: &mut usize) {
    ui.vertical(|ui| {
        ui.set_width(150.0);
        ui.add(egui::Label::new(RichText::new(title).weak()).truncate());
        if ports.is_empty() {
            ui.label(format!("It has no {} ports.", noun.to_lowercase()));
        }
        ScrollArea::vertical().id_salt(noun).max_height(240.0).show(ui, |ui| {
            for (index, port) in ports.iter().enumerate() {
                let row = Button::selectable(index == *chosen, (port.as_str(), egui::Atom::grow())).truncate();
                let row = ui.add(row.min_size(egui::vec2(ui.available_width(), 0.0)));
                if widgets::named(row, WidgetType::Button, || format!("{noun} {port}")).clicked() {
                    *chosen = index;
                }
            }
        });
    });
}

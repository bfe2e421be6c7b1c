//! Makes nodes, lists and pins respond: clicks, the starts of drags, and tooltips.

use egui::{
    Align2, Color32, CornerRadius, CursorIcon, PointerButton, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, vec2,
};
use wirework_graph::{
    document::Node,
    geometry::{HEADER, INSET, LIST_TITLE, PinIndex, PinKey, ROW},
};

use super::{
    Action, Canvas, Pass, connect,
    drag::Drag,
    field::Field,
    menu::Menu,
    node::{self, Emphasis, RADIUS},
    pen::Ink,
    place::Item,
    splice,
    view::worst,
};
use crate::{theme, widgets};

impl Canvas {
    /// The one colour of a node that is too far away to read.
    pub(super) fn speck_colour(&self, pass: &Pass<'_>, index: usize) -> Color32 {
        let selected = self.selection.contains(self.view.id(index)).then(theme::selected);
        let problem = worst(self.view.problems(index)).map(theme::of_severity);
        selected.or(problem).unwrap_or_else(|| node::header_colour(pass, &self.view, index))
    }

    pub(super) fn node(&mut self, pass: &mut Pass<'_>, ui: &Ui, index: usize) {
        let id = self.view.id(index).clone();
        let Some(node) = pass.sheet.graph.nodes.get(&id) else { return };
        let row = self.view.diagram.nodes[index].row;
        let bounds = node::own_bounds(&self.view, index);
        let response = ui.interact(bounds, pass.id(("node", &id)), Sense::CLICK | Sense::DRAG);
        if self.select_by(&response, &[index], None) {
            if row.is_some() && self.selection.len() == 1 {
                self.drag = Some(Drag::Row(index));
            } else {
                self.start_moving(pass, Item::Node(self.view.diagram.leader(index)), self.carried());
            }
        }
        if response.double_clicked() {
            self.run(Action::Open);
        }
        self.offer_menu(&response, Menu::Nodes);

        let (signature, is_selected) = (pass.sheet.catalog.get(&node.is), self.selection.contains(&id));
        let title = &self.view.diagram.nodes[index].title;
        response.widget_info(|| WidgetInfo::selected(WidgetType::Other, true, is_selected, format!("{id}: {title}")));
        if !pass.pen.shows_detail() {
            return node::paint_far(pass.pen, &self.view, index, node, self.speck_colour(pass, index));
        }
        node::paint_box(pass, &self.view, index, node, is_selected);
        let title = if row.is_some() {
            bounds.with_max_x(bounds.left() + LIST_TITLE)
        } else {
            bounds.with_max_y(bounds.top() + HEADER)
        };
        if pass.is_pointing && response.hover_pos().is_some_and(|at| title.contains(at)) {
            response.on_hover_ui_at_pointer(|ui| {
                ui.label(RichText::new(node.is.as_str()).monospace().weak());
                let help =
                    signature.map_or("This type of node is not known. It is kept as it is.", |found| &found.help);
                ui.label(widgets::prose(help, theme::text()));
                if !node.note.is_empty() {
                    ui.label(widgets::prose(&node.note, theme::weak()));
                }
                self.view.problems(index).iter().take(8).for_each(|problem| widgets::problem(ui, problem));
            });
        }
        if matches!(row, Some((_, 0))) {
            self.list_title(pass, ui, index);
        }

        self.expander(pass, ui, index);
        for pin in self.view.all_pins(index) {
            let reach = pass.visible.y_range().expand(ROW + self.view.diagram[pin].value[3]);
            if !self.view.diagram[pin].is_shown || !reach.contains(self.view.anchor(pin).y) {
                continue;
            }
            self.pin(pass, ui, pin, node);
            let field = Field::new(pass.pen, pass.sheet, pass.extras, &self.view, pin, node);
            if field.is_some_and(|field| field.show(ui, is_selected, &mut self.draft, pass.commands)) && !is_selected {
                self.select([id.clone()]);
            }
        }
        if row.is_some() && (is_selected || pass.pointer.is_some_and(|at| bounds.expand2(vec2(ROW, 0.0)).contains(at)))
        {
            self.row_inserter(pass, ui, index);
        }
    }

    /// The bar above a list's first row, which moves and unfolds it.
    fn list_title(&mut self, pass: &mut Pass<'_>, ui: &Ui, first: usize) {
        let Some((list, _)) = self.view.diagram.nodes[first].row else { return };
        let (rows, id) = (self.view.diagram.lists[list].rows.clone(), self.view.id(first).clone());
        let (pen, outline) = (pass.pen, self.view.outline(first));
        let bar = outline.with_max_y(outline.top() + HEADER);
        let response = ui.interact(bar, pass.id(("list", &id)), Sense::CLICK | Sense::DRAG);
        let response = widgets::named(response, WidgetType::Other, || format!("{id} list"));
        if self.select_by(&response, &rows, None) {
            self.start_moving(pass, Item::Node(first), self.carried());
        }
        self.offer_menu(&response, Menu::Nodes);

        let corners = CornerRadius { nw: RADIUS, ne: RADIUS, sw: 0, se: 0 };
        pen.painter.rect_filled(bar, corners, theme::raised());
        pen.painter.rect_stroke(outline, corners, Stroke::new(1.0, theme::edge()), StrokeKind::Outside);
        let title = if rows.len() == 1 { "1 step".into() } else { format!("{} steps", rows.len()) };
        pen.text(
            bar.left_center() + vec2(INSET, 0.0),
            Align2::LEFT_CENTER,
            &title,
            Ink::plain(14.0, theme::text()),
            LIST_TITLE,
        );

        let button = bar.with_min_x(bar.right() - 64.0).shrink(4.0);
        let unfold = ui.interact(button, pass.id(("unfold", &id)), Sense::CLICK);
        if unfold.hovered() {
            pen.painter.rect_filled(button, 4.0, theme::hovered());
        }
        pen.text(button.center(), Align2::CENTER_CENTER, "Unfold", Ink::plain(12.0, theme::text()), button.width());
        if widgets::named(unfold, WidgetType::Button, || format!("Unfold {id}")).clicked() {
            self.select([id]);
            self.run(Action::Unfold);
        }
    }

    /// The button beside a row that adds one below it.
    fn row_inserter(&mut self, pass: &Pass<'_>, ui: &Ui, index: usize) {
        let (id, centre) = (self.view.id(index).clone(), self.view.bounds(index).left_bottom() - vec2(12.0, 8.0));
        let response =
            ui.interact(Rect::from_center_size(centre, vec2(16.0, 16.0)), pass.id(("insert", &id)), Sense::CLICK);
        pass.pen.painter.circle_filled(
            centre,
            8.0,
            if response.hovered() { theme::hovered() } else { theme::raised() },
        );
        for arm in [vec2(4.0, 0.0), vec2(0.0, 4.0)] {
            pass.pen.painter.line_segment([centre - arm, centre + arm], Stroke::new(1.4, theme::text()));
        }
        let response = widgets::named(response, WidgetType::Button, || format!("Add a step after {id}"));
        if response.on_hover_text("Add a step below this one (N)").clicked() {
            self.select([id]);
            self.run(Action::AddNext);
        }
    }

    fn expander(&mut self, pass: &Pass<'_>, ui: &Ui, index: usize) {
        let shown = &self.view.diagram.nodes[index];
        let Some(rect) = shown.expander.map(|part| self.view.part(index, part)) else { return };
        let response = ui.interact(rect, pass.id(("expander", &shown.id)), Sense::CLICK);
        let label = || format!("{} optional pins", shown.id);
        response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, shown.is_expanded, label()));
        node::paint_expander(pass.pen, rect, shown.is_expanded, response.hovered());
        let response = response.on_hover_ui(|ui| {
            let hidden = shown.pins.iter().filter(|pin| !pin.is_shown && (shown.row.is_none() || !pin.key.is_flow()));
            let names = Vec::from_iter(hidden.map(|pin| pin.key.name().as_str())).join(", ");
            ui.label(if shown.is_expanded {
                "Hide the pins that are not in use".into()
            } else {
                format!("Show {names}")
            });
        });
        if response.clicked() {
            self.toggle_pins([shown.id.clone()].into());
        }
    }

    fn pin(&mut self, pass: &mut Pass<'_>, ui: &Ui, pin: PinIndex, node: &Node) {
        let (view, diagram) = (&self.view, &self.view.diagram);
        let (id, spot) = (view.id(pin.node), &diagram[pin]);
        let can_drag = connect::takes_wires(spot) && !spot.stranded;
        let area = if diagram.nodes[pin.node].row.is_some() && !node::has_socket(view, pin) {
            view.part(pin.node, [spot.label_x, spot.value[1], spot.value[0] - spot.label_x, ROW - 4.0])
        } else {
            Rect::from_center_size(view.anchor(pin), vec2(ROW, ROW))
        };
        let sense = if can_drag || spot.is_wired { Sense::CLICK | Sense::DRAG } else { Sense::CLICK };
        let response = ui.interact(area, pass.id(("pin", id, &spot.key)), sense);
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
                let converts = || splice::converter(pass.sheet, view, output, input).is_some();
                let fits = connect::fits(pass.sheet, diagram, output, input).is_ok() || converts();
                if fits { Emphasis::Normal } else { Emphasis::Faded }
            }
            _ if response.hovered() => Emphasis::Raised,
            _ => Emphasis::Normal,
        };
        node::paint_pin(pass.pen, view, pin, emphasis);

        if response.clicked() && ui.input(|input| input.modifiers.alt) {
            pass.edit(connect::disconnect_pin(pass.sheet, diagram, pin));
        }
        if can_drag && response.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        let help = |ui: &mut Ui| {
            let name = spot.key.name();
            ui.label(match &spot.key {
                _ if spot.stranded => format!("The node has no {kind} {name}."),
                key if key.is_flow() => format!("{name}: {kind}"),
                _ if !can_drag => format!("{name}: setting"),
                _ => format!("{name}: {}", spot.ty),
            });
            let (help, quoted) =
                (pass.sheet.catalog.get(&node.is).map_or("", |found| &found.help), format!("`{name}`"));
            for sentence in help.split_inclusive(". ").filter(|sentence| sentence.contains(&quoted)) {
                ui.label(widgets::prose(sentence, theme::weak()));
            }
            view.pin_problems(pin).for_each(|problem| widgets::problem(ui, problem));
        };
        let response = if pass.is_pointing { response.on_hover_ui(help) } else { response };
        if response.hovered() && spot.is_wired {
            self.hovered_pin = Some(pin);
        }
        if response.drag_started_by(PointerButton::Primary) {
            let carries = spot.is_wired && ui.input(|input| input.modifiers.command);
            self.drag = Some(if carries { Drag::Rewire(pin) } else { Drag::Wire(pin) });
        }
        self.offer_menu(&response, Menu::Pin(pin));
    }

    pub(super) fn pan_with(&mut self, response: &Response) {
        if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
            self.pan -= response.drag_delta();
            response.ctx.set_cursor_icon(CursorIcon::Grabbing);
        }
    }
}

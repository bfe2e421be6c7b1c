//! What lies behind the nodes, and responds there: the empty canvas, comment frames, and the handles on wires.

use egui::{
    Align2, CornerRadius, CursorIcon, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetType, vec2,
};
use wirework_graph::{
    edit::Edit,
    geometry::{HEADER, INSET},
};

use super::{
    Canvas, Pass, connect,
    drag::Drag,
    menu::Menu,
    node::RADIUS,
    palette::Palette,
    pen::Ink,
    place::{Item, snap},
    selection,
    typing::{Draft, Subject},
    view::whole,
    wires::{self, OnWire},
};
use crate::{sheet::Sheet, theme, widgets};

impl Canvas {
    /// `wire` is the one under the pointer.
    pub(super) fn background(&mut self, pass: &mut Pass<'_>, response: &Response, wire: Option<OnWire>) {
        self.pan_with(response);
        let modifiers = response.ctx.input(|input| input.modifiers);
        let Some(at) = response.interact_pointer_pos() else { return };
        match wire {
            _ if response.drag_started_by(PointerButton::Primary) => {
                let kept = selection::adds(modifiers).then(|| (self.selection.clone(), self.comments.clone()));
                self.drag = pass.press_origin.map(|origin| Drag::Select { origin, before: kept.unwrap_or_default() });
            }
            Some(on) if response.clicked() && modifiers.alt => {
                pass.edit(connect::disconnect(pass.sheet, &self.view.diagram, &self.view.diagram.wires[on.wire]));
            }
            Some(on) if response.double_clicked() => pass.edit(self.add_point(pass.sheet, on, at)),
            Some(on) => self.offer_menu(response, Menu::Wire(on, at)),
            None if response.secondary_clicked() || response.double_clicked() => {
                self.palette = Some(Palette::new(pass.sheet, at, pass.to_screen * at, None));
            }
            None if response.clicked() && modifiers.is_none() => self.select([]),
            None => {}
        }
    }

    pub(super) fn add_point(&self, sheet: &Sheet<'_>, on: OnWire, at: Pos2) -> Option<Edit> {
        self.change_points(sheet, on.wire, |points| points.insert(on.leg, snap(at)))
    }

    pub(super) fn remove_point(&self, sheet: &Sheet<'_>, wire: usize, index: usize) -> Option<Edit> {
        self.change_points(sheet, wire, |points| _ = points.remove(index))
    }

    fn change_points(&self, sheet: &Sheet<'_>, wire: usize, change: impl FnOnce(&mut Vec<Pos2>)) -> Option<Edit> {
        let mut points = self.view.routes.get(&wire).cloned().unwrap_or_default();
        change(&mut points);
        Some(Edit::SetReroute {
            wire: self.view.diagram.wire_name(sheet.graph, wire)?,
            points: points.into_iter().map(whole).collect(),
        })
    }

    pub(super) fn reroute_points(&mut self, pass: &mut Pass<'_>, ui: &Ui) {
        let routes = self
            .view
            .routes
            .iter()
            .filter(|(wire, _)| self.view.diagram[self.view.diagram.wires[**wire].holder].is_shown);
        let points = routes.flat_map(|(wire, points)| points.iter().enumerate().map(|(index, at)| (*wire, index, *at)));
        for (wire, index, at) in Vec::from_iter(points.filter(|(.., at)| pass.visible.expand(8.0).contains(*at))) {
            let area = Rect::from_center_size(at, Vec2::splat(18.0));
            let response = ui.interact(area, pass.id(("point", wire, index)), Sense::CLICK | Sense::DRAG);
            let label = || {
                format!(
                    "{} point {}",
                    self.view.diagram.wire_name(pass.sheet.graph, wire).unwrap_or_default(),
                    index + 1
                )
            };
            let response = widgets::named(response, WidgetType::Other, label);
            let radius = if response.hovered() { 7.0 } else { 5.0 };
            pass.pen.painter.circle(at, radius, wires::colour(&self.view, wire), Stroke::new(1.5, theme::canvas()));
            if response.drag_started_by(PointerButton::Primary) {
                self.start_moving(pass, Item::Point(wire, index), vec![Item::Point(wire, index)]);
            } else if response.clicked() && ui.input(|input| input.modifiers.alt) {
                pass.edit(self.remove_point(pass.sheet, wire, index));
            }
            self.offer_menu(&response, Menu::Point(wire, index));
        }
    }

    /// The number that says when a wire runs among its output's. It opens the wire's menu.
    pub(super) fn wire_number(&mut self, pass: &Pass<'_>, ui: &Ui, wire: usize, at: Pos2) {
        let line = self.view.diagram.wires[wire];
        let number = (line.order + 1).to_string();
        let response =
            ui.interact(Rect::from_center_size(at, Vec2::splat(18.0)), pass.id(("order", wire)), Sense::CLICK);
        let response = widgets::named(response, WidgetType::Button, || {
            format!("{} wire {number}", self.view.pin_name(line.holder))
        });
        pass.pen.painter.circle_filled(at, if response.hovered() { 9.5 } else { 8.0 }, theme::flow());
        pass.pen.text(at, Align2::CENTER_CENTER, &number, Ink::plain(11.0, theme::canvas()), 16.0);
        if response.clicked() || response.secondary_clicked() {
            self.open_menu(ui.ctx(), Menu::Wire(OnWire { wire, leg: 0 }, at));
        }
        response.on_hover_text("The order that these wires run in. Click to change it.");
    }

    pub(super) fn comment_frame(&mut self, pass: &mut Pass<'_>, ui: &Ui, index: usize) {
        let (id, frame) = self.view.comments[index].clone();
        let Some(comment) = pass.sheet.graph.comments.get(&id).filter(|_| pass.visible.intersects(frame)) else {
            return;
        };
        let (pen, bar) = (pass.pen, frame.with_max_y(frame.top() + HEADER));
        let response = ui.interact(bar, pass.id(("comment", &id)), Sense::CLICK | Sense::DRAG);
        let response = widgets::named(response, WidgetType::Other, || format!("Comment: {}", comment.text));
        if self.select_by(&response, &[], Some(&id)) {
            self.start_moving(pass, Item::Comment(index), self.carried());
        }
        self.offer_menu(&response, Menu::Comment);
        let is_selected = self.comments.contains(&id);
        if response.double_clicked() || is_selected && std::mem::take(&mut self.wants_title) {
            self.draft =
                Some(Draft::new(response.id, bar.shrink(4.0), comment.text.clone(), Subject::Comment(id.clone())));
        }
        self.draft.iter_mut().filter(|draft| draft.id == response.id).for_each(|draft| draft.keep_at(bar.shrink(4.0)));

        let tint = |share| theme::weak().gamma_multiply(share);
        let edge = Stroke::new(pen.width(1.0), if is_selected { theme::selected() } else { tint(0.4) });
        pen.painter.rect(frame, RADIUS, tint(0.07), edge, StrokeKind::Inside);
        pen.painter.rect_filled(bar, CornerRadius { nw: RADIUS, ne: RADIUS, sw: 0, se: 0 }, tint(0.22));
        // From afar the titles are all that can be read, so they stop shrinking.
        let ink = Ink::plain(15.0_f32.max(11.0 / pen.zoom), theme::text());
        pen.text(
            bar.left_bottom() + vec2(INSET, -5.0),
            Align2::LEFT_BOTTOM,
            &comment.text,
            ink,
            bar.width() - 2.0 * INSET,
        );

        let corner = Rect::from_min_max(frame.max - Vec2::splat(16.0), frame.max);
        let grip = ui.interact(corner, response.id.with("size"), Sense::DRAG).on_hover_cursor(CursorIcon::ResizeNwSe);
        for length in [6.0, 11.0] {
            let line = [frame.max - vec2(length + 2.0, 3.0), frame.max - vec2(3.0, length + 2.0)];
            pen.painter.line_segment(line, Stroke::new(1.0, tint(0.7)));
        }
        if widgets::named(grip, WidgetType::Other, || format!("Resize {}", comment.text))
            .drag_started_by(PointerButton::Primary)
        {
            self.drag = Some(Drag::Resize(index, frame));
        }
    }
}

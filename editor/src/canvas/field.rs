//! The value beside an input's label: a box to type in, a tick box, a colour or a picker.

use egui::{
    Align2, Color32, CursorIcon, Id, Popup, PopupCloseBehavior, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, color_picker, vec2,
};
use wirework_graph::{
    Name, NodeId, Type,
    document::{Input, Node},
    edit::{Edit, InputKey},
    geometry::{PinIndex, PinKey, ROW},
    signature::{Domain, Role},
};

use super::{
    Extras,
    node::TEXT_SIZE,
    pen::{Ink, Pen},
    typing::{self, Draft, Subject},
    view::{View, worst},
};
use crate::{command::Commands, form::Form, literal, sheet::Sheet, theme, widgets};

/// One input of one node.
pub struct Field<'a> {
    pen: &'a Pen,
    sheet: &'a Sheet<'a>,
    extras: Extras<'a>,
    view: &'a View,
    pin: PinIndex,
    node: &'a NodeId,
    key: &'a InputKey,
    role: &'a Role,
    /// What the text of a data input names, if anything.
    names: Option<&'a Domain>,
    /// What the document holds.
    written: Option<&'a Input>,
    /// That, or else the default.
    value: Option<Input>,
    id: Id,
    rect: Rect,
}

impl<'a> Field<'a> {
    /// The pin's field, if it is an input with no wire.
    pub fn new(
        pen: &'a Pen,
        sheet: &'a Sheet<'a>,
        extras: Extras<'a>,
        view: &'a View,
        pin: PinIndex,
        node: &'a Node,
    ) -> Option<Self> {
        let (shown, spot) = (&view.diagram.nodes[pin.node], &view.diagram[pin]);
        let PinKey::Input(key) = &spot.key else { return None };
        if spot.is_wired {
            return None;
        }
        let (written, input) = (key.get(node), spot.input.as_ref());
        let value = written.or(input.and_then(|input| input.default.as_ref())).cloned();
        let is_setting = input.is_some_and(|input| matches!(input.role, Role::Setting(_)));
        Some(Self {
            pen,
            sheet,
            extras,
            view,
            pin,
            node: &shown.id,
            key,
            role: input.map_or(&Role::Data, |input| &input.role),
            names: sheet.named_by(node, key),
            written,
            value: value.or_else(|| Input::default_of(&spot.ty).filter(|_| !is_setting)),
            id: id(sheet, &shown.id, key),
            rect: view.part(pin.node, spot.value),
        })
    }

    /// Says whether it was clicked.
    ///
    /// The keyboard reaches only the fields of nodes that are selected, or Tab would crawl through a whole page.
    pub fn show(mut self, ui: &Ui, is_selected: bool, draft: &mut Option<Draft>, commands: &mut Commands) -> bool {
        let is_switched = *self.role == Role::Data && self.expression_switch(ui, draft, commands);
        let response = self.interact(ui, if is_selected { Sense::click() } else { Sense::CLICK });
        let is_clicked = is_switched || response.clicked();
        self.edit(ui, response, draft, commands);
        is_clicked
    }

    fn edit(&self, ui: &Ui, response: Response, draft: &mut Option<Draft>, commands: &mut Commands) {
        if let Some(typing) = draft.as_mut().filter(|draft| draft.id == self.id) {
            return typing.keep_at(self.rect);
        }
        let changed = match (self.role, &self.view.diagram[self.pin].ty, &self.value) {
            (Role::Setting(domain), ..) => self.picker(&response, || self.sheet.choices(domain)).map(Input::Name),
            _ if self.is_expression() => return self.text(&response, draft),
            (.., Some(Input::Text(text))) if let Some(domain) = self.names.filter(|_| !text.contains('{')) => {
                self.picker(&response, || self.sheet.names(domain)).map(|picked| literal::named(&picked))
            }
            (_, Type::Object, _) => self.picker(&response, || self.sheet.objects()).map(literal::object),
            // The keyboard types it, since that is the quick way to name a variable.
            (_, ty, Some(whole)) if literal::has_parts(ty, whole) && !response.has_focus() => {
                self.parts(ui, &response, ty, whole.clone(), commands)
            }
            (_, Type::Enum(name), _) => {
                let variants = || self.sheet.schema.enums.get(name).map(|found| found.variants.clone());
                self.picker(&response, || variants().unwrap_or_default()).map(Input::Name)
            }
            (_, Type::Bool, Some(Input::Bool(value))) => self.tick_box(&response, *value),
            (_, _, Some(Input::Color(red, green, blue, alpha))) => {
                self.swatch(&response, [*red, *green, *blue, *alpha])
            }
            _ => return self.text(&response, draft),
        };
        if changed.is_some() {
            commands.edit(self.set(changed));
        }
    }

    fn is_expression(&self) -> bool {
        literal::is_expression(self.value.as_ref(), &self.view.diagram[self.pin].ty, self.role)
    }

    /// The type that typed text is read as. Any will do where the type is inferred.
    fn ty(&self) -> Type {
        let spot = &self.view.diagram[self.pin];
        if spot.input.as_ref().is_some_and(|input| input.inferred) { Type::UNKNOWN } else { spot.ty.clone() }
    }

    fn shown(&self) -> String {
        self.value.as_ref().map(|value| value.shown(&self.ty())).unwrap_or_default()
    }

    fn set(&self, input: Option<Input>) -> Edit {
        Edit::SetInput { node: self.node.clone(), pin: self.key.clone(), input }
    }

    fn draft(&self, text: String, is_expression: bool) -> Draft {
        let (node, key, role) = (self.node.clone(), self.key.clone(), self.role.clone());
        Draft::new(self.id, self.rect, text, Subject::Input { node, key, role, ty: self.ty(), is_expression })
    }

    /// A default is dimmer than a value that the author gave.
    fn ink(&self, is_expression: bool) -> Ink {
        if is_expression {
            typing::expression_ink()
        } else {
            Ink::plain(TEXT_SIZE, if self.written.is_some() { theme::text() } else { theme::weak() })
        }
    }

    fn interact(&self, ui: &Ui, sense: Sense) -> Response {
        let response = ui.interact(self.rect, self.id, sense);
        let label = || format!("{} value", self.view.pin_name(self.pin));
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.shown()),
            ..WidgetInfo::labeled(WidgetType::Button, true, label())
        });
        match self.view.pin_problems(self.pin).next() {
            Some(problem) => response.on_hover_ui(|ui| widgets::problem(ui, problem)),
            None => response,
        }
    }

    fn plate(&self, rect: Rect, response: &Response) {
        let problem = worst(self.view.pin_problems(self.pin)).map(theme::of_severity);
        let focus = response.has_focus().then(theme::selected);
        let edge = focus.or(problem).unwrap_or(if response.hovered() { theme::weak() } else { theme::raised() });
        self.pen.painter.rect(rect, 3.0, theme::field(), Stroke::new(1.0, edge), StrokeKind::Inside);
    }

    /// Says whether it was clicked.
    fn expression_switch(&mut self, ui: &Ui, draft: &mut Option<Draft>, commands: &mut Commands) -> bool {
        let (field, switch) = self.rect.split_left_right_at_x(self.rect.right() - 16.0);
        self.rect = field;
        let switch = switch.with_max_y(switch.top() + ROW - 4.0).translate(vec2(3.0, 0.0));
        let response = ui.interact(switch, self.id.with("switch"), Sense::CLICK);
        let is_on =
            self.is_expression() || draft.as_ref().is_some_and(|draft| draft.id == self.id && draft.is_expression());
        let label = || format!("{} expression", self.view.pin_name(self.pin));
        response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_on, label()));
        let off = if response.hovered() { theme::text() } else { theme::weak().gamma_multiply(0.6) };
        let ink = Ink::plain(11.0, if is_on { theme::expression() } else { off });
        self.pen.text(switch.center(), Align2::CENTER_CENTER, "fx", ink, switch.width());

        if !response.on_hover_text(if is_on { "Use a plain value" } else { "Use an expression" }).clicked() {
            return false;
        }
        let text = self.value.as_ref().map(literal::as_expression).unwrap_or_default();
        if is_on {
            *draft = None;
            commands.edit(self.set(literal::from_expression(&text)));
        } else {
            if !text.is_empty() {
                commands.edit(self.set(Some(Input::Expr(text.clone()))));
            }
            *draft = Some(self.draft(text, true));
        }
        true
    }

    fn text(&self, response: &Response, draft: &mut Option<Draft>) {
        self.plate(self.rect, response);
        self.pen.paragraph(self.rect.shrink2(vec2(5.0, 2.0)), &self.shown(), self.ink(self.is_expression()));
        if response.clone().on_hover_cursor(CursorIcon::Text).clicked() || response.has_focus() {
            *draft = Some(self.draft(self.shown(), self.is_expression()));
        }
    }

    fn tick_box(&self, response: &Response, value: bool) -> Option<Input> {
        let square = Rect::from_center_size(self.rect.left_center() + vec2(8.0, 0.0), vec2(16.0, 16.0));
        self.plate(square, response);
        if value {
            let tick = [(-4.0, 0.0), (-1.0, 3.5), (4.5, -3.5)].map(|(x, y)| square.center() + vec2(x, y));
            self.pen.painter.line(tick.into(), Stroke::new(1.8, self.ink(false).colour));
        }
        response.clicked().then_some(Input::Bool(!value))
    }

    fn swatch(&self, response: &Response, [red, green, blue, alpha]: [u8; 4]) -> Option<Input> {
        self.plate(self.rect, response);
        let colour = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
        color_picker::show_color_at(&self.pen.painter, colour, self.rect.shrink(3.0));
        // The picker's own colour is kept while it is open, since a grey has no hue to come back to.
        let start = egui::ecolor::Hsva::from_srgba_unmultiplied([red, green, blue, alpha]);
        let kept = response.ctx.data(|data| data.get_temp(self.id)).filter(|_| !response.clicked());
        let mut picked = kept.unwrap_or(start);
        let popup = Popup::menu(response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let changed = popup.show(|ui| {
            ui.spacing_mut().slider_width = 240.0;
            color_picker::color_picker_hsva_2d(ui, &mut picked, color_picker::Alpha::OnlyBlend)
        })?;
        response.ctx.data_mut(|data| data.insert_temp(self.id, picked));
        let [red, green, blue, alpha] = picked.to_srgba_unmultiplied();
        changed.inner.then_some(Input::Color(red, green, blue, alpha))
    }

    /// A summary of a list, map or struct, which opens its parts.
    fn parts(&self, ui: &Ui, button: &Response, ty: &Type, mut whole: Input, commands: &mut Commands) -> Option<Input> {
        self.plate(self.rect, button);
        self.pen.paragraph(self.rect.shrink2(vec2(5.0, 2.0)), &literal::summary(&whole), self.ink(false));
        let form = Form { schema: self.sheet.schema, problems: self.sheet.diagnostics, commands };
        form.parts_below(ui, button, &self.view.pin_name(self.pin), ty, &mut whole).then_some(whole)
    }

    fn picker(&self, response: &Response, choices: impl FnOnce() -> Vec<Name>) -> Option<Name> {
        self.plate(self.rect, response);
        let label = match (&self.value, self.role) {
            (Some(Input::Name(name) | Input::Ref(name)), _) => name.to_string(),
            (Some(Input::Text(text)), _) if text.is_empty() => "choose…".into(),
            (None, Role::Setting(_)) => "choose…".into(),
            (None, _) if self.view.diagram[self.pin].ty == Type::Object => "none".into(),
            (None, _) => "default".into(),
            (Some(_), _) => self.shown(),
        };
        let domain = match self.role {
            Role::Setting(domain) => Some(domain),
            _ if self.view.diagram[self.pin].ty == Type::Object => Some(&Domain::Placement),
            _ => self.names,
        };
        let picture = |name: &Name| (self.extras.picture)(domain?, name);
        let mut at = self.rect.left_center() + vec2(5.0, 0.0);
        // The name matters more than its picture.
        let has_room = label.chars().count() as f32 * 6.0 + 37.0 <= self.rect.width();
        if let Some(picture) = has_room.then(|| picture(&label.as_str().into())).flatten() {
            picture.paint(&self.pen.painter, Rect::from_center_size(at + vec2(6.0, 0.0), vec2(16.0, 16.0)));
            at.x += 17.0;
        }
        self.pen.text(at, Align2::LEFT_CENTER, &label, self.ink(false), self.rect.right() - at.x - 15.0);
        let arrow = [(-13.0, -2.0), (-5.0, -2.0), (-9.0, 3.0)].map(|(x, y)| self.rect.right_center() + vec2(x, y));
        self.pen.painter.add(Shape::convex_polygon(arrow.into(), theme::weak(), Stroke::NONE));
        widgets::picker_with_pictures(response, choices, picture)
    }
}

/// The id of an input's field, for giving it the keyboard.
pub fn id(sheet: &Sheet<'_>, node: &NodeId, key: &InputKey) -> Id {
    Id::new((sheet.file, node, key))
}

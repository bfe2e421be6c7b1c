//! The value beside an input's label: a box to type in, a tick box, a colour or a picker.
//!
//! Each keystroke is an edit, so errors show while typing and a save never misses half-typed text. The whole of the
//! typing is one gesture.

use egui::{
    Align, Align2, Color32, CursorIcon, FontId, Frame, Id, Key, Margin, Popup, PopupCloseBehavior, Rect, Response,
    Sense, Shape, Stroke, StrokeKind, TextEdit, Ui, UiBuilder, WidgetInfo, WidgetType, color_picker,
    text::{CCursor, CCursorRange},
    vec2,
};
use wirework_graph::{
    Name, NodeId, Type,
    document::{Input, Node},
    edit::{Edit, InputKey},
    geometry::{PinIndex, PinKey, ROW},
    signature::{Domain, Role},
};

use super::{
    node::TEXT_SIZE,
    pen::{Ink, Pen},
    view::{View, worst},
};
use crate::{
    command::{Command, Commands},
    literal,
    sheet::Sheet,
    theme, widgets,
};

/// The text of the one field that is being typed in.
pub struct Draft {
    field: Id,
    text: String,
    /// The type that the text is read as. It is fixed for the gesture, since an inferred one follows the value.
    ty: Type,
    is_expression: bool,
    has_focus: bool,
    /// Whether the field was drawn in this frame.
    pub is_shown: bool,
}

/// One input of one node.
pub struct Field<'a> {
    pen: &'a Pen,
    sheet: &'a Sheet<'a>,
    view: &'a View,
    pin: PinIndex,
    node: &'a NodeId,
    key: &'a InputKey,
    role: &'a Role,
    /// What the document holds.
    written: Option<&'a Input>,
    /// That, or else the default.
    value: Option<Input>,
    id: Id,
    rect: Rect,
}

impl<'a> Field<'a> {
    /// The pin's field, if it is an input with no wire.
    pub fn new(pen: &'a Pen, sheet: &'a Sheet<'a>, view: &'a View, pin: PinIndex, node: &'a Node) -> Option<Self> {
        let (shown, spot) = (&view.diagram.nodes[pin.node], &view.diagram[pin]);
        let PinKey::Input(key) = &spot.key else { return None };
        if view.wired.contains(&pin) {
            return None;
        }
        let (written, input) = (key.get(node), spot.input.as_ref());
        let value = written.or(input.and_then(|input| input.default.as_ref())).cloned();
        let (bounds, y) = (view.bounds(pin.node), view.anchor(pin).y);
        let rows = y - ROW / 2.0 + 2.0..=y + ROW / 2.0 - 2.0;
        Some(Self {
            pen,
            sheet,
            view,
            pin,
            node: &shown.id,
            key,
            role: input.map_or(&Role::Data, |input| &input.role),
            written,
            value: value.or_else(|| literal::default(&spot.ty)),
            id: Id::new((sheet.file, &shown.id, key)),
            rect: Rect::from_x_y_ranges(bounds.left() + shown.value_x..=bounds.right() - 8.0, rows),
        })
    }

    pub fn show(mut self, ui: &mut Ui, draft: &mut Option<Draft>, commands: &mut Commands) {
        if *self.role == Role::Data {
            self.expression_switch(ui, draft, commands);
        }
        // A draft that was begun in this frame waits for the next, or the same click would take the keyboard from it.
        if let Some(typing) = draft.as_mut().filter(|draft| draft.field == self.id && !draft.is_shown) {
            if !self.text_edit(ui, typing, commands) {
                *draft = None;
            }
            return;
        }

        let response = self.interact(ui);
        let changed = match (self.role, &self.view.diagram[self.pin].ty, &self.value) {
            (Role::Setting(domain), ..) => self.picker(&response, || self.sheet.choices(domain)).map(Input::Name),
            _ if self.is_expression() => return self.text(&response, draft),
            (_, Type::Object, _) => self.object_picker(&response),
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

    /// `self` and `none` are expressions, but the picker of objects offers them too.
    fn is_expression(&self) -> bool {
        let is_object = self.view.diagram[self.pin].ty == Type::Object;
        match &self.value {
            Some(Input::Expr(text)) => !(is_object && OBJECT_WORDS.contains(&text.as_str())),
            _ => *self.role == Role::PerItem,
        }
    }

    /// The type that typed text is read as. Any will do where the type is inferred.
    fn ty(&self) -> Type {
        let spot = &self.view.diagram[self.pin];
        if spot.input.as_ref().is_some_and(|input| input.inferred) { Type::UNKNOWN } else { spot.ty.clone() }
    }

    fn shown(&self) -> String {
        self.value.as_ref().map(|value| literal::show(value, &self.ty())).unwrap_or_default()
    }

    fn set(&self, input: Option<Input>) -> Edit {
        Edit::SetInput { node: self.node.clone(), pin: self.key.clone(), input }
    }

    fn draft(&self, text: String, is_expression: bool) -> Draft {
        Draft { field: self.id, text, ty: self.ty(), is_expression, has_focus: false, is_shown: true }
    }

    /// A default is dimmer than a value that the author gave.
    fn ink(&self, is_expression: bool) -> Ink {
        if is_expression {
            Ink { font: FontId::monospace(11.0), colour: theme::expression() }
        } else {
            Ink::plain(TEXT_SIZE, if self.written.is_some() { theme::text() } else { theme::weak() })
        }
    }

    fn interact(&self, ui: &Ui) -> Response {
        let response = ui.interact(self.rect, self.id, Sense::CLICK);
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
        let edge = problem.unwrap_or(if response.hovered() { theme::weak() } else { theme::raised() });
        self.pen.painter.rect(rect, 3.0, theme::field(), Stroke::new(1.0, edge), StrokeKind::Inside);
    }

    fn expression_switch(&mut self, ui: &Ui, draft: &mut Option<Draft>, commands: &mut Commands) {
        let (field, switch) = self.rect.split_left_right_at_x(self.rect.right() - 16.0);
        self.rect = field;
        let switch = switch.translate(vec2(3.0, 0.0));
        let response = ui.interact(switch, self.id.with("switch"), Sense::CLICK);
        let is_on =
            self.is_expression() || draft.as_ref().is_some_and(|draft| draft.field == self.id && draft.is_expression);
        let label = || format!("{} expression", self.view.pin_name(self.pin));
        response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_on, label()));
        let off = if response.hovered() { theme::text() } else { theme::weak().gamma_multiply(0.6) };
        let ink = Ink::plain(11.0, if is_on { theme::expression() } else { off });
        self.pen.text(switch.center(), Align2::CENTER_CENTER, "fx", ink, switch.width());

        if !response.on_hover_text(if is_on { "Use a plain value" } else { "Use an expression" }).clicked() {
            return;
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
    }

    fn text(&self, response: &Response, draft: &mut Option<Draft>) {
        self.plate(self.rect, response);
        let inner = self.rect.shrink2(vec2(5.0, 0.0));
        self.pen.text(
            inner.left_center(),
            Align2::LEFT_CENTER,
            &self.shown(),
            self.ink(self.is_expression()),
            inner.width(),
        );
        if response.clone().on_hover_cursor(CursorIcon::Text).clicked() {
            *draft = Some(self.draft(self.shown(), self.is_expression()));
        }
    }

    /// Says whether the typing goes on.
    fn text_edit(&self, ui: &mut Ui, draft: &mut Draft, commands: &mut Commands) -> bool {
        let is_valid = self.typed(draft).is_some();
        let edge = Stroke::new(1.0, if is_valid { theme::selected() } else { theme::error() });
        self.pen.painter.rect(self.rect, 3.0, theme::field(), edge, StrokeKind::Inside);
        let (id, ink) = (self.id.with("text"), self.ink(draft.is_expression));
        if !std::mem::replace(&mut draft.has_focus, true) {
            let mut state = egui::text_edit::TextEditState::default();
            let end = CCursor::new(draft.text.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), end)));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let edit = TextEdit::singleline(&mut draft.text)
            .id(id)
            .font(ink.font)
            .text_color(if draft.is_expression { theme::expression() } else { theme::text() })
            .frame(Frame::new().inner_margin(Margin::symmetric(5, 0)))
            .vertical_align(Align::Center);
        let response = ui.new_child(UiBuilder::new().max_rect(self.rect)).add_sized(self.rect.size(), edit);
        draft.is_shown = true;

        if ui.input(|input| input.key_pressed(Key::Escape)) {
            commands.push(Command::CancelGesture);
            return false;
        }
        if let Some(input) = self.typed(draft).filter(|_| response.changed()) {
            commands.edit(self.set(input));
        }
        ui.memory(|memory| memory.has_focus(id))
    }

    /// What the pin should hold for the draft, unless it cannot hold that. Text that is no literal is an expression.
    fn typed(&self, draft: &Draft) -> Option<Option<Input>> {
        if draft.text.trim().is_empty() && (draft.is_expression || draft.ty != Type::Text) {
            return Some(None);
        }
        let literal = literal::parse(&draft.text, &draft.ty).filter(|_| !draft.is_expression);
        literal.or_else(|| (*self.role != Role::Literal).then(|| Input::Expr(draft.text.clone()))).map(Some)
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

    fn object_picker(&self, response: &Response) -> Option<Input> {
        let choices =
            || OBJECT_WORDS.map(Name::from).into_iter().chain(self.sheet.choices(&Domain::Placement)).collect();
        let name = self.picker(response, choices)?;
        Some(if OBJECT_WORDS.contains(&name.as_str()) { Input::Expr(name.to_string()) } else { Input::Ref(name) })
    }

    fn picker(&self, response: &Response, choices: impl FnOnce() -> Vec<Name>) -> Option<Name> {
        self.plate(self.rect, response);
        let label = match (&self.value, self.role) {
            (Some(Input::Name(name) | Input::Ref(name)), _) => name.to_string(),
            (None, Role::Setting(_)) => "choose…".into(),
            (None, _) if self.view.diagram[self.pin].ty == Type::Object => "none".into(),
            (None, _) => "default".into(),
            (Some(_), _) => self.shown(),
        };
        let at = self.rect.left_center() + vec2(5.0, 0.0);
        self.pen.text(at, Align2::LEFT_CENTER, &label, self.ink(false), self.rect.width() - 20.0);
        let arrow = [(-13.0, -2.0), (-5.0, -2.0), (-9.0, 3.0)].map(|(x, y)| self.rect.right_center() + vec2(x, y));
        self.pen.painter.add(Shape::convex_polygon(arrow.into(), theme::weak(), Stroke::NONE));
        widgets::picker(response, choices)
    }
}

const OBJECT_WORDS: [&str; 2] = ["self", "none"];

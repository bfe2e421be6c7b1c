//! The box in which a value or a comment is typed. It floats over the canvas, so it is sharp and legible at any zoom.
//!
//! Each keystroke is an edit, so errors show while typing and a save never misses half-typed text. The whole of the
//! typing is one gesture.

use egui::{
    Area, Button, Context, FontId, Frame, Id, Key, KeyboardShortcut, Margin, Modifiers, Order, Rect, RichText, Stroke,
    TextEdit, Ui, WidgetType,
    emath::TSTransform,
    text::{CCursor, CCursorRange},
    text_edit::TextEditState,
    vec2,
};
use wirework_graph::{
    Name, NodeId, Type,
    document::{Comment, Input},
    edit::{Edit, InputKey},
    geometry::PinKey,
    signature::Role,
};

use super::{
    complete::{self, Completions},
    node::TEXT_SIZE,
    pen::Ink,
    view::View,
};
use crate::{
    command::{Command, Commands},
    literal,
    sheet::Sheet,
    theme, widgets,
};

/// The one piece of text that is being typed.
pub struct Draft {
    /// The id of the field or comment.
    pub id: Id,
    pub subject: Subject,
    /// Whether its place on the canvas was drawn in this frame.
    pub is_shown: bool,
    rect: Rect,
    text: String,
    stage: Stage,
    completions: Completions,
    /// The completion that the arrow keys have reached.
    chosen: Option<usize>,
}

pub enum Subject {
    /// `ty` is what the text is read as. It is fixed for the gesture, since an inferred type follows the value.
    Input {
        node: NodeId,
        key: InputKey,
        role: Role,
        ty: Type,
        is_expression: bool,
    },
    Comment(Name),
}

pub enum Outcome {
    Typing,
    Done,
    /// Tab was pressed: the next field is wanted, or with -1 the one before.
    Step(isize),
}

#[derive(PartialEq)]
enum Stage {
    /// The click that began it would take the keyboard away again.
    Begun,
    WantsKeyboard,
    Typing,
}

pub fn expression_ink() -> Ink {
    Ink { font: FontId::monospace(11.0), colour: theme::expression() }
}

impl Draft {
    pub fn new(id: Id, rect: Rect, text: String, subject: Subject) -> Self {
        let completions = Completions::default();
        Self { id, subject, is_shown: true, rect, text, stage: Stage::Begun, completions, chosen: None }
    }

    pub fn keep_at(&mut self, rect: Rect) {
        (self.rect, self.is_shown) = (rect, true);
    }

    pub fn is_expression(&self) -> bool {
        matches!(self.subject, Subject::Input { is_expression: true, .. })
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        sheet: &Sheet<'_>,
        view: &View,
        to_screen: TSTransform,
        commands: &mut Commands,
    ) -> Outcome {
        if self.stage == Stage::Begun {
            self.stage = Stage::WantsKeyboard;
            ctx.request_repaint();
            return Outcome::Typing;
        }
        let (rect, scale) = (to_screen * self.rect, to_screen.scaling.max(1.0));
        let area =
            Area::new(Id::new(("draft", sheet.file))).order(Order::Foreground).fixed_pos(rect.min).fade_in(false);
        let contents = |ui: &mut Ui| {
            let width = rect.width().max(if self.is_expression() { 220.0 } else { 72.0 });
            ui.set_max_width(width.max(LIST_WIDTH));
            ui.spacing_mut().item_spacing.y = 2.0;
            let before = self.text.clone();
            let outcome = self.keys(ui, commands);
            let cursor = self.text_box(ui, sheet, width, scale);
            if self.text != before {
                (self.completions, self.chosen) = (self.complete(sheet, cursor), None);
            }
            self.advice(ui, sheet, view);
            if self.text != before {
                self.edit(sheet).into_iter().for_each(|edit| commands.edit(edit));
            }
            let has_keyboard = self.stage != Stage::Typing || ui.memory(|memory| memory.has_focus(self.box_id()));
            outcome.unwrap_or(if has_keyboard { Outcome::Typing } else { Outcome::Done })
        };
        let outcome = area.show(ctx, contents).inner;
        if !matches!(outcome, Outcome::Typing) {
            ctx.memory_mut(|memory| memory.surrender_focus(self.box_id()));
            ctx.request_repaint();
        }
        outcome
    }

    fn box_id(&self) -> Id {
        self.id.with("text")
    }

    /// Takes the keys that are not for the text box. Gives an outcome if they end the typing.
    fn keys(&mut self, ui: &Ui, commands: &mut Commands) -> Option<Outcome> {
        let is_shifted = ui.input(|input| input.modifiers.shift);
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let count = self.completions.words.len();
        if pressed(Key::Escape) {
            commands.push(Command::CancelGesture);
            return Some(Outcome::Done);
        } else if count > 0 && pressed(Key::ArrowDown) {
            self.chosen = Some(self.chosen.map_or(0, |chosen| (chosen + 1) % count));
        } else if count > 0 && pressed(Key::ArrowUp) {
            self.chosen = Some((self.chosen.unwrap_or(0) + count - 1) % count);
        } else if count > 0 && (pressed(Key::Tab) || self.chosen.is_some() && pressed(Key::Enter)) {
            self.accept(ui.ctx(), self.chosen.unwrap_or(0));
        } else if pressed(Key::Tab) {
            return Some(Outcome::Step(if is_shifted { -1 } else { 1 }));
        } else if !is_shifted && pressed(Key::Enter) {
            return Some(Outcome::Done);
        }
        None
    }

    /// Gives how many characters are before the cursor.
    fn text_box(&mut self, ui: &mut Ui, sheet: &Sheet<'_>, width: f32, scale: f32) -> usize {
        let id = self.box_id();
        if self.stage == Stage::WantsKeyboard && !ui.is_sizing_pass() {
            self.stage = Stage::Typing;
            self.select(ui.ctx(), 0, self.text.chars().count());
        }
        let mut ink = if self.is_expression() { expression_ink() } else { Ink::plain(TEXT_SIZE, theme::text()) };
        ink.font.size *= scale;
        let edge = Stroke::new(1.0, if self.edit(sheet).is_some() { theme::selected() } else { theme::error() });
        let frame =
            Frame::new().fill(theme::field()).stroke(edge).corner_radius(3).inner_margin(Margin::symmetric(4, 2));
        let edit = TextEdit::multiline(&mut self.text)
            .id(id)
            .font(ink.font)
            .text_color(ink.colour)
            .frame(frame)
            .desired_rows(1)
            .desired_width(width)
            .lock_focus(true)
            .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
        edit.show(ui).cursor_range.map_or(0, |range| range.primary.index.into())
    }

    /// What could be typed next, and what is wrong with the text as it stands.
    fn advice(&mut self, ui: &mut Ui, sheet: &Sheet<'_>, view: &View) {
        let Subject::Input { node, key, .. } = &self.subject else { return };
        let pin = view.diagram.find_pin(node, &PinKey::Input(key.clone()));
        let problem = pin.and_then(|pin| view.pin_problems(pin).next());
        let is_refused = self.edit(sheet).is_none();
        if problem.is_none() && !is_refused && self.completions.words.is_empty() {
            return;
        }
        let mut clicked = None;
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(LIST_WIDTH - 16.0);
            for (index, (word, detail)) in self.completions.words.iter().enumerate() {
                let button = Button::selectable(index == self.chosen.unwrap_or(0), RichText::new(word).monospace());
                let button = button.right_text(RichText::new(detail).small()).truncate();
                let response = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
                if widgets::named(response, WidgetType::Button, || format!("Complete {word}")).clicked() {
                    clicked = Some(index);
                }
            }
            if is_refused {
                ui.label(widgets::prose("This takes a plain value, and no expression.", theme::error()));
            } else if let Some(problem) = problem {
                widgets::problem(ui, problem);
            }
        });
        clicked.into_iter().for_each(|index| self.accept(ui.ctx(), index));
    }

    fn complete(&self, sheet: &Sheet<'_>, cursor: usize) -> Completions {
        let Subject::Input { node, role, ty, is_expression, .. } = &self.subject else { return Completions::default() };
        let before: String = self.text.chars().take(cursor).collect();
        let is_prose = *ty == Type::Text && !is_expression;
        match sheet.graph.nodes.get(node) {
            Some(node) if *role != Role::Literal && (!is_prose || before.rfind('{') > before.rfind('}')) => {
                complete::at_end_of(&before, sheet, node, *role == Role::PerItem)
            }
            _ => Completions::default(),
        }
    }

    fn accept(&mut self, ctx: &Context, index: usize) {
        let Completions { replaces, mut words } = std::mem::take(&mut self.completions);
        let (word, _) = words.swap_remove(index);
        let Some(before) = self.text.get(..replaces.start).filter(|_| self.text.is_char_boundary(replaces.end)) else {
            return;
        };
        let cursor = before.chars().count() + word.chars().count();
        self.text.replace_range(replaces, &word);
        self.chosen = None;
        self.select(ctx, cursor, cursor);
    }

    /// Selects some characters, and takes the keyboard.
    fn select(&self, ctx: &Context, from: usize, to: usize) {
        let mut state = TextEditState::default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(from), CCursor::new(to))));
        state.store(ctx, self.box_id());
        if !ctx.memory(|memory| memory.has_focus(self.box_id())) {
            ctx.memory_mut(|memory| memory.request_focus(self.box_id()));
        }
    }

    /// The edit that puts the text in the document, unless it cannot go there. Text that is no literal is an expression.
    fn edit(&self, sheet: &Sheet<'_>) -> Option<Edit> {
        let text = self.text.clone();
        match &self.subject {
            Subject::Comment(id) => {
                let comment = Comment { text, ..sheet.graph.comments.get(id)?.clone() };
                Some(Edit::SetComment { id: id.clone(), comment: Some(comment) })
            }
            Subject::Input { node, key, role, ty, is_expression } => {
                let input = if text.trim().is_empty() && (*is_expression || *ty != Type::Text) {
                    None
                } else {
                    let literal = literal::parse(&text, ty).filter(|_| !is_expression);
                    Some(literal.or_else(|| (*role != Role::Literal).then_some(Input::Expr(text)))?)
                };
                Some(Edit::SetInput { node: node.clone(), pin: key.clone(), input })
            }
        }
    }
}

const LIST_WIDTH: f32 = 320.0;

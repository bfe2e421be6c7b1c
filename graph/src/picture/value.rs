//! Draws the value beside an input's label.

use super::{
    colours::{EXPRESSION, FIELD, RAISED, Rgb, TEXT, WEAK},
    node::TEXT_SIZE,
    pen::{Ink, Paint, Pen},
};
use crate::{
    Type,
    document::{Input, Node},
    geometry::{Align, Bounds, LINE, NodeBox, PinKey, PinSpot},
    signature::{Role, Signature},
};

pub(super) struct Field {
    bounds: Bounds,
    value: Option<Input>,
    text: String,
    ink: Ink,
    /// Whether the editor has a picker for it.
    is_choice: bool,
}

impl Field {
    /// The pin's field, if it is an input with no wire.
    pub fn new(shown: &NodeBox, pin: &PinSpot, node: &Node, signature: Option<&Signature>) -> Option<Self> {
        let (PinKey::Input(key), false) = (&pin.key, pin.is_wired) else { return None };
        let (written, input) = (key.get(node), pin.input.as_ref());
        let value = written.or(input.and_then(|input| input.default.as_ref())).cloned();
        let value = value.or_else(|| Input::default_of(&pin.ty));
        let mut declared = signature.filter(|_| !key.in_args).into_iter().flat_map(|signature| &signature.inputs);
        let is_name = declared.any(|declared| declared.name == key.name && declared.domain.is_some());
        let is_setting = input.is_some_and(|input| matches!(input.role, Role::Setting(_)));
        let (text, is_choice) = match &value {
            Some(Input::Name(name) | Input::Ref(name)) => (name.to_string(), true),
            Some(Input::Expr(text)) => (text.clone(), pin.ty == Type::Object && (text == "self" || text == "none")),
            Some(Input::Text(text)) if is_name => (text.clone(), !text.contains('{')),
            Some(value) if input.is_some_and(|input| input.inferred) => (value.shown(&Type::UNKNOWN), false),
            Some(value) => (value.shown(&pin.ty), false),
            None if is_setting => (String::new(), true),
            None if pin.ty == Type::Object => ("none".into(), true),
            None => (String::new(), matches!(pin.ty, Type::Enum(_))),
        };
        let ink = match value {
            Some(Input::Expr(_)) if !is_choice => Ink { size: 11.0, colour: EXPRESSION, is_code: true },
            _ => Ink::plain(TEXT_SIZE, if written.is_some() { TEXT } else { WEAK }),
        };
        let [x, y, width, height] = pin.value;
        let bounds = Bounds::new([shown.position[0] + x, shown.position[1] + y], [width, height]);
        Some(Self { bounds, value, text, ink, is_choice })
    }

    /// Its whole text if that has to be cut, or else nothing.
    pub fn overflow(&self) -> &str {
        let is_cut = self.lines().iter().any(|line| self.ink.fitting(line, self.room()) < line.len());
        if is_cut && !matches!(self.value, Some(Input::Color(..))) { &self.text } else { "" }
    }

    pub fn draw(&self, pen: &mut Pen, marked: Option<Rgb>) {
        let (Bounds { min, max }, middle) = (self.bounds, self.bounds.middle()[1]);
        let plate = Paint::fill(FIELD).edged(marked.unwrap_or(RAISED), if marked.is_some() { 1.5 } else { 1.0 });
        if let Some(Input::Bool(is_ticked)) = self.value {
            let at = [min[0] + 8.0, middle];
            pen.rect(Bounds::point(at).grown([7.5; 2]), 3.0, plate);
            if is_ticked {
                pen.shape(at, &[[-4.0, 0.0], [-1.0, 3.5], [4.5, -3.5]], Paint::line(self.ink.colour, 1.8));
            }
            return;
        }
        pen.rect(self.bounds.grown([-0.5; 2]), 3.0, plate);
        if let Some(Input::Color(red, green, blue, alpha)) = self.value {
            let colour = Paint::fill(Rgb(u32::from_be_bytes([0, red, green, blue])));
            return pen.rect(self.bounds.grown([-3.0; 2]), 0.0, colour.faint(f32::from(alpha) / 255.0));
        }
        let top = middle - (self.most_lines() - 1) as f32 * LINE / 2.0;
        for (line, text) in self.lines().iter().enumerate() {
            pen.text([min[0] + 5.0, top + line as f32 * LINE], Align::Left, text, self.ink, self.room());
        }
        if self.is_choice {
            pen.shape([max[0], middle], &[[-13.0, -2.0], [-5.0, -2.0], [-9.0, 3.0]], Paint::fill(WEAK));
        }
    }

    fn room(&self) -> f32 {
        self.bounds.size()[0] - if self.is_choice { 20.0 } else { 10.0 }
    }

    fn most_lines(&self) -> usize {
        ((self.bounds.size()[1] - 4.0) / LINE).round().max(1.0) as usize
    }

    /// Its text, wrapped. The last line that there is room for holds all the rest.
    fn lines(&self) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), self.text.as_str());
        while lines.len() + 1 < self.most_lines() {
            let fitting = self.ink.fitting(rest, self.room());
            let end = match rest[..fitting].find('\n') {
                Some(end) => end + 1,
                None if fitting == rest.len() => break,
                None if rest[fitting..].starts_with([' ', '\n']) => fitting + 1,
                None => rest[..fitting].rfind(' ').map_or(fitting, |space| space + 1),
            };
            lines.push(rest[..end].trim_end().to_owned());
            rest = &rest[end..];
        }
        lines.push(rest.replace('\n', " "));
        lines
    }
}

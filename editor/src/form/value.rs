//! The editor for a literal of any type. A list, map or struct shows as a summary, which opens its parts in a popup.

use egui::{Align, Button, Layout, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Ui, WidgetType, vec2};
use wirework_graph::{
    Name, Type,
    document::{Input, Sorted},
    signature::Domain,
};

use super::{Form, add_button, ordered, pick, row, swatch, typed};
use crate::{
    literal::{self, has_parts},
    theme, widgets,
};

impl Form<'_> {
    /// Edits a literal of a type. None stands for `default`, or else for the type's own. It fills the rest of its line.
    pub fn value(&self, ui: &mut Ui, label: &str, ty: &Type, value: &mut Option<Input>, default: Option<&Input>) {
        // Elsewhere, emptying the field or ticking the box again does it.
        let is_typed = matches!(ty, Type::Bool | Type::Int | Type::Float | Type::Vec2 | Type::Color | Type::Any(_));
        let can_reset = value.is_some() && !is_typed && (*ty != Type::Text || default.is_some());
        ui.horizontal(|ui| {
            let width = (ui.available_width() - if can_reset { 32.0 } else { 0.0 }).max(0.0);
            ui.allocate_ui(vec2(width, ui.available_height()), |ui| self.field(ui, label, ty, value, default));
            if can_reset && widgets::icon_button(ui, "⟲", &format!("Reset {label}")).clicked() {
                *value = None;
            }
        });
    }

    /// The same, with no button that resets it.
    pub fn field(&self, ui: &mut Ui, label: &str, ty: &Type, value: &mut Option<Input>, given: Option<&Input>) {
        let default = given.cloned().or_else(|| self.usual(ty));
        let (shown, is_dim) = (value.as_ref().or(default.as_ref()), value.is_none());
        let text = |value: Option<&Input>| value.map(|value| value.shown(ty)).unwrap_or_default();
        match (ty, shown) {
            (Type::Bool, Some(&Input::Bool(mut is_on))) => {
                let text = is_on.to_string();
                if widgets::named(ui.checkbox(&mut is_on, text), WidgetType::Checkbox, || label.into()).changed() {
                    *value = Some(Input::Bool(is_on)).filter(|value| Some(value) != default.as_ref());
                }
            }
            (Type::Enum(_), None | Some(Input::Name(_))) => {
                let picked = pick(ui, label, &text(shown), is_dim, || self.names_of(ty));
                *value = picked.map(Input::Name).or(value.take());
            }
            (Type::Object, None | Some(Input::Ref(_) | Input::Expr(_))) => {
                let shown = shown.map_or("none".into(), |shown| shown.shown(ty));
                *value = pick(ui, label, &shown, is_dim, || self.names_of(ty)).map(Input::Ref).or(value.take());
            }
            (_, Some(whole)) if has_parts(ty, whole) => {
                let mut whole = whole.clone();
                if self.popup(ui, label, ty, &mut whole, is_dim) {
                    *value = Some(whole).filter(|whole| Some(whole) != default.as_ref());
                }
            }
            _ => {
                if let (Type::Color, Some(&Input::Color(red, green, blue, alpha))) = (ty, shown)
                    && let Some([red, green, blue, alpha]) = swatch(ui, label, [red, green, blue, alpha])
                {
                    *value = Some(Input::Color(red, green, blue, alpha));
                }
                // Empty text is a value of its own where the default is not empty.
                let can_be_empty = *ty == Type::Text && !text(default.as_ref()).is_empty();
                let parse = |typed: &str| match typed {
                    "" if !can_be_empty => Some(None),
                    _ => literal::parse(typed, ty).map(Some),
                };
                let hint = if can_be_empty && !is_dim { String::new() } else { text(default.as_ref()) };
                if let Some(parsed) = typed(ui, label, text(value.as_ref()), &hint, parse) {
                    *value = parsed;
                }
            }
        }
    }

    /// A summary that opens the parts. Says whether they have changed.
    fn popup(&self, ui: &mut Ui, label: &str, ty: &Type, whole: &mut Input, is_dim: bool) -> bool {
        let summary = RichText::new(literal::summary(whole)).color(if is_dim { theme::weak() } else { theme::text() });
        let button = ui.add(Button::new(summary).right_text(RichText::new("…").weak()).truncate());
        self.parts_below(ui, &widgets::named(button, WidgetType::Button, || label.into()), label, ty, whole)
    }

    /// The parts of a list, map or struct, in a popup that `button` opens. Says whether they have changed.
    pub fn parts_below(&self, ui: &Ui, button: &Response, label: &str, ty: &Type, whole: &mut Input) -> bool {
        let id = ui.id().with((label, "parts"));
        // egui remembers one open popup, and that must be left to the pickers inside this one.
        let (pass, is_picking) = (ui.ctx().cumulative_pass_nr(), Popup::is_any_open(ui.ctx()));
        let mut is_open = ui.data(|data| data.get_temp::<u64>(id)).is_some_and(|shown| shown + 1 >= pass);
        is_open ^= button.clicked();
        if !is_open {
            ui.data_mut(|data| data.remove::<u64>(id));
            return false;
        }
        let closing =
            if is_picking { PopupCloseBehavior::IgnoreClicks } else { PopupCloseBehavior::CloseOnClickOutside };
        let (before, popup) = (whole.clone(), Popup::from_response(button).id(id).close_behavior(closing));
        popup.open_bool(&mut is_open).layout(Layout::top_down(Align::Min)).show(|ui| {
            ui.set_width(380.0);
            ui.label(RichText::new(ty.to_string()).small().color(theme::of_type(ty)));
            let most = (ui.ctx().content_rect().height() * 0.45).max(120.0);
            ScrollArea::vertical().max_height(most).min_scrolled_height(most).show(ui, |ui| {
                self.parts(ui, label, ty, whole, 1);
            });
        });
        ui.data_mut(|data| if is_open { _ = data.insert_temp(id, pass) } else { data.remove::<u64>(id) });
        super::differs(&before, whole)
    }

    fn parts(&self, ui: &mut Ui, label: &str, ty: &Type, whole: &mut Input, depth: usize) {
        let of = format!(" of {label}");
        match (ty, whole) {
            (Type::List(item), Input::List(items)) => {
                ordered(ui, ("item", &of, 0), items, |ui, name, each| self.needed(ui, name, item, each, depth));
                items.extend(self.adder(ui, "item", &of, item, &[]));
            }
            (Type::Map(key_type, value_type), Input::Map(entries)) => {
                ordered(ui, ("entry", &of, 0), entries, |ui, name, (key, value)| {
                    row(ui, "key", |ui| self.needed_value(ui, &format!("key of {name}"), key_type, key));
                    let mut some = Some(value.clone());
                    self.part(ui, (Some("value"), name), value_type, &mut some, depth);
                    *value = some.or_else(|| self.usual(value_type)).unwrap_or(value.clone());
                });
                let taken = Vec::from_iter(entries.iter().map(|(key, _)| key.clone()));
                if (1..taken.len()).take(1000).any(|at| taken[..at].contains(&taken[at])) {
                    ui.colored_label(theme::warning(), "Two entries have one key, so only the later counts.");
                }
                let key = self.adder(ui, "entry", &of, key_type, &taken);
                entries.extend(key.map(|key| (key, self.fresh(value_type, &[]))));
            }
            (Type::Struct(name), Input::Struct(given)) => self.fields(ui, &of, name, given, depth),
            _ => {}
        }
    }

    fn fields(&self, ui: &mut Ui, of: &str, name: &Name, given: &mut Sorted<Name, Input>, depth: usize) {
        let mut fields = self.schema.project.structs.get(name).cloned().unwrap_or_default();
        for (field, ty) in fields.iter() {
            let mut value = given.remove(field);
            self.part(ui, (Some(field), &format!("{field}{of}")), ty, &mut value, depth);
            given.extend(value.map(|value| (field.clone(), value)));
        }
        given.retain(|field, _| {
            let stray = |ui: &mut Ui| drop(ui.colored_label(theme::error(), format!("no field of {name}")));
            fields.swap_remove(field).is_some() || !row(ui, field, |ui| super::removable(ui, field, stray))
        });
    }

    /// A part that cannot be left out.
    fn needed(&self, ui: &mut Ui, label: &str, ty: &Type, value: &mut Input, depth: usize) {
        if has_parts(ty, value) {
            let mut some = Some(value.clone());
            self.part(ui, (None, label), ty, &mut some, depth);
            *value = some.or_else(|| self.usual(ty)).unwrap_or(value.clone());
        } else {
            ui.horizontal(|ui| self.needed_value(ui, label, ty, value));
        }
    }

    /// The same as [`value`](Self::value), for one that cannot be left out.
    pub fn needed_value(&self, ui: &mut Ui, label: &str, ty: &Type, value: &mut Input) {
        let usual = self.usual(ty);
        let mut some = Some(value.clone()).filter(|value| Some(value) != usual.as_ref() || matches!(ty, Type::Enum(_)));
        self.field(ui, label, ty, &mut some, None);
        *value = some.or(usual).unwrap_or(value.clone());
    }

    /// One line, and beneath it the part's own parts while it is unfolded.
    fn part(
        &self,
        ui: &mut Ui,
        (title, label): (Option<&str>, &str),
        ty: &Type,
        value: &mut Option<Input>,
        depth: usize,
    ) {
        let line = |ui: &mut Ui, add: &mut dyn FnMut(&mut Ui)| match title {
            Some(title) => row(ui, title, add),
            None => ui.horizontal(add).inner,
        };
        let usual = self.usual(ty);
        let Some(mut whole) = value.clone().or(usual.clone()).filter(|whole| has_parts(ty, whole)) else {
            value.take_if(|value| Some(&*value) == usual.as_ref() && title == Some("value"));
            return line(ui, &mut |ui| self.value(ui, label, ty, value, None));
        };
        // One that is left out starts folded, since a struct may have itself as a field.
        let id = ui.id().with((label, "unfolded"));
        let mut is_unfolded = ui.data(|data| data.get_temp(id)).unwrap_or(value.is_some());
        line(ui, &mut |ui| {
            let text = format!("{}  {}", if is_unfolded { "⏷" } else { "⏵" }, literal::summary(&whole));
            let button = Button::new(RichText::new(text).weak()).frame_when_inactive(false).truncate();
            let button = ui.add_enabled(depth < literal::DEEPEST, button);
            is_unfolded ^= widgets::named(button, WidgetType::Button, || label.into()).clicked();
        });
        ui.data_mut(|data| data.insert_temp(id, is_unfolded));
        if is_unfolded && depth < literal::DEEPEST {
            let before = whole.clone();
            ui.indent(label, |ui| self.parts(ui, label, ty, &mut whole, depth + 1));
            if super::differs(&before, &whole) {
                *value = Some(whole).filter(|whole| Some(whole) != usual.as_ref());
            }
        }
    }

    /// A button that gives a new item or key. No literal is the none object, so it asks which is wanted.
    fn adder(&self, ui: &mut Ui, noun: &str, of: &str, ty: &Type, taken: &[Input]) -> Option<Input> {
        let button = add_button(ui, &format!("New {noun}"), &format!("New {noun}{of}"));
        match ty {
            Type::Object => widgets::picker(&button, || self.names_of(ty)).map(Input::Ref),
            _ => button.clicked().then(|| self.fresh(ty, taken)),
        }
    }

    /// A value of a type, which is none of those that are `taken` if there is such a one.
    pub fn fresh(&self, ty: &Type, taken: &[Input]) -> Input {
        let names = self.names_of(ty);
        let nth = |index: usize| match ty {
            Type::Bool => Input::Bool(index > 0),
            Type::Text if index > 0 => Input::Text(format!("key{index}")),
            Type::Vec2 => Input::Vec2(index as f64, 0.0),
            Type::Color => Input::Color(index as u8, 0, 0, u8::MAX),
            Type::Enum(_) => Input::Name(names.get(index).or(names.first()).cloned().unwrap_or_default()),
            Type::Object => Input::Ref(names.get(index).or(names.first()).cloned().unwrap_or_default()),
            Type::Int | Type::Any(_) => Input::Int(index as i64),
            _ => Input::default_of(ty).unwrap_or(Input::Int(0)),
        };
        (0..=taken.len()).map(nth).find(|value| !taken.contains(value)).unwrap_or_else(|| nth(0))
    }

    /// What a value of a type is when it is left out, if a literal can say that.
    fn usual(&self, ty: &Type) -> Option<Input> {
        match ty {
            Type::Enum(of) => self.schema.project.enums.get(of)?.first().cloned().map(Input::Name),
            _ => Input::default_of(ty),
        }
    }

    fn names_of(&self, ty: &Type) -> Vec<Name> {
        match ty {
            Type::Enum(of) => self.schema.project.enums.get(of).cloned().unwrap_or_default(),
            Type::Object => self.choices(&Domain::Placement),
            _ => Vec::new(),
        }
    }
}

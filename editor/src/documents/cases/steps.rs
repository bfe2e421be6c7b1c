//! A case's steps: a line for each, with its values or its own steps beneath.

use egui::{Align, Button, Label, Layout, RichText, Sides, TextEdit, TextStyle, Ui, WidgetType, vec2};
use wirework_graph::{
    Name, Type,
    document::{Fields, Input, Step, Values},
    edit::Direction,
    expr,
    signature::Domain,
};

use super::{
    kinds::{self, Kind},
    names::Subject,
};
use crate::{
    form::{self, Form},
    literal, theme, widgets,
};

/// `of` says which step these are inside, if any. `remark` can add something under a step, given its name.
pub(super) fn steps(
    ui: &mut Ui,
    form: &Form<'_>,
    of: &str,
    steps: &mut Vec<Step>,
    subject: &mut Subject,
    remark: &mut dyn FnMut(&mut Ui, &str),
) {
    let added = ui.id().with(("added", of));
    let new = ui.data_mut(|data| data.remove_temp::<String>(added));
    form::ordered(ui, ("step", of, 1), steps, |ui, name, step| {
        ui.horizontal(|ui| {
            let kind = Kind::of(step);
            let button = Button::new(kind.name).right_text(RichText::new("⏷").small().weak());
            let button = ui.add(button.min_size(vec2(104.0, 0.0))).on_hover_text(kind.help);
            let button = widgets::named(button, WidgetType::ComboBox, || format!("Kind of {name}"));
            if let Some(picked) = kinds::picker(&button).filter(|picked| picked.name != kind.name) {
                *step = picked.in_place_of(step);
            }
            if new.as_deref() == Some(name) && is_one_field(step) {
                ui.memory_mut(|memory| memory.request_focus(ui.id().with(name)));
            }
            line(ui, form, name, step, subject);
        });
        beneath(ui, form, name, step, subject);
        remark(ui, name);
        subject.follow(form.schema, step);
    });
    // Each level of nesting names itself once more.
    if of.matches(" of ").count() < literal::DEEPEST
        && let Some(kind) = kinds::picker(&form::add_button(ui, "New step", &format!("New step{of}")))
    {
        steps.push(kind.step());
        ui.data_mut(|data| data.insert_temp(added, format!("step {}{of}", steps.len())));
    }
}

/// Whether all that a step's line has is one field to type in.
fn is_one_field(step: &Step) -> bool {
    use Step::*;
    matches!(step, WalkTo(_) | Talk(_) | Fake(..) | Expect(_) | Choose(_) | Logged(_) | NotLogged(_) | Fault(_))
        || matches!(step, Said(_) | NotSaid(_) | Shown(_) | NotShown(_) | Screenshot(_) | MatchScreenshot(_))
}

fn line(ui: &mut Ui, form: &Form<'_>, name: &str, step: &mut Step, subject: &Subject) {
    let (schema, help) = (form.schema, Kind::of(step).help);
    let one_of = |ui: &mut Ui, value: &mut Name, domain| form::one_of(ui, name, value, || form.choices(&domain));
    let ports = |direction| move || subject.ports(schema, direction).into_iter().map(|(name, _)| name).collect();
    let limit = format!("Limit of {name}");
    match step {
        Step::Start | Step::Read | Step::Log(_) => _ = ui.add(Label::new(RichText::new(help).weak()).truncate()),
        Step::Seed(seed) => form::number(ui, name, seed),
        Step::Level(level) => one_of(ui, level, Domain::Level),
        Step::Graph(graph, _) => one_of(ui, graph, Domain::Graph),
        Step::Spawn(prefab, _) => one_of(ui, prefab, Domain::Prefab),
        Step::Broadcast(port, _) => one_of(ui, port, Domain::AnyInput),
        Step::Press(action) | Step::Hold(action) | Step::Release(action) => one_of(ui, action, Domain::Action),
        Step::Heard(sound) | Step::NotHeard(sound) => one_of(ui, sound, Domain::Sound),
        Step::Music(track) => {
            let mut some = Some(track.clone()).filter(|track| !track.is_empty());
            form::choice(ui, name, &mut some, || form.choices(&Domain::Sound));
            *track = some.unwrap_or_default();
        }
        Step::Let(word, value) => {
            narrow(ui, 90.0, |ui| form::text(ui, &format!("Name of {name}"), word, "a name"));
            ui.weak("=");
            expression(ui, name, value, "a value");
        }
        Step::Set(variable, value) => {
            let (width, writable) =
                (ui.available_width() * 0.45, || subject.writable(schema).keys().cloned().collect());
            narrow(ui, width, |ui| path(ui, name, variable, "object.variable", writable));
            given(ui, form, &format!("Value of {name}"), &subject.type_of(schema, variable), value);
        }
        Step::Send(port, _) | Step::Queue(port, _) | Step::Received(port, _) | Step::NotReceived(port) => {
            path(ui, name, port, "object.port", ports(Direction::Input))
        }
        Step::Emit(port, _) | Step::Emitted(port, _) | Step::NotEmitted(port) => {
            path(ui, name, port, "object.port", ports(Direction::Output))
        }
        Step::Point(x, y) | Step::Click(x, y) => {
            let mut pixel = (*x, *y);
            form::pair_or(ui, name, &mut pixel, (0, 0));
            (*x, *y) = pixel;
        }
        Step::Wait(seconds) => with_unit(ui, "seconds", |ui| form::number_or(ui, name, seconds, 1.0)),
        Step::Ticks(ticks) => with_unit(ui, "ticks", |ui| form::number_or(ui, name, ticks, 1)),
        Step::WalkTo(place) => expression(ui, name, place, "an object, or Vec2(40, 64)"),
        Step::Talk(object) | Step::Fake(object, _) => expression(ui, name, object, "an object"),
        Step::Expect(condition) => expression(ui, name, condition, CONDITION),
        Step::Until(condition, seconds) => {
            narrow(ui, ui.available_width() - 130.0, |ui| expression(ui, name, condition, CONDITION));
            with_unit(ui, "seconds", |ui| form::optional(ui, &limit, seconds, "10"));
        }
        Step::RepeatUntil(condition, _, passes) => {
            narrow(ui, ui.available_width() - 130.0, |ui| expression(ui, name, condition, CONDITION));
            with_unit(ui, "passes", |ui| form::optional(ui, &limit, passes, "100"));
        }
        Step::Screenshot(file) | Step::MatchScreenshot(file) | Step::MatchTrace(file, _) => {
            form::text(ui, name, file, "a name for the file")
        }
        Step::Choose(option) => form::text(ui, name, option, "the option, or a part of it"),
        Step::Logged(text) => form::text(ui, name, text, "a whole line"),
        Step::NotLogged(text) | Step::Said(text) | Step::NotSaid(text) => form::text(ui, name, text, PART),
        Step::Shown(text) | Step::NotShown(text) | Step::Fault(text) => form::text(ui, name, text, PART),
    }
}

const CONDITION: &str = "a condition, such as door.open";
const PART: &str = "a part of the text";

fn beneath(ui: &mut Ui, form: &Form<'_>, name: &str, step: &mut Step, subject: &mut Subject) {
    let (schema, of) = (form.schema, format!(" of {name}"));
    let mut made = Subject::default();
    made.follow(schema, step);
    match step {
        Step::Graph(_, all) => values(ui, form, &of, all, &made.variables(schema)),
        Step::Spawn(_, all) => {
            let mut known = made.variables(schema);
            known.entry("position".into()).or_insert(Type::Vec2);
            values(ui, form, &of, all, &known);
        }
        Step::Fake(object, all) => values(ui, form, &of, all, &Subject::named(schema, object).variables(schema)),
        Step::Send(port, all) | Step::Queue(port, all) | Step::Received(port, all) => {
            values(ui, form, &of, all, &subject.parameters(schema, Direction::Input, port));
        }
        Step::Broadcast(port, all) => values(ui, form, &of, all, &subject.parameters(schema, Direction::Input, port)),
        Step::Emit(port, all) | Step::Emitted(port, all) => {
            values(ui, form, &of, all, &subject.parameters(schema, Direction::Output, port))
        }
        Step::RepeatUntil(_, inner, _) => steps(ui, form, &of, inner, subject, &mut |_, _| {}),
        Step::MatchTrace(_, graphs) => {
            let choices = || form.choices(&Domain::Graph);
            form::ordered(ui, ("graph", &of, 1), graphs, |ui, name, graph| form::one_of(ui, name, graph, choices));
            let text = if graphs.is_empty() { "Only one graph" } else { "Graph" };
            graphs.extend(widgets::picker(&form::add_button(ui, text, &format!("New graph{of}")), choices));
        }
        Step::Log(lines) => {
            form::ordered(ui, ("line", &of, 1), lines, |ui, name, line| form::text(ui, name, line, ""));
            lines.extend(form::add_button(ui, "New line", &format!("New line{of}")).clicked().then(String::new));
        }
        _ => {}
    }
}

/// The variables or parameters that are given, and a button for the `known` ones that are not.
fn values(ui: &mut Ui, form: &Form<'_>, of: &str, values: &mut Values, known: &Fields) {
    let type_of = |name: &Name| known.get(name).cloned().unwrap_or(Type::UNKNOWN);
    values.retain(|name, value| {
        let label = format!("{name}{of}");
        !form::row(ui, name, |ui| form::removable(ui, &label, |ui| given(ui, form, &label, &type_of(name), value)))
    });
    let unused = Vec::from_iter(known.keys().filter(|name| !values.contains_key(*name)).cloned());
    if !unused.is_empty()
        && let Some(name) = widgets::picker(&form::add_button(ui, "Value", &format!("Add a value{of}")), || unused)
    {
        values.entry(name.clone()).or_insert_with(|| form.fresh(&type_of(&name), &[]));
    }
}

/// A literal or an expression, with a switch between the two.
fn given(ui: &mut Ui, form: &Form<'_>, label: &str, ty: &Type, value: &mut Input) {
    let is_expression = matches!(value, Input::Expr(_));
    let switch = |ui: &mut Ui| {
        let button = ui.add(Button::selectable(is_expression, RichText::new("fx").small()));
        let button = button.on_hover_text(if is_expression { "Use a plain value" } else { "Use an expression" });
        widgets::named(button, WidgetType::Checkbox, || format!("{label} is an expression")).clicked()
    };
    let field = |ui: &mut Ui| match value {
        Input::Expr(text) => expression(ui, label, text, "an expression"),
        _ => form.needed_value(ui, label, ty, value),
    };
    if Sides::new().shrink_left().show(ui, field, switch).1 {
        *value = match &*value {
            Input::Expr(text) => literal::from_expression(text).unwrap_or_else(|| form.fresh(ty, &[])),
            plain => Input::Expr(literal::as_expression(plain)),
        };
    }
}

/// What is typed is kept, in red while it is malformed.
fn expression(ui: &mut Ui, label: &str, text: &mut String, hint: &str) {
    let error = expr::parse(text).err().filter(|_| !text.is_empty());
    let colour = if error.is_some() { theme::error() } else { theme::expression() };
    let field = TextEdit::singleline(text).id(ui.id().with(label)).font(TextStyle::Monospace).text_color(colour);
    let field = ui.add(field.hint_text(hint).desired_width(f32::INFINITY));
    let field = widgets::named(field, WidgetType::TextEdit, || label.into());
    if let Some(error) = error {
        field.on_hover_ui(|ui| _ = ui.label(widgets::prose(&error.message, theme::error())));
    }
}

/// Text, with a list of what it might be.
fn path(ui: &mut Ui, label: &str, text: &mut String, hint: &str, choices: impl FnOnce() -> Vec<Name>) {
    let offer = |ui: &mut Ui| widgets::picker(&widgets::icon_button(ui, "⏷", &format!("Choose for {label}")), choices);
    if let (_, Some(picked)) =
        Sides::new().shrink_left().spacing(0.0).show(ui, |ui| form::text(ui, label, text, hint), offer)
    {
        *text = picked.to_string();
    }
}

fn with_unit(ui: &mut Ui, unit: &str, add: impl FnOnce(&mut Ui)) {
    narrow(ui, 56.0, add);
    ui.weak(unit);
}

fn narrow(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width.max(30.0), ui.available_height()), Layout::left_to_right(Align::Center), add);
}

//! The selected node's values, problems and help, or else the graph's own settings.

use std::collections::BTreeSet;

use egui::{Button, Label, RichText, ScrollArea, Sides, TextEdit, TextStyle, Ui, WidgetInfo, WidgetType};
use wirework_graph::{
    NodeId, Place, Type,
    document::{Graph, Input, Node},
    edit::{Edit, InputKey},
    signature::{Domain, Role, ShapeInput},
};

use crate::{
    action::Action,
    canvas,
    command::{Command, Commands},
    form::{self, Form},
    literal, paths,
    sheet::Sheet,
    theme, widgets,
};

pub fn inspector(ui: &mut Ui, sheet: &Sheet<'_>, selection: &BTreeSet<NodeId>, commands: &mut Commands) {
    let only = selection.first().filter(|_| selection.len() == 1);
    let form = &mut Form { schema: sheet.schema, problems: sheet.diagnostics, commands };
    let scroll = ScrollArea::vertical().id_salt((sheet.file, only)).min_scrolled_height(0.0).auto_shrink(false);
    scroll.show(ui, |ui| {
        ui.push_id((sheet.file, only), |ui| match only.and_then(|id| sheet.graph.nodes.get_key_value(id)) {
            Some((id, selected)) => node(ui, sheet, id, selected, form),
            None if selection.len() > 1 => {
                title(ui, &widgets::count(selection.len(), "node"), "selected");
                for action in [Action::Canvas(canvas::Action::CollapseToFunction), Action::CollapseToGraph] {
                    if ui.button(action.label()).clicked() {
                        form.commands.push(Command::Act(action));
                    }
                }
            }
            None => graph(ui, sheet, form.commands),
        })
    });
}

fn title(ui: &mut Ui, title: &str, detail: &str) {
    ui.add(Label::new(RichText::new(title).size(15.0).strong()).truncate());
    ui.add(Label::new(RichText::new(detail).monospace().weak()).truncate());
}

fn note(ui: &mut Ui, node: Option<&NodeId>, old: &String, commands: &mut Commands) {
    let mut note = old.clone();
    form::note(ui, "Note", &mut note);
    if note != *old {
        commands.edit(Edit::SetNote { node: node.cloned(), note });
    }
}

fn graph(ui: &mut Ui, sheet: &Sheet<'_>, commands: &mut Commands) {
    title(ui, paths::stem(sheet.file), &format!("graph, {}", widgets::count(sheet.graph.nodes.len(), "node")));
    note(ui, None, &sheet.graph.note, commands);
    let old = sheet.graph;
    let (mut order, mut renamed, mut redirects) = (old.order, old.renamed.clone(), old.redirects.clone());
    form::row(ui, "Tick order", |ui| form::number(ui, "Order of the graph", &mut order));
    ui.add_space(6.0);
    ui.weak(
        "Select a node to see its values and help. Right-click the canvas to add one, and drag from a pin to wire it.",
    );
    let saves = ui.collapsing("Older saves", |ui| {
        form::renames(ui, &mut renamed);
        form::pairs(ui, ("Redirects", "Add a removed node"), &mut redirects, |ui, removed, to| {
            let (mut name, nodes) = (to.as_str().into(), || old.nodes.keys().map(|id| id.as_str().into()).collect());
            form::one_of(ui, &format!("Redirect of {removed}"), &mut name, nodes);
            *to = name.as_str().into();
        });
    });
    saves.header_response.on_hover_text("What old names now mean, and where flows go on that waited in a removed node");
    if order != old.order || renamed != old.renamed || redirects != old.redirects {
        commands.push(Command::Put(sheet.file.clone(), Graph { order, renamed, redirects, ..old.clone() }.into()));
    }
}

fn node(ui: &mut Ui, sheet: &Sheet<'_>, id: &NodeId, node: &Node, form: &mut Form<'_>) {
    let signature = sheet.catalog.get(&node.is);
    title(ui, &signature.map_or("Unknown node".into(), |signature| signature.title()), &format!("{id}: {}", node.is));
    ui.label(widgets::prose(signature.map_or("", |signature| &signature.help), theme::weak()));
    note(ui, Some(id), &node.note, form.commands);
    form.problems(ui, &Place::file(sheet.file.clone()).at("nodes").at(id));
    let Some(shape) = sheet.body.and_then(|body| body.shape(id)) else { return };
    if !shape.inputs.is_empty() {
        widgets::heading(ui, "Inputs", |_| ());
    }
    for pin in &shape.inputs {
        let key = InputKey { name: pin.name.clone(), in_args: pin.in_args };
        let mut input = key.get(node).cloned();
        let line = |ui: &mut Ui| {
            let old = key.get(node);
            let field = |ui: &mut Ui| value(ui, sheet, form, (pin, sheet.named_by(node, &key)), &mut input);
            let can_switch = pin.role == Role::Data && !matches!(old, Some(Input::Wire(_)));
            let switch = |ui: &mut Ui| can_switch.then(|| expression_switch(ui, pin, old)).flatten();
            if let ((), Some(switched)) = Sides::new().shrink_left().show(ui, field, switch) {
                input = switched;
            }
        };
        ui.push_id(pin.in_args, |ui| form::row(ui, &pin.name, line));
        if form::differs(&input.as_ref(), &key.get(node)) {
            form.commands.edit(Edit::SetInput { node: id.clone(), pin: key, input });
        }
    }
    if !shape.outputs.is_empty() {
        widgets::heading(ui, "Outputs", |_| ());
    }
    for output in &shape.outputs {
        let ty = RichText::new(output.ty.to_string()).color(theme::of_type(&output.ty));
        form::row(ui, &output.name, |ui| ui.add(Label::new(ty).truncate()));
    }
}

/// Gives the input that a click asks for.
fn expression_switch(ui: &mut Ui, pin: &ShapeInput, input: Option<&Input>) -> Option<Option<Input>> {
    let value = input.cloned().or(pin.default.clone()).or_else(|| Input::default_of(&pin.ty));
    let is_on = literal::is_expression(value.as_ref(), &pin.ty, &pin.role);
    let text = RichText::new("fx").small().color(if is_on { theme::expression() } else { theme::weak() });
    let switch = ui.add(Button::new(text).frame_when_inactive(false).small());
    let label = || format!("Inspector: {} expression", pin.name);
    switch.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_on, label()));
    switch.on_hover_text(if is_on { "Use a plain value" } else { "Use an expression" }).clicked().then(|| {
        let text = value.as_ref().map(literal::as_expression).unwrap_or_default();
        if is_on { literal::from_expression(&text) } else { Some(Input::Expr(text)) }
    })
}

/// `names` is what the pin's text names, if anything.
fn value(
    ui: &mut Ui,
    sheet: &Sheet<'_>,
    form: &Form<'_>,
    (pin, names): (&ShapeInput, Option<&Domain>),
    input: &mut Option<Input>,
) {
    let label = format!("Inspector: {}", pin.name);
    let value = input.as_ref().or(pin.default.as_ref());
    let (shown, is_default) = (value.map(|value| value.shown(&pin.ty)).unwrap_or_default(), input.is_none());
    let is_expression = literal::is_expression(value, &pin.ty, &pin.role);
    match (&pin.role, &mut *input) {
        (_, Some(Input::Wire(source))) => {
            _ = ui.add(Label::new(RichText::new(format!("from {source}")).weak()).truncate())
        }
        _ if is_expression => {
            let mut typed = shown;
            let field = TextEdit::multiline(&mut typed).font(TextStyle::Monospace).text_color(theme::expression());
            let field = ui.add(field.desired_rows(1).return_key(None).desired_width(f32::INFINITY));
            if widgets::named(field, WidgetType::TextEdit, || label.clone()).changed() {
                *input = Some(Input::Expr(typed));
            }
        }
        (Role::Setting(domain), _) => {
            let shown = match input.as_ref().or(pin.default.as_ref()) {
                Some(Input::Name(name)) => name.as_str(),
                _ => "choose",
            };
            if let Some(name) = form::pick(ui, &label, shown, input.is_none(), || sheet.choices(domain)) {
                *input = Some(Input::Name(name));
            }
        }
        _ if pin.ty == Type::Object => {
            let shown = if shown.is_empty() { "none" } else { &shown };
            *input =
                form::pick(ui, &label, shown, is_default, || sheet.objects()).map(literal::object).or(input.take());
        }
        _ if let Some(domain) = names.filter(|_| !shown.contains('{')) => {
            let shown = if shown.is_empty() { "choose" } else { &shown };
            let picked = form::pick(ui, &label, shown, is_default, || sheet.names(domain));
            *input = picked.map(|picked| literal::named(&picked)).or(input.take());
        }
        _ => form.value(ui, &label, &pin.ty, input, pin.default.as_ref()),
    }
}

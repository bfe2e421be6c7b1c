//! The selected node's values, problems and help, or else the graph's own settings.

use std::collections::BTreeSet;

use egui::{Label, RichText, ScrollArea, TextEdit, TextStyle, Ui, WidgetType};
use wirework_graph::{
    NodeId, Place,
    document::{Graph, Input, Node},
    edit::{Edit, InputKey},
    signature::{Role, ShapeInput},
};

use crate::{
    action::Action,
    command::{Command, Commands},
    form::{self, Form},
    paths,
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
                if ui.button(Action::CollapseToGraph.label()).clicked() {
                    form.commands.push(Command::Act(Action::CollapseToGraph));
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
        ui.push_id(pin.in_args, |ui| form::row(ui, &pin.name, |ui| value(ui, sheet, form, pin, &mut input)));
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

fn value(ui: &mut Ui, sheet: &Sheet<'_>, form: &Form<'_>, pin: &ShapeInput, input: &mut Option<Input>) {
    let label = format!("Inspector: {}", pin.name);
    match (&pin.role, &mut *input) {
        (_, Some(Input::Wire(source))) => {
            _ = ui.add(Label::new(RichText::new(format!("from {source}")).weak()).truncate())
        }
        (_, Some(Input::Expr(expression))) => {
            let field = TextEdit::multiline(expression).font(TextStyle::Monospace).text_color(theme::expression());
            let field = ui.add(field.desired_rows(1).return_key(None).desired_width(f32::INFINITY));
            widgets::named(field, WidgetType::TextEdit, || label.clone());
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
        _ => form.value(ui, &label, &pin.ty, input, pin.default.as_ref()),
    }
}

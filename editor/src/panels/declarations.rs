//! Editing a graph's variables, ports, functions and states.

use egui::{Label, RichText, ScrollArea, Sides, Ui};
use wirework_graph::{
    Name,
    document::{Fields, Function, Node, State},
    edit::{Direction, Edit},
};

use super::typed::{self, Change};
use crate::{
    command::{Command, Commands, new_node_id},
    sheet::Sheet,
    widgets,
};

/// A function's or state's settings show while its page does.
pub fn declarations(ui: &mut Ui, sheet: &Sheet<'_>, commands: &mut Commands) {
    ui.add_space(6.0);
    ScrollArea::vertical().id_salt(sheet.file).min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        variables(ui, sheet, commands);
        for direction in [Direction::Input, Direction::Output] {
            ui.separator();
            ui.push_id(direction, |ui| ports(ui, sheet, direction, commands));
        }
        ui.separator();
        functions(ui, sheet, commands);
        ui.separator();
        states(ui, sheet, commands);
    });
}

fn variables(ui: &mut Ui, sheet: &Sheet<'_>, commands: &mut Commands) {
    let variables = &sheet.graph.variables;
    let add = |ui: &mut Ui| typed::add(ui, "New variable", |name| variables.contains_key(name));
    if let Some(name) = widgets::heading(ui, "Variables", add) {
        commands.edit(Edit::SetVariable { name, variable: Some(typed::new_variable()) });
    }
    for (name, variable) in variables.iter() {
        if let Some(change) = ui.push_id(name, |ui| typed::variable(ui, sheet, name, variable, true)).inner {
            commands.edit(Edit::SetVariable { name: name.clone(), variable: change.into_option() });
        }
    }
}

fn ports(ui: &mut Ui, sheet: &Sheet<'_>, direction: Direction, commands: &mut Commands) {
    let (title, label, ports) = match direction {
        Direction::Input => ("Input ports", "New input port", &sheet.graph.inputs),
        Direction::Output => ("Output ports", "New output port", &sheet.graph.outputs),
    };
    if let Some(name) = widgets::heading(ui, title, |ui| typed::add(ui, label, |name| ports.contains_key(name))) {
        commands.edit(Edit::SetPort { direction, name, params: Some(Fields::default()) });
    }
    for (name, params) in ports.iter() {
        let buttons = |ui: &mut Ui| {
            let is_removed = widgets::icon_button(ui, "×", &format!("Remove {name}")).clicked();
            let added = typed::add_field(ui, &format!("New parameter of {name}"), params);
            if is_removed { Some(Change::Removed) } else { added.map(Change::Set) }
        };
        let (_, mut change) = Sides::new().shrink_left().show(ui, |ui| ui.add(Label::new(&**name).truncate()), buttons);
        if !params.is_empty() {
            change = change.or(ui.indent(name, |ui| typed::fields(ui, sheet, params)).inner.map(Change::Set));
        }
        if let Some(change) = change {
            commands.edit(Edit::SetPort { direction, name: name.clone(), params: change.into_option() });
        }
    }
}

fn functions(ui: &mut Ui, sheet: &Sheet<'_>, commands: &mut Commands) {
    if let Some(name) = add_page(ui, sheet, "Functions", "New function") {
        commands.edit(Edit::SetFunction { name: name.clone(), function: Some(Function::default()) });
        start_page(sheet, name, "function.entry", commands);
    }
    for (name, function) in sheet.graph.functions.iter() {
        if page_row(ui, sheet, name, commands) {
            commands.edit(Edit::SetFunction { name: name.clone(), function: None });
        } else if sheet.page == Some(name)
            && let Some(function) = ui.indent(name, |ui| function_settings(ui, sheet, function)).inner
        {
            commands.edit(Edit::SetFunction { name: name.clone(), function: Some(function) });
        }
    }
}

fn function_settings(ui: &mut Ui, sheet: &Sheet<'_>, old: &Function) -> Option<Function> {
    let mut new = old.clone();
    let pure = ui.checkbox(&mut new.pure, "pure");
    let mut is_changed = pure.on_hover_text("It changes nothing but its locals, so expressions can call it").changed();
    for (title, label, fields) in
        [("Parameters", "New parameter", &mut new.params), ("Results", "New result", &mut new.results)]
    {
        let added = widgets::heading(ui, title, |ui| typed::add_field(ui, label, fields));
        if let Some(changed) = added.or(ui.push_id(title, |ui| typed::fields(ui, sheet, fields)).inner) {
            (*fields, is_changed) = (changed, true);
        }
    }
    let add = |ui: &mut Ui| typed::add(ui, "New local", |name| old.locals.contains_key(name));
    if let Some(name) = widgets::heading(ui, "Locals", add) {
        new.locals.insert(name, typed::new_variable());
        is_changed = true;
    }
    for (name, local) in old.locals.iter() {
        match ui.push_id(name, |ui| typed::variable(ui, sheet, name, local, false)).inner {
            Some(Change::Set(local)) => new.locals.insert(name.clone(), local),
            Some(Change::Removed) => new.locals.remove(name),
            None => continue,
        };
        is_changed = true;
    }
    is_changed.then_some(new)
}

fn states(ui: &mut Ui, sheet: &Sheet<'_>, commands: &mut Commands) {
    let states = &sheet.graph.states;
    if let Some(name) = add_page(ui, sheet, "States", "New state") {
        let state = State { initial: states.is_empty(), ..State::default() };
        commands.edit(Edit::SetState { name: name.clone(), state: Some(state) });
        start_page(sheet, name, "state.enter", commands);
    }
    for (name, state) in states.iter() {
        if page_row(ui, sheet, name, commands) {
            commands.edit(Edit::SetState { name: name.clone(), state: None });
        } else if sheet.page == Some(name)
            && let Some(state) = ui.indent(name, |ui| state_settings(ui, sheet, name, state)).inner
        {
            commands.edit(Edit::SetState { name: name.clone(), state: Some(state) });
        }
    }
}

fn state_settings(ui: &mut Ui, sheet: &Sheet<'_>, name: &Name, old: &State) -> Option<State> {
    const TOP: &str = "no other state";
    let mut new = old.clone();
    ui.checkbox(&mut new.initial, "initial").on_hover_text("Entering its parent, or starting the graph, enters it");
    let button = ui.add(egui::Button::new(format!("inside {}", old.parent.as_deref().unwrap_or(TOP))).truncate());
    let others = || sheet.graph.states.keys().filter(|other| *other != name).cloned();
    if let Some(parent) = widgets::picker(&button, || std::iter::once(TOP.into()).chain(others()).collect()) {
        new.parent = Some(parent).filter(|parent| parent != TOP);
    }
    (new != *old).then_some(new)
}

fn add_page(ui: &mut Ui, sheet: &Sheet<'_>, title: &str, label: &str) -> Option<Name> {
    let is_taken = |name: &str| sheet.graph.functions.contains_key(name) || sheet.graph.states.contains_key(name);
    widgets::heading(ui, title, |ui| typed::add(ui, label, is_taken))
}

/// Shows a new page, with the node that its flow starts from unless it has nodes already.
fn start_page(sheet: &Sheet<'_>, page: Name, is: &str, commands: &mut Commands) {
    if !sheet.graph.nodes.values().any(|node| node.page.as_ref() == Some(&page)) {
        let node = Node { is: is.into(), page: Some(page.clone()), ..Node::default() };
        commands.edit(Edit::AddNode { id: new_node_id(sheet.graph, is), node, at: Some((0, 0)) });
    }
    commands.push(Command::ShowPage(Some(page)));
}

/// A function's or state's row. Says whether it was removed, in which case its nodes have been too.
fn page_row(ui: &mut Ui, sheet: &Sheet<'_>, page: &Name, commands: &mut Commands) -> bool {
    let link = egui::Button::selectable(sheet.page == Some(page), RichText::new(page.as_str())).truncate();
    let remove = |ui: &mut Ui| widgets::icon_button(ui, "×", &format!("Remove {page} and its nodes"));
    let (link, remove) = Sides::new().shrink_left().show(ui, |ui| ui.add(link), remove);
    if link.clicked() {
        commands.push(Command::ShowPage(Some(page.clone())));
    }
    if remove.clicked() {
        let nodes = sheet.graph.nodes.iter().filter(|(_, node)| node.page.as_ref() == Some(page));
        commands.edit(Edit::RemoveNodes(nodes.map(|(id, _)| id.clone()).collect()));
    }
    remove.clicked()
}

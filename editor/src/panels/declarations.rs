//! Editing a graph's variables, ports, functions and states.

use egui::{Button, RichText, ScrollArea, Sense, Sides, Ui, WidgetType};
use wirework_graph::{
    Name, Place,
    document::{Fields, Function, Node, State},
    edit::{Direction, Edit},
};

use crate::{
    canvas::Declared,
    command::{Command, Commands, new_node_id},
    form::{self, Form},
    sheet::Sheet,
    theme, typed, widgets,
};

/// A function's or state's settings show while its page does. `strays` are pages that only nodes name.
pub fn declarations(ui: &mut Ui, sheet: &Sheet<'_>, strays: &[Name], commands: &mut Commands) {
    let form = &mut Form { schema: sheet.schema, problems: sheet.diagnostics, commands };
    ScrollArea::vertical().id_salt(sheet.file).min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        variables(ui, sheet, form);
        for direction in [Direction::Input, Direction::Output] {
            ui.separator();
            ui.push_id(direction, |ui| ports(ui, sheet, direction, form));
        }
        ui.separator();
        functions(ui, sheet, form);
        ui.separator();
        states(ui, sheet, form);
        if !strays.is_empty() {
            ui.separator();
            widgets::heading(ui, "Not declared", |ui| widgets::dot(ui, theme::error()));
            strays.iter().for_each(|page| _ = page_row(ui, sheet, "", page, form));
        }
    });
}

fn place(sheet: &Sheet<'_>, section: &str, name: &Name) -> Place {
    Place::file(sheet.file.clone()).at(section).at(name)
}

fn variables(ui: &mut Ui, sheet: &Sheet<'_>, form: &mut Form<'_>) {
    let variables = &sheet.graph.variables;
    let add = |ui: &mut Ui| typed::add(ui, "New variable", |name| variables.contains_key(name));
    if let Some(name) = widgets::heading(ui, "Variables", add) {
        form.commands.edit(Edit::SetVariable { name, variable: Some(typed::new_variable()) });
    }
    for (name, old) in variables.iter() {
        let mut new = old.clone();
        let stays = typed::variable(ui, form, &place(sheet, "variables", name), &mut new, true);
        if !stays || form::differs(old, &new) {
            form.commands.edit(Edit::SetVariable { name: name.clone(), variable: stays.then_some(new) });
        }
    }
}

fn ports(ui: &mut Ui, sheet: &Sheet<'_>, direction: Direction, form: &mut Form<'_>) {
    let (title, label, section, ports) = match direction {
        Direction::Input => ("Input ports", "New input port", "inputs", &sheet.graph.inputs),
        Direction::Output => ("Output ports", "New output port", "outputs", &sheet.graph.outputs),
    };
    if let Some(name) = widgets::heading(ui, title, |ui| typed::add(ui, label, |name| ports.contains_key(name))) {
        form.commands.edit(Edit::SetPort { direction, name, params: Some(Fields::default()) });
    }
    for (name, old) in ports.iter() {
        let (mut new, place) = (old.clone(), place(sheet, section, name));
        let buttons = |ui: &mut Ui| {
            let is_removed = widgets::icon_button(ui, "×", &format!("Remove {name}")).clicked();
            typed::add_field(ui, &format!("New parameter of {name}"), &mut new);
            !is_removed
        };
        let (_, stays) = Sides::new().shrink_left().show(ui, |ui| form.name(ui, &place, |_| ()), buttons);
        if !new.is_empty() {
            ui.indent(name, |ui| typed::fields(ui, form, &place, &mut new));
        }
        if !stays || new != *old {
            form.commands.edit(Edit::SetPort { direction, name: name.clone(), params: stays.then_some(new) });
        }
    }
}

fn functions(ui: &mut Ui, sheet: &Sheet<'_>, form: &mut Form<'_>) {
    if let Some(name) = add_page(ui, sheet, "Functions", "New function") {
        form.commands.edit(Edit::SetFunction { name: name.clone(), function: Some(Function::default()) });
        start_page(sheet, name, "function.entry", form.commands);
    }
    for (name, old) in sheet.graph.functions.iter() {
        if page_row(ui, sheet, "functions", name, form) {
            form.commands.edit(Edit::SetFunction { name: name.clone(), function: None });
        } else if sheet.page == Some(name) {
            let mut new = old.clone();
            ui.indent(name, |ui| function_settings(ui, form, &place(sheet, "functions", name), &mut new));
            if form::differs(old, &new) {
                form.commands.edit(Edit::SetFunction { name: name.clone(), function: Some(new) });
            }
        }
    }
}

fn function_settings(ui: &mut Ui, form: &mut Form<'_>, place: &Place, function: &mut Function) {
    let Function { params, results, locals, pure, note } = function;
    form::note(ui, "Note of the function", note);
    ui.checkbox(pure, "pure").on_hover_text("It changes nothing but its locals, so expressions can call it");
    for (title, label, key, fields) in
        [("Parameters", "New parameter", "params", params), ("Results", "New result", "results", results)]
    {
        widgets::heading(ui, title, |ui| typed::add_field(ui, label, fields));
        ui.push_id(title, |ui| typed::fields(ui, form, &place.at(key), fields));
    }
    let add = |ui: &mut Ui| typed::add(ui, "New local", |name| locals.contains_key(name));
    if let Some(name) = widgets::heading(ui, "Locals", add) {
        locals.insert(name, typed::new_variable());
    }
    locals.retain(|name, local| typed::variable(ui, form, &place.at("locals").at(name), local, false));
}

fn states(ui: &mut Ui, sheet: &Sheet<'_>, form: &mut Form<'_>) {
    let states = &sheet.graph.states;
    if let Some(name) = add_page(ui, sheet, "States", "New state") {
        let state = State { initial: states.is_empty(), ..State::default() };
        form.commands.edit(Edit::SetState { name: name.clone(), state: Some(state) });
        start_page(sheet, name, "state.enter", form.commands);
    }
    for (name, state) in states.iter() {
        if page_row(ui, sheet, "states", name, form) {
            form.commands.edit(Edit::SetState { name: name.clone(), state: None });
        } else if sheet.page == Some(name)
            && let Some(state) = ui.indent(name, |ui| state_settings(ui, sheet, name, state)).inner
        {
            form.commands.edit(Edit::SetState { name: name.clone(), state: Some(state) });
        }
    }
}

fn state_settings(ui: &mut Ui, sheet: &Sheet<'_>, name: &Name, old: &State) -> Option<State> {
    const TOP: &str = "no other state";
    let mut new = old.clone();
    form::note(ui, "Note of the state", &mut new.note);
    ui.checkbox(&mut new.initial, "initial").on_hover_text("Entering its parent, or starting the graph, enters it");
    let button = ui.add(Button::new(format!("inside {}", old.parent.as_deref().unwrap_or(TOP))).truncate());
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
fn page_row(ui: &mut Ui, sheet: &Sheet<'_>, section: &str, page: &Name, form: &mut Form<'_>) -> bool {
    let link = Button::selectable(sheet.page == Some(page), RichText::new(page.as_str())).truncate();
    let remove = |ui: &mut Ui| widgets::icon_button(ui, "×", &format!("Remove {page} and its nodes"));
    let (link, remove) = Sides::new().shrink_left().show(ui, |ui| ui.add(link.sense(Sense::click_and_drag())), remove);
    Declared::offer(&link, &place(sheet, section, page));
    let link = widgets::named(link, WidgetType::Button, || format!("{page} page"));
    if !section.is_empty() {
        link.context_menu(|ui| form.name_menu(ui, &place(sheet, section, page)));
    }
    if link.clicked() {
        form.commands.push(Command::ShowPage(Some(page.clone())));
    }
    if remove.clicked() {
        let nodes = sheet.graph.nodes.iter().filter(|(_, node)| node.page.as_ref() == Some(page));
        form.commands.edit(Edit::RemoveNodes(nodes.map(|(id, _)| id.clone()).collect()));
    }
    remove.clicked()
}

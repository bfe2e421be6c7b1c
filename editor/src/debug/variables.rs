//! The watched object's variables, and the globals.

use egui::{Align, Button, Label, Layout, RichText, TextEdit, TextStyle, Ui, WidgetType};
use wirework_graph::{Type, text::harmless};
use wirework_harness::debug::Debugger;
use wirework_vm::{Glimpse, Machine, Value, Variable};

use super::{object_name, rows::pick_object};
use crate::{
    command::{Command, Commands},
    play::Play,
    theme, widgets,
};

/// A variable's row.
struct Row<'a> {
    name: &'a str,
    /// What `set` calls it, if it can be set, and its type.
    path: Option<(String, &'a Type)>,
    value: &'a Value,
    variable: Variable,
}

pub fn choose_object(ui: &mut Ui, play: &Play, commands: &mut Commands) {
    let vm = &play.debugger().game().vm;
    let object = vm.refresh(play.object);
    let name = if object.is_none() { "All objects".into() } else { object_name(vm, object) };
    let button = ui.add(Button::new(name).right_text("⏷").truncate().min_size([ui.available_width(), 0.0].into()));
    let button = widgets::named(button, WidgetType::Button, || "Watched object".into());
    let picked = pick_object(&button, Some(vm), "All objects", |vm, object| vm.graphs_of(object).next().is_some());
    picked.into_iter().for_each(|object| commands.push(Command::Watch(object)));
}

/// The watched object's graphs, with their states and variables.
pub fn of_object(ui: &mut Ui, play: &Play, commands: &mut Commands) {
    let (debugger, vm) = (play.debugger(), &play.debugger().game().vm);
    let (object, schema) = (vm.refresh(play.object), vm.schema());
    if object.is_none() {
        ui.weak("Click an object in the game to watch it.");
    }
    for (index, instance) in vm.instances(object).iter().enumerate() {
        let (graph, full_name) = (&schema.graphs[instance.graph], schema.graphs.name(instance.graph));
        ui.push_id(index, |ui| {
            let title = schema.graphs.short_name(instance.graph);
            let link = Button::selectable(false, RichText::new(title).color(theme::expression()));
            let link = link.right_text(RichText::new("graph").small().weak()).truncate();
            let link = ui.add(link.min_size([ui.available_width(), 0.0].into()));
            if widgets::named(link, WidgetType::Button, || format!("Show the graph {title}"))
                .on_hover_text("Show this graph")
                .clicked()
            {
                commands.push(Command::ShowFile(graph.file.clone()));
            }
            if let Some(state) = &instance.state {
                let (value, variable) = (&state.as_str().into(), Variable::State(object, full_name.clone()));
                Row { name: "state", path: None, value, variable }.show(ui, debugger, commands);
            }
            for ((_, name, declared), value) in graph.variables.iter().zip(&instance.variables) {
                let path = (!instance.is_placed).then(|| (format!("self.{title}.{name}"), declared.ty()));
                let variable = Variable::Of(object, full_name.clone(), name.clone());
                Row { name, path, value, variable }.show(ui, debugger, commands);
            }
        });
    }
}

pub fn globals(ui: &mut Ui, debugger: &Debugger, commands: &mut Commands) {
    let vm = &debugger.game().vm;
    if !vm.schema().globals.is_empty() {
        widgets::heading(ui, "Globals", |_| ());
    }
    for (_, name, declared) in vm.schema().globals.iter() {
        let Ok(value) = &vm.global(name) else { continue };
        let path = Some((format!("global.{name}"), declared.ty()));
        Row { name, path, value, variable: Variable::Global(name.clone()) }.show(ui, debugger, commands);
    }
}

impl Row<'_> {
    fn show(&self, ui: &mut Ui, debugger: &Debugger, commands: &mut Commands) {
        let (name, written) = (self.name, debugger.sights().last_write(&self.variable));
        let row = |ui: &mut Ui| {
            label(ui, name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let back = ui.add_enabled_ui(written.is_some(), |ui| {
                    widgets::icon_button(ui, "⏮", &format!("Go to the last write of {name}"))
                });
                if let Some((moment, _)) = written.filter(|_| back.inner.clicked()) {
                    commands.push(Command::Seek(*moment));
                }
                self.field(ui, &debugger.game().vm, commands);
            });
        };
        ui.push_id(&self.variable, |ui| ui.horizontal(row));
    }

    /// It shows the value as it changes, but keeps what is being typed.
    fn field(&self, ui: &mut Ui, vm: &Machine, commands: &mut Commands) {
        let shown = match (self.value, &self.path) {
            (Value::Object(object), _) => object_name(vm, *object),
            (Value::Vec2(at), _) => format!("Vec2({}, {})", at.x, at.y),
            (Value::Enum(variant), Some((_, ty))) => format!("{ty}.{}", variant.name()),
            (Value::Text(state), None) if matches!(self.variable, Variable::State(..)) => state.to_string(),
            (value, _) => Glimpse::of(value).to_string(),
        };
        let id = ui.id().with("value");
        let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| harmless(&shown).into_owned());
        let field = TextEdit::singleline(&mut typed).id(id).font(TextStyle::Monospace).interactive(self.path.is_some());
        let field = ui.add(field.text_color(theme::expression()).desired_width(f32::INFINITY));
        let field = widgets::named(field, WidgetType::TextEdit, || format!("{} is {shown}", self.name));
        if field.gained_focus() {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let [start, end] = [0, typed.chars().count()].map(egui::text::CCursor::new);
            state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
            state.store(ui.ctx(), id);
        }
        if let Some((path, _)) = self.path.as_ref().filter(|_| widgets::is_entered(ui, &field) && typed != shown) {
            commands.push(Command::Console(format!("set {path} = {typed}")));
        }
        let has_focus = field.has_focus();
        ui.data_mut(|data| if has_focus { _ = data.insert_temp(id, typed) } else { data.remove::<String>(id) });
    }
}

/// The left two fifths of a row.
fn label(ui: &mut Ui, text: &str) {
    let size = egui::vec2(ui.available_width() * 0.4, 19.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add(Label::new(harmless(text)).truncate());
    });
}

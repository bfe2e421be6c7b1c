//! Breakpoints, and the page that lists them with their conditions and objects.

use egui::{Align, Button, Checkbox, Layout, TextEdit, TextStyle, Ui, WidgetType};
use serde::{Deserialize, Serialize};
use wirework_graph::{Name, NodeId, text::harmless};
use wirework_harness::debug;
use wirework_vm::{Location, Machine, Object};

use super::{
    Debugging, numbered, place,
    rows::{failed_condition, pick_object},
    runs,
};
use crate::{
    canvas::Overlay,
    command::{Command, Commands},
    paths,
    play::Play,
    project::Project,
    theme, widgets,
};

/// A node has one at most. That of a deleted node stays, unlisted, since an undo may bring the node back.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Breakpoints(Vec<Breakpoint>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Breakpoint {
    file: Name,
    node: NodeId,
    condition: String,
    /// The only object to stop on, with the name that finds it in another game.
    object: Option<(Object, String)>,
    is_on: bool,
}

impl Breakpoints {
    /// Takes away a node's breakpoint if that shows, or else gives it one that does.
    pub fn toggle(&mut self, at: Location) {
        match self.0.iter().position(|breakpoint| breakpoint.at() == at) {
            Some(index) if self.0[index].is_on => drop(self.0.remove(index)),
            Some(index) => self.0[index].is_on = true,
            None => {
                let Location { file, node } = at;
                self.0.push(Breakpoint { file, node, condition: String::new(), object: None, is_on: true });
            }
        }
    }

    pub fn forget_strays(&mut self, project: &Project) {
        self.0.retain(|breakpoint| breakpoint.has_node(project) || project.flaw(&breakpoint.file).is_some());
    }

    pub fn follow_file(&mut self, from: &Name, to: &Name) {
        self.0.iter_mut().filter(|breakpoint| breakpoint.file == *from).for_each(|moved| moved.file = to.clone());
    }

    /// Finds their objects in a new game, where an edit of a level may have given those other serials.
    pub fn find_objects(&mut self, vm: &Machine) {
        for Breakpoint { file, object, .. } in &mut self.0 {
            let Some((object, name)) = object else { continue };
            let alike = vm.objects().into_iter().filter(|other| vm.name(*other) == name && runs(vm, *other, file));
            *object = alike.min_by_key(|other| other.serial().abs_diff(object.serial())).unwrap_or(*object);
        }
    }

    pub fn for_debugger(&self) -> Vec<debug::Breakpoint> {
        let convert = |own: &Breakpoint| debug::Breakpoint {
            at: own.at(),
            object: own.object.as_ref().map_or(Object::NONE, |(object, _)| *object),
            condition: own.condition.clone(),
            is_on: own.is_on,
        };
        self.0.iter().map(convert).collect()
    }

    /// Gives each one's node a dot, and unless that has a caption says when it stops.
    pub(super) fn mark(&self, file: &Name, overlay: &mut Overlay) {
        for breakpoint in self.0.iter().filter(|breakpoint| breakpoint.file == *file && breakpoint.is_on) {
            let marks = overlay.nodes.entry(breakpoint.node.clone()).or_default();
            marks.has_breakpoint = true;
            let mut limits = String::from_iter(breakpoint.object_name().map(|name| format!(" on {name}")));
            let condition = harmless(breakpoint.condition.trim());
            limits.extend((!condition.is_empty()).then(|| format!(" if {condition}")));
            marks.caption = marks.caption.take().or((!limits.is_empty()).then(|| format!("stops{limits}")));
        }
    }
}

impl Debugging {
    pub(super) fn list_breakpoints(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        play: Option<&Play>,
        commands: &mut Commands,
    ) {
        let (all, vm) = (&mut self.kept.breakpoints.0, play.map(|play| &*play.debugger().game().vm));
        if !all.iter().any(|breakpoint| breakpoint.has_node(project)) {
            ui.weak("Select a node, and press F9. The game then stops before it runs that node.");
        }
        play.into_iter().for_each(|play| failed_condition(ui, play.debugger()));
        ui.spacing_mut().item_spacing.y = 3.0;
        all.retain_mut(|breakpoint| {
            !breakpoint.has_node(project)
                || ui.push_id(breakpoint.at(), |ui| ui.horizontal(|ui| breakpoint.show(ui, vm, commands))).inner.inner
        });
    }
}

impl Breakpoint {
    fn at(&self) -> Location {
        Location { file: self.file.clone(), node: self.node.clone() }
    }

    fn has_node(&self, project: &Project) -> bool {
        project.documents().graphs.get(&self.file).is_some_and(|graph| graph.nodes.contains_key(&self.node))
    }

    fn object_name(&self) -> Option<String> {
        self.object.as_ref().map(|(object, name)| numbered(name, *object))
    }

    /// Says whether it stays.
    fn show(&mut self, ui: &mut Ui, vm: Option<&Machine>, commands: &mut Commands) -> bool {
        const ANY: &str = "any object";
        let node = self.node.clone();
        let is_on = ui.add(Checkbox::without_text(&mut self.is_on));
        widgets::named(is_on, WidgetType::Checkbox, || format!("Stop at {node}"));
        let name = widgets::prose(&format!("`{node}` in {}", paths::stem(&self.file)), theme::text());
        let width = ui.available_width() * 0.35;
        if ui.add_sized([width, 21.0], Button::selectable(false, name).right_text("").truncate()).clicked() {
            commands.push(Command::Reveal(place(&self.at())));
        }
        let rest = |ui: &mut Ui| {
            let stays = !widgets::icon_button(ui, "×", &format!("Remove the breakpoint on {node}")).clicked();
            let button = ui.button(self.object_name().unwrap_or(ANY.into()));
            let button = widgets::named(button, WidgetType::Button, || format!("Object of {node}"));
            if let Some(object) = pick_object(&button, vm, ANY, |vm, object| runs(vm, object, &self.file)) {
                self.object = vm.filter(|_| !object.is_none()).map(|vm| (object, vm.name(object).into()));
            }
            let field = TextEdit::singleline(&mut self.condition).font(TextStyle::Monospace);
            let field = ui.add(field.hint_text("condition").desired_width(f32::INFINITY));
            widgets::named(field, WidgetType::TextEdit, || format!("Condition of {node}"));
            stays
        };
        ui.with_layout(Layout::right_to_left(Align::Center), rest).inner
    }
}

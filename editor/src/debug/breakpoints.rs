//! The list of breakpoints, with their conditions and objects.

use egui::{Align, Button, Checkbox, Layout, TextEdit, TextStyle, Ui, WidgetType};
use wirework_vm::Object;

use super::{Debugging, object_name, place, variables::pick_object};
use crate::{
    command::{Command, Commands},
    paths,
    play::Play,
    theme, widgets,
};

impl Debugging {
    pub(super) fn list_breakpoints(&mut self, ui: &mut Ui, play: Option<&Play>, commands: &mut Commands) {
        if self.breakpoints.is_empty() {
            ui.weak("Select a node, and press F9. The game then stops before it runs that node.");
        }
        ui.spacing_mut().item_spacing.y = 3.0;
        self.breakpoints.retain_mut(|breakpoint| {
            let (id, node, mut stays) = (egui::Id::new(&breakpoint.at), breakpoint.at.node.clone(), true);
            let row = |ui: &mut Ui| {
                let is_on = ui.add(Checkbox::without_text(&mut breakpoint.is_on));
                widgets::named(is_on, WidgetType::Checkbox, || format!("Stop at {node}"));
                let name = widgets::prose(&format!("`{node}` in {}", paths::stem(&breakpoint.at.file)), theme::text());
                let width = ui.available_width() * 0.35;
                if ui.add_sized([width, 21.0], Button::selectable(false, name).right_text("").truncate()).clicked() {
                    commands.push(Command::Reveal(place(&breakpoint.at)));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    stays = !widgets::icon_button(ui, "×", &format!("Remove the breakpoint on {node}")).clicked();
                    let vm = play.map(|play| &play.debugger().game().vm);
                    let object = match vm {
                        _ if breakpoint.object.is_none() => "any object".into(),
                        Some(vm) => object_name(vm, breakpoint.object),
                        None => breakpoint.object.to_string(),
                    };
                    let button = widgets::named(ui.button(object), WidgetType::Button, || format!("Object of {node}"));
                    let runs_it = |object: Object| {
                        vm.is_some_and(|vm| {
                            let files = vm
                                .instances(object)
                                .into_iter()
                                .map(|instance| &vm.schema().graphs[instance.graph].file);
                            files.into_iter().any(|file| *file == breakpoint.at.file)
                        })
                    };
                    if let Some(object) = pick_object(&button, vm.map(|vm| &**vm), "any object", runs_it) {
                        breakpoint.object = object;
                    }
                    let field = TextEdit::singleline(&mut breakpoint.condition).font(TextStyle::Monospace);
                    let field = ui.add(field.hint_text("condition").desired_width(f32::INFINITY));
                    widgets::named(field, WidgetType::TextEdit, || format!("Condition of {node}"));
                });
            };
            ui.push_id(id, |ui| ui.horizontal(row));
            stays
        });
    }
}

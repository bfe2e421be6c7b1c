//! What is beside the list: why the selected case has failed, or else the coverage of each graph.

use egui::{Atom, AtomExt, Button, Label, RichText, ScrollArea, Ui, WidgetType, vec2};
use wirework_graph::{Name, Place, text::harmless};
use wirework_harness::{
    Failure,
    coverage::{Coverage, Measure},
};

use super::{CaseKey, Measured, Request, Testing};
use crate::{
    command::{Command, Commands},
    paths,
    project::Project,
    theme,
    thumbnails::Thumbnails,
    widgets,
};

impl Testing {
    pub(super) fn report(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        thumbnails: &mut Thumbnails,
        commands: &mut Commands,
    ) {
        self.notes.iter().for_each(|note| _ = ui.label(widgets::prose(&harmless(note), theme::warning())));
        let selected = self.selected.clone().filter(|key| super::steps(project, key).is_some());
        let area = ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false);
        match (selected.as_ref().and_then(|key| Some((key, self.failure(key)?))), &self.coverage) {
            (Some((key, failure)), _) => {
                let shows_coverage = ui.horizontal_wrapped(|ui| {
                    failure_buttons(ui, key, failure, "", commands);
                    self.coverage.is_some() && ui.button("Coverage by graph").clicked()
                });
                area.id_salt(key).show(ui, |ui| {
                    let title = Button::new(RichText::new(harmless(&key.1)).strong()).frame(false).truncate();
                    if widgets::named(ui.add(title), WidgetType::Button, || "Go to the failed step".into())
                        .on_hover_text("Go to its step")
                        .clicked()
                    {
                        commands.push(Command::Cases(Request::Show, vec![key.clone()]));
                    }
                    details(ui, project, failure, thumbnails, commands);
                });
                self.selected.take_if(|_| shows_coverage.inner);
            }
            (None, Some(Measured { coverage, cases, revision })) => {
                let totals = Measure::ALL.map(|measure| format!("{} of {}", coverage.share(measure), measure.name()));
                let totals = Vec::from_iter(totals.into_iter().filter(|total| !total.starts_with('-'))).join(",  ");
                ui.add(
                    Label::new(RichText::new(format!("{}:  {totals}", widgets::count(*cases, "case"))).strong())
                        .truncate(),
                );
                if *revision != project.checked_in() {
                    ui.weak("The project has changed since this was measured.");
                }
                graphs(ui, area, coverage, commands);
            }
            (None, None) if self.notes.is_empty() => {
                ui.weak("Click a case to edit its steps. If one fails, the cause shows here.");
            }
            (None, None) => {}
        }
    }
}

/// What can be done about a failure. `place` tells screen readers one set of these from another.
pub fn failure_buttons(ui: &mut Ui, key: &CaseKey, failure: &Failure, place: &str, commands: &mut Commands) {
    let debug = failure.tick.map(|tick| {
        (Request::Debug, format!("Debug at tick {tick}"), "Open its game in the debugger, which can go back from there")
    });
    let bless = failure
        .snapshot
        .as_ref()
        .map(|_| (Request::Bless, "Bless".into(), "Store what this case finds in place of its screenshots and traces"));
    for (request, text, tip) in
        debug.into_iter().chain([(Request::Run, "Run again".into(), "Run this case alone")]).chain(bless)
    {
        if widgets::named(ui.button(&text), WidgetType::Button, || format!("{text}{place}"))
            .on_hover_text(tip)
            .clicked()
        {
            commands.push(Command::Cases(request, vec![key.clone()]));
        }
    }
}

fn details(ui: &mut Ui, project: &Project, failure: &Failure, thumbnails: &mut Thumbnails, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 2.0;
    widgets::problem(ui, &failure.diagnostic);
    if let Some(stem) = failure.snapshot.as_ref().and_then(|stored| stored.strip_suffix(".png")) {
        let side = ((ui.available_width() - 30.0) / 3.0).clamp(20.0, 320.0);
        ui.horizontal_top(|ui| {
            for (title, kind) in [("Stored", ""), ("Found", ".new"), ("Difference", ".diff")] {
                let file = Name::from(format!("{stem}{kind}.png"));
                let Some(picture) = project.has(&file).then(|| thumbnails.of(ui.ctx(), project, &file)).flatten()
                else {
                    continue;
                };
                ui.vertical(|ui| {
                    let shown = picture.show(ui, side).interact(egui::Sense::click());
                    if widgets::named(shown, WidgetType::Button, || format!("{title} screenshot")).clicked() {
                        commands.push(Command::ShowFile(file));
                    }
                    ui.label(RichText::new(title).small().weak());
                });
            }
        });
    }
    for line in failure.details() {
        ui.label(widgets::prose(&line, theme::weak()));
    }
}

/// The least covered come first. A click goes to the first node that is missed.
fn graphs(ui: &mut Ui, area: ScrollArea, coverage: &Coverage, commands: &mut Commands) {
    const ROW: f32 = 21.0;
    let mut graphs =
        Vec::from_iter(coverage.graphs.iter().map(|(file, hits)| (file, hits, hits.share(Measure::Nodes))));
    graphs.sort_by_cached_key(|(_, hits, share)| {
        (share.percent() as u32, hits.share(Measure::Branches).percent() as u32)
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    area.id_salt("coverage").show_rows(ui, ROW, graphs.len(), |ui, shown| {
        for &(file, hits, share) in &graphs[shown] {
            let (bar, name, branches) =
                (ui.id().with(file), harmless(paths::stem(file)), hits.share(Measure::Branches));
            let mut counts = format!("{}/{} nodes", share.covered, share.total);
            counts.extend((branches.total > 0).then(|| format!(", {}/{} branches", branches.covered, branches.total)));
            let atoms = (
                Atom::custom(bar, vec2(56.0, 6.0)),
                name.as_ref().atom_shrink(true),
                Atom::grow(),
                RichText::new(&counts).small().weak(),
            );
            let row = Button::selectable(false, atoms).truncate().min_size(vec2(ui.available_width(), ROW)).atom_ui(ui);
            if let Some(rect) = row.rect(bar) {
                ui.painter().rect_filled(rect, 3.0, theme::error());
                let reached = rect.with_max_x(rect.left() + rect.width() * share.percent() as f32 / 100.0);
                ui.painter().rect_filled(reached, 3.0, theme::running());
            }
            if widgets::named(row.response, WidgetType::Button, || format!("Coverage of {name}: {counts}")).clicked() {
                let partly = || hits.nodes.keys().find(|id| hits.missed_branches(id).next().is_some());
                let (whole, first) = (Place::file(file.clone()), hits.missed_nodes().next().or_else(partly));
                commands.push(Command::Reveal(first.map_or(whole.clone(), |id| whole.at("nodes").at(id))));
            }
        }
    });
}

//! Says what holds in a game, as conditions that a test can expect.

use wirework_game::{Game, Project};
use wirework_graph::document::Input;
use wirework_graph::expr::is_name;
use wirework_graph::model::{GraphId, Op};
use wirework_vm::Value;
use wirework_world::story::QuestStatus;

use crate::explore::story::{Origin, OwnerId, SiteId, Slot, Story};
use crate::spelling::{quoted, reference};

pub fn has_succeeded(story: &Story, quest: GraphId) -> String {
    format!("has_succeeded({})", quoted(story.schema.graphs.short_name(quest)))
}

pub fn in_stage(story: &Story, quest: GraphId, stage: &str) -> String {
    format!("in_stage({}, {})", quoted(story.schema.graphs.short_name(quest)), quoted(stage))
}

/// That the main quest has succeeded, or without one that an ending's screen is open. Other endings leave no trace.
pub fn has_ended(story: &Story) -> String {
    let mut finishing = story.site_ids().filter(|site| story[*site].is.finishing);
    let screen = finishing.find_map(|site| match story.node(site)?.op {
        Op::Open { graph, .. } => Some(graph),
        _ => Some(story[site].graph).filter(|_| story.cast[story[site].owner].is_screen),
    });
    let is_open = screen.map(|screen| format!("screen.is_open({})", quoted(story.schema.graphs.short_name(screen))));
    story
        .main_quest
        .map(|quest| has_succeeded(story, quest))
        .or(is_open)
        .unwrap_or_else(|| "'the story has ended' == ''".into())
}

/// The condition under which a branch leads to a site, if a test can read all that is in it.
pub fn condition(story: &Story, project: &Project, site: SiteId) -> Option<String> {
    let branch = story
        .site_ids()
        .find(|own| story[*own].is_any(&["flow.branch"]) && story[*own].wires().any(|to| to == site))?;
    let node = project
        .documents()
        .graphs
        .get(&story.schema.graphs[story[branch].graph].file)?
        .nodes
        .get(&story.node(branch)?.id)?;
    let Input::Expr(text) = node.with.get("condition")? else { return None };
    let is_shared =
        node.args.is_empty() && !story[branch].reads.iter().any(|read| matches!(read.slot, Slot::Variable(..)));
    is_shared.then(|| if story[branch].exits[0].contains(&site) { text.to_string() } else { format!("not ({text})") })
}

/// What can be said of a slot: each subject, and the condition on it that holds.
pub fn about(story: &Story, game: &Game, slot: Slot) -> Vec<(String, String)> {
    let (vm, world, schema) = (&game.vm, &game.world, &story.schema);
    let truth =
        |subject: String, holds: bool| (subject.clone(), if holds { subject } else { format!("not {subject}") });
    let equal = |subject: String, value: Value| match value {
        Value::Bool(holds) => Some(truth(subject, holds)),
        Value::Int(number) => Some((subject.clone(), format!("{subject} == {number}"))),
        Value::Text(text) => Some((subject.clone(), format!("{subject} == {}", quoted(&text)))),
        _ => None,
    };
    let placed = |owner: OwnerId| {
        let Origin::Placed(id) = story.cast[owner].origin else { return None };
        Some((id, vm.placed(id))).filter(|(_, object)| !object.is_none())
    };
    let one = || match slot {
        Slot::Level => equal("current_level()".into(), schema.levels.short_name(vm.level()?).into()),
        Slot::Global(index) => {
            equal(format!("global.{}", schema.globals.name(index)), vm.global(schema.globals.name(index)).ok()?)
        }
        Slot::Item(at) => {
            let id = schema.project.items.keys().nth(at)?;
            let (subject, count) = (format!("has_item({})", quoted(id)), world.item_count(vm, vm.player(), id).ok()?);
            Some(if count > 1 {
                (subject, format!("item_count({}) == {count}", quoted(id)))
            } else {
                truth(subject, count > 0)
            })
        }
        Slot::Stat(at) => {
            let name = schema.project.stat_names().nth(at)?;
            equal(format!("stat({})", quoted(name)), world.stat(vm, vm.player(), name).ok()?.into())
        }
        Slot::Quest(quest) => {
            let name = quoted(schema.graphs.short_name(quest));
            let stage = vm.carrier(quest).and_then(|object| vm.quest_stage(object));
            let claim = match (world.quest_status(quest), stage) {
                (None, _) => format!("not has_begun({name})"),
                (Some(QuestStatus::Active), Some(stage)) => in_stage(story, quest, stage.name),
                (Some(QuestStatus::Active), None) => format!("is_active({name})"),
                (Some(QuestStatus::Succeeded), _) => has_succeeded(story, quest),
                (Some(QuestStatus::Failed), _) => format!("has_failed({name})"),
            };
            Some((name, claim))
        }
        Slot::Variable(owner, graph, index) => {
            let ((placement, object), variable) = (placed(owner)?, schema.graphs[graph].variables.name(index));
            let id = Some(&schema.placements[placement].id).filter(|id| is_name(id))?;
            equal(format!("{id}.{variable}"), vm.variable(object, variable).ok()?)
        }
        _ => None,
    };
    match slot {
        Slot::Body(owner) => placed(owner).map_or_else(Vec::new, |(placement, object)| {
            let name = reference(schema, placement);
            let is_solid = world.body(object).is_some_and(|body| body.is_solid());
            let solid = vm.is_present(object).then(|| truth(format!("is_solid({name})"), is_solid));
            [truth(format!("is_present({name})"), vm.is_present(object))].into_iter().chain(solid).collect()
        }),
        _ => one().into_iter().collect(),
    }
}

//! Quests: beginning and ending them, their objectives, and what the journal says. `quest.stage` is a control node.

use wirework_vm::{Alarm, Context, Failure, Graph, Library, Next, NodeType, Text, Via, Waiting, names, node, outputs};
use wirework_world::{
    World,
    story::{CHANGED, Goal, QuestStatus},
};

pub(super) fn register(library: &mut Library<World>) {
    let help = "Starts a flow when any quest makes progress. `change` is `begun`, `objective`, `succeeded` or `failed`, \
        and `text` is the objective or the outcome.";
    library.add(CHANGED, NodeType::event::<Change>(help));
    library.add("quest.begin", begin());
    library.add("quest.objective", objective());
    library.add("quest.collect", collect());
    library.add("quest.count", count());
    library.add("quest.succeed", succeed());
    library.add("quest.fail", fail());
    library.add("quest.has_begun", has_begun());
    library.add("quest.is_active", is_active());
    library.add("quest.has_succeeded", has_succeeded());
    library.add("quest.has_failed", has_failed());
    library.add("quest.in_stage", in_stage());
    library.add("quest.tracker", tracker());
    library.add("quest.quest_titles", quest_titles());
    library.add("quest.journal_entry", journal_entry());
}

names! {
    enum Entry { In = "in" }
    enum Tally { In = "in", Add = "add" }
    enum Exit { Out = "out" }
}

outputs! {
    struct Change { change: Text, title: Text, text: Text }
    struct Page { text: Text, succeeded: bool, failed: bool }
}

type Pursuit = Result<Waiting<Next<Exit>>, Failure>;

node! {
    /// Starts a graph as a quest, on an object of its own and on the game's clock. It does nothing if that quest is
    /// active, or has ended and `again` is false.
    fn begin(cx: &mut Context<World>, quest: Graph, title: Text, again: bool) -> Result<(), Failure> {
        if cx.host.quest_status(quest.0).is_some_and(|status| status == QuestStatus::Active || !again) {
            return Ok(());
        }
        let object = cx.carrier(quest.0).map_or_else(|| cx.launch(quest.0), Ok)?;
        let (world, machine) = cx.split();
        world.begin_quest(machine, object, title)
    }

    /// Lists an objective, and waits until a condition holds. One that already holds completes it at once.
    fn objective(
        cx: &mut Context<World>, memory: &mut [i64; 1], via: Alarm<Entry>,
        text: Text, condition: bool, optional: bool,
    ) -> Pursuit {
        let goal = via.0.map(|_| Goal { text, need: None, is_optional: optional });
        poll(cx, &mut memory[0], goal, condition.into())
    }

    /// Lists an objective with its progress, and waits until `have` is at least `need`.
    fn collect(
        cx: &mut Context<World>, memory: &mut [i64; 1], via: Alarm<Entry>,
        text: Text, have: i64, need: i64 = 1, optional: bool,
    ) -> Pursuit {
        let goal = via.0.map(|_| Goal { text, need: Some(need), is_optional: optional });
        poll(cx, &mut memory[0], goal, have)
    }

    /// Lists an objective with its progress, and waits until `need` flows have come into `add`. Those end here, and
    /// count only while it waits.
    fn count(cx: &mut Context<World>, memory: &mut [i64; 1], via: Via<Tally>, text: Text, need: i64 = 1, optional: bool)
        -> Pursuit
    {
        let goal = (via.0 == Tally::In).then_some(Goal { text, need: Some(need), is_optional: optional });
        pursue(cx, &mut memory[0], goal, |have| have + i64::from(via.0 == Tally::Add)).map(|(outcome, _)| outcome)
    }

    /// Ends this quest well, and with it all its flows. The running one goes on until it would wait.
    fn succeed(cx: &mut Context<World>, text: Text) -> Result<(), Failure> {
        end(cx, QuestStatus::Succeeded, text)
    }

    /// Ends this quest badly, and with it all its flows. The running one goes on until it would wait.
    fn fail(cx: &mut Context<World>, text: Text) -> Result<(), Failure> {
        end(cx, QuestStatus::Failed, text)
    }

    /// Whether a quest is active or has ended.
    fn has_begun(cx: &Context<World>, quest: Graph) -> bool {
        cx.host.quest_status(quest.0).is_some()
    }

    /// Whether a quest has begun and not ended.
    fn is_active(cx: &Context<World>, quest: Graph) -> bool {
        cx.host.quest_status(quest.0) == Some(QuestStatus::Active)
    }

    /// Whether a quest has ended well.
    fn has_succeeded(cx: &Context<World>, quest: Graph) -> bool {
        cx.host.quest_status(quest.0) == Some(QuestStatus::Succeeded)
    }

    /// Whether a quest has ended badly.
    fn has_failed(cx: &Context<World>, quest: Graph) -> bool {
        cx.host.quest_status(quest.0) == Some(QuestStatus::Failed)
    }

    /// Whether the innermost stage that a quest is in has this name.
    fn in_stage(cx: &Context<World>, quest: Graph, stage: Text) -> bool {
        cx.carrier(quest.0).and_then(|object| cx.quest_stage(object)).is_some_and(|own| **own.name == *stage)
    }

    /// The open objectives of all active quests, a line each.
    fn tracker(cx: &Context<World>) -> Text {
        cx.host.tracker(cx)
    }

    /// The titles of the quests that have begun, the active ones first.
    fn quest_titles(cx: &Context<World>) -> Vec<Text> {
        cx.host.quest_titles()
    }

    /// What the journal says of the quest at an index of `quest_titles`: its stage and objectives, or its outcome.
    fn journal_entry(cx: &Context<World>, index: i64) -> Page {
        let (status, text) = usize::try_from(index).ok().and_then(|index| cx.host.journal_entry(cx, index)).unzip();
        let [succeeded, failed] = [QuestStatus::Succeeded, QuestStatus::Failed].map(|ended| status == Some(ended));
        Page { text: text.unwrap_or_default(), succeeded, failed }
    }
}

/// The node's alarm brings a flow back to it on each tick, which reads its pins afresh.
fn poll(cx: &mut Context<'_, World>, id: &mut i64, goal: Option<Goal>, have: i64) -> Pursuit {
    let (outcome, is_open) = pursue(cx, id, goal, |_| have)?;
    if is_open {
        cx.set_alarm(1)?;
    }
    Ok(outcome)
}

/// Opens an objective if there is a goal, and advances it. Also says whether it is still open.
fn pursue(
    cx: &mut Context<'_, World>,
    id: &mut i64,
    goal: Option<Goal>,
    have: impl FnOnce(i64) -> i64,
) -> Result<(Waiting<Next<Exit>>, bool), Failure> {
    let (this, ticket) = (cx.this(), goal.is_some().then(|| cx.ticket()));
    let (world, machine) = cx.split();
    if let Some((goal, ticket)) = goal.zip(ticket) {
        world.open_objective(machine, this, id, goal, ticket)?;
    }
    let is_open = world.advance_objective(machine, *id, have)?;
    Ok((ticket.map_or(Waiting::Done(Next(None, ())), Waiting::For), is_open))
}

fn end(cx: &mut Context<'_, World>, status: QuestStatus, outcome: Text) -> Result<(), Failure> {
    let this = cx.this();
    let (world, machine) = cx.split();
    world.end_quest(machine, this, status, outcome)?;
    cx.despawn(this);
    Ok(())
}

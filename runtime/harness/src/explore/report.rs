//! What an exploration has found.

use std::time::Duration;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use wirework_game::Build;
use wirework_graph::document::{Sorted, Step, Tests};

use super::atlas::{StateId, Status};
use super::attempt::Doubt;
use super::search::{MOST_VALUES, Search};
use super::story::Ending;
use super::verdict::judge;
use super::witness::Witness;

/// How far a search has got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Since it began.
    pub elapsed: Duration,
    /// How many states it has found.
    pub states: usize,
    /// In how many of those it has made every move.
    pub explored: usize,
    /// How many moves it has played in a real game.
    pub played: u64,
    /// How many endings it has reached, and how many there are.
    pub endings: (usize, usize),
    /// How many faults, failed assertions and hangs it has met.
    pub faults: usize,
    /// About how many bytes it holds.
    pub memory: usize,
}

/// The result of [`explore`](super::explore).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How far the search got.
    pub progress: Progress,
    /// How many moves it made, whether it played them or reused an outcome.
    pub moves: u64,
    /// The budget that ran out, if one did.
    pub limit: Option<Limit>,
    /// The graph of the main quest, if the project has one.
    pub main_quest: Option<String>,
    /// Whether anything counts as the story's end. Without that, no state is a soft-lock.
    pub has_goal: bool,
    /// The story's endings, and then the side quests'.
    pub endings: Vec<EndingReport>,
    /// The bugs, and then the suspects.
    pub findings: Vec<Finding>,
    /// How many states are soft-locked.
    pub locked: usize,
    /// For how many it is not known whether they are.
    pub undecided: usize,
    /// What the search could not try, a sentence each.
    pub left_out: Vec<String>,
}

/// One of a search's budgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// [`Settings::time`](super::Settings::time)
    Time,
    /// [`Settings::memory`](super::Settings::memory)
    Memory,
}

/// A node that the story, or a side quest, can end at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EndingReport {
    /// As `graph/node`.
    pub name: String,
    /// Whether it is a side quest's.
    pub is_aside: bool,
    /// Whether a real game has run it.
    pub is_reached: bool,
}

/// Something that is wrong with a project, or may be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What sort of thing.
    pub kind: Kind,
    /// A name for its test's file, of letters, digits, `_` and `-`. No other finding of the report has it.
    pub name: String,
    /// What is wrong, in a sentence.
    pub title: String,
    /// More about it, a line each.
    pub notes: Vec<String>,
    /// Steps that have been played, and of which the last fails. There are none if no such steps were found.
    pub steps: Vec<Step>,
    /// How that step fails.
    pub failure: String,
}

/// The sorts of [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A flow faults.
    Fault,
    /// A `debug.assert` fails.
    Assertion,
    /// Dialogue or a cutscene never ends.
    Hang,
    /// The main quest can no longer end.
    SoftLock,
    /// An ending is never reached.
    Ending,
    /// No way to end the main quest was found, but something that was left out may be one.
    Suspect,
}

/// So many soft-locks are reported, and as many suspects.
const MOST_LOCKS: usize = 5;

impl Report {
    /// Whether every state was explored, and nothing was left out.
    pub fn is_complete(&self) -> bool {
        self.limit.is_none() && self.left_out.is_empty()
    }
}

impl Kind {
    /// What a report calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Fault => "fault",
            Self::Assertion => "failed assertion",
            Self::Hang => "hang",
            Self::SoftLock => "soft-lock",
            Self::Ending => "unreached",
            Self::Suspect => "undecided",
        }
    }
}

impl Finding {
    /// How the note of each test that is made of a finding begins.
    pub const MARK: &str = "Found by `wirework explore`.";

    /// Its steps as a test file, if it has any.
    pub fn test(&self) -> Option<Tests> {
        let note = format!("{} Its last step fails while this is so: {}.", Self::MARK, self.title);
        let cases = Sorted([(self.kind.label().into(), self.steps.clone())].into_iter().collect());
        (!self.steps.is_empty()).then(|| Tests { note, cases, ..Tests::default() })
    }

    pub(super) fn new(kind: Kind, subject: &str, title: String) -> Self {
        let whole = format!("{} {subject}", kind.label());
        let words = whole
            .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(80).collect();
        Self { kind, name, title, notes: Vec::new(), steps: Vec::new(), failure: String::new() }
    }
}

pub(super) fn make(search: &Search<'_>, plain: &Build) -> Report {
    let (story, progress) = (search.stage.story, search.progress());
    let ways = search.atlas.ways_from(StateId::ORIGIN, |_| false);
    let (verdict, mut witness) = (judge(search.stage, &search.atlas, &ways), Witness::new(search, &ways, plain));
    let mut findings: Vec<_> = search.mishaps.values().map(|(state, mishap)| witness.mishap(*state, mishap)).collect();
    let (mut left_out, mut unproven) = (left_out(search), 0);
    for lock in &verdict.locks {
        let kind = if lock.is_certain { Kind::SoftLock } else { Kind::Suspect };
        if findings.iter().filter(|other| other.kind == kind).count() < MOST_LOCKS {
            let is_known =
                |finding: &Finding| findings.iter().any(|other| other.kind == kind && other.title == finding.title);
            let found = witness.lock(lock);
            unproven += usize::from(found.is_none());
            let found = found.filter(|finding| !is_known(finding));
            findings.extend(found);
        }
    }
    left_out.extend(
        (unproven > 0).then(|| format!("ways into a state with no ending that could not be played again: {unproven}")),
    );
    let is_reached = |ending: &Ending| ending.sites.iter().any(|site| search.has_run(*site));
    // Whatever else has stopped the search may be all that keeps an ending from it.
    let is_whole =
        search.atlas.ids().all(|state| search.atlas[state].status == Status::Explored) && search.mishaps.is_empty();
    let dead_end = verdict.locks.iter().find(|lock| lock.from == StateId::ORIGIN);
    let is_news = |ending: &Ending| is_whole && dead_end.is_none_or(|lock| !lock.is_certain && !ending.is_aside);
    let unreached = story.endings.iter().filter(|ending| is_news(ending) && !ending.is_failure && !is_reached(ending));
    findings.extend(unreached.map(|ending| witness.unreached(ending)));
    findings.sort_by_key(|finding| finding.kind == Kind::Suspect);
    for at in 1..findings.len() {
        let stem = findings[at].name.clone();
        let mut names = (2..).map(|number| format!("{stem}-{number}"));
        while findings[..at].iter().any(|other| other.name == findings[at].name) {
            findings[at].name = names.next().unwrap_or_default();
        }
    }
    let endings = story.endings.iter().map(|ending| EndingReport {
        name: ending.name.clone(),
        is_aside: ending.is_aside,
        is_reached: is_reached(ending),
    });
    Report {
        progress,
        moves: search.moves,
        limit: search.limit,
        main_quest: story.main_quest.map(|quest| story.schema.graphs.short_name(quest).to_owned()),
        has_goal: story.can_finish(),
        endings: endings.collect(),
        findings,
        locked: verdict.locked,
        undecided: verdict.undecided,
        left_out,
    }
}

fn left_out(search: &Search<'_>) -> Vec<String> {
    let (story, atlas) = (search.stage.story, &search.atlas);
    let count = |status| atlas.ids().filter(|state| atlas[*state].status == status).count();
    let mut lines = Vec::new();
    let (open, unplayed) = (count(Status::Open), count(Status::Unplayed));
    lines.extend(
        (open > 0).then(|| format!("states that were found and not explored, and all that follows them: {open}")),
    );
    lines.extend((unplayed > 0).then(|| format!("states that no real game could be played to: {unplayed}")));
    let overflowing = search.overflowing.iter().map(|slot| story.describe_slot(story.slots[*slot]));
    lines.extend(overflowing.map(|slot| format!("what follows the first {MOST_VALUES} values of {slot}")));
    for (doubt, action) in &search.doubts {
        let action = story.describe_move(*action);
        let line = match doubt {
            Doubt::Mishap => "what follows a fault or a hang".into(),
            Doubt::Battle => format!("what follows a battle that it could not always win, after {action}"),
            Doubt::Menus => format!("some of the many menus that follow {action}"),
            Doubt::Refused(cause) => format!("{action}, where that failed: {cause}"),
            Doubt::Waylaid => format!("{action}, where something always stopped the player on the way"),
            Doubt::Roll(site) => format!("other rolls than this seed's of {}", story.describe(*site)),
            Doubt::Clock(site) => format!("other times at {}, which goes by the clock", story.describe(*site)),
        };
        lines.push(line);
    }
    lines.extend(
        story
            .blind_spots
            .iter()
            .map(|(site, reason)| format!("what depends on {}, which {reason}", story.describe(*site))),
    );
    IndexSet::<_, FxBuildHasher>::from_iter(lines).into_iter().collect()
}

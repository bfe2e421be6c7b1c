//! Finds the main quest, and the ways in which the story can end.

use std::collections::{BTreeMap, VecDeque};

use wirework_graph::model::{GraphId, Op};
use wirework_graph::{Code, Diagnostic, Place};

use super::{Settings, SiteId, Slot, Story};

/// A node that the story can end at.
#[derive(Debug)]
pub struct Ending {
    pub name: String,
    /// That node, for each owner that has it.
    pub sites: Vec<SiteId>,
    /// The quest that it ends well.
    pub quest: Option<GraphId>,
    /// Whether it is the end of a side quest.
    pub is_aside: bool,
    /// Whether it is a quest's failure, which a project is no worse for lacking.
    pub is_failure: bool,
}

/// A screen with one of these in its name closes the story.
const CLOSING: [&str; 4] = ["ending", "epilogue", "the_end", "finale"];
/// One with these does not, though the game may begin again after it.
const NOT_CLOSING: [&str; 8] = ["over", "death", "dead", "defeat", "lose", "pause", "title", "menu"];

impl Story {
    pub(super) fn find_endings(&mut self, settings: &Settings) -> Result<(), Diagnostic> {
        self.main_quest = match &settings.quest {
            Some(name) => Some(self.named_quest(name)?),
            None => self.first_quest(),
        };
        let named = settings.endings.iter().map(|name| self.named_ending(name)).collect::<Result<Vec<_>, _>>()?;
        let closing: Vec<_> = self.site_ids().filter(|site| named.is_empty() && self.closes(*site)).collect();
        let mut shown: Vec<_> = closing.iter().flat_map(|open| self.variants(*open)).chain(named.concat()).collect();
        let story = &*self;
        let ends = |kinds: &'static [&str]| story.site_ids().filter(move |site| story[*site].is_any(kinds));
        let quest_ends: Vec<_> = ends(&["quest.succeed", "quest.fail"]).collect();
        let mut finishing: Vec<_> =
            quest_ends.iter().copied().filter(|site| self.quest_of(*site) == self.main_quest).collect();
        if self.main_quest.is_none() {
            let lost = self.after_defeat();
            let quits = ends(&["game.quit", "game.restart"])
                .filter(|site| !self.cast[self[*site].owner].is_screen && !lost[site.index()]);
            shown.extend(quits.filter(|_| closing.is_empty() && named.is_empty()));
            finishing.clone_from(&shown);
        }
        finishing.extend(named.concat());
        // The one success of a main quest is only the way to its ending screens.
        let successes = finishing.iter().filter(|site| self[**site].is_any(&["quest.succeed"])).count();
        let is_implied = |site: &SiteId| {
            !shown.is_empty() && successes == 1 && finishing.contains(site) && self[*site].is_any(&["quest.succeed"])
        };
        let mut by_node = BTreeMap::<_, Vec<_>>::new();
        for site in shown.iter().copied().chain(quest_ends.iter().copied().filter(|site| !is_implied(site))) {
            by_node.entry((self[site].graph, self[site].node)).or_default().push(site);
        }
        self.endings = by_node.into_values().map(|sites| self.ending(sites)).collect();
        self.endings.sort_by_key(|ending| ending.is_aside);
        finishing.into_iter().for_each(|site| self[site].is.finishing = true);
        Ok(())
    }

    /// Whether anything counts as the story's end, without which no state can be called soft-locked.
    pub fn can_finish(&self) -> bool {
        self.main_quest.is_some() || self.sites.iter().any(|site| site.is.finishing)
    }

    /// Whether anything that matters follows a lost battle.
    pub fn heeds_defeat(&self) -> bool {
        let turns = self.site_ids().filter(|site| self[*site].is_any(&["battle.next_turn"]));
        turns.flat_map(|turn| self[turn].exits.last()).flatten().any(|lost| self[*lost].is.leading)
    }

    fn ending(&self, sites: Vec<SiteId>) -> Ending {
        let (site, quest) = (sites[0], self.quest_of(sites[0]));
        let node = self.node(site).map_or("", |node| &node.id);
        Ending {
            name: format!("{}/{node}", self.schema.graphs.short_name(self[site].graph)),
            quest: quest.filter(|_| self[site].is_any(&["quest.succeed"])),
            is_aside: self[site].is_any(&["quest.succeed", "quest.fail"]) && quest != self.main_quest,
            is_failure: self[site].is_any(&["quest.fail"]),
            sites,
        }
    }

    fn quest_of(&self, site: SiteId) -> Option<GraphId> {
        self[site].writes.iter().find_map(|slot| if let Slot::Quest(graph) = slot { Some(*graph) } else { None })
    }

    fn quests(&self) -> impl Iterator<Item = GraphId> {
        self.site_ids().filter_map(|site| self.quest_of(site))
    }

    fn named_quest(&self, name: &str) -> Result<GraphId, Diagnostic> {
        let graphs = &self.schema.graphs;
        graphs.find(name).filter(|graph| self.quests().any(|quest| quest == *graph)).ok_or_else(|| {
            Diagnostic::new(Code::UnknownName, Place::default(), format!("there is no quest `{name}`"))
                .suggesting(name, self.quests().map(|quest| graphs.short_name(quest)))
        })
    }

    /// The quest that is called main, or else the first that begins with the game, or else the only one.
    fn first_quest(&self) -> Option<GraphId> {
        let is_main =
            |quest: &GraphId| self.schema.graphs.short_name(*quest).split(['_', '-']).any(|word| word == "main");
        let first_level = self.schema.start.and_then(|level| self.schema.levels[level].graph);
        let graphs = self.schema.game_graphs.iter().copied().chain(first_level).map(|graph| self.cast.bare(graph));
        let owners = graphs.chain(self.cast.player);
        let is_unasked = |site: &SiteId| !self[*site].is.watching;
        let mut queue: VecDeque<_> = owners.flat_map(|owner| self.beginnings(owner)).filter(is_unasked).collect();
        let (mut seen, mut opening) = (vec![false; self.sites.len()], None);
        while let Some(site) = queue.pop_front().filter(|_| opening.is_none()) {
            if !std::mem::replace(&mut seen[site.index()], true) {
                opening = self.quest_of(site);
                queue.extend(self[site].next());
            }
        }
        let only = || self.quests().next().filter(|first| self.quests().all(|quest| quest == *first));
        self.quests().find(is_main).or(opening).or_else(only)
    }

    fn named_ending(&self, name: &str) -> Result<Vec<SiteId>, Diagnostic> {
        let unknown = |message: String| Diagnostic::new(Code::UnknownName, Place::default(), message);
        let (graph, node) =
            name.rsplit_once('/').ok_or_else(|| unknown(format!("an ending is `GRAPH/NODE`, unlike `{name}`")))?;
        let graphs = &self.schema.graphs;
        let id = graphs
            .find(graph)
            .ok_or_else(|| unknown(format!("there is no graph `{graph}`")).suggesting(graph, graphs.names()))?;
        let sites: Vec<_> = self.cast.ids().filter_map(|owner| self.site(owner, id, node)).collect();
        let nodes = self.bodies[id.index()].nodes.iter().map(|node| node.id.as_str()).filter(|other| *other != node);
        let none = || unknown(format!("the game runs no node `{node}` in `{graph}`")).suggesting(node, nodes);
        if sites.is_empty() { Err(none()) } else { Ok(sites) }
    }

    /// Whether a site opens a screen that is called an ending, or after which the game is over.
    fn closes(&self, site: SiteId) -> bool {
        let Some(&Op::Open { graph, .. }) = self.node(site).map(|node| &node.op) else { return false };
        let (name, screen) = (self.schema.graphs.short_name(graph), self.cast.bare(graph));
        let is_called = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let is_last = |site: SiteId| self[site].is_any(&["game.restart", "game.quit"]);
        let asks = |site: SiteId| self[site].is_any(&["ui.menu", "dialogue.choice", "screen.open"]);
        let unasked = |site: SiteId| self[site].wires().filter(move |_| !asks(site));
        let follows = self.closure(self[site].wires().chain(self.beginnings(screen)), unasked);
        let ends_game = self.site_ids().any(|next| follows[next.index()] && is_last(next));
        let is_offered = self.cast[self[site].owner].is_screen || self.sites_of(screen).any(asks);
        is_called(&CLOSING)
            || (ends_game && !is_offered && !is_called(&NOT_CLOSING) && !self.after_defeat()[site.index()])
    }

    /// By site, whether it follows a lost battle or a stat that has run out.
    fn after_defeat(&self) -> Vec<bool> {
        let lost = self.site_ids().flat_map(|site| {
            let outputs = self.node(site).into_iter().flat_map(|node| &node.shape.flow_out);
            let is_fall = self[site].is_any(&["stat.depleted", "stat.any_depleted"]);
            outputs
                .zip(&self[site].exits)
                .filter(move |(name, _)| is_fall || **name == *"lost")
                .flat_map(|(_, wires)| wires)
        });
        self.closure(lost.copied(), |site| self[site].next())
    }

    /// The first node of each way through the screen that a site opens, or that site if there is only one.
    fn variants(&self, open: SiteId) -> Vec<SiteId> {
        let is_fork = |site: SiteId| self[site].is_any(&["flow.branch", "flow.switch"]);
        let starts = self[open].starts.iter().copied().filter(|site| self[*site].is_any(&["event.start"]));
        let unasked =
            |site: SiteId| self[site].wires().filter(move |_| !self[site].is_any(&["ui.menu", "dialogue.choice"]));
        let shown = self.closure(starts, unasked);
        let forks = self.site_ids().filter(|site| shown[site.index()] && is_fork(*site));
        let firsts = forks.flat_map(|fork| self[fork].exits.iter().filter_map(|wires| wires.first().copied()));
        let ways: Vec<_> = firsts.filter(|site| !is_fork(*site)).collect();
        if ways.len() < 2 { vec![open] } else { ways }
    }
}

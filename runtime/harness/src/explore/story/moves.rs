//! All that a player could ever do, and what the story hangs on that no such move is sure to bring about.

use wirework_graph::model::{Op, Trigger};
use wirework_world::space::{ENTER, EXIT, INTERACT, TOUCH};
use wirework_world::{PRESSED, RELEASED};

use super::{MoveId, Origin, OwnerId, SiteId, Story};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Begins the game.
    Start,
    /// Goes on with the choice or screen that is open.
    Answer,
    Wait,
    /// The action with this index.
    Press(usize),
    Talk(Target),
    /// Steps into a trigger, or out of it.
    Enter(Target),
    Leave(Target),
    /// Pushes against something from the side with this number.
    Touch(Target, usize),
    /// Comes up to something that looks out for the player.
    Approach(Target),
}

/// One of an owner's objects, counted from the oldest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub owner: OwnerId,
    pub ordinal: usize,
}

/// Of the objects that are spawned from one prefab, so many can be moved to.
const MOST_SPAWNED: usize = 8;

impl MoveId {
    pub const START: Self = Self::new(0);
    pub const ANSWER: Self = Self::new(1);
    pub const WAIT: Self = Self::new(2);
}

impl Move {
    pub fn target(self) -> Option<Target> {
        match self {
            Self::Talk(target) | Self::Enter(target) | Self::Leave(target) => Some(target),
            Self::Touch(target, _) | Self::Approach(target) => Some(target),
            Self::Start | Self::Answer | Self::Wait | Self::Press(_) => None,
        }
    }
}

impl Story {
    pub fn move_ids(&self) -> impl Iterator<Item = MoveId> + use<> {
        (0..self.moves.len()).map(MoveId::new)
    }

    pub(super) fn list_moves(&mut self) {
        let mut moves = vec![Move::Start, Move::Answer, Move::Wait];
        for owner in self.cast.embodied().filter(|owner| Some(*owner) != self.cast.player).collect::<Vec<_>>() {
            let (own, first) = (&self.cast[owner], Target { owner, ordinal: 0 });
            let is_heard = |action: Move| !self.roots(action).is_empty();
            let is_met =
                own.has_collider && own.is_trigger && (is_heard(Move::Enter(first)) || is_heard(Move::Leave(first)));
            let is_touched = own.has_collider && !own.is_trigger && is_heard(Move::Touch(first, 0));
            let leads = [Move::Enter(first), Move::Leave(first)]
                .iter()
                .flat_map(|own| self.roots(*own))
                .any(|site| self[site].is.leading);
            let count = if matches!(own.origin, Origin::Spawned(_)) { MOST_SPAWNED } else { 1 };
            for target in (0..count).map(|ordinal| Target { owner, ordinal }) {
                moves.extend([Move::Talk(target), Move::Approach(target)].into_iter().filter(|own| is_heard(*own)));
                moves.extend([Move::Enter(target), Move::Leave(target)].into_iter().filter(|_| is_met));
                moves.extend((0..4).map(|side| Move::Touch(target, side)).filter(|_| is_touched));
            }
            self.cast[owner].is_barrier = is_met && leads && !own.wanders;
        }
        let click = self.schema.actions.exact("click");
        let actions = self.schema.actions.ids().filter(|action| Some(*action) != click);
        moves.extend(actions.map(Move::Press).filter(|press| !self.roots(*press).is_empty()));
        self.moves = moves;
        self.blind_spots = self.site_ids().filter_map(|site| Some((site, self.blind_spot(site)?))).collect();
    }

    /// The sites that a move sets off by itself.
    pub fn roots(&self, action: Move) -> Vec<SiteId> {
        let hearing =
            |owner: OwnerId, kind: &'static str| self.sites_of(owner).filter(move |site| self[*site].is_any(&[kind]));
        let meeting = |target: Target, kind| {
            // What the player's own graphs make of a meeting can only depend on an object that stands out.
            let own = &self.cast[target.owner];
            let player = self.cast.player.filter(|_| own.is_trigger || !own.graphs.is_empty() || !own.tags.is_empty());
            player.into_iter().chain([target.owner]).flat_map(|owner| hearing(owner, kind)).collect()
        };
        let all = self.site_ids();
        match action {
            Move::Start | Move::Answer => Vec::new(),
            Move::Wait => {
                all.filter(|site| self.looks_out(*site) && self[*site].is.timed && self[*site].is.needed).collect()
            }
            Move::Press(action) => {
                all.filter(|site| !self.cast[self[*site].owner].is_screen && self.hears_action(*site, action)).collect()
            }
            Move::Talk(target) => hearing(target.owner, INTERACT).collect(),
            Move::Enter(target) => meeting(target, ENTER),
            Move::Leave(target) => meeting(target, EXIT),
            Move::Touch(target, _) => meeting(target, TOUCH),
            Move::Approach(target) => {
                let does_more = |site: SiteId| !self[site].is.ticking || self[site].exits.len() > 1;
                all.filter(|site| {
                    self[*site].anchors.contains(&target.owner) && self.looks_out(*site) && does_more(*site)
                })
                .collect()
            }
        }
    }

    /// Whether waiting can change anything in a state that has no timer running.
    pub fn heeds_time(&self) -> bool {
        !self.roots(Move::Wait).is_empty()
    }

    /// The actions that an owner's graphs hear.
    pub fn actions_of(&self, owner: OwnerId) -> impl Iterator<Item = usize> {
        self.schema
            .actions
            .ids()
            .filter(move |action| self.sites_of(owner).any(|site| self.hears_action(site, *action)))
    }

    /// Whether a site asks its question again and again.
    pub(super) fn looks_out(&self, site: SiteId) -> bool {
        self[site].is.watching || self[site].is.ticking
    }

    fn hears_action(&self, site: SiteId, action: usize) -> bool {
        let is_action = |port| {
            let name = self.schema.actions.name(action);
            [PRESSED, RELEASED].iter().any(|event| self.schema.host_port(&format!("{event}:{name}")) == Some(port))
        };
        match self.node(site).map(|node| &node.op) {
            Some(Op::WaitEvent { port, .. }) => is_action(*port),
            _ => {
                self[site].kind.starts_with("input.")
                    && self.has_trigger(site, |own| matches!(own, Trigger::Port(port) if is_action(port)))
            }
        }
    }

    fn blind_spot(&self, id: SiteId) -> Option<&'static str> {
        let (site, owner) = (&self[id], &self.cast[self[id].owner]);
        let is_click = self.schema.actions.exact("click").is_some_and(|click| self.hears_action(id, click));
        let is_aimed = site.kind.starts_with("input.")
            && self.downstream([id]).iter().any(|next| self[*next].is.spatial && self[*next].is.needed);
        match site.is.needed {
            false => None,
            _ if is_click => Some("hears a click"),
            _ if site.is.steered => Some("asks for held keys or the pointer"),
            _ if is_aimed => Some("hears a key, and asks where things are"),
            _ if site.is.spatial
                && site.anchors.is_empty()
                && (site.is.watching || site.exits.len() > 1 || self.has_trigger(id, |_| true)) =>
            {
                Some("asks where the player is, and not how near to an object")
            }
            _ if site.is_any(&[ENTER, TOUCH]) && owner.wanders && matches!(owner.origin, Origin::Spawned(_)) => {
                Some("hears of what a spawned object runs into")
            }
            _ => None,
        }
    }
}

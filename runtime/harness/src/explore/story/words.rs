//! What reports call moves, slots and sites.

use super::{Move, MoveId, Origin, OwnerId, SiteId, Slot, Story};

impl Story {
    pub fn describe(&self, site: SiteId) -> String {
        let own = &self.cast[self[site].owner];
        let Some(node) = self.node(site) else {
            return format!("the `present` of {}", self.describe_owner(self[site].owner));
        };
        let place = format!("{}: node `{}`", self.schema.graphs[self[site].graph].file, node.id);
        if matches!(own.origin, Origin::Placed(_)) {
            format!("{place}, on {}", self.describe_owner(self[site].owner))
        } else {
            place
        }
    }

    /// As a noun: `talking to …`.
    pub fn describe_move(&self, id: MoveId) -> String {
        let action = self.moves[id.index()];
        let verb = match action {
            Move::Start => "starting the game",
            Move::Answer => "answering",
            Move::Wait => "waiting",
            Move::Press(action) => return format!("pressing `{}`", self.schema.actions.name(action)),
            Move::Talk(_) => "interacting with",
            Move::Enter(_) => "entering",
            Move::Leave(_) => "leaving",
            Move::Touch(..) => "pushing",
            Move::Approach(_) => "coming up to",
        };
        action.target().map_or_else(|| verb.into(), |target| format!("{verb} {}", self.describe_owner(target.owner)))
    }

    pub fn describe_goal(&self) -> String {
        self.main_quest
            .map_or_else(|| "the story".into(), |quest| format!("the quest `{}`", self.schema.graphs.short_name(quest)))
    }

    pub fn describe_slot(&self, slot: Slot) -> String {
        let (schema, project) = (&self.schema, &self.schema.project);
        match slot {
            Slot::Global(index) => format!("`global.{}`", schema.globals.name(index)),
            Slot::Item(at) => format!("the count of `{}`", project.items.keys().nth(at).map_or("", |id| id)),
            Slot::Stat(at) => format!("the stat `{}`", project.stat_names().nth(at).unwrap_or_default()),
            Slot::Variable(owner, graph, index) => {
                format!("`{}` of {}", schema.graphs[graph].variables.name(index), self.describe_owner(owner))
            }
            Slot::Memory(owner, graph, node) => {
                format!("the node `{}` of {}", self.bodies[graph.index()][node].id, self.describe_owner(owner))
            }
            Slot::Quest(quest) => format!("the quest `{}`", schema.graphs.short_name(quest)),
            Slot::Tiles(level) => format!("the map of `{}`", schema.levels.short_name(level)),
            _ => slot.owner().map_or_else(
                || "the player's place".into(),
                |owner| format!("the state of {}", self.describe_owner(owner)),
            ),
        }
    }

    fn describe_owner(&self, owner: OwnerId) -> String {
        let schema = &self.schema;
        match self.cast[owner].origin {
            Origin::Placed(id) => {
                format!("`{}/{}`", schema.levels.short_name(schema.placements[id].level), schema.placements[id].id)
            }
            Origin::Spawned(prefab) => format!("`{}`", schema.prefabs.short_name(prefab)),
            Origin::Bare(graph) => format!("`{}`", schema.graphs.short_name(graph)),
        }
    }
}

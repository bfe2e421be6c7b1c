//! What each site reads and writes.

mod slots;

use std::sync::Arc;

use wirework_graph::model::{Expr, ExprKind, GraphId, Native, Node, Op, Page, Place, Root, Scope};
use wirework_graph::signature::NodeTypeId;
use wirework_graph::{Type, document::XP};

use super::values::{Sources, Values};
use super::{Origin, OwnerId, Read, Site, SiteId, Slot, Story};

/// Node types by how their ids start. What these read only shows, unless it can fault.
const SHOWING: [&str; 17] = [
    "ui.label",
    "ui.bar",
    "ui.image",
    "ui.panel",
    "ui.toast",
    "ui.float_text",
    "ui.roll",
    "ui.flash",
    "dialogue.say",
    "sound.",
    "music.",
    "effect.",
    "sprite.",
    "light.",
    "camera.",
    "game.save",
    "debug.log",
];
/// Their memories hold times and serial numbers.
const FORGETTABLE: [&str; 5] = ["flow.cooldown", "flow.throttle", "quest.objective", "quest.collect", "quest.count"];
const SPATIAL: [&str; 8] = [
    "object.position",
    "object.can_see",
    "object.inside",
    "object.nearest",
    "object.in_radius",
    "object.in_rect",
    "object.faced",
    "event.send_radius",
];
const STEERED: [&str; 6] =
    ["input.held", "input.axis", "input.direction", "input.pointer", "object.at_pointer", "camera.pointed_at"];

impl Story {
    pub(super) fn scan(&mut self, sources: &Sources<'_>) {
        for id in self.site_ids() {
            let mut scanner = Scanner { story: self, sources, id, found: Site::default() };
            scanner.site();
            let (Site { reads, writes, feeds, starts, levels, moved, anchors, is, .. }, site) =
                (scanner.found, &mut self[id]);
            (site.reads, site.writes, site.feeds, site.starts) = (reads, writes, feeds, starts);
            (site.levels, site.moved, site.anchors, site.is) = (levels, moved, anchors, is);
        }
    }
}

struct Scanner<'a> {
    story: &'a Story,
    sources: &'a Sources<'a>,
    id: SiteId,
    found: Site,
}

impl Scanner<'_> {
    fn site(&mut self) {
        let (story, site) = (self.story, &self.story[self.id]);
        let Some(node) = story.node(self.id) else {
            if let Origin::Placed(placement) = story.cast[site.owner].origin {
                story.schema.placements[placement].present.iter().for_each(|condition| self.expr(condition));
            }
            self.found.writes.push(Slot::Body(site.owner));
            self.found.is.watching = true;
            return;
        };
        let shown = |pins: &[&str]| -> Vec<_> {
            let Op::Native(native) = &node.op else { return Vec::new() };
            pins.iter().filter_map(|pin| self.sources.pin(native.id, &native.args, pin)).collect()
        };
        let shown = match site.kind.as_str() {
            "ui.menu" => shown(&["start", "right", "notes", "icons", "title"]),
            "dialogue.choice" => shown(&["text", "speaker", "portrait", "face"]),
            kind if SHOWING.iter().any(|start| kind.starts_with(start)) => node.op.exprs().collect(),
            _ => Vec::new(),
        };
        for expr in node.exprs() {
            let is_risky = self.is_risky(expr);
            self.found.is.risky |= is_risky;
            if is_risky || !shown.iter().any(|shown| Arc::ptr_eq(shown, expr)) {
                self.expr(expr);
            }
        }
        self.op(node);
    }

    fn op(&mut self, node: &Node) {
        let (owner, graph) = self.context();
        if !node.handlers.is_empty() || matches!(node.op, Op::WaitUntil(_) | Op::WaitEvent { .. } | Op::Wait(_)) {
            self.read(Slot::Body(owner), true);
            if matches!(node.page, Page::State(_)) {
                self.read(Slot::State(owner, graph), true);
            }
        }
        node.op.place().into_iter().for_each(|place| self.change(place, node));
        match &node.op {
            Op::WaitUntil(_) | Op::WhenTrue(_) | Op::OnChange(_) => self.found.is.watching = true,
            Op::Switch { cases, .. } => cases.iter().for_each(|case| self.mention(case)),
            Op::Go(_) => self.found.writes.push(Slot::State(owner, graph)),
            Op::Spawn { prefab, .. } => self.found.writes.push(Slot::Body(self.story.cast.spawned(*prefab))),
            Op::Link { .. } => self.found.writes.push(Slot::Links),
            Op::Emit(..) => self.read(Slot::Links, true),
            Op::Scope(Scope::Stage { .. }) => self.own_quest(),
            Op::Native(native) => self.native(native),
            _ => {}
        }
        if let Some(index) = self.story[self.id].node.filter(|_| node.read_early.contains(&true)) {
            self.found.writes.push(Slot::Memory(owner, graph, index));
        }
    }

    fn change(&mut self, place: &Place, node: &Node) {
        for slot in self.slots_of(place.root, place.object.as_deref()) {
            self.found.writes.push(slot);
            if !place.path.is_empty() || matches!(node.op, Op::Native(_)) {
                self.read(slot, true);
            }
        }
    }

    fn native(&mut self, Native { id, args, place, .. }: &Native) {
        let (story, site, signature) = (self.story, &self.story[self.id], &self.sources.catalog[*id]);
        let (target, kind) = (self.pin(*id, args, "target"), signature.id.as_str());
        if let Some(node) = site.node.filter(|_| signature.memory > 0 && !FORGETTABLE.contains(&kind)) {
            let memory = Slot::Memory(site.owner, site.graph, node);
            self.found.writes.push(memory);
            self.read(memory, true);
        }
        let values = |scanner: &Self, pin| scanner.pin(*id, args, pin);
        match kind {
            "item.give" => self.goods(&target, &values(self, "item"), false),
            "item.take" => self.goods(&target, &values(self, "item"), true),
            "item.buy" | "item.sell" => {
                self.goods(&target, &values(self, "item"), kind == "item.sell");
                self.goods(&target, &values(self, "money"), kind == "item.buy");
            }
            "item.transfer" | "item.loot" => {
                let from = values(self, "from");
                let items = if kind == "item.loot" { self.carried(&from) } else { values(self, "item") };
                self.goods(&from, &items, true);
                self.goods(&values(self, "to"), &items, false);
            }
            "stat.set" | "stat.change" | "stat.spend" => self.stats(&target, &values(self, "stat"), true),
            "stat.give_xp" => self.stats(&target, &Values { is_open: true, ..Values::default() }, true),
            "quest.begin" => self.found.writes.extend(quest_in(args).map(Slot::Quest)),
            _ if signature.category() == "quest" => {
                self.found.is.watching = signature.has_alarm;
                self.own_quest();
            }
            "level.teleport" | "level.transfer" => {
                let places =
                    values(self, "to").all_owners(story).into_iter().filter(|to| Some(*to) != story.cast.player);
                let levels = places.flat_map(|to| {
                    story.schema.levels.ids().filter(move |level| {
                        story.cast[to].travels || story.cast[to].level.is_none_or(|own| own == *level)
                    })
                });
                self.found.levels.extend(levels);
                if kind == "level.teleport" {
                    self.found.writes.extend([Slot::Level, Slot::Region]);
                } else {
                    self.found.moved = target.all_owners(story);
                    self.read(Slot::Level, true);
                }
            }
            "object.despawn" | "object.set_solid" | "object.add_tag" | "object.remove_tag" => {
                self.found.writes.extend(target.all_owners(story).into_iter().map(Slot::Body));
            }
            "object.set_position"
            | "object.move"
            | "object.set_velocity"
            | "walk.to"
            | "walk.by"
            | "walk.to_object"
            | "walk.follow"
            | "walk.patrol"
            | "walk.wander" => self.found.moved = target.all_owners(story),
            "tile.set" | "tile.set_blocked" => self.found.writes.extend(self.tiles()),
            "flow.cooldown" | "flow.throttle" => self.found.is.timed = true,
            _ => self.found.is.risky |= place.is_some() && signature.can_fault,
        }
    }

    fn expr(&mut self, expr: &Expr) {
        let (story, (owner, graph)) = (self.story, self.context());
        // The reads that are operands of a comparison with a literal. The walk comes to each after its comparison.
        let mut bounded: Vec<(*const Expr, i64)> = Vec::new();
        story.walk_expr(graph, expr, &mut |part| match &part.kind {
            ExprKind::Read(root) => {
                let bound =
                    bounded.iter().position(|(read, _)| std::ptr::eq(*read, part)).map(|at| bounded.remove(at).1);
                let slots = self.slots_of(*root, part.args.first().map(|object| &**object));
                self.found.reads.extend(slots.into_iter().map(|slot| Read { slot, is_strong: true, bound }));
                if matches!(root, Root::Local(_)) {
                    self.fed_by_page(story.node(self.id).map(|node| node.page), graph);
                }
            }
            ExprKind::InState(_) => self.read(Slot::State(owner, graph), true),
            ExprKind::Placement(placement) => self.found.levels.push(story.schema.placements[*placement].level),
            ExprKind::Output(node, pin) => {
                self.found.feeds.extend(story.site_at(owner, graph, *node));
                let giver = &story.bodies[graph.index()][*node];
                if giver.read_early.get(*pin) == Some(&true) {
                    self.read(Slot::Memory(owner, graph, *node), true);
                }
                if let Op::Call(function, _) = giver.op {
                    self.fed_by_page(Some(Page::Function(function)), story.schema.functions[function].graph);
                }
            }
            ExprKind::Call(function, _) => {
                self.fed_by_page(Some(Page::Function(*function)), story.schema.functions[*function].graph);
                self.found.starts.extend(story.entry(owner, *function));
            }
            ExprKind::Node { id, .. } => {
                if let ("compare", [a, b]) = (self.sources.catalog[*id].category(), &part.args[..]) {
                    let pairs = [(a, b), (b, a)].into_iter();
                    bounded.extend(pairs.filter_map(|(read, limit)| Some((Arc::as_ptr(read), limit.as_int()?))));
                }
                self.question(*id, &part.args);
            }
            _ => {}
        });
    }

    /// What a pure node asks of the world.
    fn question(&mut self, id: NodeTypeId, args: &[Arc<Expr>]) {
        let (story, signature) = (self.story, &self.sources.catalog[id]);
        let (kind, (owner, _)) = (signature.id.as_str(), self.context());
        let values = |scanner: &Self, pin| scanner.pin(id, args, pin);
        let result = |scanner: &Self| {
            let whole = Expr::new(
                Default::default(),
                Type::Object,
                ExprKind::Node { id, overload: 0, output: 0 },
                args.to_vec(),
            );
            scanner.sources.of(story, scanner.context(), &whole)
        };
        match kind {
            "item.has_item" | "item.item_count" => self.count(&values(self, "target"), &values(self, "item")),
            "item.inventory" => self.count(&values(self, "target"), &result(self)),
            "stat.stat" | "stat.stat_max" => self.stats(&values(self, "target"), &values(self, "stat"), false),
            "stat.xp_needed" => {
                self.stats(&values(self, "target"), &Values { texts: [XP.into()].into(), ..Values::default() }, false)
            }
            "compare.equal" | "compare.not_equal" | "list.contains" => args.iter().for_each(|arg| self.mention(arg)),
            "level.current_level" => self.read(Slot::Level, true),
            "time.seconds" | "time.tick" => self.found.is.timed = true,
            "tile.tile_at" | "tile.is_blocked" | "tile.is_clear" => {
                self.tiles().into_iter().for_each(|slot| self.read(slot, true))
            }
            "quest.tracker" | "quest.quest_titles" | "quest.journal_entry" => {
                let is_only_shown = story.cast[owner].is_screen || story[self.id].is_any(&["event.on_change"]);
                let quests = story.schema.graphs.ids().filter(|_| !is_only_shown);
                quests.for_each(|quest| self.read(Slot::Quest(quest), true));
            }
            _ if signature.category() == "quest" => {
                quest_in(args).into_iter().for_each(|quest| self.read(Slot::Quest(quest), true));
            }
            _ if STEERED.contains(&kind) => self.found.is.steered = true,
            _ if SPATIAL.contains(&kind) => {
                self.found.is.spatial = true;
                let mut near: Vec<_> = ["target", "other"].iter().flat_map(|pin| values(self, pin).owners).collect();
                if kind != "object.position" {
                    let sought = result(self).owners;
                    near.extend(if sought.len() < story.cast.embodied().count() { sought } else { [owner].into() });
                    near.push(owner);
                }
                near.retain(|other| {
                    Some(*other) != story.cast.player && !matches!(story.cast[*other].origin, Origin::Bare(_))
                });
                near.iter().for_each(|other| self.read(Slot::Body(*other), true));
                self.found.anchors.extend(near);
            }
            "object.tagged" | "object.named" | "event.send_tag" => self.bodies(&result(self)),
            "object.exists" | "object.is_present" | "object.is_solid" | "object.has_tag" | "object.tags"
            | "level.level_of" => {
                let target = values(self, "target");
                // What an event has met is there.
                if !target.is_open {
                    self.bodies(&target);
                }
            }
            _ => {}
        }
    }

    fn is_risky(&self, expr: &Expr) -> bool {
        let mut is_risky = false;
        self.story.walk_expr(self.context().1, expr, &mut |part| {
            is_risky |= match &part.kind {
                ExprKind::Index => true,
                ExprKind::Node { id, .. } => {
                    let signature = &self.sources.catalog[*id];
                    let is_safe_division = matches!(signature.id.as_str(), "math.divide" | "math.remainder")
                        && (part.ty != Type::Int || part.args[1].as_int().is_some_and(|divisor| divisor != 0));
                    signature.can_fault && !signature.uses_context && !is_safe_division
                }
                _ => false,
            };
        });
        is_risky
    }
}

fn quest_in(args: &[Arc<Expr>]) -> Option<GraphId> {
    Some(GraphId::new(args.first()?.as_int()? as usize))
}

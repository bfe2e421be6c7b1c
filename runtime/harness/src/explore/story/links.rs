//! Makes the sites, and joins them by all the ways in which one can set off another.

use rustc_hash::FxHashMap;
use wirework_graph::model::{
    ExprKind, FunctionId, GraphId, Node, NodeIndex, Op, Page, PortId, Recipients, Scope, Send, StateId, Trigger,
};
use wirework_graph::signature::Catalog;
use wirework_world::rules::{ANY_DEPLETED, DEPLETED, ITEM_CHANGED, LEVELLED};
use wirework_world::story::{CHANGED, ENTERED, LEFT};

use super::values::Sources;
use super::{Origin, OwnerId, Site, SiteId, Slot, Story};

/// The sites that hear each port, each with how.
type Hearers = FxHashMap<PortId, Vec<(SiteId, Trigger)>>;

impl Story {
    /// Gives each owner the nodes of its graphs, and those of the functions that it calls.
    pub(super) fn add_sites(&mut self, catalog: &Catalog) {
        let bodies = self.bodies.clone();
        for owner in self.cast.ids().collect::<Vec<_>>() {
            let mut pages: Vec<_> = self.cast[owner].graphs.iter().map(|graph| (*graph, None)).collect();
            let mut next = 0;
            while let Some((graph, function)) = pages.get(next).copied() {
                let is_on_page =
                    |node: &Node| function == if let Page::Function(own) = node.page { Some(own) } else { None };
                for (index, node) in bodies[graph.index()].iter().filter(|(_, node)| is_on_page(node)) {
                    for called in self.calls(graph, node) {
                        let page = (self.schema.functions[called].graph, Some(called));
                        pages.extend((!pages.contains(&page)).then_some(page));
                    }
                    self.add_node(catalog, (owner, graph, index), node);
                }
                next += 1;
            }
            if matches!(self.cast[owner].origin, Origin::Placed(id) if self.schema.placements[id].present.is_some()) {
                let graph = self.cast[owner].graphs.first().copied().unwrap_or_default();
                self.sites.push(Site { owner, graph, ..Site::default() });
            }
        }
        for id in self.site_ids().filter(|id| self[*id].inlet == 0).collect::<Vec<_>>() {
            let (owner, graph) = (self[id].owner, self[id].graph);
            let end = |wire: &wirework_graph::model::Wire| {
                let inlet = if bodies[graph.index()][wire.node].passes_through() { 0 } else { wire.input + 1 };
                self.index.get(&(owner, graph, wire.node, inlet)).copied()
            };
            let outputs = self.node(id).into_iter().flat_map(|node| &node.then);
            self[id].exits = outputs.map(|wires| wires.iter().filter_map(end).collect()).collect();
        }
    }

    fn add_node(&mut self, catalog: &Catalog, (owner, graph, index): (OwnerId, GraphId, NodeIndex), node: &Node) {
        let Some(kind) = node.shape.node_type.filter(|_| !node.shape.is_pure()) else { return };
        for inlet in 0..=if node.passes_through() { 0 } else { node.shape.flow_in.len() } {
            self.index.insert((owner, graph, index, inlet), SiteId::new(self.sites.len()));
            let kind = catalog[kind].id.clone();
            self.sites.push(Site { owner, graph, node: Some(index), kind, inlet, ..Site::default() });
        }
    }

    fn calls(&self, graph: GraphId, node: &Node) -> Vec<FunctionId> {
        let mut called = if let Op::Call(function, _) = node.op { vec![function] } else { Vec::new() };
        for expr in node.exprs() {
            self.walk_expr(graph, expr, &mut |part| {
                called.extend(if let ExprKind::Call(function, _) = part.kind { Some(function) } else { None });
            });
        }
        called
    }

    pub(super) fn entry(&self, owner: OwnerId, function: FunctionId) -> Option<SiteId> {
        let graph = self.schema.functions[function].graph;
        let body = &self.bodies[graph.index()];
        self.site_at(owner, graph, *body.entries.iter().find(|entry| body[**entry].page == Page::Function(function))?)
    }

    /// An owner's sites, which are side by side.
    pub(super) fn sites_of(&self, owner: OwnerId) -> impl Iterator<Item = SiteId> + use<> {
        let [first, end] = [false, true]
            .map(|own| self.sites.partition_point(|site| site.owner < owner || (own && site.owner == owner)));
        (first..end).map(SiteId::new)
    }

    pub(super) fn has_trigger(&self, site: SiteId, wanted: impl Fn(Trigger) -> bool) -> bool {
        self[site].inlet == 0 && self.node(site).is_some_and(|node| node.handlers.iter().any(|own| wanted(own.trigger)))
    }

    /// What runs because an owner has been created.
    pub(super) fn beginnings(&self, owner: OwnerId) -> Vec<SiteId> {
        let begins = |site: &SiteId| {
            let initial = self.schema.graphs[self[*site].graph].initial;
            self.has_trigger(*site, |trigger| matches!(trigger, Trigger::Start | Trigger::Tick))
                || initial.is_some_and(|state| self.enters(*site, state))
                || self[*site].is_any(&["screen.entered", "screen.left", "ui.highlighted"])
                || (self.cast[owner].is_screen && self[*site].kind.starts_with("input."))
        };
        self.sites_of(owner).filter(begins).collect()
    }

    fn enters(&self, site: SiteId, state: StateId) -> bool {
        let Some(Page::State(page)) = self.node(site).map(|node| node.page) else { return false };
        let states = &self.schema.graphs[self[site].graph].states;
        states[page].span.contains(&states[state].innermost.index())
            && self.has_trigger(site, |trigger| matches!(trigger, Trigger::Enter | Trigger::Tick))
    }

    pub(super) fn link(&mut self, sources: &Sources<'_>) {
        let mut hearers = Hearers::default();
        for id in self.site_ids().filter(|id| self[*id].inlet == 0) {
            let Some(node) = self.node(id) else { continue };
            let awaited = if let Op::WaitEvent { port, .. } = node.op { Some(Trigger::Port(port)) } else { None };
            for trigger in node.handlers.iter().map(|handler| handler.trigger).chain(awaited) {
                trigger.port().into_iter().for_each(|port| hearers.entry(port).or_default().push((id, trigger)));
            }
        }
        for id in self.site_ids() {
            let starts = self.set_off(id, sources, &hearers);
            // A function's entry and a handler give what their callers and senders have given.
            for start in starts.iter().filter(|_| !self[id].is_any(&["state.go"])).copied().collect::<Vec<_>>() {
                self[start].feeds.push(id);
            }
            self[id].starts.clone().into_iter().for_each(|entry| self[entry].feeds.push(id));
            self[id].starts.extend(starts);
            let raised = self.raised(id);
            self[id].starts.extend(raised);
        }
        for id in self.site_ids() {
            self.add_returns(id);
            self.add_joins(id);
        }
        let ticks = self.site_ids().filter(|site| self.has_trigger(*site, |trigger| trigger == Trigger::Tick));
        let is_call = |site: SiteId| self[site].is_any(&["function.call"]);
        let ticking = self.closure(ticks, |site| {
            // What comes after a wait no longer happens on every tick.
            let goes_on = !self[site].is_prompt() && !self[site].is_any(&["flow.wait_until", "flow.wait_event"]);
            let entries = self[site].starts.iter().copied().filter(move |_| is_call(site));
            self[site].wires().chain(entries).filter(move |_| goes_on)
        });
        self.site_ids().for_each(|site| self[site].is.ticking = ticking[site.index()]);
    }

    fn set_off(&self, id: SiteId, sources: &Sources<'_>, hearers: &Hearers) -> Vec<SiteId> {
        let (Some(node), &Site { owner, graph, inlet, .. }) = (self.node(id), &self[id]) else { return Vec::new() };
        let hearing = |port| hearers.get(&port).into_iter().flatten().copied();
        let sent = |send: &Send| -> Vec<SiteId> {
            let to = match &send.to {
                Recipients::Object(to) | Recipients::Each(to) => Some(sources.of(self, (owner, graph), to)),
                Recipients::Bubble(_) | Recipients::All => None,
            };
            let gets =
                |site: &SiteId| to.as_ref().is_none_or(|to| to.is_open || to.owners.contains(&self[*site].owner));
            hearing(send.port)
                .map(|(site, _)| site)
                .filter(|site| gets(site) || self[*site].is_any(&["flow.wait_event"]))
                .collect()
        };
        match (&node.op, inlet.checked_sub(1)) {
            (Op::Send(send), _) => sent(send),
            (Op::Ports(inputs), Some(input)) => inputs.get(input).into_iter().flatten().flat_map(sent).collect(),
            (Op::Place { inputs, .. }, Some(input)) => {
                let heard = inputs.get(input).into_iter().flat_map(|(port, _)| hearing(*port));
                heard.map(|(site, _)| site).filter(|site| self[*site].owner == owner).collect()
            }
            (&Op::Emit(port, _), _) => {
                let hears = |(site, trigger): &(SiteId, Trigger)| match trigger {
                    Trigger::Placement(_, placement) => self.cast.placed(*placement) == owner,
                    Trigger::Part(_) => self[*site].owner == owner,
                    _ => true,
                };
                let nodes = self.bodies.iter().flat_map(|body| &body.nodes);
                let linked = nodes.filter_map(|node| match node.op {
                    Op::Link { output, input, .. } if output == port => Some(input),
                    _ => None,
                });
                hearing(port).filter(hears).chain(linked.flat_map(hearing)).map(|(site, _)| site).collect()
            }
            (Op::Call(function, _), _) => self.entry(owner, *function).into_iter().collect(),
            (Op::Open { graph, .. }, _) => self.beginnings(self.cast.bare(*graph)),
            (Op::Spawn { prefab, .. }, _) => self.beginnings(self.cast.spawned(*prefab)),
            (&Op::Go(state), _) => {
                let runs =
                    |site: &SiteId| self.enters(*site, state) || self.has_trigger(*site, |own| own == Trigger::Exit);
                self.sites_of(owner).filter(|site| self[*site].graph == graph).filter(runs).collect()
            }
            _ => match self[id].writes[..] {
                [Slot::Quest(quest)] if self[id].is_any(&["quest.begin"]) => self.beginnings(self.cast.bare(quest)),
                _ => Vec::new(),
            },
        }
    }

    /// The handlers of what the world says when a site has changed it.
    fn raised(&self, id: SiteId) -> Vec<SiteId> {
        let mut kinds = Vec::new();
        for slot in &self[id].writes {
            kinds.extend(match slot {
                Slot::Item(_) | Slot::Goods(_) => &[ITEM_CHANGED][..],
                Slot::Stat(_) | Slot::Stats(_) if self[id].is_any(&["stat.give_xp"]) => &[LEVELLED],
                Slot::Stat(_) | Slot::Stats(_) => &[DEPLETED, ANY_DEPLETED],
                Slot::Quest(_) => &[CHANGED],
                Slot::Level => &[ENTERED, LEFT],
                _ => &[],
            });
        }
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.is_empty() { Vec::new() } else { self.site_ids().filter(|site| self[*site].is_any(&kinds)).collect() }
    }

    fn add_returns(&mut self, open: SiteId) {
        let Some(&Op::Open { graph, .. }) = self.node(open).map(|node| &node.op) else { return };
        for site in self.sites_of(self.cast.bare(graph)) {
            let Some(&Op::Emit(port, _)) = self.node(site).map(|node| &node.op) else { continue };
            let output = self.schema.graphs[graph].outputs.values().position(|own| *own == port);
            let follows = output.and_then(|output| self[open].exits.get(output)).cloned().unwrap_or_default();
            self[site].returns.extend(follows);
        }
    }

    fn add_joins(&mut self, id: SiteId) {
        let Some(node) = self.node(id) else { return };
        // A stage does not wait for `meanwhile`.
        let is_stage = matches!(node.op, Op::Scope(Scope::Stage { .. }));
        let joined = self[id].exits.iter().enumerate().filter(|(at, _)| node.joins(*at) && !(is_stage && *at == 1));
        let mut inside: Vec<_> = joined.flat_map(|(_, wires)| wires).copied().collect();
        inside.extend(if let Op::Call(function, _) = node.op { self.entry(self[id].owner, function) } else { None });
        self.downstream(inside).into_iter().for_each(|site| self[site].joins.push(id));
    }
}

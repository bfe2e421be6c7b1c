//! Restores parked flows, frame by frame.

use slotmap::Key;
use wirework_graph::model::{Busy, GraphId, NodeIndex, Op, Page, PortKind, Scope, Trigger};

use super::Restorer;
use crate::{
    Ordered, Value,
    image::{FrameImage, Under, WaitImage},
    program::{Label, Point, PointId},
    state::{Flow, FlowId, Later, Notice, Start, Strand, Wait},
};

/// What a frame passes on to its children.
#[derive(Clone, Copy)]
struct Parent {
    strand: Strand,
    /// Where they must be, unless they are in a flow that was detached from a function.
    page: Option<(GraphId, Page)>,
    is_race: bool,
}

type Points = Ordered<(GraphId, NodeIndex, Label), PointId>;

impl Restorer<'_> {
    pub(super) fn flows(&mut self) {
        let resumable = self
            .program
            .points
            .iter()
            .enumerate()
            .filter(|(_, point)| !matches!(point.label, Label::Ready | Label::Root | Label::Side));
        let points: Points =
            resumable.map(|(index, point)| ((point.graph, point.node, point.label), PointId::new(index))).collect();
        let (mut parents, mut joins) = (Vec::<Option<Parent>>::with_capacity(self.image.frames.len()), Vec::new());
        let mut scenes = Vec::new();
        for saved in &self.image.frames {
            let parent = match &saved.under {
                Under::Frame(index) => parents[*index as usize],
                root => self.root(root, matches!(saved.wait, WaitImage::Scene(_))),
            };
            let own = parent.and_then(|parent| self.frame(saved, parent, &points, &mut joins));
            if let WaitImage::Ticket(ticket) = saved.wait
                && !self.state.tickets.contains_key(&ticket)
            {
                self.state.outbox.notices.push(Notice::Cancelled(ticket));
            }
            if let (WaitImage::Scene(position), Some(own)) = (&saved.wait, own) {
                scenes.push((*position, own.strand.parent));
            }
            parents.push(own);
        }
        scenes.sort_unstable();
        self.state.scenes.queue = scenes.into_iter().map(|(_, scene)| scene).collect();
        // A join that has lost every branch must not go on as if they had ended.
        for join in joins.into_iter().rev() {
            let flows = &self.state.flows;
            let first = flows.get(join).map(|flow| flow.first_child);
            let mut branches =
                std::iter::successors(first, |id| Some(flows.get(*id)?.next)).filter_map(|id| flows.get(id));
            if first.is_some() && branches.all(|branch| branch.point == PointId::SIDE) {
                self.state.cancel(join);
            }
        }
        self.release_held_events();
    }

    /// A cutscene outlives its state and its object.
    fn root(&mut self, under: &Under, is_scene: bool) -> Option<Parent> {
        let Under::Instance { object, part, handler: name, detached, group } = under else { return None };
        let (program, instance) = (self.program, self.instance(*object, *part)?);
        let handler = self.handler(instance.graph, name).filter(|handler| {
            let handler = &program[*handler];
            is_scene
                || handler.trigger == Trigger::Exit
                || handler.state.is_none_or(|state| self.state.is_in(program, instance, state))
        });
        let Some(handler) = handler.filter(|_| is_scene || self.state.instance(instance).is_alive()) else {
            let graph = program.schema.graphs.name(instance.graph);
            self.note(format!(
                "a flow was dropped, because the node `{}` of `{graph}` that started it is gone",
                name.0
            ));
            return None;
        };
        let origin = group.saturating_add(1);
        self.state.work.last_origin = self.state.work.last_origin.max(origin);
        let page = (!detached).then(|| (instance.graph, program.node(instance.graph, program[handler].node).page));
        Some(Parent {
            strand: Strand { instance, handler, origin, detached: *detached, ..Strand::default() },
            page,
            is_race: is_scene,
        })
    }

    fn frame(
        &mut self,
        saved: &FrameImage,
        mut parent: Parent,
        points: &Points,
        joins: &mut Vec<FlowId>,
    ) -> Option<Parent> {
        let program = self.program;
        parent.strand.in_scene |= matches!(saved.wait, WaitImage::Scene(_));
        let found = match saved.label {
            Label::Root => parent.strand.parent.is_null().then_some(PointId::ROOT),
            Label::Side => {
                (parent.strand.detached, parent.page) = (true, None);
                parent.is_race.then_some(PointId::SIDE)
            }
            _ => self.point(saved, parent, points),
        };
        let frame =
            found.and_then(|id| Some((self.wait(saved, id, parent.strand)?, self.values(saved, id, parent.strand)?)));
        let Some((wait, flow)) = frame else {
            let (node, graph) = (&saved.node, &saved.graph);
            if matches!(saved.label, Label::Pass | Label::Step(_)) {
                self.note(format!(
                    "a flow was inside the node `{node}` of `{graph}`, which is gone or has changed, \
                     and goes on without it"
                ));
                return Some(parent);
            }
            self.note(format!(
                "a flow was dropped, because the node `{node}` of `{graph}` where it waited is gone or has changed; \
                 `redirects` can name another"
            ));
            return None;
        };
        let point = &program[flow.point];
        let id = self.state.attach(program, flow, wait);
        if wait.is_leaf() {
            self.state.suspect(id);
            return None;
        }
        joins.push(id);
        let mut own = Parent {
            strand: Strand { parent: id, ..parent.strand },
            page: parent.page,
            is_race: point.label == Label::Race,
        };
        if !matches!(point.label, Label::Root | Label::Side) {
            let node = program.node(point.graph, point.node);
            if let (Label::Branch(_), Op::Scope(Scope::InputLock)) = (point.label, &node.op) {
                self.state.hold_lock(id);
            }
            own.page = Some((point.graph, node.page));
            if let (Label::Call, Op::Call(function, _)) = (point.label, &node.op) {
                (own.page, own.strand.depth) = (
                    Some((program.schema.functions[*function].graph, Page::Function(*function))),
                    own.strand.depth + 1,
                );
            }
        }
        Some(own)
    }

    fn point(&self, saved: &FrameImage, parent: Parent, points: &Points) -> Option<PointId> {
        let (program, graph) = (self.program, self.graph(&saved.graph)?);
        let node = self.node(graph, &saved.node)?;
        let checked = program.node(graph, node);
        let is_redirected = checked.id != saved.node && saved.wait != WaitImage::Children;
        let point = points
            .get(&(graph, node, saved.label))
            .or_else(|| points.get(&(graph, node, Label::Redirect)).filter(|_| is_redirected))?;
        let is_own = graph == parent.strand.instance.graph;
        let belongs = match (parent.page, checked.page) {
            (Some(page), _) => page == (graph, checked.page),
            (None, Page::Function(function)) => is_own || !program.bound_functions[function.index()],
            (None, _) => is_own,
        };
        (belongs && parent.is_race == matches!(saved.label, Label::Branch(_))).then_some(*point)
    }

    fn wait(&self, saved: &FrameImage, id: PointId, strand: Strand) -> Option<Wait> {
        let (point, instance) = (&self.program[id], self.state.instance(strand.instance));
        let now = self.state.clocks[self.state.clock_of(&strand)].now;
        Some(match (point.label, &saved.wait) {
            (
                Label::Root | Label::Side | Label::Call | Label::Pass | Label::Step(_) | Label::Race | Label::Branch(_),
                WaitImage::Children,
            ) => Wait::Children,
            (Label::Timer, WaitImage::Timer(left)) => Wait::Timer(now + left.max(&1)),
            (Label::Branch(_), WaitImage::Scene(_)) => Wait::Scene,
            (Label::Cue, WaitImage::Cue) => Wait::Cue,
            (Label::Redirect, _) => Wait::Timer(now + 1),
            (Label::Until(_), WaitImage::Until) => Wait::Until { suspected: false },
            (Label::Ticket, WaitImage::Ticket(ticket)) if !self.state.tickets.contains_key(ticket) => {
                Wait::Ticket(*ticket)
            }
            (Label::Event, WaitImage::Event(from))
                if let Op::WaitEvent { port, .. } = self.program.node(point.graph, point.node).op =>
            {
                let is_output = matches!(self.program.schema.ports[port].kind, PortKind::Output(_));
                Wait::Event(port, if is_output { *from } else { instance.object })
            }
            _ => return None,
        })
    }

    /// The frame with its values, unless it is a loop that has lost its counters.
    fn values(&mut self, saved: &FrameImage, id: PointId, strand: Strand) -> Option<Flow> {
        let (program, schema) = (self.program, &*self.program.schema);
        let point: &Point = &program[id];
        let words = std::iter::repeat_n(0, point.words.len());
        let mut flow =
            self.state.flows.frame(strand, id, words, std::iter::repeat_n(Value::default(), point.heap.len()));
        if id == PointId::SIDE {
            return Some(flow);
        }
        let what =
            |name: &str| format!("the value `{name}` of a flow that waits in `{}` of `{}`", saved.node, saved.graph);
        if let Label::Branch(_) = point.label {
            for (name, value) in &saved.values {
                let published = |name: &str| program[point.graph].published.iter().find(|(_, (own, _))| own == name);
                if let Some((id, (_, ty))) = self.find_value(point.graph, name, published)
                    && let Some(value) = self.value(value, ty, || what(name))
                {
                    flow.heap.get_or_insert_default().extend([Value::Int(id.index() as i64), value]);
                }
            }
            return Some(flow);
        }
        let mut given = vec![None; point.values.len()];
        let by_name: Ordered<&str, usize> = point.values.iter().map(|kept| kept.name.as_str()).zip(0..).collect();
        for (name, value) in &saved.values {
            if let Some(index) = self.find_value(point.graph, name, |name| by_name.get(name).copied()) {
                given[index] = self.value(value, &point.values[index].ty, || what(name));
            }
        }
        for (kept, value) in point.values.iter().zip(given) {
            let local = match program.node(point.graph, point.node).page {
                Page::Function(function) => schema.functions[function].locals.get(&kept.name),
                _ => None,
            };
            match (&value, kept.flag) {
                (Some(_), Some(flag)) => flow.words[flag] = 1,
                (None, None) if kept.own && kept.name.contains(".#") => return None,
                (None, None) if kept.own && local.is_none() => {
                    self.note(format!("{} was not saved, and has its default", what(&kept.name)))
                }
                _ => {}
            }
            let first = || local.map(|local| self.state.known_literal(program, &local.value));
            flow.cells().set(kept.field, value.or_else(first).unwrap_or_else(|| Value::default_of(schema, &kept.ty)));
        }
        Some(flow)
    }

    /// Events must not stay held behind a flow that is gone, or by a handler that no longer queues.
    fn release_held_events(&mut self) {
        let (program, state) = (self.program, &mut self.state);
        for index in 0..state.held.len() {
            let (object, part, handler) = state.held.keys()[index];
            let Some(instance) = state.part(object, part) else { continue };
            let released = match program[handler].busy {
                Busy::Queue => usize::from(state.busy_with(program, instance, handler).is_none()),
                _ => state.held[index].len(),
            };
            for (sender, args) in state.held[index].drain(..released) {
                state.work.held -= 1;
                state.work.later.push_back(Later::Start(Start { instance, handler, sender, args, origin: 0 }));
            }
        }
    }
}

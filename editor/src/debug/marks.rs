//! What the debugger draws over a graph.

use wirework_game::Message;
use wirework_graph::{
    Name,
    document::{Graph, Input},
    edit::InputKey,
    geometry::PinKey,
    text::harmless,
};
use wirework_harness::debug::Debugger;
use wirework_vm::{Machine, Object, Traced};

use super::{Debugging, Page, brief};
use crate::{canvas::Overlay, play::Play, theme};

/// How many ticks a wire glows for after a flow has passed.
const PULSE: f32 = 45.0;

impl Debugging {
    /// The marks on a graph, if it has any. They go over those `beneath`. Costs show only while the panel `is_shown`.
    pub fn overlay(
        &self,
        file: &Name,
        graph: &Graph,
        play: Option<&Play>,
        is_shown: bool,
        beneath: Option<Overlay>,
    ) -> Option<Overlay> {
        let mut overlay = beneath.unwrap_or_default();
        if let Some(play) = play {
            let (debugger, object) = (play.debugger(), play.watched_in(file));
            let mut marks = Marks { overlay: &mut overlay, debugger, vm: &debugger.game().vm, file, graph, object };
            marks.flows();
            marks.states();
            marks.waits();
            if is_shown && self.page == Page::Profile {
                marks.costs();
            }
            marks.position();
        }
        self.kept.breakpoints.mark(file, &mut overlay);
        (play.is_some() || !overlay.nodes.is_empty() || !overlay.glows.is_empty()).then_some(overlay)
    }
}

struct Marks<'a> {
    overlay: &'a mut Overlay,
    debugger: &'a Debugger,
    vm: &'a Machine,
    file: &'a Name,
    graph: &'a Graph,
    object: Object,
}

impl Marks<'_> {
    /// Pulses, values and faults.
    fn flows(&mut self) {
        let now = self.debugger.now();
        for (id, sight) in self.debugger.sights().nodes(self.object, self.file) {
            let Some(node) = self.graph.nodes.get(id) else { continue };
            for (output, moment) in &sight.took {
                let strength = 1.0 - now.tick.saturating_sub(moment.tick) as f32 / PULSE;
                let targets = node.then.get(output).into_iter().flatten().filter(|_| strength > 0.0);
                self.overlay
                    .pulses
                    .extend(targets.map(|target| ((id.clone(), output.clone(), target.node.clone()), strength)));
            }
            // A wire's value shows where it starts, and a default has no field to stand beside.
            let inputs = sight.inputs.iter().filter_map(|(name, value)| {
                let input = node.with.get(name).or(node.args.get(name))?;
                let key = InputKey { name: name.clone(), in_args: !node.with.contains_key(name) };
                (!matches!(input, Input::Wire(_))).then_some((PinKey::Input(key), value))
            });
            for (pin, value) in
                inputs.chain(sight.outputs.iter().map(|(name, value)| (PinKey::Output(name.clone()), value)))
            {
                self.overlay.values.insert((id.clone(), pin), brief(self.vm, value));
            }
            if let Some((moment, _, Traced::Faulted)) = &sight.latest {
                let mut said = self.debugger.said().iter().rev().filter(|said| said.moment == *moment);
                let cause = said
                    .find_map(|said| if let Message::Fault(fault) = &said.message { Some(&fault.cause) } else { None });
                let marks = self.overlay.nodes.entry(id.clone()).or_default();
                (marks.outline, marks.caption) = (Some(theme::error()), cause.map(|cause| caption(cause)));
            }
        }
    }

    /// The current state glows, and so do those that it is inside.
    fn states(&mut self) {
        let Some((graph, ..)) = self.vm.schema().graphs.iter().find(|(.., graph)| graph.file == *self.file) else {
            return;
        };
        let object = if self.object.is_none() { self.vm.carrier(graph).unwrap_or_default() } else { self.object };
        for instance in self.vm.instances(object).into_iter().filter(|instance| instance.graph == graph) {
            let outwards = std::iter::successors(instance.state, |state| self.graph.states.get(state)?.parent.clone());
            self.overlay.glows.extend(
                outwards.take(self.graph.states.len()).map(|state| (state, theme::running().gamma_multiply(0.6))),
            );
        }
    }

    fn waits(&mut self) {
        let mut waiters: Vec<_> = self.vm.waiters().filter(|waiter| waiter.at.file == *self.file).collect();
        waiters.retain(|waiter| self.object.is_none() || waiter.object == self.object);
        waiters.sort_unstable_by(|a, b| (&a.at, a.object, a.flow).cmp(&(&b.at, b.object, b.flow)));
        for here in waiters.chunk_by(|a, b| a.at == b.at) {
            let others = if here.len() > 1 { format!(", and {} more", here.len() - 1) } else { String::new() };
            let marks = self.overlay.nodes.entry(here[0].at.node.clone()).or_default();
            marks.outline = Some(theme::expression().gamma_multiply(0.7));
            marks.caption = Some(caption(&format!("{}{others}", self.debugger.waiting(&here[0]))));
        }
    }

    /// The costliest node of the whole project is the reddest.
    fn costs(&mut self) {
        let times = || self.debugger.profile().costs().map(|(at, cost)| (at, cost.time.as_secs_f32()));
        let (most, total) = times().fold((0.0, 0.0), |(most, total), (_, time)| (time.max(most), total + time));
        for id in self.graph.nodes.keys() {
            self.overlay.nodes.entry(id.clone()).or_default().tint = Some(theme::heat(0.0));
        }
        for (at, time) in times().filter(|(at, time)| at.file == *self.file && *time > 0.0) {
            let marks = self.overlay.nodes.entry(at.node.clone()).or_default();
            let percent = 100.0 * time / total;
            marks.tint = Some(theme::heat((time / most).sqrt()));
            marks.caption = (percent >= 0.05).then(|| format!("{percent:.1}% of graph time"));
        }
    }

    /// The node that is about to run, and the calls that it is inside.
    fn position(&mut self) {
        let vm = &self.debugger.game().vm;
        let Some(position) = vm.position().filter(|_| self.debugger.stop().is_some()) else { return };
        if position.at.file == *self.file {
            // They are those of its last run, and would be taken for this one's.
            self.overlay.values.retain(|(node, pin), _| *node != position.at.node || pin.is_output());
        }
        let calls = vm.call_stack();
        let calls = calls.iter().rev().skip(1).map(|at| (at, theme::running().gamma_multiply(0.45), "is in its call"));
        for (at, colour, caption) in calls.chain([(&position.at, theme::running(), "is about to run")]) {
            if at.file == *self.file {
                let marks = self.overlay.nodes.entry(at.node.clone()).or_default();
                (marks.outline, marks.caption) = (Some(colour), Some(caption.into()));
            }
        }
    }
}

/// A caption has one font, so it marks no code.
fn caption(prose: &str) -> String {
    harmless(prose).replace('`', "")
}

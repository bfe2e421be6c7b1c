//! What each node has last done, folded from the VM's trace.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wirework_graph::{Name, NodeId};
use wirework_vm::{Cause, Glimpse, Location, Machine, Moment, Object, TraceEntry, Traced, Variable};

/// What has been seen of a run up to some moment. Clones share all that has not changed since.
#[derive(Clone, Debug, Default)]
pub struct Sights {
    /// By object and file. Under none is what was last seen on any object.
    graphs: FxHashMap<(Object, Name), Arc<Nodes>>,
    /// The two latest steps of each object, and under none of all.
    steps: FxHashMap<Object, [Option<Moment>; 2]>,
    writes: FxHashMap<Variable, (Moment, Location)>,
}

type Nodes = FxHashMap<NodeId, Arc<Sight>>;

/// What has last been seen of one node.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sight {
    /// When a flow last came to it, and on which object.
    pub ran: Option<(Moment, Object)>,
    /// What led to that.
    pub cause: Cause,
    /// The last thing that it did with a flow or an event, with when and on which object.
    pub latest: Option<(Moment, Object, Traced)>,
    /// When a flow last left by each output.
    pub took: Vec<(Name, Moment)>,
    /// The last value of each input that is no literal.
    pub inputs: Vec<(Name, Glimpse)>,
    /// The last value of each data output.
    pub outputs: Vec<(Name, Glimpse)>,
}

impl Sights {
    /// A node on an object, or with none on whichever it was last seen.
    pub fn node(&self, object: Object, at: &Location) -> Option<&Sight> {
        Some(self.graphs.get(&(object, at.file.clone()))?.get(&at.node)?)
    }

    /// The same for all of a file's nodes that have been seen, in no useful order.
    pub fn nodes(&self, object: Object, file: &Name) -> impl Iterator<Item = (&NodeId, &Sight)> {
        let nodes = self.graphs.get(&(object, file.clone()));
        nodes.into_iter().flat_map(|nodes| nodes.iter()).map(|(id, sight)| (id, &**sight))
    }

    /// The step that last wrote a variable.
    pub fn last_write(&self, variable: &Variable) -> Option<&(Moment, Location)> {
        self.writes.get(variable)
    }

    /// The last step before a moment: of an object, or with none of any.
    pub(super) fn step_before(&self, object: Object, moment: Moment) -> Option<Moment> {
        self.steps.get(&object)?.iter().flatten().copied().find(|step| *step < moment)
    }

    pub(super) fn note(&mut self, entry: &TraceEntry) {
        if let Traced::Wrote(variable) = &entry.what {
            // The functions that gave the value have had steps since.
            let ran = self.node(entry.object, &entry.at).and_then(|sight| sight.ran);
            self.writes.insert(variable.clone(), (ran.map_or(entry.moment, |(moment, _)| moment), entry.at.clone()));
            return;
        }
        for object in [entry.object, Object::NONE] {
            let nodes = Arc::make_mut(self.graphs.entry((object, entry.at.file.clone())).or_default());
            Arc::make_mut(nodes.entry(entry.at.node.clone()).or_default()).note(entry);
            if entry.what == Traced::Ran && entry.moment.step > 0 {
                let steps = self.steps.entry(object).or_default();
                if steps[0] != Some(entry.moment) {
                    *steps = [Some(entry.moment), steps[0]];
                }
            }
        }
    }

    /// Forgets the objects that are gone. What they did last is still under none.
    pub(super) fn sweep(&mut self, vm: &Machine) {
        let stays = |object: &Object| object.is_none() || vm.exists(*object);
        self.graphs.retain(|(object, _), _| stays(object));
        self.steps.retain(|object, _| stays(object));
        self.writes.retain(|variable, _| match variable {
            Variable::Global(_) => true,
            Variable::Of(object, ..) | Variable::State(object, _) => stays(object),
        });
    }

    /// About how much memory a clone would add to that of the clones before it.
    pub(super) fn bytes(&self) -> usize {
        let changed = self.graphs.values().filter(|nodes| Arc::strong_count(nodes) == 1);
        let sight = |sight: &Arc<Sight>| if Arc::strong_count(sight) == 1 { 1024 } else { 48 };
        changed.flat_map(|nodes| nodes.values()).map(sight).sum::<usize>()
            + 192 * (self.graphs.len() + self.steps.len() + self.writes.len())
    }
}

impl Sight {
    /// When a flow last left by an output.
    pub fn left_by(&self, output: &str) -> Option<Moment> {
        self.took.iter().find(|(own, _)| own == output).map(|(_, moment)| *moment)
    }

    fn note(&mut self, entry: &TraceEntry) {
        match &entry.what {
            Traced::Read(pin, value) => return put(&mut self.inputs, pin, value.clone()),
            Traced::Gave(pin, value) => return put(&mut self.outputs, pin, value.clone()),
            Traced::Ran => (self.ran, self.cause) = (Some((entry.moment, entry.object)), entry.cause.clone()),
            Traced::Took(output) => put(&mut self.took, output, entry.moment),
            _ => {}
        }
        self.latest = Some((entry.moment, entry.object, entry.what.clone()));
    }
}

fn put<T>(pins: &mut Vec<(Name, T)>, pin: &Name, value: T) {
    match pins.iter_mut().find(|(own, _)| own == pin) {
        Some((_, old)) => *old = value,
        None => pins.push((pin.clone(), value)),
    }
}

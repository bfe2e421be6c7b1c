//! An image piece by piece, for comparing states in some respects and not in others.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use wirework_graph::Name;

use super::{RouteImage, Saved, StateImage, Under, WaitImage};
use crate::Object;

/// One piece of what graphs hold between two ticks.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Holding<'a> {
    /// The object that holds it, or none for a global.
    pub object: Object,
    /// The full name of the graph that it belongs to, or nothing.
    pub graph: &'a str,
    /// What it is.
    pub what: Held<'a>,
    /// Equal for equal contents. It leaves out clocks, and is not stable from one version to the next.
    pub digest: u64,
}

/// What a [`Holding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Held<'a> {
    /// The variable of this name, with its value if that is an Int.
    Variable(&'a str, Option<i64>),
    /// The innermost state, by name.
    State(&'a str),
    /// What this node remembers, or an output of it that other flows read.
    Memory(&'a str),
    /// A flow that is inside this node, and waits for its branches, a condition or an event.
    Waiting(&'a str),
    /// A flow that waits at this node for so many more ticks, or the node's alarm.
    Timer(&'a str, u64),
    /// A flow that waits at this node for the host.
    Ticket(&'a str),
    /// An event on this port, by its full name, that is due in so many ticks.
    Letter(&'a str, u64),
    /// The connections that `event.connect` has made.
    Links,
}

impl StateImage {
    /// Visits all that graphs hold, but for random streams. `identify` gives the number that stands for an object.
    #[doc(hidden)]
    pub fn holdings<'a>(&'a self, identify: &dyn Fn(Object) -> u64, visit: &mut dyn FnMut(Holding<'a>)) {
        let digest = |salt: u64, values: &mut dyn Iterator<Item = &Saved>| {
            let mut hasher = FxHasher::default();
            salt.hash(&mut hasher);
            values.for_each(|value| value.digest(identify, &mut hasher));
            hasher.finish()
        };
        let mut tell = |object, graph, what, digest| visit(Holding { object, graph, what, digest });
        for (name, value) in &self.globals {
            tell(Object::NONE, "", Held::Variable(name, value.as_int()), digest(0, &mut [value].into_iter()));
        }
        for object in self.objects.iter().filter(|object| object.alive) {
            let own = object.handle;
            for (output, input, target) in &object.links {
                tell(own, "", Held::Links, plain(&(output.as_str(), input.as_str(), identify(*target))));
            }
            for (at, part) in (0..).zip(&object.parts) {
                for (name, value) in &part.variables {
                    tell(own, &part.graph, Held::Variable(name, value.as_int()), digest(at, &mut [value].into_iter()));
                }
                part.state.iter().for_each(|state| tell(own, &part.graph, Held::State(state), at));
                for (node, words) in &part.memory {
                    tell(own, &part.graph, Held::Memory(node), plain(&(at, words)));
                }
                for (pin, value) in &part.latest {
                    let node = pin.rsplit_once('.').map_or(pin.as_str(), |(node, _)| node);
                    let salt = plain(&(at, pin.as_str()));
                    tell(own, &part.graph, Held::Memory(node), digest(salt, &mut [value].into_iter()));
                }
            }
        }
        let mut roots: Vec<(Object, u16)> = Vec::with_capacity(self.frames.len());
        for frame in &self.frames {
            let (object, part) = match frame.under {
                Under::Frame(parent) => roots.get(parent as usize).copied().unwrap_or_default(),
                Under::Instance { object, part, .. } => (object, part),
            };
            roots.push((object, part));
            let what = match frame.wait {
                _ if frame.graph.is_empty() => continue,
                WaitImage::Timer(left) => Held::Timer(&frame.node, left),
                WaitImage::Ticket(_) => Held::Ticket(&frame.node),
                _ => Held::Waiting(&frame.node),
            };
            let values = &mut frame.values.iter().map(|(_, value)| value);
            tell(object, &frame.graph, what, digest(plain(&(part, frame.label)), values));
        }
        for letter in &self.letters {
            let holder = if letter.target.is_none() { letter.sender } else { letter.target };
            let digest = digest(0, &mut letter.args.iter().map(|(_, value)| value));
            match &letter.route {
                RouteImage::Alarm(part, node) => {
                    let graph = self.graph_of(holder, *part).map_or("", Name::as_str);
                    tell(holder, graph, Held::Timer(node, letter.left), (*part).into());
                }
                RouteImage::Object(port)
                | RouteImage::Bubble(port)
                | RouteImage::All(port)
                | RouteImage::Part(_, port) => tell(holder, "", Held::Letter(port, letter.left), digest),
            }
        }
    }

    fn graph_of(&self, object: Object, part: u16) -> Option<&Name> {
        let at = self.objects.binary_search_by_key(&object, |object| object.handle).ok()?;
        Some(&self.objects[at].parts.get(usize::from(part))?.graph)
    }
}

fn plain(value: &impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

//! What nodes have done, as the text that `MatchTrace` stores: a line for each time that a node ran.
//!
//! It has no serials, so that one more object in a level changes no line.

use std::collections::{BTreeMap, BTreeSet};

use wirework_graph::Name;
use wirework_graph::document::{Document, Graph};
use wirework_graph::model::Schema;
use wirework_graph::text::harmless;
use wirework_vm::{Glimpse, Location, Machine, Object, Output, TraceEntry, Traced, Value, Variable};

use crate::failure::{Outcome, failure};
use crate::scope::short_name;

/// Nobody would review a longer one.
const MOST_LINES: usize = 100_000;

#[derive(Clone, Default)]
pub(crate) struct Transcript {
    /// The files of the only graphs that any step asks about, or none for all.
    wanted: BTreeSet<Name>,
    lines: Vec<Line>,
    /// Each object's name when it was last seen.
    names: BTreeMap<Object, Name>,
}

#[derive(Clone)]
struct Line {
    tick: u64,
    /// The object, its name and the node. A line of the log has none.
    of: Option<(Object, Name, Location)>,
    has_run: bool,
    doings: Vec<String>,
}

impl Transcript {
    /// One for steps that ask about these lists of graphs. An unknown graph is reported by its step.
    pub fn new<'a>(schema: &Schema, lists: impl Iterator<Item = &'a [Name]>) -> Self {
        let files = lists.map(|graphs| files_of(schema, graphs).ok().filter(|files| !files.is_empty()));
        let wanted = files.collect::<Option<Vec<_>>>().into_iter().flatten().flatten().collect();
        Self { wanted, ..Self::default() }
    }

    pub fn note(&mut self, vm: &Machine, entry: &TraceEntry) {
        let name = self.name(vm, entry.object);
        if self.lines.len() > MOST_LINES || !(self.wanted.is_empty() || self.wanted.contains(&entry.at.file)) {
            return;
        }
        let doing = match &entry.what {
            Traced::Ran => None,
            Traced::Took(output) => Some(format!("takes {output}")),
            Traced::Waits => Some("waits".into()),
            Traced::Read(pin, value) => Some(format!("reads {pin} = {}", self.shown(vm, value))),
            Traced::Gave(pin, value) => Some(format!("gives {pin} = {}", self.shown(vm, value))),
            Traced::Wrote(Variable::Global(name)) => Some(format!("writes global.{name}")),
            Traced::Wrote(Variable::Of(_, _, name)) => Some(format!("writes {name}")),
            Traced::Wrote(Variable::State(object, graph)) => {
                let state = vm.schema().graphs.exact(graph).and_then(|graph| vm.state_of(*object, graph));
                Some(state.map_or("changes state".into(), |state| format!("goes to {state}")))
            }
            Traced::Ignored => Some("is busy".into()),
            Traced::Faulted => Some("faults".into()),
            _ => return,
        };
        let (of, runs) = (Some((entry.object, name, entry.at.clone())), doing.is_none());
        match self.lines.last_mut().filter(|line| line.tick == entry.tick && line.of == of && !(line.has_run && runs)) {
            Some(line) => {
                line.has_run |= runs;
                line.doings.extend(doing);
            }
            None => self.lines.push(Line { tick: entry.tick, of, has_run: runs, doings: Vec::from_iter(doing) }),
        }
    }

    pub fn note_output(&mut self, output: &Output) {
        if let Output::Log { tick, text, .. } = output
            && self.wanted.is_empty()
            && self.lines.len() <= MOST_LINES
        {
            self.lines.push(Line { tick: *tick, of: None, has_run: true, doings: vec![format!("log: {text:?}")] });
        }
    }

    /// The lines of these graphs, or all with the log. It then begins afresh.
    pub fn take(&mut self, schema: &Schema, graphs: &[Name]) -> Outcome<String> {
        let (files, lines) = (files_of(schema, graphs)?, std::mem::take(&mut self.lines));
        if lines.len() > MOST_LINES {
            let advice = "name the graphs that matter, as in `MatchTrace(\"name\", [\"door\"])`".into();
            return Err(failure(format!("the trace has more than {MOST_LINES} lines"), [advice]));
        }
        let is_wanted =
            |line: &&Line| files.is_empty() || line.of.as_ref().is_some_and(|of| files.contains(&of.2.file));
        Ok(lines.iter().filter(is_wanted).map(|line| harmless(&line.text()).into_owned() + "\n").collect())
    }

    fn name(&mut self, vm: &Machine, object: Object) -> Name {
        match short_name(vm, object) {
            _ if object.is_none() => "none".into(),
            "" => self.names.get(&object).cloned().unwrap_or_else(|| "gone".into()),
            name => self.names.entry(object).insert_entry(name.into()).get().clone(),
        }
    }

    fn shown(&mut self, vm: &Machine, value: &Glimpse) -> String {
        match value {
            Glimpse::Whole(Value::Object(object)) => self.name(vm, *object).to_string(),
            other => other.to_string(),
        }
    }
}

impl Line {
    fn text(&self) -> String {
        let (tick, doings) = (self.tick, self.doings.join(", "));
        let Some((_, object, at)) = &self.of else { return format!("{tick} {doings}") };
        let graph = at.file.rsplit('/').next().and_then(|file| file.strip_suffix(Graph::SUFFIX)).unwrap_or(&at.file);
        format!("{tick} {object}: {graph}.{} {}", at.node, if doings.is_empty() { "runs" } else { &doings })
    }
}

fn files_of(schema: &Schema, graphs: &[Name]) -> Outcome<BTreeSet<Name>> {
    let file = |name: &Name| {
        let graph = schema.graphs.get(name).ok_or_else(|| {
            let unknown = failure(format!("there is no graph `{name}`"), []).diagnostic;
            unknown.suggesting(name, schema.graphs.names())
        })?;
        Ok(graph.file.clone())
    };
    graphs.iter().map(file).collect()
}

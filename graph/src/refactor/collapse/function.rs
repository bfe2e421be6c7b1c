//! Collapses a selection to a function.

use std::collections::BTreeSet;

use super::{
    Outcome, Selection,
    flow::{Ends, Pin},
    node,
    values::{Crossing, Cut, fields},
    wire,
};
use crate::{
    Name, NodeId, Target, Type,
    document::{Function, Graph, Input, Node, Variable},
    edit::Edit,
    expr::is_name,
    model::{Body, Op, Root},
    refactor::{
        RefactorError,
        names::{Ids, free_name},
        needs::Needs,
    },
    signature::Catalog,
};

/// Moves the selected nodes into a new function, and puts a call in their place.
///
/// Wires from outside become parameters, and outputs that are read outside become results. If a flow can leave in more
/// than one way, the result `exit` says which, and a switch follows the call. Pure nodes alone make a pure function.
/// `random` decides the ids of new nodes.
pub fn collapse_to_function(
    graph: &Graph,
    body: &Body,
    catalog: &Catalog,
    selection: &BTreeSet<NodeId>,
    name: &str,
    random: u64,
) -> Result<Vec<Edit>, RefactorError> {
    let from = Selection::new(graph, body, catalog, selection)?;
    require_free(graph, catalog, name)?;
    let entry = entry(&from)?;
    let ends = from.ends()?;
    let mut cut = from.cut(entry.as_slice(), false)?;
    let locals = locals(&from, &cut)?;
    if entry.is_none() {
        complete_results(&from, &mut cut)?;
    }
    let mut ids = Ids::new(graph, random);
    let (start, call) = (ids.fresh("function.entry"), ids.fresh(name));
    let returns = returns(&from, &cut, &ends, entry.is_none())?;
    let exit = (ends.exits.len() > 1 || ends.exits.len() == 1 && (ends.is_silent || !ends.open.is_empty()))
        .then(|| free_name("exit", |name| cut.results.iter().any(|result| result.name == *name)));
    let builder = Builder { from: &from, cut: &cut, name: name.into(), locals, exit, ids, edits: Vec::new() };
    Ok(builder.build(entry, &ends, returns, start, call))
}

/// A `function.return` to add: the outputs that lead to it, the exit that it stands for, and what it gives.
struct Return<'a> {
    from: Vec<Pin>,
    exit: Option<&'a Name>,
    results: Vec<&'a Crossing>,
}

/// A local of the function that the selection is in, which the new function has a copy of.
struct Local {
    name: Name,
    variable: Variable,
    /// The parameter that passes its value.
    param: Name,
}

struct Builder<'a> {
    from: &'a Selection<'a>,
    cut: &'a Cut,
    name: Name,
    locals: Vec<Local>,
    /// The result that says which way the flow left, if that can vary.
    exit: Option<Name>,
    ids: Ids<'a>,
    edits: Vec<Edit>,
}

impl Builder<'_> {
    fn build(
        mut self,
        entry: Option<Pin>,
        ends: &Ends,
        returns: Vec<Return<'_>>,
        start: NodeId,
        call: NodeId,
    ) -> Vec<Edit> {
        let (from, cut) = (self.from, self.cut);
        let mut function = Function {
            params: fields(&cut.params),
            results: fields(&cut.results),
            pure: entry.is_none(),
            ..Function::default()
        };
        for Local { name, variable, param } in &self.locals {
            function.params.insert(param.clone(), variable.ty.clone());
            function.locals.insert(name.clone(), variable.clone());
        }
        function.results.extend(self.exit.clone().map(|exit| (exit, Type::Text)));
        self.edits.extend([Edit::SetFunction { name: self.name.clone(), function: Some(function) }, cut.removal(from)]);

        let ready = self.add_start(&start);
        if let Some(entry) = entry {
            self.edits.push(Edit::ConnectFlow {
                node: ready.clone(),
                output: "out".into(),
                target: from.target(entry),
            });
        }
        for (old, id, node) in cut.nodes(from, &start, &mut self.ids) {
            let (node, at) = (Node { page: Some(self.name.clone()), ..node }, from.graph.layout.get(from.id(old)));
            self.edits.push(Edit::AddNode { id, node, at: at.copied() });
        }
        for (row, end) in returns.into_iter().enumerate() {
            self.add_return(end, row, entry.is_none().then_some(&ready));
        }

        self.add_call(ends, &call);
        self.edits.extend(from.lead_in(|_| call.as_str().into()));
        for result in &cut.results {
            self.edits.extend(result.redirect(from, wire(&call, result.name.clone())));
        }
        self.edits
    }

    /// Adds the entry, and after it a step that sets each local. It gives the last of those nodes.
    fn add_start(&mut self, start: &NodeId) -> NodeId {
        let (mut last, mut column) = (start.clone(), -1 - self.locals.len() as i32);
        let first = node("function.entry", Some(&self.name), []);
        self.edits.push(Edit::AddNode { id: start.clone(), node: first, at: self.from.corner(column, 0) });
        for Local { name, param, .. } in &self.locals {
            let with = [("name", Input::Name(name.clone())), ("value", wire(start, param.clone()))];
            let (set, id) = (node("var.set", Some(&self.name), with), self.ids.fresh("var.set"));
            column += 1;
            self.edits.push(Edit::AddNode { id: id.clone(), node: set, at: self.from.corner(column, 0) });
            self.edits.push(Edit::ConnectFlow { node: last, output: "out".into(), target: id.as_str().into() });
            last = id;
        }
        last
    }

    /// `start` is the last node of the function's start, if that leads straight here.
    fn add_return(&mut self, end: Return<'_>, row: usize, start: Option<&NodeId>) {
        let mut last = node("function.return", Some(&self.name), []);
        last.args.extend(end.results.into_iter().map(Crossing::argument));
        last.args.extend(self.exit.clone().zip(end.exit).map(|(result, exit)| (result, exit.as_str().into())));
        if last.args.is_empty() {
            return;
        }
        let id = self.ids.fresh(&last.is);
        self.edits.push(Edit::AddNode { id: id.clone(), node: last, at: self.from.beyond(row) });
        let outputs = end.from.into_iter().map(|pin| (self.from.id(pin.0).clone(), self.from.output_name(pin).clone()));
        for (node, output) in outputs.chain(start.map(|start| (start.clone(), "out".into()))) {
            self.edits.push(Edit::ConnectFlow { node, output, target: id.as_str().into() });
        }
    }

    fn add_call(&mut self, ends: &Ends, id: &NodeId) {
        let page = self.from.page.as_ref();
        let mut call = node("function.call", page, [("function", Input::Name(self.name.clone()))]);
        call.args.extend(self.cut.params.iter().map(Crossing::argument));
        call.args.extend(self.locals.iter().map(|local| (local.param.clone(), Input::Expr(local.name.to_string()))));
        let mut onward = ends.exits.first().map(|exit| exit.targets.clone());
        if let Some(exit) = &self.exit {
            let mut switch = node("flow.switch", page, [("value", wire(id, exit.clone()))]);
            switch.then.extend(ends.exits.iter().map(|exit| (exit.name.clone(), exit.targets.clone())));
            let id = self.ids.fresh(&switch.is);
            onward = Some(vec![Target::from(id.as_str())]);
            self.edits.push(Edit::AddNode { id, node: switch, at: self.from.corner(1, 0) });
        }
        call.then.extend(onward.map(|targets| ("out".into(), targets)));
        self.edits.push(Edit::AddNode { id: id.clone(), node: call, at: self.from.corner(0, 0) });
    }
}

fn require_free(graph: &Graph, catalog: &Catalog, name: &str) -> Outcome {
    if !is_name(name) {
        return Err(RefactorError::BadName(name.into()));
    }
    if graph.functions.contains_key(name) || graph.states.contains_key(name) {
        return Err(RefactorError::Taken(format!("a function or state `{name}`")));
    }
    // A graph's own function hides a pure node or a struct of that name from its expressions.
    let mut with_it = graph.clone();
    with_it.functions.insert(name.into(), Function::default());
    if Needs::direct(&with_it, graph.nodes.values()).functions.contains(name) {
        let what = if catalog.functions(name).is_empty() { "something" } else { "a node" };
        return Err(RefactorError::Taken(format!("{what} that this graph calls as `{name}`")));
    }
    Ok(())
}

/// Where the function's flow starts, unless the selection is pure.
fn entry(from: &Selection<'_>) -> Outcome<Option<Pin>> {
    let Some(&any) = from.steps.first() else { return Ok(None) };
    if from.page.as_ref().and_then(|page| from.graph.functions.get(page)).is_some_and(|function| function.pure) {
        return from.refuse(any, "is a step of a pure function, where only pure nodes can be collapsed");
    }
    for &step in &from.steps {
        let node = &from.body[step];
        if matches!(node.op, Op::Return(_)) || from.body.entries.contains(&step) {
            return from.refuse(step, "belongs to the function that it is in, so leave it out");
        } else if !node.handlers.is_empty() || matches!(node.op, Op::Ports(_) | Op::Place { .. }) {
            return from.refuse(step, "starts flows of its own, so it cannot be in a function");
        } else if node.broken_from_outside {
            return from.refuse(step, "has a wire to its `break` from outside its body");
        }
    }
    match from.entries()?[..] {
        [entry] => Ok(Some(entry)),
        [first, second, ..] => {
            let (first, second, node) = (from.target(first), from.target(second), second.0);
            from.refuse(node, format!("is a second way in: a function starts at `{first}` or at `{second}`, not both"))
        }
        [] => from.refuse(any, "is in a ring that nothing leads into, so the function has no start"),
    }
}

/// The locals that the selection reads. A copy will do only for one that stays the same while the selection runs.
fn locals(from: &Selection<'_>, cut: &Cut) -> Outcome<Vec<Local>> {
    let Some(function) = from.page.as_ref().and_then(|page| from.graph.functions.get(page)) else {
        return Ok(Vec::new());
    };
    let (mut locals, may_wait) = (Vec::<Local>::new(), from.may_wait());
    for &node in &cut.inside {
        if let Some(Root::Local(index)) = from.body[node].op.place().map(|place| place.root) {
            let name = function.locals.keys().nth(index).cloned().unwrap_or_default();
            return from.refuse(node, format!("changes the local `{name}`, which another function cannot"));
        }
        for name in Needs::direct(from.graph, [from.document(node)]).locals {
            if may_wait {
                return from
                    .refuse(node, format!("reads the local `{name}`, which could change during a wait or call"));
            } else if locals.iter().all(|local| local.name != name) {
                let params = || cut.params.iter().map(|it| &it.name).chain(locals.iter().map(|it| &it.param));
                let param = free_name(&name, |name| params().any(|param| param == name));
                locals.push(Local { variable: function.locals[&name].clone(), name, param });
            }
        }
    }
    Ok(locals)
}

/// A pure function that nothing reads yet gives the outputs of its last nodes.
fn complete_results(from: &Selection<'_>, cut: &mut Cut) -> Outcome {
    if cut.results.is_empty() {
        let read: super::Nodes = cut.inside.iter().flat_map(|node| from.sources(*node)).map(|(_, it, _)| it).collect();
        for &node in cut.inside.difference(&read) {
            for (index, output) in from.body[node].shape.outputs.iter().enumerate() {
                cut.results.push(from.crossing((node, index), &output.name, &cut.results)?);
            }
        }
    }
    match from.faulting().intersection(&cut.inside).next() {
        Some(node) if cut.results.len() > 1 => {
            from.refuse(*node, "can fault, and a function would evaluate it for each of its results, needed or not")
        }
        _ => Ok(()),
    }
}

fn returns<'a>(from: &Selection<'_>, cut: &'a Cut, ends: &'a Ends, is_pure: bool) -> Outcome<Vec<Return<'a>>> {
    if is_pure {
        return Ok(vec![Return { from: Vec::new(), exit: None, results: cut.results.iter().collect() }]);
    }
    // These are read where no exit leads, as by a sequence's next step, so every end must give them.
    let otherwise = if cut.results.is_empty() { super::Nodes::new() } else { from.reached_otherwise() };
    let always: Vec<_> = cut.results.iter().filter(|result| result.is_read_by(from, &otherwise)).collect();
    if let Some(result) = always.first().filter(|_| ends.is_silent) {
        let reason = "is read later, but the function could end without giving its value, so keep that in a variable";
        return from.refuse(result.output.0, reason);
    }
    let exits = ends.exits.iter().map(|exit| {
        let is_given = |result: &&Crossing| {
            always.iter().any(|it| it.output == result.output) || result.is_read_by(from, &exit.onward)
        };
        Return {
            from: exit.from.clone(),
            exit: Some(&exit.name),
            results: cut.results.iter().filter(is_given).collect(),
        }
    });
    let open = Return { from: ends.open.clone(), exit: None, results: always.clone() };
    Ok(exits.chain(Some(open).filter(|open| !open.from.is_empty())).collect())
}

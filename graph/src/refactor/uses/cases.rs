//! Uses in tests.
//!
//! A test finds its objects as it runs, so this follows each case as far as that can be known beforehand. Where a name
//! could mean the target or something else, it is a doubt.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Walker, Wanted,
    expression::{Scope, Value},
    nodes::is_same,
};
use crate::{
    Name, Place, Type,
    document::{Input, Step, Values},
    model::{GraphId, LevelId},
    refactor::symbol::Owner,
    signature::Domain,
};

/// What the steps so far have set up.
#[derive(Default)]
pub(super) struct Case {
    /// The graphs of the object that was made last.
    subject: Vec<GraphId>,
    /// The values of `Let` steps, and the objects that were made.
    named: BTreeMap<Name, Value>,
    /// The files that those objects are named after.
    made_from: BTreeMap<Name, Owner>,
    /// The current level, unless a graph can change it.
    level: Option<LevelId>,
    can_teleport: bool,
}

impl Case {
    pub fn subject(&self) -> Vec<Vec<GraphId>> {
        vec![self.subject.clone()]
    }

    pub fn names(&self) -> impl Iterator<Item = (Name, Type)> {
        self.named.iter().map(|(name, value)| (name.clone(), value.ty.clone()))
    }

    fn scope(&self) -> Scope<'_> {
        Scope { graph: self.subject.first().copied(), case: Some(self), ..Scope::default() }
    }
}

fn objects(graphs: Vec<Vec<GraphId>>) -> Value {
    Value { objects: Some(graphs), ..Type::Object.into() }
}

/// What a step's path leads to.
#[derive(Clone, Copy)]
enum Member {
    Variable,
    Input,
    Output,
}

impl Walker<'_> {
    pub(super) fn tests(&mut self) {
        let mut nodes = self.sources.documents.graphs.values().flat_map(|graph| graph.nodes.values());
        let can_teleport = nodes.any(|node| node.is == *"level.teleport");
        for (path, written) in self.sources.tests {
            let mut tests = written.clone();
            for (name, steps) in tests.cases.iter_mut() {
                let mut case = Case { can_teleport, ..Case::default() };
                self.steps(steps, &mut case, &Place::file(path.clone()).at("cases").at(name));
            }
            self.found.revision.tests.extend((!is_same(&tests, written)).then(|| (path.clone(), tests)));
        }
    }

    fn steps(&mut self, steps: &mut [Step], case: &mut Case, list: &Place) {
        let schema = self.schema;
        for (index, step) in steps.iter_mut().enumerate() {
            let place = &list.at(index);
            match step {
                Step::Start => case.level = schema.start.filter(|_| !case.can_teleport),
                Step::Level(name) => {
                    case.level = schema.levels.find(name).filter(|_| !case.can_teleport);
                    self.files(&Domain::Level, [name], place);
                }
                Step::Graph(name, values) => self.make(&Domain::Graph, name, values, case, place),
                Step::Spawn(name, values) => self.make(&Domain::Prefab, name, values, case, place),
                Step::Let(name, text) => {
                    let value = self.source(text, case.scope(), false, place);
                    case.named.insert(name.clone(), value);
                    case.made_from.remove(name);
                }
                Step::Set(path, value) => {
                    let name = path.rsplit('.').next().unwrap_or_default().to_owned();
                    let owner = self.path(path, Member::Variable, case, place);
                    self.value(owner, &name, value, case, place);
                }
                Step::Send(path, values) | Step::Queue(path, values) | Step::Received(path, values) => {
                    let port = self.path(path, Member::Input, case, place);
                    self.arguments(port, values, case, place);
                }
                Step::Emitted(path, values) | Step::Emit(path, values) => {
                    let port = self.path(path, Member::Output, case, place);
                    self.arguments(port, values, case, place);
                }
                Step::NotEmitted(path) => drop(self.path(path, Member::Output, case, place)),
                Step::NotReceived(path) => drop(self.path(path, Member::Input, case, place)),
                Step::Fake(text, values) => {
                    let object = self.source(text, case.scope(), false, place);
                    self.object_variables(&object, values, case, place);
                }
                Step::MatchTrace(_, graphs) => self.files(&Domain::Graph, graphs, &place.at(1)),
                Step::Broadcast(name, values) => {
                    let port = schema.input(None, name).map(Owner::Port);
                    self.edit(name, place, |walker, name| {
                        port.into_iter().for_each(|it| walker.mark_path(it, name, 0))
                    });
                    self.arguments(port, values, case, place);
                }
                Step::Press(name) | Step::Hold(name) | Step::Release(name) => self.word(Owner::Action, name, place),
                Step::WalkTo(text) | Step::Talk(text) | Step::Until(text, _) | Step::Expect(text) => {
                    self.source(text, case.scope(), false, place);
                }
                Step::RepeatUntil(text, steps, _) => {
                    self.source(text, case.scope(), false, place);
                    self.steps(steps, case, &place.at(1));
                }
                _ => {}
            }
        }
    }

    fn make(&mut self, domain: &Domain, name: &mut Name, values: &mut Values, case: &mut Case, place: &Place) {
        let graphs = match domain {
            Domain::Graph => Vec::from_iter(self.schema.graphs.find(name)),
            _ => self.behaviours(name),
        };
        let object = objects(vec![graphs.clone()]);
        self.object_variables(&object, values, case, place);
        let stem = Name::from(name.rsplit('/').next().unwrap_or(name));
        case.made_from.extend(self.file_named(domain, name).map(|file| (stem.clone(), file)));
        case.named.insert(stem, object);
        case.subject = graphs;
        self.files(domain, [name], place);
    }

    fn object_variables(&mut self, object: &Value, values: &mut Values, case: &Case, place: &Place) {
        self.entries(values, &place.at(1), |walker, key, value, _| {
            let owner = walker.member_of(object, key, 0, Member::Variable);
            walker.value(owner, key.rsplit('.').next().unwrap_or(key), value, case, place);
        });
    }

    fn arguments(&mut self, port: Option<Owner>, values: &mut Values, case: &Case, place: &Place) {
        let owner = if let Some(Owner::Port(port)) = port { Some(Owner::PortParameter(port)) } else { None };
        self.entries(values, &place.at(1), |walker, name, value, _| {
            owner.into_iter().for_each(|owner| walker.mark(owner, name, 0));
            let is_parameter = matches!(walker.target.0, Owner::PortParameter(_)) && walker.target.1 == *name;
            walker.spans.is_doubtful |= is_parameter && owner.is_none();
            walker.value(owner, name, value, case, place);
        });
    }

    /// A literal or an `Expr` for a variable or parameter.
    fn value(&mut self, owner: Option<Owner>, name: &str, input: &mut Input, case: &Case, place: &Place) {
        match (input, owner) {
            (Input::Expr(text), _) => {
                self.source(text, case.scope(), owner.is_some_and(|owner| self.carries(owner, name)), place);
            }
            (input, Some(owner)) => self.given(owner, name, input, place),
            (input, None) => self.literal(input, Wanted { ty: &Type::UNKNOWN, is_name: false }, place),
        }
    }

    /// `member`, `graph.member`, `object.member`, `object.graph.member` or `global.name`.
    fn path(&mut self, path: &mut String, member: Member, case: &Case, place: &Place) -> Option<Owner> {
        let mut owner = None;
        self.edit(path, place, |walker, path| {
            owner = match path.split_once('.') {
                Some(("global", _)) if matches!(member, Member::Variable) => {
                    walker.mark_path(Owner::Global, path, 0);
                    Some(Owner::Global)
                }
                Some((first, rest)) if let Some(object) = walker.object(first, case) => {
                    walker.member_of(&object, rest, first.len() + 1, member)
                }
                _ => walker.member_of(&objects(case.subject()), path, 0, member),
            };
        });
        owner
    }

    /// The first part of a path, if it is an object.
    fn object(&mut self, name: &str, case: &Case) -> Option<Value> {
        let marked = self.spans.uses.len();
        let object = self.name_in_case(name, 0, case).filter(|value| Type::Object.matches(&value.ty));
        if object.is_none() {
            self.spans.uses.truncate(marked);
        }
        object
    }

    /// A variable of the subject, a value that the case has named, or an object.
    pub(super) fn name_in_case(&mut self, name: &str, start: usize, case: &Case) -> Option<Value> {
        let schema = self.schema;
        let variable = case.subject.iter().find_map(|graph| self.read(Owner::Variable(*graph), name, start));
        self.mark_word(case.made_from.get(name).copied().filter(|_| variable.is_none()), name, start);
        if let Some(value) = variable.or_else(|| case.named.get(name).cloned()) {
            return Some(value);
        }
        let mut placed: Vec<_> = schema.placements.iter().filter(|(.., placed)| placed.id == *name).collect();
        if placed.iter().any(|(.., placed)| Some(placed.level) == case.level) {
            placed.retain(|(.., placed)| Some(placed.level) == case.level);
        }
        self.one_of(placed.iter().map(|(.., placed)| Owner::Placement(placed.level)).collect(), name, start);
        let mut graphs: Vec<_> = placed.iter().map(|(id, ..)| self.graphs_of(*id)).collect();
        if graphs.is_empty() {
            // Any other object is named after its prefab or its graph.
            let file = self.file_named(&Domain::Prefab, name).or_else(|| self.file_named(&Domain::Graph, name));
            self.mark_word(file, name, start);
            let is_named = |path: &Name| path.rsplit('/').next() == Some(name);
            graphs.extend(schema.prefabs.iter().filter(|it| is_named(it.1)).map(|it| self.behaviours(it.1)));
            graphs.extend(schema.graphs.iter().filter(|it| is_named(it.1)).map(|it| vec![it.0]));
        }
        (!graphs.is_empty()).then(|| objects(graphs))
    }

    /// `object.name` in an expression, if that is a variable.
    pub(super) fn variable_of(&mut self, object: &Value, name: &str, start: usize) -> Option<Value> {
        // An object that is not known most likely has no variable that hides a node, such as `position`.
        let is_node = self.sources.catalog.get(&format!("object.{name}")).is_some();
        let owner =
            self.member_of(object, name, start, Member::Variable).filter(|_| !is_node || object.objects.is_some())?;
        Some(Value { slot: Some((owner, name.into())), ..self.type_of(owner, name)?.into() })
    }

    /// Marks `member` or `graph.member` of an object, and says what it is a name in.
    fn member_of(&mut self, object: &Value, path: &str, start: usize, member: Member) -> Option<Owner> {
        let (schema, name) = (self.schema, path.rsplit('.').next().unwrap_or(path));
        let event = || schema.input(None, path).filter(|_| matches!(member, Member::Input)).map(Owner::Port);
        self.mark_graph_of(path, start);
        let start = start + path.len() - name.len();
        let find = |graph| match member {
            Member::Variable => {
                schema.variable(Some(graph), path).filter(|it| it.0 == graph).map(|_| Owner::Variable(graph))
            }
            Member::Input => schema.input(Some(graph), path).map(Owner::Port),
            Member::Output => schema.output(Some(graph), path).map(Owner::Port),
        };
        if object.objects.as_ref().is_some_and(|all| all.iter().all(Vec::is_empty)) {
            return self.one_of(event().into_iter().collect(), name, start);
        }
        self.of_objects(object, name, start, find)
    }

    /// Marks a name as what `find` gives for the first graph that has it, if that is the same for all of the objects.
    pub(super) fn of_objects(
        &mut self,
        value: &Value,
        name: &str,
        start: usize,
        find: impl Fn(GraphId) -> Option<Owner>,
    ) -> Option<Owner> {
        let owners = match &value.objects {
            Some(objects) => objects.iter().filter_map(|graphs| graphs.iter().find_map(|graph| find(*graph))).collect(),
            None => self.schema.graphs.ids().filter_map(find).collect(),
        };
        self.one_of(owners, name, start)
    }

    fn one_of(&mut self, owners: BTreeSet<Owner>, name: &str, start: usize) -> Option<Owner> {
        let only = owners.first().copied().filter(|_| owners.len() == 1);
        match only {
            Some(owner) => self.mark(owner, name, start),
            None => self.spans.is_doubtful |= owners.iter().any(|owner| self.is_target(*owner, name)),
        }
        only
    }
}

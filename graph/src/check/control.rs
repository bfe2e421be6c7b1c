//! Says what a typed node does: its operation, its handlers, or the values of its outputs.

use std::sync::Arc;

use super::{
    Found,
    body::Checker,
    literal,
    node::Inputs,
    pins::{self, Subject},
    problem,
};
use crate::{
    Code, Name, Type,
    model::{
        Busy, Constant, Expr, ExprKind, Handler, Loop, Native, NodeIndex, Op, Page, PortId, Recipients, Scope,
        ScreenMode, Send, Trigger,
    },
    signature::{Control, Domain, Kind, Role, ShapeOutput, Signature},
};

pub(super) fn finish(checker: &mut Checker<'_>, node: NodeIndex, signature: &Signature, inputs: &Inputs) {
    let subject = checker.drafts[node.index()].subject.clone();
    let mut builder = Builder { checker, node, signature, inputs, subject, handlers: Vec::new() };
    let op = builder.op();
    let Builder { handlers, .. } = builder;
    let op = op.map_err(|(pin, error)| checker.report.add(checker.place(node).at("with").at(pin), error));
    let checked = &mut checker.body.nodes[node.index()];
    (checked.op, checked.handlers) = (op.unwrap_or_default(), handlers);
    if let Err(error) = belongs_on_page(checker, node, signature) {
        checker.drafts[node.index()].incomplete = true;
        checker.report.add(checker.place(node), error);
    }
}

type Built = Result<Op, (&'static str, crate::Diagnostic)>;

struct Builder<'c, 'a> {
    checker: &'c mut Checker<'a>,
    node: NodeIndex,
    signature: &'c Signature,
    inputs: &'c Inputs,
    subject: Subject,
    handlers: Vec<Handler>,
}

impl Builder<'_, '_> {
    fn find(&self, pin: &str) -> Option<Arc<Expr>> {
        Some(self.inputs.with[self.signature.inputs.iter().position(|input| input.name == *pin)?].clone())
    }

    fn pin(&self, pin: &str) -> Arc<Expr> {
        self.find(pin).unwrap_or_else(|| literal::default(Type::UNKNOWN))
    }

    /// What a literal Text pin holds.
    fn text(&self, pin: &str) -> Name {
        if let ExprKind::Constant(Constant::Text(text)) = &self.pin(pin).kind { text.clone() } else { Name::default() }
    }

    /// The parameters in `range`, with defaults for those not given.
    fn params_in(&self, range: std::ops::Range<usize>) -> Vec<Arc<Expr>> {
        let declared = &self.checker.drafts[self.node.index()].params[range.clone()];
        let value = |(given, param): (&Option<_>, &pins::Param)| {
            given.clone().unwrap_or_else(|| literal::default(param.ty.clone()))
        };
        self.inputs.params[range].iter().zip(declared).map(value).collect()
    }

    fn params(&self) -> Vec<Arc<Expr>> {
        self.params_in(0..self.inputs.params.len())
    }

    fn exposed(&self) -> impl Iterator<Item = (crate::model::GraphId, usize, Arc<Expr>)> {
        let params = self.checker.drafts[self.node.index()].params.iter().zip(&self.inputs.params);
        params
            .filter_map(|(param, given)| param.variable.zip(given.clone()))
            .map(|((graph, index), value)| (graph, index, value))
    }

    fn outputs(&self) -> &[ShapeOutput] {
        &self.checker.body[self.node].shape.outputs
    }

    /// Makes the node pure, with these values.
    fn gives(&mut self, values: Vec<Arc<Expr>>) -> Op {
        self.checker.drafts[self.node.index()].values =
            values.into_iter().map(|value| self.checker.share(self.node, value)).collect();
        Op::None
    }

    fn gives_each(&mut self, kind: impl Fn(usize) -> ExprKind, args: &[Arc<Expr>]) -> Op {
        let output = |(index, output): (usize, &ShapeOutput)| {
            Expr::new(self.node, output.ty.clone(), kind(index), args.to_vec())
        };
        self.gives(self.outputs().iter().enumerate().map(output).collect())
    }

    fn handler(&self, trigger: Trigger, output: Option<usize>, params: std::ops::Range<usize>) -> Handler {
        let busy = self.find("busy").and_then(|busy| busy.as_int()).unwrap_or(0);
        Handler {
            trigger,
            busy: [Busy::Parallel, Busy::Ignore, Busy::Restart, Busy::Queue][busy as usize],
            order: self.find("order").and_then(|order| order.as_int()).unwrap_or(0),
            when: self.find("when").filter(|when| when.kind != ExprKind::Constant(Constant::Bool(true))),
            output,
            params,
            sender: None,
        }
    }

    /// Makes the node an event whose data outputs are the event's parameters, and then the sender if it has one.
    fn event(&mut self, trigger: Trigger, has_sender: bool) -> Op {
        let params = self.outputs().len() - usize::from(has_sender);
        self.handlers
            .push(Handler { sender: has_sender.then_some(params), ..self.handler(trigger, Some(0), 0..params) });
        Op::None
    }

    /// Makes the node run its own operation for as long as its state or instance lasts.
    fn watcher(&mut self, op: Op) -> Op {
        let trigger =
            if let Page::State(_) = self.checker.body[self.node].page { Trigger::Enter } else { Trigger::Start };
        self.handlers.push(self.handler(trigger, None, 0..0));
        op
    }

    fn send(&self, to: Recipients, port: PortId) -> Op {
        Op::Send(Send { to, port, args: self.params(), delay: self.pin("delay"), priority: self.pin("priority") })
    }

    fn op(&mut self) -> Built {
        let Some(id) = self.checker.body[self.node].shape.node_type else { return Ok(Op::None) };
        let (overload, with) = (self.inputs.overload, &self.inputs.with);
        Ok(match (self.signature.kind, &self.subject) {
            (Kind::Control(control), _) => self.control(control)?,
            (Kind::Pure, _) => self.gives_each(|output| ExprKind::Node { id, overload, output }, with),
            (Kind::Event, &Subject::Port(port)) => self.event(Trigger::Port(port), false),
            (Kind::Sender, &Subject::Port(port)) => {
                let own = self.signature.inputs.iter().take_while(|pin| pin.name != *"port").count();
                let kind = ExprKind::Node { id, overload, output: 0 };
                self.send(
                    Recipients::Each(Expr::new(self.node, Type::list(Type::Object), kind, with[..own].to_vec())),
                    port,
                )
            }
            (Kind::Event | Kind::Sender, _) => Op::None,
            (Kind::Step | Kind::Wait, _) => {
                if self.signature.has_alarm {
                    self.handlers.push(Handler {
                        when: None,
                        busy: Busy::Parallel,
                        ..self.handler(Trigger::Alarm, None, 0..0)
                    });
                }
                let changes =
                    self.signature.inputs.first().is_some_and(|pin| pin.role == Role::Setting(Domain::Variable));
                let place = if changes { self.place(&with[0])? } else { None };
                Op::Native(Native { id, overload, place, args: with[usize::from(changes)..].to_vec() })
            }
        })
    }

    fn place(&self, value: &Arc<Expr>) -> Result<Option<crate::model::Place>, (&'static str, crate::Diagnostic)> {
        if !value.ty.is_known() {
            return Ok(None);
        }
        self.checker.typer(self.node).place(value).map(Some).map_err(|error| ("name", error))
    }

    fn control(&mut self, control: Control) -> Built {
        use Control as C;
        Ok(match (control, self.subject.clone()) {
            (C::Start, _) => self.event(Trigger::Start, false),
            (C::Tick, _) => self.event(Trigger::Tick, false),
            (C::Enter, _) => self.event(Trigger::Enter, false),
            (C::Exit, _) => self.event(Trigger::Exit, false),
            (C::Input | C::Any, Subject::Port(port)) => self.event(Trigger::Port(port), true),
            (C::WhenTrue, _) => self.watcher(Op::WhenTrue(self.pin("condition"))),
            (C::OnChange, _) => self.watcher(Op::OnChange(self.pin("value"))),
            (C::After, _) => self.watcher(Op::Wait(self.pin("seconds"))),
            (C::Emit, Subject::Port(port)) => Op::Emit(port, self.params()),
            (C::Send, Subject::Port(port)) => self.send(Recipients::Object(self.pin("target")), port),
            (C::Bubble, Subject::Port(port)) => self.send(Recipients::Bubble(self.pin("target")), port),
            (C::Broadcast, Subject::Port(port)) => self.send(Recipients::All, port),
            (C::Consume, _) => Op::Consume,
            (C::Cancel, Subject::Port(port)) => Op::Cancel(port),
            (C::Connect | C::Disconnect, Subject::Link(output, input)) => {
                self.linkable(output, input).map_err(|error| ("input", error))?;
                Op::Link {
                    connect: control == C::Connect,
                    source: self.pin("source"),
                    output,
                    target: self.pin("target"),
                    input,
                }
            }
            (C::Branch, _) => Op::Branch(self.pin("condition")),
            (C::Switch, _) => self.switch()?,
            (C::Sequence, _) => Op::Sequence,
            (C::For, _) => Op::Loop(Loop::For { from: self.pin("from"), to: self.pin("to"), step: self.pin("step") }),
            (C::ForEach, _) => Op::Loop(Loop::Each(self.pin("list"))),
            (C::ForEntries, _) => Op::Loop(Loop::Each(self.pin("map"))),
            (C::While, _) => Op::Loop(Loop::While(self.pin("condition"))),
            (C::Tween, _) => {
                let ease = self.pin("ease").as_int().unwrap_or(0) as usize;
                Op::Loop(Loop::Tween { from: self.pin("from"), to: self.pin("to"), seconds: self.pin("seconds"), ease })
            }
            (C::Race, _) => Op::Scope(Scope::Race(
                self.checker.body[self.node].shape.flow_out.iter().filter_map(|pin| pins::number(pin)).collect(),
            )),
            (C::Cutscene, _) => Op::Scope(Scope::Cutscene {
                skippable: self.pin("skippable").kind == ExprKind::Constant(Constant::Bool(true)),
            }),
            (C::InputLock, _) => Op::Scope(Scope::InputLock),
            (C::Stage, _) => Op::Scope(Scope::Stage { name: self.text("name"), text: self.text("text") }),
            (C::Open, Subject::Graph(graph, _)) => {
                let modes = [ScreenMode::Pause, ScreenMode::Cover, ScreenMode::Over];
                let mode = modes[self.pin("mode").as_int().unwrap_or(0) as usize];
                Op::Open { graph, mode, variables: self.exposed().map(|(_, index, value)| (index, value)).collect() }
            }
            (C::Detach, _) => Op::Detach,
            (C::Wait, _) => Op::Wait(self.pin("seconds")),
            (C::WaitUntil, _) => Op::WaitUntil(self.pin("condition")),
            (C::WaitEvent, Subject::Port(port)) => Op::WaitEvent { port, from: self.pin("from") },
            (C::Get | C::GetOther, _) => self.gives(vec![self.pin("name")]),
            (C::Set | C::SetOther, _) => {
                self.place(&self.pin("name"))?.map_or(Op::None, |place| Op::Set(place, self.pin("value")))
            }
            (C::Formula, _) => self.gives(vec![self.pin("value")]),
            (C::Capture, _) => Op::Capture(self.pin("value")),
            (C::Make, Subject::Struct(_)) => self.gives_each(|_| ExprKind::Build, &self.params()),
            (C::Split, _) => self.split()?,
            (C::Spawn, Subject::Prefab(prefab)) => {
                Op::Spawn { prefab, position: self.pin("position"), variables: self.exposed().collect() }
            }
            (C::Ports, Subject::Placement(placement, pins)) => {
                self.port_handlers(&pins, 1, |port| Trigger::Placement(port, placement));
                let to =
                    Recipients::Object(Expr::new(self.node, Type::Object, ExprKind::Placement(placement), Vec::new()));
                let (delay, priority) = (literal::default(Type::Float), literal::int(0));
                let sends = |(ports, args): (&[PortId], Vec<_>)| {
                    let send = |&port| Send {
                        to: to.clone(),
                        port,
                        args: args.clone(),
                        delay: delay.clone(),
                        priority: priority.clone(),
                    };
                    ports.iter().map(send).collect()
                };
                Op::Ports(self.port_args(&pins).into_iter().map(sends).collect())
            }
            (C::Place, Subject::Graph(graph, pins)) => {
                self.port_handlers(&pins, 0, Trigger::Part);
                let inputs = self.port_args(&pins).into_iter().map(|(ports, args)| (ports[0], args)).collect();
                Op::Place { graph, variables: self.exposed().map(|(_, index, value)| (index, value)).collect(), inputs }
            }
            (C::Return, _) => Op::Return(self.params()),
            (C::Call, Subject::Function(function)) if self.checker.schema.functions[function].pure => {
                self.gives_each(|result| ExprKind::Call(function, result), &self.params())
            }
            (C::Call, Subject::Function(function)) => Op::Call(function, self.params()),
            (C::Go, Subject::State(state)) => Op::Go(state),
            (C::InState, Subject::State(state)) => self.gives_each(|_| ExprKind::InState(state), &[]),
            // A function's entry, or a node whose setting has been reported.
            _ => Op::None,
        })
    }

    fn linkable(&self, output: PortId, input: PortId) -> Found<()> {
        let schema = self.checker.schema;
        let given = &schema.ports[output].params;
        match schema.ports[input]
            .params
            .iter()
            .find(|(name, ty)| !given.get(*name).is_some_and(|given| ty.accepts(given)))
        {
            Some((name, ty)) => {
                let [output, input] = [output, input].map(|port| schema.port_name(port));
                Err(problem(
                    Code::Type,
                    format!("`{input}` needs `{name}` of type {ty}, which `{output}` does not give"),
                ))
            }
            None => Ok(()),
        }
    }

    fn port_handlers(&mut self, pins: &pins::PortPins, mut first: usize, trigger: impl Fn(PortId) -> Trigger) {
        for (output, (_, ports)) in pins.outputs.iter().enumerate() {
            let params = first..first + self.checker.schema.ports[ports[0]].params.len();
            first = params.end;
            let handlers: Vec<_> =
                ports.iter().map(|port| self.handler(trigger(*port), Some(output), params.clone())).collect();
            self.handlers.extend(handlers);
        }
    }

    /// The ports behind each flow input, and their parameters.
    fn port_args<'p>(&self, pins: &'p pins::PortPins) -> Vec<(&'p [PortId], Vec<Arc<Expr>>)> {
        let mut end =
            self.checker.drafts[self.node.index()].params.iter().filter(|param| param.variable.is_some()).count();
        let args = |(_, ports): &'p (Name, Vec<PortId>)| {
            let start = end;
            end += self.checker.schema.ports[ports[0]].params.len();
            (&ports[..], self.params_in(start..end))
        };
        pins.inputs.iter().map(args).collect()
    }

    fn switch(&mut self) -> Built {
        let (value, schema) = (self.pin("value"), self.checker.schema);
        let draft = &mut self.checker.drafts[self.node.index()];
        let written = draft.document.then.keys().filter(|case| **case != *"default").cloned();
        let mut cases: Vec<(Name, Arc<Expr>)> = match &value.ty {
            Type::Enum(of) => (schema.enums.get(of).into_iter().flat_map(|found| &found.variants))
                .filter(|name| **name != *"default")
                .filter_map(|name| Some((name.clone(), literal::variant(schema, of, name).ok()?)))
                .collect(),
            Type::Int => written
                .filter_map(|case| {
                    case.parse()
                        .ok()
                        .filter(|number: &i64| number.to_string() == *case)
                        .map(|number| (case, literal::int(number)))
                })
                .collect(),
            Type::Text | Type::Any(_) => written.map(|case| (case.clone(), literal::text(case))).collect(),
            other => {
                draft.incomplete = true;
                return Err((
                    "value",
                    problem(Code::Type, format!("a switch takes an Int, Text or enum, not {other}")),
                ));
            }
        };
        cases.sort_by_key(|(_, case)| case.as_int());
        let (names, cases): (Vec<_>, _) = cases.into_iter().unzip();
        self.checker.body.nodes[self.node.index()].shape.flow_out.splice(0..0, names);
        Ok(Op::Switch { value, cases })
    }

    fn split(&mut self) -> Built {
        let value = self.pin("value");
        let structure = if let Type::Struct(name) = &value.ty { self.checker.schema.structs.get(name) } else { None };
        let Some(structure) = structure else {
            self.checker.drafts[self.node.index()].incomplete = true;
            let error = problem(Code::Type, format!("expected a struct, found {}", value.ty));
            return if value.ty.is_known() { Err(("value", error)) } else { Ok(Op::None) };
        };
        let outputs = structure.fields.iter().map(|(name, ty)| ShapeOutput { name: name.clone(), ty: ty.clone() });
        self.checker.body.nodes[self.node.index()].shape.outputs = outputs.collect();
        Ok(self.gives_each(ExprKind::Field, &[value]))
    }
}

fn belongs_on_page(checker: &Checker<'_>, node: NodeIndex, signature: &Signature) -> Found<()> {
    use Control::{After, Enter, Entry, Exit, Place, Ports, Return, Start};
    let (checked, draft) = (&checker.body[node], &checker.drafts[node.index()]);
    let problem = |rule: &str| Err(problem(Code::Misplaced, format!("`{}` {rule}", signature.id)));
    match (signature.kind, checked.page) {
        _ if checked.page == Page::Main && draft.document.page.is_some() => Ok(()),
        (Kind::Control(Entry | Return), Page::Main | Page::State(_)) => problem("must be in a function"),
        (Kind::Control(Enter | Exit | After), Page::Main | Page::Function(_)) => problem("must be in a state"),
        (Kind::Control(Start), Page::State(_)) => problem("cannot be in a state; use `state.enter`"),
        (kind, Page::Function(_)) if !checked.handlers.is_empty() || matches!(kind, Kind::Control(Ports | Place)) => {
            problem("starts flows of its own, so it cannot be in a function")
        }
        (_, Page::Function(function)) if checker.schema.functions[function].pure => {
            let local = checked.op.place().is_some_and(|place| matches!(place.root, crate::model::Root::Local(_)));
            let pure = match &checked.op {
                Op::None | Op::Branch(_) | Op::Switch { .. } | Op::Sequence | Op::Capture(_) | Op::Return(_) => true,
                Op::Loop(kind) => !matches!(kind, Loop::Tween { .. }),
                Op::Set(..) => local,
                Op::Native(_) => local && !signature.uses_context,
                _ => false,
            };
            if pure {
                Ok(())
            } else {
                problem("waits or changes more than a local, so it cannot be in a pure function")
            }
        }
        _ => Ok(()),
    }
}

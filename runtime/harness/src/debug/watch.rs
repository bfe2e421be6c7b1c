//! Evaluates expressions in a game that is being debugged.
//!
//! They have a test's names, and the values that flows have last given: `node.pin`, and the pins of the node that the
//! game has paused at.

use wirework_graph::{Name, Type, document::Input, model::Schema};
use wirework_vm::{Glimpse, Location, Object, Value};

use super::Debugger;
use crate::{
    console::explained,
    scope::{Scope, Typed, parse},
};

impl Debugger {
    /// The value of an expression, in which `self` is this object, or else what is wrong with it.
    pub fn watch(&mut self, expression: &str, object: Object) -> Result<Value, String> {
        let scope = self.scope(object, expression);
        let value = parse(expression).and_then(|syntax| scope.evaluate(&mut self.game, &syntax));
        value.map(|(_, value)| value).map_err(|failure| explained(*failure))
    }

    pub(super) fn holds(&mut self, condition: &str, object: Object) -> Result<bool, String> {
        if condition.trim().is_empty() {
            return Ok(true);
        }
        match self.watch(condition, object)? {
            Value::Bool(holds) => Ok(holds),
            other => Err(format!("a condition must be true or false, and this is {}", Glimpse::of(&other))),
        }
    }

    /// A scope with those of the debugger's own names that a text may use.
    pub(super) fn scope(&self, object: Object, text: &str) -> Scope {
        let (vm, mut scope) = (&self.game.vm, Scope::default());
        scope.subject = vm.refresh(object);
        let position = vm.position().filter(|position| position.object == object);
        let schema: &Schema = vm.schema();
        let instances = vm.instances(object);
        let files = instances.iter().map(|instance| &schema.graphs[instance.graph].file);
        // The graph that is running comes last, so that its names win.
        for file in files.chain(position.iter().map(|position| &position.at.file)) {
            for (node, sight) in self.sights.nodes(object, file).filter(|(node, _)| text.contains(node.as_str())) {
                let at = Location { file: file.clone(), node: node.clone() };
                for (pin, _) in &sight.outputs {
                    scope
                        .named
                        .extend(self.output(object, &at, pin).map(|typed| (format!("{node}.{pin}").into(), typed)));
                }
            }
        }
        for instance in instances.into_iter().filter(|instance| instance.is_placed) {
            let declared = schema.graphs[instance.graph].variables.iter().zip(instance.variables);
            scope
                .named
                .extend(declared.map(|((_, name, variable), value)| (name.clone(), (variable.ty().clone(), value))));
        }
        let Some(at) = position.map(|position| position.at) else { return scope };
        let node = self.project.documents().graphs.get(&at.file).and_then(|graph| graph.nodes.get(&at.node));
        for (name, input) in node.into_iter().flat_map(|node| node.args.iter()) {
            let Input::Wire(source) = input else { continue };
            let from = Location { file: at.file.clone(), node: source.node.clone() };
            scope.named.extend(self.output(object, &from, &source.pin).map(|typed| (name.clone(), typed)));
        }
        scope
    }

    /// The last value of a data output, unless only its start was kept.
    fn output(&self, object: Object, at: &Location, pin: &Name) -> Option<Typed> {
        let (_, Glimpse::Whole(value)) = self.sights.node(object, at)?.outputs.iter().find(|(own, _)| own == pin)?
        else {
            return None;
        };
        let shape = &self.node(at)?.shape;
        let ty: &Type = &shape.outputs[shape.output(pin)?].ty;
        Some((ty.clone(), value.clone().fit(ty)?))
    }

    /// A node of the latest project, as it was checked.
    pub(super) fn node(&self, at: &Location) -> Option<&wirework_graph::model::Node> {
        let (graph, node) = self.find(at)?;
        Some(&self.project.checked().bodies[graph.index()][node])
    }

    pub(super) fn find(&self, at: &Location) -> Option<super::why::Spot> {
        let checked = self.project.checked();
        let (graph, ..) = checked.schema.graphs.iter().find(|(.., graph)| graph.file == at.file)?;
        Some((graph, checked.bodies[graph.index()].find(&at.node)?))
    }
}

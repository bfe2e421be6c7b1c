//! Promotes a pin to a variable.

use super::{RefactorError, names::free_name, no_node, refuse};
use crate::{
    NodeId, Source, Type,
    document::{Graph, Input, Node, Variable},
    edit::{Edit, InputKey, new_node_id},
    expr::{self, Form},
    model::Body,
    signature::Role,
};

/// Words that mean something in an expression unless a variable hides them.
const MEANINGFUL: [&str; 5] = ["item", "player", "global", "const", "table"];

/// Adds a variable that is named after a data input and starts as its literal, and has the input read it.
pub fn promote(graph: &Graph, body: &Body, id: &NodeId, pin: &InputKey) -> Result<Vec<Edit>, RefactorError> {
    let (node, shape) = graph.nodes.get(id).zip(body.shape(id)).ok_or_else(|| no_node(id))?;
    let input = shape.inputs.iter().find(|input| input.name == pin.name && input.in_args == pin.in_args);
    let Some(input) = input else { return refuse(id, format!("has no input `{}`", pin.name)) };
    if !matches!(input.role, Role::Data | Role::PerItem) {
        return refuse(id, format!("needs `{}` to be fixed, so no variable can give it", pin.name));
    }
    if !input.ty.is_known() {
        return refuse(id, format!("has an error, so the type of `{}` is not known", pin.name));
    }
    let value = match pin.get(node).or(input.default.as_ref()).map(|held| literal(held, &input.ty)) {
        Some(None) => return refuse(id, format!("computes `{}`, and a variable starts as a literal", pin.name)),
        value => value.flatten(),
    };
    let is_taken = |name: &str| {
        let is_other_pin = |other: &crate::signature::ShapeInput| {
            other.in_args && other.inferred && other.name == *name && other != input
        };
        is_in_use(graph, node, name) || shape.inputs.iter().any(is_other_pin)
    };
    let name = free_name(&pin.name, is_taken);
    let variable = Variable { ty: input.ty.clone(), value, exposed: false, note: String::new() };
    Ok(vec![
        Edit::SetVariable { name: name.clone(), variable: Some(variable) },
        Edit::SetInput { node: id.clone(), pin: pin.clone(), input: Some(Input::Expr(name.to_string())) },
    ])
}

/// Adds a variable that is named after a data output, and a node `at` a position that keeps the output in it. After a
/// step with one way on, the new node runs next.
pub fn promote_output(
    graph: &Graph,
    body: &Body,
    Source { node: id, pin }: &Source,
    at: (i32, i32),
    random: u64,
) -> Result<Vec<Edit>, RefactorError> {
    let (node, shape) = graph.nodes.get(id).zip(body.shape(id)).ok_or_else(|| no_node(id))?;
    let Some(ty) = shape.output(pin).map(|index| &shape.outputs[index].ty).filter(|ty| ty.is_known()) else {
        return refuse(id, format!("has an error, so the type of `{pin}` is not known"));
    };
    let (name, set) = (free_name(pin, |name| is_in_use(graph, node, name)), new_node_id(graph, "var.set", random));
    let value = Input::Wire(Source { node: id.clone(), pin: pin.clone() });
    let with = [("name".into(), Input::Name(name.clone())), ("value".into(), value)].into_iter().collect();
    let mut keep = Node { is: "var.set".into(), page: node.page.clone(), with, ..Node::default() };
    let mut edits = Vec::new();
    if let [output] = &shape.flow_out[..] {
        keep.then.extend(node.then.get(output).map(|targets| ("out".into(), targets.clone())));
        edits.push(Edit::SetFlow { node: id.clone(), output: output.clone(), targets: vec![set.as_str().into()] });
    }
    let variable = Variable { ty: ty.clone(), value: None, exposed: false, note: String::new() };
    edits.extend([
        Edit::SetVariable { name, variable: Some(variable) },
        Edit::AddNode { id: set, node: keep, at: Some(at) },
    ]);
    Ok(edits)
}

/// Whether a name means something where a node is.
fn is_in_use(graph: &Graph, node: &Node, name: &str) -> bool {
    let function = node.page.as_ref().and_then(|page| graph.functions.get(page));
    MEANINGFUL.contains(&name)
        || graph.variables.contains_key(name)
        || function.is_some_and(|function| function.locals.contains_key(name))
}

/// What a pin holds, as a variable spells it: there, braces in text are only braces.
fn literal(input: &Input, ty: &Type) -> Option<Input> {
    Some(match (input, ty) {
        (Input::Wire(_) | Input::Expr(_), _) => return None,
        (Input::Text(text), _) => match expr::parse_text(text).ok()?.form {
            Form::Text(plain) => Input::Text(plain),
            _ => return None,
        },
        (Input::Name(name), Type::Text) => Input::Text(name.to_string()),
        (Input::List(items), Type::List(item)) if **item == Type::Text => {
            Input::List(items.iter().map(|each| literal(each, item)).collect::<Option<_>>()?)
        }
        _ => input.clone(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::refactor::testing::{applied, body, graph, problems};

    fn promoted(node: &str, pin: &str) -> Result<(String, Variable), String> {
        let before = graph(
            r#"variables: { "to": (type: Bool) }, nodes: {
                "for": (is: "flow.for", with: { "to": Int(4), "from": Expr("1") }),
                "wait": (is: "flow.wait", with: { "seconds": Int(2) }),
                "plain": (is: "var.capture", with: { "value": Text("{{a}}") }),
                "printed": (is: "var.capture", with: { "value": Text("{to}") }),
                "tick": (is: "event.tick"),
            }"#,
        );
        let (id, pin) = (NodeId::from(node), InputKey { name: pin.into(), in_args: false });
        let after = applied(&before, promote(&before, &body(&before), &id, &pin).map_err(|error| error.to_string())?);
        assert_eq!(problems(&after), [""; 0]);
        assert_eq!(body(&after).shape(node), body(&before).shape(node));
        let Some(Input::Expr(name)) = pin.get(&after.nodes[node]) else { panic!("the pin reads no variable") };
        Ok((name.clone(), after.variables[name.as_str()].clone()))
    }

    #[test]
    fn the_variable_has_the_pins_type_and_value_and_a_free_name() {
        for (node, pin, name, ty, value) in [
            ("for", "to", "to_2", Type::Int, Input::Int(4)),
            ("for", "step", "step", Type::Int, Input::Int(1)),
            ("wait", "seconds", "seconds", Type::Float, Input::Int(2)),
            ("plain", "value", "value", Type::Text, "{a}".into()),
        ] {
            let (found, variable) = promoted(node, pin).unwrap();
            assert_eq!((found.as_str(), variable.ty, variable.value), (name, ty, Some(value)));
        }
    }

    #[test]
    fn only_a_literal_data_input_can_be_promoted() {
        for (node, pin, reason) in [
            ("for", "from", "`for` computes `from`"),
            ("printed", "value", "computes `value`"),
            ("tick", "busy", "needs `busy` to be fixed"),
            ("tick", "nothing", "has no input `nothing`"),
            ("gone", "value", "there is no node `gone`"),
        ] {
            let error = promoted(node, pin).unwrap_err();
            assert!(error.contains(reason), "{error}");
        }
    }
}

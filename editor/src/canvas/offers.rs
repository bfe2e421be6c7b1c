//! What the palette offers, and how a search ranks it.

use std::{cmp::Reverse, collections::BTreeSet};

use nucleo_matcher::{
    Config, Matcher, Utf32Str,
    pattern::{AtomKind, CaseMatching, Normalization, Pattern},
};
use wirework_graph::{
    Name, NodeId, Source, Target, Type,
    document::{Input, Node},
    edit::{Edit, InputKey},
    geometry::{Diagram, PinIndex, PinKey},
    model::Placement,
    port_pins,
    signature::{Control, Domain, Kind, Role, Signature},
};

use crate::{command::new_node_id, sheet::Sheet};

/// A node that can be added: a node type, perhaps with its main setting chosen, as in "Set hp".
#[derive(Clone)]
pub struct Offer {
    pub is: Name,
    pub title: String,
    setting: Option<(Name, Name)>,
    /// The pin that the loose wire would join.
    pin: Option<Name>,
    /// Whether that pin is a port of a placed object.
    pub is_for_port: bool,
    scope: Scope,
}

/// What an offer is about. Of equal matches, they are listed in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    /// One of the graph's variables, ports or states, or a function.
    Own,
    /// Nothing yet.
    Open,
    /// Something else in the project.
    Project,
}

/// The pin that a wire was dragged from, and dropped on nothing.
#[derive(Clone)]
pub struct LooseWire {
    pub node: NodeId,
    pub key: PinKey,
    pub ty: Type,
    /// Whether the pin is its node's first flow input, which wires do not name.
    is_first: bool,
}

/// What is listed first before anything is typed.
const USUAL: [&str; 10] = [
    "event.start",
    "trigger.interact",
    "flow.branch",
    "flow.wait",
    "dialogue.say",
    "var.set",
    "var.get",
    "event.send",
    "flow.sequence",
    "debug.log",
];

/// Every offer that fits the wire, by category.
pub fn offers(sheet: &Sheet<'_>, wire: Option<&LooseWire>) -> Vec<Offer> {
    let mut signatures: Vec<_> = sheet.catalog.iter().collect();
    signatures.sort_by_key(|signature| signature.category());
    let mut offers = Vec::new();
    for signature in signatures {
        let (is, title) = (signature.id.clone(), signature.title());
        let open = Offer { is, title, setting: None, pin: None, is_for_port: false, scope: Scope::Open };
        let mut offer = |offer: Offer, generic: Option<&Type>| {
            let pin = wire.and_then(|wire| fitting_pin(signature, generic, wire));
            offers.extend((wire.is_none() || pin.is_some()).then_some(Offer { pin, ..offer }));
        };
        offer(open.clone(), None);
        let Some((pin, domain, scope)) = main_setting(signature) else { continue };
        let about = |choice: &Name| {
            let (title, setting) = (format!("{} {choice}", open.title), Some((pin.clone(), choice.clone())));
            Offer { title, setting, scope, ..open.clone() }
        };
        let mut choices = sheet.choices(domain);
        if signature.kind == Kind::Control(Control::Open) {
            // An object's behaviour is no screen, and "door open" must find the door's port.
            let attached = sheet.schema.prefabs.values().flat_map(|prefab| &prefab.behaviours);
            let behaviours = BTreeSet::from_iter(attached.map(|attached| attached.graph));
            choices.retain(|name| sheet.schema.graphs.find(name).is_some_and(|graph| !behaviours.contains(&graph)));
        }
        if signature.kind == Kind::Control(Control::Ports) {
            let placed = choices.iter().zip(sheet.schema.placements.values());
            offers.extend(placed.flat_map(|(name, placement)| of_ports(sheet, placement, wire, || about(name))));
            continue;
        }
        for choice in &choices {
            let ty = variable_type(sheet, choice).filter(|_| *domain == Domain::Variable);
            if ty.is_none_or(|ty| can_change(signature, ty)) {
                offer(about(choice), ty.filter(|_| signature.category() == "var"));
            }
        }
    }
    offers
}

/// A placed object that has ports, or else each of its ports that a wire could join.
fn of_ports(sheet: &Sheet<'_>, placed: &Placement, wire: Option<&LooseWire>, whole: impl Fn() -> Offer) -> Vec<Offer> {
    let pins = port_pins(sheet.schema, placed.behaviours.iter().map(|attached| attached.graph));
    let ports = match wire.map(|wire| &wire.key) {
        Some(PinKey::FlowOut(_)) => pins.inputs,
        Some(PinKey::FlowIn(_)) => pins.outputs,
        None if !pins.inputs.is_empty() || !pins.outputs.is_empty() => return vec![whole()],
        _ => Vec::new(),
    };
    let of_port = |(port, _)| {
        let title = format!("{}/{}: {port}", sheet.schema.levels.short_name(placed.level), placed.id);
        Offer { title, pin: Some(port), is_for_port: true, ..whole() }
    };
    ports.into_iter().map(of_port).collect()
}

/// The indices of the offers that match, best first: by title, id or synonym, and then by words of their help.
pub fn search(sheet: &Sheet<'_>, offers: &[Offer], query: &str) -> Vec<usize> {
    let query = query.trim();
    if query.is_empty() {
        let rank = |offer: &Offer| match USUAL.iter().position(|is| offer.is == **is) {
            Some(usual) if offer.setting.is_none() => usual,
            _ if offer.scope == Scope::Own && offer.is.starts_with("var.") => USUAL.len(),
            _ => USUAL.len() + 1 + offer.scope as usize,
        };
        let mut all = Vec::from_iter(0..offers.len());
        all.sort_by_cached_key(|offer| rank(&offers[*offer]));
        return all;
    }
    let pattern = |kind| Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, kind);
    let (fuzzy, words) = (pattern(AtomKind::Fuzzy), pattern(AtomKind::Substring));
    let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT), Vec::new());
    let mut score = |pattern: &Pattern, text: &str| pattern.score(Utf32Str::new(text, &mut buffer), &mut matcher);
    let lower = query.to_lowercase();
    let mut ranked = Vec::new();
    for (index, offer) in offers.iter().enumerate() {
        let help = sheet.catalog.get(&offer.is).map_or("", |signature| &signature.help);
        let by_name = score(&fuzzy, &offer.title).map(|score| score + 1).max(score(&fuzzy, &offer.is));
        let by_synonym =
            wirework_graph::signature::synonyms(&offer.is).filter(|word| word.starts_with(&lower)).map(|word| {
                // All of a synonym beats any scattered letters of a name, and the start of one ties with a name's start.
                score(&fuzzy, word).unwrap_or(0) + u32::from(word == lower)
            });
        let by_name = by_name.max(by_synonym.max());
        if let Some(score) = by_name.or_else(|| score(&words, help).map(|_| 0)) {
            let is_named = offer.is.rsplit('.').next() == Some(&lower);
            ranked.push((Reverse(score), offer.scope, !is_named, offer.title.len(), index));
        }
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., index)| index).collect()
}

impl Offer {
    pub fn is_about(&self, sheet: &Sheet<'_>, domain: &Domain, name: &Name) -> bool {
        let own = sheet.catalog.get(&self.is).and_then(main_setting).map(|(_, domain, _)| domain);
        own == Some(domain) && self.setting.as_ref().is_some_and(|(_, choice)| choice == name)
    }

    /// The new node's id, and the edits that add it and join the wire to it.
    pub fn edits(&self, sheet: &Sheet<'_>, at: (i32, i32), wire: Option<&LooseWire>) -> (NodeId, Vec<Edit>) {
        let (id, mut node) = new_node(sheet, &self.is);
        node.with.extend(self.setting.iter().map(|(pin, choice)| (pin.clone(), Input::Name(choice.clone()))));
        let add = Edit::AddNode { id: id.clone(), node, at: Some(at) };
        let join = wire.zip(self.pin.clone()).map(|(wire, pin)| wire.join(id.clone(), pin, self.is_for_port));
        (id, std::iter::once(add).chain(join).collect())
    }
}

/// A node for this page, with nothing set, and an id for it.
pub fn new_node(sheet: &Sheet<'_>, is: &str) -> (NodeId, Node) {
    let version = sheet.catalog.get(is).map(Signature::version).filter(|version| *version > 1);
    (new_node_id(sheet.graph, is), Node { is: is.into(), version, page: sheet.page.cloned(), ..Node::default() })
}

impl LooseWire {
    pub fn new(diagram: &Diagram, pin: PinIndex) -> Self {
        let spot = &diagram[pin];
        let is_generic = spot.input.as_ref().is_some_and(|input| input.inferred);
        Self {
            node: diagram.nodes[pin.node].id.clone(),
            key: spot.key.clone(),
            ty: if is_generic { Type::UNKNOWN } else { spot.ty.clone() },
            is_first: pin.pin == 0,
        }
    }

    fn join(&self, new: NodeId, pin: Name, is_port: bool) -> Edit {
        let old = self.node.clone();
        let read = |node, pin| Some(Input::Wire(Source { node, pin }));
        match self.key.clone() {
            PinKey::FlowOut(output) => {
                Edit::ConnectFlow { node: old, output, target: Target { node: new, input: is_port.then_some(pin) } }
            }
            PinKey::FlowIn(input) => {
                let target = Target { node: old, input: (!self.is_first).then_some(input) };
                Edit::ConnectFlow { node: new, output: pin, target }
            }
            PinKey::Output(output) => {
                Edit::SetInput { node: new, pin: InputKey { name: pin, in_args: false }, input: read(old, output) }
            }
            PinKey::Input(key) => Edit::SetInput { node: old, pin: key, input: read(new, pin) },
        }
    }
}

/// The setting that says what the node is about.
fn main_setting(signature: &Signature) -> Option<(&Name, &Domain, Scope)> {
    use Control::{Any, Open, Place, Ports, Send, Spawn};
    let (pin, domain) = signature.inputs.iter().find_map(|pin| match &pin.role {
        Role::Setting(domain) => Some((&pin.name, domain)),
        _ => None,
    })?;
    let scope = match (domain, signature.kind) {
        (Domain::Variable | Domain::Input | Domain::Output | Domain::Function | Domain::State, _) => Scope::Own,
        (Domain::Action, Kind::Event) => Scope::Project,
        // Many more take a port or a graph, and would list each of those again.
        (_, Kind::Control(Any | Open | Place | Ports | Send | Spawn)) => Scope::Project,
        _ => return None,
    };
    Some((pin, domain, scope))
}

fn variable_type<'a>(sheet: &Sheet<'a>, name: &str) -> Option<&'a Type> {
    let local = sheet.page.and_then(|page| sheet.graph.functions.get(page)?.locals.get(name));
    let global = || Some(sheet.schema.globals.get(name.strip_prefix("global.")?)?.ty());
    local.or(sheet.graph.variables.get(name)).map(|variable| &variable.ty).or_else(global)
}

/// A node that changes a list or a map is offered only for variables that are one.
fn can_change(signature: &Signature, variable: &Type) -> bool {
    let mut places = signature.overloads.iter().filter_map(|overload| overload.inputs.first());
    places.any(|place| !matches!(place, Type::List(_) | Type::Map(..)) || place.matches(variable))
}

/// The first pin of a node type that the wire could join. `generic` is the type of its generic pins, if known.
fn fitting_pin(signature: &Signature, generic: Option<&Type>, wire: &LooseWire) -> Option<Name> {
    let actual = |ty: &Type| generic.filter(|_| !ty.is_known()).unwrap_or(ty).clone();
    let overloads = || signature.overloads.iter();
    match wire.key {
        PinKey::FlowOut(_) if signature.flow_in.numbered => Some("1".into()),
        PinKey::FlowOut(_) => signature.flow_in.named.first().cloned(),
        PinKey::FlowIn(_) if signature.flow_out.numbered => Some("1".into()),
        PinKey::FlowIn(_) => signature.flow_out.named.first().cloned(),
        PinKey::Output(_) => (signature.inputs.iter().enumerate())
            .filter(|(_, pin)| pin.role == Role::Data && pin.name != *"when")
            .find(|(index, _)| overloads().any(|overload| actual(&overload.inputs[*index]).accepts(&wire.ty)))
            .map(|(_, pin)| pin.name.clone()),
        PinKey::Input(_) => (signature.outputs.iter().enumerate())
            .find(|(index, _)| overloads().any(|overload| wire.ty.accepts(&actual(&overload.outputs[*index]))))
            .map(|(_, name)| name.clone()),
    }
}

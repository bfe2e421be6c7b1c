//! What the palette offers, and how a search ranks it.

use nucleo_matcher::{
    Config, Matcher, Utf32Str,
    pattern::{AtomKind, CaseMatching, Normalization, Pattern},
};
use wirework_graph::{
    Name, NodeId, Source, Target, Type,
    document::{Input, Node},
    edit::{Edit, InputKey},
    geometry::{Diagram, PinIndex, PinKey},
    signature::{Domain, Role, Signature},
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
        let settings = main_setting(signature)
            .into_iter()
            .flat_map(|(pin, domain)| sheet.choices(domain).into_iter().map(|choice| Some((pin.clone(), choice))));
        for setting in std::iter::once(None).chain(settings) {
            let choice = setting.as_ref().map(|(_, choice)| choice);
            let is_about_variable = main_setting(signature).is_some_and(|(_, domain)| *domain == Domain::Variable);
            let ty = choice.filter(|_| is_about_variable).and_then(|name| variable_type(sheet, name));
            if ty.is_some_and(|ty| !can_change(signature, ty)) {
                continue;
            }
            let pin = wire.and_then(|wire| fitting_pin(signature, ty.filter(|_| signature.category() == "var"), wire));
            if wire.is_none() || pin.is_some() {
                let title =
                    choice.map_or_else(|| signature.title(), |choice| format!("{} {choice}", signature.title()));
                offers.push(Offer { is: signature.id.clone(), title, setting, pin });
            }
        }
    }
    offers
}

/// The indices of the offers that match, best first: by title, id or synonym, and then by words of their help. Of
/// equal matches, those about the graph's own variables and ports come first.
pub fn search(sheet: &Sheet<'_>, offers: &[Offer], query: &str) -> Vec<usize> {
    let query = query.trim();
    if query.is_empty() {
        let rank = |offer: &Offer| match USUAL.iter().position(|is| offer.is == **is) {
            Some(usual) if offer.setting.is_none() => usual,
            _ if offer.setting.is_some() => USUAL.len() + usize::from(!offer.is.starts_with("var.")),
            _ => USUAL.len() + 2,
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
            ranked.push((std::cmp::Reverse(score), offer.setting.is_none(), offer.title.len(), index));
        }
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., index)| index).collect()
}

impl Offer {
    pub fn is_about(&self, sheet: &Sheet<'_>, domain: &Domain, name: &Name) -> bool {
        let own = sheet.catalog.get(&self.is).and_then(main_setting).map(|(_, domain)| domain);
        own == Some(domain) && self.setting.as_ref().is_some_and(|(_, choice)| choice == name)
    }

    /// The new node's id, and the edits that add it and join the wire to it.
    pub fn edits(&self, sheet: &Sheet<'_>, at: (i32, i32), wire: Option<&LooseWire>) -> (NodeId, Vec<Edit>) {
        let (id, mut node) = new_node(sheet, &self.is);
        node.with.extend(self.setting.iter().map(|(pin, choice)| (pin.clone(), Input::Name(choice.clone()))));
        let add = Edit::AddNode { id: id.clone(), node, at: Some(at) };
        let join = wire.zip(self.pin.clone()).map(|(wire, pin)| wire.join(id.clone(), pin));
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

    fn join(&self, new: NodeId, pin: Name) -> Edit {
        let old = self.node.clone();
        let read = |node, pin| Some(Input::Wire(Source { node, pin }));
        match self.key.clone() {
            PinKey::FlowOut(output) => {
                Edit::ConnectFlow { node: old, output, target: Target { node: new, input: None } }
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

/// The setting that says what the node is about, if it chooses among the graph's own names.
fn main_setting(signature: &Signature) -> Option<(&Name, &Domain)> {
    let pin = signature.inputs.first()?;
    match &pin.role {
        Role::Setting(
            domain @ (Domain::Variable | Domain::Input | Domain::Output | Domain::Function | Domain::State),
        ) => Some((&pin.name, domain)),
        _ => None,
    }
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

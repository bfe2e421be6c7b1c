//! `wirework nodes`: the reference of node types, made from their signatures.

use wirework_graph::document::Input;
use wirework_graph::signature::{Catalog, Domain, FlowPins, Overload, Role, Signature, synonyms};
use wirework_graph::{Name, Type, nearest};

use super::{Failed, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// List only the node types whose id contains this, or that other tools call so.
    word: Option<String>,
    /// Write the list as a Markdown page.
    #[arg(long)]
    markdown: bool,
}

pub fn run(arguments: &Arguments, catalog: &Catalog) -> Result<(), Failed> {
    let word = arguments.word.as_deref().unwrap_or_default();
    let is_called =
        |node: &&Signature| node.id.contains(word) || synonyms(&node.id).any(|it| it.eq_ignore_ascii_case(word));
    let mut nodes: Vec<_> = catalog.iter().filter(is_called).collect();
    if nodes.is_empty() {
        let near = nearest(word, catalog.iter().flat_map(|node| [&node.id, node.short_name(), node.category()]));
        let help = near.map_or(String::new(), |near| format!(" (did you mean `{near}`?)"));
        terminal::say(format_args!("error: no node type has `{word}` in its id{help}"));
        return Err(Failed);
    }
    nodes.sort_by_key(|node| &node.id);
    terminal::print(&if arguments.markdown { page(&nodes) } else { nodes.into_iter().map(entry).collect() })
}

const INTRODUCTION: &str = "\
# Nodes

`wirework nodes --markdown` writes this page, and `wirework nodes WORD` looks a node up. [The language](language.md) says how
they fit together.

- A node with no flow pins is pure. An expression can call those that are not part of the language itself (`var.*`, `struct.*`,
  `object.get`) by the last part of their id.
- Inputs go in a node's `with`. One that is left out has the default shown, or else its type's. A setting, shown in angle
  brackets, holds a `Name`.
- `T` and `U` are any types, inferred from what is given. `a / b` lists a node's overloads, in the same order for each pin.
- A node that names a port, function, struct, prefab, graph or placed object gets further pins from it.
";

fn page(nodes: &[&Signature]) -> String {
    let groups: Vec<_> = nodes.chunk_by(|a, b| a.category() == b.category()).collect();
    let links: Vec<_> = groups.iter().map(|group| format!("[{0}](#{0})", group[0].category())).collect();
    let mut page = format!("{INTRODUCTION}\n{}\n", links.join(" · "));
    for group in groups {
        page += &format!("\n## {}\n\n| Node | Pins | What it does |\n|---|---|---|\n", group[0].category());
        for node in group {
            let pins = pins(node).map(|(kind, pins)| format!("{kind}: `{}`", pins.join("`, `")));
            let cells = [format!("`{}`", node.id), pins.collect::<Vec<_>>().join("<br>"), node.help.clone()];
            page += &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|").replace('\n', " ")).join(" | "));
        }
    }
    page
}

fn entry(node: &Signature) -> String {
    let pins: String = pins(node).map(|(kind, pins)| format!("    {kind:9} {}\n", pins.join(", "))).collect();
    format!("{}\n    {}\n{pins}\n", node.id, node.help)
}

/// Each kind of pin that a node has, with its pins.
fn pins(node: &Signature) -> impl Iterator<Item = (&'static str, Vec<String>)> {
    let outputs = node.outputs.iter().enumerate();
    let outputs = outputs.map(|(at, name)| format!("{name}: {}", types(node, |overload| &overload.outputs[at])));
    let kinds = [
        ("flow in", flow(&node.flow_in)),
        ("flow out", flow(&node.flow_out)),
        ("takes", (0..node.inputs.len()).map(|at| input(node, at)).collect()),
        ("gives", outputs.collect()),
    ];
    kinds.into_iter().filter(|(_, pins)| !pins.is_empty())
}

fn flow(pins: &FlowPins) -> Vec<String> {
    let numbered = ["1", "2", "…"].into_iter().filter(|_| pins.numbered);
    numbered.chain(pins.named.iter().map(Name::as_str)).map(String::from).collect()
}

fn input(node: &Signature, at: usize) -> String {
    let pin = &node.inputs[at];
    let takes = match &pin.role {
        Role::Setting(Domain::Words(words)) => {
            format!("<{}>", words.iter().map(Name::as_str).collect::<Vec<_>>().join(" | "))
        }
        Role::Setting(domain) => format!("<{}>", domain.noun()),
        Role::PerItem => types(node, |overload| match &overload.inputs[at] {
            Type::List(item) => item,
            other => other,
        }),
        Role::Data | Role::Literal => types(node, |overload| &overload.inputs[at]),
    };
    let default = match &pin.default {
        None => return format!("{}: {takes}", pin.name),
        Some(Input::Bool(value)) => value.to_string(),
        Some(Input::Int(value)) => value.to_string(),
        Some(Input::Float(value)) => value.to_string(),
        Some(Input::Text(text)) => format!("{text:?}"),
        Some(Input::Name(name)) => name.to_string(),
        Some(Input::Expr(text)) => text.clone(),
        Some(other) => wirework_graph::text::write_value(other),
    };
    format!("{}: {takes} = {default}", pin.name)
}

/// A pin's type in each overload, or once if it is always the same.
fn types<'a>(node: &'a Signature, of: impl Fn(&'a Overload) -> &'a Type) -> String {
    let all: Vec<_> = node.overloads.iter().map(|overload| generic(of(overload))).collect();
    if all.iter().all(|ty| *ty == all[0]) { all[0].clone() } else { all.join(" / ") }
}

fn generic(ty: &Type) -> String {
    match ty {
        Type::Any(0) => "T".into(),
        Type::Any(1) => "U".into(),
        Type::List(item) => format!("List({})", generic(item)),
        Type::Map(key, value) => format!("Map({}, {})", generic(key), generic(value)),
        other => other.to_string(),
    }
}

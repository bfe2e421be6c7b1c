//! The names that the console lists and completes.

use std::collections::BTreeSet;

use wirework_vm::{Machine, Object};

use crate::scope::{Scope, short_name};

/// The objects of this level and of the whole game.
pub(super) fn objects(vm: &Machine) -> BTreeSet<&str> {
    let is_here = |object: &Object| vm.level_of(*object).is_none_or(|own| Some(own) == vm.level());
    vm.objects().into_iter().filter(is_here).map(|object| short_name(vm, object)).collect()
}

/// The part of a name that a line ends in, and the names that begin with it.
pub(super) fn completions<'a>(vm: &'a Machine, line: &'a str) -> (&'a str, BTreeSet<&'a str>) {
    let schema = vm.schema();
    let path = line.rsplit(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter)).next().unwrap_or(line);
    let (owner, part) = path.rsplit_once('.').unwrap_or(("", path));
    let events = schema.project.events.keys().map(|name| name.as_str());
    let mut names = match (owner, line[..line.len() - path.len()].trim()) {
        ("", "broadcast") => events.collect(),
        ("", "") => objects(vm).into_iter().chain(["broadcast", "global", "help", "objects", "send", "set"]).collect(),
        ("", _) => objects(vm).into_iter().chain(["global"]).collect(),
        ("global", _) => schema.globals.names().collect(),
        (_, command) => {
            let object = Scope::default().member(vm, path).map_or(Object::NONE, |(object, _)| object);
            let graphs = vm.graphs_of(object).map(|graph| &schema.graphs[graph]);
            match command {
                _ if object.is_none() => BTreeSet::new(),
                "send" => graphs.flat_map(|graph| graph.inputs.names()).chain(events).collect(),
                _ => graphs.flat_map(|graph| graph.variables.names()).chain(["position"]).collect(),
            }
        }
    };
    names.retain(|name: &&str| name.starts_with(part));
    (part, names)
}

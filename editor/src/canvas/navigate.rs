//! Gets about without the pointer: from node to node, from field to field, and into what a node names.

use egui::{Context, Pos2};
use wirework_graph::{
    NodeId,
    document::Input,
    edit::InputKey,
    geometry::{PinIndex, PinKey},
};

use super::{Aim, Canvas, Side, field};
use crate::{command::Command, sheet::Sheet};

impl Canvas {
    /// Left and right follow a wire if there is one. With nothing selected, the node nearest to `near` is.
    pub(super) fn select_neighbour(&mut self, side: Side, near: Pos2) {
        let all = 0..self.view.diagram.nodes.len();
        let found = match self.selected().first() {
            Some(&node) => self.along_wire(node, side).or_else(|| self.beside(node, side)),
            None => all.min_by_key(|node| self.view.bounds(*node).distance_to_pos(near) as u64),
        };
        if let Some(id) = found.map(|node| self.view.id(node).clone()) {
            self.select([id.clone()]);
            self.aim = Some(Aim::Include(id));
        }
    }

    /// Gives the keyboard to the field that is `by` places from one of a node's, or else to its first. In a list it
    /// goes on into the next row.
    pub(super) fn focus_field(
        &mut self,
        ctx: &Context,
        sheet: &Sheet<'_>,
        node: usize,
        from: Option<&InputKey>,
        by: isize,
    ) {
        let (view, diagram) = (&self.view, &self.view.diagram);
        let rows = diagram.nodes[node].row.map_or(vec![node], |(list, _)| diagram.lists[list].rows.clone());
        let mut fields: Vec<_> = (rows.into_iter().flat_map(|row| view.pins(row)))
            .filter_map(|pin| match &diagram[pin].key {
                PinKey::Input(key) if !diagram[pin].is_wired => Some((pin, key)),
                _ => None,
            })
            .collect();
        fields.sort_by_key(|(pin, _)| (view.anchor(*pin).y as i64, diagram[*pin].label_x as i64));
        let here = fields.iter().position(|(pin, key)| pin.node == node && from.is_none_or(|from| from == *key));
        let wanted = here.and_then(|here| here.checked_add_signed(if from.is_some() { by } else { 0 }));
        if let Some((pin, key)) = wanted.and_then(|wanted| fields.get(wanted)) {
            let id = view.id(pin.node).clone();
            self.focus = Some(field::id(sheet, &id, key));
            // Tab only passes over a list.
            self.focus.into_iter().filter(|_| from.is_none()).for_each(|field| crate::widgets::open_picker(ctx, field));
            (self.selection, self.aim) = ([id.clone()].into(), Some(Aim::Include(id)));
            ctx.request_repaint();
        }
    }

    /// The node at the other end of the topmost wire on one side, with flow before data.
    fn along_wire(&self, node: usize, side: Side) -> Option<usize> {
        let diagram = &self.view.diagram;
        let ends =
            diagram.wires.iter().filter_map(|wire| diagram.ends(wire)).filter_map(|(output, input)| match side {
                Side::Right => Some((output, input)),
                Side::Left => Some((input, output)),
                Side::Top | Side::Bottom => None,
            });
        let own = ends.filter(|(own, other): &(PinIndex, PinIndex)| own.node == node && other.node != node);
        own.min_by_key(|(own, _)| (!diagram[*own].key.is_flow(), own.pin)).map(|(_, other)| other.node)
    }

    /// The nearest node on one side. One that is off to a flank counts as farther.
    fn beside(&self, node: usize, side: Side) -> Option<usize> {
        let corner = |node: usize| self.view.bounds(node).min;
        let offsets = (0..self.view.diagram.nodes.len()).map(|other| (other, corner(other) - corner(node)));
        let ahead = offsets.filter(|(_, offset)| offset.dot(side.step()) > 0.0);
        let cost = |offset: egui::Vec2| offset.dot(side.step()) + 3.0 * offset.dot(side.step().rot90()).abs();
        ahead.min_by_key(|(_, offset)| cost(*offset) as u64).map(|(other, _)| other)
    }
}

/// The commands that show the function, state or graph that a node names.
pub fn definition(sheet: &Sheet<'_>, id: &NodeId) -> Option<Vec<Command>> {
    let (node, schema) = (sheet.graph.nodes.get(id)?, sheet.schema);
    let name = |pin: &str| if let Input::Name(name) = node.with.get(pin)? { Some(name) } else { None };
    if let Some(state) = name("state").filter(|state| sheet.graph.states.contains_key(*state)) {
        return Some(vec![Command::ShowPage(Some(state.clone()))]);
    }
    if let Some(function) = name("function").and_then(|name| schema.function(sheet.id, name)) {
        let function = &schema.functions[function];
        let file = Some(&schema.graphs[function.graph].file).filter(|file| *file != sheet.file);
        let page = Command::ShowPage(Some(function.name.clone()));
        return Some(file.cloned().map(Command::ShowFile).into_iter().chain([page]).collect());
    }
    let named = ["graph", "screen", "quest"].into_iter().find_map(|pin| schema.graphs.find(name(pin)?));
    let placed = || schema.placements[schema.placement(name("object")?)?].behaviours.first().map(|first| first.graph);
    let spawned = || schema.prefabs.get(name("prefab")?)?.behaviours.first().map(|first| first.graph);
    Some(vec![Command::ShowFile(schema.graphs[named.or_else(placed).or_else(spawned)?].file.clone())])
}

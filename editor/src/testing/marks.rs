//! What coverage draws over a graph: green for what was reached, amber for a branch not taken, and red for the rest.

use wirework_graph::text::harmless;
use wirework_harness::coverage::Hits;

use crate::{
    canvas::{NodeMarks, Overlay},
    theme,
};

pub fn overlay(hits: &Hits) -> Overlay {
    let mut overlay = Overlay::default();
    for (id, count) in &hits.nodes {
        let missed = Vec::from_iter(hits.missed_branches(id).map(|output| harmless(output)));
        let (tint, outline, caption) = match count {
            0 => (theme::missed(), Some(theme::error()), Some("not reached".into())),
            _ if missed.is_empty() => (theme::covered(), None, None),
            _ => (theme::partly_covered(), Some(theme::warning()), Some(format!("never takes {}", missed.join(", ")))),
        };
        overlay.nodes.insert(id.clone(), NodeMarks { tint: Some(tint), outline, caption, ..NodeMarks::default() });
    }
    for ((from, to), _) in hits.flow_wires.iter().filter(|(_, count)| **count == 0) {
        overlay.wires.insert((from.node.clone(), from.pin.clone(), to.node.clone()), theme::error());
    }
    for (state, count) in &hits.states {
        overlay.glows.insert(state.clone(), if *count == 0 { theme::missed() } else { theme::covered() });
    }
    overlay
}

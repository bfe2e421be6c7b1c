//! Coverage as an LCOV tracefile, against the lines of the graphs' files.

use std::collections::BTreeMap;

use wirework_game::Project;
use wirework_graph::text::harmless;
use wirework_graph::{Name, Place};

use super::{Coverage, Hits, Measure, Share};
use crate::suite::lines;

impl Coverage {
    /// Each node and each state is the line where it begins, and each of a graph's functions is a function.
    ///
    /// Paths start from the working folder.
    pub fn lcov(&self, project: &Project) -> String {
        let graphs = self.graphs.iter().filter(|(_, hits)| !hits.nodes.is_empty() || !hits.states.is_empty());
        graphs.map(|(file, hits)| record(project, file, hits)).collect()
    }
}

fn record(project: &Project, file: &Name, hits: &Hits) -> String {
    let (text, whole) = (project.source().text(file).unwrap_or_default(), Place::file(file.clone()));
    let node_lines = lines(&text, hits.nodes.keys().map(|id| whole.at("nodes").at(id)));
    let state_lines = lines(&text, hits.states.keys().map(|state| whole.at("states").at(state)));
    let nodes = || hits.nodes.iter().zip(node_lines.iter().copied());
    let mut record = format!("TN:\nSF:{}\n", harmless(&project.source().shown(file)));

    let graph = project.documents().graphs.get(file);
    let entries = nodes().filter_map(|((id, hits), line)| {
        let entry = graph?.nodes.get(id).filter(|node| node.is == *"function.entry")?;
        // The format ends a name at a comma.
        Some((harmless(entry.page.as_ref()?).replace(',', " "), line, *hits))
    });
    let functions = Vec::from_iter(entries);
    record.extend(functions.iter().map(|(name, line, _)| format!("FN:{line},{name}\n")));
    record.extend(functions.iter().map(|(name, _, hits)| format!("FNDA:{hits},{name}\n")));
    record += &totals("FN", Share::of(functions.iter().map(|(.., hits)| *hits)));

    // Of the nodes on one line, each that chooses is a block.
    let mut blocks = BTreeMap::<u32, usize>::new();
    for ((id, ran), line) in nodes().filter(|((id, _), _)| hits.branches_of(id).next().is_some()) {
        let block = blocks.entry(line).and_modify(|block| *block += 1).or_default();
        for (branch, (_, taken)) in hits.branches_of(id).enumerate() {
            let taken = if *ran == 0 { "-".into() } else { taken.to_string() };
            record += &format!("BRDA:{line},{block},{branch},{taken}\n");
        }
    }
    record += &totals("BR", hits.share(Measure::Branches));

    // A line is only as covered as the least of what it holds.
    let mut by_line = BTreeMap::<u32, u64>::new();
    for (line, &hits) in node_lines.iter().zip(hits.nodes.values()).chain(state_lines.iter().zip(hits.states.values()))
    {
        by_line.entry(*line).and_modify(|least| *least = hits.min(*least)).or_insert(hits);
    }
    record.extend(by_line.iter().map(|(line, hits)| format!("DA:{line},{hits}\n")));
    record + &totals("L", Share::of(by_line.into_values())) + "end_of_record\n"
}

fn totals(prefix: &str, share: Share) -> String {
    format!("{prefix}F:{}\n{prefix}H:{}\n", share.total, share.covered)
}

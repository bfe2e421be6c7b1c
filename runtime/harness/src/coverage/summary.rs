//! Coverage as a table for a terminal.

use wirework_graph::document::{Document, Graph};
use wirework_graph::text::harmless;

use super::{Coverage, Hits, Measure, Share};

impl Coverage {
    /// A row for each graph that is not wholly covered, with what it has missed, and then the project's totals.
    pub fn summary(&self) -> String {
        let name = |file: &str| harmless(file.strip_suffix(Graph::SUFFIX).unwrap_or(file)).into_owned();
        let short = Vec::from_iter(self.graphs.iter().filter(|(_, hits)| !hits.is_complete()));
        let complete = self.graphs.len() - short.len();
        let width = short.iter().map(|(file, _)| name(file).chars().count()).fold(8, usize::max);
        let row = |title: &str, cells: [String; 4], rest: &str| {
            let cells: String = cells.iter().map(|cell| format!("{cell:>11}")).collect();
            format!("{title:width$}{cells}  {rest}").trim_end().to_owned() + "\n"
        };
        let counted =
            |share: Share| if share.total == 0 { "-".into() } else { format!("{}/{}", share.covered, share.total) };
        let head = if short.is_empty() { "" } else { "missed" };
        let mut table = row("coverage", Measure::ALL.map(|measure| measure.name().into()), head);
        for (file, hits) in short {
            table += &row(&name(file), Measure::ALL.map(|measure| counted(hits.share(measure))), &missed(hits));
        }
        let totals = Measure::ALL.map(|measure| self.share(measure));
        table += &row(
            "total",
            totals.map(counted),
            &format!("{complete} of {} graphs are wholly covered", self.graphs.len()),
        );
        table + &row("", totals.map(|share| share.to_string()), "")
    }
}

/// The first few nodes, states and branches.
fn missed(hits: &Hits) -> String {
    const SHOWN: usize = 3;
    let all = Vec::from_iter(hits.missed());
    let more = if all.len() > SHOWN { format!(" and {} more", all.len() - SHOWN) } else { String::new() };
    harmless(&(all[..all.len().min(SHOWN)].join(", ") + &more)).into_owned()
}

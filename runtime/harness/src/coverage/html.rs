//! Coverage as one page of HTML that needs no other file, and no script.

use wirework_game::Project;
use wirework_graph::Name;
use wirework_graph::document::{Document, Graph, wire_name};
use wirework_graph::geometry::PinKey;
use wirework_graph::picture::{Mark, Marks, Picture};

use super::{Coverage, Hits, Measure, Share};
use crate::junit::plain;

const STYLE: &str = include_str!("report.css");
const LEGEND: &str = "A node in <b class=\"all\">green</b> was reached, as often as its number says. One in \
    <b class=\"some\">amber</b> has a branch that it never took. What is <b class=\"none\">red</b> was never reached.";

impl Coverage {
    /// The totals, a table of the graphs with the least covered first, and each graph drawn with its counts.
    pub fn html(&self, project: &Project) -> String {
        let title = match plain(&project.documents().project.name) {
            name if name.is_empty() => "Coverage".into(),
            name => format!("Coverage of {name}"),
        };
        let mut graphs = Vec::from_iter(&self.graphs);
        graphs
            .sort_by_cached_key(|(_, hits)| Measure::ALL.map(|measure| (10.0 * hits.share(measure).percent()) as u32));
        let heads: String = Measure::ALL.iter().map(|measure| format!("<th>{}</th>", measure.name())).collect();
        let total = cells(|measure| self.share(measure));
        let row = |(index, (file, hits)): (usize, &(&Name, &Hits))| {
            format!(
                "<tr><td><a href=\"#graph-{index}\">{}</a></td>{}</tr>\n",
                name(file),
                cells(|measure| hits.share(measure))
            )
        };
        let rows: String = graphs.iter().enumerate().map(row).collect();
        let sections: String =
            graphs.iter().enumerate().map(|(index, (file, hits))| section(project, index, file, hits)).collect();
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1 id=\"top\">{title}</h1>\n\
             <table>\n<tr><th>graph</th>{heads}</tr>\n<tr class=\"total\"><td>All graphs</td>{total}</tr>\n{rows}</table>\n\
             <p>{LEGEND}</p>\n{sections}</body>\n</html>\n"
        )
    }
}

fn cells(share: impl Fn(Measure) -> Share) -> String {
    let cell = |share: Share| match share {
        Share { total: 0, .. } => "<td></td>".into(),
        Share { covered, total } => format!(
            "<td><span class=\"bar\"><i style=\"width:{:.1}%\"></i></span><span class=\"share\">{share}</span>\
             <small>{covered}/{total}</small></td>",
            share.percent()
        ),
    };
    Measure::ALL.map(share).map(cell).concat()
}

fn section(project: &Project, index: usize, file: &Name, hits: &Hits) -> String {
    let Some(graph) = project.documents().graphs.get(file) else { return String::new() };
    let (body, marks) = (project.checked().body(file.strip_suffix(Graph::SUFFIX).unwrap_or(file)), marks(hits));
    let svg = Picture::new(graph, body, project.library().catalog()).marked(&marks).svg();
    let missed = match hits.missed().map(|it| format!("<code>{}</code>", plain(&it))).collect::<Vec<_>>() {
        missed if missed.is_empty() => String::new(),
        missed => format!("<p>Missed: {}</p>\n", missed.join(", ")),
    };
    format!(
        "<section id=\"graph-{index}\">\n<h2>{} <a href=\"#top\">top</a> \
         <label><input type=\"checkbox\"/> full size</label></h2>\n{missed}<div class=\"graph\">{svg}</div>\n</section>\n",
        name(file)
    )
}

fn marks(hits: &Hits) -> Marks {
    let times = |count: u64| match count {
        0 => "never".into(),
        1 => "once".into(),
        _ => format!("{count} times"),
    };
    let counted =
        |count: u64| Mark::new(if count == 0 { Mark::RED } else { Mark::GREEN }).with_badge(count.to_string());
    let mut marks = Marks::default();
    for (id, &count) in &hits.nodes {
        let branches = hits.branches_of(id).map(|(output, taken)| format!("\n{output}: {}", times(taken)));
        let mut mark = counted(count).with_tooltip(format!("Reached: {}{}", times(count), String::from_iter(branches)));
        for output in hits.missed_branches(id) {
            mark.colour = Some(Mark::AMBER);
            marks.pins.insert((id.clone(), PinKey::FlowOut(output.clone())), Mark::new(Mark::RED));
        }
        marks.nodes.insert(id.clone(), mark);
    }
    for ((from, to), &count) in hits.flow_wires.iter().chain(&hits.data_wires) {
        let mark = if count == 0 { Mark::new(Mark::RED) } else { Mark::default() };
        marks.wires.insert(wire_name(from, to), mark.with_tooltip(format!("Used: {}", times(count))));
    }
    for (state, &count) in &hits.states {
        marks.states.insert(state.clone(), counted(count).with_tooltip(format!("Entered: {}", times(count))));
    }
    marks
}

fn name(file: &str) -> String {
    plain(file.strip_suffix(Graph::SUFFIX).unwrap_or(file))
}

//! Draws one page, and stacks pages into a picture.

use std::{borrow::Cow, cmp::Reverse};

use super::{
    Marks, Picture,
    colours::{CANVAS, GRID_LINE, PANEL, TEXT, WEAK},
    node::RADIUS,
    pen::{At, FONTS, Ink, Paint, Pen},
};
use crate::{
    Name, NodeId,
    document::Graph,
    geometry::{Align, Bounds, Diagram, GRID, HEADER, INSET, StateDiagram},
    signature::Catalog,
};

/// A page that has been drawn.
pub(crate) struct Panel {
    pub(super) heading: String,
    pub(super) pen: Pen,
}

/// What is drawn of one page.
pub(super) struct Page<'a> {
    pub graph: &'a Graph,
    pub catalog: &'a Catalog,
    pub marks: &'a Marks,
    pub diagram: Diagram,
}

impl Picture<'_> {
    pub(crate) fn panel(&self, name: Option<&Name>, heading: String) -> Panel {
        let Self { ref graph, body, catalog, marks } = *self;
        let shape_of = |id: &NodeId| Some(Cow::Borrowed(body?.shape(id)?));
        let (diagram, none) = (Diagram::new(graph, name, catalog, shape_of, |_| None), Marks::default());
        let page = Page { graph, catalog, marks: marks.unwrap_or(&none), diagram };
        let (mut pen, mut above) = (Pen::default(), Pen::default());
        page.comments(&mut pen, name);
        page.wires(&mut pen, &mut above);
        page.machine(&mut pen, &StateDiagram::new(graph, name, catalog));
        (0..page.diagram.nodes.len()).for_each(|node| page.node(&mut pen, &mut above, node));
        pen.markup.push_str(&above.markup);
        above.bounds.into_iter().for_each(|bounds| pen.cover(bounds));
        Panel { heading, pen }
    }
}

impl Panel {
    pub fn is_empty(&self) -> bool {
        self.pen.bounds.is_none()
    }

    fn bounds(&self) -> Bounds {
        self.pen.bounds.unwrap_or(Bounds::point([0.0; 2])).grown([MARGIN; 2])
    }
}

/// The `<svg>` element with the panels one below another.
pub(crate) fn stack(panels: Vec<Panel>) -> String {
    const BAR: f32 = 32.0;
    const HEADING: Ink = Ink::plain(15.0, TEXT);
    let wanted = |panel: &Panel| panel.bounds().size()[0].max(HEADING.width(&panel.heading).min(900.0) + 2.0 * MARGIN);
    let width = panels.iter().map(wanted).fold(2.0 * MARGIN, f32::max).ceil();
    let (mut pen, mut top) = (Pen::default(), 0.0);
    for panel in &panels {
        if !panel.heading.is_empty() {
            pen.rect(Bounds::new([0.0, top], [width, BAR]), 0.0, Paint::fill(PANEL));
            pen.text([MARGIN, top + BAR / 2.0], Align::Left, &panel.heading, HEADING, width - MARGIN);
            top += BAR;
        }
        let Bounds { min, max } = panel.bounds();
        let (min, height) = (min.map(f32::floor), (max[1] - min[1].floor()).ceil());
        pen.write(format_args!(r#"<g transform="translate({})">"#, At([0.0 - min[0], top - min[1]])));
        grid(&mut pen, Bounds::new(min, [width, height]));
        pen.write(format_args!("{}</g>", panel.pen.markup));
        top += height;
    }
    let height = top.max(2.0 * MARGIN);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" stroke-linejoin=\"round\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{CANVAS}\"/>\n{}</svg>\n",
        pen.markup
    )
}

const MARGIN: f32 = 24.0;

impl Page<'_> {
    /// The largest come first, so that they lie behind the rest.
    fn comments(&self, pen: &mut Pen, page: Option<&Name>) {
        let mut here = Vec::from_iter(self.graph.comments.iter().filter(|(_, it)| it.page.as_ref() == page));
        here.sort_by_key(|(_, comment)| Reverse(i64::from(comment.size.0) * i64::from(comment.size.1)));
        for (id, comment) in here {
            let (at, size) = ([comment.at.0, comment.at.1], [comment.size.0.max(96), comment.size.1.max(48)]);
            let (at, size) = (at.map(|at| at as f32), size.map(|side| side as f32));
            pen.group("comment", id, &[&comment.text], |pen| {
                pen.rect(Bounds::new(at, size), RADIUS, Paint::fill(WEAK).faint(0.07));
                pen.rect(Bounds::new(at, size), RADIUS, Paint::line(WEAK, 1.0).faint(0.4));
                pen.cap(Bounds::new(at, [size[0], HEADER]), RADIUS, Paint::fill(WEAK).faint(0.22));
                let (start, title) = ([at[0] + INSET, at[1] + HEADER / 2.0], comment.text.replace('\n', " "));
                pen.text(start, Align::Left, &title, Ink::plain(15.0, TEXT), size[0] - 2.0 * INSET);
            });
        }
    }
}

/// A page too large to be seen whole has no grid, whose lines would outweigh all else.
fn grid(pen: &mut Pen, area: Bounds) {
    const STEP: f32 = 8.0 * GRID;
    const MOST_LINES: f32 = 200.0;
    if area.size().iter().any(|side| *side > MOST_LINES * STEP) {
        return;
    }
    let (Bounds { min, max }, mut data) = (area, String::new());
    let lines = |axis: usize| ((min[axis] / STEP).ceil() as i32..(max[axis] / STEP).ceil() as i32).map(|n| n as f32);
    data.extend(lines(0).map(|line| format!("M{}V{}", At([line * STEP, min[1]]), max[1])));
    data.extend(lines(1).map(|line| format!("M{}H{}", At([min[0], line * STEP]), max[0])));
    if !data.is_empty() {
        pen.path(data, Paint::line(GRID_LINE, 1.0));
    }
}

//! The other panels of a picture of changes: their list, and a plan of a level that shows where they are.

use std::collections::BTreeMap;

use super::{
    Panel, Rgb,
    colours::{FIELD, NODE, WEAK},
    pen::{Ink, Paint, Pen},
};
use crate::{
    Name,
    document::Level,
    geometry::{Align, Bounds},
};

/// A level with no art: its outline, its objects, and some of its cells.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The map's size in cells, and a cell's in pixels.
    sizes: [[f32; 2]; 2],
    pub objects: BTreeMap<Name, Dot>,
    /// By row and column.
    pub cells: BTreeMap<(usize, usize), Rgb>,
}

/// An object on a plan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dot {
    /// Where its feet were and are.
    pub way: [(f64, f64); 2],
    /// Its colour, if it stands out.
    pub colour: Option<Rgb>,
}

impl Plan {
    pub fn of(level: &Level) -> Self {
        let sizes = level.tiles.as_ref().map_or([(0, 0); 2], |tiles| [tiles.size, tiles.tile_size]);
        let objects = level.objects.iter().map(|(id, it)| (id.clone(), Dot { way: [it.at; 2], colour: None }));
        Self { sizes: sizes.map(|(x, y)| [x as f32, y as f32]), objects: objects.collect(), cells: BTreeMap::new() }
    }
}

impl Panel {
    /// Lines of text, each in its colour or else faint.
    pub fn of_lines(heading: String, lines: impl Iterator<Item = (String, Option<Rgb>)>) -> Self {
        const ROOM: f32 = 1200.0;
        let mut pen = Pen::default();
        for (line, (text, colour)) in lines.enumerate() {
            let (at, ink) =
                ([0.0, line as f32 * 18.0], Ink { size: 12.0, colour: colour.unwrap_or(WEAK), is_code: true });
            pen.group("change", &line.to_string(), &[if ink.width(&text) > ROOM { &text } else { "" }], |pen| {
                let width = pen.text(at, Align::Left, &text, ink, ROOM);
                pen.cover(Bounds::new(at, [width, 0.0]));
            });
        }
        Self { heading, pen }
    }

    pub fn of_plan(Plan { sizes: [size, cell], objects, cells }: &Plan) -> Self {
        const SIDE: f32 = 900.0;
        let is_near = |dot: &Dot| dot.way.iter().all(|(x, y)| x.abs() < 1e9 && y.abs() < 1e9);
        let objects = objects.iter().filter(|(_, dot)| is_near(dot));
        let objects = objects.map(|(id, dot)| (id, dot.way.map(|(x, y)| [x as f32, y as f32]), dot.colour));
        let map = Bounds::new([0.0; 2], [size[0] * cell[0], size[1] * cell[1]]);
        let points = objects.clone().flat_map(|(_, way, _)| way);
        let [width, height] = points.map(Bounds::point).fold(map, Bounds::union).size();
        let scale = (SIDE / width.max(height).max(1.0)).min(2.0);
        let (scaled, mut pen) = (|at: [f32; 2]| at.map(|part| part * scale), Pen::default());
        pen.rect(Bounds::new([0.0; 2], scaled(map.max)), 0.0, Paint::fill(NODE));

        let cells = Vec::from_iter(cells);
        for run in cells.chunk_by(|((y, x), colour), next| (&(*y, x + 1), *colour) == *next) {
            let (&(y, x), &colour) = run[0];
            let (at, size) = ([x as f32 * cell[0], y as f32 * cell[1]], [run.len() as f32 * cell[0], cell[1]]);
            pen.rect(
                Bounds::new(scaled(at), scaled(size).map(|side| side.max(1.0))),
                0.0,
                Paint::fill(colour).faint(0.55),
            );
        }
        for (id, [from, at], mark) in objects {
            let (colour, [x, y]) = (mark.unwrap_or(WEAK), scaled(at));
            pen.group("object", id, &[id], |pen| {
                if from != at {
                    pen.shape([0.0; 2], &[scaled(from), [x, y]], Paint::line(colour, 1.5));
                }
                pen.circle([x, y], if mark.is_some() { 5.0 } else { 3.0 }, Paint::fill(colour));
                if mark.is_some() {
                    pen.tag([x, y - 16.0], Align::Middle, id, Ink::plain(11.5, colour), 160.0, FIELD);
                }
            });
        }
        Self { heading: "Plan".into(), pen }
    }
}

//! The arrows that links show as.

use std::collections::HashMap;

use egui::{Align2, Color32, Id, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, WidgetType};

use super::{
    LevelView,
    action::Tool,
    figure::{self, REACH},
    links::Link,
    overlay::{self, LINK, SHADE},
};
use crate::{theme, widgets};

impl LevelView {
    /// The link whose arrow is at a point of the screen.
    pub(super) fn link_at(&self, at: Pos2) -> Option<&Link> {
        let near = self.arrows().map(|(link, points)| (link, figure::distance(&points, at)));
        near.filter(|(_, distance)| *distance <= REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(link, _)| link)
    }

    /// One that goes through other nodes is dashed.
    pub(super) fn paint_links(&self, ui: &Ui, painter: &Painter, hovered: Option<&Link>) {
        let mut tags = Vec::new();
        for (index, (link, points)) in self.arrows().enumerate() {
            let is_chosen = self.chosen_link.as_ref() == Some(link);
            let colour = if is_chosen { theme::selected() } else { LINK };
            arrow(painter, &points, colour, link.wire.is_none());

            let (middle, ends) = (points[points.len() / 2], link.ends.map(|end| &self.figures[end]));
            let spot = Rect::from_center_size(middle, Vec2::splat(REACH));
            widgets::named(ui.interact(spot, ui.id().with(Id::new(index)), Sense::hover()), WidgetType::Other, || {
                format!("Link {}.{} to {}.{}", ends[0].name, link.output, ends[1].name, link.input)
            });
            let is_of_selection = self.selection.len() == 1 && ends.iter().any(|end| self.selection.contains(&end.id));
            if is_chosen || is_of_selection || self.tool == Tool::Link || hovered == Some(link) {
                let is_pointed_at = is_chosen || hovered == Some(link);
                tags.push((!is_pointed_at, &link.output, &link.input, middle, colour));
            }
        }
        // A tag that would cover an object or another tag is left out, unless its arrow is pointed at.
        tags.sort_by_key(|(is_spare, ..)| *is_spare);
        let ends = self.links.iter().flat_map(|link| link.ends).filter(|_| !tags.is_empty());
        let mut taken = Vec::from_iter(ends.filter_map(|end| Some(self.outline(self.figures.get(end)?))));
        for (is_spare, output, input, at, colour) in tags {
            let tag = overlay::Tag::new(painter, at, Align2::CENTER_CENTER, &format!("{output} ⏵ {input}"), colour);
            if !is_spare || !taken.iter().any(|other| other.intersects(tag.rect)) {
                taken.push(tag.rect);
                tag.paint(painter);
            }
        }
    }

    /// Each link that shows, with the points of its arrow on the screen.
    fn arrows(&self) -> impl Iterator<Item = (&Link, Vec<Pos2>)> {
        let is_shown = (self.switches.links || self.tool == Tool::Link) && !self.tool.is_for_tiles();
        let mut counts = HashMap::new();
        self.links.iter().filter(move |_| is_shown).filter_map(move |link| {
            let [from, to] = link.ends.map(|end| self.figures.get(end).map(|figure| self.outline(figure)));
            let earlier = counts.entry(link.ends).and_modify(|count| *count += 1).or_insert(0);
            let points = curve(from?, to?, *earlier);
            let bounds = Rect::from_points(&points);
            (bounds.is_finite() && bounds.intersects(self.camera.view)).then_some((link, points))
        })
    }
}

/// From one outline to another. It bends to one side, and further for each that has joined the two before it.
pub fn curve(from: Rect, to: Rect, earlier: u16) -> Vec<Pos2> {
    const PIECES: u16 = 32;
    let (start, end, apart) = (from.center(), to.center(), f32::from(earlier) * 28.0);
    let bends = if start.distance(end) < 1.0 {
        let reach = from.size().max_elem() + 30.0 + apart;
        [Vec2::new(-reach, -reach), Vec2::new(reach, -reach)].map(|bend| start + bend)
    } else {
        let aside = (end - start).normalized().rot90() * ((0.12 * start.distance(end)).clamp(12.0, 48.0) + apart);
        [0.3, 0.7].map(|share| start.lerp(end, share) + aside)
    };
    let at = |piece: u16| {
        let t = f32::from(piece) / f32::from(PIECES);
        let middle = bends[0].lerp(bends[1], t);
        start.lerp(bends[0], t).lerp(middle, t).lerp(middle.lerp(bends[1].lerp(end, t), t), t)
    };
    let outside = Vec::from_iter((0..=PIECES).map(at).filter(|point| !from.contains(*point) && !to.contains(*point)));
    if outside.len() > 3 { outside } else { (0..=PIECES).map(at).collect() }
}

pub fn arrow(painter: &Painter, points: &[Pos2], colour: Color32, is_dashed: bool) {
    let [.., before, tip] = *points else { return };
    let along = (tip - before).normalized();
    painter.line(points.into(), Stroke::new(4.0, SHADE));
    // An arrow to somewhere far out of sight would have dashes without number.
    if is_dashed && points[0].distance(tip) < 10_000.0 {
        painter.extend(Shape::dashed_line(points, Stroke::new(2.0, colour), 7.0, 5.0));
    } else {
        painter.line(points.into(), Stroke::new(2.0, colour));
    }
    let head = [tip + along * 3.0, tip - along * 9.0 - along.rot90() * 5.5, tip - along * 9.0 + along.rot90() * 5.5];
    painter.add(Shape::convex_polygon(head.into(), colour, Stroke::new(1.0, SHADE)));
}

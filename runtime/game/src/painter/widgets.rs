//! Panels, labels, images, bars and rolls.

use wirework_render::{Bounds, Brush, Canvas, Pen};
use wirework_vm::Object;
use wirework_world::map::Rgba;
use wirework_world::show::{Align, Bar, Content, Figure, Label, Roll, Widget};

use super::effects::floating;
use super::theme::rounded;
use super::{Stage, WHITE, faded, menu, mixed, opacity};

/// Those of a screen, or of the level.
pub(super) fn draw(stage: &Stage<'_>, screen: Option<usize>, canvas: &mut Canvas<'_>) {
    for (owner, widget) in stage.world.widgets(stage.machine, screen) {
        draw_widget(stage, owner, widget, canvas);
    }
}

fn draw_widget(stage: &Stage<'_>, owner: Object, widget: &Widget, canvas: &mut Canvas<'_>) {
    let shake = stage.world.widget_shake(owner, widget);
    let bounds = stage.world.bounds(stage.machine, owner, widget, stage.frame).moved((shake, 0));
    let flash = widget.hit.map_or([0; 4], |hit| faded(hit.color.0, opacity(1.0 - hit.span.progress(widget.age))));
    match &widget.content {
        Content::Panel(panel) => match panel.color {
            Some(color) => canvas.fill(bounds, color.0),
            None => stage.theme.panel(canvas, bounds, u8::MAX),
        },
        Content::Bar(bar) => draw_bar(stage, bar, bounds, canvas),
        Content::Menu(shown) => menu::draw(stage, owner, shown, false, shake, canvas),
        Content::Roll(roll) => draw_roll(stage, roll, widget.age, bounds, canvas),
        Content::Image(figure) => return draw_figure(stage, figure, widget.age, bounds, flash, canvas),
        Content::Label(label) => {
            let pen = pen(stage, label);
            let color = mixed(pen.color, [flash[0], flash[1], flash[2], pen.color[3]], f64::from(flash[3]) / 255.0);
            return draw_label(stage, widget, label, bounds, Pen { color, ..pen }, canvas);
        }
        Content::Float(label, ticks) => {
            let (risen, pen) = floating(widget.age as f64 / (*ticks).max(1) as f64, pen(stage, label));
            return draw_label(stage, widget, label, bounds.moved((0, -risen)), pen, canvas);
        }
    }
    if widget.hit.is_some() {
        rounded(canvas, bounds, flash);
    }
}

fn pen(stage: &Stage<'_>, label: &Label) -> Pen {
    let pen = stage.theme.pen(label.color.map_or(stage.theme.colors.text, |color| color.0));
    Pen { shadow: pen.shadow.filter(|_| label.has_shadow), scale: label.scale.max(1), ..pen }
}

fn draw_label(stage: &Stage<'_>, widget: &Widget, label: &Label, bounds: Bounds, pen: Pen, canvas: &mut Canvas<'_>) {
    if label.text.is_empty() {
        return;
    }
    if label.has_panel {
        stage.theme.panel(canvas, bounds, u8::MAX);
    }
    let align = match (label.align, widget.spot.anchor.halves().0) {
        (Align::Auto, 1) => Align::Center,
        (Align::Auto, 2) => Align::Right,
        (align, _) => align,
    };
    stage.theme.text(canvas, &label.text, bounds.inset(label.padding(stage.world)), align, pen);
}

fn draw_figure(stage: &Stage<'_>, figure: &Figure, age: u64, bounds: Bounds, flash: Rgba, canvas: &mut Canvas<'_>) {
    let Some(image) = stage.assets.looks.image(&figure.image) else { return };
    let (part, corner) = (figure.part(stage.world, age), (bounds.x, bounds.y));
    let brush = Brush { tint: figure.tint.0, scale: figure.scale, mirrors: figure.mirrors, ..Brush::PLAIN };
    canvas.image(image, part, corner, brush);
    if flash[3] > 0 {
        canvas.image(image, part, corner, Brush { tint: faded(flash, figure.tint.0[3]), is_silhouette: true, ..brush });
    }
}

/// What it is losing shows pale until it has eased away.
fn draw_bar(stage: &Stage<'_>, bar: &Bar, bounds: Bounds, canvas: &mut Canvas<'_>) {
    let (color, shadow) = (bar.color.0, stage.theme.colors.shadow);
    let has_outline = bounds.width.min(bounds.height) > 2;
    if has_outline {
        rounded(canvas, bounds, shadow);
    }
    let track = bounds.inset(has_outline.into());
    // Only an empty bar looks empty, and only a full one looks full.
    let up_to = |value: u16| {
        let width = (i64::from(track.width) * i64::from(value) / i64::from(Bar::FULL)) as i32;
        Bounds { width: width.max((value > 0).into()).min(track.width), ..track }
    };
    let full = up_to(bar.value.min(bar.shown));
    canvas.fill(track, mixed(shadow, color, 0.22));
    canvas.fill(up_to(bar.shown), mixed(color, WHITE, 0.7));
    canvas.fill(full, color);
    if track.height > 2 {
        canvas.fill(Bounds { height: 1, ..full }, mixed(color, WHITE, 0.35));
        canvas.fill(Bounds { y: full.bottom() - 1, height: 1, ..full }, mixed(color, shadow, 0.25));
    }
}

fn draw_roll(stage: &Stage<'_>, roll: &Roll, age: u64, bounds: Bounds, canvas: &mut Canvas<'_>) {
    let (theme, metrics, canvas) = (&stage.theme, stage.world.metrics(), &mut canvas.within(bounds));
    let (step, top) = (metrics.line_height, bounds.bottom() - roll.risen(stage.world, age));
    let rows = metrics.wrap(&roll.text, bounds.width).zip((top..bounds.bottom()).step_by(step.max(1) as usize));
    for (row, y) in rows.filter(|(_, y)| y + step > bounds.y) {
        let start = roll.text[..row.start].rfind('\n').map_or(0, |end| end + 1);
        let is_heading = roll.text[start..].starts_with("# ");
        let marker = if is_heading && start == row.start { 2 } else { 0 };
        let color = if is_heading { theme.colors.accent } else { theme.colors.text };
        // Rows fade in at the bottom, and out at the top.
        let from_edge = (y + step - bounds.y).min(bounds.bottom() - y);
        let pen = theme.pen(faded(color, opacity(f64::from(from_edge) / f64::from(2 * step))));
        theme.row(canvas, roll.text[row].get(marker..).unwrap_or_default(), Bounds { y, ..bounds }, Align::Center, pen);
    }
}

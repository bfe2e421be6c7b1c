//! Floating text, emotes and toasts.

use wirework_render::{Bounds, Canvas, Pen};
use wirework_vm::Vec2;
use wirework_world::show::{Align, Sight};

use super::theme::{Way, arrow, rounded};
use super::{Stage, faded, opacity};

/// How far floating text rises, in pixels.
const RISE: f64 = 14.0;
/// The seconds in which a toast or an emote comes or goes.
const ENTRANCE: f64 = 0.15;

/// Those of the level, which darkness does not cover.
pub(super) fn draw(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let Stage { machine, world, ref theme, .. } = *stage;
    for effect in world.effects(machine) {
        match &effect.kind {
            Sight::Float(at, text, color) => {
                let (x, y) = stage.project(Vec2::default(), *at);
                let (width, height) = world.metrics().size(text, stage.frame.width);
                let pen = theme.pen(color.map_or(theme.colors.text, |color| color.0));
                let (risen, pen) = floating(effect.span.progress(world.effect_time()), pen);
                theme.text(
                    canvas,
                    text,
                    Bounds::new(x - width / 2, y - height - risen, width, height),
                    Align::Center,
                    pen,
                );
            }
            Sight::Emote(object, text) => {
                let object = machine.refresh(*object);
                if stage.shows(object) {
                    let age = stage.seconds(world.effect_time().saturating_sub(effect.span.start));
                    let lift = (4.0 * eased(age / ENTRANCE)) as i32 - 3;
                    let head = (0, (-lift).saturating_sub(world.stature(object)));
                    bubble(stage, text, stage.project(world.position(object), head), canvas);
                }
            }
            Sight::Burst(..) | Sight::Flash(..) => {}
        }
    }
}

/// How many pixels floating text has risen so far into its life, and its pen by then.
pub(super) fn floating(progress: f64, pen: Pen) -> (i32, Pen) {
    let color = faded(pen.color, opacity(3.0 * (1.0 - progress)));
    ((RISE * eased(progress)) as i32, Pen { color, outlines: true, ..pen })
}

pub(super) fn toasts(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let (theme, padding, mut y) = (&stage.theme, stage.world.padding(), 4);
    for toast in stage.world.toasts() {
        let shown = eased(stage.seconds(toast.age.min(toast.ticks.saturating_sub(toast.age))) / ENTRANCE);
        let (width, height) = stage.world.metrics().size(&toast.text, stage.frame.width - 8 - 4 * padding);
        let room = ((f64::from(height + padding + 4) * shown) as i32).max(0);
        let text = Bounds::new((stage.frame.width - width) / 2, y + room - height - padding / 2 - 3, width, height);
        let panel =
            Bounds::new(text.x - padding - 2, text.y - padding / 2 - 1, width + 2 * padding + 3, height + padding + 2);
        theme.panel(canvas, panel, opacity(shown));
        theme.text(canvas, &toast.text, text, Align::Center, theme.pen(faded(theme.colors.text, opacity(shown))));
        y += room;
    }
}

/// A speech bubble whose tail ends at a point.
fn bubble(stage: &Stage<'_>, text: &str, (x, y): (i32, i32), canvas: &mut Canvas<'_>) {
    let (theme, colors) = (&stage.theme, stage.theme.colors);
    let (width, height) = stage.world.metrics().size(text, stage.frame.width / 2);
    let side = (width + 7).max(11) | 1;
    let outside = Bounds::new(x - side / 2, y - height - 4, side, height + 2);
    rounded(canvas, outside, colors.shadow);
    arrow(canvas, (x, outside.bottom() - 1), Way::Down, 4, colors.shadow);
    rounded(canvas, outside.inset(1), colors.text);
    arrow(canvas, (x, outside.bottom() - 2), Way::Down, 3, colors.text);
    let inside = Bounds::new(x - (width - 1) / 2, outside.y + 1, width, height);
    theme.text(canvas, text, inside, Align::Center, Pen::new(colors.shadow));
}

/// Fast at first and slow at last, from 0 to 1.
fn eased(share: f64) -> f64 {
    1.0 - (1.0 - share.min(1.0)).powi(2)
}

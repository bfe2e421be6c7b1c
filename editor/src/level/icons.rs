//! Icons, as lines through points of a square that is 16 on a side.

use egui::{Color32, Painter, Rect, Response, Sense, Stroke, Ui, WidgetInfo, WidgetType, vec2};

use super::action::{Action, Switch, Tool, Turn};
use crate::theme;

/// Each line is its points' x and y in turn.
pub type Icon = &'static [&'static [u8]];

pub const SHOWN: Icon =
    &[&[1, 8, 4, 5, 8, 4, 12, 5, 15, 8, 12, 11, 8, 12, 4, 11, 1, 8], &[7, 7, 9, 7, 9, 9, 7, 9, 7, 7]];
pub const HIDDEN: Icon = &[&[1, 7, 4, 10, 8, 11, 12, 10, 15, 7], &[4, 10, 3, 13], &[8, 11, 8, 14], &[12, 10, 13, 13]];
pub const LOCKED: Icon =
    &[&[4, 8, 12, 8, 12, 14, 4, 14, 4, 8], &[5, 8, 5, 5, 7, 3, 9, 3, 11, 5, 11, 8], &[8, 10, 8, 12]];
pub const UNLOCKED: Icon = &[&[4, 8, 12, 8, 12, 14, 4, 14, 4, 8], &[5, 8, 5, 4, 7, 2, 9, 2, 11, 4]];
pub const RAISE: Icon = &[&[8, 13, 8, 3], &[4, 7, 8, 3, 12, 7]];
pub const LOWER: Icon = &[&[8, 3, 8, 13], &[4, 9, 8, 13, 12, 9]];
pub const ADD: Icon = &[&[8, 3, 8, 13], &[3, 8, 13, 8]];
pub const REMOVE: Icon = &[&[3, 4, 13, 4], &[6, 4, 6, 2, 10, 2, 10, 4], &[4, 4, 5, 14, 11, 14, 12, 4]];
pub const SETTINGS: Icon =
    &[&[2, 4, 14, 4], &[2, 8, 14, 8], &[2, 12, 14, 12], &[5, 2, 5, 6], &[11, 6, 11, 10], &[7, 10, 7, 14]];
pub const PLAY_HERE: Icon = &[&[5, 1, 13, 6, 5, 11, 5, 1], &[2, 14, 14, 14]];
const SQUARE: &[u8] = &[2, 2, 14, 2, 14, 14, 2, 14, 2, 2];

pub fn of(action: Action) -> Icon {
    match action {
        Action::Use(Tool::Select) => &[&[4, 1, 4, 13, 7, 10, 9, 15, 11, 14, 9, 9, 13, 9, 4, 1]],
        Action::Use(Tool::Place) => {
            &[&[8, 1, 14, 4, 14, 12, 8, 15, 2, 12, 2, 4, 8, 1], &[2, 4, 8, 7, 14, 4], &[8, 7, 8, 15]]
        }
        Action::Use(Tool::Marker) => &[&[4, 15, 4, 1], &[4, 2, 13, 5, 4, 9]],
        Action::Use(Tool::Region) => {
            &[&[2, 6, 2, 2, 6, 2], &[10, 2, 14, 2, 14, 6], &[14, 10, 14, 14, 10, 14], &[6, 14, 2, 14, 2, 10]]
        }
        Action::Use(Tool::Path) => &[&[1, 14, 5, 5, 10, 11, 14, 2], &[10, 3, 14, 2, 15, 6]],
        Action::Use(Tool::Link) => {
            &[&[1, 11, 5, 11, 5, 15, 1, 15, 1, 11], &[3, 11, 4, 7, 7, 5, 14, 5], &[11, 2, 14, 5, 11, 8]]
        }
        Action::Use(Tool::Brush) => &[&[2, 14, 3, 10, 12, 1, 15, 4, 6, 13, 2, 14], &[10, 3, 13, 6]],
        Action::Use(Tool::Stamp) => {
            &[&[2, 12, 2, 9, 7, 8, 7, 6, 5, 3, 7, 1, 9, 1, 11, 3, 9, 6, 9, 8, 14, 9, 14, 12, 2, 12], &[3, 15, 13, 15]]
        }
        Action::Use(Tool::Rectangle) => &[&[1, 3, 15, 3, 15, 13, 1, 13, 1, 3]],
        Action::Use(Tool::Fill) => {
            &[&[7, 3, 12, 8, 6, 14, 1, 9, 7, 3, 5, 1], &[1, 9, 11, 9], &[14, 10, 15, 13, 14, 14, 13, 13, 14, 10]]
        }
        Action::Use(Tool::Eraser) => &[&[10, 2, 15, 7, 8, 14, 4, 14, 1, 11, 10, 2], &[5, 7, 10, 12], &[8, 14, 15, 14]],
        Action::Use(Tool::Picker) => {
            &[&[1, 15, 2, 11, 8, 5], &[1, 15, 5, 14, 11, 8], &[7, 3, 13, 9], &[9, 5, 13, 1, 15, 3, 11, 7]]
        }
        Action::Toggle(Switch::Grid) => &[&[5, 1, 5, 15], &[11, 1, 11, 15], &[1, 5, 15, 5], &[1, 11, 15, 11]],
        Action::Toggle(Switch::Snap) => &[
            &[2, 2, 2, 10, 5, 14, 11, 14, 14, 10, 14, 2, 10, 2, 10, 9, 9, 10, 7, 10, 6, 9, 6, 2, 2, 2],
            &[2, 5, 6, 5],
            &[10, 5, 14, 5],
        ],
        Action::Toggle(Switch::Collision) => &[SQUARE, &[2, 8, 8, 2], &[2, 14, 14, 2], &[8, 14, 14, 8]],
        Action::Toggle(Switch::Links) => {
            &[&[2, 5, 14, 5], &[11, 2, 14, 5, 11, 8], &[14, 11, 2, 11], &[5, 8, 2, 11, 5, 14]]
        }
        Action::Toggle(Switch::Focus) => &[&[8, 2, 15, 6, 8, 10, 1, 6, 8, 2], &[1, 10, 8, 14, 15, 10]],
        Action::Turn(Turn::Across) => &[&[6, 3, 6, 13, 1, 13, 6, 3], &[10, 3, 10, 13, 15, 13, 10, 3]],
        Action::Turn(Turn::Down) => &[&[3, 6, 13, 6, 13, 1, 3, 6], &[3, 10, 13, 10, 13, 15, 3, 10]],
        Action::Turn(Turn::Clockwise) => {
            &[&[13, 11, 10, 14, 6, 14, 2, 10, 2, 6, 6, 2, 10, 2, 14, 6], &[14, 1, 14, 6, 9, 6]]
        }
        Action::OpenGraph => {
            &[&[1, 2, 6, 2, 6, 7, 1, 7, 1, 2], &[10, 9, 15, 9, 15, 14, 10, 14, 10, 9], &[6, 4, 8, 5, 8, 11, 10, 12]]
        }
        _ => SETTINGS,
    }
}

/// A button that shows only an icon, and is known to screen readers by `label`.
pub fn button(ui: &mut Ui, icon: Icon, label: &str, is_on: bool) -> Response {
    tinted_button(ui, icon, label, is_on, theme::text())
}

pub fn tinted_button(ui: &mut Ui, icon: Icon, label: &str, is_on: bool, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(25.0, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), is_on, label));
    if is_on || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4.0, if is_on { theme::accent() } else { theme::hovered() });
    }
    paint(ui.painter(), icon, rect, colour);
    response
}

pub fn paint(painter: &Painter, icon: Icon, room: Rect, colour: Color32) {
    // Lines through the middles of pixels are sharp.
    let corner = (room.center() - vec2(8.0, 8.0)).floor() + vec2(0.5, 0.5);
    for line in icon {
        let points =
            Vec::from_iter(line.as_chunks().0.iter().map(|[x, y]| corner + vec2(f32::from(*x), f32::from(*y))));
        points.windows(2).for_each(|ends| _ = painter.line_segment([ends[0], ends[1]], Stroke::new(1.2, colour)));
    }
}

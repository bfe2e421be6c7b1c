//! Menus, and the options of choices.

use wirework_render::{Bounds, Brush, Canvas};
use wirework_vm::Object;
use wirework_world::show::{Align, Entry, Menu, MenuLayout, frame_of};

use super::theme::{Way, rounded};
use super::{Stage, faded};

/// Only the menu that takes input is `active`. The others keep a still, dim cursor.
pub(super) fn draw(
    stage: &Stage<'_>,
    owner: Object,
    menu: &Menu,
    is_active: bool,
    shake: i32,
    canvas: &mut Canvas<'_>,
) {
    let (theme, colors) = (&stage.theme, stage.theme.colors);
    let MenuLayout { panel, title, list, note } = stage.world.menu_layout(stage.machine, owner, menu, stage.frame);
    let [panel, title, list, note] = [panel, title, list, note].map(|part| part.moved((shake, 0)));
    let rule = |canvas: &mut Canvas<'_>, y| canvas.fill(Bounds { y, height: 1, ..list }, faded(colors.border, 70));
    if menu.has_panel {
        theme.panel(canvas, panel, u8::MAX);
    }
    if !title.is_empty() {
        theme.row(&mut canvas.within(title), &menu.title, title, Align::Left, theme.pen(colors.accent));
        rule(canvas, title.bottom() - Menu::RULE + 1);
    }
    if !note.is_empty() {
        rule(canvas, note.y + Menu::RULE / 2);
        let text = menu.entries.get(menu.index).map_or("", |entry| &entry.note);
        theme.text(&mut canvas.within(note), text, note.moved((0, Menu::RULE)), Align::Left, theme.pen(colors.dim));
    }
    let cursor = if is_active { colors.accent } else { colors.dim };
    for (index, entry, cell) in menu.cells(list) {
        if index == menu.index {
            rounded(canvas, cell, faded(cursor, 36));
            let bob = if is_active { stage.bob(stage.machine.tick()) } else { 0 };
            theme.mark(canvas, (cell.x + 1 + bob, cell.y + (cell.height - 1) / 2), Way::Right, cursor);
        }
        draw_entry(stage, menu, entry, cell, is_active && index == menu.index, canvas);
    }
    let (middle, (is_above, is_beneath)) = (list.x + list.width / 2, menu.has_more());
    if is_above {
        theme.mark(canvas, (middle, list.y - 1), Way::Up, cursor);
    }
    if is_beneath {
        theme.mark(canvas, (middle, list.bottom()), Way::Down, cursor);
    }
}

fn draw_entry(stage: &Stage<'_>, menu: &Menu, entry: &Entry, cell: Bounds, is_current: bool, canvas: &mut Canvas<'_>) {
    let (theme, metrics) = (&stage.theme, stage.world.metrics());
    let pen = theme.pen(match (entry.is_enabled, is_current) {
        (false, _) => theme.colors.dim,
        (true, true) => theme.colors.accent,
        (true, false) => theme.colors.text,
    });
    let sheet = stage.world.ui().icons.as_ref().and_then(|icons| stage.assets.looks.image(&icons.image));
    if let Some((sheet, icon)) = sheet.zip(entry.icon) {
        let side = menu.icon_size as u32;
        let brush = Brush { tint: faded(super::WHITE, if entry.is_enabled { u8::MAX } else { 110 }), ..Brush::PLAIN };
        let corner = (cell.x + Menu::INDENT - 1, cell.y + (cell.height - menu.icon_size) / 2);
        canvas.image(sheet, frame_of(sheet.size(), Some((side, side)), icon), corner, brush);
    }
    let indent = Menu::INDENT + menu.icon_size + i32::from(menu.icon_size > 0);
    let y = cell.y + (cell.height - metrics.line_height) / 2;
    let row = Bounds { x: cell.x + indent, y, width: cell.width - indent - 2, ..cell };
    theme.row(&mut canvas.within(cell), &entry.right, row, Align::Right, pen);
    // A text that is too long stops short of what is at the right.
    let taken = if entry.right.is_empty() { 0 } else { metrics.width(&entry.right) + 3 };
    theme.row(&mut canvas.within(Bounds { width: row.width - taken, ..row }), &entry.text, row, Align::Left, pen);
}

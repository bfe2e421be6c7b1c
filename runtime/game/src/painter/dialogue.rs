//! What waits for the player: dialogue boxes, choices and open menus.

use wirework_render::{Bounds, Brush, Canvas};
use wirework_world::show::{Align, Line, LineLayout};

use super::theme::Way;
use super::{Stage, menu};

/// Those of a screen, or of the level.
pub(super) fn draw(stage: &Stage<'_>, screen: Option<usize>, canvas: &mut Canvas<'_>) {
    let Stage { machine, world, .. } = *stage;
    let is_on_top = screen == machine.screens().len().checked_sub(1);
    let mut prompts = world.prompts(machine, screen).peekable();
    while let Some(prompt) = prompts.next() {
        let (is_active, shown_menu) = (is_on_top && prompts.peek().is_none(), prompt.shown_menu(world));
        if let Some(line) = &prompt.line {
            draw_line(stage, line, is_active && shown_menu.is_none(), canvas);
        }
        if let Some(shown) = shown_menu {
            menu::draw(stage, prompt.owner, shown, is_active, 0, canvas);
        }
    }
}

fn draw_line(stage: &Stage<'_>, line: &Line, takes_a_press: bool, canvas: &mut Canvas<'_>) {
    let (theme, world, metrics) = (&stage.theme, stage.world, stage.world.metrics());
    let LineLayout { panel, text, portrait } = line.layout(world, stage.frame);
    theme.panel(canvas, panel, u8::MAX);
    if let Some(((face, corner), image)) = portrait.zip(stage.assets.looks.image(&line.portrait)) {
        canvas.image(image, face, corner, Brush::PLAIN);
    }
    if !line.speaker.is_empty() {
        // The name's tab sits on the box's top edge, beside a portrait that stands out of that.
        let stands_out = portrait.is_some_and(|(_, (_, top))| top < panel.y);
        let (x, height) = (if stands_out { text.x - 2 } else { panel.x + 6 }, metrics.line_height + 6);
        let width = metrics.width(&line.speaker).saturating_add(13).min(panel.right() - 6 - x);
        let tab = Bounds::new(x, panel.y + 3 - height, width, height);
        theme.panel(canvas, tab, u8::MAX);
        let name = Bounds { x: x + 7, ..tab.inset(3) };
        theme.row(&mut canvas.within(tab.inset(2)), &line.speaker, name, Align::Left, theme.pen(theme.colors.accent));
    }

    // The whole page is wrapped, so that a word does not jump to the next row while it is typed.
    let page = line.page(world);
    for (row, number) in metrics.wrap(page.text, text.width).zip(0..) {
        let typed = page.text.get(row.start..row.end.min(page.typed)).unwrap_or_default();
        theme.row(
            canvas,
            typed,
            text.moved((0, number * metrics.line_height)),
            Align::Left,
            theme.pen(theme.colors.text),
        );
    }
    if takes_a_press && line.is_typed && !line.turns_by_itself() {
        let at = (text.right() + 2, panel.bottom() - world.padding() - 4 + stage.bob(line.ticks));
        theme.mark(canvas, at, Way::Down, theme.colors.accent);
    }
}

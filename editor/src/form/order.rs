//! Rows that are dragged into another order, copied and removed.

use egui::{Align, Button, CursorIcon, Layout, Popup, RichText, Sense, Ui, WidgetType, vec2};

use crate::{theme, widgets};

/// Only so many rows show at once, since each is laid out in every frame.
const PAGE: usize = 100;

enum Change {
    /// From an index, to before the row that is now at another.
    Move(usize, usize),
    Copy(usize),
    Remove(usize),
}

/// A numbered row for each item, which screen readers know as `{noun} 1{of}`. `row` is given that name, and fills it.
///
/// The number is the row's handle: it is dragged, or clicked for a menu. Items count from `first`.
pub fn ordered<T: Clone>(
    ui: &mut Ui,
    (noun, of, first): (&str, &str, usize),
    items: &mut Vec<T>,
    mut row: impl FnMut(&mut Ui, &str, &mut T),
) {
    let (count, start) = (items.len(), page_start(ui, (noun, of, first), items.len()));
    let (mut change, mut dragged, mut rects) = (None, None, Vec::new());
    // Room for the handle, and for the button that removes a row.
    let size = vec2((ui.available_width() - 46.0 - 2.0 * ui.spacing().item_spacing.x).max(0.0), 0.0);
    for (index, item) in items.iter_mut().enumerate().skip(start).take(PAGE) {
        let name = format!("{noun} {}{of}", first + index);
        let line = |ui: &mut Ui| {
            let number = Button::new(RichText::new((first + index).to_string()).small().weak());
            let handle = ui.add(number.min_size(vec2(24.0, 0.0)).sense(Sense::click_and_drag()));
            let handle = widgets::named(handle, WidgetType::Button, || format!("Move {name}"));
            let handle = handle.on_hover_cursor(CursorIcon::Grab).on_hover_text("Drag to move it, or click for more");
            if handle.dragged() || handle.drag_stopped() {
                dragged = Some((index, handle.drag_stopped()));
            }
            let picked = Popup::menu(&handle).show(|ui| menu(ui, index, count)).and_then(|menu| menu.inner);
            ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                ui.set_width(size.x);
                row(ui, &name, item);
            });
            picked
                .or(widgets::icon_button(ui, "×", &format!("Remove {name}")).clicked().then_some(Change::Remove(index)))
        };
        let shown = ui.push_id((noun, of, index), |ui| ui.horizontal_top(line).inner);
        change = change.or(shown.inner);
        rects.push(shown.response.rect);
    }
    if let (Some((from, is_dropped)), Some(pointer), Some(last)) =
        (dragged, ui.ctx().pointer_latest_pos(), rects.last())
    {
        let gap = rects.iter().take_while(|rect| rect.center().y < pointer.y).count();
        let y = rects.get(gap).map_or(last.bottom() + 1.0, |below| below.top() - 2.0);
        ui.painter().hline(last.x_range(), y, (2.0, theme::selected()));
        change = change.or(is_dropped.then_some(Change::Move(from, start + gap)));
        if !ui.clip_rect().y_range().contains(pointer.y) {
            ui.scroll_with_delta(vec2(0.0, 8f32.copysign(ui.clip_rect().center().y - pointer.y)));
        }
    }
    match change {
        Some(Change::Move(from, to)) if to <= from => items[to..=from].rotate_right(1),
        Some(Change::Move(from, to)) => items[from..to].rotate_left(1),
        Some(Change::Copy(index)) => items.insert(index, items[index].clone()),
        Some(Change::Remove(index)) => drop(items.remove(index)),
        None => {}
    }
}

/// Has the rows of [`ordered`] in this `ui` turn to the page with an index.
pub fn turn_to(ui: &Ui, (noun, of): (&str, &str), index: usize, count: usize) {
    ui.data_mut(|data| data.insert_temp(ui.id().with((noun, of, "page")), (index / PAGE, count)));
}

fn menu(ui: &mut Ui, index: usize, count: usize) -> Option<Change> {
    let mut offer = |label, change: Option<Change>| {
        let is_clicked = ui.add_enabled(change.is_some(), Button::new(label)).clicked();
        change.filter(|_| is_clicked)
    };
    let up = offer("Move up", index.checked_sub(1).map(|above| Change::Move(index, above)));
    let down = offer("Move down", (index + 1 < count).then_some(Change::Move(index, index + 2)));
    up.or(down).or(offer("Duplicate", Some(Change::Copy(index))))
}

/// The first row that shows, with buttons for the other pages. A list that has grown shows its end.
fn page_start(ui: &mut Ui, (noun, of, first): (&str, &str, usize), count: usize) -> usize {
    let (id, last) = (ui.id().with((noun, of, "page")), count.saturating_sub(1) / PAGE);
    let (mut page, was) = ui.data(|data| data.get_temp(id)).unwrap_or((0, count));
    page = if count > was && was % PAGE == 0 { last } else { last.min(page) };
    if last > 0 {
        ui.horizontal(|ui| {
            for (symbol, verb, to) in [("‹", "Earlier", page.saturating_sub(1)), ("›", "Later", last.min(page + 1))]
            {
                if widgets::icon_button(ui, symbol, &format!("{verb} {noun}s{of}")).clicked() {
                    page = to;
                }
            }
            ui.weak(format!("{} to {} of {count}", first + page * PAGE, first + count.min((page + 1) * PAGE) - 1));
        });
    }
    ui.data_mut(|data| data.insert_temp(id, (page, count)));
    page * PAGE
}

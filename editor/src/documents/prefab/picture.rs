//! A prefab as it stands in a level, and the sheet that its frames are picked from.

use std::time::Duration;

use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetType, vec2};
use wirework_graph::document::{Prefab, Sprite};

use crate::{theme, thumbnails::Picture, widgets};

/// `sheet` is the whole of its sprite's image.
pub(super) fn show(ui: &mut Ui, sheet: Option<Picture>, prefab: &mut Prefab) {
    let (id, side) = (ui.id().with("plays"), ui.available_width().max(1.0));
    let mut plays = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let motion = sheet.and_then(|sheet| motion(prefab, sheet, ui.input(|input| input.time)));
    let frame = motion.filter(|_| plays).map(|(frame, _)| frame);
    let (room, response) = ui.allocate_exact_size(vec2(side, side * 0.85), Sense::hover());
    let first =
        prefab.sprite.as_ref().map(|sprite| sprite.animation.map_or(sprite.frame, |animation| animation.frames.0));
    let frame = frame.or(first).unwrap_or_default();
    widgets::named(response, WidgetType::Image, || format!("Picture of frame {frame}"));
    stage(ui, room, prefab, sheet.zip(prefab.sprite.as_ref()).map(|(sheet, sprite)| sheet.frame_of(sprite, frame)));
    // It plays only when asked to, since an idle editor draws nothing.
    if let Some((_, rate)) = motion {
        ui.checkbox(&mut plays, "Play its frames");
        if plays {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(0.5 / rate.clamp(0.5, 30.0)));
        }
    }
    ui.data_mut(|data| data.insert_temp(id, plays));
    if let Some((sheet, sprite)) =
        sheet.zip(prefab.sprite.as_mut()).filter(|(sheet, it)| sheet.frames(it.size) != (1, 1))
    {
        widgets::heading(ui, "Frames", |_| ());
        frames(ui, sheet, sprite, side);
    }
}

/// The frame at a time, and frames a second, if it walks or is animated. A walker goes each way in turn.
fn motion(prefab: &Prefab, sheet: Picture, seconds: f64) -> Option<(u32, f64)> {
    let sprite = prefab.sprite.as_ref()?;
    let walk = prefab.walker.filter(|walker| walker.cycle.frames > 0 && sprite.size.is_some()).map(|walker| {
        let (rate, rows) = (walker.speed / walker.cycle.stride, <[u16; 4]>::from(walker.cycle.rows));
        let row = u32::from(rows[(seconds / 1.5) as usize % rows.len()]).saturating_mul(sheet.frames(sprite.size).0);
        let column = (seconds * rate) as u32 % u32::from(walker.cycle.frames);
        (sprite.frame.saturating_add(row).saturating_add(column), rate)
    });
    let motion =
        walk.or(sprite.animation.map(|animation| (animation.frame((seconds * animation.fps) as u64), animation.fps)));
    motion.filter(|(_, rate)| rate.is_finite())
}

/// The sprite over its shadow, with the outline of its collider and a cross at its feet.
fn stage(ui: &Ui, room: Rect, prefab: &Prefab, picture: Option<Picture>) {
    let standing = |(x, y): (f32, f32), size: Vec2| Rect::from_min_size(Pos2::new(x - size.x / 2.0, y - size.y), size);
    let sprite = prefab.sprite.as_ref().zip(picture).map(|(sprite, picture)| {
        (standing((sprite.offset.0 as f32, sprite.offset.1 as f32), picture.size), picture, f32::from(sprite.shadow))
    });
    let collider = prefab.collider.as_ref().map(|collider| {
        let (offset, size) = (collider.offset, vec2(collider.size.0 as f32, collider.size.1 as f32));
        (standing((offset.0 as f32, offset.1 as f32), size), collider.trigger)
    });
    let collider = collider.filter(|(rect, _)| rect.is_finite() && rect.is_positive());
    let painter = ui.painter_at(room);
    painter.rect_filled(room, 6.0, theme::canvas());
    let rects = sprite.map(|(rect, ..)| rect).into_iter().chain(collider.map(|(rect, _)| rect));
    let Some(all) = rects.reduce(Rect::union).map(|all| all.union(Rect::from_pos(Pos2::ZERO)).expand(4.0)) else {
        painter.text(
            room.center(),
            Align2::CENTER_CENTER,
            "No sprite or collider",
            FontId::proportional(13.0),
            theme::weak(),
        );
        return;
    };
    let scale = (room.size() / all.size()).min_elem().min(8.0);
    let scale = if scale >= 1.0 { scale.floor() } else { scale };
    let feet = (room.center() - all.center().to_vec2() * scale).round();
    let placed = |rect: Rect| Rect::from_min_size(feet + rect.min.to_vec2() * scale, rect.size() * scale);
    if let Some((rect, picture, shadow)) = sprite {
        painter.add(Shape::ellipse_filled(
            feet,
            vec2(shadow / 2.0, shadow / 5.0) * scale,
            Color32::from_black_alpha(72),
        ));
        picture.stretch(&painter, placed(rect));
    }
    if let Some((rect, is_trigger)) = collider {
        let colour = if is_trigger { theme::warning() } else { theme::expression() };
        painter.rect(placed(rect), 0.0, colour.gamma_multiply(0.12), Stroke::new(1.0, colour), StrokeKind::Inside);
    }
    for arm in [vec2(4.0, 0.0), vec2(0.0, 4.0)] {
        painter.line_segment([feet - arm, feet + arm], (1.5, theme::selected()));
    }
}

/// The whole sheet. Pointing at a frame gives its number, and a click makes it the first.
fn frames(ui: &mut Ui, sheet: Picture, sprite: &mut Sprite, side: f32) {
    let response = widgets::named(sheet.show(ui, side).interact(Sense::CLICK), WidgetType::Button, || {
        "Frames of the sheet".into()
    });
    let ((across, down), corner) = (sheet.frames(sprite.size), response.rect.min);
    let size = sheet.frame_of(sprite, 0).size * response.rect.width() / sheet.size.x;
    let outline = |frame: u32, colour: Color32| {
        let at = corner + vec2((frame % across) as f32, (frame / across % down) as f32) * size;
        ui.painter().rect_stroke(Rect::from_min_size(at, size), 0.0, (1.5, colour), StrokeKind::Inside);
    };
    outline(sprite.frame, theme::selected());
    if let Some(cell) = response.hover_pos().map(|pointer| (pointer - corner) / size) {
        let frame = (cell.y as u32).min(down - 1) * across + (cell.x as u32).min(across - 1);
        outline(frame, theme::weak());
        if response.on_hover_text_at_pointer(format!("Frame {frame}")).clicked() {
            sprite.frame = frame;
        }
    }
}

//! The bar that scrubs through a run.

use egui::{Rangef, Rect, Sense, Stroke, Ui, WidgetType, pos2, vec2};
use wirework_game::Message;
use wirework_harness::debug::Debugger;
use wirework_vm::Moment;

use crate::{
    command::{Command, Commands},
    theme, widgets,
};

pub fn show(ui: &mut Ui, debugger: &Debugger, commands: &mut Commands) {
    const HANDLE: f32 = 6.0;
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 16.0), Sense::CLICK | Sense::DRAG);
    let response = widgets::named(response, WidgetType::Slider, || "Timeline".into());
    let (track, (first, last)) = (area.shrink2(vec2(HANDLE, 5.0)), debugger.span());
    let length = (last - first).max(1) as f64;
    let x_of = |tick: u64| track.left() + track.width() * (tick.saturating_sub(first) as f64 / length) as f32;
    let tick_at =
        |x: f32| first + (f64::from(((x - track.left()) / track.width()).clamp(0.0, 1.0)) * length).round() as u64;

    let (painter, now) = (ui.painter(), x_of(debugger.now().tick));
    painter.rect_filled(track, 3.0, theme::raised());
    painter.rect_filled(Rect::from_x_y_ranges(track.left()..=now, track.y_range()), 3.0, theme::accent());
    let mut marked = f32::MIN;
    for said in debugger.said().iter().filter(|said| said.moment.tick >= first) {
        let (x, is_fault) = (x_of(said.moment.tick).round(), matches!(said.message, Message::Fault(_)));
        if is_fault && x > marked {
            painter.vline(x, Rangef::point(track.center().y).expand(7.0), Stroke::new(2.0, theme::error()));
            marked = x;
        } else if matches!(said.message, Message::Log(..)) && x > marked + 2.0 {
            painter.vline(x, track.y_range(), Stroke::new(1.0, theme::weak()));
            marked = x - 1.0;
        }
    }
    painter.circle(pos2(now, track.center().y), HANDLE, theme::text(), Stroke::new(1.5, theme::panel()));

    if let Some(tick) = response.interact_pointer_pos().map(|at| tick_at(at.x)) {
        if tick != debugger.now().tick || debugger.stop().is_none() {
            commands.push(Command::Seek(Moment { tick, step: 0 }));
        }
    } else if let Some(tick) = response.hover_pos().map(|at| tick_at(at.x)) {
        let seconds = tick / u64::from(debugger.game().vm.schema().project.tick_rate());
        response.on_hover_text_at_pointer(format!("{}:{:02}, before tick {tick}", seconds / 60, seconds % 60));
    }
}

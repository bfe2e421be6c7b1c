//! Every colour, and the style of egui's own widgets.

use std::cell::Cell;

use egui::{Color32, Context, CornerRadius, FontId, Stroke, Style, TextStyle, Theme, vec2};
use wirework_graph::{Severity, Type, picture, signature::Signature};

thread_local! {
    /// The theme of the frame that this thread is drawing.
    static THEME: Cell<Theme> = const { Cell::new(Theme::Dark) };
}

macro_rules! colours {
    ($($name:ident = $dark:literal $light:literal,)*) => {$(
        pub fn $name() -> Color32 {
            either($dark, $light)
        }
    )*};
}

// Each in the dark theme, and then in the light one.
colours! {
    canvas = 0x17191E 0xE9EBEF,
    grid_minor = 0x1C1F25 0xE2E5EA,
    grid_major = 0x24282F 0xD5D9E0,
    panel = 0x22252C 0xF7F8FA,
    gutter = 0x121418 0xD9DDE4,
    node = 0x2A2E37 0xFFFFFF,
    edge = 0x0D0E11 0xB4BAC5,
    field = 0x16181D 0xEBEDF1,
    raised = 0x343944 0xDDE1E7,
    hovered = 0x454C5B 0xC8CED8,
    text = 0xE4E7EC 0x1D2129,
    weak = 0x969EAC 0x5F6877,
    flow = 0xECEFF4 0x39404D,
    selected = 0xFFB340 0xE07B00,
    accent = 0x36609E 0xB5D0F7,
    expression = 0x8FD3FF 0x0B62A8,
    go = 0x2E7D4B 0xA9E0BB,
    stop = 0xA83838 0xF5B5B2,
    breakpoint = 0xE5322D 0xE5322D,
    running = 0x5BE37D 0x12923A,
    error = 0xFF6B66 0xC4261F,
    covered = 0x2E7D4B 0x2E7D4B,
    partly_covered = 0x8F7424 0x8F7424,
    missed = 0xB32D27 0xB32D27,
    warning = 0xF2CC60 0x946A00,
}

/// Styles egui's widgets, in both themes.
pub fn install(ctx: &Context) {
    for theme in [Theme::Dark, Theme::Light] {
        THEME.set(theme);
        ctx.style_mut_of(theme, style);
    }
}

/// Has every colour follow the context's theme. Call it as each frame begins.
pub fn follow(ctx: &Context) {
    THEME.set(ctx.theme());
}

pub fn dock(style: &Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    (dock.dock_area_padding, dock.main_surface_border_stroke) = (None, Stroke::NONE);
    (dock.separator.width, dock.separator.extra, dock.separator.color_idle) = (2.0, 60.0, gutter());
    (dock.separator.color_hovered, dock.separator.color_dragged) = (accent(), accent());
    (dock.tab_bar.bg_fill, dock.tab_bar.hline_color, dock.tab_bar.height) = (gutter(), gutter(), 26.0);
    (dock.tab_bar.corner_radius, dock.tab_bar.show_scroll_bar_on_overflow) = (CornerRadius::ZERO, false);
    (dock.buttons.close_tab_color, dock.buttons.close_tab_active_color) = (weak(), text());
    dock.buttons.close_tab_bg_fill = Color32::TRANSPARENT;
    let tab = &mut dock.tab;
    (tab.tab_body.inner_margin, tab.tab_body.stroke) = (egui::Margin::ZERO, Stroke::NONE);
    (tab.tab_body.bg_fill, tab.tab_body.corner_radius) = (panel(), CornerRadius::ZERO);
    for (state, fill, outline, colour) in [
        (&mut tab.active, panel(), panel(), text()),
        (&mut tab.focused, panel(), panel(), text()),
        (&mut tab.inactive, gutter(), gutter(), weak()),
        (&mut tab.hovered, gutter(), gutter(), text()),
        (&mut tab.active_with_kb_focus, panel(), selected(), text()),
        (&mut tab.focused_with_kb_focus, panel(), selected(), text()),
        (&mut tab.inactive_with_kb_focus, gutter(), selected(), text()),
    ] {
        (state.bg_fill, state.outline_color, state.text_color) = (fill, outline, colour);
        state.corner_radius = CornerRadius { nw: 4, ne: 4, sw: 0, se: 0 };
    }
    dock
}

/// The colour of a node's title bar.
pub fn category(signature: Option<&Signature>) -> Color32 {
    rgb(picture::category_colour(signature).0)
}

/// The colour of a data pin and its wires.
pub fn of_type(ty: &Type) -> Color32 {
    let [dark, light] = picture::type_colours(ty);
    either(dark.0, light.0)
}

/// The colour of a node's title bar in a profile: grey at no cost, and through amber to red at the most.
pub fn heat(cost: f32) -> Color32 {
    let [cold, warm, hot] = [0x4A5060, 0xA87A1C, 0xD42A20].map(rgb);
    if cost < 0.5 { cold.lerp_to_gamma(warm, 2.0 * cost) } else { warm.lerp_to_gamma(hot, 2.0 * cost.min(1.0) - 1.0) }
}

pub fn of_severity(severity: Severity) -> Color32 {
    if severity == Severity::Error { error() } else { warning() }
}

fn style(style: &mut Style) {
    style.text_styles.insert(TextStyle::Heading, FontId::proportional(17.0));
    style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
    style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(7.0, 3.0);
    style.spacing.interact_size.y = 21.0;
    style.spacing.scroll.floating_allocated_width = 5.0;
    style.spacing.tooltip_width = 340.0;
    style.interaction.selectable_labels = false;

    // Long lists show only the rows in sight, so scrolling puts other widgets in the same places.
    #[cfg(debug_assertions)]
    {
        style.debug.warn_if_rect_changes_id = false;
    }

    let visuals = &mut style.visuals;
    visuals.hyperlink_color = expression();
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (panel(), panel(), field());
    (visuals.error_fg_color, visuals.warn_fg_color, visuals.weak_text_color) = (error(), warning(), Some(weak()));
    visuals.window_stroke = Stroke::new(1.0, hovered());
    visuals.selection.bg_fill = accent();
    visuals.selection.stroke = Stroke::new(1.0, either(0xFFFFFF, 0x0A2F63));
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = text();
    widgets.noninteractive.bg_stroke.color = raised();
    for (state, fill) in [
        (&mut widgets.inactive, raised()),
        (&mut widgets.hovered, hovered()),
        (&mut widgets.active, hovered()),
        (&mut widgets.open, hovered()),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::NONE);
        (state.fg_stroke.color, state.corner_radius, state.expansion) = (text(), CornerRadius::same(4), 0.0);
    }
}

fn either(dark: u32, light: u32) -> Color32 {
    rgb(if THEME.get() == Theme::Dark { dark } else { light })
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

//! Every colour, and the style of egui's own widgets.

use egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};
use wirework_graph::{
    Severity, Type,
    signature::{Kind, Signature},
};

pub const CANVAS: Color32 = rgb(0x17191E);
pub const GRID_MINOR: Color32 = rgb(0x1C1F25);
pub const GRID_MAJOR: Color32 = rgb(0x24282F);
pub const PANEL: Color32 = rgb(0x22252C);
pub const NODE: Color32 = rgb(0x2A2E37);
pub const EDGE: Color32 = rgb(0x0D0E11);
pub const FIELD: Color32 = rgb(0x16181D);
pub const RAISED: Color32 = rgb(0x343944);
pub const HOVERED: Color32 = rgb(0x454C5B);
pub const TEXT: Color32 = rgb(0xE4E7EC);
pub const WEAK: Color32 = rgb(0x969EAC);
pub const FLOW: Color32 = rgb(0xECEFF4);
pub const SELECTED: Color32 = rgb(0xFFB340);
pub const ACCENT: Color32 = rgb(0x36609E);
pub const EXPRESSION: Color32 = rgb(0x8FD3FF);
pub const GO: Color32 = rgb(0x2E7D4B);
pub const STOP: Color32 = rgb(0xA83838);
pub const ERROR: Color32 = rgb(0xFF6B66);
pub const WARNING: Color32 = rgb(0xF2CC60);

pub fn install(ctx: &Context) {
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(17.0));
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size.y = 21.0;
        style.spacing.tooltip_width = 340.0;
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, FIELD);
        (visuals.error_fg_color, visuals.warn_fg_color, visuals.weak_text_color) = (ERROR, WARNING, Some(WEAK));
        visuals.window_stroke = Stroke::new(1.0, HOVERED);
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = RAISED;
        for (state, fill) in [
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, HOVERED),
            (&mut widgets.active, HOVERED),
            (&mut widgets.open, HOVERED),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::NONE);
            (state.fg_stroke.color, state.corner_radius, state.expansion) = (TEXT, CornerRadius::same(4), 0.0);
        }
    });
}

/// The colour of a node's title bar. A category of the host's own gets one from its name.
pub fn category(signature: Option<&Signature>) -> Color32 {
    const OTHERS: [u32; 5] = [0x2F64A8, 0x27788C, 0x4B58B0, 0x8F4583, 0x9A5B2D];
    let Some(signature) = signature else { return rgb(0x4A3A3E) };
    let starts_flows = signature.flow_in.named.is_empty() && !signature.flow_out.named.is_empty();
    rgb(match signature.category() {
        "function" | "graph" => 0x7148A8,
        _ if starts_flows => 0xA83838,
        "event" => 0xA85A2C,
        "flow" => 0x555E70,
        "var" | "struct" => 0x23796F,
        "state" => 0x8F7424,
        _ if signature.kind == Kind::Pure => 0x447A3A,
        name => OTHERS[name.bytes().map(usize::from).sum::<usize>() % OTHERS.len()],
    })
}

/// The colour of a data pin and its wires. A list or map has that of what it holds.
pub fn of_type(ty: &Type) -> Color32 {
    rgb(match ty {
        Type::List(item) | Type::Map(_, item) => return of_type(item),
        Type::Bool => 0xE5535B,
        Type::Int => 0x35D6B0,
        Type::Float => 0x9BE04F,
        Type::Text => 0xF06BD0,
        Type::Vec2 => 0xF5C542,
        Type::Color => 0xFF9459,
        Type::Object => 0x4AAEFF,
        Type::Enum(_) => 0x49A877,
        Type::Struct(_) => 0x8C8CFF,
        Type::Any(_) => 0x9AA1AD,
    })
}

pub fn of_severity(severity: Severity) -> Color32 {
    if severity == Severity::Error { ERROR } else { WARNING }
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

//! The fields of a prefab's components.

use egui::Ui;
use wirework_graph::{
    Name,
    document::{Animation, Blend, Collider, Cycle, Emitter, Light, Prefab, Sprite, Walker},
    signature::Domain,
};

use crate::{
    form::{self, Form, colour, number, number_or, pair_or, part, row, tick},
    widgets,
};

pub(super) fn parts(
    ui: &mut Ui,
    form: &Form<'_>,
    Prefab { sprite, light, emitter, collider, walker, .. }: &mut Prefab,
) {
    let first_image =
        || Sprite { image: form.choices(&Domain::Png).into_iter().next().unwrap_or_default(), ..Sprite::default() };
    part(ui, "Sprite", sprite, first_image, |ui, sprite| self::sprite(ui, form, sprite));
    let square = || Collider { size: SQUARE, ..Collider::default() };
    part(ui, "Collider", collider, square, |ui, collider| self::collider(ui, form, collider));
    part(ui, "Walker", walker, Walker::default, self::walker);
    part(ui, "Light", light, Light::default, self::light);
    part(ui, "Emitter", emitter, Emitter::default, self::emitter);
}

const FPS: f64 = 8.0;
const SQUARE: (f64, f64) = (16.0, 16.0);
const WHITE: [u8; 4] = [u8::MAX; 4];

fn sprite(ui: &mut Ui, form: &Form<'_>, sprite: &mut Sprite) {
    let Sprite { image, size, frame, offset, layer, tint, blend, animation, shadow } = sprite;
    let before = image.clone();
    row(ui, "Image", |ui| form::one_of(ui, "Sprite's image", image, || form.choices(&Domain::Png)));
    // A sheet is cut as another prefab cuts it.
    let mut others = form.schema.prefabs.values().filter_map(|prefab| prefab.document.sprite.as_ref());
    if let Some(other) = others.find(|other| *image != before && other.image == *image) {
        (*size, *offset) = (other.size, other.offset);
    }
    row(ui, "Frame size", |ui| form::pair(ui, "Sprite's size", size, "the whole image"));
    row(ui, "First frame", |ui| number(ui, "Sprite's frame", frame));
    let mut frames = animation.map(|animation| animation.frames);
    row(ui, "Animation", |ui| form::pair(ui, "Animation's frames", &mut frames, "none, or a first and a last frame"));
    *animation = frames.map(|frames| Animation { frames, fps: animation.map_or(FPS, |animation| animation.fps) });
    if let Some(Animation { fps, .. }) = animation {
        row(ui, "Frames a second", |ui| number_or(ui, "Animation's speed", fps, FPS));
    }
    row(ui, "Offset", |ui| pair_or(ui, "Sprite's offset", offset, (0, 0)));
    row(ui, "Layer", |ui| number(ui, "Sprite's layer", layer));
    row(ui, "Tint", |ui| optional_colour(ui, "Sprite's tint", tint, WHITE));
    row(ui, "Blend", |ui| {
        for (mode, name) in [(Blend::Normal, "Normal"), (Blend::Add, "Add"), (Blend::Multiply, "Multiply")] {
            ui.selectable_value(blend, mode, name);
        }
    });
    row(ui, "Shadow width", |ui| number(ui, "Sprite's shadow", shadow));
}

fn collider(ui: &mut Ui, form: &Form<'_>, Collider { size, offset, trigger, layer, mask }: &mut Collider) {
    row(ui, "Size", |ui| pair_or(ui, "Collider's size", size, SQUARE));
    row(ui, "Offset", |ui| pair_or(ui, "Collider's offset", offset, (0.0, 0.0)));
    row(ui, "Trigger", |ui| tick(ui, "Is a trigger", trigger, "It only reports what enters"));
    let layers = || Vec::from_iter(form.schema.collision_layers.names().map(Name::from));
    let [_, usual] = Collider::STANDARD_LAYERS;
    row(ui, "On the layer", |ui| {
        if let Some(picked) =
            form::pick(ui, "Collider's layer", layer.as_deref().unwrap_or(usual), layer.is_none(), layers)
        {
            *layer = Some(picked).filter(|picked| *picked != *usual);
        }
    });
    let mut meets_all = mask.is_none();
    row(ui, "Meets", |ui| tick(ui, "Meets every layer", &mut meets_all, "every layer"));
    *mask = (!meets_all).then(|| mask.take().unwrap_or_else(layers));
    if let Some(mask) = mask {
        row(ui, "", |ui| form::names(ui, "Add a layer to meet", mask, layers));
    }
}

fn walker(ui: &mut Ui, Walker { speed, grid, four_way, reach, cycle }: &mut Walker) {
    let (Cycle { rows, frames, standing, stride }, usual) = (cycle, Walker::default());
    row(ui, "Pixels a second", |ui| number_or(ui, "Walker's speed", speed, usual.speed));
    row(ui, "Reach in pixels", |ui| number_or(ui, "Walker's reach", reach, usual.reach));
    row(ui, "Moves", |ui| {
        ui.vertical(|ui| {
            ui.checkbox(grid, "from cell to cell");
            ui.checkbox(four_way, "only across or down");
        });
    });
    widgets::heading(ui, "Walk cycle", |_| ());
    let mut list = if *rows == usual.cycle.rows { Vec::new() } else { <[u16; 4]>::from(*rows).into() };
    let hint = "0, 1, 2, 3 for down, left, right, up";
    row(ui, "Rows", |ui| form::numbers(ui, "Cycle's rows", &mut list, hint, |count| matches!(count, 0 | 4)));
    *rows = <[u16; 4]>::try_from(list).map_or(usual.cycle.rows, Into::into);
    row(ui, "Frames in a row", |ui| number_or(ui, "Cycle's frames", frames, usual.cycle.frames));
    row(ui, "Standing frame", |ui| number(ui, "Cycle's standing frame", standing));
    row(ui, "Pixels a frame", |ui| number_or(ui, "Cycle's stride", stride, usual.cycle.stride));
}

fn light(ui: &mut Ui, Light { radius, color, offset, flicker }: &mut Light) {
    let usual = Light::default();
    row(ui, "Radius", |ui| number_or(ui, "Light's radius", radius, usual.radius));
    row(ui, "Colour", |ui| colour(ui, "Light's colour", color, usual.color));
    row(ui, "Offset", |ui| pair_or(ui, "Light's offset", offset, usual.offset));
    row(ui, "Flicker, 0 to 1", |ui| number(ui, "Light's flicker", flicker));
}

fn emitter(ui: &mut Ui, emitter: &mut Emitter) {
    let Emitter { rate, life, color, end_color, size, offset, area, velocity, spread, gravity, glow, attached, off } =
        emitter;
    let usual = Emitter::default();
    row(ui, "Particles a second", |ui| number_or(ui, "Emitter's rate", rate, usual.rate));
    row(ui, "Life in seconds", |ui| number_or(ui, "Particles' life", life, usual.life));
    row(ui, "Colour", |ui| colour(ui, "Particles' colour", color, usual.color));
    row(ui, "Colour at the end", |ui| optional_colour(ui, "Particles' last colour", end_color, *color));
    row(ui, "Size in pixels", |ui| number_or(ui, "Particles' size", size, usual.size));
    row(ui, "Offset", |ui| pair_or(ui, "Emitter's offset", offset, usual.offset));
    row(ui, "Area", |ui| pair_or(ui, "Emitter's area", area, usual.area));
    row(ui, "Velocity", |ui| pair_or(ui, "Particles' velocity", velocity, usual.velocity));
    row(ui, "Spread", |ui| number_or(ui, "Particles' spread", spread, usual.spread));
    row(ui, "Gravity", |ui| number(ui, "Particles' gravity", gravity));
    row(ui, "Glow", |ui| tick(ui, "Particles glow", glow, "They show in the dark"));
    row(ui, "Attached", |ui| tick(ui, "Particles are attached", attached, "They move with the object"));
    row(ui, "Off", |ui| tick(ui, "Emitter is off", off, "until a graph starts it"));
}

/// A colour that is left out once it is made `usual`.
fn optional_colour(ui: &mut Ui, label: &str, value: &mut Option<[u8; 4]>, usual: [u8; 4]) {
    let mut new = value.unwrap_or(usual);
    colour(ui, label, &mut new, usual);
    if new != value.unwrap_or(usual) {
        *value = Some(new).filter(|new| *new != usual);
    }
}

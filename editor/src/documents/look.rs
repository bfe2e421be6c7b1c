//! The page of `project.ron` for its `ui` section.

use egui::{Align2, Color32, FontId, Sense, Stroke, StrokeKind, Ui, vec2};
use wirework_graph::{
    Name, Place,
    document::{self, Colors, Icons, Typeface, UiSounds},
    signature::Domain,
};

use crate::{
    form::{self, Form},
    widgets,
};

pub(super) fn look(ui: &mut Ui, form: &Form<'_>, place: &Place, look: &mut document::Ui) {
    let document::Ui { font, colors, panel, icons, portraits, padding, rows, speed, sounds, translations, language } =
        look;
    let images = || form.choices(&Domain::Png);
    form.problems(ui, place);
    widgets::heading(ui, "Dialogue and menus", |_| ());
    form::row(ui, "Rows on a page", |ui| form::optional(ui, "Rows of dialogue", rows, "3"));
    form::row(ui, "Letters a second", |ui| form::optional(ui, "Typing speed", speed, "50, or 0 for all at once"));
    form::row(ui, "Padding", |ui| form::optional(ui, "Padding of panels", padding, "6"));
    form::row(ui, "Panel image", |ui| form::choice(ui, "the panel's image", panel, images));
    ui.separator();
    self::colors(ui, colors);

    let fonts = || [".ttf", ".otf"].into_iter().flat_map(|suffix| form.choices(&Domain::File(suffix))).collect();
    let first = |all: Vec<Name>| all.into_iter().next().unwrap_or_default();
    let new_font = || Typeface { file: first(fonts()), size: 10, crisp: false, line_height: None };
    form::part(ui, "Font", font, new_font, |ui, Typeface { file, size, crisp, line_height }| {
        form::row(ui, "File", |ui| form::one_of(ui, "Font's file", file, fonts));
        form::row(ui, "Size in pixels", |ui| form::number_or(ui, "Font's size", size, 10));
        form::row(ui, "Row height", |ui| form::optional(ui, "Font's row height", line_height, "the font's own"));
        form::row(ui, "Crisp", |ui| form::tick(ui, "Font is crisp", crisp, "Edges are cut to whole pixels"));
    });
    form::part(
        ui,
        "Icon sheet",
        icons,
        || Icons { image: first(images()), size: 16 },
        |ui, Icons { image, size }| {
            form::row(ui, "Image", |ui| form::one_of(ui, "Icons' image", image, images));
            form::row(ui, "Size in pixels", |ui| form::number_or(ui, "Icons' size", size, 16));
        },
    );
    ui.separator();
    form::pairs(ui, ("Portraits", "Add a speaker"), portraits, |ui, speaker, image| {
        form::one_of(ui, &format!("Portrait of {speaker}"), image, images);
    });

    ui.separator();
    widgets::heading(ui, "Sounds", |_| ());
    let UiSounds { typing, cursor, confirm, cancel } = sounds;
    for (title, sound) in [("Typing", typing), ("Cursor", cursor), ("Confirm", confirm), ("Cancel", cancel)] {
        let label = format!("the {} sound", title.to_lowercase());
        form::row(ui, title, |ui| form::choice(ui, &label, sound, || form.choices(&Domain::Sound)));
    }
    ui.separator();
    widgets::heading(ui, "Languages", |_| ());
    let tables = || form.choices(&Domain::File(".csv"));
    form::row(ui, "Translations", |ui| form::choice(ui, "the table of translations", translations, tables));
    let mut name = language.take().unwrap_or_default();
    form::row(ui, "At first", |ui| form::text(ui, "First language", &mut name, "the table's first column"));
    *language = Some(name).filter(|name| !name.is_empty());
}

fn colors(ui: &mut Ui, colors: &mut Colors) {
    widgets::heading(ui, "Colours", |_| ());
    sample(ui, colors);
    let (Colors { text, dim, accent, shadow, panel, border }, usual) = (colors, Colors::default());
    for (title, colour, usual) in [
        ("Text", text, usual.text),
        ("Dim", dim, usual.dim),
        ("Accent", accent, usual.accent),
        ("Shadow", shadow, usual.shadow),
        ("Panel", panel, usual.panel),
        ("Border", border, usual.border),
    ] {
        form::row(ui, title, |ui| form::colour(ui, &format!("{title} colour"), colour, usual));
    }
}

/// A panel in these colours.
fn sample(ui: &mut Ui, colors: &Colors) {
    let of = |[red, green, blue, alpha]: [u8; 4]| Color32::from_rgba_unmultiplied(red, green, blue, alpha);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 44.0), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect(rect, 4.0, of(colors.panel), Stroke::new(2.0, of(colors.shadow)), StrokeKind::Inside);
    painter.rect_stroke(rect.shrink(2.0), 3.0, Stroke::new(2.0, of(colors.border)), StrokeKind::Inside);
    let mut at = rect.left_center() + vec2(16.0, 0.0);
    for (text, colour) in [("Speaker", colors.accent), ("Ordinary text", colors.text), ("Disabled", colors.dim)] {
        let write = |at, colour| painter.text(at, Align2::LEFT_CENTER, text, FontId::monospace(14.0), of(colour));
        write(at + vec2(1.0, 1.0), colors.shadow);
        at.x = write(at, colour).right() + 20.0;
    }
}

//! Checks the numbers and sounds of the project's `ui`, and the lights, emitters and animations of prefabs.

use crate::{
    Name, Place,
    check::{Documents, Report, ensure, unknown},
    document::{Document, Emitter, Light, Prefab, Project, Typeface, is_sound},
};

pub(super) fn check(documents: &Documents, report: &mut Report) {
    let (ui, place) = (&documents.project.ui, Place::file(Project::SUFFIX).at("ui"));
    if let Some(Typeface { size, line_height, .. }) = &ui.font {
        let sizes = format!("from {} to {}", Typeface::SIZES.start(), Typeface::SIZES.end());
        require(report, &place.at("font"), "size", Typeface::SIZES.contains(size), &sizes);
        require(report, &place.at("font"), "line_height", *line_height != Some(0), "at least 1");
    }
    require(report, &place, "rows", ui.rows != Some(0), "at least 1");
    for (key, path) in ui.sounds.paths() {
        let sounds = || documents.files.iter().map(Name::as_str).filter(|path| is_sound(path));
        if !is_sound(path) || documents.file_named(path).is_none() {
            report.add(place.at("sounds").at(key), unknown("sound", path, sounds()));
        }
    }
    for (file, document) in &documents.prefabs {
        prefab(document, &Place::file(file.clone()), report);
    }
}

fn prefab(prefab: &Prefab, file: &Place, report: &mut Report) {
    const POSITIVE: &str = "finite and above 0";
    let is_positive = |number: f64| number.is_finite() && number > 0.0;
    if let Some(animation) = prefab.sprite.as_ref().and_then(|sprite| sprite.animation) {
        require(report, &file.at("sprite").at("animation"), "fps", is_positive(animation.fps), POSITIVE);
    }
    if let Some(Light { radius, flicker, .. }) = prefab.light {
        let place = file.at("light");
        require(report, &place, "radius", radius <= Light::FARTHEST, &format!("at most {}", Light::FARTHEST));
        require(report, &place, "flicker", (0.0..=1.0).contains(&flicker), "from 0 to 1");
    }
    if let Some(Emitter { rate, life, velocity, spread, gravity, .. }) = prefab.emitter {
        let place = file.at("emitter");
        require(report, &place, "life", is_positive(life), POSITIVE);
        require(report, &place, "rate", is_positive(rate), POSITIVE);
        let is_crowded = is_positive(rate) && is_positive(life) && rate * life > Emitter::MOST.into();
        require(report, &place, "rate", !is_crowded, &format!("at most {} particles in one `life`", Emitter::MOST));
        require(report, &place, "velocity", velocity.0.is_finite() && velocity.1.is_finite(), "finite");
        require(report, &place, "spread", spread.is_finite(), "finite");
        require(report, &place, "gravity", gravity.is_finite(), "finite");
    }
}

fn require(report: &mut Report, place: &Place, key: &str, holds: bool, wanted: &str) {
    report.ok(ensure(holds, format_args!("`{key}` must be {wanted}")), || place.at(key));
}

//! Checks colliders, walkers and shapes.

use crate::{
    Code, Place,
    check::{Documents, Found, Report, ensure, problem, unknown},
    document::{Collider, Prefab, Shape},
    model::Schema,
};

pub(super) fn name_layers(schema: &mut Schema, documents: &Documents, report: &mut Report) {
    let layers = &mut schema.collision_layers;
    for name in Collider::STANDARD_LAYERS {
        layers.add(name.into(), ());
    }
    for (file, prefab) in &documents.prefabs {
        let Some(layer) = prefab.collider.as_ref().and_then(|collider| collider.layer.as_ref()) else { continue };
        if layers.add(layer.clone(), ()) >= Collider::MOST_LAYERS {
            let message = format!("the project has over {} collision layers", Collider::MOST_LAYERS);
            report.add(Place::file(file.clone()).at("collider").at("layer"), problem(Code::Limit, message));
        }
    }
}

pub(super) fn check(schema: &Schema, prefab: &Prefab, file: &Place, report: &mut Report) {
    if let Some(collider) = &prefab.collider {
        let sized = finite(&[collider.size, collider.offset]).and(has_area("a collider", collider.size));
        report.ok(sized, || file.at("collider"));
        let layers = &schema.collision_layers;
        for (index, name) in collider.mask.iter().flatten().enumerate() {
            let found = layers.exact(name).ok_or_else(|| unknown("collision layer", name, layers.names()));
            report.ok(found, || file.at("collider").at("mask").at(index));
        }
    }
    let Some(walker) = &prefab.walker else { return };
    let (place, cycle) = (file.at("walker"), &walker.cycle);
    let amounts = [
        (walker.speed, &place, "speed"),
        (walker.reach, &place, "reach"),
        (cycle.stride, &place.at("cycle"), "stride"),
    ];
    for (amount, place, key) in amounts {
        report.ok(ensure(amount.is_finite() && amount > 0.0, "this must be a finite number above 0"), || place.at(key));
    }
    let is_in_row = cycle.standing < cycle.frames.max(1);
    report.ok(ensure(is_in_row, "a row has no such frame"), || place.at("cycle").at("standing"));
}

pub(super) fn shape(shape: &Shape) -> Found<()> {
    match shape {
        &Shape::Region(width, height) => finite(&[(width, height)]).and(has_area("a region", (width, height))),
        Shape::Path(points) | Shape::Loop(points) => finite(points).and(ensure(!points.is_empty(), "it has no points")),
    }
}

pub(super) fn finite(numbers: &[(f64, f64)]) -> Found<()> {
    ensure(numbers.iter().all(|(x, y)| x.is_finite() && y.is_finite()), "these must be finite numbers")
}

fn has_area(what: &str, (width, height): (f64, f64)) -> Found<()> {
    ensure(width > 0.0 && height > 0.0, format_args!("{what}'s width and height must be above 0"))
}

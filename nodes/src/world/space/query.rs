//! Which objects are near, and which can be seen.

use wirework_vm::{Context, Library, Object, Target, Text, Vec2, node};
use wirework_world::World;

use super::{here, player};

pub(super) fn register(library: &mut Library<World>) {
    library.add("object.in_radius", in_radius());
    library.add("object.in_rect", in_rect());
    library.add("object.inside", inside());
    library.add("object.nearest", nearest());
    library.add("object.can_see", can_see());
    library.add("object.faced", faced());
    library.add("object.at_pointer", at_pointer());
    library.add("event.send_radius", send_radius().sending());
}

node! {
    /// The other objects of this level whose feet are within some pixels of a point, oldest first. With a `tag`, only
    /// those that have it.
    fn in_radius(cx: &Context<World>, centre: Vec2 = here(), radius: f64, tag: Text = "") -> Vec<Object> {
        tagged(cx, cx.host.in_radius(cx, cx.this(), centre, radius), &tag)
    }

    /// The other objects of this level whose feet are between two corners, oldest first. With a `tag`, only those that
    /// have it.
    fn in_rect(cx: &Context<World>, from: Vec2, to: Vec2, tag: Text = "") -> Vec<Object> {
        tagged(cx, cx.host.in_rect(cx, cx.this(), (from, to)), &tag)
    }

    /// The objects that overlap a collider or a region, oldest first. With a `tag`, only those that have it.
    fn inside(cx: &Context<World>, target: Target, tag: Text = "") -> Vec<Object> {
        tagged(cx, cx.host.inside(cx, target.0), &tag)
    }

    /// The other object of this level that has a tag and is nearest to a point, or none. A `within` of 0 is no limit.
    fn nearest(cx: &Context<World>, tag: Text, from: Vec2 = here(), within: f64 = 0.0) -> Object {
        cx.host.nearest(cx, cx.this(), from, &tag, limit(within))
    }

    /// Whether no wall is between an object and another. `angle` is the width of its view, in degrees around the way
    /// that it looks. A `range` of 0 is no limit.
    fn can_see(
        cx: &Context<World>, target: Target, other: Object = player(), range: f64 = 0.0, angle: f64 = 360.0,
    ) -> bool {
        cx.host.can_see(cx, (target.0, other), limit(range), angle)
    }

    /// What an object would interact with, or none: the nearest thing ahead of it that has a `trigger.interact`.
    fn faced(cx: &Context<World>, target: Target) -> Object {
        cx.host.faced(cx, target.0).unwrap_or(Object::NONE)
    }

    /// The frontmost object whose sprite or collider the mouse is over, or none. With a `tag`, only one that has it.
    fn at_pointer(cx: &Context<World>, tag: Text = "") -> Object {
        cx.host.object_at(cx, cx.host.pointed_at(cx), |object| tag.is_empty() || cx.has_tag(object, &tag))
    }

    /// Sends an input port or a project event to the other objects whose feet are within some pixels of a point.
    fn send_radius(cx: &Context<World>, centre: Vec2 = here(), radius: f64) -> Vec<Object> {
        cx.host.in_radius(cx, cx.this(), centre, radius)
    }
}

fn tagged(cx: &Context<World>, mut objects: Vec<Object>, tag: &str) -> Vec<Object> {
    objects.retain(|object| tag.is_empty() || cx.has_tag(*object, tag));
    objects
}

fn limit(pixels: f64) -> f64 {
    if pixels == 0.0 { f64::INFINITY } else { pixels }
}

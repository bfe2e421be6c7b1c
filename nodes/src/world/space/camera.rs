//! What the player sees of the level. All of it is forgotten when the level changes.

use wirework_vm::{Context, Failure, Library, Target, Vec2, Waiting, node};
use wirework_world::{World, space::Focus};

pub(super) fn register(library: &mut Library<World>) {
    library.add("camera.follow", follow());
    library.add("camera.pan", pan());
    library.add("camera.reset", reset());
    library.add("camera.set_bounds", set_bounds());
    library.add("camera.shake", shake());
    library.add("camera.camera_centre", camera_centre());
    library.add("camera.pointed_at", pointed_at());
}

node! {
    /// Glides to an object for some seconds, waiting meanwhile, and keeps it in the middle from then on.
    fn follow(cx: &mut Context<World>, target: Target, seconds: f64) -> Result<Waiting, Failure> {
        focus(cx, Focus::Object(target.0), seconds)
    }

    /// Glides to a point for some seconds, waiting meanwhile, and stays there.
    fn pan(cx: &mut Context<World>, position: Vec2, seconds: f64 = 1.0) -> Result<Waiting, Failure> {
        focus(cx, Focus::Point(position), seconds)
    }

    /// Glides back to the player, or to the object that the level names, waiting meanwhile.
    fn reset(cx: &mut Context<World>, seconds: f64 = 0.5) -> Result<Waiting, Failure> {
        focus(cx, Focus::Usual, seconds)
    }

    /// Keeps the view between two corners. If they are the same, it keeps to the map again.
    fn set_bounds(cx: &mut Context<World>, from: Vec2, to: Vec2) -> Result<(), Failure> {
        let (world, machine) = cx.split();
        world.set_camera_bounds(machine, from, to)
    }

    /// Shakes the view by some pixels, less and less for some seconds. It does not wait.
    fn shake(cx: &mut Context<World>, strength: f64 = 3.0, seconds: f64 = 0.4) -> Result<(), Failure> {
        let (world, machine) = cx.split();
        let length = machine.ticks(seconds);
        world.shake(machine, strength, length)
    }

    /// The point of the level that is in the middle of the frame.
    fn camera_centre(cx: &Context<World>) -> Vec2 {
        cx.host.camera_centre(cx)
    }

    /// The point of the level that the mouse is over.
    fn pointed_at(cx: &Context<World>) -> Vec2 {
        cx.host.pointed_at(cx)
    }
}

fn focus(cx: &mut Context<World>, focus: Focus, seconds: f64) -> Result<Waiting, Failure> {
    let glide = (seconds > 0.0).then(|| (cx.ticks(seconds), cx.ticket()));
    let (world, machine) = cx.split();
    world.focus(machine, focus, glide)?;
    Ok(glide.map_or(Waiting::Done(()), |(_, ticket)| Waiting::For(ticket)))
}

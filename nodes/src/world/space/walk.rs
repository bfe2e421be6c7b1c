//! Walking round what is in the way.

use wirework_vm::{Context, Failure, Library, Next, Object, Random, Target, Vec2, Waiting, node};
use wirework_world::{
    World,
    space::{Arrival, Goal, INTERACT},
};

use super::player;
use crate::{core::time::ticks_or_zero, world::level_around};

pub(super) fn register(library: &mut Library<World>) {
    library.add("walk.to", to());
    library.add("walk.to_object", to_object());
    library.add("walk.by", by());
    library.add("walk.to_pointer", to_pointer());
    library.add("walk.follow", follow());
    library.add("walk.patrol", patrol());
    library.add("walk.wander", wander());
    library.add("walk.stop", stop());
    library.add("walk.set_speed", set_speed());
    library.add("walk.is_walking", is_walking());
    library.add("walk.path", path());
}

node! {
    /// Walks to a point, round walls and solid objects, and waits. A `speed` of 0 is the walker's own.
    fn to(
        cx: &mut Context<World>, target: Target, position: Vec2, speed: f64,
    ) -> Result<Waiting<Next<Arrival>>, Failure> {
        walk(cx, target, Goal::Point(position), speed)
    }

    /// Walks up to a solid object and faces it, or onto any other, and waits.
    fn to_object(
        cx: &mut Context<World>, target: Target, other: Object = player(), speed: f64,
    ) -> Result<Waiting<Next<Arrival>>, Failure> {
        walk(cx, target, Goal::Object(other), speed)
    }

    /// Walks to some cells across and down from where it is, and waits.
    fn by(cx: &mut Context<World>, target: Target, cells: Vec2, speed: f64) -> Result<Waiting<Next<Arrival>>, Failure> {
        let size = cx.host.cell_size(level_around(cx, target.0));
        let to = cx.host.position(target.0) + Vec2::new(cells.x * size.x, cells.y * size.y);
        walk(cx, target, Goal::Point(to), speed)
    }

    /// Walks to where the mouse points, or up to the object there to interact with it. The direction actions take over
    /// from it, and then it is `blocked`.
    fn to_pointer(cx: &mut Context<World>, target: Target, speed: f64) -> Result<Waiting<Next<Arrival>>, Failure> {
        let (at, port) = (cx.host.pointed_at(cx), cx.schema().host_port(INTERACT));
        let can_interact = |other: Object| other != target.0 && port.is_some_and(|port| cx.hears(other, port));
        let other = cx.host.object_at(cx, at, can_interact);
        walk(cx, target, Goal::Picked { at, other }, speed)
    }

    /// Keeps within some pixels of another object. It waits until that is gone, or `walk.stop`.
    fn follow(
        cx: &mut Context<World>, target: Target, other: Object = player(), distance: f64 = 24.0, speed: f64,
    ) -> Result<Waiting, Failure> {
        walk(cx, target, Goal::Follow { other, distance }, speed)
    }

    /// Walks round some points, resting `pause` seconds at each, until `walk.stop`. Without points, it takes the line
    /// that `path` was placed with, or else its own.
    fn patrol(
        cx: &mut Context<World>, target: Target, path: Object, points: Vec<Vec2>, pause: f64, speed: f64,
    ) -> Result<Waiting, Failure> {
        let owner = if path.is_none() { target.0 } else { path };
        let line = if points.is_empty() { Goal::line_of(cx, owner) } else { Some((points, true)) };
        let (points, is_loop) =
            line.ok_or_else(|| format!("there are no `points`, and `{}` was not placed with a path", cx.name(owner)))?;
        let goal = Goal::patrol(points, is_loop, ticks_or_zero(cx, pause));
        walk(cx, target, goal, speed)
    }

    /// Strolls within some pixels of where it is now, resting about `pause` seconds in between, until `walk.stop`.
    fn wander(
        cx: &mut Context<World>, target: Target, radius: f64 = 48.0, pause: f64 = 2.0, speed: f64,
    ) -> Result<Waiting, Failure> {
        let (home, pause) = (cx.host.position(target.0), ticks_or_zero(cx, pause));
        let goal = Goal::Wander { home, radius, pause, random: Random(cx.random()) };
        walk(cx, target, goal, speed)
    }

    /// Ends an object's walks and takes away its velocity. A walk to somewhere is then `blocked`.
    fn stop(cx: &mut Context<World>, target: Target) -> Result<(), Failure> {
        let (world, machine) = cx.split();
        Ok(world.stop(machine, target.0)?)
    }

    /// Sets how many pixels a second an object walks, instead of what its prefab says.
    fn set_speed(cx: &mut Context<World>, target: Target, speed: f64 = 60.0) -> Result<(), Failure> {
        let (world, machine) = cx.split();
        world.set_speed(machine, target.0, speed)
    }

    /// Whether a walker is moving.
    fn is_walking(cx: &Context<World>, target: Target) -> bool {
        cx.host.is_walking(target.0)
    }

    /// The shortest way from cell to cell that an object could take to a point, from its feet. With no way, it is empty.
    fn path(cx: &Context<World>, target: Target, position: Vec2) -> Vec<Vec2> {
        cx.host.cell_path(cx, target.0, position).unwrap_or_default()
    }
}

fn walk<O>(cx: &mut Context<World>, target: Target, goal: Goal, speed: f64) -> Result<Waiting<O>, Failure> {
    let ticket = cx.ticket();
    let (world, machine) = cx.split();
    world.walk(machine, (target.0, ticket), goal, speed).map(|()| Waiting::For(ticket))
}

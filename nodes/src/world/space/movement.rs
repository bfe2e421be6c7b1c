//! Where objects are, which way they look, and how they move.

use wirework_graph::document::Facing;
use wirework_vm::{Failure, Library, Object, Target, Vec2, names, node, outputs};
use wirework_world::{World, space::ahead};

use super::player;

pub(super) fn register(library: &mut Library<World>) {
    library.add("object.position", position());
    library.add("object.set_position", set_position());
    library.add("object.move", move_by());
    library.add("object.velocity", velocity());
    library.add("object.set_velocity", set_velocity());
    library.add("object.facing", facing());
    library.add("object.face", face());
    library.add("object.face_toward", face_toward());
    library.add("object.is_solid", is_solid());
    library.add("object.set_solid", set_solid());
}

names! {
    enum Way { Down = "down", Left = "left", Right = "right", Up = "up" }
}

outputs! {
    struct Movement { moved: Vec2, blocked: bool }
}

node! {
    /// Where an object's feet are, in pixels.
    fn position(cx: &Context<World>, target: Target) -> Vec2 {
        cx.host.position(target.0)
    }

    /// Puts an object's feet somewhere, whatever is in the way.
    fn set_position(cx: &mut Context<World>, target: Target, position: Vec2) -> Result<(), Failure> {
        let (world, machine) = cx.split();
        world.set_position(machine, target.0, position)
    }

    /// Moves an object by some pixels, sliding along walls and solid objects. `moved` is how far it went.
    fn move_by(cx: &mut Context<World>, target: Target, by: Vec2) -> Result<Movement, Failure> {
        let (world, machine) = cx.split();
        let went = world.move_by(machine, target.0, by)?;
        Ok(Movement { moved: Vec2::new(went.by.0, went.by.1), blocked: went.blocked.0 || went.blocked.1 })
    }

    /// The pixels a second that `object.set_velocity` has given an object.
    fn velocity(cx: &Context<World>, target: Target) -> Vec2 {
        cx.host.velocity(target.0)
    }

    /// Keeps an object moving by some pixels a second. It slides along what is in the way, and hears `trigger.touch`.
    fn set_velocity(cx: &mut Context<World>, target: Target, velocity: Vec2) -> Result<(), Failure> {
        let (world, machine) = cx.split();
        world.set_velocity(machine, target.0, velocity)
    }

    /// One pixel the way that an object looks: (0, 1) is down.
    fn facing(cx: &Context<World>, target: Target) -> Vec2 {
        ahead(cx.host.body(target.0).map(|body| body.facing()).unwrap_or_default())
    }

    /// Turns an object one of the four ways.
    fn face(cx: &mut Context<World>, target: Target, way: Way) {
        let facing = match way {
            Way::Down => Facing::Down,
            Way::Left => Facing::Left,
            Way::Right => Facing::Right,
            Way::Up => Facing::Up,
        };
        let (world, machine) = cx.split();
        world.turn(machine, target.0, ahead(facing));
    }

    /// Turns an object to another.
    fn face_toward(cx: &mut Context<World>, target: Target, other: Object = player()) {
        let (world, machine) = cx.split();
        if machine.exists(other) {
            world.turn(machine, target.0, world.position(other) - world.position(target.0));
        }
    }

    /// Whether an object's collider stops other solid objects.
    fn is_solid(cx: &Context<World>, target: Target) -> bool {
        cx.host.body(target.0).is_some_and(|body| body.is_solid())
    }

    /// Has an object's collider stop other solid objects, or let them through. Walls stop it either way.
    fn set_solid(cx: &mut Context<World>, target: Target, solid: bool) {
        cx.host.set_solid(target.0, solid);
    }
}

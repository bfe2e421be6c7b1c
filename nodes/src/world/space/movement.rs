//! Where objects are, how they move, and which are near.

use wirework_vm::{Failure, Library, Object, Target, Vec2, node, outputs};
use wirework_world::World;

pub(super) fn register(library: &mut Library<World>) {
    library.add("object.position", position());
    library.add("object.set_position", set_position());
    library.add("object.move", move_by());
    library.add("object.is_solid", is_solid());
    library.add("object.set_solid", set_solid());
    library.add("object.in_radius", in_radius());
    library.add("event.send_radius", send_radius().sending());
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

    /// Whether an object's collider stops other solid objects.
    fn is_solid(cx: &Context<World>, target: Target) -> bool {
        cx.host.body(target.0).is_some_and(|body| body.is_solid())
    }

    /// Has an object's collider stop other solid objects, or let them through. Walls stop it either way.
    fn set_solid(cx: &mut Context<World>, target: Target, solid: bool) {
        cx.host.set_solid(target.0, solid);
    }

    /// The other objects of this level whose feet are within some pixels of a point, oldest first.
    fn in_radius(cx: &Context<World>, centre: Vec2 = here(), radius: f64) -> Vec<Object> {
        cx.host.in_radius(cx, cx.this(), centre, radius)
    }

    /// Sends an input port or a project event to the other objects whose feet are within some pixels of a point.
    fn send_radius(cx: &Context<World>, centre: Vec2 = here(), radius: f64) -> Vec<Object> {
        cx.host.in_radius(cx, cx.this(), centre, radius)
    }
}

fn here() -> wirework_vm::Input {
    wirework_vm::Input::Expr("position(self)".into())
}

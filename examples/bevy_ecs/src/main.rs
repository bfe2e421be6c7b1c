//! Graphs drive entities in a `bevy_ecs` world. Each guard runs `graphs/guard.graph.ron`.

use bevy_ecs::prelude::*;
use wirework::{Failure, Host, Machine, NodeType, Object, Output, Scripts, Ticket, Vec2, Vm, Waiting};

#[derive(Component)]
struct Position(Vec2);

/// The object whose graphs drive an entity.
#[derive(Component)]
struct Scripted(Object);

/// Where an entity is going, and the flow that waits for it to get there.
#[derive(Component)]
struct Marching {
    to: Vec2,
    ticket: Ticket,
}

#[derive(Resource, Default)]
struct Arrivals(Vec<Ticket>);

struct Ecs(World);

impl Host for Ecs {
    fn cancelled(&mut self, ticket: Ticket) {
        let marcher = self.0.query::<(Entity, &Marching)>().iter(&self.0).find(|(_, march)| march.ticket == ticket);
        if let Some((entity, _)) = marcher {
            self.0.entity_mut(entity).remove::<Marching>();
        }
    }

    fn freed(&mut self, object: Object) {
        let driven = self.0.query::<(Entity, &Scripted)>().iter(&self.0).find(|(_, scripted)| scripted.0 == object);
        if let Some((entity, _)) = driven {
            self.0.despawn(entity);
        }
    }
}

fn entity_of(machine: &Machine, object: Object) -> Result<Entity, Failure> {
    machine.host_id(object).and_then(Entity::try_from_bits).ok_or("the object has no entity".into())
}

wirework::node! {
    /// Where this entity is.
    fn location(cx: &Context<Ecs>) -> Result<Vec2, Failure> {
        Ok(cx.host.0.get::<Position>(entity_of(cx, cx.this())?).ok_or("the entity has no position")?.0)
    }

    /// Walks this entity to a point, and waits until it is there.
    fn march(cx: &mut Context<Ecs>, to: Vec2) -> Result<Waiting, Failure> {
        let (entity, ticket) = (entity_of(cx, cx.this())?, cx.ticket());
        cx.host.0.get_entity_mut(entity).map_err(|error| error.to_string())?.insert(Marching { to, ticket });
        Ok(Waiting::For(ticket))
    }
}

wirework::outputs! {
    struct Alarm { at: Vec2 }
}

/// An ordinary system, which knows nothing of graphs.
fn walk(mut commands: Commands, mut arrivals: ResMut<Arrivals>, marchers: Query<(Entity, &mut Position, &Marching)>) {
    for (entity, mut position, march) in marchers {
        let way = march.to - position.0;
        if way.length() > 1.0 {
            position.0 = position.0 + way * way.length().recip();
        } else {
            position.0 = march.to;
            arrivals.0.push(march.ticket);
            commands.entity(entity).remove::<Marching>();
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut library = wirework::nodes::core();
    library.add("ecs.location", location()).add("ecs.march", march());
    library.add("ecs.alarm", NodeType::event::<Alarm>("Starts a flow when the alarm is raised."));
    let compiled = Scripts::from_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/graphs")).compile(library)?;

    let (mut vm, mut ecs, mut schedule) = (Vm::new(&compiled, 0), Ecs(World::new()), Schedule::default());
    vm.report_emits(true);
    ecs.0.init_resource::<Arrivals>();
    schedule.add_systems(walk);
    for (name, post) in [("west", Vec2::new(0.0, 0.0)), ("east", Vec2::new(200.0, 0.0))] {
        let guard = vm.spawn_graph(&mut ecs, "guard")?;
        vm.set_name(guard, name.into());
        vm.set_variable(guard, "post", post)?;
        vm.set_host_id(guard, ecs.0.spawn((Scripted(guard), Position(post))).id().to_bits());
    }

    for tick in 0..300 {
        vm.begin_tick(&mut ecs)?;
        schedule.run(&mut ecs.0);
        for ticket in ecs.0.resource_mut::<Arrivals>().0.drain(..) {
            vm.resume(ticket, ())?;
        }
        if tick == 100 {
            vm.raise(None, "ecs.alarm", Alarm { at: Vec2::new(190.0, 20.0) })?;
        }
        vm.end_tick(&mut ecs)?;
        for output in Vec::from_iter(vm.take_output()) {
            match output {
                Output::Emitted { object, port, .. } => println!("tick {tick}: {} has {port}", vm.name(object)),
                Output::Fault(fault) => return Err(fault),
                _ => {}
            }
        }
    }
    println!("guards left: {}", ecs.0.query::<&Scripted>().iter(&ecs.0).count());
    Ok(())
}

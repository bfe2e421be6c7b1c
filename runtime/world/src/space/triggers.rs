//! Notices colliders entering and leaving triggers. Only what has come, moved or gone is looked at.

use std::collections::BTreeSet;

use wirework_graph::model::LevelId;
use wirework_vm::{Machine, Object, Refusal, Value, Vec2};

use super::{Bodies, Space, movement::crosses, queries::along};
use crate::World;

/// The event node type that hears a contact begin. Its one output is the other object.
pub const ENTER: &str = "trigger.enter";
/// The event node type that hears a contact end.
pub const EXIT: &str = "trigger.exit";

/// Which triggers overlap which colliders that are not triggers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    /// Each pair is here both ways round.
    pub pairs: BTreeSet<(Object, Object)>,
    /// Those of which one has gone right through the other since contacts were found. They are in contact for a tick.
    pub crossings: Vec<(Object, Object)>,
    /// The level that was current when they were found.
    level: Option<LevelId>,
    /// Whether a contact has begun or ended, who hears of it, and with whom it is.
    changes: Vec<(bool, Object, Object)>,
    touching: Vec<Object>,
}

impl World {
    /// The world's phase of a tick: tells both objects of each contact that has ended, and then of each that has begun,
    /// in order of the hearer's creation and then the other's.
    ///
    /// It fails if the VM has no room for an event. The contact has changed all the same.
    pub(super) fn find_contacts(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
        let Self { space: Space { contacts, bodies, .. }, setting, .. } = self;
        if std::mem::replace(&mut contacts.level, machine.level()) != machine.level() {
            let roaming: Vec<_> = bodies.iter().filter(|(_, body)| body.level.is_none()).map(|(id, _)| id).collect();
            roaming.into_iter().for_each(|object| bodies.change(object, |_| ()));
        }
        while let Some(object) = bodies.next_stirred() {
            contacts.update(bodies, object);
        }
        while let Some((object, other)) = contacts.crossings.pop() {
            let are_there = [object, other].iter().all(|one| bodies.get(*one).is_some_and(|body| body.is_there()));
            if are_there && contacts.pairs.insert((object, other)) {
                contacts.pairs.insert((other, object));
                contacts.changes.extend([(true, object, other), (true, other, object)]);
                bodies.stir(object);
            }
        }
        contacts.changes.sort_unstable();
        contacts.changes.drain(..).try_for_each(|(has_begun, hearer, other)| {
            let port = setting.places.ports.contact[usize::from(has_begun)];
            port.map_or(Ok(()), |port| machine.raise_port(Some(hearer), port, [Value::Object(other)]))
        })
    }
}

impl Contacts {
    /// Notes what a body is about to pass through, if it goes further at once than its own size.
    #[inline]
    pub fn note_crossings(&mut self, bodies: &Bodies, (object, current): (Object, Option<LevelId>), by: Vec2) {
        let own = bodies.has_triggers().then(|| bodies.get(object)).flatten().filter(|body| body.is_there());
        let Some((own, collider)) = own.and_then(|own| Some((own, own.collider()?))) else { return };
        if by.x.abs() <= collider.max.0 - collider.min.0 && by.y.abs() <= collider.max.1 - collider.min.1 {
            return;
        }
        for piece in along(collider, by) {
            bodies.near((own.level, current), piece, |other, body| {
                let is_crossed = body.collider().is_some_and(|rect| crosses(collider, by, rect));
                if is_crossed && body.is_trigger != own.is_trigger && body.meets(own) {
                    self.crossings.push((object, other));
                }
            });
        }
    }

    fn update(&mut self, bodies: &Bodies, object: Object) {
        self.touching.clear();
        if let Some(own) = bodies.get(object).filter(|body| body.is_there())
            && let Some(collider) = own.collider()
            && bodies.has_triggers()
        {
            bodies.near((own.level, self.level), collider, |other, body| {
                let overlaps = || body.collider().is_some_and(|rect| rect.overlaps(collider));
                if body.is_trigger != own.is_trigger && body.meets(own) && overlaps() {
                    self.touching.push(other);
                }
            });
            self.touching.sort_unstable();
        }
        let first = self.changes.len();
        let before = self.pairs.range((object, Object::NONE)..).take_while(|(own, _)| *own == object);
        let ended = before.map(|(_, other)| *other).filter(|other| self.touching.binary_search(other).is_err());
        self.changes.extend(ended.map(|other| (false, object, other)));
        let begun = self.touching.iter().filter(|other| !self.pairs.contains(&(object, **other)));
        self.changes.extend(begun.map(|other| (true, object, *other)));
        for index in first..self.changes.len() {
            let (has_begun, _, other) = self.changes[index];
            self.changes.push((has_begun, other, object));
            for pair in [(object, other), (other, object)] {
                _ = if has_begun { self.pairs.insert(pair) } else { self.pairs.remove(&pair) };
            }
        }
    }
}

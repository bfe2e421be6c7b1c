//! What each part of the world does as a game runs, is saved and is loaded.

use serde::{Serialize, de::DeserializeOwned};
use wirework_graph::model::LevelId;
use wirework_vm::{Creation, Machine, Object, Refusal, Ticket};

use crate::{Setting, World};

/// A field of the [`World`]. Its functions get all of the world, since parts read one another.
///
/// The first six are the [`Host`](wirework_vm::Host)'s notices.
pub(crate) trait Part: Default {
    /// What a save keeps of it: names and serials alone. Parts that behave alike have the same image.
    type Image: Serialize + DeserializeOwned;

    fn created(_world: &mut World, _creation: &Creation) {}
    fn despawned(_world: &mut World, _object: Object) {}
    fn freed(_world: &mut World, _object: Object) {}
    fn moved(_world: &mut World, _object: Object, _level: LevelId) {}
    fn presence(_world: &mut World, _object: Object, _is_present: bool) {}
    fn cancelled(_world: &mut World, _ticket: Ticket) {}

    /// Its share of the world's phase of a tick.
    fn step(_world: &mut World, _machine: &mut Machine) -> Result<(), Refusal> {
        Ok(())
    }

    fn image(world: &World) -> Self::Image;

    /// What must be in place while the VM is restored, since that gives notice of what a patch has changed.
    fn before_restoring(setting: &Setting, image: &Self::Image) -> Self;

    /// Gives objects their slots again, and notes what no longer fits the project.
    fn finish_restoring(_world: &mut World, _machine: &Machine, _image: &Self::Image, _notes: &mut Vec<String>) {}
}

//! What every object has, whatever its host: a life, a name, tags and a parent.

use wirework_vm::{Failure, Host, Library, Object, Target, Text, node};

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("object.despawn", despawn());
    library.add("object.exists", exists());
    library.add("object.is_present", is_present());
    library.add("object.player", player());
    library.add("object.name", name());
    library.add("object.set_name", set_name());
    library.add("object.named", named());
    library.add("object.tags", tags());
    library.add("object.has_tag", has_tag());
    library.add("object.add_tag", add_tag());
    library.add("object.remove_tag", remove_tag());
    library.add("object.tagged", tagged());
    library.add("object.parent", parent());
    library.add("object.set_parent", set_parent());
    library.add("event.send_tag", send_tag().sending());
}

node! {
    /// Takes an object out of the game. If it is this one, the running flow goes on until it would wait.
    fn despawn<H>(cx: &mut Context<H>, target: Target) {
        cx.despawn(target.0);
    }

    /// Whether an object has been created and not despawned.
    fn exists<H>(cx: &Context<H>, target: Target) -> bool {
        cx.exists(target.0)
    }

    /// Whether an object exists, and no `present` condition hides it.
    fn is_present<H>(cx: &Context<H>, target: Target) -> bool {
        cx.is_present(target.0)
    }

    /// The player: the oldest object with the tag `player`, or none.
    fn player<H>(cx: &Context<H>) -> Object {
        cx.player()
    }

    /// An object's name. Unless it has been set, that is its placement's id, or the name of its prefab or graph.
    fn name<H>(cx: &Context<H>, target: Target) -> Text {
        cx.name(target.0).into()
    }

    /// Renames an object.
    fn set_name<H>(cx: &mut Context<H>, target: Target, name: Text) {
        cx.set_name(target.0, name);
    }

    /// The oldest object with a name, or none. It looks at every object, so prefer a `Ref` or a tag in a large game.
    fn named<H>(cx: &Context<H>, name: Text) -> Object {
        cx.objects().into_iter().find(|object| cx.exists(*object) && cx.name(*object) == &*name).unwrap_or_default()
    }

    /// An object's tags.
    fn tags<H>(cx: &Context<H>, target: Target) -> Vec<Text> {
        cx.tags(target.0)
    }

    /// Whether an object exists and has a tag.
    fn has_tag<H>(cx: &Context<H>, target: Target, tag: Text) -> bool {
        cx.has_tag(target.0, &tag)
    }

    /// Gives an object a tag.
    fn add_tag<H>(cx: &mut Context<H>, target: Target, tag: Text) {
        cx.set_tag(target.0, tag, true);
    }

    /// Takes a tag away from an object.
    fn remove_tag<H>(cx: &mut Context<H>, target: Target, tag: Text) {
        cx.set_tag(target.0, tag, false);
    }

    /// The objects that have a tag, oldest first.
    fn tagged<H>(cx: &Context<H>, tag: Text) -> Vec<Object> {
        cx.tagged(&tag).collect()
    }

    /// The object that an object's events bubble to, or none.
    fn parent<H>(cx: &Context<H>, target: Target) -> Object {
        cx.parent(target.0)
    }

    /// Sets the object that an object's events bubble to. Faults if that would make it its own ancestor.
    fn set_parent<H>(cx: &mut Context<H>, target: Target, parent: Object) -> Result<(), Failure> {
        Ok(cx.set_parent(target.0, parent)?)
    }

    /// Sends an input port or a project event to every object that has a tag.
    fn send_tag<H>(cx: &Context<H>, tag: Text) -> Vec<Object> {
        cx.tagged(&tag).collect()
    }
}

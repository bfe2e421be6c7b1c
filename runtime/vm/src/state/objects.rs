//! The slotmap object store.
//!
//! A slotmap hands out different keys after a save, so a handle holds the object's creation serial, and only a hint of
//! its slot.

use std::collections::BTreeSet;

use slotmap::{Key as _, SlotMap};
use smallvec::SmallVec;
use wirework_graph::model::{GraphId, LevelId, PlacementId, PortId, PrefabId, Schema};

use super::{ClockId, InstanceId};
use crate::{Object, Ordered, Text, program::Program};

slotmap::new_key_type! {
    struct Key;
}

#[derive(Clone, Default)]
pub(crate) struct Objects {
    store: SlotMap<Key, Entity>,
    /// By slot.
    keys: Vec<Key>,
    /// By slot.
    mailboxes: Vec<Mailbox>,
    /// The objects that came from a save, in order, for handles whose hint is missing or out of date.
    loaded: Vec<Object>,
    pub last_serial: u64,
    /// The living objects that have each tag.
    tagged: Ordered<Text, BTreeSet<Object>>,
    /// Despawned, but not freed yet.
    pub dying: Vec<Object>,
}

/// All that sending and delivering usually need of an object, together so that many stay in the cache.
#[derive(Clone, Default)]
pub(crate) struct Mailbox {
    object: Object,
    /// Its instance, if it is alive and has exactly one, or else [`InstanceId::NONE`].
    pub only: InstanceId,
    /// The low bits of a tick, and how many events it has sent in that tick.
    pub sent: (u32, u32),
    /// Its link, if it has exactly one. Otherwise the target is none.
    link: Link,
    /// Whether it has no link, or one between ports with the same parameters.
    is_plain: bool,
}

#[derive(Clone)]
pub(crate) struct Entity {
    /// Its behaviours, each followed by the graphs placed in it.
    pub parts: SmallVec<[InstanceId; 2]>,
    pub origin: Origin,
    /// The clock of its level, or the game's if it is in none.
    pub home: ClockId,
    /// The same, unless it is hidden or a screen.
    pub clock: ClockId,
    pub alive: bool,
    pub extra: Option<Box<Extra>>,
}

/// What most objects do not have.
#[derive(Clone, Default)]
pub(crate) struct Extra {
    pub name: Option<Text>,
    /// In place of its origin's.
    pub tags: Option<Vec<Text>>,
    pub parent: Object,
    pub host_id: Option<u64>,
    pub presence: Presence,
    /// Its own time less its clock's, which keeps the first steady when it changes clocks. It wraps.
    pub skew: u64,
    /// If it has several.
    links: Vec<Link>,
}

/// What a placement's `present` condition last gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Presence {
    #[default]
    Shown,
    Hidden,
    /// It is shown, and the fault has been reported.
    Faulted,
}

/// What an object was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Prefab(PrefabId),
    /// The project's player.
    Player(PrefabId),
    Placement(PlacementId),
    /// It carries a level's own graph.
    Level(LevelId),
    /// It carries one of the project's graphs for the whole game.
    Game(GraphId),
    /// The host gave it this graph.
    Graph(GraphId),
}

/// A wire made at run time, from an output of the object that has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Link {
    pub output: PortId,
    pub input: PortId,
    pub target: Object,
}

impl Objects {
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Adds an object with the next serial, or with the one that it had in a save.
    pub fn insert(&mut self, schema: &Schema, origin: Origin, clock: ClockId, saved: Option<Object>) -> Object {
        let key =
            self.store.insert(Entity { parts: SmallVec::new(), origin, home: clock, clock, alive: true, extra: None });
        let slot = key.data().as_ffi() as u32 as usize;
        self.last_serial += u64::from(saved.is_none());
        let object = Object::new(saved.map_or(self.last_serial, Object::serial), slot);
        self.keys.resize(self.keys.len().max(slot + 1), Key::null());
        self.mailboxes.resize(self.keys.len(), Mailbox::default());
        (self.keys[slot], self.mailboxes[slot]) =
            (key, Mailbox { object, only: InstanceId::NONE, is_plain: true, ..Mailbox::default() });
        self.loaded.extend(saved.map(|_| object));
        origin.tags(schema).for_each(|tag| self.index_tag(tag, object, true));
        object
    }

    pub fn remove(&mut self, object: Object) -> Option<Entity> {
        let slot = self.find(object)?;
        self.mailboxes[slot] = Mailbox::default();
        self.store.remove(self.keys[slot])
    }

    #[inline]
    pub fn get(&self, object: Object) -> Option<&Entity> {
        self.store.get(self.keys[self.find(object)?])
    }

    #[inline]
    pub fn get_mut(&mut self, object: Object) -> Option<&mut Entity> {
        self.store.get_mut(self.keys[self.find(object)?])
    }

    /// Finds nothing for a handle that has no slot.
    #[inline(always)]
    pub fn mailbox(&mut self, object: Object) -> Option<&mut Mailbox> {
        self.mailboxes.get_mut(object.slot()).filter(|mailbox| mailbox.object.0 == object.0 && object.0 != 0)
    }

    /// Where the mailbox in an object's slot would be.
    #[cfg(feature = "native")]
    #[inline(always)]
    pub fn address(&self, object: Object) -> *const Mailbox {
        self.mailboxes.as_ptr().wrapping_add(object.slot())
    }

    /// Reads both ends of the mailbox in an object's slot, whoever has that now.
    #[inline(always)]
    pub fn peek(&self, object: Object) -> InstanceId {
        self.mailboxes.get(object.slot()).map_or(InstanceId::NONE, |mailbox| {
            std::hint::black_box((mailbox.link.target, mailbox.sent.1));
            mailbox.only
        })
    }

    /// Brings an object's mailbox up to date with its parts, and with whether it is alive.
    pub fn readdress(&mut self, object: Object) {
        let only = self.living(object).and_then(|entity| <[_; 1]>::try_from(&entity.parts[..]).ok());
        self.find(object)
            .into_iter()
            .for_each(|slot| self.mailboxes[slot].only = only.map_or(InstanceId::NONE, |[only]| only));
    }

    pub fn links(&self, object: Object) -> &[Link] {
        match self.find(object).map(|slot| &self.mailboxes[slot].link) {
            Some(only) if !only.target.is_none() => std::slice::from_ref(only),
            _ => self.extra(object).map_or(&[], |extra| &extra.links),
        }
    }

    /// Adds a link to an object's own, or takes it away.
    pub fn link(&mut self, program: &Program, source: Object, link: Link, connect: bool) {
        let link = Link { target: self.refresh(link.target), ..link };
        // Links to objects that are gone would otherwise pile up.
        let kept = |other: &Link| (connect || *other != link) && self.living(other.target).is_some();
        let mut links: SmallVec<[_; 8]> = self.links(source).iter().copied().filter(kept).collect();
        links.extend((connect && kept(&link) && !links.contains(&link)).then_some(link));
        self.set_links(program, source, &links);
    }

    pub fn set_links(&mut self, program: &Program, object: Object, links: &[Link]) {
        let Some(slot) = self.find(object) else { return };
        let several = links.len() > 1;
        let mailbox = &mut self.mailboxes[slot];
        (mailbox.link, mailbox.is_plain) = match links {
            [only] => (*only, program[only.output].shape == program[only.input].shape),
            _ => (Link::default(), !several),
        };
        if (several || self.extra(object).is_some())
            && let Some(extra) = self.extra_mut(object)
        {
            extra.links.clear();
            extra.links.extend(links.iter().filter(|_| several));
        }
    }

    #[inline]
    pub fn living(&self, object: Object) -> Option<&Entity> {
        self.get(object).filter(|entity| entity.alive)
    }

    pub fn extra(&self, object: Object) -> Option<&Extra> {
        self.get(object)?.extra.as_deref()
    }

    pub fn extra_mut(&mut self, object: Object) -> Option<&mut Extra> {
        Some(self.get_mut(object)?.extra.get_or_insert_default())
    }

    /// The same handle, with the right slot if the object exists.
    pub fn refresh(&self, object: Object) -> Object {
        self.find(object).map_or(object, |slot| self.mailboxes[slot].object)
    }

    /// Every object, in order of creation.
    pub fn sorted(&self) -> Vec<Object> {
        let mut all: Vec<_> =
            self.mailboxes.iter().map(|mailbox| mailbox.object).filter(|object| !object.is_none()).collect();
        all.sort_unstable();
        all
    }

    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = Object> + use<'_> {
        self.tagged.get(tag).into_iter().flatten().copied()
    }

    pub fn has_tag(&self, object: Object, tag: &str) -> bool {
        self.tagged.get(tag).is_some_and(|objects| objects.contains(&object))
    }

    pub fn tags(&self, schema: &Schema, object: Object) -> Vec<Text> {
        let own = self.extra(object).and_then(|extra| extra.tags.clone());
        own.or_else(|| Some(self.get(object)?.origin.tags(schema).map(Text::from).collect())).unwrap_or_default()
    }

    pub fn set_tags(&mut self, schema: &Schema, object: Object, tags: Vec<Text>) {
        self.unindex(schema, object);
        let object = self.refresh(object);
        if self.living(object).is_some() {
            tags.iter().for_each(|tag| self.index_tag(tag, object, true));
        }
        if let Some(extra) = self.extra_mut(object) {
            extra.tags = Some(tags);
        }
    }

    /// Takes an object out of every tag's list.
    pub fn unindex(&mut self, schema: &Schema, object: Object) {
        match self.extra(object).and_then(|extra| extra.tags.clone()) {
            Some(tags) => tags.iter().for_each(|tag| self.index_tag(tag, object, false)),
            None => {
                let origin = self.get(object).map(|entity| entity.origin);
                origin
                    .into_iter()
                    .flat_map(|origin| origin.tags(schema))
                    .for_each(|tag| self.index_tag(tag, object, false));
            }
        }
    }

    pub fn name<'a>(&'a self, schema: &'a Schema, object: Object) -> &'a str {
        let Some(entity) = self.get(object) else { return "" };
        entity.extra.as_ref().and_then(|extra| extra.name.as_deref()).unwrap_or_else(|| match entity.origin {
            Origin::Prefab(prefab) | Origin::Player(prefab) => schema.prefabs.short_name(prefab),
            Origin::Placement(placement) => &schema.placements[placement].id,
            Origin::Level(level) => schema.levels.short_name(level),
            Origin::Game(graph) | Origin::Graph(graph) => schema.graphs.short_name(graph),
        })
    }

    fn index_tag(&mut self, tag: &str, object: Object, present: bool) {
        match self.tagged.get_mut(tag) {
            Some(objects) if present => _ = objects.insert(object),
            Some(objects) => _ = objects.remove(&object),
            None if present => _ = self.tagged.insert(tag.into(), [object].into()),
            None => {}
        }
    }

    #[inline]
    fn find(&self, object: Object) -> Option<usize> {
        match self.mailboxes.get(object.slot()) {
            Some(found) if found.object == object => (!object.is_none()).then_some(object.slot()),
            // A handle from before a reload may hint at a slot that another object has now.
            _ => self.find_loaded(object),
        }
    }

    #[cold]
    fn find_loaded(&self, object: Object) -> Option<usize> {
        Some(self.loaded[self.loaded.binary_search(&object).ok()?].slot())
            .filter(|slot| self.mailboxes[*slot].object == object)
    }
}

impl Mailbox {
    /// Its link, whose target is none if it has no link, unless an emit has more to do than pass its words along that.
    #[inline(always)]
    pub fn plain_link(&self) -> Option<Link> {
        self.is_plain.then_some(self.link)
    }
}

impl Origin {
    pub fn prefab(self, schema: &Schema) -> Option<PrefabId> {
        match self {
            Self::Prefab(prefab) | Self::Player(prefab) => Some(prefab),
            Self::Placement(placement) => schema.placements[placement].prefab,
            _ => None,
        }
    }

    fn tags(self, schema: &Schema) -> impl Iterator<Item = &str> {
        let tags = match self {
            Self::Prefab(prefab) | Self::Player(prefab) => &schema.prefabs[prefab].document.tags[..],
            Self::Placement(placement) => &schema.placements[placement].tags,
            _ => &[],
        };
        let lacks_its_tag = matches!(self, Self::Player(_)) && !tags.iter().any(|tag| *tag == *"player");
        tags.iter().map(|tag| tag.as_str()).chain(lacks_its_tag.then_some("player"))
    }
}

impl Entity {
    pub fn level(&self) -> Option<LevelId> {
        self.home.level()
    }
}

//! The world, and what it does as the VM's host.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wirework_graph::model::{LevelId, Schema};
use wirework_vm::{Creation, Host, Machine, Object, Refusal, Ticket};

use crate::{
    Places, Style,
    input::{Input, Meaning},
    outside::Outside,
    part::Part,
    rules::Rules,
    show::Show,
    space::Space,
    story::Story,
};

/// What a project fixes about its world. Any number of games share one.
#[derive(Debug)]
pub struct Setting {
    pub(crate) schema: Arc<Schema>,
    pub(crate) places: Places,
    pub(crate) style: Style,
    /// By action.
    pub(crate) actions: Vec<Meaning>,
}

impl Setting {
    /// The setting of a project with these declarations.
    pub fn new(schema: Arc<Schema>, places: Places, style: Style) -> Self {
        Self { places, style, actions: Meaning::all(&schema), schema }
    }

    /// How things are shown.
    pub fn style(&self) -> &Style {
        &self.style
    }
}

/// Declares the world from its parts, which hear notices and take their steps in the order given.
macro_rules! world {
    ($($field:ident: $part:ty,)*) => {
        /// Everything of a running game that is not in the VM. It is plain data, and a clone is a snapshot.
        #[derive(Clone, Debug)]
        pub struct World {
            pub(crate) setting: Arc<Setting>,
            $(pub(crate) $field: $part,)*
        }

        /// What play has made of a world, by names and serials alone. All else comes from the project.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct WorldImage {
            $($field: <$part as Part>::Image,)*
        }

        #[doc(hidden)]
        impl World {
            /// A world with no objects.
            pub fn new(setting: Arc<Setting>) -> Self {
                Self { setting, $($field: Default::default(),)* }
            }

            /// The world's phase of a tick. It fails if the VM has no room for an event, but has run all the same.
            pub fn step(&mut self, machine: &mut Machine) -> Result<(), Refusal> {
                Ok(())$(.and(<$part>::step(self, machine)))*
            }

            /// Its state between two ticks. Worlds that behave alike have the same image.
            pub fn image(&self) -> WorldImage {
                WorldImage { $($field: <$part>::image(self),)* }
            }

            /// The host to restore a VM with, for a project that may have changed since the image was made.
            ///
            /// Only that gives objects their handles, prefabs and levels, so it has no bodies before
            /// [`finish_restoring`](Self::finish_restoring).
            pub fn before_restoring(setting: Arc<Setting>, image: &WorldImage) -> Self {
                Self { $($field: <$part>::before_restoring(&setting, &image.$field),)* setting }
            }

            /// Gives the restored objects their bodies, and lists what no longer fits the project.
            pub fn finish_restoring(&mut self, machine: &Machine, image: &WorldImage) -> Vec<String> {
                let mut notes = Vec::new();
                $(<$part>::finish_restoring(self, machine, &image.$field, &mut notes);)*
                notes
            }
        }

        impl Host for World {
            fn created(&mut self, creation: &Creation) {
                $(<$part>::created(self, creation);)*
            }

            fn despawned(&mut self, object: Object) {
                $(<$part>::despawned(self, object);)*
            }

            fn freed(&mut self, object: Object) {
                $(<$part>::freed(self, object);)*
            }

            fn moved(&mut self, object: Object, level: LevelId) {
                $(<$part>::moved(self, object, level);)*
            }

            fn presence(&mut self, object: Object, is_present: bool) {
                $(<$part>::presence(self, object, is_present);)*
            }

            fn cancelled(&mut self, ticket: Ticket) {
                $(<$part>::cancelled(self, ticket);)*
            }
        }
    };
}

world! {
    input: Input,
    space: Space,
    rules: Rules,
    story: Story,
    show: Show,
    outside: Outside,
}

#[doc(hidden)]
impl World {
    /// What the project fixes about it.
    pub fn setting(&self) -> &Setting {
        &self.setting
    }
}

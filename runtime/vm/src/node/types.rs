//! A host's own enums and structs, as graphs see them.

use std::sync::Arc;

use wirework_graph::{
    Type,
    model::{EnumType, StructType},
};

use crate::{Struct, Value, Variant};

/// Declares enums and structs that wires, variables and ports can carry.
///
/// A graph names them as it does a project's own: `Enum("Element")`, `Struct("Hit")`. A [`Library`](crate::Library) has
/// those that its nodes' pins use, and [`add_type`](crate::Library::add_type) gives it others. An enum's default is its
/// first variant. Saves hold variants and fields by name.
///
/// ```
/// # use wirework_vm as wirework;
/// wirework::types! {
///     pub enum Element { Fire = "fire", Water = "water" }
///
///     #[derive(Clone, Debug)]
///     pub struct Hit { amount: i64, element: Element }
/// }
///
/// let value = wirework::Value::from(Hit { amount: 3, element: Element::Water });
/// assert_eq!(value.to::<Hit>().map(|hit| hit.element), Some(Element::Water));
/// ```
#[macro_export]
macro_rules! types {
    () => {};

    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$each:meta])* $variant:ident = $text:literal),+ $(,)? } $($rest:tt)*) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis enum $name {
            $($(#[$each])* $variant,)+
        }

        const _: () = {
            static OF: ::std::sync::LazyLock<$crate::HostEnum> =
                ::std::sync::LazyLock::new(|| $crate::HostEnum::new(stringify!($name), &[$($text),+]));

            impl $crate::Data for $name {
                fn ty() -> $crate::Type {
                    $crate::Type::Enum(stringify!($name).into())
                }

                fn from_value(value: $crate::Value) -> Self {
                    [$(Self::$variant),+][OF.index(&value)]
                }

                fn into_value(self) -> $crate::Value {
                    OF.value(self as u32)
                }

                fn define(types: &mut $crate::HostTypes) {
                    OF.define(types);
                }
            }
        };

        $crate::types! { @from $name }
        $crate::types! { $($rest)* }
    };

    ($(#[$meta:meta])* $vis:vis struct $name:ident { $($(#[$each:meta])* $field:ident: $ty:ty),+ $(,)? } $($rest:tt)*) => {
        $(#[$meta])*
        $vis struct $name {
            $($(#[$each])* $vis $field: $ty,)+
        }

        const _: () = {
            static OF: ::std::sync::LazyLock<$crate::HostStruct> = ::std::sync::LazyLock::new(|| {
                $crate::HostStruct::new(stringify!($name), vec![$((stringify!($field), <$ty as $crate::Data>::ty())),+])
            });

            impl $crate::Data for $name {
                fn ty() -> $crate::Type {
                    $crate::Type::Struct(stringify!($name).into())
                }

                fn from_value(value: $crate::Value) -> Self {
                    Self { $($field: $crate::Data::from_value($crate::HostStruct::field(&value, stringify!($field))),)+ }
                }

                fn into_value(self) -> $crate::Value {
                    OF.value(vec![$($crate::Data::into_value(self.$field)),+])
                }

                fn define(types: &mut $crate::HostTypes) {
                    // A struct that holds itself is left for the checker to refuse.
                    if OF.define(types) {
                        $(<$ty as $crate::Data>::define(types);)+
                    }
                }
            }
        };

        $crate::types! { @from $name }
        $crate::types! { $($rest)* }
    };

    (@from $name:ident) => {
        impl From<$name> for $crate::Value {
            fn from(data: $name) -> Self {
                $crate::Data::into_value(data)
            }
        }
    };
}

/// What [`types!`](crate::types!) keeps of an enum.
#[doc(hidden)]
pub struct HostEnum(Arc<EnumType>);

/// What [`types!`](crate::types!) keeps of a struct.
#[doc(hidden)]
pub struct HostStruct(Arc<StructType>);

impl HostEnum {
    pub fn new(name: &str, variants: &[&str]) -> Self {
        Self(EnumType { name: name.into(), variants: variants.iter().map(|name| (*name).into()).collect() }.into())
    }

    pub fn index(&self, value: &Value) -> usize {
        let Value::Enum(variant) = value else { return 0 };
        self.0.variants.iter().position(|name| name == variant.name()).unwrap_or(0)
    }

    pub fn value(&self, index: u32) -> Value {
        Value::Enum(Variant { of: self.0.clone(), index })
    }

    pub fn define(&self, types: &mut crate::HostTypes) {
        types.enums.insert(self.0.name.clone(), self.0.variants.clone());
    }
}

impl HostStruct {
    pub fn new(name: &str, fields: Vec<(&str, Type)>) -> Self {
        let fields = fields.into_iter().map(|(name, ty)| (name.into(), ty)).collect();
        Self(StructType { name: name.into(), fields }.into())
    }

    pub fn field(value: &Value, name: &str) -> Value {
        if let Value::Struct(fields) = value { fields.get(name).cloned().unwrap_or_default() } else { Value::default() }
    }

    pub fn value(&self, fields: Vec<Value>) -> Value {
        Value::Struct(Struct::new(self.0.clone(), fields))
    }

    /// Gives whether it is new there.
    pub fn define(&self, types: &mut crate::HostTypes) -> bool {
        types.structs.insert(self.0.name.clone(), self.0.fields.clone()).is_none()
    }
}

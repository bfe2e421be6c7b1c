//! The inputs that name items and stats.

/// Declares a Text input for the [`Domain`](wirework_graph::signature::Domain) of the same name.
macro_rules! named {
    ($($(#[doc = $doc:literal])+ $name:ident,)*) => {$(
        $(#[doc = $doc])+
        ///
        /// As a node's parameter it takes any Text, and the checker tests a literal.
        #[derive(Clone, Debug)]
        pub struct $name(pub wirework_vm::Text);

        impl wirework_vm::Param for $name {
            fn declare(signature: &mut wirework_vm::Signature, name: &str, default: Option<wirework_vm::Input>) {
                signature.add_named(name, wirework_graph::signature::Domain::$name, default);
            }

            fn take(call: &mut wirework_vm::Call) -> Self {
                Self(wirework_vm::Param::take(call))
            }
        }

        impl std::ops::Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }
    )*};
}

pub(crate) use named;

named! {
    /// An item's id.
    Item,
    /// A tag of items, or empty text for any.
    ItemTag,
    /// A property of items.
    ItemProperty,
    /// A stat's id.
    Stat,
}

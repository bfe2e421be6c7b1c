//! The names that graphs give the world: the inputs that hold them, and the errors for those that are unknown.

use wirework_graph::nearest;
use wirework_vm::Failure;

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

pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Failure {
    format!("there is no {what} `{name}`{}", hint(name, known)).into()
}

/// The end of a message about an unknown name. It is empty unless a known one is near.
pub(crate) fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, known).map_or(String::new(), |near| format!(" (did you mean `{near}`?)"))
}

//! Names, node ids, and the two ends of wires.

use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize};

macro_rules! text_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(Arc<str>);

        impl $name {
            /// The text, as written.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text.into())
            }
        }

        impl PartialEq<str> for $name {
            fn eq(&self, other: &str) -> bool {
                *self.0 == *other
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

text_id! {
    /// What an author calls a variable, port, pin, graph or anything else but a node. Cheap to clone.
    Name
}

text_id! {
    /// A node's permanent id, unique in its graph. It has no dot.
    NodeId
}

/// Where a data wire starts, written `node.pin`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Source {
    /// The node that gives the value.
    pub node: NodeId,
    /// Its data output. Empty if the author left it out, which the checker reports.
    pub pin: Name,
}

/// Where a flow wire ends, written `node.input`, or `node` for its first flow input.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Target {
    /// The node that runs.
    pub node: NodeId,
    /// Its flow input, if that is not the first.
    pub input: Option<Name>,
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        let Target { node, input } = text.into();
        Self { node, pin: input.unwrap_or_default() }
    }
}

impl From<&str> for Target {
    fn from(text: &str) -> Self {
        match text.split_once('.') {
            Some((node, input)) => Self { node: node.into(), input: Some(input.into()) },
            None => Self { node: text.into(), input: None },
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.pin.is_empty() { self.node.fmt(f) } else { write!(f, "{}.{}", self.node, self.pin) }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.input {
            Some(input) => write!(f, "{}.{input}", self.node),
            None => self.node.fmt(f),
        }
    }
}

macro_rules! stored_as_text {
    ($($name:ident),*) => {$(
        impl From<String> for $name {
            fn from(text: String) -> Self {
                text.as_str().into()
            }
        }

        impl From<$name> for String {
            fn from(end: $name) -> Self {
                end.to_string()
            }
        }
    )*};
}

stored_as_text!(Source, Target);

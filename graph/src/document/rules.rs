//! The items and stats of `project.ron`.

use serde::{Deserialize, Serialize};

/// A kind of thing that objects can carry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {}

/// A number that objects can have, such as health.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stat {}

//! The `ui` section of `project.ron`.

use serde::{Deserialize, Serialize};

/// How text, dialogue and menus look.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ui {}

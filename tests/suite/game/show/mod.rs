//! Looks, effects, dialogue and widgets.

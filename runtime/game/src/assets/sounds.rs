//! Loads the sounds that nodes name.

use super::Loader;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sounds {}

impl Sounds {
    pub(super) fn load(&mut self, _loader: &mut Loader<'_>) {}
}

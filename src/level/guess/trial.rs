//! How guessing loads a map without doing any I/O itself.

use super::assumption::Assumption;
use crate::check::Lookup;
use crate::level::Level;

/// One map and its textures, which can be loaded with different assumptions.
pub trait Trial {
    /// Reads and checks the map with these assumptions.
    fn level(&self, assumptions: &[Assumption]) -> Level;

    /// Looks up a path as if the map used it for a texture.
    fn texture(&self, path: &str) -> Lookup;
}

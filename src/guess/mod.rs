//! Works out a dialect from maps. Nothing here touches the disk: the caller loads each map under each guess.
//!
//! A guess only declares things. The rules then judge the map as always, so a guess cannot hide a leak.

mod assumption;
mod cells;
mod habits;
mod keys;
mod one_map;
mod project_file;
mod symbols;
#[cfg(test)]
mod tests;
mod together;
mod wall_keys;

pub use assumption::{Assumption, declarations_of, listed};
pub use one_map::{guess_one_map, may_help};
pub use project_file::{made_strict, project_file_text};
pub use symbols::unknown_symbols;
pub use together::{ProjectGuess, guess_together};

use crate::check::Lookup;
use crate::level::Level;

/// One map, as the disk has it and its textures.
pub trait Trial {
    /// Reads and checks the map with these assumptions.
    fn level(&self, assumptions: &[Assumption]) -> Level;

    /// What would become of this path, if the map named a texture with it.
    fn texture(&self, path: &str) -> Lookup;
}

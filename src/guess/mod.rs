//! Works out a dialect from maps. Nothing here touches the disk: the caller loads each map under each guess.
//!
//! A guess only declares things. The rules then judge the map as always, so a guess cannot hide a leak.

mod assumption;
mod cells;
mod keys;
mod one_map;
mod project_file;
mod symbols;
#[cfg(test)]
mod tests;
mod together;

pub use assumption::{Assumption, declarations_of, listed};
pub use one_map::{guess_one_map, may_help};
pub use project_file::project_file_text;
pub use together::{ProjectGuess, guess_together};

use crate::level::Level;

/// Reads and checks one map with these assumptions.
pub type Trial<'a> = &'a dyn Fn(&[Assumption]) -> Level;

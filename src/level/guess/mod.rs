//! Guesses a dialect from maps. Does no I/O: the caller loads each map with each guess.
//!
//! A guess only adds declarations. The rules then check the map as usual, so a guess cannot hide a leak.

mod assumption;
mod cells;
mod habits;
mod keys;
mod one_map;
mod pictures;
mod places;
mod project_file;
#[cfg(test)]
mod reading_tests;
mod roles;
mod symbols;
#[cfg(test)]
mod tests;
mod together;
mod trial;
mod wall_keys;
mod words;

pub use assumption::{Assumption, declarations_of, listed};
pub use one_map::{guess_one_map, may_help};
pub use project_file::{project_file_text, with_strict};
pub use symbols::unknown_symbols;
pub use together::{ProjectGuess, guess_project};
pub use trial::Trial;

//! What the commands say about a guess.

use std::collections::HashSet;

use super::terminal;
use crate::files::{Loader, Source};
use crate::guess;
use crate::level::Level;

/// The sentence that tells of `--guess`, if that would open a level with errors.
pub fn offer_of_guess(source: &Source, level: &Level, loader: &Loader) -> Option<String> {
    if loader.options.guess {
        return None;
    }
    let clauses = guess::listed(&loader.guess_that_would_open(source, level)?);
    let init = if loader.options.strict { "cub3d init --strict" } else { "cub3d init" };
    Some(format!("`--guess` opens {}, and `{init}` keeps the guess: {clauses}", source.label()))
}

/// Says each thing that `--guess` assumed once, however many maps it holds for.
#[derive(Default)]
pub struct AssumptionNotes {
    printed_clauses: HashSet<String>,
}

impl AssumptionNotes {
    pub fn print(&mut self, clauses: &[String]) {
        for clause in clauses {
            if self.printed_clauses.insert(clause.clone()) {
                terminal::print_labelled("note", &format!("--guess assumed that {clause}"));
            }
        }
    }
}

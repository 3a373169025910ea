//! What the commands say about a guess.

use std::collections::HashSet;

use super::terminal;
use crate::files::{Loader, Source};
use crate::level::Level;

/// An offer names this many assumptions, and counts the rest.
const MAX_OFFERED_ASSUMPTIONS: usize = 6;

/// The sentence that tells of `--guess`, if that would open a level with errors.
pub fn offer_of_guess(source: &Source, level: &Level, loader: &Loader) -> Option<String> {
    if loader.options.guess {
        return None;
    }
    let mut clauses = loader.guess_that_would_open(source, level)?;
    if clauses.len() > MAX_OFFERED_ASSUMPTIONS {
        let remaining_count = clauses.split_off(MAX_OFFERED_ASSUMPTIONS).len();
        clauses.push(format!("and {remaining_count} more"));
    }
    let clauses = clauses.join("; ");
    Some(format!("`--guess` opens {}, and `cub3d init` keeps the guess: {clauses}", source.label()))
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

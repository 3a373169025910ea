//! The hints that a guess, or a section of the project file, would open a map.

use crate::level::Level;
use crate::level::guess;
use crate::platform::files::{Loader, Source};

/// What could be done about a level with errors, other than to change the map.
pub fn hints_to_open(source: &Source, level: &Level, loader: &Loader) -> Vec<String> {
    [section_hint(source, level, loader), guess_hint(source, level, loader)].into_iter().flatten().collect()
}

/// A map that was copied or renamed is no longer under the heading that declares its cells.
fn section_hint(source: &Source, level: &Level, loader: &Loader) -> Option<String> {
    let pattern = loader.section_with_the_unknown_cells(source, level)?;
    Some(format!(
        "the project file declares the unknown cells of {} only for `{pattern}`; \
         copy that section, and put this map's name in its heading",
        source.label()
    ))
}

/// Suggests `--guess`, if that would open a level with errors.
fn guess_hint(source: &Source, level: &Level, loader: &Loader) -> Option<String> {
    if loader.options.guess {
        return None;
    }
    let clauses = guess::listed(&loader.working_guess(source, level)?);
    let init = if loader.options.strict { "cub3d init --strict" } else { "cub3d init" };
    Some(format!("`--guess` opens {}, and `{init}` saves the guess: {clauses}", source.label()))
}

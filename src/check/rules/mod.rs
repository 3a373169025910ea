//! Each file defines some rules, and beside them their detection, fixes and tests.

mod cells;
mod columns;
mod enclosure;
mod file;
mod layout;
mod named_textures;
mod nearest_key;
mod pointless_lock;
mod portability;
mod puzzles;
mod rooms;
mod settings;
mod sheets;
mod strict;
mod textures;
mod values;

#[cfg(test)]
mod properties;
#[cfg(test)]
pub(super) mod tests;

pub use cells::NO_SPAWN;
pub use columns::grid_fix;
pub use file::{EMPTY_FILE, MISSING_MAP, TOO_LARGE};
pub use puzzles::{BAD_TELEPORTER, TRAP, UNWINNABLE};
pub use settings::MISSING_KEY;

use super::{Findings, Rule, RuleInput};
use crate::format::cub::Map;

pub static RULES: [&Rule; 35] = [
    &file::FILE_NAME,
    &file::TOO_LARGE,
    &file::EMPTY_FILE,
    &settings::MISSING_KEY,
    &settings::DUPLICATE_KEY,
    &values::MISSING_VALUE,
    &values::BAD_COLOR,
    &values::BAD_RESOLUTION,
    &textures::MISSING_TEXTURE,
    &textures::BAD_TEXTURE,
    &file::MISSING_MAP,
    &layout::MAP_NOT_LAST,
    &layout::BLANK_LINE_IN_MAP,
    &columns::TAB_IN_MAP,
    &columns::SPACED_CELLS,
    &cells::UNKNOWN_CELL,
    &cells::NO_SPAWN,
    &cells::MULTIPLE_SPAWNS,
    &enclosure::LEAK,
    &enclosure::OPEN_AREA,
    &enclosure::HOLE,
    &puzzles::UNWINNABLE,
    &puzzles::BAD_TELEPORTER,
    &settings::UNKNOWN_KEY,
    &rooms::UNREACHABLE,
    &rooms::LOOSE_DOOR,
    &puzzles::TRAP,
    &pointless_lock::POINTLESS_LOCK,
    &puzzles::NOT_PROVED,
    &textures::PATH_CASE,
    &sheets::SHEET_LAYOUT,
    &file::ENCODING,
    &enclosure::DIAGONAL_GAP,
    &strict::NONSTANDARD,
    &portability::UNPORTABLE_TEXTURE,
];

/// The order matters, since some warnings are left out where an error that came before explains them.
pub(super) fn run(input: &RuleInput, findings: &mut Findings) {
    if file::check(input, findings).is_break() {
        return;
    }
    settings::check(input, findings);
    textures::check(input, findings);
    sheets::check(input, findings);
    layout::check(input.map, findings);
    columns::check(input.map, findings);
    cells::check(input.map, findings);
    // With a tab of unknown width, there is no knowing what lies beside what.
    if !input.map.tabbed {
        enclosure::check(input, findings);
        rooms::check(input, findings);
        puzzles::check(input, findings);
    }
    if input.options.strict {
        strict::check(input, findings);
        portability::check(input, findings);
    }
}

/// The text of a row without its remark and the blanks before that. A fix for the row's cells must keep within this.
fn cells_text(map: &Map, y: usize) -> &str {
    match map.remark_span(y) {
        Some(remark) => map.text[map.rows[y].span.start..remark.start].trim_end_matches([' ', '\t']),
        None => map.row_text(y),
    }
}

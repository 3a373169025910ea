//! Each file defines some rules, and beside them their detection, fixes and tests.

mod cells;
mod enclosure;
mod file;
mod layout;
mod rooms;
mod settings;
mod strict;
mod textures;

#[cfg(test)]
mod tests;

pub use cells::NO_SPAWN;
pub use file::{EMPTY_FILE, MISSING_MAP, TOO_LARGE};
pub use layout::grid_fix;
pub use settings::MISSING_KEY;

use super::problem::Findings;
use super::{Rule, Subject};

pub static RULES: [&Rule; 28] = [
    &file::FILE_NAME,
    &file::TOO_LARGE,
    &file::EMPTY_FILE,
    &settings::MISSING_KEY,
    &settings::DUPLICATE_KEY,
    &settings::MISSING_VALUE,
    &settings::BAD_COLOR,
    &settings::BAD_RESOLUTION,
    &textures::MISSING_TEXTURE,
    &textures::BAD_TEXTURE,
    &file::MISSING_MAP,
    &layout::MAP_NOT_LAST,
    &layout::BLANK_LINE_IN_MAP,
    &layout::TAB_IN_MAP,
    &layout::SPACED_CELLS,
    &cells::UNKNOWN_CELL,
    &cells::NO_SPAWN,
    &cells::MULTIPLE_SPAWNS,
    &enclosure::LEAK,
    &enclosure::OPEN_AREA,
    &enclosure::HOLE,
    &settings::UNKNOWN_KEY,
    &rooms::UNREACHABLE,
    &rooms::LOOSE_DOOR,
    &textures::PATH_CASE,
    &file::ENCODING,
    &enclosure::DIAGONAL_GAP,
    &strict::NONSTANDARD,
];

pub(super) fn run(subject: &Subject, found: &mut Findings) {
    if file::check(subject, found).is_break() {
        return;
    }
    settings::check(subject, found);
    textures::check(subject, found);
    layout::check(subject.map, found);
    cells::check(subject.map, found);
    // A tab's width is unknowable, and with it what lies beside what.
    if !subject.map.tabbed {
        enclosure::check(subject, found);
        rooms::check(subject, found);
    }
    if subject.strict {
        strict::check(subject, found);
    }
}

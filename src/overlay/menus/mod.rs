//! The game's own screens: the pause menu, the settings, the levels, the cards and the ending.
//!
//! Every layout goes by the height of a line of plain text, so it keeps its proportions in any window.

mod card;
mod ending;
mod level_grid;
mod level_tile;
mod level_title;
mod menu_canvas;
mod side_menu;

use std::fmt::{self, Display};
use std::time::Duration;

pub use card::{Card, CardLayout};
pub use ending::{Ending, EndingLayout};
pub use level_grid::{GridButton, LevelGrid, LevelGridLayout};
pub use level_tile::LevelSummary;
pub use level_title::LevelTitle;
pub use menu_canvas::{KeyButton, LargeFonts, MenuCanvas};
pub use side_menu::{Control, MenuRow, SideMenu, SideMenuLayout};

/// A time as on a stopwatch, as in `1:02.35`.
#[derive(Clone, Copy)]
pub struct Stopwatch(pub Duration);

impl Display for Stopwatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0.as_secs();
        write!(formatter, "{}:{:02}.{:02}", seconds / 60, seconds % 60, self.0.subsec_millis() / 10)
    }
}

/// Where a level stands among those being played.
#[derive(Clone, Copy)]
pub struct LevelNumber {
    pub index: usize,
    pub count: usize,
}

impl Display for LevelNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.count == 1 {
            return formatter.write_str("LEVEL");
        }
        write!(formatter, "LEVEL {} OF {}", self.index + 1, self.count)
    }
}

//! The levels to choose from, a page at a time.

use std::ops::Range;

use glam::IVec2;

use super::LevelSummary;
use super::level_tile::{draw_tile, picture_size_for, tile_size_within};
use super::menu_canvas::{MenuCanvas, Size};
use crate::geometry::Rect;
use crate::overlay::buttons::draw_button_ground;
use crate::overlay::theme;

const TILE_COUNTS: IVec2 = IVec2::new(3, 2);
/// These are counted in lines of plain text.
const HEADING_HEIGHT: i32 = 4;
const GOAL_HEIGHT: i32 = 3;
const HEIGHT_OF_MARGINS_AND_HINTS: i32 = 3;

const DARKNESS: u8 = 232;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridButton {
    Back,
    NextPage,
    PreviousPage,
}

#[derive(Clone, Copy)]
pub struct LevelGridLayout {
    level_count: usize,
    tiles: Rect,
    tile_size: IVec2,
    line_height: i32,
}

impl LevelGridLayout {
    pub const COLUMNS: usize = TILE_COUNTS.x as usize;
    pub const TILES_TO_A_PAGE: usize = (TILE_COUNTS.x * TILE_COUNTS.y) as usize;

    pub fn new(frame_size: IVec2, line_height: i32, level_count: usize) -> Self {
        let gaps = (TILE_COUNTS - 1) * line_height;
        let other_things =
            IVec2::new(4, HEADING_HEIGHT + GOAL_HEIGHT + HEIGHT_OF_MARGINS_AND_HINTS) * line_height;
        let tile_size = tile_size_within((frame_size - other_things - gaps) / TILE_COUNTS, line_height);
        let counts = if level_count <= Self::COLUMNS { TILE_COUNTS.with_y(1) } else { TILE_COUNTS };
        let size = (tile_size + line_height) * counts - line_height;
        Self { level_count, tiles: Rect::at((frame_size - size) / 2, size), tile_size, line_height }
    }

    pub fn picture_size(&self) -> IVec2 {
        picture_size_for(self.tile_size.x)
    }

    /// The levels that are shown together with this one.
    pub fn page_of(&self, index: usize) -> Range<usize> {
        let first = index - index % Self::TILES_TO_A_PAGE;
        first..self.level_count.min(first + Self::TILES_TO_A_PAGE)
    }

    pub fn tile(&self, index: usize) -> Rect {
        let slot = (index % Self::TILES_TO_A_PAGE) as i32;
        let place = IVec2::new(slot % TILE_COUNTS.x, slot / TILE_COUNTS.x);
        Rect::at(self.tiles.corner() + place * (self.tile_size + self.line_height), self.tile_size)
    }

    fn page_count(&self) -> usize {
        self.level_count.div_ceil(Self::TILES_TO_A_PAGE)
    }

    fn heading(&self) -> Rect {
        let height = HEADING_HEIGHT * self.line_height;
        Rect { y: self.tiles.y - height, height: height - self.line_height / 2, ..self.tiles }
    }

    /// They run from the right edge to the left.
    pub fn buttons(&self) -> impl Iterator<Item = (GridButton, Rect)> + use<> {
        let count = if self.page_count() > 1 { 3 } else { 1 };
        let line_height = self.line_height;
        let top = self.heading().centre().y - line_height;
        let mut right = self.tiles.right();
        let widths = [(GridButton::Back, 5), (GridButton::NextPage, 2), (GridButton::PreviousPage, 2)];
        widths.into_iter().take(count).map(move |(button, width)| {
            let rect = Rect::new(right - width * line_height, top, width * line_height, 2 * line_height);
            right = rect.x - line_height / 2;
            (button, rect)
        })
    }
}

pub struct LevelGrid<'a> {
    pub layout: LevelGridLayout,
    pub chosen: usize,
    pub summary_of: &'a dyn Fn(usize) -> Option<&'a LevelSummary>,
    pub pointer: IVec2,
}

impl LevelGrid<'_> {
    pub fn draw(&self, menu: &mut MenuCanvas) {
        let layout = &self.layout;
        menu.darken(DARKNESS);
        self.draw_heading(menu);
        for index in layout.page_of(self.chosen) {
            draw_tile(menu, layout.tile(index), index, (self.summary_of)(index));
        }
        let thickness = (layout.line_height / 6).max(1);
        menu.canvas.outline(layout.tile(self.chosen).inset(-thickness), thickness, theme::ACCENT);
        if let Some(summary) = (self.summary_of)(self.chosen) {
            let line =
                Rect { y: layout.tiles.bottom(), height: GOAL_HEIGHT * layout.line_height, ..layout.tiles };
            menu.write_to_fit(line, Size::Medium.colored(theme::DIM), &summary.goal);
        }
    }

    fn draw_heading(&self, menu: &mut MenuCanvas) {
        let heading = self.layout.heading();
        menu.write(heading, Size::Large.colored(theme::TEXT), "Levels");
        let mut left_of_the_buttons = heading;
        for (button, rect) in self.layout.buttons() {
            let label = match button {
                GridButton::Back => "Back",
                GridButton::NextPage => "→",
                GridButton::PreviousPage => "←",
            };
            draw_button_ground(&mut menu.canvas, rect, self.pointer);
            menu.write(rect, Size::Plain.colored(theme::TEXT).centred(), label);
            left_of_the_buttons.width = rect.x - heading.x - self.layout.line_height;
        }
        let page_count = self.layout.page_count();
        if page_count > 1 {
            let page = self.chosen / LevelGridLayout::TILES_TO_A_PAGE + 1;
            let style = Size::Plain.colored(theme::DIM).at_the_right();
            menu.write(left_of_the_buttons, style, format_args!("page {page} of {page_count}"));
        }
    }
}

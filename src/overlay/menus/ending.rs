//! The screen after the last level.

use std::ops::Range;
use std::time::Duration;

use glam::IVec2;

use super::level_tile::{draw_tile, picture_size_for, tile_size_within};
use super::menu_canvas::{KeyButton, MenuCanvas, Size, Strips, column_of};
use super::{LevelSummary, Stopwatch};
use crate::geometry::Rect;
use crate::overlay::theme;

/// Of a longer list, only the last levels are shown.
const MAX_TILES: usize = 5;
/// These are counted in lines of plain text.
const HEIGHT_WITHOUT_TILES: i32 = 18;
const GREATEST_TILE_HEIGHT: i32 = 13;
const WIDTH_OF_THE_BUTTONS: i32 = 20;

const DARKNESS: u8 = 222;

#[derive(Clone, Copy)]
pub struct EndingLayout {
    level_count: usize,
    heading: Rect,
    text: Rect,
    tiles: Rect,
    total_label: Rect,
    total: Rect,
    pub buttons: [Rect; 2],
    gap: i32,
}

impl EndingLayout {
    pub fn new(frame_size: IVec2, line_height: i32, level_count: usize) -> Self {
        let gap = line_height / 2;
        let tile_count = level_count.min(MAX_TILES) as i32;
        let room = IVec2::new(
            (frame_size.x - 2 * line_height) / tile_count - gap,
            GREATEST_TILE_HEIGHT * line_height,
        );
        let tile_size = tile_size_within(room, line_height);
        let top = (frame_size.y - HEIGHT_WITHOUT_TILES * line_height - tile_size.y) / 2;
        let in_the_middle = |strip: Rect, width| Rect { x: (frame_size.x - width) / 2, width, ..strip };

        let mut strips = Strips { rest: Rect::new(0, top, frame_size.x, 0), line_height };
        let heading = strips.take(3.0);
        let text = strips.take(2.0);
        strips.take(1.5);
        let tiles = strips.take(f64::from(tile_size.y) / f64::from(line_height));
        strips.take(1.5);
        let total_label = strips.take(1.2);
        let total = strips.take(3.0);
        strips.take(1.3);
        let row = in_the_middle(strips.take(2.2), WIDTH_OF_THE_BUTTONS * line_height);
        let tiles = in_the_middle(tiles, (tile_size.x + gap) * tile_count - gap);
        let buttons = [0, 1].map(|index| column_of(row, index, 2, gap));
        Self { level_count, heading, text, tiles, total_label, total, buttons, gap }
    }

    pub fn shown_levels(&self) -> Range<usize> {
        self.level_count.saturating_sub(MAX_TILES)..self.level_count
    }

    pub fn picture_size(&self) -> IVec2 {
        picture_size_for(self.tile(0).width)
    }

    fn tile(&self, slot: usize) -> Rect {
        column_of(self.tiles, slot, self.shown_levels().len(), self.gap)
    }
}

pub struct Ending<'a> {
    pub layout: EndingLayout,
    pub summary_of: &'a dyn Fn(usize) -> Option<&'a LevelSummary>,
    /// There is none unless every level is shown and has a best time.
    pub sum_of_best_times: Option<Duration>,
    pub buttons: [KeyButton<'a>; 2],
    pub pointer: IVec2,
}

impl Ending<'_> {
    pub fn draw(&self, menu: &mut MenuCanvas) {
        let layout = &self.layout;
        menu.darken(DARKNESS);
        menu.write(layout.heading, Size::Large.colored(theme::ACCENT).centred(), "The End");
        menu.write(layout.text, Size::Medium.colored(theme::TEXT).centred(), "Thank you for playing.");
        for (slot, index) in layout.shown_levels().enumerate() {
            draw_tile(menu, layout.tile(slot), index, (self.summary_of)(index));
        }
        let label_style = Size::Plain.colored(theme::DIM).centred();
        let lacks_a_time = |summary: &LevelSummary| summary.has_an_end && summary.best_time.is_none();
        if let Some(sum) = self.sum_of_best_times {
            menu.write(layout.total_label, label_style, "Your best times add up to");
            menu.write(layout.total, Size::Large.colored(theme::GOOD).centred(), Stopwatch(sum));
        } else if layout.shown_levels().filter_map(self.summary_of).any(lacks_a_time) {
            menu.write(layout.total, label_style, "Not every level has a time yet. The menu lists them all.");
        }
        menu.draw_buttons(&self.buttons, &layout.buttons, self.pointer);
    }
}

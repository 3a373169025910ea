//! Rows or tiles to choose from, by keys, gamepad or mouse.

use std::ops::Range;

use glam::IVec2;

use super::{Button, Mouse, Ui, UiInput};
use crate::app::keymap::Command;
use crate::app::overlay::theme;
use crate::format::geometry::Rect;

const ROWS_A_WHEEL_STEP: isize = 3;

#[derive(Clone, Copy, Default)]
pub struct List {
    pub chosen: usize,
    first_row: usize,
    /// The item that was last scrolled into view. The wheel may scroll it out again.
    revealed: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scrolling {
    /// Every item fits, and the last is above the first.
    None,
    /// With a scroll bar to the right of the items.
    ByRow,
    ByPage,
}

/// Where a list's items lie.
#[derive(Clone, Copy)]
pub struct Grid {
    pub count: usize,
    /// The rectangle of the top left item.
    pub first: Rect,
    pub gap: i32,
    pub columns: usize,
    pub rows: usize,
    pub scrolling: Scrolling,
}

impl Grid {
    pub fn of_rows(first: Rect, count: usize) -> Self {
        Self { count, first, gap: 0, columns: 1, rows: count, scrolling: Scrolling::None }
    }

    fn page_size(&self) -> usize {
        self.columns * self.rows
    }

    fn slot(&self, slot: usize) -> Rect {
        let place = IVec2::new((slot % self.columns) as i32, (slot / self.columns) as i32);
        Rect::at(self.first.corner() + place * (self.first.size() + self.gap), self.first.size())
    }

    fn last_first_row(&self) -> usize {
        self.count.div_ceil(self.columns).saturating_sub(self.rows)
    }
}

impl List {
    pub fn at(chosen: usize) -> Self {
        Self { chosen, ..Self::default() }
    }

    pub fn turn_pages(&mut self, pages: isize, grid: &Grid) {
        self.chosen = self.chosen.saturating_add_signed(pages * grid.page_size() as isize);
        self.keep_in_range(grid);
    }

    /// The items that are in view.
    pub fn visible(&self, grid: &Grid) -> Range<usize> {
        let first = self.first_row * grid.columns;
        first..grid.count.min(first + grid.page_size())
    }

    fn keep_in_range(&mut self, grid: &Grid) {
        self.chosen = self.chosen.min(grid.count.saturating_sub(1));
        let row = self.chosen / grid.columns;
        if grid.scrolling == Scrolling::ByPage {
            self.first_row = row - row % grid.rows;
            return;
        }
        if self.revealed.replace(self.chosen) != Some(self.chosen) {
            self.first_row = self.first_row.clamp((row + 1).saturating_sub(grid.rows), row);
        }
        self.first_row = self.first_row.min(grid.last_first_row());
    }
}

impl Ui<'_> {
    /// Calls `show_item` with the index and the rectangle of each item in view, and whether it is the chosen one.
    ///
    /// Returns the item that the user has clicked or confirmed. With one column, the items get the left and right keys.
    pub fn list(
        &mut self,
        list: &mut List,
        grid: &Grid,
        mut show_item: impl FnMut(&mut Ui, usize, Rect, bool),
    ) -> Option<usize> {
        self.move_by_keys(list, grid);
        let has_scrolled = self.scroll(list, grid);
        list.keep_in_range(grid);
        let is_pointing = match self.input {
            Some(UiInput::Mouse(Mouse::Move { .. })) => self.state.dragged.is_none(),
            Some(UiInput::Mouse(Mouse::Down(Button::Left, _))) => true,
            _ => has_scrolled,
        };
        let items = list.visible(grid).enumerate().map(|(slot, index)| (index, grid.slot(slot)));
        if let Some((index, _)) = items.clone().find(|&(_, rect)| is_pointing && self.has_pointer(rect))
            && index != list.chosen
        {
            *list = List { chosen: index, revealed: Some(index), ..*list };
            self.take_motion();
        }

        let mut is_confirmed = self.take_command(Command::Confirm) && grid.count > 0;
        for (index, rect) in items {
            show_item(self, index, rect, index == list.chosen);
            is_confirmed |= self.area(rect).is_clicked();
            #[cfg(test)]
            self.note_as_chosen(index == list.chosen);
        }
        is_confirmed.then_some(list.chosen)
    }

    fn move_by_keys(&mut self, list: &mut List, grid: &Grid) {
        let scrolls = grid.scrolling != Scrolling::None;
        match self.command() {
            Some(Command::MoveCursor(direction))
                if scrolls && (grid.columns > 1 || direction.step().y != 0) =>
            {
                let step = direction.step();
                let steps = step.x as isize + step.y as isize * grid.columns as isize;
                list.chosen = list.chosen.checked_add_signed(steps).unwrap_or(list.chosen);
            }
            Some(Command::MoveCursor(direction)) if direction.step().y != 0 => {
                list.chosen = (list.chosen + grid.count).saturating_add_signed(direction.step().y as isize)
                    % grid.count;
            }
            Some(Command::PreviousPage | Command::PreviousLevel) if scrolls => list.turn_pages(-1, grid),
            Some(Command::NextPage | Command::NextLevel) if scrolls => list.turn_pages(1, grid),
            _ => return,
        }
        list.revealed = None;
        self.input = None;
    }

    /// Returns whether the wheel has moved other items under the pointer.
    fn scroll(&mut self, list: &mut List, grid: &Grid) -> bool {
        if grid.scrolling == Scrolling::None {
            return false;
        }
        let wheel_steps = self.take_wheel(self.window()).map(|steps| -steps as isize);
        if grid.scrolling == Scrolling::ByPage {
            list.turn_pages(wheel_steps.unwrap_or(0).signum(), grid);
            return false;
        }
        let rows_a_step = if grid.columns == 1 { ROWS_A_WHEEL_STEP } else { 1 };
        list.first_row = list.first_row.saturating_add_signed(wheel_steps.unwrap_or(0) * rows_a_step);
        if grid.last_first_row() > 0 {
            self.scroll_bar(list, grid);
        }
        wheel_steps.is_some()
    }

    fn scroll_bar(&mut self, list: &mut List, grid: &Grid) {
        let line_height = self.canvas.line_height();
        let last = grid.slot(grid.page_size() - 1);
        let track = Rect::new(
            last.right() + line_height / 6,
            grid.first.y,
            line_height / 2,
            last.bottom() - grid.first.y,
        );
        let row_count = grid.last_first_row() + grid.rows;
        if let Some(place) = self.drag(track, 0) {
            list.first_row = ((place.y * row_count as f64) as usize).saturating_sub(grid.rows / 2);
        }
        let height = (track.height as usize * grid.rows / row_count).max(line_height as usize);
        let top = (track.height as usize).saturating_sub(height) * list.first_row.min(grid.last_first_row())
            / grid.last_first_row();
        self.canvas.fill(track, theme::FIELD);
        self.canvas.fill(Rect { y: track.y + top as i32, height: height as i32, ..track }, theme::EDGE);
    }
}

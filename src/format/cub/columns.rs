//! How the characters of a row line up with the cells of the grid.
//!
//! A column is what a text editor shows, counted from 0. A tab can take several, and so can a cell.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowLayout {
    /// 1 if the dialect sets no width, so that a tab is then one cell of void.
    pub(super) tab_width: usize,
    /// 2 if the cells are spaced, and otherwise 1.
    pub(super) columns_per_cell: usize,
}

impl Default for RowLayout {
    fn default() -> Self {
        Self { tab_width: 1, columns_per_cell: 1 }
    }
}

impl RowLayout {
    pub(super) fn is_spaced(self) -> bool {
        self.columns_per_cell > 1
    }

    pub(super) fn next_tab_stop(self, column: usize) -> usize {
        (column / self.tab_width + 1) * self.tab_width
    }

    /// Each character of the row, with the columns that it takes.
    pub(super) fn characters(self, row: &str) -> impl Iterator<Item = (char, Range<usize>)> {
        let mut column = 0;
        row.chars().map(move |character| {
            let start = column;
            column = if character == '\t' { self.next_tab_stop(column) } else { column + 1 };
            (character, start..column)
        })
    }

    pub(super) fn has_wide_tab(self, row: &str) -> bool {
        self.tab_width > 1 && has_tab(row)
    }

    pub(super) fn column_count(self, row: &str) -> usize {
        if !self.has_wide_tab(row) {
            return row.chars().count();
        }
        self.characters(row).last().map_or(0, |(_, columns)| columns.end)
    }

    pub(super) fn cell_count(self, row: &str) -> usize {
        self.column_count(row).div_ceil(self.columns_per_cell)
    }

    /// The row with a space for each column of a tab.
    pub(super) fn expand_tabs(self, row: &str) -> Cow<'_, str> {
        if !has_tab(row) {
            return Cow::Borrowed(row);
        }
        let mut expanded = String::with_capacity(row.len());
        for (character, columns) in self.characters(row) {
            if character == '\t' {
                expanded.extend(repeat_n(' ', columns.len()));
            } else {
                expanded.push(character);
            }
        }
        Cow::Owned(expanded)
    }

    /// The row with exactly one character for each cell.
    pub(super) fn close_up(self, row: &str) -> Cow<'_, str> {
        let expanded = self.expand_tabs(row);
        if !self.is_spaced() {
            return expanded;
        }
        let columns: Vec<char> = expanded.chars().collect();
        let symbol_in = |cell: &[char]| cell.iter().copied().find(|&symbol| symbol != ' ').unwrap_or(' ');
        Cow::Owned(columns.chunks(self.columns_per_cell).map(symbol_in).collect())
    }

    /// The index of the character that stands for a cell. Beyond the row's end, it is the index that it would have.
    pub(super) fn character_of_cell(self, row: &str, x: usize) -> usize {
        let first_column = x * self.columns_per_cell;
        if !self.is_spaced() && !self.has_wide_tab(row) {
            return first_column;
        }
        let mut first_blank = None;
        for (index, (character, columns)) in self.characters(row).enumerate() {
            if columns.end <= first_column {
                continue;
            }
            if columns.start >= first_column + self.columns_per_cell {
                break;
            }
            if !is_blank(character) {
                return index;
            }
            first_blank.get_or_insert(index);
        }
        first_blank.unwrap_or_else(|| row.chars().count() + first_column - self.column_count(row))
    }

    /// The cell in which the character with this index starts, even beyond the row's end.
    pub(super) fn cell_of_character(self, row: &str, index: usize) -> usize {
        if !self.has_wide_tab(row) {
            return index / self.columns_per_cell;
        }
        let column = match self.characters(row).nth(index) {
            Some((_, columns)) => columns.start,
            None => self.column_count(row).saturating_add(index - row.chars().count()),
        };
        column / self.columns_per_cell
    }
}

pub(super) fn has_tab(row: &str) -> bool {
    memchr::memchr(b'\t', row.as_bytes()).is_some()
}

pub(super) fn is_blank(character: char) -> bool {
    character == ' ' || character == '\t'
}

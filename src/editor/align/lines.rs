//! A grid as a list of its rows or of its columns, so that one algorithm serves for both.

use std::borrow::Cow;
use std::ops::Range;

use glam::IVec2;

use crate::cub::{Cell, FLOOR_SYMBOL, Grid, Legend, Role};

/// A count of this many cells fits in a byte, so a loop over them runs in the widest vector lanes.
const CELLS_PER_CHUNK: usize = 224;

/// Lines of equal length. They borrow the grid's cells where they can.
pub(in crate::editor) struct Lines<'a> {
    lines: Vec<Cow<'a, [Cell]>>,
    length: usize,
}

impl<'a> Lines<'a> {
    pub fn rows_of(grid: &'a Grid) -> Self {
        let lines = (0..grid.size().y).map(|y| Cow::Borrowed(grid.row(y))).collect();
        Self { lines, length: grid.size().x as usize }
    }

    /// The rows, with each cell as another legend would read its symbol.
    pub fn rows_in_legend(grid: &'a Grid, legend: &Legend) -> Self {
        let mut rows = Self::rows_of(grid);
        if grid.legend() == legend {
            return rows;
        }
        let mut translations = Vec::new();
        for kind in grid.legend().kinds() {
            let is_unknown = kind.role == Role::Unknown;
            translations.push(if is_unknown { Cell::UNKNOWN } else { legend.cell_of(kind.symbol) });
        }
        for row in &mut rows.lines {
            *row = row.iter().map(|cell| translations[cell.index()]).collect();
        }
        rows
    }

    /// The rows, with floor in place of each spawn.
    pub fn rows_without_spawns(grid: &'a Grid) -> Self {
        let mut rows = Self::rows_of(grid);
        for spawn in grid.spawns() {
            rows.lines[spawn.y as usize].to_mut()[spawn.x as usize] = grid.legend().cell_of(FLOOR_SYMBOL);
        }
        rows
    }

    pub fn line(&self, index: usize) -> &[Cell] {
        &self.lines[index]
    }

    pub(super) fn count(&self) -> usize {
        self.lines.len()
    }

    /// How many cells each line has.
    pub(super) fn length(&self) -> usize {
        self.length
    }

    /// The width and the height, if the lines are rows.
    pub(super) fn size(&self) -> IVec2 {
        IVec2::new(self.length as i32, self.count() as i32)
    }

    /// The lines in a form that can be hashed, and compared many cells at a time.
    pub(super) fn as_bytes(&self) -> Vec<&[u8]> {
        self.lines.iter().map(|line| bytemuck::cast_slice(line)).collect()
    }

    /// Turns rows into columns.
    pub(super) fn transposed(&self) -> Lines<'static> {
        /// This many rows stay in the processor's cache while each column takes its cells from them.
        const ROWS_PER_BLOCK: usize = 32;
        let mut columns: Vec<Vec<Cell>> =
            (0..self.length).map(|_| Vec::with_capacity(self.count())).collect();
        let rows: Vec<&[Cell]> = self.lines.iter().map(Cow::as_ref).collect();
        for block in rows.chunks(ROWS_PER_BLOCK) {
            for (x, column) in columns.iter_mut().enumerate() {
                column.extend(block.iter().map(|row| row[x]));
            }
        }
        Lines { lines: columns.into_iter().map(Cow::Owned).collect(), length: self.count() }
    }

    /// The same lines, each with only the cells in these ranges.
    pub(super) fn cut_to(&self, ranges: &[Range<usize>]) -> Lines<'_> {
        let length = ranges.iter().map(Range::len).sum();
        let mut lines = Vec::with_capacity(self.count());
        for line in &self.lines {
            if let [range] = ranges {
                lines.push(Cow::Borrowed(&line[range.clone()]));
                continue;
            }
            let mut cells = Vec::with_capacity(length);
            for range in ranges {
                cells.extend_from_slice(&line[range.clone()]);
            }
            lines.push(Cow::Owned(cells));
        }
        Lines { lines, length }
    }

    /// For each line, the first of its twins. Twins are equal lines that stand side by side.
    pub(super) fn first_twins(&self) -> Vec<usize> {
        let lines = self.as_bytes();
        let mut first_twins: Vec<usize> = (0..lines.len()).collect();
        for index in 1..lines.len() {
            if lines[index] == lines[index - 1] {
                first_twins[index] = first_twins[index - 1];
            }
        }
        first_twins
    }
}

pub(in crate::editor) fn count_differences(one: &[Cell], other: &[Cell]) -> usize {
    let mut count = 0;
    for (one, other) in one.chunks(CELLS_PER_CHUNK).zip(other.chunks(CELLS_PER_CHUNK)) {
        let count_in_chunk: u8 = one.iter().zip(other).map(|(one, other)| u8::from(one != other)).sum();
        count += usize::from(count_in_chunk);
    }
    count
}

/// The cells of an old line and those of a new one, to be compared.
#[derive(Clone, Copy)]
pub(super) struct Versions<'a> {
    pub old: &'a [Cell],
    pub new: &'a [Cell],
}

impl Versions<'_> {
    /// Counts the cells that differ, but not those that differ in just the same way in `previous`.
    ///
    /// So a wall that was drawn across many lines counts once, where it begins.
    pub fn count_differences_begun_after(self, previous: Self) -> usize {
        let mut count = 0;
        for start in (0..self.old.len()).step_by(CELLS_PER_CHUNK) {
            let length = CELLS_PER_CHUNK.min(self.old.len() - start);
            // Slices of one known length need no bounds checks, and `&` and `|` need no branches.
            let old = &self.old[start..][..length];
            let new = &self.new[start..][..length];
            let previous_old = &previous.old[start..][..length];
            let previous_new = &previous.new[start..][..length];
            let mut count_in_chunk = 0u8;
            for index in 0..length {
                let differs = old[index] != new[index];
                let begins = (old[index] != previous_old[index]) | (new[index] != previous_new[index]);
                count_in_chunk += u8::from(differs & begins);
            }
            count += usize::from(count_in_chunk);
        }
        count
    }

    /// Counts the cells that differ, where like cells side by side count as one.
    pub fn count_strokes(self) -> usize {
        if self.old.is_empty() {
            return 0;
        }
        let from_the_second = Self { old: &self.old[1..], new: &self.new[1..] };
        usize::from(self.old[0] != self.new[0]) + from_the_second.count_differences_begun_after(self)
    }
}

//! Where each row and column of one grid lies in another. A "line" is a row or a column.

use std::ops::Range;

use glam::IVec2;

use super::trail::Move;
use crate::format::cub::Cell;

/// Lines that follow one another in both grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stretch {
    pub old_start: i32,
    pub new_start: i32,
    pub length: i32,
}

impl Stretch {
    /// How far the lines moved.
    pub fn offset(self) -> i32 {
        self.new_start - self.old_start
    }

    pub fn old_lines(self) -> Range<usize> {
        self.old_start as usize..(self.old_start + self.length) as usize
    }

    pub fn new_lines(self) -> Range<usize> {
        self.new_start as usize..(self.new_start + self.length) as usize
    }
}

/// The alignment of the rows alone, or of the columns alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Axis {
    /// They are in order in both grids. With none, `moved` moves nothing.
    stretches: Vec<Stretch>,
}

impl Axis {
    /// Pairs every line that lies in both grids once it is moved by the offset.
    pub fn overlapping(offset: i32, old_count: i32, new_count: i32) -> Self {
        let old_start = (-offset).max(0);
        let new_start = offset.max(0);
        let length = (old_count - old_start).min(new_count - new_start);
        let mut axis = Self::default();
        axis.push(Stretch { old_start, new_start, length });
        axis
    }

    /// Pairs `head` lines from the start, and all the others that it can from the end.
    pub fn with_one_gap(head: i32, old_count: i32, new_count: i32) -> Self {
        let length = old_count.min(new_count) - head;
        let mut axis = Self::overlapping(0, head, head);
        axis.push(Stretch { old_start: old_count - length, new_start: new_count - length, length });
        axis
    }

    /// Moves every line by the offset, however large the grids are.
    fn shifted(offset: i32) -> Self {
        Self { stretches: vec![Stretch { old_start: 0, new_start: offset, length: 0 }] }
    }

    /// Adds lines that come after all the others.
    fn push(&mut self, stretch: Stretch) {
        if stretch.length <= 0 {
            return;
        }
        if let Some(last) = self.stretches.last_mut()
            && last.offset() == stretch.offset()
            && last.old_start + last.length == stretch.old_start
        {
            last.length += stretch.length;
            return;
        }
        self.stretches.push(stretch);
    }

    pub fn stretches(&self) -> &[Stretch] {
        &self.stretches
    }

    /// The index of the last stretch that starts at or before the line, or else of the first.
    fn stretch_index(&self, old_line: i32) -> usize {
        self.stretches.partition_point(|stretch| stretch.old_start <= old_line).saturating_sub(1)
    }

    /// Where the line is in the new grid, if both grids have it.
    pub fn new_line(&self, old_line: i32) -> Option<i32> {
        let stretch = self.stretches.get(self.stretch_index(old_line))?;
        if old_line < stretch.old_start || old_line >= stretch.old_start + stretch.length {
            return None;
        }
        Some(old_line + stretch.offset())
    }

    /// A line that is gone, or lies beyond the grid, moves with the stretch before it, but not past the next.
    pub fn moved(&self, old_line: i32) -> i32 {
        let index = self.stretch_index(old_line);
        let Some(stretch) = self.stretches.get(index) else {
            return old_line;
        };
        let new_line = old_line + stretch.offset();
        match self.stretches.get(index + 1) {
            Some(next) => new_line.min(next.new_start),
            None => new_line,
        }
    }

    /// The old and the new number of each line that both grids have.
    pub fn pairs(&self) -> impl Iterator<Item = (i32, i32)> {
        let stretches = self.stretches.iter();
        stretches.flat_map(|stretch| {
            (stretch.old_start..).zip(stretch.new_start..stretch.new_start + stretch.length)
        })
    }

    /// The unpaired lines around an unpaired old line: those of the old grid, and those of the new in their place.
    pub fn gap(&self, old_line: i32, old_count: i32, new_count: i32) -> [Range<i32>; 2] {
        let (before, after) =
            self.stretches.split_at(self.stretches.partition_point(|stretch| stretch.old_start <= old_line));
        let start =
            before.last().map_or([0, 0], |last| [last.old_start + last.length, last.new_start + last.length]);
        let end = after.first().map_or([old_count, new_count], |next| [next.old_start, next.new_start]);
        [start[0]..end[0], start[1]..end[1]]
    }

    fn count_gaps(&self, old_count: i32, new_count: i32) -> usize {
        let end = Stretch { old_start: old_count, new_start: new_count, length: 0 };
        let mut gaps = 0;
        let mut previous = Stretch { old_start: 0, new_start: 0, length: 0 };
        for &stretch in self.stretches.iter().chain([&end]) {
            gaps += usize::from(stretch.old_lines().start > previous.old_lines().end);
            gaps += usize::from(stretch.new_lines().start > previous.new_lines().end);
            previous = stretch;
        }
        gaps
    }

    /// The cells of a new row, each in its old column. Where there is no such row or column, they are void.
    pub fn carried_back(&self, new_row: Option<&[Cell]>, old_count: i32) -> Vec<Cell> {
        let mut cells = vec![Cell::VOID; old_count as usize];
        if let Some(new_row) = new_row {
            for stretch in &self.stretches {
                cells[stretch.old_lines()].copy_from_slice(&new_row[stretch.new_lines()]);
            }
        }
        cells
    }

    pub fn reversed(&self) -> Self {
        let mut stretches = self.stretches.clone();
        for stretch in &mut stretches {
            std::mem::swap(&mut stretch.old_start, &mut stretch.new_start);
        }
        Self { stretches }
    }
}

/// Takes the old and the new number of each line, in order.
impl FromIterator<(i32, i32)> for Axis {
    fn from_iter<Pairs: IntoIterator<Item = (i32, i32)>>(pairs: Pairs) -> Self {
        let mut axis = Self::default();
        for (old_start, new_start) in pairs {
            axis.push(Stretch { old_start, new_start, length: 1 });
        }
        axis
    }
}

/// Takes the cells of an old grid to their places in a new one. The default moves nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alignment {
    pub(super) columns: Axis,
    pub(super) rows: Axis,
    /// A block that moved apart from its rows and columns.
    pub(super) block: Option<Move>,
}

impl Alignment {
    pub(super) fn new(columns: Axis, rows: Axis) -> Self {
        Self { columns, rows, block: None }
    }

    /// Moves every cell by the same offset.
    pub fn shifted(by: IVec2) -> Self {
        Self::new(Axis::shifted(by.x), Axis::shifted(by.y))
    }

    /// A cell whose row or column is gone goes to a place near where it was.
    pub fn moved(&self, cell: IVec2) -> IVec2 {
        match self.block {
            Some(block) if block.from.contains(cell) => block.carry(cell),
            _ => IVec2::new(self.columns.moved(cell.x), self.rows.moved(cell.y)),
        }
    }

    /// Where the cell is in the new grid, if both grids have it.
    pub(super) fn new_cell(&self, cell: IVec2) -> Option<IVec2> {
        Some(IVec2::new(self.columns.new_line(cell.x)?, self.rows.new_line(cell.y)?))
    }

    /// The pairs of lines that both alignments have.
    pub(super) fn common(&self, other: &Self) -> Self {
        let common = |one: &Axis, other: &Axis| {
            one.pairs().filter(|&(old, new)| other.new_line(old) == Some(new)).collect()
        };
        Self::new(common(&self.columns, &other.columns), common(&self.rows, &other.rows))
    }

    /// Counts the blocks of rows and of columns that only one of the grids has.
    pub(super) fn count_gaps(&self, old_size: IVec2, new_size: IVec2) -> usize {
        self.columns.count_gaps(old_size.x, new_size.x) + self.rows.count_gaps(old_size.y, new_size.y)
    }

    /// How far all the lines moved, added up.
    pub(super) fn distance_moved(&self) -> u64 {
        self.columns.pairs().chain(self.rows.pairs()).map(|(old, new)| u64::from(old.abs_diff(new))).sum()
    }

    pub fn moves_nothing(&self) -> bool {
        self.block.is_none()
            && self.columns.stretches.iter().chain(&self.rows.stretches).all(|stretch| stretch.offset() == 0)
    }

    pub fn reversed(&self) -> Self {
        Self {
            columns: self.columns.reversed(),
            rows: self.rows.reversed(),
            block: self.block.map(Move::inverse),
        }
    }
}

//! Where each row and column of one grid lies in another. A "line" is a row or a column.

use std::ops::Range;

use glam::IVec2;

/// Lines that follow one another in both grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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

    /// Moves every line by the offset, however large the grids are.
    fn shifted(offset: i32) -> Self {
        Self { stretches: vec![Stretch { old_start: 0, new_start: offset, length: 0 }] }
    }

    /// Adds lines that come after all the others.
    pub fn push(&mut self, stretch: Stretch) {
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
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.stretches.iter().flat_map(|stretch| stretch.old_lines().zip(stretch.new_lines()))
    }

    /// The lines that only the new grid has.
    pub fn inserted_lines(&self, new_count: i32) -> Vec<usize> {
        let mut lines = Vec::new();
        let mut next_line = 0;
        for stretch in &self.stretches {
            lines.extend(next_line..stretch.new_lines().start);
            next_line = stretch.new_lines().end;
        }
        lines.extend(next_line..new_count as usize);
        lines
    }

    /// Counts the blocks of lines that only one of the grids has.
    pub fn count_gaps(&self, old_count: i32, new_count: i32) -> usize {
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

    pub fn reversed(&self) -> Self {
        let mut stretches = self.stretches.clone();
        for stretch in &mut stretches {
            std::mem::swap(&mut stretch.old_start, &mut stretch.new_start);
        }
        Self { stretches }
    }
}

/// Takes the cells of an old grid to their places in a new one. The default moves nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alignment {
    pub(super) columns: Axis,
    pub(super) rows: Axis,
}

impl Alignment {
    /// Moves every cell alike.
    pub fn shifted(by: IVec2) -> Self {
        Self { columns: Axis::shifted(by.x), rows: Axis::shifted(by.y) }
    }

    /// A cell whose row or column is gone goes to a place near where it was.
    pub fn moved(&self, cell: IVec2) -> IVec2 {
        IVec2::new(self.columns.moved(cell.x), self.rows.moved(cell.y))
    }

    /// Where the cell is in the new grid, if both grids have it.
    pub(super) fn new_cell(&self, cell: IVec2) -> Option<IVec2> {
        Some(IVec2::new(self.columns.new_line(cell.x)?, self.rows.new_line(cell.y)?))
    }

    pub fn moves_nothing(&self) -> bool {
        self.columns.stretches.iter().chain(&self.rows.stretches).all(|stretch| stretch.offset() == 0)
    }

    pub fn reversed(&self) -> Self {
        Self { columns: self.columns.reversed(), rows: self.rows.reversed() }
    }
}

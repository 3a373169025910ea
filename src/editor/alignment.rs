//! Where each row and column of one grid lies in another.

use glam::IVec2;

/// `length` lines that start at `from` in the old grid and at `to` in the new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stretch {
    pub from: i32,
    pub to: i32,
    pub length: i32,
}

/// The stretches that both grids have, in order. With none, nothing has moved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Axis(pub Vec<Stretch>);

impl Axis {
    pub fn shifted(by: i32, length: i32) -> Self {
        Self(vec![Stretch { from: 0, to: by, length }])
    }

    fn stretch_before(&self, line: i32) -> usize {
        self.0.partition_point(|stretch| stretch.from <= line).saturating_sub(1)
    }

    /// A line that is gone, or lies beyond the grid, goes with the stretch before it.
    pub fn moved(&self, line: i32) -> i32 {
        let index = self.stretch_before(line);
        let moved = self.0.get(index).map_or(line, |stretch| line - stretch.from + stretch.to);
        self.0.get(index + 1).map_or(moved, |next| moved.min(next.to))
    }

    pub fn keeps(&self, line: i32) -> bool {
        self.0.get(self.stretch_before(line)).is_some_and(|s| (s.from..s.from + s.length).contains(&line))
    }

    pub fn pairs(&self) -> impl Iterator<Item = (i32, i32)> + Clone {
        self.0
            .iter()
            .flat_map(|&Stretch { from, to, length }| (0..length).map(move |line| (from + line, to + line)))
    }

    fn reversed(&self) -> Self {
        Self(
            self.0
                .iter()
                .map(|&Stretch { from, to, length }| Stretch { from: to, to: from, length })
                .collect(),
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alignment {
    pub(super) columns: Axis,
    pub(super) rows: Axis,
}

impl Alignment {
    pub fn shifted(by: IVec2) -> Self {
        Self { columns: Axis::shifted(by.x, 0), rows: Axis::shifted(by.y, 0) }
    }

    pub fn moved(&self, cell: IVec2) -> IVec2 {
        IVec2::new(self.columns.moved(cell.x), self.rows.moved(cell.y))
    }

    pub(super) fn reversed(&self) -> Self {
        Self { columns: self.columns.reversed(), rows: self.rows.reversed() }
    }
}

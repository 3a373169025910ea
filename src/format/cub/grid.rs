//! The map's cells. x runs east and y south.

use std::sync::Arc;

use glam::IVec2;

use super::{Cell, CellSet, Kind, Legend, Role, Run};
use crate::format::geometry::{Compass, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorShape {
    /// The door is a panel from the wall on its west to the wall on its east.
    WestToEast,
    NorthToSouth,
    /// The door is between no two opposite walls, so it fills its cell.
    Loose,
}

/// A rectangle of cells, one byte each, and the legend that gives them their meaning. Everything beyond it is void.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: IVec2,
    /// Row by row. Copies of the grid share them until one is painted.
    cells: Arc<[Cell]>,
    legend: Arc<Legend>,
}

impl Default for Grid {
    fn default() -> Self {
        Self::empty(Legend::built_in().clone())
    }
}

impl Grid {
    pub(super) fn new(size: IVec2, cells: Vec<Cell>, legend: Arc<Legend>) -> Self {
        Self { size, cells: cells.into(), legend }
    }

    pub(super) fn empty(legend: Arc<Legend>) -> Self {
        Self::new(IVec2::ZERO, Vec::new(), legend)
    }

    /// All the cells, in the order of `index`.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn rect(&self) -> Rect {
        Rect::at(IVec2::ZERO, self.size)
    }

    #[inline]
    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// The cell's number in file order, or `None` beyond the grid.
    #[inline]
    pub fn index(&self, at: IVec2) -> Option<usize> {
        // A negative coordinate becomes a huge one, so one comparison serves for both edges.
        let is_inside = (at.x as u32) < self.size.x as u32 && (at.y as u32) < self.size.y as u32;
        if !is_inside {
            return None;
        }
        Some((at.y * self.size.x + at.x) as usize)
    }

    pub fn contains(&self, at: IVec2) -> bool {
        self.index(at).is_some()
    }

    #[inline]
    pub fn get(&self, at: IVec2) -> Cell {
        self.index(at).map_or(Cell::VOID, |index| self.cells[index])
    }

    #[inline]
    pub fn kind(&self, at: IVec2) -> &Kind {
        self.legend.kind(self.get(at))
    }

    #[inline]
    pub fn role(&self, at: IVec2) -> Role {
        self.kind(at).role
    }

    /// What lies beyond the grid is left out.
    pub fn paint(&mut self, run: Run) {
        let start = run.start.x.max(0);
        let end = run.start.x.saturating_add(run.length).min(self.size.x);
        if start < end
            && let Some(index) = self.index(run.start.with_x(start))
        {
            Arc::make_mut(&mut self.cells)[index..][..(end - start) as usize]
                .fill(self.legend.cell_of(run.symbol));
        }
    }

    /// A row beyond the grid is empty.
    #[inline]
    pub fn row(&self, y: i32) -> &[Cell] {
        self.index(IVec2::new(0, y)).map_or(&[], |start| &self.cells[start..][..self.size.x as usize])
    }

    /// The positions of the wanted cells, in file order.
    pub fn find(&self, wanted: CellSet) -> impl Iterator<Item = IVec2> {
        let rows_with_any = (0..self.size.y).filter(move |&y| wanted.contains_any(self.row(y)));
        rows_with_any.flat_map(move |y| {
            let columns = (0..).zip(self.row(y));
            columns.filter(move |&(_, &cell)| wanted.contains(cell)).map(move |(x, _)| IVec2::new(x, y))
        })
    }

    /// The positions of the cells of the kind with this symbol, in file order.
    pub fn find_symbol(&self, symbol: char) -> impl Iterator<Item = IVec2> {
        self.find(self.legend.cell_of(symbol).into())
    }

    /// The positions of the cells with this role, in file order.
    pub fn find_role(&self, role: Role) -> impl Iterator<Item = IVec2> {
        self.find(self.legend.cells_with_role(role))
    }

    pub fn spawns(&self) -> impl Iterator<Item = IVec2> {
        self.find_role(Role::Spawn)
    }

    /// The player starts on the first spawn or, if there is none, on the first cell that can be walked on.
    pub fn start(&self) -> Option<(IVec2, Compass)> {
        let at = self.spawns().next().or_else(|| self.find(self.legend.walkable_cells()).next())?;
        let facing = self.kind(at).facing.unwrap_or(Compass::North);
        Some((at, facing))
    }

    pub fn door_shape(&self, at: IVec2) -> DoorShape {
        if self.is_between_walls(at, IVec2::X) {
            return DoorShape::WestToEast;
        }
        if self.is_between_walls(at, IVec2::Y) {
            return DoorShape::NorthToSouth;
        }
        DoorShape::Loose
    }

    fn is_between_walls(&self, at: IVec2, step: IVec2) -> bool {
        self.role(at + step).closes_the_map() && self.role(at - step).closes_the_map()
    }
}

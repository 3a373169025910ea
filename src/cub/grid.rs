//! The map's cells. x runs east and y south.

use std::sync::Arc;

use glam::IVec2;

use super::{Cell, CellSet, Kind, Legend, Role};
use crate::geometry::{Compass, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorShape {
    /// The door is a panel from the wall on its west to the wall on its east.
    WestToEast,
    NorthToSouth,
    /// The door is between no two opposite walls, so it fills its cell.
    Loose,
}

/// A rectangle of cells, one byte each, and the legend that gives them their meaning. Everything beyond it is void.
#[derive(Clone, Debug, Eq)]
pub struct Grid {
    size: IVec2,
    cells: Vec<Cell>,
    legend: Arc<Legend>,
}

impl PartialEq for Grid {
    /// The cells are compared as bytes. One by one, those of a huge map would take more than a frame.
    fn eq(&self, other: &Self) -> bool {
        let [bytes, other_bytes] = [self, other].map(|grid| bytemuck::cast_slice::<Cell, u8>(&grid.cells));
        self.size == other.size && bytes == other_bytes && self.legend == other.legend
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::empty(Legend::built_in().clone())
    }
}

impl Grid {
    pub(super) fn new(size: IVec2, cells: Vec<Cell>, legend: Arc<Legend>) -> Self {
        debug_assert_eq!(size.element_product() as usize, cells.len());
        Self { size, cells, legend }
    }

    pub(super) fn empty(legend: Arc<Legend>) -> Self {
        Self::new(IVec2::ZERO, Vec::new(), legend)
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

    /// The cell's number in file order, or none beyond the grid.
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
        match self.index(at) {
            Some(index) => self.cells[index],
            None => Cell::VOID,
        }
    }

    #[inline]
    pub fn kind(&self, at: IVec2) -> &Kind {
        self.legend.kind(self.get(at))
    }

    #[inline]
    pub fn role(&self, at: IVec2) -> Role {
        self.kind(at).role
    }

    /// Does nothing beyond the grid.
    pub fn set(&mut self, at: IVec2, symbol: char) {
        if let Some(index) = self.index(at) {
            self.cells[index] = self.legend.cell_of(symbol);
        }
    }

    pub(super) fn set_start_of_row(&mut self, y: i32, cells: &[Cell]) {
        self.cells[(y * self.size.x) as usize..][..cells.len()].copy_from_slice(cells);
    }

    /// A row beyond the grid is empty.
    pub fn row(&self, y: i32) -> &[Cell] {
        match self.index(IVec2::new(0, y)) {
            Some(start) => &self.cells[start..][..self.size.x as usize],
            None => &[],
        }
    }

    /// The positions of the wanted cells, in file order.
    pub fn find(&self, wanted: CellSet) -> impl Iterator<Item = IVec2> {
        let rows_with_any = (0..self.size.y).filter(move |&y| wanted.contains_any(self.row(y)));
        rows_with_any.flat_map(move |y| {
            let columns = (0..).zip(self.row(y));
            columns.filter(move |&(_, &cell)| wanted.contains(cell)).map(move |(x, _)| IVec2::new(x, y))
        })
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

//! The walk of one ray through the grid (DDA).

use glam::{DVec2, IVec2};

use crate::cub::{Grid, Role};
use crate::geometry::Compass;

/// A face of a solid cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub cell: IVec2,
    /// The way that the ray crossed its last grid line.
    pub going: Compass,
    pub is_wall: bool,
}

impl Hit {
    /// An index into `Look::walls`.
    pub fn texture(self) -> usize {
        if self.is_wall { self.going as usize } else { 4 }
    }

    pub fn face(self) -> Face {
        let axis = usize::from(matches!(self.going, Compass::North | Compass::South));
        let plane = self.cell[axis] + i32::from(self.going.step()[axis] < 0);
        Face { axis: axis as u8, plane: plane.into(), start: self.cell[1 - axis].into() }
    }

    /// In lengths of the ray that made it.
    pub fn distance(self, position: DVec2, ray: DVec2) -> f64 {
        let Face { axis, plane, .. } = self.face();
        ((plane - position[axis.into()]) / ray[axis.into()]).abs()
    }
}

/// An upright square. It lies where coordinate `axis` is `plane`, and runs for one cell from `start` in the other.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub axis: u8,
    pub plane: f64,
    pub start: f64,
}

/// Which line comes next is worked out from the cell alone, never from running sums.
/// So a walk that leaps over empty floor ends where one that steps would.
pub struct Walk {
    pub cell: IVec2,
    pub step: IVec2,
    position: DVec2,
    /// From a cell to its far grid lines.
    far: IVec2,
    inverse: DVec2,
}

impl Walk {
    #[inline]
    pub fn new(position: DVec2, ray: DVec2) -> Self {
        let far = IVec2::new(i32::from(ray.x >= 0.0), i32::from(ray.y >= 0.0));
        let step = far * 2 - 1;
        // Along an axis, the other's lines are very far away rather than at 0 times infinity.
        let inverse = step.as_dvec2() / ray.abs().max(DVec2::splat(1e-200));
        Self { cell: position.floor().as_ivec2(), step, position, far, inverse }
    }

    /// The distance at which the ray leaves that column (axis 0) or row (axis 1) of cells.
    #[inline]
    pub fn leaves(&self, axis: usize, index: i32) -> f64 {
        (f64::from(index + self.far[axis]) - self.position[axis]) * self.inverse[axis]
    }

    /// Crosses the nearer grid line. At a corner it takes one at a time, so it cannot slip between two walls.
    #[inline]
    pub fn advance(&mut self, grid: &Grid) -> Option<Hit> {
        let going = if self.leaves(0, self.cell.x) < self.leaves(1, self.cell.y) {
            self.cell.x += self.step.x;
            if self.step.x > 0 { Compass::East } else { Compass::West }
        } else {
            self.cell.y += self.step.y;
            if self.step.y > 0 { Compass::South } else { Compass::North }
        };
        // Beyond the grid is void, which is solid, so every walk ends.
        if grid.legend().cells_with_floor().contains(grid.get(self.cell)) {
            return None;
        }
        Some(Hit { cell: self.cell, going, is_wall: grid.role(self.cell) == Role::Wall })
    }
}

pub fn cast(grid: &Grid, position: DVec2, ray: DVec2) -> Hit {
    let mut walk = Walk::new(position, ray);
    loop {
        if let Some(hit) = walk.advance(grid) {
            return hit;
        }
    }
}

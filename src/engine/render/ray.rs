//! Walks a ray through the grid, from one grid line to the next (the DDA algorithm).

use glam::{DVec2, IVec2};

use super::Scene;
use crate::format::cub::Grid;
use crate::format::geometry::Compass;

/// Indices of a vector's components.
pub const X_AXIS: usize = 0;
pub const Y_AXIS: usize = 1;

pub fn other_axis(axis: usize) -> usize {
    1 - axis
}

/// The face of a solid cell at which a ray ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub cell: IVec2,
    /// The direction in which the ray crossed its last grid line.
    pub direction: Compass,
}

impl Hit {
    pub(super) fn face(self) -> Face {
        let (axis, plane) = match self.direction {
            Compass::North => (Y_AXIS, self.cell.y + 1),
            Compass::East => (X_AXIS, self.cell.x),
            Compass::South => (Y_AXIS, self.cell.y),
            Compass::West => (X_AXIS, self.cell.x + 1),
        };
        Face { axis: axis as u8, plane: plane.into(), start: self.cell[other_axis(axis)].into() }
    }

    /// Returns the distance to the hit, in lengths of the ray that made it.
    pub fn distance(self, origin: DVec2, ray: DVec2) -> f64 {
        let face = self.face();
        let axis = usize::from(face.axis);
        ((face.plane - origin[axis]) / ray[axis]).abs()
    }
}

/// An upright square, one cell wide and one cell high.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// The axis that the face is perpendicular to.
    pub axis: u8,
    /// Its coordinate on that axis.
    pub plane: f64,
    /// Its least coordinate on the other axis.
    pub start: f64,
}

/// A ray's walk through the grid. Each step is computed from the current cell, never from running sums, so a walk that
/// leaps over empty floor ends exactly where a stepwise one would.
pub struct Walk {
    pub cell: IVec2,
    /// The ray's direction along each axis: 1 or -1.
    pub step: IVec2,
    origin: DVec2,
    /// The offset from a cell to the grid lines through which the ray can leave it: 0 or 1.
    exit_offset: IVec2,
    inverse_ray: DVec2,
}

impl Walk {
    #[inline]
    pub fn new(origin: DVec2, ray: DVec2) -> Self {
        // Avoids 0 times infinity for a ray that is parallel to an axis.
        const NEARLY_ZERO: DVec2 = DVec2::splat(1e-200);
        let exit_offset = IVec2::new(i32::from(ray.x >= 0.0), i32::from(ray.y >= 0.0));
        let step = exit_offset * 2 - 1;
        let inverse_ray = step.as_dvec2() / ray.abs().max(NEARLY_ZERO);
        Self { cell: origin.floor().as_ivec2(), step, origin, exit_offset, inverse_ray }
    }

    /// The distance at which the ray leaves the column or row of cells that has this coordinate on the axis.
    #[inline]
    pub fn exit_distance(&self, axis: usize, coordinate: i32) -> f64 {
        (f64::from(coordinate + self.exit_offset[axis]) - self.origin[axis]) * self.inverse_ray[axis]
    }

    /// Moves into the next cell, and returns a hit if that is solid or a secret door.
    ///
    /// At a corner it crosses one line at a time, so it cannot slip between two walls.
    #[inline]
    pub fn advance(&mut self, grid: &Grid) -> Option<Hit> {
        let direction = if self.exit_distance(X_AXIS, self.cell.x) < self.exit_distance(Y_AXIS, self.cell.y) {
            self.cell.x += self.step.x;
            if self.step.x > 0 { Compass::East } else { Compass::West }
        } else {
            self.cell.y += self.step.y;
            if self.step.y > 0 { Compass::South } else { Compass::North }
        };
        // Beyond the grid is void, which is solid, so every walk ends.
        if grid.legend().looks_open(grid.get(self.cell)) {
            return None;
        }
        Some(Hit { cell: self.cell, direction })
    }

    /// Like `advance`, but passes a secret door that has begun to open.
    #[inline]
    pub fn advance_in(&mut self, scene: &Scene) -> Option<Hit> {
        self.advance(scene.grid)
            .filter(|hit| !scene.is_secret_door(hit.cell) || scene.openness_of(hit.cell) <= 0.0)
    }
}

/// The first solid cell or shut secret door on the ray. Other doors, items and props do not stop it.
pub fn cast(scene: &Scene, origin: DVec2, ray: DVec2) -> Hit {
    let mut walk = Walk::new(origin, ray);
    loop {
        if let Some(hit) = walk.advance_in(scene) {
            return hit;
        }
    }
}

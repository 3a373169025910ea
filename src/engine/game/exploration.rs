//! Which cells the player has seen.

use std::mem;

use glam::{DVec2, IVec2};

use super::World;
use super::body::CELLS_IN_REACH;
use crate::engine::render::Camera;
use crate::format::cub::{Grid, Role};
use crate::format::geometry::Rect;

/// Enough rays to be less than a cell apart within the minimap's range, even in the widest view.
const RAY_COUNT: u32 = 96;
/// The distance between samples on a ray, in ray lengths. If one ray skips a cell, the next ray hits it.
const STEP: f64 = 0.3;

/// It takes no memory until the first look.
#[derive(Default)]
pub struct Exploration {
    grid_size: IVec2,
    is_seen: Vec<bool>,
}

impl Exploration {
    fn new(grid: &Grid) -> Self {
        Self { grid_size: grid.size(), is_seen: vec![false; grid.size().element_product() as usize] }
    }

    /// Moves what has been seen to a new grid.
    pub(super) fn remap(&mut self, new_grid: &Grid, new_position: impl Fn(IVec2) -> IVec2) {
        if self.is_seen.is_empty() {
            return;
        }
        let old = mem::replace(self, Self::new(new_grid));
        for cell in Rect::at(IVec2::ZERO, old.grid_size).points().filter(|&cell| old.has_seen(cell)) {
            self.mark(new_position(cell));
        }
    }

    pub fn has_seen(&self, cell: IVec2) -> bool {
        self.index(cell).is_some_and(|index| self.is_seen[index])
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.grid_size).all();
        if is_inside { Some((cell.y * self.grid_size.x + cell.x) as usize) } else { None }
    }

    /// Marks the cells that the camera sees. Sight ends at a wall, at a closed door, and where the fog is opaque.
    pub(super) fn look(&mut self, world: &World, camera: &Camera) {
        if self.is_seen.is_empty() {
            *self = Self::new(world.grid());
        }
        let fog = world.scene().light.and_then(|light| light.fog);
        let farthest = fog.map_or(f64::INFINITY, |fog| fog.distance);
        let [leftmost_ray, rightmost_ray] = camera.edges();
        for number in 0..=RAY_COUNT {
            let ray = leftmost_ray.lerp(rightmost_ray, f64::from(number) / f64::from(RAY_COUNT));
            let end = world.first_wall_or_door(camera.position, ray);
            if end.distance <= farthest {
                self.see(world.grid(), end.cell);
            }
            self.see_along(world.grid(), camera.position, ray, end.distance.min(farthest));
        }
    }

    fn see_along(&mut self, grid: &Grid, eye: DVec2, ray: DVec2, distance: f64) {
        for step in 0..(distance / STEP).ceil() as u32 {
            self.see(grid, (eye + ray * (f64::from(step) * STEP)).floor().as_ivec2());
        }
    }

    /// Marks a cell as seen. A floor also reveals the walls around it, since no ray reaches the corner of a room.
    fn see(&mut self, grid: &Grid, cell: IVec2) {
        if self.has_seen(cell) {
            return;
        }
        self.mark(cell);
        let role = grid.role(cell);
        if !role.has_floor() || role == Role::Door {
            return;
        }
        for offset in CELLS_IN_REACH {
            // A gap in the wall would give a secret door away.
            let kind = grid.kind(cell + offset);
            if kind.role == Role::Wall || kind.behavior.secret {
                self.mark(cell + offset);
            }
        }
    }

    fn mark(&mut self, cell: IVec2) {
        if let Some(index) = self.index(cell) {
            self.is_seen[index] = true;
        }
    }
}

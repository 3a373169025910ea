//! Picking: finds the cell at a pixel of the 3D view, and the pixels that show some cells.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::{Camera, Clearings, Scene, SightHit, sprite};
use crate::format::geometry::Rect;

/// The limit on row numbers, so that something at the camera's position cannot overflow.
const FARTHEST_ROW: f64 = 1e6;

/// One 3D view of one scene.
pub struct Picking<'a> {
    pub scene: Scene<'a>,
    pub clearings: &'a Clearings,
    pub camera: &'a Camera,
}

impl Picking<'_> {
    /// The wall or door at the pixel, or else the cell whose floor or ceiling is there.
    pub fn cell_at(&self, pixel: IVec2) -> IVec2 {
        let ray = self.camera.ray(pixel.x);
        let end = self.end_of_sight(ray);
        let rows_from_horizon = (f64::from(pixel.y) + 0.5 - self.camera.horizon()).abs();
        let floor_distance = self.camera.unit_wall_height / 2.0 / rows_from_horizon;
        if floor_distance >= end.distance {
            return end.cell;
        }
        (self.camera.position + ray * floor_distance).floor().as_ivec2()
    }

    /// The rows of one column of pixels that show the floor and the walls of these cells.
    pub fn rows_of(&self, cells: Rect, column: i32) -> Range<i32> {
        let ray = self.camera.ray(column);
        let Some(within) = distances_within(cells, self.camera.position, ray) else {
            return 0..0;
        };
        let end = self.end_of_sight_up_to(cells, ray);
        let bottom = self.camera.horizon() + self.half_height_at(within.start.min(end.distance));
        if cells.contains(end.cell) {
            return rows_between(self.camera.horizon() - self.half_height_at(end.distance), bottom);
        }
        rows_between(self.camera.horizon() + self.half_height_at(within.end.min(end.distance)), bottom)
    }

    fn end_of_sight(&self, ray: DVec2) -> SightHit {
        SightHit::find(&self.scene, self.clearings, self.camera.position, ray)
    }

    /// Follows the ray only as far as the cells, since nothing beyond can hide them.
    fn end_of_sight_up_to(&self, cells: Rect, ray: DVec2) -> SightHit {
        let eye = self.camera.position.floor().as_ivec2();
        let far_corner = cells.corner() + cells.size();
        let range = (cells.corner() - eye).abs().max((far_corner - eye).abs()).max_element();
        if range > sprite::MAX_RANGE {
            return self.end_of_sight(ray);
        }
        let out_of_sight = SightHit { cell: far_corner, distance: f64::INFINITY };
        SightHit::find_within(range, &self.scene, self.camera.position, ray).unwrap_or(out_of_sight)
    }

    fn half_height_at(&self, distance: f64) -> f64 {
        (self.camera.unit_wall_height / 2.0 / distance.abs()).min(FARTHEST_ROW)
    }
}

fn rows_between(top: f64, bottom: f64) -> Range<i32> {
    top.round() as i32..bottom.round() as i32
}

/// Returns the part of the ray that is inside the cells, in ray lengths.
fn distances_within(cells: Rect, origin: DVec2, ray: DVec2) -> Option<Range<f64>> {
    let to_one_corner = (cells.corner().as_dvec2() - origin) / ray;
    let to_the_other = ((cells.corner() + cells.size()).as_dvec2() - origin) / ray;
    let start = to_one_corner.min(to_the_other).max_element().max(0.0);
    let end = to_one_corner.max(to_the_other).min_element();
    if start < end { Some(start..end) } else { None }
}

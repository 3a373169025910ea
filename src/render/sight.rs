//! How far one can see along a ray, for the crosshair and for the cone on the minimap.

use glam::{DVec2, IVec2};

use super::ray::Walk;
use super::{Clearings, Scene, door, sprite};
use crate::cub::Role;

/// The wall or door at which a line of sight ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SightEnd {
    pub cell: IVec2,
    /// The distance is counted in lengths of the ray.
    pub distance: f64,
}

impl SightEnd {
    /// Finds the first wall on the ray, or the first door whose panel is in the way. Items and props are passed.
    pub fn find(scene: &Scene, clearings: &Clearings, origin: DVec2, ray: DVec2) -> Self {
        if let Some(door) = first_door(scene, origin, ray) {
            return door;
        }
        let wall = clearings.cast(scene.grid, origin, ray);
        Self { cell: wall.cell, distance: wall.distance(origin, ray) }
    }
}

/// The search stops where doors are no longer drawn, so that it stays short in a huge hall.
fn first_door(scene: &Scene, origin: DVec2, ray: DVec2) -> Option<SightEnd> {
    let doors = scene.grid.legend().cells_with_role(Role::Door);
    let mut walk = Walk::new(origin, ray);
    let first_cell = walk.cell;
    while (walk.cell - first_cell).abs().max_element() <= sprite::MAX_RANGE {
        if doors.contains(scene.grid.get(walk.cell)) {
            for panel in door::panels(scene, walk.cell, origin).into_iter().flatten() {
                if let Some(distance) = panel.distance_along(origin, ray) {
                    return Some(SightEnd { cell: walk.cell, distance });
                }
            }
        }
        if walk.advance(scene.grid).is_some() {
            break;
        }
    }
    None
}

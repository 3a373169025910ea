//! Line of sight, for the crosshair and for the view cone on the minimap.

use glam::{DVec2, IVec2};

use super::ray::Walk;
use super::{Clearings, Scene, door, sprite};
use crate::format::cub::Role;

/// The wall or door at which a line of sight ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SightHit {
    pub cell: IVec2,
    /// In ray lengths.
    pub distance: f64,
}

impl SightHit {
    /// Finds the first wall or door panel on the ray. Ignores items and props.
    pub fn find(scene: &Scene, clearings: &Clearings, origin: DVec2, ray: DVec2) -> Self {
        // Beyond this range doors are not drawn, and the ray may leap over a huge hall.
        if let Some(end) = Self::find_within(sprite::MAX_RANGE, scene, origin, ray) {
            return end;
        }
        let wall = clearings.cast(scene, origin, ray);
        Self { cell: wall.cell, distance: wall.distance(origin, ray) }
    }

    /// Like `find`, but returns `None` once the ray is more than `range` cells away along either axis.
    pub(super) fn find_within(range: i32, scene: &Scene, origin: DVec2, ray: DVec2) -> Option<Self> {
        let doors = scene.grid.legend().cells_with_role(Role::Door);
        let mut walk = Walk::new(origin, ray);
        let first_cell = walk.cell;
        while (walk.cell - first_cell).abs().max_element() <= range {
            if doors.contains(scene.grid.get(walk.cell)) {
                for panel in door::panels(scene, walk.cell, origin).into_iter().flatten() {
                    if let Some(distance) = panel.distance_along(origin, ray) {
                        return Some(Self { cell: walk.cell, distance });
                    }
                }
            }
            if let Some(wall) = walk.advance_in(scene) {
                return Some(Self { cell: wall.cell, distance: wall.distance(origin, ray) });
            }
        }
        None
    }
}

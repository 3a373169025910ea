//! The geometry of door panels.

use glam::{DVec2, IVec2};

use super::Scene;
use super::column::Crossing;
use super::ray::{Face, X_AXIS, Y_AXIS, other_axis};
use crate::format::cub::DoorShape;
use crate::format::geometry::Compass;

/// A door's panel, which slides along its own plane. The part outside the cell is hidden in the wall.
#[derive(Clone, Copy, Debug)]
pub struct Panel {
    pub face: Face,
    /// The fraction of the face that is still in the cell.
    pub width_in_cell: f64,
}

impl Panel {
    fn new(cell: IVec2, axis: usize, depth_in_cell: f64, openness: f64) -> Self {
        let corner = cell.as_dvec2();
        let plane = corner[axis] + depth_in_cell;
        let start = corner[other_axis(axis)] + openness;
        Self { face: Face { axis: axis as u8, plane, start }, width_in_cell: 1.0 - openness }
    }

    /// The way in which a ray from the eye crosses the panel.
    pub fn direction_from(self, eye: DVec2) -> Compass {
        let axis = usize::from(self.face.axis);
        match (axis, eye[axis] < self.face.plane) {
            (X_AXIS, true) => Compass::East,
            (X_AXIS, false) => Compass::West,
            (_, true) => Compass::South,
            (_, false) => Compass::North,
        }
    }

    /// The two ends of the part that is in the cell, as seen from above.
    pub fn ends(self) -> [DVec2; 2] {
        let Face { axis, plane, start } = self.face;
        let end = start + self.width_in_cell;
        if usize::from(axis) == X_AXIS {
            [DVec2::new(plane, start), DVec2::new(plane, end)]
        } else {
            [DVec2::new(start, plane), DVec2::new(end, plane)]
        }
    }

    /// The distance at which a ray meets the panel, in lengths of the ray.
    pub fn distance_along(self, origin: DVec2, ray: DVec2) -> Option<f64> {
        let crossing = Crossing::of_ray(origin, ray, self.face);
        if crossing.distance > 0.0 && (0.0..self.width_in_cell).contains(&crossing.across) {
            return Some(crossing.distance);
        }
        None
    }
}

/// Returns a door's panels. A door between two walls has one, across the middle of its cell.
/// A loose door has one on each side of its cell that faces the eye.
pub fn panels(scene: &Scene, cell: IVec2, eye: DVec2) -> [Option<Panel>; 2] {
    const MIDDLE: f64 = 0.5;
    let openness = scene.openness_of(cell);
    if openness >= 1.0 {
        return [None, None];
    }
    if scene.is_secret_door(cell) {
        return sides_of_secret_door(scene, cell, eye, openness);
    }
    match scene.grid.door_shape(cell) {
        DoorShape::NorthToSouth => [Some(Panel::new(cell, X_AXIS, MIDDLE, openness)), None],
        DoorShape::WestToEast => [Some(Panel::new(cell, Y_AXIS, MIDDLE, openness)), None],
        DoorShape::Loose => [X_AXIS, Y_AXIS].map(|axis| side_facing_eye(cell, axis, eye, openness)),
    }
}

/// A secret door is a block of wall that slides sideways. While it is shut, rays stop at it, and it has no panels.
fn sides_of_secret_door(scene: &Scene, cell: IVec2, eye: DVec2, openness: f64) -> [Option<Panel>; 2] {
    if openness <= 0.0 {
        return [None, None];
    }
    let is_open = |step: IVec2| scene.grid.legend().looks_open(scene.grid.get(cell + step));
    let open_sides = |step: IVec2| u8::from(is_open(step)) + u8::from(is_open(-step));
    let slide_axis = if open_sides(IVec2::X) > open_sides(IVec2::Y) { Y_AXIS } else { X_AXIS };
    let end = if eye[slide_axis] - f64::from(cell[slide_axis]) < openness {
        Some(Panel::new(cell, slide_axis, openness, 0.0))
    } else {
        side_facing_eye(cell, slide_axis, eye, 0.0)
    };
    [side_facing_eye(cell, other_axis(slide_axis), eye, openness), end]
}

fn side_facing_eye(cell: IVec2, axis: usize, eye: DVec2, openness: f64) -> Option<Panel> {
    let eye_in_cell = eye[axis] - f64::from(cell[axis]);
    if eye_in_cell < 0.0 {
        return Some(Panel::new(cell, axis, 0.0, openness));
    }
    if eye_in_cell >= 1.0 {
        return Some(Panel::new(cell, axis, 1.0, openness));
    }
    None
}

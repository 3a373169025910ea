//! From a pose and a frame's size to rays.

use glam::{DVec2, IVec2};

use crate::geometry::Pose;

pub const DEFAULT_SIZE: IVec2 = IVec2::new(1732, 1000);
/// Half the width of the view one cell ahead, at the default shape: an angle near 66 degrees.
const PLANE: f64 = 0.66;
const DEFAULT_SHAPE: f64 = 1.732;

/// The zoom that gives this horizontal angle at the default shape.
pub fn zoom_for(fov_degrees: f64) -> f64 {
    PLANE / (fov_degrees.to_radians() / 2.0).tan()
}

/// Proportions are the same at every size, so a wider frame sees more.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub position: DVec2,
    pub(super) direction: DVec2,
    pub(super) plane: DVec2,
    pub(super) size: IVec2,
    /// The height in pixels of a wall one cell away.
    pub(super) scale: f64,
    /// The width of a column, in lengths of the plane.
    pub(super) stride: f64,
}

impl Camera {
    pub fn new(pose: Pose, size: IVec2, zoom: f64) -> Self {
        let (direction, frame) = (pose.direction(), size.max(IVec2::ONE).as_dvec2());
        let plane = direction.perp() * (PLANE * (frame.x / frame.y / DEFAULT_SHAPE) / zoom);
        Self { position: pose.position, direction, plane, size, scale: frame.y * zoom, stride: 2.0 / frame.x }
    }

    /// Its length along the direction is 1, so distances along it are at right angles to the camera plane.
    #[inline(always)]
    pub fn ray(&self, column: i32) -> DVec2 {
        self.direction + self.plane * ((f64::from(column) - f64::from(self.size.x) / 2.0) * self.stride)
    }

    /// The rays at the left and right edges of the view.
    pub fn edges(&self) -> [DVec2; 2] {
        [self.direction - self.plane, self.direction + self.plane]
    }

    /// How far ahead a point lies, and the column that it would fall in if that were 1.
    pub(super) fn project(&self, point: DVec2) -> (f64, f64) {
        let offset = point - self.position;
        (offset.dot(self.direction), offset.dot(self.plane) / self.plane.length_squared() / self.stride)
    }
}

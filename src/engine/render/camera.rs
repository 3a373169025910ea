//! The camera, which turns a pose and a frame size into a ray for each column.

use glam::{DVec2, IVec2};

use crate::format::geometry::Pose;

pub const DEFAULT_SIZE: IVec2 = IVec2::new(1732, 1000);
const DEFAULT_ASPECT_RATIO: f64 = 1.732;
/// Half the width of the view one cell ahead, at the default aspect ratio. The view is then about 66 degrees wide.
const DEFAULT_PLANE_LENGTH: f64 = 0.66;

/// The zoom that gives this horizontal field of view at the default aspect ratio.
pub fn zoom_for(fov_degrees: f64) -> f64 {
    DEFAULT_PLANE_LENGTH / (fov_degrees.to_radians() / 2.0).tan()
}

/// A view of the map. Walls keep their proportions at any frame size, so a wider frame shows more.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub position: DVec2,
    /// The unit vector that points straight ahead.
    pub(super) direction: DVec2,
    /// The vector from the middle of the view to its right edge, one cell ahead.
    pub(super) plane: DVec2,
    /// The frame's size in pixels.
    pub(super) size: IVec2,
    /// The height in pixels of a wall that is one cell away.
    pub(super) unit_wall_height: f64,
    /// The width of one column of pixels, in lengths of `plane`.
    pub(super) column_width: f64,
    /// The length of the rays at the edges of the view.
    pub(super) longest_ray: f64,
    /// How many rows the picture moves down when looking up. The horizon stays within the frame.
    pub(super) pitch_offset: i32,
}

/// Where a point of the map appears.
pub(super) struct Projection {
    /// The distance from the camera plane. Negative behind the camera.
    pub distance: f64,
    /// The column of the frame. Valid only if the distance is positive.
    pub column: f64,
}

impl Camera {
    pub fn new(pose: Pose, size: IVec2, zoom: f64) -> Self {
        let direction = pose.direction();
        let frame = size.max(IVec2::ONE).as_dvec2();
        let plane_length = DEFAULT_PLANE_LENGTH * (frame.x / frame.y / DEFAULT_ASPECT_RATIO) / zoom;
        let farthest_shift = (size.y.max(1) - 1) / 2;
        Self {
            position: pose.position,
            direction,
            plane: direction.perp() * plane_length,
            size,
            unit_wall_height: frame.y * zoom,
            column_width: 2.0 / frame.x,
            longest_ray: plane_length.hypot(1.0),
            pitch_offset: ((pose.pitch.tan() * frame.y * zoom).round() as i32)
                .clamp(-farthest_shift, farthest_shift),
        }
    }

    /// Returns a column's ray. It reaches exactly one cell ahead, so distances in ray lengths have no fisheye
    /// distortion.
    #[inline(always)]
    pub fn ray(&self, column: i32) -> DVec2 {
        self.direction + self.plane * ((f64::from(column) - self.middle_column()) * self.column_width)
    }

    /// The horizon's place, in rows from the top of the frame.
    #[inline(always)]
    pub(super) fn horizon(&self) -> f64 {
        f64::from(self.size.y) / 2.0 + f64::from(self.pitch_offset)
    }

    /// The rays at the left and right edges of the view.
    pub fn edges(&self) -> [DVec2; 2] {
        [self.direction - self.plane, self.direction + self.plane]
    }

    /// The first row that shows the floor. The rows above it show the ceiling.
    #[inline(always)]
    pub(super) fn first_floor_row(&self) -> i32 {
        self.size.y / 2 + self.pitch_offset
    }

    /// The width in pixels of a wall that is one cell away and seen straight on.
    pub(super) fn unit_wall_width(&self) -> f64 {
        1.0 / (self.plane.length() * self.column_width)
    }

    pub(super) fn project(&self, point: DVec2) -> Projection {
        let offset = point - self.position;
        let distance = offset.dot(self.direction);
        let columns_aside_at_one_cell =
            offset.dot(self.plane) / self.plane.length_squared() / self.column_width;
        Projection { distance, column: self.middle_column() + columns_aside_at_one_cell / distance }
    }

    #[inline(always)]
    fn middle_column(&self) -> f64 {
        f64::from(self.size.x) / 2.0
    }
}

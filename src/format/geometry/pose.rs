//! A position and a view direction.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, IVec2};

use super::Compass;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// In cells from the map's top left corner.
    pub position: DVec2,
    /// In radians, clockwise from north.
    pub heading: f64,
    /// In radians, upwards from the horizon.
    pub pitch: f64,
}

impl Pose {
    /// The limit on looking up or down, at which the horizon is near the edge of the view.
    pub const STEEPEST_PITCH: f64 = 25.0_f64.to_radians();

    /// Returns a pose in the middle of the cell.
    pub fn on(cell: IVec2, facing: Compass) -> Self {
        let quarter_turns = f64::from(facing as u8);
        Self { position: cell.as_dvec2() + 0.5, heading: quarter_turns * FRAC_PI_2, pitch: 0.0 }
    }

    pub fn cell(self) -> IVec2 {
        self.position.floor().as_ivec2()
    }

    /// The heading as a unit vector. Exact along the axes, or a wall seen straight on would jitter by a pixel.
    pub fn direction(self) -> DVec2 {
        DVec2::new(without_rounding_noise(self.heading.sin()), without_rounding_noise(-self.heading.cos()))
    }
}

fn without_rounding_noise(value: f64) -> f64 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}

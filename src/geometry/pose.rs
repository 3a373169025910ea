//! Where someone stands, and which way they look.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, IVec2};

use super::Compass;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// The position is counted in cells from the map's top left corner.
    pub position: DVec2,
    /// The heading is in radians, clockwise from north.
    pub heading: f64,
    /// The pitch is in radians, upwards from the horizon.
    pub pitch: f64,
}

impl Pose {
    /// The horizon is then near the edge of the view.
    pub const STEEPEST_PITCH: f64 = 25.0_f64.to_radians();

    /// Stands in the middle of the cell.
    pub fn on(cell: IVec2, facing: Compass) -> Self {
        let quarter_turns = f64::from(facing as u8);
        Self { position: cell.as_dvec2() + 0.5, heading: quarter_turns * FRAC_PI_2, pitch: 0.0 }
    }

    pub fn cell(self) -> IVec2 {
        self.position.floor().as_ivec2()
    }

    /// The heading as a unit vector. It is exact along the axes, or a wall seen square on would waver by a pixel.
    pub fn direction(self) -> DVec2 {
        DVec2::new(without_rounding_noise(self.heading.sin()), without_rounding_noise(-self.heading.cos()))
    }
}

fn without_rounding_noise(value: f64) -> f64 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}

//! One row of floor or ceiling, in true perspective.

use super::{Camera, Look, Surface};
use crate::texture::{Flat, FlatLevel};

/// A pixel covers more floor in depth than in width. A mipmap that suited the depth would smear the width,
/// so this many texels may fall within one row.
const ANISOTROPY: f64 = 3.0;

/// Column `x` shows the texel at `start + x * step`, in 0.32 fixed point, so that it wraps with each cell.
#[derive(Clone, Copy)]
pub struct FloorRow<'a> {
    pub level: &'a FlatLevel,
    pub start: [u32; 2],
    pub step: [i32; 2],
}

pub enum Backdrop<'a> {
    Color(u32),
    Texture(FloorRow<'a>),
}

impl<'a> Backdrop<'a> {
    /// The ceiling in the upper half of the frame, and the floor in the lower.
    #[inline]
    pub fn of_row(camera: &Camera, look: &'a Look, y: i32) -> Self {
        match if y < camera.size.y / 2 { look.ceiling() } else { look.floor() } {
            Surface::Color(color) => Self::Color(*color),
            Surface::Texture(picture) => Self::Texture(FloorRow::new(camera, picture.flat(), y)),
        }
    }
}

impl<'a> FloorRow<'a> {
    fn new(camera: &Camera, flat: &'a Flat, y: i32) -> Self {
        let from_horizon = (f64::from(y) + 0.5 - f64::from(camera.size.y) / 2.0).abs().max(0.5);
        let distance = camera.unit_wall_height / 2.0 / from_horizon;
        let (start, step) =
            (camera.position + camera.ray(0) * distance, camera.plane * (camera.column_width * distance));
        let level = flat.level_for(step.length().max(distance / from_horizon / ANISOTROPY));
        let fixed = |value: f64| (value * 4_294_967_296.0) as i64;
        Self {
            level,
            start: start.to_array().map(|v| fixed(v) as u32),
            step: step.to_array().map(|v| fixed(v) as i32),
        }
    }

    #[inline(always)]
    pub fn position(&self, x: usize) -> [u32; 2] {
        [0, 1].map(|axis| self.start[axis].wrapping_add((self.step[axis] as u32).wrapping_mul(x as u32)))
    }

    /// The column or row of texels that a coordinate falls in.
    #[inline(always)]
    pub fn whole(&self, coordinate: u32) -> usize {
        (u64::from(coordinate) >> (32 - self.level.side_bits())) as usize
    }

    #[inline(always)]
    pub fn texel(&self, x: usize) -> u32 {
        let [u, v] = self.position(x);
        self.level.texels()[self.whole(v) << self.level.side_bits() | self.whole(u)]
    }
}

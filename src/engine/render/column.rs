//! Converts a ray's hit to a column of texels. Every renderer uses this code.
//!
//! It has no branches or saturating casts, so that a loop over columns is vectorized.

use glam::DVec2;

use super::Camera;
use super::ray::{Face, X_AXIS};
use crate::format::texture::Mipmaps;

/// The number of fraction bits in a fixed-point texel row.
pub const FRACTION_BITS: i32 = 16;
const MAX_HEIGHT_IN_PIXELS: f64 = 1_000_000.0;

/// Where a ray meets an upright plane.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// In ray lengths. Negative behind the ray's origin.
    pub distance: f64,
    /// The position across the face, from 0 to 1.
    pub across: f64,
    /// Whether `across` runs from right to left, as it does for a ray that goes west or south.
    pub is_reversed: bool,
}

impl Crossing {
    #[inline(always)]
    pub fn of_ray(origin: DVec2, ray: DVec2, face: Face) -> Self {
        let faces_x = face.axis == X_AXIS as u8;
        let ray_towards = if faces_x { ray.x } else { ray.y };
        let ray_along = if faces_x { ray.y } else { ray.x };
        let origin_towards = if faces_x { origin.x } else { origin.y };
        let origin_along = if faces_x { origin.y } else { origin.x };
        let distance = (face.plane - origin_towards) / ray_towards;
        let across = origin_along + distance * ray_along - face.start;
        Self { distance, across, is_reversed: (ray_towards < 0.0) == faces_x }
    }

    #[inline(always)]
    pub fn of_column(camera: &Camera, x: i32, face: Face) -> Self {
        Self::of_ray(camera.position, camera.ray(x), face)
    }

    /// Like `of_column`, but never negative: from a point on the wall's plane, the distance can be -0.
    #[inline(always)]
    pub fn of_wall(camera: &Camera, x: i32, face: Face) -> Self {
        let crossing = Self::of_column(camera, x, face);
        Self { distance: crossing.distance.abs(), ..crossing }
    }
}

/// The texels that one column of the frame shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Column {
    /// The column fills the rows `top..bottom` of the frame.
    pub top: i32,
    pub bottom: i32,
    pub mipmap_level: i32,
    /// Where the column of texels starts within that level.
    pub offset: i32,
    /// The row of texels that `top` shows, in fixed point.
    pub first_texel_row: i32,
    /// Texel rows per pixel row, in fixed point. The choice of mipmap level keeps it under 2.
    pub step: i32,
}

impl Column {
    #[inline(always)]
    pub fn new(camera: &Camera, mipmaps: &Mipmaps, crossing: Crossing) -> Self {
        let exact_height = camera.unit_wall_height / crossing.distance;
        let height = round_down(clamp(exact_height, 1.0, MAX_HEIGHT_IN_PIXELS));
        let top = ((camera.size.y - height) >> 1) + camera.pitch_offset;

        let mipmap_level = mipmap_level(mipmaps.height(), height);
        let level_height = mipmaps.height() >> mipmap_level;
        // Use the exact step here: a rounding error would be multiplied by the number of rows above the frame.
        let exact_step = f64::from(level_height << FRACTION_BITS) / f64::from(height);
        let rows_above_frame = (-top).max(0);
        Self {
            top: top.max(0),
            bottom: (top + height).min(camera.size.y),
            mipmap_level,
            offset: Self::offset_of(mipmaps, mipmap_level, crossing),
            first_texel_row: round_down(f64::from(rows_above_frame) * exact_step),
            step: round_down(exact_step),
        }
    }

    #[inline(always)]
    pub fn offset_of(mipmaps: &Mipmaps, mipmap_level: i32, crossing: Crossing) -> i32 {
        let level_width = (mipmaps.width() >> mipmap_level).max(1);
        let last_texel_column = level_width - 1;
        let texels_across = crossing.across * f64::from(level_width);
        let texels_across = round_down(clamp(texels_across, 0.0, f64::from(last_texel_column)));
        let texel_column =
            if crossing.is_reversed { last_texel_column - texels_across } else { texels_across };
        mipmaps.pitch(mipmap_level) * texel_column
    }

    /// The texel for a row of the frame in `top..bottom`.
    #[inline(always)]
    pub fn texel(&self, mipmaps: &Mipmaps, y: i32) -> u32 {
        let texel_row = (self.first_texel_row + (y - self.top) * self.step) >> FRACTION_BITS;
        mipmaps.texels()[(mipmaps.level_start(self.mipmap_level) + self.offset + texel_row) as usize]
    }
}

/// Returns `floor(log2(texture_height / wall_height))`, or 0 if that is negative.
#[inline(always)]
fn mipmap_level(texture_height: i32, wall_height: i32) -> i32 {
    let estimate = (wall_height.leading_zeros() as i32 - texture_height.leading_zeros() as i32).max(0);
    let is_one_too_many = wall_height << estimate > texture_height;
    (estimate - i32::from(is_one_too_many)).max(0)
}

/// Rounds down a value from 0 to 2^31. Adding 2^52 leaves the integer in the low bits, with no saturating cast.
#[inline(always)]
pub fn round_down(value: f64) -> i32 {
    const TWO_TO_THE_52: f64 = (1u64 << 52) as f64;
    (value.floor() + TWO_TO_THE_52).to_bits() as i32
}

/// Like `f64::clamp`, but turns NaN into `min`.
#[inline(always)]
pub fn clamp(value: f64, min: f64, max: f64) -> f64 {
    let value = if value > min { value } else { min };
    if value < max { value } else { max }
}

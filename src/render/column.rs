//! The one place where a hit becomes a column of texels, for every renderer.
//!
//! It is written without branches or saturating casts, so that a loop over columns runs in vector lanes.

use super::Camera;
use super::ray::Face;
use crate::texture::Mipmaps;

const MAX_HEIGHT: f64 = 1_000_000.0;

/// Row `y` of `top..bottom` shows texel `offset + ((start + (y - top) * step) >> 16)` of a mipmap level.
/// The step is under 2.0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Column {
    pub top: i32,
    pub bottom: i32,
    pub level: i32,
    pub offset: i32,
    pub start: i32,
    pub step: i32,
}

/// Where a column's ray meets an upright plane.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// At right angles to the camera plane. Negative behind the camera.
    pub distance: f64,
    /// From 0 to 1 within the face.
    pub across: f64,
    /// Going west or south, `across` runs from right to left.
    pub reversed: bool,
}

impl Crossing {
    #[inline(always)]
    pub fn new(camera: &Camera, x: i32, face: Face) -> Self {
        let (ray, position) = (camera.ray(x), camera.position);
        let pick = |x: f64, y: f64| if face.axis == 0 { x } else { y };
        let (towards, aside) = (pick(ray.x, ray.y), pick(ray.y, ray.x));
        let distance = (face.plane - pick(position.x, position.y)) / towards;
        let across = pick(position.y, position.x) + distance * aside - face.start;
        Self { distance, across, reversed: (towards < 0.0) == (face.axis == 0) }
    }

    /// A wall is never behind, but from on its plane the distance can be -0.
    #[inline(always)]
    pub fn of_wall(camera: &Camera, x: i32, face: Face) -> Self {
        let crossing = Self::new(camera, x, face);
        Self { distance: crossing.distance.abs(), ..crossing }
    }
}

/// Rounds down a value from 0 to 2^31: adding 2^52 leaves the whole number in the low bits.
#[inline(always)]
fn whole(value: f64) -> i32 {
    (value.floor() + 4_503_599_627_370_496.0).to_bits() as i32
}

/// Not-a-number becomes `least`.
#[inline(always)]
fn within(value: f64, least: f64, most: f64) -> f64 {
    let value = if value > least { value } else { least };
    if value < most { value } else { most }
}

impl Column {
    #[inline(always)]
    pub fn new(
        camera: &Camera,
        mipmaps: &Mipmaps,
        Crossing { distance, across, reversed }: Crossing,
    ) -> Self {
        let height = whole(within(camera.scale / distance, 1.0, MAX_HEIGHT));
        // floor(log2(texture height / height)), or 0.
        let shift = (height.leading_zeros() as i32 - mipmaps.height.leading_zeros() as i32).max(0);
        let level = (shift - i32::from(height << shift > mipmaps.height)).max(0);
        let (columns, rows) = ((mipmaps.width >> level).max(1), mipmaps.height >> level);
        let x = whole(within(across * f64::from(columns), 0.0, f64::from(columns - 1)));
        let top = (camera.size.y - height) >> 1;
        // From the exact ratio: a rounded step times the rows that are cut off would be far out.
        let step = f64::from(rows << 16) / f64::from(height);
        Self {
            top: top.max(0),
            bottom: (top + height).min(camera.size.y),
            level,
            offset: mipmaps.pitch(level) * if reversed { columns - 1 - x } else { x },
            start: whole(f64::from((-top).max(0)) * step),
            step: whole(step),
        }
    }

    #[inline(always)]
    pub fn texel(&self, mipmaps: &Mipmaps, y: i32) -> u32 {
        let row = (self.start + (y - self.top) * self.step) >> 16;
        mipmaps.texels[(mipmaps.level_start(self.level) + self.offset + row) as usize]
    }
}

/// On doors and items, a texel shows if it is at least half opaque.
#[inline(always)]
pub fn shows(texel: u32) -> bool {
    texel >= 0x8000_0000
}

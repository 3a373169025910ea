//! The one place where a hit becomes a column of texels, for every renderer.

use glam::Vec2Swizzles;

use super::Camera;
use super::ray::Hit;
use crate::texture::Mipmaps;

const MAX_HEIGHT: f64 = 1_000_000.0;

/// Row `y` of `top..bottom` shows texel `offset + ((start + (y - top) * step) >> 16)`. The step is under 2.0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Column {
    pub top: i32,
    pub bottom: i32,
    pub offset: u32,
    pub start: u32,
    pub step: u32,
}

/// Where a column's ray meets an upright plane.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// At right angles to the camera plane. Negative behind the camera.
    pub distance: f64,
    /// The coordinate along the plane.
    pub along: f64,
    /// Going west or south, the coordinate runs from right to left.
    pub reversed: bool,
}

impl Crossing {
    #[inline(always)]
    pub fn new(camera: &Camera, x: i32, (axis, plane): (usize, f64)) -> Self {
        let (ray, position) = (camera.ray(x), camera.position);
        let (ray, position) = if axis == 0 { (ray, position) } else { (ray.yx(), position.yx()) };
        let distance = (plane - position.x) / ray.x;
        Self { distance, along: position.y + distance * ray.y, reversed: (ray.x < 0.0) == (axis == 0) }
    }
}

impl Column {
    /// With the wall's distance.
    #[inline(always)]
    pub fn of_wall(camera: &Camera, x: i32, hit: Hit, mipmaps: &Mipmaps) -> (Self, f64) {
        let (axis, plane) = hit.plane();
        let Crossing { distance, along, reversed } = Crossing::new(camera, x, (axis, plane));
        let across = along - f64::from(if axis == 0 { hit.cell.y } else { hit.cell.x });
        (Self::new(camera, mipmaps, distance.abs(), across, reversed), distance.abs())
    }

    /// `across` runs from 0 to 1 over the texture's width.
    #[inline(always)]
    pub fn new(camera: &Camera, mipmaps: &Mipmaps, distance: f64, across: f64, reversed: bool) -> Self {
        let height = ((camera.scale / distance).min(MAX_HEIGHT) as u32).max(1);
        let full = mipmaps.levels[0].height;
        // floor(log2(full / height)), or 0.
        let shift = full.ilog2().saturating_sub(height.ilog2());
        let level = mipmaps.levels[shift.saturating_sub(u32::from(height << shift > full)) as usize];
        let x = ((across * f64::from(level.width)) as u32).min(level.width - 1);
        let top = (camera.size.y - height as i32) >> 1;
        // From the exact ratio: a rounded step times the rows that are cut off would be far out.
        let step = f64::from(level.height << 16) / f64::from(height);
        Self {
            top: top.max(0),
            bottom: (top + height as i32).min(camera.size.y),
            offset: level.offset + level.height * if reversed { level.width - 1 - x } else { x },
            start: (f64::from((-top).max(0)) * step) as u32,
            step: step as u32,
        }
    }

    #[inline(always)]
    pub fn texel(&self, texels: &[u32], y: i32) -> u32 {
        texels[(self.offset + ((self.start + (y - self.top) as u32 * self.step) >> 16)) as usize]
    }
}

/// On doors and items, a texel shows if it is at least half opaque.
#[inline(always)]
pub fn shows(texel: u32) -> bool {
    texel >= 0x8000_0000
}

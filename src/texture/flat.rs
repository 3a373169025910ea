//! Floors and ceilings: squares with a power-of-two side, so that coordinates wrap for free.

use super::Image;
use super::mipmaps::resampled;

/// A floor cell is about 1,300 pixels wide at the bottom of the default frame.
const MAX_SIDE: usize = 1024;
/// Larger levels would push each other out of the cache as windows.
const MAX_WINDOWED_SIDE: usize = 256;

#[derive(Debug)]
pub struct FlatLevel {
    /// The side is `1 << bits`.
    pub bits: u32,
    /// Row by row.
    pub texels: Vec<u32>,
    /// For each row `v` and each `u` in `0..side + 3`, the texels of rows `v..v + 4`, wrapped.
    /// So 16 entries in a row are a 4x4 window. Empty for a large level.
    pub windows: Vec<u32>,
}

#[derive(Debug)]
pub struct Flat {
    /// From the largest down to one texel.
    pub levels: Vec<FlatLevel>,
}

impl Flat {
    pub(super) fn new(image: &Image) -> Self {
        let side = image.width.max(image.height).next_power_of_two().min(MAX_SIDE);
        let opaque = Image { texels: image.texels.iter().map(|texel| texel & 0xFF_FFFF).collect(), ..*image };
        let halve =
            |level: &Image| (level.width > 1).then(|| resampled(level, level.width / 2, level.width / 2));
        Self {
            levels: std::iter::successors(Some(resampled(&opaque, side, side)), halve)
                .map(FlatLevel::new)
                .collect(),
        }
    }
}

impl FlatLevel {
    fn new(Image { width: side, texels, .. }: Image) -> Self {
        let mut windows = Vec::new();
        for v in (0..side).filter(|_| side <= MAX_WINDOWED_SIDE) {
            for u in 0..side + 3 {
                windows.extend((v..v + 4).map(|v| texels[v % side * side + u % side]));
            }
        }
        Self { bits: side.ilog2(), texels, windows }
    }
}

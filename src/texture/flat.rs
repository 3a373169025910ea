//! The layout for floors and ceilings: squares whose side is a power of two, so that coordinates wrap for free.

use super::Image;
use super::image::COLOR_BITS;

/// A floor cell is about 1,300 pixels wide at the bottom of the default frame, so more texels would be wasted.
const MAX_SIDE: usize = 1024;
/// A window is a small square of texels that one vector load fetches.
pub const WINDOW_SIDE: usize = 4;
/// Windows take four times the memory, so those of larger levels would push each other out of the cache.
const MAX_SIDE_WITH_WINDOWS: usize = 256;

/// A picture at full size, and then halved again and again, down to one texel.
#[derive(Debug)]
pub struct Flat {
    levels: Vec<FlatLevel>,
}

impl Flat {
    pub(super) fn new(image: &Image) -> Self {
        let side = image.width.max(image.height).next_power_of_two().min(MAX_SIDE);
        let mut square = image.map_texels(|texel| texel & COLOR_BITS).resampled(side, side);
        let mut levels = Vec::new();
        while square.width > 1 {
            let half_side = square.width / 2;
            let halved = square.resampled(half_side, half_side);
            levels.push(FlatLevel::new(square));
            square = halved;
        }
        levels.push(FlatLevel::new(square));
        Self { levels }
    }

    /// The level to draw from where one pixel covers this share of the picture's side.
    #[inline]
    pub fn level_for(&self, share_per_pixel: f64) -> &FlatLevel {
        let texels_per_pixel = share_per_pixel * f64::from(1 << self.levels[0].side_bits);
        let halvings = (texels_per_pixel as u32).max(1).ilog2() as usize;
        &self.levels[halvings.min(self.levels.len() - 1)]
    }
}

#[derive(Debug)]
pub struct FlatLevel {
    side_bits: u32,
    texels: Vec<u32>,
    windows: Vec<u32>,
}

impl FlatLevel {
    fn new(square: Image) -> Self {
        Self { side_bits: square.width.ilog2(), windows: windows_of(&square), texels: square.texels }
    }

    /// The side is `1 << side_bits`.
    #[inline(always)]
    pub fn side_bits(&self) -> u32 {
        self.side_bits
    }

    /// The texels, row by row.
    #[inline(always)]
    pub fn texels(&self) -> &[u32] {
        &self.texels
    }

    /// For each texel, that one and the three below it, each in the place that its row modulo 4 gives.
    /// Each row runs on for three texels more, wrapping round.
    ///
    /// So 16 entries in a row are a window of 4x4 texels, column by column. A large or tiny level has no windows.
    #[inline(always)]
    pub fn windows(&self) -> &[u32] {
        &self.windows
    }
}

fn windows_of(square: &Image) -> Vec<u32> {
    let side = square.width;
    let mut windows = Vec::new();
    if !(WINDOW_SIDE..=MAX_SIDE_WITH_WINDOWS).contains(&side) {
        return windows;
    }
    for top in 0..side {
        for x in 0..side + WINDOW_SIDE - 1 {
            for place in 0..WINDOW_SIDE {
                let y = top + place.wrapping_sub(top) % WINDOW_SIDE;
                windows.push(square.row(y % side)[x % side]);
            }
        }
    }
    windows
}

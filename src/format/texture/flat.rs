//! The layout for floors and ceilings: squares whose side is a power of two, so that coordinates wrap for free.

use super::Image;
use super::image::COLOR_BITS;

/// A floor cell is about 1,300 pixels wide at the bottom of the default frame, so more texels would be wasted.
const MAX_SIDE: usize = 1024;
/// A window is a small rectangle of texels that a few vector loads fetch. It has no more lines than this.
pub const MAX_WINDOW_LINES: usize = 4;
/// Each of a window's lines has no more texels than this.
pub const MAX_WINDOW_LENGTH: usize = 8;

/// A picture at full size, and then halved again and again, down to one texel.
#[derive(Debug)]
pub struct Flat {
    levels: Vec<FlatLevel>,
}

impl Flat {
    pub(super) fn new(image: &Image) -> Self {
        let side = side_for(image.width, image.height);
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

    /// The number of texels in all the levels for an image of this size.
    pub(super) fn texel_count(width: usize, height: usize) -> usize {
        let sides = (0..=side_for(width, height).ilog2()).map(|bits| 1 << bits);
        sides.map(|side| 2 * (side + MAX_WINDOW_LENGTH) * (side + MAX_WINDOW_LINES - 1)).sum()
    }

    /// The level to draw from where one pixel covers this share of the picture's side.
    #[inline]
    pub fn level_for(&self, share_per_pixel: f64) -> &FlatLevel {
        let texels_per_pixel = share_per_pixel * f64::from(1 << self.levels[0].side_bits);
        let halvings = (texels_per_pixel as u32).max(1).ilog2() as usize;
        &self.levels[halvings.min(self.levels.len() - 1)]
    }
}

fn side_for(width: usize, height: usize) -> usize {
    width.max(height).next_power_of_two().min(MAX_SIDE)
}

/// The texels are stored twice, by rows and by columns, so that a row of the frame can always run along the lines.
#[derive(Debug)]
pub struct FlatLevel {
    side_bits: u32,
    lines_along_axis: [Vec<u32>; 2],
}

impl FlatLevel {
    fn new(square: Image) -> Self {
        let side = square.width;
        let padded = |texel_at: &dyn Fn(usize, usize) -> u32| {
            let last = side - 1;
            let line_count = side + MAX_WINDOW_LINES - 1;
            Image::from_fn(side + MAX_WINDOW_LENGTH, line_count, |x, y| texel_at(x & last, y & last)).texels
        };
        let rows = padded(&|x, y| square.row(y)[x]);
        let columns = padded(&|y, x| square.row(y)[x]);
        Self { side_bits: side.ilog2(), lines_along_axis: [rows, columns] }
    }

    /// The side is `1 << side_bits`.
    #[inline(always)]
    pub fn side_bits(&self) -> u32 {
        self.side_bits
    }

    /// The rows for axis 0, and the columns for axis 1.
    ///
    /// The picture wraps round and runs on past its far edges, so that a window can start at any texel.
    #[inline(always)]
    pub fn lines_along(&self, axis: usize) -> &[u32] {
        &self.lines_along_axis[axis]
    }

    /// The distance from one line to the next.
    #[inline(always)]
    pub fn pitch(&self) -> usize {
        (1 << self.side_bits) + MAX_WINDOW_LENGTH
    }
}

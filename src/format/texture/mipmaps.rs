//! The layout for walls, doors, items and props. They are drawn down columns, so their texels are stored that way.

use std::borrow::Cow;
use std::ops::Range;

use super::image::{COLOR_BITS, OPAQUE_BLACK};
use super::{Image, is_visible};

/// The number of spare texels before and after the levels, so that a whole vector can be loaded from any texel.
pub const MARGIN: usize = 64;
/// More than the largest texture needs. A power of two, so that a lookup needs no bounds check.
const MAX_LEVELS: usize = 16;
const TEXELS_IN_A_CACHE_LINE: usize = 16;

/// A picture at its own size, which is level 0, and then halved again and again until it is one texel high.
///
/// A far wall is drawn from a small level, so that it does not shimmer. A level's sides are `max(1, side >> level)`.
#[derive(Debug)]
pub struct Mipmaps {
    texels: Vec<u32>,
    width: i32,
    height: i32,
    level_starts: [i32; MAX_LEVELS],
    /// For each level, the columns and the rows outside which no texel is visible.
    visible_texels: [[Range<i32>; 2]; MAX_LEVELS],
    is_opaque: bool,
}

impl Mipmaps {
    pub(super) fn with_transparency(image: &Image) -> Self {
        let mut mipmaps = Self::new(image, u32::MAX);
        mipmaps.is_opaque = image.texels.iter().all(|&texel| texel >= OPAQUE_BLACK);
        for level in 0..=mipmaps.height.ilog2() as i32 {
            mipmaps.visible_texels[level as usize] = mipmaps.find_visible_texels(level);
        }
        mipmaps
    }

    pub(super) fn without_transparency(image: &Image) -> Self {
        if image.has_one_alpha() {
            return Self::new(image, COLOR_BITS);
        }
        // Otherwise the smaller levels would weight each colour by an alpha that a wall does not show.
        Self::new(&image.map_texels(|texel| texel & COLOR_BITS), COLOR_BITS)
    }

    fn new(image: &Image, kept_bits: u32) -> Self {
        let width = image.width as i32;
        let height = image.height as i32;
        let mut texels = Vec::with_capacity(Self::texel_count(image.width, image.height));
        texels.resize(MARGIN, 0);
        let mut level_starts = [0; MAX_LEVELS];
        let mut level = Cow::Borrowed(image);
        for level_start in &mut level_starts {
            *level_start = texels.len() as i32;
            push_columns(&level, kept_bits, &mut texels);
            if level.height == 1 {
                break;
            }
            level = Cow::Owned(level.resampled((level.width / 2).max(1), level.height / 2));
        }
        texels.extend([0; MARGIN]);
        Self { texels, width, height, level_starts, visible_texels: Default::default(), is_opaque: true }
    }

    /// The length of `texels` for an image of this size.
    pub(super) fn texel_count(width: usize, height: usize) -> usize {
        let in_level = |level: u32| (width >> level).max(1) * pitch_for((height >> level) as i32) as usize;
        (0..=height.ilog2()).map(in_level).sum::<usize>() + 2 * MARGIN
    }

    fn find_visible_texels(&self, level: i32) -> [Range<i32>; 2] {
        let mut bounds: Option<[Range<i32>; 2]> = None;
        for x in 0..(self.width >> level).max(1) {
            let start = (self.level_start(level) + x * self.pitch(level)) as usize;
            let column = &self.texels[start..][..(self.height >> level) as usize];
            let Some(top) = column.iter().position(|&texel| is_visible(texel)) else {
                continue;
            };
            let bottom = column.iter().rposition(|&texel| is_visible(texel)).unwrap_or(top) + 1;
            let [columns, rows] = bounds.get_or_insert([x..x, top as i32..bottom as i32]);
            columns.end = x + 1;
            *rows = rows.start.min(top as i32)..rows.end.max(bottom as i32);
        }
        bounds.unwrap_or_default()
    }

    /// The columns and rows that have visible texels. Set only in a layout with transparency.
    #[inline(always)]
    pub fn visible_texels(&self, level: i32) -> [Range<i32>; 2] {
        self.visible_texels[level as usize % MAX_LEVELS].clone()
    }

    /// Whether every texel is drawn, whatever its alpha.
    #[inline(always)]
    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// All the levels, with the margins.
    #[inline(always)]
    pub fn texels(&self) -> &[u32] {
        &self.texels
    }

    #[inline(always)]
    pub fn width(&self) -> i32 {
        self.width
    }

    #[inline(always)]
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The index of a level's first texel.
    #[inline(always)]
    pub fn level_start(&self, level: i32) -> i32 {
        self.level_starts[level as usize % MAX_LEVELS]
    }

    /// The distance from one column of a level to the next.
    #[inline(always)]
    pub fn pitch(&self, level: i32) -> i32 {
        pitch_for(self.height >> level)
    }
}

/// Columns that lie a large power of two apart would all compete for a few cache sets, so those get a gap.
#[inline(always)]
fn pitch_for(height: i32) -> i32 {
    const LARGE_POWER_OF_TWO: i32 = 128;
    let gap = if height % LARGE_POWER_OF_TWO == 0 { TEXELS_IN_A_CACHE_LINE as i32 } else { 0 };
    height + gap
}

fn push_columns(image: &Image, kept_bits: u32, texels: &mut Vec<u32>) {
    const ROWS_AT_A_TIME: usize = 8;
    let pitch = pitch_for(image.height as i32) as usize;
    let start = texels.len();
    texels.resize(start + image.width * pitch, 0);
    let columns = &mut texels[start..];
    // Taking several rows at a time makes fewer and wider stores.
    let rows_in_whole_groups = image.height - image.height % ROWS_AT_A_TIME;
    for top in (0..rows_in_whole_groups).step_by(ROWS_AT_A_TIME) {
        let rows: [&[u32]; ROWS_AT_A_TIME] = std::array::from_fn(|index| image.row(top + index));
        for x in 0..image.width {
            columns[x * pitch + top..][..ROWS_AT_A_TIME].copy_from_slice(&rows.map(|row| row[x] & kept_bits));
        }
    }
    for y in rows_in_whole_groups..image.height {
        for (x, texel) in image.row(y).iter().enumerate() {
            columns[x * pitch + y] = texel & kept_bits;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_columns_of_box_means() {
        let image = Image { width: 3, height: 2, texels: vec![0, 6, 12, 18, 24, 30] };
        let mipmaps = Mipmaps::without_transparency(&image);
        assert_eq!(mipmaps.texels[MARGIN..][..7], [0, 18, 6, 24, 12, 30, 15]);
        assert_eq!(mipmaps.pitch(0), 2);
        assert_eq!(mipmaps.level_start(1), MARGIN as i32 + 6);
    }
}

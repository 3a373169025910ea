//! Sixteen columns side by side, laid out for vectors.

use std::ops::Range;

use crate::render::column::Column;

pub const TILE: usize = 16;

/// The texels of each of `Look::walls`.
pub type Textures<'a> = [&'a [u32]; 5];

#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub struct Strip {
    pub top: [i32; TILE],
    pub bottom: [i32; TILE],
    pub offset: [i32; TILE],
    /// The 16.16 texel row that row 0 of the frame would show. It wraps, and only rows in the column count.
    pub origin: [i32; TILE],
    pub step: [i32; TILE],
    pub texture: [u8; TILE],
    pub x: usize,
    /// The rows that any column has, and those that all have.
    pub touched: Range<usize>,
    pub covered: Range<usize>,
    pub max_step: i32,
}

impl Strip {
    /// Empties it, to hold columns from `first`. At the right edge it starts earlier, to stay within the frame.
    #[inline(always)]
    pub fn clear(&mut self, first: usize, frame_width: usize) {
        *self =
            Self { x: first.min(frame_width.saturating_sub(TILE)), top: [i32::MAX; TILE], ..Self::default() };
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, column: Column, texture: usize) {
        self.top[lane] = column.top;
        self.bottom[lane] = column.bottom;
        self.offset[lane] = column.offset as i32;
        self.origin[lane] = column.start.wrapping_sub((column.top as u32).wrapping_mul(column.step)) as i32;
        self.step[lane] = column.step as i32;
        self.texture[lane] = texture as u8;
    }

    #[inline(always)]
    pub fn finish(&mut self) {
        let least = |lanes: [i32; TILE]| lanes.into_iter().fold(i32::MAX, i32::min);
        let most = |lanes: [i32; TILE]| lanes.into_iter().fold(0, i32::max);
        self.touched = least(self.top) as usize..most(self.bottom) as usize;
        self.covered = most(self.top) as usize..least(self.bottom) as usize;
        self.max_step = most(self.step);
    }

    #[inline(always)]
    pub fn touches(&self, rows: &Range<usize>) -> bool {
        self.touched.start < rows.end && rows.start < self.touched.end
    }

    #[inline(always)]
    pub fn covers(&self, rows: &Range<usize>) -> bool {
        self.covered.start <= rows.start && rows.end <= self.covered.end
    }

    /// For a tile whose first row is `y`: each column's first texel, and how far into it, in 16.16, that row lies.
    ///
    /// A column that starts within the tile reads from before its first texel, and one that misses the tile reads
    /// from wherever is in bounds. The textures' margins allow both.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn starts(&self, y: usize) -> ([i32; TILE], [i32; TILE]) {
        let (mut texels, mut fractions) = ([0; TILE], [0; TILE]);
        for lane in 0..TILE {
            let y = (y as i32).min(self.bottom[lane]).max(self.top[lane] - TILE as i32);
            let row = self.origin[lane].wrapping_add(y.wrapping_mul(self.step[lane]));
            texels[lane] = self.offset[lane] + (row >> 16);
            fractions[lane] = row & 0xFFFF;
        }
        (texels, fractions)
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn window<const LENGTH: usize>(texels: &[u32], start: usize) -> &[u32; LENGTH] {
    texels[start..start + LENGTH].try_into().expect("the range has that length")
}

#[cfg(target_arch = "x86_64")]
const _: () =
    assert!(crate::texture::MARGIN >= 2 * TILE + 2, "a tile reads up to 32 texels outside its column");

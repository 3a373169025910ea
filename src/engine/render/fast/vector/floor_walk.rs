//! The path of one frame row across a floor texture.

use crate::engine::render::fast::simd::Simd;
use crate::engine::render::fast::strip::TILE;
use crate::engine::render::floor::TexturedRow;

/// How far along a row of the frame the pixels are prefetched, so that later stores do not wait.
pub const PIXELS_TO_PREFETCH_AHEAD: usize = 256;

/// Indices into a coordinate pair: along the lines of texels, and across them.
pub const ALONG: usize = 0;
pub const ACROSS: usize = 1;

/// A `TexturedRow`, transposed if needed so that it moves along the lines at least as fast as across them.
#[derive(Clone, Copy)]
pub struct FloorWalk<'a> {
    pub texels: &'a [u32],
    /// The axis of the map that the lines follow.
    pub axis_along: usize,
    pub pitch: u32,
    pub side_bits: u32,
    /// The position at the first pixel.
    pub start: [u32; 2],
    pub step: [i32; 2],
}

impl<'a> FloorWalk<'a> {
    #[inline(always)]
    pub fn new(row: &TexturedRow<'a>, first_column: usize) -> Self {
        let along = usize::from(row.step[1].unsigned_abs() > row.step[0].unsigned_abs());
        let axes = [along, 1 - along];
        let start = row.position(first_column);
        Self {
            texels: row.level.lines_along(along),
            axis_along: along,
            pitch: row.level.pitch() as u32,
            side_bits: row.level.side_bits(),
            start: axes.map(|axis| start[axis]),
            step: axes.map(|axis| row.step[axis]),
        }
    }

    #[inline(always)]
    pub fn position(&self, pixel: u32) -> [u32; 2] {
        [ALONG, ACROSS]
            .map(|axis| self.start[axis].wrapping_add((self.step[axis] as u32).wrapping_mul(pixel)))
    }

    /// Returns a walk with one step per group of `pixel_count` pixels, at the smallest coordinates of each group.
    #[inline(always)]
    pub fn group_corners(&self, pixel_count: i32) -> Self {
        let mut corners = *self;
        for axis in [ALONG, ACROSS] {
            let corner_offset = self.step[axis].min(0).wrapping_mul(pixel_count - 1);
            corners.start[axis] = self.start[axis].wrapping_add_signed(corner_offset);
            corners.step[axis] = self.step[axis].wrapping_mul(pixel_count);
        }
        corners
    }

    /// Returns the index of the texel at a position. The mipmap level must have more than one texel.
    #[inline(always)]
    pub fn texel_index(&self, position: [u32; 2]) -> u32 {
        // A shift that is known to be under 32 takes one instruction.
        let shift = (u32::BITS - self.side_bits) % u32::BITS;
        (position[ACROSS] >> shift) * self.pitch + (position[ALONG] >> shift)
    }

    /// Returns the most texels, on one axis, that `pixel_count` consecutive pixels can show.
    #[inline(always)]
    pub fn texels_touched_by(&self, pixel_count: usize, axis: usize) -> usize {
        let spread = u64::from(self.step[axis].unsigned_abs()) * (pixel_count as u64 - 1);
        (spread << self.side_bits).div_ceil(1 << u32::BITS) as usize + 1
    }

    /// The fallback for texels that are too far apart for windows. Only the addresses are vectorized.
    #[inline(always)]
    pub fn draw_texel_by_texel(&self, simd: impl Simd, pixels: &mut [u32]) {
        const BATCH: usize = 64;
        const PIXELS_PER_PREFETCH: usize = 8;
        if self.side_bits == 0 {
            pixels.fill(self.texels[0]);
            return;
        }
        for (batch, first_pixel) in pixels.chunks_mut(BATCH).zip((0..).step_by(BATCH)) {
            let index_in_lane = |lane: u32| self.texel_index(self.position(first_pixel + lane));
            let mut indices = [0; BATCH];
            for (lane, index) in (0u32..).zip(&mut indices) {
                *index = index_in_lane(lane);
            }
            for index in (0..BATCH).step_by(TILE) {
                simd.prefetch(batch, PIXELS_TO_PREFETCH_AHEAD + index);
            }
            // A large floor is rarely in the cache, and the hardware prefetcher cannot follow a diagonal line.
            for lane in (2 * BATCH as u32..3 * BATCH as u32).step_by(PIXELS_PER_PREFETCH) {
                simd.prefetch(self.texels, index_in_lane(lane) as usize);
            }
            look_up_texels(batch, self.texels, &indices);
        }
    }
}

/// Copies texels by index. Not inlined, or it would compile to gathers, which are several times slower on some CPUs.
#[inline(never)]
fn look_up_texels(pixels: &mut [u32], texels: &[u32], indices: &[u32]) {
    for (pixel, &index) in pixels.iter_mut().zip(indices) {
        *pixel = texels[index as usize];
    }
}

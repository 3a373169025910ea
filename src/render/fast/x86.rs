//! What the AVX-512 and AVX2 kernels share.
//!
//! Neither gathers texels one by one. Both load a run of neighbouring texels, called a window, and then pick from it.

use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

use super::kernel::Band;
use super::strip::{Strip, TILE};
use crate::render::column::FRACTION_BITS;
use crate::render::floor::TexturedRow;
use crate::render::light::RowLight;
use crate::texture::{MARGIN, WINDOW_SIDE};

const _: () = assert!(MARGIN >= 2 * TILE + 2, "a tile reads up to 32 texels outside its column");

/// Rows of texels are counted in fixed point, and this is one of them.
pub const ONE_TEXEL: i32 = 1 << FRACTION_BITS;

/// A texture with no more texels than this stays in the cache, and prefetching it only costs.
pub const MAX_TEXELS_IN_CACHE: usize = 64 << 10;

/// Prefetching asks for what lies this many texels or pixels ahead.
const PREFETCH_DISTANCE: usize = 3 * TILE;

#[inline(always)]
pub fn window<const LENGTH: usize>(texels: &[u32], start: usize) -> &[u32; LENGTH] {
    texels[start..start + LENGTH].try_into().expect("the range has that length")
}

/// Where each column of a tile starts in its texture.
#[repr(C, align(64))]
pub struct ColumnStarts {
    pub texel_index: [u32; TILE],
    /// How far into that texel the tile's first row lies, in fixed point.
    pub fraction: [i32; TILE],
}

impl ColumnStarts {
    /// A column that starts within the tile reads from before its first texel, and one that misses the tile reads
    /// from wherever is in bounds. The textures' margins allow both.
    #[inline(always)]
    pub fn new(strip: &Strip, first_row: usize) -> Self {
        let mut starts = Self { texel_index: [0; TILE], fraction: [0; TILE] };
        for lane in 0..TILE {
            let y = (first_row as i32).min(strip.bottom[lane]).max(strip.top[lane] - TILE as i32);
            let texel_row = strip.texel_row(lane, y);
            let is_drawn = strip.bottom[lane] > 0;
            let whole_texels = if is_drawn { texel_row >> FRACTION_BITS } else { 0 };
            starts.texel_index[lane] = (strip.offset[lane] + whole_texels) as u32;
            starts.fraction[lane] = texel_row & (ONE_TEXEL - 1);
        }
        starts
    }
}

/// Asks for the texels of a tile further down.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch_texels(texels: &[u32], starts: &ColumnStarts) {
    for start in starts.texel_index {
        prefetch(texels, start as usize + PREFETCH_DISTANCE);
    }
}

/// Asks for the pixels of a tile further right. Stores that miss the cache would hold up texels that do too.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch_pixels(band: &Band, x: usize) {
    for row in 0..TILE {
        prefetch(band.pixels, row * band.pitch + x + PREFETCH_DISTANCE);
    }
}

/// Asks for what lies this far after the start of some pixels or texels. It need not be among them.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch(pixels: &[u32], index: usize) {
    _mm_prefetch::<_MM_HINT_T0>(pixels.as_ptr().wrapping_add(index).cast());
}

/// Asks for as many pixels as these, further along their row, so that the stores do not wait for them.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch_ahead_in_row(pixels: &[u32]) {
    const PIXELS_AHEAD: usize = 256;
    for index in (0..pixels.len()).step_by(TILE) {
        prefetch(pixels, PIXELS_AHEAD + index);
    }
}

/// In a short coordinate, the two bits above these are the texel's column or row modulo 4.
pub const SHORT_FRACTION_BITS: u32 = u32::BITS - WINDOW_SIDE.ilog2();

/// The short coordinate along one axis at a column of the frame, and its step to the next column.
///
/// It wraps round every four texels, which is all that a pick from a window needs.
#[inline(always)]
pub fn short_coordinate(row: &TexturedRow, axis: usize, x: usize) -> (i32, i32) {
    let shift = row.level.side_bits().saturating_sub(WINDOW_SIDE.ilog2());
    ((row.position(x)[axis] << shift) as i32, row.step[axis] << shift)
}

/// A square of 4x4 texels of a floor, column by column.
pub struct FloorWindow<'a> {
    pub texels: &'a [u32; WINDOW_SIDE * WINDOW_SIDE],
    /// The short coordinate of its first column.
    pub left: i32,
}

/// Finds the window that holds all the texels of a group of pixels in a row of floor.
pub struct FloorWindows<'a> {
    /// At a group's first column, this row has the least coordinates of the whole group.
    corners: TexturedRow<'a>,
    texels: &'a [u32],
    windows_in_a_row: usize,
}

impl<'a> FloorWindows<'a> {
    /// There are none if a group can spread over more than one window, or if the level has none.
    #[inline(always)]
    pub fn for_groups_of<const PIXELS: usize>(row: &TexturedRow<'a>) -> Option<Self> {
        const MAX_SPREAD: i64 = (WINDOW_SIDE as i64 - 1) << u32::BITS;
        let side_bits = row.level.side_bits();
        let spreads = row.step.map(|step| i64::from(step) * (PIXELS as i64 - 1));
        let fits_in_a_window = spreads.iter().all(|spread| spread.abs() << side_bits <= MAX_SPREAD);
        let texels = row.level.windows();
        if !fits_in_a_window || texels.is_empty() {
            return None;
        }
        let start = [0, 1].map(|axis| row.start[axis].wrapping_add(spreads[axis].min(0) as u32));
        let windows_in_a_row = (1 << side_bits) + WINDOW_SIDE - 1;
        Some(Self { corners: TexturedRow { start, ..*row }, texels, windows_in_a_row })
    }

    /// The window for the group that starts at this column.
    #[inline(always)]
    pub fn at(&self, x: usize) -> FloorWindow<'a> {
        let [left, top] =
            self.corners.position(x).map(|coordinate| self.corners.texel_coordinate(coordinate));
        let start = (top * self.windows_in_a_row + left) * WINDOW_SIDE;
        FloorWindow { texels: window(self.texels, start), left: (left as i32) << SHORT_FRACTION_BITS }
    }

    /// The windows for several groups, the first of which starts at this column. They are found in vector lanes.
    #[inline(always)]
    pub fn batch_from<const PIXELS: usize>(&self, x: usize) -> WindowBatch<'a> {
        let mut batch = WindowBatch { texels: self.texels, starts: [0; TILE], lefts: [0; TILE] };
        let [u, v] = self.corners.position(x);
        let [u_step, v_step] = self.corners.step.map(|step| (step as u32).wrapping_mul(PIXELS as u32));
        // A shift that is known to be under 32 takes one instruction.
        let shift = (u32::BITS - self.corners.level.side_bits()) % u32::BITS;
        for index in 0..TILE {
            let left = u.wrapping_add(u_step.wrapping_mul(index as u32)) >> shift;
            let top = v.wrapping_add(v_step.wrapping_mul(index as u32)) >> shift;
            batch.starts[index] = (top * self.windows_in_a_row as u32 + left) * WINDOW_SIDE as u32;
            batch.lefts[index] = (left as i32) << SHORT_FRACTION_BITS;
        }
        batch
    }
}

/// The windows of sixteen groups in a row.
pub struct WindowBatch<'a> {
    texels: &'a [u32],
    starts: [u32; TILE],
    lefts: [i32; TILE],
}

impl<'a> WindowBatch<'a> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> FloorWindow<'a> {
        let texels = window(self.texels, self.starts[index] as usize);
        FloorWindow { texels, left: self.lefts[index] }
    }
}

/// Draws a row of floor whose texels lie too far apart for windows. Only their addresses are worked out in vectors.
#[inline]
#[target_feature(enable = "avx2")]
pub fn draw_floor_texel_by_texel(pixels: &mut [u32], row: &TexturedRow, first_column: usize) {
    const BATCH: usize = 4 * TILE;
    const PIXELS_TO_A_PREFETCH: usize = 8;
    let side_bits = row.level.side_bits();
    if side_bits == 0 {
        pixels.fill(row.texel(0));
        return;
    }
    let [u_step, v_step] = row.step.map(|step| step as u32);
    for (batch, x) in pixels.chunks_mut(BATCH).zip((first_column..).step_by(BATCH)) {
        let [u, v] = row.position(x);
        let index_in_lane = |lane: u32| {
            let texel_column = u.wrapping_add(u_step.wrapping_mul(lane)) >> (u32::BITS - side_bits);
            let texel_row = v.wrapping_add(v_step.wrapping_mul(lane)) >> (u32::BITS - side_bits);
            texel_row << side_bits | texel_column
        };
        let mut indices = [0; BATCH];
        for (lane, index) in (0u32..).zip(&mut indices) {
            *index = index_in_lane(lane);
        }
        prefetch_ahead_in_row(batch);
        // The texels of a large floor are seldom in the cache, and the processor cannot foresee a slanting line.
        for lane in (2 * BATCH as u32..3 * BATCH as u32).step_by(PIXELS_TO_A_PREFETCH) {
            prefetch(row.level.texels(), index_in_lane(lane) as usize);
        }
        look_up_texels(batch, row.level.texels(), &indices);
    }
}

/// Inlined into a kernel, this would be turned into gathers, which on some processors are several times slower.
#[inline(never)]
fn look_up_texels(pixels: &mut [u32], texels: &[u32], indices: &[u32]) {
    // The count of texels is a power of two, so the mask spares a check of each index.
    let last_index = texels.len() - 1;
    let texels = &texels[..=last_index];
    for (pixel, &index) in pixels.iter_mut().zip(indices) {
        *pixel = texels[index as usize & last_index];
    }
}

/// Goes through a row in groups of 16 pixels. What is left of a span after those is shaded in a copy.
///
/// `shade_groups` gets the groups of one span, the light at its two ends, and how far into it the first group starts.
#[inline(always)]
pub fn shade_span_by_span(
    mut pixels: &mut [u32],
    light: &RowLight,
    first_column: usize,
    mut shade_groups: impl FnMut(&mut [[u32; TILE]], [u32; 2], usize),
) {
    let span_length = 1 << light.span_bits();
    let mut span = first_column >> light.span_bits();
    let mut offset = first_column % span_length;
    let mut at_the_start = light.at_start_of_span(span);
    while !pixels.is_empty() {
        let at_the_end = light.at_start_of_span(span + 1);
        let (in_this_span, rest) = pixels.split_at_mut((span_length - offset).min(pixels.len()));
        let (groups, tail) = in_this_span.as_chunks_mut::<TILE>();
        shade_groups(groups, [at_the_start, at_the_end], offset);
        if !tail.is_empty() {
            let mut copy = [[0; TILE]];
            copy[0][..tail.len()].copy_from_slice(tail);
            shade_groups(&mut copy, [at_the_start, at_the_end], offset + groups.len() * TILE);
            tail.copy_from_slice(&copy[0][..tail.len()]);
        }
        at_the_start = at_the_end;
        span += 1;
        offset = 0;
        pixels = rest;
    }
}

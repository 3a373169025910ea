//! Floors and ceilings. A group is the pixels of one vector, and a chunk the sixteen that fill a cache line.
//!
//! A group reads its texels from a few short lines, called its window. Each line takes one load and one permute, and
//! then each lane selects its line. The smallest window that fits a row is the fastest.

use std::hint::black_box;

use super::floor_walk::{ACROSS, ALONG, FloorWalk, PIXELS_TO_PREFETCH_AHEAD};
use super::light::{Spans, segments};
use super::{MAX_LANES, apart, columns_of, window};
use crate::engine::render::fast::kernel::KernelOperations;
use crate::engine::render::fast::scalar::Scalar;
use crate::engine::render::fast::simd::Simd;
use crate::engine::render::fast::strip::TILE;
use crate::engine::render::floor::TexturedRow;
use crate::engine::render::light::RowLight;
use crate::format::texture::{MAX_WINDOW_LENGTH, MAX_WINDOW_LINES};

const SHORT: usize = 4;
const LONG: usize = MAX_WINDOW_LENGTH;
/// The number of groups whose windows are computed in one vectorized loop.
const GROUPS_PER_BATCH: usize = 64;
/// The number of integer bits in a fixed-point position along a window's lines.
const TEXEL_BITS_ALONG: u32 = MAX_WINDOW_LENGTH.ilog2();

#[inline(always)]
pub fn draw<S: Simd, const ROWS: usize>(
    simd: S,
    mut rows: [&mut [u32]; ROWS],
    textures: &[TexturedRow; ROWS],
    first_column: usize,
) {
    let length = rows[0].len();
    let in_chunks = length - length % TILE;
    let stretch = Stretch { simd, textures, first_column };
    if in_chunks > 0 && !stretch.try_draw::<false>(&mut rows, None) {
        for (row, texture) in rows.iter_mut().zip(textures) {
            let walk = FloorWalk::new(texture, first_column);
            apart(
                simd,
                #[inline(always)]
                || walk.draw_texel_by_texel(simd, &mut row[..in_chunks]),
            );
        }
    }
    Scalar.draw_floors(columns_of(&mut rows, in_chunks..length), *textures, None, first_column + in_chunks);
}

#[inline(always)]
pub fn draw_lit<S: Simd, const ROWS: usize>(
    simd: S,
    mut rows: [&mut [u32]; ROWS],
    textures: &[TexturedRow; ROWS],
    light: &RowLight,
    first_column: usize,
) {
    for segment in segments(rows[0].len()) {
        let (first_column, length) = (first_column + segment.start, segment.len());
        let mut rows = columns_of(&mut rows, segment);
        let mut spans = Spans::new(light, first_column);
        spans.find_lights(simd, light, first_column + length);
        let stretch = Stretch { simd, textures, first_column };
        // Otherwise a chunk could lie in two spans.
        let is_drawn = first_column.is_multiple_of(TILE) && stretch.try_draw::<true>(&mut rows, Some(&spans));
        let drawn = if is_drawn { length - length % TILE } else { 0 };
        if drawn < length {
            draw(simd, columns_of(&mut rows, drawn..length), textures, first_column + drawn);
            spans.shade(simd, columns_of(&mut rows, drawn..length), first_column + drawn);
        }
    }
}

/// The part of one row, or of two that mirror each other, in which the textures stay the same.
#[derive(Clone, Copy)]
struct Stretch<'a, S, const ROWS: usize> {
    simd: S,
    textures: &'a [TexturedRow<'a>; ROWS],
    first_column: usize,
}

impl<S: Simd, const ROWS: usize> Stretch<'_, S, ROWS> {
    /// Draws the whole chunks. Returns `false`, and draws nothing, if no window is large enough.
    #[inline(always)]
    fn try_draw<const IS_LIT: bool>(self, rows: &mut [&mut [u32]; ROWS], spans: Option<&Spans>) -> bool {
        let walk = FloorWalk::new(&self.textures[0], self.first_column);
        let length = walk.texels_touched_by(S::LANES, ALONG);
        let lines = walk.texels_touched_by(S::LANES, ACROSS);
        if walk.side_bits < TEXEL_BITS_ALONG || length > S::LANES || lines > MAX_WINDOW_LINES {
            return false;
        }
        let draw = match lines {
            ..=2 if S::LANES > SHORT && length > SHORT => Self::draw::<IS_LIT, LONG, 2>,
            3 if S::LANES > SHORT && length > SHORT => Self::draw::<IS_LIT, LONG, 3>,
            _ if S::LANES > SHORT && length > SHORT => Self::draw::<IS_LIT, LONG, MAX_WINDOW_LINES>,
            ..=2 => Self::draw::<IS_LIT, SHORT, 2>,
            3 => Self::draw::<IS_LIT, SHORT, 3>,
            _ => Self::draw::<IS_LIT, SHORT, MAX_WINDOW_LINES>,
        };
        draw(&self, &walk, rows, spans);
        true
    }

    fn draw<const IS_LIT: bool, const LENGTH: usize, const LINES: usize>(
        &self,
        walk: &FloorWalk,
        rows: &mut [&mut [u32]; ROWS],
        spans: Option<&Spans>,
    ) {
        self.simd.vectorize(
            #[inline(always)]
            move || self.draw_from_windows::<IS_LIT, LENGTH, LINES>(walk, rows, spans),
        );
    }

    #[inline(always)]
    fn draw_from_windows<const IS_LIT: bool, const LENGTH: usize, const LINES: usize>(
        self,
        walk: &FloorWalk,
        rows: &mut [&mut [u32]; ROWS],
        spans: Option<&Spans>,
    ) {
        let simd = self.simd;
        let texel_bits = [TEXEL_BITS_ALONG, LINES.next_power_of_two().ilog2()];
        let offsets_along = simd.load(&lane_offsets::<S>(walk, ALONG, texel_bits[ALONG]));
        let offsets_across = simd.load(&lane_offsets::<S>(walk, ACROSS, texel_bits[ACROSS]));
        let corners = walk.group_corners(S::LANES as i32);
        let lines = self.lines::<LINES>(walk);
        assert!(lines[0][0].len() >= LENGTH);

        let groups_per_chunk = TILE / S::LANES;
        let chunks_per_batch = GROUPS_PER_BATCH / groups_per_chunk;
        let chunk_count = rows[0].len() / TILE;
        let mut windows = Windows { starts: [0; _], fractions: [[0; _]; 2] };
        for first_chunk in (0..chunk_count).step_by(chunks_per_batch) {
            let count = (chunk_count - first_chunk).min(chunks_per_batch);
            let chunks = rows.each_mut().map(
                #[inline(always)]
                |row| &mut row.as_chunks_mut::<TILE>().0[first_chunk..][..count],
            );
            windows.find(&corners, first_chunk * groups_per_chunk, count * groups_per_chunk, texel_bits);
            // `black_box` keeps these in memory, where broadcasting one lane to a vector is cheapest.
            let windows = black_box(&windows);
            let mut index = 0;
            while index < count {
                let mut end = count;
                let mut ramp = None;
                if IS_LIT {
                    let spans = spans.expect("a lit stretch has spans");
                    let column = self.first_column + (first_chunk + index) * TILE;
                    end = count.min(index + spans.rest_of_span(column) / TILE);
                    ramp = Some(spans.ramp_from(simd, column));
                }
                while index < end {
                    for chunks in &chunks {
                        simd.prefetch(&chunks[index], PIXELS_TO_PREFETCH_AHEAD);
                    }
                    for group_in_chunk in 0..groups_per_chunk {
                        let group = index * groups_per_chunk + group_in_chunk;
                        let start = windows.starts[group];
                        let along = simd.add(offsets_along, simd.splat(windows.fractions[ALONG][group]));
                        let across = simd.add(offsets_across, simd.splat(windows.fractions[ACROSS][group]));
                        for row in 0..ROWS {
                            let mut texels =
                                pick::<S, LENGTH, LINES>(simd, &lines[row], start, along, across);
                            if let Some(ramp) = &ramp {
                                texels = ramp.shades.apply(texels);
                            }
                            simd.store(&mut chunks[row][index][group_in_chunk * S::LANES..], texels);
                        }
                        if let Some(ramp) = &mut ramp {
                            ramp.advance();
                        }
                    }
                    index += 1;
                }
            }
        }
    }

    /// Each texture, from each of its first lines on. The slices have one length, so one check of the bounds serves all.
    #[inline(always)]
    fn lines<const LINES: usize>(&self, walk: &FloorWalk) -> [[&[u32]; LINES]; ROWS] {
        let pitch = walk.pitch as usize;
        let length = walk.texels.len() - (LINES - 1) * pitch;
        let mut lines = [[&[][..]; LINES]; ROWS];
        for (lines, texture) in lines.iter_mut().zip(self.textures) {
            for (index, line) in lines.iter_mut().enumerate() {
                *line = &texture.level.lines_along(walk.axis_along)[index * pitch..][..length];
            }
        }
        lines
    }
}

/// Where each group's window starts, and how far into that first texel the group lies on each axis.
#[repr(C, align(32))]
struct Windows {
    starts: [u32; GROUPS_PER_BATCH],
    fractions: [[u32; GROUPS_PER_BATCH]; 2],
}

impl Windows {
    /// Finds at least `count` windows, starting at `first_group`. `texel_bits` is the number of integer bits on each
    /// axis.
    #[inline(always)]
    fn find(&mut self, corners: &FloorWalk, first_group: usize, count: usize, texel_bits: [u32; 2]) {
        // Filling whole vectors is faster than filling a few lanes.
        for index in 0..count.next_multiple_of(MAX_LANES).min(GROUPS_PER_BATCH) {
            let corner = corners.position(first_group as u32 + index as u32);
            self.starts[index] = corners.texel_index(corner);
            for axis in [ALONG, ACROSS] {
                let fraction = corner[axis] << (corners.side_bits % u32::BITS);
                self.fractions[axis][index] = fraction >> texel_bits[axis];
            }
        }
    }
}

/// Returns each lane's offset from the corner of its group, as a fixed-point position in a window.
#[inline(always)]
fn lane_offsets<S: Simd>(walk: &FloorWalk, axis: usize, texel_bits: u32) -> [u32; MAX_LANES] {
    let step = walk.step[axis];
    let corner_lane = if step < 0 { S::LANES as i32 - 1 } else { 0 };
    let step_in_window = step << (walk.side_bits - texel_bits);
    let mut offsets = [0; MAX_LANES];
    for (lane, offset) in (0..).zip(&mut offsets) {
        *offset = step_in_window.wrapping_mul(lane - corner_lane) as u32;
    }
    offsets
}

/// Returns the texel at each lane's position in the window. The top bits of `across` select the line.
#[inline(always)]
fn pick<S: Simd, const LENGTH: usize, const LINES: usize>(
    simd: S,
    lines: &[&[u32]; LINES],
    start: u32,
    along: S::Vector,
    across: S::Vector,
) -> S::Vector {
    let indices = simd.shift_right(along, u32::BITS - TEXEL_BITS_ALONG);
    let mut picked = [indices; MAX_WINDOW_LINES];
    for line in 0..LINES {
        picked[line] = match LENGTH {
            SHORT => simd.pick_from_quad(window(lines[line], start), indices),
            _ => simd.pick(window::<LONG>(lines[line], start), indices),
        };
    }
    if LINES == 2 {
        return simd.select(across, picked[1], picked[0]);
    }
    let is_odd_line = simd.add(across, across);
    let from_the_rest = if LINES == 3 { picked[2] } else { simd.select(is_odd_line, picked[3], picked[2]) };
    simd.select(across, from_the_rest, simd.select(is_odd_line, picked[1], picked[0]))
}

//! Floors and ceilings for the AVX2 kernel, in groups of eight pixels.
//!
//! A group reads its texels from a few short lines, called its window. Each line takes one load and one permute, and
//! then each lane selects its line. The smallest window that fits a row is the fastest.

use std::arch::x86_64::*;
use std::hint::black_box;

use archmage::{X64V3Token, arcane};
use bytemuck::cast;

use super::floor_walk::{ACROSS, ALONG, FloorWalk};
use super::light::{MAX_SEGMENT, Spans};
use super::{LANE_NUMBERS, LANES, select};
use crate::engine::render::fast::kernel::KernelOperations;
use crate::engine::render::fast::scalar::Scalar;
use crate::engine::render::fast::strip::TILE;
use crate::engine::render::fast::x86::{PIXELS_TO_PREFETCH_FOR_FLOORS, prefetch, window};
use crate::engine::render::floor::TexturedRow;
use crate::engine::render::light::RowLight;
use crate::format::texture::{MAX_WINDOW_LENGTH, MAX_WINDOW_LINES};

const SHORT: usize = MAX_WINDOW_LENGTH / 2;
const LONG: usize = MAX_WINDOW_LENGTH;
/// The number of groups whose windows are computed in one vectorized loop.
const GROUPS_PER_BATCH: usize = 64;
/// Groups are drawn in pairs, since two fill a cache line.
const PAIRS_PER_BATCH: usize = GROUPS_PER_BATCH / 2;
/// The number of integer bits in a fixed-point position along a window's lines.
const TEXEL_BITS_ALONG: u32 = MAX_WINDOW_LENGTH.ilog2();

#[arcane]
pub fn draw_floor(_cpu: X64V3Token, pixels: &mut [u32], row: &TexturedRow, first_column: usize) {
    let walk = FloorWalk::new(row, first_column);
    let (pairs, rest) = pixels.as_chunks_mut::<TILE>();
    if !pairs.is_empty() && !try_draw_from_windows(pairs, &walk, None) {
        walk.draw_texel_by_texel(pairs.as_flattened_mut());
    }
    Scalar.draw_floor(rest, row, first_column + pairs.len() * TILE);
}

#[arcane]
pub fn draw_lit_floor(
    cpu: X64V3Token,
    pixels: &mut [u32],
    row: &TexturedRow,
    light: &RowLight,
    first_column: usize,
) {
    for (pixels, first_column) in pixels.chunks_mut(MAX_SEGMENT).zip((first_column..).step_by(MAX_SEGMENT)) {
        let spans = Spans::new(light, first_column, pixels.len());
        let (pairs, _) = pixels.as_chunks_mut::<TILE>();
        let walk = FloorWalk::new(row, first_column);
        let mut lit_count = 0;
        // Otherwise a pair could lie in two spans.
        if first_column.is_multiple_of(TILE) && try_draw_from_windows(pairs, &walk, Some(&spans)) {
            lit_count = pairs.len() * TILE;
        }
        draw_floor(cpu, &mut pixels[lit_count..], row, first_column + lit_count);
        spans.shade(&mut pixels[lit_count..], lit_count);
    }
}

/// Returns `false`, and draws nothing, if no window is large enough.
#[inline]
#[target_feature(enable = "avx2,bmi2")]
fn try_draw_from_windows(pairs: &mut [[u32; TILE]], walk: &FloorWalk, spans: Option<&Spans>) -> bool {
    if walk.side_bits < TEXEL_BITS_ALONG {
        return false;
    }
    match (walk.texels_touched_by(LANES, ALONG), walk.texels_touched_by(LANES, ACROSS)) {
        (..=SHORT, ..=2) => draw_from_windows::<SHORT, 2>(pairs, walk, spans),
        (..=SHORT, ..=3) => draw_from_windows::<SHORT, 3>(pairs, walk, spans),
        (..=SHORT, ..=MAX_WINDOW_LINES) => draw_from_windows::<SHORT, MAX_WINDOW_LINES>(pairs, walk, spans),
        (..=LONG, ..=2) => draw_from_windows::<LONG, 2>(pairs, walk, spans),
        (..=LONG, ..=3) => draw_from_windows::<LONG, 3>(pairs, walk, spans),
        (..=LONG, ..=MAX_WINDOW_LINES) => draw_from_windows::<LONG, MAX_WINDOW_LINES>(pairs, walk, spans),
        _ => return false,
    }
    true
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
        for index in 0..count.next_multiple_of(LANES).min(GROUPS_PER_BATCH) {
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
#[inline]
#[target_feature(enable = "avx2")]
fn lane_offsets(walk: &FloorWalk, axis: usize, texel_bits: u32) -> __m256i {
    let step = walk.step[axis];
    let corner_lane = if step < 0 { LANES as i32 - 1 } else { 0 };
    let lanes_apart = _mm256_abs_epi32(_mm256_sub_epi32(cast(LANE_NUMBERS), _mm256_set1_epi32(corner_lane)));
    let step_in_window = step.unsigned_abs() << (walk.side_bits - texel_bits);
    _mm256_mullo_epi32(lanes_apart, _mm256_set1_epi32(step_in_window as i32))
}

#[inline]
#[target_feature(enable = "avx2,bmi2")]
fn draw_from_windows<const LENGTH: usize, const LINES: usize>(
    pairs: &mut [[u32; TILE]],
    walk: &FloorWalk,
    spans: Option<&Spans>,
) {
    let texel_bits = [TEXEL_BITS_ALONG, LINES.next_power_of_two().ilog2()];
    let distances =
        [lane_offsets(walk, ALONG, texel_bits[ALONG]), lane_offsets(walk, ACROSS, texel_bits[ACROSS])];
    let corners = walk.group_corners(LANES as i32);
    let pitch = walk.pitch as usize;
    let window_extent = (LINES - 1) * pitch + LENGTH;

    let mut windows = Windows { starts: [0; _], fractions: [[0; _]; 2] };
    for (pairs, first_pair) in pairs.chunks_mut(PAIRS_PER_BATCH).zip((0..).step_by(PAIRS_PER_BATCH)) {
        // With `min`, the compiler can see that every index into the windows is in bounds.
        let count = pairs.len().min(PAIRS_PER_BATCH);
        windows.find(&corners, 2 * first_pair, 2 * count, texel_bits);
        // `black_box` keeps these in memory, where broadcasting one lane to a vector is free.
        let windows = black_box(&windows);
        let texels_of = |group: usize| {
            let start = windows.starts[group] as usize;
            let window = &corners.texels[start..start + window_extent];
            let place_on = |axis: usize| {
                _mm256_add_epi32(distances[axis], _mm256_set1_epi32(windows.fractions[axis][group] as i32))
            };
            pick::<LENGTH, LINES>(window, pitch, place_on(ALONG), place_on(ACROSS))
        };
        let Some(spans) = spans else {
            for (index, pair) in pairs[..count].iter_mut().enumerate() {
                prefetch(pair, PIXELS_TO_PREFETCH_FOR_FLOORS);
                *pair = cast([texels_of(2 * index), texels_of(2 * index + 1)]);
            }
            continue;
        };
        let mut start = 0;
        while start < count {
            let (pixels_left_in_span, mut ramp) = spans.ramp_from((first_pair + start) * TILE);
            let end = count.min(start + pixels_left_in_span / TILE);
            for (pair, index) in pairs[start..end].iter_mut().zip(start..end) {
                prefetch(pair, PIXELS_TO_PREFETCH_FOR_FLOORS);
                *pair = cast([ramp.shade(texels_of(2 * index)), ramp.shade(texels_of(2 * index + 1))]);
            }
            start = end;
        }
    }
}

/// Returns the texel at each lane's position in the window. The top bits of `across` select the line.
#[inline]
#[target_feature(enable = "avx2")]
fn pick<const LENGTH: usize, const LINES: usize>(
    texels: &[u32],
    pitch: usize,
    along: __m256i,
    across: __m256i,
) -> __m256i {
    let picks = _mm256_srli_epi32::<{ (u32::BITS - TEXEL_BITS_ALONG) as i32 }>(along);
    let from_line = |line: usize| -> __m256i {
        if LENGTH == LONG {
            return _mm256_permutevar8x32_epi32(cast(*window::<LONG>(texels, line * pitch)), picks);
        }
        // A permute within each 128-bit half is cheaper.
        let in_both_halves = _mm256_broadcastsi128_si256(cast(*window::<SHORT>(texels, line * pitch)));
        cast(_mm256_permutevar_ps(cast(in_both_halves), picks))
    };
    if LINES == 2 {
        return select(across, from_line(1), from_line(0));
    }
    let is_odd_line = _mm256_add_epi32(across, across);
    let from_first_two = select(is_odd_line, from_line(1), from_line(0));
    let from_the_rest =
        if LINES == 3 { from_line(2) } else { select(is_odd_line, from_line(3), from_line(2)) };
    select(across, from_the_rest, from_first_two)
}

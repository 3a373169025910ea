//! Fetches the texels of a quarter of a tile, which is 8x8 pixels.
//!
//! Each column is one load of texels and one permute. A transpose in registers then gives the rows.

use std::arch::x86_64::*;

use bytemuck::{Pod, cast, cast_slice};

use super::light::shade;
use super::{LANE_NUMBERS, LANES, select};
use crate::engine::render::column::FRACTION_BITS;
use crate::engine::render::fast::strip::{Strip, TILE};
use crate::engine::render::fast::x86::{ColumnStarts, window, window_in_loop};

/// How many texels a column of a quarter can show. Each count has its own fetch routine.
pub const TWO_TEXELS: usize = 2;
pub const EIGHT_TEXELS: usize = 8;
pub const SIXTEEN_TEXELS: usize = 16;

#[inline]
#[target_feature(enable = "avx2")]
pub fn rows_of_quarter<const IS_LIT: bool, const TEXELS: usize>(
    strip: &Strip,
    texels: &[u32],
    starts: &ColumnStarts,
    first_lane: usize,
) -> [__m256i; LANES] {
    let light = half_of(&strip.light, first_lane);
    let fog = half_of(&strip.fog, first_lane);
    let lit = |texels: __m256i| if IS_LIT { shade(texels, light, fog) } else { texels };
    if TEXELS == TWO_TEXELS {
        let [upper, lower] = pairs_of_texels(texels, window(&starts.texel_index, first_lane));
        return rows_of_two_texels([lit(upper), lit(lower)], strip, starts, first_lane);
    }
    // Check all bounds first. With checks in between, each load and broadcast would take two instructions.
    let windows: [&[u32; 16]; LANES] =
        std::array::from_fn(|index| window_in_loop(texels, starts.texel_index[first_lane + index]));
    let mut columns = [_mm256_setzero_si256(); LANES];
    for index in 0..LANES {
        columns[index] = column_of_quarter::<TEXELS>(windows[index], strip, starts, first_lane + index);
    }
    let mut rows = transpose(columns);
    for row in &mut rows {
        *row = lit(*row);
    }
    rows
}

#[inline(always)]
pub fn half_of<Lane: Pod>(lanes: &[Lane; TILE], first_lane: usize) -> __m256i {
    cast(*window::<LANES>(cast_slice(lanes), first_lane))
}

#[inline]
#[target_feature(enable = "avx2")]
fn column_of_quarter<const TEXELS: usize>(
    window: &[u32; 16],
    strip: &Strip,
    starts: &ColumnStarts,
    lane: usize,
) -> __m256i {
    let steps = _mm256_mullo_epi32(cast(LANE_NUMBERS), _mm256_set1_epi32(strip.step[lane]));
    let positions = _mm256_add_epi32(steps, _mm256_set1_epi32(starts.fraction[lane]));
    let picks = _mm256_srli_epi32::<FRACTION_BITS>(positions);
    if TEXELS == EIGHT_TEXELS {
        let [first_half, _]: [__m256i; 2] = cast(*window);
        return _mm256_permutevar8x32_epi32(first_half, picks);
    }
    pick_from_sixteen(window, picks)
}

/// Each lane gets the texel whose index is in the low four bits of its pick.
#[inline]
#[target_feature(enable = "avx2")]
fn pick_from_sixteen(texels: &[u32; 16], picks: __m256i) -> __m256i {
    let [first_half, second_half]: [__m256i; 2] = cast(*texels);
    let from_first_half = _mm256_permutevar8x32_epi32(first_half, picks);
    let from_second_half = _mm256_permutevar8x32_epi32(second_half, picks);
    let is_in_second_half = _mm256_slli_epi32::<28>(picks);
    select(is_in_second_half, from_second_half, from_first_half)
}

/// Returns the texel at each of the indices, and the one after it.
#[inline]
#[target_feature(enable = "avx2")]
fn pairs_of_texels(texels: &[u32], indices: &[u32; LANES]) -> [__m256i; 2] {
    let pair = |lane: usize| cast::<_, i64>(*window_in_loop::<2>(texels, indices[lane]));
    let one_half = cast(_mm256_setr_epi64x(pair(0), pair(1), pair(4), pair(5)));
    let other_half = cast(_mm256_setr_epi64x(pair(2), pair(3), pair(6), pair(7)));
    let upper = _mm256_shuffle_ps::<0b10_00_10_00>(one_half, other_half);
    let lower = _mm256_shuffle_ps::<0b11_01_11_01>(one_half, other_half);
    [cast(upper), cast(lower)]
}

/// Returns the rows of a near wall, where each column shows at most two texels. Needs no transpose.
#[inline]
#[target_feature(enable = "avx2")]
fn rows_of_two_texels(
    [upper, lower]: [__m256i; 2],
    strip: &Strip,
    starts: &ColumnStarts,
    first_lane: usize,
) -> [__m256i; LANES] {
    // After this shift, a position's top bit is set once it reaches the next texel.
    let step = _mm256_slli_epi32::<{ 31 - FRACTION_BITS }>(half_of(&strip.step, first_lane));
    let mut position = _mm256_slli_epi32::<{ 31 - FRACTION_BITS }>(half_of(&starts.fraction, first_lane));
    let mut rows = [upper; LANES];
    for row in &mut rows[1..] {
        position = _mm256_add_epi32(position, step);
        *row = select(position, lower, upper);
    }
    rows
}

/// Transposes 8x8 values: first within each 4x4 block, and then the blocks themselves.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose([a, b, c, d, e, f, g, h]: [__m256i; LANES]) -> [__m256i; LANES] {
    let left = transpose_blocks(a, b, c, d);
    let right = transpose_blocks(e, f, g, h);
    let mut rows = [a; LANES];
    for row in 0..4 {
        rows[row] = _mm256_permute2x128_si256::<0x20>(left[row], right[row]);
        rows[row + 4] = _mm256_permute2x128_si256::<0x31>(left[row], right[row]);
    }
    rows
}

/// Transposes the 4x4 block in each half of the vectors.
#[inline]
#[target_feature(enable = "avx2")]
pub fn transpose_blocks(a: __m256i, b: __m256i, c: __m256i, d: __m256i) -> [__m256i; 4] {
    let ab_low = _mm256_unpacklo_epi32(a, b);
    let ab_high = _mm256_unpackhi_epi32(a, b);
    let cd_low = _mm256_unpacklo_epi32(c, d);
    let cd_high = _mm256_unpackhi_epi32(c, d);
    [
        _mm256_unpacklo_epi64(ab_low, cd_low),
        _mm256_unpackhi_epi64(ab_low, cd_low),
        _mm256_unpacklo_epi64(ab_high, cd_high),
        _mm256_unpackhi_epi64(ab_high, cd_high),
    ]
}

//! Walls and doors for the AVX2 kernel. A vector has eight lanes, so a tile is drawn as four quarters of 8x8 pixels.
//!
//! Each column of a quarter is one load of texels and one permute. A transpose in registers then gives the rows.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::sync::Arc;

use archmage::{X64V3Token, arcane};
use bytemuck::{Pod, cast, cast_slice};

use super::avx2::{Blender, LANE_NUMBERS, LANES, select};
use super::avx2_light::shade;
use super::kernel::Band;
use super::strip::{Strip, TILE};
use super::x86::{ColumnStarts, MAX_TEXELS_IN_CACHE, ONE_TEXEL, prefetch_pixels, prefetch_texels, window};
use crate::render::column::FRACTION_BITS;
use crate::texture::Mipmaps;

#[arcane]
pub fn draw_tiles<const IS_CUTOUT: bool, const IS_LIT: bool>(
    _cpu: X64V3Token,
    strips: &[Strip],
    textures: &[Arc<Mipmaps>],
    band: &mut Band,
) {
    let rows = band.rows.clone();
    for strip in strips.iter().filter(|strip| strip.touches(&rows)) {
        let texels = textures[strip.texture].texels();
        let should_prefetch = texels.len() > MAX_TEXELS_IN_CACHE;
        prefetch_pixels(band, strip.x);
        for first_row in rows.clone().step_by(LANES) {
            // `black_box` keeps these in memory, from where one lane can be copied to a whole vector for free.
            let starts = &ColumnStarts::new(strip, first_row);
            let starts = black_box(starts);
            if first_row == rows.start && should_prefetch {
                prefetch_texels(texels, starts);
            }
            for first_lane in [0, LANES] {
                draw_quarter::<IS_CUTOUT, IS_LIT>(strip, texels, starts, band, first_lane, first_row);
            }
        }
    }
}

/// This is one function, so that the eight vectors stay in registers from the loads to the stores.
#[inline]
#[target_feature(enable = "avx2")]
fn draw_quarter<const IS_CUTOUT: bool, const IS_LIT: bool>(
    strip: &Strip,
    texels: &[u32],
    starts: &ColumnStarts,
    band: &mut Band,
    first_lane: usize,
    first_row: usize,
) {
    let light = half_of(&strip.light, first_lane);
    let fog = half_of(&strip.fog, first_lane);
    let lit = |texels: __m256i| if IS_LIT { shade(texels, light, fog) } else { texels };
    let mut rows;
    if strip.shows_two_texels_at_most_in(LANES) {
        let [upper, lower] = pairs_of_texels(texels, window(&starts.texel_index, first_lane));
        rows = rows_of_two_texels([lit(upper), lit(lower)], strip, starts, first_lane);
    } else {
        let mut columns = [_mm256_setzero_si256(); LANES];
        for (column, lane) in columns.iter_mut().zip(first_lane..) {
            *column = column_of_quarter(texels, strip, starts, lane);
        }
        rows = transpose(columns);
        for row in &mut rows {
            *row = lit(*row);
        }
    }

    let pitch = band.pitch;
    let pixels = &mut band.pixels[(first_row - band.rows.start) * pitch + strip.x + first_lane..];
    if !IS_CUTOUT && strip.covers(&(first_row..first_row + LANES)) {
        for (index, row) in rows.into_iter().enumerate() {
            pixels[index * pitch..][..LANES].copy_from_slice(&cast::<_, [u32; LANES]>(row));
        }
        return;
    }
    let tops = half_of(&strip.top, first_lane);
    let bottoms = half_of(&strip.bottom, first_lane);
    let blender = Blender::new();
    for (index, row) in rows.into_iter().enumerate().take(band.rows.end - first_row) {
        let y = _mm256_set1_epi32((first_row + index) as i32);
        let is_in_column = _mm256_andnot_si256(_mm256_cmpgt_epi32(tops, y), _mm256_cmpgt_epi32(bottoms, y));
        // A texel is visible if its top bit is set.
        let is_shown = if IS_CUTOUT { _mm256_and_si256(is_in_column, row) } else { is_in_column };
        let behind: __m256i = cast(*window::<LANES>(pixels, index * pitch));
        let blended: [u32; LANES] = cast(blender.blend(is_shown, row, behind));
        pixels[index * pitch..][..LANES].copy_from_slice(&blended);
    }
}

#[inline(always)]
fn half_of<Lane: Pod>(lanes: &[Lane; TILE], first_lane: usize) -> __m256i {
    cast(*window::<LANES>(cast_slice(lanes), first_lane))
}

#[inline]
#[target_feature(enable = "avx2")]
fn column_of_quarter(texels: &[u32], strip: &Strip, starts: &ColumnStarts, lane: usize) -> __m256i {
    let steps = _mm256_mullo_epi32(cast(LANE_NUMBERS), _mm256_set1_epi32(strip.step[lane]));
    let positions = _mm256_add_epi32(steps, _mm256_set1_epi32(starts.fraction[lane]));
    let picks = _mm256_srli_epi32::<FRACTION_BITS>(positions);
    let start = starts.texel_index[lane] as usize;
    if strip.max_step <= ONE_TEXEL {
        return _mm256_permutevar8x32_epi32(cast(*window::<LANES>(texels, start)), picks);
    }
    pick_from_sixteen(window(texels, start), picks)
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

/// Gives the texel at each of the indices, and the one after it.
#[inline]
#[target_feature(enable = "avx2")]
fn pairs_of_texels(texels: &[u32], indices: &[u32; LANES]) -> [__m256i; 2] {
    let pair = |lane: usize| cast::<_, i64>(*window::<2>(texels, indices[lane] as usize));
    let one_half = cast(_mm256_setr_epi64x(pair(0), pair(1), pair(4), pair(5)));
    let other_half = cast(_mm256_setr_epi64x(pair(2), pair(3), pair(6), pair(7)));
    let upper = _mm256_shuffle_ps::<0b10_00_10_00>(one_half, other_half);
    let lower = _mm256_shuffle_ps::<0b11_01_11_01>(one_half, other_half);
    [cast(upper), cast(lower)]
}

/// On a near wall, each column of a quarter shows one texel and then perhaps the next. That needs no transpose.
#[inline]
#[target_feature(enable = "avx2")]
fn rows_of_two_texels(
    [upper, lower]: [__m256i; 2],
    strip: &Strip,
    starts: &ColumnStarts,
    first_lane: usize,
) -> [__m256i; LANES] {
    // So shifted, a position has its top bit set once it is in the next texel.
    let step = _mm256_slli_epi32::<{ 31 - FRACTION_BITS }>(half_of(&strip.step, first_lane));
    let mut position = _mm256_slli_epi32::<{ 31 - FRACTION_BITS }>(half_of(&starts.fraction, first_lane));
    let mut rows = [upper; LANES];
    for row in &mut rows[1..] {
        position = _mm256_add_epi32(position, step);
        *row = select(position, lower, upper);
    }
    rows
}

/// Turns eight columns into eight rows: first each block of 4x4 in itself, and then the blocks among each other.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose([a, b, c, d, e, f, g, h]: [__m256i; LANES]) -> [__m256i; LANES] {
    let transpose_blocks = |a, b, c, d| {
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
    };
    let left = transpose_blocks(a, b, c, d);
    let right = transpose_blocks(e, f, g, h);
    let mut rows = [a; LANES];
    for row in 0..4 {
        rows[row] = _mm256_permute2x128_si256::<0x20>(left[row], right[row]);
        rows[row + 4] = _mm256_permute2x128_si256::<0x31>(left[row], right[row]);
    }
    rows
}

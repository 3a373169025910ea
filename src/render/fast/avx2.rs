//! The AVX2 kernel. A vector has eight lanes, so a tile is drawn as four quarters of 8x8 pixels.
//!
//! Each column of a quarter is one load of texels and one permute. A transpose in registers then gives the rows.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::sync::Arc;

use archmage::{X64V3Token, arcane};
use bytemuck::cast;

use super::avx2_light::{shade, shade_floor};
use super::kernel::{Band, KernelOperations};
use super::scalar::Scalar;
use super::strip::{Strip, TILE};
use super::x86::{
    ColumnStarts, FloorWindows, MAX_TEXELS_IN_CACHE, ONE_TEXEL, draw_floor_texel_by_texel, prefetch,
    prefetch_ahead_in_row, prefetch_pixels, prefetch_texels, window,
};
use crate::render::column::FRACTION_BITS;
use crate::render::floor::TexturedRow;
use crate::render::light::{RowLight, Shade};
use crate::texture::Mipmaps;

const LANES: usize = 8;
/// A sprite asks for the pixels that lie this many rows below those that it draws.
const ROWS_TO_PREFETCH: usize = 4;
const LANE_NUMBERS: [i32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];

impl KernelOperations for X64V3Token {
    #[inline(always)]
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
        vectorize(self, code)
    }

    fn draw_tiles<const IS_CUTOUT: bool, const IS_LIT: bool>(
        self,
        strips: &[Strip],
        textures: &[Arc<Mipmaps>],
        band: &mut Band,
    ) {
        draw_tiles::<IS_CUTOUT, IS_LIT>(self, strips, textures, band);
    }

    fn draw_floor(self, pixels: &mut [u32], row: &TexturedRow, first_column: usize) {
        draw_floor(self, pixels, row, first_column);
    }

    fn shade_floor(self, pixels: &mut [u32], light: &RowLight, first_column: usize) {
        shade_floor(self, pixels, light, first_column);
    }

    #[inline(always)]
    fn lay_over(self, pixels: &mut [u32], texels: &[u32], shade: Option<Shade>, pitch: usize) {
        lay_over(self, pixels, texels, shade, pitch);
    }
}

#[arcane]
fn vectorize<R>(_cpu: X64V3Token, code: impl FnOnce() -> R) -> R {
    code()
}

#[arcane]
fn draw_tiles<const IS_CUTOUT: bool, const IS_LIT: bool>(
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
                let lit = |texels: __m256i| {
                    if !IS_LIT {
                        return texels;
                    }
                    let [light, fog] =
                        [&strip.light, &strip.fog].map(|lanes| *window::<LANES>(lanes, first_lane));
                    shade(texels, cast(light), cast(fog))
                };
                let mut quarter;
                if strip.shows_two_texels_at_most_in(LANES) {
                    let [upper, lower] = pairs_of_texels(texels, window(&starts.texel_index, first_lane));
                    quarter = rows_of_two_texels([lit(upper), lit(lower)], strip, starts, first_lane);
                } else {
                    quarter = transpose(columns_of_quarter(texels, strip, starts, first_lane));
                    for row in &mut quarter {
                        *row = lit(*row);
                    }
                }
                store_quarter::<IS_CUTOUT>(quarter, strip, band, first_lane, first_row);
            }
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn columns_of_quarter(
    texels: &[u32],
    strip: &Strip,
    starts: &ColumnStarts,
    first_lane: usize,
) -> [__m256i; LANES] {
    let mut columns = [_mm256_setzero_si256(); LANES];
    for (column, lane) in columns.iter_mut().zip(first_lane..) {
        let steps = _mm256_mullo_epi32(cast(LANE_NUMBERS), _mm256_set1_epi32(strip.step[lane]));
        let positions = _mm256_add_epi32(steps, _mm256_set1_epi32(starts.fraction[lane]));
        let picks = _mm256_srli_epi32::<FRACTION_BITS>(positions);
        let start = starts.texel_index[lane] as usize;
        *column = if strip.max_step <= ONE_TEXEL {
            _mm256_permutevar8x32_epi32(cast(*window::<LANES>(texels, start)), picks)
        } else {
            pick_from_sixteen(window(texels, start), picks)
        };
    }
    columns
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
    let shifted = |lanes: [i32; TILE]| {
        _mm256_slli_epi32::<{ 31 - FRACTION_BITS }>(cast::<_, [__m256i; 2]>(lanes)[first_lane / LANES])
    };
    let step = shifted(strip.step);
    let mut position = shifted(starts.fraction);
    let mut rows = [upper; LANES];
    for row in &mut rows[1..] {
        position = _mm256_add_epi32(position, step);
        *row = select(position, lower, upper);
    }
    rows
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

/// Only the top bit of each lane of the mask counts.
#[inline]
#[target_feature(enable = "avx2")]
fn select(mask: __m256i, if_set: __m256i, if_clear: __m256i) -> __m256i {
    cast(_mm256_blendv_ps(cast(if_clear), cast(if_set), cast(mask)))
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

#[inline]
#[target_feature(enable = "avx2")]
fn store_quarter<const IS_CUTOUT: bool>(
    rows: [__m256i; LANES],
    strip: &Strip,
    band: &mut Band,
    first_lane: usize,
    first_row: usize,
) {
    let pitch = band.pitch;
    let pixels = &mut band.pixels[(first_row - band.rows.start) * pitch + strip.x + first_lane..];
    if !IS_CUTOUT && strip.covers(&(first_row..first_row + LANES)) {
        for (index, row) in rows.into_iter().enumerate() {
            pixels[index * pitch..][..LANES].copy_from_slice(&cast::<_, [u32; LANES]>(row));
        }
        return;
    }
    let [tops, bottoms] =
        [strip.top, strip.bottom].map(|lanes| cast::<_, [__m256i; 2]>(lanes)[first_lane / LANES]);
    for (index, row) in rows.into_iter().enumerate().take(band.rows.end - first_row) {
        let y = _mm256_set1_epi32((first_row + index) as i32);
        let is_in_column = _mm256_andnot_si256(_mm256_cmpgt_epi32(tops, y), _mm256_cmpgt_epi32(bottoms, y));
        // A texel is visible if its top bit is set.
        let is_shown = if IS_CUTOUT { _mm256_and_si256(is_in_column, row) } else { is_in_column };
        let behind: __m256i = cast(*window::<LANES>(pixels, index * pitch));
        let blended: [u32; LANES] = cast(select(is_shown, row, behind));
        pixels[index * pitch..][..LANES].copy_from_slice(&blended);
    }
}

#[arcane]
fn lay_over(_cpu: X64V3Token, pixels: &mut [u32], texels: &[u32], shading: Option<Shade>, pitch: usize) {
    let Some(last_start) = pixels.len().checked_sub(LANES) else {
        Scalar.lay_over(pixels, texels, shading, pitch);
        return;
    };
    let blended = |pixels: &[u32; LANES], texels: &[u32; LANES]| -> [u32; LANES] {
        let texels: __m256i = cast(*texels);
        let shaded = shading.map_or(texels, |Shade { light, fog }| {
            shade(texels, _mm256_set1_epi32(light as i32), _mm256_set1_epi32(fog as i32))
        });
        cast(select(texels, shaded, cast(*pixels)))
    };
    // The last group may overlap the one before it, so it is read before that is written.
    let last_group = blended(window(pixels, last_start), window(texels, last_start));
    for (group, texels) in pixels.as_chunks_mut::<LANES>().0.iter_mut().zip(texels.as_chunks().0) {
        prefetch(group, ROWS_TO_PREFETCH * pitch);
        *group = blended(group, texels);
    }
    prefetch(pixels, ROWS_TO_PREFETCH * pitch + pixels.len());
    pixels[last_start..].copy_from_slice(&last_group);
}

/// `u` and `v` are the place of each lane within its cell, to the east and to the south.
#[arcane]
fn draw_floor(_cpu: X64V3Token, pixels: &mut [u32], row: &TexturedRow, first_column: usize) {
    let Some(windows) = FloorWindows::for_groups_of::<LANES>(row) else {
        draw_floor_texel_by_texel(pixels, row, first_column);
        return;
    };
    let (groups, rest) = pixels.as_chunks_mut::<LANES>();
    // A level of one texel may get any picks, and a shift that is known to be under 32 takes one instruction.
    let shift_to_texels = _mm256_set1_epi32((32 - row.level.side_bits() as i32) & 31);
    let coordinates =
        [0, 1].map(|axis| LANE_NUMBERS.map(|lane| row.position(first_column + lane as usize)[axis]));
    let [mut u, mut v]: [__m256i; 2] = cast(coordinates);
    let [u_step, v_step] = row.step.map(|step| _mm256_set1_epi32(step.wrapping_mul(LANES as i32)));
    for (groups, x) in groups.chunks_mut(TILE).zip((first_column..).step_by(TILE * LANES)) {
        // `black_box` keeps these in memory, from where one lane can be copied to a whole vector for free.
        let batch = &windows.batch_from::<LANES>(x);
        let batch = black_box(batch);
        prefetch_ahead_in_row(groups.as_flattened());
        for (index, group) in groups.iter_mut().enumerate().take(TILE) {
            let window = batch.get(index);
            let across =
                _mm256_sub_epi32(_mm256_srlv_epi32(u, shift_to_texels), _mm256_set1_epi32(window.left));
            let down = _mm256_sub_epi32(_mm256_srlv_epi32(v, shift_to_texels), _mm256_set1_epi32(window.top));
            // The pick is `4 * across + down`, each modulo 4, so a window may wrap round the texture's edge.
            let picks =
                _mm256_or_si256(_mm256_slli_epi32::<2>(across), _mm256_and_si256(down, _mm256_set1_epi32(3)));
            *group = cast(pick_from_sixteen(window.texels, picks));
            u = _mm256_add_epi32(u, u_step);
            v = _mm256_add_epi32(v, v_step);
        }
    }
    Scalar.draw_floor(rest, row, first_column + groups.len() * LANES);
}

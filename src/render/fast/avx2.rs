//! The AVX2 kernel, with its rows of floor and of items.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::sync::Arc;

use archmage::{X64V3Token, arcane};
use bytemuck::cast;

use super::avx2_light::{shade, shade_floor};
use super::avx2_tiles::draw_tiles;
use super::kernel::{Band, KernelOperations};
use super::scalar::Scalar;
use super::strip::{Strip, TILE};
use super::x86::{
    FloorWindows, SHORT_FRACTION_BITS, draw_floor_texel_by_texel, prefetch, prefetch_ahead_in_row,
    short_coordinate, window,
};
use crate::render::floor::TexturedRow;
use crate::render::light::{RowLight, Shade};
use crate::texture::Mipmaps;

pub const LANES: usize = 8;
/// A sprite asks for the pixels that lie this many rows below those that it draws.
const ROWS_TO_PREFETCH: usize = 4;
pub const LANE_NUMBERS: [i32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];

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

/// Only the top bit of each lane of the mask counts.
#[inline]
#[target_feature(enable = "avx2")]
pub fn select(mask: __m256i, if_set: __m256i, if_clear: __m256i) -> __m256i {
    cast(_mm256_blendv_ps(cast(if_clear), cast(if_set), cast(mask)))
}

/// The compiler would turn a load, a `select` and a store into a masked store, which is many times slower on AMD.
/// Adding a zero that it cannot see prevents that.
#[derive(Clone, Copy)]
pub struct Blender {
    hidden_zero: __m256i,
}

impl Blender {
    #[inline(always)]
    pub fn new() -> Self {
        Self { hidden_zero: black_box(cast([0u32; LANES])) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn blend(self, is_shown: __m256i, texels: __m256i, behind: __m256i) -> __m256i {
        _mm256_add_epi32(select(is_shown, texels, behind), self.hidden_zero)
    }
}

#[arcane]
fn lay_over(_cpu: X64V3Token, pixels: &mut [u32], texels: &[u32], shading: Option<Shade>, pitch: usize) {
    let Some(last_start) = pixels.len().checked_sub(LANES) else {
        Scalar.lay_over(pixels, texels, shading, pitch);
        return;
    };
    let blender = Blender::new();
    let blended = |pixels: &[u32; LANES], texels: &[u32; LANES]| -> [u32; LANES] {
        let texels: __m256i = cast(*texels);
        let shaded = shading.map_or(texels, |Shade { light, fog }| {
            shade(texels, _mm256_set1_epi32(light as i32), _mm256_set1_epi32(fog as i32))
        });
        cast(blender.blend(texels, shaded, cast(*pixels)))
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

/// `u` and `v` are the short coordinates of each lane, to the east and to the south.
#[arcane]
fn draw_floor(_cpu: X64V3Token, pixels: &mut [u32], row: &TexturedRow, first_column: usize) {
    let Some(windows) = FloorWindows::for_groups_of::<LANES>(row) else {
        draw_floor_texel_by_texel(pixels, row, first_column);
        return;
    };
    let (groups, rest) = pixels.as_chunks_mut::<LANES>();
    let first_group_and_step = |axis: usize| {
        let (start, step) = short_coordinate(row, axis, first_column);
        let steps = _mm256_mullo_epi32(cast(LANE_NUMBERS), _mm256_set1_epi32(step));
        (
            _mm256_add_epi32(steps, _mm256_set1_epi32(start)),
            _mm256_set1_epi32(step.wrapping_mul(LANES as i32)),
        )
    };
    let (mut u, u_step) = first_group_and_step(0);
    let (mut v, v_step) = first_group_and_step(1);
    for (groups, x) in groups.chunks_mut(TILE).zip((first_column..).step_by(TILE * LANES)) {
        // `black_box` keeps these in memory, from where one lane can be copied to a whole vector for free.
        let batch = &windows.batch_from::<LANES>(x);
        let batch = black_box(batch);
        prefetch_ahead_in_row(groups.as_flattened());
        for index in 0..groups.len().min(TILE) {
            let window = batch.get(index);
            let across = _mm256_sub_epi32(u, _mm256_set1_epi32(window.left));
            let columns = _mm256_srli_epi32::<{ SHORT_FRACTION_BITS as _ }>(across);
            let rows = _mm256_srli_epi32::<{ SHORT_FRACTION_BITS as _ }>(v);
            let picks = _mm256_or_si256(_mm256_slli_epi32::<2>(columns), rows);
            let [first_half, second_half]: [__m256i; 2] = cast(*window.texels);
            let from_first_half = _mm256_permutevar8x32_epi32(first_half, picks);
            let from_second_half = _mm256_permutevar8x32_epi32(second_half, picks);
            groups[index] = cast(select(across, from_second_half, from_first_half));
            u = _mm256_add_epi32(u, u_step);
            v = _mm256_add_epi32(v, v_step);
        }
    }
    Scalar.draw_floor(rest, row, first_column + groups.len() * LANES);
}

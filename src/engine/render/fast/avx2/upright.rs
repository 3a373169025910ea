//! Items and props for the AVX2 kernel.

use std::arch::x86_64::*;

use archmage::{X64V3Token, arcane};
use bytemuck::cast;

use super::light::shade;
use super::quarter::transpose_blocks;
use super::{Blender, LANES};
use crate::engine::render::fast::kernel::{KernelOperations, ROWS_SCALED_AT_ONCE};
use crate::engine::render::fast::scalar::Scalar;
use crate::engine::render::fast::x86::{prefetch, window, window_in_loop};
use crate::engine::render::light::Shade;

/// How many rows below the current one a sprite prefetches.
const ROWS_TO_PREFETCH: usize = 4;

#[arcane]
pub fn scale_rows(_cpu: X64V3Token, rows: &mut [u32], texels: &[u32], offsets: &[u32]) {
    let width = offsets.len();
    let Some(last_start) = width.checked_sub(LANES) else {
        Scalar.scale_rows(rows, texels, offsets);
        return;
    };
    for group in 0..width.div_ceil(LANES) {
        // The last group may overlap the one before it.
        let start = (group * LANES).min(last_start);
        let offsets = window::<LANES>(offsets, start);
        let column = |lane: usize| cast(*window_in_loop::<ROWS_SCALED_AT_ONCE>(texels, offsets[lane]));
        let two_columns = |lane: usize| _mm256_setr_m128i(column(lane), column(lane + LANES / 2));
        let scaled = transpose_blocks(two_columns(0), two_columns(1), two_columns(2), two_columns(3));
        for (index, row) in scaled.into_iter().enumerate() {
            rows[index * width + start..][..LANES].copy_from_slice(&cast::<_, [u32; LANES]>(row));
        }
    }
}

#[arcane]
pub fn overlay_row(
    _cpu: X64V3Token,
    pixels: &mut [u32],
    texels: &[u32],
    shading: Option<Shade>,
    pitch: usize,
) {
    let Some(last_start) = pixels.len().checked_sub(LANES) else {
        Scalar.overlay_row(pixels, texels, shading, pitch);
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

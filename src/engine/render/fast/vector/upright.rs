//! Items and props.

use super::light::Shades;
use super::{Blender, four_rows_of_texels};
use crate::engine::render::fast::kernel::KernelOperations;
use crate::engine::render::fast::scalar::Scalar;
use crate::engine::render::fast::simd::Simd;
use crate::engine::render::light::Shade;

/// How many rows below the current one a sprite prefetches.
const ROWS_TO_PREFETCH: usize = 4;

#[inline(always)]
pub fn scale_rows<S: Simd>(simd: S, rows: &mut [u32], texels: &[u32], offsets: &[u32], shade: Option<Shade>) {
    let width = offsets.len();
    let Some(last_start) = width.checked_sub(S::LANES) else {
        Scalar.scale_rows(rows, texels, offsets, shade);
        return;
    };
    for group in 0..width.div_ceil(S::LANES) {
        // The last group may overlap the one before it.
        let start = (group * S::LANES).min(last_start);
        let mut scaled = four_rows_of_texels(simd, texels, &offsets[start..start + S::LANES]);
        if let Some(Shade { light, fog }) = shade {
            Shades::new(simd, simd.splat(light), simd.splat(fog)).apply_to_all(&mut scaled);
        }
        for (index, row) in scaled.into_iter().enumerate() {
            simd.store(&mut rows[index * width + start..], row);
        }
    }
}

#[inline(always)]
pub fn overlay_row<S: Simd>(simd: S, pixels: &mut [u32], texels: &[u32], pitch: usize) {
    let Some(last_start) = pixels.len().checked_sub(S::LANES) else {
        Scalar.overlay_row(pixels, texels, pitch);
        return;
    };
    let blender = Blender::new(simd);
    // The last group may overlap the one before it, so it is read before that is written.
    let last_texels = simd.load(&texels[last_start..]);
    let last_group = blender.blend(last_texels, last_texels, simd.load(&pixels[last_start..]));
    for (group, texels) in pixels.chunks_exact_mut(S::LANES).zip(texels.chunks_exact(S::LANES)) {
        simd.prefetch(group, ROWS_TO_PREFETCH * pitch);
        let texels = simd.load(texels);
        simd.store(group, blender.blend(texels, texels, simd.load(group)));
    }
    simd.prefetch(pixels, ROWS_TO_PREFETCH * pitch + pixels.len());
    simd.store(&mut pixels[last_start..], last_group);
}

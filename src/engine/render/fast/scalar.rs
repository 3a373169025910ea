//! The kernel for a processor with no vectors, and for what is too narrow for them.

use std::sync::Arc;

use super::kernel::{Band, KernelOperations, ROWS_SCALED_AT_ONCE};
use super::strip::{Strip, TILE};
use crate::engine::render::column::FRACTION_BITS;
use crate::engine::render::floor::TexturedRow;
use crate::engine::render::light::{RowLight, Shade};
use crate::format::texture::{Mipmaps, is_visible};

#[derive(Clone, Copy)]
pub struct Scalar;

impl KernelOperations for Scalar {
    #[inline(always)]
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }

    fn draw_tiles<const IS_CUTOUT: bool, const IS_LIT: bool>(
        self,
        strips: &[Strip],
        textures: &[Arc<Mipmaps>],
        band: &mut Band,
    ) {
        let (band_top, band_bottom) = (band.rows.start as i32, band.rows.end as i32);
        for strip in strips.iter().filter(|strip| strip.touches(&band.rows)) {
            let texels = textures[strip.texture].texels();
            for lane in 0..TILE {
                let shade = Shade { light: strip.light[lane], fog: strip.fog[lane] };
                for y in strip.top[lane].max(band_top)..strip.bottom[lane].min(band_bottom) {
                    let texel =
                        texels[(strip.offset[lane] + (strip.texel_row(lane, y) >> FRACTION_BITS)) as usize];
                    if !IS_CUTOUT || is_visible(texel) {
                        let index = (y - band_top) as usize * band.pitch + strip.x + lane;
                        band.pixels[index] = if IS_LIT { shade.apply(texel) } else { texel };
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn draw_floors<const ROWS: usize>(
        self,
        mut rows: [&mut [u32]; ROWS],
        textures: [TexturedRow; ROWS],
        light: Option<&RowLight>,
        first_column: usize,
    ) {
        for (pixels, texture) in rows.iter_mut().zip(textures) {
            for (x, pixel) in (first_column..).zip(pixels.iter_mut()) {
                *pixel = texture.texel(x);
            }
        }
        if let Some(light) = light {
            self.shade_floors(rows, light, first_column);
        }
    }

    fn shade_floors<const ROWS: usize>(
        self,
        rows: [&mut [u32]; ROWS],
        light: &RowLight,
        first_column: usize,
    ) {
        for pixels in rows {
            let mut ends = light.at_ends_of_span(first_column);
            for (x, pixel) in (first_column..).zip(pixels) {
                if x.is_multiple_of(1 << light.span_bits()) {
                    ends = light.at_ends_of_span(x);
                }
                *pixel = light.shade_between(ends, *pixel, x);
            }
        }
    }

    fn scale_rows(self, rows: &mut [u32], texels: &[u32], offsets: &[u32], shade: Option<Shade>) {
        for (x, &offset) in offsets.iter().enumerate() {
            for (row, &texel) in texels[offset as usize..][..ROWS_SCALED_AT_ONCE].iter().enumerate() {
                rows[row * offsets.len() + x] = shade.map_or(texel, |shade| shade.apply(texel));
            }
        }
    }

    #[inline(always)]
    fn overlay_row(self, pixels: &mut [u32], texels: &[u32], _pitch: usize) {
        for (pixel, &texel) in pixels.iter_mut().zip(texels) {
            if is_visible(texel) {
                *pixel = texel;
            }
        }
    }
}

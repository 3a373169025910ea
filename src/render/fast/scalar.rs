//! The kernel for any processor.

use std::array;
use std::sync::Arc;

use super::kernel::{Band, KernelOperations};
use super::strip::{Strip, TILE};
use crate::render::column::FRACTION_BITS;
use crate::render::floor::TexturedRow;
use crate::render::light::{RowLight, Shade};
use crate::texture::{Mipmaps, is_visible};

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
        let rows = band.rows.clone();
        for strip in strips.iter().filter(|strip| strip.touches(&rows)) {
            let texels = textures[strip.texture].texels();
            if !IS_CUTOUT && strip.covers(&rows) {
                draw_whole_tile::<IS_LIT>(strip, texels, band);
            } else {
                draw_part_of_tile::<IS_CUTOUT, IS_LIT>(strip, texels, band);
            }
        }
    }

    #[inline(always)]
    fn draw_floor(self, pixels: &mut [u32], row: &TexturedRow, first_column: usize) {
        // With a copy, the compiler can see that no store changes the row.
        let row = *row;
        for (pixel, x) in pixels.iter_mut().zip(first_column..) {
            *pixel = row.texel(x);
        }
    }

    #[inline(always)]
    fn shade_floor(self, pixels: &mut [u32], light: &RowLight, first_column: usize) {
        light.shade(pixels, first_column);
    }

    #[inline(always)]
    fn lay_over(self, pixels: &mut [u32], texels: &[u32], shade: Option<Shade>, _pitch: usize) {
        for (pixel, &texel) in pixels.iter_mut().zip(texels) {
            if is_visible(texel) {
                *pixel = shade.map_or(texel, |shade| shade.apply(texel));
            }
        }
    }
}

#[inline(always)]
fn shaded<const IS_LIT: bool>(texel: u32, strip: &Strip, lane: usize) -> u32 {
    if IS_LIT { Shade { light: strip.light[lane], fog: strip.fog[lane] }.apply(texel) } else { texel }
}

/// The index of the texel that a lane shows in this row of the frame, in fixed point.
fn texel_position(strip: &Strip, lane: usize, y: i32) -> u64 {
    let texel_row = strip.texel_row(lane, y);
    ((strip.offset[lane] as u64) << FRACTION_BITS) + u64::from(texel_row as u32)
}

fn draw_whole_tile<const IS_LIT: bool>(strip: &Strip, texels: &[u32], band: &mut Band) {
    // This many columns stay in registers, and make one store.
    const GROUP: usize = 4;
    let top = band.rows.start as i32;
    for first_lane in (0..TILE).step_by(GROUP) {
        let mut positions: [u64; GROUP] =
            array::from_fn(|index| texel_position(strip, first_lane + index, top));
        let steps: [u64; GROUP] = array::from_fn(|index| strip.step[first_lane + index] as u64);
        for row in band.pixels.chunks_mut(band.pitch) {
            let pixels = &mut row[strip.x + first_lane..][..GROUP];
            let texel_of = |index: usize| texels[(positions[index] >> FRACTION_BITS) as usize];
            pixels.copy_from_slice(&array::from_fn::<_, GROUP, _>(|index| {
                shaded::<IS_LIT>(texel_of(index), strip, first_lane + index)
            }));
            positions = array::from_fn(|index| positions[index] + steps[index]);
        }
    }
}

fn draw_part_of_tile<const IS_CUTOUT: bool, const IS_LIT: bool>(
    strip: &Strip,
    texels: &[u32],
    band: &mut Band,
) {
    let band_top = band.rows.start as i32;
    let band_bottom = band.rows.end as i32;
    for lane in 0..TILE {
        let top = strip.top[lane].max(band_top);
        let bottom = strip.bottom[lane].min(band_bottom);
        let mut position = texel_position(strip, lane, top);
        for y in top..bottom {
            let texel = texels[(position >> FRACTION_BITS) as usize];
            if !IS_CUTOUT || is_visible(texel) {
                band.pixels[(y - band_top) as usize * band.pitch + strip.x + lane] =
                    shaded::<IS_LIT>(texel, strip, lane);
            }
            position += strip.step[lane] as u64;
        }
    }
}

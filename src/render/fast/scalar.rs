//! The kernel for any processor.

use std::array;
use std::hint::black_box;
use std::sync::Arc;

use super::kernel::{Band, KernelOperations};
use super::strip::{Strip, TILE};
use crate::render::column::FRACTION_BITS;
use crate::render::floor::TexturedRow;
use crate::render::light::{RowLight, Shade};
use crate::texture::{Mipmaps, is_visible};

const HALF_A_TILE: usize = TILE / 2;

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
            if IS_CUTOUT || !strip.covers(&rows) {
                draw_part_of_tile::<IS_CUTOUT, IS_LIT>(strip, texels, band);
            } else if strip.shows_two_texels_at_most_in(HALF_A_TILE) {
                draw_whole_tile_of_near_wall::<IS_LIT>(strip, texels, band);
            } else {
                draw_whole_tile::<IS_LIT>(strip, texels, band);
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

/// In half a tile each column shows one texel and then perhaps the next, so a row is a choice in vector lanes.
fn draw_whole_tile_of_near_wall<const IS_LIT: bool>(strip: &Strip, texels: &[u32], band: &mut Band) {
    for (half, top) in
        band.pixels.chunks_mut(HALF_A_TILE * band.pitch).zip(band.rows.clone().step_by(HALF_A_TILE))
    {
        let mut upper = [0; TILE];
        let mut lower = [0; TILE];
        // So shifted, a position is negative once it is in the next texel.
        let mut positions = [0; TILE];
        for lane in 0..TILE {
            let position = texel_position(strip, lane, top as i32);
            let pair = &texels[(position >> FRACTION_BITS) as usize..][..2];
            upper[lane] = shaded::<IS_LIT>(pair[0], strip, lane);
            lower[lane] = shaded::<IS_LIT>(pair[1], strip, lane);
            positions[lane] = i32::from(position as u16) << (31 - FRACTION_BITS);
        }
        // Without `black_box`, the compiler keeps each lane in a register of its own.
        let (upper, lower, positions) = black_box((&upper, &lower, &mut positions));
        for row in half.chunks_mut(band.pitch) {
            blend_and_step(&mut row[strip.x..][..TILE], [upper, lower], positions, &strip.step);
        }
    }
}

#[inline(always)]
fn blend_and_step(
    pixels: &mut [u32],
    [upper, lower]: [&[u32; TILE]; 2],
    positions: &mut [i32; TILE],
    steps: &[i32; TILE],
) {
    let row: [u32; TILE] = array::from_fn(|lane| {
        let mask_of_lower = (positions[lane] >> 31) as u32;
        (upper[lane] & !mask_of_lower) | (lower[lane] & mask_of_lower)
    });
    *positions = array::from_fn(|lane| positions[lane].wrapping_add(steps[lane] << (31 - FRACTION_BITS)));
    pixels.copy_from_slice(&row);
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

//! The kernel for any processor.

use super::kernel::{Band, KernelOperations};
use super::strip::{Strip, TILE};
use crate::render::floor::FloorRow;
use crate::texture::Mipmaps;
use crate::texture::is_visible;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Scalar;

impl KernelOperations for Scalar {
    #[inline(always)]
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }

    fn tiles<const CUTOUT: bool>(self, strips: &[Strip], textures: &[Arc<Mipmaps>], band: &mut Band) {
        let rows = band.rows.clone();
        for strip in strips.iter().filter(|strip| strip.touches(&rows)) {
            if !CUTOUT && strip.covers(&rows) {
                whole_tile(strip, textures[strip.texture].texels(), band);
            } else {
                ragged_tile::<CUTOUT>(strip, textures[strip.texture].texels(), band);
            }
        }
    }

    #[inline(always)]
    fn floor(self, pixels: &mut [u32], row: &FloorRow, x: usize) {
        let row = *row;
        for (pixel, x) in pixels.iter_mut().zip(x..) {
            *pixel = row.texel(x);
        }
    }
}

/// A column's place in its texture at row `y`, with 16 bits of fraction.
fn place(strip: &Strip, lane: usize, y: i32) -> u64 {
    let row = strip.origin[lane].wrapping_add(y.wrapping_mul(strip.step[lane]));
    ((strip.offset[lane] as u64) << 16) + u64::from(row as u32)
}

/// Four columns at a time stay in registers, and make one store.
fn whole_tile(strip: &Strip, texels: &[u32], band: &mut Band) {
    for lane in (0..TILE).step_by(4) {
        let mut places: [u64; 4] =
            std::array::from_fn(|index| place(strip, lane + index, band.rows.start as i32));
        let steps: [u64; 4] = std::array::from_fn(|index| strip.step[lane + index] as u64);
        for row in band.pixels.chunks_mut(band.pitch) {
            row[strip.x + lane..][..4].copy_from_slice(&places.map(|place| texels[(place >> 16) as usize]));
            places = std::array::from_fn(|index| places[index] + steps[index]);
        }
    }
}

fn ragged_tile<const CUTOUT: bool>(strip: &Strip, texels: &[u32], band: &mut Band) {
    let (first, end) = (band.rows.start as i32, band.rows.end as i32);
    for lane in 0..TILE {
        let (top, bottom) = (strip.top[lane].max(first), strip.bottom[lane].min(end));
        let mut place = place(strip, lane, top);
        for y in top..bottom {
            let texel = texels[(place >> 16) as usize];
            if !CUTOUT || is_visible(texel) {
                band.pixels[(y - first) as usize * band.pitch + strip.x + lane] = texel;
            }
            place += strip.step[lane] as u64;
        }
    }
}

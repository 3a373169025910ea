//! The kernel for any processor.

use super::kernel::{Band, Draw};
use super::strip::{Strip, TILE, Textures};
use crate::render::column::shows;
use crate::render::floor::FloorRow;

#[derive(Clone, Copy)]
pub struct Scalar;

impl Draw for Scalar {
    #[inline(always)]
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }

    fn tile<const CUTOUT: bool>(self, strip: &Strip, textures: &Textures, band: &mut Band) {
        let (first, end) = (band.y as i32, (band.y + band.rows) as i32);
        let start = |lane: usize, y: i32| {
            let row = strip.origin[lane].wrapping_add(y.wrapping_mul(strip.step[lane]));
            ((strip.offset[lane] as usize) << 16) + row as u32 as usize
        };
        if !CUTOUT && strip.covers(&(band.y..band.y + band.rows)) && strip.texture == [strip.texture[0]; TILE]
        {
            // Four columns at a time stay in registers, and make one store.
            let texels = textures[usize::from(strip.texture[0])];
            for lane in (0..TILE).step_by(4) {
                let mut at: [usize; 4] = std::array::from_fn(|index| start(lane + index, first));
                let steps: [usize; 4] = std::array::from_fn(|index| strip.step[lane + index] as usize);
                for row in band.pixels.chunks_mut(band.pitch) {
                    row[strip.x + lane..][..4].copy_from_slice(&at.map(|at| texels[at >> 16]));
                    at = std::array::from_fn(|index| at[index] + steps[index]);
                }
            }
            return;
        }
        for lane in 0..TILE {
            let (top, bottom) = (strip.top[lane].max(first), strip.bottom[lane].min(end));
            let (texels, mut at) = (textures[usize::from(strip.texture[lane])], start(lane, top.min(bottom)));
            for y in top..bottom {
                let texel = texels[at >> 16];
                if !CUTOUT || shows(texel) {
                    band.pixels[(y - first) as usize * band.pitch + strip.x + lane] = texel;
                }
                at += strip.step[lane] as usize;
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

//! Walls and doors for the AVX2 kernel. A vector has eight lanes, so a tile is drawn as four quarters.

use std::arch::x86_64::*;
use std::sync::Arc;

use archmage::{X64V3Token, arcane};
use bytemuck::cast;

use super::quarter::{EIGHT_TEXELS, SIXTEEN_TEXELS, TWO_TEXELS, half_of, rows_of_quarter};
use super::{Blender, LANES};
use crate::engine::render::fast::kernel::Band;
use crate::engine::render::fast::strip::{Strip, TILE};
use crate::engine::render::fast::x86::{ColumnStarts, ONE_TEXEL, prefetch_pixels, prefetch_texels, window};
use crate::format::texture::Mipmaps;

#[arcane]
pub fn draw_tiles<const IS_CUTOUT: bool, const IS_LIT: bool>(
    _cpu: X64V3Token,
    strips: &[Strip],
    textures: &[Arc<Mipmaps>],
    band: &mut Band,
) {
    let rows = band.rows.clone();
    let mut strips = strips.iter().filter(|strip| strip.touches(&rows)).peekable();
    let Some(first_strip) = strips.peek() else { return };
    // Compute the starts one tile ahead, so that no load waits for its address.
    let mut starts = &mut starts_of_quarters(first_strip, rows.start);
    let mut next_starts = &mut starts.clone();
    while let Some(strip) = strips.next() {
        if let Some(next_strip) = strips.peek() {
            *next_starts = starts_of_quarters(next_strip, rows.start);
        }
        let texels = textures[strip.texture].texels();
        prefetch_texels(texels, &starts[0]);
        prefetch_pixels(band, strip.x);
        if strip.shows_two_texels_at_most_in(LANES) {
            draw_tile::<IS_CUTOUT, IS_LIT, TWO_TEXELS>(strip, texels, starts, band);
        } else if strip.max_step <= ONE_TEXEL {
            draw_tile::<IS_CUTOUT, IS_LIT, EIGHT_TEXELS>(strip, texels, starts, band);
        } else {
            draw_tile::<IS_CUTOUT, IS_LIT, SIXTEEN_TEXELS>(strip, texels, starts, band);
        }
        std::mem::swap(&mut starts, &mut next_starts);
    }
}

#[inline(always)]
fn starts_of_quarters(strip: &Strip, first_row: usize) -> [ColumnStarts; 2] {
    [ColumnStarts::new(strip, first_row), ColumnStarts::new(strip, first_row + LANES)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn draw_tile<const IS_CUTOUT: bool, const IS_LIT: bool, const TEXELS: usize>(
    strip: &Strip,
    texels: &[u32],
    starts: &[ColumnStarts; 2],
    band: &mut Band,
) {
    if !IS_CUTOUT && strip.covers(&(band.rows.start..band.rows.start + TILE)) {
        draw_whole_tile::<IS_LIT, TEXELS>(strip, texels, starts, band);
    } else {
        draw_part_of_tile::<IS_CUTOUT, IS_LIT, TEXELS>(strip, texels, starts, band);
    }
}

/// Draws a fully covered tile. Each instantiation is a separate function, so that it can use all the registers.
#[inline(never)]
#[target_feature(enable = "avx2")]
fn draw_whole_tile<const IS_LIT: bool, const TEXELS: usize>(
    strip: &Strip,
    texels: &[u32],
    starts: &[ColumnStarts; 2],
    band: &mut Band,
) {
    // With 32 bits, the compiler can prove that no index overflows, and checks bounds once per quarter.
    let pitch = band.pitch as u32 as usize;
    for (quarter_row, starts) in starts.iter().enumerate() {
        for quarter_column in 0..2 {
            let first_lane = quarter_column * LANES;
            let rows = rows_of_quarter::<IS_LIT, TEXELS>(strip, texels, starts, first_lane);
            let first_pixel = quarter_row * LANES * pitch + strip.x + first_lane;
            let pixels = &mut band.pixels[first_pixel..][..(LANES - 1) * pitch + LANES];
            for (index, row) in rows.into_iter().enumerate() {
                let row: [u32; LANES] = cast(row);
                pixels[index * pitch..index * pitch + LANES].copy_from_slice(&row);
            }
        }
    }
}

#[inline(never)]
#[target_feature(enable = "avx2")]
fn draw_part_of_tile<const IS_CUTOUT: bool, const IS_LIT: bool, const TEXELS: usize>(
    strip: &Strip,
    texels: &[u32],
    starts: &[ColumnStarts; 2],
    band: &mut Band,
) {
    let pitch = band.pitch;
    let blender = Blender::new();
    for (first_row, starts) in band.rows.clone().step_by(LANES).zip(starts) {
        if !strip.touches(&(first_row..first_row + LANES)) {
            continue;
        }
        for quarter_column in 0..2 {
            let first_lane = quarter_column * LANES;
            let rows = rows_of_quarter::<IS_LIT, TEXELS>(strip, texels, starts, first_lane);
            let pixels = &mut band.pixels[(first_row - band.rows.start) * pitch + strip.x + first_lane..];
            let tops = half_of(&strip.top, first_lane);
            let bottoms = half_of(&strip.bottom, first_lane);
            let mut y = _mm256_set1_epi32(first_row as i32);
            for (index, row) in rows.into_iter().enumerate() {
                if first_row + index == band.rows.end {
                    break;
                }
                let is_in_column =
                    _mm256_andnot_si256(_mm256_cmpgt_epi32(tops, y), _mm256_cmpgt_epi32(bottoms, y));
                // A texel is visible if its top bit is set.
                let is_shown = if IS_CUTOUT { _mm256_and_si256(is_in_column, row) } else { is_in_column };
                let behind: __m256i = cast(*window::<LANES>(pixels, index * pitch));
                let blended: [u32; LANES] = cast(blender.blend(is_shown, row, behind));
                pixels[index * pitch..][..LANES].copy_from_slice(&blended);
                y = _mm256_add_epi32(y, _mm256_set1_epi32(1));
            }
        }
    }
}

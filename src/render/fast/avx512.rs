//! In a tile, each column is one load of texels and one permute. A transpose in registers then gives the rows.

use std::arch::x86_64::*;

use bytemuck::cast;
use fearless_simd::{Avx512, Simd, kernel};

use super::kernel::{Band, Draw, windows};
use super::scalar::Scalar;
use super::strip::{Strip, TILE, Textures, window};
use crate::render::floor::FloorRow;

const LANES: [i32; TILE] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

impl Draw for Avx512 {
    #[inline(always)]
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
        Simd::vectorize(self, code)
    }

    fn tile<const CUTOUT: bool>(self, strip: &Strip, textures: &Textures, band: &mut Band) {
        tile::<CUTOUT>(self, strip, textures, band);
    }

    fn floor(self, pixels: &mut [u32], row: &FloorRow, x: usize) {
        floor(self, pixels, row, x);
    }
}

kernel!(
    fn tile<const CUTOUT: bool>(_cpu: Avx512, strip: &Strip, textures: &Textures, band: &mut Band) {
        let rows = transpose(columns(strip, textures, band.y));
        store::<CUTOUT>(rows, strip, band);
    }
);

#[inline]
#[target_feature(enable = "avx512f")]
fn columns(strip: &Strip, textures: &Textures, y: usize) -> [__m512i; TILE] {
    let (starts, fractions) = strip.starts(y);
    let mut columns = [_mm512_setzero_si512(); TILE];
    for (lane, column) in columns.iter_mut().enumerate() {
        let steps = _mm512_mullo_epi32(cast(LANES), _mm512_set1_epi32(strip.step[lane]));
        let picks = _mm512_srli_epi32::<16>(_mm512_add_epi32(steps, _mm512_set1_epi32(fractions[lane])));
        let (texels, start) = (textures[usize::from(strip.texture[lane])], starts[lane] as u32 as usize);
        *column = if strip.max_step <= 1 << 16 {
            _mm512_permutexvar_epi32(picks, cast(*window::<16>(texels, start)))
        } else {
            let [low, high]: [__m512i; 2] = cast(*window::<32>(texels, start));
            _mm512_permutex2var_epi32(low, picks, high)
        };
    }
    columns
}

#[inline]
#[target_feature(enable = "avx512f")]
fn transpose(mut lines: [__m512i; TILE]) -> [__m512i; TILE] {
    // Each round swaps the off-diagonal blocks of one size.
    for block in [1, 2, 4, 8] {
        let low: __m512i = cast(LANES.map(|lane| if lane & block == 0 { lane } else { 16 + lane - block }));
        let high: __m512i = cast(LANES.map(|lane| if lane & block == 0 { lane + block } else { 16 + lane }));
        let block = block as usize;
        for pair in 0..TILE / 2 {
            let line = pair / block * 2 * block + pair % block;
            let (one, other) = (lines[line], lines[line + block]);
            lines[line] = _mm512_permutex2var_epi32(one, low, other);
            lines[line + block] = _mm512_permutex2var_epi32(one, high, other);
        }
    }
    lines
}

#[inline]
#[target_feature(enable = "avx512f")]
fn store<const CUTOUT: bool>(rows: [__m512i; TILE], strip: &Strip, band: &mut Band) {
    let (pixels, pitch) = (&mut band.pixels[strip.x..], band.pitch);
    if !CUTOUT && band.rows == TILE && strip.covers(&(band.y..band.y + TILE)) {
        for (index, row) in rows.into_iter().enumerate() {
            pixels[index * pitch..][..TILE].copy_from_slice(&cast::<_, [u32; TILE]>(row));
        }
        return;
    }
    for (index, row) in rows.into_iter().enumerate().take(band.rows) {
        let y = _mm512_set1_epi32((band.y + index) as i32);
        let mut shown =
            _mm512_cmple_epi32_mask(cast(strip.top), y) & _mm512_cmplt_epi32_mask(y, cast(strip.bottom));
        if CUTOUT {
            shown &= _mm512_cmplt_epi32_mask(row, _mm512_setzero_si512());
        }
        let behind: __m512i = cast(*window::<TILE>(pixels, index * pitch));
        pixels[index * pitch..][..TILE]
            .copy_from_slice(&cast::<_, [u32; TILE]>(_mm512_mask_mov_epi32(behind, shown, row)));
    }
}

kernel!(
    fn floor(_cpu: Avx512, pixels: &mut [u32], row: &FloorRow, first: usize) {
        let (groups, rest) = pixels.as_chunks_mut::<TILE>();
        let shift = _mm512_set1_epi32(32 - row.level.bits as i32);
        let lanes = [0, 1].map(|axis| LANES.map(|lane| row.position(first + lane as usize)[axis]));
        let [mut u, mut v]: [__m512i; 2] = cast(lanes);
        let [u_step, v_step] = row.step.map(|step| _mm512_set1_epi32(step.wrapping_mul(TILE as i32)));
        let mut next = || {
            let texels = (_mm512_srlv_epi32(u, shift), _mm512_srlv_epi32(v, shift));
            (u, v) = (_mm512_add_epi32(u, u_step), _mm512_add_epi32(v, v_step));
            texels
        };
        let pick = |(u, v), (window, [left, top]): (&[u32; 16], [i32; 2])| {
            let across = _mm512_slli_epi32::<2>(_mm512_sub_epi32(u, _mm512_set1_epi32(left)));
            let down = _mm512_and_si512(_mm512_sub_epi32(v, _mm512_set1_epi32(top)), _mm512_set1_epi32(3));
            _mm512_permutexvar_epi32(_mm512_or_si512(across, down), cast(*window))
        };
        let end = first + groups.len() * TILE;
        let groups = groups.iter_mut().zip((first..).step_by(TILE));
        if let Some(window_at) = windows::<16>(row) {
            for (group, x) in groups {
                *group = cast(pick(next(), window_at(x)));
            }
        } else if let Some(window_at) = windows::<8>(row) {
            for (group, x) in groups {
                let texels = next();
                *group = cast(_mm512_mask_mov_epi32(
                    pick(texels, window_at(x)),
                    0xFF00,
                    pick(texels, window_at(x + 8)),
                ));
            }
        } else {
            return Scalar.floor(pixels, row, first);
        }
        Scalar.floor(rest, row, end);
    }
);

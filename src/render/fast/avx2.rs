//! The AVX-512 kernel's way, on the four 8x8 quarters of a tile.

use std::arch::x86_64::*;

use archmage::{X64V3Token, arcane};
use bytemuck::cast;

use super::kernel::{Band, KernelOperations};
use super::scalar::Scalar;
use super::strip::Strip;
use super::x86::{LARGE, Starts, floor_windows, prefetch_pixels, prefetch_texels, window};
use crate::render::floor::FloorRow;
use crate::texture::Mipmaps;
use std::sync::Arc;

const HALF: usize = 8;
const LANES: [i32; HALF] = [0, 1, 2, 3, 4, 5, 6, 7];

impl KernelOperations for X64V3Token {
    #[inline(always)]
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
        vectorize(self, code)
    }

    fn tiles<const CUTOUT: bool>(self, strips: &[Strip], textures: &[Arc<Mipmaps>], band: &mut Band) {
        tiles::<CUTOUT>(self, strips, textures, band);
    }

    fn floor(self, pixels: &mut [u32], row: &FloorRow, x: usize) {
        floor(self, pixels, row, x);
    }
}

#[arcane]
fn vectorize<R>(_cpu: X64V3Token, code: impl FnOnce() -> R) -> R {
    code()
}

#[arcane]
fn tiles<const CUTOUT: bool>(_cpu: X64V3Token, strips: &[Strip], textures: &[Arc<Mipmaps>], band: &mut Band) {
    let rows = band.rows.clone();
    for strip in strips.iter().filter(|strip| strip.touches(&rows)) {
        let texels = textures[strip.texture].texels();
        if texels.len() > LARGE {
            prefetch_pixels(band, strip.x);
        }
        for y in rows.clone().step_by(HALF) {
            // In memory, where a lane can be broadcast for free.
            let starts = &Starts::of(strip, y);
            let starts = std::hint::black_box(starts);
            if y == rows.start && texels.len() > LARGE {
                prefetch_texels(texels, starts);
            }
            for left in [0, HALF] {
                let mut columns = [_mm256_setzero_si256(); HALF];
                for (column, lane) in columns.iter_mut().zip(left..) {
                    let steps = _mm256_mullo_epi32(cast(LANES), _mm256_set1_epi32(strip.step[lane]));
                    let picks = _mm256_srli_epi32::<16>(_mm256_add_epi32(
                        steps,
                        _mm256_set1_epi32(starts.fraction[lane]),
                    ));
                    *column = if strip.max_step <= 1 << 16 {
                        _mm256_permutevar8x32_epi32(
                            cast(*window::<8>(texels, starts.texel[lane] as usize)),
                            picks,
                        )
                    } else {
                        pick_of_16(window(texels, starts.texel[lane] as usize), picks)
                    };
                }
                store::<CUTOUT>(transpose(columns), strip, band, left, y);
            }
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn pick_of_16(texels: &[u32; 16], picks: __m256i) -> __m256i {
    let [low, high]: [__m256i; 2] = cast(*texels);
    let (low, high) = (_mm256_permutevar8x32_epi32(low, picks), _mm256_permutevar8x32_epi32(high, picks));
    select(_mm256_slli_epi32::<28>(picks), high, low)
}

/// By each lane's top bit.
#[inline]
#[target_feature(enable = "avx2")]
fn select(mask: __m256i, set: __m256i, clear: __m256i) -> __m256i {
    cast(_mm256_blendv_ps(cast(clear), cast(set), cast(mask)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn transpose([a, b, c, d, e, f, g, h]: [__m256i; HALF]) -> [__m256i; HALF] {
    let four = |a, b, c, d| {
        let (ab_low, ab_high) = (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
        let (cd_low, cd_high) = (_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
        [
            _mm256_unpacklo_epi64(ab_low, cd_low),
            _mm256_unpackhi_epi64(ab_low, cd_low),
            _mm256_unpacklo_epi64(ab_high, cd_high),
            _mm256_unpackhi_epi64(ab_high, cd_high),
        ]
    };
    let (left, right) = (four(a, b, c, d), four(e, f, g, h));
    let mut rows = [a; HALF];
    for row in 0..4 {
        rows[row] = _mm256_permute2x128_si256::<0x20>(left[row], right[row]);
        rows[row + 4] = _mm256_permute2x128_si256::<0x31>(left[row], right[row]);
    }
    rows
}

#[inline]
#[target_feature(enable = "avx2")]
fn store<const CUTOUT: bool>(rows: [__m256i; HALF], strip: &Strip, band: &mut Band, left: usize, y: usize) {
    let (pixels, pitch) =
        (&mut band.pixels[(y - band.rows.start) * band.pitch + strip.x + left..], band.pitch);
    if !CUTOUT && strip.covers(&(y..y + HALF)) {
        for (index, row) in rows.into_iter().enumerate() {
            pixels[index * pitch..][..HALF].copy_from_slice(&cast::<_, [u32; HALF]>(row));
        }
        return;
    }
    let [tops, bottoms] = [strip.top, strip.bottom].map(|lanes| cast::<_, [__m256i; 2]>(lanes)[left / HALF]);
    for (index, row) in rows.into_iter().enumerate().take(band.rows.end - y) {
        let y = _mm256_set1_epi32((y + index) as i32);
        let within = _mm256_andnot_si256(_mm256_cmpgt_epi32(tops, y), _mm256_cmpgt_epi32(bottoms, y));
        let shown = if CUTOUT { _mm256_and_si256(within, row) } else { within };
        let behind: __m256i = cast(*window::<HALF>(pixels, index * pitch));
        pixels[index * pitch..][..HALF].copy_from_slice(&cast::<_, [u32; HALF]>(select(shown, row, behind)));
    }
}

#[arcane]
fn floor(_cpu: X64V3Token, pixels: &mut [u32], row: &FloorRow, first: usize) {
    let Some(window_at) = floor_windows::<HALF>(row) else { return Scalar.floor(pixels, row, first) };
    let (groups, rest) = pixels.as_chunks_mut::<HALF>();
    let shift = _mm256_set1_epi32(32 - row.level.side_bits() as i32);
    let lanes = [0, 1].map(|axis| LANES.map(|lane| row.position(first + lane as usize)[axis]));
    let [mut u, mut v]: [__m256i; 2] = cast(lanes);
    let [u_step, v_step] = row.step.map(|step| _mm256_set1_epi32(step.wrapping_mul(HALF as i32)));
    for (group, x) in groups.iter_mut().zip((first..).step_by(HALF)) {
        let (window, [left, top]) = window_at(x);
        let across =
            _mm256_slli_epi32::<2>(_mm256_sub_epi32(_mm256_srlv_epi32(u, shift), _mm256_set1_epi32(left)));
        let down = _mm256_sub_epi32(_mm256_srlv_epi32(v, shift), _mm256_set1_epi32(top));
        *group =
            cast(pick_of_16(window, _mm256_or_si256(across, _mm256_and_si256(down, _mm256_set1_epi32(3)))));
        (u, v) = (_mm256_add_epi32(u, u_step), _mm256_add_epi32(v, v_step));
    }
    Scalar.floor(rest, row, first + groups.len() * HALF);
}

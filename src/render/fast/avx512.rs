//! In a tile, each column is one load of texels and one permute. A transpose in registers then gives the rows.

use std::arch::x86_64::*;

use archmage::{X64V4Token, arcane};
use bytemuck::cast;

use super::kernel::{Band, KernelOperations};
use super::scalar::Scalar;
use super::strip::{Strip, TILE};
use super::x86::{LARGE, Starts, floor_windows, prefetch_pixels, prefetch_texels, window};
use crate::render::floor::FloorRow;
use crate::texture::Mipmaps;
use std::sync::Arc;

const LANES: [i32; TILE] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// An array of the expression for 0 to 15. The compiler will not unroll so long a loop, and vectors then spill.
macro_rules! unrolled {
    (|$index:ident| $value:expr) => { unrolled!($index, $value, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($index:ident, $value:expr, $($each:literal)*) => { [$({ let $index: usize = $each; $value }),*] };
}

impl KernelOperations for X64V4Token {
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
fn vectorize<R>(_cpu: X64V4Token, code: impl FnOnce() -> R) -> R {
    code()
}

#[arcane]
fn tiles<const CUTOUT: bool>(_cpu: X64V4Token, strips: &[Strip], textures: &[Arc<Mipmaps>], band: &mut Band) {
    let rows = band.rows.clone();
    for strip in strips.iter().filter(|strip| strip.touches(&rows)) {
        let texels = textures[strip.texture].texels();
        if texels.len() > LARGE {
            prefetch_pixels(band, strip.x);
        }
        let is_whole = !CUTOUT && strip.covers(&(rows.start..rows.start + TILE));
        if is_whole && magnified(strip, texels, band) {
            continue;
        }
        // In memory, where a lane can be broadcast for free.
        let starts = &Starts::of(strip, rows.start);
        let starts = std::hint::black_box(starts);
        if texels.len() > LARGE {
            prefetch_texels(texels, starts);
        }
        let picks = |lane: usize| {
            let steps = _mm512_mullo_epi32(cast(LANES), _mm512_set1_epi32(strip.step[lane]));
            _mm512_srli_epi32::<16>(_mm512_add_epi32(steps, _mm512_set1_epi32(starts.fraction[lane])))
        };
        let columns = if strip.max_step <= 1 << 16 {
            unrolled!(|lane| _mm512_permutexvar_epi32(
                picks(lane),
                cast(*window::<16>(texels, starts.texel[lane] as usize))
            ))
        } else {
            unrolled!(|lane| {
                let [low, high]: [__m512i; 2] = cast(*window::<32>(texels, starts.texel[lane] as usize));
                _mm512_permutex2var_epi32(low, picks(lane), high)
            })
        };
        let (lines, pixels) = (transpose(columns), &mut band.pixels[strip.x..]);
        let mut store = |row: usize, pixel: &dyn Fn(__m512i) -> __m512i| {
            let line: &mut [u32; TILE] =
                (&mut pixels[row * band.pitch..][..TILE]).try_into().expect("that long");
            *line = cast(pixel(cast(*line)));
        };
        if is_whole {
            unrolled!(|row| store(row, &|_| lines[row]));
            continue;
        }
        unrolled!(|row| if row < rows.len() {
            let y = _mm512_set1_epi32((rows.start + row) as i32);
            let mut shown =
                _mm512_cmple_epi32_mask(cast(strip.top), y) & _mm512_cmplt_epi32_mask(y, cast(strip.bottom));
            if CUTOUT {
                shown &= _mm512_cmplt_epi32_mask(lines[row], _mm512_setzero_si512());
            }
            store(row, &|behind| _mm512_mask_mov_epi32(behind, shown, lines[row]));
        });
    }
}

/// Near a wall, a tile shows only a few texels. If they fit in 8x8, each row is picked straight from them.
#[inline]
#[target_feature(enable = "avx512f,popcnt")]
fn magnified(strip: &Strip, texels: &[u32], band: &mut Band) -> bool {
    if strip.max_step > 7 << 12 {
        return false;
    }
    let [offset, origin, step]: [__m512i; 3] = cast([strip.offset, strip.origin, strip.step]);
    // The lanes that show another column of the texture than the lane before.
    let changes = _mm512_cmpneq_epi32_mask(offset, _mm512_alignr_epi32::<15>(offset, offset)) & !1;
    if changes.count_ones() >= 8 {
        return false;
    }
    let first = _mm512_add_epi32(origin, _mm512_mullo_epi32(step, _mm512_set1_epi32(band.rows.start as i32)));
    let top = _mm512_reduce_min_epi32(first) >> 16;
    let first = _mm512_sub_epi32(first, _mm512_set1_epi32(top << 16));
    let last = _mm512_add_epi32(first, _mm512_sub_epi32(_mm512_slli_epi32::<4>(step), step));
    if _mm512_cmpge_epi32_mask(last, _mm512_set1_epi32(8 << 16)) != 0 {
        return false;
    }
    // Which of those columns each lane shows: a running count of the changes.
    let (mut slots, zero) = (_mm512_maskz_set1_epi32(changes, 1), _mm512_setzero_si512());
    slots = _mm512_add_epi32(slots, _mm512_alignr_epi32::<15>(slots, zero));
    slots = _mm512_add_epi32(slots, _mm512_alignr_epi32::<14>(slots, zero));
    slots = _mm512_add_epi32(slots, _mm512_alignr_epi32::<12>(slots, zero));
    slots = _mm512_add_epi32(slots, _mm512_alignr_epi32::<8>(slots, zero));
    let mut place = _mm512_add_epi32(first, _mm512_slli_epi32::<19>(slots));
    let mut next = || {
        let picks = _mm512_srli_epi32::<16>(place);
        place = _mm512_add_epi32(place, step);
        picks
    };
    let mut left = changes | 1;
    let mut load = || {
        let lane = left.trailing_zeros() as usize % TILE;
        left &= left.wrapping_sub(1);
        cast::<_, __m256i>(*window::<8>(texels, (strip.offset[lane] + top) as usize))
    };
    let mut pair = || _mm512_inserti64x4::<1>(_mm512_castsi256_si512(load()), load());
    let (pixels, pitch) = (&mut band.pixels[strip.x..], band.pitch);
    let mut store = |row: usize, line: __m512i| {
        pixels[row * pitch..][..TILE].copy_from_slice(&cast::<_, [u32; TILE]>(line))
    };
    let (a, b) = (pair(), pair());
    if changes.count_ones() < 4 {
        unrolled!(|row| store(row, _mm512_permutex2var_epi32(a, next(), b)));
    } else {
        let (c, d, far) = (pair(), pair(), _mm512_cmpge_epi32_mask(slots, _mm512_set1_epi32(4)));
        unrolled!(|row| {
            let picks = next();
            store(
                row,
                _mm512_mask_mov_epi32(
                    _mm512_permutex2var_epi32(a, picks, b),
                    far,
                    _mm512_permutex2var_epi32(c, picks, d),
                ),
            );
        });
    }
    true
}

#[inline]
#[target_feature(enable = "avx512f")]
fn transpose([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]: [__m512i; TILE]) -> [__m512i; TILE] {
    // First each 4x4 block in itself, and then the blocks among each other.
    let within = |a, b, c, d| {
        let (ab_low, ab_high) = (_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
        let (cd_low, cd_high) = (_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
        [
            _mm512_unpacklo_epi64(ab_low, cd_low),
            _mm512_unpackhi_epi64(ab_low, cd_low),
            _mm512_unpacklo_epi64(ab_high, cd_high),
            _mm512_unpackhi_epi64(ab_high, cd_high),
        ]
    };
    let [w, x, y, z] = [within(a, b, c, d), within(e, f, g, h), within(i, j, k, l), within(m, n, o, p)];
    let even = |a, b| _mm512_shuffle_i32x4::<0b10_00_10_00>(a, b);
    let odd = |a, b| _mm512_shuffle_i32x4::<0b11_01_11_01>(a, b);
    let mut rows = [a; TILE];
    for row in 0..4 {
        let (wx_even, wx_odd) = (even(w[row], x[row]), odd(w[row], x[row]));
        let (yz_even, yz_odd) = (even(y[row], z[row]), odd(y[row], z[row]));
        (rows[row], rows[row + 4]) = (even(wx_even, yz_even), even(wx_odd, yz_odd));
        (rows[row + 8], rows[row + 12]) = (odd(wx_even, yz_even), odd(wx_odd, yz_odd));
    }
    rows
}

#[arcane]
fn floor(_cpu: X64V4Token, pixels: &mut [u32], row: &FloorRow, first: usize) {
    let (groups, rest) = pixels.as_chunks_mut::<TILE>();
    let shift = _mm512_set1_epi32(32 - row.level.side_bits() as i32);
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
    if let Some(window_at) = floor_windows::<16>(row) {
        for (group, x) in groups {
            *group = cast(pick(next(), window_at(x)));
        }
    } else if let Some(window_at) = floor_windows::<8>(row) {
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

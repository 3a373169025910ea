//! Light and fog for the AVX2 kernel. Each channel takes 16 bits, so a vector of pixels is lit in two halves.

use std::arch::x86_64::*;

use archmage::{X64V3Token, arcane};
use bytemuck::cast;

use super::LANES;
use crate::engine::render::fast::x86::window;
use crate::engine::render::light::{LIGHT_BITS, MAX_SPAN_BITS, MIN_SPAN_BITS, RowLight};

/// Puts each byte in the high half of 16 bits.
#[inline]
#[target_feature(enable = "avx2")]
fn widened(bytes: __m256i) -> [__m256i; 2] {
    let zero = _mm256_setzero_si256();
    [_mm256_unpacklo_epi8(zero, bytes), _mm256_unpackhi_epi8(zero, bytes)]
}

/// Computes `Shade::apply` in each lane.
#[inline]
#[target_feature(enable = "avx2")]
pub fn shade(texels: __m256i, light: __m256i, fog: __m256i) -> __m256i {
    let [low_texels, high_texels] = widened(texels);
    let [low_light, high_light] = widened(light);
    let low = _mm256_mulhi_epu16(low_texels, _mm256_srli_epi16::<LIGHT_BITS>(low_light));
    let high = _mm256_mulhi_epu16(high_texels, _mm256_srli_epi16::<LIGHT_BITS>(high_light));
    _mm256_adds_epu8(_mm256_packus_epi16(low, high), fog)
}

/// Splits pixels into 16-bit channels, multiplied by `factor`: blue and red, then green and the unused byte.
#[inline]
#[target_feature(enable = "avx2")]
fn alternate_channels(pixels: __m256i, factor: i16) -> [__m256i; 2] {
    [
        _mm256_maddubs_epi16(pixels, _mm256_set1_epi16(factor)),
        _mm256_maddubs_epi16(pixels, _mm256_set1_epi16(factor << 8)),
    ]
}

#[arcane]
pub fn shade_floor(_cpu: X64V3Token, pixels: &mut [u32], light: &RowLight, first_column: usize) {
    for (pixels, first_column) in pixels.chunks_mut(MAX_SEGMENT).zip((first_column..).step_by(MAX_SEGMENT)) {
        let spans = Spans::new(light, first_column, pixels.len());
        spans.shade(pixels, 0);
    }
}

/// The light within one span. Values are multiplied by the longest span's length, so that each step is an integer.
pub struct Ramp {
    /// The light of the next group of eight pixels, and its increase per group.
    light: [__m256i; 2],
    step: [__m256i; 2],
    fog: __m256i,
}

impl Ramp {
    /// Shades one group, and moves on to the next.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn shade(&mut self, texels: __m256i) -> __m256i {
        const INTERLEAVED: [[u8; 16]; 2] = [[0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]; 2];
        let [even, odd] = alternate_channels(texels, 2);
        let lit_even = _mm256_mulhi_epu16(even, self.light[0]);
        let lit_odd = _mm256_mulhi_epu16(odd, self.light[1]);
        for (light, step) in self.light.iter_mut().zip(self.step) {
            *light = _mm256_add_epi16(*light, step);
        }
        let lit = _mm256_shuffle_epi8(_mm256_packus_epi16(lit_even, lit_odd), cast(INTERLEAVED));
        _mm256_adds_epu8(lit, self.fog)
    }
}

/// The most pixels of a row that are lit at a time.
pub const MAX_SEGMENT: usize = 2048;

/// The light at the ends of each span in one segment of a row.
pub struct Spans {
    lights: [u32; (MAX_SEGMENT >> MIN_SPAN_BITS) + LANES],
    span_bits: u32,
    /// The segment's offset within its first span.
    first_offset: usize,
    fog: u32,
}

impl Spans {
    #[inline(never)]
    #[target_feature(enable = "avx2,bmi2")]
    pub fn new(row: &RowLight, first_column: usize, length: usize) -> Self {
        let span_bits = row.span_bits();
        let first_offset = first_column % (1 << span_bits);
        let mut spans = Self { lights: [0; _], span_bits, first_offset, fog: row.fog() };
        let span_count = (first_offset + length).div_ceil(1 << span_bits);
        let groups = spans.lights.as_chunks_mut::<LANES>().0.iter_mut().take(span_count / LANES + 1);
        for (lights, first_span) in groups.zip((first_column >> span_bits..).step_by(LANES)) {
            *lights = row.at_starts_of_spans(first_span);
        }
        spans
    }

    /// Shades pixels that are already drawn. `start` is the offset of the first one in the segment.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn shade(&self, mut pixels: &mut [u32], mut start: usize) {
        while !pixels.is_empty() {
            let (length, mut ramp) = self.ramp_from(start);
            let (in_this_span, further_on) = pixels.split_at_mut(length.min(pixels.len()));
            let (groups, rest) = in_this_span.as_chunks_mut::<LANES>();
            for group in groups {
                *group = cast(ramp.shade(cast(*group)));
            }
            if !rest.is_empty() {
                let mut group = [0; LANES];
                group[..rest.len()].copy_from_slice(rest);
                group = cast(ramp.shade(cast(group)));
                rest.copy_from_slice(&group[..rest.len()]);
            }
            pixels = further_on;
            start += length;
        }
    }

    /// Returns how many pixels remain in the span from this pixel of the segment, and their light.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn ramp_from(&self, pixel: usize) -> (usize, Ramp) {
        let span_length = 1 << self.span_bits;
        let span = (self.first_offset + pixel) >> self.span_bits;
        let offset = (self.first_offset + pixel) % span_length;
        let ends = window::<2>(&self.lights, span);
        let start = alternate_channels(_mm256_set1_epi32(ends[0] as i32), 1);
        let end = alternate_channels(_mm256_set1_epi32(ends[1] as i32), 1);
        let span_scale = _mm256_set1_epi16(1 << (MAX_SPAN_BITS - self.span_bits));
        let lane_in_each_half: [u32; LANES] = std::array::from_fn(|lane| lane as u32 * 0x0001_0001);
        let offsets = _mm256_add_epi16(cast(lane_in_each_half), _mm256_set1_epi16(offset as i16));
        let mut ramp = Ramp { light: start, step: start, fog: _mm256_set1_epi32(self.fog as i32) };
        for half in 0..2 {
            let slope = _mm256_mullo_epi16(_mm256_sub_epi16(end[half], start[half]), span_scale);
            let start = _mm256_slli_epi16::<{ MAX_SPAN_BITS as _ }>(start[half]);
            ramp.light[half] = _mm256_add_epi16(start, _mm256_mullo_epi16(slope, offsets));
            ramp.step[half] = _mm256_slli_epi16::<{ LANES.ilog2() as _ }>(slope);
        }
        (span_length - offset, ramp)
    }
}

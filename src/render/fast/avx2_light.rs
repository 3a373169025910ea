//! Light and fog for the AVX2 kernel. Each channel takes 16 bits, so a vector of pixels is lit in two halves.

use std::arch::x86_64::*;

use archmage::{X64V3Token, arcane};
use bytemuck::cast;

use super::avx2::LANES;
use super::x86::shade_span_by_span;
use crate::render::light::{LIGHT_BITS, MAX_SPAN_BITS, RowLight};

#[inline]
#[target_feature(enable = "avx2")]
fn widened(bytes: __m256i) -> [__m256i; 2] {
    let zero = _mm256_setzero_si256();
    [_mm256_unpacklo_epi8(bytes, zero), _mm256_unpackhi_epi8(bytes, zero)]
}

/// This is `Shade::apply` in each lane.
#[inline]
#[target_feature(enable = "avx2")]
pub fn shade(texels: __m256i, light: __m256i, fog: __m256i) -> __m256i {
    shade_with_wide_light(texels, widened(light), fog)
}

#[inline]
#[target_feature(enable = "avx2")]
fn shade_with_wide_light(texels: __m256i, light: [__m256i; 2], fog: __m256i) -> __m256i {
    let [low, high] = widened(texels);
    let low = _mm256_srli_epi16::<{ LIGHT_BITS as _ }>(_mm256_mullo_epi16(low, light[0]));
    let high = _mm256_srli_epi16::<{ LIGHT_BITS as _ }>(_mm256_mullo_epi16(high, light[1]));
    _mm256_adds_epu8(_mm256_packus_epi16(low, high), fog)
}

/// Within a span the light is kept at the longest span's length times its value, so that it grows by whole numbers.
#[arcane]
pub fn shade_floor(_cpu: X64V3Token, pixels: &mut [u32], light: &RowLight, first_column: usize) {
    let fog = _mm256_set1_epi32(light.fog() as i32);
    let lane_in_each_byte: [u32; LANES] = std::array::from_fn(|lane| lane as u32 * 0x0101_0101);
    let lanes = widened(cast(lane_in_each_byte));
    let spans_in_the_longest = _mm256_set1_epi16(1 << (MAX_SPAN_BITS - light.span_bits()));
    let shade_groups = |groups: &mut [[u32; 16]], [at_the_start, at_the_end]: [u32; 2], offset: usize| {
        let [start, _] = widened(_mm256_set1_epi32(at_the_start as i32));
        let [end, _] = widened(_mm256_set1_epi32(at_the_end as i32));
        let slope = _mm256_mullo_epi16(_mm256_sub_epi16(end, start), spans_in_the_longest);
        let step = _mm256_slli_epi16::<{ LANES.ilog2() as _ }>(slope);
        let light_in = |lanes| {
            let offsets = _mm256_add_epi16(lanes, _mm256_set1_epi16(offset as i16));
            _mm256_add_epi16(
                _mm256_slli_epi16::<{ MAX_SPAN_BITS as _ }>(start),
                _mm256_mullo_epi16(slope, offsets),
            )
        };
        let mut low = light_in(lanes[0]);
        let mut high = light_in(lanes[1]);
        for vector in groups.as_flattened_mut().as_chunks_mut::<LANES>().0 {
            let light = [
                _mm256_srli_epi16::<{ MAX_SPAN_BITS as _ }>(low),
                _mm256_srli_epi16::<{ MAX_SPAN_BITS as _ }>(high),
            ];
            *vector = cast(shade_with_wide_light(cast(*vector), light, fog));
            low = _mm256_add_epi16(low, step);
            high = _mm256_add_epi16(high, step);
        }
    };
    shade_span_by_span(pixels, light, first_column, shade_groups);
}

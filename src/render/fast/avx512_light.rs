//! Light and fog for the AVX-512 kernel. Each channel takes 16 bits, so a vector of pixels is lit in two halves.

use std::arch::x86_64::*;

use archmage::{X64V4Token, arcane};
use bytemuck::cast;

use super::x86::shade_span_by_span;
use crate::render::light::{LIGHT_BITS, MAX_SPAN_BITS, RowLight};

const LANES: usize = 16;

#[inline]
#[target_feature(enable = "avx512bw")]
fn widened(bytes: __m512i) -> [__m512i; 2] {
    let zero = _mm512_setzero_si512();
    [_mm512_unpacklo_epi8(bytes, zero), _mm512_unpackhi_epi8(bytes, zero)]
}

/// This is `Shade::apply` in each lane.
#[inline]
#[target_feature(enable = "avx512bw")]
pub fn shade(texels: __m512i, light: __m512i, fog: __m512i) -> __m512i {
    shade_with_wide_light(texels, widened(light), fog)
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn shade_with_wide_light(texels: __m512i, light: [__m512i; 2], fog: __m512i) -> __m512i {
    let [low, high] = widened(texels);
    let low = _mm512_srli_epi16::<{ LIGHT_BITS as _ }>(_mm512_mullo_epi16(low, light[0]));
    let high = _mm512_srli_epi16::<{ LIGHT_BITS as _ }>(_mm512_mullo_epi16(high, light[1]));
    _mm512_adds_epu8(_mm512_packus_epi16(low, high), fog)
}

/// Within a span the light is kept at the longest span's length times its value, so that it grows by whole numbers.
#[arcane]
pub fn shade_floor(_cpu: X64V4Token, pixels: &mut [u32], light: &RowLight, first_column: usize) {
    let fog = _mm512_set1_epi32(light.fog() as i32);
    let lane_in_each_byte: [u32; LANES] = std::array::from_fn(|lane| lane as u32 * 0x0101_0101);
    let lanes = widened(cast(lane_in_each_byte));
    let spans_in_the_longest = _mm512_set1_epi16(1 << (MAX_SPAN_BITS - light.span_bits()));
    let shade_groups = |groups: &mut [[u32; 16]], [at_the_start, at_the_end]: [u32; 2], offset: usize| {
        let [start, _] = widened(_mm512_set1_epi32(at_the_start as i32));
        let [end, _] = widened(_mm512_set1_epi32(at_the_end as i32));
        let slope = _mm512_mullo_epi16(_mm512_sub_epi16(end, start), spans_in_the_longest);
        let step = _mm512_slli_epi16::<{ LANES.ilog2() as _ }>(slope);
        let light_in = |lanes| {
            let offsets = _mm512_add_epi16(lanes, _mm512_set1_epi16(offset as i16));
            _mm512_add_epi16(
                _mm512_slli_epi16::<{ MAX_SPAN_BITS as _ }>(start),
                _mm512_mullo_epi16(slope, offsets),
            )
        };
        let mut low = light_in(lanes[0]);
        let mut high = light_in(lanes[1]);
        for vector in groups.as_flattened_mut().as_chunks_mut::<LANES>().0 {
            let light = [
                _mm512_srli_epi16::<{ MAX_SPAN_BITS as _ }>(low),
                _mm512_srli_epi16::<{ MAX_SPAN_BITS as _ }>(high),
            ];
            *vector = cast(shade_with_wide_light(cast(*vector), light, fog));
            low = _mm512_add_epi16(low, step);
            high = _mm512_add_epi16(high, step);
        }
    };
    shade_span_by_span(pixels, light, first_column, shade_groups);
}

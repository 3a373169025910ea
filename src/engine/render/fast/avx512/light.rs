//! Light and fog for the AVX-512 kernel. Each channel takes 16 bits, so a vector of pixels is lit in two halves.

use std::arch::x86_64::*;

use crate::engine::render::light::LIGHT_BITS;

#[inline]
#[target_feature(enable = "avx512bw")]
fn widened(bytes: __m512i) -> [__m512i; 2] {
    let zero = _mm512_setzero_si512();
    [_mm512_unpacklo_epi8(bytes, zero), _mm512_unpackhi_epi8(bytes, zero)]
}

/// Computes `Shade::apply` in each lane.
#[inline]
#[target_feature(enable = "avx512bw")]
pub fn shade(texels: __m512i, light: __m512i, fog: __m512i) -> __m512i {
    let light = widened(light);
    let [low, high] = widened(texels);
    let low = _mm512_srli_epi16::<{ LIGHT_BITS as _ }>(_mm512_mullo_epi16(low, light[0]));
    let high = _mm512_srli_epi16::<{ LIGHT_BITS as _ }>(_mm512_mullo_epi16(high, light[1]));
    _mm512_adds_epu8(_mm512_packus_epi16(low, high), fog)
}

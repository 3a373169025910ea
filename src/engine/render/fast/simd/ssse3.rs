//! Four lanes on x86-64, with SSSE3 and SSE4.1.

use std::arch::x86_64::*;

use archmage::X64V2Token;
use bytemuck::cast;

use super::{Quad, Simd};

impl Simd for X64V2Token {
    type Vector = __m128i;

    operations! {
        X64V2Token;

        fn splat(value: u32) -> __m128i { _mm_set1_epi32(value as i32) }
        fn add(a: __m128i, b: __m128i) -> __m128i { _mm_add_epi32(a, b) }
        fn and(a: __m128i, b: __m128i) -> __m128i { _mm_and_si128(a, b) }
        fn shift_left(a: __m128i, bits: u32) -> __m128i { _mm_sll_epi32(a, _mm_cvtsi32_si128(bits as i32)) }
        fn shift_right(a: __m128i, bits: u32) -> __m128i { _mm_srl_epi32(a, _mm_cvtsi32_si128(bits as i32)) }
        fn is_greater(a: __m128i, b: __m128i) -> __m128i { _mm_cmpgt_epi32(a, b) }
        fn add_halves(a: __m128i, b: __m128i) -> __m128i { _mm_add_epi16(a, b) }
        fn subtract_halves(a: __m128i, b: __m128i) -> __m128i { _mm_sub_epi16(a, b) }
        fn multiply_halves(a: __m128i, b: __m128i) -> __m128i { _mm_mullo_epi16(a, b) }
        fn add_channels(a: __m128i, b: __m128i) -> __m128i { _mm_adds_epu8(a, b) }

        fn select(mask: __m128i, if_set: __m128i, if_clear: __m128i) -> __m128i {
            cast(_mm_blendv_ps(cast(if_clear), cast(if_set), cast(mask)))
        }

        fn scale_channels(pixels: __m128i, factors: [__m128i; 2]) -> __m128i {
            const INTERLEAVED: [u8; 16] = [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];
            let doubled_even = _mm_maddubs_epi16(pixels, _mm_set1_epi16(2));
            let doubled_odd = _mm_maddubs_epi16(pixels, _mm_set1_epi16(2 << 8));
            let even = _mm_mulhi_epu16(doubled_even, factors[0]);
            let odd = _mm_mulhi_epu16(doubled_odd, factors[1]);
            _mm_shuffle_epi8(_mm_packus_epi16(even, odd), cast(INTERLEAVED))
        }

        fn transpose(vectors: [__m128i; 4]) -> [__m128i; 4] {
            let [a, b, c, d] = vectors;
            let (ab_low, ab_high) = (_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b));
            let (cd_low, cd_high) = (_mm_unpacklo_epi32(c, d), _mm_unpackhi_epi32(c, d));
            [
                _mm_unpacklo_epi64(ab_low, cd_low),
                _mm_unpackhi_epi64(ab_low, cd_low),
                _mm_unpacklo_epi64(ab_high, cd_high),
                _mm_unpackhi_epi64(ab_high, cd_high),
            ]
        }

        fn prefetch(values: &[u32], index: usize) {
            _mm_prefetch::<_MM_HINT_T0>(values.as_ptr().wrapping_add(index).cast());
        }

        fn prefetch_for_later(values: &[u32], index: usize) {
            _mm_prefetch::<_MM_HINT_T1>(values.as_ptr().wrapping_add(index).cast());
        }

        fn pick_from_quad(texels: &Quad, indices: __m128i) -> __m128i {
            let first_bytes = _mm_mullo_epi32(indices, _mm_set1_epi8(4));
            _mm_shuffle_epi8(cast(*texels), _mm_add_epi32(first_bytes, _mm_set1_epi32(0x0302_0100)))
        }

        fn load_quads(first: &Quad, _last: &Quad) -> __m128i { cast(*first) }
    }
}

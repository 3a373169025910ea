//! Eight lanes on x86-64.

use std::arch::x86_64::*;

use archmage::X64V3Token;
use bytemuck::cast;

use super::{Quad, Simd};

impl Simd for X64V3Token {
    type Vector = __m256i;

    operations! {
        X64V3Token;

        fn splat(value: u32) -> __m256i { _mm256_set1_epi32(value as i32) }
        fn add(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi32(a, b) }
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }

        fn shift_left(a: __m256i, bits: u32) -> __m256i {
            _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits as i32))
        }

        fn shift_right(a: __m256i, bits: u32) -> __m256i {
            _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits as i32))
        }

        fn is_greater(a: __m256i, b: __m256i) -> __m256i { _mm256_cmpgt_epi32(a, b) }
        fn add_halves(a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi16(a, b) }
        fn subtract_halves(a: __m256i, b: __m256i) -> __m256i { _mm256_sub_epi16(a, b) }
        fn multiply_halves(a: __m256i, b: __m256i) -> __m256i { _mm256_mullo_epi16(a, b) }
        fn add_channels(a: __m256i, b: __m256i) -> __m256i { _mm256_adds_epu8(a, b) }

        fn select(mask: __m256i, if_set: __m256i, if_clear: __m256i) -> __m256i {
            cast(_mm256_blendv_ps(cast(if_clear), cast(if_set), cast(mask)))
        }

        fn scale_channels(pixels: __m256i, factors: [__m256i; 2]) -> __m256i {
            const INTERLEAVED: [u8; 16] = [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];
            let doubled_even = _mm256_maddubs_epi16(pixels, _mm256_set1_epi16(2));
            let doubled_odd = _mm256_maddubs_epi16(pixels, _mm256_set1_epi16(2 << 8));
            let even = _mm256_mulhi_epu16(doubled_even, factors[0]);
            let odd = _mm256_mulhi_epu16(doubled_odd, factors[1]);
            _mm256_shuffle_epi8(_mm256_packus_epi16(even, odd), cast([INTERLEAVED; 2]))
        }

        fn transpose(vectors: [__m256i; 4]) -> [__m256i; 4] {
            let [a, b, c, d] = vectors;
            let (ab_low, ab_high) = (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
            let (cd_low, cd_high) = (_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
            [
                _mm256_unpacklo_epi64(ab_low, cd_low),
                _mm256_unpackhi_epi64(ab_low, cd_low),
                _mm256_unpacklo_epi64(ab_high, cd_high),
                _mm256_unpackhi_epi64(ab_high, cd_high),
            ]
        }

        fn prefetch(values: &[u32], index: usize) {
            _mm_prefetch::<_MM_HINT_T0>(values.as_ptr().wrapping_add(index).cast());
        }

        fn prefetch_for_later(values: &[u32], index: usize) {
            _mm_prefetch::<_MM_HINT_T1>(values.as_ptr().wrapping_add(index).cast());
        }

        fn pick_from_quad(texels: &Quad, indices: __m256i) -> __m256i {
            // A permute within each half is cheaper than one across the vector.
            cast(_mm256_permutevar_ps(cast(_mm256_broadcastsi128_si256(cast(*texels))), indices))
        }

        fn pick(texels: &[u32], indices: __m256i) -> __m256i {
            _mm256_permutevar8x32_epi32(cast(*texels.first_chunk::<8>().expect("there are eight lanes")), indices)
        }

        fn load_quads(first: &Quad, last: &Quad) -> __m256i { _mm256_setr_m128i(cast(*first), cast(*last)) }
    }
}

//! Four lanes in WebAssembly, if it is built with `-C target-feature=+simd128`.

use std::arch::wasm32::*;

use archmage::Wasm128Token;
use bytemuck::cast;

use super::{Quad, Simd};

impl Simd for Wasm128Token {
    type Vector = v128;

    operations! {
        Wasm128Token;

        fn splat(value: u32) -> v128 { u32x4_splat(value) }
        fn add(a: v128, b: v128) -> v128 { u32x4_add(a, b) }
        fn and(a: v128, b: v128) -> v128 { v128_and(a, b) }
        fn shift_left(a: v128, bits: u32) -> v128 { u32x4_shl(a, bits) }
        fn shift_right(a: v128, bits: u32) -> v128 { u32x4_shr(a, bits) }
        fn is_greater(a: v128, b: v128) -> v128 { i32x4_gt(a, b) }
        fn add_halves(a: v128, b: v128) -> v128 { u16x8_add(a, b) }
        fn subtract_halves(a: v128, b: v128) -> v128 { u16x8_sub(a, b) }
        fn multiply_halves(a: v128, b: v128) -> v128 { u16x8_mul(a, b) }
        fn add_channels(a: v128, b: v128) -> v128 { u8x16_add_sat(a, b) }

        fn select(mask: v128, if_set: v128, if_clear: v128) -> v128 {
            v128_bitselect(if_set, if_clear, i32x4_shr(mask, 31))
        }

        fn scale_channels(pixels: v128, factors: [v128; 2]) -> v128 {
            // Each byte of the factor is multiplied in turn, so that no product needs more than 16 bits.
            let scaled = |channels: v128, factors: v128| {
                let coarse = u16x8_mul(channels, u16x8_shr(factors, 8));
                let fine = u16x8_mul(channels, v128_and(factors, u16x8_splat(0xFF)));
                u16x8_min(u16x8_shr(u16x8_add(coarse, u16x8_shr(fine, 8)), 7), u16x8_splat(0xFF))
            };
            let even = scaled(v128_and(pixels, u16x8_splat(0xFF)), factors[0]);
            let odd = scaled(u16x8_shr(pixels, 8), factors[1]);
            v128_or(even, u16x8_shl(odd, 8))
        }

        fn transpose(vectors: [v128; 4]) -> [v128; 4] {
            let low = |one, other| u32x4_shuffle::<0, 4, 1, 5>(one, other);
            let high = |one, other| u32x4_shuffle::<2, 6, 3, 7>(one, other);
            let [a, b, c, d] = vectors;
            let (ac_low, ac_high, bd_low, bd_high) = (low(a, c), high(a, c), low(b, d), high(b, d));
            [low(ac_low, bd_low), high(ac_low, bd_low), low(ac_high, bd_high), high(ac_high, bd_high)]
        }

        fn pick_from_quad(texels: &Quad, indices: v128) -> v128 {
            let first_bytes = u32x4_mul(indices, u8x16_splat(4));
            u8x16_swizzle(cast(*texels), u32x4_add(first_bytes, u32x4_splat(0x0302_0100)))
        }

        fn load_quads(first: &Quad, _last: &Quad) -> v128 { cast(*first) }
    }
}

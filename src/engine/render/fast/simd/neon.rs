//! Four lanes on 64-bit Arm.

use std::arch::aarch64::*;

use archmage::NeonToken;
use bytemuck::cast;

use super::{Quad, Simd};

impl Simd for NeonToken {
    type Vector = uint32x4_t;

    operations! {
        NeonToken;

        fn splat(value: u32) -> uint32x4_t { vdupq_n_u32(value) }
        fn add(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vaddq_u32(a, b) }
        fn and(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vandq_u32(a, b) }
        fn shift_left(a: uint32x4_t, bits: u32) -> uint32x4_t { vshlq_u32(a, vdupq_n_s32(bits as i32)) }
        fn shift_right(a: uint32x4_t, bits: u32) -> uint32x4_t { vshlq_u32(a, vdupq_n_s32(-(bits as i32))) }
        fn is_greater(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { vcgtq_s32(cast(a), cast(b)) }
        fn add_halves(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { cast(vaddq_u16(cast(a), cast(b))) }
        fn subtract_halves(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { cast(vsubq_u16(cast(a), cast(b))) }
        fn multiply_halves(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { cast(vmulq_u16(cast(a), cast(b))) }
        fn add_channels(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t { cast(vqaddq_u8(cast(a), cast(b))) }

        fn select(mask: uint32x4_t, if_set: uint32x4_t, if_clear: uint32x4_t) -> uint32x4_t {
            vbslq_u32(vcltzq_s32(cast(mask)), if_set, if_clear)
        }

        fn scale_channels(pixels: uint32x4_t, factors: [uint32x4_t; 2]) -> uint32x4_t {
            // The multiplication is signed, so one is taken from each factor, and the channel is added back.
            let scaled = |channels: uint16x8_t, factors: uint32x4_t| {
                let less_one = veorq_u16(cast(factors), vdupq_n_u16(0x8000));
                let change = vqdmulhq_s16(cast(channels), cast(less_one));
                vminq_u16(vaddq_u16(channels, cast(change)), vdupq_n_u16(0xFF))
            };
            let even = scaled(vandq_u16(cast(pixels), vdupq_n_u16(0xFF)), factors[0]);
            let odd = scaled(vshrq_n_u16::<8>(cast(pixels)), factors[1]);
            cast(vsliq_n_u16::<8>(even, odd))
        }

        fn transpose(vectors: [uint32x4_t; 4]) -> [uint32x4_t; 4] {
            let [a, b, c, d] = vectors;
            let (ac_low, ac_high) = (vzip1q_u32(a, c), vzip2q_u32(a, c));
            let (bd_low, bd_high) = (vzip1q_u32(b, d), vzip2q_u32(b, d));
            [
                vzip1q_u32(ac_low, bd_low),
                vzip2q_u32(ac_low, bd_low),
                vzip1q_u32(ac_high, bd_high),
                vzip2q_u32(ac_high, bd_high),
            ]
        }

        fn pick_from_quad(texels: &Quad, indices: uint32x4_t) -> uint32x4_t {
            let bytes = vmlaq_n_u32(vdupq_n_u32(0x0302_0100), indices, 0x0404_0404);
            cast(vqtbl1q_u8(cast(*texels), cast(bytes)))
        }

        fn load_quads(first: &Quad, _last: &Quad) -> uint32x4_t { cast(*first) }
    }
}

//! Arithmetic on the three channels of a light at once.

use glam::Vec3;

/// The light that leaves a texel unchanged.
pub const FULL_LIGHT: u32 = 0x8080_8080;

/// Converts a brightness to a light. In each channel, 1 leaves a texel unchanged.
pub fn color_of_brightness(brightness: Vec3) -> u32 {
    let [red, green, blue] = (brightness * 128.0 + 0.5).to_array().map(|channel| channel as u8);
    u32::from_be_bytes([0, red, green, blue])
}

/// Interpolates between two colours by `in_256ths / 256`. Vectorizes well.
#[inline(always)]
pub fn mix(one: u32, other: u32, in_256ths: u32) -> u32 {
    let mix_channels = |mask: u32| {
        let rounding = (mask & 0x01_0101) << 7;
        ((one & mask) * (256 - in_256ths) + (other & mask) * in_256ths + rounding) >> 8 & mask
    };
    // Red and blue are far enough apart to share a multiplication.
    mix_channels(0xFF_00FF) | mix_channels(0x00_FF00)
}

/// Scales a colour by `in_256ths / 256`, rounding down. `in_256ths` must be at most 256.
#[inline(always)]
pub fn scaled(color: u32, in_256ths: u32) -> u32 {
    let scale_channels = |mask: u32| ((color & mask) * in_256ths) >> 8 & mask;
    scale_channels(0xFF_00FF) | scale_channels(0x00_FF00)
}

/// Returns the light `one * weights[0] / 256 + other * weights[1] / 256`, with each channel at most 255.
#[inline(always)]
pub fn weighted_sum(one: u32, other: u32, weights: [u32; 2]) -> u32 {
    let channel_at = |shift: u32| {
        let weighted = |color: u32, weight: u32| ((color >> shift & 0xFF) * weight) >> 8;
        (weighted(one, weights[0]) + weighted(other, weights[1])).min(0xFF) << shift
    };
    FULL_LIGHT & 0xFF00_0000 | channel_at(16) | channel_at(8) | channel_at(0)
}

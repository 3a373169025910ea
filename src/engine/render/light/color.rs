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

/// Three channels with room to grow past 255. One multiplication scales them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WideColor(u64);

impl WideColor {
    const CHANNEL_BITS: u32 = 21;
    const ONE_IN_EACH_CHANNEL: u64 = 1 | 1 << Self::CHANNEL_BITS | 1 << (2 * Self::CHANNEL_BITS);

    #[inline(always)]
    pub fn of_color(color: u32) -> Self {
        let [blue, green, red, _] = color.to_le_bytes().map(u64::from);
        Self(blue | green << Self::CHANNEL_BITS | red << (2 * Self::CHANNEL_BITS))
    }

    #[inline(always)]
    pub fn scaled(self, in_256ths: u32) -> Self {
        Self((self.0 * u64::from(in_256ths)) >> 8 & (Self::ONE_IN_EACH_CHANNEL * 0x1FF))
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    /// Clamps each channel to 255.
    #[inline(always)]
    pub fn capped(self) -> Self {
        Self(self.0 | ((self.0 >> 8 & Self::ONE_IN_EACH_CHANNEL) * 0xFF))
    }

    #[inline(always)]
    pub fn color(self) -> u32 {
        let green = self.0 >> (Self::CHANNEL_BITS - 8) & 0xFF00;
        let red = self.0 >> (2 * Self::CHANNEL_BITS - 16) & 0xFF_0000;
        (self.0 & 0xFF | green | red) as u32
    }

    #[inline(always)]
    pub fn light(self) -> u32 {
        self.color() | FULL_LIGHT & 0xFF00_0000
    }
}

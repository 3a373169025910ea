//! Copies of a picture in other colours.

use glam::Vec3;

use super::picture::AnimationFrame;
use super::{Format, Image, Picture, is_visible};

/// How much of the picture's own colour is replaced. What is left keeps its materials apart.
const STRENGTH: f32 = 0.65;
const SATURATION: f32 = 0.5;
const LUMA: Vec3 = Vec3::new(0.30, 0.59, 0.11);

impl Picture {
    /// Each number gives another hue.
    pub fn dyed(&self, number: usize) -> Self {
        let dye = color_of_dye(number);
        let dyed_texel = |texel: u32| {
            let [alpha, channels @ ..] = texel.to_be_bytes();
            let color = Vec3::from(channels.map(f32::from));
            let [red, green, blue] =
                color.lerp(dye * color.dot(LUMA), STRENGTH).to_array().map(|channel| channel as u8);
            if is_visible(texel) { u32::from_be_bytes([alpha, red, green, blue]) } else { texel }
        };
        let frames = self.timed_frames().map(|(image, duration)| {
            let texels = image.texels.iter().copied().map(dyed_texel).collect();
            AnimationFrame { image: Image { texels, ..*image }, duration }
        });
        Self::from_frames(Format::Generated, frames.collect())
    }
}

/// Steps of the golden angle round the colour wheel keep near numbers far apart. The colour is as bright as white.
fn color_of_dye(number: usize) -> Vec3 {
    const GOLDEN_ANGLE_IN_TURNS: f32 = 0.381_966;
    const FIRST_HUE: f32 = 0.2;
    let hue_in_sixths = (FIRST_HUE + number as f32 * GOLDEN_ANGLE_IN_TURNS).fract() * 6.0;
    let channel = |peak: f32| (((hue_in_sixths - peak).rem_euclid(6.0) - 3.0).abs() - 1.0).clamp(0.0, 1.0);
    let color = Vec3::ONE.lerp(Vec3::new(channel(0.0), channel(2.0), channel(4.0)), SATURATION);
    color / color.dot(LUMA)
}

//! Converts pixels from the colour space that their file names to sRGB, which the screen is taken to be.

use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform16BitExecutor, TransformOptions};

use crate::format::texture::Image;
use crate::format::texture::image::texel_from_rgba;

/// Profiles for sRGB differ among themselves by up to this many of the 255 steps.
const SRGB_TOLERANCE: u8 = 2;

pub struct ToSrgb {
    transform: Arc<Transform16BitExecutor>,
    is_grey: bool,
}

impl ToSrgb {
    /// Returns `None` if the profile is sRGB already, or is damaged or unsupported. The pixels then stay as they are.
    pub fn from_icc(profile: &[u8]) -> Option<Self> {
        Self::new(&ColorProfile::new_from_slice(profile).ok()?)
    }

    pub fn new(profile: &ColorProfile) -> Option<Self> {
        let layout = match profile.color_space {
            DataColorSpace::Rgb => Layout::Rgba,
            DataColorSpace::Gray => Layout::GrayAlpha,
            _ => return None,
        };
        let srgb = ColorProfile::new_srgb();
        let transform =
            profile.create_transform_16bit(layout, &srgb, Layout::Rgba, TransformOptions::default());
        let converter = Self { transform: transform.ok()?, is_grey: layout == Layout::GrayAlpha };
        converter.changes_colors().then_some(converter)
    }

    fn changes_colors(&self) -> bool {
        let mut samples = vec![[32, 32, 32, 255], [128, 128, 128, 255], [224, 224, 224, 255]];
        if !self.is_grey {
            samples.extend([[200, 64, 64, 255], [64, 200, 64, 255], [64, 64, 200, 255]]);
        }
        let converted = self.texels(&Vec::from_iter(samples.iter().map(|sample| sample.map(widen))));
        samples.into_iter().zip(converted).any(|(sample, texel)| {
            let mut channels = texel_from_rgba(sample).to_be_bytes().into_iter().zip(texel.to_be_bytes());
            channels.any(|(before, after)| before.abs_diff(after) > SRGB_TOLERANCE)
        })
    }

    /// Takes RGBA at 16 bits, since linear light loses its dark tones at 8.
    pub fn texels(&self, pixels: &[[u16; 4]]) -> Vec<u32> {
        let mut converted = pixels.to_vec();
        // This fails only if the lengths disagree.
        _ = if self.is_grey {
            let greys: Vec<u16> = pixels.iter().flat_map(|&[grey, _, _, alpha]| [grey, alpha]).collect();
            self.transform.transform(&greys, converted.as_flattened_mut())
        } else {
            self.transform.transform(pixels.as_flattened(), converted.as_flattened_mut())
        };
        converted.into_iter().map(|pixel| texel_from_rgba(pixel.map(narrow))).collect()
    }

    pub fn convert(&self, image: &mut Image) {
        for row in image.texels.chunks_mut(image.width) {
            let rgba = row.iter().map(|texel| texel.rotate_left(u8::BITS).to_be_bytes().map(widen));
            let converted = self.texels(&Vec::from_iter(rgba));
            row.copy_from_slice(&converted);
        }
    }
}

pub fn widen(sample: u8) -> u16 {
    u16::from(sample) * 257
}

pub fn narrow(sample: u16) -> u8 {
    ((u32::from(sample) + 128) / 257) as u8
}

//! Writes the part of XPM that miniLibX reads: the key `c`, six digits a colour, and nothing between the strings.

use std::collections::HashMap;

use color_quant::NeuQuant;

use crate::format::texture::Image;

/// Leaves out the space, and what is special in C: quotes, escapes, comments and trigraphs.
const CODE_CHARACTERS: &[u8] =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!#$%&'()+,-.:;<=>@[]^_`{|}~";

/// miniLibX takes seconds to load a texture with several thousand colours.
pub(super) const MAX_COLORS: usize = 1024;

/// The colours of an image, numbered in the order in which they first come.
struct Palette {
    colors: Vec<u32>,
    numbers: HashMap<u32, usize>,
}

impl Palette {
    fn of(image: &Image) -> Self {
        let mut palette = Self { colors: Vec::new(), numbers: HashMap::new() };
        for &texel in &image.texels {
            palette.numbers.entry(texel).or_insert_with(|| {
                palette.colors.push(texel);
                palette.colors.len() - 1
            });
        }
        palette
    }

    fn code_length(&self) -> usize {
        let highest_number = self.colors.len() - 1;
        highest_number.checked_ilog(CODE_CHARACTERS.len()).unwrap_or(0) as usize + 1
    }
}

/// A copy with at most `MAX_COLORS`, or `None` if the image has no more than that. It must be opaque.
pub(super) fn with_fewer_colors(image: &Image) -> Option<Image> {
    const WANTED_SAMPLES: usize = 1 << 16;
    const MAX_SAMPLE_STEP: usize = 30;
    let colors = Palette::of(image).colors;
    if colors.len() <= MAX_COLORS {
        return None;
    }
    let rgba = |texel: &u32| texel.rotate_left(u8::BITS).to_be_bytes();
    // The quantiser learns slowly, so it is shown a small image several times.
    let samples = image.texels.iter().cycle().take(image.texels.len().max(WANTED_SAMPLES));
    let step = (image.texels.len() / WANTED_SAMPLES).clamp(1, MAX_SAMPLE_STEP);
    let quantiser = NeuQuant::new(step as i32, MAX_COLORS, &Vec::from_iter(samples.flat_map(rgba)));
    let nearest = |color: &u32| {
        let mut channels = rgba(color);
        quantiser.map_pixel(&mut channels);
        u32::from_be_bytes([u8::MAX, channels[0], channels[1], channels[2]])
    };
    let replacements: HashMap<u32, u32> = colors.iter().map(|color| (*color, nearest(color))).collect();
    Some(Image { texels: image.texels.iter().map(|texel| replacements[texel]).collect(), ..*image })
}

/// The image must be opaque. Every colour is kept.
pub(super) fn encode(image: &Image) -> Vec<u8> {
    let palette = Palette::of(image);
    let code_length = palette.code_length();
    let sizes = format!("{} {} {} {code_length}", image.width, image.height, palette.colors.len());
    let mut text = format!("/* XPM */\nstatic char *texture[] = {{\n\"{sizes}\"");
    for (number, color) in palette.colors.iter().enumerate() {
        let [_, red, green, blue] = color.to_be_bytes();
        text += ",\n\"";
        push_code(&mut text, number, code_length);
        text += &format!(" c #{red:02X}{green:02X}{blue:02X}\"");
    }
    for row in image.texels.chunks(image.width) {
        text += ",\n\"";
        for texel in row {
            push_code(&mut text, palette.numbers[texel], code_length);
        }
        text.push('"');
    }
    text += "\n};\n";
    text.into()
}

fn push_code(text: &mut String, mut number: usize, length: usize) {
    for _ in 0..length {
        text.push(CODE_CHARACTERS[number % CODE_CHARACTERS.len()].into());
        number /= CODE_CHARACTERS.len();
    }
}

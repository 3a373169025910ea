//! Writes the part of XPM that miniLibX reads: the key `c`, six digits a colour, and nothing between the strings.

use std::collections::HashMap;

use crate::format::texture::Image;

/// Leaves out the space, and what is special in C: quotes, escapes, comments and trigraphs.
const CODE_CHARACTERS: &[u8] =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!#$%&'()+,-.:;<=>@[]^_`{|}~";

/// miniLibX finds a code this long in a table. For a longer one it goes through every colour, for every pixel.
const MAX_QUICK_CODE_LENGTH: usize = 2;
/// Takes miniLibX a few seconds. No texture of 256x256 needs more.
const MAX_COMPARISONS: u64 = 1 << 32;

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

pub(super) fn is_slow_in_minilibx(image: &Image) -> bool {
    let palette = Palette::of(image);
    let comparisons = palette.colors.len() as u64 * image.texels.len() as u64;
    palette.code_length() > MAX_QUICK_CODE_LENGTH && comparisons > MAX_COMPARISONS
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

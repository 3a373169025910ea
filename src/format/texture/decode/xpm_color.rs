//! The colours of an XPM file. miniLibX refuses no value, so none is refused here.

use std::collections::HashMap;

use image::DynamicImage;
use image_extras::xpm::XpmDecoder;

use crate::format::texture::Quirk;
use crate::format::texture::image::{OPAQUE_BLACK, TRANSPARENT, texel_from_rgba};

/// A colour can have a value for each kind of display: colour, grey, four greys and monochrome. The best comes first.
const DISPLAY_KEYS: [&str; 4] = ["c", "g", "g4", "m"];
/// The key for a colour's symbolic name.
const SYMBOLIC_KEY: &str = "s";
/// miniLibX's table has another colour under these names. It agrees with X11 on all others.
const NAMES_THAT_MINILIBX_MISREADS: [&str; 3] = ["dark slate blue", "light slate blue", "light goldenrod"];

#[derive(Default)]
pub struct ColorReader {
    texels_by_name: HashMap<String, u32>,
    quirk: Option<Quirk>,
}

impl ColorReader {
    /// Reads a definition such as `s sky c light blue m white`. There is no texel if no key has a value.
    pub fn read(&mut self, definition: &str) -> Option<u32> {
        let words: Vec<&str> = definition.split_ascii_whitespace().collect();
        let value = DISPLAY_KEYS.into_iter().find_map(|key| value_of_key(&words, key))?;
        let words_before_a_value = &words[..words.len() - 1];
        if !words_before_a_value.contains(&"c") {
            self.quirk = Some(Quirk::ColorWithoutKeyC);
        }
        let Some(digits) = value[0].strip_prefix('#') else {
            let texel = self.named_color(value.join(" "));
            if texel != OPAQUE_BLACK && !minilibx_reads(&words, value) {
                self.quirk.get_or_insert(Quirk::MisreadColorName);
            }
            return Some(texel);
        };
        if !minilibx_reads(&words, value) {
            self.quirk.get_or_insert(Quirk::MisreadColorName);
        }
        let as_in_minilibx = number_color(digits);
        let texel = unusual_width_color(digits).unwrap_or(as_in_minilibx);
        if texel != as_in_minilibx {
            self.quirk.get_or_insert(Quirk::UnusualHexWidth);
        }
        Some(texel)
    }

    fn named_color(&mut self, name: String) -> u32 {
        // X11 has fewer names than this, so only a file of nonsense gets here.
        if self.texels_by_name.len() > 1000 {
            self.texels_by_name.clear();
        }
        *self.texels_by_name.entry(name).or_insert_with_key(|name| named_color(name))
    }

    /// What miniLibX would misread in the colours that have been read.
    pub fn quirk(&self) -> Option<Quirk> {
        self.quirk
    }
}

/// Whether miniLibX finds this value. It takes what follows the first `c`: a number, or the next two words as a name.
fn minilibx_reads(words: &[&str], value: &[&str]) -> bool {
    let mut after_key = words.iter().skip_while(|&&word| word != "c").skip(1);
    if value[0].starts_with('#') {
        return after_key.next() == Some(&value[0]);
    }
    let name = value.join(" ").to_ascii_lowercase();
    after_key.take(2).eq(value.iter().take(2)) && !NAMES_THAT_MINILIBX_MISREADS.contains(&name.as_str())
}

/// The words between the key and the next one, if there are any.
fn value_of_key<'a>(words: &'a [&'a str], key: &str) -> Option<&'a [&'a str]> {
    for (index, word) in words.iter().enumerate() {
        if !word.eq_ignore_ascii_case(key) {
            continue;
        }
        let after_key = &words[index + 1..];
        let length = after_key.iter().position(|word| is_key(word)).unwrap_or(after_key.len());
        // With no value, the word may be a symbolic name that is spelled like the key.
        if length > 0 {
            return Some(&after_key[..length]);
        }
    }
    None
}

fn is_key(word: &str) -> bool {
    word.eq_ignore_ascii_case(SYMBOLIC_KEY) || DISPLAY_KEYS.iter().any(|key| word.eq_ignore_ascii_case(key))
}

/// miniLibX reads what follows `#` with C's `strtol` into an `int`, and shows its low three bytes.
fn number_color(text: &str) -> u32 {
    const NUMBER_FOR_NONE: i32 = -1;
    let is_negative = text.starts_with('-');
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let digits = unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")).unwrap_or(unsigned);
    let mut magnitude: i64 = 0;
    for digit in digits.chars().map_while(|character| character.to_digit(16)) {
        magnitude = magnitude.saturating_mul(16).saturating_add(digit.into());
    }
    let number = if is_negative { -magnitude } else { magnitude } as i32;
    if number == NUMBER_FOR_NONE {
        return TRANSPARENT;
    }
    OPAQUE_BLACK | number as u32
}

/// The XPM standard also allows one, three or four digits for each channel, and ImageMagick does write four.
/// Reading those as one number would spoil a correct picture.
fn unusual_width_color(digits: &str) -> Option<u32> {
    if !matches!(digits.len(), 3 | 9 | 12) || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let digits_per_channel = digits.len() / 3;
    let greatest_value = (1 << (4 * digits_per_channel)) - 1;
    let mut rgba = [u8::MAX; 4];
    for (index, channel) in rgba[..3].iter_mut().enumerate() {
        let value =
            u32::from_str_radix(&digits[index * digits_per_channel..][..digits_per_channel], 16).ok()?;
        *channel = ((value * 255 + greatest_value / 2) / greatest_value) as u8;
    }
    Some(texel_from_rgba(rgba))
}

/// `image-extras` knows `None` and X11's names, but keeps its table private. So it is given a picture of one pixel.
fn named_color(name: &str) -> u32 {
    let picture = format!("/* XPM */\nstatic char *a[] = {{\n\"1 1 1 1\",\n\". c {name}\",\n\".\"}};\n");
    match XpmDecoder::new(picture.as_bytes()).and_then(DynamicImage::from_decoder) {
        Ok(image) => texel_from_rgba(image.into_rgba8().get_pixel(0, 0).0),
        // miniLibX draws whatever it does not know in black, and ImageMagick relies on that when it writes `opaque`.
        Err(_) => OPAQUE_BLACK,
    }
}

//! XPM as miniLibX reads it: only the quoted strings count, not the C round them.

use std::collections::HashMap;

use image::DynamicImage;
use image_extras::xpm::XpmDecoder;
use memchr::{memchr, memchr2, memmem};

use super::indexed::{Header, hex_color};
use super::{Fault, Image};

pub fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    let mut strings = quoted_strings(bytes);
    // A title above the array may hold quotes of its own.
    let Some(header) = strings.by_ref().take(8).find_map(Header::parse) else {
        let claims_xpm = bytes.trim_ascii_start().starts_with(b"/* XPM");
        let no_sizes = || Fault::Damaged("it has no \"width height colours characters\" line".into());
        return Err(if claims_xpm { no_sizes() } else { Fault::NoImage });
    };
    let mut named = HashMap::new();
    header.read(strings, |entry| {
        let value = color_value(entry)?;
        hex_color(&value).or_else(|| *named.entry(value).or_insert_with_key(|value| named_color(value)))
    })
}

fn quoted_strings(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        loop {
            rest = &rest[memchr2(b'"', b'/', rest)?..];
            let skip = match rest {
                [b'"', after @ ..] => {
                    let length = memchr(b'"', after)?;
                    rest = &after[length + 1..];
                    return Some(&after[..length]);
                }
                [_, b'*', after @ ..] => memmem::find(after, b"*/")? + 4,
                [_, b'/', ..] => memchr2(b'\n', b'\r', rest)?,
                _ => 1,
            };
            rest = &rest[skip..];
        }
    })
}

/// From `s name c light blue m white`, the value for a colour display, or else for a grey one.
fn color_value(entry: &str) -> Option<String> {
    let is_key = |word: &str| ["c", "g", "g4", "m", "s"].iter().any(|key| word.eq_ignore_ascii_case(key));
    ["c", "g", "g4", "m"].into_iter().find_map(|key| {
        let after = entry.split_ascii_whitespace().skip_while(|word| !word.eq_ignore_ascii_case(key)).skip(1);
        let words: Vec<&str> = after.take_while(|word| !is_key(word)).collect();
        (!words.is_empty()).then(|| words.join(" "))
    })
}

/// X11 names, `None` and the rarer hex forms, as `image-extras` reads them in a picture of one pixel.
fn named_color(value: &str) -> Option<u32> {
    let picture = format!("/* XPM */\nstatic char *a[] = {{\n\"1 1 1 1\",\n\". c {value}\",\n\".\"}};\n");
    match XpmDecoder::new(picture.as_bytes()).and_then(DynamicImage::from_decoder) {
        Ok(image) => Some(u32::from_be_bytes(image.into_rgba8().get_pixel(0, 0).0).rotate_right(8)),
        // miniLibX draws a name that it does not know black, and ImageMagick writes black as `opaque`.
        Err(_) => value.starts_with(char::is_alphabetic).then_some(0xFF00_0000),
    }
}

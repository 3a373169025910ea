//! XPM42, the format of the MLX42 library.

use super::indexed::Header;
use crate::texture::image::{OPAQUE_BLACK, texel_from_rgba};
use crate::texture::{Fault, Image};

/// Takes what follows `!XPM42`.
pub fn decode(text: &[u8]) -> Result<Image, Fault> {
    // A code may be a space, so lines are never trimmed.
    let mut lines = text.split(|&byte| byte == b'\n' || byte == b'\r').filter(|line| !line.is_empty());
    let sizes = lines.find(|line| !line.trim_ascii().is_empty()).unwrap_or_default();
    let Some(header) = Header::parse(sizes) else {
        return Err(Fault::Damaged("its second line is not `width height colours characters mode`".into()));
    };
    let image = header.read_image(lines, parse_color)?;
    let is_monochrome = sizes.trim_ascii_end().ends_with(b"m");
    if is_monochrome {
        return Ok(image.map_texels(to_grey));
    }
    Ok(image)
}

/// Reads `#RRGGBBAA` or `#RRGGBB`.
fn parse_color(definition: &str) -> Option<u32> {
    let digits = definition.trim().strip_prefix('#')?;
    if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let number = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(OPAQUE_BLACK | number),
        8 => Some(texel_from_rgba(number.to_be_bytes())),
        _ => None,
    }
}

/// The weights, in thousandths, are those of Rec. 601 luma.
fn to_grey(texel: u32) -> u32 {
    let [alpha, red, green, blue] = texel.to_be_bytes();
    let thousandths = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
    let grey = ((thousandths + 500) / 1000) as u8;
    texel_from_rgba([grey, grey, grey, alpha])
}

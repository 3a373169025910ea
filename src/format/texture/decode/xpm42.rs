//! XPM42, the format of the MLX42 library.

use super::indexed::Header;
use crate::format::texture::image::{OPAQUE_BLACK, texel_from_rgba};
use crate::format::texture::{Extent, Fault, Format, Picture, Quirk};

const SIGNATURE: &[u8] = b"!XPM42";
const MLX42_MAX_HEADER_LENGTH: usize = 62;
const MLX42_MAX_CODE_LENGTH: usize = 10;

pub fn has_signature(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(SIGNATURE)
}

pub fn measure(text: &[u8]) -> Result<Extent, Fault> {
    parse_header(lines_from_sizes(text).next().unwrap_or_default())?.extent()
}

pub fn decode(text: &[u8]) -> Result<Picture, Fault> {
    let mut lines = lines_from_sizes(text);
    let sizes = lines.next().unwrap_or_default();
    let header = parse_header(sizes)?;
    let is_monochrome = sizes.trim_ascii_end().ends_with(b"m");
    let image = header.read_image(lines, |definition| {
        parse_color(definition).map(|texel| if is_monochrome { to_grey(texel) } else { texel })
    })?;
    let mut picture = Picture::from_image(Format::Xpm42, image);
    picture.quirk = find_quirk(text, &header);
    Ok(picture)
}

/// A code may be a space, so lines are never trimmed.
fn lines_from_sizes(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii_start()[SIGNATURE.len()..].split(|&byte| byte == b'\n' || byte == b'\r');
    lines.filter(|line| !line.is_empty()).skip_while(|line| line.trim_ascii().is_empty())
}

fn parse_header(sizes: &[u8]) -> Result<Header, Fault> {
    Header::parse(sizes)
        .ok_or_else(|| Fault::Damaged("its second line is not `width height colours characters mode`".into()))
}

/// Applies the checks of MLX42's `mlx_load_xpm42` to a file that has been decoded.
fn find_quirk(text: &[u8], header: &Header) -> Option<Quirk> {
    if text.trim_ascii_end().contains(&b'\r') {
        return Some(Quirk::Xpm42CarriageReturn);
    }
    let mut lines = text.split(|&byte| byte == b'\n');
    if lines.next() != Some(SIGNATURE) {
        return Some(Quirk::Xpm42FirstLine);
    }
    if !mlx42_reads_sizes(lines.next()?) || header.code_length > MLX42_MAX_CODE_LENGTH {
        return Some(Quirk::Xpm42SecondLine);
    }
    let color_lines = lines.clone();
    for line in lines.by_ref().take(header.color_count) {
        match line.get(header.code_length..).and_then(|rest| rest.strip_prefix(b" #")) {
            Some(digits) if digits.contains(&b' ') => return Some(Quirk::Xpm42ColorLine),
            Some(digits) if digits.len() < "RRGGBBAA".len() => return Some(Quirk::Xpm42ColorWithoutAlpha),
            Some(_) => {}
            None => return Some(Quirk::Xpm42ColorLine),
        }
    }
    if lines.take(header.height).any(|row| row.len() != header.width * header.code_length) {
        return Some(Quirk::Xpm42RowLength);
    }
    header.has_colliding_codes(color_lines, mlx42_slot).then_some(Quirk::CollidingCodes)
}

fn mlx42_reads_sizes(line: &[u8]) -> bool {
    let words: Vec<&[u8]> =
        line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).take(5).collect();
    let [numbers @ .., [b'c' | b'm', ..]] = &words[..] else { return false };
    // `scanf` reads a number with a leading zero as octal.
    let has_octal = numbers.iter().any(|number| number.starts_with(b"0"));
    !has_octal && line.len() <= MLX42_MAX_HEADER_LENGTH
}

/// MLX42 stores a colour under the FNV-1a hash of its code's signed bytes, and does not check for collisions.
fn mlx42_slot(code: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ byte as i8 as u64).wrapping_mul(0x100_0000_01B3);
    code.iter().fold(0xCBF2_9CE4_8422_2325, mix) % u64::from(u16::MAX)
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

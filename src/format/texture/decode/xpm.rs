//! XPM as miniLibX reads it: only the quoted strings count, and not the C code round them.

use memchr::{memchr, memchr2, memmem};

use super::indexed::Header;
use super::xpm_color::ColorReader;
use crate::format::texture::{Extent, Fault, Format, Picture, Quirk};

/// A title above the array may hold quotes of its own, so the line of sizes is looked for among this many strings.
const STRINGS_SEARCHED_FOR_SIZES: usize = 8;

/// miniLibX looks up a code of up to this many bytes in an array.
const MINILIBX_SHORT_CODE_LENGTH: usize = 2;
/// miniLibX keeps only this many bytes from the end of a code.
const MINILIBX_KEPT_CODE_LENGTH: usize = 4;

pub fn measure(text: &[u8]) -> Result<Extent, Fault> {
    find_header(text)?.0.extent()
}

pub fn decode(text: &[u8]) -> Result<Picture, Fault> {
    let (header, strings_before) = find_header(text)?;
    let strings = QuotedStrings { rest: text }.skip(strings_before + 1);
    let mut colors = ColorReader::default();
    let image = header.read_image(strings.clone(), |definition| colors.read(definition))?;
    let mut picture = Picture::from_image(Format::Xpm, image);
    picture.quirk = match strings_before {
        0 => colors.quirk().or_else(|| quirk_of_codes(&header, strings)),
        _ => Some(Quirk::QuotesBeforeSizes),
    };
    Ok(picture)
}

fn quirk_of_codes<'a>(header: &Header, strings: impl Iterator<Item = &'a [u8]>) -> Option<Quirk> {
    let length = header.code_length;
    if length <= MINILIBX_SHORT_CODE_LENGTH {
        let mut color_lines = strings.take(header.color_count);
        return color_lines.any(|line| !line[..length].is_ascii()).then_some(Quirk::NonAsciiCode);
    }
    let kept_bytes = |code: &[u8]| code.last_chunk().map_or(0, |&bytes| u32::from_be_bytes(bytes).into());
    let collides = length > MINILIBX_KEPT_CODE_LENGTH && header.has_colliding_codes(strings, kept_bytes);
    collides.then_some(Quirk::CollidingCodes)
}

/// Returns the line of sizes, and the number of strings before it.
fn find_header(text: &[u8]) -> Result<(Header, usize), Fault> {
    for (index, string) in (QuotedStrings { rest: text }).take(STRINGS_SEARCHED_FOR_SIZES).enumerate() {
        if let Some(header) = Header::parse(string) {
            return Ok((header, index));
        }
    }
    if text.trim_ascii_start().starts_with(b"/* XPM") {
        return Err(Fault::Damaged("it has no \"width height colours characters\" line".into()));
    }
    Err(Fault::NoImage)
}

/// What stands between double quotes, outside comments. As in miniLibX, a backslash escapes nothing.
#[derive(Clone)]
struct QuotedStrings<'a> {
    rest: &'a [u8],
}

impl<'a> Iterator for QuotedStrings<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        loop {
            let quote_or_slash = memchr2(b'"', b'/', self.rest)?;
            match &self.rest[quote_or_slash..] {
                [b'"', after_quote @ ..] => {
                    let length = memchr(b'"', after_quote)?;
                    self.rest = &after_quote[length + 1..];
                    return Some(&after_quote[..length]);
                }
                [b'/', b'*', comment @ ..] => {
                    self.rest = &comment[memmem::find(comment, b"*/")? + "*/".len()..]
                }
                [b'/', b'/', comment @ ..] => self.rest = &comment[memchr2(b'\n', b'\r', comment)?..],
                lone_slash_and_rest => self.rest = &lone_slash_and_rest[1..],
            }
        }
    }
}

//! XPM as miniLibX reads it: only the quoted strings count, and not the C code round them.

use memchr::{memchr, memchr2, memmem};

use super::indexed::Header;
use super::xpm_color::ColorReader;
use crate::texture::{Fault, Format, Picture, XpmQuirk};

/// A title above the array may hold quotes of its own, so the line of sizes is looked for among this many strings.
const STRINGS_SEARCHED_FOR_SIZES: usize = 8;

pub fn decode(text: &[u8]) -> Result<Picture, Fault> {
    let mut strings = QuotedStrings { rest: text };
    for strings_before in 0..STRINGS_SEARCHED_FOR_SIZES {
        let Some(string) = strings.next() else { break };
        let Some(header) = Header::parse(string) else { continue };
        let mut colors = ColorReader::default();
        let image = header.read_image(strings, |definition| colors.read(definition))?;
        let mut picture = Picture::from_image(Format::Xpm, image);
        picture.xpm_quirk =
            if strings_before > 0 { Some(XpmQuirk::QuotesBeforeSizes) } else { colors.quirk() };
        return Ok(picture);
    }
    if text.trim_ascii_start().starts_with(b"/* XPM") {
        return Err(Fault::Damaged("it has no \"width height colours characters\" line".into()));
    }
    Err(Fault::NoImage)
}

/// What stands between double quotes, outside comments. As in miniLibX, a backslash escapes nothing.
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

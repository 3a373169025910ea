//! What XPM and XPM42 share: a line of sizes, a line for each colour, and then rows of colour codes.

use std::collections::HashMap;

use crate::format::texture::{Extent, Fault, Image};

const MAX_CODE_LENGTH: usize = 32;
const MAX_SHORT_CODE_LENGTH: usize = 3;
const ASCII_BITS: usize = 7;
/// An invisible colour that hardly any file has. One that does is only read more slowly.
const RARE_TEXEL: u32 = 0x0012_3457;

/// The line of sizes.
pub struct Header {
    pub width: usize,
    pub height: usize,
    pub color_count: usize,
    pub code_length: usize,
}

impl Header {
    pub fn parse(line: &[u8]) -> Option<Self> {
        let mut words = str::from_utf8(line).ok()?.split_ascii_whitespace();
        let mut next_number = || words.next()?.parse().ok();
        Some(Self {
            width: next_number()?,
            height: next_number()?,
            color_count: next_number()?,
            code_length: next_number()?,
        })
    }

    pub fn extent(&self) -> Result<Extent, Fault> {
        Extent::new(self.width, self.height, 1)
    }

    /// Whether a library that knows each code only by `key_of` would mix up two colours.
    ///
    /// `lines` must be those that `read_image` has accepted.
    pub fn has_colliding_codes<'a>(
        &self,
        lines: impl Iterator<Item = &'a [u8]>,
        key_of: impl Fn(&[u8]) -> u64,
    ) -> bool {
        let mut definitions = HashMap::new();
        lines.take(self.color_count).any(|line| {
            let (code, definition) = line.split_at(self.code_length);
            definitions.insert(key_of(code), definition).is_some_and(|earlier| earlier != definition)
        })
    }

    /// Reads the lines that follow the header. `parse_color` is given what follows the code on a colour's line.
    pub fn read_image<'a>(
        &self,
        mut lines: impl Iterator<Item = &'a [u8]>,
        parse_color: impl FnMut(&str) -> Option<u32>,
    ) -> Result<Image, Fault> {
        if !(1..=MAX_CODE_LENGTH).contains(&self.code_length) {
            return Err(Fault::Damaged(format!("it claims {} characters for each pixel", self.code_length)));
        }
        let palette = self.read_palette(&mut lines, parse_color)?;
        // The texels grow row by row, so that a header alone takes no memory.
        let mut texels = Vec::new();
        for y in 0..self.height {
            let Some(line) = lines.next() else {
                return Err(Fault::CutShort(format!("it has {y} of its {} rows", self.height)));
            };
            self.read_row(line, y + 1, &palette, &mut texels)?;
        }
        texels.shrink_to_fit();
        Ok(Image { width: self.width, height: self.height, texels })
    }

    fn read_palette<'a>(
        &self,
        lines: &mut impl Iterator<Item = &'a [u8]>,
        mut parse_color: impl FnMut(&str) -> Option<u32>,
    ) -> Result<Palette<'a>, Fault> {
        let count = self.color_count;
        let mut palette = Palette::new(self.code_length);
        for index in 0..count {
            let Some(line) = lines.next() else {
                return Err(Fault::CutShort(format!("it has {index} of its {count} colours")));
            };
            let unreadable = || {
                Fault::Damaged(format!("colour {} of {count}, {}, cannot be read", index + 1, quoted(line)))
            };
            let (code, definition) = line.split_at_checked(self.code_length).ok_or_else(unreadable)?;
            let texel = parse_color(&String::from_utf8_lossy(definition)).ok_or_else(unreadable)?;
            palette.insert(code, texel);
        }
        Ok(palette)
    }

    fn read_row(
        &self,
        line: &[u8],
        number: usize,
        palette: &Palette,
        texels: &mut Vec<u32>,
    ) -> Result<(), Fault> {
        let pixel_count = line.len() / self.code_length;
        if pixel_count < self.width {
            return Err(Fault::CutShort(format!(
                "row {number} has {pixel_count} of its {} pixels",
                self.width
            )));
        }
        let codes = &line[..self.width * self.code_length];
        let row_start = texels.len();
        if palette.push_texels_of_short_codes(codes, self.code_length, texels) {
            return Ok(());
        }
        texels.truncate(row_start);
        for code in codes.chunks_exact(self.code_length) {
            let Some(texel) = palette.get(code) else {
                let code = quoted(code);
                return Err(Fault::Damaged(format!(
                    "row {number} uses {code}, which is not one of its colours"
                )));
            };
            texels.push(texel);
        }
        Ok(())
    }
}

/// The texel for each code. All the codes of one file have the same length.
struct Palette<'a> {
    /// Codes of up to three ASCII characters, which nearly all files have, index this table.
    /// An entry is a texel XOR `RARE_TEXEL`. So 0 stands for no entry, and the table needs no filling before use.
    by_short_code: Vec<u32>,
    by_other_code: HashMap<&'a [u8], u32>,
}

impl<'a> Palette<'a> {
    fn new(code_length: usize) -> Self {
        let table_length =
            if code_length <= MAX_SHORT_CODE_LENGTH { 1 << (ASCII_BITS * code_length) } else { 0 };
        Self { by_short_code: vec![0; table_length], by_other_code: HashMap::new() }
    }

    fn insert(&mut self, code: &'a [u8], texel: u32) {
        if let Some(index) = short_code_index(code) {
            self.by_short_code[index] = texel ^ RARE_TEXEL;
            if texel != RARE_TEXEL {
                return;
            }
        }
        self.by_other_code.insert(code, texel);
    }

    /// The fast path for a row. Returns false, and may have pushed anything, unless every code is in
    /// the table.
    fn push_texels_of_short_codes(&self, codes: &[u8], code_length: usize, texels: &mut Vec<u32>) -> bool {
        if !codes.is_ascii() {
            return false;
        }
        let row_start = texels.len();
        match code_length {
            1 => self.push_texels::<1>(codes, texels),
            2 => self.push_texels::<2>(codes, texels),
            3 => self.push_texels::<3>(codes, texels),
            _ => return false,
        }
        !texels[row_start..].contains(&RARE_TEXEL)
    }

    fn push_texels<const CODE_LENGTH: usize>(&self, codes: &[u8], texels: &mut Vec<u32>) {
        let (codes, _) = codes.as_chunks::<CODE_LENGTH>();
        let table = &self.by_short_code[..];
        texels.extend(codes.iter().map(|code| table[index_of_ascii(code)] ^ RARE_TEXEL));
    }

    fn get(&self, code: &[u8]) -> Option<u32> {
        match short_code_index(code) {
            Some(index) if self.by_short_code[index] != 0 => Some(self.by_short_code[index] ^ RARE_TEXEL),
            _ => self.by_other_code.get(code).copied(),
        }
    }
}

fn short_code_index(code: &[u8]) -> Option<usize> {
    if code.len() <= MAX_SHORT_CODE_LENGTH && code.is_ascii() { Some(index_of_ascii(code)) } else { None }
}

#[inline(always)]
fn index_of_ascii(code: &[u8]) -> usize {
    code.iter().fold(0, |index, &byte| index << ASCII_BITS | usize::from(byte))
}

/// The start of the bytes, in a form that is safe to show in a message.
fn quoted(bytes: &[u8]) -> String {
    format!("`{}`", bytes[..bytes.len().min(MAX_CODE_LENGTH)].escape_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_colour_that_stands_for_no_entry_is_read_too() {
        let header = Header::parse(b"3 1 2 1").unwrap();
        let lines = [&b"a rare"[..], b"b usual", b"aba"];
        let parse_color = |word: &str| Some(if word == " rare" { RARE_TEXEL } else { 7 });
        let image = header.read_image(lines.into_iter(), parse_color).unwrap();
        assert_eq!(image.texels, [RARE_TEXEL, 7, RARE_TEXEL]);
    }
}

//! What XPM and XPM42 share: a line of sizes, a line for each colour, and rows of colour codes.

use std::collections::HashMap;

use super::decode::check_size;
use super::{Fault, Image};

pub struct Header {
    width: usize,
    height: usize,
    colors: usize,
    code_length: usize,
}

impl Header {
    pub fn parse(line: &[u8]) -> Option<Self> {
        let mut words = str::from_utf8(line).ok()?.split_ascii_whitespace();
        let mut number = || words.next()?.parse().ok();
        Some(Self { width: number()?, height: number()?, colors: number()?, code_length: number()? })
    }

    /// Reads the lines that follow the header. `color` is given what follows a code.
    pub fn read<'a>(
        &self,
        lines: impl Iterator<Item = &'a [u8]>,
        mut color: impl FnMut(&str) -> Option<u32>,
    ) -> Result<Image, Fault> {
        let Self { width, height, colors, code_length } = *self;
        check_size(width, height)?;
        if !(1..=32).contains(&code_length) {
            return Err(Fault::Damaged(format!("it claims {code_length} characters for each pixel")));
        }
        let mut lines = lines.fuse();
        let mut palette = Palette { short: vec![None; 1 << 16], long: HashMap::new() };
        for index in 0..colors {
            let line = lines
                .next()
                .ok_or_else(|| Fault::CutShort(format!("it has {index} of its {colors} colours")))?;
            let entry = line.split_at_checked(code_length);
            let entry = entry.and_then(|(code, rest)| Some((code, color(str::from_utf8(rest).ok()?)?)));
            let unreadable = || {
                Fault::Damaged(format!("colour {} of {colors}, {}, cannot be read", index + 1, shown(line)))
            };
            let (code, texel) = entry.ok_or_else(unreadable)?;
            palette.insert(code, texel);
        }
        // Grown row by row, so that a header alone takes no memory.
        let mut texels = Vec::new();
        for y in 0..height {
            let line =
                lines.next().ok_or_else(|| Fault::CutShort(format!("it has {y} of its {height} rows")))?;
            let found = line.len() / code_length;
            if found < width {
                return Err(Fault::CutShort(format!("row {} has {found} of its {width} pixels", y + 1)));
            }
            for code in line.chunks_exact(code_length).take(width) {
                let unknown = || {
                    Fault::Damaged(format!(
                        "row {} uses {}, which is none of its colours",
                        y + 1,
                        shown(code)
                    ))
                };
                texels.push(palette.get(code).ok_or_else(unknown)?);
            }
        }
        Ok(Image { width, height, texels })
    }
}

struct Palette<'a> {
    /// Codes of one or two characters, which nearly all files have, index a table.
    short: Vec<Option<u32>>,
    long: HashMap<&'a [u8], u32>,
}

impl<'a> Palette<'a> {
    fn slot(code: &[u8]) -> Option<usize> {
        (code.len() <= 2).then(|| usize::from(code[0]) << 8 | usize::from(code[code.len() - 1]))
    }

    fn insert(&mut self, code: &'a [u8], texel: u32) {
        match Self::slot(code) {
            Some(slot) => self.short[slot] = Some(texel),
            None => _ = self.long.insert(code, texel),
        }
    }

    fn get(&self, code: &[u8]) -> Option<u32> {
        Self::slot(code).map_or_else(|| self.long.get(code).copied(), |slot| self.short[slot])
    }
}

/// `#RRGGBB` or `#RRGGBBAA`, as `0xAARRGGBB`.
pub fn hex_color(word: &str) -> Option<u32> {
    let digits = word.strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some(0xFF00_0000 | value),
        8 => Some(value.rotate_right(8)),
        _ => None,
    }
}

fn shown(bytes: &[u8]) -> String {
    format!("`{}`", bytes[..bytes.len().min(32)].escape_ascii())
}

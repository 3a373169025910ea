//! The four textures of the examination. Each has a hue of its own, which shade and fog do not change.

use crate::format::geometry::Compass;
use crate::format::texture::Image;
use crate::level::export::TextureFormat;

/// A texture's design has this many cells to a side, whatever its size.
pub const CELLS: usize = 16;
/// The commonest size, for engines that assume one.
pub const USUAL_SIZE: usize = 64;
pub const OTHER_SIZES: [usize; 6] = [128, 32, 256, 512, 1024, 16];

// No hue is a pure one, as those of a minimap often are.
pub const INK: u32 = 0xFFD232;
pub const FLOOR: u32 = 0x8C4B28;
pub const CEILING: u32 = 0x5AC8D2;
const GROUNDS: [u32; 4] = [0xC81E46, 0x149650, 0x4628D2, 0xA01EAA];

const LETTER_TOP: usize = 6;
const LETTER_LEFTS: [usize; 2] = [2, 9];
const CORNER_MARK_SIZE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// For miniLibX
    Xpm,
    /// For MLX42
    Png,
    /// MLX42's own format
    Xpm42,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Xpm, Self::Png, Self::Xpm42];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Xpm => "xpm",
            Self::Png => "png",
            Self::Xpm42 => "xpm42",
        }
    }
}

/// The key that names a side's texture.
pub fn key(side: Compass) -> &'static str {
    match side {
        Compass::North => "NO",
        Compass::East => "EA",
        Compass::South => "SO",
        Compass::West => "WE",
    }
}

pub fn ground(side: Compass) -> u32 {
    GROUNDS[side as usize]
}

/// The design is a frame, a mark in the top left corner, and the key's two letters.
pub fn is_ink(side: Compass, x: usize, y: usize) -> bool {
    if x.min(y) == 0 || x.max(y) == CELLS - 1 || x + y < CORNER_MARK_SIZE {
        return true;
    }
    key(side).bytes().zip(LETTER_LEFTS).any(|(letter, left)| {
        let row = y.checked_sub(LETTER_TOP).and_then(|row| rows_of(letter).get(row).copied());
        row.is_some_and(|row| (left..left + 5).contains(&x) && row & (0b10000 >> (x - left)) != 0)
    })
}

fn rows_of(letter: u8) -> [u8; 7] {
    match letter {
        b'N' => [0b10001, 0b11001, 0b11001, 0b10101, 0b10011, 0b10011, 0b10001],
        b'S' => [0b01111, 0b10000, 0b10000, 0b01110, 0b00001, 0b00001, 0b11110],
        b'W' => [0b10001, 0b10001, 0b10001, 0b10101, 0b10101, 0b11011, 0b10001],
        b'E' => [0b11111, 0b10000, 0b10000, 0b11110, 0b10000, 0b10000, 0b11111],
        b'A' => [0b01110, 0b10001, 0b10001, 0b11111, 0b10001, 0b10001, 0b10001],
        _ => [0b01110, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b01110],
    }
}

pub fn file(side: Compass, format: Format, size: usize) -> Vec<u8> {
    let design: Vec<bool> =
        (0..CELLS * CELLS).map(|index| is_ink(side, index % CELLS, index / CELLS)).collect();
    let has_ink = |x: usize, y: usize| design[y * CELLS / size * CELLS + x * CELLS / size];
    let image =
        || Image::from_fn(size, size, |x, y| 0xFF00_0000 | if has_ink(x, y) { INK } else { ground(side) });
    match format {
        Format::Xpm => TextureFormat::Xpm.encode(&image()),
        Format::Png => TextureFormat::Png.encode(&image()),
        Format::Xpm42 => {
            let mut text =
                format!("!XPM42\n{size} {size} 2 1 c\nX #{INK:06X}FF\n. #{:06X}FF\n", ground(side));
            for y in 0..size {
                text.extend((0..size).map(|x| if has_ink(x, y) { 'X' } else { '.' }));
                text.push('\n');
            }
            text.into()
        }
    }
}

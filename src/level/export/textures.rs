//! The four walls' textures: square, opaque, and all of one size.

use std::io::Cursor;
use std::str::FromStr;

use image::{ImageFormat, RgbaImage};
use rayon::prelude::*;

use super::{TEXTURE_FOLDER, TextureOptions, Unexportable, xpm};
use crate::check::Lookup;
use crate::format::cub::Key;
use crate::format::texture::{Image, Picture};
use crate::level::Level;

/// In the order of `Key::WALLS`.
const WALL_NAMES: [&str; 4] = ["north", "south", "west", "east"];

const MAX_SIDE: usize = 4096;
const MAX_DEFAULT_SIDE: usize = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TextureFormat {
    /// For miniLibX
    #[default]
    Xpm,
    /// For MLX42
    Png,
}

impl TextureFormat {
    fn extension(self) -> &'static str {
        match self {
            Self::Xpm => "xpm",
            Self::Png => "png",
        }
    }

    /// The image must be opaque.
    pub fn encode(self, image: &Image) -> Vec<u8> {
        match self {
            Self::Xpm => xpm::encode(image),
            Self::Png => encode_png(image),
        }
    }
}

/// The side of a texture in pixels. It is a power of two, since engines wrap a coordinate with a mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureSize(usize);

impl FromStr for TextureSize {
    type Err = String;

    /// Reads `64` or `64x64`.
    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match width.trim().parse::<usize>() {
            Ok(side) if side.is_power_of_two() && side <= MAX_SIDE && width.trim() == height.trim() => {
                Ok(Self(side))
            }
            _ => Err(format!("expected a power of two up to {MAX_SIDE}, such as 64 or 256")),
        }
    }
}

/// The files' bytes, in the order of `Key::WALLS`. Each wall has its own, since some parsers refuse one path twice.
pub(super) fn wall_textures(
    level: &Level,
    options: TextureOptions,
    changes: &mut Vec<String>,
) -> Result<Vec<Vec<u8>>, Unexportable> {
    let own_sides = level.map.dialect().wall_sides;
    let sides = options.wall_sides.unwrap_or(own_sides);
    if sides != own_sides {
        changes.push(
            "`NO` and `SO` swapped textures, and so did `WE` and `EA`, to look the same in that engine"
                .into(),
        );
    }
    let mut pictures: Vec<&Picture> = Vec::new();
    for looking in Key::WALLS.into_iter().filter_map(|key| sides.direction_to_see(key)) {
        let key = own_sides.key_seen(looking);
        let picture = level.textures.get(&key).and_then(Lookup::picture);
        pictures.push(picture.ok_or_else(|| Unexportable::Lacks(format!("a picture for `{}`", key.name())))?);
    }
    let longest_side = pictures.iter().flat_map(|picture| picture.size).max().unwrap_or(1);
    let side = options.size.map_or(longest_side.next_power_of_two().min(MAX_DEFAULT_SIDE), |size| size.0);

    let converted: Vec<_> =
        pictures.par_iter().map(|picture| convert(picture, side, options.format)).collect();
    let mut files = Vec::new();
    for (key, (bytes, change)) in Key::WALLS.iter().zip(converted) {
        changes.extend(change.map(|change| format!("the texture of `{}` {change}", key.name())));
        files.push(bytes);
    }
    Ok(files)
}

/// `index` is into `Key::WALLS`.
pub(super) fn texture_path(stem: &str, index: usize, format: TextureFormat) -> String {
    format!("{TEXTURE_FOLDER}/{stem}_{}.{}", WALL_NAMES[index], format.extension())
}

/// Returns the file's bytes, and what changed, if anything did.
fn convert(picture: &Picture, side: usize, format: TextureFormat) -> (Vec<u8>, Option<String>) {
    let image = picture.image().opaque_square(side);
    let reduced = if format == TextureFormat::Xpm { xpm::with_fewer_colors(&image) } else { None };
    let [width, height] = picture.size;
    let before = format!("{} of {width}x{height}", picture.format);
    let mut after = format!("{} of {side}x{side}", format.extension().to_uppercase());
    if reduced.is_some() {
        after += " with fewer colours";
    }
    let change = (before != after).then(|| format!("went from {before} to {after}"));
    (format.encode(&reduced.unwrap_or(image)), change)
}

/// MLX42 draws four bytes a pixel, so that is what the file holds.
fn encode_png(image: &Image) -> Vec<u8> {
    let pixels = RgbaImage::from_fn(image.width as u32, image.height as u32, |x, y| {
        let texel = image.texels[y as usize * image.width + x as usize];
        texel.rotate_left(u8::BITS).to_be_bytes().into()
    });
    let mut file = Cursor::new(Vec::new());
    pixels.write_to(&mut file, ImageFormat::Png).expect("an image of a sound size is written to memory");
    file.into_inner()
}

//! The four walls' textures: square, opaque, and all of one size.

use std::io::Cursor;
use std::str::FromStr;

use image::{ImageFormat, RgbaImage};

use super::{ExportedFile, TEXTURE_FOLDER, TextureOptions, Unexportable, xpm};
use crate::check::Lookup;
use crate::format::cub::Key;
use crate::format::texture::{Image, Picture};
use crate::level::Level;

/// In the subject's order.
pub(super) const WALL_KEYS: [Key; 4] = [Key::North, Key::South, Key::West, Key::East];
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

    fn is_slow_to_load(self, image: &Image) -> bool {
        self == Self::Xpm && xpm::is_slow_in_minilibx(image)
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

/// The files are in the order of `WALL_KEYS`. Each wall has its own, since some parsers refuse one path twice.
pub(super) fn wall_textures(
    level: &Level,
    stem: &str,
    options: TextureOptions,
    changes: &mut Vec<String>,
) -> Result<Vec<ExportedFile>, Unexportable> {
    let mut pictures: Vec<&Picture> = Vec::new();
    for key in WALL_KEYS {
        let picture = level.textures.get(&key).and_then(Lookup::picture);
        pictures.push(picture.ok_or_else(|| Unexportable::Lacks(format!("a picture for `{}`", key.name())))?);
    }
    let images = match options.size {
        Some(TextureSize(side)) => squares(&pictures, side),
        None => squares_of_default_size(&pictures, options.format),
    };

    let mut files = Vec::new();
    for (index, image) in images.iter().enumerate() {
        let path = texture_path(stem, index, options.format);
        changes.extend(describe_conversion(WALL_KEYS[index], pictures[index], image, options.format));
        files.push(ExportedFile { path, bytes: options.format.encode(image) });
    }
    Ok(files)
}

/// `index` is into `WALL_KEYS`.
pub(super) fn texture_path(stem: &str, index: usize, format: TextureFormat) -> String {
    format!("{TEXTURE_FOLDER}/{stem}_{}.{}", WALL_NAMES[index], format.extension())
}

fn squares(pictures: &[&Picture], side: usize) -> Vec<Image> {
    pictures.iter().map(|picture| picture.image().opaque_square(side)).collect()
}

/// No texture loses a pixel, unless it is huge or would keep an engine loading for minutes.
fn squares_of_default_size(pictures: &[&Picture], format: TextureFormat) -> Vec<Image> {
    let longest_side = pictures.iter().flat_map(|picture| picture.size).max().unwrap_or(1);
    let mut side = longest_side.next_power_of_two().min(MAX_DEFAULT_SIDE);
    loop {
        let images = squares(pictures, side);
        if !images.iter().any(|image| format.is_slow_to_load(image)) {
            return images;
        }
        side /= 2;
    }
}

fn describe_conversion(key: Key, picture: &Picture, image: &Image, format: TextureFormat) -> Option<String> {
    let [width, height] = picture.size;
    let before = format!("{} of {width}x{height}", picture.format);
    let after = format!("{} of {}x{}", format.extension().to_uppercase(), image.width, image.height);
    let mut description = format!("the texture of `{}` went from {before} to {after}", key.name());
    if format.is_slow_to_load(image) {
        description += ", with so many colours that miniLibX loads it slowly";
    } else if before == after {
        return None;
    }
    Some(description)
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

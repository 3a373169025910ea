//! A small picture of a texture, for a hover.

use std::io::Cursor;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, Pixel, Rgba, RgbaImage, imageops};

use crate::files;
use crate::texture::Image;

/// VS Code cuts Markdown off at 100,000 characters, and even a picture of noise of this size stays below that.
const SIDE_IN_PIXELS: u32 = 128;
const SIDE_IN_CHARACTERS: u32 = 32;
/// Each pixel is the mean of this many samples each way, so a huge texture costs no more than a small one.
const SAMPLES: u32 = 4;
const SHADES_FROM_DARK_TO_LIGHT: [char; 5] = [' ', '░', '▒', '▓', '█'];

pub struct Thumbnail(Image);

impl Thumbnail {
    /// The server keeps no texels, so the file is decoded again.
    pub fn of_file(file: &Path) -> Option<Self> {
        Some(Self(files::read_picture(file).ok()?.image().clone()))
    }

    /// The picture is within the text, since no client can read an XPM, and a remote one cannot read any file.
    pub fn as_markdown(&self) -> Option<String> {
        let [width, height] = self.size_within(SIDE_IN_PIXELS);
        let mut png = Cursor::new(Vec::new());
        self.resized(width, height).write_to(&mut png, ImageFormat::Png).ok()?;
        Some(format!("![texture](data:image/png;base64,{})", BASE64_STANDARD.encode(png.into_inner())))
    }

    /// This is for a terminal. A picture of one brightness gives none.
    pub fn as_shaded_text(&self) -> Option<String> {
        let [width, height] = self.size_within(SIDE_IN_CHARACTERS);
        // A character is about twice as high as it is wide.
        let picture = self.resized(width, height.div_ceil(2));
        let darkest = picture.pixels().map(brightness).min()?;
        let lightest = picture.pixels().map(brightness).max()?;
        if darkest == lightest {
            return None;
        }
        let shade = |pixel| {
            let index =
                (brightness(pixel) - darkest) * SHADES_FROM_DARK_TO_LIGHT.len() / (lightest - darkest + 1);
            SHADES_FROM_DARK_TO_LIGHT[index]
        };
        let rows: Vec<String> = picture.rows().map(|row| row.map(shade).collect()).collect();
        Some(rows.join("\n"))
    }

    fn size_within(&self, side: u32) -> [u32; 2] {
        let longest_side = self.0.width.max(self.0.height) as u32;
        [self.0.width, self.0.height].map(|length| (length as u32 * side / longest_side).max(1))
    }

    fn resized(&self, width: u32, height: u32) -> RgbaImage {
        let image = &self.0;
        let samples = RgbaImage::from_fn(width * SAMPLES, height * SAMPLES, |x, y| {
            let column = x as usize * image.width / (width * SAMPLES) as usize;
            let row = y as usize * image.height / (height * SAMPLES) as usize;
            let [alpha, red, green, blue] = image.texels[row * image.width + column].to_be_bytes();
            Rgba([red, green, blue, alpha])
        });
        imageops::thumbnail(&samples, width, height)
    }
}

fn brightness(pixel: &Rgba<u8>) -> usize {
    let [luma, alpha] = pixel.to_luma_alpha().0.map(usize::from);
    luma * alpha / 255
}

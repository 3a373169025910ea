//! A small picture of a texture, for a hover.

use std::io::Cursor;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, Pixel, Rgba, RgbaImage, imageops};

use crate::platform::files;

/// The largest side of the image. VS Code truncates Markdown at 100,000 characters; even noise of this size fits.
const SIDE_IN_PIXELS: u32 = 128;
const SIDE_IN_CHARACTERS: u32 = 32;
const SHADES_FROM_DARK_TO_LIGHT: [char; 5] = [' ', '░', '▒', '▓', '█'];

pub struct Thumbnail(RgbaImage);

impl Thumbnail {
    /// Decodes the file again, since the server does not keep texels.
    pub fn of_file(file: &Path) -> Option<Self> {
        let small = files::read_picture(file)
            .ok()?
            .image()
            .shrunk_to_fit(SIDE_IN_PIXELS as usize, SIDE_IN_PIXELS as usize);
        let picture = RgbaImage::from_fn(small.width as u32, small.height as u32, |x, y| {
            let [alpha, red, green, blue] = small.texels[y as usize * small.width + x as usize].to_be_bytes();
            Rgba([red, green, blue, alpha])
        });
        // Enlarge a small texture without blurring it.
        let [width, height] = size_to_fit(&picture, SIDE_IN_PIXELS);
        Some(Self(imageops::resize(&picture, width, height, imageops::Nearest)))
    }

    /// Returns an image as a data URI, since no client can read XPM and a remote client cannot read our files.
    pub fn as_markdown(&self) -> Option<String> {
        let mut png = Cursor::new(Vec::new());
        self.0.write_to(&mut png, ImageFormat::Png).ok()?;
        Some(format!("![texture](data:image/png;base64,{})", BASE64_STANDARD.encode(png.into_inner())))
    }

    /// Draws the image with block characters, for a terminal. Returns `None` if its brightness is uniform.
    pub fn as_shaded_text(&self) -> Option<String> {
        let [width, height] = size_to_fit(&self.0, SIDE_IN_CHARACTERS);
        // A character is about twice as high as it is wide.
        let picture = imageops::thumbnail(&self.0, width, height.div_ceil(2));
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
}

fn size_to_fit(picture: &RgbaImage, side: u32) -> [u32; 2] {
    let longest_side = picture.width().max(picture.height());
    [picture.width(), picture.height()].map(|length| (length * side / longest_side).max(1))
}

fn brightness(pixel: &Rgba<u8>) -> usize {
    let [luma, alpha] = pixel.to_luma_alpha().0.map(usize::from);
    luma * alpha / 255
}

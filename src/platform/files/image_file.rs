//! Writes frames as PNG and BMP files.

use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};

use glam::IVec2;
use image::{ExtendedColorType, ImageFormat};

use super::save::{create, is_free, numbered, save};

const SCREENSHOT_NAME: &str = "cub3d-screenshot.png";

/// The format that the path's extension asks for.
pub fn image_format(path: &Path) -> io::Result<ImageFormat> {
    match ImageFormat::from_path(path) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Bmp)) => Ok(format),
        _ => Err(io::Error::other("the name must end in .png or .bmp")),
    }
}

/// Replaces any file at the path.
pub fn save_image(path: &Path, pixels: &[u32], size: IVec2) -> io::Result<()> {
    let bytes = encode(pixels, size, image_format(path)?)?;
    save(path, &bytes)
}

/// Writes a new file under the first free name, and returns its path.
pub fn save_screenshot(folder: &Path, pixels: &[u32], size: IVec2) -> io::Result<PathBuf> {
    let wanted_path = folder.join(SCREENSHOT_NAME);
    let path = numbered(&wanted_path).find(|path| is_free(path)).ok_or(ErrorKind::AlreadyExists)?;
    create(&path, &encode(pixels, size, ImageFormat::Png)?)?;
    Ok(path)
}

fn encode(pixels: &[u32], size: IVec2, format: ImageFormat) -> io::Result<Vec<u8>> {
    let channels: Vec<u8> = pixels.iter().flat_map(|&pixel| red_green_blue(pixel)).collect();
    let width = size.x as u32;
    let height = size.y as u32;
    let mut file = Cursor::new(Vec::new());
    image::write_buffer_with_format(&mut file, &channels, width, height, ExtendedColorType::Rgb8, format)
        .map_err(io::Error::other)?;
    Ok(file.into_inner())
}

fn red_green_blue(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}

//! Frames as PNG and BMP files.

use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};

use glam::IVec2;
use image::{ExtendedColorType, ImageFormat};

use super::save::{create, is_free, numbered, save};

/// By the extension.
pub fn image_format(path: &Path) -> io::Result<ImageFormat> {
    let format = ImageFormat::from_path(path)
        .ok()
        .filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Bmp));
    format.ok_or_else(|| io::Error::other("the name must end in .png or .bmp"))
}

fn encoded(path: &Path, pixels: &[u32], size: IVec2) -> io::Result<Vec<u8>> {
    let rgb: Vec<u8> =
        pixels.iter().flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8)).collect();
    let (mut bytes, format) = (Cursor::new(Vec::new()), image_format(path)?);
    image::write_buffer_with_format(
        &mut bytes,
        &rgb,
        size.x as u32,
        size.y as u32,
        ExtendedColorType::Rgb8,
        format,
    )
    .map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

pub fn save_image(path: &Path, pixels: &[u32], size: IVec2) -> io::Result<()> {
    save(path, &encoded(path, pixels, size)?)
}

/// Under the first free name.
pub fn save_screenshot(folder: &Path, pixels: &[u32], size: IVec2) -> io::Result<PathBuf> {
    let path = numbered(&folder.join("cub3d-screenshot.png"))
        .find(|path| is_free(path))
        .ok_or(ErrorKind::AlreadyExists)?;
    create(&path, &encoded(&path, pixels, size)?).map(|()| path)
}

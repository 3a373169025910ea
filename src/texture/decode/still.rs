//! The binary formats that hold one image. The `image` crate decodes them.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::texture::image::{COLOR_BITS, OPAQUE_BLACK};
use crate::texture::limits::check_size;
use crate::texture::{Fault, Image};

pub fn decode_png(bytes: &[u8]) -> Result<Image, Fault> {
    read_upright(open(bytes, ImageFormat::Png)?)
}

pub fn decode_bmp(bytes: &[u8]) -> Result<Image, Fault> {
    // Past 65,535 pixels a side, the decoder gives an error that cannot be told from damage.
    if let Some([width, height]) = bmp_size(bytes) {
        check_size(width, height)?;
    }
    read_upright(open(bytes, ImageFormat::Bmp)?)
}

pub fn decode_jpeg(bytes: &[u8]) -> Result<Image, Fault> {
    let decoder = open(bytes, ImageFormat::Jpeg)?;
    // The decoder would fill a missing end with grey, and report nothing.
    if !has_jpeg_end_marker(bytes) {
        return Err(Fault::ends_early());
    }
    read_upright(decoder)
}

/// No other format that is read here can start as a TGA header does, and no text can.
pub fn may_be_tga(bytes: &[u8]) -> bool {
    let [_, has_palette, image_type, ..] = *bytes else { return false };
    // The types are indexed, true colour and grey, and then the same three with run-length encoding.
    has_palette <= 1 && matches!(image_type, 1..=3 | 9..=11)
}

pub fn decode_tga(bytes: &[u8]) -> Result<Image, Fault> {
    let image = read_upright(open(bytes, ImageFormat::Tga)?)?;
    // Some programs write 32 bits a pixel and leave the fourth byte at 0. They do not mean an invisible picture.
    let has_unused_alpha = image.texels.iter().all(|&texel| texel <= COLOR_BITS);
    let has_color = image.texels.iter().any(|&texel| texel != 0);
    if has_unused_alpha && has_color {
        return Ok(image.map_texels(|texel| texel | OPAQUE_BLACK));
    }
    Ok(image)
}

/// Reads the headers, and holds them against the limits.
fn open(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, Fault> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    Ok(decoder)
}

fn read_upright(mut decoder: impl ImageDecoder) -> Result<Image, Fault> {
    // Damaged metadata is no reason to refuse the picture.
    let orientation = exif_orientation(decoder.exif_metadata().unwrap_or_default());
    Ok(turn_upright(DynamicImage::from_decoder(decoder)?, orientation))
}

/// A camera stores its pixels as the sensor lay, and notes in the EXIF metadata which way is up.
pub fn exif_orientation(exif: Option<Vec<u8>>) -> Orientation {
    let exif = exif.unwrap_or_default();
    // This prefix belongs only in a JPEG, but some programs copy it into other formats.
    let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif);
    Orientation::from_exif_chunk(exif).unwrap_or(Orientation::NoTransforms)
}

pub fn turn_upright(mut image: DynamicImage, orientation: Orientation) -> Image {
    image.apply_orientation(orientation);
    Image::from_rgba(&image.into_rgba8())
}

/// There is none for the oldest kind of header, whose sides are too short to be a problem.
fn bmp_size(bytes: &[u8]) -> Option<[usize; 2]> {
    const HEADER_LENGTH_AT: usize = 14;
    const WIDTH_AT: usize = 18;
    const HEIGHT_AT: usize = 22;
    const SHORTEST_MODERN_HEADER: u8 = 40;
    if *bytes.get(HEADER_LENGTH_AT)? < SHORTEST_MODERN_HEADER {
        return None;
    }
    // A negative height means that the rows run from the top.
    let side_at =
        |at: usize| Some(i32::from_le_bytes(*bytes.get(at..)?.first_chunk()?).unsigned_abs() as usize);
    Some([side_at(WIDTH_AT)?, side_at(HEIGHT_AT)?])
}

fn has_jpeg_end_marker(bytes: &[u8]) -> bool {
    const MARKER_LENGTH: usize = 2;
    const END_MARKER: &[u8] = b"\xFF\xD9";
    let mut rest = &bytes[MARKER_LENGTH..];
    // This steps over the segments up to the first scan, whose marker is 0xDA. A thumbnail among them has its own end.
    while let [0xFF, 0xC0..=0xD9 | 0xDB..=0xFE, length_high, length_low, ..] = *rest {
        let segment_length = usize::from(u16::from_be_bytes([length_high, length_low]));
        rest = rest.get(MARKER_LENGTH + segment_length..).unwrap_or_default();
    }
    memchr::memmem::find(rest, END_MARKER).is_some()
}

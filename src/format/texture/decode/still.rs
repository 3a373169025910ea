//! The binary formats that hold one image. The `image` crate decodes them.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use xxhash_rust::xxh3::xxh3_64;

use super::color_space::ToSrgb;
use crate::format::texture::image::{COLOR_BITS, OPAQUE_BLACK};
use crate::format::texture::{Extent, Fault, Image};

const JPEG_END_MARKER: &[u8] = b"\xFF\xD9";

pub fn measure(bytes: &[u8], format: ImageFormat) -> Result<Extent, Fault> {
    // Past 65,535 pixels a side, the BMP decoder gives an error that cannot be told from damage.
    if format == ImageFormat::Bmp
        && let Some([width, height]) = bmp_size(bytes)
    {
        Extent::new(width, height, 1)?;
    }
    let (width, height) = ImageReader::with_format(Cursor::new(bytes), format).into_dimensions()?;
    Extent::new(width as usize, height as usize, 1)
}

pub fn decode_bmp(bytes: &[u8]) -> Result<Image, Fault> {
    match decode(bytes, ImageFormat::Bmp) {
        // The last row may lack up to three bytes of padding.
        Err(Fault::CutShort(_)) => decode_with_any_ending(bytes, ImageFormat::Bmp, [&[0; 3], &[0xFF; 3]]),
        outcome => outcome,
    }
}

pub fn decode_jpeg(bytes: &[u8]) -> Result<Image, Fault> {
    if has_jpeg_end_marker(bytes) {
        return decode(bytes, ImageFormat::Jpeg);
    }
    // The decoder would fill what is missing with grey, and report nothing.
    let [one, other] = [0, 0xA5].map(|filler| [&[filler; 64], JPEG_END_MARKER].concat());
    let before_half_a_marker = bytes.strip_suffix(b"\xFF").unwrap_or(bytes);
    decode_with_any_ending(before_half_a_marker, ImageFormat::Jpeg, [&one, &other])
}

/// Decodes a file that ends early. Every pixel is there if two different endings give the same image.
fn decode_with_any_ending(bytes: &[u8], format: ImageFormat, endings: [&[u8]; 2]) -> Result<Image, Fault> {
    let with_ending = |ending| decode(&[bytes, ending].concat(), format).map_err(|_| Fault::ends_early());
    let hash_of = |image: &Image| xxh3_64(bytemuck::cast_slice(&image.texels));
    let first_hash = hash_of(&with_ending(endings[0])?);
    let image = with_ending(endings[1])?;
    if hash_of(&image) == first_hash { Ok(image) } else { Err(Fault::ends_early()) }
}

/// No other format that is read here can start as a TGA header does, and no text can.
pub fn may_be_tga(bytes: &[u8]) -> bool {
    let [_, has_palette, image_type, ..] = *bytes else { return false };
    // The types are indexed, true colour and grey, and then the same three with run-length encoding.
    has_palette <= 1 && matches!(image_type, 1..=3 | 9..=11)
}

pub fn decode_tga(bytes: &[u8]) -> Result<Image, Fault> {
    let image = decode(bytes, ImageFormat::Tga)?;
    // Some programs write 32 bits a pixel and leave the fourth byte at 0. They do not mean an invisible picture.
    let has_unused_alpha = image.texels.iter().all(|&texel| texel <= COLOR_BITS);
    let has_color = image.texels.iter().any(|&texel| texel != 0);
    if has_unused_alpha && has_color {
        return Ok(image.map_texels(|texel| texel | OPAQUE_BLACK));
    }
    Ok(image)
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<Image, Fault> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    // Damaged metadata is no reason to refuse the picture.
    let metadata =
        Metadata::new(decoder.exif_metadata().unwrap_or_default(), decoder.icc_profile().unwrap_or_default());
    Ok(metadata.apply(DynamicImage::from_decoder(decoder)?))
}

/// What a file says about how its pixels are to be shown.
pub struct Metadata {
    orientation: Orientation,
    to_srgb: Option<ToSrgb>,
}

impl Metadata {
    pub fn new(exif: Option<Vec<u8>>, icc_profile: Option<Vec<u8>>) -> Self {
        Self {
            orientation: exif_orientation(exif.as_deref()),
            to_srgb: icc_profile.as_deref().and_then(ToSrgb::from_icc),
        }
    }

    pub fn apply(&self, pixels: DynamicImage) -> Image {
        let mut image = Image::from_rgba(&pixels.into_rgba8());
        if let Some(to_srgb) = &self.to_srgb {
            to_srgb.convert(&mut image);
        }
        turned(image, self.orientation)
    }
}

/// A camera stores its pixels as the sensor lay, and notes in the EXIF metadata which way is up.
pub fn exif_orientation(exif: Option<&[u8]>) -> Orientation {
    let exif = exif.unwrap_or_default();
    // This prefix belongs only in a JPEG, but some programs copy it into other formats.
    let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
    Orientation::from_exif_chunk(exif).unwrap_or(Orientation::NoTransforms)
}

pub fn turned(image: Image, orientation: Orientation) -> Image {
    if orientation == Orientation::NoTransforms {
        return image;
    }
    let bytes =
        image.texels.into_iter().flat_map(|texel| texel.rotate_left(u8::BITS).to_be_bytes()).collect();
    let pixels = RgbaImage::from_raw(image.width as u32, image.height as u32, bytes);
    let mut pixels = DynamicImage::from(pixels.expect("a texel is four bytes"));
    pixels.apply_orientation(orientation);
    Image::from_rgba(&pixels.into_rgba8())
}

/// Returns `None` for the oldest kind of header, whose sides are too short to be a problem.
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
    let mut rest = &bytes[MARKER_LENGTH..];
    // This steps over the segments up to the first scan, whose marker is 0xDA. A thumbnail among them has its own end.
    while let [0xFF, 0xC0..=0xD9 | 0xDB..=0xFE, length_high, length_low, ..] = *rest {
        let segment_length = usize::from(u16::from_be_bytes([length_high, length_low]));
        rest = rest.get(MARKER_LENGTH + segment_length..).unwrap_or_default();
    }
    memchr::memmem::find(rest, JPEG_END_MARKER).is_some()
}

//! Picks the decoder for a file's bytes.

mod animated;
mod color_space;
mod indexed;
mod png;
mod still;
mod xpm;
mod xpm42;
mod xpm_color;

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use image::ImageFormat;

pub use self::animated::decode_plain_gif;
pub use self::png::decode_plain as decode_plain_png;
use super::{Extent, Fault, Format, Picture, Quirk};

/// Reads only the headers, and checks them against the limits.
pub fn measure_file(path: &Path, bytes: &[u8]) -> Result<Extent, Fault> {
    measure(binary_format(path, bytes), bytes)
}

/// The content decides the format. TGA has no signature, so only a file named `.tga` is taken for one.
pub fn decode_file(path: &Path, bytes: &[u8]) -> Result<Picture, Fault> {
    let format = binary_format(path, bytes);
    // The decoders rely on this for the limits.
    measure(format, bytes)?;
    match format {
        Some(ImageFormat::Png) => png::decode(bytes),
        Some(ImageFormat::Bmp) => Ok(Picture::from_image(Format::Bmp, still::decode_bmp(bytes)?)),
        Some(ImageFormat::Jpeg) => Ok(Picture::from_image(Format::Jpeg, still::decode_jpeg(bytes)?)),
        Some(ImageFormat::Tga) => Ok(Picture::from_image(Format::Tga, still::decode_tga(bytes)?)),
        Some(ImageFormat::Gif) => animated::decode_gif(bytes),
        Some(ImageFormat::WebP) => animated::decode_webp(bytes),
        _ => decode_text(bytes),
    }
}

/// Decodes a file that has no name.
#[cfg(any(test, feature = "fuzzing"))]
pub fn decode(bytes: &[u8]) -> Result<Picture, Fault> {
    decode_file(Path::new(""), bytes)
}

fn binary_format(path: &Path, bytes: &[u8]) -> Option<ImageFormat> {
    if Format::of_extension(path) == Some(Format::Tga) && still::may_be_tga(bytes) {
        return Some(ImageFormat::Tga);
    }
    image::guess_format(bytes).ok()
}

fn measure(format: Option<ImageFormat>, bytes: &[u8]) -> Result<Extent, Fault> {
    match format {
        Some(ImageFormat::Png) => png::measure(bytes),
        Some(format @ (ImageFormat::Bmp | ImageFormat::Jpeg | ImageFormat::Tga)) => {
            still::measure(bytes, format)
        }
        Some(ImageFormat::Gif) => animated::measure_gif(bytes),
        Some(ImageFormat::WebP) => animated::measure_webp(bytes),
        _ if bytes.is_empty() => Err(Fault::Empty),
        _ => {
            let text = text_of(bytes);
            if xpm42::has_signature(&text) { xpm42::measure(&text) } else { xpm::measure(&text) }
        }
    }
}

fn decode_text(bytes: &[u8]) -> Result<Picture, Fault> {
    let text = text_of(bytes);
    let mut picture = if xpm42::has_signature(&text) { xpm42::decode(&text)? } else { xpm::decode(&text)? };
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding != UTF_8 => picture.quirk = Some(Quirk::Utf16),
        Some(_) if picture.format == Format::Xpm42 => picture.quirk = Some(Quirk::Xpm42FirstLine),
        _ => {}
    }
    Ok(picture)
}

/// Colour codes are bytes in no encoding, so the text is converted only if it has a byte-order mark.
fn text_of(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0) {
        Some(Cow::Borrowed(text)) => text.as_bytes().into(),
        Some(Cow::Owned(text)) => text.into_bytes().into(),
        None => bytes.into(),
    }
}

//! Picks the decoder for a file's bytes.

mod animated;
mod indexed;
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

use super::{Fault, Format, Picture, XpmQuirk};

/// Decodes as `decode` does, but also reads TGA. That has no signature, so only a file named `.tga` is taken for one.
pub fn decode_file(path: &Path, bytes: &[u8]) -> Result<Picture, Fault> {
    if Format::of_extension(path) == Some(Format::Tga) && still::may_be_tga(bytes) {
        return Ok(Picture::from_image(Format::Tga, still::decode_tga(bytes)?));
    }
    decode(bytes)
}

/// The content alone decides the format.
pub fn decode(bytes: &[u8]) -> Result<Picture, Fault> {
    if bytes.is_empty() {
        return Err(Fault::Empty);
    }
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => Ok(Picture::from_image(Format::Png, still::decode_png(bytes)?)),
        Ok(ImageFormat::Bmp) => Ok(Picture::from_image(Format::Bmp, still::decode_bmp(bytes)?)),
        Ok(ImageFormat::Jpeg) => Ok(Picture::from_image(Format::Jpeg, still::decode_jpeg(bytes)?)),
        Ok(ImageFormat::Gif) => animated::decode_gif(bytes),
        Ok(ImageFormat::WebP) => animated::decode_webp(bytes),
        _ => decode_text(bytes),
    }
}

fn decode_text(bytes: &[u8]) -> Result<Picture, Fault> {
    // Colour codes are bytes in no encoding, so the text is converted only if it has a byte-order mark.
    let encoding = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let converted: Option<Cow<str>> = encoding.map(|encoding| encoding.decode(bytes).0);
    let text = converted.as_deref().map_or(bytes, str::as_bytes);
    if let Some(after_signature) = text.trim_ascii_start().strip_prefix(b"!XPM42") {
        return Ok(Picture::from_image(Format::Xpm42, xpm42::decode(after_signature)?));
    }
    let mut picture = xpm::decode(text)?;
    if encoding.is_some_and(|encoding| encoding != UTF_8) {
        picture.xpm_quirk = Some(XpmQuirk::Utf16);
    }
    Ok(picture)
}

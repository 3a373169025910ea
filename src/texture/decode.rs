//! Picks the decoder by content, and holds the limits.

use std::io::Cursor;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::{Image, Picture, xpm, xpm42};

pub const MAX_FILE_BYTES: u64 = 128 << 20;
const MAX_SIDE: usize = 8192;
const MAX_PIXELS: usize = 67_108_864;

/// Each reads as the end of a sentence about the texture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("is larger than the limit of 128 MiB")]
    FileTooLarge,
    #[error("is {0} by {1} pixels, and the limit for a side is 8,192")]
    SideTooLarge(usize, usize),
    #[error("has more than the limit of 67,108,864 pixels in all its frames")]
    TooManyPixels,
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("is an empty file")]
    Empty,
    #[error("is no XPM, XPM42, PNG, BMP, JPEG or GIF image")]
    NoImage,
    #[error("is cut short: {0}")]
    CutShort(String),
    #[error("is damaged: {0}")]
    Damaged(String),
}

impl Fault {
    pub fn is_too_large(&self) -> bool {
        matches!(self, Self::FileTooLarge | Self::SideTooLarge(..) | Self::TooManyPixels)
    }

    fn ends_early() -> Self {
        Self::CutShort("the file ends before the picture does".into())
    }
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        match error {
            // Reading from memory can only run out.
            ImageError::IoError(_) => Self::ends_early(),
            ImageError::Limits(_) => Self::TooManyPixels,
            other => Self::Damaged(other.to_string()),
        }
    }
}

pub(super) fn check_size(width: usize, height: usize) -> Result<(), Fault> {
    if width.max(height) > MAX_SIDE {
        Err(Fault::SideTooLarge(width, height))
    } else if width.min(height) == 0 {
        Err(Fault::Damaged(format!("it is {width} by {height} pixels")))
    } else {
        Ok(())
    }
}

pub fn decode(bytes: &[u8]) -> Result<Picture, Fault> {
    let (format, image) = match image::guess_format(bytes) {
        _ if bytes.is_empty() => return Err(Fault::Empty),
        Ok(ImageFormat::Gif) => return gif(bytes),
        Ok(ImageFormat::Png) => ("PNG", still(bytes, ImageFormat::Png)?),
        Ok(ImageFormat::Bmp) => ("BMP", still(bytes, ImageFormat::Bmp)?),
        Ok(ImageFormat::Jpeg) => ("JPEG", still(bytes, ImageFormat::Jpeg)?),
        _ => {
            // Codes are bytes in no encoding, so only a byte-order mark asks for decoding.
            let text = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0);
            let text = text.as_ref().map_or(bytes, |text| text.as_bytes());
            match text.trim_ascii_start().strip_prefix(b"!XPM42") {
                Some(rest) => ("XPM42", xpm42::decode(rest)?),
                None => ("XPM", xpm::decode(text)?),
            }
        }
    };
    Ok(Picture::new(format, vec![(image, Duration::MAX)]))
}

fn still(bytes: &[u8], format: ImageFormat) -> Result<Image, Fault> {
    // Past 65,535 a side, the BMP decoder gives an error that cannot be told from damage.
    if let (ImageFormat::Bmp, Some([40..=255, _, _, _, sides @ ..])) = (format, bytes.get(14..26)) {
        let [width, height] =
            [0, 1].map(|side| i32::from_le_bytes(sides.as_chunks().0[side]).unsigned_abs() as usize);
        check_size(width, height)?;
    }
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(Fault::ends_early());
    }
    Ok(packed(&DynamicImage::from_decoder(decoder)?.into_rgba8()))
}

/// The JPEG decoder fills a missing end with grey, so look for the end marker after the first scan.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    // Stepping over segments passes the end marker of a thumbnail.
    while let [0xFF, 0xC0..=0xD9 | 0xDB..=0xFE, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, b"\xFF\xD9").is_some()
}

fn gif(bytes: &[u8]) -> Result<Picture, Fault> {
    let decoder = GifDecoder::new(Cursor::new(bytes))?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    check_gif_frames(bytes, width as usize * height as usize)?;
    let frame = |frame: Result<image::Frame, ImageError>| {
        let frame = frame?;
        // As in browsers, next to no delay means a tenth of a second.
        let lasts = Some(Duration::from(frame.delay())).filter(|lasts| lasts.as_millis() > 10);
        Ok((packed(frame.buffer()), lasts.unwrap_or(Duration::from_millis(100))))
    };
    let frames: Vec<_> = decoder.into_frames().map(frame).collect::<Result<_, Fault>>()?;
    if frames.is_empty() { Err(Fault::ends_early()) } else { Ok(Picture::new("GIF", frames)) }
}

/// Counts pixels from the frames' headers, before any is decoded. Damage is left for the decoder to name.
fn check_gif_frames(bytes: &[u8], canvas: usize) -> Result<(), Fault> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let Ok(mut reader) = options.read_info(bytes) else { return Ok(()) };
    let mut pixels = 0;
    while let Ok(Some(frame)) = reader.read_next_frame() {
        pixels += canvas.max(usize::from(frame.width) * usize::from(frame.height));
        if pixels > MAX_PIXELS {
            return Err(Fault::TooManyPixels);
        }
    }
    Ok(())
}

fn packed(image: &RgbaImage) -> Image {
    let texels = image.pixels().map(|pixel| u32::from_be_bytes(pixel.0).rotate_right(8)).collect();
    Image { width: image.width() as usize, height: image.height() as usize, texels }
}

#[cfg(test)]
mod tests;

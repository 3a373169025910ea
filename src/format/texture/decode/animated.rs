//! GIF and WebP, which may hold an animation.

use std::io::{Cursor, Read};
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, DynamicImage, Frames, ImageDecoder, RgbaImage};

use super::still::Metadata;
use crate::format::texture::picture::AnimationFrame;
use crate::format::texture::{Extent, Fault, Format, Image, Picture, check_animation};

/// As in browsers, a frame with next to no delay lasts a tenth of a second.
const NEGLIGIBLE_DELAY: Duration = Duration::from_millis(10);
const DEFAULT_DELAY: Duration = Duration::from_millis(100);

/// A GIF ends with a 0 that closes its last frame and a `;`. Some programs leave out one or both.
const GIF_ENDINGS: [&[u8]; 3] = [b"", b";", b"\0;"];

pub fn measure_gif(bytes: &[u8]) -> Result<Extent, Fault> {
    let (width, height) = GifDecoder::new(Cursor::new(bytes))?.dimensions();
    Extent::new(width as usize, height as usize, scan_gif(bytes)?.0)
}

pub fn decode_gif(bytes: &[u8]) -> Result<Picture, Fault> {
    let bytes = [bytes, scan_gif(bytes)?.1].concat();
    let mut decoder = GifDecoder::new(Cursor::new(&bytes))?;
    let metadata = Metadata::new(None, decoder.icc_profile().unwrap_or_default());
    read_frames(Format::Gif, decoder.into_frames(), |pixels| metadata.apply(pixels.into()))
}

/// For a built-in file. It knows no colour profiles, which would make a packed page larger.
pub fn decode_plain_gif(bytes: &[u8]) -> Result<Picture, Fault> {
    read_frames(Format::Gif, GifDecoder::new(Cursor::new(bytes))?.into_frames(), |pixels| {
        Image::from_rgba(&pixels)
    })
}

/// Returns the number of frames, and the bytes that the file lacks at its end.
fn scan_gif(bytes: &[u8]) -> Result<(usize, &'static [u8]), Fault> {
    let mut first_fault = None;
    for ending in GIF_ENDINGS {
        match count_gif_frames(bytes.chain(ending)) {
            Ok(frame_count) => return Ok((frame_count, ending)),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    Err(first_fault.unwrap_or_else(Fault::ends_early))
}

fn count_gif_frames(file: impl Read) -> Result<usize, Fault> {
    let describe = |error| match error {
        gif::DecodingError::UnexpectedEof | gif::DecodingError::Io(_) => Fault::ends_early(),
        other => Fault::Damaged(other.to_string()),
    };
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut reader = options.read_info(file).map_err(describe)?;
    let mut frame_count = 0;
    let mut pixels = 0;
    while let Some(frame) = reader.next_frame_info().map_err(describe)? {
        frame_count += 1;
        // A frame may be larger than the canvas, and is decoded whole.
        pixels += usize::from(frame.width) * usize::from(frame.height);
        check_animation(frame_count, pixels)?;
    }
    Ok(frame_count)
}

pub fn measure_webp(bytes: &[u8]) -> Result<Extent, Fault> {
    let (width, height) = WebPDecoder::new(Cursor::new(bytes))?.dimensions();
    Extent::new(width as usize, height as usize, webp_headers(bytes)?.num_frames().max(1) as usize)
}

pub fn decode_webp(bytes: &[u8]) -> Result<Picture, Fault> {
    if is_webp_cut_short(bytes) {
        return Err(Fault::ends_early());
    }
    let mut headers = webp_headers(bytes)?;
    let metadata =
        Metadata::new(headers.exif_metadata().unwrap_or_default(), headers.icc_profile().unwrap_or_default());
    let decoder = WebPDecoder::new(Cursor::new(bytes))?;
    if !decoder.has_animation() {
        return Ok(Picture::from_image(Format::WebP, metadata.apply(DynamicImage::from_decoder(decoder)?)));
    }
    read_frames(Format::WebP, decoder.into_frames(), |pixels| metadata.apply(pixels.into()))
}

/// The `image` crate does not pass on the number of frames, or a limit on the metadata.
fn webp_headers(bytes: &[u8]) -> Result<image_webp::WebPDecoder<Cursor<&[u8]>>, Fault> {
    let mut headers = image_webp::WebPDecoder::new(Cursor::new(bytes))
        .map_err(|error| Fault::Damaged(error.to_string()))?;
    headers.set_memory_limit(bytes.len());
    Ok(headers)
}

/// The decoder would play an animation that has lost its last frames, so the length in the header is checked.
fn is_webp_cut_short(bytes: &[u8]) -> bool {
    let [_, _, _, _, a, b, c, d, ref content @ ..] = *bytes else { return true };
    let stated_length = u32::from_le_bytes([a, b, c, d]) as usize;
    // The last byte may be mere padding.
    content.len() + 1 < stated_length
}

fn read_frames(
    format: Format,
    frames: Frames,
    image_of: impl Fn(RgbaImage) -> Image,
) -> Result<Picture, Fault> {
    let mut timed_frames = Vec::new();
    for frame in frames {
        let frame = frame?;
        let duration = frame_duration(frame.delay().into());
        timed_frames.push(AnimationFrame { image: image_of(frame.into_buffer()), duration });
    }
    if timed_frames.is_empty() {
        return Err(Fault::ends_early());
    }
    Ok(Picture::from_frames(format, timed_frames))
}

pub fn frame_duration(delay: Duration) -> Duration {
    if delay > NEGLIGIBLE_DELAY { delay } else { DEFAULT_DELAY }
}

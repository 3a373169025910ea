//! GIF and WebP, which may hold an animation. Their frames are counted before any is decoded.

use std::io::Cursor;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::Orientation;
use image::{AnimationDecoder, DynamicImage, Frames, ImageDecoder};

use super::still::{exif_orientation, turn_upright};
use crate::texture::limits::{check_animation, check_size};
use crate::texture::picture::AnimationFrame;
use crate::texture::{Fault, Format, Picture};

/// As in browsers, a frame with next to no delay lasts a tenth of a second.
const NEGLIGIBLE_DELAY: Duration = Duration::from_millis(10);
const DEFAULT_DELAY: Duration = Duration::from_millis(100);

pub fn decode_gif(bytes: &[u8]) -> Result<Picture, Fault> {
    // Some programs leave out the byte that ends the file. A second one does no harm, since decoding stops at the first.
    const TRAILER: &[u8] = b";";
    let bytes = [bytes, TRAILER].concat();
    let decoder = GifDecoder::new(Cursor::new(&bytes))?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    check_gif_frames(&bytes, width as usize * height as usize)?;
    read_frames(Format::Gif, decoder.into_frames(), Orientation::NoTransforms)
}

/// Damage is passed over here, and left for the decoder to name.
fn check_gif_frames(bytes: &[u8], canvas_pixels: usize) -> Result<(), Fault> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let Ok(mut reader) = options.read_info(bytes) else { return Ok(()) };
    let mut frame_count = 0;
    let mut pixels = 0;
    while let Ok(Some(frame)) = reader.next_frame_info() {
        frame_count += 1;
        pixels += canvas_pixels.max(usize::from(frame.width) * usize::from(frame.height));
        check_animation(frame_count, pixels)?;
    }
    Ok(())
}

pub fn decode_webp(bytes: &[u8]) -> Result<Picture, Fault> {
    let decoder = WebPDecoder::new(Cursor::new(bytes))?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    if is_webp_cut_short(bytes) {
        return Err(Fault::ends_early());
    }

    // The `image` crate does not pass on the number of frames, or a limit on the metadata.
    let mut headers = image_webp::WebPDecoder::new(Cursor::new(bytes))
        .map_err(|error| Fault::Damaged(error.to_string()))?;
    headers.set_memory_limit(bytes.len());
    let orientation = exif_orientation(headers.exif_metadata().unwrap_or_default());
    if !decoder.has_animation() {
        let image = turn_upright(DynamicImage::from_decoder(decoder)?, orientation);
        return Ok(Picture::from_image(Format::WebP, image));
    }
    let frame_count = headers.num_frames() as usize;
    check_animation(frame_count, frame_count.saturating_mul(width as usize * height as usize))?;
    read_frames(Format::WebP, decoder.into_frames(), orientation)
}

/// The decoder would play an animation that has lost its last frames, so the length in the header is checked.
fn is_webp_cut_short(bytes: &[u8]) -> bool {
    let [_, _, _, _, a, b, c, d, ref content @ ..] = *bytes else { return true };
    let stated_length = u32::from_le_bytes([a, b, c, d]) as usize;
    // The last byte may be mere padding.
    content.len() + 1 < stated_length
}

fn read_frames(format: Format, frames: Frames, orientation: Orientation) -> Result<Picture, Fault> {
    let mut timed_frames = Vec::new();
    for frame in frames {
        let frame = frame?;
        let delay = Duration::from(frame.delay());
        let duration = if delay > NEGLIGIBLE_DELAY { delay } else { DEFAULT_DELAY };
        let image = turn_upright(frame.into_buffer().into(), orientation);
        timed_frames.push(AnimationFrame { image, duration });
    }
    if timed_frames.is_empty() {
        return Err(Fault::ends_early());
    }
    Ok(Picture::from_frames(format, timed_frames))
}

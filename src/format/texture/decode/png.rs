//! PNG and animated PNG.
//!
//! Uses the `png` crate, row by row. The `image` crate would refuse a file that lacks only its ending
//! and an animation of 16 bits, and would hold a second copy of the picture.

use std::io::Cursor;
use std::time::Duration;

use image::metadata::Orientation;
use image::{Pixel, Rgba};
use moxcms::{CicpProfile, ColorProfile, MatrixCoefficients, ToneReprCurve};
use png::{BitDepth, BlendOp, ColorType, DecodingError, DisposeOp, FrameControl, Info, InterlaceInfo};

use super::animated::frame_duration;
use super::color_space::{ToSrgb, narrow, widen};
use super::still::{exif_orientation, turned};
use crate::format::texture::image::{TRANSPARENT, texel_from_rgba};
use crate::format::texture::picture::AnimationFrame;
use crate::format::texture::{Extent, Fault, Format, Image, Picture, Quirk};

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

/// A `gAMA` in this range is how most programs label sRGB.
const SRGB_GAMMAS: std::ops::RangeInclusive<f32> = 0.44..=0.47;

pub fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    let (width, height) = decoder(bytes).read_header_info()?.size();
    // A huge row would make the next step fail for lack of memory, with a less helpful message.
    Extent::new(width as usize, height as usize, 1)?;
    Extent::new(width as usize, height as usize, frame_count(decoder(bytes).read_info()?.info()))
}

pub fn decode(bytes: &[u8]) -> Result<Picture, Fault> {
    let mut reader = decoder(bytes).read_info()?;
    let to_srgb = converter_for(reader.info());
    let orientation = exif_orientation(reader.info().exif_metadata.as_deref());
    let mut picture = read_picture(&mut reader, to_srgb.as_ref(), orientation)?;
    if !has_sound_chunks(bytes) {
        picture.quirk = Some(Quirk::BadPngChunk);
    } else if to_srgb.is_some() {
        picture.quirk = Some(Quirk::NotSrgb);
    } else if orientation != Orientation::NoTransforms {
        picture.quirk = Some(Quirk::ExifOrientation);
    }
    Ok(picture)
}

/// For what `Picture::to_png` wrote. It knows no colour profiles, which would make a packed page larger.
pub fn decode_plain(bytes: &[u8]) -> Result<Picture, Fault> {
    read_picture(&mut decoder(bytes).read_info()?, None, Orientation::NoTransforms)
}

fn read_picture(
    reader: &mut Reader,
    to_srgb: Option<&ToSrgb>,
    orientation: Orientation,
) -> Result<Picture, Fault> {
    if reader.info().animation_control.is_some() {
        return Ok(Picture::from_frames(Format::Png, read_animation(reader, to_srgb, orientation)?));
    }
    let size = reader.info().size();
    Ok(Picture::from_image(Format::Png, turned(read_image(reader, size, to_srgb)?, orientation)))
}

fn decoder(bytes: &[u8]) -> png::Decoder<Cursor<&[u8]>> {
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: 256 << 20 });
    decoder.set_ignore_text_chunk(true);
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder
}

fn frame_count(info: &Info) -> usize {
    info.animation_control.map_or(1, |control| control.num_frames.max(1) as usize)
}

/// The chunks are tried in the order of precedence that the PNG standard gives them.
fn converter_for(info: &Info) -> Option<ToSrgb> {
    if let Some(codes) = info.coding_independent_code_points {
        return ToSrgb::new(&ColorProfile::new_from_cicp(CicpProfile {
            color_primaries: codes.color_primaries.try_into().ok()?,
            transfer_characteristics: codes.transfer_function.try_into().ok()?,
            matrix_coefficients: MatrixCoefficients::Identity,
            full_range: true,
        }));
    }
    if let Some(profile) = &info.icc_profile {
        return ToSrgb::from_icc(profile);
    }
    let gamma = info.gama_chunk?.into_value();
    if info.srgb.is_some() || gamma == 0.0 || SRGB_GAMMAS.contains(&gamma) {
        return None;
    }
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    for curve in [&mut profile.red_trc, &mut profile.green_trc, &mut profile.blue_trc] {
        *curve = Some(ToneReprCurve::Parametric(vec![1.0 / gamma]));
    }
    ToSrgb::new(&profile)
}

/// Stops at the last pixel, so the file may end there.
fn read_image(
    reader: &mut Reader,
    (width, height): (u32, u32),
    to_srgb: Option<&ToSrgb>,
) -> Result<Image, Fault> {
    let [width, height] = [width as usize, height as usize];
    let (color_type, depth) = reader.output_color_type();
    let mut texels = vec![TRANSPARENT; width * height];
    let mut read_count = 0;
    while read_count < texels.len() {
        let row = reader.next_interlaced_row()?.ok_or_else(Fault::ends_early)?;
        let row_texels = texels_of_row(row.data(), color_type, depth, to_srgb);
        if let InterlaceInfo::Adam7(pass) = row.interlace() {
            let image_bytes = bytemuck::cast_slice_mut(&mut texels);
            let stride = width * size_of::<u32>();
            png::expand_interlaced_row(
                image_bytes,
                stride,
                bytemuck::cast_slice(&row_texels),
                pass,
                u32::BITS as u8,
            );
        } else {
            texels[read_count..][..width].copy_from_slice(&row_texels);
        }
        read_count += row_texels.len();
    }
    // The rest of the image's data must be sound, unless it is missing.
    match reader.next_row() {
        Ok(_) | Err(DecodingError::IoError(_)) => Ok(Image { width, height, texels }),
        Err(error) => Err(error.into()),
    }
}

fn texels_of_row(row: &[u8], color_type: ColorType, depth: BitDepth, to_srgb: Option<&ToSrgb>) -> Vec<u32> {
    if depth == BitDepth::Eight && to_srgb.is_none() {
        return map_rgba(row, color_type, u8::MAX, texel_from_rgba);
    }
    let samples: Vec<u16> = match depth {
        BitDepth::Sixteen => row.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair)).collect(),
        _ => row.iter().map(|&sample| widen(sample)).collect(),
    };
    match to_srgb {
        Some(to_srgb) => to_srgb.texels(&map_rgba(&samples, color_type, u16::MAX, |pixel| pixel)),
        None => map_rgba(&samples, color_type, u16::MAX, |pixel| texel_from_rgba(pixel.map(narrow))),
    }
}

fn map_rgba<S: Copy, T>(
    samples: &[S],
    color_type: ColorType,
    opaque: S,
    make: impl Fn([S; 4]) -> T,
) -> Vec<T> {
    match color_type.samples() {
        1 => samples.iter().map(|&grey| make([grey, grey, grey, opaque])).collect(),
        2 => samples.as_chunks().0.iter().map(|&[grey, alpha]| make([grey, grey, grey, alpha])).collect(),
        3 => {
            samples.as_chunks().0.iter().map(|&[red, green, blue]| make([red, green, blue, opaque])).collect()
        }
        _ => samples.as_chunks().0.iter().map(|&pixel| make(pixel)).collect(),
    }
}

fn read_animation(
    reader: &mut Reader,
    to_srgb: Option<&ToSrgb>,
    orientation: Orientation,
) -> Result<Vec<AnimationFrame>, Fault> {
    let [width, height] = [reader.info().width as usize, reader.info().height as usize];
    let mut canvas = Image { width, height, texels: vec![TRANSPARENT; width * height] };
    let mut frames = Vec::new();
    for index in 0..frame_count(reader.info()) {
        // A first image with no control chunk is only for programs that cannot animate.
        let control = match reader.info().frame_control {
            Some(control) if index == 0 => control,
            _ => *reader.next_frame_info()?,
        };
        let patch = read_image(reader, (control.width, control.height), to_srgb)?;
        let mut image = canvas.clone();
        paint(&mut image, &patch, &control, |below, above| match control.blend_op {
            BlendOp::Source => above,
            BlendOp::Over => blend(below, above),
        });
        if control.dispose_op != DisposeOp::Previous {
            canvas.clone_from(&image);
        }
        if control.dispose_op == DisposeOp::Background {
            paint(&mut canvas, &patch, &control, |_, _| TRANSPARENT);
        }
        // The standard reads a denominator of 0 as 100.
        let denominator = if control.delay_den == 0 { 100 } else { control.delay_den };
        let delay = Duration::from_secs(control.delay_num.into()) / denominator.into();
        frames.push(AnimationFrame { image: turned(image, orientation), duration: frame_duration(delay) });
    }
    Ok(frames)
}

/// The `png` crate has checked that the patch lies within the canvas.
fn paint(canvas: &mut Image, patch: &Image, control: &FrameControl, mix: impl Fn(u32, u32) -> u32) {
    let rows = canvas.texels.chunks_mut(canvas.width).skip(control.y_offset as usize);
    for (row, patch_row) in rows.zip(patch.texels.chunks(patch.width)) {
        for (below, &above) in row[control.x_offset as usize..].iter_mut().zip(patch_row) {
            *below = mix(*below, above);
        }
    }
}

/// `Rgba::blend` needs only that alpha comes last.
fn blend(below: u32, above: u32) -> u32 {
    let mut pixel = Rgba(below.to_le_bytes());
    pixel.blend(&Rgba(above.to_le_bytes()));
    u32::from_le_bytes(pixel.0)
}

/// Whether the chunks lead to `IEND` with every checksum right, as MLX42's decoder demands.
fn has_sound_chunks(bytes: &[u8]) -> bool {
    const SIGNATURE_LENGTH: usize = 8;
    const NAME_LENGTH: usize = 4;
    let mut rest = &bytes[SIGNATURE_LENGTH..];
    while let Some((length, after_length)) = rest.split_first_chunk()
        && let Some((chunk, after_chunk)) =
            after_length.split_at_checked(NAME_LENGTH.saturating_add(u32::from_be_bytes(*length) as usize))
        && let Some(next) = after_chunk.strip_prefix(&crc32fast::hash(chunk).to_be_bytes())
    {
        if chunk == b"IEND" {
            return true;
        }
        rest = next;
    }
    false
}

impl From<DecodingError> for Fault {
    fn from(error: DecodingError) -> Self {
        match error {
            // The first means that the bytes ran out, and the second that the frames did.
            DecodingError::IoError(_) | DecodingError::Parameter(_) => Self::ends_early(),
            other => Self::Damaged(other.to_string()),
        }
    }
}

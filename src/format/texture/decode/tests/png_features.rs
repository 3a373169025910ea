//! Colour spaces, animation and interlacing.

use std::time::Duration;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ExtendedColorType, ImageEncoder};
use moxcms::{ColorProfile, curve_from_gamma};
use png::{BitDepth, BlendOp, ColorType, DisposeOp, Encoder, ScaledFloat};

use super::texels_of;
use crate::format::texture::{Fault, MARGIN, decode};

/// 200,100,40 in linear light, by the formula of the sRGB standard.
const LINEAR_ORANGE: [u16; 3] = [37_852, 8352, 1391];
const ORANGE: u32 = 0xFFC8_6428;

#[track_caller]
fn assert_near(bytes: &[u8], expected: u32, tolerance: u8) {
    let texel = texels_of(bytes)[0];
    let differences = texel.to_be_bytes().into_iter().zip(expected.to_be_bytes()).map(|(a, b)| a.abs_diff(b));
    assert!(differences.max().unwrap() <= tolerance, "{texel:08X} for {expected:08X}");
}

fn one_pixel_png(color: ColorType, samples: &[u16], chunk_name: &[u8; 4], chunk: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(color);
    encoder.set_depth(BitDepth::Sixteen);
    let mut writer = encoder.write_header().unwrap();
    writer.write_chunk(png::chunk::ChunkType(*chunk_name), chunk).unwrap();
    writer.write_image_data(&Vec::from_iter(samples.iter().flat_map(|sample| sample.to_be_bytes()))).unwrap();
    writer.finish().unwrap();
    bytes
}

fn linear_profile() -> Vec<u8> {
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    for curve in [&mut profile.red_trc, &mut profile.green_trc, &mut profile.blue_trc] {
        *curve = Some(curve_from_gamma(1.0));
    }
    profile.encode().unwrap()
}

fn with_profile(mut encoder: impl ImageEncoder, profile: Vec<u8>, pixel: &[u8], color: ExtendedColorType) {
    encoder.set_icc_profile(profile).unwrap();
    encoder.write_image(pixel, 1, 1, color).unwrap();
}

#[test]
fn a_png_in_linear_light_is_converted_however_it_says_so() {
    let linear_gamma = ScaledFloat::new(1.0).into_scaled().to_be_bytes();
    assert_near(&one_pixel_png(ColorType::Rgb, &LINEAR_ORANGE, b"gAMA", &linear_gamma), ORANGE, 1);
    assert_near(&one_pixel_png(ColorType::Rgb, &LINEAR_ORANGE, b"cICP", &[1, 8, 0, 1]), ORANGE, 1);
    // A dark grey would be lost if the samples were cut to eight bits first. Alpha is not converted.
    assert_near(
        &one_pixel_png(ColorType::GrayscaleAlpha, &[99, 0x4040], b"gAMA", &linear_gamma),
        0x4005_0505,
        0,
    );

    let mut rgb = Vec::new();
    let pixel = bytemuck::cast_slice(&LINEAR_ORANGE);
    with_profile(PngEncoder::new(&mut rgb), linear_profile(), pixel, ExtendedColorType::Rgb16);
    assert_near(&rgb, ORANGE, 1);

    let mut grey = Vec::new();
    let profile = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    with_profile(
        PngEncoder::new(&mut grey),
        profile,
        &LINEAR_ORANGE[1].to_ne_bytes(),
        ExtendedColorType::L16,
    );
    assert_near(&grey, 0xFF64_6464, 1);
}

#[test]
fn jpeg_and_webp_follow_their_profiles_too() {
    let [mut jpeg, mut webp] = [const { Vec::new() }; 2];
    let pixel = [147, 32, 5];
    with_profile(
        JpegEncoder::new_with_quality(&mut jpeg, 100),
        linear_profile(),
        &pixel,
        ExtendedColorType::Rgb8,
    );
    with_profile(WebPEncoder::new_lossless(&mut webp), linear_profile(), &pixel, ExtendedColorType::Rgb8);
    assert_near(&jpeg, ORANGE, 6);
    assert_near(&webp, ORANGE, 2);
}

#[test]
fn srgb_and_unusable_color_spaces_leave_the_pixels_as_they_are() {
    for gamma in [45_455u32, 45_000, 0] {
        let png = one_pixel_png(ColorType::Rgb, &[0xC8C8, 0x6464, 0x0808], b"gAMA", &gamma.to_be_bytes());
        assert_near(&png, 0xFFC8_6408, 0);
    }
    for profile in [ColorProfile::new_srgb().encode().unwrap(), b"not a profile".to_vec()] {
        let mut png = Vec::new();
        with_profile(PngEncoder::new(&mut png), profile, &[200, 100, 40], ExtendedColorType::Rgb8);
        assert_near(&png, ORANGE, 0);
    }
}

/// Each frame is `(x, grey, alpha, blend, dispose)`: one pixel of a canvas of two. The still picture is no frame.
fn animated_png(depth: BitDepth, frames: &[(u32, u8, u8, BlendOp, DisposeOp)]) -> Vec<u8> {
    let pixel = |grey: u8, alpha: u8| [grey, alpha].map(|sample| vec![sample; depth as usize / 8]).concat();
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(ColorType::GrayscaleAlpha);
    encoder.set_depth(depth);
    encoder.set_animated(frames.len() as u32, 0).unwrap();
    encoder.set_sep_def_img(true).unwrap();
    encoder.set_frame_delay(1, 5).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&pixel(99, 255).repeat(2)).unwrap();
    writer.set_frame_dimension(1, 1).unwrap();
    for &(x, grey, alpha, blend, dispose) in frames {
        writer.set_frame_position(x, 0).unwrap();
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(&pixel(grey, alpha)).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

#[test]
fn an_animated_png_plays_with_each_way_to_blend_and_dispose() {
    let frames = [
        (0, 0x10, 255, BlendOp::Source, DisposeOp::None),
        (1, 0x20, 255, BlendOp::Source, DisposeOp::Background),
        (1, 0x30, 255, BlendOp::Over, DisposeOp::Previous),
        (0, 0x40, 0, BlendOp::Over, DisposeOp::None),
        (0, 0x50, 0, BlendOp::Source, DisposeOp::None),
    ];
    let expected =
        [[0xFF101010, 0], [0xFF101010, 0xFF202020], [0xFF101010, 0xFF303030], [0xFF101010, 0], [0x505050, 0]];
    for depth in [BitDepth::Eight, BitDepth::Sixteen] {
        let bytes = animated_png(depth, &frames);
        let picture = decode(&bytes).unwrap();
        for turn in 0..6 {
            let frame = picture.cutout(Duration::from_millis(200 * turn as u64 + 199));
            assert_eq!(frame.texels()[MARGIN..][..2], expected[turn % 5], "{depth:?} {turn}");
        }
        assert_eq!(decode(&bytes[..bytes.len() - 60]).unwrap_err(), Fault::ends_early());
    }
}

#[test]
fn an_animated_png_is_held_to_the_limit_on_frames() {
    let with_frames =
        |count| animated_png(BitDepth::Eight, &vec![(0, 0, 0, BlendOp::Source, DisposeOp::None); count]);
    assert_eq!(decode(&with_frames(10_000)).unwrap().timed_frames().count(), 10_000);
    assert_eq!(decode(&with_frames(10_001)).unwrap_err(), Fault::TooManyFrames);
}

#[test]
fn an_interlaced_png_holds_the_same_picture() {
    let plain = include_bytes!("../../../../../tests/pictures/quarters.png");
    assert_eq!(
        texels_of(include_bytes!("../../../../../tests/pictures/quarters-interlaced.png")),
        texels_of(plain)
    );
}

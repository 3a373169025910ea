use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use image::codecs::gif::GifEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{Delay, Frame, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use proptest::prelude::*;

use super::texels_of;
use crate::format::texture::limits::MAX_FRAMES;
use crate::format::texture::{Fault, Format, Image, MARGIN, Picture, decode, decode_file};
use crate::testing::seeded;

const FORMATS: [ImageFormat; 6] = [
    ImageFormat::Png,
    ImageFormat::Bmp,
    ImageFormat::Jpeg,
    ImageFormat::Gif,
    ImageFormat::WebP,
    ImageFormat::Tga,
];
const FRAME_MILLISECONDS: u8 = 50;

fn decode_named_tga(bytes: &[u8]) -> Result<Picture, Fault> {
    decode_file(Path::new("wall.TGA"), bytes)
}

fn encode(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn orange_stripes(format: ImageFormat, width: u32, height: u32) -> Vec<u8> {
    encode(&RgbImage::from_fn(width, height, |x, _| Rgb([200, 100, (x % 2) as u8])), format)
}

/// Each frame is one pixel, whose red is the frame's index.
fn animated_gif(frame_count: u8) -> Vec<u8> {
    let mut frames = Vec::new();
    for index in 0..frame_count {
        let pixel = RgbaImage::from_pixel(1, 1, Rgba([index, 0, 0, 255]));
        frames.push(Frame::from_parts(pixel, 0, 0, Delay::from_numer_denom_ms(FRAME_MILLISECONDS.into(), 1)));
    }
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes).encode_frames(frames).unwrap();
    bytes
}

fn gif_of_empty_frames(frame_count: usize) -> Vec<u8> {
    let header = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xFF\xFF\xFF".to_vec();
    let frame = b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0";
    [header, frame.repeat(frame_count), b";".to_vec()].concat()
}

fn riff_chunk(name: &[u8; 4], content: &[u8]) -> Vec<u8> {
    let padding = vec![0; content.len() % 2];
    [name, &(content.len() as u32).to_le_bytes(), content, &padding].concat()
}

/// The frames are those of `animated_gif`, in the corner of a square canvas.
fn animated_webp(frame_count: usize, canvas_side: u32) -> Vec<u8> {
    const RIFF_HEADER_LENGTH: usize = 12;
    const ANIMATION_FLAG: &[u8] = &[2, 0, 0, 0];
    const NO_BLENDING: u8 = 2;
    let side = &(canvas_side - 1).to_le_bytes()[..3];
    let mut content = b"WEBP".to_vec();
    content.extend(riff_chunk(b"VP8X", &[ANIMATION_FLAG, side, side].concat()));
    content.extend(riff_chunk(b"ANIM", &[0; 6]));
    for index in 0..frame_count {
        let still = encode(&RgbImage::from_pixel(1, 1, Rgb([index as u8, 0, 0])), ImageFormat::WebP);
        let position_and_size = [0; 12].as_slice();
        let timing = &[FRAME_MILLISECONDS, 0, 0, NO_BLENDING];
        content
            .extend(riff_chunk(b"ANMF", &[position_and_size, timing, &still[RIFF_HEADER_LENGTH..]].concat()));
    }
    riff_chunk(b"RIFF", &content)
}

#[test]
fn every_format_loads_at_an_odd_size_and_is_refused_when_cut_short() {
    for format in FORMATS {
        let bytes = orange_stripes(format, 301, 55);
        let picture = decode_named_tga(&bytes).unwrap();
        let [alpha, red, green, _] = picture.image().texels[0].to_be_bytes();
        assert_eq!(picture.size, [301, 55], "{format:?}");
        assert!(alpha == 255 && red.abs_diff(200) < 4 && green.abs_diff(100) < 4, "{format:?}");
        assert!(decode_named_tga(&bytes[..bytes.len() * 9 / 10]).is_err(), "{format:?}");
    }
}

#[test]
fn an_animation_plays_and_loops() {
    for bytes in [animated_gif(3), animated_webp(3, 1)] {
        let picture = decode(&bytes).unwrap();
        let red_at = |time| picture.cutout(Duration::from_millis(time)).texels()[MARGIN].to_be_bytes()[1];
        assert_eq!([0, 49, 50, 149, 150].map(red_at), [0, 0, 1, 2, 0], "{}", picture.format);
        assert_eq!(picture.next_frame_in(Duration::from_millis(60)), Some(Duration::from_millis(40)));
    }
}

#[test]
fn a_file_may_lack_its_ending_but_no_pixels() {
    // A PNG ends in two checksums and a chunk of 12 bytes, and this BMP in two bytes of padding.
    let endings =
        [(ImageFormat::Gif, 2), (ImageFormat::Png, 20), (ImageFormat::Jpeg, 2), (ImageFormat::Bmp, 2)];
    let noise =
        RgbImage::from_fn(10, 9, |x, y| Rgb([x * 77 + y * 31, x * y * 13, y * 99].map(|sum| sum as u8)));
    for (format, ending_length) in endings {
        let bytes = encode(&noise, format);
        let whole = texels_of(&bytes);
        for length in 1..bytes.len() {
            match decode(&bytes[..length]) {
                Ok(picture) => assert_eq!(picture.image().texels, whole, "{format:?} {length}"),
                Err(fault) => assert!(length < bytes.len() - ending_length, "{format:?} {length} {fault}"),
            }
        }
    }
}

#[test]
fn a_webp_that_has_lost_its_last_frame_is_cut_short() {
    let length_of_two_frames = animated_webp(2, 1).len();
    assert_eq!(decode(&animated_webp(3, 1)[..length_of_two_frames]).unwrap_err(), Fault::ends_early());
}

#[test]
fn the_size_is_held_against_the_limits_from_the_headers() {
    for format in FORMATS {
        assert_eq!(decode_named_tga(&orange_stripes(format, 8192, 1)).unwrap().size, [8192, 1]);
        assert_eq!(
            decode_named_tga(&orange_stripes(format, 8193, 1)).unwrap_err(),
            Fault::SideTooLarge(8193, 1)
        );
    }
    let mut bmp = orange_stripes(ImageFormat::Bmp, 1, 1);
    bmp[18..22].copy_from_slice(&70_000u32.to_le_bytes());
    assert_eq!(decode(&bmp).unwrap_err(), Fault::SideTooLarge(70_000, 1));
}

#[test]
fn frames_are_held_against_the_limits_from_the_headers() {
    assert_eq!(decode(&gif_of_empty_frames(MAX_FRAMES)).unwrap().timed_frames().count(), MAX_FRAMES);
    assert_eq!(decode(&gif_of_empty_frames(MAX_FRAMES + 1)).unwrap_err(), Fault::TooManyFrames);
    assert_eq!(decode(&animated_webp(MAX_FRAMES + 1, 1)).unwrap_err(), Fault::TooManyFrames);

    let mut gif = animated_gif(5);
    gif[6..10].copy_from_slice(&[4096u16.to_le_bytes(); 2].concat());
    assert_eq!(decode(&gif).unwrap_err(), Fault::TooManyPixels);
    assert_eq!(decode(&animated_webp(5, 4096)).unwrap_err(), Fault::TooManyPixels);
}

#[test]
fn a_million_frames_are_refused_before_the_memory_is_taken() {
    let bytes = gif_of_empty_frames(1_000_000);
    let memory = allocation_counter::measure(|| assert!(decode(&bytes).unwrap_err().is_too_large()));
    assert!(memory.bytes_max < 2 * bytes.len() as u64, "{memory:?}");
}

/// The four quarters are greys that grow lighter in reading order.
fn quarters_with_exif(mut encoder: impl ImageEncoder, exif: Vec<u8>) {
    let image = RgbImage::from_fn(32, 16, |x, y| Rgb([(x / 16 + y / 8 * 2) as u8 * 64 + 32; 3]));
    encoder.set_exif_metadata(exif).unwrap();
    image.write_with_encoder(encoder).unwrap();
}

fn corners(image: &Image) -> [u32; 4] {
    let indices = [0, image.width - 1, image.texels.len() - image.width, image.texels.len() - 1];
    indices.map(|index| image.texels[index])
}

#[test]
fn all_eight_exif_orientations_are_applied_in_every_format_that_has_them() {
    let expected_quarters = [
        [0, 1, 2, 3],
        [1, 0, 3, 2],
        [3, 2, 1, 0],
        [2, 3, 0, 1],
        [0, 2, 1, 3],
        [2, 0, 3, 1],
        [3, 1, 2, 0],
        [1, 3, 0, 2],
    ];
    for (orientation, expected) in (1..).zip(expected_quarters) {
        let before_value = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice();
        let exif = [before_value, &[orientation], &[0; 6]].concat();
        let mut files = [const { Vec::new() }; 4];
        quarters_with_exif(JpegEncoder::new(&mut files[0]), exif.clone());
        quarters_with_exif(PngEncoder::new(&mut files[1]), exif.clone());
        quarters_with_exif(WebPEncoder::new_lossless(&mut files[2]), exif.clone());
        quarters_with_exif(WebPEncoder::new_lossless(&mut files[3]), [b"Exif\0\0", &exif[..]].concat());
        for bytes in files {
            let picture = decode(&bytes).unwrap();
            let quarters = corners(picture.image()).map(|texel| texel as u8 / 64);
            assert_eq!(quarters, expected, "{} {orientation}", picture.format);
            assert_eq!(picture.size, if orientation <= 4 { [32, 16] } else { [16, 32] });
        }
    }
}

/// A picture of one column and two rows. A `body` with a palette starts with two colours of 24 bits.
fn tga(image_type: u8, bits_per_pixel: u8, descriptor: u8, body: &[u8]) -> Vec<u8> {
    let has_palette = image_type % 8 == 1;
    let palette = if has_palette { [0, 0, 2, 0, 24] } else { [0; 5] };
    let origin_and_size = [0, 0, 0, 0, 1, 0, 2, 0];
    [
        &[0, has_palette.into(), image_type][..],
        &palette,
        &origin_and_size,
        &[bits_per_pixel, descriptor],
        body,
    ]
    .concat()
}

#[test]
fn each_variant_of_tga_is_read() {
    const FROM_THE_TOP: u8 = 0x20;
    let white_above_black = [
        tga(2, 24, 0, &[0, 0, 0, 255, 255, 255]),
        tga(2, 24, FROM_THE_TOP, &[255, 255, 255, 0, 0, 0]),
        tga(2, 32, 8, &[0, 0, 0, 255, 255, 255, 255, 255]),
        tga(2, 32, 0, &[0, 0, 0, 0, 255, 255, 255, 0]),
        tga(2, 16, 1, &[0, 0, 255, 127]),
        tga(3, 8, 0, &[0, 255]),
        tga(1, 8, 0, &[255, 255, 255, 0, 0, 0, 1, 0]),
        tga(9, 8, 0, &[255, 255, 255, 0, 0, 0, 128, 1, 128, 0]),
        tga(10, 24, 0, &[1, 0, 0, 0, 255, 255, 255]),
        tga(11, 8, 0, &[128, 0, 128, 255]),
    ];
    for bytes in white_above_black {
        assert_eq!(decode_named_tga(&bytes).unwrap().image().texels, [0xFFFF_FFFF, 0xFF00_0000], "{bytes:?}");
        assert_eq!(decode_file(Path::new("wall.png"), &bytes).unwrap_err(), Fault::NoImage);
    }
}

#[test]
fn a_tga_is_not_mistaken_for_what_its_bytes_spell_nor_other_content_for_a_tga() {
    let xpm = br#""1 1 1 1", ". c red", ".""#;
    assert_eq!(decode_named_tga(&tga(3, 8, 0, xpm)).unwrap().format, Format::Tga);
    assert_eq!(decode_named_tga(xpm).unwrap().format, Format::Xpm);
    assert_eq!(decode_named_tga(b"some notes on the level").unwrap_err(), Fault::NoImage);
}

fn any_small_file() -> impl Strategy<Value = Vec<u8>> {
    let mut files = FORMATS.map(|format| orange_stripes(format, 5, 3)).to_vec();
    files.extend([animated_gif(2), animated_webp(2, 3)]);
    prop::sample::select(files)
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// The new bytes are small, since a large size that is still within the limits would only be slow.
    #[test]
    fn a_mangled_file_gives_a_whole_picture_or_a_fault(
        mut bytes in any_small_file(),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..4u8, 250..=255u8]), 1..4),
    ) {
        for (position, new_byte) in changes {
            *position.get_mut(&mut bytes) = new_byte;
        }
        if let Ok(picture) = decode_named_tga(&bytes) {
            prop_assert_eq!(picture.image().texels.len(), picture.size[0] * picture.size[1]);
        }
    }
}

#[test]
fn files_from_other_programs_hold_the_same_picture() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures");
    let read = |name: &str| decode_file(Path::new(name), &std::fs::read(folder.join(name)).unwrap()).unwrap();
    let expected = read("quarters.png");
    assert_eq!(read("quarters.webp").image(), expected.image());
    assert_eq!(read("quarters.tga").image(), expected.image());

    // JPEG is lossy, so only the corners are compared, and only nearly.
    let jpeg = read("quarters-turned.jpg");
    assert_eq!(jpeg.size, expected.size);
    for (texel, expected_texel) in corners(jpeg.image()).into_iter().zip(corners(expected.image())) {
        for (channel, expected_channel) in texel.to_be_bytes().into_iter().zip(expected_texel.to_be_bytes()) {
            assert!(channel.abs_diff(expected_channel) < 8, "{texel:X} for {expected_texel:X}");
        }
    }
}

//! A texture in one of the two text formats is decoded, laid out for drawing, exported and decoded again.

use std::time::Duration;

use crate::format::texture::{self, Format, Image, Picture};
use crate::level::export::TextureFormat;

const MAX_SIDE: usize = 8192;
const OPAQUE: u32 = 0xFF00_0000;

/// The input is the texture's file.
pub fn fuzz_xpm(input: &[u8]) {
    // Other crates decode the binary formats.
    if image::guess_format(input).is_ok() {
        return;
    }
    let picture = match texture::decode(input) {
        Ok(picture) => picture,
        Err(fault) => return assert!(!fault.to_string().contains(char::is_control), "{fault:?}"),
    };
    let image = picture.image();
    assert!(matches!(picture.format, Format::Xpm | Format::Xpm42));
    assert_eq!(picture.size, [image.width, image.height]);
    assert!(picture.size.iter().all(|side| (1..=MAX_SIDE).contains(side)), "{:?}", picture.size);
    assert_eq!(image.texels.len(), image.width * image.height);
    assert!(image.texels.len() < input.len(), "the file is too short to hold its picture");

    lay_out_for_drawing(&picture);
    assert_export_reads_back(image);
}

fn lay_out_for_drawing(picture: &Picture) {
    picture.wall(Duration::ZERO);
    picture.flat(Duration::ZERO);
    picture.cutout(Duration::ZERO);
    assert_eq!(picture.next_frame_in(Duration::ZERO), None);
    assert_eq!(picture.mean_color() & OPAQUE, 0);
}

fn assert_export_reads_back(image: &Image) {
    let opaque = Image::from_fn(image.width, image.height, |x, y| image.texels[y * image.width + x] | OPAQUE);
    let copy = texture::decode(&TextureFormat::Xpm.encode(&opaque)).expect("the export can be read");
    assert_eq!(copy.quirk, None);
    assert_eq!(copy.size, [image.width, image.height]);
    assert!(copy.image().texels == opaque.texels, "the export has other colours");
}

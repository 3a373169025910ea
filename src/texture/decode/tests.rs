use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, Rgb, RgbImage, Rgba};
use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

const XPM: &str = "/* XPM */\nstatic char *a[] = {\n\"2 2 4 1\",\n\"a c #C04020\",\n\"  c None\",\n\"b s sky c Light Blue\",\n\"/ g gray50\",\n\"a \",\n\"b/\"\n};\n";
const XPM42: &str = "!XPM42\n2 2 2 1 c\na #C04020FF\n  #20408080\na \n a\n";

fn texels(bytes: impl AsRef<[u8]>) -> Vec<u32> {
    decode(bytes.as_ref()).unwrap().image().texels.clone()
}

fn fault(bytes: impl AsRef<[u8]>) -> String {
    decode(bytes.as_ref()).unwrap_err().to_string()
}

fn encoded(format: ImageFormat, width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(width, height, |x, _| Rgb([200, 100, (x % 2) as u8]))
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

#[test]
fn an_xpm_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{XPM}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        XPM.replace('\n', "\r\n"),
        XPM.replace('\n', "\r"),
        XPM.replace('\n', "\n\n"),
        XPM.replace("/* XPM */", "My \"wall\""),
        XPM.replace("*a[]", "* my wall.xpm[]").replace("\",", "\" /* \"x\" */"),
        XPM.replace("2 2 4 1", " 2 2 4 1 0 0 XPMEXT").replace("\n};", ",\n"),
        XPM.replace("#C04020", "#C0C040402020").replace("None", "none"),
        XPM.replace("\"a ", "\"\\ "),
        format!("\u{feff}{XPM}"),
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain([XPM.into(), utf16]) {
        assert_eq!(texels(&bytes), [0xFFC04020, 0, 0xFFADD8E6, 0xFF7F7F7F], "{}", bytes.escape_ascii());
    }
}

#[test]
fn an_xpm42_keeps_its_spaces() {
    for text in [XPM42.into(), XPM42.replace('\n', "\r\n")] {
        assert_eq!(texels(text), [0xFFC04020, 0x80204080, 0x80204080, 0xFFC04020]);
    }
    assert_eq!(texels(XPM42.replace("1 c", "1 m"))[0], 0xFF636363);
}

#[test]
fn a_damaged_xpm_says_where() {
    assert_eq!(fault(XPM.replace("\"b/\"", "")), "is cut short: it has 1 of its 2 rows");
    assert_eq!(fault(XPM.replace("b/", "b")), "is cut short: row 2 has 1 of its 2 pixels");
    assert_eq!(fault(XPM.replace("b/", "bz")), "is damaged: row 2 uses `z`, which is none of its colours");
    assert_eq!(
        fault(XPM.replace("#C04020", "#C0402G")),
        "is damaged: colour 1 of 4, `a c #C0402G`, cannot be read"
    );
}

#[test]
fn every_format_loads_at_an_odd_size_and_is_refused_when_cut_short() {
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Jpeg, ImageFormat::Gif] {
        let bytes = encoded(format, 301, 55);
        let picture = decode(&bytes).unwrap();
        let [alpha, red, green, _] = picture.image().texels[0].to_be_bytes();
        assert!(
            picture.size == [301, 55] && alpha == 255 && red.abs_diff(200) < 4 && green.abs_diff(100) < 4,
            "{format:?}"
        );
        assert!(decode(&bytes[..bytes.len() * 9 / 10]).is_err(), "{format:?}");
    }
}

fn animation(frames: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let frame = |index| {
        Frame::from_parts(
            RgbaImage::from_pixel(1, 1, Rgba([index, 0, 0, 255])),
            0,
            0,
            Delay::from_numer_denom_ms(50, 1),
        )
    };
    GifEncoder::new(&mut bytes).encode_frames((0..frames).map(frame)).unwrap();
    bytes
}

#[test]
fn a_gif_plays_and_loops() {
    let picture = decode(&animation(3)).unwrap();
    let red_at =
        |time| picture.cutout(Duration::from_millis(time)).texels()[crate::texture::MARGIN] >> 16 & 255;
    assert_eq!([0, 49, 50, 149, 150].map(red_at), [0, 0, 1, 2, 0]);
    assert_eq!(picture.next_frame_in(Duration::from_millis(60)), Some(Duration::from_millis(40)));
}

#[test]
fn limits_are_held_from_the_headers() {
    assert_eq!(decode(&encoded(ImageFormat::Png, 8192, 1)).unwrap().size, [8192, 1]);
    assert_eq!(decode(&encoded(ImageFormat::Png, 8193, 1)).unwrap_err(), Fault::SideTooLarge(8193, 1));
    assert_eq!(
        decode(XPM.replace("2 2 4", "2 99999 4").as_bytes()).unwrap_err(),
        Fault::SideTooLarge(2, 99_999)
    );
    let mut gif = animation(5);
    gif[6..10].copy_from_slice(&[0, 16, 0, 16]);
    assert_eq!(decode(&gif).unwrap_err(), Fault::TooManyPixels);
    let mut bmp = encoded(ImageFormat::Bmp, 1, 1);
    bmp[18..22].copy_from_slice(&70_000u32.to_le_bytes());
    assert!(decode(&bmp).unwrap_err().is_too_large());
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_mangled_file_gives_a_whole_picture_or_a_fault(
        text in prop::sample::select(&[XPM, XPM42][..]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, "[ \"\\\\#/*\n0-9a-cé]{0,3}"), 1..5),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (at, removed, added) in changes {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + removed), added.bytes());
        }
        if let Ok(picture) = decode(&bytes) {
            prop_assert_eq!(picture.image().texels.len(), picture.size[0] * picture.size[1]);
        }
    }
}

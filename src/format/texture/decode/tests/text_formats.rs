use proptest::prelude::*;

use super::texels_of;
use crate::format::texture::{Fault, Quirk, decode};
use crate::testing::seeded;

const XPM: &str = r#"/* XPM */
static char *a[] = {
"2 2 4 1",
"a c #C04020",
"  c None",
"b s sky c Light Blue",
"/ g gray50",
"a ",
"b/"
};
"#;
const XPM42: &str = "!XPM42\n2 2 2 1 c\na #C04020FF\n  #20408080\na \n a\n";

fn fault_of(text: String) -> String {
    decode(text.as_bytes()).unwrap_err().to_string()
}

fn in_utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn one_pixel_xpm(definition: &str) -> String {
    format!("\"1 1 1 1\", \". {definition}\", \".\"")
}

#[test]
fn an_xpm_reads_the_same_however_it_was_saved() {
    let variants = [
        XPM.into(),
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
    let expected = [0xFFC04020, 0, 0xFFADD8E6, 0xFF7F7F7F];
    for text in variants {
        assert_eq!(texels_of(&text), expected, "{text}");
    }
    assert_eq!(texels_of(in_utf16(XPM)), expected);
}

#[test]
fn every_form_of_xpm_color_has_its_value() {
    for (value, expected) in [
        ("#None", 0xFF000000),
        ("0000000", 0xFF000000),
        ("C86432", 0xFF000000),
        ("#", 0xFF000000),
        ("no such é", 0xFF000000),
        ("#00C86432", 0xFFC86432),
        ("#FFC86432", 0xFFC86432),
        ("#0xc86432", 0xFFC86432),
        ("#C86432; rust", 0xFFC86432),
        ("#C8643G", 0xFF0C8643),
        ("#FF", 0xFF0000FF),
        ("#FFFFFFFF", 0),
        ("#-1", 0),
        ("#123456789ABCDEF012", 0),
        ("#F80", 0xFFFF8800),
        ("#FFF800000", 0xFFFF8000),
        ("#C8C864643232", 0xFFC86432),
        ("NONE", 0),
        ("green", 0xFF00FF00),
        ("gray", 0xFFBEBEBE),
        ("grey100", 0xFFFFFFFF),
        ("light  blue", 0xFFADD8E6),
    ] {
        assert_eq!(texels_of(one_pixel_xpm(&format!("c {value}"))), [expected], "{value}");
    }
}

#[test]
fn a_symbolic_name_may_be_spelled_like_a_key() {
    for (definition, expected) in [
        ("s c c #C86432", 0xFFC86432),
        ("s g m white", 0xFFFFFFFF),
        ("c #C86432 s c", 0xFFC86432),
        ("s c #C86432", 0xFFC86432),
    ] {
        assert_eq!(texels_of(one_pixel_xpm(definition)), [expected], "{definition}");
    }
}

#[test]
fn what_minilibx_would_misread_is_noted() {
    let quirk_of = |bytes: &[u8]| decode(bytes).unwrap().without_texels().quirk;
    for (definition, expected) in [
        ("c red", None),
        ("s wall m white c #00C86432", None),
        ("c #000", None),
        ("g gray50", Some(Quirk::ColorWithoutKeyC)),
        ("C red", Some(Quirk::ColorWithoutKeyC)),
        ("m white c", Some(Quirk::ColorWithoutKeyC)),
        ("c #F80", Some(Quirk::UnusualHexWidth)),
    ] {
        assert_eq!(quirk_of(one_pixel_xpm(definition).as_bytes()), expected, "{definition}");
    }
    let plain = one_pixel_xpm("c red");
    assert_eq!(quirk_of(format!("\u{feff}/* \"title\" */{plain}").as_bytes()), None);
    assert_eq!(quirk_of(format!("\"title\"{plain}").as_bytes()), Some(Quirk::QuotesBeforeSizes));
    assert_eq!(quirk_of(&in_utf16(&plain)), Some(Quirk::Utf16));
}

#[test]
fn an_xpm42_keeps_its_spaces() {
    for text in [XPM42.into(), XPM42.replace('\n', "\r\n")] {
        assert_eq!(texels_of(text), [0xFFC04020, 0x80204080, 0x80204080, 0xFFC04020]);
    }
    assert_eq!(texels_of(XPM42.replace("1 c", "1 m"))[0], 0xFF636363);
}

#[test]
fn a_damaged_xpm_says_where() {
    assert_eq!(fault_of(XPM.replace("\"b/\"", "")), "is incomplete: it has 1 of its 2 rows");
    assert_eq!(fault_of(XPM.replace("b/", "b")), "is incomplete: row 2 has 1 of its 2 pixels");
    assert_eq!(
        fault_of(XPM.replace("b/", "bz")),
        "is damaged: row 2 uses `z`, which is not one of its colours"
    );
    assert_eq!(fault_of(XPM.replace("c #C04020", "c")), "is damaged: colour 1 of 4, `a c`, cannot be read");
}

#[test]
fn the_limit_on_a_side_is_held_from_the_line_of_sizes() {
    let too_high = XPM.replace("2 2 4", "2 99999 4");
    assert_eq!(decode(too_high.as_bytes()).unwrap_err(), Fault::SideTooLarge(2, 99_999));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn mangled_text_gives_a_whole_picture_or_a_fault(
        text in prop::sample::select(&[XPM, XPM42][..]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, "[ \"\\\\#/*\n0-9a-cé]{0,3}"), 1..5),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (position, removed_count, added) in changes {
            let start = position.index(bytes.len());
            let end = bytes.len().min(start + removed_count);
            bytes.splice(start..end, added.bytes());
        }
        if let Ok(picture) = decode(&bytes) {
            prop_assert_eq!(picture.image().texels.len(), picture.size[0] * picture.size[1]);
        }
    }
}

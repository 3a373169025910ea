//! The rule about textures that cub3d reads, but that the school's graphics libraries do not.

use std::path::Path;

use super::named_textures::textures_where;
use crate::check::rule::{Levels, Severity};
use crate::check::{Example, Findings, Lookup, Rule, RuleInput};
use crate::format::texture::{Format, Picture, Quirk};

pub static UNPORTABLE_TEXTURE: Rule = Rule {
    name: "unportable-texture",
    levels: Levels { by_default: None, under_strict: Severity::Warning },
    summary: "miniLibX and MLX42 would not load a texture correctly",
    explanation: "miniLibX loads XPM, and on macOS also PNG. MLX42 loads PNG and XPM42. An engine picks its loader by \
        the file's extension, so that must agree with the content. Both libraries are stricter than cub3d. In an XPM, \
        write each colour as `c #RRGGBB`. In an XPM42, write it as `#RRGGBBAA`, and end lines with LF. Save a PNG in \
        sRGB.",
    fix: None,
    wrong: Example::Settings("NO xpm-inside.png"),
    right: Example::Settings("NO wall.xpm"),
};

struct Obstacle {
    /// The end of a sentence about the texture.
    description: String,
    help: String,
}

pub fn check(input: &RuleInput, findings: &mut Findings) {
    let obstacle_of = |path: &str, lookup: &Lookup| find_obstacle(Path::new(path), lookup.picture()?);
    for texture in textures_where(input, |path, lookup| obstacle_of(path, lookup).is_some()) {
        if let Some(obstacle) = obstacle_of(&texture.path, texture.lookup) {
            let message = format!("{} {}", texture.quoted_path(), obstacle.description);
            findings.add(&UNPORTABLE_TEXTURE, || texture.problem(message, &obstacle.help));
        }
    }
}

fn find_obstacle(path: &Path, picture: &Picture) -> Option<Obstacle> {
    let format = picture.format;
    if !matches!(format, Format::Xpm | Format::Xpm42 | Format::Png) {
        return Some(Obstacle {
            description: format!("is a {format} image, which miniLibX and MLX42 would not load"),
            help: "export it as XPM for miniLibX, or as PNG for MLX42".into(),
        });
    }
    let is_misnamed = match format {
        // MLX42 looks for these very letters in the path. The other loaders ignore the name.
        Format::Xpm42 => !path.to_string_lossy().contains(".xpm42"),
        _ => Format::of_extension(path).is_some_and(|named_format| named_format != format),
    };
    if is_misnamed && Format::of_extension(path) == Some(format) {
        return Some(Obstacle {
            description: "does not end in `.xpm42` in lower case, so MLX42 would not load it".into(),
            help: "rename the file".into(),
        });
    }
    if is_misnamed {
        return Some(Obstacle {
            description: format!("holds {format}, so miniLibX and MLX42 would not load it as its name says"),
            help: format!("convert the picture, or end its name in `.{}`", format.to_string().to_lowercase()),
        });
    }
    picture.quirk.map(describe_quirk)
}

fn describe_quirk(quirk: Quirk) -> Obstacle {
    let (description, help) = match quirk {
        Quirk::Utf16 => ("is saved as UTF-16, so miniLibX and MLX42 would not load it", "save it as UTF-8"),
        Quirk::QuotesBeforeSizes => (
            "has quoted text before its sizes, so miniLibX would not load it",
            "remove that text, or put it in a comment",
        ),
        Quirk::ColorWithoutKeyC => (
            "has a colour with no `c` key, so miniLibX would not load it",
            "write each colour as in `c #C86432`",
        ),
        Quirk::UnusualHexWidth => (
            "has a colour of 3, 9 or 12 digits, which miniLibX would read as another colour",
            "write each colour with six digits; ImageMagick does so with `-depth 8`",
        ),
        Quirk::MisreadColorName => (
            "has a colour name that miniLibX would draw as black or as another colour",
            "write the colour as in `c #C86432` or `c None`, with no other keys on its line",
        ),
        Quirk::NonAsciiCode => (
            "has a pixel code that is not ASCII, which can crash miniLibX",
            "use only ASCII characters as codes",
        ),
        Quirk::CollidingCodes => (
            "has two pixel codes that miniLibX or MLX42 cannot tell apart, so some pixels would get the wrong colour",
            "export it again with fewer colours",
        ),
        Quirk::Xpm42CarriageReturn => {
            ("has CR or CRLF line ends, so MLX42 would not load it", "end each line with LF alone")
        }
        Quirk::Xpm42FirstLine => (
            "has more than `!XPM42` on or before its first line, so MLX42 would not load it",
            "remove any byte-order mark, spaces and empty lines there",
        ),
        Quirk::Xpm42SecondLine => (
            "has a second line that MLX42 would not read correctly",
            "write `width height colours characters c`, with no leading zeros and at most 10 characters for a pixel",
        ),
        Quirk::Xpm42ColorLine => (
            "has a colour line that MLX42 would refuse",
            "write the code, one space and `#RRGGBBAA`, with no other spaces and no empty lines",
        ),
        Quirk::Xpm42ColorWithoutAlpha => (
            "has a colour with no alpha, which MLX42 would draw as invisible",
            "add `FF` to each colour, as in `#C04020FF`",
        ),
        Quirk::Xpm42RowLength => (
            "has a row of the wrong length, so MLX42 would not load it",
            "remove empty lines, and anything after a row's last pixel",
        ),
        Quirk::BadPngChunk => {
            ("has a damaged or missing chunk, so MLX42 may not load it", "export the picture again")
        }
        Quirk::NotSrgb => (
            "is not sRGB, and MLX42 would draw it without converting its colours",
            "convert the picture to sRGB, and export it again",
        ),
        Quirk::ExifOrientation => (
            "is turned by its EXIF orientation, which MLX42 ignores",
            "turn the pixels themselves; ImageMagick does so with `-auto-orient`",
        ),
    };
    Obstacle { description: description.into(), help: help.into() }
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;
    use super::*;
    use crate::format::texture::decode;

    const PNG: &[u8] = include_bytes!("../../../tests/pictures/quarters.png");
    const JPEG: &[u8] = include_bytes!("../../../tests/pictures/quarters-turned.jpg");
    const GIF: &[u8] = include_bytes!("../../../textures/coin.gif");
    const XPM: &[u8] = br#""1 1 1 1", ". c red", ".""#;
    const GREY_XPM: &[u8] = br#""1 1 1 1", ". g gray50", ".""#;
    const XPM42: &[u8] = b"!XPM42\n1 1 1 1 c\n. #C04020FF\n.\n";

    fn description_of(name: &str, bytes: &[u8]) -> Option<String> {
        Some(find_obstacle(Path::new(name), &decode(bytes).unwrap())?.description)
    }

    #[test]
    fn what_either_library_loads_passes() {
        for (name, bytes) in [("a.png", PNG), ("a.XPM", XPM), ("a", XPM), ("a.xpm42", XPM42)] {
            assert_eq!(description_of(name, bytes), None, "{name}");
        }
    }

    #[test]
    fn each_obstacle_is_named() {
        for (name, bytes, start) in [
            ("a.xpm", PNG, "holds PNG"),
            ("a", XPM42, "holds XPM42"),
            ("a.jpg", JPEG, "is a JPEG"),
            ("a.png", GIF, "is a GIF"),
            ("a.xpm", GREY_XPM, "has a colour with no `c` key"),
        ] {
            assert!(description_of(name, bytes).unwrap().starts_with(start), "{start}");
        }
    }

    #[test]
    fn only_a_strict_check_warns_and_only_once_for_a_path() {
        finds("NO xpm-inside.png");
        strict_finds(
            "
            NO xpm-inside.png
               ^^^^^^^^^^^^^^ unportable-texture: `xpm-inside.png` holds XPM, so miniLibX and MLX42 would not load it as its name says
            SO xpm-inside.png",
        );
    }
}

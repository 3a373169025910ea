//! The rule about textures that cub3d reads, but that the school's graphics libraries do not.

use std::path::Path;

use super::named_textures::textures_where;
use crate::check::rule::{Levels, Severity};
use crate::check::{Example, Findings, Lookup, Rule, RuleInput};
use crate::texture::{Format, Picture, XpmQuirk};

pub static UNPORTABLE_TEXTURE: Rule = Rule {
    name: "unportable-texture",
    levels: Levels { by_default: None, under_strict: Severity::Warning },
    summary: "miniLibX and MLX42 would not load a texture as it is meant",
    explanation: "miniLibX loads XPM, and on macOS also PNG. MLX42 loads PNG and XPM42. An engine picks its loader by \
        the file's extension, so that must agree with the content. An XPM must not be UTF-16, its first quoted string \
        must be its sizes, and each colour needs the key `c` with a name or `#RRGGBB`.",
    fix: None,
    wrong: Example::Settings("NO xpm-inside.png"),
    right: Example::Settings("NO wall.xpm"),
};

struct Obstacle {
    /// This reads as the end of a sentence about the texture.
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
    let is_misnamed = match Format::of_extension(path) {
        Some(named_format) => named_format != format,
        // MLX42 refuses an XPM42 file with any other name. The other loaders ignore the name.
        None => format == Format::Xpm42,
    };
    if is_misnamed {
        return Some(Obstacle {
            description: format!("holds {format}, so miniLibX and MLX42 would not load it as its name says"),
            help: format!("convert the picture, or end its name in `.{}`", format.to_string().to_lowercase()),
        });
    }
    picture.xpm_quirk.map(describe_quirk)
}

fn describe_quirk(quirk: XpmQuirk) -> Obstacle {
    let (description, help) = match quirk {
        XpmQuirk::Utf16 => ("is saved as UTF-16, so miniLibX would not load it", "save it as UTF-8"),
        XpmQuirk::QuotesBeforeSizes => (
            "has quoted text before its sizes, so miniLibX would not load it",
            "remove that text, or put it in a comment",
        ),
        XpmQuirk::ColorWithoutKeyC => (
            "has a colour with no `c` key, so miniLibX would not load it",
            "write each colour as in `c #C86432`",
        ),
        XpmQuirk::UnusualHexWidth => (
            "has a colour of 3, 9 or 12 digits, which miniLibX would read as another colour",
            "write each colour with six digits; ImageMagick does so with `-depth 8`",
        ),
    };
    Obstacle { description: description.into(), help: help.into() }
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;
    use super::*;
    use crate::texture::decode;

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

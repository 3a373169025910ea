//! Warnings about textures: those that the school's libraries refuse or misread, and sheets that are cut wrongly.

use crate::support::*;

const XPM42: &str = "!XPM42\n2 1 2 1 c\n. #C04020FF\n  #000000FF\n. \n";

fn strict_report(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let project = Project::new();
    project.write(name, bytes);
    project.write("a.cub", map(ROOM).replace("north.xpm", name));
    let Outcome { status, out, .. } = project.run("check --strict --format short a.cub");
    assert_eq!(status, 0, "{out}");
    out
}

#[track_caller]
fn assert_warns(name: &str, bytes: impl AsRef<[u8]>, words: &str) {
    let out = strict_report(name, bytes);
    assert!(out.contains("warning[unportable-texture]") && out.contains(words), "{words}: {out}");
}

#[track_caller]
fn assert_passes(name: &str, bytes: impl AsRef<[u8]>) {
    assert_eq!(strict_report(name, bytes), "Checked 1 map: no problems\n");
}

#[test]
fn an_xpm42_is_held_to_what_mlx42_reads() {
    for text in [XPM42, XPM42.trim_end_matches('\n'), &format!("{XPM42}\n\n"), &XPM42.replace("1 c", "1 m")] {
        assert_passes("a.xpm42", text);
    }
    assert_warns("a.XPM42", XPM42, "`.xpm42`");
    for (text, words) in [
        (XPM42.replace('\n', "\r\n"), "CRLF"),
        (format!("\u{feff}{XPM42}"), "`!XPM42`"),
        (format!("\n{XPM42}"), "`!XPM42`"),
        (XPM42.replace("1 c", "1"), "second line"),
        (XPM42.replace("1 c", "1 C"), "second line"),
        (XPM42.replace("C04020FF", "C04020"), "invisible"),
        (XPM42.replace(". #", ".  #"), "colour line"),
        (XPM42.replace("20FF", "20FF "), "colour line"),
        (XPM42.replace("c\n", "c\n\n"), "colour line"),
        (XPM42.replace(". \n", ". .\n"), "row"),
    ] {
        assert_warns("a.xpm42", text, words);
    }
}

#[test]
fn two_codes_that_mlx42_hashes_alike_are_reported() {
    assert_warns("a.xpm42", "!XPM42\n2 1 2 3 c\napm #FF0000FF\nbdp #00FF00FF\napmbdp\n", "cannot tell apart");
}

#[test]
fn an_xpm_is_held_to_what_minilibx_reads() {
    let with_color = |definition: &str| format!("\"1 1 1 1\", \". {definition}\", \".\"");
    for definition in
        ["m white c red", "c #FF0000 m white", "c light blue m white", "c black m black", "c dark slate gray"]
    {
        assert_passes("a.xpm", with_color(definition));
    }
    for definition in
        ["c red m white", "c None s None", "s c c #C86432", "c dark slate blue", "c Light Goldenrod"]
    {
        assert_warns("a.xpm", with_color(definition), "colour name");
    }
    assert_warns("a.xpm", b"\"1 1 1 1\", \"\xE9 c red\", \"\xE9\"", "not ASCII");
    assert_warns("a.xpm", r#""2 1 2 5", "abbbb c red", "bbbbb c blue", "abbbbbbbbb""#, "cannot tell apart");
}

#[test]
fn a_png_is_held_to_what_mlx42_reads() {
    let with_gamma = |gamma: f32| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_source_gamma(png::ScaledFloat::new(gamma));
        encoder.write_header().unwrap().write_image_data(&[50]).unwrap();
        bytes
    };
    let mut plain = with_gamma(0.45455);
    assert_passes("a.png", &plain);
    assert_warns("a.png", with_gamma(1.0), "not sRGB");
    assert_warns("a.png", &plain[..plain.len() - 12], "damaged or missing chunk");
    *plain.last_mut().unwrap() ^= 1;
    assert_warns("a.png", &plain, "damaged or missing chunk");
}

#[test]
fn a_sheet_of_several_rows_needs_columns() {
    for ([width, height], fields, suggestion) in [
        ([64, 64], "frames = 4", Some(2)),
        ([64, 64], "frames = 3", Some(2)),
        ([64, 96], "frames = 4", Some(2)),
        ([96, 64], "frames = 6", Some(3)),
        ([32, 64], "frames = 2", Some(1)),
        ([32, 256], "frames = 8", Some(1)),
        ([64, 64], "frames = 4, columns = 2", None),
        ([64, 64], "frames = 4, columns = 4", None),
        ([64, 64], "frames = 2", None),
        ([128, 32], "frames = 4", None),
        ([64, 48], "frames = 4", None),
        ([8, 64], "frames = 1", None),
    ] {
        for source in ["texture = 't.png'", "key = 'T'"] {
            let project = Project::new();
            image::RgbImage::new(width, height).save(project.path("t.png")).unwrap();
            project.write(
                "cub3d.toml",
                format!("keys.T = 'picture'\ncells.b = {{ is = 'prop', {source}, {fields} }}"),
            );
            project.write("a.cub", format!("T t.png\n{}", map("1111/1Nb1/1111")));
            let Outcome { status, out, .. } = project.run("check a.cub");
            let expected =
                suggestion.map_or("no problems".into(), |count| format!("add `columns = {count}`"));
            assert!(status == 0 && out.contains(&expected), "{width}x{height} {fields}: {out}");
        }
    }
}

#[test]
fn a_row_of_thin_frames_is_told_from_a_sheet_of_the_same_size() {
    type Shape = fn(u32, u32) -> bool;
    let lamp_posts: Shape = |x, y| (6..10).contains(&(x % 16)) || y < 8;
    let coins: Shape = |x, y| (8..24).contains(&(x % 32)) && (8..24).contains(&(y % 32));
    for (shape, summary) in [(lamp_posts, "no problems"), (coins, "1 warning")] {
        let project = Project::with("1111/1Nb1/1111");
        let picture = image::GrayImage::from_fn(128, 64, |x, y| [u8::from(shape(x, y)) * 200].into());
        picture.save(project.path("t.png")).unwrap();
        project.write("cub3d.toml", "cells.b = { is = 'prop', texture = 't.png', frames = 8 }");
        assert!(project.run("check a.cub").out.ends_with(&format!("{summary}\n")), "{summary}");
    }
}

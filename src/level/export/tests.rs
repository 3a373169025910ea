//! Tests of the plain copy. Those that need an outside reader are among the tests of the program.

use std::collections::HashSet;
use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;

use super::*;
use crate::check::{Options, Puzzle, RULES, Zones};
use crate::format::cub::{Map, Role};
use crate::format::texture::{self, Image};
use crate::platform::files::{self, ExportOptions, Loader, Source};
use crate::testing::{Folder, SETTINGS, ragged_rows, seeded, xpm};

const KINDS: &str = "[cells]\n5 = 'wall'\n'~' = 'floor'\nt = 'prop'\nb = { is = 'prop', solid = true }
k = { is = 'item', gives = 'a' }\nl = { is = 'wall', gives = 'a' }\nA = { is = 'door', needs = 'a' }
Y = { is = 'floor', exit = true }\nT = { is = 'floor', leads-to = '~' }\n'%' = { is = 'door', secret = true }";

fn load(folder: &Folder, text: &str, options: Options) -> Level {
    Loader::for_drawing(options).level(&Source::File(folder.path("a.cub")), Arc::new(Map::parse(text.into())))
}

fn allowing_everything() -> Options {
    Options { allow: RULES.to_vec(), ..Options::default() }
}

fn copy_of(text: &str) -> Result<PlainCopy, Unexportable> {
    thread_local!(static FOLDER: Folder = Folder::new());
    FOLDER.with(|folder| {
        folder.write("cub3d.toml", KINDS);
        folder.write("red.xpm", xpm(0xFF0000));
        plain_copy(&load(folder, text, allowing_everything()), "a.cub", TextureOptions::default(), |_| false)
    })
}

fn text_of(copy: &PlainCopy) -> &str {
    str::from_utf8(&copy.map.bytes).unwrap()
}

/// The rows have a `/` between them.
#[track_caller]
fn assert_rows(before: &str, after: &str, changes: &[&str]) {
    let copy = copy_of(&(SETTINGS.to_owned() + &before.replace('/', "\n"))).unwrap();
    assert_eq!(text_of(&copy).split_once("\n\n").unwrap().1.trim_end().replace('\n', "/"), after);
    assert_eq!(copy.changes, changes);
}

#[test]
fn the_settings_take_the_subjects_order_and_spelling() {
    let text = "\u{feff}# Mine\r\nc 1 2 3\r\nea\t\"wall.xpm\"\r\nR 9 9\r\nWE wall.xpm\r\nFT red.xpm\r\nF 9,9,9\r\n\
        SO wall.xpm\r\nNO wall.xpm\r\n111 \r\n1w1\r\n111";
    let copy = copy_of(text).unwrap();
    let expected = "NO ./textures/a_north.xpm\nSO ./textures/a_south.xpm\nWE ./textures/a_west.xpm\n\
        EA ./textures/a_east.xpm\nF 255,0,0\nC 1,2,3\n\n111\n1W1\n111\n";
    assert_eq!(text_of(&copy), expected);
    let changes = [
        "the floor's texture became its mean colour, 255,0,0",
        "left out 1 key: `R`",
        "left out 1 line of comments or other text",
    ];
    assert_eq!(copy.changes, changes);
}

#[test]
fn a_puzzle_becomes_plain_cells() {
    let changes = [
        "1 exit became plain floor",
        "1 key became plain floor",
        "1 locked door became plain floor",
        "1 secret door became plain floor",
        "2 switches became plain wall",
    ];
    assert_rows("1ll1111/1NkA%Y1/1111111", "1111111/1N00001/1111111", &changes);
}

#[test]
fn it_is_told_where_only_a_teleporter_joins_the_level() {
    let teleporter = "1 teleporter became plain floor";
    let cut =
        "without teleporters the level is cut in pieces: 2 cells that only a teleporter reaches became wall";
    let out_of_reach = "1 cell that the player cannot reach became wall";
    assert_rows(
        "111111111/1NT1~0101/111111111",
        "111111111/1N0111111/111111111",
        &[teleporter, cut, out_of_reach],
    );
    assert_rows("11111/1NT~1/11111", "11111/1N001/11111", &[teleporter, "1 cell of other floor became `0`"]);
}

#[test]
fn cells_become_the_subjects() {
    let changes = [
        "1 door became floor",
        "2 items became floor",
        "2 props became floor",
        "1 cell of other floor became `0`",
        "2 cells of other wall became `1`",
    ];
    assert_rows("115511111/1ND22tb~1/111111111", "111111111/1N0000001/111111111", &changes);
    assert_rows(
        "11111/1N1S1/11111",
        "11111/1N111/11111",
        &["1 cell that the player cannot reach became wall"],
    );
}

#[test]
fn the_rows_are_padded_to_a_closed_rectangle() {
    let filled = |count| format!("{count} cells of void became wall, so that the map is a closed rectangle");
    assert_rows("   11/  1N01/1 1111", "111111/111N01/111111", &[&filled(7)]);
    assert_rows("111/1N1/111/ / 11", "111/1N1/111/111/111", &[&filled(4)]);
    assert_rows("1N1/111", "111/1N1/111", &[&filled(3)]);
    assert_rows("11/N1/11", "111/1N1/111", &[&filled(3)]);
}

#[test]
fn a_map_with_errors_or_without_what_the_subject_needs_is_refused() {
    let level = load(&Folder::new(), &format!("{SETTINGS}111\n1N0\n111"), Options::default());
    let refusal = plain_copy(&level, "a.cub", TextureOptions::default(), |_| false).err().unwrap();
    assert_eq!(refusal.to_string(), "the map has 1 error");
    for (from, to, lack) in [
        ("N1", "11", "a spawn"),
        ("SO wall", "SO gone", "a picture for `SO`"),
        ("F 9", "F x", "the floor's colour"),
    ] {
        let text = format!("{SETTINGS}111\n1N1\n111").replace(from, to);
        assert_eq!(copy_of(&text).err(), Some(Unexportable::Lacks(lack.into())));
    }
}

#[test]
fn names_stay_simple() {
    let level = load(&Folder::new(), &format!("{SETTINGS}111\n1N1\n111"), Options::default());
    for (name, map_path, texture_path) in [
        ("My level.2.CUB", "My level.2.cub", "textures/my_level_2_north.xpm"),
        ("lével.cub", "lével.cub", "textures/l_vel-c98813ee_north.xpm"),
        ("hard.v2/one.cub", "hard.v2/one.cub", "textures/hard_v2_one_north.xpm"),
        (".cub", "map.cub", "textures/map_north.xpm"),
    ] {
        let copy = plain_copy(&level, name, TextureOptions::default(), |_| false).unwrap();
        assert_eq!([copy.map.path.as_str(), &copy.textures[0].path], [map_path, texture_path]);
    }
}

fn image_with_colors(side: usize, color_count: usize) -> Image {
    Image::from_fn(side, side, |x, y| 0xFF00_0000 | ((y * side + x) % color_count * 61) as u32)
}

#[test]
fn an_xpm_keeps_every_color_in_the_shortest_codes() {
    for (color_count, code_length) in [(1, 1), (89, 1), (90, 2), (7921, 2), (7922, 3)] {
        let image = image_with_colors(128, color_count);
        let bytes = xpm::encode(&image);
        assert!(
            str::from_utf8(&bytes).unwrap().contains(&format!("\"128 128 {color_count} {code_length}\""))
        );
        let picture = texture::decode(&bytes).unwrap();
        assert!(*picture.image() == image && picture.quirk.is_none(), "{color_count}");
    }
}

#[test]
fn the_size_follows_the_largest_texture() {
    let folder = Folder::new();
    let sizes_with = |north: Image, format: TextureFormat| {
        let size = IVec2::new(north.width as i32, north.height as i32);
        files::save_image(&folder.path("north.bmp"), &north.texels, size).unwrap();
        let text = format!("{}111\n1N1\n111", SETTINGS.replace("NO wall.xpm", "NO north.bmp"));
        let level = load(&folder, &text, Options::default());
        let copy =
            plain_copy(&level, "a.cub", TextureOptions { format, ..Default::default() }, |_| false).unwrap();
        Vec::from_iter(copy.textures.iter().map(|file| texture::decode(&file.bytes).unwrap().size))
    };
    assert_eq!(sizes_with(Image::from_fn(3, 9, |_, _| 0), TextureFormat::Xpm), [[16, 16]; 4]);
    assert_eq!(sizes_with(image_with_colors(257, 20_000), TextureFormat::Png), [[512, 512]; 4]);
}

#[test]
fn many_colors_become_few_that_are_close() {
    assert!(xpm::with_fewer_colors(&image_with_colors(64, xpm::MAX_COLORS)).is_none());
    let image = Image::from_fn(128, 128, |x, y| u32::from_be_bytes([255, x as u8 * 2, y as u8 * 2, 90]));
    let reduced = xpm::with_fewer_colors(&image).unwrap();
    assert!(HashSet::<&u32>::from_iter(&reduced.texels).len() <= xpm::MAX_COLORS);
    let channels = |image: &Image| Vec::from_iter(image.texels.iter().flat_map(|texel| texel.to_be_bytes()));
    let largest_error =
        channels(&image).into_iter().zip(channels(&reduced)).map(|(old, new)| old.abs_diff(new)).max();
    assert!(largest_error < Some(20), "{largest_error:?}");
}

#[test]
fn a_seal_fits_only_the_same_bytes_under_the_same_names() {
    let image = image_with_colors(4, 3);
    for format in [TextureFormat::Xpm, TextureFormat::Png] {
        let plain = format.encode(&image);
        let mut bytes = seal::sealed(&plain, "a.cub", "t");
        let picture = texture::decode(&bytes).unwrap();
        assert!(*picture.image() == image && picture.quirk.is_none());
        assert!(is_sealed(&bytes, "a.cub", "t"));
        assert!(!is_sealed(&bytes, "b.cub", "t") && !is_sealed(&bytes, "a.cub", "u"));
        assert!((0..=plain.len()).all(|length| !is_sealed(&plain[..length], "a.cub", "t")));
        bytes[40] ^= 1;
        assert!(!is_sealed(&bytes, "a.cub", "t"));
    }
}

/// Exports the level, and checks the copy as `--strict` does from its folder.
fn exported_and_checked(level: &Level, source: &Source) -> Level {
    let folder = tempfile::tempdir().unwrap();
    let report = files::export(level, source, "a.cub", folder.path(), &ExportOptions::default()).unwrap();
    let options = Options { strict: true, working_folder: Some(folder.path().into()), ..Options::default() };
    let copy = Source::File(report.map_path);
    Loader::for_checking(options).level(&copy, Arc::new(copy.read().unwrap()))
}

/// The copy has no problem, and the player finds floor and walls in it where the level has them.
#[track_caller]
fn assert_plays_alike(level: &Level, copy: &Level) {
    assert!(copy.report.problems.is_empty(), "{:?}\n{}", copy.report, copy.map.text);
    let (start, facing) = level.map.grid.start().unwrap();
    let (start_of_copy, facing_of_copy) = copy.map.grid.start().unwrap();
    assert_eq!(facing_of_copy, facing);
    let size = level.map.grid.size();
    let zones = Zones::new(&Puzzle::ignored(&level.map.grid));
    for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y))) {
        let role_in_copy = copy.map.grid.role(at + start_of_copy - start);
        assert_eq!(role_in_copy.is_walkable(), zones.is_reached(at), "{at}");
        assert!(level.map.grid.role(at) != Role::Wall || role_in_copy == Role::Wall, "{at}");
    }
}

#[test]
fn every_built_in_level_exports_to_a_strict_map() {
    for source in files::built_in_maps().map(Source::BuiltIn) {
        let level = Loader::for_drawing(Options::default()).level(&source, Arc::new(source.read().unwrap()));
        let copy = exported_and_checked(&level, &source);
        assert_plays_alike(&level, &copy);
        assert_eq!(copy.map.grid.start(), level.map.grid.start());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_rows_export_to_a_strict_map(mut rows in ragged_rows("0000011  D2X", 9), spawn: prop::sample::Index) {
        let floors: Vec<usize> = rows.match_indices('0').map(|(offset, _)| offset).collect();
        prop_assume!(!floors.is_empty());
        let spawn = *spawn.get(&floors);
        rows.replace_range(spawn..=spawn, "E");
        let level = load(&Folder::new(), &format!("{SETTINGS}1\n{rows}1"), allowing_everything());
        assert_plays_alike(&level, &exported_and_checked(&level, &Source::Unnamed));
    }
}

//! What each cell is taken for, and which picture it gets. Every guess is also written as a project file, and read back.

use std::sync::Arc;

use super::project_file_text;
use crate::check::Options;
use crate::format::cub::{Key, KindTexture, Map};
use crate::level::Level;
use crate::platform::files::{Loader, Source};
use crate::testing::{Folder, SETTINGS, xpm, xpm_row};

const FIVE_PATHS: &str = "1.xpm 2.xpm 3.xpm 4.xpm 5.xpm";

/// The rows are separated by `/`.
fn guessed(settings: &str, rows: &str) -> Level {
    let folder = Folder::new();
    for name in ["1", "2", "3", "4", "5", "red", "door", "door_open", "menu", "zombie"] {
        folder.write(&format!("{name}.xpm"), xpm(0));
    }
    folder.write("on_black.xpm", xpm_row(&[0, 9, 0]));
    folder.write("strip.xpm", xpm_row(&[1, 2, 3, 4]));
    let source = Source::File(folder.path("a.cub"));
    let map = Arc::new(Map::parse(format!("{settings}\n{}\n", rows.replace('/', "\n"))));
    let loader = Loader::for_checking(Options { guess: true, ..Options::default() });
    let level = loader.level(&source, map.clone());
    if !level.report.has_errors() {
        let guess = loader.guess_project(&[(source.clone(), map.clone())]);
        folder.write("cub3d.toml", project_file_text(&guess, &["a.cub".into()]));
        let from_file = Loader::for_checking(Options::default()).level(&source, map);
        assert!(!from_file.report.has_errors(), "{:?}", from_file.report);
        for kind in level.map.grid.legend().kinds() {
            assert_eq!(from_file.map.grid.legend().kind_of(kind.symbol), kind);
        }
        assert_eq!(from_file.map.settings, level.map.settings);
        assert_eq!(from_file.map.dialect().inner_space, level.map.dialect().inner_space);
    }
    level
}

/// `lines` come after the usual settings.
#[track_caller]
fn assert_cells(lines: &str, rows: &str, expected: &[&str]) {
    assert_cells_of(&guessed(&format!("{SETTINGS}{lines}"), rows), expected);
}

#[track_caller]
fn assert_cells_of(level: &Level, expected: &[&str]) {
    let mut clauses = level.setup.assumptions.clone();
    clauses.retain(|clause| clause.starts_with('`'));
    assert_eq!(clauses, expected);
    assert!(!level.report.has_errors(), "{:?}", level.report);
}

fn errors_of(level: &Level) -> Vec<&'static str> {
    level.report.errors().map(|problem| problem.rule.name).collect()
}

#[test]
fn repeated_keys_are_frames_unless_they_look_like_a_slip() {
    let frame_count = |lines: &str| {
        let level = guessed(&format!("{SETTINGS}{lines}"), "111/1N1/111");
        (!level.report.has_errors()).then(|| level.textures.frames_of(Key::North).len())
    };
    assert_eq!(frame_count("NO red.xpm\nSO red.xpm\nWE red.xpm\nEA red.xpm"), Some(2));
    assert_eq!(frame_count("NO red.xpm"), None);
    assert_eq!(frame_count("NO red.xpm\nSO red.xpm\nWE red.xpm\nEA red.xpm\nEA gone.xpm"), None);
    assert_eq!(frame_count("NO red.xpm\nSO red.xpm\nWE red.xpm\nEA red.xpm\nF 300,0,0"), None);

    let one_wall = guessed(&SETTINGS.replace("NO wall.xpm", "NO 1.xpm\nNO 2.xpm\nNO 1.xpm"), "111/1N1/111");
    assert_eq!((errors_of(&one_wall).len(), one_wall.textures.frames_of(Key::North).len()), (0, 3));
}

#[test]
fn several_paths_are_numbered_walls_if_the_map_has_their_digits() {
    let settings = SETTINGS.replace("wall.xpm", FIVE_PATHS);
    let level = guessed(&settings, "1114111/1000001/1040501/1000001/102N071/1111111");
    assert_cells_of(&level, &["`2` is a wall", "`4` is a wall", "`5` is a wall", "`7` is a prop"]);
    assert_eq!(level.map.grid.legend().kind_of('5').texture, KindTexture::Numbered(4));

    let with_door = guessed(&settings, "11111/10N01/11311/10001/11111");
    assert_cells_of(&with_door, &["`3` is a door"]);
    assert!(!with_door.map.dialect().numbered_walls);
}

#[test]
fn inner_walls_are_known_by_their_shape() {
    let room = |middle: &str| format!("1111111/1000001/{middle}/1000001/100N001/1111111");
    assert_cells("", &room("1066601"), &["`6` is a wall"]);
    assert_cells("", &room("1066001/1066001"), &["`6` is a wall"]);
    assert_cells("", &room("1XXX101"), &["`X` is a wall"]);
    assert_cells("", "111111111/100000001/16161D161/1000N0001/111111111", &["`6` is a wall"]);
    assert_cells("", "11111/1XXX1/10001/10N01/11111", &["`X` is a prop"]);
    assert_cells("6 red.xpm", &room("1066601"), &["`6` is a wall that shows `6`"]);
    assert_cells("6 on_black.xpm", &room("1066601"), &["`6` is a prop that shows `6`"]);
    assert_cells("", &room("10XDX01"), &["`X` is a wall"]);
    assert_cells("", "11111/10X01/11D11/10X01/10N01/11111", &["`X` is a prop"]);
    assert_cells(
        "6 red.xpm\nA 1.xpm",
        &room("1060A01"),
        &["`6` is a wall that shows `6`", "`A` is a wall that shows `A`"],
    );
    assert_cells("", &room("1060601"), &["`6` is a prop"]);
    assert_cells("", &room("10TTT01"), &["`T` is a prop"]);
    assert_cells("S red.xpm", &room("1066601"), &["`6` is a prop"]);
    assert_cells("", &room("1666661"), &["`6` is a prop"]);
}

#[test]
fn an_inner_wall_never_hides_a_leak() {
    for settings in
        [SETTINGS.into(), SETTINGS.replace("wall.xpm", FIVE_PATHS), format!("{SETTINGS}WALL3 red.xpm")]
    {
        for rows in ["11111/10N01/13331/10000/11111", "11111/10N01/1   1/10000/11111"] {
            assert_eq!(errors_of(&guessed(&settings, rows)), ["leak"], "{settings}{rows}");
        }
    }
}

#[test]
fn a_door_stands_nowhere_but_in_doorways() {
    assert_cells("", "1111111/1N0G0G1/1111101/10G0G01/1111111", &["`G` is a prop"]);
    assert_cells("", "1111111/1N0G001/1111101/10G0G01/1111111", &["`G` is a door"]);
    assert_cells("", "1111111/1N0G001/1111101/10D0G01/1111111", &["`G` is a prop"]);
    assert_cells("", "111111/1N0001/11GG11/100001/111111", &["`G` is a door"]);
    assert_cells("", "11111/1N001/11211/10001/11111", &["`2` is a door"]);
    assert_cells("S red.xpm", "11111/1N001/11211/10001/11111", &[]);
    assert_cells("", "111111/1N0201/111111", &[]);
    assert_cells("", "11111/1N001/1c0d1/10001/11111", &["`c` is a prop", "`d` is a prop"]);
    assert_cells("", "11111/1Nc01/11d11/10001/11111", &["`c` is a prop"]);
    assert_cells("", "11111/1N001/100d1/10001/11111", &[]);
    assert_cells("", "1111111/1ND0V01/11111H1/1111101/1111111", &["`H` is a door", "`V` is a door"]);
}

#[test]
fn a_doors_key_finds_its_cell() {
    let rows = "1111111/1a0t0a1/111a111/100N001/1111111";
    assert_cells("", rows, &["`a` is a prop", "`t` is a prop"]);
    assert_cells("DO red.xpm", rows, &["`a` is a door that shows `DO`", "`t` is a prop"]);
    assert_cells("DO red.xpm", &rows.replace('t', "D"), &["`a` is a prop"]);
    assert_cells(
        "O1 door_open.xpm\nSHUT door.xpm",
        "11111/1ND01/11111",
        &["`D` is a door that shows `SHUT`"],
    );
}

#[test]
fn a_key_that_names_a_cell_or_plainly_belongs_to_it_gives_its_picture() {
    let room = |cell: char| format!("11111/1N001/10{cell}01/10001/11111");
    for (lines, cell, expected) in [
        ("G red.xpm", 'G', "a prop that shows `G`"),
        ("SP H 1.xpm\nSP G red.xpm 1 4", 'G', "a prop that shows `SP G`"),
        ("B_G red.xpm\nGHOST 1.xpm", 'G', "a prop that shows `B_G`"),
        ("WALL1 1.xpm\nWALL2 2.xpm", '2', "a wall that shows `WALL2`"),
        ("NO2 2.xpm\nSO2 3.xpm", '2', "a wall that shows `NO2`"),
        ("2N 2.xpm\n2S 3.xpm", '2', "a wall that shows `2N`"),
        ("IT red.xpm", 'I', "a prop that shows `IT`"),
        ("IMP_WALK 1.xpm\nIMP_HIT 2.xpm", 'i', "a prop that shows `IMP_WALK`"),
        ("EN zombie.xpm", 'Z', "a prop that shows `EN`"),
        ("SPRITE 1.xpm\nSPRITE 2.xpm", '2', "an item that shows `SPRITE`"),
        ("IMP 1.xpm\nICE 2.xpm", 'I', "a prop"),
        ("MN menu.xpm", 'M', "a prop"),
        ("RUN1 1.xpm\nRUN2 2.xpm\nRUN3 3.xpm", '3', "a prop"),
    ] {
        assert_cells(lines, &room(cell), &[&format!("`{cell}` is {expected}")]);
    }
    let with_line = |line: &str| guessed(&format!("{SETTINGS}{line}"), &room('G'));
    assert_eq!(with_line("SP G strip.xpm 4 1").map.grid.legend().kind_of('G').frames, 4);
    assert_eq!(errors_of(&with_line("SP G gone.xpm")), ["missing-texture"]);
}

#[test]
fn a_space_is_a_pillar_if_the_player_can_walk_round_it() {
    for (rows, meaning) in [
        ("111111/100001/10  01/10N001/111111", "a wall"),
        ("111111/100001/11 111/10N001/111111", "floor"),
        ("111111/1    1/1  N01/111111", "floor"),
    ] {
        assert_eq!(
            guessed(SETTINGS, rows).setup.assumptions,
            [format!("a space inside the walls is {meaning}")]
        );
    }
}

//! Tests of guessing, on maps in a real folder.

use std::path::Path;
use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::project_file_text;
use crate::check::Options;
use crate::format::cub::{Key, Map, Role};
use crate::level::Level;
use crate::platform::files::{Loader, Source};
use crate::testing::{Folder, SETTINGS, ragged_rows, seeded};

const ROWS: &str = "111\n1N1\n111\n";

fn guessing() -> Options {
    Options { guess: true, ..Options::default() }
}

fn load(options: Options, path: &Path, text: &str) -> Level {
    Loader::for_checking(options).level(&Source::File(path.into()), Arc::new(Map::parse(text.into())))
}

fn guessed_with(options: Options, text: &str) -> Level {
    thread_local!(static FOLDER: Folder = Folder::new());
    let path = FOLDER.with(|folder| folder.path("a.cub"));
    load(Options { working_folder: path.parent().map(Into::into), ..options }, &path, text)
}

fn guessed(text: &str) -> Level {
    guessed_with(guessing(), text)
}

fn errors_of(level: &Level) -> Vec<&'static str> {
    level.report.errors().map(|problem| problem.rule.name).collect()
}

/// Returns a map with these rows, which are separated by `/`.
fn with_rows(rows: &str) -> String {
    format!("{SETTINGS}{}\n", rows.replace('/', "\n"))
}

#[track_caller]
fn assert_opens(text: &str, assumptions: &[&str]) {
    let level = guessed(text);
    assert_eq!(level.setup.assumptions, assumptions);
    assert_eq!(errors_of(&level), [""; 0]);
}

#[track_caller]
fn assert_refused(text: &str, rule_name: &str) {
    let level = guessed(text);
    assert!(
        errors_of(&level).contains(&rule_name),
        "{:?} with {:?}",
        errors_of(&level),
        level.setup.assumptions
    );
}

/// Loads a case, and asserts that it has errors without a guess and no problems with one.
fn case(name: &str) -> Level {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/dialects").join(name);
    let text = Source::File(path.clone()).read().unwrap().text;
    assert!(load(Options::default(), &path, &text).report.has_errors());
    let level = load(guessing(), &path, &text);
    assert!(level.report.problems.is_empty(), "{:?}", level.report);
    level
}

fn roles_of(level: &Level, symbols: &str) -> Vec<Role> {
    symbols.chars().map(|symbol| level.map.grid.legend().kind_of(symbol).role).collect()
}

#[test]
fn the_six_cases_are_read_as_they_are_meant() {
    let door = case("own-door.cub");
    assert_eq!(roles_of(&door, "7"), [Role::Door]);
    assert!(door.zones.is_reached(IVec2::new(5, 1)));

    let props = case("own-props.cub");
    assert_eq!(roles_of(&props, "tk$s"), [Role::Prop; 4]);
    assert_eq!(Vec::from_iter(props.map.grid.spawns()), [IVec2::new(3, 2)]);

    let walls = case("own-walls.cub");
    assert_eq!(roles_of(&walls, "45"), [Role::Wall; 2]);
    assert_ne!(walls.map.grid.get(IVec2::new(0, 1)), walls.map.grid.get(IVec2::new(4, 1)));

    let keys = case("own-keys.cub");
    assert!(keys.textures.get(&Key::FloorTexture).unwrap().file().unwrap().ends_with("quarters.png"));
    assert_eq!(keys.textures.get(&Key::CeilingTexture).unwrap().picture().unwrap().size, [3, 5]);

    assert_eq!(String::from_iter(case("tab-indent.cub").map.row_symbols(0)), "    11111");

    let room = case("spaces-for-floor.cub");
    assert_eq!(room.map.grid.find(room.map.grid.legend().walkable_cells()).count(), 5 * 3 - 1);
}

#[test]
fn a_cell_is_known_by_where_it_stands() {
    assert_opens(&with_rows("#####/#N0.#/#000#/#####"), &["`#` is a wall", "`.` is a prop"]);
    assert_opens(&with_rows("1111111/1N00001/XXXXX01/1000001/1111111"), &["`X` is a wall"]);
    assert_opens(&with_rows("44444/40404/4Na04/40404/44444"), &["`4` is a wall", "`a` is a door"]);
    assert_opens(&with_rows("11111/1N0é1/10001/11111"), &["`é` is a prop"]);
}

#[test]
fn a_2_is_a_wall_only_among_numbered_walls() {
    assert_opens(&with_rows("12223/1N003/11113"), &["`2` is a wall", "`3` is a wall"]);
    assert_refused(&with_rows("12221/1N001/11111"), "leak");
    assert_refused(&format!("S wall.xpm\n{}", with_rows("12223/1N003/11113")), "leak");
}

#[test]
fn rows_may_have_tabs_of_any_width_or_spaced_cells() {
    assert_opens(&with_rows("\t111/111111111N1/11111111111"), &["tabs are 8 columns wide"]);
    assert_opens(
        &with_rows("1 1 1/1 N 1/1 1 1"),
        &["cells may be separated by spaces, as in the 2019 subject"],
    );
}

#[test]
fn a_key_is_known_by_its_name_and_value() {
    let with_line = |line: &str| format!("{line}\n{SETTINGS}{ROWS}");
    assert_opens(&with_line("FL wall.xpm"), &["the key `FL` sets the floor"]);
    assert_opens(&with_line("SU wall.xpm wall.xpm"), &["the key `SU` names a texture"]);
    assert_opens(&with_line("DO wall.xpm wall.xpm"), &["the key `DO` sets the door"]);
    assert_opens(&with_line("SP wall.xpm 1 2\nSP wall.xpm 3 4"), &["the key `SP` is ignored"]);
    assert_opens(&with_line("DO wall.xpm 64,64 10"), &["the key `DO` sets the door"]);
    assert_opens(&with_line("R 1920x1080"), &["the key `R` is ignored"]);
    assert_opens(&with_line("BACKGROUND wall.xpm"), &["the key `BACKGROUND` names a texture"]);
    assert_opens(&with_line("R wall.xpm"), &["the key `R` names a texture"]);
    assert_opens(&with_line("D 200,100,0"), &["the key `D` is ignored"]);
    assert_opens(&with_line("S ./"), &["the key `S` is ignored"]);
    assert_opens(&with_line("HP 100"), &["the key `HP` is ignored"]);
    assert_opens(&with_line("MUSIC theme.mp3"), &[]);
    assert_refused(&(SETTINGS.replace("NO wall.xpm", "NO wall.xpm 64") + ROWS), "missing-texture");
    assert_refused(&with_line("DO door.xpm"), "missing-texture");
    assert_refused(&with_line("DO wall.xpm door.xpm"), "missing-texture");
}

#[test]
fn the_walls_keys_may_be_respelled_only_all_together() {
    for [north, south, west, east] in
        [["N", "S", "W", "E"], ["NO1", "SO1", "WE1", "EA1"], ["NT", "ST", "WT", "ET"]]
    {
        let keys = SETTINGS.replace("NO", north).replace("SO", south).replace("WE", west).replace("EA", east);
        let level = guessed(&(keys + ROWS));
        let lines =
            [Key::North, Key::South, Key::West, Key::East].map(|key| level.map.setting(key).unwrap().line);
        assert_eq!(lines, [1, 2, 3, 4]);
        assert_eq!(errors_of(&level), [""; 0]);
    }
    assert_refused(&(SETTINGS.replace("NO", "N") + ROWS), "missing-key");
}

#[test]
fn a_rule_is_allowed_for_a_habit_and_not_for_a_slip() {
    assert_opens(&with_rows("111 0/1N1/111"), &["`open-area` is allowed"]);

    assert_opens(&with_rows("111/1N1/111//111"), &["`blank-line-in-map` is allowed"]);
    assert_refused(&with_rows("111/1N1//111"), "blank-line-in-map");

    let repeating = |lines: &str| format!("{SETTINGS}{lines}\n{ROWS}");
    assert_opens(&repeating("DO wall.xpm\nDOOR ./wall.xpm"), &["a repeated key adds frames"]);
    for lines in ["F 90,80,70", "NO ./wall.xpm", "DO wall.xpm\nDO gone.xpm"] {
        assert_refused(&repeating(lines), "duplicate-key");
    }

    assert_opens(&with_rows("1111111/1NSEWN1/1111111"), &["`multiple-spawns` is allowed"]);
    assert_refused(&with_rows("111111/1NSEW1/111111"), "multiple-spawns");
    assert_refused(&with_rows("11111111/1NSEW1N0/11111111"), "leak");

    assert_opens(&format!("WALLS ./\nF 1,2,3\nC 1,2,3\n{ROWS}"), &["`missing-key` is allowed"]);
    assert_opens(ROWS, &["`missing-key` is allowed"]);
    for settings in ["NO wall.xpm\n", "F 1,2,3\n", "FLOR 1,2,300\n"] {
        assert_refused(&format!("{settings}{ROWS}"), "missing-key");
    }

    assert_opens(&with_rows("111/1N1/111//enemy 2.5 3.5"), &["`map-not-last` is allowed"]);
    for rows in ["111/1N1/111/enemy 2.5 3.5", "111/1N1/111//oops"] {
        assert_refused(&with_rows(rows), "map-not-last");
    }
}

#[test]
fn a_guess_excuses_no_wrong_spawn_and_no_prop_in_the_outer_wall() {
    assert_refused(&with_rows("1111/1P01/1001/1111"), "no-spawn");
    assert_refused(&with_rows("11111/1NtS1/11111"), "multiple-spawns");
    assert_refused(&with_rows("1111111/1t0t0t1/10N0001/111t111"), "leak");
}

#[test]
fn under_strict_a_guess_declares_what_the_subject_lacks() {
    let text = format!("DO wall.xpm\n{}", with_rows("111111/1ND021/111111"));
    let level = guessed_with(Options { strict: true, ..guessing() }, &text);
    assert_eq!(level.setup.assumptions, ["the key `DO` sets the door", "`2` is an item", "`D` is a door"]);
    assert_eq!(errors_of(&level), [""; 0]);
}

/// Writes the guess for these maps as a project file, and returns its text and whether each map then opens.
fn verdicts_after_init(maps: &[(&str, String)]) -> (String, Vec<bool>) {
    let folder = Folder::new();
    let read =
        |(name, text): &(&str, String)| (Source::File(folder.path(name)), Arc::new(Map::parse(text.clone())));
    let project_guess =
        Loader::for_checking(Options::default()).guess_project(&Vec::from_iter(maps.iter().map(read)));
    let names: Vec<String> = maps.iter().map(|(name, _)| name.to_string()).collect();
    let file_text = project_file_text(&project_guess, &names);
    folder.write("cub3d.toml", &file_text);
    let mut verdicts = Vec::new();
    for (index, (name, text)) in maps.iter().enumerate() {
        let level = load(Options::default(), &folder.path(name), text);
        assert_eq!(level.setup.project.broken_file, None, "{file_text}");
        assert!(!project_guess.opens(index) || !level.report.has_errors(), "{name}: {file_text}");
        verdicts.push(!level.report.has_errors());
    }
    (file_text, verdicts)
}

#[test]
fn a_key_that_one_map_ignores_still_names_the_picture_of_a_cell_in_another() {
    let rows = with_rows("11111/1N701/11111");
    let (file_text, verdicts) =
        verdicts_after_init(&[("a.cub", format!("DO wall.xpm\n{rows}")), ("b.cub", format!("DO 1\n{rows}"))]);
    assert_eq!(verdicts, [true, true]);
    assert!(file_text.contains("7 = { is = \"door\", key = \"DO\" }"), "{file_text}");
    assert!(!file_text.contains("[keys]"), "{file_text}");
}

#[test]
fn one_maps_numbered_walls_do_not_stop_the_frames_of_another() {
    let numbered = with_rows("121/1N1/111").replace("wall.xpm", "wall.xpm wall.xpm");
    let animated = format!("DO wall.xpm\nDO wall.xpm\n{SETTINGS}{ROWS}");
    let (file_text, verdicts) = verdicts_after_init(&[("a.cub", numbered), ("b.cub", animated)]);
    assert_eq!(verdicts, [true, true]);
    let (_, own_section) = file_text.split_once("[maps.\"a.cub\"]").unwrap();
    assert!(own_section.contains("numbered-walls = true"), "{file_text}");
}

#[test]
fn a_guess_is_offered_where_the_only_error_is_a_leak_through_a_row_that_is_read_as_text() {
    let folder = Folder::new();
    let path = folder.path("a.cub");
    let level = load(Options::default(), &path, &with_rows("678/1N1/111"));
    assert_eq!(errors_of(&level), ["leak"]);
    let offer = Loader::for_checking(Options::default()).working_guess(&Source::File(path), &level);
    assert!(offer.is_some_and(|clauses| clauses.contains(&"`7` is a wall".into())));
}

#[test]
fn no_guess_is_offered_for_rows_alone() {
    let folder = Folder::new();
    let path = folder.path("a.cub");
    let level = load(Options::default(), &path, ROWS);
    assert_eq!(Loader::for_checking(Options::default()).working_guess(&Source::File(path), &level), None);
}

#[test]
fn a_guess_is_offered_where_a_bad_colour_is_a_row() {
    let folder = Folder::new();
    let path = folder.path("a.cub");
    let rows = "C 1,2,3\nF1111\nF 1\nF1111\nF0N01\nF1111\n";
    let text = format!("NO wall.xpm\nSO wall.xpm\nWE wall.xpm\nEA wall.xpm\nFT wall.xpm\n{rows}");
    let level = load(Options::default(), &path, &text);
    assert!(errors_of(&level).contains(&"bad-color"));
    let offer = Loader::for_checking(Options::default()).working_guess(&Source::File(path), &level);
    assert_eq!(offer.unwrap(), ["`F` is a wall"]);
}

#[test]
fn maps_that_disagree_all_open_and_a_broken_one_teaches_nothing() {
    let (file_text, verdicts) = verdicts_after_init(&[
        ("props.cub", with_rows("1111111/1NXXXX1/1XXXXX1/1111111")),
        ("walls [1]*.cub", with_rows("1X1/1N1/111")),
        ("leaky.cub", with_rows("1111/1NQ0/1001/1111")),
        ("parts.cub", format!("S wall.xpm\nS wall.xpm\n{}", with_rows("111/1N1/111//111"))),
        ("split.cub", with_rows("111/1N1//111")),
    ]);
    assert_eq!(verdicts, [true, true, false, true, false]);
    assert!(
        file_text.contains("# In props.cub, it is inside a room 9 of 9 times.\nX = \"prop\"\n"),
        "{file_text}"
    );
    assert!(!file_text.contains('Q'), "{file_text}");
}

/// A closed room in a random dialect, where the player can reach every part of the outer wall.
fn rooms() -> impl Strategy<Value = Vec<Vec<char>>> {
    let inner_cells = prop::collection::vec(select(Vec::from_iter("0001 7t$sD2".chars())), 9);
    (inner_cells, select(Vec::from_iter("114#".chars()))).prop_map(|(inner_cells, wall)| {
        let mut rows = vec![vec![wall; 7]; 7];
        for row in &mut rows[1..6] {
            row[1..6].fill('0');
        }
        for (index, symbol) in inner_cells.into_iter().enumerate() {
            rows[2 + index / 3][2 + index % 3] = symbol;
        }
        rows[1][1] = 'N';
        rows
    })
}

fn text_of(rows: &[Vec<char>], indent: &str) -> String {
    let lines = rows.iter().map(|row| format!("{indent}{}\n", String::from_iter(row)));
    SETTINGS.to_owned() + &lines.collect::<String>()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_closed_room_opens_and_with_a_gap_it_does_not(
        mut rows in rooms(),
        indent in select(&["", " ", "\t"][..]),
        side in 0..4usize,
        along in 1..6usize,
        gap in select(&['0', ' ', '2', 'D'][..]),
    ) {
        prop_assert_eq!(errors_of(&guessed(&text_of(&rows, indent))), [""; 0]);
        let (x, y) = [(along, 0), (along, 6), (0, along), (6, along)][side];
        rows[y][x] = gap;
        let level = guessed(&text_of(&rows, indent));
        prop_assert!(level.report.has_errors(), "{:?}", level.setup.assumptions);
    }

    #[test]
    fn a_bad_color_is_never_excused(
        rows in rooms(),
        line in select(&["F", "FL", "F 1,2,3\nC 1,2,3\nF", "FT wall.xpm\nF", "FL wall.xpm\nF"][..]),
        color in select(&["256,0,0", "1,2", "1,2,3,4", "-1,2,3", "red", "1,,3", "#102030", "1.5,2,3"][..]),
    ) {
        let text = text_of(&rows, "").replace("F 90,80,70", &format!("{line} {color}"));
        prop_assert!(guessed(&text).report.has_errors());
    }

    #[test]
    fn a_map_that_leaks_as_it_stands_leaks_under_a_guess(
        mut rows in ragged_rows("0000011111 7t2", 7),
        spawn: Index,
    ) {
        let floors: Vec<usize> = rows.match_indices('0').map(|(offset, _)| offset).collect();
        prop_assume!(!floors.is_empty());
        let spawn = *spawn.get(&floors);
        rows.replace_range(spawn..=spawn, "N");
        let text = format!("{SETTINGS}1111111111\n{rows}1111111111\n");
        prop_assume!(errors_of(&guessed_with(Options::default(), &text)).contains(&"leak"));
        prop_assert!(errors_of(&guessed(&text)).contains(&"leak"));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_written_file_opens_every_map_that_opens_alone(rooms in prop::collection::vec(rooms(), 3)) {
        let names = ["a.cub", "{b}!.cub", "c\"\\.cub"];
        let maps: Vec<(&str, String)> = names.into_iter().zip(rooms.iter().map(|rows| text_of(rows, ""))).collect();
        prop_assert_eq!(verdicts_after_init(&maps).1, [true; 3]);
    }
}

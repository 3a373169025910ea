//! From a project file and its pictures on the disk to the pixels of each kind of cell.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use super::look_of;
use crate::check::Options;
use crate::engine::render::{Appearance, Camera, Clearings, Frame, Renderer, Scene};
use crate::format::cub::Legend;
use crate::format::geometry::Pose;
use crate::level::Level;
use crate::platform::files::{Loader, Source};
use crate::testing::{Folder, SETTINGS, xpm, xpm_row};

const RED: u32 = 0xFF0000;
const GREEN: u32 = 0x00FF00;
const BLUE: u32 = 0x0000FF;
/// The colours that `Folder` and `SETTINGS` give to a map.
const PLAIN_WALL: u32 = 0x804020;
const PLAIN_FLOOR: u32 = 0x5A5046;

const FRAME_TIME: Duration = Duration::from_millis(125);
const SIZE: IVec2 = IVec2::new(173, 100);
/// One of these pixels shows what stands in the cell `x`, and the other its floor.
const MIDDLE_OF_VIEW: IVec2 = IVec2::new(86, 50);
const FLOOR_OF_CELL: IVec2 = IVec2::new(86, 77);

/// The player looks along a passage at the cell `x`, which is two cells ahead.
fn level_with(folder: &Folder, project_file: &str, own_settings: &str) -> Level {
    folder.write("cub3d.toml", project_file);
    let text = format!("{own_settings}\n{SETTINGS}111\n101\n1x1\n101\n1N1\n111\n");
    let source = Source::File(folder.write("a.cub", text));
    Loader::for_drawing(Options::default()).level(&source, Arc::new(source.read().unwrap()))
}

fn folder_with_colors() -> Folder {
    let folder = Folder::new();
    folder.write("red.xpm", xpm(RED));
    folder.write("green.xpm", xpm(GREEN));
    folder.write("blue.xpm", xpm(BLUE));
    folder
}

struct View {
    pixels: Vec<u32>,
    next_change: Option<Duration>,
}

impl View {
    fn from_spawn(level: &Level, time: Duration) -> Self {
        Self::with_taken(level, time, &HashSet::new())
    }

    fn with_taken(level: &Level, time: Duration, taken: &HashSet<IVec2>) -> Self {
        let grid = &level.map.grid;
        let (cell, facing) = grid.start().unwrap();
        let camera = Camera::new(Pose::on(cell, facing), SIZE, 1.0);
        let scene = Scene { grid, look: &look_of(level), doors: &HashMap::new(), taken, light: None, time };
        let mut renderer = Renderer::new();
        let pixels =
            Frame::capture(SIZE, |frame| renderer.draw(&scene, &Clearings::new(grid), &camera, frame));
        Self { pixels, next_change: renderer.next_change(&scene) }
    }

    fn color_at(&self, pixel: IVec2) -> u32 {
        self.pixels[(pixel.y * SIZE.x + pixel.x) as usize]
    }
}

fn colors_in_turn(level: &Level) -> [u32; 4] {
    [0, 1, 2, 3].map(|turn| View::from_spawn(level, FRAME_TIME * turn).color_at(MIDDLE_OF_VIEW))
}

#[test]
fn each_sort_of_kind_is_drawn_with_the_texture_that_it_is_given() {
    let folder = folder_with_colors();
    for (sort, expected) in [
        ("wall", [RED, RED]),
        ("door", [RED, PLAIN_FLOOR]),
        ("item", [RED, PLAIN_FLOOR]),
        ("prop", [RED, PLAIN_FLOOR]),
        ("floor", [PLAIN_WALL, RED]),
    ] {
        let by_path = format!("cells.x = {{ is = '{sort}', texture = 'red.xpm' }}");
        let by_key = format!("keys.XX = 'picture'\ncells.x = {{ is = '{sort}', key = 'XX' }}");
        for level in [level_with(&folder, &by_path, ""), level_with(&folder, &by_key, "XX red.xpm")] {
            assert!(!level.report.has_errors(), "{sort}");
            let view = View::from_spawn(&level, Duration::ZERO);
            assert_eq!([MIDDLE_OF_VIEW, FLOOR_OF_CELL].map(|pixel| view.color_at(pixel)), expected, "{sort}");
            assert_eq!(look_of(&level).color_of(level.map.grid.legend().cell_of('x')), Some(RED));
            assert_eq!(view.next_change, None);
        }
    }
}

#[test]
fn a_strip_of_frames_plays_from_left_to_right() {
    let folder = Folder::new();
    folder.write("strip.xpm", xpm_row(&[RED, GREEN, BLUE]));
    for sort in ["prop", "item", "door", "wall"] {
        let project_file = format!("cells.x = {{ is = '{sort}', texture = 'strip.xpm', frames = 3 }}");
        let level = level_with(&folder, &project_file, "");
        assert_eq!(colors_in_turn(&level), [RED, GREEN, BLUE, RED], "{sort}");
        assert_eq!(View::from_spawn(&level, FRAME_TIME / 5).next_change, Some(FRAME_TIME * 4 / 5));
    }
}

#[test]
fn a_floor_plays_too_and_only_what_is_in_view_asks_for_another_frame() {
    let folder = Folder::new();
    folder.write("strip.xpm", xpm_row(&[RED, GREEN, BLUE]));
    let level_of = |symbol: char, sort: &str| {
        let kind = format!("cells.{symbol} = {{ is = '{sort}', texture = 'strip.xpm', frames = 3 }}");
        level_with(&folder, &if symbol == 'x' { kind } else { kind + "\ncells.x = 'floor'" }, "")
    };
    let level = level_of('x', "floor");
    let views = [0, 1, 2].map(|turn| View::from_spawn(&level, FRAME_TIME * turn));
    assert_eq!(views.each_ref().map(|view| view.color_at(FLOOR_OF_CELL)), [RED, GREEN, BLUE]);
    assert_eq!(views[1].next_change, Some(FRAME_TIME));
    for sort in ["wall", "floor"] {
        assert_eq!(View::from_spawn(&level_of('y', sort), Duration::ZERO).next_change, None, "{sort}");
    }
}

#[test]
fn the_walls_the_floor_and_the_ceiling_of_a_level_play_their_frames() {
    let folder = folder_with_colors();
    for (meaning, key, pixel) in
        [("north", "NO", MIDDLE_OF_VIEW), ("floor", "F", FLOOR_OF_CELL), ("ceiling", "C", IVec2::new(86, 0))]
    {
        folder.write("cub3d.toml", format!("keys.XX = '{meaning}'"));
        let others: Vec<_> = SETTINGS.lines().filter(|line| !line.starts_with(&format!("{key} "))).collect();
        let text = format!("XX red.xpm green.xpm\n{}\n111\n101\n101\n101\n1N1\n111\n", others.join("\n"));
        let source = Source::File(folder.write("a.cub", text));
        let level = Loader::for_drawing(Options::default()).level(&source, Arc::new(source.read().unwrap()));
        assert!(!level.report.has_errors(), "{meaning}");
        let views = [0, 1, 2].map(|turn| View::from_spawn(&level, FRAME_TIME * turn));
        assert_eq!(views.each_ref().map(|view| view.color_at(pixel)), [RED, GREEN, RED], "{meaning}");
        assert_eq!(views[0].next_change, Some(FRAME_TIME), "{meaning}");
    }
}

#[test]
fn a_secret_door_shows_the_wall_unless_it_has_a_picture() {
    let folder = folder_with_colors();
    for (fields, expected) in [("", PLAIN_WALL), (", texture = 'red.xpm'", RED)] {
        let level = level_with(&folder, &format!("cells.x = {{ is = 'door', secret = true{fields} }}"), "");
        assert_eq!(colors_in_turn(&level), [expected; 4]);
    }
}

#[test]
fn a_used_switch_shows_its_second_picture() {
    let folder = folder_with_colors();
    for sort in ["is = 'wall'", "is = 'prop', solid = true"] {
        let project_file =
            format!("cells.x = {{ {sort}, gives = 'a', texture = 'red.xpm', used-texture = 'green.xpm' }}");
        let level = level_with(&folder, &project_file, "");
        let colors = [HashSet::new(), HashSet::from([IVec2::new(1, 2)])]
            .map(|taken| View::with_taken(&level, Duration::ZERO, &taken).color_at(MIDDLE_OF_VIEW));
        assert_eq!(colors, [RED, GREEN], "{sort}");
    }
}

#[test]
fn a_floor_with_a_meaning_does_not_spread() {
    let project_file = "cells.x = 'floor'\ncells.t = 'floor'\ncells.X = { is = 'floor', exit = true }\n\
                        cells.T = { is = 'floor', leads-to = 't' }";
    let level = level_with(&Folder::new(), project_file, "");
    let look = look_of(&level);
    let is_pad =
        |symbol| matches!(look.appearance_of(level.map.grid.legend().cell_of(symbol)), Appearance::Pad(_));
    assert_eq!(['x', 't', 'X', 'T'].map(is_pad), [false, true, true, true]);
}

#[test]
fn several_paths_after_a_key_play_as_frames() {
    let project_file = "keys.SU = 'picture'\ncells.x = { is = 'prop', key = 'SU' }";
    let level = level_with(&folder_with_colors(), project_file, "SU blue.xpm red.xpm green.xpm");
    assert!(!level.report.has_errors());
    assert_eq!(colors_in_turn(&level), [BLUE, RED, GREEN, BLUE]);
}

#[test]
fn a_kind_with_no_texture_gets_a_stand_in_for_its_sort() {
    let folder = Folder::new();
    folder.write("clear.xpm", xpm(0).replace("#000000", "None"));
    let bare_passage = level_with(&folder, "cells.x = { is = 'prop', texture = 'clear.xpm' }", "");
    let mut views = HashSet::from([View::from_spawn(&bare_passage, Duration::ZERO).pixels]);
    for sort in ["wall", "door", "item", "prop", "floor"] {
        let level = level_with(&folder, &format!("cells.x = '{sort}'"), "");
        assert!(!level.report.has_errors(), "{sort}");
        let pixels = View::from_spawn(&level, Duration::ZERO).pixels;

        // A key that the map does not set is the same as none.
        let with_unset_key = format!("keys.XX = 'picture'\ncells.x = {{ is = '{sort}', key = 'XX' }}");
        assert!(View::from_spawn(&level_with(&folder, &with_unset_key, ""), Duration::ZERO).pixels == pixels);
        assert!(views.insert(pixels), "{sort}");
    }
}

#[test]
fn no_two_kinds_get_the_same_stand_in() {
    let folder = Folder::new();
    // Each list has fewer pictures than this, so some are dyed.
    let symbols =
        Vec::from_iter(('2'..='a').filter(|&symbol| symbol.is_alphanumeric() && Legend::may_declare(symbol)));
    for fields in [
        "is = 'wall'",
        "is = 'wall', gives = 'a'",
        "is = 'floor'",
        "is = 'door'",
        "is = 'door', needs = 'a'",
        "is = 'item'",
        "is = 'item', gives = 'a'",
        "is = 'prop'",
        "is = 'prop', exit = true",
        "is = 'prop', gives = 'a'",
        "is = 'prop', says = 'a'",
        "is = 'prop', leads-to = 'x'",
    ] {
        let line_for = |symbol: &char| format!("cells.{symbol} = {{ {fields} }}\n");
        let level = level_with(&folder, &String::from_iter(symbols.iter().map(line_for)), "");
        let look = look_of(&level);
        let texels_of = |&symbol: &char| {
            &look.picture_of(level.map.grid.legend().cell_of(symbol)).unwrap().image().texels
        };
        assert_eq!(HashSet::<_>::from_iter(symbols.iter().map(texels_of)).len(), symbols.len(), "{fields}");
    }
}

#[test]
fn a_kind_whose_texture_is_missing_is_drawn_as_a_grey_checkerboard() {
    let level = level_with(&Folder::new(), "cells.x = { is = 'floor', texture = 'gone.xpm' }", "");
    assert!(level.report.has_errors());
    let pixels = View::from_spawn(&level, Duration::ZERO).pixels;
    assert!(pixels.contains(&0xB8B8C0) && pixels.contains(&0x70707C));
}

#[test]
fn a_sheet_plays_row_by_row() {
    let folder = Folder::new();
    folder.write("sheet.xpm", r#""2 2 3 1" "r c red" "g c green" "b c blue" "rg" "bb""#);
    for sort in ["prop", "wall"] {
        let project_file =
            format!("cells.x = {{ is = '{sort}', texture = 'sheet.xpm', frames = 3, columns = 2 }}");
        assert_eq!(
            colors_in_turn(&level_with(&folder, &project_file, "")),
            [RED, GREEN, BLUE, RED],
            "{sort}"
        );
    }
}

/// The colour of the wall `symbol`, seen from the north, east, south and west of it.
fn faces_of(symbol: char, project_file: &str, wall_lines: &str, time: Duration) -> [u32; 4] {
    let folder = folder_with_colors();
    folder.write("cub3d.toml", project_file);
    [("S", 0), ("W", 3), ("N", 2), ("E", 1)].map(|(spawn, place)| {
        let mut around = ["0"; 4];
        around[place] = spawn;
        let [north, west, south, east] = around;
        let rows = format!("11111\n10{north}01\n1{west}{symbol}{east}1\n10{south}01\n11111\n");
        let source = Source::File(folder.write("a.cub", format!("{wall_lines}\nF 0,0,0\nC 0,0,0\n{rows}")));
        let level = Loader::for_drawing(Options::default()).level(&source, Arc::new(source.read().unwrap()));
        assert!(!level.report.has_errors(), "{:?}", level.report);
        View::from_spawn(&level, time).color_at(MIDDLE_OF_VIEW)
    })
}

#[test]
fn wall_sides_says_which_wall_each_key_is() {
    let lines = "NO red.xpm\nEA green.xpm\nSO blue.xpm\nWE wall.xpm";
    assert_eq!(faces_of('1', "wall-sides = 'block'", lines, Duration::ZERO), [RED, GREEN, BLUE, PLAIN_WALL]);
    assert_eq!(faces_of('1', "", lines, Duration::ZERO), [BLUE, PLAIN_WALL, RED, GREEN]);
}

#[test]
fn several_paths_of_a_wall_are_frames_or_numbered_walls() {
    let lines = "NO red.xpm\nNO green.xpm\nEA wall.xpm\nSO blue.xpm\nSO red.xpm\nWE wall.xpm";
    let [first, second] = [[BLUE, PLAIN_WALL, RED, PLAIN_WALL], [RED, PLAIN_WALL, GREEN, PLAIN_WALL]];
    assert_eq!(faces_of('1', "repeated-keys = true", lines, Duration::ZERO), first);
    assert_eq!(faces_of('1', "repeated-keys = true", lines, FRAME_TIME), second);

    let lines = "NO red.xpm green.xpm\nEA wall.xpm\nSO blue.xpm red.xpm\nWE wall.xpm";
    let numbered = "numbered-walls = true\ncells.2 = 'wall'";
    assert_eq!(faces_of('1', numbered, lines, FRAME_TIME), first);
    assert_eq!(faces_of('2', numbered, lines, Duration::ZERO), second);
}

//! Changing textures and colours, and making kinds of cells.

use super::game::{Game, ROOM, file};
use crate::app::{Input, View};
use crate::format::cub::Key;
use crate::platform::files::Source;
use crate::testing::{Folder, xpm};

const GREEN: u32 = 0x00FF00;

/// Whether the 3D view has this colour, which no other texture has.
fn shows(game: &mut Game, color: u32) -> bool {
    let view = game.app.editor_layout().view;
    let frame = game.frame();
    let rows = frame.chunks(game.size.x as usize).skip(view.y as usize).take(view.height as usize);
    rows.flat_map(|row| &row[view.x as usize..]).any(|pixel| pixel & 0xFFFFFF == color)
}

fn editing_beside_a_green_picture() -> Game {
    let game = Game::editing(ROOM);
    game.folder.write("art/green.xpm", xpm(GREEN));
    game
}

#[test]
fn a_texture_is_previewed_and_then_changes_only_its_value_in_one_step() {
    let mut game = editing_beside_a_green_picture();
    game.click_on("SO");
    assert_eq!(game.chosen(), "wall.xpm");
    assert!(!shows(&mut game, GREEN));
    // The player faces north, and the view turns to the wall in question.
    assert!(shows(game.types("green"), GREEN));
    assert_eq!(game.text(), file(ROOM));

    assert_eq!(game.keys("Enter").text(), file(ROOM).replace("SO wall.xpm", "SO ./art/green.xpm"));
    assert!(game.problem_rules().is_empty());
    assert_eq!(game.on_disk(), file(ROOM));
    assert_eq!(game.keys("Ctrl+z").text(), file(ROOM));
}

#[test]
fn going_back_ends_the_preview() {
    let mut game = editing_beside_a_green_picture();
    assert!(shows(game.keys("F2 Enter").types("green"), GREEN));
    assert!(!shows(game.keys("Escape"), GREEN));
}

#[test]
fn a_changed_setting_merges_like_any_edit() {
    let mut game = editing_beside_a_green_picture();
    game.keys("F2 Enter").types("green").keys("Enter");
    for changed_outside in ["SO wall.xpm", "F 90,80,70"] {
        let outside = game.on_disk().replace(changed_outside, &format!("{changed_outside} "));
        game.save_outside(&outside);
        assert_eq!(game.text(), outside.replace("NO wall.xpm", "NO ./art/green.xpm"));
    }
}

#[test]
fn a_preview_turns_the_other_way_if_walls_are_the_sides_of_blocks() {
    let folder = Folder::new();
    folder.write("art/green.xpm", xpm(GREEN));
    folder.write("cub3d.toml", "wall-sides = 'block'");
    let sources = vec![Source::File(folder.write("a.cub", file(ROOM)))];
    let mut game = Game::of_sources(sources, folder, View::Editing);
    assert!(shows(game.keys("F2 Enter").types("green"), GREEN));
    // The player faces north, where `SO` is now.
    assert!(!shows(game.keys("Enter"), GREEN));
}

#[test]
fn paths_start_where_the_maps_other_paths_do() {
    let folder = Folder::new();
    folder.write("art/green.xpm", xpm(GREEN));
    let sources = vec![Source::File(folder.write("maps/a.cub", file(ROOM)))];
    let mut game = Game::of_sources(sources, folder, View::Editing);
    game.keys("F2 Enter").types("green").keys("Enter");
    assert_eq!(game.app.workspace().map().value(Key::North), Some("./art/green.xpm"));

    game.folder.write("maps/art/green.xpm", xpm(0));
    game.keys("F2 Down Enter").types("green").keys("Enter");
    assert_eq!(game.app.workspace().map().value(Key::South), Some("../art/green.xpm"));
}

#[test]
fn a_built_in_or_dropped_picture_is_copied_in_and_overwrites_nothing() {
    let mut game = Game::editing(ROOM);
    game.keys("F2 Enter").types("built-in/moss.png").keys("Enter");
    assert_eq!(game.app.workspace().map().value(Key::North), Some("./moss.png"));

    let elsewhere = Folder::new();
    game.input(Input::Dropped(elsewhere.write("wall.xpm", xpm(GREEN))));
    game.click_item("WE west wall");
    assert_eq!(game.app.workspace().map().value(Key::West), Some("./wall-2.xpm"));
    assert_eq!(game.folder.read("wall-2.xpm"), xpm(GREEN));

    game.keys("F2 Down Enter").input(Input::Dropped(elsewhere.path("wall.xpm")));
    assert_eq!(game.app.workspace().map().value(Key::South), Some("./wall-2.xpm"));
    assert!(game.problem_rules().is_empty());
}

#[test]
fn a_colour_is_typed_stepped_or_pointed_at() {
    let mut game = Game::editing(ROOM);
    let ceiling = |game: &Game| game.app.workspace().map().value(Key::Ceiling).unwrap().to_owned();
    let open = |game: &mut Game| game.click_on("C");
    open(&mut game);
    assert!(shows(game.types("#00ff00"), GREEN));
    assert_eq!(ceiling(game.keys("Enter")), "0,255,0");

    open(&mut game);
    assert_eq!(ceiling(game.types("1,2,300").keys("Enter")), "0,255,0");
    assert_eq!(ceiling(game.keys("Backspace Enter")), "1,2,30");

    open(&mut game);
    assert_eq!(ceiling(game.keys("Left*32 Up*32 Enter")), "255,255,255");

    open(&mut game);
    let [_, shades, hues, _] = &game.app.widgets()[..] else { panic!("{:?}", game.app.widgets()) };
    game.wait(500);
    game.click(hues.rect.corner());
    game.click(shades.rect.corner().with_x(shades.rect.right() - 1));
    game.click_on("use it");
    assert_eq!(ceiling(&game), "255,0,0");
}

#[test]
fn optional_settings_come_and_go() {
    let mut game = editing_beside_a_green_picture();
    game.keys("F2").types("floor tex").keys("Enter").types("green").keys("Enter");
    game.keys("F2").types("window").keys("Enter").types("640x480").keys("Enter");
    assert_eq!(game.text(), file(ROOM).replace("230\n", "230\nFT ./art/green.xpm\nR 640 480\n"));

    game.resize(1366, 768);
    game.click_on("FT");
    game.click_item("none");
    game.keys("F2").types("window").keys("Enter").click_item("remove this setting");
    assert_eq!(game.text(), file(ROOM));
}

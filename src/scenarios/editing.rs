//! Map, keys, map after. The cursor starts on the spawn, and the brush is wall.

use super::game::{Game, ROOM, file};
use crate::app::{Button, Input, Modifiers};
use crate::testing::{Folder, SETTINGS};

#[track_caller]
fn edits(before: &str, keys: &str, after: &str) {
    let mut game = Game::editing(before);
    assert_eq!(game.keys(keys).rows(), after);
    assert_eq!(game.shown_rows(), after);
    assert_eq!(game.on_disk(), file(before), "nothing is written unasked");
}

#[test]
fn each_brush() {
    edits(
        ROOM,
        "Left Space Left 2 Space Up 3 Space Up 5 Space Right 0 Space",
        "1 01111/1D00001/121N001/1000001/1111111",
    );
}

#[test]
fn the_spawn_moves_and_then_turns() {
    edits(ROOM, "4 Right Space", "1111111/1000001/1000N01/1000001/1111111");
    edits(ROOM, "4 Space Right Space Space", "1111111/1000001/1000S01/1000001/1111111");
}

#[test]
fn rectangles_rooms_and_floods() {
    edits(ROOM, "Right Shift+Right Shift+Up Space", "1111111/1000111/100N111/1000001/1111111");
    edits(ROOM, "Right*3 Shift+Right*3 Shift+Down*2 o", "1111111/1000001/100N001111/1000001001/1111111111");
    edits(ROOM, "Up Left Shift+Right*2 Shift+Down*2 o", "1111111/1011101/101N101/1011101/1111111");
    edits("1111111/1001001/101N001/1111111", "2 Right f", "1111111/1001221/101N221/1111111");
}

#[test]
fn copy_cut_and_paste() {
    let mut game = Game::editing("1111111/1N2D001/1000001/1111111");
    assert_eq!(game.keys("Right Shift+Right Ctrl+x Down Ctrl+v").rows(), "1111111/1N00001/1002D01/1111111");
    assert_eq!(game.clipboard, "2D\n");
    game.clipboard = "hello".into();
    assert_eq!(game.keys("Ctrl+v").rows(), "1111111/1N00001/1002D01/1111111");
    game.assert_says("'h', which is no cell");
    game.clipboard = "10".repeat(20_000);
    game.keys("Ctrl+v").assert_says("more than a map can");
}

#[test]
fn growing_up_and_left_keeps_the_player_and_the_cursor_on_their_cells() {
    let mut game = Game::editing(ROOM);
    assert_eq!(game.keys("Up*4 Left*4 Space").rows(), "1// 1111111/ 1000001/ 100N001/ 1000001/ 1111111");
    assert_eq!((game.player(), game.app.session.editor.cursor.to_array()), ([4.5, 4.5], [0, 0]));
    assert_eq!(game.keys("Ctrl+z").text(), file(ROOM));
    assert_eq!((game.player(), game.app.session.editor.cursor.to_array()), ([3.5, 2.5], [-1, -2]));
}

#[test]
fn a_stroke_has_no_gaps_shows_at_once_and_is_one_step() {
    let mut game = Game::editing(ROOM);
    game.drag(Button::Left, (1, 1), (5, 3));
    assert_eq!(game.rows(), "1111111/1110001/1011101/1000111/1111111");
    game.drag(Button::Right, (1, 1), (2, 1));
    assert_eq!(game.keys("Ctrl+z").rows(), "1111111/1110001/1011101/1000111/1111111");
    assert_eq!((game.keys("Ctrl+z").rows().as_str(), game.app.title().as_str()), (ROOM, "a.cub - cub3d"));
    assert_eq!(game.keys("Ctrl+y Ctrl+Shift+z").app.title(), "*a.cub - cub3d");

    let mut game = Game::editing(ROOM);
    game.keys("0 Up").down("Space");
    game.keys("Up");
    assert_eq!(game.app.session.world.grid().role((3, 0).into()), crate::cub::Role::Floor);
    assert_eq!(
        game.app.session.level.report.problems[0].rule.name, "leak",
        "it is checked before the stroke ends"
    );
    game.up("Space");
    assert_eq!(game.keys("Ctrl+z").rows(), ROOM);
}

#[test]
fn the_mouse_alone_chooses_a_brush_and_paints() {
    let mut game = Game::playing(ROOM);
    let minimap = game.app.minimap().unwrap().rect.centre();
    let item = game.app.layout().buttons().nth(2).unwrap().1.centre();
    for at in [minimap, item] {
        game.input(Input::MouseDown(Button::Left, at));
        game.input(Input::MouseUp(Button::Left));
    }
    game.input(Input::Wheel(-2));
    game.drag(Button::Middle, (0, 0), (2, 1));
    game.drag(Button::Left, (1, 1), (1, 1));
    game.input(Input::Modifiers(Modifiers { shift: true, ..Modifiers::default() }));
    game.drag(Button::Left, (4, 1), (5, 3));
    assert_eq!(game.keys("Space").rows(), "1111111/1200221/100N221/1000221/1111111");
}

#[test]
fn problems_are_visited_and_fixed() {
    let mut game = Game::editing("1011111/100N001/1111101");
    assert_eq!(game.keys("n n").app.session.editor.cursor.to_array(), [5, 2]);
    assert_eq!(game.keys("Enter").rows(), "1011111/100N001/1111111");
    assert_eq!(game.keys("Enter").rows(), "1111111/100N001/1111111");
    assert_eq!(game.keys("Ctrl+z*2").rows(), "1011111/100N001/1111101");
}

#[test]
fn the_player_teleports_and_is_moved_out_of_new_walls() {
    let mut game = Game::editing(ROOM);
    assert_eq!(game.keys("Left*2 Up t").player(), [1.5, 1.5]);
    assert_ne!(game.keys("Space").player(), [1.5, 1.5]);
    game.assert_says("nearest floor");
}

#[test]
fn a_map_that_is_no_grid_offers_its_fix_first() {
    let mut game = Game::editing("1 1 1 1/1 N 0 1/1 1 1 1");
    assert_eq!(game.keys("Escape Right Space").question(), Some("Close the cells up?"));
    assert_eq!(game.keys("Enter 2 Space").rows(), "1111/1N21/1111");
}

#[test]
fn a_level_is_built_from_an_empty_file_or_from_none() {
    let mut game = Game::of_file("", true);
    game.frame();
    game.keys("Shift+Right*3 Shift+Down*2 o Up Left 4 Space Ctrl+s");
    assert_eq!((game.on_disk().as_str(), game.player()), ("1111\n10N1\n1111\n", [2.5, 1.5]));
    assert!(game.keys("Enter").app.session.level.report.problems.is_empty());
    assert!(game.text().ends_with("C 150,190,225\n\n1111\n10N1\n1111\n"));
    assert_eq!(
        Game::of_file("NO wall.xpm\r\nSO wall.xpm\r\nWE wall.xpm\r\nFT wall.xpm", true)
            .keys("n n Enter")
            .text(),
        "NO wall.xpm\r\nSO wall.xpm\r\nWE wall.xpm\r\nFT wall.xpm\r\nEA ./textures/metal.xpm\r\nC 150,190,225\r\n"
    );
    assert_eq!(Game::of_file(SETTINGS, true).keys("Space").text(), format!("{SETTINGS}1\n"));

    let mut game = Game::in_folder(Folder::new(), true);
    assert!(game.question().unwrap().starts_with("Create") && !game.folder.path("a.cub").exists());
    assert!(game.keys("Enter").app.session.level.report.problems.is_empty());
    assert_eq!(game.text(), game.on_disk());
}

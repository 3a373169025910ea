//! Map, keys, map after. The cursor starts on the spawn, and the brush is wall.

use super::game::{Game, MAP, ROOM, assert_edits, file};
use crate::app::keymap::Modifiers;
use crate::app::{Button, Input, Mouse, View};
use crate::format::cub::Role;
use crate::testing::{Folder, SETTINGS};

#[test]
fn each_brush_paints_its_cell() {
    let keys = "Left Space Left 2 Space Up 3 Space Up 5 Space Right 0 Space";
    assert_edits(ROOM, keys, "1 01111/1D00001/121N001/1000001/1111111");
    assert_edits(ROOM, "Left b Space Left Shift+b*3 Space", "1111111/1000001/1 2N001/1000001/1111111");
}

#[test]
fn the_spawn_moves_and_then_turns() {
    assert_edits(ROOM, "4 Right Space", "1111111/1000001/1000N01/1000001/1111111");
    assert_edits(ROOM, "4 Space Right Space Space", "1111111/1000001/1000S01/1000001/1111111");
}

#[test]
fn rectangles_rooms_and_floods() {
    assert_edits(ROOM, "Right Shift+Right Shift+Up Space", "1111111/1000111/100N111/1000001/1111111");
    assert_edits(
        ROOM,
        "Right*3 Shift+Right*3 Shift+Down*2 o",
        "1111111/1000001/100N001111/1000001001/1111111111",
    );
    assert_edits(ROOM, "Up Left Shift+Right*2 Shift+Down*2 o", "1111111/1011101/101N101/1011101/1111111");
    assert_edits("1111111/1001001/101N001/1111111", "2 Right f", "1111111/1001221/101N221/1111111");
}

#[test]
fn copy_cut_and_paste() {
    let mut game = Game::editing("1111111/1N2D001/1000001/1111111");
    assert_eq!(game.keys("Right Shift+Right Ctrl+x Down Ctrl+v").rows(), "1111111/1N00001/1002D01/1111111");
    assert_eq!(game.clipboard, "2D\n");

    game.clipboard = "hello".into();
    assert_eq!(game.keys("Ctrl+v").rows(), "1111111/1N00001/1002D01/1111111");
    game.assert_says("unknown cell 'h'");

    game.clipboard = "10".repeat(20_000);
    game.keys("Ctrl+v").assert_says("too large for a map");
}

#[test]
fn a_copy_keeps_characters_that_the_legend_does_not_know() {
    // Escape declines the guess.
    let keys = "Escape Right Shift+Right*2 Ctrl+x Down Left*2 Ctrl+v";
    assert_edits("11111111/1NXé7001/10000001/11111111", keys, "11111111/1N000001/10Xé7001/11111111");
}

#[test]
fn cells_that_the_systems_clipboard_cannot_carry_paste_within_the_game() {
    let row = "1N".to_owned() + &"02".repeat(50) + "1";
    let wall = "1".repeat(row.len());
    for capacity in [80, 0] {
        let mut game = Game::editing(&format!("{wall}/{row}/{wall}/{wall}"));
        game.clipboard = "111".into();
        game.clipboard_capacity = capacity;
        game.keys("Right Shift+Right*99 Ctrl+c").assert_says("only in this window");
        game.keys("Left*99 Down");
        if capacity == 0 {
            game.input(Input::PasteFailed("there is none".into()));
        } else {
            game.keys("Ctrl+v");
        }
        assert_eq!(game.rows(), format!("{wall}/{row}/{}/{wall}", row.replace('N', "1")));
    }
}

#[test]
fn growing_up_and_left_keeps_the_player_and_the_cursor_on_their_cells() {
    let mut game = Game::editing(ROOM);
    assert_eq!(game.keys("Up*4 Left*4 Space").rows(), "1// 1111111/ 1000001/ 100N001/ 1000001/ 1111111");
    assert_eq!(game.player(), [4.5, 4.5]);
    assert_eq!(game.cursor(), [0, 0]);

    assert_eq!(game.keys("Ctrl+z").text(), file(ROOM));
    assert_eq!(game.player(), [3.5, 2.5]);
    assert_eq!(game.cursor(), [-1, -2]);
}

#[test]
fn a_stroke_has_no_gaps_and_is_one_step() {
    let mut game = Game::editing(ROOM);
    game.drag(Button::Left, (1, 1), (5, 3));
    assert_eq!(game.rows(), "1111111/1110001/1011101/1000111/1111111");
    game.drag(Button::Right, (1, 1), (2, 1));
    assert_eq!(game.keys("Ctrl+z").rows(), "1111111/1110001/1011101/1000111/1111111");
    assert_eq!(game.keys("Ctrl+z").rows(), ROOM);
    assert_eq!(game.app.title(), "a.cub - cub3d");
    assert_eq!(game.keys("Ctrl+y Ctrl+Shift+z").app.title(), "*a.cub - cub3d");
}

#[test]
fn a_stroke_is_shown_and_checked_before_it_ends() {
    let mut game = Game::editing(ROOM);
    game.keys("0 Up").key_down("Space");
    game.keys("Up");
    assert_eq!(game.app.world().grid().role((3, 0).into()), Role::Floor);
    assert_eq!(game.problem_rules(), ["leak"]);
    game.key_up("Space");
    assert_eq!(game.keys("Ctrl+z").rows(), ROOM);
}

#[test]
fn the_mouse_alone_chooses_a_brush_and_paints() {
    let mut game = Game::playing(ROOM);
    game.click(game.app.minimap().rect.centre());
    game.click(game.app.button_of_brush('2').unwrap().centre());
    game.mouse(Mouse::Wheel(-2));
    game.drag(Button::Middle, (0, 0), (2, 1));
    game.drag(Button::Left, (1, 1), (1, 1));
    game.input(Input::Modifiers(Modifiers { shift: true, ..Modifiers::default() }));
    game.drag(Button::Left, (4, 1), (5, 3));
    assert_eq!(game.keys("Space").rows(), "1111111/1200221/100N221/1000221/1111111");
}

#[test]
fn problems_are_visited_and_fixed() {
    let mut game = Game::editing("1011111/100N001/1111101");
    assert_eq!(game.keys("n n").cursor(), [5, 2]);
    assert_eq!(game.keys("Enter").rows(), "1011111/100N001/1111111");
    assert_eq!(game.keys("Enter").rows(), "1111111/100N001/1111111");
    assert_eq!(game.keys("Ctrl+z*2").rows(), "1011111/100N001/1111101");
}

#[test]
fn the_player_is_put_at_the_cursor_and_is_moved_out_of_new_walls() {
    let mut game = Game::editing(ROOM);
    assert_eq!(game.keys("Left*2 Up t").player(), [1.5, 1.5]);
    assert_ne!(game.keys("Space").player(), [1.5, 1.5]);
    game.assert_says("nearest floor");
}

#[test]
fn a_map_that_is_no_grid_offers_its_fix_first() {
    let mut game = Game::editing("1 1 1 1/1 N 0 1/1 1 1 1");
    assert_eq!(game.keys("Escape Escape Right Space").question(), Some("Remove the spaces between cells?"));
    assert_eq!(game.keys("Enter 2 Space").rows(), "1111/1N21/1111");
}

#[test]
fn a_level_is_built_from_an_empty_file() {
    let mut game = Game::of_file("", View::Editing);
    game.frame();
    game.keys("Shift+Right*3 Shift+Down*2 o Up Left 4 Space Ctrl+s");
    assert_eq!(game.on_disk(), "1111\n10N1\n1111\n");
    assert_eq!(game.player(), [2.5, 1.5]);
    assert!(game.keys("Enter").problem_rules().is_empty());
    assert!(game.text().ends_with("C 150,190,225\n\n1111\n10N1\n1111\n"));
}

#[test]
fn a_file_with_only_settings_gains_the_rest() {
    let settings = "NO wall.xpm\r\nSO wall.xpm\r\nWE wall.xpm\r\nFT wall.xpm";
    let mut game = Game::of_file(settings, View::Editing);
    let added = game.keys("n n Enter").text().strip_prefix(settings).unwrap().to_owned();
    assert!(added.starts_with("\r\nEA ") && added.ends_with("metal.xpm\r\nC 150,190,225\r\n"), "{added:?}");
    assert_eq!(Game::of_file(SETTINGS, View::Editing).keys("Space").text(), format!("{SETTINGS}1\n"));
}

#[test]
fn a_map_that_does_not_exist_is_created_only_if_the_user_agrees() {
    let mut game = Game::in_folder(Folder::new(), View::Editing);
    assert!(game.question().unwrap().starts_with("Create"));
    assert!(!game.folder.path(MAP).exists());
    assert!(game.keys("Enter").problem_rules().is_empty());
    assert_eq!(game.text(), game.on_disk());
}

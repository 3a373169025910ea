//! The file changes under unsaved edits.

use super::game::{Game, MAP, ROOM, file};
use crate::app::View;

/// The game has an unsaved item to the west of the spawn.
fn game_with_an_edit() -> Game {
    let mut game = Game::editing(ROOM);
    game.keys("Left 2 Space");
    game
}

#[test]
fn a_row_added_above_and_an_edit_in_the_same_row_merge_with_no_question() {
    let mut game = game_with_an_edit();
    let disk = file("1111111/1010101/1000001/100N011/1000001/1111111");
    game.save_outside(&disk);
    assert_eq!(game.question(), None);
    assert_eq!(game.rows(), "1111111/1010101/1000001/102N011/1000001/1111111");
    assert_eq!(game.cursor(), [2, 3]);
    assert_eq!(game.player(), [3.5, 3.5]);
    assert_eq!(game.on_disk(), disk);

    assert_eq!(game.keys("Ctrl+z").rows(), ROOM.replace("100N", "102N"));
    game.assert_says("Undid a reload");
}

#[test]
fn a_reload_waits_for_the_stroke_to_end() {
    let mut game = Game::editing(ROOM);
    game.keys("Left").key_down("Space");
    game.save_outside(file(&format!("1111111/{ROOM}")));
    assert_eq!(game.keys("Left").rows(), ROOM);
    game.key_up("Space");
    assert_eq!(game.rows(), "1111111/1111111/1000001/111N001/1000001/1111111");
}

#[test]
fn saving_merges_what_it_had_not_seen() {
    let mut game = game_with_an_edit();
    game.folder.write(MAP, file(&ROOM.replace("N001", "N011")));
    assert_eq!(game.keys("Ctrl+s").on_disk(), file(&ROOM.replace("100N001", "102N011")));
}

#[test]
fn a_clash_blocks_saving_until_each_cell_is_chosen() {
    let mut game = game_with_an_edit();
    let disk = file(&ROOM.replace("100N001", "111N011"));
    game.keys("Left Space").folder.write(MAP, &disk);
    assert_eq!(game.keys("Ctrl+s").question(), Some("Clash 1 of 2"));
    assert!(!game.says("Waiting"));
    game.keys("Ctrl+s").assert_says("Not saved: choose a side");
    game.frame();
    assert_eq!(game.keys("t k").rows(), ROOM.replace("100N001", "112N011"));
    assert_eq!(game.question(), None);
    assert_eq!(game.on_disk(), disk);
}

#[test]
fn a_newer_save_replaces_the_question() {
    let mut game = game_with_an_edit();
    game.save_outside(file(&ROOM.replace("100N", "101N")));
    assert_eq!(game.question(), Some("Clash 1 of 1"));
    game.save_outside(file(&ROOM.replace("N001", "N011")));
    assert_eq!(game.question(), None);
    assert_eq!(game.rows(), ROOM.replace("100N001", "102N011"));
}

#[test]
fn when_unsure_the_side_that_loses_is_kept_in_a_file() {
    let mine = file(&ROOM.replace("100N", "102N"));
    let disk = file("111/1S1/111");
    for (key, chosen, kept_name, kept) in
        [("k", &mine, "a.disk.cub", &disk), ("t", &disk, "a.mine.cub", &mine)]
    {
        let mut game = game_with_an_edit();
        game.save_outside(&disk);
        assert_eq!(game.question(), Some("a.cub changed on disk"));
        game.keys(key).assert_says(kept_name);
        assert_eq!(game.text(), chosen);
        assert_eq!(&game.folder.read(kept_name), kept);
        assert_eq!(game.on_disk(), disk);
    }
}

#[test]
fn answers_are_not_carried_over_to_other_clashes() {
    let mut game = game_with_an_edit();
    game.save_outside(file(&ROOM.replace("100N", "111N")));
    for key in ["k", "Left", "Space", "Right", "1", "Space"] {
        game.press(key);
    }
    game.settle();
    assert_eq!(game.question(), Some("Clash 1 of 1"));
}

#[test]
fn rows_painted_in_an_empty_file_merge_with_settings_typed_into_it() {
    let mut game = Game::of_file("", View::Editing);
    game.keys("Shift+Right*3 Shift+Down*2 o").save_outside("F 1,2,3\r\nC 4,5,6");
    assert_eq!(game.text(), "F 1,2,3\r\nC 4,5,6\r\n\r\n1111\r\n1001\r\n1111\r\n");
}

//! The file changes under unsaved edits.

use super::game::{Game, MAP, PROJECT, ROOM, file};
use crate::app::keymap::Command;
use crate::app::{Input, View};

#[test]
fn a_row_added_above_and_an_edit_in_the_same_row_merge_with_no_question() {
    let mut game = Game::with_an_edit();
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
fn a_clash_blocks_saving_until_each_cell_is_chosen() {
    let mut game = Game::with_an_edit();
    let disk = file(&ROOM.replace("100N001", "111N011"));
    game.keys("Left Space").folder.write(MAP, &disk);
    assert_eq!(game.keys("Ctrl+s").question(), Some("Clash 1 of 2"));
    assert!(!game.says("Waiting"));
    game.keys("Ctrl+s").assert_says("Not saved: answer the question");
    game.frame();
    assert_eq!(game.keys("t k").rows(), ROOM.replace("100N001", "112N011"));
    assert_eq!(game.question(), None);
    assert_eq!(game.on_disk(), disk);
}

#[test]
fn a_double_click_answers_only_one_clash() {
    let mut game = Game::with_an_edit();
    game.keys("Left Space").save_outside(file(&ROOM.replace("100N", "111N")));
    let pixel = game.app.button_of_command(Command::UseDisk).unwrap().centre();
    game.click(pixel);
    game.click(pixel);
    assert_eq!(game.question(), Some("Clash 2 of 2"));
}

#[test]
fn a_newer_save_replaces_the_question() {
    let mut game = Game::with_an_edit();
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
        let mut game = Game::with_an_edit();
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
    let mut game = Game::with_an_edit();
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

const TWO_ROOMS: &str = "111111111/1N0010001/100000001/111111111";
const CHANGED_ON_DISK: Option<&str> = Some("a.cub changed on disk");

#[test]
fn an_item_added_outside_stays_in_its_room_after_a_flip() {
    for keys in ["", "Ctrl+z Ctrl+y", "Ctrl+s Ctrl+a x Escape Ctrl+s Ctrl+z"] {
        let mut game = Game::editing(TWO_ROOMS);
        game.keys("Ctrl+a x Escape").keys(keys).save_outside(file(&TWO_ROOMS.replace("1N00", "1N20")));
        assert_eq!(game.rows(), "111111111/1000102N1/100000001/111111111", "{keys}");
    }
}

#[test]
fn a_flip_is_still_known_after_a_merge_and_after_that_is_undone() {
    for (keys, last_row) in [("", "1D0000001"), ("Ctrl+z Ctrl+y", "1D0000001"), ("Ctrl+z", "100000001")] {
        let mut game = Game::editing(TWO_ROOMS);
        let with_door = TWO_ROOMS.replace("100000001", "1000000D1");
        game.keys("Ctrl+a x Escape").save_outside(file(&with_door));
        game.keys(keys).save_outside(file(&with_door.replace("1N00", "1N20")));
        assert_eq!(game.rows(), format!("111111111/1000102N1/{last_row}/111111111"), "{keys}");
    }
}

#[test]
fn a_recovered_flip_has_no_history_so_it_asks() {
    let mut game = Game::editing(TWO_ROOMS);
    game.keys("Ctrl+a x Escape").worker.write_recovery();
    game.folder.write(MAP, file(&TWO_ROOMS.replace("1N00", "1N20")));
    assert_eq!(game.restart(View::Editing).keys("Enter").question(), CHANGED_ON_DISK);
}

#[test]
fn a_wall_across_a_widened_room_is_proposed_and_one_key_accepts_it() {
    let mut game = Game::editing("1111111/1N11111/1000001/1000001/1000001/1111111");
    game.keys("Down*2 Shift+Right*4 1 Space Escape");
    let mine = game.rows();
    assert_eq!(mine, "1111111/1N11111/1000001/1111111/1000001/1111111");
    let disk = file("111111111/1N1111111/100000001/100000001/100000001/111111111");
    game.save_outside(&disk);
    assert_eq!((game.question(), game.rows()), (CHANGED_ON_DISK, mine.clone()));
    let proposed = "111111111/1N1111111/100000001/111111111/100000001/111111111";
    let (level, doubtful_cells) = game.app.workspace().proposal().unwrap();
    assert_eq!((&level.map.text, doubtful_cells.len()), (&file(proposed), 6));
    game.frame();

    assert_eq!(game.keys("Ctrl+s").on_disk(), disk);
    assert_eq!(game.keys("Enter").rows(), proposed);
    assert_eq!(game.question(), None);
    assert_eq!(game.keys("Ctrl+z").rows(), mine);
}

#[test]
fn a_clashing_setting_is_named_and_all_else_is_merged() {
    for (key, floor) in [("k", "90,80,70"), ("t", "7,8,9")] {
        let mut game = Game::editing(ROOM);
        game.save_outside(file(ROOM).replace("90,80,70", "1,2,3"));
        // Undoing the reload makes the old colour an unsaved edit.
        game.keys("Ctrl+z Left 2 Space");
        game.save_outside(file(&ROOM.replace("N001", "N011")).replace("90,80,70", "7,8,9"));
        let text = &game.app.question().unwrap().text;
        assert_eq!(
            text,
            "F (the floor's colour) was also changed on disk. Yours is 90,80,70, and the file's is 7,8,9."
        );
        assert_eq!(
            game.keys(key).text(),
            file(&ROOM.replace("100N001", "102N011")).replace("90,80,70", floor)
        );
    }
}

#[test]
fn a_selection_floats_on_through_a_change_outside_and_keeps_what_it_covers() {
    let rows = "11111111/1ND20001/10000001/11111111";
    let recoloured = |rows: &str| file(rows).replace("90,80,70", "1,2,3");
    for (disk, expected) in [
        (recoloured(rows), recoloured("11111111/1N02D001/10000001/11111111")),
        (
            file("11111111/10101011/1ND20001/10000021/11111111"),
            file("11111111/10101011/1N02D001/10000021/11111111"),
        ),
    ] {
        let mut game = Game::editing(rows);
        game.keys("Right Ctrl+Right").save_outside(&disk);
        assert!(game.app.selection().is_some());
        assert_eq!(game.keys("Ctrl+Right").text(), expected);
        assert_eq!(game.keys("Ctrl+z").text(), disk);
        assert_eq!(game.keys("Ctrl+z").text(), file(rows));
    }
}

#[test]
fn a_pasted_selection_floats_on_through_a_change_to_the_project_file() {
    let mut game = Game::in_project("title = 'A'\n", "11111111/1N020001/10000001/11111111", View::Editing);
    game.clipboard = "D".into();
    game.keys("Right*2 Ctrl+v").save_project_outside("title = 'B'\n");
    assert_eq!(game.keys("Ctrl+Right").rows(), "11111111/1N02D001/10000001/11111111");
    assert_eq!(game.keys("Ctrl+z").project_text(), "title = 'B'\n");
}

#[test]
fn a_move_across_a_change_to_the_project_file_alone_is_undone_step_by_step() {
    let rows = "11111111/1ND20001/10000001/11111111";
    let mut game = Game::in_project("title = 'A'\n", rows, View::Editing);
    game.keys("Right Ctrl+Right").save_project_outside("title = 'A'\n# A note.\n");
    assert_eq!(game.keys("Ctrl+Right Ctrl+z").rows(), rows);
    assert_eq!(game.keys("Ctrl+z").project_text(), "title = 'A'\n");
    assert_eq!(game.rows(), rows);
}

#[test]
fn a_selection_floats_on_through_a_clash_elsewhere() {
    let rows = "11111111/1ND20001/10000001/11111111";
    let mut game = Game::editing(rows);
    game.keys("Down 2 Space Up Right Ctrl+Right").save_outside(file(&rows.replace("/10", "/11")));
    assert_eq!(game.keys("t Ctrl+Right").rows(), "11111111/1N02D001/11000001/11111111");
}

#[test]
fn undo_in_a_copy_leaves_the_kinds_of_the_original() {
    let mut game = Game::in_project("title = 'A'\n", ROOM, View::Editing);
    game.make_kind("prop", "7", "none").keys("Left Space Ctrl+s").save_as("b.cub");
    let with_the_kind = game.project_text().to_owned();
    assert_eq!(game.keys("Ctrl+z Ctrl+z").project_text(), with_the_kind);
    assert_eq!(game.rows(), ROOM);
}

const OVERWRITTEN: Option<&str> = Some("Saved edits were overwritten on disk");

/// The game has saved two items in two saves, and a text editor then saves its old buffer with a new wall.
fn game_with_overwritten_saves() -> Game {
    let mut game = Game::with_an_edit();
    game.keys("Ctrl+s Left Space Ctrl+s").save_outside(file(&ROOM.replace("N001", "N011")));
    game
}

#[test]
fn saved_edits_that_an_old_buffer_takes_back_are_restored_with_one_key() {
    let mut game = game_with_overwritten_saves();
    game.wait(60_000);
    assert_eq!(game.question(), OVERWRITTEN);
    game.save_outside(file(&ROOM.replace("N001", "N111")));
    assert_eq!(game.question(), OVERWRITTEN);
    assert_eq!(game.keys("Enter Ctrl+s").on_disk(), file(&ROOM.replace("100N001", "122N111")));

    let mut game = game_with_overwritten_saves();
    game.keys("t");
    assert_eq!(game.text(), game.on_disk());
    assert!(!game.app.workspace().is_unsaved());
}

#[test]
fn saved_edits_that_were_taken_back_survive_quitting_and_a_crash() {
    let mut game = game_with_overwritten_saves();
    game.input(Input::Close);
    assert!(!game.has_quit && game.question() == Some("Save a.cub?"));
    game.worker.write_recovery();
    assert_eq!(game.restart(View::Editing).keys("Enter").rows(), ROOM.replace("100N001", "122N011"));
}

#[test]
fn a_saved_flip_that_was_taken_back_is_restored_as_a_flip() {
    let mut game = Game::editing(TWO_ROOMS);
    game.keys("Ctrl+a x Escape Ctrl+s").save_outside(file(&TWO_ROOMS.replace("1N00", "1N20")));
    assert_eq!(game.question(), OVERWRITTEN);
    assert_eq!(game.keys("Enter").rows(), "111111111/1000102N1/100000001/111111111");
}

#[test]
fn a_saved_kind_that_an_old_project_file_takes_back_is_restored() {
    let mut game = Game::in_project("title = 'A'\n", ROOM, View::Editing);
    game.make_kind("prop", "7", "none").keys("Left Space Ctrl+s");
    let saved = game.folder.read(PROJECT);
    game.save_project_outside("title = 'B'\n");
    assert_eq!(game.question(), OVERWRITTEN);
    assert_eq!(game.keys("Enter Ctrl+s").folder.read(PROJECT), saved.replace("'A'", "'B'"));
}

#[test]
fn a_change_that_builds_on_saved_edits_takes_nothing_back() {
    for rows in ["1111111/1000001/122N011/1000001/1111111", "1111111/1000001/112N001/1000001/1111111"] {
        let mut game = Game::with_an_edit();
        game.keys("Left Space Ctrl+s").save_outside(file(rows));
        assert_eq!((game.question(), game.rows()), (None, rows.into()));
    }
}

#[test]
fn a_crop_that_meets_a_save_outside_leaves_no_blanks() {
    let rows = "1111111/1000001/1011101/101N101/1011101/1000001/1111111";
    for (disk, cropped) in
        [(rows.into(), "111/1N1/111"), (rows.replace("101N101", "101N101/1012101"), "111/1N1/121/111")]
    {
        let mut game = Game::editing(rows);
        game.keys("Up Left Shift+Right*2 Shift+Down*2 Ctrl+k")
            .save_outside(file(&disk).replace("90,80,70", "1,2,3"));
        assert_eq!(game.text(), file(cropped).replace("90,80,70", "1,2,3"));
    }
}

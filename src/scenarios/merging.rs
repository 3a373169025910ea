use super::game::{Game, ROOM, file};

/// With an unsaved item to the west of the spawn.
fn edited() -> Game {
    let mut game = Game::editing(ROOM);
    game.keys("Left 2 Space");
    game
}

#[test]
fn a_row_added_above_and_an_edit_in_the_same_row_merge_with_no_question() {
    let (mut game, disk) = (edited(), file("1111111/1010101/1000001/100N011/1000001/1111111"));
    game.save_outside(&disk);
    assert_eq!(
        (game.question(), game.rows().as_str()),
        (None, "1111111/1010101/1000001/102N011/1000001/1111111")
    );
    assert_eq!(
        (game.app.session.editor.cursor.to_array(), game.player(), game.on_disk()),
        ([2, 3], [3.5, 3.5], disk)
    );
    assert_eq!(game.keys("Ctrl+z").rows(), ROOM.replace("100N", "102N"));
    game.assert_says("Undid a reload");
}

#[test]
fn a_reload_waits_for_the_stroke_to_end() {
    let mut game = Game::editing(ROOM);
    game.keys("Left").down("Space");
    game.save_outside(file(&format!("1111111/{ROOM}")));
    assert_eq!(game.keys("Left").rows(), ROOM);
    game.up("Space");
    assert_eq!(game.rows(), "1111111/1111111/1000001/111N001/1000001/1111111");
}

#[test]
fn saving_merges_what_it_had_not_seen() {
    let mut game = edited();
    game.folder.write("a.cub", file(&ROOM.replace("N001", "N011")));
    assert_eq!(game.keys("Ctrl+s").on_disk(), file(&ROOM.replace("100N001", "102N011")));
}

#[test]
fn a_clash_blocks_saving_until_each_cell_is_chosen() {
    let (mut game, disk) = (edited(), file(&ROOM.replace("100N001", "111N011")));
    game.keys("Left Space").folder.write("a.cub", &disk);
    assert_eq!(game.keys("Ctrl+s").question(), Some("Clash 1 of 2"));
    game.keys("Ctrl+s").assert_says("Not saved: choose a side");
    game.frame();
    assert_eq!(game.keys("t k").rows(), ROOM.replace("100N001", "112N011"));
    assert_eq!((game.question(), game.on_disk()), (None, disk));
}

#[test]
fn a_newer_save_replaces_the_question() {
    let mut game = edited();
    game.save_outside(file(&ROOM.replace("100N", "101N")));
    assert_eq!(game.question(), Some("Clash 1 of 1"));
    game.save_outside(file(&ROOM.replace("N001", "N011")));
    assert_eq!((game.question(), game.rows()), (None, ROOM.replace("100N001", "102N011")));
}

#[test]
fn when_unsure_the_side_that_loses_is_kept_in_a_file() {
    let (mine, disk) = (file(&ROOM.replace("100N", "102N")), file("111/1S1/111"));
    for (key, chosen, name, kept) in [("k", &mine, "a.disk.cub", &disk), ("t", &disk, "a.mine.cub", &mine)] {
        let mut game = edited();
        game.save_outside(&disk);
        assert_eq!(game.question(), Some("a.cub changed on disk"));
        game.keys(key).assert_says(name);
        assert_eq!(
            (game.text(), game.folder.read(name), game.on_disk()),
            (chosen.as_str(), kept.clone(), disk.clone())
        );
    }
}

#[test]
fn saving_waits_for_another_writer_to_finish() {
    let whole = file(&ROOM.replace("N001", "N011"));
    for half in [Some(&whole[..whole.len() - 10]), Some(""), None] {
        let mut game = edited();
        match half {
            Some(half) => _ = game.folder.write("a.cub", half),
            None => std::fs::remove_file(game.folder.path("a.cub")).unwrap(),
        }
        game.press("Ctrl+s");
        while game.exchange() {}
        let on_disk = std::fs::read_to_string(game.folder.path("a.cub")).ok();
        assert_eq!((game.question(), on_disk.as_deref()), (None, half));
        game.save_outside(&whole);
        assert_eq!(game.on_disk(), whole.replace("100N", "102N"));
    }
}

#[test]
fn answers_are_not_carried_over_to_other_clashes() {
    let mut game = edited();
    game.save_outside(file(&ROOM.replace("100N", "111N")));
    ["k", "Left", "Space", "Right", "1", "Space"].into_iter().for_each(|key| game.press(key));
    game.settle();
    assert_eq!(game.question(), Some("Clash 1 of 1"));
}

#[test]
fn rows_painted_in_an_empty_file_merge_with_settings_typed_into_it() {
    let mut game = Game::of_file("", true);
    game.keys("Shift+Right*3 Shift+Down*2 o").save_outside("F 1,2,3\r\nC 4,5,6");
    assert_eq!(game.text(), "F 1,2,3\r\nC 4,5,6\r\n\r\n1111\r\n1001\r\n1111\r\n");
}

//! Unsaved edits outlive the game.

use std::fs;

use super::game::{Game, MAP, ROOM, file, no_watch, worker};
use crate::app::{Input, Opened, Purpose, Reply, Request, Versions, View};
use crate::format::cub::Map;
use crate::platform::files::Source;
use crate::platform::files::recovery::{CAN_LOCK, RecoveryFile};
use crate::platform::host::Worker;

const OFFER: Option<&str> = Some("Restore your unsaved edits?");

fn edited_file() -> String {
    file(&ROOM.replace("100N", "102N"))
}

fn second_game_beside(game: &Game) -> (Worker, Opened) {
    let mut second = worker(&game.folder, vec![Source::File(game.folder.path(MAP))], no_watch());
    let opened = second.open(0, second.read_level(0, Purpose::Editing).unwrap());
    (second, opened)
}

#[test]
fn edits_come_back_merged_with_the_file_as_it_now_is() {
    let game = Game::with_an_edit().restart(View::Playing);
    let disk = file(&format!("1111111/{ROOM}"));
    game.folder.write(MAP, &disk);
    let mut game = game.restart(View::Playing);
    assert_eq!(game.question(), OFFER);
    assert_eq!(game.keys("Enter").text(), disk.replace("100N", "102N"));
    assert_eq!(game.on_disk(), disk);
    assert_eq!(game.app.title(), "*a.cub - cub3d");
}

#[test]
fn they_are_offered_until_they_are_saved_discarded_or_undone() {
    for (keys, expected) in [
        ("Escape", OFFER),
        ("Enter", OFFER),
        ("Backspace", None),
        ("Enter Ctrl+s", None),
        ("Enter Ctrl+z", None),
        ("Enter Tab Escape Backspace", None),
    ] {
        let mut game = Game::with_an_edit().restart(View::Playing);
        game.keys(keys);
        assert_eq!(game.restart(View::Playing).question(), expected, "{keys}");
    }
    let mut game = Game::with_an_edit().restart(View::Playing);
    game.input(Input::Close);
    assert_eq!(game.restart(View::Playing).question(), OFFER);
}

#[test]
fn they_outlive_the_map() {
    let game = Game::with_an_edit();
    fs::remove_file(game.folder.path(MAP)).unwrap();
    assert_eq!(game.restart(View::Editing).keys("Enter Ctrl+s").on_disk(), edited_file());
}

/// Users have files like this one. It must open in every release, so never change it.
#[test]
fn version_1_opens() {
    let built_in = RecoveryFile::new("".as_ref(), &Source::BuiltIn("1-cellar.cub"));
    assert_eq!(built_in.first_name().to_str(), Some("recovery-f5d24a082087ff38.json"));

    let game = Game::of_file("111\n1N1\n111\n", View::Editing);
    fs::create_dir(game.folder.path("state")).unwrap();
    let version_1 = r#"{"version":1,"map":"/a.cub","base":"111\n1N1\n111\n","text":"111\n1S1\n111\n"}"#;
    fs::write(game.recovery_path(), version_1).unwrap();
    assert_eq!(game.restart(View::Editing).keys("Enter").rows(), "111/1S1/111");
}

#[test]
fn a_file_that_is_not_understood_is_kept() {
    let game = Game::with_an_edit().restart(View::Playing);
    fs::write(game.recovery_path(), r#"{"version":3,"map":"","base":"","text":""}"#).unwrap();
    let mut game = game.restart(View::Editing);
    game.keys("Left Space").assert_says("It is kept as");
    game.worker.write_recovery();
    let kept = fs::read_to_string(game.recovery_path().with_extension("unread.json")).unwrap();
    assert_eq!(kept, r#"{"version":3,"map":"","base":"","text":""}"#);
}

#[test]
fn two_games_on_one_map_keep_their_edits_apart() {
    let mut game = Game::with_an_edit();
    game.worker.write_recovery();
    let (mut second, opened) = second_game_beside(&game);
    assert!(opened.recovered.is_none(), "the edits of a running game are not offered");
    assert!(second.take_replies().is_empty(), "its lock is enough to tell");
    let mine = opened.level.texts().with_map(Map::parse(file(&ROOM.replace("N001", "N021"))).into());
    second.serve(Request::RemoveRecoveryFile);
    second.serve(Request::KeepForRecovery(Versions { base: opened.level.texts(), mine }));
    drop(second);

    let mut game = game.restart(View::Playing);
    assert_eq!(game.keys("Enter Ctrl+s").rows(), ROOM.replace("100N001", "102N001"));
    let mut game = game.restart(View::Playing);
    assert_eq!(game.keys("Enter Ctrl+s").rows(), ROOM.replace("100N001", "102N021"));
    assert_eq!(game.restart(View::Playing).question(), None);
}

#[test]
fn with_no_locks_a_running_games_file_is_left_alone() {
    CAN_LOCK.set(false);
    let mut game = Game::with_an_edit();
    game.worker.write_recovery();
    let (mut second, opened) = second_game_beside(&game);
    second.serve(Request::RemoveRecoveryFile);
    assert!(opened.recovered.is_none());
    assert!(
        matches!(&second.take_replies()[..], [Reply::Warning(text)] if text.contains("cannot be locked"))
    );
    assert!(game.recovery_path().exists());
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_locks_a_dead_games_file_is_still_offered() {
    CAN_LOCK.set(false);
    let mut game = Game::with_an_edit();
    game.worker.write_recovery();
    let own_process = format!("\"process\":{}", std::process::id());
    let of_a_dead_game =
        fs::read_to_string(game.recovery_path()).unwrap().replace(&own_process, "\"process\":0");
    fs::write(game.recovery_path(), of_a_dead_game).unwrap();
    assert_eq!(game.restart(View::Playing).keys("Enter").text(), edited_file());
}

/// A file has the name of the state folder, so nothing can be written there.
fn game_whose_recovery_has_failed() -> Game {
    let mut game = Game::with_an_edit();
    game.folder.write("state", "");
    game.worker.write_recovery();
    game.settle();
    game.assert_says("would not survive a crash");
    game
}

#[test]
fn a_write_that_failed_is_tried_again_later_and_at_exit() {
    let mut game = game_whose_recovery_has_failed();
    fs::remove_file(game.folder.path("state")).unwrap();
    game.worker.write_recovery();
    assert!(game.recovery_path().exists());

    let game = game_whose_recovery_has_failed();
    fs::remove_file(game.folder.path("state")).unwrap();
    assert_eq!(game.restart(View::Playing).keys("Enter").text(), edited_file());
}

#[test]
fn if_it_fails_at_exit_too_the_edits_go_beside_the_map() {
    let game = game_whose_recovery_has_failed().restart(View::Playing);
    assert_eq!(game.folder.read("a.unsaved.cub"), edited_file());
    assert_eq!(game.on_disk(), file(ROOM));
}

#[test]
fn a_recovery_file_that_was_cleared_away_is_written_anew() {
    let mut game = Game::with_an_edit();
    game.worker.write_recovery();
    fs::remove_dir_all(game.folder.path("state")).unwrap();
    game.keys("Left Space");
    assert_eq!(game.restart(View::Playing).keys("Enter").rows(), ROOM.replace("100N", "122N"));
}

#[test]
fn restoring_is_not_reported_as_a_reload() {
    let mut game = Game::of_file("111\n1N1\n111\n", View::Editing);
    game.keys("Enter");
    game.restart(View::Editing).keys("Enter").assert_says("Restored your edits");
}

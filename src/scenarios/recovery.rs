use std::fs;

use super::game::{Game, ROOM, file, worker};
use crate::app::{Input, Request, Versions};
use crate::cub::Map;
use crate::files::Source;
use crate::files::recovery::RecoveryFile;

const ASKED: Option<&str> = Some("Restore your unsaved edits?");

fn crashed() -> Game {
    let mut game = Game::editing(ROOM);
    game.keys("Left 2 Space");
    game.crash_and_restart(false)
}

#[test]
fn edits_come_back_merged_with_the_file_as_it_now_is() {
    let game = crashed();
    let disk = file(&format!("1111111/{ROOM}"));
    game.folder.write("a.cub", &disk);
    let mut game = game.crash_and_restart(false);
    assert_eq!(game.question(), ASKED);
    assert_eq!(game.keys("Enter").text(), disk.replace("100N", "102N"));
    assert_eq!((game.on_disk(), game.app.title().as_str()), (disk, "*a.cub - cub3d"));
}

#[test]
fn they_are_offered_until_they_are_saved_discarded_or_undone() {
    for (keys, asked) in [
        ("Escape", ASKED),
        ("Enter", ASKED),
        ("Backspace", None),
        ("Enter Ctrl+s", None),
        ("Enter Ctrl+z", None),
        ("Enter Tab Escape Backspace", None),
    ] {
        let mut game = crashed();
        game.keys(keys);
        assert_eq!(game.crash_and_restart(false).question(), asked, "{keys}");
    }
    let mut game = crashed();
    game.input(Input::Close);
    assert_eq!(game.crash_and_restart(false).question(), ASKED);
}

#[test]
fn they_outlive_the_map() {
    let game = crashed();
    fs::remove_file(game.folder.path("a.cub")).unwrap();
    assert_eq!(
        game.crash_and_restart(true).keys("Enter Ctrl+s").on_disk(),
        file(&ROOM.replace("100N", "102N"))
    );
}

/// Users have files like this one. It must open in every release, so never change it.
#[test]
fn version_1_opens() {
    let game = Game::of_file("111\n1N1\n111\n", true);
    let name = RecoveryFile::new("".as_ref(), &Source::BuiltIn("1-cellar.cub")).path;
    assert_eq!(name.to_str(), Some("recovery-f5d24a082087ff38.json"));
    fs::create_dir(game.folder.path("state")).unwrap();
    fs::write(
        game.recovery_path(),
        r#"{"version":1,"map":"/a.cub","base":"111\n1N1\n111\n","text":"111\n1S1\n111\n"}"#,
    )
    .unwrap();
    assert_eq!(game.crash_and_restart(true).keys("Enter").rows(), "111/1S1/111");
}

#[test]
fn a_file_that_is_not_understood_is_kept() {
    let game = crashed();
    fs::write(game.recovery_path(), r#"{"version":2}"#).unwrap();
    let mut game = game.crash_and_restart(true);
    game.keys("Left Space").assert_says("It is kept as");
    let files = fs::read_dir(game.folder.path("state"))
        .unwrap()
        .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    assert_eq!(files.filter(|text| text == r#"{"version":2}"#).count(), 1);
}

#[test]
fn two_games_on_one_map_keep_their_edits_apart() {
    let mut game = Game::editing(ROOM);
    game.keys("Left 2 Space").worker.write_recovery();
    let mut other = worker(&game.folder, vec![Source::File(game.folder.path("a.cub"))]);
    let opened = other.open(0, other.peek(0, true).unwrap());
    assert!(opened.recovered.is_none(), "the edits of a running game are not offered");
    let mine = Map::parse(file(&ROOM.replace("N001", "N021"))).into();
    other.serve(Request::Keep(None));
    other.serve(Request::Keep(Some(Versions { base: opened.level.map.clone(), mine })));
    drop(other);

    let mut game = game.crash_and_restart(false);
    assert_eq!(game.keys("Enter Ctrl+s").rows(), ROOM.replace("100N001", "102N001"));
    let mut game = game.crash_and_restart(false);
    assert_eq!(game.keys("Enter Ctrl+s").rows(), ROOM.replace("100N001", "102N021"));
    assert_eq!(game.crash_and_restart(false).question(), None);
}

#[test]
fn restoring_is_not_told_as_a_reload() {
    let mut game = Game::of_file("111\n1N1\n111\n", true);
    game.keys("Enter");
    game.crash_and_restart(true).keys("Enter").assert_says("Restored your edits");
}

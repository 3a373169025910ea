//! What a save writes, where, and what happens when it cannot.

use std::fs;

use super::game::{Game, MAP, ROOM, file};
use crate::app::{Input, View};
use crate::platform::files::Source;
use crate::testing::Folder;

/// The keys `Left Space` make this of `ROOM`.
const EDITED: &str = "1111111/1000001/101N001/1000001/1111111";

#[test]
fn only_the_edited_cell_changes_and_no_reload_follows() {
    let untidy = format!("\u{feff}# é\n{}", file(ROOM)).replace("F 90", "f\t 090").replace('\n', " \r\n");
    let text = untidy.trim_end();
    let mut game = Game::of_file(text, View::Editing);
    assert_eq!(game.keys("Ctrl+s").on_disk(), text);
    assert_eq!(game.keys("Left Space Ctrl+s").on_disk(), text.replace("100N", "101N"));
    game.notice_the_disk();
    game.assert_says("Saved");
    assert_eq!(game.keys("Ctrl+z").app.title(), "*a.cub - cub3d");
    assert_eq!(game.text(), text);
}

#[cfg(unix)]
#[test]
fn a_symlink_and_the_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let target = folder.write("real/b.cub", file(ROOM));
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real/b.cub", folder.path(MAP)).unwrap();
    let mut game = Game::in_folder(folder, View::Editing);
    game.keys("Left Space Ctrl+s");
    assert!(game.folder.path(MAP).is_symlink());
    assert_eq!(game.folder.read("real/b.cub"), file(EDITED));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_name_as_long_as_names_can_be_is_saved_and_has_its_other_version_kept() {
    let name = "é".repeat(125) + "x.cub";
    let folder = Folder::new();
    let path = folder.write(&name, file(ROOM));
    let mut game = Game::of_sources(vec![Source::File(path)], folder, View::Editing);
    assert_eq!(game.keys("Left Space Ctrl+s").folder.read(&name), file(EDITED));

    game.keys("Left Space").folder.write(&name, file("111/1S1/111"));
    game.folder.wait_until_closed(&name);
    game.notice_the_disk();
    game.keys("k").assert_says("é.disk.cub");
}

#[test]
fn utf16_is_saved_as_utf8_with_a_notice() {
    let bytes: Vec<u8> =
        format!("\u{feff}{}", file(ROOM)).encode_utf16().flat_map(u16::to_be_bytes).collect();
    let mut game = Game::of_file(&bytes, View::Editing);
    assert_eq!(fs::read(game.keys("Ctrl+s").folder.path(MAP)).unwrap(), bytes);
    assert_eq!(game.keys("Left Space Ctrl+s").on_disk(), file(EDITED));
    game.assert_says("it was UTF-16");
}

#[test]
fn undecodable_bytes_are_never_overwritten() {
    let bytes = [b"# caf\xe9\n", file(ROOM).as_bytes()].concat();
    let mut game = Game::of_file(&bytes, View::Editing);
    assert_eq!(game.keys("Left Space Ctrl+s").question(), Some("Save a copy?"));
    assert!(game.keys("Enter").folder.read("a.copy.cub").ends_with(&file(EDITED)));
    assert_eq!(fs::read(game.folder.path(MAP)).unwrap(), bytes);
    assert_eq!(game.app.title(), "a.copy.cub - cub3d");
}

#[test]
fn a_failed_save_is_loud_keeps_the_edits_and_does_not_quit() {
    let folder = Folder::new();
    let path = folder.write("maps/a.cub", file(ROOM));
    let writable = path.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    let mut game = Game::of_sources(vec![Source::File(path.clone())], folder, View::Editing);
    game.keys("Left Space Tab Escape Enter").wait(60_000);
    game.frame();
    game.assert_says("NOT SAVED");
    assert!(!game.has_quit);
    assert_eq!(game.rows(), EDITED);
    assert_eq!(game.folder.read("maps/a.cub"), file(ROOM));

    fs::set_permissions(&path, writable).unwrap();
    fs::remove_dir_all(game.folder.path("maps")).unwrap();
    game.keys("Ctrl+s").assert_says("its folder is gone");
    fs::create_dir(game.folder.path("maps")).unwrap();
    assert_eq!(game.keys("Ctrl+s").folder.read("maps/a.cub"), file(EDITED));
    assert!(!game.says("NOT SAVED"));
}

#[test]
fn leaving_with_unsaved_edits_asks() {
    for (answer, has_quit, rows_on_disk) in
        [("Enter", true, EDITED), ("Backspace", true, ROOM), ("Escape", false, ROOM), ("x", false, ROOM)]
    {
        let mut game = Game::editing(ROOM);
        game.keys("Left Space").input(Input::Close);
        assert_eq!(game.question(), Some("Save a.cub?"));
        assert_eq!(game.keys(answer).has_quit, has_quit, "{answer}");
        assert_eq!(game.on_disk(), file(rows_on_disk), "{answer}");
    }
    assert!(Game::playing(ROOM).keys("Escape").has_quit);
}

#[test]
fn leaving_while_a_save_is_under_way_goes_on_when_it_is_done() {
    let mut game = Game::editing(ROOM);
    game.keys("Left Space").press("Ctrl+s");
    game.input(Input::Close);
    assert!(game.has_quit);
    assert_eq!(game.on_disk(), file(EDITED));
}

fn save_a_built_in_level(folder: Folder) -> Game {
    let mut game = Game::of_sources(vec![Source::BuiltIn("1-cellar.cub")], folder, View::Editing);
    let before = fs::read_dir(game.folder.root()).unwrap().count();
    assert_eq!(game.keys("Up 2 Space Ctrl+s").chosen(), "1-cellar.cub, in a new folder of that name");
    assert_eq!(fs::read_dir(game.folder.root()).unwrap().count(), before, "it asks before it writes");
    game.keys("Enter").assert_says("Saved as");
    assert_eq!(fs::read_dir(game.folder.root()).unwrap().count(), before + 1);
    assert!(game.app.workspace().is_checked() && !game.app.workspace().is_unsaved());
    assert!(game.problem_rules().is_empty());
    game
}

#[test]
fn a_built_in_level_is_saved_in_a_folder_of_its_own_and_is_then_watched() {
    let mut game = save_a_built_in_level(Folder::new());
    assert_eq!(game.folder.read("1-cellar/1-cellar.cub"), game.text());
    game.folder.write("1-cellar/1-cellar.cub", file(ROOM));
    game.notice_the_disk();
    assert_eq!(game.rows_on_screen(), ROOM);
}

#[test]
fn that_folder_overwrites_nothing_and_leaves_the_project_around_it_alone() {
    let folder = Folder::new();
    folder.write("1-cellar/notes.txt", "mine");
    folder.write("cub3d.toml", "strict = true");
    let game = save_a_built_in_level(folder);
    assert_eq!(game.folder.read("1-cellar-2/1-cellar.cub"), game.text());
    assert_eq!(game.folder.read("cub3d.toml"), "strict = true");
}

#[test]
fn leaving_a_built_in_level_can_save_it_under_a_name() {
    let mut game = Game::of_sources(vec![Source::BuiltIn("1-cellar.cub")], Folder::new(), View::Editing);
    game.keys("Up 2 Space").input(Input::Close);
    assert!(!game.keys("Enter").has_quit);
    assert!(game.types("mine").keys("Enter").has_quit);
    assert_eq!(game.folder.read("mine/mine.cub"), game.text());
}

#[cfg(unix)]
#[test]
fn a_link_to_nowhere_has_its_target_created() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("real/b.cub", folder.path(MAP)).unwrap();
    let mut game = Game::in_folder(folder, View::Editing);
    assert_eq!(game.keys("Enter").question(), None);
    assert!(game.problem_rules().is_empty());
    assert_eq!(game.folder.read("real/b.cub"), game.text());
}

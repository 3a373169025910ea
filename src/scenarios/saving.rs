use std::fs;

use super::game::{Game, ROOM, file};
use crate::app::Input;
use crate::files::Source;
use crate::testing::Folder;

const EDITED: &str = "1111111/1000001/101N001/1000001/1111111";

#[test]
fn only_the_edited_cell_changes_and_no_reload_follows() {
    let text = format!("\u{feff}# é\n{}", file(ROOM))
        .replace("F 90", "f\t 090")
        .replace('\n', " \r\n")
        .trim_end()
        .to_owned();
    let mut game = Game::of_file(&text, true);
    assert_eq!(game.keys("Ctrl+s").on_disk(), text);
    assert_eq!(game.keys("Left Space Ctrl+s").on_disk(), text.replace("100N", "101N"));
    game.look();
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
    symlink("real/b.cub", folder.path("a.cub")).unwrap();
    let mut game = Game::in_folder(folder, true);
    game.keys("Left Space Ctrl+s");
    assert!(game.folder.path("a.cub").is_symlink());
    assert_eq!(
        (game.folder.read("real/b.cub"), target.metadata().unwrap().permissions().mode() & 0o777),
        (file(EDITED), 0o640)
    );
}

#[test]
fn utf16_is_saved_as_utf8_with_a_notice() {
    let bytes: Vec<u8> =
        format!("\u{feff}{}", file(ROOM)).encode_utf16().flat_map(u16::to_be_bytes).collect();
    let mut game = Game::of_file(&bytes, true);
    assert_eq!(fs::read(game.keys("Ctrl+s").folder.path("a.cub")).unwrap(), bytes);
    assert_eq!(game.keys("Left Space Ctrl+s").on_disk(), file(EDITED));
    game.assert_says("it was UTF-16");
}

#[test]
fn undecodable_bytes_are_never_overwritten() {
    let bytes = [b"# caf\xe9\n", file(ROOM).as_bytes()].concat();
    let mut game = Game::of_file(&bytes, true);
    assert_eq!(game.keys("Left Space Ctrl+s").question(), Some("Save a copy?"));
    assert!(game.keys("Enter").folder.read("a.copy.cub").ends_with(&file(EDITED)));
    assert_eq!(
        (fs::read(game.folder.path("a.cub")).unwrap(), game.app.title().as_str()),
        (bytes, "a.copy.cub - cub3d")
    );
}

#[test]
fn a_failed_save_is_loud_keeps_the_edits_and_does_not_quit() {
    let folder = Folder::new();
    let path = folder.write("maps/a.cub", file(ROOM));
    let writable = path.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    let mut game = Game::of(vec![Source::File(path.clone())], folder, true);
    game.keys("Left Space Tab Escape Enter").wait(60_000);
    game.frame();
    game.assert_says("NOT SAVED");
    assert!(!game.has_quit && game.rows() == EDITED && game.folder.read("maps/a.cub") == file(ROOM));

    fs::set_permissions(&path, writable).unwrap();
    fs::remove_dir_all(game.folder.path("maps")).unwrap();
    game.keys("Ctrl+s").assert_says("its folder is gone");
    fs::create_dir(game.folder.path("maps")).unwrap();
    assert_eq!(game.keys("Ctrl+s").folder.read("maps/a.cub"), file(EDITED));
    assert!(game.app.notices.0.iter().all(|notice| !notice.text.contains("NOT SAVED")));
}

#[test]
fn leaving_with_unsaved_edits_asks() {
    for (answer, has_quit, rows) in
        [("Enter", true, EDITED), ("Backspace", true, ROOM), ("Escape", false, ROOM), ("x", false, ROOM)]
    {
        let mut game = Game::editing(ROOM);
        game.keys("Left Space").input(Input::Close);
        assert_eq!(game.question(), Some("Save a.cub?"));
        assert_eq!((game.keys(answer).has_quit, game.on_disk()), (has_quit, file(rows)), "{answer}");
    }
    assert!(Game::playing(ROOM).keys("Escape").has_quit);
}

#[test]
fn a_built_in_level_is_saved_as_a_copy_that_overwrites_nothing_and_is_watched() {
    let save_in = |folder| {
        let mut game = Game::of(vec![Source::BuiltIn("1-cellar.cub")], folder, true);
        game.keys("Up 2 Space Ctrl+s").assert_says("1-cellar.cub, which is now");
        assert!(game.app.session.is_checked() && game.app.session.level.report.problems.is_empty());
        game
    };
    let mut game = save_in(Folder::new());
    assert_eq!(game.folder.read("1-cellar.cub"), game.text());
    game.folder.write("1-cellar.cub", file(ROOM));
    game.look();
    assert_eq!(game.shown_rows(), ROOM);

    let folder = Folder::new();
    folder.write("textures/brick.png", "mine");
    let game = save_in(folder);
    assert_eq!(
        (game.folder.read("1-cellar/1-cellar.cub").as_str(), game.folder.read("textures/brick.png").as_str()),
        (game.text(), "mine")
    );
}

#[test]
fn leaving_while_a_save_is_under_way_goes_on_when_it_is_done() {
    let mut game = Game::editing(ROOM);
    game.keys("Left Space").press("Ctrl+s");
    game.input(Input::Close);
    assert_eq!((game.has_quit, game.question(), game.on_disk()), (true, None, file(EDITED)));
}

#[cfg(unix)]
#[test]
fn a_link_to_nowhere_has_its_target_created() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("real/b.cub", folder.path("a.cub")).unwrap();
    let mut game = Game::in_folder(folder, true);
    assert_eq!(game.keys("Enter").question(), None);
    assert!(
        game.app.session.level.report.problems.is_empty() && game.folder.read("real/b.cub") == game.text()
    );
}

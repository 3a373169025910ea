//! What is remembered from one game to the next, and what happens when its files are damaged.

use std::fs;

use super::finishing::{SPRINT, finish_after};
use super::game::{Game, MAP, ROOM, file};
use crate::app::profile::Preferences;
use crate::app::{App, Purpose, Settings, View};
use crate::platform::files::built_in_maps;
use crate::testing::Folder;

const SETTINGS: &str = "config/cub3d/settings.toml";
const PROGRESS: &str = "data/cub3d/progress.json";

fn game_with(files: &[(&str, &[u8])]) -> Game {
    let folder = Folder::new();
    folder.write(MAP, file(SPRINT));
    for (name, bytes) in files {
        folder.write(name, bytes);
    }
    Game::in_folder(folder, View::Playing)
}

#[test]
fn a_setting_is_there_at_the_next_start_and_nothing_is_written_before_one_changes() {
    let mut game = Game::playing(ROOM);
    game.keys("p Down*2 Enter Down*4 Right");
    assert!(!game.folder.path("config").exists() && !game.folder.path("data").exists());
    game.keys("Down*3 Right p m");
    let preferences = game.restart(View::Playing).app.preferences();
    assert_eq!(
        preferences,
        Preferences { field_of_view: 70.0, shows_minimap: false, ..Preferences::default() }
    );
}

#[test]
fn what_a_flag_gave_and_what_another_game_has_changed_stay_as_they_are_in_the_file() {
    let mut game = game_with(&[(SETTINGS, b"version = 1\nsensitivity = 2\n")]);
    let opened = game.worker.open(0, game.worker.read_level(0, Purpose::Playing).unwrap());
    let from_flags = Preferences { sensitivity: 9.0, field_of_view: 140.0, ..Preferences::default() };
    game.app = App::new(opened, Settings::with_preferences(from_flags));
    game.folder.write(SETTINGS, "version = 1\nsensitivity = 3\n");
    game.keys("m");
    assert_eq!(game.folder.read(SETTINGS), "version = 1\nsensitivity = 3\nminimap = false\n");
}

#[test]
fn the_built_in_levels_start_at_the_one_reached_and_other_maps_at_the_first() {
    let mut game = Game::of_built_in_levels(Folder::new());
    game.keys("PageDown*2");
    let game = Game::of_built_in_levels(game.folder);
    assert_eq!(Some(game.app.workspace().file_name()), built_in_maps().nth(2));

    game.folder.write(MAP, file(SPRINT));
    let mut game = game.restart(View::Playing);
    finish_after(&mut game, 0);
    let game = Game::of_built_in_levels(game.folder);
    assert_eq!(game.app.workspace().index(), 2, "a map from disk does not move it");

    game.folder.write(PROGRESS, r#"{"version": 1, "level_reached": "99-gone.cub"}"#);
    assert_eq!(Game::of_built_in_levels(game.folder).app.workspace().index(), 0);
}

#[test]
fn to_finish_a_built_in_level_reaches_the_next() {
    for (keys, index_reached) in [("", 1), ("PageDown*3", 4)] {
        let mut game = Game::of_built_in_levels(Folder::new());
        game.keys(keys);
        let way = &game.app.workspace().level().solution().unwrap().path;
        // Both levels start facing north, and have floor to the south of the exit.
        let south_of_exit = *way.last().unwrap() + glam::IVec2::Y;
        game.app.put_player_on(south_of_exit);
        game.hold("w", 1000);
        game.assert_shows("Best | –");
        assert_eq!(Game::of_built_in_levels(game.folder).app.workspace().index(), index_reached);
    }
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_under_a_name_that_overwrites_nothing() {
    for (name, bytes, words) in [
        (SETTINGS, &b"version = 2\nminimap = false"[..], "settings.toml is from a newer cub3d"),
        (SETTINGS, b"minimap = fals", "settings.toml is damaged (line 1"),
        (SETTINGS, b"\xFF\xFE\0\0", "it is not UTF-8"),
        (PROGRESS, b"{\"version\": 3}", "progress.json is from a newer cub3d"),
        (PROGRESS, b"", "progress.json is damaged"),
    ] {
        let earlier = name.replace('.', ".unread.");
        let aside = name.replace('.', ".unread-2.");
        let mut game = game_with(&[(name, bytes), (&earlier, b"earlier")]);
        game.assert_says(words);
        game.assert_says(&aside);
        assert_eq!(game.app.preferences(), Preferences::default());
        finish_after(game.keys("m"), 0);
        assert_eq!(fs::read(game.folder.path(&aside)).unwrap(), bytes);
        assert_eq!(game.folder.read(&earlier), "earlier");
        assert!(game.folder.read(name).contains("version"));
    }
}

#[test]
fn a_file_that_a_newer_game_writes_meanwhile_is_set_aside_too() {
    let mut game = game_with(&[]);
    game.folder.write(SETTINGS, "version = 2");
    game.keys("m").assert_says("newer cub3d");
    assert_eq!(game.folder.read("config/cub3d/settings.unread.toml"), "version = 2");
}

#[test]
fn a_file_from_a_windows_editor_is_read_and_a_number_out_of_range_is_reported() {
    let game = game_with(&[(SETTINGS, "\u{FEFF}field_of_view = 500\r\nminimap = false\r\n".as_bytes())]);
    game.assert_says("field_of_view must be between 50 and 110, so 110 is used");
    assert_eq!((game.app.preferences().field_of_view, game.app.preferences().shows_minimap), (110.0, false));
}

#[test]
fn what_cannot_be_written_gives_a_notice_and_goes_with_the_next_write() {
    // Unlike a read-only folder, a file in the folder's place stops root too.
    let mut game = game_with(&[("config", b""), ("data", b"")]);
    game.keys("m").assert_says("settings.toml cannot be written");
    finish_after(&mut game, 0);
    game.assert_says("progress.json cannot be written");
    assert!(finish_after(game.keys("r"), 1000).contains("best 0:00.48"));

    for name in ["config", "data"] {
        fs::remove_file(game.folder.path(name)).unwrap();
    }
    finish_after(game.keys("F11 r"), 1000);
    assert_eq!(game.folder.read(SETTINGS), "version = 1\nminimap = false\nfull_screen = true\n");
    assert!(game.folder.read(PROGRESS).contains("\"milliseconds\": 480"));
}

#[test]
fn a_maps_fingerprint_is_as_it_was_released() {
    let mut game = game_with(&[]);
    finish_after(&mut game, 0);
    let progress = game.folder.read(PROGRESS);
    assert!(progress.contains("\"fingerprint\": \"81d34c12532a044e\""), "{progress}");
}

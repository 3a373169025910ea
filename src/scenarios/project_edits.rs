//! The project file as a part of the document: its history, its merges and its recovery.

use std::fs;

use super::game::{Game, MAP, PROJECT, ROOM, file};
use crate::app::View;
use crate::format::cub::Role;
use crate::platform::files::Source;
use crate::testing::{Folder, xpm_row};

const WALL_6: &str = "[cells]\n6 = { is = \"wall\", texture = \"wall.xpm\" }\n";
const PAINTED: &str = "1111111/1000001/106N001/1000001/1111111";

fn role_on_screen(game: &Game, symbol: char) -> Role {
    game.app.world().grid().legend().kind_of(symbol).role
}

fn with_a_new_wall(mut game: Game) -> Game {
    game.make_kind("wall", "6", "wall.xpm").keys("Left Space");
    game
}

#[test]
fn a_new_kind_is_an_unsaved_step_that_shows_at_once() {
    let mut game = Game::editing(ROOM);
    game.make_kind("wall", "6", "wall.xpm");
    assert_eq!((game.app.title().as_str(), game.project_text()), ("*a.cub - cub3d", WALL_6));
    assert_eq!(game.keys("Left Space").rows_on_screen(), PAINTED);
    assert!(game.problem_rules().is_empty() && !game.folder.path(PROJECT).exists());

    assert_eq!(game.keys("Ctrl+z Ctrl+z").app.title(), "a.cub - cub3d");
    assert_eq!(role_on_screen(&game, '6'), Role::Unknown);
    game.keys("Ctrl+y Ctrl+y Ctrl+s").assert_says("cub3d.toml");
    assert_eq!((game.folder.read(PROJECT).as_str(), game.on_disk()), (WALL_6, file(PAINTED)));
    assert_eq!(game.app.title(), "a.cub - cub3d");
}

#[test]
fn undo_restores_the_bytes_of_both_files() {
    let text = "\u{feff}# Ours.\r\ncells.7.is = 'prop'\r\ntitle = 'A' # short\r\ncells.7.solid = true";
    let mut game = with_a_new_wall(Game::in_project(text, ROOM, View::Editing));
    let saved = game.keys("Ctrl+s").folder.read(PROJECT);
    assert_eq!(saved, format!("{text}\r\ncells.6 = {{ is = \"wall\", texture = \"wall.xpm\" }}"));
    game.keys("Ctrl+z Ctrl+z Ctrl+s");
    assert_eq!((game.folder.read(PROJECT).as_str(), game.on_disk()), (text, file(ROOM)));
}

#[test]
fn an_outside_save_merges_with_an_unsaved_kind() {
    let mut game = with_a_new_wall(Game::in_project("title = 'A'\n", ROOM, View::Editing));
    game.save_project_outside("# Theirs.\ntitle = 'B'\n");
    assert_eq!(game.project_text(), format!("# Theirs.\ntitle = 'B'\n\n{WALL_6}"));
    assert_eq!(game.keys("Ctrl+s").folder.read(PROJECT), game.project_text());
}

#[test]
fn a_kind_that_another_program_has_declared_is_never_overwritten() {
    let mut game = Game::editing(ROOM);
    game.keys("k").types("door").keys("Enter").types("6").keys("Enter");
    game.save_project_outside("cells.6 = 'wall'");
    game.types("wall.xpm").keys("Enter").assert_says("`6` has just been declared as a wall");
    assert_eq!(game.project_text(), "cells.6 = 'wall'");

    // The game has not heard of this save when the kind is made.
    game.folder.write(PROJECT, "cells.6 = 'wall'\ncells.7 = 'prop'\n");
    game.make_kind("door", "7", "none").make_kind("item", "8", "none").keys("Ctrl+s");
    assert!(game.app.question().unwrap().text.starts_with("cells.7 was also changed"));
    assert_eq!(
        game.keys("t Ctrl+s").folder.read(PROJECT),
        "cells.6 = 'wall'\ncells.7 = 'prop'\ncells.8 = \"item\"\n"
    );
}

#[test]
fn a_clash_in_each_file_is_asked_in_turn() {
    let mut game = with_a_new_wall(Game::editing(ROOM));
    game.folder.write(MAP, file(&PAINTED.replace('6', "2")));
    game.save_project_outside("cells.6 = 'prop'\n");
    assert!(game.question().unwrap().contains(PROJECT));
    assert_eq!(game.keys("t").question(), Some("Clash 1 of 1"));
    assert_eq!(game.keys("k").rows(), PAINTED);
    assert_eq!(role_on_screen(&game, '6'), Role::Prop);
}

#[test]
fn a_project_file_with_a_mistake_is_not_saved_over_and_the_edits_wait() {
    let mut game = with_a_new_wall(Game::editing(ROOM));
    game.save_project_outside("[look");
    game.keys("Ctrl+s").assert_says("fix line 1");
    assert_eq!((game.folder.read(PROJECT).as_str(), game.on_disk()), ("[look", file(ROOM)));
    game.keys("k").assert_says("Cannot make a kind");
    game.save_project_outside("[look]\n");
    assert_eq!(game.keys("Ctrl+s").folder.read(PROJECT), format!("[look]\n\n{WALL_6}"));
}

#[test]
fn a_character_that_is_taken_is_refused() {
    let mut game = Game::editing(ROOM);
    game.keys("k Enter").types("N").keys("Enter");
    assert_eq!(game.chosen(), "N, is already the spawn");
}

#[test]
fn an_unsaved_kind_follows_the_map_to_a_nearer_project_file() {
    let folder = Folder::new();
    folder.write(PROJECT, "");
    let path = folder.write("maps/a.cub", file(ROOM));
    let mut game = with_a_new_wall(Game::of_sources(vec![Source::File(path)], folder, View::Editing));
    game.folder.write("maps/cub3d.toml", "title = 'Near'\n");
    game.notice_the_disk();
    assert!(game.keys("Ctrl+s").folder.read("maps/cub3d.toml").contains("texture = \"../wall.xpm\""));
    assert!(game.folder.read(PROJECT).is_empty() && game.problem_rules().is_empty());
}

#[test]
fn both_files_are_saved_though_the_map_is_gone_and_the_project_file_has_changed() {
    let mut game = with_a_new_wall(Game::editing(ROOM));
    fs::remove_file(game.folder.path(MAP)).unwrap();
    game.folder.write(PROJECT, "title = 'B'\n");
    game.keys("Ctrl+s");
    assert_eq!(
        (game.folder.read(PROJECT), game.on_disk()),
        (format!("title = 'B'\n\n{WALL_6}"), file(PAINTED))
    );
}

#[test]
fn an_unsaved_kind_is_recovered_and_merged_with_the_file_as_it_now_is() {
    let game = with_a_new_wall(Game::editing(ROOM));
    game.folder.write(PROJECT, "title = 'B'\n");
    let mut game = game.restart(View::Editing);
    assert_eq!(game.keys("Enter").project_text(), format!("title = 'B'\n\n{WALL_6}"));
    assert_eq!((game.rows().as_str(), game.problem_rules().len()), (PAINTED, 0));
}

#[test]
fn restoring_a_kind_is_not_reported_as_a_reload() {
    let mut game = with_a_new_wall(Game::editing(ROOM)).restart(View::Editing);
    game.keys("Enter").assert_says("Restored your edits");
}

/// Users have files like this one. It must open in every release, so never change it.
#[test]
fn version_2_of_the_recovery_file_opens() {
    let game = Game::of_file("111\n1N1\n111\n", View::Editing);
    let version_2 = r#"{"version":2,"map":"/a.cub","base":"111\n1N1\n111\n","text":"161\n1N1\n111\n",
        "project":{"path":"/moved/cub3d.toml","map":"a.cub","base":"","text":"cells.6 = 'wall'"}}"#;
    fs::create_dir(game.folder.path("state")).unwrap();
    fs::write(game.recovery_path(), version_2).unwrap();
    let mut game = game.restart(View::Editing);
    assert_eq!(game.keys("Enter").rows(), "161/1N1/111");
    assert_eq!(role_on_screen(&game, '6'), Role::Wall);
}

#[test]
fn a_new_picture_brings_its_own_frames() {
    let strip = "cells.6 = { is = 'prop', texture = 'strip.xpm', frames = 4, light = [1, 2, 3] }\n";
    let mut game = Game::in_project(strip, ROOM, View::Editing);
    game.folder.write("strip.xpm", xpm_row(&[1, 2, 3, 4]));
    game.folder.write("other-strip.xpm", xpm_row(&[5, 6, 7, 8]));
    game.notice_the_disk();
    game.click(game.app.button_of_brush('6').unwrap().centre());
    let mut frames_with = |picture: &str| {
        game.keys("Shift+k").types(picture).keys("Enter").app.world().grid().legend().kind_of('6').frames
    };
    assert_eq!(
        ["other-strip", "wall.xpm", "built-in/lamp-post", "built-in/lantern.gif"].map(&mut frames_with),
        [4, 1, 8, 1]
    );
    assert_eq!(
        game.project_text(),
        "cells.6 = { is = 'prop', texture = \"lantern.gif\", light = [1, 2, 3] }\n"
    );

    game.keys("F2").types("item").keys("Enter").types("built-in/firefly").keys("Enter");
    assert_eq!(game.app.world().grid().legend().kind_of('2').frames, 16);
    assert_eq!(game.keys("Ctrl+z").app.world().grid().legend().kind_of('2').frames, 1);
    assert_eq!(game.text(), file(ROOM));
}

#[test]
fn a_new_kind_stays_inside_its_repository_and_out_of_the_home_folder() {
    let folder = Folder::new();
    folder.write("home/cub3d.toml", "");
    folder.write("home/42/cub3D/.git/HEAD", "");
    let path = folder.write("home/42/cub3D/maps/a.cub", file(ROOM));
    let mut game = Game::of_sources(vec![Source::File(path)], folder, View::Editing);
    game.make_kind("wall", "6", "none").keys("Ctrl+s");
    assert_eq!(game.folder.read("home/42/cub3D/cub3d.toml"), "[cells]\n6 = \"wall\"\n");
    assert_eq!(game.folder.read("home/cub3d.toml"), "");
}

#[test]
fn a_map_in_the_home_folder_moves_to_a_folder_of_its_own_when_it_needs_a_project_file() {
    let folder = Folder::new();
    let path = folder.write("home/a.cub", file(ROOM));
    let mut game = Game::of_sources(vec![Source::File(path)], folder, View::Editing);
    assert_eq!(
        game.make_kind("wall", "6", "none").keys("Left Space Ctrl+s").question(),
        Some("Save a copy?")
    );
    assert_eq!(game.keys("Enter").folder.read("home/a/a.cub"), file(PAINTED));
    game.save_as("../b");
    assert_eq!(game.folder.read("home/b/b.cub"), file(PAINTED));
    assert!(game.problem_rules().is_empty() && !game.folder.path("home/cub3d.toml").exists());
}

#[test]
fn a_built_in_level_takes_a_new_kind_and_a_picture_from_the_disk_before_it_is_saved() {
    let mut game = Game::of_sources(vec![Source::BuiltIn("1-cellar.cub")], Folder::new(), View::Editing);
    game.make_kind("wall", "9", "wall.xpm").keys("Left Space F2 Enter").types("wall.xpm").keys("Enter");
    assert!(game.problem_rules().is_empty());
    assert_eq!(fs::read_dir(game.folder.root()).unwrap().count(), 1, "nothing is written yet");
    game.save_as("mine");
    fs::remove_file(game.folder.path("wall.xpm")).unwrap();
    game.notice_the_disk();
    assert!(game.problem_rules().is_empty() && game.text().contains("NO ./textures/wall.xpm"));
}

#[test]
fn undo_after_save_as_leaves_the_new_project_file_alone() {
    let mut game = with_a_new_wall(Game::editing(ROOM));
    game.folder.write("other/cub3d.toml", "# Another project.\n");
    let project = game.save_as("other/d").folder.read("other/cub3d.toml");
    assert!(!game.folder.path(PROJECT).exists() && !game.app.workspace().is_unsaved());
    assert_eq!(game.keys("Ctrl+z*3 Ctrl+s").folder.read("other/d.cub"), file(ROOM));
    assert_eq!(game.folder.read("other/cub3d.toml"), project);
}

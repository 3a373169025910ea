//! A running game and its project file.

use super::finishing::finish_after;
use super::game::{Game, ROOM, file};
use crate::app::View;
use crate::format::cub::Role;

const WITH_A_SEVEN: &str = "1111111/1N07001/1111111";

fn role_of_the_seven(game: &Game) -> Role {
    game.app.world().grid().role((3, 1).into())
}

#[test]
fn a_change_to_the_project_file_keeps_the_unsaved_edits() {
    let mut game = Game::in_project("cells.7 = 'door'", WITH_A_SEVEN, View::Editing);
    game.keys("Right*4 2 Space");
    game.save_project_outside("cells.7 = 'prop'");
    game.assert_says("Reloaded cub3d.toml");
    assert_eq!(role_of_the_seven(&game), Role::Prop);
    assert_eq!(game.rows(), "1111111/1N07021/1111111");
    assert_eq!(role_of_the_seven(game.keys("Ctrl+z")), Role::Door);
    assert_eq!(game.keys("Ctrl+z").rows(), WITH_A_SEVEN);
}

#[test]
fn a_change_to_the_project_file_just_before_a_save_still_arrives() {
    let mut game = Game::in_project("cells.7 = 'door'", WITH_A_SEVEN, View::Editing);
    game.keys("Right Space").folder.write("cub3d.toml", "cells.7 = 'prop'");
    game.keys("Ctrl+s").notice_the_disk();
    assert_eq!(role_of_the_seven(&game), Role::Prop);
}

#[test]
fn a_broken_project_file_leaves_the_last_good_one_under_a_banner() {
    let mut game = Game::in_project("cells.7 = 'door'", WITH_A_SEVEN, View::Playing);
    game.save_project_outside("cells.7 = 'dor'");
    assert!(game.banner().unwrap().contains("cub3d.toml:1:11"), "{:?}", game.banner());
    assert_eq!(role_of_the_seven(&game), Role::Door);
    game.save_project_outside("cells.7 = 'item'");
    assert_eq!(game.banner(), None);
    assert_eq!(role_of_the_seven(&game), Role::Item);
}

#[test]
fn the_editor_offers_a_guess_that_would_open_the_map() {
    let mut game = Game::editing(WITH_A_SEVEN);
    assert!(game.app.question().unwrap().text.contains("`7` is a door"));
    assert!(game.keys("Enter").problem_rules().is_empty());
    assert_eq!(role_of_the_seven(&game), Role::Door);
    assert!(!game.folder.path("cub3d.toml").exists());

    assert_eq!(role_of_the_seven(Game::editing(WITH_A_SEVEN).keys("Escape")), Role::Unknown);
    assert_eq!(Game::editing("1011111/1N07001/1111111").question(), None);
}

#[test]
fn tabs_and_spaced_cells_are_painted_and_saved_as_they_are_written() {
    for (project_file, before, after) in [
        ("tab-width = 4", "\t1111/\t1N01/11111111", "\t1111/\t1N21/11111111"),
        ("spaced-cells = true", "1 1 1 1/1 N 0 1/1 1 1 1", "1 1 1 1/1 N 2 1/1 1 1 1"),
    ] {
        let mut game = Game::in_project(project_file, before, View::Editing);
        assert_eq!(game.keys("2 Right Space Ctrl+s").on_disk(), file(after));
    }
}

#[test]
fn forty_kinds_are_all_brushes_in_the_smallest_window() {
    let symbols = "3456789ABGHIJKLMOPQTUVXYZabghijklmopqtuv";
    let project_file: String = symbols.chars().map(|symbol| format!("cells.{symbol} = 'wall'\n")).collect();
    let mut game = Game::in_project(&project_file, "1111/1N01/1111", View::Editing);
    game.keys("Right");
    for symbol in symbols.chars() {
        let button = game.app.button_of_brush(symbol).unwrap();
        assert!(button.right() <= 800 && button.bottom() <= game.app.editor_layout().plan.y);
        game.click(button.centre());
        assert_eq!(game.keys("Space").rows(), format!("1111/1N{symbol}1/1111"));
    }
}

#[test]
fn a_save_with_nothing_to_save_keeps_the_dialect() {
    let mut game = Game::in_project("cells.7 = 'door'", WITH_A_SEVEN, View::Editing);
    assert_eq!(game.keys("7 Ctrl+s Right Space").rows(), "1111111/1N77001/1111111");
}

#[test]
fn an_item_behind_a_solid_prop_is_not_needed_to_complete_the_level() {
    let game =
        Game::in_project("cells.7 = { is = 'prop', solid = true }", "1111111/1N27201/1111111", View::Playing);
    assert_eq!(game.app.world().progress().items, 1);
}

#[test]
fn the_list_of_levels_reads_a_map_by_the_guess_that_was_accepted() {
    let mut game = Game::editing("11111111/1E020001/11117111/11110111/11111111");
    game.keys("Enter Tab");
    finish_after(&mut game, 0);
    finish_after(game.keys("r"), 0);
    assert_eq!(game.keys("p Down Enter").chosen(), "1, a.cub, best 0:00.48");
}

#[test]
fn an_item_that_the_project_declares_keeps_its_button_in_the_first_row() {
    let built_in = Game::in_project("", ROOM, View::Editing);
    let declared = Game::in_project("cells.2 = { is = 'item', light = [9, 9, 0] }", ROOM, View::Editing);
    assert!(built_in.app.button_of_brush('2').is_some());
    assert_eq!(declared.app.button_of_brush('2'), built_in.app.button_of_brush('2'));
}

#[test]
fn a_map_that_is_saved_under_another_name_keeps_its_section() {
    let mut game = Game::in_project("[maps.'a.cub']\ncells.7 = 'door'\n", WITH_A_SEVEN, View::Editing);
    game.keys("Ctrl+Shift+s").types("second").keys("Enter").notice_the_disk();
    assert_eq!(game.app.workspace().file_name(), "second.cub");
    assert_eq!(game.problem_rules(), [""; 0]);
    assert_eq!(role_of_the_seven(&game), Role::Door);
}

//! Cells that are pasted from another map bring their kinds along.

use std::fs;

use super::game::{Game, MAP, PROJECT, ROOM, file};
use crate::app::{Input, View};
use crate::format::cub::Role;
use crate::testing::{Folder, xpm};

const SOURCE_PROJECT: &str = "keys.SU = 'picture'
cells.6 = { is = 'prop', solid = true, texture = 'art/lamp.xpm', light = [9, 9, 9] }
cells.7 = 'door'
cells.b = { is = 'prop', key = 'SU' }
";

/// A game that has copied the cells `67b2`.
fn source() -> Game {
    let folder = Folder::new();
    folder.write(PROJECT, SOURCE_PROJECT);
    for (name, color) in [("art/lamp.xpm", 1), ("one.xpm", 2), ("two.xpm", 3)] {
        folder.write(name, xpm(color));
    }
    folder.write(MAP, format!("SU one.xpm two.xpm\n{}", file("1111111/1N67b21/1111111")));
    let mut game = Game::in_folder(folder, View::Editing);
    assert_eq!(game.keys("Right Shift+Right*3 Ctrl+c").clipboard, "67b2\n");
    game
}

/// A second window, with the same clipboard and the same state folder.
fn second_game(source: &Game, project: &str) -> Game {
    let mut game = Game::in_project(project, ROOM, View::Editing);
    game.folder.write("state/clipboard.json", source.folder.read("state/clipboard.json"));
    game.clipboard = source.clipboard.replace('\n', "\r\n");
    game
}

#[test]
fn a_paste_declares_its_kinds_and_copies_their_pictures_in_one_step() {
    let source = source();
    let mut game = second_game(&source, "");
    assert_eq!(game.keys("Up Left Ctrl+v").rows(), "1111111/1067b21/100N001/1000001/1111111");
    assert_eq!(game.keys("Ctrl+Left Ctrl+z").app.title(), "a.cub - cub3d");
    drop(source);
    game.keys("Ctrl+y Ctrl+s").notice_the_disk();
    assert_eq!(game.rows(), "1111111/167b201/100N001/1000001/1111111");
    assert_eq!(game.problem_rules(), ["loose-door"]);
    let level = game.app.workspace().level();
    let kind = |symbol| level.map.grid.legend().kind_of(symbol);
    let files_of = |symbol| {
        level.pictures_of(kind(symbol)).iter().map(|it| fs::read_to_string(it.file().unwrap()).unwrap())
    };
    assert_eq!((kind('6').role, kind('6').light.unwrap().0), (Role::SolidProp, [9; 3]));
    assert_eq!(Vec::from_iter(files_of('6').chain(files_of('b'))), [1, 2, 3].map(xpm));
}

#[test]
fn a_kind_that_clashes_gets_another_character_and_only_once() {
    let source = source();
    let mut game = second_game(&source, "cells.6 = 'wall'\ncells.7 = 'door'\ncells.2 = 'wall'\n");
    assert_eq!(game.keys("Up Left Ctrl+v").rows(), "1111111/1097b81/100N001/1000001/1111111");
    game.assert_says("`6` is `9` here");
    let project = game.project_text().to_owned();
    assert_eq!(game.keys("Escape Down*2 Ctrl+v").rows(), "1111111/1097b81/100N001/1097b81/1111111");
    assert_eq!(game.project_text(), project);
    let legend = game.app.workspace().map().grid.legend();
    assert_eq!(
        ['6', '9', '8'].map(|symbol| legend.kind_of(symbol).role),
        [Role::Wall, Role::SolidProp, Role::Item]
    );
}

#[test]
fn kinds_follow_to_another_map_of_the_same_window_even_with_no_state_folder() {
    let mut game = source();
    fs::remove_dir_all(game.folder.path("state")).unwrap();
    game.folder.write("state", "a file");
    game.folder.write("other/cub3d.toml", "");
    let other = game.folder.write("other/b.cub", file(ROOM));
    game.keys("Ctrl+c").input(Input::Dropped(other));
    assert_eq!(game.keys("Up Left Ctrl+v").rows(), "1111111/1067b21/100N001/1000001/1111111");
    assert_eq!(game.problem_rules(), ["loose-door"]);
}

#[test]
fn other_text_brings_no_kinds() {
    let source = source();
    let mut game = second_game(&source, "");
    game.clipboard = "66".into();
    game.keys("Ctrl+v").assert_says("unknown cell '6'");
    assert!(!game.app.workspace().is_unsaved());
}

#[test]
fn a_declared_item_or_door_comes_along_too() {
    let project = "strict = true\nroot = '.'\n";
    let source_project =
        format!("{project}cells.2 = {{ is = 'item', light = [9, 9, 9] }}\ncells.D = 'door'\n");
    let mut source = Game::in_project(&source_project, "11111/1N2D1/11111", View::Editing);
    source.keys("Up Right Shift+Right Shift+Down*2 Ctrl+c");
    let mut game = second_game(&source, project);
    assert_eq!(game.keys("Up Right Ctrl+v").rows(), "1111111/1000111/100N2D1/1000111/1111111");
    assert_eq!(game.problem_rules(), [""; 0]);
    assert!(game.app.world().grid().legend().kind_of('2').light.is_some());
}

#[test]
fn a_teleporter_brings_its_target_and_a_switch_its_used_picture() {
    let kinds = "cells.T = { is = 'floor', leads-to = 't' }\ncells.t = 'floor'\n\
        cells.L = { is = 'wall', gives = 'gate', texture = 'wall.xpm', used-texture = 'art/on.xpm' }\n";
    let mut source = Game::in_project(kinds, "111111/1NTL11/1t0001/111111", View::Editing);
    source.folder.write("art/on.xpm", xpm(7));
    source.notice_the_disk();
    source.keys("Right Shift+Right Ctrl+c");
    let mut game = second_game(&source, "cells.t = 'floor'\n");
    game.keys("Up Ctrl+v Ctrl+s").notice_the_disk();
    source.save_as(&game.folder.path("other/copy.cub").to_string_lossy());
    fs::remove_dir_all(source.folder.root()).unwrap();

    let level = game.app.workspace().level();
    let target = level.map.grid.legend().kind_of('T').behavior.leads_to.unwrap();
    assert!(target != 't' && level.map.grid.legend().declares(target));
    for level in [level, source.app.workspace().level()] {
        assert_eq!(
            fs::read_to_string(level.textures.used_of_kind('L').unwrap().file().unwrap()).unwrap(),
            xpm(7)
        );
    }
}

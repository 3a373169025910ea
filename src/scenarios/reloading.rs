use std::sync::Arc;

use super::game::{Game, ROOM, file};
use crate::files::Change;
use crate::testing::xpm;

fn wall_color(game: &mut Game) -> u32 {
    game.frame()[280 * 800 + 380]
}

#[test]
fn the_player_stays_in_the_same_room() {
    let mut game = Game::playing(ROOM);
    game.hold("Right", 300);
    let heading = game.app.session.world.player().unwrap().heading;
    game.save_outside(file("1111111111/1000000001/1111111011/1001000001/100100N001/1001000001/1111111111"));
    assert_eq!((game.player(), game.app.session.world.player().unwrap().heading), ([6.5, 4.5], heading));
    game.assert_says("Reloaded a.cub");
    assert!(!game.app.has_mouse());
}

#[test]
fn a_broken_save_is_held_back_until_it_is_mended() {
    let mut game = Game::playing(ROOM);
    game.save_outside(file("1111111/1111111/1000001/100N000/1000001/1111111"));
    assert_eq!((game.shown_rows().as_str(), game.player()), (ROOM, [3.5, 2.5]));
    assert!(game.banner().unwrap().starts_with("a.cub:11:7: error[leak]"));
    game.save_outside(file("1111111/1111111/1000001/100N011/1000001/1111111"));
    assert_eq!((game.banner(), game.player()), (None, [3.5, 3.5]));
}

#[test]
fn the_editor_and_a_broken_level_show_every_save() {
    let (mut game, leaky) = (Game::playing(ROOM), ROOM.replace("N001", "N000"));
    game.save_outside(file(&leaky));
    assert_eq!(game.keys("Tab Tab").shown_rows(), leaky);
    game.save_outside(file(&leaky.replace("100N", "000N")));
    assert_eq!(game.shown_rows(), leaky.replace("100N", "000N"));
}

#[test]
fn a_fault_counts_only_once_it_has_settled() {
    let mut game = Game::playing(ROOM);
    for half in ["", &file(ROOM)[..90]] {
        game.folder.write("a.cub", half);
        game.worker.look(Change::Fresh);
        game.settle();
        assert_eq!((game.banner(), game.text()), (None, file(ROOM).as_str()));
    }
}

#[test]
fn a_deleted_file_and_a_broken_texture_keep_the_level_too() {
    let mut game = Game::playing(ROOM);
    std::fs::remove_file(game.folder.path("a.cub")).unwrap();
    game.look();
    assert!(game.banner().unwrap().ends_with("a.cub is not there any more"));
    game.save_outside(file(ROOM));
    assert_eq!(game.banner(), None);

    game.folder.write("wall.xpm", &xpm(0)[..40]);
    game.look();
    assert!(game.banner().unwrap().contains("bad-texture"));
    assert_eq!(wall_color(&mut game), 0x804020);
    game.folder.write("wall.xpm", xpm(0x123456));
    game.look();
    assert_eq!((wall_color(&mut game), game.banner()), (0x123456, None));
    game.assert_says("Reloaded wall.xpm");
}

#[test]
fn only_what_changed_is_decoded_again() {
    let mut game = Game::playing(ROOM);
    let before = game
        .app
        .session
        .world
        .look()
        .picture_of(crate::cub::Legend::built_in().cell_of('1'))
        .unwrap()
        .clone();
    game.folder.write("wall.xpm", xpm(0x804020));
    game.save_outside(file(&ROOM.replace("N001", "N011")));
    assert!(
        game.shown_rows() != ROOM
            && Arc::ptr_eq(
                &before,
                game.app
                    .session
                    .world
                    .look()
                    .picture_of(crate::cub::Legend::built_in().cell_of('1'))
                    .unwrap()
            )
    );
}

#[test]
fn doors_and_items_keep_their_state() {
    let mut game = Game::playing("1111111/1E2D021/1111111");
    game.keys("Space").hold("w", 400);
    game.wait(500);
    game.save_outside(file("1111111/1111111/1E2D221/1111111"));
    let world = &game.app.session.world;
    assert_eq!(
        (world.progress().taken, world.progress().items, world.scene().doors.get(&(3, 2).into())),
        (1, 3, Some(&1.0))
    );
    assert_eq!((game.keys("r").app.session.world.progress().taken, game.player()), (0, [1.5, 2.5]));
}

#[test]
fn the_notices_never_contradict_the_banner() {
    let mut game = Game::playing(ROOM);
    game.save_outside(file(&ROOM.replace("N001", "N011")));
    game.save_outside(file(&ROOM.replace("N001", "N000")));
    assert!(game.banner().is_some() && game.app.notices.0.is_empty());

    let mut game = Game::playing(ROOM);
    for (name, words) in [("a.cub", "a.cub is back"), ("wall.xpm", "a.cub is mended")] {
        std::fs::rename(game.folder.path(name), game.folder.path("away")).unwrap();
        game.look();
        std::fs::rename(game.folder.path("away"), game.folder.path(name)).unwrap();
        game.look();
        game.assert_says(words);
    }
}

//! The map or a texture changes on disk while the game runs.

use std::fs;
use std::sync::Arc;

use super::game::{Game, MAP, ROOM, file};
use crate::format::cub::WALL_SYMBOL;
use crate::format::texture::Picture;
use crate::platform::files::Change;
use crate::testing::xpm;

fn color_of_the_wall_ahead(game: &mut Game) -> u32 {
    game.frame()[280 * 800 + 380]
}

fn wall_picture(game: &Game) -> Arc<Picture> {
    let world = game.app.world();
    world.look().picture_of(world.grid().legend().cell_of(WALL_SYMBOL)).unwrap().clone()
}

#[test]
fn the_player_stays_in_the_same_room() {
    let mut game = Game::playing(ROOM);
    game.hold("Right", 300);
    let heading = game.app.world().player().unwrap().heading;
    game.save_outside(file("1111111111/1000000001/1111111011/1001000001/100100N001/1001000001/1111111111"));
    assert_eq!(game.player(), [6.5, 4.5]);
    assert_eq!(game.app.world().player().unwrap().heading, heading);
    game.assert_says("Reloaded a.cub");
    assert!(!game.app.has_mouse());
}

#[test]
fn a_broken_save_is_held_back_until_it_is_fixed() {
    let mut game = Game::playing(ROOM);
    game.save_outside(file("1111111/1111111/1000001/100N000/1000001/1111111"));
    assert_eq!(game.rows_on_screen(), ROOM);
    assert_eq!(game.player(), [3.5, 2.5]);
    assert!(game.banner().unwrap().starts_with("a.cub:11:7: error[leak]"));

    game.save_outside(file("1111111/1111111/1000001/100N011/1000001/1111111"));
    assert_eq!(game.banner(), None);
    assert_eq!(game.player(), [3.5, 3.5]);
}

#[test]
fn the_editor_and_a_broken_level_show_every_save() {
    let mut game = Game::playing(ROOM);
    let leaky = ROOM.replace("N001", "N000");
    game.save_outside(file(&leaky));
    assert_eq!(game.keys("Tab Tab").rows_on_screen(), leaky);
    game.save_outside(file(&leaky.replace("100N", "000N")));
    assert_eq!(game.rows_on_screen(), leaky.replace("100N", "000N"));
}

#[test]
fn a_fault_counts_only_once_it_has_settled() {
    let mut game = Game::playing(ROOM);
    for half in ["", &file(ROOM)[..90]] {
        game.folder.write(MAP, half);
        game.worker.look_at_the_disk(Change::Fresh);
        game.settle();
        assert_eq!(game.banner(), None);
        assert_eq!(game.text(), file(ROOM));
    }
}

#[test]
fn a_deleted_file_and_a_broken_texture_keep_the_level_too() {
    let mut game = Game::playing(ROOM);
    fs::remove_file(game.folder.path(MAP)).unwrap();
    game.notice_the_disk();
    assert!(game.banner().unwrap().ends_with("a.cub is not there any more"));
    game.save_outside(file(ROOM));
    assert_eq!(game.banner(), None);

    game.folder.write("wall.xpm", &xpm(0)[..40]);
    game.notice_the_disk();
    assert!(game.banner().unwrap().contains("bad-texture"));
    assert_eq!(color_of_the_wall_ahead(&mut game), 0x804020);

    game.folder.write("wall.xpm", xpm(0x123456));
    game.notice_the_disk();
    assert_eq!(color_of_the_wall_ahead(&mut game), 0x123456);
    assert_eq!(game.banner(), None);
    game.assert_says("Reloaded wall.xpm");
}

#[test]
fn a_texture_that_changes_around_a_save_reloads() {
    for exchanges_before_the_change in 0..4 {
        for look in [None, Some(Change::Fresh), Some(Change::Settled)] {
            let mut game = Game::editing(ROOM);
            game.keys("Left Space").press("Ctrl+s");
            for _ in 0..exchanges_before_the_change {
                game.exchange();
            }
            game.folder.write("wall.xpm", xpm(0x123456));
            if let Some(change) = look {
                game.worker.look_at_the_disk(change);
            }
            game.settle();
            game.notice_the_disk();
            assert_eq!(
                wall_picture(&game).image().texels,
                [0xFF123456],
                "{exchanges_before_the_change} {look:?}"
            );
        }
    }
}

#[test]
fn only_what_changed_is_decoded_again() {
    let mut game = Game::playing(ROOM);
    let before = wall_picture(&game);
    game.folder.write("wall.xpm", xpm(0x804020));
    game.save_outside(file(&ROOM.replace("N001", "N011")));
    assert_ne!(game.rows_on_screen(), ROOM);
    assert!(Arc::ptr_eq(&before, &wall_picture(&game)));
}

#[test]
fn doors_and_items_keep_their_state() {
    let mut game = Game::playing("1111111/1E2D021/1111111");
    game.keys("Space").hold("w", 400);
    game.wait(500);
    game.save_outside(file("1111111/1111111/1E2D221/1111111"));
    let world = game.app.world();
    assert_eq!(world.progress().taken, 1);
    assert_eq!(world.progress().items, 3);
    assert_eq!(world.scene().doors.get(&(3, 2).into()), Some(&1.0));

    assert_eq!(game.keys("r").app.world().progress().taken, 0);
    assert_eq!(game.player(), [1.5, 2.5]);
}

#[test]
fn the_notices_never_contradict_the_banner() {
    let mut game = Game::playing(ROOM);
    game.save_outside(file(&ROOM.replace("N001", "N011")));
    game.save_outside(file(&ROOM.replace("N001", "N000")));
    assert!(game.banner().is_some());
    assert!(game.app.notices().is_empty());

    let mut game = Game::playing(ROOM);
    for (name, words) in [(MAP, "a.cub can be read again"), ("wall.xpm", "a.cub is fixed")] {
        fs::rename(game.folder.path(name), game.folder.path("away")).unwrap();
        game.notice_the_disk();
        fs::rename(game.folder.path("away"), game.folder.path(name)).unwrap();
        game.notice_the_disk();
        game.assert_says(words);
    }
}
